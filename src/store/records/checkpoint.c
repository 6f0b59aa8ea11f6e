#include "store/records/checkpoint.h"

#include "base/mem.h"
#include "store/records/state.h"

/* Before the first document, these hold all that records can change. The copy lies in the part
 * of the arena that restoring gives back. */
struct cgd_checkpoint {
    cgd_records records;
    cgd_ledger ledger;
    cgd_graph graph;
};

/* Samples may go on with other events than their first. */
bool cgd_records_rule_out(const cgd_records *records, cgd_span event)
{
    const cgd_ledger *const ledger = records->ledger;

    return cgd_ledger_is_laid_out(ledger) &&
           (ledger->sources[CGD_BASE].samples | ledger->sources[CGD_CAND].samples) == 0 &&
           cgd_column_of(ledger->events.recorded, event) == CGD_NO_COLUMN;
}

cgd_checkpoint *cgd_records_save(cgd_records *records)
{
    const cgd_arena arena = records->arena;
    cgd_checkpoint *const saved = cgd_ledger_is_laid_out(records->ledger)
                                      ? NULL
                                      : cgd_take(&records->arena, sizeof *saved, records->fault);

    if (saved != NULL) {
        memcpy(&saved->records, records, sizeof *records);
        memcpy(&saved->ledger, records->ledger, sizeof saved->ledger);
        saved->records.arena = arena;
        if (records->graph != NULL) {
            memcpy(&saved->graph, records->graph, sizeof saved->graph);
        }
    }
    return saved;
}

void cgd_records_restore(cgd_records *records, const cgd_checkpoint *checkpoint)
{
    memcpy(records, &checkpoint->records, sizeof *records);
    memcpy(records->ledger, &checkpoint->ledger, sizeof checkpoint->ledger);
    if (records->graph != NULL) {
        memcpy(records->graph, &checkpoint->graph, sizeof checkpoint->graph);
    }
    if (CGD_WITH_CAUSES && records->sheet != NULL) {
        memset(records->sheet, 0, sizeof *records->sheet);
    }
    if (CGD_WITH_CAUSES && records->tree != NULL) {
        memset(records->tree, 0, sizeof *records->tree);
    }
}
