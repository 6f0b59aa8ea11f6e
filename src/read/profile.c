#include "read/profile.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "failure.h"
#include "read/calls.h"
#include "read/place.h"
#include "state.h"

/* The commonest first. */
#define BODY_KEYS                                                                                  \
    "fn=|cfn=|calls=|cfi=|cob=|fl=|fi=|fe=|ob=|cfl=|jfi=|jfn=|frfn=|summary:|totals:|"             \
    "jump=|jcnd=|rec=|bb=|ln=|"

enum { NO_KEY, CALLS = 3, FILE_KEY = 6, SUMMARY = 14, TOTALS };

static const struct {
    uint8_t kind;
    uint8_t role;
} name_keys[SUMMARY] = {
    {0, 0},
    {CGD_FUNCTION, CGD_OWN},
    {CGD_FUNCTION, CGD_CALLEE},
    {0, 0},
    {CGD_FILE, CGD_CALLEE},
    {CGD_OBJECT, CGD_CALLEE},
    {CGD_FILE, CGD_OWN},
    {CGD_FILE, CGD_OWN},
    {CGD_FILE, CGD_OWN},
    {CGD_OBJECT, CGD_OWN},
    {CGD_FILE, CGD_CALLEE},
    {CGD_FILE, CGD_JUMP_TARGET},
    {CGD_FUNCTION, CGD_JUMP_TARGET},
    {CGD_FUNCTION, CGD_JUMP_TARGET},
};

static uint64_t checksum(const cgd_events *events)
{
    uint64_t sum = 0;

    for (size_t at = 0; at < events->count; at++) {
        sum = sum * 1000003U + (uint64_t)events->kept[at].value;
    }
    return sum;
}

/* Self cost is summed over a function's block, and charged once. */
static void end_block(cgd *d)
{
    if (!d->profile.has_pending) {
        return;
    }
    d->profile.has_pending = false;
    d->sides.has_costs[d->sides.current] = true;
    if (CGD_WITH_FAST_PATH && cgd_ledger_count_simply(d, d->events.kept[0].pending)) {
        d->profile.sum += (uint64_t)d->events.kept[0].pending;
        d->events.kept[0].pending = 0;
        return;
    }
    for (size_t at = 0; at < d->events.count; at++) {
        d->events.kept[at].value = d->events.kept[at].pending;
        d->events.kept[at].pending = 0;
    }
    d->profile.sum += checksum(&d->events);
    cgd_events_count(d);
    if (!cgd_rows_overlap(d) || cgd_calls_count_self(d)) {
        cgd_ledger_charge(d, &d->ledger.here);
    }
}

static void resume(cgd *d)
{
    const size_t positions = d->profile.positions;

    memset(&d->profile, 0, sizeof d->profile);
    d->profile.positions = positions;
    d->reader.state = CGD_IN_PROFILE;
}

void cgd_profile_open(cgd *d, cgd_span events)
{
    resume(d);
    d->profile.positions = 1;
    cgd_sides_open(d, CGD_LAYOUT_RAW, events);
}

static bool has_totals_mark(const cgd_header *header)
{
    return header->is_snapshot || cgd_starts(cgd_span_of(header->origin.creator), "callgrind");
}

/* The header is complete once a line of the body comes. */
static void begin_body(cgd *d)
{
    const cgd_header *const header = &d->reader.header;

    if (cgd_has_key(header, CGD_KEY_POSITIONS)) {
        d->profile.positions = header->positions;
    }
    /* Cachegrind states its totals last; a file that has stated them already is another's. */
    d->profile.is_cachegrind = cgd_header_is_cachegrind(header) && !d->profile.has_stated;
    d->profile.has_body = true;
    if (!header->is_snapshot && has_totals_mark(header)) {
        d->sides.has_calls[d->sides.current] = true;
    }
}

/* A number, perhaps signed, or `blank_sign` for none. What follows is the caller's to check. */
static bool eat_field(cgd *d, cgd_span *text, char blank_sign, uint64_t *magnitude)
{
    const char first = cgd_at(*text, 0);

    *magnitude = 0;
    *text = cgd_after(*text, first == blank_sign || first == '-' || first == '+');
    const cgd_number number = first == blank_sign ? CGD_NUMBER : cgd_eat_number(text, magnitude);

    if (number == CGD_NUMBER_OVERFLOWS) {
        cgd_fail_overflow(d);
    }
    return number == CGD_NUMBER;
}

/* Reads figures into the events' values. A file with no last newline can run into the next one's
 * header, which is left in the window. */
static void read_figures(cgd *d, cgd_piece *window, size_t positions)
{
    cgd_span *const text = &window->text;
    bool valid = true;
    size_t field = 0;

    cgd_events_clear(&d->events);
    for (cgd_eat_blanks(text); valid && text->length > 0; field++) {
        const bool negative = text->text[0] == '-';
        uint64_t magnitude = 0;

        valid = eat_field(d, text, field < positions ? '*' : '.', &magnitude) &&
                field < positions + d->events.columns;
        if (valid && field >= positions) {
            cgd_events_add(d, field - positions, magnitude, negative);
        }
        if (text->length > 0 && !cgd_is_blank(text->text[0])) {
            if (valid && cgd_opens_document(*text)) {
                return;
            }
            valid = false;
        }
        cgd_eat_blanks(text);
    }
    if (!window->last) {
        cgd_fail(d, CGD_TOO_BIG, "this line of costs is too long; raise --memory");
    } else if ((!valid || field < positions) && d->lines.ends_input) {
        cgd_fail(d, CGD_CUT_SHORT, "cut short in a line of costs; profile or copy it again");
    } else if (!valid || field < positions) {
        cgd_fail(
            d, CGD_DAMAGED,
            "expected positions, then at most one whole number for each event; check the file");
    }
}

static void read_costs(cgd *d, cgd_piece *window)
{
    read_figures(d, window, d->profile.positions);
    if (d->profile.after_calls) {
        d->profile.after_calls = false;
        cgd_calls_take_cost(d);
        return;
    }
    d->profile.has_pending = true;
    for (size_t at = 0; at < d->events.count; at++) {
        if (!cgd_add(&d->events.kept[at].pending, d->events.kept[at].value)) {
            cgd_fail_overflow(d);
        }
    }
}

static void read_stated(cgd *d, cgd_piece *window, uint32_t key)
{
    cgd_profile *const profile = &d->profile;
    const cgd_header *const header = &d->reader.header;

    read_figures(d, window, 0);
    profile->stated[key - SUMMARY] = checksum(&d->events);
    if (!profile->has_stated) {
        profile->stated[TOTALS - key] = profile->stated[key - SUMMARY];
    }
    profile->has_stated = true;
    profile->ended = key == TOTALS || cgd_header_is_cachegrind(header);
}

/* A block ends where the row that it belongs to may change. */
static cgd_rest begin_name(cgd *d, cgd_span *text, uint32_t key)
{
    const cgd_name_kind kind = (cgd_name_kind)name_keys[key].kind;
    const cgd_role role = (cgd_role)name_keys[key].role;

    if (key == FILE_KEY && d->profile.is_cachegrind) {
        end_block(d);
        d->ledger.here.of[CGD_FUNCTION] = CGD_NO_SYMBOL;
    } else if (role == CGD_OWN && cgd_ledger_needs(d, kind)) {
        end_block(d);
    }
    return cgd_place_begin(d, text, kind, role);
}

void cgd_profile_function(cgd *d, const cgd_function_line *line)
{
    if (line->role == CGD_OWN) {
        end_block(d);
    }
    cgd_place_function(d, line);
}

static bool starts_costs(cgd_span text)
{
    const char first = cgd_at(text, 0);
    const char second = cgd_at(text, 1);

    if (first == '*') { /* and not an item of a list below the profile */
        return second == '\0' || (cgd_is_blank(second) && !cgd_is_letter(cgd_at(text, 2)));
    }
    return cgd_is_digit(cgd_at(text, first == '+' || first == '-'));
}

bool cgd_profile_line(cgd *d, cgd_piece *window)
{
    cgd_profile *const profile = &d->profile;
    cgd_span text = window->text;
    const bool is_open = d->reader.state == CGD_IN_PROFILE;
    const bool has_costs = is_open && !profile->ended && starts_costs(text);
    const uint32_t key = has_costs ? NO_KEY : cgd_eat_one_of(&text, BODY_KEYS);

    if ((!has_costs && key == NO_KEY) || !(is_open || d->reader.resumable)) {
        return false;
    }
    if (!is_open) {
        resume(d);
    }
    if (profile->after_calls && !has_costs) {
        cgd_fail(d, CGD_DAMAGED, "the costs that must follow calls= are missing; check the file");
    }
    cgd_refuse_strays(d);
    window->text = text;
    if (key == SUMMARY || key == TOTALS) {
        read_stated(d, window, key);
        return true;
    }
    if (!profile->has_body) {
        begin_body(d);
    }
    profile->ended = false;
    if (has_costs) {
        read_costs(d, window);
    } else if (key == CALLS) {
        profile->after_calls = true;
        cgd_calls_take_count(d, text);
    }
    if (!has_costs) {
        d->reader.rest =
            key == CALLS || key > TOTALS ? CGD_REST_SKIPPED : begin_name(d, &window->text, key);
    }
    if (d->reader.rest == CGD_REST_SKIPPED && window->last) {
        d->reader.rest = CGD_REST_NONE;
        window->text = cgd_after(window->text, window->text.length);
    }
    return true;
}

void cgd_profile_other(cgd *d, cgd_span line)
{
    size_t letters = 0;

    while (cgd_at(line, letters) >= 'a' && cgd_at(line, letters) <= 'z') {
        letters++;
    }
    if (d->lines.ends_input && !d->profile.ended && letters == line.length && letters <= 5) {
        cgd_fail(d, CGD_CUT_SHORT, "cut short in a line; profile or copy it again");
    } else if (line.length > 0 && line.text[0] != '#' &&
               (letters == 0 || cgd_at(line, letters) != ':')) {
        cgd_note_stray(d);
    }
}

void cgd_profile_close(cgd *d)
{
    const cgd_profile *const profile = &d->profile;
    const cgd_header *const header = &d->reader.header;
    const bool has_mark = has_totals_mark(header) || profile->is_cachegrind;

    end_block(d);
    if (profile->after_calls ||
        (!profile->ended && (has_mark || !(profile->has_body || profile->has_stated)))) {
        cgd_fail(d, CGD_CUT_SHORT,
                 "the profile is cut short: its end is missing; was the profiler killed?");
    }
    if (profile->has_stated && profile->stated[0] != profile->sum &&
        profile->stated[1] != profile->sum) {
        cgd_add_note(d, CGD_NOTE_STATED_TOTAL + d->sides.current);
    }
}
