#include "analyse/gated.h"

#include "base/arith.h"
#include "store/graph/levels.h"

/* A node's marks. */
enum { FOCUSED = 1, IGNORED = 2, RUNS_OUTSIDE = 4, IS_WAITING = 8 };

/* Of the set's functions that are nearest above a node. */
#define UNDER_NONE CGD_NO_NODE
#define UNDER_SEVERAL (CGD_NO_NODE - 1)

typedef struct {
    const cgd_gated *gated;
    const cgd_graph *graph;
    uint32_t *marks; /* these three are by node */
    uint32_t *above;
    uint32_t *waiting;
    uint32_t waiting_count;
    uint32_t set;     /* the marks of the functions in it */
    uint32_t matched; /* the marks that some function has */
    bool follows_calls;
    bool has_unknown_names;
} gauge;

static uint32_t marks_for(const gauge *g, const cgd_record *bucket)
{
    cgd_regex **const focus = g->gated->focus;
    cgd_regex **const ignore = g->gated->ignore;
    cgd_row row;

    cgd_bucket_names(g->graph->ledger, bucket, &row);
    if (row.name.text == NULL) {
        return 0;
    }
    return (focus != NULL && cgd_any_matches(focus, row.name) ? FOCUSED : 0U) |
           (ignore != NULL && cgd_any_matches(ignore, row.name) ? IGNORED : 0U);
}

static void wait_for(gauge *g, uint32_t node)
{
    if ((g->marks[node] & IS_WAITING) == 0) {
        g->marks[node] |= IS_WAITING;
        g->waiting[g->waiting_count++] = node;
    }
}

/* Passes what is known of a node on to its callees, up to the set's functions. */
static void spread_marks(gauge *g, uint32_t node)
{
    const bool is_in_set = (g->marks[node] & g->set) != 0;
    const uint32_t above = is_in_set ? node : g->above[node];
    const uint32_t outside = is_in_set ? 0 : g->marks[node] & RUNS_OUTSIDE;
    cgd_link link;

    for (cgd_links_of(g->graph, node, CGD_CALLEES, &link); cgd_next_link(&link);) {
        const uint32_t known = g->above[link.callee];
        const uint32_t joined = above == UNDER_NONE || above == known ? known
                                : known == UNDER_NONE                 ? above
                                                                      : UNDER_SEVERAL;

        if ((g->marks[link.callee] & g->set) == 0 &&
            (joined != known || (outside & ~g->marks[link.callee]) != 0)) {
            g->above[link.callee] = joined;
            g->marks[link.callee] |= outside;
            wait_for(g, link.callee);
        }
    }
}

static void trace_set(gauge *g)
{
    for (uint32_t node = 0; node < g->graph->node_count; node++) {
        g->marks[node] &= FOCUSED | IGNORED;
        g->marks[node] |= cgd_is_root(g->graph, node) ? RUNS_OUTSIDE : 0U;
        g->above[node] = UNDER_NONE;
        if ((g->marks[node] & (g->set | RUNS_OUTSIDE)) != 0) {
            wait_for(g, node);
        }
    }
    while (g->waiting_count > 0) {
        const uint32_t node = g->waiting[--g->waiting_count];

        g->marks[node] &= ~(uint32_t)IS_WAITING;
        spread_marks(g, node);
    }
}

/* Adds what a function of the set cost with its callees, but for what is nested. */
static void add_callees(const gauge *g, uint32_t node, size_t event, size_t side, cgd_figures *sum)
{
    const cgd_graph *const graph = g->graph;
    int64_t cost = cgd_cost_with(graph, node, CGD_CALLEES, event, side, 0);
    cgd_link link;

    for (cgd_links_of(graph, node, CGD_CALLERS, &link); cgd_next_link(&link);) {
        const uint32_t marks = g->marks[link.caller];
        const uint32_t above = g->above[link.caller];
        const int64_t to_first_level = cgd_link_cost(&link, event, side, CGD_TO_DEEPER);
        const bool is_outermost =
            (marks & g->set) == 0 &&
            (above == UNDER_NONE ||
             (above == node && cgd_has_true_levels(graph, cgd_bucket_of(graph, node), side)));

        if (link.caller == node) {
            continue;
        }
        cost = cgd_clamped_sum(cost, -cgd_link_cost(&link, event, side, 0));
        if (is_outermost) {
            cost = cgd_clamped_sum(cost, to_first_level);
        } else if ((marks & (g->set | RUNS_OUTSIDE)) == RUNS_OUTSIDE) {
            sum->slack[side] = cgd_clamped_sum(sum->slack[side], to_first_level);
        }
    }
    sum->cost[side] = cgd_clamped_sum(sum->cost[side], cost);
}

/* The set's own cost. A row with no whole name, and cost with no row, may be the set's. */
static void add_own_costs(const gauge *g, size_t event, cgd_figures *own)
{
    const cgd_graph *const graph = g->graph;
    const cgd_table *const table = &graph->ledger->ladder.table;
    cgd_figures figures;

    cgd_rowless_figures(graph->ledger, event, &figures);
    cgd_set_exact(own, 0, 0);
    for (size_t side = CGD_BASE; side <= CGD_CAND && !graph->ledger->is_exact; side++) {
        cgd_widen(own, side, figures.cost[side]);
    }
    for (cgd_record *record = NULL;
         !graph->keeps_own && (record = cgd_table_next(table, record)) != NULL;) {
        if ((record->key & CGD_KEY_BITS) != 0 || (record->flags & CGD_SEEN_ANY) == 0) {
            continue;
        }
        const uint32_t node = cgd_graph_find(graph, record->key);
        const uint32_t marks = node < graph->node_count ? g->marks[node] : marks_for(g, record);

        for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
            const int64_t cost = cgd_costs(record)[2 * event + side];

            if (!cgd_has_whole_name(record)) {
                cgd_widen(own, side, cost);
            } else if ((marks & g->set) != 0) {
                own->cost[side] += cost;
            }
        }
    }
    for (uint32_t at = 0; graph->keeps_own && at < 2 * graph->node_count; at++) {
        if ((g->marks[at / 2] & g->set) != 0) {
            own->cost[at % 2] =
                cgd_clamped_sum(own->cost[at % 2], cgd_own_cost(graph, at / 2, event, at % 2));
        }
    }
}

/* Narrows a side's figure to lie between two bounds. */
static void confine(cgd_figures *figures, size_t side, int64_t least, int64_t most)
{
    const int64_t high = cgd_clamped_sum(figures->cost[side], figures->slack[side]);
    const int64_t low = figures->cost[side] < most ? figures->cost[side] : most;

    figures->cost[side] = low > least ? low : least;
    figures->slack[side] = 0;
    cgd_widen(figures, side, cgd_clamped_sum(high < most ? high : most, -figures->cost[side]));
}

static void cost_under_set(const gauge *g, size_t event, cgd_figures *under)
{
    const cgd_graph *const graph = g->graph;
    const cgd_ledger *const ledger = graph->ledger;
    const bool is_blind = g->follows_calls || graph->keeps_own
                              ? graph->has_lost || g->has_unknown_names || !ledger->is_exact
                              : false;
    cgd_figures own;

    add_own_costs(g, event, &own);
    *under = own;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        for (uint32_t node = 0; g->follows_calls && !is_blind && node < graph->node_count; node++) {
            if ((g->marks[node] & g->set) != 0) {
                add_callees(g, node, event, side, under);
            }
        }
        if (is_blind) {
            under->cost[side] = own.cost[side] =
                g->has_unknown_names && graph->keeps_own ? 0 : own.cost[side];
            cgd_widen(under, side, INT64_MAX);
        }
        if (!ledger->has_negative || is_blind) {
            confine(under, side, own.cost[side], ledger->events.kept[event].sides[side].total);
        }
    }
}

/* Gives every event's cost under the set to the gated figures, or takes it from them. */
static void apply_set(gauge *g, uint32_t set, bool takes_out)
{
    g->set = set;
    trace_set(g);
    for (size_t event = 0; event < g->graph->ledger->events.count; event++) {
        cgd_figures *const gated = &g->gated->figures[event];
        cgd_figures under;

        cost_under_set(g, event, &under);
        for (size_t side = CGD_BASE; side <= CGD_CAND && takes_out; side++) {
            const int64_t most =
                cgd_clamped_sum(gated->cost[side] + gated->slack[side], -under.cost[side]);

            under.cost[side] =
                cgd_clamped_sum(gated->cost[side], -(under.cost[side] + under.slack[side]));
            under.slack[side] = INT64_MAX;
            confine(&under, side, g->graph->ledger->has_negative ? under.cost[side] : 0, most);
        }
        *gated = under;
        gated->delta = cgd_clamped_sum(gated->cost[CGD_CAND], -gated->cost[CGD_BASE]);
    }
}

static void match_names(gauge *g)
{
    const cgd_graph *const graph = g->graph;
    const cgd_table *const table = &graph->ledger->ladder.table;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        g->marks[node] = 0;
    }
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        const uint32_t node = cgd_graph_find(graph, record->key);
        const bool is_function =
            (record->key & CGD_KEY_BITS) == 0 &&
            (node != CGD_NO_NODE || (!graph->keeps_own && (record->flags & CGD_SEEN_ANY) != 0));
        const uint32_t marks = is_function ? marks_for(g, record) : 0;

        g->matched |= marks;
        g->has_unknown_names |= is_function && !cgd_has_whole_name(record);
        if (node < graph->node_count) {
            g->marks[node] = marks;
        }
    }
}

void cgd_work_out_gated(cgd_gated *gated, const cgd_graph *graph)
{
    cgd_ledger *const ledger = graph->ledger;
    gauge g = {.gated = gated,
               .graph = graph,
               .follows_calls =
                   ledger->sources[CGD_BASE].has_calls && ledger->sources[CGD_CAND].has_calls};

    if (graph->node_count > 0) {
        g.marks = cgd_graph_list(graph, CGD_SPARE_LIST);
        g.above = cgd_graph_list(graph, CGD_OTHER_SPARE_LIST);
        g.waiting = cgd_graph_list(graph, CGD_ONLY_ENTRY);
    }
    match_names(&g);
    /* A report gives no function's own cost to the graph. */
    g.has_unknown_names |= graph->keeps_own && ledger->ladder.counts_pieces;

    const bool is_sure =
        !g.has_unknown_names && !ledger->ladder.full && !(graph->keeps_own && graph->has_lost);

    if (gated->focus != NULL && (g.matched & FOCUSED) == 0 && is_sure) {
        cgd_fail(
            ledger->fault, CGD_MISMATCH,
            "no function matches --focus; check the pattern against the names that --all shows");
    }
    if (gated->ignore != NULL && (g.matched & IGNORED) == 0 && is_sure) {
        cgd_add_note(&ledger->notes, CGD_NOTE_NONE_IGNORED);
    }
    /* What is under a focused function and under no ignored one is what is under either, less what
     * is under an ignored one. */
    for (size_t event = 0; event < ledger->events.count; event++) {
        cgd_total_figures(ledger, event, &gated->figures[event]);
    }
    if (gated->focus != NULL) {
        apply_set(&g, FOCUSED | IGNORED, false);
    }
    if (gated->ignore != NULL) {
        apply_set(&g, IGNORED, true);
    }
}
