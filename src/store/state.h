/* The inside of the store, for the files of this folder and for its owner.
 *
 *     table    items and their names, in the regions
 *     calls    each side's calls
 *     room     what is given up when the block is full; rank says what each thing is worth
 *     ids      an input's own numbers for names
 *     ledger   finds or makes the item of a name
 *     seal     makes the view */
#ifndef CGD_STORE_STATE_H
#define CGD_STORE_STATE_H

#include "config.h"
#include "store/regions.h"
#include "store/view.h"

/* The low bits of a key. Items have only the first. */
enum {
    CGD_KEY_DEAD = 1,  /* until the next sweep */
    CGD_ID_SPENT = 2,  /* its function's own costs have been read */
    CGD_ID_SPARE = 4,  /* no row depends on it */
    CGD_ID_PINNED = 8, /* a total does */
    CGD_ID_HINT = 16,  /* the unit of its hint, which has six bits */
    CGD_ID_NOTES = 64 * CGD_ID_HINT - 1
};

/* A name that has been read. An item's number lasts only until the block is full, so `item` is a
 * guess that spares a search. */
typedef struct {
    cgd_symbol symbol;
    uint32_t item;
} cgd_reference;

/* Where figures belong. */
typedef struct {
    cgd_symbol of[CGD_NAME_KINDS];
    uint32_t item; /* a guess at the function's */
} cgd_location;

typedef struct {
    uint64_t key;
    cgd_symbol symbol;
} cgd_id;

/* By id; untouched from `count` on. A call needs only the first array, which is small enough to
 * stay in a cache. */
typedef struct {
    uint32_t *items; /* see cgd_item_with_traits */
    cgd_symbol *symbols;
    uint32_t count;
    uint32_t capacity;
} cgd_low_ids;

typedef struct {
    cgd_low_ids *low;      /* by kind of name; NULL unless the block is roomy */
    cgd_map others;        /* of cgd_id */
    uint64_t latest;       /* the key of the last function id that was defined or looked up */
    uint32_t defined;      /* by the current profile, whether or not they were kept */
    uint32_t most_defined; /* by an earlier one */
    bool is_forgetting;    /* ids of the current profile have been given up */
} cgd_ids;

typedef struct {
    /* Two places, a function's and its callee's, whose names must stay. */
    const cgd_location *in_use;
    uint8_t figure_floor;   /* rows of a lower rank were given up in the last squeeze */
    uint8_t folded_rank[2]; /* of the largest lead cost that was folded, by side */
} cgd_squeezes;

typedef struct {
    cgd_calls sides[2];
    uint32_t merged[2]; /* how many there were after the last merge */
    uint32_t most[2];   /* that their regions hold */
    uint64_t given[2];  /* all that were, by whether they had a count */
} cgd_call_lists;

typedef struct {
    cgd_view view;
    cgd_fault *fault;
    cgd_regions regions;
    size_t least_capacity; /* of the regions */
    uint64_t demand;       /* no less than all items and names would take, if none went */
    uint32_t items_made;   /* likewise */
    uint32_t next_named;   /* a guess at the item of the next name */
    uint8_t *lines_room;   /* just before the regions, while it can be taken back; else NULL */
    cgd_call_lists *calls; /* NULL unless they are wanted; it outlives the view's */
    cgd_ids *ids;          /* NULL in a build that reads no files */
    cgd_squeezes squeezes;
} cgd_store;

static inline cgd_item *cgd_item_in(const cgd_store *store, uint32_t item)
{
    return cgd_map_at(&store->view.items, item);
}

static inline bool cgd_keeps_calls(const cgd_store *store)
{
    return CGD_WITH_CAUSES && store->view.calls != NULL;
}

static inline bool cgd_keeps_sites(const cgd_store *store)
{
    return CGD_WITH_CAUSES && store->view.sites != NULL;
}

static inline bool cgd_has_ids(const cgd_store *store)
{
    return CGD_WITH_VALGRIND && (store->ids->defined | store->ids->most_defined) != 0;
}

/* An item's tally is a hint, unless it counts pieces. A hint is the bit length of the cost that a
 * name may yet turn out to have. */
static inline bool cgd_has_hints(const cgd_store *store)
{
    return CGD_WITH_VALGRIND && !(CGD_WITH_TEXT && store->view.counts_pieces);
}

#endif
