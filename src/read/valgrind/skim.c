/* The fast way through a profile's body: it takes the lines that are plain, just as profile.c
 * would.
 *
 * A mask of the bytes that are no digits says where a line's fields end, and each number is then
 * read as one word, so that no branch depends on a length. With the lowest bit on the left, and $
 * for a line feed:
 *
 *     the text      +12 384$
 *     field ends    ...1...1
 *
 * Each `take_` function is given a line, or the rest of one, and gives the start of the next; or
 * NULL if it leaves the line. */
#include "base/arith.h"
#include "names/marks.h"
#include "read/valgrind/profile.h"
#include "store/records/shortcuts.h"

#define MOST_DIGITS 8U
#define LONGEST_POSITION 18U /* "0x" and 16 digits */
#define BLOCK 64U            /* the bytes of a long mask */

/* Bytes are read this far past the start of a line: an id, a count, and the longest line of costs.
 */
#define REACH 200U

#define KEY(a, b, c, d)                                                                            \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define CALLS_KEY (KEY('c', 'a', 'l', 'l') | (uint64_t)KEY('s', '=', 0, 0) << 32)

/* ---- Fields ---- */

static inline uint64_t without_lowest(uint64_t bits)
{
    return bits & (bits - 1U);
}

/* A bit for each byte after the first that is no digit, or lies beyond those tested. */
static inline uint64_t field_ends(const char *text)
{
    return ~(uint64_t)(cgd_digit_bits(text) | 1U);
}

/* One to eight digits, for cgd_join_digits. Many are only checked, and never joined. */
typedef uint64_t digit_word;

static inline digit_word load_digits(const char *text, size_t length)
{
    return cgd_word_from(text) << (0U - 8U * length) % 64U;
}

static inline const char *past_line_end(const char *text)
{
    return text[0] == '\n' ? text + 1 : text[0] == '\r' && text[1] == '\n' ? text + 2 : NULL;
}

/* The number after the first byte. Gives the byte after it; NULL if there is none, or it is long.
 */
static inline const char *read_number_after(const char *text, digit_word *number)
{
    const size_t length = cgd_lowest_bit(field_ends(text)) - 1U;

    if (length - 1 >= MOST_DIGITS) {
        return NULL;
    }
    *number = load_digits(text + 1, length);
    return text + 1 + length;
}

/* Whether the field is a decimal position, such as "*", "+1" or "1", with a space after it. */
static inline bool is_position(const char *text, size_t length)
{
    /* By first byte, from '*' to '9': a bit for each length that it may have. */
    static const uint16_t lengths[16] = {0x002, 0x1FC, 0,     0x1FC, 0,     0,     0x1FE, 0x1FE,
                                         0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE};
    const size_t first = (uint8_t)text[0] - (size_t)'*';

    return first < 16 && ((uint64_t)lengths[first] >> length & 1U) != 0 && text[length] == ' ';
}

/* ---- Costs ---- */

/* Decimal positions and one figure. */
static inline const char *take_short_costs(const char *line, size_t positions, digit_word *cost)
{
    uint64_t ends = field_ends(line);
    size_t space = cgd_lowest_bit(ends);

    if (!is_position(line, space)) {
        return NULL;
    }
    if (positions > 1) {
        line += space + 1;
        ends = ends >> space >> 1 & ~UINT64_C(1);
        space = cgd_lowest_bit(ends);
        if (!is_position(line, space)) {
            return NULL;
        }
    }
    const size_t end = cgd_lowest_bit(without_lowest(ends));
    const size_t length = end - space - 1;

    if (length - 1 >= MOST_DIGITS) {
        return NULL;
    }
    *cost = load_digits(line + space + 1, length);
    return past_line_end(line + end);
}

/* A position, which may be an address. Gives the next field, or NULL. */
static inline const char *past_position(const char *text)
{
    size_t length = cgd_lowest_bit(field_ends(text));

    if (is_position(text, length)) {
        return text + length + 1;
    }
    for (length = 2; cgd_is_hex(text[length]) && length < LONGEST_POSITION;) {
        length++;
    }
    return text[0] == '0' && text[1] == 'x' && length > 2 && text[length] == ' ' ? text + length + 1
                                                                                 : NULL;
}

/* A line's figures, as a bit for each byte:
 *
 *     the text    18 2 304$fn=
 *     digits      11.1.111....     before the first byte that is no digit or space
 *     starts      1..1.1......
 */
typedef struct {
    const char *text;
    uint64_t digits;
    uint64_t starts;
} figure_masks;

static inline const char *take_figures(const char *text, size_t columns, figure_masks *figures)
{
    const uint64_t digits = cgd_bytes_between(text, '0', '9');
    const uint64_t last_byte = UINT64_C(1) << (BLOCK - 1);
    const uint64_t others = ~(digits | cgd_bytes_between(text, ' ', ' ')) | last_byte;
    const uint64_t ones = digits & ~others & (others - 1U);
    const uint64_t twos = ones & ones << 1;
    const uint64_t fours = twos & twos << 2;
    const uint64_t eights = fours & fours << 4;

    *figures = (figure_masks){text, ones, ones & ~(ones << 1)};
    return (eights & eights << 1) == 0 && cgd_bit_count(figures->starts) <= columns
               ? past_line_end(text + cgd_lowest_bit(others))
               : NULL;
}

/* There must be one. */
static inline digit_word first_figure(figure_masks figures)
{
    const uint32_t first = cgd_lowest_bit(figures.starts);

    return load_digits(figures.text + first, cgd_lowest_bit(~figures.digits >> first));
}

static inline digit_word figure_in(figure_masks figures, size_t column)
{
    for (; column > 0 && figures.starts != 0; column--) {
        figures.starts = without_lowest(figures.starts);
    }
    return figures.starts != 0 ? first_figure(figures) : 0;
}

static inline void give_figures(cgd_records *records, figure_masks figures)
{
    uint32_t values[BLOCK / 2];
    size_t count = 0;

    for (; figures.starts != 0; figures.starts = without_lowest(figures.starts)) {
        values[count++] = cgd_join_digits(first_figure(figures));
    }
    cgd_records_figures(records, values, count);
}

/* Any line of costs. If its line is to be followed, that must be the last position, and decimal. */
static inline const char *take_costs(cgd_profile *profile, const char *line, size_t columns,
                                     figure_masks *figures)
{
    const char *const position = profile->positions > 1 ? past_position(line) : line;
    const char *const text = position != NULL ? past_position(position) : NULL;
    const char *const next = text != NULL ? take_figures(text, columns, figures) : NULL;

    if (next == NULL || !cgd_follows_lines(&profile->body)) {
        return next;
    }
    if (profile->line_position != profile->positions || position[1] == 'x') {
        return NULL;
    }
    const char *const digits = position + !cgd_is_digit(position[0]);
    const size_t length = (size_t)(text - 1 - digits);

    cgd_profile_move(profile, position[0],
                     length > 0 ? cgd_join_digits(load_digits(digits, length)) : 0);
    return next;
}

/* ---- Lines with a key ---- */

static inline const char *take_rest(const char *text)
{
    for (const char *const end = text + BLOCK; text < end; text += CGD_LANE_COUNT) {
        const cgd_lanes newlines = cgd_lanes_equal(cgd_lanes_load(text), '\n');

        if (cgd_lanes_any(newlines)) {
            return text + cgd_lanes_first(newlines) + 1;
        }
    }
    return NULL;
}

/* "(7)". Gives the byte after it, or NULL. */
static inline const char *read_id(const char *text, digit_word *id)
{
    const char *const end = text[0] == '(' ? read_number_after(text, id) : NULL;

    return end != NULL && end[0] == ')' ? end + 1 : NULL;
}

static inline const char *take_id(const char *text, digit_word *id)
{
    const char *const end = read_id(text, id);

    return end != NULL ? past_line_end(end) : NULL;
}

static inline const char *take_count(const char *line, digit_word *count)
{
    const char *const end =
        cgd_word_from(line) << 16 == CALLS_KEY << 16 ? read_number_after(line + 5, count) : NULL;

    return end != NULL && *end == ' ' ? take_rest(line) : NULL;
}

static inline const char *take_callee(cgd_records *records, const char *text, cgd_name_kind kind)
{
    digit_word id = 0;
    const char *const next = take_id(text, &id);

    return next != NULL && (!records->needs.calls ||
                            cgd_records_low_callee(records, kind, cgd_join_digits(id)))
               ? next
               : NULL;
}

/* Blank lines, and the rarer keys that the records need not see. */
static inline const char *take_keyed(cgd_body *body, cgd_records *records, const char *line)
{
    const uint32_t key = (uint32_t)cgd_word_from(line);
    digit_word id = 0;

    if (key == KEY('c', 'o', 'b', '=')) {
        return take_callee(records, line + 4, CGD_OBJECT);
    }
    if (key == KEY('c', 'f', 'i', '=') || key == KEY('j', 'f', 'i', '=')) {
        return records->counts_calls ? NULL : take_id(line + 4, &id);
    }
    if (key == KEY('j', 'u', 'm', 'p') || key == KEY('j', 'c', 'n', 'd')) {
        return line[4] == '=' ? take_rest(line) : NULL;
    }
    if (key == KEY('f', 'i', '=', '(') || key == KEY('f', 'e', '=', '(')) {
        body->is_inlined = line[1] == 'i';
        return records->needs.inlined_files ? NULL : take_id(line + 3, &id);
    }
    return past_line_end(line);
}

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

/* A key, then "(7)", "(7) name" or "name". */
static const char *take_name(cgd_profile *profile, const char *line, const char *end)
{
    cgd_label *const label = &profile->body.label;
    const char *text = line + cgd_name_key_length(line);
    digit_word id = 0;

    label->has_id = text[0] == '(' && cgd_is_digit(text[1]);
    if (text == line || (label->has_id && (text = read_id(text, &id)) == NULL)) {
        return NULL;
    }
    const char *next = label->has_id ? past_line_end(text) : NULL;
    const char *stop = text;
    cgd_piece name = {{text, 0}, true};

    if (next == NULL) {
        name.text.text += label->has_id && *text == ' ';
        stop = find_stop(name.text.text, end);
        next = stop + 1;
        if (stop == end || *stop != '\n') {
            next += cgd_find_byte((cgd_span){stop, (size_t)(end - stop)}, '\n');
        }
        const char *const name_end = next - 1 - (next[-2] == '\r');

        if (next > end || (size_t)(next - line) > profile->context->feed->lines.capacity ||
            (uint8_t)name.text.text[0] <= ' ' || (uint8_t)name_end[-1] <= ' ') {
            return NULL;
        }
        name.text.length = (size_t)(name_end - name.text.text);
    }
    cgd_profile_label(profile, line);
    label->id = cgd_join_digits(id);
    label->unmarked = label->kind == CGD_FUNCTION
                          ? cgd_smaller((size_t)(stop - name.text.text), name.text.length)
                          : 0;
    (void)cgd_profile_name(profile, &name);
    return next;
}

/* ---- Runs of lines ---- */

/* The number of positions, if no more is to be had from a line than take_short_costs gives; or 0.
 */
static inline size_t positions_if_short(const cgd_profile *profile, const cgd_needs *needs)
{
    return needs->columns == 1 && !cgd_follows_lines(&profile->body) ? profile->positions : 0;
}

/* Takes the lines that start before `last`, up to a name or one that is not plain, and gives that.
 * If one column is all that is wanted, its costs are summed here. If not, or for a call that needs
 * more than keeping, the run ends by giving that line's figures.
 *
 * A turn of the loop takes a line, or the three of a call, which spares branches. */
static inline const char *take_run(cgd_profile *profile, const char *line, const char *last)
{
    cgd_feed *const feed = profile->context->feed;
    cgd_records *const records = feed->records;
    const cgd_needs *const needs = &records->needs;
    cgd_body *const body = &profile->body;
    const bool sums = needs->lone_column != SIZE_MAX && !body->gives_lines;
    size_t short_positions = sums ? positions_if_short(profile, needs) : 0;
    figure_masks figures = {NULL, 0, 0};
    cgd_call_run calls;
    const char *next = NULL;
    uint64_t lines = feed->lines.number;
    uint64_t sum = 0;
    bool has_sum = false;
    bool is_call = false;
    digit_word count = 0;
    digit_word cost = 0;

    cgd_call_run_begin(&calls, records, sums);
    for (; line < last; line = next, next = NULL, is_call = false, lines++) {
        if (line[0] > '9' || line[0] < '*') {
            if ((uint32_t)cgd_word_from(line) == KEY('c', 'f', 'n', '=')) {
                if ((next = take_callee(records, line + 4, CGD_FUNCTION)) == NULL) {
                    break;
                }
                line = next;
                lines++;
            }
            if ((next = take_count(line, &count)) == NULL) {
                if ((next = take_keyed(body, records, line)) == NULL) {
                    break;
                }
                continue;
            }
            line = next;
            lines++;
            is_call = body->has_calls = true;
        }
        if (short_positions == 0 ||
            (next = take_short_costs(line, short_positions, &cost)) == NULL) {
            next = take_costs(profile, line, needs->columns, &figures);
            if (next == NULL || !sums) {
                break;
            }
            cost = figure_in(figures, needs->lone_column);
            short_positions = positions_if_short(profile, needs);
        }
        if (!is_call) {
            sum += cgd_join_digits(cost);
            has_sum = true;
        } else if (needs->calls && !cgd_call_run_add(&calls, records, cgd_join_digits(count),
                                                     cgd_join_digits(cost))) {
            break;
        }
    }
    cgd_call_run_end(&calls, records);
    body->after_calls = is_call;
    body->call_count = cgd_join_digits(count);
    feed->lines.number = lines;
    if (has_sum) {
        cgd_records_lone_cost(records, sum);
    }
    if (next == NULL) {
        return line;
    }
    if (sums) {
        cgd_records_clear(records);
        cgd_records_figure(records, needs->lone_column, cgd_join_digits(cost), false);
    } else {
        give_figures(records, figures);
    }
    cgd_profile_charge(profile);
    feed->lines.number += cgd_ok(feed->fault);
    return next;
}

size_t cgd_skim(cgd_profile *profile, cgd_span text)
{
    const cgd_context *const context = profile->context;
    const cgd_body *const body = &profile->body;

    if (text.length <= REACH || !body->has_begun || body->has_ended || context->stray_line != 0 ||
        context->header.calls == CGD_CALLS_UNCOUNTED || profile->positions - 1 > 1) {
        return 0;
    }
    const char *const end = text.text + text.length;
    const char *line = text.text;

    for (const char *start = NULL; line != start && !body->after_calls && cgd_ok(context->fault);) {
        start = line;
        line = take_run(profile, line, end - REACH);

        const char *const next = line < end - REACH && !body->after_calls && cgd_ok(context->fault)
                                     ? take_name(profile, line, end)
                                     : NULL;

        if (next != NULL) {
            context->feed->lines.number += cgd_ok(context->fault);
            line = next;
        }
    }
    return (size_t)(line - text.text);
}
