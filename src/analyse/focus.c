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
    return cgd_has_whole_name(cgd_row_item(rows, row, side));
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

static uint32_t stop_waiting(focus_work *work)
{
    const uint32_t row = work->first_waiting;

    work->first_waiting = work->next_waiting[row];
    work->next_waiting[row] = CGD_NONE;
    return row;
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
    const uint32_t *const own = cgd_calls_from(work->rows, row, side);

    for (uint32_t call = own[0]; call < own[1]; call++) {
        const uint32_t callee = cgd_callee_row(work->rows, side, call);
        const uint32_t known = standings[callee].states[side];
        const uint32_t states =
            known | states_inside(standings[callee].match, standings[row].states[side]);
        const uint32_t joined = join_above(work->above[callee], above);

        if (states != known || joined != work->above[callee]) {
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
        pass_down(work, stop_waiting(work), side, state);
    }
}

static bool has_one_state(const cgd_focus *focus, uint32_t row)
{
    const uint32_t states = cgd_states_of(focus, row);

    return (states & (states - 1)) == 0;
}

static void disturb(focus_work *work, uint32_t row)
{
    if (!work->focus->standings[row].is_disturbed && !has_one_state(work->focus, row)) {
        work->focus->standings[row].is_disturbed = true;
        wait_for(work, row);
    }
}

/* Once both sides' states are known. */
static void find_disturbed(focus_work *work)
{
    cgd_link link;

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        const uint8_t *const states = work->focus->standings[row].states;
        bool differs = states[CGD_BASE] != states[CGD_CAND];

        for (cgd_links_to(work->graph, row, &link); cgd_next_link(&link);) {
            differs |= link.count[CGD_BASE] != link.count[CGD_CAND] ||
                       link.count[CGD_BASE] == CGD_COUNT_UNKNOWN;
        }
        if (differs) {
            disturb(work, row);
        }
    }
    while (work->first_waiting != LAST_WAITING) {
        const uint32_t row = stop_waiting(work);

        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            const uint32_t *const own = cgd_calls_from(work->rows, row, side);

            for (uint32_t call = own[0]; call < own[1]; call++) {
                disturb(work, cgd_callee_row(work->rows, side, call));
            }
        }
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

/* Adds a cost that a function spent either in or out of the judged state. `cost` is by side. */
static void add_slack(const focus_work *work, uint32_t row, const int64_t *cost, size_t side,
                      cgd_judged_cost *sum)
{
    cgd_widen(&sum->figures, side, cost[side]);
    if (work->focus->standings[row].is_disturbed || cost[CGD_BASE] != cost[CGD_CAND]) {
        cgd_widen(&sum->unshared, side, cost[side]);
    }
}

static void add_cost(cgd_judged_cost *sum, size_t side, int64_t cost)
{
    sum->figures.cost[side] = cgd_clamped_sum(sum->figures.cost[side], cost);
    sum->unshared.cost[side] = cgd_clamped_sum(sum->unshared.cost[side], cost);
}

/* Adds the cost of the calls that enter a focused function from outside, or takes away that of the
 * calls that enter an ignored one from the judged state. */
static void add_crossings(const focus_work *work, uint32_t row, size_t event, size_t side)
{
    const cgd_standing *const standings = work->focus->standings;
    cgd_judged_cost *const sum = &work->focus->costs[event];
    const uint32_t match = standings[row].match;
    const uint32_t before = match == CGD_JUDGED ? CGD_OUTSIDE : CGD_JUDGED;
    const int64_t sign = match == CGD_JUDGED ? 1 : -1;
    const bool has_true_levels = cgd_row_has_true_levels(work->rows, row, side);
    int64_t cost[2];
    cgd_link link;

    if (work->start_state == before) {
        add_cost(sum, side, sign * cgd_uncalled_cost(work->graph, row, 2 * event + side));
    }
    for (cgd_links_to(work->graph, row, &link); cgd_next_link(&link);) {
        uint32_t states = standings[link.other].states[side];

        /* A call to a first level is not under the function, so not under any that matches. */
        if (has_true_levels && work->above[link.other] == row) {
            states &= match - 1;
        }
        cgd_link_costs(&link, event, CGD_TO_DEEPER, cost);
        if (states == before) {
            add_cost(sum, side, sign * cost[side]);
        } else if ((states & before) != 0) {
            add_cost(sum, side, match == CGD_JUDGED ? 0 : -cost[side]);
            add_slack(work, link.other, cost, side, sum);
        }
    }
}

static void count_crossings(focus_work *work, size_t side, uint32_t state)
{
    trace_states(work, side, state);
    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        for (size_t event = 0;
             work->focus->standings[row].match == state && event < work->rows->view->events.count;
             event++) {
            add_crossings(work, row, event, side);
        }
    }
}

/* The judged cost takes in all functions that are always judged, and none that never is. Where
 * figures were given up, any of the rest of the total may be judged too. */
static void sum_own_costs(const focus_work *work, size_t event, size_t side, cgd_judged_cost *sum)
{
    const cgd_books *const books = cgd_books_of(work->rows->view, event, side);
    int64_t rest = cgd_clamped_sum(books->total, books->doubt);

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        const uint32_t states = work->focus->standings[row].states[side];
        const int64_t own[] = {cgd_row_cost(work->rows, row, event, CGD_BASE),
                               cgd_row_cost(work->rows, row, event, CGD_CAND)};

        rest = cgd_clamped_sum(rest, -own[side]);
        if (states == CGD_JUDGED) {
            add_cost(sum, side, own[side]);
        } else if (states == 0 || (states & CGD_JUDGED) != 0) {
            add_slack(work, row, own, side, sum);
        }
    }
    if (work->follows_calls || work->focus->is_blind) {
        cgd_widen(&sum->figures, side, rest);
        cgd_widen(&sum->unshared, side, rest);
    } else {
        add_cost(sum, side, rest); /* a stated total may be a little more than its functions */
    }
}

static void confine(cgd_figures *figures, const cgd_figures *bounds, size_t side)
{
    const int64_t least = bounds->cost[side];
    const int64_t most = cgd_most_cost(bounds, side);
    int64_t ends[] = {figures->cost[side], cgd_most_cost(figures, side)};

    for (size_t end = 0; end < 2; end++) {
        ends[end] = ends[end] > least ? ends[end] : least;
        ends[end] = ends[end] < most ? ends[end] : most;
    }
    figures->cost[side] = ends[0];
    figures->slack[side] = ends[1] - ends[0];
}

/* Where the calls cannot tell, functions' own costs are all there is to go by. */
static void settle_cost(const focus_work *work, size_t event, bool has_crossings)
{
    const cgd_view *const view = work->rows->view;
    cgd_judged_cost *const cost = &work->focus->costs[event];
    cgd_judged_cost own = {0};

    sum_own_costs(work, event, CGD_BASE, &own);
    sum_own_costs(work, event, CGD_CAND, &own);
    if (!has_crossings) {
        *cost = own;
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        if (!view->has_negative) {
            confine(&cost->figures, &own.figures, side);
        }
        if (cgd_books_of(view, event, side)->astray > 0) {
            cgd_allow_for_strays(view, event, side, &cost->figures);
        }
    }
    cost->figures.delta =
        cgd_clamped_sum(cost->figures.cost[CGD_CAND], -cost->figures.cost[CGD_BASE]);
    if (work->focus->is_blind || cgd_has_strays(view)) {
        cost->unshared = cost->figures;
    }
}

static void sum_costs(focus_work *work)
{
    const cgd_view *const view = work->rows->view;
    cgd_focus *const focus = work->focus;
    const bool traces = work->follows_calls && !focus->is_blind;

    memset(focus->costs, 0, view->events.count * sizeof *focus->costs);
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        if (traces) {
            trace_states(work, side, CGD_JUDGED);
        } else {
            guess_states(work, side);
        }
    }
    if (traces) {
        find_disturbed(work);
    }
    for (size_t side = CGD_BASE; traces && side <= CGD_CAND; side++) {
        for (size_t event = 0; focus->focused == NULL && event < view->events.count; event++) {
            add_cost(&focus->costs[event], side, cgd_books_of(view, event, side)->total);
        }
        count_crossings(work, side, CGD_JUDGED);
        count_crossings(work, side, CGD_IGNORED);
    }
    for (size_t event = 0; event < view->events.count; event++) {
        settle_cost(work, event, traces && !view->events.kept[event].counts_calls);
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
    const cgd_figures *const judged = &focus->costs[event].figures;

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
    sum_costs(&work);
    if (leaves_nothing(focus, view)) {
        cgd_fail(fault, CGD_MISMATCH,
                 "--focus and --ignore leave nothing to judge; --ignore also takes out all that a "
                 "function calls");
    }
}

int64_t cgd_judged_delta(const cgd_focus *focus, const cgd_rows *functions, uint32_t row,
                         size_t event)
{
    int64_t cost[2] = {0, 0};

    if (focus == NULL) {
        return cgd_row_delta(functions, row, event);
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        if ((focus->standings[row].states[side] & CGD_JUDGED) != 0) {
            cost[side] = cgd_row_cost(functions, row, event, side);
        }
    }
    return cost[CGD_CAND] - cost[CGD_BASE];
}
