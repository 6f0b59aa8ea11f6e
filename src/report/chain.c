#include "report/chain.h"

#include "base/put.h"
#include "report/frames.h"

/* Only the first rows are folded, which bounds the search for a row's equals. */
#define MOST_FOLDED_ROWS 256U

/* A row's change, and whether it is a start-up frame. False past the last row that may fold. */
static bool frame_at(cgd *d, size_t index, int64_t *delta, bool *is_start_up)
{
    cgd_row row;
    cgd_figures figures;
    cgd_figures total;

    if (index >= MOST_FOLDED_ROWS || !cgd_row_at(d, index, &row)) {
        return false;
    }
    cgd_row_figures(d, &row, cgd_result(d)->lead_event, &figures);
    cgd_total(d, cgd_result(d)->lead_event, &total);
    *delta = figures.delta;
    *is_start_up = row.status == CGD_CHANGED && figures.cost[CGD_CAND] > total.cost[CGD_CAND] / 2 &&
                   row.name.text != NULL && cgd_is_start_up(&row);
    return true;
}

size_t cgd_fold_outer_frames(const cgd_line *line)
{
    const cgd_options *const options = cgd_result(line->d)->options;
    const size_t index = line->passed - 1;
    size_t start = index;
    size_t frames = 0;
    size_t frames_before = 0;
    size_t others = 0;
    int64_t own = 0;
    int64_t delta = 0;
    bool is_start_up = false;

    if (!options->inclusive || options->all || line->kind != CGD_LINE_ROW ||
        !frame_at(line->d, index, &own, &is_start_up) || !is_start_up) {
        return 0;
    }
    while (start > 0 && frame_at(line->d, start - 1, &delta, &is_start_up) &&
           (delta == own || delta == -own)) {
        start--;
    }
    for (size_t at = start;
         frame_at(line->d, at, &delta, &is_start_up) && (delta == own || delta == -own); at++) {
        frames += delta == own && is_start_up;
        frames_before += delta == own && is_start_up && at < index;
        others += delta == own && !is_start_up;
    }
    /* In a program without symbols, the culprit has no name either. */
    if (frames < 2 || others == 0) {
        return 0;
    }
    return frames_before > 0 ? CGD_FOLDED_ALREADY : frames;
}

void cgd_put_outer_frames(const cgd_sink *sink, size_t count)
{
    cgd_put(sink, "(");
    cgd_put_count(sink, count, "start-up frame");
    cgd_put(sink, " with this delta)");
}
