/* A differential flame graph: one SVG with no script, which reads on light and dark pages. */
#include "analyse/result.h"
#include "base/arith.h"
#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "report/phrases.h"
#include "report/svg.h"

/* In pixels, for an 11-pixel monospace font. */
enum { FLAME_WIDTH = 1200, FLAME_MARGIN = 8, FLAME_STEP = 18, FLAME_HEAD = 96, FLAME_LETTER = 7 };

/* A frame takes some 350 bytes at most, so the file stays under 1 MB. */
#define MOST_SLABS 2400U
#define WIDEST_TOOLTIP_NAME 100U
#define NARROWEST_LABEL 7U

/* Orange and blue, which all kinds of colour-blindness tell apart; and light enough for dark text.
 */
#define FLAME_STYLE                                                                                \
    "<style>text{fill:#777c84}g text{fill:#111}rect{fill:#c9ccd1}.m1{fill:#fde0b8}"                \
    ".m2{fill:#fbb45e}.m3{fill:#f0861c}.l1{fill:#cfe3f7}.l2{fill:#92c0ec}.l3{fill:#559ae0}"        \
    ".x{stroke:#111;stroke-dasharray:3 2}</style>\n"

typedef struct {
    cgd *d;
    const cgd_style *style;
    const cgd_sink *sink;
    const cgd_sink *text; /* escapes */
    uint64_t whole;       /* the width of the program */
    uint64_t least;       /* that of a frame which is drawn */
    uint64_t largest;     /* change of any frame */
    size_t depth;
} flame_picture;

/* Raises `least` until few enough frames are left, and measures those. */
static void measure_flame(flame_picture *picture)
{
    size_t count = 0;

    picture->least = cgd_scale(picture->whole, 1, FLAME_WIDTH) + 1;
    do {
        picture->least += count > 0 ? picture->least : 0;
        count = picture->depth = 0;
        for (cgd_slab slab = {0};
             count <= MOST_SLABS && cgd_next_slab(picture->d, picture->least, &slab); count++) {
            const uint64_t change = cgd_magnitude(slab.cost[CGD_CAND] - slab.cost[CGD_BASE]);

            picture->depth = cgd_larger(picture->depth, slab.depth);
            picture->largest = change > picture->largest ? change : picture->largest;
        }
    } while (count > MOST_SLABS);
}

static size_t pixels_at(const flame_picture *picture, uint64_t place)
{
    return FLAME_MARGIN + (size_t)cgd_scale(place < picture->whole ? place : picture->whole,
                                            FLAME_WIDTH, picture->whole);
}

/* From 0 to 3: how large the change is beside the picture's largest, and beside the frame itself.
 */
static uint32_t shade_of(const flame_picture *picture, const cgd_figures *figures)
{
    const uint64_t change = cgd_magnitude(figures->delta);
    const uint64_t of_largest = cgd_scale(change, 100, picture->largest);
    const uint64_t of_own =
        cgd_scale(change, 100, cgd_magnitude(figures->cost[figures->delta > 0]));

    if (change == 0 || of_largest < 1) {
        return 0;
    }
    return of_largest >= 20 && of_own >= 20 ? 3 : of_largest >= 5 && of_own >= 5 ? 2 : 1;
}

static void put_fitted_name(const flame_picture *picture, const cgd_row *row, size_t width)
{
    cgd_meter meter;

    cgd_put_row_name(cgd_meter_begin(&meter, NULL), row);
    cgd_put_row_name(cgd_meter_fit(&meter, picture->text, width), row);
}

static void put_slab(const flame_picture *picture, cgd_slab *slab)
{
    const cgd_sink *const sink = picture->sink;
    const cgd_figures figures = {{slab->cost[CGD_BASE], slab->cost[CGD_CAND]},
                                 {0, 0},
                                 slab->cost[CGD_CAND] - slab->cost[CGD_BASE]};
    const uint32_t shade = shade_of(picture, &figures);
    const size_t left = pixels_at(picture, slab->start);
    const size_t width = pixels_at(picture, slab->start + (uint64_t)slab->cost[CGD_BASE] +
                                                (uint64_t)slab->cost[CGD_CAND]) -
                         left;
    const size_t top = FLAME_HEAD + (picture->depth - slab->depth) * FLAME_STEP;
    const char *const presence = slab->cost[CGD_CAND] == 0   ? "gone "
                                 : slab->cost[CGD_BASE] == 0 ? "new "
                                                             : "";

    slab->row.brevity[0] = picture->style->short_names ? CGD_SHORTEST_NAME : 0;
    cgd_put(sink, "<g><title>");
    cgd_put(sink, presence);
    put_fitted_name(picture, &slab->row, WIDEST_TOOLTIP_NAME);
    cgd_put(sink, "\n");
    cgd_put_costs(picture->text, &figures);
    cgd_put_growth(picture->text, &figures);
    cgd_svg_attribute(sink, "</title><rect x", left);
    cgd_svg_attribute(sink, " y", top);
    cgd_svg_attribute(sink, " width", width > 1 ? width - 1 : 1);
    cgd_put(sink, " height=\"17\" class=\"");
    cgd_put(sink, figures.delta > 0 ? "m" : "l");
    cgd_put_integer(sink, shade);
    cgd_put(sink, slab->cost[CGD_CAND] == 0 && width > 3 ? " x\"/>" : "\"/>");
    if (width / FLAME_LETTER > NARROWEST_LABEL) {
        cgd_svg_attribute(sink, "<text x", left + 3);
        cgd_svg_attribute(sink, " y", top + 12);
        cgd_put(sink, shade == 0 ? ">" : figures.delta > 0 ? ">+" : ">-");
        put_fitted_name(picture, &slab->row, width / FLAME_LETTER - 1);
        cgd_put(sink, "</text>");
    }
    cgd_put(sink, "</g>\n");
}

static void put_caption(const flame_picture *picture, const cgd_figures *total)
{
    const cgd_summary *const summary = cgd_result(picture->d);
    const cgd_sink *const sink = picture->sink;

    cgd_svg_begin_text(sink, 0, CGD_SVG_TITLE);
    cgd_put_safe(picture->text, cgd_event_name(picture->d, summary->lead_event));
    cgd_put(sink, " ");
    cgd_put_costs(picture->text, total);
    cgd_put_growth(picture->text, total);
    cgd_svg_end_text(sink);
    cgd_svg_begin_text(sink, 1, CGD_SVG_REMARK);
    cgd_put(sink, "Width is cost with callees, as the mean of both sides. Orange (+) grew, blue "
                  "(-) fell, and dashed is gone.");
    cgd_svg_end_text(sink);
    cgd_svg_begin_text(sink, 2, CGD_SVG_REMARK);
    cgd_put(sink, summary->flame_is_shared ? "From calls: a function's cost is split among its "
                                             "callers in proportion, and recursion is folded. "
                                           : "");
    cgd_put(sink, "Narrow frames are left out.");
    cgd_put(sink, summary->flame_is_partial ? " Some paths are unknown." : "");
    cgd_svg_end_text(sink);
}

void cgd_write_flame(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    cgd_escaper escaper;
    flame_picture picture = {
        .d = d, .style = style, .sink = sink, .text = cgd_escape_xml(&escaper, sink)};
    cgd_figures total;

    cgd_total(d, cgd_result(d)->lead_event, &total);
    picture.whole = cgd_magnitude(total.cost[CGD_BASE]) + cgd_magnitude(total.cost[CGD_CAND]);
    picture.whole += picture.whole == 0;
    measure_flame(&picture);
    cgd_svg_open(sink, FLAME_WIDTH + 2 * FLAME_MARGIN,
                 FLAME_HEAD + picture.depth * FLAME_STEP + FLAME_MARGIN, 11);
    cgd_put(sink, FLAME_STYLE);
    put_caption(&picture, &total);
    for (cgd_slab slab = {0}; cgd_next_slab(d, picture.least, &slab);) {
        put_slab(&picture, &slab);
    }
    cgd_svg_end(sink);
}
