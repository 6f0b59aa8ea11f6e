#include "table/ledger.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "failure.h"
#include "state.h"

#define TALLY_SIGN 512U

/* What to allow, in the advice on memory, for a row whose name could not be measured. */
#define UNKNOWN_NAME_LENGTH 256U

/* Appends a bucket with room for a name. It replaces any nameless one with the same key. */
static cgd_record *add_bucket(cgd *d, uint64_t key, size_t length, bool may_exist)
{
    cgd_table *const table = &d->table;
    const size_t size = cgd_head_size(length) + table->cost_size;

    cgd_ladder_make_room(d, size);
    cgd_record *const old = may_exist ? cgd_table_find(table, key) : NULL;
    cgd_record *const bucket = cgd_table_append(table, key, size);

    bucket->length = (uint16_t)length;
    if (old != NULL) {
        bucket->flags = old->flags;
        memcpy(cgd_costs(bucket), cgd_costs(old), table->cost_size);
        old->key |= CGD_KEY_DEAD;
        return bucket;
    }
    bucket->flags = 0;
    memset(cgd_costs(bucket), 0, table->cost_size);
    for (size_t side = CGD_BASE; d->ladder.folding && side <= CGD_CAND; side++) {
        if (cgd_ladder_spill(d, key)[side] > 0) {
            bucket->flags |= (uint16_t)(CGD_LATE << side);
        }
    }
    d->ladder.demand += size + CGD_INDEX_SHARE;
    return bucket;
}

bool cgd_ledger_needs(const cgd *d, cgd_name_kind kind)
{
    const cgd_by by = d->options->by;

    switch (kind) {
    case CGD_FUNCTION:
        return by == CGD_BY_FUNCTION || by == CGD_BY_FILE_FUNCTION || cgd_rows_overlap(d);
    case CGD_FILE:
        return by == CGD_BY_FILE || by == CGD_BY_FILE_FUNCTION;
    default:
        return by == CGD_BY_OBJECT || by == CGD_BY_FUNCTION;
    }
}

cgd_symbol cgd_ledger_keep_name(cgd *d)
{
    const cgd_namer *const namer = &d->namer;
    cgd_record *const known = cgd_table_find(&d->table, cgd_key_of(namer->symbol));

    d->table.recent = known;
    if (known == NULL || known->length == 0) {
        cgd_record *const bucket =
            add_bucket(d, cgd_key_of(namer->symbol), namer->text.length, known != NULL);

        memcpy(bucket->name, namer->text.text, namer->text.length);
        if (cgd_name_is_shortened(namer)) {
            bucket->flags |= CGD_SHORTENED;
            d->ladder.demand += namer->hasher.length;
        }
    }
    return namer->symbol;
}

static cgd_symbol symbol_at(cgd *d, cgd_place *place, cgd_name_kind kind)
{
    if (place->of[kind] == CGD_NO_SYMBOL) {
        cgd_name_begin(d, kind);
        (void)cgd_name_feed(d, cgd_span_of("???"), true);
        place->of[kind] = cgd_ledger_keep_name(d);
    }
    return place->of[kind];
}

/* Copies the two parts' names into the name buffer, as a bucket holds them. Gives the length, or 0
 * if either has been dropped. */
static size_t join_names(cgd *d, const cgd_symbol *parts, uint16_t *flags)
{
    const cgd_record *const first = cgd_table_find(&d->table, cgd_key_of(parts[0]));
    const cgd_record *const second = cgd_table_find(&d->table, cgd_key_of(parts[1]));

    if (first == NULL || second == NULL || first->length == 0 || second->length == 0) {
        d->ladder.demand += UNKNOWN_NAME_LENGTH;
        return 0;
    }
    char *const out = d->namer.buffer;
    const size_t room = d->namer.capacity - CGD_JOIN_SIZE;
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
        d->namer.longest = cgd_larger(d->namer.longest, whole + CGD_JOIN_SIZE);
        d->ladder.demand += whole;
    }
    return head + tail + CGD_JOIN_SIZE;
}

/* The bucket for the place's row, or NULL if there is no telling which row that is. */
static cgd_record *row_for(cgd *d, cgd_place *place)
{
    const cgd_by by = d->options->by;
    cgd_symbol parts[2] = {CGD_NO_SYMBOL, CGD_NO_SYMBOL};

    parts[0] = symbol_at(d, place,
                         by == CGD_BY_FUNCTION ? CGD_FUNCTION
                         : by == CGD_BY_OBJECT ? CGD_OBJECT
                                               : CGD_FILE);
    if (by == CGD_BY_FILE_FUNCTION || (parts[0] & CGD_UNNAMED) != 0) {
        parts[1] = symbol_at(d, place, by == CGD_BY_FUNCTION ? CGD_OBJECT : CGD_FUNCTION);
    }
    if (parts[0] == CGD_LOST_SYMBOL || parts[1] == CGD_LOST_SYMBOL) {
        d->ladder.demand += by == CGD_BY_FILE_FUNCTION ? UNKNOWN_NAME_LENGTH : 0;
        return NULL;
    }
    const bool joined = parts[1] != CGD_NO_SYMBOL;
    const uint64_t key =
        cgd_key_of(joined ? cgd_hash_pair(cgd_key_of(parts[0]), cgd_key_of(parts[1])) : parts[0]);
    cgd_record *bucket = cgd_table_find(&d->table, key);
    uint16_t flags = 0;
    const size_t length =
        joined && (bucket == NULL || bucket->length == 0) ? join_names(d, parts, &flags) : 0;

    if (bucket == NULL || length > 0) {
        bucket = add_bucket(d, key, length, bucket != NULL);
        bucket->flags |= flags;
        memcpy(bucket->name, d->namer.buffer, length);
    }
    return bucket;
}

/* Bounding the sum of all magnitudes here means that no later sum of costs can overflow. */
static bool weigh_costs(cgd *d)
{
    for (size_t at = 0; at < d->events.count; at++) {
        cgd_event *const event = &d->events.kept[at];

        d->ledger.negative = d->ledger.negative || event->value < 0;
        if (!cgd_add(&event->sides[d->sides.current].mass, (int64_t)cgd_magnitude(event->value))) {
            cgd_fail_overflow(d);
        }
    }
    return cgd_ok(d);
}

void cgd_ledger_charge(cgd *d, cgd_place *place)
{
    const cgd_side side = d->sides.current;

    if (!weigh_costs(d)) {
        return;
    }
    cgd_record *const bucket = row_for(d, place);

    for (size_t at = 0; at < d->events.count; at++) {
        cgd_event *const event = &d->events.kept[at];

        *(bucket != NULL ? &cgd_costs(bucket)[2 * at + side] : &event->sides[side].lost) +=
            event->value;
    }
    if (bucket == NULL) {
        return;
    }
    cgd_ledger_add_pieces(d, bucket, side == CGD_BASE ? -1 : 1);
    if (!d->ledger.counts_pieces && (place->of[CGD_FUNCTION] & CGD_DEEPER) == 0) {
        cgd_set_tally(bucket, 0);
    }
    bucket->flags |= (uint16_t)(CGD_SEEN << side);
    cgd_ladder_review(d, bucket);
}

bool cgd_ledger_count_simply(cgd *d, int64_t cost)
{
    const cgd_side side = d->sides.current;
    const cgd_symbol function = d->ledger.here.of[CGD_FUNCTION];
    cgd_books *const books = &d->events.kept[0].sides[side];

    if (!d->ledger.is_simple || (function & CGD_UNNAMED) != 0 || function <= CGD_LOST_SYMBOL ||
        ((uint64_t)cost | (uint64_t)books->total | (uint64_t)books->mass) >> 62 != 0) {
        return false;
    }
    cgd_record *const bucket = cgd_table_find_again(&d->table, cgd_key_of(function));

    if (bucket == NULL) {
        return false;
    }
    books->total += cost;
    books->mass += cost;
    cgd_costs(bucket)[side] += cost;
    if ((function & CGD_DEEPER) == 0) {
        cgd_set_tally(bucket, 0);
    }
    bucket->flags |= (uint16_t)(CGD_SEEN << side);
    if (d->ladder.full) {
        cgd_ladder_review(d, bucket);
    }
    return true;
}

void cgd_ledger_raise_hint(cgd *d, cgd_symbol symbol, uint32_t hint)
{
    cgd_record *const bucket = cgd_table_find(&d->table, cgd_key_of(symbol));

    if (bucket != NULL && !d->ledger.counts_pieces && hint > cgd_ledger_hint(d, bucket) &&
        (bucket->flags & CGD_SEEN << d->sides.current) == 0) {
        cgd_set_tally(bucket, hint);
    }
}

uint32_t cgd_ledger_hint(const cgd *d, const cgd_record *bucket)
{
    return d->ledger.counts_pieces ? 0 : (uint32_t)bucket->flags >> CGD_TALLY_SHIFT;
}

int32_t cgd_ledger_pieces(const cgd_record *bucket)
{
    return (int32_t)((uint32_t)bucket->flags >> CGD_TALLY_SHIFT ^ TALLY_SIGN) - (int32_t)TALLY_SIGN;
}

void cgd_ledger_add_pieces(const cgd *d, cgd_record *bucket, int32_t more)
{
    const int32_t pieces = cgd_ledger_pieces(bucket);

    if (d->ledger.counts_pieces && pieces != CGD_MANY_PIECES && pieces != -CGD_MANY_PIECES) {
        cgd_set_tally(bucket, (uint32_t)(more == -CGD_MANY_PIECES ? more : pieces + more));
    }
}
