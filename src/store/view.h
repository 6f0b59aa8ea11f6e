/* The sealed store: all that is known of the two sides. Analysis only reads it, and keeps its
 * findings in arrays of its own, indexed by the numbers that are given here.
 *
 * An item is a name with its costs on both sides. Items are numbered from 0, in the order in which
 * the input met them, so a number must never settle a tie: a snapshot would then differ from its
 * original. Keys and names do not depend on that order.
 *
 * A row is an item that is CGD_SEEN on some side. It is a function, unless `by` says otherwise. The
 * other items only hold a name: of a file, an object, or a function that was called and no more. */
#ifndef CGD_STORE_VIEW_H
#define CGD_STORE_VIEW_H

#include "base/map.h"
#include "base/notes.h"
#include "names/symbol.h"
#include "store/events.h"

/* ---- Items ---- */

/* An item's flags. Those "on this side" are shifted left by the side. */
enum {
    CGD_SEEN = 1, /* has had a cost on this side, if only 0 */
    CGD_SEEN_ANY = 3,
    CGD_LATE = 4, /* some of its cost on this side may have been folded away: see cgd_spilt */
    CGD_LATE_ANY = 12,
    CGD_JOINED = 16,    /* its name is two: see cgd_item_names */
    CGD_SHORTENED = 32, /* its name is not whole */
    /* These are known only if the options need calls. */
    CGD_HAS_DEEPER = 64,    /* has recursion marks on this side */
    CGD_HAS_NAMESAKE = 256, /* stands for several functions on this side, such as two static ones */
    CGD_IN_SYSTEM = 1024    /* its object is one of the system's: see cgd_is_system_path */
};

/* A count of pieces that ran out of bits. */
#define CGD_MANY_PIECES 511

typedef struct {
    uint64_t key;    /* the hash of its name; the low three bits are 0 */
    uint32_t name;   /* private; 0 if the name had to be dropped */
    uint16_t flags;  /* other bits are private */
    int16_t tally;   /* with `counts_pieces`: how many more the candidate lists than the base */
    int64_t costs[]; /* by 2 * event + side. Their magnitudes, over all items, fit in an int64_t. */
} cgd_item;

/* Where a function starts: in the candidate if it is seen there, else in the base. A file that is
 * kept for sites alone has itself as its file. */
typedef struct {
    uint32_t file; /* an item, or CGD_NONE */
    uint32_t line; /* or 0 */
} cgd_site;

/* ---- Calls ---- */

/* Calls that differ in one of these are kept apart. */
enum {
    CGD_FROM_DEEPER = 1, /* made by a deeper level of a recursive function */
    CGD_TO_DEEPER = 2,   /* made to one */
    CGD_UNCOUNTED = 4,   /* its count only says that it is there */
    CGD_OWN_COST = 8,    /* no call: with `keeps_own`, a function's own cost */
    CGD_UNWANTED = 16,   /* to a function that --callers does not match */
    CGD_CALL_KIND_BITS = 5
};

typedef struct {
    uint32_t caller;
    uint32_t target; /* the callee, then the bits of its kind */
    uint64_t count;
    int64_t costs[]; /* by event, with all that the callee called */
} cgd_call;

/* One side's calls, in order of caller. There is one for each caller, callee and kind. A caller's
 * lie in no particular order. */
typedef struct {
    uint8_t *list;
    uint32_t *first; /* by item, and one more: its calls are those from first[n] to first[n + 1] */
    uint32_t count;
} cgd_calls;

/* ---- Stacks ---- */

typedef struct {
    uint64_t key; /* of the function's item */
    int64_t cost[2];
    uint32_t child;     /* places; 0, which is the root's, for none */
    uint32_t next;      /* the parent's next child */
    uint32_t by_bit[2]; /* the children are also a tree on their keys' bits, for finding one */
} cgd_branch;

/* Every distinct path of the stacks, with its cost in the lead event, for an exact flame graph.
 * Once it is full, a new path's cost stays with the part of it that is known. */
typedef struct {
    cgd_branch *branches; /* NULL until there is a stack */
    uint32_t count;
    uint32_t most;
    bool has_lost;
} cgd_tree;

/* ---- The whole ---- */

/* How a side's rows are listed. Counts of pieces can be compared only within one layout. */
typedef enum {
    CGD_LAYOUT_RAW = 1,
    CGD_LAYOUT_PIECES = 2, /* a report's file-and-function pieces */
    CGD_LAYOUT_SUMS = 4    /* a nested report's sums for a file or a function */
} cgd_layout;

/* What is known of a side as a whole. */
typedef struct {
    uint64_t samples; /* of the lead event, if its costs are their summed periods; else 0 */
    uint8_t layouts;  /* of its documents; 0 for none */
    bool has_costs;
    bool has_calls; /* its format records them */
    bool has_origin;
    bool is_snapshot;
    bool has_lines;   /* some function outside the system's objects has a first line */
    bool marks_depth; /* some function had a recursion mark */
    bool has_stacks;  /* its calls come from whole stacks, whose marks are always right */
} cgd_source;

/* The name buffer is this share of the block, up to the longest name. */
#define CGD_BLOCK_PER_NAME_BYTE 64U
#define CGD_LONGEST_NAME 32768U

/* What was given up. All zero if nothing was. */
typedef struct {
    size_t longest_name; /* of those that were cut as they were read */
    bool is_full;        /* names, ids or figures went for want of room, and all calls with them */
    bool has_folded;     /* figures did */
    bool has_raw_names;  /* a name was too long to be demangled */
    bool lacks_calls;    /* some call is missing, or has only part of its figures */
    bool lacks_room;     /* ... and a larger block would have kept it */
    uint8_t call_floor;  /* calls went whose lead cost had fewer bits than this */
} cgd_losses;

typedef struct {
    int64_t *spill; /* private */
    uint8_t spill_bits;
    bool keeps_own;     /* rows are not functions' own costs, which are among the calls instead */
    bool counts_pieces; /* the first input was a report */
    bool is_diff;       /* the candidate's costs are the changes, and there is no base */
    bool has_negative;  /* some cost was below 0 */
    cgd_losses losses;
    const cgd_options *options;
    cgd_events events; /* those that every input had, and their books */
    cgd_map items;
    uint8_t *names;
    cgd_site *sites;  /* by item; NULL unless there are `calls`, or if they had to go */
    cgd_calls *calls; /* by side; NULL unless the options need them, or if all had to go */
    size_t call_size;
    cgd_tree *tree;               /* NULL unless a flame graph is wanted */
    struct cgd_line_table *lines; /* NULL unless lines are */
    cgd_notes notes;
    cgd_source sources[2];
    cgd_origin *origins; /* by side; NULL if no input had one */
    /* Of the block, without the room for analysis: the bytes in use, which do not depend on its
     * size while nothing is given up; and a size, which errs high, at which nothing would be. */
    size_t memory_used;
    uint64_t memory_needed;
} cgd_view;

/* The room that analysis asks for, in bytes, when the store is sealed. It then gets all that is
 * free, which is at least:
 *
 * - `fixed`, and `per_item` for each item, which must be at least 4. Those 4 are free: they are the
 * index's, which `finds_keys` keeps only if there is other room. For more, rows are given up.
 * - If `calls` is not NULL, also `for_calls`, `per_function` for each item, and `per_call` for each
 *   call of either side. Calls are given up for this, cheapest first, and rows never.
 * - If it can be had by giving up calls, and items that are no rows, also `wanted` for each row.
 *   Failing that, cheap names are given up for some of it. */
typedef struct {
    size_t fixed;
    size_t per_item;
    size_t for_calls;
    size_t per_function;
    size_t per_call;
    size_t wanted;
    bool finds_keys; /* it would call cgd_find_item */
} cgd_room_needs;

static inline uint32_t cgd_item_count(const cgd_view *view)
{
    return view->items.count;
}

static inline const cgd_item *cgd_item_at(const cgd_view *view, uint32_t item)
{
    return cgd_map_at(&view->items, item);
}

static inline bool cgd_is_seen(const cgd_item *item, size_t side)
{
    return (item->flags & CGD_SEEN << side) != 0;
}

static inline bool cgd_has_whole_name(const cgd_item *item)
{
    return item->name != 0 && (item->flags & CGD_SHORTENED) == 0;
}

/* CGD_NONE if there is no such item, or no index. */
static inline uint32_t cgd_find_item(const cgd_view *view, uint64_t key)
{
    return view->items.slots != NULL ? cgd_map_find(&view->items, key) : CGD_NONE;
}

/* A part that an item lacks has NULL text. So have all, if its name had to be dropped. */
typedef struct {
    cgd_span name;     /* by file and function, "file:function" */
    cgd_span function; /* the end of `name` that is a function's */
    cgd_span file;     /* by file and function, the start of `name` */
    cgd_span object;   /* of a function that is only an address */
} cgd_item_name;

void cgd_item_names(const cgd_view *view, uint32_t item, cgd_item_name *names);

/* Only the `name` of those. */
cgd_span cgd_name_of(const cgd_view *view, uint32_t item);

/* A side's true cost of a row is no less than its figure, and no more than that plus the books'
 * `lost` and `doubt`, plus this, plus what a report omitted. It is 0 unless the item is late. */
int64_t cgd_spilt(const cgd_view *view, const cgd_item *item, size_t event, size_t side);

/* The same for any function that has no item. Takes time in step with up to 1,024 counters. */
int64_t cgd_most_spilt(const cgd_view *view, size_t event, size_t side);

/* `calls` must not be NULL. */
static inline const cgd_call *cgd_call_at(const cgd_view *view, size_t side, uint32_t call)
{
    return (const cgd_call *)(const void *)(view->calls[side].list + call * view->call_size);
}

static inline uint32_t cgd_callee_of(const cgd_call *call)
{
    return call->target >> CGD_CALL_KIND_BITS;
}

/* Whether a function's recursion marks can be trusted.
 *
 * Callgrind keeps a function's deeper levels apart, as "f'2", so the first level's cost counts each
 * instruction once. That fails when one item stands for several functions and one runs under
 * another. Callgrind writes one block for each function, so a second block gives that away. */
static inline bool cgd_has_true_levels(const cgd_view *view, uint32_t item, size_t side)
{
    const uint32_t flags = cgd_item_at(view, item)->flags;

    return view->sources[side].has_stacks ||
           (view->sources[side].marks_depth &&
            (flags & ((uint32_t)CGD_HAS_NAMESAKE << side | CGD_LATE_ANY)) == 0 &&
            (!view->losses.is_full || (flags & CGD_SEEN_ANY) != 0));
}

/* ---- Private: what the store and the functions above must both know ---- */

/* A name's length stands before it. A joined name is two around a ':', then the first one's length.
 * Each length has two bytes, the lower first. */
#define CGD_LENGTH_SIZE 2U

static inline size_t cgd_length_before(const char *text)
{
    return (uint8_t)text[-2] | (size_t)(uint8_t)text[-1] << 8;
}

/* NULL text if it has none. */
static inline cgd_span cgd_stored_name(const cgd_view *view, const cgd_item *item)
{
    cgd_span name = {NULL, 0};

    if (item->name != 0) {
        name.text = (const char *)view->names + item->name;
        name.length = cgd_length_before(name.text);
    }
    return name;
}

/* The counters for a key, laid out like an item's costs. They are set once `has_folded` is. */
static inline int64_t *cgd_spill_of(const cgd_view *view, uint64_t key)
{
    const size_t slot = (size_t)key / (CGD_TRAITS + 1U) & ((1U << view->spill_bits) - 1U);

    return view->spill + slot * ((view->items.item_size - sizeof(cgd_item)) / sizeof(int64_t));
}

#endif
