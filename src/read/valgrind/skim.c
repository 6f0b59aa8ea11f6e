/* A mask of the bytes that are no digits says where a line's fields end, and each number is then
 * read as one word, so that no branch depends on a length. With the lowest bit on the left, and $
 * for a line feed:
 *
 *     the text      +12 384$
 *     field ends    ...1...1
 *
 * Each `take_` function is given a line, or the rest of one, and gives the start of the next; or
 * NULL if it leaves the line. */
#include "read/valgrind/skim.h"

#include "input/newline.h"
#include "names/marks.h"

#define MOST_DIGITS 8U
#define LONGEST_POSITION 18U /* "0x" and 16 digits */
#define BLOCK 64U            /* the bytes of a long mask */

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

/* One to eight of them. */
static inline uint32_t read_digits(const char *text, size_t length)
{
    return cgd_join_digits(cgd_word_from(text) << (0U - 8U * length) % 64U);
}

static inline const char *past_line_end(const char *text)
{
    return text[0] == '\n' ? text + 1 : text[0] == '\r' && text[1] == '\n' ? text + 2 : NULL;
}

/* The number after the first byte. Gives the byte after it; NULL if there is none, or it is long.
 */
static inline const char *read_number_after(const char *text, uint32_t *number)
{
    const size_t length = cgd_lowest_bit(field_ends(text)) - 1U;

    if (length - 1 >= MOST_DIGITS) {
        return NULL;
    }
    *number = read_digits(text + 1, length);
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

/* ---- Any line of costs ---- */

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

/* The rest of a line that has any number of figures. Sets the one in that column, or 0.
 *
 *     the text    18 2 304$fn=     a bit for each byte, the lowest on the left
 *     ones        11.1.111....     the digits before the first byte that is no digit or space
 *     starts      1..1.1......
 */
static inline const char *take_figures(const char *text, const cgd_needs *needs, uint32_t *figure)
{
    const uint64_t digits = cgd_bytes_between(text, '0', '9');
    const uint64_t others = ~(digits | cgd_bytes_among(text, ' ', ' ')) | UINT64_C(1)
                                                                              << (BLOCK - 1);
    const uint64_t ones = digits & ~others & (others - 1U);
    const uint64_t twos = ones & ones << 1;
    const uint64_t fours = twos & twos << 2;
    const uint64_t eights = fours & fours << 4;
    uint64_t starts = ones & ~(ones << 1);

    if ((eights & eights << 1) != 0 || cgd_bit_count(starts) > needs->columns) {
        return NULL;
    }
    for (size_t column = 0; column < needs->lone_column && starts != 0; column++) {
        starts = without_lowest(starts);
    }
    *figure = 0;
    if (starts != 0) {
        const uint32_t first = cgd_lowest_bit(starts);

        *figure = read_digits(text + first, cgd_lowest_bit(~ones >> first));
    }
    return past_line_end(text + cgd_lowest_bit(others));
}

/* False, with nothing done, unless the line's position is there and is decimal. */
static inline bool follow_line(cgd_skimmer *skim, const char *position)
{
    const size_t length = cgd_lowest_bit(field_ends(position));
    const size_t sign = !cgd_is_digit(position[0]);

    if (skim->body.line_position != skim->body.positions || !is_position(position, length)) {
        return false;
    }
    cgd_move_to_line(&skim->body, skim->records, position[0],
                     length > sign ? read_digits(position + sign, length - sign) : 0);
    return true;
}

/* If it leaves the line to the records, it sets `found` and `after`. */
static inline const char *take_costs(cgd_skimmer *skim, cgd_call_run *calls, const char *line)
{
    cgd_body *const body = &skim->body;
    cgd_records *const records = skim->records;
    const char *const position = body->positions > 1 ? past_position(line) : line;
    const char *const figures = position != NULL ? past_position(position) : NULL;
    uint32_t cost = 0;
    const char *const next = figures != NULL ? take_figures(figures, &records->needs, &cost) : NULL;

    if (next == NULL || (cgd_follows_lines(body) && !follow_line(skim, position))) {
        return NULL;
    }
    if (body->after_calls) {
        if (skim->sums &&
            (!records->needs.calls || cgd_call_run_add(calls, records, body->call_count, cost))) {
            body->after_calls = false;
            return next;
        }
    } else if (skim->sums) {
        skim->sum += cost;
        skim->has_sum = true;
        return next;
    }
    skim->found.text = figures;
    skim->after = next;
    return NULL;
}

/* ---- The commonest lines ---- */

/* Decimal positions and one figure. */
CGD_ALWAYS_INLINE const char *take_short_costs(const char *line, size_t positions, uint32_t *cost)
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
    *cost = read_digits(line + space + 1, length);
    return past_line_end(line + end);
}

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

static inline const char *take_count(const char *line, uint32_t *count)
{
    const char *const end =
        (cgd_word_from(line) << 16) == CALLS_KEY << 16 ? read_number_after(line + 5, count) : NULL;

    return end != NULL && *end == ' ' ? take_rest(line) : NULL;
}

/* "(7)". Gives the byte after it, or NULL. */
static inline const char *read_id(const char *text, uint32_t *id)
{
    const char *const end = text[0] == '(' ? read_number_after(text, id) : NULL;

    return end != NULL && end[0] == ')' ? end + 1 : NULL;
}

static inline const char *take_id(const char *text, uint32_t *id)
{
    const char *const end = read_id(text, id);

    return end != NULL ? past_line_end(end) : NULL;
}

static inline const char *take_callee(cgd_records *records, const char *text, cgd_name_kind kind)
{
    uint32_t id = 0;
    const char *const next = take_id(text, &id);

    return next != NULL && (!records->needs.calls || cgd_records_low_callee(records, kind, id))
               ? next
               : NULL;
}

/* Any but "calls=" and "cfn=". */
static inline const char *take_keyed(cgd_skimmer *skim, const char *line)
{
    const uint32_t key = (uint32_t)cgd_word_from(line);
    uint32_t id = 0;

    if (key == KEY('c', 'o', 'b', '=')) {
        return take_callee(skim->records, line + 4, CGD_OBJECT);
    }
    if (key == KEY('c', 'f', 'i', '=') || key == KEY('j', 'f', 'i', '=')) {
        return skim->records->counts_calls ? NULL : take_id(line + 4, &id);
    }
    if (key == KEY('j', 'u', 'm', 'p') || key == KEY('j', 'c', 'n', 'd')) {
        return line[4] == '=' ? take_rest(line) : NULL;
    }
    if (key == KEY('f', 'i', '=', '(') || key == KEY('f', 'e', '=', '(')) {
        skim->body.is_inlined = line[1] == 'i';
        return skim->records->needs.inlined_files ? NULL : take_id(line + 3, &id);
    }
    return past_line_end(line);
}

/* Takes lines until one is left. Costs are taken only if `is_short`: the profile has one column,
 * and no more is wanted than its sum. Each turn takes own costs, and then a call or some other
 * line. */
static inline void take_common_lines(cgd_skimmer *skim, cgd_call_run *calls, bool is_short)
{
    cgd_records *const records = skim->records;
    const size_t positions = skim->body.positions;
    const char *line = skim->next;
    const char *next = NULL;
    uint32_t cost = 0;
    uint32_t count = 0;
    size_t lines = 0;

    for (const char *const last = skim->last; line < last; line = next, lines++) {
        if (line[0] <= '9' && is_short &&
            (next = take_short_costs(line, positions, &cost)) != NULL) {
            skim->sum += cost;
            skim->has_sum = true;
            continue;
        }
        if ((uint32_t)cgd_word_from(line) == KEY('c', 'f', 'n', '=')) {
            if ((next = take_callee(records, line + 4, CGD_FUNCTION)) == NULL) {
                break;
            }
            line = next;
            lines++;
        }
        if ((next = take_count(line, &count)) == NULL) {
            if ((next = take_keyed(skim, line)) == NULL) {
                break;
            }
            continue;
        }
        line = next;
        lines++;
        skim->body.has_calls = true;
        if (!is_short || (next = take_short_costs(line, positions, &cost)) == NULL ||
            (records->needs.calls && !cgd_call_run_add(calls, records, count, cost))) {
            skim->body.call_count = count;
            skim->body.after_calls = true;
            break;
        }
    }
    skim->next = line;
    skim->lines += lines;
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

/* Reads a key, then "(7)", "(7) name" or "name". Gives the next line. */
static inline const char *find_name(cgd_skimmer *skim, const char *line)
{
    const char *const end = skim->end;
    const char *text = line + cgd_read_name_key(line, &skim->key);
    uint32_t id = 0;

    skim->label.has_id = text[0] == '(' && cgd_is_digit(text[1]);
    if (text == line || (skim->label.has_id && (text = read_id(text, &id)) == NULL)) {
        return NULL;
    }
    skim->label.id = id;
    skim->found.text = text;
    skim->found.length = 0;
    if (skim->label.has_id && *text++ != ' ') {
        return past_line_end(text - 1);
    }
    const char *const stop = find_stop(text, end);
    const char *const newline = stop < end && *stop == '\n' ? stop : cgd_find_newline(stop, end);
    const char *const name_end = newline - (newline[-1] == '\r');

    skim->found.text = text;
    skim->found.length = (size_t)(name_end - text);
    skim->label.unmarked =
        skim->key.kind == CGD_FUNCTION ? (size_t)((stop < name_end ? stop : name_end) - text) : 0;
    return newline < end && (uint8_t)text[0] > ' ' && (uint8_t)name_end[-1] > ' ' ? newline + 1
                                                                                  : NULL;
}

cgd_skim_stop cgd_skim(cgd_skimmer *skim)
{
    cgd_body *const body = &skim->body;
    const bool is_short = skim->sums && skim->records->needs.columns == 1;
    cgd_call_run calls;

    skim->after = NULL;
    skim->lines = 0;
    /* Most functions start with a line of their own costs, so no more need be followed. */
    if (body->seeks_first_line && !body->follows_lines && !body->is_inlined &&
        body->positions == 1 && skim->next < skim->last) {
        (void)follow_line(skim, skim->next);
    }
    cgd_call_run_begin(&calls, skim->records, skim->sums);
    for (;; skim->lines++) {
        if (!body->after_calls) {
            take_common_lines(skim, &calls, is_short && !cgd_follows_lines(body));
        }
        const char *const next = skim->next < skim->last && skim->next[0] <= '9'
                                     ? take_costs(skim, &calls, skim->next)
                                     : NULL;

        if (next == NULL) {
            break;
        }
        skim->next = next;
    }
    cgd_call_run_end(&calls, skim->records);
    if (skim->after != NULL) {
        return CGD_AT_COSTS;
    }
    skim->after =
        skim->next < skim->last && !body->after_calls ? find_name(skim, skim->next) : NULL;
    return skim->after != NULL ? CGD_AT_NAME : CGD_AT_OTHER;
}
