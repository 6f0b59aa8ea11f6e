#include "table/ladder.h"

#include "base/arith.h"
#include "base/mem.h"
#include "failure.h"
#include "state.h"

#define MOST_SPILL_BITS 10U

#define TOP_RANK (CGD_RANKS - 1U)

/* Below this many records a squeeze is too quick to be worth turning names away for. */
#define MANY_RECORDS 1024U

typedef enum { NAMES, BUCKETS, IDS } rung;

static uint32_t rank_of(int64_t cost)
{
    return cgd_bit_length(cgd_magnitude(cost));
}

static uint32_t higher(uint32_t rank, uint32_t other, uint32_t discount)
{
    return other > rank + discount ? other - discount : rank;
}

/* A name is worth the change that its row will show. Until the candidate's cost is in, that is a
 * guess: an eighth of the base's cost, or of the cost of a call to it. */
static uint32_t name_rank(const cgd *d, cgd_record *bucket)
{
    const int64_t *const cost = cgd_costs(bucket) + 2 * d->events.lead;
    const uint32_t rank = higher(0, cgd_ledger_hint(d, bucket), 3);

    if ((bucket->flags & CGD_SEEN << CGD_CAND) == 0) {
        return higher(rank, rank_of(cost[CGD_BASE]), 3);
    }
    const uint32_t change = rank_of((int64_t)((uint64_t)cost[CGD_CAND] - (uint64_t)cost[CGD_BASE]));

    /* More cost may follow under an id, and the name would not come with it. */
    return higher(higher(rank, change, 0), d->ladder.has_ids ? rank_of(cost[CGD_CAND]) : 0, 6);
}

/* A bucket is worth its larger cost. A costly function that comes in many small pieces is folded at
 * first, but soon lifts its counter well above the mean, and is then credited with the excess. */
static uint32_t bucket_rank(const cgd *d, cgd_record *bucket)
{
    const size_t lead = d->events.lead;
    uint64_t worth = 0;

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        uint64_t cost = cgd_magnitude(cgd_costs(bucket)[2 * lead + side]);

        if ((bucket->flags & CGD_LATE << side) != 0) {
            const int64_t mean = d->events.kept[lead].sides[side].folded >> d->ladder.spill_bits;
            const int64_t excess = cgd_ladder_spill(d, bucket->key)[2 * lead + side] - mean;

            cost += excess > mean ? (uint64_t)(excess - mean) : 0;
        }
        worth |= cost;
    }
    return cgd_bit_length(worth);
}

/* Callgrind writes one block for each function in a part: an id whose block is past goes first. */
static uint32_t id_rank(const cgd *d, cgd_record *id)
{
    cgd_record *const bucket = cgd_table_find(&d->table, cgd_key_of(*cgd_id_symbol(id)));

    if (bucket == NULL) {
        return (id->key & CGD_KEY_MARK) == 0;
    }
    const uint32_t worth = higher(bucket_rank(d, bucket), cgd_ledger_hint(d, bucket), 0);

    return (id->key & CGD_KEY_MARK) == 0 ? worth + 1 : higher(0, worth, 16);
}

static inline uint32_t rank(const cgd *d, cgd_record *record, rung step)
{
    if (cgd_ledger_is_in_use(&d->ledger, record->key)) {
        return TOP_RANK;
    }
    const uint32_t value = step == NAMES     ? name_rank(d, record)
                           : step == BUCKETS ? bucket_rank(d, record)
                                             : id_rank(d, record);

    return value < TOP_RANK ? value : TOP_RANK - 1;
}

/* The bytes that this rung would free by giving the record up; 0 if it is not this rung's. */
static inline size_t weight(const cgd_table *table, const cgd_record *record, rung step)
{
    const size_t bare = cgd_head_size(0) + table->cost_size + CGD_INDEX_SHARE;

    if ((record->key & CGD_KEY_DEAD) != 0 || cgd_is_id(record) != (step == IDS)) {
        return 0;
    }
    if (step == IDS) {
        return CGD_ID_SIZE + CGD_INDEX_SHARE;
    }
    const bool has_cost = (record->flags & CGD_SEEN_ANY) != 0;

    if (step == BUCKETS) {
        return has_cost ? bare : 0;
    }
    if ((record->key & CGD_KEY_MARK) != 0) {
        return 0;
    }
    return cgd_head_size(record->length) - cgd_head_size(0) + (has_cost ? 0 : bare);
}

static void fold(cgd *d, cgd_record *bucket)
{
    const int64_t *const costs = cgd_costs(bucket);

    if (!d->ladder.folding) {
        memset(d->ladder.spill, 0, d->table.cost_size << d->ladder.spill_bits);
        d->ladder.folding = true;
    }
    int64_t *const spill = cgd_ladder_spill(d, bucket->key);

    for (size_t at = 0; at < 2 * d->events.count; at++) {
        spill[at] += costs[at];
        d->events.kept[at / 2].sides[at % 2].folded += costs[at];
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        if ((bucket->flags & CGD_SEEN << side) != 0 && spill[side] == 0) {
            spill[side] = 1; /* even a function that cost nothing must not look new later */
        }
    }
}

static void give_up(cgd *d, cgd_record *record, rung step)
{
    const bool keeps_bucket = step == NAMES && (record->flags & CGD_SEEN_ANY) != 0;

    if (step == BUCKETS) {
        fold(d, record);
    }
    record->key |= keeps_bucket ? CGD_KEY_MARK : CGD_KEY_DEAD;
    d->ladder.forgetting = d->ladder.forgetting || step == IDS;
    d->ladder.full = true;
}

/* The lowest rank of which some can stay within `budget`; `excess` is what must go of that rank. */
static uint32_t find_floor(cgd *d, rung step, size_t budget, size_t *excess)
{
    uint32_t *const bytes = d->ladder.bytes_by_rank;
    uint32_t floor = TOP_RANK;

    memset(bytes, 0, sizeof d->ladder.bytes_by_rank);
    for (cgd_record *record = NULL; (record = cgd_table_next(&d->table, record)) != NULL;) {
        const size_t size = weight(&d->table, record, step);

        if (size > 0) {
            bytes[rank(d, record, step)] += (uint32_t)size;
        }
    }
    for (; floor > 0 && bytes[floor] <= budget; floor--) {
        budget -= bytes[floor];
    }
    *excess = bytes[floor] > budget ? bytes[floor] - budget : 0;
    return floor;
}

/* Gives up the lowest ranks until the rest fit `budget`. Returns the bytes that remain. */
static size_t shed(cgd *d, rung step, size_t budget)
{
    size_t kept = 0;

    do { /* folding can raise a rank, so one round may fall short */
        size_t excess = 0;
        const uint32_t floor = find_floor(d, step, budget, &excess);

        kept = 0;
        for (cgd_record *record = NULL; (record = cgd_table_next(&d->table, record)) != NULL;) {
            const size_t size = weight(&d->table, record, step);
            const uint32_t value = size > 0 ? rank(d, record, step) : CGD_RANKS;

            if (value < floor || (value == floor && excess > 0)) {
                excess -= value == floor ? cgd_smaller(size, excess) : 0;
                give_up(d, record, step);
            } else {
                kept += size;
            }
        }
        *(step == BUCKETS ? &d->ladder.bucket_floor : &d->ladder.name_floor) = (uint8_t)floor;
    } while (kept > budget);
    return kept;
}

static void take_census(cgd *d, size_t *bytes)
{
    for (cgd_record *record = NULL; (record = cgd_table_next(&d->table, record)) != NULL;) {
        if (!cgd_is_id(record)) {
            bytes[NAMES] += weight(&d->table, record, NAMES);
            bytes[BUCKETS] += weight(&d->table, record, BUCKETS);
            continue;
        }
        if (*cgd_id_symbol(record) == CGD_NO_SYMBOL) {
            record->key |= CGD_KEY_DEAD; /* an earlier profile's */
        }
        bytes[IDS] += weight(&d->table, record, IDS);
    }
}

static void squeeze(cgd *d, size_t size)
{
    const size_t room = d->table.capacity - size - (size_t)2 * CGD_INDEX_SHARE;
    size_t bytes[] = {[NAMES] = 0, [BUCKETS] = 0, [IDS] = 0};

    take_census(d, bytes);
    /* Figures may fill 5/6 of the room. Once they do not fit, they are cut back further, since
     * squeezes will then keep coming, and each should free much. */
    const size_t for_figures =
        d->ladder.folding || d->ladder.forgetting ? room / 8 * 5 : room / 6 * 5;

    if (bytes[BUCKETS] + bytes[IDS] > for_figures) {
        if (bytes[IDS] > room / 2) {
            bytes[IDS] = shed(d, IDS, room / 8 * 3);
        }
        bytes[BUCKETS] = shed(d, BUCKETS, room / 8 * 5 - bytes[IDS]);
    }
    const size_t spare = room - bytes[BUCKETS] - bytes[IDS];

    if (bytes[NAMES] + room / 16 > spare || d->ladder.full) {
        /* The more has been given up, the more passes a squeeze takes, and the more it frees. */
        const size_t freed = d->ladder.forgetting ? spare / 4 * 3
                             : d->ladder.folding  ? spare / 2
                                                  : spare / 4;

        (void)shed(d, NAMES, spare - cgd_larger(room / 16, freed));
        d->ladder.reprieve = d->table.count >= MANY_RECORDS ? d->table.count : 0;
    }
    cgd_table_sweep(&d->table);
}

void cgd_ladder_init(cgd *d)
{
    const size_t slot_size = 2 * d->events.count * sizeof(int64_t);
    const size_t largest_record = cgd_head_size(d->namer.capacity + CGD_JOIN_SIZE) + slot_size;

    cgd_ids_init(d);
    while (d->ladder.spill_bits < MOST_SPILL_BITS &&
           slot_size << (d->ladder.spill_bits + 1) <= cgd_arena_left(&d->arena) / 16) {
        d->ladder.spill_bits++;
    }
    d->ladder.spill = cgd_take(d, slot_size << d->ladder.spill_bits);
    if (cgd_arena_left(&d->arena) < 3 * largest_record) {
        cgd_fail_memory(d);
        return;
    }
    cgd_table_init(&d->table, &d->arena, d->events.count);
}

void cgd_ladder_make_room(cgd *d, size_t size)
{
    if (!cgd_table_reserve(&d->table, size)) {
        squeeze(d, size);
        /* A sixteenth is now free beyond `size`, and the table asks for only a thirty-second. */
        (void)cgd_table_reserve(&d->table, size);
    }
}

void cgd_ladder_review(cgd *d, cgd_record *bucket)
{
    cgd_ladder *const ladder = &d->ladder;

    if (!ladder->full || ladder->has_ids || cgd_table_next(&d->table, bucket) != NULL) {
        return;
    }
    if (ladder->folding && bucket_rank(d, bucket) < ladder->bucket_floor) {
        fold(d, bucket);
        cgd_table_drop_last(&d->table, bucket);
    } else if (ladder->reprieve > 0 && name_rank(d, bucket) < ladder->name_floor) {
        ladder->reprieve--;
        cgd_table_strip_last(&d->table, bucket);
    }
}

int64_t *cgd_ladder_spill(const cgd *d, uint64_t key)
{
    const size_t slot = (uint32_t)key / (CGD_KEY_BITS + 1U) & ((1U << d->ladder.spill_bits) - 1U);

    return d->ladder.spill + slot * (d->table.cost_size / sizeof(int64_t));
}

uint64_t cgd_ladder_enough(const cgd *d)
{
    const size_t fixed = d->summary.memory_cap - d->table.capacity;
    const uint64_t for_table = fixed + d->ladder.demand + d->ladder.demand / 4;
    const uint64_t for_names = d->namer.longest <= CGD_LONGEST_NAME
                                   ? (uint64_t)d->namer.longest * CGD_BLOCK_PER_NAME_BYTE
                                   : 0;
    uint64_t size = CGD_MIN_BLOCK;

    while (size < for_table || size < for_names || size <= d->summary.memory_cap) {
        size *= 2;
    }
    return size;
}
