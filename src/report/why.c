/* One comparison's findings in full: what each is made of, and the calls that lead to it. */
#include "base/arith.h"
#include "report/findings.h"

/* A finding is shown if it is this share of the first, and in detail if it is the next share. A
 * line under it must be that share of the finding. */
#define SHOWN_SHARE 50U
#define DETAILED_SHARE 5U
#define LINE_SHARE 20U

#define USUAL_FINDINGS 5U
#define MOST_CALLEES 3U
#define MOST_FRAMES 3U

typedef struct {
    const cgd_sink *sink;
    const cgd_page *page;
    bool is_list;
    size_t width; /* of the column of figures */
    cgd_findings findings;
    cgd_finding finding; /* the one at hand */
} why_list;

/* `level` is 0 for a finding, and 1 for a line under it. `change` may be NULL. */
static void begin_line(const why_list *why, size_t level, const cgd_figures *change)
{
    const size_t width =
        change != NULL ? cgd_smaller(cgd_print_width("%D", change), why->width) : why->width;

    if (why->is_list) {
        cgd_put(why->sink, level == 0 ? "- " : "  - ");
    } else {
        cgd_put_repeated(why->sink, ' ', level * (why->width + 2) + why->width - width);
    }
    cgd_print(why->sink, change != NULL ? "%D  " : "", change);
}

static void put_remainder(const why_list *why, size_t level, int64_t delta, const char *what)
{
    const cgd_figures change = {.delta = delta};

    begin_line(why, level, &change);
    cgd_print(why->sink, "%s\n", what);
}

/* On a terminal, a story that does not fit has a line of its own. */
static void put_finding(const why_list *why)
{
    const size_t columns = why->is_list ? 0 : why->page->style->columns;
    cgd_meter meter;

    begin_line(why, 0, &why->finding.figures);
    cgd_put_heading(cgd_meter_begin(&meter, why->sink), why->page, &why->finding);
    meter.next = NULL;
    cgd_put_story(&meter.sink, &why->findings, &why->finding);
    if (columns > 0 && why->width + meter.width + sizeof "  :" > columns) {
        cgd_put(why->sink, ":\n");
        begin_line(why, 1, NULL);
    } else {
        cgd_put(why->sink, ": ");
    }
    cgd_put_story(why->sink, &why->findings, &why->finding);
    cgd_put(why->sink, "\n");
}

/* "  1,200 -> 3,600 calls, 88 each". Some events have no price for a call. */
static void put_calls(const cgd_sink *sink, const cgd_cause *callee, const cgd_share *share)
{
    const uint64_t *const calls = callee->calls;

    if (cgd_is_counted(callee) && (calls[CGD_BASE] | calls[CGD_CAND]) != 0) {
        const int64_t before =
            cgd_cost_of_one(callee, share, calls[CGD_BASE] != 0 ? CGD_BASE : CGD_CAND);
        const int64_t after =
            cgd_cost_of_one(callee, share, calls[CGD_CAND] != 0 ? CGD_CAND : CGD_BASE);

        cgd_print(sink, "  %f -> %f calls", (int64_t)calls[CGD_BASE], (int64_t)calls[CGD_CAND]);
        cgd_print(sink,
                  before != after ? ", %f -> %f each"
                  : after != 0    ? ", %f each"
                                  : "",
                  before, after);
    }
    cgd_put(sink, !callee->runs[CGD_CAND]   ? " (inlined or removed)"
                  : !callee->runs[CGD_BASE] ? " (new, or no longer inlined)"
                                            : "");
}

/* The lines add up to the finding, but for a last one that would be slight. */
static void put_callees(const why_list *why)
{
    const cgd_finding *const finding = &why->finding;
    const int64_t whole = finding->figures.delta;
    int64_t rest = whole;
    size_t shown = 0;
    cgd_cause callee;

    for (size_t at = 0;
         shown < MOST_CALLEES && cgd_through_at(why->page->d, &finding->cause, at, &callee); at++) {
        cgd_share share;

        cgd_cause_share(why->page->d, &callee, why->findings.event, &share);
        if (cgd_is_part_of(share.delta, LINE_SHARE, whole)) {
            const cgd_figures change = {
                {0, 0}, {share.slack[CGD_BASE], share.slack[CGD_CAND]}, share.delta};

            begin_line(why, 1, &change);
            cgd_put_name(why->sink, why->page, &callee.row, cgd_name_width(why->page));
            put_calls(why->sink, &callee, &share);
            cgd_put(why->sink, "\n");
            rest = cgd_clamped_sum(rest, -share.delta);
            shown++;
        }
    }
    if (shown == 0 || cgd_has_bounds(&finding->figures)) {
        return;
    }
    if (finding->depth == 0 && cgd_is_part_of(finding->share.own, LINE_SHARE, whole)) {
        put_remainder(why, 1, finding->share.own, "its own code");
        rest = cgd_clamped_sum(rest, -finding->share.own);
    }
    if (cgd_is_part_of(rest, LINE_SHARE, whole)) {
        put_remainder(why, 1, rest, "the rest");
    }
}

/* The nearest callers of the function that the finding names. */
static void put_path(const why_list *why)
{
    cgd *const d = why->page->d;
    const cgd_finding *const finding = &why->finding;
    const size_t length = cgd_path_length(d, &finding->cause);
    const size_t first = finding->depth;
    cgd_row frame;

    if (first >= length) {
        return;
    }
    begin_line(why, 1, NULL);
    cgd_put(why->sink, length > first + MOST_FRAMES ? "from ... > " : "from ");
    for (size_t at = cgd_smaller(length, first + MOST_FRAMES); at-- > first;) {
        (void)cgd_path_at(d, &finding->cause, at, &frame);
        cgd_put_name(why->sink, why->page, &frame, cgd_name_width(why->page) * 2 / 3);
        cgd_put(why->sink, at > first ? " > " : "\n");
    }
}

void cgd_put_why(const cgd_sink *sink, const cgd_page *page, const char *title)
{
    why_list why = {.sink = sink, .page = page, .is_list = page->style->format != CGD_FORMAT_TEXT};
    const size_t top = page->style->top == CGD_DEFAULT_TOP ? USUAL_FINDINGS : page->top;
    const uint32_t share = page->style->top == 0 ? UINT32_MAX : SHOWN_SHARE;
    const cgd_lead *const first = &why.findings.leads[0];
    size_t shown = 0;

    cgd_list_findings(&why.findings, page);
    if (why.findings.count == 0 || first->source == CGD_FROM_ROW) {
        cgd_put_suspects(sink, page, "\n", "\n");
        return;
    }
    cgd_figures rest = {{0, 0}, {0, 0}, why.findings.total.delta};
    bool is_exact = !cgd_has_bounds(&why.findings.total);

    for (; shown < top && cgd_finding_at(&why.findings, shown, share, &why.finding); shown++) {
        why.width = cgd_larger(why.width, cgd_print_width("%D", &why.finding.figures));
        rest.delta = cgd_clamped_sum(rest.delta, -why.finding.figures.delta);
        is_exact = is_exact && !cgd_has_bounds(&why.finding.figures);
    }
    why.width = cgd_larger(why.width, cgd_print_width("%D", &rest));
    cgd_put(sink, title);
    for (size_t at = 0; at < shown; at++) {
        (void)cgd_finding_at(&why.findings, at, share, &why.finding);
        put_finding(&why);
        if (cgd_is_part_of(why.finding.figures.delta, DETAILED_SHARE, first->delta) &&
            why.finding.is_whole_cause) {
            put_callees(&why);
            put_path(&why);
        }
    }
    if (rest.delta != 0 && is_exact) {
        put_remainder(&why, 0, rest.delta, "elsewhere");
    }
    cgd_put_suspects(sink, page, "\n", "\n");
}
