#include "read/folded/folded.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "config.h"

/* More than a frame's offset and annotation, and the count after them, can take. */
#define LONGEST_LINE_END 64U

#define LONGEST_SHARED_START 8192U

/* Takes the count off a line's last window. */
static cgd_number cut_count(cgd_span *line, uint64_t *count)
{
    size_t start = line->length;

    while (start > 0 && cgd_is_digit(line->text[start - 1])) {
        start--;
    }
    cgd_span digits = cgd_after(*line, start);

    if (start < 2 || !cgd_is_blank(line->text[start - 1])) {
        return CGD_NO_NUMBER;
    }
    line->length = start;
    return cgd_eat_number(&digits, count);
}

static bool ends_in_count(cgd_span text)
{
    uint64_t count = 0;

    text = cgd_trim_end(text);
    return cut_count(&text, &count) != CGD_NO_NUMBER;
}

bool cgd_folded_probe(const cgd_piece *line)
{
    return (!line->last || ends_in_count(line->text)) && !cgd_is_other_text(line->text);
}

/* Tools mark the frames of the kernel, of a JIT and so on for their colours: "read_[k]". */
static void add_frame(cgd_capture *capture, cgd_span frame)
{
    cgd_piece name = {cgd_trim(frame), true};

    if (name.text.length > 4 && name.text.text[name.text.length - 3] == '[' &&
        cgd_starts_one_of(cgd_after(name.text, name.text.length - 4), "_[k]|_[j]|_[i]|_[w]|") !=
            0) {
        name.text.length -= 4;
    }
    name.text = cgd_bare_symbol(name.text);
    cgd_capture_name(capture, &name, 0);
    cgd_stack_add(&capture->stack, capture->records, cgd_before(frame, 0));
}

/* Adds the frames that a ';' ends, and gives the rest. Without a use for calls, only a frame whose
 * name is already begun needs that name. */
static cgd_span add_callers(cgd_capture *capture, cgd_span text)
{
    const size_t callers = cgd_past_last(text, ';');
    const bool names_all = capture->stack.frames != NULL || capture->continues_line;

    for (size_t at = 0; names_all && at < callers && cgd_ok(capture->fault);) {
        const cgd_span rest = cgd_after(text, at);
        const size_t length = cgd_find_byte(rest, ';');

        add_frame(capture, cgd_before(rest, length));
        at += length + 1;
    }
    capture->stack.depth += !names_all && callers > 0;
    return cgd_after(text, callers);
}

/* Sorted lines start alike. Keeps the frames that this one shares with the last, and gives the
 * rest. */
static cgd_span skip_shared_frames(cgd_folded *folded, cgd_capture *capture, cgd_span text)
{
    const size_t most = cgd_smaller(folded->previous_length, text.length);
    size_t same = 0;

    while (same + 8 <= most &&
           cgd_load_word(text.text + same) == cgd_load_word(folded->previous + same)) {
        same += 8;
    }
    folded->previous_length = cgd_smaller(text.length, LONGEST_SHARED_START);
    memcpy(folded->previous + same, text.text + same, folded->previous_length - same);
    for (size_t length = 0; (length = cgd_find_byte(text, ';') + 1) <= same; same -= length) {
        text = cgd_after(text, length);
        capture->stack.depth++;
    }
    return text;
}

static bool read_stack(cgd_folded *folded, cgd_capture *capture, const cgd_piece *window)
{
    cgd_piece leaf = *window;
    uint64_t count = 0;
    const cgd_number number = leaf.last ? cut_count(&leaf.text, &count) : CGD_NUMBER;

    if (number == CGD_NUMBER_OVERFLOWS) {
        cgd_fail_overflow(capture->fault);
    }
    if (!cgd_capture_records(capture) || number == CGD_NO_NUMBER) {
        capture->left = leaf.last ? 0 : LONGEST_LINE_END;
        return number != CGD_NO_NUMBER;
    }
    if (folded->has_two_counts && leaf.last) {
        folded->has_two_counts = ends_in_count(leaf.text);
    }
    if (CGD_FULL && folded->previous != NULL && !capture->continues_line) {
        leaf.text = skip_shared_frames(folded, capture, leaf.text);
    }
    leaf.text = add_callers(capture, leaf.text);
    if (leaf.last) {
        add_frame(capture, leaf.text);
        cgd_records_clear(capture->records);
        cgd_records_figure(capture->records, 0, count, false);
        cgd_stack_charge(&capture->stack, capture->records, CGD_ROOT_FIRST);
    } else if (leaf.text.length < window->text.length) {
        capture->left = leaf.text.length;
    } else {
        cgd_capture_name(capture, &leaf, LONGEST_LINE_END);
    }
    return true;
}

static void open_stacks(cgd_folded *folded, cgd_capture *capture)
{
    cgd_span held = {folded->held, folded->held_length};

    folded->held_length = 0;
    capture->continues_line = false;
    cgd_capture_open(capture, CGD_INPUT_FOLDED, "Count");
    if (cgd_capture_records(capture)) {
        cgd_stack_prepare(&capture->stack, capture->records);
    }
    if (CGD_FULL && capture->stack.open != NULL && folded->previous == NULL) {
        folded->previous = cgd_records_take(capture->records, LONGEST_SHARED_START);
    }
    folded->previous_length = 0;
    folded->has_two_counts = true;
    while (held.length > 0) {
        const cgd_piece line = {cgd_eat_field(&held, '\n'), true};

        (void)read_stack(folded, capture, &line);
    }
}

void cgd_folded_flush(cgd_folded *folded, cgd_capture *capture)
{
    if (folded->held_length > 0) {
        open_stacks(folded, capture);
    }
    if (capture->kind == CGD_INPUT_FOLDED && cgd_capture_records(capture) &&
        folded->has_two_counts) {
        cgd_fail(capture->fault, CGD_UNSUPPORTED,
                 "every line has two counts, as from difffolded; give each side's own stacks, or "
                 "end no name in a number");
        cgd_fault_locate(capture->fault, 0);
    }
}

bool cgd_folded_push(cgd_folded *folded, cgd_capture *capture, const cgd_piece *window)
{
    const cgd_span text = window->text;
    const bool is_closed = capture->stage == CGD_CAPTURE_CLOSED;

    if ((is_closed || !window->last) && !cgd_folded_probe(window)) {
        return false;
    }
    if (is_closed && window->last && text.length < sizeof folded->held - folded->held_length) {
        memcpy(folded->held + folded->held_length, text.text, text.length);
        folded->held_length += text.length;
        folded->held[folded->held_length++] = '\n';
        return true;
    }
    if (is_closed) {
        open_stacks(folded, capture);
    }
    return read_stack(folded, capture, window);
}

void cgd_folded_refuse(cgd_fault *fault, cgd_status status)
{
    cgd_fail(fault, status,
             "not a stack and a whole count, as each line of folded stacks is; fix or remove it");
}
