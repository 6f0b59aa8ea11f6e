/* The inside of cgd_records, for the files of this folder. */
#ifndef CGD_STORE_RECORDS_STATE_H
#define CGD_STORE_RECORDS_STATE_H

#include "store/ledger.h"
#include "store/records/records.h"

/* An object's symbol has no use for this trait, so it says that the object is the system's. */
#define CGD_SYSTEM_OBJECT CGD_WANTED

/* Which side each document belongs to, and which documents make up one run. */
typedef struct {
    cgd_side input;
    uint8_t frames;     /* a bit for each side whose frame was seen in this input */
    bool is_unended;    /* all of the latest run's parts so far were interim */
    bool has_places[2]; /* by side: it names files, or objects if rows are by those */
    cgd_side run_side;
    cgd_run first; /* of that run's parts */
    cgd_run latest;
} cgd_sides;

/* What only calls, lines and paths need. */
typedef struct {
    cgd_call_lists lists;
    bool lacks_calls[2];    /* by side: the reader could not give some */
    bool is_new_block;      /* a function has been named since the last flush */
    uint8_t stamp;          /* of the document: counts round from 1 to 31 */
    uint32_t first_call;    /* where those of the new block start */
    uint32_t file;          /* a guess at the own file's item */
    cgd_site site;          /* of the new block */
    uint32_t line;          /* of the next figures; 0 if it is not known */
    cgd_symbol wanted_file; /* the latest that the line table was asked about, and its answer */
    uint32_t wanted;
    cgd_symbol plain_file; /* the latest that was found not to be a standard library's */
} cgd_details;

struct cgd_records {
    cgd_needs needs;
    cgd_fault *fault;
    cgd_store store;
    cgd_arena arena;        /* what is left of the block, until the ledger takes it all */
    bool has_pending;       /* the events' `pending` holds own cost that is not yet charged */
    bool counts_calls;      /* rows depend on calls */
    bool has_spare_files;   /* no row depends on a file */
    bool has_extras;        /* some document had; see cgd_document */
    bool has_plain_calls;   /* the own function has its item, and its calls need only be kept */
    bool has_plain_rows;    /* they are functions with their own costs */
    cgd_details *details;   /* NULL unless calls are wanted */
    cgd_map *allocators;    /* NULL unless they are counted; see allocs.h */
    cgd_location places[2]; /* by role */
    uint64_t checksum;
    cgd_sides *sides; /* NULL in a build that reads no files */
    cgd_namer namer;
};

static inline bool cgd_has_details(const cgd_records *records)
{
    return CGD_WITH_CAUSES && records->details != NULL;
}

static inline cgd_source *cgd_current_source(cgd_records *records)
{
    return &records->store.view.sources[records->needs.side];
}

/* Calls tell a full block which names to keep. A roomy one wants none until it is half full. */
static inline bool cgd_wants_hints(cgd_records *records)
{
    const cgd_regions *const regions = &records->store.regions;

    if (CGD_FULL && regions->used > cgd_regions_capacity(regions) / 2) {
        records->needs.is_roomy = false;
    }
    return cgd_has_ids(&records->store) && !records->needs.is_roomy;
}

/* In sides.c. The first sets the needs' side, and gives whether the document may be a further part
 * of the one before, and so use its ids. The second comes after the last input. */
bool cgd_sides_choose(cgd_records *records, const cgd_document *document);
void cgd_sides_finish(cgd_records *records);

/* In calls.c. After a document: charges the allocations that had to wait for its end. */
void cgd_settle_allocs(cgd_records *records);

/* ---- For the owner, in documents.c ---- */

/* The struct must be all zero. Takes all of the arena. The fault's buffer also serves for names. */
void cgd_records_init(cgd_records *records, const cgd_options *options, cgd_fault *fault,
                      const cgd_arena *arena);

/* An input begins. */
void cgd_records_begin(cgd_records *records, cgd_side input);

/* The last one has ended. The store can then be sealed, unless there is a failure. */
void cgd_records_finish(cgd_records *records);

#endif
