#include "read/valgrind/context.h"

void cgd_open_document(cgd_context *context, cgd_coverage coverage, cgd_span events)
{
    const cgd_header *const header = &context->header;
    const bool is_headless =
        CGD_WITH_CAUSES && coverage != CGD_LISTS_ALL && !cgd_has_key(header, CGD_KEY_SHOWN);
    const cgd_document document = {.events = events,
                                   .origin = is_headless ? NULL : &header->origin,
                                   .coverage = coverage,
                                   .run = header->run,
                                   .is_diff = header->is_diff,
                                   .continues_side = cgd_has_key(header, CGD_KEY_BANNER),
                                   .is_snapshot = header->is_snapshot,
                                   .may_define = CGD_WITH_CAUSES && coverage == CGD_LISTS_ALL};

    context->feed->is_claimed = true;
    cgd_records_open(context->records, &document);
}

void cgd_note_stray(cgd_context *context)
{
    if (context->stray_line == 0) {
        context->stray_line = context->feed->lines.number;
    }
}

void cgd_refuse_strays(const cgd_context *context)
{
    if (context->stray_line != 0) {
        cgd_fail(context->fault, CGD_DAMAGED,
                 "this line does not belong here; is the text wrapped, edited or mixed with other "
                 "output?");
        cgd_fault_locate(context->fault, context->stray_line);
    }
}
