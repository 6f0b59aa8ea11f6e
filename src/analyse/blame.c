#include "analyse/blame.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"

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
    uint32_t *is_settled; /* by row: nothing has come to it since its last visit */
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

static int64_t priced_cost(const blame_work *work, uint32_t callee, const cgd_link *link,
                           size_t side)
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
    for (uint32_t end = cgd_row_count(work->rows), start = 0; end > 0; end = start) {
        uint64_t cost = 0;
        uint64_t calls = 0;

        start = graph->cycle[graph->order[end - 1]];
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
    const bool runs[] = {cgd_runs_on(graph, callee, CGD_BASE),
                         cgd_runs_on(graph, callee, CGD_CAND)};
    cgd_link link;

    for (cgd_links_of(&graph->callers, callee, &link); cgd_next_changed_link(&link);) {
        /* A function that moves all it holds sends none of it back round a cycle. */
        const bool goes_back = graph->rank[link.other] <= graph->rank[callee];

        if (link.other == callee || (runs[CGD_BASE] != runs[CGD_CAND] && goes_back) ||
            direction_of(&link) == 0 || crosses_focus(blame->focus, link.other, callee) ||
            (least_bits > 0 && cgd_bit_length(cgd_magnitude(cgd_link_change(
                                   &link, graph->rows->view->events.lead))) < least_bits)) {
            continue;
        }
        if (blame->flow_count == most) {
            return false;
        }
        cgd_flow *const flow = memset(cgd_flow_at(blame, blame->flow_count++), 0, blame->flow_size);

        flow->caller = link.other;
        flow->callee = callee;
        flow->start = link.start;
        memcpy(flow->callee_runs, runs, sizeof runs);
    }
    return true;
}

static void list_flows(cgd_blame *blame, cgd_arena *room)
{
    const cgd_view *const view = blame->graph->rows->view;
    const size_t most = cgd_arena_left(room) / 2 / blame->flow_size;
    uint32_t least_bits = view->losses.lacks_room ? view->losses.call_floor + SAFE_BITS : 0;

    blame->flows = cgd_arena_take(room, 0);
    for (uint32_t rank = 0; rank < cgd_item_count(view);) {
        if (!list_flows_into(blame, blame->graph->by_rank[rank++], most, least_bits)) {
            blame->has_lost = true;
            blame->flow_count = rank = 0;
            least_bits++;
        }
    }
    (void)cgd_arena_take(room, blame->flow_count * blame->flow_size);
}

/* ---- Moving ---- */

/* A callee that is on one side only is shared out by the calls' costs. */
static void make_claims(const blame_work *work)
{
    for (uint32_t at = 0; at < work->blame->flow_count; at++) {
        cgd_flow *const flow = cgd_flow_at(work->blame, at);
        cgd_link link;

        cgd_link_of_flow(work->blame, flow, &link);
        flow->claim = moves_all(flow) ? measured_change(work, flow->callee, &link)
                                      : callers_part(work, flow->callee, &link);
    }
}

/* What a flow still asks of a callee, in the direction of what that holds. */
static uint64_t open_claim(const cgd_flow *flow, int64_t held)
{
    return moves_all(flow) || (flow->claim > 0) == (held > 0) ? cgd_magnitude(flow->claim) : 0;
}

/* Visits one callee, whose flows are from `first` to `end`. Claims that come to more than it holds
 * are met in proportion. */
static void visit_callee(const blame_work *work, uint32_t first, uint32_t end)
{
    const cgd_blame *const blame = work->blame;
    int64_t *const held = &cgd_held_by(blame, cgd_flow_at(blame, first)->callee)[work->event];
    uint64_t claims = 0;

    for (uint32_t at = first; at < end && *held != 0; at++) {
        claims = add_sizes(claims, open_claim(cgd_flow_at(blame, at), *held));
    }
    for (uint32_t at = first; at < end && *held != 0; at++) {
        cgd_flow *const flow = cgd_flow_at(blame, at);
        int64_t *const taken = &cgd_held_by(blame, flow->caller)[work->event];
        const uint64_t claim = open_claim(flow, *held);
        uint64_t size = claim;

        if (moves_all(flow) || claims > cgd_magnitude(*held)) {
            size = claim >= claims ? cgd_magnitude(*held)
                                   : cgd_scale(cgd_magnitude(*held), claim, claims);
        }
        const int64_t move = with_sign_of(*held, size);

        claims -= claim < claims ? claim : claims;
        *held -= move;
        *taken = cgd_clamped_sum(*taken, move);
        flow->moved[work->event] = cgd_clamped_sum(flow->moved[work->event], move);
        flow->claim -= moves_all(flow) ? 0 : move;
        work->is_settled[flow->caller] &= move == 0;
    }
}

/* A visit meets every claim or takes all, so another is of use only once more cost has come. */
static void move_costs(const blame_work *work)
{
    const cgd_blame *const blame = work->blame;

    for (uint32_t row = 0; row < cgd_row_count(work->rows); row++) {
        cgd_held_by(blame, row)[work->event] =
            cgd_judged_delta(blame->focus, work->rows, row, work->event);
        work->is_settled[row] = false;
    }
    make_claims(work);
    for (uint32_t round = 0; round < BLAME_ROUNDS; round++) {
        for (uint32_t first = 0, end = 0; first < blame->flow_count; first = end) {
            const uint32_t callee = cgd_flow_at(blame, first)->callee;

            while (end < blame->flow_count && cgd_flow_at(blame, end)->callee == callee) {
                end++;
            }
            if (!work->is_settled[callee]) {
                work->is_settled[callee] = true;
                visit_callee(work, first, end);
            }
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

    for (uint32_t start = 0, end = 0; start < cgd_row_count(work->rows); start = end) {
        uint32_t fraction = CGD_NONE;

        end = cgd_end_of_cycle(graph, start);
        for (const uint32_t *row = graph->order + start; row < graph->order + end; row++) {
            if (is_shared(blame->focus, *row)) {
                fraction = fraction != CGD_NONE ? fraction : judged_fraction(work, start, end);
                blame->judged[*row] = fraction;
            } else {
                blame->judged[*row] =
                    (cgd_states_of(blame->focus, *row) & CGD_JUDGED) != 0 ? ONE : 0;
            }
        }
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
    return view->events.count * sizeof(int64_t) + sizeof(uint32_t) +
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

static void chain_flows(const cgd_blame *blame)
{
    const cgd_view *const view = blame->graph->rows->view;

    memset(blame->first_flow, 0xFF, cgd_item_count(view) * sizeof(uint32_t));
    for (uint32_t at = 0; at < blame->flow_count; at++) {
        cgd_flow *const flow = cgd_flow_at(blame, at);

        if (cgd_has_any(view, flow->moved)) {
            flow->next = blame->first_flow[flow->caller];
            blame->first_flow[flow->caller] = at;
        }
    }
}

void cgd_assign_blame(cgd_blame *blame, cgd_arena *room)
{
    const cgd_view *const view = blame->graph->rows->view;
    const size_t count = cgd_item_count(view);
    blame_work work = {.blame = blame, .rows = blame->graph->rows};

    blame->held = cgd_arena_take(room, count * view->events.count * sizeof(int64_t));
    blame->first_flow = work.is_settled = cgd_arena_take(room, count * sizeof(uint32_t));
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
    for (size_t event = 0; event < view->events.count; event++) {
        choose_event(&work, event);
        move_costs(&work);
        if (blame->focus != NULL) {
            keep_judged_parts(&work);
        }
    }
    chain_flows(blame);
}
