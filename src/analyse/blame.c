#include "analyse/blame.h"

#include "base/arith.h"
#include "base/mem.h"

/* A cycle passes cost back to functions that have been visited. */
#define BLAME_ROUNDS 3U

/* A call that was dropped may have come back with one side's figures alone. Calls this many bits
 * above the floor lack a quarter of their cost at worst. */
#define SAFE_BITS 2U

/* Judged parts are fractions of this. */
#define ALL_JUDGED (UINT32_C(1) << 31)

typedef struct {
    const cgd_blame *blame;
    const cgd_rows *rows;
    size_t event;
    uint32_t *is_settled; /* by row: nothing has come to it since its last visit */
    uint64_t *wholes;     /* by row and side: see estimate_claims */
} blame_work;

static int64_t with_sign_of(int64_t sign, uint64_t size)
{
    const int64_t value = size < INT64_MAX ? (int64_t)size : INT64_MAX;

    return sign < 0 ? -value : value;
}

static bool moves_all(const cgd_flow *flow)
{
    return flow->callee_runs[CGD_BASE] != flow->callee_runs[CGD_CAND];
}

void cgd_link_of_flow(const cgd_blame *blame, const cgd_flow *flow, cgd_link *link)
{
    cgd_links_to(blame->graph, flow->callee, link);
    link->end = flow->start;
    (void)cgd_next_link(link);
}

/* ---- What a call moves ---- */

/* The sign of the change in its count, as far as that is known. */
static int direction_of(const cgd_link *link)
{
    const uint64_t base = link->count[CGD_BASE];
    const uint64_t cand = link->count[CGD_CAND];

    if (cgd_link_is_on(link, CGD_BASE) != cgd_link_is_on(link, CGD_CAND)) {
        return cgd_link_is_on(link, CGD_CAND) ? 1 : -1;
    }
    if (base == cand || base == CGD_COUNT_UNKNOWN || cand == CGD_COUNT_UNKNOWN) {
        return 0;
    }
    return cand > base ? 1 : -1;
}

/* How much of the change in a link's cost, which is by side, is the caller's doing. */
static int64_t callers_part(const cgd_link *link, const int64_t *cost)
{
    const uint64_t base = link->count[CGD_BASE];
    const uint64_t cand = link->count[CGD_CAND];
    const uint64_t change = cand > base ? cand - base : base - cand;
    const int64_t measured = cgd_clamped_sum(cost[CGD_CAND], -cost[CGD_BASE]);

    if (direction_of(link) != (measured > 0 ? 1 : -1)) {
        return 0;
    }
    if (base == 0 || cand == 0 || change >= base / 4 + (base % 4 != 0)) {
        return measured;
    }
    const uint64_t at_old_price = cgd_scale(cgd_magnitude(cost[CGD_BASE]), change, base);

    return at_old_price < cgd_magnitude(measured) ? with_sign_of(measured, at_old_price) : measured;
}

/* A callee that is on one side only is shared out by the calls' costs. */
static int64_t claim_of(const cgd_flow *flow, const cgd_link *link, const int64_t *cost)
{
    return moves_all(flow) ? cgd_clamped_sum(cost[CGD_CAND], -cost[CGD_BASE])
                           : callers_part(link, cost);
}

/* ---- Listing the flows ---- */

/* Judged cost stays among the functions that are judged, and ignored cost stays out of them. */
static bool crosses_focus(const cgd_focus *focus, uint32_t caller, uint32_t callee)
{
    const uint32_t match = focus != NULL ? focus->standings[callee].match : 0;

    return match == CGD_IGNORED ||
           (match == CGD_JUDGED && cgd_states_of(focus, caller) != CGD_JUDGED);
}

/* Until an event's costs are moved, `moved` has the flow's claim. */
static void add_flow(cgd_blame *blame, const cgd_flow *made, const cgd_link *link)
{
    cgd_flow *const flow = cgd_flow_at(blame, blame->flow_count++);
    int64_t cost[2];

    *flow = *made;
    flow->caller = link->other;
    flow->start = link->start;
    for (size_t event = 0; event < blame->graph->rows->view->events.count; event++) {
        cgd_link_costs(link, event, 0, cost);
        flow->moved[event] = claim_of(flow, link, cost);
    }
}

/* Lists the flows into a function whose cost changed by at least that many bits. False if they do
 * not fit. */
static bool list_flows_into(cgd_blame *blame, uint32_t callee, size_t most, uint32_t least_bits)
{
    const cgd_graph *const graph = blame->graph;
    cgd_flow made = {.callee = callee};
    cgd_link link;

    cgd_links_to(graph, callee, &link);
    if (!cgd_next_changed_link(&link)) {
        return true;
    }
    made.callee_runs[CGD_BASE] = cgd_runs_on(graph, callee, CGD_BASE);
    made.callee_runs[CGD_CAND] = cgd_runs_on(graph, callee, CGD_CAND);
    do {
        /* A function that moves all it holds sends none of it back round a cycle. */
        const bool goes_back = moves_all(&made) && graph->rank[link.other] < graph->rank[callee];

        if (link.other == callee || goes_back || direction_of(&link) == 0 ||
            crosses_focus(blame->focus, link.other, callee) ||
            (least_bits > 0 && cgd_bit_length(cgd_magnitude(cgd_link_change(
                                   &link, graph->rows->view->events.lead))) < least_bits)) {
            continue;
        }
        if (blame->flow_count == most) {
            return false;
        }
        add_flow(blame, &made, &link);
    } while (cgd_next_changed_link(&link));
    return true;
}

static void list_flows(cgd_blame *blame, cgd_arena *room)
{
    const cgd_view *const view = blame->graph->rows->view;
    const size_t most = cgd_arena_left(room) / 4 * 3 / blame->flow_size;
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

/* Calls do not carry an event such as Allocs. So a callee's whole, which is its own cost and what
 * its flows have brought it, is shared evenly among the calls to it. */
static void estimate_claims(const blame_work *work)
{
    const cgd_blame *const blame = work->blame;
    uint64_t calls[2] = {0, 0};

    for (size_t at = 0; at < (size_t)2 * cgd_row_count(work->rows); at++) {
        work->wholes[at] =
            cgd_magnitude(cgd_row_cost(work->rows, (uint32_t)(at / 2), work->event, at % 2));
    }
    for (uint32_t at = 0; at < blame->flow_count; at++) {
        cgd_flow *const flow = cgd_flow_at(blame, at);
        int64_t cost[2];
        cgd_link link;

        cgd_link_of_flow(blame, flow, &link);
        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            const uint64_t whole = work->wholes[(size_t)2 * flow->callee + side];
            uint64_t *const callers = &work->wholes[(size_t)2 * flow->caller + side];

            if (at == 0 || cgd_flow_at(blame, at - 1)->callee != flow->callee) {
                calls[side] = cgd_calls_to(blame->graph, flow->callee, side);
            }
            cost[side] = calls[side] > 0
                             ? with_sign_of(1, cgd_scale(whole, link.count[side], calls[side]))
                             : 0;
            *callers = cgd_add_sizes(*callers, (uint64_t)cost[side]);
        }
        flow->moved[work->event] = claim_of(flow, &link, cost);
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
        claims = cgd_add_sizes(claims, open_claim(cgd_flow_at(blame, at), *held));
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
    const uint32_t count = cgd_row_count(work->rows);

    memset(work->is_settled, 0, count * sizeof(uint32_t));
    for (uint32_t row = 0; row < count; row++) {
        cgd_held_by(blame, row)[work->event] =
            cgd_judged_delta(blame->focus, work->rows, row, work->event);
    }
    if (work->rows->view->events.kept[work->event].counts_calls) {
        estimate_claims(work);
    }
    for (uint32_t at = 0; at < blame->flow_count; at++) {
        cgd_flow *const flow = cgd_flow_at(blame, at);

        flow->claim = flow->moved[work->event];
        flow->moved[work->event] = 0;
    }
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

int64_t cgd_judged_part(const cgd_blame *blame, uint32_t row, int64_t change)
{
    if (blame->judged == NULL) {
        return change;
    }
    const uint64_t halves = cgd_scale(cgd_magnitude(change), blame->judged[row], ALL_JUDGED / 2);

    return with_sign_of(change, halves / 2 + halves % 2);
}

/* What such a function holds is judged in the proportion in which the calls to it changed, leaving
 * out all but a trace of what their callers take. */
static uint32_t judged_fraction(const cgd_blame *blame, uint32_t row)
{
    const cgd_graph *const graph = blame->graph;
    const bool is_focused = blame->focus->standings[row].match == CGD_JUDGED;
    uint64_t all = 0;
    uint64_t judged = 0;
    int64_t cost[2];
    cgd_link link;

    for (cgd_links_to(graph, row, &link); cgd_next_link(&link);) {
        if (link.other != row) {
            cgd_link_costs(&link, cgd_carried_event(graph->rows->view), 0, cost);

            const int64_t measured = cgd_clamped_sum(cost[CGD_CAND], -cost[CGD_BASE]);
            const int64_t part = callers_part(&link, cost);
            const int64_t change = measured - part + part / 1024;
            const bool enters =
                is_focused && (cgd_states_of(blame->focus, link.other) & CGD_IGNORED) == 0;

            all = cgd_add_sizes(all, cgd_magnitude(change));
            judged = cgd_add_sizes(
                judged,
                cgd_magnitude(enters ? change : cgd_judged_part(blame, link.other, change)));
        }
    }
    return all > 0 ? (uint32_t)cgd_scale(ALL_JUDGED, judged, all) : 0;
}

/* Callers come first, but in a cycle some are known only from the round before. */
static void find_judged_fractions(const cgd_blame *blame)
{
    for (uint32_t round = 0; round <= BLAME_ROUNDS; round++) {
        for (uint32_t rank = cgd_row_count(blame->graph->rows); rank-- > 0;) {
            const uint32_t row = blame->graph->by_rank[rank];

            if (round == 0) {
                blame->judged[row] =
                    (cgd_states_of(blame->focus, row) & CGD_JUDGED) != 0 ? ALL_JUDGED : 0;
            } else if (cgd_is_shared(blame->focus, row)) {
                blame->judged[row] = judged_fraction(blame, row);
            }
        }
    }
}

static bool is_estimate(const cgd_blame *blame, uint32_t row)
{
    return blame->judged[row] > 0 && blame->judged[row] < ALL_JUDGED;
}

/* The judged total is known, and so is the error of the estimates. They all go the same share of
 * the way to everything, or to nothing, so as to make it up. */
static void correct_fractions(const cgd_blame *blame, size_t event)
{
    const uint32_t count = cgd_row_count(blame->graph->rows);
    int64_t error = blame->focus->costs[event].figures.delta;
    int64_t taken = 0;
    int64_t left = 0;

    for (uint32_t row = 0; row < count; row++) {
        const int64_t whole = cgd_held_by(blame, row)[event];
        const int64_t part = cgd_judged_part(blame, row, whole);

        error = cgd_clamped_sum(error, -part);
        if (is_estimate(blame, row)) {
            taken = cgd_clamped_sum(taken, part);
            left = cgd_clamped_sum(left, whole - part);
        }
    }
    const bool grows = (error > 0) == (left > 0);
    const uint64_t way = cgd_magnitude(grows ? left : taken);
    const uint64_t step = cgd_magnitude(error) < way ? cgd_magnitude(error) : way;

    for (uint32_t row = 0; row < count && step > 0 && (grows || (error > 0) != (taken > 0));
         row++) {
        uint32_t *const judged = &blame->judged[row];

        if (is_estimate(blame, row)) {
            *judged = grows ? *judged + (uint32_t)cgd_scale(ALL_JUDGED - *judged, step, way)
                            : *judged - (uint32_t)cgd_scale(*judged, step, way);
        }
    }
}

static void keep_judged_parts(const cgd_blame *blame)
{
    const cgd_view *const view = blame->graph->rows->view;

    find_judged_fractions(blame);
    if (!cgd_has_slack(&blame->focus->costs[cgd_carried_event(view)].figures)) {
        correct_fractions(blame, cgd_carried_event(view));
    }
    for (uint32_t row = 0; row < cgd_item_count(view); row++) {
        for (size_t event = 0; event < view->events.count; event++) {
            cgd_held_by(blame, row)[event] =
                cgd_judged_part(blame, row, cgd_held_by(blame, row)[event]);
        }
    }
}

/* ---- The whole ---- */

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
    work.wholes =
        cgd_arena_take(room, view->events.counts_calls ? 2 * count * sizeof(uint64_t) : 0);
    if (blame->focus != NULL) {
        blame->judged = cgd_arena_take(room, count * sizeof(uint32_t));
    }
    blame->flow_size = sizeof(cgd_flow) + view->events.count * sizeof(int64_t);
    list_flows(blame, room);
    for (; work.event < view->events.count; work.event++) {
        move_costs(&work);
    }
    if (blame->focus != NULL) {
        keep_judged_parts(blame);
    }
    chain_flows(blame);
}
