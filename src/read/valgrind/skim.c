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
 * NULL if it leaves the line. Those that give a bool say only whether they took it. */
#include "base/arith.h"
#include "names/marks.h"
#include "read/valgrind/profile.h"
#include "store/records/shortcuts.h"

#define MOST_DIGITS 8U
#define LONGEST_POSITION 18U /* "0x" and 16 digits */
#define BLOCK 64U            /* the bytes of a long mask */

/* Bytes are read this far past the start of a line: a block of lines and the fields of its last,
 * or a long line of costs. */
#define REACH 128U

#define KEY(a, b, c, d)                                                                            \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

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
    return CGD_LIKELY(text[0] == '\n')          ? text + 1
           : text[0] == '\r' && text[1] == '\n' ? text + 2
                                                : NULL;
}

/* Gives the byte after the number; NULL if there is none, or it is long. */
static inline const char *read_digits(const char *text, digit_word *number)
{
    const size_t length = cgd_lowest_bit(~(uint64_t)cgd_digit_bits(text));

    *number = load_digits(text, length);
    return length - 1 < MOST_DIGITS ? text + length : NULL;
}

/* Or something else that is no key. */
static inline bool starts_position(const char *text)
{
    return (uint8_t)text[0] - (size_t)'*' < 16;
}

/* Whether the field is a decimal position, such as "*", "+1" or "1", with a space after it. */
static inline bool is_position(const char *text, size_t length)
{
    /* By first byte, from '*' to '9': a bit for each length that it may have. */
    static const uint16_t lengths[16] = {0x002, 0x1FC, 0,     0x1FC, 0,     0,     0x1FE, 0x1FE,
                                         0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE};

    return CGD_LIKELY(starts_position(text)) &&
           CGD_LIKELY(((uint64_t)lengths[(uint8_t)text[0] - (size_t)'*'] >> length & 1U) != 0) &&
           CGD_LIKELY(text[length] == ' ');
}

/* Where the next few lines end. To find each from the fields of the one before would make a chain
 * of loads, and waiting for those took half the time. */
typedef struct {
    const char *block;
    uint64_t bits;
} line_ends;

static inline line_ends find_line_ends(const char *line, const char *last)
{
    return (line_ends){line, line < last ? cgd_bytes_between(line, '\n', '\n') : 0};
}

/* There must be one. */
static inline const char *pass_line(line_ends *ends)
{
    const char *const next = ends->block + cgd_lowest_bit(ends->bits) + 1;

    ends->bits = without_lowest(ends->bits);
    return next;
}

/* ---- Costs ---- */

/* Decimal positions and one figure. */
CGD_ALWAYS_INLINE bool take_short_costs(const char *line, size_t positions, digit_word *cost)
{
    uint64_t ends = field_ends(line);
    size_t space = cgd_lowest_bit(ends);

    if (!is_position(line, space)) {
        return false;
    }
    if (!CGD_LIKELY(positions == 1)) {
        line += space + 1;
        ends = ends >> space >> 1 & ~UINT64_C(1);
        space = cgd_lowest_bit(ends);
        if (positions == 0 || !is_position(line, space)) {
            return false;
        }
    }
    const size_t end = cgd_lowest_bit(without_lowest(ends));
    const size_t length = end - space - 1;

    if (length - 1 >= MOST_DIGITS) {
        return false;
    }
    *cost = load_digits(line + space + 1, length);
    return past_line_end(line + end) != NULL;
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

static inline uint32_t figure_in(figure_masks figures, size_t column)
{
    for (; column > 0; column--) {
        figures.starts = without_lowest(figures.starts);
    }
    return figures.starts != 0 ? cgd_join_digits(first_figure(figures)) : 0;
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

static inline void give_figures(cgd_profile *profile, figure_masks figures)
{
    uint32_t values[BLOCK / 2];
    size_t count = 0;

    for (; figures.starts != 0; figures.starts = without_lowest(figures.starts)) {
        values[count++] = cgd_join_digits(first_figure(figures));
    }
    cgd_records_figures(profile->context->records, values, count);
    cgd_profile_charge(profile);
}

/* As that, but quicker, if the line is a call's and only this figure is wanted of it. */
static inline bool give_lone_call(cgd_body *body, cgd_records *records, uint32_t cost)
{
    cgd_call_run calls;

    cgd_call_run_begin(&calls, records);
    body->after_calls =
        calls.is_wanted && (body->call_count > UINT32_MAX ||
                            !cgd_call_run_add(&calls, (uint32_t)body->call_count, cost));
    cgd_call_run_end(&calls);
    return !body->after_calls;
}

/* Takes lines of costs that start before `last`, and gives where it stopped. With `sums`, only one
 * column is wanted of them. It stops where the quicker take_run can go on, as after an address. */
static inline const char *take_long_run(cgd_profile *profile, const char *line, const char *last,
                                        bool sums)
{
    cgd_feed *const feed = profile->context->feed;
    cgd_body *const body = &profile->body;
    size_t own_lines = 0;
    uint64_t sum = 0;

    do {
        figure_masks figures;
        line_ends ends = find_line_ends(line, last);
        const char *const next = take_costs(profile, line, feed->needs->columns, &figures);

        if (next == NULL) {
            break;
        }
        const uint32_t cost = sums ? figure_in(figures, feed->needs->lone_column) : 0;

        line = CGD_LIKELY(ends.bits != 0) ? pass_line(&ends) : next;
        if (!sums || body->after_calls) {
            if (!sums || !give_lone_call(body, feed->records, cost)) {
                give_figures(profile, figures);
            }
            feed->lines.number += cgd_ok(feed->fault);
            break;
        }
        sum += cost;
        own_lines++;
    } while (line < last && starts_position(line) &&
             (feed->needs->columns > 1 || line[1] == 'x' || cgd_follows_lines(body)));
    if (own_lines > 0) {
        feed->lines.number += own_lines;
        cgd_records_lone_cost(feed->records, sum);
    }
    return line;
}

/* ---- Lines with a key ---- */

/* "(7)". Gives the byte after it, or NULL. */
static inline const char *read_id(const char *text, digit_word *id)
{
    const char *const end = text[0] == '(' ? read_digits(text + 1, id) : NULL;

    return end != NULL && end[0] == ')' ? end + 1 : NULL;
}

static inline bool take_id(const char *text, digit_word *id)
{
    const char *const end = read_id(text, id);

    return end != NULL && past_line_end(end) != NULL;
}

static inline bool has_key(const char *line, uint32_t key)
{
    return (uint32_t)cgd_word_from(line) == key;
}

static inline bool starts_function(const char *line)
{
    return (cgd_word_from(line) & 0xFFFFFFU) == KEY('f', 'n', '=', 0);
}

/* "fn=" or "fl=", or something else that is no line of a run. */
static inline bool starts_block(const char *line)
{
    return line[0] == 'f' && (line[1] == 'n' || line[1] == 'l');
}

static inline bool take_count(const char *line, digit_word *count)
{
    const char *const end =
        has_key(line + 2, KEY('l', 'l', 's', '=')) ? read_digits(line + 6, count) : NULL;

    return end != NULL && *end == ' ';
}

/* Any key but those of every call. */
static inline bool take_keyed(cgd_body *body, cgd_call_run *calls, const char *line)
{
    const cgd_records *const records = calls->records;
    digit_word id = 0;

    if (has_key(line, KEY('c', 'f', 'i', '=')) || has_key(line, KEY('j', 'f', 'i', '='))) {
        return !records->counts_calls && take_id(line + 4, &id);
    }
    if (has_key(line, KEY('c', 'o', 'b', '='))) {
        return take_id(line + 4, &id) &&
               (!calls->is_wanted || cgd_call_run_name(calls, CGD_OBJECT, cgd_join_digits(id)));
    }
    if (line[0] == 'j') {
        return has_key(line + 1, KEY('u', 'm', 'p', '=')) ||
               has_key(line + 1, KEY('c', 'n', 'd', '='));
    }
    if (has_key(line, KEY('f', 'i', '=', '(')) || has_key(line, KEY('f', 'e', '=', '('))) {
        body->is_inlined = line[1] == 'i';
        return !records->needs.inlined_files && !records->needs.seeks_site &&
               take_id(line + 3, &id);
    }
    return past_line_end(line) != NULL;
}

/* The first line feed or mark, or a byte too near `end` to have been tested. */
static inline const char *find_stop(const char *text, const char *end)
{
    for (const char *const last = end - CGD_LANE_COUNT; text <= last; text += CGD_LANE_COUNT) {
        const cgd_lanes stops = cgd_marks_or_line_feeds(cgd_lanes_load(text));

        if (cgd_lanes_any(stops)) {
            return text + cgd_lanes_first(stops);
        }
    }
    return text;
}

/* The same for a path, whose marks take a byte more to see. */
static inline const char *find_path_stop(const char *text, const char *end)
{
    for (const char *const last = end - CGD_LANE_COUNT; text < last; text += CGD_LANE_COUNT) {
        const cgd_lanes stops = cgd_path_marks(text) | cgd_lanes_equal(cgd_lanes_load(text), '\n');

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
    const bool is_own_function = starts_function(line);
    const size_t key_length = is_own_function ? 3 : cgd_name_key_length(line);
    const char *text = line + key_length;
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
        stop = line[key_length - 2] == 'n' ? find_stop(name.text.text, end)
                                           : find_path_stop(name.text.text, end);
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
    label->id = cgd_join_digits(id);
    label->unmarked = cgd_smaller((size_t)(stop - name.text.text), name.text.length);
    if (is_own_function && cgd_records_function(profile->context->records, label, &name)) {
        cgd_profile_begin_function(profile);
    } else {
        cgd_profile_label(profile, line);
        (void)cgd_profile_name(profile, &name);
    }
    return next;
}

/* ---- Runs of lines ---- */

/* Most functions start with a whole line number, after which no more need be followed. */
static inline void peek_at_first_line(cgd_profile *profile, const char *line)
{
    const cgd_body *const body = &profile->body;
    digit_word number = 0;

    if (body->seeks_first_line && !body->follows_lines && !body->is_inlined &&
        profile->positions == 1) {
        const char *const end = read_digits(line, &number);

        if (end != NULL && *end == ' ') {
            cgd_profile_move(profile, line[0], cgd_join_digits(number));
        }
    }
}

/* Takes lines up to about `last`, or up to one that the records must see, and gives that.
 * Lines of costs are taken only if `positions` is not 0: no more is wanted of them than their one
 * figure. The loop calls nothing, so that its state stays in registers. A turn of it takes a line,
 * or the three of a call, which spares branches. */
CGD_NEVER_INLINE const char *take_run(cgd_profile *profile, const char *line, const char *last,
                                      size_t positions)
{
    cgd_feed *const feed = profile->context->feed;
    cgd_body *const body = &profile->body;
    cgd_call_run calls;
    size_t own_lines = 0;
    size_t other_lines = 0;
    uint64_t sum = 0;
    digit_word count = 0;
    digit_word number = 0;

    cgd_call_run_begin(&calls, feed->records);
    for (line_ends ends = {line, 0};
         ends.bits != 0 || (ends = find_line_ends(line, last)).bits != 0; line = pass_line(&ends)) {
        if (starts_position(line)) {
            if (!take_short_costs(line, positions, &number)) {
                break;
            }
            sum += cgd_join_digits(number);
            own_lines++;
            continue;
        }
        if (CGD_LIKELY(has_key(line, KEY('c', 'f', 'n', '=')))) {
            /* A new block here is likely to last until the next call, which spares a branch. */
            ends = find_line_ends(line, last);
            if (without_lowest(ends.bits) == 0 || !take_id(line + 4, &number) ||
                (calls.is_wanted &&
                 !cgd_call_run_name(&calls, CGD_FUNCTION, cgd_join_digits(number)))) {
                break;
            }
            line = pass_line(&ends);
            other_lines++;
        }
        if (!CGD_LIKELY(has_key(line, KEY('c', 'a', 'l', 'l')))) {
            if (!take_keyed(body, &calls, line)) {
                break;
            }
            other_lines++;
            continue;
        }
        if (!take_count(line, &count)) {
            break;
        }
        line = pass_line(&ends);
        body->has_calls = true;
        if (ends.bits == 0 || !take_short_costs(line, positions, &number) ||
            (calls.is_wanted &&
             !cgd_call_run_add(&calls, cgd_join_digits(count), cgd_join_digits(number)))) {
            body->after_calls = true;
            body->call_count = cgd_join_digits(count);
            other_lines++;
            break;
        }
        other_lines += 2;
    }
    cgd_call_run_end(&calls);
    feed->lines.number += own_lines + other_lines;
    if (own_lines > 0) {
        cgd_records_lone_cost(feed->records, sum);
    }
    return line;
}

/* Takes runs, and then the name that ended them. Gives where it stopped. */
static inline const char *take_lines(cgd_profile *profile, const char *line, const char *end)
{
    cgd_feed *const feed = profile->context->feed;
    const cgd_body *const body = &profile->body;
    const bool sums = feed->needs->lone_column != SIZE_MAX && !body->gives_lines;
    const bool is_narrow = sums && feed->needs->columns == 1;
    const char *const last = end - REACH;

    if (is_narrow) {
        peek_at_first_line(profile, line);
    }
    const bool is_short = is_narrow && !cgd_follows_lines(body);

    if (!body->after_calls && (is_short || (!starts_position(line) && !starts_block(line)))) {
        line = take_run(profile, line, last, is_short ? profile->positions : 0);
        if (line >= last || !cgd_ok(feed->fault)) {
            return line;
        }
    }
    if (body->after_calls || starts_position(line)) {
        line = take_long_run(profile, line, last, sums);
        if (line >= last || !starts_block(line) || body->after_calls || !cgd_ok(feed->fault)) {
            return line;
        }
    }
    const char *const next = take_name(profile, line, end);

    feed->lines.number += next != NULL && cgd_ok(feed->fault);
    return next != NULL ? next : line;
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

    for (const char *start = NULL; line != start && line < end - REACH && cgd_ok(context->fault);) {
        start = line;
        line = take_lines(profile, line, end);
    }
    return (size_t)(line - text.text);
}
