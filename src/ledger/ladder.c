#include "ledger/ladder.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"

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

static uint32_t hint_of(const cgd_ladder *ladder, const cgd_record *bucket)
{
    return !CGD_WITH_READERS || ladder->counts_pieces ? 0 : bucket->tally.hint;
}

static bool is_in_use(const cgd_ladder *ladder, uint64_t key)
{
    return key == cgd_key_of(ladder->in_use[0].of[CGD_FUNCTION]) ||
           key == cgd_key_of(ladder->in_use[0].of[CGD_FILE]) ||
           key == cgd_key_of(ladder->in_use[0].of[CGD_OBJECT]) ||
           key == cgd_key_of(ladder->in_use[1].of[CGD_FUNCTION]);
}

/* A name is worth the change that its row will show. Until the candidate's cost is in, that is a
 * guess: an eighth of the base's cost, or of the cost of a call to it. */
static uint32_t name_rank(const cgd_ladder *ladder, cgd_record *bucket)
{
    const int64_t *const cost = cgd_costs(bucket) + 2 * ladder->events->lead;
    const uint32_t rank = higher(0, hint_of(ladder, bucket), 3);

    if ((bucket->flags & CGD_SEEN << CGD_CAND) == 0) {
        return higher(rank, rank_of(cost[CGD_BASE]), 3);
    }
    const uint32_t change = rank_of((int64_t)((uint64_t)cost[CGD_CAND] - (uint64_t)cost[CGD_BASE]));

    /* More cost may follow under an id, and the name would not come with it. */
    return higher(higher(rank, change, 0), ladder->has_ids ? rank_of(cost[CGD_CAND]) : 0, 6);
}

/* A bucket is worth its larger cost. A costly function that comes in many small pieces is folded at
 * first, but soon lifts its counter well above the mean, and is then credited with the excess. */
static uint32_t bucket_rank(const cgd_ladder *ladder, cgd_record *bucket)
{
    const size_t lead = ladder->events->lead;
    uint64_t worth = 0;

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        uint64_t cost = cgd_magnitude(cgd_costs(bucket)[2 * lead + side]);

        if ((bucket->flags & CGD_LATE << side) != 0) {
            const int64_t mean =
                ladder->events->kept[lead].sides[side].folded >> ladder->spill_bits;
            const int64_t excess = cgd_ladder_spill(ladder, bucket->key)[2 * lead + side] - mean;

            cost += excess > mean ? (uint64_t)(excess - mean) : 0;
        }
        worth |= cost;
    }
    return cgd_bit_length(worth);
}

/* Callgrind writes one block for each function in a part: an id whose block is past goes first. */
static uint32_t id_rank(const cgd_ladder *ladder, cgd_record *id)
{
    cgd_record *const bucket = cgd_table_find(&ladder->table, cgd_key_of(*cgd_id_symbol(id)));

    if (bucket == NULL) {
        return (id->key & CGD_KEY_SPENT) == 0;
    }
    const uint32_t worth = higher(bucket_rank(ladder, bucket), hint_of(ladder, bucket), 0);

    return (id->key & CGD_KEY_SPENT) == 0 ? worth + 1 : higher(0, worth, 16);
}

static inline uint32_t rung_rank(const cgd_ladder *ladder, cgd_record *record, rung step)
{
    if (is_in_use(ladder, record->key)) {
        return TOP_RANK;
    }
    const uint32_t value = step == NAMES                          ? name_rank(ladder, record)
                           : step == BUCKETS || !CGD_WITH_READERS ? bucket_rank(ladder, record)
                                                                  : id_rank(ladder, record);

    return value < TOP_RANK ? value : TOP_RANK - 1;
}

/* The bytes that this rung would free by giving the record up; 0 if it is not this rung's. */
static inline size_t freed_by(const cgd_table *table, const cgd_record *record, rung step)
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
    if ((record->flags & CGD_LOSES_NAME) != 0) {
        return 0;
    }
    return cgd_head_size(record->length) - cgd_head_size(0) + (has_cost ? 0 : bare);
}

static void fold_bucket(cgd_ladder *ladder, cgd_record *bucket)
{
    const int64_t *const costs = cgd_costs(bucket);

    if (!ladder->folding) {
        memset(ladder->spill, 0, ladder->table.cost_size << ladder->spill_bits);
        ladder->folding = true;
    }
    int64_t *const spill = cgd_ladder_spill(ladder, bucket->key);

    for (size_t at = 0; at < 2 * ladder->events->count; at++) {
        spill[at] += costs[at];
        ladder->events->kept[at / 2].sides[at % 2].folded += costs[at];
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        if ((bucket->flags & CGD_SEEN << side) != 0 && spill[side] == 0) {
            spill[side] = 1; /* even a function that cost nothing must not look new later */
        }
    }
}

static void give_up(cgd_ladder *ladder, cgd_record *record, rung step)
{
    const bool keeps_bucket = step == NAMES && (record->flags & CGD_SEEN_ANY) != 0;

    if (step == BUCKETS) {
        fold_bucket(ladder, record);
    }
    if (keeps_bucket) {
        record->flags |= CGD_LOSES_NAME;
    } else {
        record->key |= CGD_KEY_DEAD;
    }
    ladder->forgetting = ladder->forgetting || step == IDS;
    ladder->full = true;
}

/* The lowest rank of which some can stay within `budget`; `excess` is what must go of that rank. */
static uint32_t find_floor(cgd_ladder *ladder, rung step, size_t budget, size_t *excess)
{
    uint32_t *const bytes = ladder->bytes_by_rank;
    uint32_t floor = TOP_RANK;

    memset(bytes, 0, sizeof ladder->bytes_by_rank);
    for (cgd_record *record = NULL; (record = cgd_table_next(&ladder->table, record)) != NULL;) {
        const size_t size = freed_by(&ladder->table, record, step);

        if (size > 0) {
            bytes[rung_rank(ladder, record, step)] += (uint32_t)size;
        }
    }
    for (; floor > 0 && bytes[floor] <= budget; floor--) {
        budget -= (size_t)bytes[floor];
    }
    *excess = bytes[floor] > budget ? (size_t)bytes[floor] - budget : 0;
    return floor;
}

/* Gives up the lowest ranks until the rest fit `budget`. Returns the bytes that remain. */
static size_t shed_rung(cgd_ladder *ladder, rung step, size_t budget)
{
    size_t kept = 0;

    do { /* folding can raise a rank, so one round may fall short */
        size_t excess = 0;
        const uint32_t floor = find_floor(ladder, step, budget, &excess);

        kept = 0;
        for (cgd_record *record = NULL;
             (record = cgd_table_next(&ladder->table, record)) != NULL;) {
            const size_t size = freed_by(&ladder->table, record, step);
            const uint32_t value = size > 0 ? rung_rank(ladder, record, step) : CGD_RANKS;

            if (value < floor || (value == floor && excess > 0)) {
                excess -= value == floor ? cgd_smaller(size, excess) : 0;
                give_up(ladder, record, step);
            } else {
                kept += size;
            }
        }
        *(step == BUCKETS ? &ladder->bucket_floor : &ladder->name_floor) = (uint8_t)floor;
    } while (kept > budget);
    return kept;
}

static void take_census(cgd_ladder *ladder, size_t *bytes)
{
    for (cgd_record *record = NULL; (record = cgd_table_next(&ladder->table, record)) != NULL;) {
        if (!cgd_is_id(record)) {
            bytes[NAMES] += freed_by(&ladder->table, record, NAMES);
            bytes[BUCKETS] += freed_by(&ladder->table, record, BUCKETS);
            continue;
        }
        if (*cgd_id_symbol(record) == CGD_NO_SYMBOL) {
            record->key |= CGD_KEY_DEAD; /* an earlier profile's */
        }
        bytes[IDS] += freed_by(&ladder->table, record, IDS);
    }
}

static void squeeze(cgd_ladder *ladder, size_t size)
{
    const size_t room = ladder->table.capacity - size - (size_t)2 * CGD_INDEX_SHARE;
    size_t bytes[] = {[NAMES] = 0, [BUCKETS] = 0, [IDS] = 0};

    take_census(ladder, bytes);
    /* Figures may fill 5/6 of the room. Once they do not fit, they are cut back further, since
     * squeezes will then keep coming, and each should free much. */
    const size_t for_figures = ladder->folding || ladder->forgetting ? room / 8 * 5 : room / 6 * 5;

    if (bytes[BUCKETS] + bytes[IDS] > for_figures) {
        if (CGD_WITH_READERS && bytes[IDS] > room / 2) {
            bytes[IDS] = shed_rung(ladder, IDS, room / 8 * 3);
        }
        bytes[BUCKETS] = shed_rung(ladder, BUCKETS, room / 8 * 5 - bytes[IDS]);
    }
    const size_t spare = room - bytes[BUCKETS] - bytes[IDS];

    if (bytes[NAMES] + room / 16 > spare || ladder->full) {
        /* The more has been given up, the more passes a squeeze takes, and the more it frees. */
        const size_t freed = ladder->forgetting ? spare / 4 * 3
                             : ladder->folding  ? spare / 2
                                                : spare / 4;

        (void)shed_rung(ladder, NAMES, spare - cgd_larger(room / 16, freed));
        ladder->reprieve = ladder->table.count >= MANY_RECORDS ? ladder->table.count : 0;
    }
    cgd_table_sweep(&ladder->table);
}

bool cgd_ladder_lay_out(cgd_ladder *ladder, cgd_arena *arena, size_t longest_name)
{
    const size_t slot_size = 2 * ladder->events->count * sizeof(int64_t);

    while (ladder->spill_bits < MOST_SPILL_BITS &&
           slot_size << (ladder->spill_bits + 1) <= cgd_arena_left(arena) / 16) {
        ladder->spill_bits++;
    }
    ladder->spill = cgd_arena_take(arena, slot_size << ladder->spill_bits);
    ladder->least_capacity = 2 * (cgd_head_size(longest_name) + slot_size);
    if (ladder->spill == NULL || cgd_arena_left(arena) < ladder->least_capacity) {
        return false;
    }
    cgd_table_init(&ladder->table, arena, ladder->events->count);
    return true;
}

void *cgd_ladder_cede(cgd_ladder *ladder, size_t size)
{
    size = cgd_align(size);
    if (size > ladder->table.capacity - ladder->least_capacity) {
        return NULL;
    }
    cgd_ladder_make_room(ladder, size);
    return cgd_table_cede(&ladder->table, size);
}

void cgd_ladder_hint(cgd_ladder *ladder, cgd_symbol symbol, cgd_side side, uint32_t hint)
{
    cgd_record *const bucket = cgd_table_find(&ladder->table, cgd_key_of(symbol));

    if (bucket != NULL && !ladder->counts_pieces && hint > bucket->tally.hint &&
        (bucket->flags & CGD_SEEN << side) == 0) {
        bucket->tally.hint = (uint8_t)hint;
    }
}

void cgd_ladder_make_room(cgd_ladder *ladder, size_t size)
{
    if (!cgd_table_reserve(&ladder->table, size)) {
        squeeze(ladder, size);
        /* A sixteenth is now free beyond `size`, and the table asks for only a thirty-second. */
        (void)cgd_table_reserve(&ladder->table, size);
    }
}

void cgd_ladder_review(cgd_ladder *ladder, cgd_record *bucket)
{
    if (!ladder->full || ladder->has_ids || cgd_table_next(&ladder->table, bucket) != NULL) {
        return;
    }
    if (ladder->folding && bucket_rank(ladder, bucket) < ladder->bucket_floor) {
        fold_bucket(ladder, bucket);
        cgd_table_drop_last(&ladder->table, bucket);
    } else if (ladder->reprieve > 0 && name_rank(ladder, bucket) < ladder->name_floor) {
        ladder->reprieve--;
        cgd_table_strip_last(&ladder->table, bucket);
    }
}

int64_t *cgd_ladder_spill(const cgd_ladder *ladder, uint64_t key)
{
    const size_t slot = (size_t)key / (CGD_KEY_BITS + 1U) & ((1U << ladder->spill_bits) - 1U);

    return ladder->spill + slot * (ladder->table.cost_size / sizeof(int64_t));
}

size_t cgd_ladder_idle(const cgd_ladder *ladder)
{
    const cgd_table *const table = &ladder->table;

    return table->capacity - cgd_smaller(table->peak, table->capacity) +
           (ladder->folding ? 0 : table->cost_size << ladder->spill_bits);
}
