#include "write/chain.h"

#include "text/put.h"

typedef struct {
    int64_t delta;
    int64_t cost;
} frame;

static bool frame_at(cgd *d, size_t index, frame *found)
{
    cgd_row row;
    cgd_figures figures;

    if (!cgd_row_at(d, index, &row)) {
        return false;
    }
    cgd_row_figures(d, &row, cgd_result(d)->lead_event, &figures);
    found->delta = figures.delta;
    found->cost = figures.cost[CGD_CAND];
    return true;
}

size_t cgd_fold_outer_frames(const cgd_line *line)
{
    const cgd_summary *const summary = cgd_result(line->d);
    const size_t index = line->passed - 1;
    cgd_figures total;
    frame own;
    frame other;

    cgd_total(line->d, summary->lead_event, &total);
    const int64_t outer_cost = total.cost[CGD_CAND] / 2;

    if (!summary->options->inclusive || summary->options->all || line->kind != CGD_LINE_ROW ||
        !frame_at(line->d, index, &own) || own.cost <= outer_cost) {
        return 0;
    }
    size_t start = index;

    while (start > 0 && frame_at(line->d, start - 1, &other) &&
           (other.delta == own.delta || other.delta == -own.delta)) {
        start--;
    }
    /* The cheapest frame is the deepest, and so the culprit: it is never folded. */
    size_t cheapest = index;
    int64_t least = INT64_MAX;
    size_t outer = 0;
    size_t outer_before = 0;

    for (size_t at = start;
         frame_at(line->d, at, &other) && (other.delta == own.delta || other.delta == -own.delta);
         at++) {
        if (other.delta == own.delta) {
            cheapest = other.cost < least ? at : cheapest;
            least = other.cost < least ? other.cost : least;
            outer += other.cost > outer_cost;
            outer_before += other.cost > outer_cost && at < index;
        }
    }
    outer -= least > outer_cost;
    outer_before -= least > outer_cost && cheapest < index;
    if (cheapest == index || outer < 2) {
        return 0;
    }
    return outer_before > 0 ? CGD_FOLDED_ALREADY : outer;
}

void cgd_put_outer_frames(const cgd_sink *sink, size_t count)
{
    cgd_put(sink, "(");
    cgd_put_count(sink, count, "start-up frame");
    cgd_put(sink, " with this delta)");
}
