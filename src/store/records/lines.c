/* Costs by line, for the functions whose lines were asked for. */
#include "store/records/state.h"

/* The lines get this share of the table; less with --match, as few are kept then. */
#define TABLE_PER_LINE_BYTE 2U
#define TABLE_PER_MATCHED_BYTE 4U

bool cgd_records_want_lines(const cgd_records *records)
{
    return records->needs.options->match.count == 0 ||
           (records->places[CGD_OWN].of[CGD_FUNCTION] & CGD_WANTED) != 0;
}

void cgd_records_line(cgd_records *records, uint32_t line)
{
    records->sheet->line = line;
}

void cgd_records_open_sheet(cgd_records *records)
{
    const size_t capacity = records->ledger->ladder.table.capacity;
    const size_t size = records->needs.options->match.count > 0 ? capacity / TABLE_PER_MATCHED_BYTE
                                                                : capacity / TABLE_PER_LINE_BYTE;
    void *const room = cgd_records_take(records, size);
    cgd_arena arena = {NULL, NULL};

    if (room != NULL) {
        arena = cgd_arena_over(room, size);
    }
    if (room == NULL || !cgd_sheet_open(records->sheet, &records->ledger->events, &arena)) {
        cgd_fail_memory(records->fault);
    }
}

void cgd_records_charge_line(cgd_records *records)
{
    const cgd_symbol *const own = records->places[CGD_OWN].of;
    const bool is_named =
        own[CGD_FUNCTION] > CGD_LOST_SYMBOL && (own[CGD_FUNCTION] & CGD_UNNAMED) == 0;

    if (is_named && cgd_records_want_lines(records) &&
        !cgd_sheet_add(records->sheet, &records->ledger->events, records->sides.current,
                       cgd_key_of(own[CGD_FUNCTION]), cgd_key_of(own[CGD_FILE]))) {
        cgd_fail_overflow(records->fault);
    }
    records->sheet->line = 0;
}
