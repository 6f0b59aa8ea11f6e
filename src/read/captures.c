#include "read/captures.h"

#include "base/mem.h"
#include "read/formats.h"
#include "read/stamps.h"
#include "read/trial.h"

#define MARKS "Base output:|Candidate output:|" CGD_BEGIN_MARK "|# cgdelta end|"

typedef enum { NO_MARK, BASE_FRAME, CAND_FRAME, BEGIN_MARK, END_MARK } capture_mark;

cgd_input_kind cgd_captures_kind(const cgd_captures *captures)
{
    return captures->readers != NULL ? captures->readers->capture.kind : CGD_INPUT_UNKNOWN;
}

void cgd_captures_begin(cgd_captures *captures)
{
    const cgd_captures fresh = {.readers = captures->readers};

    *captures = fresh;
    cgd_trial_reset(captures);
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
        !cgd_has_open_capture(captures)) {
        cgd_folded_refuse(feed->fault, CGD_DAMAGED);
        cgd_fault_locate(feed->fault, captures->misfit);
    }
    captures->misfit = mark == BEGIN_MARK ? 0 : captures->misfit;
    if (mark == END_MARK ||
        (mark != BEGIN_MARK && (before == CGD_AFTER_FRAME || captures->stands))) {
        cgd_trial_close(captures);
    } else {
        cgd_trial_give_up(captures);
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

static cgd_capture_readers *take_readers(cgd_captures *captures, cgd_feed *feed,
                                         const cgd_piece *line)
{
    if (captures->readers == NULL &&
        ((CGD_WITH_CAPTURES && cgd_qemu_probe(line->text)) ||
         (CGD_WITH_CAPTURES && cgd_perf_probe(line->text)) ||
         (CGD_WITH_CAPTURES && !captures->is_not_folded && cgd_folded_probe(line))) &&
        !cgd_is_other_text(line->text)) {
        cgd_capture_readers *const readers = cgd_records_take(feed->records, sizeof *readers);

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
    cgd_capture_readers *const readers = captures->readers;
    cgd_capture *const capture = &readers->capture;

    if (capture->kind != CGD_INPUT_FOLDED && readers->folded.held_length == 0) {
        return;
    }
    captures->misfit = capture->feed->lines.number;
    if (captures->stands ||
        (capture->stage == CGD_CAPTURE_RECORDING && capture->checkpoint == NULL)) {
        cgd_folded_refuse(capture->fault, CGD_DAMAGED);
    }
    cgd_trial_give_up(captures);
}

/* Until a document is open, each reader in turn may claim the line. */
static bool offer_window(cgd_captures *captures, const cgd_piece *window)
{
    cgd_capture_readers *const readers = captures->readers;
    cgd_capture *const capture = &readers->capture;
    bool is_taken = false;

    if (CGD_WITH_CAPTURES &&
        (capture->kind == CGD_INPUT_UNKNOWN || capture->kind == CGD_INPUT_QEMU)) {
        is_taken = cgd_qemu_push(&readers->qemu, capture, window);
    }
    if (CGD_WITH_CAPTURES &&
        (capture->kind == CGD_INPUT_UNKNOWN || capture->kind == CGD_INPUT_PERF)) {
        is_taken = cgd_perf_push(&readers->perf, capture, window);
    }
    if (capture->kind == CGD_INPUT_QEMU || capture->kind == CGD_INPUT_PERF) {
        readers->folded.held_length = 0;
        return is_taken;
    }
    if (CGD_WITH_CAPTURES && !captures->is_not_folded) {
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
    const bool is_first = !cgd_has_open_capture(captures) &&
                          (captures->readers == NULL || captures->readers->folded.held_length == 0);

    if (CGD_WITH_TEXT && (is_first || captures->has_stamps)) {
        const cgd_span whole = line->text;

        line->text = cgd_skip_stamps(whole);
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
        return line->last && cgd_has_open_capture(captures) && !is_valgrinds;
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
    if (CGD_WITH_TEXT && was_verbatim && feed->lines.margin.length == 0) {
        line->text = cgd_margin_strip(&feed->lines.margin, line->text, true);
    }
    if (cgd_starts(line->text, "events:") || cgd_contains(line->text, "Events shown:") ||
        cgd_contains(line->text, " PROGRAM TOTALS")) {
        cgd_trial_give_up(captures);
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
                               : captures->owns_line && captures->readers != NULL &&
                                     offer_window(captures, &line);
    }
    captures->owns_line = is_taken && captures->readers != NULL;
    if (captures->readers != NULL && !cgd_ok(feed->fault)) {
        cgd_trial_defer_failure(captures->readers);
    }
    if (captures->owns_line) {
        *left = captures->readers->capture.left;
        feed->lines.tidying = cgd_has_open_capture(captures) ? CGD_TIDY_VERBATIM : CGD_TIDY_SEEKING;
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
    if (CGD_WITH_CAPTURES && captures->readers != NULL && !captures->stands &&
        !cgd_has_open_capture(captures)) {
        cgd_qemu_refuse_listings(&captures->readers->qemu, feed->fault);
    }
    if (cgd_ok(feed->fault)) {
        cgd_trial_close(captures);
    }
}

void cgd_captures_blame(const cgd_captures *captures, cgd_fault *fault)
{
    if (CGD_WITH_CAPTURES && captures->misfit != 0) {
        cgd_folded_refuse(fault, CGD_NOT_PROFILE);
        cgd_fault_locate(fault, captures->misfit);
    }
}
