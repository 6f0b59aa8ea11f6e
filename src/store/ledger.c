#include "store/ledger.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "config.h"
#include "store/plan.h"

/* What to allow, in the advice on memory, for a row whose name could not be measured. */
#define UNKNOWN_NAME_LENGTH 256U

void cgd_ledger_init(cgd_ledger *ledger, const cgd_options *options, const cgd_place *in_use,
                     cgd_fault *fault)
{
    ledger->options = options;
    ledger->fault = fault;
    ledger->scratch = fault->buffer;
    ledger->name_capacity = fault->capacity;
    ledger->ladder.events = &ledger->events;
    ledger->ladder.in_use = in_use;
    if (cgd_rows_overlap(options)) {
        ledger->ladder.charges_calls = true;
    }
    ledger->ids.ladder = &ledger->ladder;
}

void cgd_ledger_lay_out(cgd_ledger *ledger, cgd_arena *arena, bool is_roomy)
{
    cgd_plan_events(&ledger->events, ledger->options, arena, ledger->fault);
    if (CGD_FULL && is_roomy) {
        cgd_ids_take_array(&ledger->ids, arena);
    }
    if (cgd_ok(ledger->fault) &&
        !cgd_ladder_lay_out(&ledger->ladder, arena, ledger->name_capacity)) {
        cgd_fail_memory(ledger->fault);
    }
}

/* Appends a bucket with this name. It takes the place of any that has the same key. */
static cgd_record *add_bucket(cgd_ledger *ledger, const cgd_name *name, bool may_exist)
{
    cgd_ladder *const ladder = &ledger->ladder;
    cgd_table *const table = &ladder->table;
    const uint64_t key = cgd_key_of(name->symbol);
    const size_t size = cgd_head_size(name->text.length) + table->cost_size;
    const size_t missing = name->full_length - name->text.length;
    uint32_t flags = 0;

    cgd_ladder_make_room(ladder, size);

    cgd_record *const old = may_exist ? cgd_table_find(table, key) : NULL;
    cgd_record *const bucket = cgd_table_append(table, key, size);

    bucket->length = (uint16_t)name->text.length;
    memcpy(bucket->name, name->text.text, name->text.length);
    if (old != NULL) {
        flags = old->flags & ~(uint32_t)CGD_SHORTENED;
        bucket->tally = old->tally;
        memcpy(cgd_costs(bucket), cgd_costs(old), table->cost_size);
        old->key |= CGD_KEY_DEAD;
    } else {
        if (ladder->folding) {
            const int64_t *const spill = cgd_ladder_spill(ladder, key);

            flags = (spill[CGD_BASE] != 0 ? CGD_LATE << CGD_BASE : 0U) |
                    (spill[CGD_CAND] != 0 ? CGD_LATE << CGD_CAND : 0U);
        }
        bucket->tally.pieces = 0; /* and so no hint */
        memset(cgd_costs(bucket), 0, table->cost_size);
        ladder->demand += size + missing + CGD_INDEX_SHARE;
    }
    if (missing > 0) {
        flags |= CGD_SHORTENED;
        ledger->longest_name = cgd_larger(ledger->longest_name, name->full_length);
    }
    bucket->flags = (uint16_t)flags;
    return bucket;
}

void cgd_ledger_keep_name(cgd_ledger *ledger, const cgd_name *name)
{
    cgd_record *const known = cgd_table_find(&ledger->ladder.table, cgd_key_of(name->symbol));

    ledger->ladder.table.recent = known;
    if (known == NULL || known->length < name->text.length) {
        (void)add_bucket(ledger, name, known != NULL);
    }
}

/* Puts two names together in the scratch buffer, as a bucket holds them. Gives the bucket's flags,
 * or 0 if either name has been dropped. */
static uint32_t join_names(const cgd_ledger *ledger, const cgd_record *first,
                           const cgd_record *second, cgd_name *name)
{
    if (first == NULL || second == NULL || first->length == 0 || second->length == 0) {
        return 0;
    }
    char *const out = ledger->scratch;
    const size_t room = ledger->name_capacity - CGD_JOIN_SIZE;
    const size_t head = cgd_smaller(first->length, room - cgd_smaller(second->length, room / 2));
    const size_t tail = cgd_smaller(second->length, room - head);
    const uint16_t split = (uint16_t)head;

    name->text.length = head + tail + CGD_JOIN_SIZE;
    name->full_length = (size_t)first->length + second->length + CGD_JOIN_SIZE;
    memcpy(out, first->name, head);
    out[head] = ':';
    memcpy(out + head + 1, second->name, tail);
    memcpy(out + head + 1 + tail, &split, sizeof split);
    return CGD_JOINED | ((first->flags | second->flags) & (uint32_t)CGD_SHORTENED);
}

static bool lacks_name(const cgd_record *bucket)
{
    return bucket->length == 0 || (CGD_WITH_NAMES && (bucket->flags & CGD_SHORTENED) != 0);
}

/* NULL if there is no telling which row it is. */
static inline cgd_record *bucket_for(cgd_ledger *ledger, cgd_symbol first, cgd_symbol second)
{
    const cgd_table *const table = &ledger->ladder.table;
    const bool is_lost =
        CGD_WITH_VALGRIND && (first == CGD_LOST_SYMBOL || second == CGD_LOST_SYMBOL);
    const uint64_t key = cgd_row_key(first, second);
    cgd_record *bucket = CGD_FULL ? cgd_table_find_again(table, key) : cgd_table_find(table, key);

    if (!is_lost && bucket != NULL && (second == CGD_NO_SYMBOL || !lacks_name(bucket))) {
        return bucket;
    }
    cgd_name name = {key, {ledger->scratch, 0}, 0};
    uint32_t flags = 0;

    if (second != CGD_NO_SYMBOL) {
        flags = join_names(ledger, cgd_table_find(table, cgd_key_of(first)),
                           cgd_table_find(table, cgd_key_of(second)), &name);
        if (flags != CGD_JOINED && ledger->ladder.full) {
            ledger->ladder.demand += UNKNOWN_NAME_LENGTH;
        }
    }
    if (is_lost) {
        return NULL;
    }
    if (bucket == NULL || bucket->length < name.text.length) {
        bucket = add_bucket(ledger, &name, bucket != NULL);
        bucket->flags |= (uint16_t)flags;
    }
    return bucket;
}

void cgd_ledger_count(cgd_ledger *ledger, cgd_side side)
{
    cgd_event *const end = ledger->events.kept + ledger->events.count;

    for (cgd_event *event = ledger->events.kept; event < end; event++) {
        if (!cgd_add(&event->sides[side].total, event->value)) {
            cgd_fail_overflow(ledger->fault);
        }
    }
}

/* `costs` is the side's first in a bucket, or NULL for cost that is lost. */
static void add_values(cgd_ledger *ledger, cgd_side side, int64_t *costs)
{
    cgd_event *event = ledger->events.kept;

    for (size_t at = 0, end = 2 * ledger->events.count; at < end; at += 2, event++) {
        cgd_books *const books = &event->sides[side];
        const int64_t value = event->value;
        /* Bounding the sum of all magnitudes here means that no later sum of costs overflows. */
        const uint64_t mass = (uint64_t)books->mass + cgd_magnitude(value);

        if (mass > INT64_MAX) {
            cgd_fail_overflow(ledger->fault);
            return;
        }
        books->mass = (int64_t)mass;
        if (value < 0) {
            ledger->has_negative = true;
        }
        *(costs != NULL ? &costs[at] : &books->lost) += value;
    }
}

void cgd_ledger_charge(cgd_ledger *ledger, cgd_side side, cgd_symbol first, cgd_symbol second)
{
    cgd_record *const bucket = bucket_for(ledger, first, second);

    add_values(ledger, side, bucket != NULL ? cgd_costs(bucket) + side : NULL);
    if (bucket == NULL) {
        return;
    }
    if (CGD_WITH_TEXT && ledger->ladder.counts_pieces) {
        cgd_add_pieces(bucket, side == CGD_BASE ? -1 : 1);
    } else if (CGD_WITH_VALGRIND && ((first | second) & CGD_DEEPER) == 0) {
        bucket->tally.hint = 0;
    }
    bucket->flags |= (uint16_t)(CGD_SEEN << side);
    if (CGD_WITH_TEXT && ledger->ladder.full) {
        cgd_ladder_review(&ledger->ladder, bucket);
    }
}

void cgd_add_pieces(cgd_record *bucket, int32_t more)
{
    const int32_t pieces = (int32_t)bucket->tally.pieces;

    if (pieces != CGD_MANY_PIECES && pieces != -CGD_MANY_PIECES) {
        bucket->tally.pieces = (int16_t)(more == -CGD_MANY_PIECES ? more : pieces + more);
    }
}

void cgd_ledger_seal(cgd_ledger *ledger)
{
    cgd_events *const events = &ledger->events;
    const cgd_table *const table = &ledger->ladder.table;

    for (size_t at = events->count; at-- > 0;) {
        if (!events->kept[at].absent) {
            continue;
        }
        const size_t after = --events->count - at;

        events->asked--;
        events->lead -= events->lead > at;
        memmove(&events->kept[at], &events->kept[at + 1], after * sizeof(cgd_event));
        for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
            if (!cgd_is_id(record)) {
                int64_t *const costs = cgd_costs(record) + 2 * at;

                memmove(costs, costs + 2, after * 2 * sizeof *costs);
            }
        }
    }
    if (events->count == 0) {
        cgd_fail(ledger->fault, CGD_MISMATCH,
                 "no event is in every input; profile them the same way");
    }
}

size_t cgd_ledger_idle(const cgd_ledger *ledger)
{
    return cgd_ladder_idle(&ledger->ladder) + cgd_ids_idle(&ledger->ids);
}
