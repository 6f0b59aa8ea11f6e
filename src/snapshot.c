/* Writes the candidate's side of the store as a snapshot: a callgrind file that has lines only for
 * the user's own sources. Users keep these files, so every release must go on reading format 1. */
#include "analyse/result.h"
#include "base/arith.h"
#include "base/escape.h"
#include "base/mem.h"
#include "base/print.h"
#include "base/sort.h"
#include "base/span.h"
#include "state.h"
#include "store/lines/table.h"

/* All that is kept of a named function's object is whether it is the system's. */
#define SYSTEM_OBJECT "/lib/???"
#define OTHER_OBJECT "???"

/* Each object is named in full, under an id that nothing uses: its name may look like one. */
#define OBJECT_ID 1U

typedef struct {
    const cgd_view *view;
    const cgd_sink *sink;
    bool has_calls;
    uint8_t *is_defined; /* by item; NULL if there was no room, so that names are repeated */
    cgd_heap lines;      /* entries of the line table, by function, callee, file and line */
    cgd_span object;
    uint32_t file;
    bool is_inlined; /* the file was set by fi= */
} snapshot;

/* The costs of one function, or of its calls to one target. */
typedef struct {
    const snapshot *snapshot;
    uint32_t function;
    const cgd_call *call; /* or NULL */
    uint32_t first;       /* their entries among the snapshot's lines */
    uint32_t end;
} cost_group;

/* ---- Names ---- */

/* A snapshot may be printed in a log. A name that a terminal or a CI runner would obey must still
 * be kept whole, so it is written in hexadecimal. */
static void put_definition(const snapshot *s, const char *key, uint32_t id, cgd_span name)
{
    cgd_meter safe;

    cgd_put_safe(cgd_meter_begin(&safe, NULL), name);
    cgd_print(s->sink, "%s%s(%u) ", safe.bytes != name.length ? "hex=" : "", key, (size_t)id);
    if (safe.bytes == name.length) {
        cgd_put_span(s->sink, name);
    }
    for (size_t at = 0; safe.bytes != name.length && at < 2 * name.length; at++) {
        const uint32_t byte = (uint8_t)name.text[at / 2];

        cgd_put_repeated(s->sink, "0123456789abcdef"[at % 2 == 0 ? byte >> 4 : byte & 0xFU], 1);
    }
    cgd_put(s->sink, "\n");
}

static void put_name(const snapshot *s, const char *key, uint32_t item)
{
    if (item != CGD_NONE && s->is_defined != NULL && s->is_defined[item]) {
        cgd_print(s->sink, "%s(%u)\n", key, (size_t)item + 1);
    } else if (item == CGD_NONE || cgd_name_of(s->view, item).text == NULL) {
        cgd_print(s->sink, "%s???\n", key);
    } else {
        put_definition(s, key, item + 1, cgd_name_of(s->view, item));
        if (s->is_defined != NULL) {
            s->is_defined[item] = true;
        }
    }
}

static cgd_span object_of(const snapshot *s, uint32_t function)
{
    const bool in_system = (cgd_item_at(s->view, function)->flags & CGD_IN_SYSTEM) != 0;
    cgd_item_name names;

    cgd_item_names(s->view, function, &names);
    return names.object.text != NULL ? names.object
                                     : cgd_span_of(in_system ? SYSTEM_OBJECT : OTHER_OBJECT);
}

/* ---- Costs ---- */

static const cgd_line_entry *snapshot_line(const snapshot *s, size_t index)
{
    return cgd_line_entry_at(s->view->lines, s->lines.items[index]);
}

/* What the group's lines leave of its cost. */
static int64_t cost_without_line(const cost_group *group, size_t event)
{
    const cgd_view *const view = group->snapshot->view;
    int64_t cost = group->call != NULL
                       ? group->call->costs[event]
                       : cgd_item_at(view, group->function)->costs[2 * event + CGD_CAND];

    for (uint32_t at = group->first; at < group->end; at++) {
        cost = cgd_clamped_sum(
            cost, -cgd_line_cost(view->lines, snapshot_line(group->snapshot, at), event));
    }
    return cost;
}

/* In the order of the original's columns: the costs of the entry, else of the group, else all. */
static void put_costs(const snapshot *s, const cost_group *group, const cgd_line_entry *entry)
{
    const cgd_events *const events = &s->view->events;

    for (cgd_span names = events->recorded; names.length > 0;) {
        const size_t event = cgd_events_find(events, cgd_eat_word(&names));

        cgd_print(s->sink, " %d",
                  entry != NULL   ? cgd_line_cost(s->view->lines, entry, event)
                  : group != NULL ? cost_without_line(group, event)
                                  : events->kept[event].sides[CGD_CAND].total);
    }
    cgd_put(s->sink, "\n");
}

static void put_call(const snapshot *s, const cgd_call *call, uint64_t count)
{
    cgd_item_name names;

    cgd_item_names(s->view, cgd_callee_of(call), &names);
    if (names.object.text != NULL) {
        put_definition(s, "cob=", OBJECT_ID, names.object);
    }
    put_name(s, "cfn=", cgd_callee_of(call));
    cgd_print(s->sink, "calls=%d 0\n", count > INT64_MAX ? 1 : (int64_t)count);
}

static bool is_before_group(const void *context, size_t index)
{
    const cost_group *const group = context;
    const cgd_line_key *const key = &snapshot_line(group->snapshot, index)->at;

    return key->function != group->function
               ? key->function < group->function
               : key->callee < (group->call != NULL ? group->call->target : CGD_NONE);
}

static bool leaves_cost(const cost_group *group)
{
    bool leaves = false;

    for (size_t event = 0; event < group->snapshot->view->events.count; event++) {
        leaves = leaves || cost_without_line(group, event) != 0;
    }
    return leaves;
}

static void put_group(snapshot *s, uint32_t function, const cgd_call *call)
{
    cost_group group = {s, function, call, 0, 0};
    uint64_t count = call != NULL ? call->count : 0;

    group.first = group.end = (uint32_t)cgd_search(s->lines.count, is_before_group, &group);
    for (; group.end < s->lines.count; group.end++) {
        const cgd_line_entry *const entry = snapshot_line(s, group.end);

        if (entry->at.function != function ||
            entry->at.callee != (call != NULL ? call->target : CGD_NONE)) {
            break;
        }
        if (entry->at.file != s->file) {
            put_name(s, "fi=", entry->at.file);
            s->file = entry->at.file;
            s->is_inlined = true;
        }
        if (call != NULL) {
            put_call(s, call, entry->count);
            count -= entry->count < count ? entry->count : count;
        }
        cgd_put_integer(s->sink, entry->at.line);
        put_costs(s, &group, entry);
    }
    if (group.first == group.end || count > 0 || leaves_cost(&group)) {
        if (call != NULL) {
            put_call(s, call, count);
        }
        cgd_put(s->sink, "0");
        put_costs(s, &group, NULL);
    }
}

/* ---- Functions ---- */

/* Gives the line at which it starts. That is 0 if the user's lines were lost, so that the snapshot
 * is known to have none. */
static uint32_t put_function_head(snapshot *s, uint32_t function)
{
    const cgd_site nowhere = {CGD_NONE, 0};
    const bool has_site = s->view->sites != NULL && s->lines.items != NULL;
    const cgd_site site = has_site ? s->view->sites[function] : nowhere;

    if (!cgd_equal(object_of(s, function), s->object)) {
        s->object = object_of(s, function);
        put_definition(s, "ob=", OBJECT_ID, s->object);
    }
    if (site.file != s->file || s->is_inlined) {
        put_name(s, "fl=", site.file);
        s->file = site.file;
        s->is_inlined = false;
    }
    put_name(s, "fn=", function);
    return site.line;
}

static void put_function(snapshot *s, uint32_t function)
{
    const cgd_item *const item = cgd_item_at(s->view, function);
    const uint32_t first_call = s->has_calls ? s->view->calls[CGD_CAND].first[function] : 0;
    const uint32_t end_call = s->has_calls ? s->view->calls[CGD_CAND].first[function + 1] : 0;

    if (!cgd_is_seen(item, CGD_CAND) && first_call == end_call) {
        return;
    }
    const uint32_t line = put_function_head(s, function);

    if (cgd_is_seen(item, CGD_CAND)) {
        if (line != 0) {
            cgd_print(s->sink, "%d 0\n", (int64_t)line);
        }
        put_group(s, function, NULL);
    }
    for (uint32_t call = first_call; call < end_call; call++) {
        put_group(s, function, cgd_call_at(s->view, CGD_CAND, call));
    }
    if ((item->flags & CGD_HAS_NAMESAKE << CGD_CAND) != 0) {
        put_name(s, "fn=", function); /* a second block says so, as it did in the original */
        cgd_put(s->sink, "0 0\n");
    }
}

/* ---- The whole ---- */

static bool stored_line_precedes(const void *table, uint32_t left_entry, uint32_t right_entry)
{
    const cgd_line_key *const left = &cgd_line_entry_at(table, left_entry)->at;
    const cgd_line_key *const right = &cgd_line_entry_at(table, right_entry)->at;

    return left->function != right->function ? left->function < right->function
           : left->callee != right->callee   ? left->callee < right->callee
           : left->file != right->file       ? left->file < right->file
                                             : left->line < right->line;
}

static void order_lines(snapshot *s, const cgd_line_table *table)
{
    s->lines = (cgd_heap){(uint32_t *)(void *)cgd_line_table_spare(table).next,
                          table->entries.count, stored_line_precedes, table};
    for (uint32_t entry = 0; entry < table->entries.count; entry++) {
        s->lines.items[entry] = entry;
    }
    cgd_sort(&s->lines);
}

static bool are_calls_counted(const cgd_view *view)
{
    bool are_counted = true;

    for (uint32_t call = 0; call < view->calls[CGD_CAND].count; call++) {
        are_counted &= (cgd_call_at(view, CGD_CAND, call)->target & CGD_UNCOUNTED) == 0;
    }
    return are_counted;
}

static void put_snapshot_head(const snapshot *s)
{
    const cgd_source *const source = &s->view->sources[CGD_CAND];
    const cgd_origin *const origin = source->has_origin ? &s->view->origins[CGD_CAND] : NULL;

    cgd_print(s->sink,
              "# callgrind format\nversion: 1\ncreator: cgdelta snapshot 1 of %s\n"
              "desc: Cache checksum: %d\n",
              origin != NULL && origin->creator[0] != '\0' ? origin->creator : "???",
              (int64_t)(origin != NULL ? origin->caches : 0));
    if (s->has_calls) {
        cgd_print(s->sink, "desc: Calls: %scounted\n", are_calls_counted(s->view) ? "" : "un");
    }
    if (source->samples > 0) {
        cgd_print(s->sink, "desc: Samples: %d\n", (int64_t)source->samples);
    }
    cgd_print(s->sink, "positions: line\nevents: %T\n\nfl=???\n", s->view->events.recorded);
}

void cgd_write_snapshot(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_view *const view = d->comparison.rows.view;
    cgd_arena room = d->comparison.room;
    snapshot s = {.view = view,
                  .sink = sink,
                  .has_calls = CGD_WITH_CAUSES && view->options->causes &&
                               d->comparison.summary.has_all_calls,
                  .is_defined = cgd_arena_take(&room, cgd_item_count(view)),
                  .object = cgd_span_of(OTHER_OBJECT),
                  .file = CGD_NONE};

    (void)style;
    if (s.is_defined != NULL) {
        memset(s.is_defined, false, cgd_item_count(view));
    }
    if (CGD_WITH_CAUSES && view->lines != NULL && !view->lines->has_lost) {
        order_lines(&s, view->lines);
    }
    put_snapshot_head(&s);
    for (uint32_t function = 0; function < cgd_item_count(view); function++) {
        put_function(&s, function);
    }
    cgd_put(sink, "\ntotals:");
    put_costs(&s, NULL, NULL);
}
