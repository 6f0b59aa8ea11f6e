#include "analyse/path.h"

#include "base/arith.h"

/* A path ends at a function with more calls to it and from it than this. It would seldom be proven
 * beyond it, and the paths of all its callees would take quadratic time. */
#define MOST_CALLS 4096U

static uint32_t count_calls_of(const cgd_graph *graph, uint32_t row)
{
    const uint32_t *const was = cgd_calls_from(graph->rows, row, CGD_BASE);
    const uint32_t *const now = cgd_calls_from(graph->rows, row, CGD_CAND);

    return graph->first_entry[row + 1] - graph->first_entry[row] + was[1] - was[0] + now[1] -
           now[0];
}

static bool is_on_path(const cgd_path *path, uint32_t row)
{
    uint32_t at = 0;

    while (at < path->count && path->rows[at] != row) {
        at++;
    }
    return at < path->count;
}

/* False if the path's last function has no caller that is not on it. */
static bool find_main_caller(const cgd_graph *graph, const cgd_path *path, size_t figure,
                             cgd_link *best)
{
    uint64_t best_change = 0;
    int64_t best_cost = 0;
    bool has_best = false;
    cgd_link link;

    for (cgd_links_to(graph, path->rows[path->count - 1], &link); cgd_next_link(&link);) {
        const uint64_t change = cgd_magnitude(cgd_link_change(&link, figure / 2));
        const int64_t cost = cgd_link_cost(&link, figure / 2, figure % 2, 0);
        const bool is_better =
            !has_best || change > best_change || (change == best_change && cost > best_cost);

        if (is_better && cgd_link_is_on(&link, figure % 2) && !is_on_path(path, link.other)) {
            *best = link;
            best_change = change;
            best_cost = cost;
            has_best = true;
        }
    }
    return has_best;
}

/* What the function cost when it was entered in any way but by this link, over those calls that
 * have no bit of `unwanted`. */
static int64_t entered_otherwise(const cgd_graph *graph, uint32_t row, const cgd_link *link,
                                 size_t figure, uint32_t unwanted)
{
    const int64_t uncalled = cgd_uncalled_cost(graph, row, figure);
    const int64_t by_others =
        cgd_clamped_sum(cgd_cost_in(graph, row, figure, CGD_ANY_END, unwanted),
                        -cgd_link_cost(link, figure / 2, figure % 2, unwanted));

    return cgd_clamped_sum(by_others, uncalled > 0 ? uncalled : 0);
}

void cgd_find_path(const cgd_graph *graph, uint32_t row, size_t side, cgd_path *path)
{
    const size_t event = cgd_carried_event(graph->rows->view);
    const size_t figure = 2 * event + side;
    int64_t proven = 0;      /* the cost that was surely spent under the path */
    int64_t from_deeper = 0; /* the most of that which the last function's deeper levels spent */
    cgd_link link;

    path->rows[0] = row;
    for (path->count = 1; path->count <= CGD_LONGEST_PATH; row = link.other) {
        if ((path->count > 1 && count_calls_of(graph, row) > MOST_CALLS) ||
            !find_main_caller(graph, path, figure, &link)) {
            return;
        }
        const int64_t cost = cgd_link_cost(&link, event, side, 0);

        if (path->count == 1) {
            proven = cost;
        } else {
            /* Recursion enters a function many times over, so its first level is also tried. */
            const int64_t at_any_level =
                cgd_clamped_sum(proven, -entered_otherwise(graph, row, &link, figure, 0));
            const int64_t at_first_level =
                cgd_clamped_sum(cgd_clamped_sum(proven, -from_deeper),
                                -entered_otherwise(graph, row, &link, figure, CGD_TO_DEEPER));

            proven = at_any_level > at_first_level ? at_any_level : at_first_level;
            if (proven <= 0) {
                return;
            }
        }
        from_deeper = cgd_clamped_sum(cost, -cgd_link_cost(&link, event, side, CGD_FROM_DEEPER));
        path->rows[path->count++] = link.other;
    }
}
