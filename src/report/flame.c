/* A differential flame graph. A suite's are one under the other, for the benchmarks that changed.
 */
#include "analyse/result.h"
#include "base/arith.h"
#include "base/escape.h"
#include "base/span.h"
#include "report/summary.h"
#include "report/svg.h"
#include "report/writers.h"

/* In pixels, for an 11-pixel monospace font. */
#define FLAME_WIDTH 1200U
#define PICTURE_WIDTH (FLAME_WIDTH + 2 * CGD_SVG_MARGIN)
#define FLAME_STEP 18U
#define FLAME_HEAD 96U
#define FLAME_LETTER 7U

/* A frame takes some 350 bytes at most, so a pair's file stays under 1 MB, and a suite's under 3.
 */
#define MOST_FRAMES 2400U
#define MOST_FRAMES_IN_SUITE 800U
#define MOST_GRAPHS 10U

#define WIDEST_TOOLTIP_NAME 100U
#define NARROWEST_LABEL 7U

/* Orange and blue, which all kinds of colour-blindness tell apart, light enough for dark text. */
#define FLAME_STYLE                                                                                \
    "<style>text{fill:#777c84}g text{fill:#111}rect{fill:#c9ccd1}.m1{fill:#fde0b8}"                \
    ".m2{fill:#fbb45e}.m3{fill:#f0861c}.l1{fill:#cfe3f7}.l2{fill:#92c0ec}.l3{fill:#559ae0}"        \
    ".x{stroke:#111;stroke-dasharray:3 2}</style>\n"

typedef struct {
    const cgd_page *page;
    const cgd_sink *sink;
    const cgd_sink *text; /* escapes */
    uint64_t whole;       /* the width of the program */
    uint64_t least;       /* that of a frame which is drawn */
    uint64_t largest;     /* change of any frame */
    size_t depth;
} flame_picture;

/* Raises `least` until few enough frames are left, and measures those. */
static void measure_flame(flame_picture *picture, size_t most)
{
    size_t count = 0;

    picture->least = cgd_scale(picture->whole, 1, FLAME_WIDTH) + 1;
    do {
        picture->least += count > 0 ? picture->least : 0;
        count = picture->depth = 0;
        for (cgd_flame_frame frame = {0};
             count <= most && cgd_next_flame_frame(picture->page->d, picture->least, &frame);
             count++) {
            const uint64_t change = cgd_magnitude(frame.cost[CGD_CAND] - frame.cost[CGD_BASE]);

            picture->depth = cgd_larger(picture->depth, frame.depth);
            picture->largest = change > picture->largest ? change : picture->largest;
        }
    } while (count > most);
}

static size_t pixels_at(const flame_picture *picture, uint64_t place)
{
    return CGD_SVG_MARGIN + (size_t)cgd_scale(place < picture->whole ? place : picture->whole,
                                              FLAME_WIDTH, picture->whole);
}

/* From 0 to 3: how large the change is beside the picture's largest, and beside the frame. */
static size_t shade_of(const flame_picture *picture, const cgd_figures *figures)
{
    const uint64_t change = cgd_magnitude(figures->delta);
    const uint64_t of_largest = cgd_scale(change, 100, picture->largest);
    const uint64_t of_own =
        cgd_scale(change, 100, cgd_magnitude(figures->cost[figures->delta > 0]));

    if (change == 0 || of_largest < 1 || picture->page->summary->is_alone) {
        return 0;
    }
    return of_largest >= 20 && of_own >= 20 ? 3 : of_largest >= 5 && of_own >= 5 ? 2 : 1;
}

static void put_frame(const flame_picture *picture, const cgd_flame_frame *frame)
{
    const cgd_sink *const sink = picture->sink;
    const int64_t base = frame->cost[CGD_BASE];
    const int64_t cand = frame->cost[CGD_CAND];
    const cgd_figures figures = {{base, cand}, {0, 0}, cand - base};
    const bool is_alone = picture->page->summary->is_alone;
    const size_t shade = shade_of(picture, &figures);
    const size_t left = pixels_at(picture, frame->start);
    const size_t width = pixels_at(picture, frame->start + (uint64_t)base + (uint64_t)cand) - left;
    const size_t top = FLAME_HEAD + (picture->depth - frame->depth) * FLAME_STEP;

    cgd_print(sink, "<g><title>%s", cand == 0 ? "gone " : base == 0 && !is_alone ? "new " : "");
    cgd_put_name(picture->text, picture->page, &frame->row, WIDEST_TOOLTIP_NAME);
    cgd_print(picture->text, is_alone ? "\n%C" : "\n%B -> %C  %G", &figures, &figures, &figures);
    cgd_print(sink, "</title><rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"17\" class=\"%s%u%s\"/>",
              left, top, width > 1 ? width - 1 : 1, figures.delta > 0 ? "m" : "l", shade,
              cand == 0 && width > 3 ? " x" : "");
    if (width / FLAME_LETTER > NARROWEST_LABEL) {
        cgd_print(sink, "<text x=\"%u\" y=\"%u\">%s", left + 3, top + 12,
                  shade == 0          ? ""
                  : figures.delta > 0 ? "+"
                                      : "-");
        cgd_put_name(picture->text, picture->page, &frame->row, width / FLAME_LETTER - 1);
        cgd_put(sink, "</text>");
    }
    cgd_put(sink, "</g>\n");
}

static void put_legend(const flame_picture *picture)
{
    const cgd_run *const run = picture->page->run;
    const cgd_summary *const summary = picture->page->summary;
    const cgd_sink *const sink = picture->sink;

    cgd_begin_svg_line(sink, 0);
    if (run != NULL) {
        cgd_print(picture->text, "%Q: ", cgd_name_for_people(run->name));
    }
    cgd_put_event(picture->text, picture->page, summary->lead_event);
    cgd_put(sink, " ");
    cgd_put_total(picture->text, picture->page, summary->lead_event, false);
    cgd_put(sink, "</text>\n");
    cgd_begin_svg_line(sink, 1);
    cgd_print(sink, "Width is cost with callees%s.</text>\n",
              summary->is_alone
                  ? ""
                  : ", as the mean of both sides. Orange (+) grew, blue (-) fell, and "
                    "dashed is gone");
    cgd_begin_svg_line(sink, 2);
    cgd_print(sink, "%sNarrow frames are left out.%s</text>\n",
              summary->flame_is_shared ? "From calls: a function's cost is split among its callers "
                                         "in proportion, and recursion is folded. "
                                       : "",
              summary->flame_is_partial ? " Some paths are unknown." : "");
}

/* No short forms are chosen, as a frame's place tells it from its namesakes. */
void cgd_flame_part(const cgd_sink *sink, const cgd_page *page)
{
    cgd_escaper escaper;
    flame_picture picture = {.page = page, .sink = sink, .text = cgd_escape_xml(&escaper, sink)};
    cgd_figures total;

    if (!page->summary->has_flame) {
        return;
    }
    cgd_total(page->d, page->summary->lead_event, &total);
    picture.whole = cgd_magnitude(total.cost[CGD_BASE]) + cgd_magnitude(total.cost[CGD_CAND]);
    picture.whole += picture.whole == 0;
    measure_flame(&picture, page->run != NULL ? MOST_FRAMES_IN_SUITE : MOST_FRAMES);
    cgd_open_svg(sink, PICTURE_WIDTH, FLAME_HEAD + picture.depth * FLAME_STEP + CGD_SVG_MARGIN, 11);
    cgd_put(sink, FLAME_STYLE);
    put_legend(&picture);
    for (cgd_flame_frame frame = {0}; cgd_next_flame_frame(page->d, picture.least, &frame);) {
        put_frame(&picture, &frame);
    }
    cgd_put(sink, "</svg>\n");
}

/* Stacks the graphs from `top` down, and gives where they end. With no sink, only measures. */
static size_t put_graphs(const cgd_sink *sink, const cgd_report *report, size_t target, size_t top)
{
    size_t count = 0;

    for (size_t rank = 0; rank < report->count && count < MOST_GRAPHS; rank++) {
        const char *const graph =
            cgd_ranked_benchmark(report, rank)->texts[CGD_TEXT_PARTS + target];
        cgd_span start = cgd_span_of(graph);
        uint64_t height = 0;

        if (cgd_eat(&start, CGD_SVG_START) && cgd_eat_number(&start, &height) == CGD_NUMBER) {
            if (sink != NULL) {
                cgd_print(sink, "<svg y=\"%u\">%s</svg>\n", top, graph);
            }
            top += (size_t)height;
            count++;
        }
    }
    return top;
}

void cgd_end_flame(const cgd_sink *sink, const cgd_report *report, size_t target)
{
    const size_t top = 2 * CGD_SVG_LINE + CGD_SVG_MARGIN;
    cgd_escaper escaper;

    cgd_open_svg(sink, PICTURE_WIDTH, put_graphs(NULL, report, target, top), 11);
    cgd_begin_svg_line(sink, 0);
    cgd_put_headline(cgd_escape_xml(&escaper, sink), report);
    cgd_put(sink, "</text>\n");
    cgd_begin_svg_line(sink, 1);
    cgd_print(sink, "Those that changed are drawn, the worst first, up to %u%s.</text>\n",
              (size_t)MOST_GRAPHS, report->is_cut ? " and as far as there was room" : "");
    (void)put_graphs(sink, report, target, top);
    cgd_put(sink, "</svg>\n");
}
