/* What each record is worth to the answer. These are guesses: no bound depends on them. */
#include "base/arith.h"
#include "store/ladder.h"

/* How far one cost is trusted to foretell a change or another cost, as a right shift. */
enum {
    BASE_DISCOUNT = 3,  /* the base's cost, for the change */
    HINT_DISCOUNT = 5,  /* the cost of a call, most of which is its callees' */
    LATER_DISCOUNT = 6, /* the candidate's cost so far, for what may follow */
    SPILL_DISCOUNT = 2, /* a counter, for one of the functions in it */
    SPENT_DISCOUNT = 8  /* an id's first block, for a second */
};

/* The bit length of the bytes that an id takes. */
#define ID_SIZE_RANK 5U

/* Keeps cheap names apart, once their size is taken off their rank. */
#define NAME_BIAS 12U

/* A whole name is worth four short forms. */
#define WHOLE_NAME_BONUS 2U

/* No id is forgotten while they all fit in this share of the table. */
#define TABLE_PER_ID_BYTE 3U

/* A squeeze asks for several of these for each record, so the fast path spares the call. */
static uint32_t bits_of(uint64_t value)
{
    return CGD_FULL ? cgd_highest_bit(value | 1U) + (value != 0) : cgd_bit_length(value);
}

static uint32_t rank_of(int64_t cost)
{
    return bits_of(cgd_magnitude(cost));
}

static uint32_t higher(uint32_t rank, uint32_t other, uint32_t discount)
{
    return other > rank + discount ? other - discount : rank;
}

static uint32_t hint_of(const cgd_ladder *ladder, const cgd_record *bucket)
{
    return cgd_ladder_has_hints(ladder) ? bucket->tally.hint : 0U;
}

/* A name is worth the change that its row will show, for each byte that it takes. */
static uint32_t name_rank(const cgd_ladder *ladder, cgd_record *bucket, size_t size)
{
    const int64_t *const cost = cgd_costs(bucket) + 2 * ladder->events->lead;
    const uint32_t change = rank_of((int64_t)((uint64_t)cost[CGD_CAND] - (uint64_t)cost[CGD_BASE]));
    uint32_t rank = higher(higher(0, hint_of(ladder, bucket), HINT_DISCOUNT), change,
                           (bucket->flags & CGD_SEEN << CGD_CAND) != 0 ? 0 : BASE_DISCOUNT);

    if (CGD_WITH_VALGRIND && ladder->has_ids) {
        /* More cost may follow under an id, and the name would not come with it. */
        rank = higher(rank, rank_of(cost[CGD_CAND]), LATER_DISCOUNT);
    }
    return higher(0, rank + NAME_BIAS, bits_of(size));
}

/* A bucket is worth its larger cost. A costly function that comes in many small pieces is folded at
 * first, but soon lifts its counter well above the mean, and is then credited with some of that. */
static uint32_t bucket_rank(const cgd_ladder *ladder, cgd_record *bucket)
{
    const size_t lead = ladder->events->lead;
    const int64_t *const cost = cgd_costs(bucket) + 2 * lead;
    const int64_t *const counter = cgd_ladder_spill(ladder, bucket->key) + 2 * lead;
    const cgd_books *const books = ladder->events->kept[lead].sides;
    uint64_t worth = 0; /* the bit length of an OR is the largest of its parts' */

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        worth |= cgd_magnitude(cost[side]);
        if ((bucket->flags & CGD_LATE << side) != 0 &&
            bits_of((uint64_t)counter[side]) + ladder->spill_bits >
                bits_of((uint64_t)books[side].folded) + 1) {
            worth |= (uint64_t)counter[side] >> SPILL_DISCOUNT;
        }
    }
    return bits_of(worth);
}

/* Callgrind writes one block for each function in a part, so an id whose block is past is seldom
 * wanted again. One whose block is still to come is worth at least the mean cost of an id. */
static uint32_t id_rank(const cgd_ladder *ladder, cgd_record *id)
{
    if (ladder->id_bytes <= ladder->table.capacity / TABLE_PER_ID_BYTE) {
        return CGD_TOP_RANK;
    }
    cgd_record *const bucket = cgd_table_find(&ladder->table, cgd_key_of(*cgd_id_symbol(id)));
    uint32_t rank = bucket != NULL ? bucket_rank(ladder, bucket) : 0;

    if ((id->key & CGD_KEY_SPENT) != 0 && !(CGD_WITH_CAUSES && ladder->charges_calls)) {
        return higher(0, rank, SPENT_DISCOUNT);
    }
    if (CGD_WITH_TEXT) {
        rank = higher(rank, cgd_id_hint(id), 0);
    }
    return higher(rank, cgd_rank_of_profile(ladder) + ID_SIZE_RANK, bits_of(ladder->id_bytes));
}

uint32_t cgd_rank_of_profile(const cgd_ladder *ladder)
{
    const cgd_books *const books = ladder->events->kept[ladder->events->lead].sides;

    return bits_of((uint64_t)(books[CGD_BASE].mass | books[CGD_CAND].mass));
}

uint32_t cgd_rank_on(const cgd_ladder *ladder, cgd_record *record, cgd_rung rung, size_t size)
{
    uint32_t rank = 0;

    if (rung == CGD_FIGURES) {
        rank = cgd_is_id(record) ? id_rank(ladder, record) : bucket_rank(ladder, record);
    } else {
        rank = name_rank(ladder, record, size);
    }
    /* Short forms must not crowd out the names that have just earned the right to stay whole. */
    if (CGD_WITH_NAMES && rung == CGD_NAMES && (record->flags & CGD_SHORTENED) == 0) {
        rank += WHOLE_NAME_BONUS;
    }
    rank /= CGD_BITS_PER_RANK;
    return rank < CGD_TOP_RANK ? rank : CGD_TOP_RANK - 1;
}

bool cgd_is_half_a_row(const cgd_ladder *ladder, cgd_record *bucket)
{
    const size_t other = (bucket->flags & CGD_SEEN << CGD_BASE) != 0 ? CGD_CAND : CGD_BASE;
    const size_t lead = 2 * ladder->events->lead;

    return (bucket->flags >> other & (uint32_t)(CGD_SEEN | CGD_LATE)) == CGD_LATE &&
           cgd_costs(bucket)[lead + 1 - other] <=
               cgd_ladder_spill(ladder, bucket->key)[lead + other] &&
           bucket_rank(ladder, bucket) <= ladder->folded_rank[other] + 1U;
}
