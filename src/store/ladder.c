#include "store/ladder.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"

#define MOST_SPILL_BITS 10U

/* Below this many records a squeeze is too quick to be worth turning names away for. */
#define MANY_RECORDS 1024U

/* What a name in short form takes, at a guess. */
#define SHORT_FORM_SIZE 63U

/* Half of a key will do, since a mistake only keeps a record for longer. */
static bool is_in_use(const cgd_ladder *ladder, const cgd_record *record)
{
    const uint32_t key = (uint32_t)record->key;

    for (size_t kind = 0; kind < CGD_NAME_KINDS; kind++) {
        if (((uint32_t)ladder->in_use[0].of[kind] ^ key) <= CGD_TRAITS) {
            return true;
        }
    }
    return ladder->events->counts_calls &&
           ((uint32_t)ladder->in_use[1].of[CGD_FUNCTION] ^ key) <= CGD_TRAITS;
}

/* The bytes that this rung would free by giving the record up; 0 if it is not this rung's. */
static size_t freed_by(const cgd_table *table, const cgd_record *record, cgd_rung rung)
{
    size_t figures = CGD_ID_SIZE + CGD_INDEX_SHARE;

    if ((record->key & CGD_KEY_DEAD) != 0) {
        return 0;
    }
    if (!cgd_is_id(record)) {
        figures = (record->flags & CGD_SEEN_ANY) == 0
                      ? 0
                      : cgd_head_size(0) + table->cost_size + CGD_INDEX_SHARE;
    }
    return rung == CGD_FIGURES ? figures
                               : cgd_record_size(table, record) + CGD_INDEX_SHARE - figures;
}

static void fold_bucket(cgd_ladder *ladder, cgd_record *bucket)
{
    int64_t *const spill = cgd_ladder_spill(ladder, bucket->key);
    const int64_t *const costs = cgd_costs(bucket);
    uint32_t seen = bucket->flags & (uint32_t)CGD_SEEN_ANY;

    if (!ladder->folding) {
        ladder->folding = true;
        memset(ladder->spill, 0, ladder->table.cost_size << ladder->spill_bits);
    }
    for (size_t side = CGD_BASE; CGD_WITH_TEXT && side <= CGD_CAND; side++) {
        ladder->folded_rank[side] =
            (uint8_t)cgd_larger(ladder->folded_rank[side],
                                cgd_bit_length((uint64_t)costs[2 * ladder->events->lead + side]));
    }
    for (size_t at = 0; at < 2 * ladder->events->count; at++, seen >>= 1) {
        const int64_t cost = costs[at];
        const int64_t sum = spill[at] + cost;

        /* Even a function that cost nothing must not look new later. */
        spill[at] = sum != 0 ? sum : (int64_t)(seen & CGD_SEEN);
        ladder->events->kept[at / 2].sides[at % 2].folded += cost;
    }
}

static void give_up(cgd_ladder *ladder, cgd_record *record, cgd_rung rung)
{
    ladder->full = true;
    if (rung == CGD_FIGURES) {
        if (cgd_is_id(record)) {
            ladder->forgetting = true;
        } else {
            fold_bucket(ladder, record);
        }
    } else if ((CGD_WITH_NAMES && rung == CGD_WHOLE_NAMES) || (record->flags & CGD_SEEN_ANY) != 0) {
        record->flags |= CGD_LOSES_NAME;
        return;
    }
    record->key |= CGD_KEY_DEAD;
}

/* As cgd_table_next, but may pass over ids, which are most records and have no name. */
static cgd_record *next_on(const cgd_table *table, cgd_record *record, cgd_rung rung)
{
    if (!CGD_FULL) {
        return cgd_table_next(table, record);
    }
    uint8_t *const end = table->start + table->used;
    uint8_t *next =
        record == NULL ? table->start : (uint8_t *)record + cgd_record_size(table, record);

    cgd_prefetch(next, 2048);
    while (rung != CGD_FIGURES && next < end && cgd_is_id((cgd_record *)(void *)next)) {
        next += CGD_ID_SIZE;
    }
    return next < end ? (cgd_record *)(void *)next : NULL;
}

/* If what the rung holds is over `limit`, gives up its lowest ranks until it is within `budget`.
 * Returns the bytes that remain. The first round only counts them by rank. */
static size_t shed_rung(cgd_ladder *ladder, cgd_rung rung, size_t limit, size_t budget)
{
    uint32_t *const bytes = ladder->bytes_by_rank;
    uint32_t floor = 0; /* all below this rank goes, and `excess` bytes of it */
    size_t excess = 0;

    for (;; limit = budget) {
        size_t kept = 0;

        memset(bytes, 0, sizeof ladder->bytes_by_rank);
        for (cgd_record *record = NULL; (record = next_on(&ladder->table, record, rung)) != NULL;) {
            const size_t size = freed_by(&ladder->table, record, rung);

            if (size == 0) {
                continue;
            }
            const uint32_t rank =
                is_in_use(ladder, record) ? CGD_TOP_RANK : cgd_rank_on(ladder, record, rung, size);

            if (rank < floor || (rank == floor && excess > 0)) {
                excess -= rank == floor ? cgd_smaller(size, excess) : 0;
                give_up(ladder, record, rung);
            } else {
                bytes[rank] += (uint32_t)size;
                kept += size;
            }
        }
        if (kept <= limit) {
            return kept;
        }
        for (floor = 0, excess = kept - budget; bytes[floor] < excess; floor++) {
            excess -= (size_t)bytes[floor];
        }
        if (CGD_WITH_TEXT) {
            *(rung == CGD_FIGURES ? &ladder->figure_floor : &ladder->name_floor) = (uint8_t)floor;
        }
    }
}

static void squeeze(cgd_ladder *ladder, size_t size)
{
    const size_t sixteenth = (ladder->table.capacity - size) / 16;
    const size_t room = ladder->table.capacity - size - (size_t)2 * CGD_INDEX_SHARE;
    /* Figures may fill 5/6 of the room. Once they do not fit, they are cut back further, since
     * squeezes will then keep coming, and each should free much. Less is freed where there are ids,
     * since a name comes only once then, and an id must wait for its cost. */
    const bool has_ids = CGD_WITH_VALGRIND && ladder->has_ids;
    const bool has_cut = ladder->folding || (CGD_WITH_VALGRIND && ladder->forgetting);
    const size_t cut_back = (has_ids ? 11U : 8U) * sixteenth;
    const size_t spare =
        room - shed_rung(ladder, CGD_FIGURES, has_cut ? cut_back : room / 6 * 5, cut_back);
    const size_t most = spare - sixteenth;
    const size_t for_names =
        cgd_smaller(most, spare - (ladder->folding && !has_ids ? spare / 2 : spare / 4));
    const size_t limit = ladder->full ? for_names : most;

    if (CGD_WITH_NAMES) {
        (void)shed_rung(ladder, CGD_WHOLE_NAMES, limit, for_names - for_names / 4);
        cgd_table_shorten(&ladder->table);
    }
    if (CGD_WITH_TEXT) {
        ladder->name_floor = 0;
        ladder->reprieve = ladder->table.count >= MANY_RECORDS ? ladder->table.count : 0;
    }
    (void)shed_rung(ladder, CGD_NAMES, limit, for_names);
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

    if (bucket != NULL && cgd_ladder_has_hints(ladder) && hint > bucket->tally.hint &&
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

/* Whether the next squeeze would drop the name, even in a short form. */
static bool is_doomed_name(const cgd_ladder *ladder, cgd_record *bucket)
{
    const size_t size = cgd_head_size(bucket->length) - cgd_head_size(0);

    return cgd_rank_on(ladder, bucket, CGD_NAMES,
                       CGD_WITH_NAMES ? cgd_smaller(size, SHORT_FORM_SIZE) : size) <
           ladder->name_floor;
}

void cgd_ladder_review(cgd_ladder *ladder, cgd_record *bucket)
{
    const bool is_last = cgd_table_next(&ladder->table, bucket) == NULL;
    const bool is_cheap_to_undo = is_last && !ladder->has_ids;

    if ((is_cheap_to_undo && cgd_rank_on(ladder, bucket, CGD_FIGURES, 0) < ladder->figure_floor) ||
        cgd_is_half_a_row(ladder, bucket)) {
        give_up(ladder, bucket, CGD_FIGURES);
        if (is_last) {
            cgd_table_drop_last(&ladder->table, bucket);
        }
    } else if (is_cheap_to_undo && ladder->reprieve > 0 && is_doomed_name(ladder, bucket)) {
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
