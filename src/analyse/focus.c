#include "analyse/focus.h"

#include "analyse/doubt.h"
#include "base/arith.h"
#include "base/mem.h"

/* Of the matching functions that are nearest above a row; and the end of the waiting rows. */
#define UNDER_NONE CGD_NONE
#define UNDER_SEVERAL (CGD_NONE - 1)
#define LAST_WAITING (CGD_NONE - 1)

typedef struct {
    cgd_focus *focus;
    const cgd_rows *rows;
    const cgd_graph *graph; /* or NULL */
    cgd_doubt doubt;
    uint32_t start_state;
    bool follows_calls;
    bool lacks_names;
    uint32_t *above;        /* by row: see above */
    uint32_t *next_waiting; /* by row; CGD_NONE if it is not waiting */
    uint32_t first_waiting;
} focus_work;

static bool runs_on(const focus_work *work, uint32_t row, size_t side)
{
    return work->graph != NULL ? cgd_runs_on(work->graph, row, side)
                               : cgd_row_is_on(work->rows, row, side);
}

/* The states inside a function with this match, when it is called in those. */
static uint32_t states_inside(uint32_t match, uint32_t states)
{
    const uint32_t earlier = match != 0 ? states & (match - 1) : 0;

    return earlier != 0 ? (states & ~earlier) | match : states;
}

/* ---- Names ---- */

static bool has_whole_name(const cgd_rows *rows, uint32_t row, size_t side)
{
    return cgd_has_whole_name(cgd_item_at(rows->view, cgd_item_of_row(rows, row, side)));
}

static bool name_matches(const focus_work *work, cgd_regex *pattern, uint32_t row, size_t side)
{
    const cgd_span name = cgd_name_of(work->rows->view, cgd_item_of_row(work->rows, row, side));

    return runs_on(work, row, side) && has_whole_name(work->rows, row, side) &&
           cgd_regex_search(pattern, name.text, name.length);
}

/* Marks the rows that match, and gives a bit for each side on which one runs. */
static uint32_t mark_matches(const focus_work *work, cgd_regex *pattern, uint8_t state)
{
    uint32_t sides = 0;

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        const bool is_paired = cgd_item_of_row(work->rows, row, CGD_BASE) != row;
        const bool has_one_name = !is_paired && runs_on(work, row, CGD_CAND);

        if (name_matches(work, pattern, row, CGD_CAND) ||
            (!has_one_name && name_matches(work, pattern, row, CGD_BASE))) {
            sides |= (runs_on(work, row, CGD_BASE) ? 1U << CGD_BASE : 0) |
                     (runs_on(work, row, CGD_CAND) ? 1U << CGD_CAND : 0);
            /* A pair that might not be one must not take either name's match for the other. */
            if (!is_paired || !work->doubt.doubts_pairs) {
                work->focus->standings[row].match = state;
            }
        }
    }
    return sides;
}

/* Gives whether any pattern may match. */
static bool match_patterns(const focus_work *work, const cgd_list *texts, cgd_regex **patterns,
                           uint8_t state)
{
    cgd_focus *const focus = work->focus;
    const bool has_base = work->rows->view->sources[CGD_BASE].layouts != 0;
    bool has_match = work->lacks_names;

    for (size_t at = texts->count; at-- > 0;) {
        const uint32_t sides = mark_matches(work, patterns[at], state);

        has_match |= sides != 0;
        if (sides == 0 && !work->lacks_names) {
            focus->unmatched = texts->items[at];
        }
        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            if (sides == 1U << side && has_base && !work->lacks_names) {
                focus->one_sided[side] = texts->items[at];
            }
        }
    }
    return has_match;
}

/* ---- States ---- */

static void wait_for(focus_work *work, uint32_t row)
{
    if (work->next_waiting[row] == CGD_NONE) {
        work->next_waiting[row] = work->first_waiting;
        work->first_waiting = row;
    }
}

static uint32_t join_above(uint32_t known, uint32_t other)
{
    if (other == UNDER_NONE || other == known) {
        return known;
    }
    return known == UNDER_NONE ? other : UNDER_SEVERAL;
}

/* Passes what is known of a row on to its callees. */
static void pass_down(focus_work *work, uint32_t row, size_t side, uint32_t state)
{
    cgd_standing *const standings = work->focus->standings;
    const uint32_t above = standings[row].match >= state ? row : work->above[row];
    cgd_link link;

    for (cgd_links_of(&work->graph->callees, row, &link); cgd_next_link(&link);) {
        const uint32_t callee = link.other;
        const uint32_t known = standings[callee].states[side];
        const uint32_t states =
            known | states_inside(standings[callee].match, standings[row].states[side]);
        const uint32_t joined = join_above(work->above[callee], above);

        if ((states != known || joined != work->above[callee]) && cgd_link_is_on(&link, side)) {
            standings[callee].states[side] = (uint8_t)states;
            work->above[callee] = joined;
            wait_for(work, callee);
        }
    }
}

/* Finds a side's states; and above each row, the functions that lead to `state` or beyond. */
static void trace_states(focus_work *work, size_t side, uint32_t state)
{
    const uint32_t count = cgd_row_count(work->rows);

    memset(work->above, 0xFF, count * sizeof(uint32_t));
    memset(work->next_waiting, 0xFF, count * sizeof(uint32_t));
    work->first_waiting = LAST_WAITING;
    for (uint32_t row = 0; row < count; row++) {
        cgd_standing *const standing = &work->focus->standings[row];

        standing->states[side] = 0;
        if (cgd_is_root(work->graph, row, side)) {
            standing->states[side] = (uint8_t)states_inside(standing->match, work->start_state);
            wait_for(work, row);
        }
    }
    while (work->first_waiting != LAST_WAITING) {
        const uint32_t row = work->first_waiting;

        work->first_waiting = work->next_waiting[row];
        work->next_waiting[row] = CGD_NONE;
        pass_down(work, row, side, state);
    }
}

/* Without the calls, a function's own name is all there is to go by. */
static void guess_states(const focus_work *work, size_t side)
{
    const cgd_focus *const focus = work->focus;
    const uint32_t any =
        work->start_state | CGD_JUDGED | (focus->ignored != NULL ? CGD_IGNORED : 0);

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        const bool is_sure = !work->follows_calls && has_whole_name(work->rows, row, side) &&
                             !cgd_may_be_paired_anew(&work->doubt, row);

        focus->standings[row].states[side] =
            (uint8_t)states_inside(focus->standings[row].match, is_sure ? work->start_state : any);
    }
}

/* ---- Costs ---- */

/* Adds the cost that a matching function takes out of the state before its own. */
static void add_crossings(const focus_work *work, uint32_t row, size_t figure, cgd_figures *sum)
{
    const cgd_standing *const standings = work->focus->standings;
    const uint32_t match = standings[row].match;
    const uint32_t before = match / 2;
    const size_t side = figure % 2;
    const bool has_true_levels =
        cgd_has_true_levels(work->rows->view, cgd_item_of_row(work->rows, row, side), side);
    cgd_link link;

    if (work->start_state == before) {
        sum->cost[side] =
            cgd_clamped_sum(sum->cost[side], cgd_uncalled_cost(work->graph, row, figure));
    }
    for (cgd_links_of(&work->graph->callers, row, &link); cgd_next_link(&link);) {
        uint32_t states = standings[link.other].states[side];

        /* A call to a first level is not under the function, so not under any that matches. */
        if (has_true_levels && work->above[link.other] == row) {
            states &= match - 1;
        }
        if ((states & before) != 0) {
            int64_t *const part = states == before ? &sum->cost[side] : &sum->slack[side];

            *part = cgd_clamped_sum(*part, cgd_link_cost(&link, figure / 2, side, CGD_TO_DEEPER));
        }
    }
}

static void count_crossings(focus_work *work, size_t side, uint32_t state)
{
    trace_states(work, side, state);
    for (size_t event = 0; event < work->rows->view->events.count; event++) {
        cgd_figures *const total = &work->focus->totals[event];
        cgd_figures sum;

        cgd_set_exact(&sum, 0, 0);
        for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
            if (work->focus->standings[row].match == state) {
                add_crossings(work, row, 2 * event + side, &sum);
            }
        }
        total->cost[side] =
            state == CGD_JUDGED
                ? sum.cost[side]
                : cgd_clamped_sum(cgd_clamped_sum(total->cost[side], -sum.cost[side]),
                                  -sum.slack[side]);
        cgd_widen(total, side, sum.slack[side]);
    }
}

static int64_t between(int64_t value, int64_t least, int64_t most)
{
    if (value < least) {
        return least;
    }
    return value < most ? value : most;
}

/* The judged cost takes in all functions that are always judged, and none that never is. Where the
 * calls could not tell, that is all that is known. */
static void confine(const focus_work *work, size_t event, size_t side, bool is_known)
{
    const cgd_view *const view = work->rows->view;
    const cgd_books *const books = cgd_books_of(view, event, side);
    cgd_figures *const total = &work->focus->totals[event];
    int64_t least = 0;
    int64_t most = cgd_clamped_sum(books->total, books->doubt);

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        const uint32_t states = work->focus->standings[row].states[side];
        const int64_t own = cgd_row_cost(work->rows, row, event, side);

        if (states == CGD_JUDGED) {
            least = cgd_clamped_sum(least, own);
        } else if (states != 0 && (states & CGD_JUDGED) == 0) {
            most = cgd_clamped_sum(most, -own);
        }
    }
    if (!work->follows_calls && !work->focus->is_blind) {
        least = most; /* a stated total may be a little more than its functions */
    } else if (is_known && view->has_negative) {
        return;
    } else if (is_known) {
        const int64_t low = between(total->cost[side], least, most);

        most = between(cgd_most_cost(total, side), least, most);
        least = low;
    }
    total->cost[side] = least;
    total->slack[side] = 0;
    cgd_widen(total, side, cgd_clamped_sum(most, -least));
}

static void sum_side(focus_work *work, size_t side)
{
    const cgd_events *const events = &work->rows->view->events;
    const bool traces = work->follows_calls && !work->focus->is_blind;

    if (!traces) {
        guess_states(work, side);
    }
    if (traces && work->focus->focused != NULL) {
        count_crossings(work, side, CGD_JUDGED);
    }
    if (traces && work->focus->ignored != NULL) {
        count_crossings(work, side, CGD_IGNORED);
    }
    for (size_t event = 0; event < events->count; event++) {
        confine(work, event, side, traces && !events->kept[event].counts_calls);
        if (traces && cgd_books_of(work->rows->view, event, side)->astray > 0) {
            cgd_allow_for_strays(work->rows->view, event, side, &work->focus->totals[event]);
        }
    }
}

static bool lacks_names(const focus_work *work)
{
    const cgd_view *const view = work->rows->view;
    /* A report gives no function's own cost to the calls. */
    bool lacks = view->losses.is_full ||
                 (view->keeps_own && (view->losses.lacks_room || view->counts_pieces));

    for (uint32_t at = 0; !lacks && at < 2 * cgd_row_count(work->rows); at++) {
        lacks = !has_whole_name(work->rows, at / 2, at % 2) && runs_on(work, at / 2, at % 2);
    }
    return lacks;
}

static bool leaves_nothing(const cgd_focus *focus, const cgd_view *view)
{
    const size_t event = cgd_carried_event(view);
    const cgd_figures *const judged = &focus->totals[event];

    return !view->events.kept[event].counts_calls && cgd_most_cost(judged, CGD_BASE) == 0 &&
           cgd_most_cost(judged, CGD_CAND) == 0 && cgd_books_of(view, event, CGD_CAND)->total != 0;
}

void cgd_apply_focus(cgd_focus *focus, const cgd_rows *functions, const cgd_graph *graph,
                     cgd_arena room, cgd_fault *fault)
{
    const cgd_view *const view = functions->view;
    const uint32_t count = cgd_row_count(functions);
    focus_work work = {.focus = focus,
                       .rows = functions,
                       .graph = graph,
                       .start_state = focus->focused != NULL ? CGD_OUTSIDE : CGD_JUDGED,
                       .follows_calls = view->sources[CGD_CAND].has_calls};

    work.above = cgd_arena_take(&room, count * sizeof(uint32_t));
    work.next_waiting = cgd_arena_take(&room, count * sizeof(uint32_t));
    work.lacks_names = lacks_names(&work);
    cgd_weigh_doubt(&work.doubt, functions, view->events.lead);
    focus->is_blind = work.lacks_names || work.doubt.doubts_pairs || !functions->is_exact ||
                      (work.follows_calls && graph == NULL);
    work.lacks_names |= work.follows_calls && graph == NULL;
    memset(focus->standings, 0, count * sizeof(cgd_standing));
    if (!match_patterns(&work, &view->options->focus, focus->focused, CGD_JUDGED) &&
        focus->focused != NULL) {
        cgd_fail(
            fault, CGD_MISMATCH,
            "no function matches --focus; check the pattern against the names that --all shows");
    }
    (void)match_patterns(&work, &view->options->ignore, focus->ignored, CGD_IGNORED);
    for (size_t event = 0; event < view->events.count; event++) {
        cgd_total_figures(view, event, &focus->totals[event]);
    }
    sum_side(&work, CGD_BASE);
    sum_side(&work, CGD_CAND);
    for (cgd_figures *total = focus->totals; total < focus->totals + view->events.count; total++) {
        total->delta = cgd_clamped_sum(total->cost[CGD_CAND], -total->cost[CGD_BASE]);
    }
    if (leaves_nothing(focus, view)) {
        cgd_fail(fault, CGD_MISMATCH,
                 "--focus and --ignore leave nothing to judge; --ignore also takes out all that a "
                 "function calls");
    }
}
