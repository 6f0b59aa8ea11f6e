#include "analyse/arcs.h"

#include "analyse/result.h"
#include "store/graph/levels.h"

/* The cursor is the caller, and how many of its calls have been given. */
static bool resume_at(const cgd_graph *graph, const cgd_arc *arc, cgd_link *link)
{
    cgd_links_of(graph, arc->cursor[0], CGD_CALLEES, link);
    link->end += arc->cursor[1];
    return cgd_next_link(link);
}

bool cgd_arcs_next(const cgd_rows *rows, cgd_arc *arc)
{
    const cgd_graph *const graph = rows->graph;
    cgd_link link;

    arc->cursor[1] += arc->cursor[2];
    for (; arc->cursor[0] < graph->node_count && !resume_at(graph, arc, &link); arc->cursor[0]++) {
        arc->cursor[1] = 0;
    }
    if (arc->cursor[0] >= graph->node_count) {
        return false;
    }
    arc->cursor[2] = (uint32_t)(link.end - link.first);
    cgd_rows_describe(rows, graph->nodes[link.caller].row, &arc->caller);
    cgd_rows_describe(rows, graph->nodes[link.callee].row, &arc->callee);
    arc->calls[CGD_BASE] = cgd_link_count(&link, CGD_BASE);
    arc->calls[CGD_CAND] = cgd_link_count(&link, CGD_CAND);
    return true;
}

int64_t cgd_arcs_cost(const cgd_rows *rows, const cgd_arc *arc, size_t event, cgd_side side)
{
    cgd_link link;

    return resume_at(rows->graph, arc, &link) ? cgd_link_cost(&link, event, side, 0) : 0;
}

uint32_t cgd_arcs_function(const cgd_rows *rows, const cgd_row *row, bool *has_namesake)
{
    const cgd_record *const bucket =
        row->handle != 0 ? cgd_bucket_at(rows->ledger, row->handle) : NULL;

    *has_namesake = bucket != NULL && (bucket->flags & CGD_HAS_NAMESAKE) != 0;
    return bucket != NULL && (bucket->flags & CGD_SHOWN_ROW) != 0
               ? cgd_graph_find(rows->graph, bucket->key) + 1
               : 0;
}
