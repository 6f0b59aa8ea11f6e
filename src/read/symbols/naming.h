/* For the readers whose functions are addresses. */
#ifndef CGD_READ_SYMBOLS_NAMING_H
#define CGD_READ_SYMBOLS_NAMING_H

#include "base/fault.h"
#include "read/symbols/symbols.h"
#include "store/records/records.h"

/* Makes it the own function, with its place in the source. */
static inline void cgd_name_routine(cgd_records *records, const cgd_routine *routine)
{
    (void)cgd_records_name(records, &(cgd_label){.kind = CGD_FILE},
                           &(cgd_piece){routine->file, true});
    (void)cgd_records_name(records, &(cgd_label){.kind = CGD_FUNCTION},
                           &(cgd_piece){routine->name, true});
    if (routine->first > 0) {
        cgd_records_extent(records, routine->first, routine->last);
    }
}

static inline void cgd_refuse_symbols(cgd_fault *fault)
{
    cgd_fail(fault, CGD_MISMATCH,
             "the symbols are not this build's; give --symbols twice, the base's and then the "
             "candidate's, each from nm -nSl");
}

#endif
