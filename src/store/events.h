/* The events that are kept, and how an input's columns add up to them.
 *
 * A kept event is a sum of terms, each a weight times a column. A recorded event has one term; a
 * derived one has several. Terms find their columns by name, anew in each input. */
#ifndef CGD_STORE_EVENTS_H
#define CGD_STORE_EVENTS_H

#include "base/arith.h"
#include "base/fault.h"
#include "config.h"

#define CGD_MOST_COLUMNS 250U
#define CGD_MOST_TERMS 1000U

#define CGD_NO_COLUMN 255U
#define CGD_CALLS_COLUMN 254U  /* the count on a calls= line */
#define CGD_ALLOCS_COLUMN 253U /* the same, if those calls allocate */

typedef struct {
    int64_t total;
    int64_t omitted; /* below a report's cut-off */
    int64_t piece;   /* the most that one omitted piece can cost */
    int64_t folded;  /* in the spill counters */
    int64_t lost;    /* could belong to any row */
    int64_t doubt;   /* the total, and any row, may have cost this much more than was recorded */
    int64_t astray;  /* may lie under other callers than the calls say */
    int64_t mass;    /* the magnitudes of all that was charged */
} cgd_books;

typedef struct {
    bool derived;
    bool counts_calls; /* as Calls and Allocs do. The costs of calls do not hold that part of it. */
    bool optional;     /* only "all" asked for it, so an input may lack it */
    bool absent;       /* ... and one did */
    uint16_t place;    /* in lists that do not change when an event is dropped */
    cgd_span name;
    int64_t pending; /* self cost of the current block, not yet charged */
    cgd_books sides[2];
} cgd_event;

typedef struct {
    int64_t weight;
    cgd_span source;
    uint16_t event;
    uint16_t defines_seen; /* those that `source` may name: the ones before its own */
    uint8_t column;
    bool optional; /* the inputs may lack it, if all of them do */
} cgd_term;

/* A profile's own "event: NAME = SUM". The text follows the struct. */
typedef struct cgd_inherited {
    struct cgd_inherited *earlier;
    size_t length;
    uint16_t number; /* from 1 */
    bool is_used;
} cgd_inherited;

static inline cgd_span cgd_inherited_text(const cgd_inherited *inherited)
{
    const cgd_span text = {(const char *)(inherited + 1), inherited->length};

    return text;
}

typedef struct {
    cgd_event *kept;
    int64_t *values; /* by event: the figures of the line being read */
    cgd_term *terms;
    size_t count;
    size_t asked; /* a snapshot keeps more events, after these */
    size_t term_count;
    size_t lead;
    size_t columns;           /* in the current input */
    cgd_span recorded;        /* the first input's list */
    cgd_inherited *inherited; /* the first input's latest, or NULL */
    bool counts_calls;
} cgd_events;

/* In plan.c. `recorded` must be set. Takes the events and their terms from the arena. */
void cgd_plan_events(cgd_events *events, const cgd_options *options, cgd_arena *arena,
                     cgd_fault *fault);

/* Binds the terms to an input's list of event names. Gives whether that list differs from the
 * earlier inputs'. */
bool cgd_events_bind(cgd_events *events, cgd_span names, cgd_fault *fault);

/* A kept event's place, or `count` if it is not kept. */
size_t cgd_events_find(const cgd_events *events, cgd_span name);

/* Whether a term takes the column. */
bool cgd_events_use(const cgd_events *events, size_t column);

/* Whether the term counts calls, and so has no column of the input. */
static inline bool cgd_counts_calls(const cgd_term *term)
{
    return CGD_WITH_CAUSES &&
           (term->column == CGD_CALLS_COLUMN || term->column == CGD_ALLOCS_COLUMN);
}

/* A name's place in a list of names, or CGD_NO_COLUMN. */
uint8_t cgd_column_of(cgd_span names, cgd_span name);

#endif
