/* Costs by source line for two profiles, and which line of one is which line of the other.
 *
 *   open, then add in any order, then rename, then close, then read the records.
 *
 * Functions and files are keys that the caller chooses. While everything fits, the records depend
 * neither on the order of the input nor on the CPU. A full book gives up whole functions, cheapest
 * so far first, so a function has all of its lines or none. align.h has the method of pairing. */
#ifndef CGD_STORE_LINES_LINEBOOK_H
#define CGD_STORE_LINES_LINEBOOK_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct cgd_linebook cgd_linebook;

/* A line of the base, of the candidate, or of both. Index 0 is the base and 1 the candidate. */
typedef struct {
    uint64_t function; /* the keys after renaming */
    uint64_t file;
    const int64_t *costs[2]; /* one for each event, or NULL where the line is absent */
    uint32_t line[2];        /* 0 where it is absent or unknown */
    /* Some cost differs, and so does some total of the function. When all of a function's totals
     * stand still, cost that moved between its lines is the compiler's bookkeeping and no change:
     * such records keep their true costs, which cancel. */
    bool changed;
} cgd_line_record;

/* The candidate's key for a file of the base, or `file` itself. Many may share one answer. */
typedef uint64_t (*cgd_same_file)(void *context, uint64_t file);

/* Takes all that is left of the arena, and touches only what it comes to use. Each function, and
 * each line on each side, needs 83 bytes and 8 for each event. `lead` is the event that says which
 * functions are cheap. NULL if there is no room for one line. */
cgd_linebook *cgd_linebook_open(cgd_arena *arena, uint32_t event_count, uint32_t lead);

/* Adds a cost for each event to a line, where line 0 is unknown. On each side, the magnitudes of an
 * event's costs must sum to no more than INT64_MAX. */
void cgd_linebook_add(cgd_linebook *book, uint32_t side, uint64_t function, uint64_t file,
                      uint32_t line, const int64_t *costs);

/* After the last add: the base's lines of `base` belong to `cand`. If either has no lines, `cand`
 * is left with none. Renames do not chain, so two functions can swap their keys. */
void cgd_linebook_rename(cgd_linebook *book, uint64_t base, uint64_t cand);

/* False for a function that was given up or never added. Ask for a renamed one by its new key. */
bool cgd_linebook_has_lines(const cgd_linebook *book, uint64_t function);

/* Whether any function was given up for want of room. */
bool cgd_linebook_overflowed(const cgd_linebook *book);

/* Pairs the lines, once, by their costs in the event `guide`: the steadiest one, such as
 * instructions. `same_file` may be NULL. Returns `*count` handles, one for each record, in an array
 * that the caller may reorder. Their values follow the input's order, so break no ties by them. */
uint32_t *cgd_linebook_close(cgd_linebook *book, uint32_t guide, cgd_same_file same_file,
                             void *context, size_t *count);

/* In constant time. The costs live as long as the book. */
void cgd_linebook_record(const cgd_linebook *book, uint32_t handle, cgd_line_record *record);

/* One cost of a record, and 0 where its line is absent. */
int64_t cgd_linebook_cost(const cgd_linebook *book, uint32_t handle, uint32_t side, uint32_t event);

#endif
