/* Figures, and a function's own cost, which is summed over its block and charged once. */
#include "base/arith.h"
#include "base/keys.h"
#include "config.h"
#include "store/records/state.h"

void cgd_records_clear(cgd_records *records)
{
    cgd_events_clear(&records->ledger->events);
}

void cgd_records_figure(cgd_records *records, size_t column, uint64_t magnitude, bool negative)
{
    if (!cgd_events_add(&records->ledger->events, column, magnitude, negative)) {
        cgd_fail_overflow(records->fault);
    }
}

void cgd_records_cost(cgd_records *records)
{
    const cgd_events *const events = &records->ledger->events;

    records->has_pending = true;
    for (size_t at = 0; at < events->count; at++) {
        if (!cgd_add(&events->kept[at].pending, events->kept[at].value)) {
            cgd_fail_overflow(records->fault);
        }
    }
    if (CGD_WITH_CAUSES && records->sheet != NULL) {
        cgd_records_charge_line(records);
    }
    /* A sum of lines that overflowed could not say which line did. */
    if (CGD_FULL && events->kept[0].pending > INT64_MAX / 2) {
        records->needs.lone_column = SIZE_MAX;
    }
}

void cgd_records_lone_cost(cgd_records *records, uint64_t sum)
{
    records->has_pending = true;
    if (sum > INT64_MAX || !cgd_add(&records->ledger->events.kept[0].pending, (int64_t)sum)) {
        cgd_fail_overflow(records->fault);
    }
}

static inline uint64_t add_to_checksum(uint64_t checksum, int64_t value)
{
    return checksum * 1000003U + (uint64_t)value;
}

uint64_t cgd_records_checksum(const cgd_records *records)
{
    const cgd_events *const events = &records->ledger->events;
    uint64_t checksum = 0;

    for (size_t at = 0; at < events->count; at++) {
        checksum = add_to_checksum(checksum, events->kept[at].value);
    }
    return checksum;
}

/* All that a deeper level of a function costs is part of the call that its first level made. */
static bool belongs_in_row(const cgd_records *records)
{
    const cgd_options *const options = records->needs.options;

    return !cgd_rows_overlap(options) ||
           (options->inclusive && (records->places[CGD_OWN].of[CGD_FUNCTION] & CGD_DEEPER) == 0);
}

void cgd_records_flush(cgd_records *records)
{
    cgd_ledger *const ledger = records->ledger;
    uint64_t checksum = 0;

    if (!records->has_pending) {
        return;
    }
    for (size_t at = 0; at < ledger->events.count; at++) {
        cgd_event *const event = &ledger->events.kept[at];

        event->value = event->pending;
        event->pending = 0;
        checksum = add_to_checksum(checksum, event->value);
    }
    records->checksum += checksum;
    records->has_pending = false;
    ledger->sources[records->sides.current].has_costs = true;
    cgd_ledger_count(ledger, records->sides.current);
    if (belongs_in_row(records)) {
        cgd_records_charge(records, CGD_OWN);
    }
    if (CGD_WITH_CAUSES && records->watches_blocks) {
        cgd_records_watch_block(records);
    }
}

void cgd_records_doubt(cgd_records *records)
{
    cgd_fail_memory(records->fault);
}

void cgd_records_extent(cgd_records *records, uint32_t first, uint32_t last)
{
    (void)records;
    (void)first;
    (void)last;
}
