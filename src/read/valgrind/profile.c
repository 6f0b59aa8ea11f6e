#include "read/valgrind/profile.h"

#include "base/mem.h"
#include "store/records/shortcuts.h"

#define CUT_IN_LINE "cut short in a line; profile or copy it again"

/* The keys that no name follows, but for the first. With the last, CodSpeed's Valgrind marks
 * inlined code. */
#define OTHER_KEYS "frfn=|calls=|summary:|totals:|jump=|jcnd=|rec=|bb=|ln=|cfni=|"

typedef enum {
    NO_KEY,
    NAMES_A_FRAME,
    COUNTS_CALLS,
    STATES_SUMMARY,
    STATES_TOTALS,
    NAMES_A_PLACE = 99
} key_meaning;

/* Gives a key_meaning, or another number for a key that is of no use. */
static uint32_t eat_body_key(cgd_span *line)
{
    char head[4] = {0};

    memcpy(head, line->text, line->length < sizeof head ? line->length : sizeof head);
    const size_t length = cgd_name_key_length(head);

    *line = cgd_after(*line, length);
    return length > 0 ? NAMES_A_PLACE : cgd_eat_one_of(line, OTHER_KEYS);
}

void cgd_profile_open(cgd_profile *profile, cgd_context *context, cgd_span events)
{
    memset(&profile->body, 0, sizeof profile->body);
    profile->context = context;
    profile->positions = profile->line_position = 1;
    if (CGD_WIDE_LANES && !profile->has_wide_lanes) {
        profile->has_wide_lanes = cgd_has_wide_lanes();
    }
    if (CGD_WITH_CAUSES) {
        profile->body.events_line = context->feed->lines.number;
    }
    cgd_open_document(context, CGD_LISTS_ALL, events);
}

bool cgd_profile_resume(cgd_profile *profile, cgd_span line)
{
    memset(&profile->body, 0, sizeof profile->body);
    return eat_body_key(&line) != NO_KEY;
}

/* An "event:" line may follow "events:", so the events are settled only when figures come. */
static void settle_events(cgd_profile *profile)
{
    const cgd_context *const context = profile->context;

    if (CGD_WITH_CAUSES && profile->body.events_line != 0 && cgd_ok(context->fault)) {
        cgd_records_settle(context->records);
        cgd_fault_locate(context->fault, profile->body.events_line);
        profile->body.events_line = 0;
    }
}

/* The header is complete once a line of the body comes. */
static void begin_body(cgd_profile *profile)
{
    const cgd_header *const header = &profile->context->header;
    cgd_body *const body = &profile->body;

    if (cgd_has_key(header, CGD_KEY_POSITIONS)) {
        profile->positions = header->positions;
        profile->line_position = header->line_position;
    }
    /* Cachegrind states its totals last; a file that has stated them already is another's. */
    body->is_cachegrind = cgd_header_is_cachegrind(header) && !body->has_stated;
    body->has_begun = true;
    body->has_calls = !header->is_snapshot && header->ends_in_totals;
}

/* ---- Figures ---- */

/* A number, perhaps signed, or `void_sign` for none. What follows is the caller's to check. */
static bool eat_cost_field(cgd_span *text, char void_sign, uint64_t *magnitude, cgd_fault *fault)
{
    const char first = text->text[0];

    *text = cgd_after(*text, first == void_sign || first == '-' || first == '+');

    const cgd_number number = first == void_sign ? CGD_NUMBER : cgd_eat_number(text, magnitude);

    if (number == CGD_NUMBER_OVERFLOWS) {
        cgd_fail_overflow(fault);
    }
    return number == CGD_NUMBER;
}

/* Gives the line's position and figures to the records. A file with no last newline can run into
 * the next one's header, which is left in the window. */
static void read_figures(cgd_profile *profile, cgd_piece *window, size_t positions)
{
    const cgd_context *const context = profile->context;
    cgd_span *const text = &window->text;
    bool valid = true;
    size_t field = 0;

    cgd_records_clear(context->records);
    for (cgd_eat_blanks(text); valid && text->length > 0; field++) {
        const char first = text->text[0];
        uint64_t magnitude = 0;

        valid = eat_cost_field(text, field < positions ? '*' : '.', &magnitude, context->fault) &&
                field < positions + context->feed->needs->columns;
        if (valid && field >= positions) {
            cgd_records_figure(context->records, field - positions, magnitude, first == '-');
        } else if (CGD_WITH_CAUSES && field + 1 == profile->line_position &&
                   cgd_follows_lines(&profile->body)) {
            cgd_profile_move(profile, first, magnitude);
        }
        if (text->length > 0 && !cgd_is_blank(text->text[0])) {
            if (valid && cgd_starts_header(*text)) {
                return;
            }
            valid = false;
        }
        cgd_eat_blanks(text);
    }
    valid = valid && field >= positions;
    if (!window->last) {
        cgd_fail(context->fault, CGD_TOO_BIG, CGD_LINE_TOO_LONG);
    } else if (!valid && context->feed->lines.ends_input) {
        cgd_fail(context->fault, CGD_CUT_SHORT, CUT_IN_LINE);
    } else if (!valid) {
        cgd_fail(
            context->fault, CGD_DAMAGED,
            "expected positions, then at most one whole number for each event; check the file");
    }
}

void cgd_profile_charge(cgd_profile *profile)
{
    const cgd_context *const context = profile->context;

    if (!profile->body.after_calls) {
        cgd_records_cost(context->records);
    } else if (context->feed->needs->calls && cgd_ok(context->fault)) {
        cgd_records_call(context->records, profile->body.call_count);
    }
    profile->body.after_calls = false;
}

static void read_call_count(cgd_profile *profile, cgd_span text)
{
    const cgd_context *const context = profile->context;
    const bool is_counted = context->header.calls != CGD_CALLS_UNCOUNTED;

    cgd_eat_blanks(&text);
    if (!is_counted || cgd_eat_number(&text, &profile->body.call_count) != CGD_NUMBER) {
        profile->body.call_count = CGD_COUNT_UNKNOWN;
        if (is_counted && context->feed->needs->call_counts) {
            cgd_fail(context->fault, CGD_DAMAGED,
                     "calls= has no count that fits 64 bits; check the file");
        }
    }
}

/* The records' figures are those of "summary:" or "totals:". */
static void keep_stated(cgd_profile *profile, bool is_totals)
{
    cgd_body *const body = &profile->body;

    body->stated[is_totals] = cgd_records_checksum(profile->context->records);
    if (!body->has_stated) {
        body->stated[!is_totals] = body->stated[is_totals];
    }
    body->has_stated = true;
    body->has_ended = is_totals || cgd_header_is_cachegrind(&profile->context->header);
}

/* ---- Names ---- */

/* A first 'c' makes the name a callee's, and a 'j' that of a jump's target. "fl=" starts a
 * function's file, "fi=" inlined code, and "fe=" ends that. */
void cgd_profile_label(cgd_profile *profile, const char *key)
{
    const cgd_feed *const feed = profile->context->feed;
    cgd_body *const body = &profile->body;
    cgd_label *const label = &body->label;

    label->role = key[0] == 'c' ? CGD_CALLEE : key[0] == 'j' ? CGD_MENTION : CGD_OWN;
    const char letter = key[label->role == CGD_OWN ? 1 : 2];

    label->kind = letter == 'n' ? CGD_FUNCTION : letter == 'b' ? CGD_OBJECT : CGD_FILE;
    if (label->role != CGD_OWN || label->kind == CGD_OBJECT) {
        return;
    }
    body->is_inlined = CGD_WITH_CAUSES && letter == 'i';
    if (label->kind == CGD_FUNCTION) {
        body->seeks_first_line =
            CGD_WITH_CAUSES && feed->needs->first_lines && profile->line_position > 0;
    } else if (letter != 'l') {
        label->role = feed->needs->inlined_files || feed->needs->seeks_site ? CGD_OWN : CGD_MENTION;
    } else if (body->is_cachegrind) {
        cgd_records_unname(feed->records, CGD_FUNCTION, false);
    }
}

/* Valgrind starts each function with a whole line number, so one function's can be passed over. */
size_t cgd_profile_name(cgd_profile *profile, const cgd_piece *name)
{
    const cgd_context *const context = profile->context;
    cgd_body *const body = &profile->body;
    const size_t left = cgd_records_name(context->records, &body->label, name);

    if (CGD_WITH_CAUSES && body->seeks_first_line && body->label.role == CGD_OWN &&
        body->label.kind == CGD_FUNCTION && !body->is_cachegrind) {
        cgd_records_seek_site(context->records);
    }
    if (CGD_WITH_CAUSES && context->feed->needs->lines && body->label.role == CGD_OWN) {
        body->gives_lines = cgd_records_want_lines(context->records);
        body->follows_lines = cgd_records_want_function_lines(context->records) ||
                              !(body->is_cachegrind || context->header.ends_in_totals);
    } else if (CGD_WITH_CAUSES && body->label.role == CGD_OWN) {
        body->follows_lines = context->feed->needs->seeks_site;
    }
    return left;
}

/* "(7)" is an id; "(below main)" is a name. */
static void eat_id(cgd_span *text, cgd_label *label)
{
    cgd_eat_blanks(text);
    cgd_span rest = *text;

    label->unmarked = 0;
    label->has_id = cgd_eat(&rest, "(") && cgd_eat_number(&rest, &label->id) == CGD_NUMBER &&
                    cgd_eat(&rest, ")");
    if (label->has_id) {
        *text = rest;
        cgd_eat_blanks(text);
    }
}

/* A snapshot writes "hex=fn=(7) 1b5b" for a name that a terminal would obey. */
static void decode_hex_name(const cgd_context *context, cgd_piece *window)
{
    const cgd_span digits = window->text;
    char *const name = context->feed->lines.buffer;

    for (size_t at = 0; at < digits.length / 2; at++) {
        name[at] = (char)(cgd_hex_value(digits.text[2 * at]) << 4 |
                          cgd_hex_value(digits.text[2 * at + 1]));
    }
    window->text = (cgd_span){name, digits.length / 2};
    if (!window->last) {
        cgd_fail(context->fault, CGD_TOO_BIG, CGD_LINE_TOO_LONG);
    }
}

/* ---- Lines ---- */

static bool starts_costs(cgd_span text)
{
    const char first = cgd_at(text, 0);
    const char second = cgd_at(text, 1);

    if (first == '*') { /* and not an item of a list below the profile */
        return second == '\0' || (cgd_is_blank(second) && !cgd_is_letter(cgd_at(text, 2)));
    }
    return cgd_is_digit((char)(first == '+' || first == '-' ? second : first));
}

bool cgd_profile_line(cgd_profile *profile, cgd_piece *window)
{
    cgd_context *const context = profile->context;
    cgd_body *const body = &profile->body;
    const bool is_hex = CGD_FULL && context->header.is_snapshot && cgd_eat(&window->text, "hex=");
    const char *const key = window->text.text;
    const bool has_costs = !body->has_ended && starts_costs(window->text);
    const uint32_t meaning = has_costs ? NO_KEY : eat_body_key(&window->text);

    if (!has_costs && meaning == NO_KEY) {
        return false;
    }
    if (body->after_calls && !has_costs) {
        cgd_fail(context->fault, CGD_DAMAGED, "costs must follow calls=; check the file");
    }
    settle_events(profile);
    cgd_refuse_strays(context);
    if (!cgd_ok(context->fault)) {
        return true;
    }
    if (meaning == STATES_SUMMARY || meaning == STATES_TOTALS) {
        read_figures(profile, window, 0);
        keep_stated(profile, meaning == STATES_TOTALS);
        return true;
    }
    if (!body->has_begun) {
        begin_body(profile);
    }
    body->has_ended = false;
    if (has_costs) {
        read_figures(profile, window, profile->positions);
        cgd_profile_charge(profile);
    } else if (meaning == NAMES_A_PLACE || meaning == NAMES_A_FRAME) {
        cgd_profile_label(profile, meaning == NAMES_A_PLACE ? key : "jfn=");
        eat_id(&window->text, &body->label);
        context->rest = CGD_REST_NAME;
        if (is_hex) {
            decode_hex_name(context, window);
        }
    } else {
        body->after_calls = meaning == COUNTS_CALLS;
        body->has_calls |= body->after_calls;
        if (CGD_WITH_CAUSES && body->after_calls) {
            read_call_count(profile, window->text);
        }
        window->text = cgd_after(window->text, window->text.length);
        context->rest = window->last ? CGD_REST_NONE : CGD_REST_SKIPPED;
    }
    return true;
}

void cgd_profile_other(cgd_profile *profile, cgd_span line)
{
    cgd_context *const context = profile->context;
    size_t letters = 0;

    while (cgd_at(line, letters) >= 'a' && cgd_at(line, letters) <= 'z') {
        letters++;
    }
    if (context->feed->lines.ends_input && !profile->body.has_ended && letters == line.length &&
        letters <= 5) {
        cgd_fail(context->fault, CGD_CUT_SHORT, CUT_IN_LINE);
    } else if (line.length > 0 && line.text[0] != '#' &&
               (letters == 0 || cgd_at(line, letters) != ':')) {
        cgd_note_stray(context);
    }
}

void cgd_profile_close(cgd_profile *profile)
{
    cgd_context *const context = profile->context;
    cgd_header *const header = &context->header;
    const cgd_body *const body = &profile->body;

    settle_events(profile);

    /* What a snapshot's header says holds even if no body follows. */
    if (CGD_WITH_CAUSES && (body->has_calls || header->calls != CGD_CALLS_UNSTATED)) {
        cgd_records_expect_calls(context->records);
    }
    if (CGD_WITH_CAPTURES) {
        cgd_records_samples(context->records, header->samples);
        header->samples = 0;
    }
    const bool has_mark = header->ends_in_totals || body->is_cachegrind;
    const uint64_t sum = cgd_records_close(context->records);

    if (body->after_calls ||
        (!body->has_ended && (has_mark || !(body->has_begun || body->has_stated)))) {
        cgd_fail(context->fault, CGD_CUT_SHORT,
                 "the profile is cut short: its end is missing; was the profiler killed?");
    }
    if (body->has_stated && body->stated[0] != sum && body->stated[1] != sum) {
        cgd_records_note(context->records, CGD_NOTE_STATED_TOTAL);
    }
}
