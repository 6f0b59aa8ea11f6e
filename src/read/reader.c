#include "read/reader.h"

size_t cgd_name_own(cgd_records *records, cgd_name_kind kind, cgd_span text, bool is_last)
{
    const cgd_label label = {.kind = kind, .role = CGD_OWN};
    const cgd_piece piece = {text, is_last};

    return cgd_records_name(records, &label, &piece);
}

size_t cgd_name_function(cgd_records *records, const cgd_piece *name, size_t reserve)
{
    if (name->last) {
        reserve = 0;
    } else if (name->text.length <= reserve + CGD_SHORTEST_PIECE) {
        return name->text.length;
    }
    return reserve + cgd_name_own(records, CGD_FUNCTION,
                                  cgd_before(name->text, name->text.length - reserve), name->last);
}
