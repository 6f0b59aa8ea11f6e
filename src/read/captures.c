#include "read/captures.h"

#include "base/mem.h"
#include "read/folded/folded.h"
#include "read/formats.h"
#include "read/perf/perf.h"
#include "read/qemu/qemu.h"

#define MARKS "Base output:|Candidate output:|" CGD_BEGIN_MARK "|# cgdelta end|"

typedef enum { NO_MARK, BASE_FRAME, CAND_FRAME, BEGIN_MARK, END_MARK } capture_mark;

typedef struct cgd_capture_readers {
    cgd_capture capture;
    cgd_qemu qemu;
    cgd_perf perf;
    cgd_folded folded;
} capture_readers;

cgd_input_kind cgd_captures_kind(const cgd_captures *captures)
{
    return captures->readers != NULL ? captures->readers->capture.kind : CGD_INPUT_UNKNOWN;
}

static bool has_open_capture(const cgd_captures *captures)
{
    return captures->readers != NULL && captures->readers->capture.stage != CGD_CAPTURE_CLOSED;
}

/* Forgets what the readers held of a document, but not the memory that they took. */
static void reset_readers(cgd_captures *captures)
{
    capture_readers *const readers = captures->readers;

    if (readers != NULL) {
        readers->capture.stage = CGD_CAPTURE_CLOSED;
        readers->capture.kind = captures->stands ? readers->capture.kind : CGD_INPUT_UNKNOWN;
        readers->capture.checkpoint = NULL;
        readers->capture.deferred.status = CGD_OK;
        readers->capture.feed->lines.tidying = CGD_TIDY_SEEKING;
        memset(&readers->qemu.log, 0, sizeof readers->qemu.log);
        readers->perf.stage = CGD_PERF_BETWEEN;
        readers->folded.held_length = 0;
    }
}

void cgd_captures_begin(cgd_captures *captures)
{
    const cgd_captures fresh = {.readers = captures->readers};

    *captures = fresh;
    reset_readers(captures);
}

/* Takes back what was recorded, and with it the memory that was taken. */
static void undo_records(capture_readers *readers)
{
    cgd_capture *const capture = &readers->capture;

    cgd_records_restore(capture->records, capture->checkpoint);
    capture->checkpoint = NULL;
    capture->stage = CGD_CAPTURE_DRY;
    memset(&capture->stack, 0, sizeof capture->stack);
    memset(&readers->qemu.blocks, 0, sizeof readers->qemu.blocks);
    memset(&readers->perf.samples, 0, sizeof readers->perf.samples);
}

static void defer_failure(capture_readers *readers)
{
    cgd_capture *const capture = &readers->capture;
    cgd_fault *const fault = capture->fault;

    if (capture->checkpoint != NULL) {
        undo_records(readers);
    }
    if (capture->stage == CGD_CAPTURE_DRY) {
        cgd_fault_locate(fault, capture->feed->lines.number);
        if (capture->deferred.status == CGD_OK) {
            capture->deferred = fault->error;
        }
        fault->error.status = CGD_OK;
    }
}

/* The lines so far were no capture after all. */
static void give_up_capture(cgd_captures *captures)
{
    capture_readers *const readers = captures->readers;

    if (has_open_capture(captures)) {
        if (readers->capture.checkpoint != NULL) {
            undo_records(readers);
        }
        if (readers->capture.stage == CGD_CAPTURE_RECORDING) {
            cgd_fail(readers->capture.fault, CGD_DAMAGED,
                     "this does not go with the lines before it; remove one or the other");
        }
    }
    reset_readers(captures);
}

static void close_capture(cgd_captures *captures)
{
    capture_readers *const readers = captures->readers;

    if (CGD_WITH_FOLDED && readers != NULL) {
        cgd_folded_flush(&readers->folded, &readers->capture);
    }
    if (has_open_capture(captures)) {
        cgd_capture *const capture = &readers->capture;
        const cgd_document document = {.events = capture->event};

        if (capture->deferred.status != CGD_OK) {
            capture->fault->error = capture->deferred;
        } else if (capture->stage == CGD_CAPTURE_DRY) {
            cgd_records_open(capture->records, &document); /* which says what is amiss */
        } else if (CGD_WITH_QEMU && capture->kind == CGD_INPUT_QEMU) {
            cgd_qemu_close(&readers->qemu, capture);
        } else if (CGD_WITH_PERF && capture->kind == CGD_INPUT_PERF) {
            cgd_perf_close(&readers->perf, capture);
        }
        (void)cgd_records_close(capture->records);
        captures->stands = true;
    }
    reset_readers(captures);
}

static void refuse_open_end(const cgd_captures *captures, cgd_fault *fault)
{
    if (captures->marking == CGD_AWAITS_END) {
        cgd_fail(fault, CGD_CUT_SHORT, "cut short before '# cgdelta end'; capture it again");
    }
}

/* Gives whether the line is done with. Valgrind's reader needs the frames, until a capture stands.
 */
static bool read_mark(cgd_captures *captures, cgd_feed *feed, capture_mark mark)
{
    const cgd_marking before = captures->marking;

    if (mark != END_MARK) {
        refuse_open_end(captures, feed->fault);
    }
    if (mark == END_MARK && before == CGD_AWAITS_END && captures->misfit != 0 &&
        !has_open_capture(captures)) {
        cgd_folded_refuse(feed->fault, CGD_DAMAGED);
        cgd_fault_locate(feed->fault, captures->misfit);
    }
    captures->misfit = mark == BEGIN_MARK ? 0 : captures->misfit;
    if (mark == END_MARK ||
        (mark != BEGIN_MARK && (before == CGD_AFTER_FRAME || captures->stands))) {
        close_capture(captures);
    } else {
        give_up_capture(captures);
    }
    captures->is_not_folded = false;
    captures->marking = mark == BEGIN_MARK         ? CGD_AWAITS_END
                        : before >= CGD_AWAITS_END ? CGD_AFTER_END
                        : mark == END_MARK         ? CGD_UNMARKED
                                                   : CGD_AFTER_FRAME;
    if (mark >= BEGIN_MARK) {
        return true;
    }
    if (CGD_WITH_VALGRIND && !captures->stands) {
        return false;
    }
    cgd_records_frame(feed->records, mark == BASE_FRAME ? CGD_BASE : CGD_CAND);
    return true;
}

/* Drops the words that a terminal, a log or a mail puts first: "[12:00:01.5]", "2025-01-31", ">".
 */
static cgd_span skip_stamps(cgd_span line)
{
    while (!cgd_starts(line, "--")) {
        cgd_span rest = line;
        bool is_stamp = false;

        for (uint32_t found = 1; found != 0; is_stamp = is_stamp || (found != 0 && found <= 4)) {
            found = cgd_eat_one_of(&rest, ":|>|]|-|[ |[|.|,|/|+|T|Z|0|1|2|3|4|5|6|7|8|9|");
            while (found == 5 && cgd_eat(&rest, " ")) {
            }
        }
        if (!is_stamp || rest.text[-1] == ':' || (rest.length > 0 && !cgd_is_blank(rest.text[0]))) {
            break;
        }
        line = cgd_trim(rest);
    }
    return line;
}

static capture_readers *take_readers(cgd_captures *captures, cgd_feed *feed, const cgd_piece *line)
{
    if (captures->readers == NULL &&
        ((CGD_WITH_QEMU && cgd_qemu_probe(line->text)) ||
         (CGD_WITH_PERF && cgd_perf_probe(line->text)) ||
         (CGD_WITH_FOLDED && !captures->is_not_folded && cgd_folded_probe(line))) &&
        !cgd_is_other_text(line->text)) {
        capture_readers *const readers = cgd_records_take(feed->records, sizeof *readers);

        if (readers == NULL) {
            cgd_fail_memory(feed->fault);
            return NULL;
        }
        captures->readers = memset(readers, 0, sizeof *readers);
        readers->capture.feed = feed;
        readers->capture.records = feed->records;
        readers->capture.fault = feed->fault;
    }
    return captures->readers;
}

/* One line that is not a stack and a count rules folded stacks out. */
static void rule_out_folded(cgd_captures *captures)
{
    capture_readers *const readers = captures->readers;
    cgd_capture *const capture = &readers->capture;

    if (capture->kind != CGD_INPUT_FOLDED && readers->folded.held_length == 0) {
        return;
    }
    captures->misfit = capture->feed->lines.number;
    if (captures->stands ||
        (capture->stage == CGD_CAPTURE_RECORDING && capture->checkpoint == NULL)) {
        cgd_folded_refuse(capture->fault, CGD_DAMAGED);
    }
    give_up_capture(captures);
}

/* Until a document is open, each reader in turn may claim the line. */
static bool offer_window(cgd_captures *captures, const cgd_piece *window)
{
    capture_readers *const readers = captures->readers;
    cgd_capture *const capture = &readers->capture;
    bool is_taken = false;

    if (CGD_WITH_QEMU && (capture->kind == CGD_INPUT_UNKNOWN || capture->kind == CGD_INPUT_QEMU)) {
        is_taken = cgd_qemu_push(&readers->qemu, capture, window);
    }
    if (CGD_WITH_PERF && (capture->kind == CGD_INPUT_UNKNOWN || capture->kind == CGD_INPUT_PERF)) {
        is_taken = cgd_perf_push(&readers->perf, capture, window);
    }
    if (capture->kind == CGD_INPUT_QEMU || capture->kind == CGD_INPUT_PERF) {
        readers->folded.held_length = 0;
        return is_taken;
    }
    if (CGD_WITH_FOLDED && !captures->is_not_folded) {
        if (cgd_folded_push(&readers->folded, capture, window)) {
            return true;
        }
        rule_out_folded(captures);
    }
    return false;
}

/* A log whose lines end in numbers is like folded stacks under time stamps, but for the ';'. */
static bool read_first_window(cgd_captures *captures, cgd_feed *feed, cgd_piece *line)
{
    const bool is_first = !has_open_capture(captures) &&
                          (captures->readers == NULL || captures->readers->folded.held_length == 0);

    if (CGD_WITH_PASTED && (is_first || captures->has_stamps)) {
        const cgd_span whole = line->text;

        line->text = skip_stamps(whole);
        if (is_first) {
            captures->has_stamps = line->text.text != whole.text;
            captures->is_not_folded |= captures->has_stamps && line->text.length > 0 &&
                                       !cgd_contains(whole, ";") &&
                                       captures->marking == CGD_UNMARKED && !cgd_starts(whole, ">");
        }
    }
    if (cgd_at(line->text, 0) == '#' || line->text.length == 0) {
        const bool is_valgrinds = line->text.length > 0 && cgd_opens_document(line->text);

        if (captures->readers != NULL) {
            captures->readers->perf.follows_blank = true;
        }
        return line->last && has_open_capture(captures) && !is_valgrinds;
    }
    if (take_readers(captures, feed, line) != NULL && offer_window(captures, line)) {
        return true;
    }
    captures->is_not_folded = true;
    if (captures->marking == CGD_AWAITS_END && captures->misfit == 0) {
        captures->misfit = feed->lines.number;
    }
    return false;
}

/* A line that no capture claims is Valgrind's to look at, which ends a trial if it has a profile.
 */
static void pass_on(cgd_captures *captures, cgd_feed *feed, cgd_piece *line, bool was_verbatim)
{
    if (CGD_WITH_PASTED && was_verbatim && feed->lines.margin.length == 0) {
        line->text = cgd_margin_strip(&feed->lines.margin, line->text, true);
    }
    if (cgd_starts(line->text, "events:") || cgd_contains(line->text, "Events shown:") ||
        cgd_contains(line->text, " PROGRAM TOTALS")) {
        give_up_capture(captures);
    }
}

static capture_mark find_mark(cgd_span line)
{
    const char first = cgd_at(line, 0);

    return first == '#' || first == 'B' || first == 'C'
               ? (capture_mark)cgd_starts_one_of(line, MARKS)
               : NO_MARK;
}

bool cgd_captures_push(cgd_captures *captures, cgd_feed *feed, cgd_piece *window, bool starts_line,
                       size_t *left)
{
    const bool was_verbatim = feed->lines.tidying == CGD_TIDY_VERBATIM;
    cgd_piece line = {window->last ? cgd_trim_end(window->text) : window->text, window->last};
    capture_mark mark = starts_line ? find_mark(line.text) : NO_MARK;
    bool is_taken = false;

    if (feed->needs->has_document && cgd_captures_kind(captures) == CGD_INPUT_UNKNOWN) {
        return false;
    }
    if (captures->readers != NULL) {
        captures->readers->capture.continues_line = !starts_line;
        captures->readers->capture.left = 0;
    }
    if (mark == NO_MARK && captures->marking != CGD_AFTER_END) {
        is_taken = starts_line ? read_first_window(captures, feed, &line)
                               : captures->owns_line && offer_window(captures, &line);
    }
    captures->owns_line = is_taken && captures->readers != NULL;
    if (captures->readers != NULL && !cgd_ok(feed->fault)) {
        defer_failure(captures->readers);
    }
    if (is_taken) {
        *left = captures->readers->capture.left;
        feed->lines.tidying = has_open_capture(captures) ? CGD_TIDY_VERBATIM : CGD_TIDY_SEEKING;
        return true;
    }
    if (mark == NO_MARK && !captures->stands) {
        pass_on(captures, feed, window, was_verbatim && starts_line);
    }
    return mark != NO_MARK ? read_mark(captures, feed, mark) : captures->stands;
}

void cgd_captures_end(cgd_captures *captures, cgd_feed *feed)
{
    if (feed->needs->has_document && cgd_captures_kind(captures) == CGD_INPUT_UNKNOWN) {
        return;
    }
    refuse_open_end(captures, feed->fault);
    if (CGD_WITH_QEMU && captures->readers != NULL && !captures->stands &&
        !has_open_capture(captures)) {
        cgd_qemu_refuse_listings(&captures->readers->qemu, feed->fault);
    }
    if (cgd_ok(feed->fault)) {
        close_capture(captures);
    }
}

void cgd_captures_blame(const cgd_captures *captures, cgd_fault *fault)
{
    if (CGD_WITH_FOLDED && captures->misfit != 0) {
        cgd_folded_refuse(fault, CGD_NOT_PROFILE);
        cgd_fault_locate(fault, captures->misfit);
    }
}
