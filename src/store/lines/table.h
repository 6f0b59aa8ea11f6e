/* Costs by source line, and by the calls made from each line.
 *
 * What is kept depends on the options: by line, every line; for a diff, the lines at its hunks; for
 * a snapshot, those of the user's own files. By line, a full table gives up its cheapest functions.
 * Otherwise it gives up everything, since a line that one side had lost would look like a change.
 */
#ifndef CGD_STORE_LINES_TABLE_H
#define CGD_STORE_LINES_TABLE_H

#include "config.h"
#include "store/view.h"

/* Callees that are no items. CGD_NONE is the line's own cost. */
#define CGD_ANY_CALLEE (CGD_NONE - 1) /* by line, calls are not told apart */
#define CGD_IN_EXTENT (CGD_NONE - 2)  /* no cost: the function has the hunk at `line` */

/* The function and the file are items. The callee is the `target` of a cgd_call. */
typedef struct {
    uint32_t side;
    uint32_t function; /* CGD_NONE in the entry that only says that a diff's file was met */
    uint32_t file;
    uint32_t line; /* 0 if it is not known */
    uint32_t callee;
    uint32_t wanted; /* from cgd_line_table_wants: with a diff, the file that this may be there */
} cgd_line_key;

typedef struct {
    uint64_t hash;
    cgd_line_key at;
    uint64_t count;  /* of calls */
    int64_t costs[]; /* by the event's `place` */
} cgd_line_entry;

/* Inlined code goes back and forth among a few files, so the latest answers about them are kept. */
#define CGD_RECENT_FILES 32U

typedef struct cgd_line_table {
    const cgd_view *view;
    cgd_map entries; /* from the start of the room; their index lies at its end */
    uint8_t *end;
    uint32_t capacity;
    uint32_t event_count;
    cgd_line_key latest;                     /* of the files that were met */
    uint64_t recent_files[CGD_RECENT_FILES]; /* hashes of their paths and sides */
    uint32_t recent_answers[CGD_RECENT_FILES];
    bool has_lost;
} cgd_line_table;

static inline bool cgd_keeps_lines(const cgd_options *options)
{
    return CGD_WITH_CAUSES &&
           (options->by == CGD_BY_LINE ||
            (options->by == CGD_BY_FUNCTION && (options->snapshot || options->diff != NULL)));
}

/* ---- While the profiles are read ---- */

/* Once the view has its options and events. Takes all of the room, however little, and touches
 * only what it comes to use. */
void cgd_line_table_open(cgd_line_table *table, const cgd_view *view, cgd_arena room);

/* For a diff or a snapshot: 0 if no line of this file is wanted. */
uint32_t cgd_line_table_wants(cgd_line_table *table, size_t side, cgd_span file);

/* A cost, or `count` calls. `costs` is by event. */
void cgd_line_table_add(cgd_line_table *table, const cgd_line_key *key, uint64_t count,
                        const int64_t *costs);

/* For a function whose costs have no lines: it runs from the key's line to `last`. */
void cgd_line_table_extent(cgd_line_table *table, const cgd_line_key *key, uint32_t last);

/* After items have moved. `numbers` is by old number, and has CGD_NONE for those that went. */
void cgd_line_table_renumber(cgd_line_table *table, const uint32_t *numbers);

/* The room is free again. */
void cgd_line_table_give_up(cgd_line_table *table);

/* ---- Afterwards ---- */

static inline cgd_line_entry *cgd_line_entry_at(const cgd_line_table *table, uint32_t entry)
{
    return cgd_map_at(&table->entries, entry);
}

/* With a diff, and before the spare room is used: whether the side ran code of that file. */
bool cgd_line_table_has_met(const cgd_line_table *table, uint32_t side, uint32_t file);

static inline int64_t cgd_line_cost(const cgd_line_table *table, const cgd_line_entry *entry,
                                    size_t event)
{
    return entry->costs[table->view->events.kept[event].place];
}

void cgd_add_line_costs(const cgd_line_table *table, cgd_line_entry *entry, const int64_t *costs);

/* The room that the entries leave. No more may be added once it is used. It has at least
 * CGD_LINE_SPARE bytes for each entry. */
#define CGD_LINE_SPARE 44U
cgd_arena cgd_line_table_spare(const cgd_line_table *table);

#endif
