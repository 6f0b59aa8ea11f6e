/* Folded stacks: "main;parse;lex 120". */
#include "read/formats.h"
#include "read/stacks.h"

/* Counts with decimals are read in thousandths, as an event of their own, so sums stay exact. */
#define WHOLE_EVENT "Count"
#define THOUSANDTHS_EVENT "milliCount"
#define DECIMALS 3U

typedef struct {
    cgd_feed *feed;
    cgd_stacks stacks;
    bool has_decimals;   /* in the first lines of this document, or of an earlier one */
    bool has_two_counts; /* on every line so far */
    bool is_comment;     /* the line being read */
    bool is_in_name;     /* the window starts inside a frame */
} folded_reader;

/* ---- Counts ---- */

/* Takes the count off the line's end, and gives its text; empty if there is none. */
static inline cgd_span cut_count(cgd_span *line)
{
    size_t start = line->length;
    size_t points = 0;

    for (; start > 0; start--) {
        const char byte = line->text[start - 1];

        if (!cgd_is_digit(byte) && (byte != '.' || points++ > 0)) {
            break;
        }
    }
    const cgd_span count = cgd_after(*line, start);

    if (start == 0 || !cgd_is_blank(line->text[start - 1]) || !cgd_is_digit(cgd_at(count, 0)) ||
        count.text[count.length - 1] == '.') {
        return cgd_before(count, 0);
    }
    line->length = start - 1;
    return count;
}

bool cgd_ends_in_count(cgd_span line)
{
    return cut_count(&line).length > 0;
}

bool cgd_is_comment(cgd_span line)
{
    cgd_eat_blanks(&line);
    return line.length == 0 ||
           (line.text[0] == '#' && (cgd_is_blank(cgd_at(line, 1)) || !cgd_contains(line, ";")));
}

void cgd_folded_refuse(cgd_fault *fault, cgd_status status)
{
    cgd_fail(fault, status,
             "not a stack and a count, as each line of folded stacks is; fix or remove it");
}

/* Adds a digit. A count that passes 63 bits stays past them, and is refused when it is charged. */
static inline uint64_t add_digit(uint64_t count, char digit)
{
    return count > INT64_MAX / 10 ? UINT64_MAX : count * 10U + (uint8_t)(digit - '0');
}

static inline uint64_t read_count(const folded_reader *folded, cgd_span text)
{
    uint64_t count = 0;
    size_t at = 0;

    for (; at < text.length && text.text[at] != '.'; at++) {
        count = add_digit(count, text.text[at]);
    }
    for (size_t place = 0; folded->has_decimals && place < DECIMALS; place++) {
        count = add_digit(count, (char)(++at < text.length ? text.text[at] : '0'));
    }
    while (++at < text.length) {
        if (text.text[at] != '0') {
            cgd_fail(folded->feed->fault, CGD_UNSUPPORTED,
                     "this count has over three decimals, or the first lines had none; make all "
                     "counts whole");
        }
    }
    return count;
}

/* ---- Frames ---- */

/* "name:12" loses its line. */
static uint32_t cut_line_number(cgd_span *text)
{
    const size_t start = cgd_past_last(*text, ':');
    cgd_span digits = cgd_after(*text, start);
    uint64_t number = 0;

    if (start < 2 || cgd_eat_number(&digits, &number) != CGD_NUMBER || digits.length > 0 ||
        number > UINT32_MAX) {
        return 0;
    }
    text->length = start - 1;
    return (uint32_t)number;
}

/* py-spy writes "grind (mill.py:12)", or without lines, "grind (mill.py)" or "f (<string>)". */
static void cut_source(cgd_frame_text *frame)
{
    cgd_span *const name = &frame->function;
    size_t start = name->length;

    if (cgd_at(*name, start - 1) != ')') {
        return;
    }
    for (size_t open = 1; open > 0 && --start > 1;) {
        open += name->text[start - 1] == ')';
        open -= name->text[start - 1] == '(';
    }
    if (start < 3 || name->text[start - 2] != ' ') {
        return;
    }
    const cgd_span inside = {name->text + start, name->length - start - 1};
    cgd_span file = inside;
    const uint32_t line = cut_line_number(&file);

    if (file.length < inside.length || cgd_ends(file, ".py") || cgd_starts(file, "<")) {
        frame->file = file;
        frame->line = line;
        name->length = start - 2;
    }
}

/* Tools mark a frame for its colour: of the kernel, inlined, or by the JIT's tier, as in
 * "read_[k]". Before such a mark, async-profiler may put a line. */
static void cut_annotation(cgd_frame_text *frame)
{
    cgd_span *const name = &frame->function;

    if (name->length > 4 && cgd_starts_one_of(cgd_after(*name, name->length - 4),
                                              "_[k]|_[j]|_[i]|_[w]|_[0]|_[1]|") != 0) {
        name->length -= 4;
        frame->line = cut_line_number(name);
    }
}

static void add_frame(folded_reader *folded, cgd_span text)
{
    cgd_frame_text frame = {
        folded->is_in_name ? cgd_trim_end(text) : cgd_trim(text), {"", 0}, {"", 0}, 0};

    cut_annotation(&frame);
    cut_source(&frame);
    cgd_stacks_add(&folded->stacks, &frame);
    folded->is_in_name = false;
}

static bool has_open_bracket(cgd_span text)
{
    size_t open = 0;

    for (size_t at = 0; at < text.length; at++) {
        open += text.text[at] == '[';
        open -= text.text[at] == ']' && open > 0;
    }
    return open > 0;
}

/* Up to the first ';' that is not an array's, as in Rust's "<[u8; 32] as Digest>::fold". */
static size_t frame_length(cgd_span text)
{
    size_t length = cgd_find_byte(text, ';');

    while (cgd_at(text, length + 1) == ' ' && has_open_bracket(cgd_before(text, length))) {
        length += 1 + cgd_find_byte(cgd_after(text, length + 1), ';');
    }
    return length;
}

/* Adds the frames that a ';' ends before the last `reserve` bytes, and gives the rest. */
static cgd_span add_callers(folded_reader *folded, cgd_span text, size_t reserve)
{
    for (size_t length = 0; (length = frame_length(text)) + reserve < text.length;) {
        if (!cgd_stacks_want_callers(&folded->stacks) && !folded->is_in_name) {
            folded->stacks.depth++;
        } else {
            add_frame(folded, cgd_before(text, length));
        }
        text = cgd_after(text, length + 1);
    }
    return text;
}

/* ---- Lines ---- */

/* Of a frame that fills the window, a quarter waits: it may be its file, or the line's count. */
static size_t read_unended(folded_reader *folded, cgd_span window)
{
    const cgd_piece rest = {add_callers(folded, window, 1), false};

    if (rest.text.length < window.length || !cgd_ok(folded->feed->fault)) {
        return rest.text.length;
    }
    folded->is_in_name = true;
    return cgd_name_function(folded->feed->records, &rest, folded->feed->lines.capacity / 4);
}

static size_t push_folded(void *state, const cgd_piece *window)
{
    folded_reader *const folded = state;
    cgd_span text = window->text;

    if (!folded->feed->lines.continues) {
        folded->is_comment = cgd_is_comment(text);
    }
    if (folded->is_comment) {
        return 0;
    }
    if (!window->last) {
        return read_unended(folded, text);
    }
    const cgd_span count = cut_count(&text);

    if (count.length == 0) {
        cgd_folded_refuse(folded->feed->fault, CGD_DAMAGED);
        return 0;
    }
    const uint64_t cost = read_count(folded, count);

    folded->has_two_counts = folded->has_two_counts && cgd_ends_in_count(cgd_trim_end(text));
    add_frame(folded, add_callers(folded, text, 0));
    cgd_stacks_charge(&folded->stacks, 0, cost);
    return 0;
}

static void recall_frames(folded_reader *folded, cgd_span text)
{
    cgd_stacks *const stacks = &folded->stacks;

    for (;;) {
        size_t length = cgd_stacks_recall(stacks, text, ';');

        if (stacks->missed != 0) {
            const bool is_plain = !has_open_bracket(cgd_before(text, length));

            length = frame_length(text);
            add_frame(folded, cgd_before(text, length));
            if (is_plain) {
                cgd_stacks_remember(stacks);
            }
        }
        if (length == text.length) {
            return;
        }
        text = cgd_after(text, length + 1);
    }
}

/* Takes the lines that start plainly and end in a count. */
static size_t skim_folded(void *state, cgd_span text)
{
    folded_reader *const folded = state;
    cgd_lines *const lines = &folded->feed->lines;
    cgd_span rest = text;

    while (folded->stacks.remembers && !folded->has_two_counts && cgd_ok(folded->feed->fault)) {
        cgd_span line;
        const size_t length = cgd_skim_line(lines, rest, &line);
        const cgd_span count = cut_count(&line);

        if (length == 0 || count.length == 0 || !cgd_starts_plainly(line)) {
            break;
        }
        const uint64_t cost = read_count(folded, count);

        recall_frames(folded, line);
        cgd_stacks_charge(&folded->stacks, 0, cost);
        lines->number += cgd_ok(folded->feed->fault);
        rest = cgd_after(rest, length);
    }
    return text.length - rest.length;
}

static void begin_folded(void *state, cgd_feed *feed)
{
    folded_reader *const folded = state;

    for (cgd_span rest = feed->lead_in; rest.length > 0;) {
        cgd_span line = cgd_eat_field(&rest, '\n');

        folded->has_decimals |= !cgd_is_comment(line) && cgd_contains(cut_count(&line), ".");
    }
    const cgd_document document = {
        .events = cgd_span_of(folded->has_decimals ? THOUSANDTHS_EVENT : WHOLE_EVENT)};

    folded->feed = feed;
    folded->has_two_counts = true;
    cgd_records_open(feed->records, &document);
    if (cgd_ok(feed->fault)) {
        cgd_stacks_open(&folded->stacks, feed, CGD_ROOT_FIRST);
    }
}

static void end_folded(void *state)
{
    folded_reader *const folded = state;

    cgd_stacks_close(&folded->stacks);
    if (folded->has_two_counts) {
        cgd_fail(folded->feed->fault, CGD_UNSUPPORTED,
                 "every line has two counts, as from difffolded; give each side's own stacks, or "
                 "end no name in a number");
        cgd_fault_locate(folded->feed->fault, 0);
    }
}

void cgd_folded_reader(cgd_reader *reader)
{
    *reader = (cgd_reader){sizeof(folded_reader), begin_folded, push_folded,
                           CGD_FULL ? skim_folded : NULL, end_folded};
}
