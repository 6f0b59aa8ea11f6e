#include "ledger/ledger.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "ledger/plan.h"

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
    ledger->ids.ladder = &ledger->ladder;
}

void cgd_ledger_lay_out(cgd_ledger *ledger, cgd_arena *arena, bool is_roomy)
{
    cgd_plan_events(&ledger->events, ledger->options, arena, ledger->fault);
    if (CGD_WITH_FAST_PATH && is_roomy) {
        cgd_ids_take_array(&ledger->ids, arena);
    }
    if (cgd_ok(ledger->fault) &&
        !cgd_ladder_lay_out(&ledger->ladder, arena, ledger->name_capacity)) {
        cgd_fail_memory(ledger->fault);
    }
}

/* Appends a bucket with this name. It replaces any nameless one with the same key. */
static cgd_record *add_bucket(cgd_ladder *ladder, uint64_t key, cgd_span name, bool may_exist)
{
    cgd_table *const table = &ladder->table;
    const size_t size = cgd_head_size(name.length) + table->cost_size;

    cgd_ladder_make_room(ladder, size);

    cgd_record *const old = may_exist ? cgd_table_find(table, key) : NULL;
    cgd_record *const bucket = cgd_table_append(table, key, size);

    bucket->length = (uint16_t)name.length;
    memcpy(bucket->name, name.text, name.length);
    if (old != NULL) {
        bucket->flags = old->flags;
        bucket->tally = old->tally;
        memcpy(cgd_costs(bucket), cgd_costs(old), table->cost_size);
        old->key |= CGD_KEY_DEAD;
        return bucket;
    }
    bucket->flags = 0;
    bucket->tally.pieces = 0; /* and so no hint */
    memset(cgd_costs(bucket), 0, table->cost_size);
    for (size_t side = CGD_BASE; ladder->folding && side <= CGD_CAND; side++) {
        if (cgd_ladder_spill(ladder, key)[side] > 0) {
            bucket->flags |= (uint16_t)(CGD_LATE << side);
        }
    }
    ladder->demand += size + CGD_INDEX_SHARE;
    return bucket;
}

static void note_shortened(cgd_ledger *ledger, size_t full_length)
{
    ledger->longest_name = cgd_larger(ledger->longest_name, full_length);
    ledger->ladder.demand += full_length;
}

void cgd_ledger_keep_name(cgd_ledger *ledger, const cgd_name *name)
{
    const uint64_t key = cgd_key_of(name->symbol);
    cgd_record *const known = cgd_table_find(&ledger->ladder.table, key);

    ledger->ladder.table.recent = known;
    if (known == NULL || known->length == 0) {
        cgd_record *const bucket = add_bucket(&ledger->ladder, key, name->text, known != NULL);

        if (name->full_length > name->text.length) {
            bucket->flags |= CGD_SHORTENED;
            note_shortened(ledger, name->full_length);
        }
    }
}

/* Puts the two names together, as a bucket holds them. Gives the length, or 0 if either has been
 * dropped. */
static size_t join_names(cgd_ledger *ledger, const cgd_record *first, const cgd_record *second,
                         uint16_t *flags)
{
    if (first == NULL || second == NULL || first->length == 0 || second->length == 0) {
        ledger->ladder.demand += UNKNOWN_NAME_LENGTH;
        return 0;
    }
    char *const out = ledger->scratch;
    const size_t room = ledger->name_capacity - CGD_JOIN_SIZE;
    const size_t head = cgd_smaller(first->length, room - cgd_smaller(second->length, room / 2));
    const size_t tail = cgd_smaller(second->length, room - head);
    const size_t whole = (size_t)first->length + second->length;
    const uint16_t split = (uint16_t)head;

    memcpy(out, first->name, head);
    out[head] = ':';
    memcpy(out + head + 1, second->name, tail);
    memcpy(out + head + 1 + tail, &split, sizeof split);
    *flags = (uint16_t)(CGD_JOINED | ((first->flags | second->flags) & CGD_SHORTENED));
    if (head + tail < whole) {
        *flags |= CGD_SHORTENED;
        note_shortened(ledger, whole + CGD_JOIN_SIZE);
    }
    return head + tail + CGD_JOIN_SIZE;
}

/* NULL if there is no telling which row it is. */
static cgd_record *bucket_for(cgd_ledger *ledger, cgd_symbol first, cgd_symbol second)
{
    const cgd_table *const table = &ledger->ladder.table;
    cgd_span name = {ledger->scratch, 0};
    uint16_t flags = 0;

    if (first == CGD_LOST_SYMBOL || second == CGD_LOST_SYMBOL) {
        ledger->ladder.demand += second != CGD_NO_SYMBOL ? UNKNOWN_NAME_LENGTH : 0;
        return NULL;
    }
    const uint64_t key = cgd_row_key(first, second);
    cgd_record *bucket = cgd_table_find_again(table, key);

    if (second != CGD_NO_SYMBOL && (bucket == NULL || bucket->length == 0)) {
        name.length = join_names(ledger, cgd_table_find(table, cgd_key_of(first)),
                                 cgd_table_find(table, cgd_key_of(second)), &flags);
    }
    if (bucket == NULL || name.length > 0) {
        bucket = add_bucket(&ledger->ladder, key, name, bucket != NULL);
        bucket->flags |= flags;
    }
    return bucket;
}

void cgd_ledger_count(cgd_ledger *ledger, cgd_side side)
{
    for (size_t at = 0; at < ledger->events.count; at++) {
        cgd_event *const event = &ledger->events.kept[at];

        if (!cgd_add(&event->sides[side].total, event->value)) {
            cgd_fail_overflow(ledger->fault);
        }
    }
}

void cgd_ledger_charge(cgd_ledger *ledger, cgd_side side, cgd_symbol first, cgd_symbol second)
{
    cgd_record *const bucket = bucket_for(ledger, first, second);

    for (size_t at = 0; at < ledger->events.count; at++) {
        cgd_event *const event = &ledger->events.kept[at];
        cgd_books *const books = &event->sides[side];

        /* Bounding the sum of all magnitudes here means that no later sum of costs overflows. */
        if (cgd_magnitude(event->value) > (uint64_t)(INT64_MAX - books->mass)) {
            cgd_fail_overflow(ledger->fault);
            return;
        }
        books->mass += (int64_t)cgd_magnitude(event->value);
        ledger->has_negative |= event->value < 0;
        *(bucket != NULL ? &cgd_costs(bucket)[2 * at + side] : &books->lost) += event->value;
    }
    if (bucket == NULL) {
        return;
    }
    if (CGD_WITH_REPORTS && ledger->ladder.counts_pieces) {
        cgd_add_pieces(bucket, side == CGD_BASE ? -1 : 1);
    } else if (((first | second) & CGD_DEEPER) == 0) {
        bucket->tally.hint = 0;
    }
    bucket->flags |= (uint16_t)(CGD_SEEN << side);
    if (ledger->ladder.full) {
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
