/* The functions of a log, and the sums of their costs and calls on the way to the records. */
#ifndef CGD_READ_QEMU_TALLY_H
#define CGD_READ_QEMU_TALLY_H

#include "read/qemu/table.h"
#include "store/records/records.h"

typedef struct {
    uint64_t key;
    cgd_frame named;
    uint32_t spellings;  /* a bit for each of its names that has been seen */
    uint32_t entries[2]; /* the first address under the first of them, and under the latest */
    uint32_t vector;     /* where an interrupt entered it, or 0 */
    uint32_t way_out;    /* the end of a block by which it left a handler, or 0 */
    uint32_t live;       /* its calls that have not returned */
    bool has_name;
} cgd_log_function;

/* A function's number, twice, plus 1 if it is further out on the stack as well. */
typedef uint32_t cgd_level;
#define CGD_NO_CALLER UINT32_MAX

/* What a call cost in one event. */
typedef struct {
    int64_t own;
    int64_t callees;
} cgd_spent;

typedef struct {
    cgd_records *records;
    cgd_growing_map functions;
    cgd_growing_map sums;
    size_t events;
    bool keeps_calls;
} cgd_tally;

static inline cgd_log_function *cgd_tally_function(const cgd_tally *tally, uint32_t number)
{
    return cgd_map_at(&tally->functions.map, number);
}

/* Takes at most `size` bytes of the arena. The costs are those of the first `events` columns. */
void cgd_tally_begin(cgd_tally *tally, cgd_records *records, size_t events, cgd_arena *arena,
                     size_t size);

/* The number of the function that the records were last told; CGD_NONE if there is no room. */
uint32_t cgd_tally_number(cgd_tally *tally);

void cgd_tally_add(cgd_tally *tally, cgd_level caller, cgd_level callee, bool is_new_call,
                   const cgd_spent *spent);

/* Gives the sums so far to the records. */
void cgd_tally_record(cgd_tally *tally);

#endif
