#include "analyse/blame.h"

#include "base/arith.h"
#include "base/mem.h"

/* A cycle passes cost back to functions that have been visited. */
#define BLAME_ROUNDS 3U

/* A call that was dropped may have come back with one side's figures alone. Calls this many bits
 * above the floor lack a quarter of their cost at worst. */
#define SAFE_BITS 2U

bool cgd_runs_on(const cgd_graph *graph, uint32_t node, size_t side)
{
    const cgd_record *const bucket = cgd_bucket_of(graph, node);

    return (bucket != NULL && (bucket->flags & CGD_SEEN << side) != 0) ||
           cgd_own_cost(graph, node, graph->ledger->events.lead, side) != 0 ||
           cgd_calls_to(graph, node, side) != 0 ||
           cgd_cost_with(graph, node, CGD_CALLEES, graph->ledger->events.lead, side, 0) != 0;
}

int64_t cgd_own_change(const cgd_graph *graph, uint32_t node, size_t event)
{
    return cgd_clamped_sum(cgd_own_cost(graph, node, event, CGD_CAND),
                           -cgd_own_cost(graph, node, event, CGD_BASE));
}

static int64_t measured_change(const cgd_link *link, size_t event)
{
    return cgd_clamped_sum(cgd_link_cost(link, event, CGD_CAND, 0),
                           -cgd_link_cost(link, event, CGD_BASE, 0));
}

/* Most links are one call with one count on both sides. */
static bool may_move(const cgd_link *link)
{
    const cgd_call *const call = cgd_call_at(link->graph, *link->first);

    if (link->end - link->first == 1 && call->count[CGD_BASE] == call->count[CGD_CAND] &&
        call->count[CGD_BASE] != 0) {
        return false;
    }
    const uint64_t base = cgd_link_count(link, CGD_BASE);
    const uint64_t cand = cgd_link_count(link, CGD_CAND);

    return cgd_link_exists(link, CGD_BASE) != cgd_link_exists(link, CGD_CAND) ||
           (base != cand && base != CGD_COUNT_UNKNOWN && cand != CGD_COUNT_UNKNOWN);
}

/* How much of a callee's change is this caller's doing. */
static int64_t callers_part(const cgd_link *link, size_t event)
{
    const uint64_t base = cgd_link_count(link, CGD_BASE);
    const uint64_t cand = cgd_link_count(link, CGD_CAND);
    const uint64_t change = cand > base ? cand - base : base - cand;
    const int64_t measured = measured_change(link, event);

    if (base == 0 || cand == 0 || change >= base / 4 + (base % 4 != 0)) {
        return measured;
    }
    if ((measured > 0) != (cand > base)) {
        return 0;
    }
    const uint64_t at_old_price =
        cgd_scale(cgd_magnitude(cgd_link_cost(link, event, CGD_BASE, 0)), change, base);

    return at_old_price >= cgd_magnitude(measured) ? measured
           : measured > 0                          ? (int64_t)at_old_price
                                                   : -(int64_t)at_old_price;
}

/* Lists the flows of at least that many bits of cost. False if they do not fit. */
static bool list_flows(cgd_blame *blame, size_t most, uint32_t least_bits)
{
    const cgd_graph *const graph = blame->graph;
    const size_t lead = graph->ledger->events.lead;

    blame->flow_count = 0;
    for (uint32_t rank = 0; rank < graph->node_count; rank++) {
        const uint32_t node = cgd_graph_list(graph, CGD_BY_RANK)[rank];
        const bool runs[] = {cgd_runs_on(graph, node, CGD_BASE),
                             cgd_runs_on(graph, node, CGD_CAND)};
        const bool moves_all = runs[CGD_BASE] != runs[CGD_CAND];
        cgd_link link;

        for (cgd_links_of(graph, node, CGD_CALLERS, &link); cgd_next_link(&link);) {
            /* A function that moves all it holds sends none of it back round a cycle. */
            if (link.caller == node ||
                !(moves_all ? graph->nodes[link.caller].rank > rank : may_move(&link)) ||
                (least_bits > 0 &&
                 cgd_bit_length(cgd_magnitude(measured_change(&link, lead))) < least_bits)) {
                continue;
            }
            if (blame->flow_count == most) {
                return false;
            }
            cgd_flow *const flow =
                memset(cgd_flow_at(blame, blame->flow_count++), 0, blame->flow_size);

            flow->caller = link.caller;
            flow->callee = node;
            flow->first_call = (uint32_t)(link.first - graph->call_index);
            flow->call_count = (uint32_t)(link.end - link.first);
            memcpy(flow->callee_runs, runs, sizeof runs);
        }
    }
    return true;
}

void cgd_link_of_flow(const cgd_blame *blame, const cgd_flow *flow, cgd_link *link)
{
    link->graph = blame->graph;
    link->first = blame->graph->call_index + flow->first_call;
    link->end = link->last_end = link->first + flow->call_count;
}

/* What a flow still asks of a callee, in the direction of what that holds. A callee that is on one
 * side only is shared out by the calls' costs. */
static uint64_t claim_of(const cgd_blame *blame, const cgd_flow *flow, size_t event, bool moves_all)
{
    const int64_t held = cgd_held_by(blame->graph, flow->callee)[event];
    cgd_link link;

    cgd_link_of_flow(blame, flow, &link);
    if (moves_all) {
        return cgd_magnitude(measured_change(&link, event));
    }
    const int64_t part = callers_part(&link, event);
    const int64_t rest = cgd_clamped_sum(part, -flow->moved[event]);

    return (rest > 0) == (held > 0) && (part > 0) == (held > 0) ? cgd_magnitude(rest) : 0;
}

/* A visit meets every claim or takes all, so another is of use only once more cost has come. */
static uint32_t *is_settled(const cgd_blame *blame, uint32_t node)
{
    return &cgd_graph_list(blame->graph, CGD_OTHER_SPARE_LIST)[node];
}

/* Visits one callee, whose flows are [first, end). Claims that come to more than it holds are met
 * in proportion. */
static void visit_callee(const cgd_blame *blame, uint32_t first, uint32_t end, size_t event)
{
    const cgd_flow *const any = cgd_flow_at(blame, first);
    int64_t *const held = &cgd_held_by(blame->graph, any->callee)[event];
    const bool moves_all = any->callee_runs[CGD_BASE] != any->callee_runs[CGD_CAND];
    uint64_t claims = 0;

    if (*is_settled(blame, any->callee)) {
        return;
    }
    *is_settled(blame, any->callee) = true;
    for (uint32_t at = first; at < end && *held != 0; at++) {
        const uint64_t claim = claim_of(blame, cgd_flow_at(blame, at), event, moves_all);

        claims = claim > UINT64_MAX - claims ? UINT64_MAX : claims + claim;
    }
    for (uint32_t at = first; at < end && *held != 0; at++) {
        cgd_flow *const flow = cgd_flow_at(blame, at);
        const uint64_t claim = claim_of(blame, flow, event, moves_all);
        const uint64_t all = cgd_magnitude(*held);
        const uint64_t size = !moves_all && claims <= all ? claim
                              : claim >= claims           ? all
                                                          : cgd_scale(all, claim, claims);
        const int64_t move = *held > 0 ? (int64_t)size : -(int64_t)size;
        int64_t *const taken = &cgd_held_by(blame->graph, flow->caller)[event];

        claims -= claim < claims ? claim : claims;
        *held -= move;
        *is_settled(blame, flow->caller) &= move == 0;
        *taken = cgd_clamped_sum(*taken, move);
        flow->moved[event] = cgd_clamped_sum(flow->moved[event], move);
    }
}

void cgd_assign_blame(cgd_blame *blame, const cgd_graph *graph, cgd_arena *room)
{
    const size_t events = graph->ledger->events.count;
    uint32_t least_bits = graph->has_lost ? graph->floor + SAFE_BITS : 0;

    blame->graph = graph;
    blame->flows = room->next;
    blame->flow_size = sizeof(cgd_flow) + events * sizeof(int64_t);
    for (; !list_flows(blame, cgd_arena_left(room) / 2 / blame->flow_size, least_bits);
         least_bits++) {
        blame->has_lost = true;
    }
    (void)cgd_arena_take(room, blame->flow_count * blame->flow_size);
    for (size_t event = 0; event < events; event++) {
        for (uint32_t node = 0; node < graph->node_count; node++) {
            cgd_held_by(graph, node)[event] = cgd_own_change(graph, node, event);
            *is_settled(blame, node) = false;
        }
        for (uint32_t round = 0; round < BLAME_ROUNDS; round++) {
            for (uint32_t first = 0, end = 0; first < blame->flow_count; first = end) {
                while (end < blame->flow_count &&
                       cgd_flow_at(blame, end)->callee == cgd_flow_at(blame, first)->callee) {
                    end++;
                }
                visit_callee(blame, first, end, event);
            }
        }
    }
}
