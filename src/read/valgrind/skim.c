/* A mask of the line feeds in 64 bytes says where lines start, so no line waits for the one before
 * it to be parsed. A mask of a line's digits then says where its fields end. With the lowest bit on
 * the left, and $ for a line feed:
 *
 *     the text      +12 384$cfn=(7)$
 *     line feeds    .......1.......1
 *     field ends    ...1...1             of the first line
 *
 * The loop that does this calls nothing, so that all its state stays in registers. It stops at each
 * line that the records must see by itself. */
#include "read/valgrind/skim.h"

#include "base/arith.h"
#include "base/mem.h"
#include "input/newline.h"
#include "names/marks.h"
#include "read/valgrind/digits.h"
#include "read/valgrind/keys.h"
#include "store/records/shortcuts.h"

#define BLOCK 64U

/* Bytes may be read this far past the start of a line: two positions, then a block and a word. */
#define LONGEST_POSITION 19U
#define REACH (2U * LONGEST_POSITION + BLOCK + 8U)

/* A name's line is begun only with this much text left. */
#define NAME_REACH 32U

#define KEY(a, b, c, d)                                                                            \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

typedef struct {
    cgd_profile *profile;
    cgd_records *records;
    const cgd_needs *needs;
    cgd_call_run calls;
    uint64_t digit_sums; /* of the own costs in the current block */
    uint64_t sum;        /* of the others that have not been given */
    bool has_sum;
    bool is_plain;       /* costs need only be summed */
    bool is_simple;      /* and a line has only one */
    const char *figures; /* of the line at which the loop stopped, if it is one of costs */
} skimmer;

static inline uint64_t without_lowest(uint64_t bits)
{
    return bits & (bits - 1U);
}

/* A bit for each of the bytes after the first that is no digit, or lies beyond those tested. */
static inline uint64_t field_ends(const char *text)
{
    uint64_t digits = 1;

    for (uint32_t at = 0; at < 16; at += CGD_LANE_COUNT) {
        digits |= (uint64_t)cgd_lanes_bits(cgd_lanes_between(cgd_lanes_load(text + at), '0', '9'))
                  << at;
    }
    return ~digits;
}

static inline bool ends_line(const char *text)
{
    return text[0] == '\n' || (text[0] == '\r' && text[1] == '\n');
}

/* ---- A line of costs ---- */

/* A bit for each length that a position with this first byte may have: "*", "+1" or "1". */
static inline uint32_t position_lengths(char first)
{
    static const uint16_t lengths[] = {0x0002, 0xFFFC, 0,      0xFFFC, 0,      0,
                                       0xFFFE, 0xFFFE, 0xFFFE, 0xFFFE, 0xFFFE, 0xFFFE,
                                       0xFFFE, 0xFFFE, 0xFFFE, 0xFFFE};
    const uint32_t place = (uint8_t)first - (uint32_t)'*';

    return place < CGD_COUNT(lengths) ? lengths[place] : 0U;
}

/* The length of the position, if a space follows it; otherwise 0. */
static inline size_t position_length(const char *text, uint64_t ends)
{
    size_t length = cgd_lowest_bit(ends);

    if (text[length] == ' ') {
        return (position_lengths(text[0]) & ends & ~without_lowest(ends)) != 0 ? length : 0;
    }
    if (text[0] != '0' || text[1] != 'x') {
        return 0;
    }
    for (length = 2; cgd_is_hex(text[length]) && length < LONGEST_POSITION - 1;) {
        length++;
    }
    return length > 2 && text[length] == ' ' ? length : 0;
}

/* A bit for the first digit of each figure on the rest of the line; all bits if that is not plain.
 */
static inline uint64_t find_figures(const char *text, size_t columns)
{
    const uint64_t digits = cgd_bytes_between(text, '0', '9');
    const uint64_t others = ~(digits | cgd_bytes_among(text, ' ', ' ')) | UINT64_C(1)
                                                                              << (BLOCK - 1);
    const uint64_t ones = digits & ~others & (others - 1U);
    const uint64_t twos = ones & ones << 1;
    const uint64_t fours = twos & twos << 2;
    const uint64_t eights = fours & fours << 4;
    const uint64_t starts = ones & ~(ones << 1);

    return (eights & eights << (CGD_MOST_DIGITS - 7)) == 0 && cgd_bit_count(starts) <= columns &&
                   ends_line(text + cgd_lowest_bit(others))
               ? starts
               : UINT64_MAX;
}

static inline uint64_t figure_in_column(const char *text, uint64_t starts, size_t column)
{
    for (; column > 0; column--) {
        starts = without_lowest(starts);
    }
    return starts != 0 ? cgd_read_number(text + cgd_lowest_bit(starts)) : 0;
}

/* False if the line's number is not short and decimal. */
static inline bool follow_line(const skimmer *skim, const char *position, size_t length)
{
    const size_t sign = !cgd_is_digit(position[0]);

    if (skim->profile->line_position != skim->profile->positions || length > 8 ||
        position[1] == 'x') {
        return false;
    }
    cgd_profile_move(skim->profile, position[0],
                     length > sign ? cgd_read_digits(position + sign, (uint32_t)(length - sign))
                                   : 0);
    return true;
}

static inline bool take_call(skimmer *skim, uint64_t cost)
{
    if (skim->needs->calls &&
        !cgd_call_run_add(&skim->calls, skim->records, skim->profile->call_count, cost)) {
        return false;
    }
    skim->profile->after_calls = false;
    return true;
}

/* False if the line is left: to the records if `figures` is then set, else to the slow way. */
static inline bool take_costs(skimmer *skim, const char *line)
{
    const cgd_profile *const profile = skim->profile;

    if (profile->positions > 1) {
        const size_t address = position_length(line, field_ends(line));

        if (address == 0) {
            return false;
        }
        line += address + 1;
    }
    const uint64_t ends = field_ends(line);
    const size_t length = position_length(line, ends);
    const char *const figures = line + length + 1;
    const uint32_t digits = cgd_lowest_bit(without_lowest(ends)) - (uint32_t)length - 1;
    const bool is_short = skim->is_simple && digits - 1 < 8 && ends_line(figures + digits);
    const uint64_t starts = is_short ? 1 : find_figures(figures, skim->needs->columns);

    if (length == 0 || starts == UINT64_MAX ||
        (cgd_profile_follows_lines(profile) && !follow_line(skim, line, length))) {
        return false;
    }
    if (is_short && !profile->after_calls) {
        skim->digit_sums += cgd_align_digits(cgd_load_word(figures), digits);
        return skim->has_sum = true;
    }
    if (skim->is_plain) {
        const uint64_t cost = is_short
                                  ? cgd_read_digits(figures, digits)
                                  : figure_in_column(figures, starts, skim->needs->lone_column);

        if (!profile->after_calls) {
            skim->sum += cost;
            return skim->has_sum = true;
        }
        if (take_call(skim, cost)) {
            return true;
        }
    }
    skim->figures = figures;
    return false;
}

/* ---- A line with a key ---- */

/* `text` is the key's "=". */
static inline bool take_count(const skimmer *skim, const char *text)
{
    if (skim->needs->calls) {
        const uint32_t digits = cgd_lowest_bit(field_ends(text)) - 1;

        if (digits - 1 >= 8 || text[1 + digits] != ' ') {
            return false;
        }
        skim->profile->call_count = cgd_read_digits(text + 1, digits);
    }
    return skim->profile->has_calls = skim->profile->after_calls = true;
}

/* How many digits the id has, if the rest of the line is one such as "(7)"; otherwise 0. */
static inline uint32_t bare_id_digits(const char *text)
{
    const uint32_t digits = cgd_lowest_bit(field_ends(text)) - 1;

    return text[0] == '(' && digits <= 8 && text[1 + digits] == ')' && ends_line(text + 2 + digits)
               ? digits
               : 0;
}

static inline bool take_callee(const skimmer *skim, const char *text, cgd_name_kind kind,
                               bool is_wanted)
{
    const uint32_t digits = bare_id_digits(text);

    return digits != 0 && (!is_wanted || cgd_records_low_callee(skim->records, kind,
                                                                cgd_read_digits(text + 1, digits)));
}

/* False if the line is left. */
static inline bool take_keyed(const skimmer *skim, const char *line)
{
    const uint64_t word = cgd_load_word(line);
    const uint32_t key = (uint32_t)word;

    if (key == KEY('c', 'a', 'l', 'l')) {
        return line[4] == 's' && line[5] == '=' && take_count(skim, line + 5);
    }
    if (key == KEY('c', 'f', 'n', '=')) {
        return take_callee(skim, line + 4, CGD_FUNCTION, skim->needs->calls);
    }
    if (key == KEY('c', 'o', 'b', '=')) {
        return take_callee(skim, line + 4, CGD_OBJECT, skim->needs->calls);
    }
    if (key == KEY('c', 'f', 'i', '=') || key == KEY('j', 'f', 'i', '=')) {
        return !skim->records->counts_calls && bare_id_digits(line + 4) != 0;
    }
    if (key == KEY('j', 'u', 'm', 'p') || key == KEY('j', 'c', 'n', 'd')) {
        return line[4] == '=';
    }
    if (key == KEY('f', 'i', '=', '(') || key == KEY('f', 'e', '=', '(')) {
        skim->profile->is_inlined = line[1] == 'i';
        return !skim->needs->inlined_files && bare_id_digits(line + 3) != 0;
    }
    return ends_line(line);
}

/* ---- The loop ---- */

/* Takes lines until one is left, or one ends after `last`. Gives where it stopped. */
static const char *take_lines(skimmer *skim, const char *line, const char *last)
{
    size_t count = 0;

    for (const char *block = line; block <= last && block - line < (ptrdiff_t)BLOCK;
         block += BLOCK) {
        uint64_t newlines = cgd_bytes_among(block, '\n', '\n');

        for (; newlines != 0; newlines = without_lowest(newlines), count++) {
            if (!(line[0] > '9' || line[0] < '*'
                      ? !skim->profile->after_calls && take_keyed(skim, line)
                      : take_costs(skim, line))) {
                break;
            }
            line = block + cgd_lowest_bit(newlines) + 1;
        }
        skim->sum += cgd_join_sums(skim->digit_sums);
        skim->digit_sums = 0;
        if (newlines != 0) {
            break;
        }
    }
    skim->profile->context->feed->lines.number += count;
    return line;
}

static void give_costs(const skimmer *skim)
{
    uint64_t figures[BLOCK / 2];
    size_t count = 0;

    for (uint64_t starts = find_figures(skim->figures, BLOCK); starts != 0;
         starts = without_lowest(starts)) {
        figures[count++] = cgd_read_number(skim->figures + cgd_lowest_bit(starts));
    }
    cgd_records_figures(skim->records, figures, count);
    cgd_profile_give_costs(skim->profile);
}

/* Takes lines until one is not of costs and needs more than the loop does. Gives where it stopped.
 */
static const char *skim_lines(skimmer *skim, const char *line, const char *end)
{
    cgd_feed *const feed = skim->profile->context->feed;

    do {
        skim->is_plain = skim->needs->lone_column != SIZE_MAX && !skim->profile->gives_lines;
        skim->is_simple = skim->is_plain && skim->needs->columns == 1;
        skim->figures = NULL;
        cgd_call_run_begin(&skim->calls, skim->records);
        line = take_lines(skim, line, end - BLOCK - REACH);
        cgd_call_run_end(&skim->calls, skim->records);
        if (skim->figures != NULL) {
            give_costs(skim);
            feed->lines.number += cgd_ok(feed->fault);
            line = cgd_find_newline(skim->figures, end) + 1;
        }
    } while (skim->figures != NULL && cgd_ok(feed->fault));
    if (skim->has_sum) {
        cgd_records_lone_cost(skim->records, skim->sum);
        skim->has_sum = false;
        skim->sum = 0;
    }
    return line;
}

/* ---- Names ---- */

/* The first line feed or mark, or a byte too near `end` to have been tested. */
static inline const char *find_stop(const char *text, const char *end)
{
    for (const char *const last = end - CGD_LANE_COUNT; text <= last; text += CGD_LANE_COUNT) {
        const cgd_lanes bytes = cgd_lanes_load(text);
        const cgd_lanes stops = cgd_marks(bytes) | cgd_lanes_equal(bytes, '\n');

        if (cgd_lanes_any(stops)) {
            return text + cgd_lanes_first(stops);
        }
    }
    return text;
}

/* Reads "(7)", "(7) name" or "name". Gives the line feed; NULL if the line is not plain or whole.
 */
static inline const char *parse_name(const char *text, const char *end, cgd_label *label,
                                     cgd_span *name)
{
    label->has_id = text[0] == '(' && cgd_is_digit(text[1]);
    if (label->has_id) {
        const uint32_t count = cgd_count_digits(cgd_load_word(text + 1));

        label->id = cgd_read_digits(text + 1, count);
        text += count + 2;
        if (text[-1] != ')') {
            return NULL;
        }
        if (text[0] != ' ') {
            text += text[0] == '\r';
            return text[0] == '\n' ? text : NULL;
        }
        text++;
    }
    const char *const stop = find_stop(text, end);
    const char *const newline = stop < end && *stop == '\n' ? stop : cgd_find_newline(stop, end);
    const char *const name_end = newline - (newline[-1] == '\r');

    name->text = text;
    name->length = (size_t)(name_end - text);
    label->unmarked = (size_t)((stop < name_end ? stop : name_end) - text);
    return newline < end && (uint8_t)text[0] > ' ' && (uint8_t)name_end[-1] > ' ' ? newline : NULL;
}

/* Most lines that stop a window hold a name. Takes one such, and gives where it stopped. */
static const char *skim_name(const skimmer *skim, cgd_feed *feed, const char *text, const char *end)
{
    const cgd_key_word *const key = cgd_find_key_word(cgd_load_word(text));

    if (key == NULL) {
        return text;
    }
    cgd_label label = {.has_id = false};
    cgd_piece name = {{text, 0}, true};
    const char *const newline = parse_name(text + key->length, end, &label, &name.text);

    if (newline == NULL || (size_t)(newline - text) > feed->lines.capacity) {
        return text;
    }
    cgd_profile_label(skim->profile, &key->says, &label);
    label.unmarked = label.kind == CGD_FUNCTION ? label.unmarked : 0;
    if (label.role != CGD_MENTION || name.text.length > 0) {
        (void)cgd_records_name(skim->records, &label, &name);
    }
    if (skim->needs->lines && label.role == CGD_OWN) {
        cgd_profile_review_lines(skim->profile);
    }
    feed->lines.number += cgd_ok(feed->fault);
    return newline + 1;
}

size_t cgd_skim(cgd_profile *profile, cgd_span text)
{
    cgd_feed *const feed = profile->context->feed;
    skimmer skim = {.profile = profile, .records = feed->records, .needs = feed->needs};
    const char *const end = text.text + text.length;
    const char *at = text.text;

    if (profile->context->stray_line != 0 || profile->ended || profile->positions - 1 > 1) {
        return 0;
    }
    for (const char *earlier = NULL; at != earlier && cgd_ok(feed->fault);) {
        if ((size_t)(end - at) >= BLOCK + REACH && at[0] != 'f') {
            at = skim_lines(&skim, at, end);
        }
        earlier = at;
        if ((size_t)(end - at) >= NAME_REACH && !profile->after_calls && cgd_ok(feed->fault)) {
            at = skim_name(&skim, feed, at, end);
        }
    }
    return (size_t)(at - text.text);
}
