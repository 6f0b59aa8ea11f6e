#include "analyse/blame.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "base/sort.h"

/* A cycle passes cost back to functions that have been visited. */
#define BLAME_ROUNDS 3U

/* A call that was dropped may have come back with one side's figures alone. Calls this many bits
 * above the floor lack a quarter of their cost at worst. */
#define SAFE_BITS 2U

/* Prices and judged parts are fractions of this. */
#define ONE (UINT32_C(1) << 31)

typedef struct {
    cgd_blame *blame;
    const cgd_rows *rows;
    cgd_descent descent;
    size_t event;
    uint64_t *prices; /* by row and side, if calls do not carry some event */
} blame_work;

static int64_t with_sign_of(int64_t sign, uint64_t size)
{
    const int64_t value = size < INT64_MAX ? (int64_t)size : INT64_MAX;

    return sign < 0 ? -value : value;
}

static uint64_t add_sizes(uint64_t left, uint64_t right)
{
    return right > UINT64_MAX - left ? UINT64_MAX : left + right;
}

static bool moves_all(const cgd_flow *flow)
{
    return flow->callee_runs[CGD_BASE] != flow->callee_runs[CGD_CAND];
}

void cgd_link_of_flow(const cgd_blame *blame, const cgd_flow *flow, cgd_link *link)
{
    cgd_links_of(&blame->graph->callers, flow->callee, link);
    link->end = flow->start;
    (void)cgd_next_link(link);
    link->last_end = link->end;
}

/* ---- What a call moves ---- */

/* Gives the end of the cycle that starts at this place of the graph's order. */
static uint32_t end_of_cycle(const cgd_graph *graph, uint32_t start)
{
    uint32_t end = start + 1;

    while (end < cgd_row_count(graph->rows) && graph->cycle[graph->order[end]] == start) {
        end++;
    }
    return end;
}

static int64_t priced_cost(const blame_work *work, uint32_t callee, const cgd_link *link, size_t side)
{
    const uint32_t *const cycle = work->blame->graph->cycle;

    if (cycle[link->other] == cycle[callee]) {
        return 0;
    }
    /* Rounded to the nearest. */
    const uint64_t halves = cgd_scale(work->prices[2 * callee + side], link->count[side], ONE / 2);

    return with_sign_of(1, halves / 2 + halves % 2);
}

/* Calls do not carry an event such as Allocs, so each is given its callee's mean, with all that
 * that calls. A cycle counts as one function. Until its turn comes, a row's price is such a sum. */
static void price_calls(const blame_work *work, size_t side)
{
    const cgd_graph *const graph = work->blame->graph;
    uint64_t *const prices = work->prices + side;
    cgd_link link;

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        prices[2 * row] = cgd_magnitude(cgd_row_cost(work->rows, row, work->event, side));
    }
    for (uint32_t start = 0, end = 0; start < cgd_row_count(work->rows); start = end) {
        uint64_t cost = 0;
        uint64_t calls = 0;

        end = end_of_cycle(graph, start);
        for (const uint32_t *row = graph->order + start; row < graph->order + end; row++) {
            cost = add_sizes(cost, prices[2 * *row]);
            for (cgd_links_of(&graph->callers, *row, &link); cgd_next_link(&link);) {
                calls = add_sizes(calls, graph->cycle[link.other] != start ? link.count[side] : 0);
            }
        }
        for (const uint32_t *row = graph->order + start; row < graph->order + end; row++) {
            prices[2 * *row] = calls > 0 ? cgd_scale(cost, ONE, calls) : 0;
            for (cgd_links_of(&graph->callers, *row, &link); cost > 0 && cgd_next_link(&link);) {
                prices[2 * link.other] = add_sizes(prices[2 * link.other],
                                                   (uint64_t)priced_cost(work, *row, &link, side));
            }
        }
    }
}

static int64_t cost_of_link(const blame_work *work, uint32_t callee, const cgd_link *link,
                            size_t side)
{
    return work->rows->view->events.kept[work->event].counts_calls
               ? priced_cost(work, callee, link, side)
               : cgd_link_cost(link, work->event, side, 0);
}

static int64_t measured_change(const blame_work *work, uint32_t callee, const cgd_link *link)
{
    return cgd_clamped_sum(cost_of_link(work, callee, link, CGD_CAND),
                           -cost_of_link(work, callee, link, CGD_BASE));
}

/* The sign of the change in its count, as far as that is known. */
static int direction_of(const cgd_link *link)
{
    const uint64_t base = link->count[CGD_BASE];
    const uint64_t cand = link->count[CGD_CAND];

    if (base == 0 || cand == 0) {
        const int direction = cgd_link_is_on(link, CGD_CAND) - cgd_link_is_on(link, CGD_BASE);

        if (direction != 0) {
            return direction;
        }
    }
    if (base == cand || base == CGD_COUNT_UNKNOWN || cand == CGD_COUNT_UNKNOWN) {
        return 0;
    }
    return cand > base ? 1 : -1;
}

/* How much of a callee's change is this caller's doing. */
static int64_t callers_part(const blame_work *work, uint32_t callee, const cgd_link *link)
{
    const uint64_t base = link->count[CGD_BASE];
    const uint64_t cand = link->count[CGD_CAND];
    const uint64_t change = cand > base ? cand - base : base - cand;
    const int64_t measured = measured_change(work, callee, link);

    if (direction_of(link) != (measured > 0 ? 1 : -1)) {
        return 0;
    }
    if (base == 0 || cand == 0 || change >= base / 4 + (base % 4 != 0)) {
        return measured;
    }
    const uint64_t at_old_price =
        cgd_scale(cgd_magnitude(cost_of_link(work, callee, link, CGD_BASE)), change, base);

    return at_old_price < cgd_magnitude(measured) ? with_sign_of(measured, at_old_price) : measured;
}

/* ---- The flows, and their order ---- */

/* Judged cost stays among the functions that are judged, and ignored cost stays out of them. */
static bool crosses_focus(const cgd_focus *focus, uint32_t caller, uint32_t callee)
{
    const uint32_t match = focus != NULL ? focus->standings[callee].match : 0;

    return match == CGD_IGNORED ||
           (match == CGD_JUDGED && cgd_states_of(focus, caller) != CGD_JUDGED);
}

/* Lists the flows into a function that have at least that many bits of cost. False if they do not
 * fit. */
static bool list_flows_into(cgd_blame *blame, uint32_t callee, size_t most, uint32_t least_bits)
{
    const cgd_graph *const graph = blame->graph;
    const uint32_t first = blame->flow_count;
    cgd_link link;

    for (cgd_links_of(&graph->callers, callee, &link); cgd_next_changed_link(&link);) {
        if (link.other == callee || direction_of(&link) == 0 ||
            crosses_focus(blame->focus, link.other, callee) ||
            (least_bits > 0 && cgd_bit_length(cgd_magnitude(cgd_link_change(
                                   &link, graph->rows->view->events.lead))) < least_bits)) {
            continue;
        }
        if (blame->flow_count == most) {
            return false;
        }
        cgd_flow *const flow = memset(cgd_flow_at(blame, blame->flow_count), 0, blame->flow_size);

        flow->caller = link.other;
        flow->callee = callee;
        flow->start = link.start;
        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            flow->callee_runs[side] = blame->flow_count == first
                                          ? cgd_runs_on(graph, callee, side)
                                          : cgd_flow_at(blame, first)->callee_runs[side];
        }
        blame->flow_count++;
    }
    return true;
}

static void list_flows(cgd_blame *blame, cgd_arena *room)
{
    const cgd_view *const view = blame->graph->rows->view;
    const size_t most = cgd_arena_left(room) / 2 / (blame->flow_size + sizeof(uint32_t));
    uint32_t least_bits = view->losses.lacks_room ? view->losses.call_floor + SAFE_BITS : 0;

    blame->flows = cgd_arena_take(room, 0);
    for (uint32_t callee = 0; callee < cgd_item_count(view);) {
        if (!list_flows_into(blame, callee++, most, least_bits)) {
            blame->has_lost = true;
            blame->flow_count = callee = 0;
            least_bits++;
        }
    }
    (void)cgd_arena_take(room, blame->flow_count * blame->flow_size);
    blame->by_caller = cgd_arena_take(room, blame->flow_count * sizeof(uint32_t));
}

static bool flow_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_blame *const blame = context;
    const cgd_flow *const first = cgd_flow_at(blame, left);
    const cgd_flow *const second = cgd_flow_at(blame, right);

    return first->caller != second->caller
               ? cgd_key_precedes(blame->graph->rows, first->caller, second->caller)
               : cgd_key_precedes(blame->graph->rows, first->callee, second->callee);
}

static uint32_t follow_flow(const void *context, uint32_t row, uint32_t cursor)
{
    const cgd_blame *const blame = context;
    const cgd_flow *const flow =
        cursor < blame->flow_count ? cgd_flow_at(blame, blame->by_caller[cursor]) : NULL;

    return flow != NULL && flow->caller == row ? flow->callee : CGD_NONE;
}

typedef struct {
    const cgd_blame *blame;
    uint32_t callee;
} flow_query;

static bool has_earlier_callee(const void *context, size_t flow)
{
    const flow_query *const query = context;

    return cgd_flow_at(query->blame, (uint32_t)flow)->callee < query->callee;
}

/* The first of the flows into this row or a later one. */
static uint32_t first_flow_into(const cgd_blame *blame, uint32_t callee)
{
    const flow_query query = {blame, callee};

    return (uint32_t)cgd_search(blame->flow_count, has_earlier_callee, &query);
}

/* How well a function suits as the top of a walk: best if no flow leads into it, and next if it is
 * also called in a way that did not change, as the entry of a cycle is. */
enum { NO_FLOW_IN, CALLED_AS_BEFORE, FLOWS_ALONE, TOP_KINDS };

static uint32_t kind_of_top(const cgd_blame *blame, uint32_t row)
{
    uint32_t flows = first_flow_into(blame, row + 1) - first_flow_into(blame, row);
    cgd_link link;

    if (flows == 0) {
        return NO_FLOW_IN;
    }
    for (cgd_links_of(&blame->graph->callers, row, &link); cgd_next_link(&link);) {
        if (link.other != row && flows-- == 0) {
            return CALLED_AS_BEFORE;
        }
    }
    return FLOWS_ALONE;
}

/* Ranks the functions that have flows, callees first. Keys settle the order, so that a snapshot
 * gives what its original gives. */
static void rank_functions(blame_work *work)
{
    const cgd_blame *const blame = work->blame;
    const cgd_heap flows = {blame->by_caller, blame->flow_count, flow_precedes, blame};
    cgd_descent *const descent = &work->descent;

    for (uint32_t flow = 0; flow < blame->flow_count; flow++) {
        const cgd_flow *const ends = cgd_flow_at(blame, flow);

        blame->by_caller[flow] = flow;
        descent->rank[ends->caller] = descent->rank[ends->callee] = CGD_NONE;
        descent->cursor[ends->callee] = blame->flow_count;
    }
    cgd_sort(&flows);
    for (uint32_t at = blame->flow_count; at-- > 0;) {
        descent->cursor[cgd_flow_at(blame, blame->by_caller[at])->caller] = at;
    }
    for (uint32_t kind = NO_FLOW_IN; kind < TOP_KINDS; kind++) {
        for (uint32_t at = 0; at < blame->flow_count; at++) {
            const uint32_t row = cgd_flow_at(blame, blame->by_caller[at])->caller;

            if (descent->rank[row] == CGD_NONE && descent->cursor[row] == at &&
                kind_of_top(blame, row) == kind) {
                cgd_descend(descent, row);
            }
        }
    }
}

/* ---- Moving ---- */

/* What a flow still asks of a callee, in the direction of what that holds. A callee that is on one
 * side only is shared out by the calls' costs, and sends nothing back round a cycle. */
static uint64_t claim_of(const blame_work *work, const cgd_flow *flow, int64_t held)
{
    cgd_link link;

    cgd_link_of_flow(work->blame, flow, &link);
    if (moves_all(flow)) {
        return work->descent.rank[flow->caller] > work->descent.rank[flow->callee]
                   ? cgd_magnitude(measured_change(work, flow->callee, &link))
                   : 0;
    }
    const int64_t part = callers_part(work, flow->callee, &link);
    const int64_t rest = cgd_clamped_sum(part, -flow->moved[work->event]);

    return (rest > 0) == (held > 0) && (part > 0) == (held > 0) ? cgd_magnitude(rest) : 0;
}

static void move_along(const blame_work *work, cgd_flow *flow, int64_t move)
{
    int64_t *const taken = &cgd_held_by(work->blame, flow->caller)[work->event];

    cgd_held_by(work->blame, flow->callee)[work->event] -= move;
    *taken = cgd_clamped_sum(*taken, move);
    flow->moved[work->event] = cgd_clamped_sum(flow->moved[work->event], move);
}

/* Claims that come to more than the callee holds are met in proportion, and the largest gets what
 * rounding leaves. Gives whether cost went back to a function that has been visited. */
static bool visit_callee(const blame_work *work, uint32_t callee)
{
    const cgd_blame *const blame = work->blame;
    const int64_t *const holds = &cgd_held_by(blame, callee)[work->event];
    const int64_t held = *holds;
    const uint32_t first = held != 0 ? first_flow_into(blame, callee) : blame->flow_count;
    uint32_t end = first;
    uint64_t claims = 0;
    uint64_t largest_claim = 0;
    cgd_flow *largest = NULL;
    bool went_back = false;

    for (; end < blame->flow_count && cgd_flow_at(blame, end)->callee == callee; end++) {
        cgd_flow *const flow = cgd_flow_at(blame, end);
        const uint64_t claim = claim_of(work, flow, held);

        claims = add_sizes(claims, claim);
        if (claim > largest_claim || (claim == largest_claim && largest != NULL &&
                                      cgd_key_precedes(work->rows, flow->caller, largest->caller))) {
            largest_claim = claim;
            largest = flow;
        }
    }
    if (largest == NULL) {
        return false;
    }
    const bool gives_all = moves_all(largest) || claims > cgd_magnitude(held);

    for (uint32_t at = first; at < end; at++) {
        cgd_flow *const flow = cgd_flow_at(blame, at);
        uint64_t size = flow == largest ? largest_claim : claim_of(work, flow, held);

        went_back |= size > 0 && work->descent.rank[flow->caller] < work->descent.rank[callee];
        if (gives_all) {
            size = flow == largest ? 0 : cgd_scale(cgd_magnitude(held), size, claims);
        }
        /* Only claims whose sum overflowed can ask for more than is left. */
        move_along(work, flow, size < cgd_magnitude(*holds) ? with_sign_of(held, size) : *holds);
    }
    if (gives_all) {
        move_along(work, largest, *holds);
    }
    return went_back;
}

static void move_costs(const blame_work *work)
{
    bool went_back = true;

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        cgd_held_by(work->blame, row)[work->event] =
            cgd_judged_delta(work->blame->focus, work->rows, row, work->event);
    }
    for (uint32_t round = 0; round < BLAME_ROUNDS && went_back; round++) {
        went_back = false;
        for (uint32_t rank = 0; rank < work->descent.count; rank++) {
            went_back |= visit_callee(work, work->descent.ranked[rank]);
        }
    }
}

/* ---- Functions that run both where they are judged and where they are not ---- */

static bool is_shared(const cgd_focus *focus, uint32_t row)
{
    const uint8_t *const states = focus->standings[row].states;

    return (states[CGD_BASE] != CGD_JUDGED && (states[CGD_BASE] & CGD_JUDGED) != 0) ||
           (states[CGD_CAND] != CGD_JUDGED && (states[CGD_CAND] & CGD_JUDGED) != 0);
}

int64_t cgd_judged_part(const cgd_blame *blame, uint32_t row, int64_t change)
{
    return blame->judged == NULL || blame->judged[row] == ONE
               ? change
               : with_sign_of(change, cgd_scale(cgd_magnitude(change), blame->judged[row], ONE));
}

/* What a shared function holds is judged in the proportion in which the calls to its cycle changed,
 * leaving out what their callers took. */
static uint32_t judged_fraction(const blame_work *work, uint32_t start, uint32_t end)
{
    const cgd_blame *const blame = work->blame;
    const cgd_graph *const graph = blame->graph;
    uint64_t all = 0;
    uint64_t judged = 0;
    cgd_link link;

    for (const uint32_t *row = graph->order + start; row < graph->order + end; row++) {
        const uint32_t match = blame->focus->standings[*row].match;

        for (cgd_links_of(&graph->callers, *row, &link); cgd_next_link(&link);) {
            if (graph->cycle[link.other] == start) {
                continue;
            }
            const int64_t change =
                measured_change(work, *row, &link) - callers_part(work, *row, &link);
            const bool enters =
                match == CGD_JUDGED && (cgd_states_of(blame->focus, link.other) & CGD_IGNORED) == 0;
            const int64_t part = enters ? change : cgd_judged_part(blame, link.other, change);

            all = add_sizes(all, cgd_magnitude(change));
            judged = add_sizes(judged, match != CGD_IGNORED ? cgd_magnitude(part) : 0);
        }
    }
    return all > 0 ? (uint32_t)cgd_scale(ONE, judged, all) : 0;
}

static void find_judged_fractions(const blame_work *work)
{
    const cgd_blame *const blame = work->blame;
    const cgd_graph *const graph = blame->graph;

    for (uint32_t end = cgd_row_count(work->rows); end > 0;) {
        const uint32_t start = graph->cycle[graph->order[end - 1]];
        uint32_t fraction = CGD_NONE;

        for (const uint32_t *row = graph->order + start; row < graph->order + end; row++) {
            if (is_shared(blame->focus, *row)) {
                fraction = fraction != CGD_NONE ? fraction : judged_fraction(work, start, end);
                blame->judged[*row] = fraction;
            } else {
                blame->judged[*row] = (cgd_states_of(blame->focus, *row) & CGD_JUDGED) != 0 ? ONE : 0;
            }
        }
        end = start;
    }
}

/* The judged total is known, so the error of the estimates is too. It goes to the shared function
 * that has the largest, as far as its whole change allows. */
static void keep_judged_parts(const blame_work *work)
{
    const cgd_blame *const blame = work->blame;
    const cgd_figures *const total = &blame->focus->totals[work->event];
    int64_t error = total->delta;
    int64_t largest_whole = 0;
    uint64_t largest_size = 0;
    uint32_t largest = CGD_NONE;

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        int64_t *const held = &cgd_held_by(blame, row)[work->event];
        const int64_t whole = *held;

        *held = cgd_judged_part(blame, row, whole);
        error = cgd_clamped_sum(error, -*held);
        if (cgd_magnitude(*held) >= largest_size && *held != 0 && is_shared(blame->focus, row) &&
            (cgd_magnitude(*held) > largest_size || cgd_key_precedes(work->rows, row, largest))) {
            largest = row;
            largest_size = cgd_magnitude(*held);
            largest_whole = whole;
        }
    }
    if (largest != CGD_NONE && !cgd_has_slack(total)) {
        int64_t *const held = &cgd_held_by(blame, largest)[work->event];
        const int64_t wanted = cgd_clamped_sum(*held, error);

        *held = (wanted > 0) != (largest_whole > 0)                    ? 0
                : cgd_magnitude(wanted) < cgd_magnitude(largest_whole) ? wanted
                                                                       : largest_whole;
    }
}

/* ---- The whole ---- */

static bool has_uncarried_event(const cgd_view *view)
{
    bool has_one = false;

    for (size_t event = 0; event < view->events.count; event++) {
        has_one |= view->events.kept[event].counts_calls;
    }
    return has_one;
}

bool cgd_blame_needs_cycles(const cgd_view *view)
{
    return cgd_is_gated(view->options) || has_uncarried_event(view);
}

size_t cgd_blame_per_row(const cgd_view *view)
{
    return view->events.count * sizeof(int64_t) + 3 * sizeof(uint32_t) +
           (cgd_is_gated(view->options) ? sizeof(uint32_t) : 0) +
           (has_uncarried_event(view) ? 2 * sizeof(uint64_t) : 0);
}

static void choose_event(blame_work *work, size_t event)
{
    work->event = event;
    if (work->rows->view->events.kept[event].counts_calls) {
        price_calls(work, CGD_BASE);
        price_calls(work, CGD_CAND);
    }
}

void cgd_assign_blame(cgd_blame *blame, cgd_arena *room)
{
    const cgd_view *const view = blame->graph->rows->view;
    const size_t count = cgd_item_count(view);
    blame_work work = {.blame = blame,
                       .rows = blame->graph->rows,
                       .descent = {.follow = follow_flow, .context = blame}};

    blame->held = cgd_arena_take(room, count * view->events.count * sizeof(int64_t));
    work.descent.cursor = cgd_arena_take(room, count * sizeof(uint32_t));
    work.descent.rank = cgd_arena_take(room, count * sizeof(uint32_t));
    blame->spare = work.descent.ranked = cgd_arena_take(room, count * sizeof(uint32_t));
    if (has_uncarried_event(view)) {
        work.prices = cgd_arena_take(room, 2 * count * sizeof(uint64_t));
    }
    if (blame->focus != NULL) {
        blame->judged = cgd_arena_take(room, count * sizeof(uint32_t));
        choose_event(&work, view->events.lead);
        find_judged_fractions(&work);
    }
    blame->flow_size = sizeof(cgd_flow) + view->events.count * sizeof(int64_t);
    list_flows(blame, room);
    rank_functions(&work);
    for (size_t event = 0; event < view->events.count; event++) {
        choose_event(&work, event);
        move_costs(&work);
        if (blame->focus != NULL) {
            keep_judged_parts(&work);
        }
    }
}
