#include "report/writers.h"

/* A writer that a build leaves out is never called, so the linker drops it. */
#define CALL(id, is_built, call)                                                                   \
    if ((is_built) && format == CGD_FORMAT_##id) {                                                 \
        call;                                                                                      \
    }
#define CALL_OPENING(id, name, is_built, audience, widest, whole, separator, opening, part,        \
                     ending)                                                                       \
    CALL(id, is_built, cgd_##opening(sink, report, target))
#define CALL_PART(id, name, is_built, audience, widest, whole, separator, opening, part, ending)   \
    CALL(id, is_built, cgd_##part(sink, page, run))
#define CALL_ENDING(id, name, is_built, audience, widest, whole, separator, opening, part, ending) \
    CALL(id, is_built, cgd_##ending(sink, report, target))

static void cgd_no_frame(const cgd_sink *sink, const cgd_report *report, size_t target)
{
    (void)sink, (void)report, (void)target;
}

static void cgd_no_part(const cgd_sink *sink, cgd_page *page, const cgd_run *run)
{
    (void)sink, (void)page, (void)run;
}

static void cgd_snapshot_part(const cgd_sink *sink, cgd_page *page, const cgd_run *run)
{
    (void)run;
    cgd_write_snapshot(page->d, page->style, sink);
}

void cgd_write_opening(const cgd_sink *sink, const cgd_report *report, size_t target)
{
    const cgd_format format = report->plan->targets[target].style.format;

    CGD_FORMATS(CALL_OPENING)
}

void cgd_write_part(const cgd_sink *sink, cgd_page *page, const cgd_run *run)
{
    const cgd_format format = page->style->format;

    CGD_FORMATS(CALL_PART)
}

void cgd_write_ending(const cgd_sink *sink, const cgd_report *report, size_t target)
{
    const cgd_format format = report->plan->targets[target].style.format;

    CGD_FORMATS(CALL_ENDING)
}
