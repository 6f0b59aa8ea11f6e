#include "analyse/overlap.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/keys.h"
#include "names/symbol.h"

/* A call can lead back to its caller only through one of these ends. */
#define LEADING_BACK (CGD_ITSELF | CGD_ITS_CYCLE)

/* The smaller, but no less than 0. */
static int64_t least_of(int64_t left, int64_t right)
{
    const int64_t least = left < right ? left : right;

    return least > 0 ? least : 0;
}

static int64_t cost_with_callees(const cgd_graph *graph, uint32_t row, size_t figure)
{
    return cgd_clamped_sum(cgd_row_cost(graph->rows, row, figure / 2, figure % 2),
                           cgd_cost_out(graph, row, figure, CGD_OTHERS, 0));
}

/* Whether one call from its cycle is all that it ran: too little of its cost is left over for a
 * level around that call. So it is with __libc_start_main, between two "(below main)". */
static bool runs_once(const cgd_graph *graph, uint32_t row, size_t figure)
{
    const int64_t called = cgd_cost_in(graph, row, figure, CGD_ITS_CYCLE, 0);

    return called > 0 && cgd_calls_to(graph, row, figure % 2) == 1 &&
           cost_with_callees(graph, row, figure) / 2 < called;
}

/* Of the calls that other functions of its cycle make to its first level. */
static cgd_nesting nesting_from_others(const cgd_graph *graph, uint32_t row, size_t figure)
{
    const int64_t entering = cgd_cost_in(graph, row, figure, CGD_ITS_CYCLE, CGD_TO_DEEPER);
    cgd_nesting nesting = {0, 0};

    if (entering <= 0 || cgd_row_has_true_levels(graph->rows, row, figure % 2)) {
        return nesting;
    }
    if (graph->entrance[graph->cycle[row]] == row) {
        nesting.certain = entering;
    } else if (!runs_once(graph, row, figure)) {
        nesting.doubtful = least_of(entering, cgd_cost_out(graph, row, figure, CGD_ITS_CYCLE, 0));
    }
    return nesting;
}

/* The cost of the calls that the function's deeper levels make. */
static int64_t cost_from_deeper(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                                uint32_t unwanted)
{
    return cgd_clamped_sum(cgd_cost_out(graph, row, figure, ends, unwanted),
                           -cgd_cost_out(graph, row, figure, ends, unwanted | CGD_FROM_DEEPER));
}

/* Of the cost of a function's first level with its callees, as --inclusive sums it. */
static cgd_nesting nesting_of_cost(const cgd_graph *graph, uint32_t row, size_t figure)
{
    cgd_nesting nesting = nesting_from_others(graph, row, figure);

    /* A deeper level may call a namesake's first one. */
    nesting.certain = cgd_clamped_sum(
        nesting.certain, cost_from_deeper(graph, row, figure, CGD_ITSELF, CGD_TO_DEEPER));
    return nesting;
}

/* Of the cost of a function's calls to those that --callers wants. */
static cgd_nesting nesting_of_calls(const cgd_graph *graph, uint32_t row, size_t figure)
{
    const int64_t leading_back = cgd_cost_out(graph, row, figure, LEADING_BACK, CGD_UNWANTED);
    cgd_nesting nesting = {0, 0};

    if (leading_back <= 0 || runs_once(graph, row, figure)) {
        return nesting;
    }
    if (!cgd_row_has_true_levels(graph->rows, row, figure % 2)) {
        nesting.doubtful = leading_back;
        return nesting;
    }
    /* Only a deeper level's calls can be nested, and all are if each way down is a wanted call. */
    const int64_t deeper = cost_from_deeper(graph, row, figure, CGD_ANY_END, CGD_UNWANTED);

    if (cgd_cost_out(graph, row, figure, LEADING_BACK, CGD_FROM_DEEPER) ==
        cgd_cost_out(graph, row, figure, LEADING_BACK, CGD_FROM_DEEPER | CGD_UNWANTED)) {
        nesting.certain = deeper;
    } else {
        nesting.doubtful = least_of(leading_back, deeper);
    }
    return nesting;
}

/* A row that is not one whole function may have any part of what its functions count twice. By file
 * and function that is one function's, if its name is known; else it is all functions'. */
static int64_t doubt_of_place(const cgd_rows *rows, const cgd_graph *graph, uint32_t row,
                              size_t figure, int64_t of_all)
{
    const cgd_view *const view = rows->view;
    const uint32_t item = cgd_item_of_row(rows, row, figure % 2);
    cgd_item_name names;

    cgd_item_names(view, item, &names);
    if (names.function.text == NULL || !cgd_has_whole_name(cgd_item_at(view, item))) {
        return of_all;
    }
    const uint32_t function =
        cgd_find_item(view, cgd_key_of(cgd_hash_seeded(names.function, CGD_FUNCTION)));

    if (function == CGD_NONE) {
        return of_all;
    }
    const uint32_t its_row = cgd_row_of_item(graph->rows, function, figure % 2);

    return rows->nesting[2 * view->events.count * its_row + figure].doubtful;
}

/* Functions and places have different numbers, so one array serves both. */
static void spread_over_places(const cgd_rows *rows, const cgd_graph *graph, cgd_nesting *nesting,
                               size_t figure)
{
    const size_t figures = 2 * rows->view->events.count;
    int64_t of_all = 0;

    for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
        cgd_nesting *const own = &nesting[figures * row + figure];

        own->doubtful = cgd_clamped_sum(own->doubtful, own->certain);
        own->certain = 0;
        of_all = cgd_clamped_sum(of_all, own->doubtful);
    }
    for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
        if (cgd_row_is_on(rows, row, figure % 2)) {
            nesting[figures * row + figure].doubtful =
                doubt_of_place(rows, graph, row, figure, of_all);
        }
    }
}

void cgd_find_nesting(cgd_rows *rows, const cgd_graph *graph, cgd_arena *room)
{
    const cgd_options *const options = rows->view->options;
    const size_t figures = 2 * rows->view->events.count;
    cgd_nesting *const nesting =
        cgd_arena_take(room, cgd_row_count(rows) * figures * sizeof(cgd_nesting));

    rows->nesting = nesting;
    for (size_t figure = 0; figure < figures; figure++) {
        for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
            nesting[figures * row + figure] = options->inclusive
                                                  ? nesting_of_cost(graph, row, figure)
                                                  : nesting_of_calls(graph, row, figure);
        }
        if (!cgd_rows_are_functions(options)) {
            spread_over_places(rows, graph, nesting, figure);
        }
    }
}

void cgd_inclusive_cost(const cgd_graph *graph, uint32_t row, size_t figure, int64_t *least,
                        int64_t *most)
{
    const cgd_view *const view = graph->rows->view;
    const cgd_nesting nesting = nesting_from_others(graph, row, figure);
    const int64_t entering =
        cgd_clamped_sum(cgd_uncalled_cost(graph, row, figure),
                        cgd_cost_in(graph, row, figure, CGD_OTHERS, CGD_TO_DEEPER));

    *most = least_of(cgd_clamped_sum(entering, -nesting.certain), INT64_MAX);
    *least = least_of(*most - nesting.doubtful, *most);
    /* Calls do not say how much of an event such as Allocs lies under them. */
    if (view->events.kept[figure / 2].counts_calls) {
        *most = cgd_books_of(view, figure / 2, figure % 2)->total;
    }
}
