#include "report/intake.h"

#include "base/arith.h"
#include "base/mem.h"
#include "report/writers.h"

static void separate(cgd_report *report, size_t target)
{
    const cgd_target *const to = &report->plan->targets[target];

    if (report->parts_written[target]++ > 0) {
        cgd_put(to->sink, cgd_separator_of(to->style.format));
    } else {
        cgd_write_opening(to->sink, report, target);
    }
}

void cgd_begin_part(cgd_report *report, size_t target)
{
    if (report->series != NULL && report->parts_written[target] == 0) {
        separate(report->series, target);
    }
    separate(report, target);
}

void cgd_keep_text(void *context, const char *text, size_t length)
{
    cgd_report *const report = context;
    const size_t end = report->pool_used + report->text_length;

    if (end + length < report->pool_size) {
        memcpy(report->pool + end, text, length);
    }
    report->text_length = cgd_smaller(report->text_length + length, report->pool_size);
}

uint32_t cgd_close_text(cgd_report *report, size_t most_used)
{
    const size_t start = report->pool_used;
    const size_t length = report->text_length;

    report->text_length = 0;
    if (length == 0 || start + length >= most_used) {
        report->is_cut = report->is_cut || length > 0;
        return 0;
    }
    report->pool[start + length] = '\0';
    report->pool_used += length + 1;
    return (uint32_t)start;
}

/* Parts are large, and matter less than a verdict; least of all, those of a benchmark that passed.
 */
static size_t room_for(const cgd_report *report, const cgd_facts *facts, size_t text)
{
    return text < CGD_TEXT_PARTS          ? report->pool_size
           : facts->outcome != CGD_PASSED ? report->pool_size / 4 * 3
                                          : report->pool_size / 2;
}

/* Takes bytes up to the end of the current text, and gives their number. */
static size_t take_text(cgd_report *report, const char *bytes, size_t size)
{
    cgd_measured *const benchmark = &report->benchmarks[report->count];
    const size_t text = report->texts_taken;
    const size_t target = text - CGD_TEXT_PARTS;
    const bool is_kept = text < CGD_TEXT_PARTS || cgd_is_for_people(report->plan, target);
    cgd_span run = {bytes, 0};

    while (run.length < size && bytes[run.length] != '\0') {
        run.length++;
    }
    if (is_kept) {
        cgd_keep_text(report, bytes, run.length);
    } else if (run.length > 0) {
        if (!report->is_in_part) {
            cgd_begin_part(report, target);
        }
        report->is_in_part = true;
        cgd_put_span(report->plan->targets[target].sink, run);
    }
    if (run.length == size) {
        return size;
    }
    benchmark->texts[text] = cgd_close_text(report, room_for(report, &benchmark->facts, text));
    report->is_in_part = false;
    report->texts_taken++;
    return run.length + 1;
}

void cgd_take_bytes(void *context, const char *bytes, size_t size)
{
    cgd_report *const report = context;
    cgd_facts *const facts = &report->benchmarks[report->count].facts;
    size_t at = cgd_smaller(size, sizeof *facts - report->facts_taken);

    memcpy((char *)facts + report->facts_taken, bytes, at);
    report->facts_taken += at;
    while (at < size && report->texts_taken < CGD_TEXT_PARTS + report->plan->target_count) {
        at += take_text(report, bytes + at, size - at);
    }
}
