#include "read/valgrind/profile.h"

#include "read/valgrind/skim.h"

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
static uint32_t eat_body_key(cgd_span *line, cgd_name_key *key)
{
    const char head[] = {cgd_at(*line, 0), cgd_at(*line, 1), cgd_at(*line, 2), cgd_at(*line, 3)};
    const size_t length = cgd_read_name_key(head, key);

    if (length > 0) {
        *line = cgd_after(*line, length);
        return NAMES_A_PLACE;
    }
    key->kind = CGD_FUNCTION;
    key->role = CGD_MENTION;
    return cgd_eat_one_of(line, OTHER_KEYS);
}

bool cgd_is_body_key(cgd_span line)
{
    cgd_name_key key;

    return eat_body_key(&line, &key) != NO_KEY;
}

void cgd_profile_resume(cgd_profile *profile)
{
    const cgd_profile fresh = {.context = profile->context,
                               .body = {.positions = profile->body.positions,
                                        .line_position = profile->body.line_position},
                               .has_wide_lanes = profile->has_wide_lanes};

    *profile = fresh;
}

void cgd_profile_open(cgd_profile *profile, cgd_context *context, cgd_span events)
{
    profile->context = context;
    profile->body.positions = profile->body.line_position = 1;
    profile->has_wide_lanes = CGD_WIDE_LANES && (profile->has_wide_lanes || cgd_has_wide_lanes());
    cgd_profile_resume(profile);
    if (CGD_WITH_CAUSES) {
        profile->events_line = context->feed->lines.number;
    }
    cgd_open_document(context, CGD_LISTS_ALL, events);
}

/* An "event:" line may follow "events:", so the events are settled only when figures come. */
static bool settle_events(cgd_profile *profile)
{
    const cgd_context *const context = profile->context;

    if (!CGD_WITH_CAUSES) {
        return true;
    }
    if (profile->events_line != 0 && cgd_ok(context->fault)) {
        cgd_records_settle(context->records);
        cgd_fault_locate(context->fault, profile->events_line);
        profile->events_line = 0;
    }
    return cgd_ok(context->fault);
}

/* The header is complete once a line of the body comes. */
static void begin_body(cgd_profile *profile)
{
    const cgd_header *const header = &profile->context->header;

    if (cgd_has_key(header, CGD_KEY_POSITIONS)) {
        profile->body.positions = header->positions;
        profile->body.line_position = header->line_position;
    }
    /* Cachegrind states its totals last; a file that has stated them already is another's. */
    profile->is_cachegrind = cgd_header_is_cachegrind(header) && !profile->has_stated;
    profile->has_body = true;
    profile->body.has_calls = !header->is_snapshot && header->ends_in_totals;
}

/* A number, perhaps signed, or `blank_sign` for none. What follows is the caller's to check. */
static bool eat_cost_field(cgd_span *text, char blank_sign, uint64_t *magnitude, cgd_fault *fault)
{
    const char first = cgd_at(*text, 0);

    *magnitude = 0;
    *text = cgd_after(*text, first == blank_sign || first == '-' || first == '+');

    const cgd_number number = first == blank_sign ? CGD_NUMBER : cgd_eat_number(text, magnitude);

    if (number == CGD_NUMBER_OVERFLOWS) {
        cgd_fail_overflow(fault);
    }
    return number == CGD_NUMBER;
}

/* Gives the line's figures to the records. A file with no last newline can run into the next one's
 * header, which is left in the window. */
static void read_figures(const cgd_context *context, cgd_piece *window, size_t positions)
{
    cgd_span *const text = &window->text;
    bool valid = true;
    size_t field = 0;

    cgd_records_clear(context->records);
    for (cgd_eat_blanks(text); valid && text->length > 0; field++) {
        const bool negative = text->text[0] == '-';
        uint64_t magnitude = 0;

        valid = eat_cost_field(text, field < positions ? '*' : '.', &magnitude, context->fault) &&
                field < positions + context->feed->needs->columns;
        if (valid && field >= positions) {
            cgd_records_figure(context->records, field - positions, magnitude, negative);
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
        cgd_fail(context->fault, CGD_TOO_BIG, "this line of costs is too long; raise --memory");
    } else if (!valid && context->feed->lines.ends_input) {
        cgd_fail(context->fault, CGD_CUT_SHORT, CUT_IN_LINE);
    } else if (!valid) {
        cgd_fail(
            context->fault, CGD_DAMAGED,
            "expected positions, then at most one whole number for each event; check the file");
    }
}

static void read_line_number(cgd_profile *profile, cgd_span text)
{
    cgd_span word = {NULL, 0};
    uint64_t number = 0;

    for (size_t at = 0; at < profile->body.line_position; at++) {
        word = cgd_eat_word(&text);
    }
    const char first = cgd_at(word, 0);

    (void)cgd_eat_one_of(&word, "-|+|*|");
    (void)cgd_eat_number(&word, &number);
    cgd_move_to_line(&profile->body, profile->context->records, first, number);
}

/* The figures are the function's own, or those of the calls on the line before. */
static void give_costs(const cgd_context *context, cgd_body *body)
{
    if (!body->after_calls) {
        cgd_records_cost(context->records);
    } else if (context->feed->needs->calls && cgd_ok(context->fault)) {
        cgd_records_call(context->records, body->call_count);
    }
    body->after_calls = false;
}

static void read_costs(cgd_profile *profile, cgd_piece *window)
{
    if (CGD_WITH_CAUSES && cgd_follows_lines(&profile->body)) {
        read_line_number(profile, window->text);
    }
    read_figures(profile->context, window, profile->body.positions);
    give_costs(profile->context, &profile->body);
}

static void read_call_count(cgd_profile *profile, cgd_span text)
{
    profile->body.has_calls = profile->body.after_calls = true;
    if (!CGD_WITH_CAUSES) {
        return;
    }
    cgd_eat_blanks(&text);
    if (profile->context->header.calls == CGD_CALLS_UNCOUNTED) {
        profile->body.call_count = CGD_COUNT_UNKNOWN;
    } else if (cgd_eat_number(&text, &profile->body.call_count) != CGD_NUMBER) {
        profile->body.call_count = CGD_COUNT_UNKNOWN;
        if (CGD_WITH_CAUSES && profile->context->feed->needs->call_counts) {
            cgd_fail(profile->context->fault, CGD_DAMAGED,
                     "calls= has no count that fits 64 bits; check the file");
        }
    }
}

static void read_stated(cgd_profile *profile, cgd_piece *window, bool is_totals)
{
    const cgd_context *const context = profile->context;

    read_figures(context, window, 0);
    const uint64_t checksum = cgd_records_checksum(context->records);

    if (!profile->has_stated) {
        profile->stated[0] = profile->stated[1] = checksum;
    }
    profile->stated[is_totals] = checksum;
    profile->has_stated = true;
    profile->ended = is_totals || cgd_header_is_cachegrind(&context->header);
}

/* "(7)" is an id; "(below main)" is a name. */
static bool eat_id(cgd_span *text, uint64_t *id)
{
    if (cgd_at(*text, 0) != '(') {
        return false;
    }
    cgd_span rest = cgd_after(*text, 1);

    if (cgd_eat_number(&rest, id) != CGD_NUMBER || cgd_at(rest, 0) != ')') {
        return false;
    }
    *text = cgd_after(rest, 1);
    return true;
}

static inline void label_name(const cgd_profile *profile, cgd_body *body, const cgd_name_key *key,
                              cgd_label *label)
{
    const cgd_feed *const feed = profile->context->feed;

    label->kind = key->kind;
    label->role = key->role;
    if (key->role != CGD_OWN || key->kind == CGD_OBJECT) {
        return;
    }
    body->is_inlined = key->letter == 'i';
    if (key->kind == CGD_FUNCTION) {
        body->seeks_first_line = feed->needs->first_lines && body->line_position > 0;
    } else if (key->letter != 'l') {
        label->role = feed->needs->inlined_files ? CGD_OWN : CGD_MENTION;
    } else if (profile->is_cachegrind) {
        cgd_records_unname(feed->records, CGD_FUNCTION, false);
    }
}

/* Valgrind starts each function with a whole line number, so one function's can be passed over. */
static inline size_t give_name(const cgd_profile *profile, cgd_body *body, const cgd_label *label,
                               const cgd_piece *name)
{
    const cgd_context *const context = profile->context;
    const size_t left = cgd_records_name(context->records, label, name);

    if (CGD_WITH_CAUSES && context->feed->needs->lines && label->role == CGD_OWN) {
        body->gives_lines = cgd_records_want_lines(context->records);
        body->follows_lines = cgd_records_want_function_lines(context->records) ||
                              !(profile->is_cachegrind || context->header.ends_in_totals);
    }
    return left;
}

void cgd_profile_name(cgd_profile *profile, cgd_piece *window)
{
    window->text =
        cgd_after(window->text, window->text.length -
                                    give_name(profile, &profile->body, &profile->label, window));
    profile->context->rest = window->last ? CGD_REST_NONE : CGD_REST_NAME;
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
        cgd_fail(context->fault, CGD_TOO_BIG, "this name is too long; raise --memory");
    }
}

static void begin_name(cgd_profile *profile, cgd_span *text, const cgd_name_key *key)
{
    label_name(profile, &profile->body, key, &profile->label);
    cgd_eat_blanks(text);
    profile->label.has_id = eat_id(text, &profile->label.id);
    cgd_eat_blanks(text);
    profile->context->rest = CGD_REST_NAME;
}

bool cgd_profile_line(cgd_profile *profile, cgd_piece *window)
{
    cgd_context *const context = profile->context;
    const bool is_hex = CGD_FULL && context->header.is_snapshot && cgd_eat(&window->text, "hex=");
    const bool has_costs = !profile->ended && starts_costs(window->text);
    cgd_name_key key;
    const uint32_t meaning = has_costs ? NO_KEY : eat_body_key(&window->text, &key);

    if (!has_costs && meaning == NO_KEY) {
        return false;
    }
    if (profile->body.after_calls && !has_costs) {
        cgd_fail(context->fault, CGD_DAMAGED,
                 "the costs that must follow calls= are missing; check the file");
    }
    if (!settle_events(profile)) {
        return true;
    }
    cgd_refuse_strays(context);
    if (meaning == STATES_SUMMARY || meaning == STATES_TOTALS) {
        read_stated(profile, window, meaning == STATES_TOTALS);
        return true;
    }
    if (!profile->has_body) {
        begin_body(profile);
    }
    profile->ended = false;
    if (has_costs) {
        read_costs(profile, window);
    } else if (meaning == NAMES_A_PLACE || meaning == NAMES_A_FRAME) {
        begin_name(profile, &window->text, &key);
        if (is_hex) {
            decode_hex_name(context, window);
        }
    } else {
        if (meaning == COUNTS_CALLS) {
            read_call_count(profile, window->text);
        }
        window->text = cgd_after(window->text, window->text.length);
        context->rest = window->last ? CGD_REST_NONE : CGD_REST_SKIPPED;
    }
    return true;
}

/* Such figures fit in a block of 64 bytes. */
static void give_plain_figures(cgd_records *records, const char *text)
{
    uint32_t figures[32];
    size_t count = 0;

    while (*text >= ' ') {
        if (*text == ' ') {
            text++;
            continue;
        }
        uint32_t figure = 0;

        for (; *text >= '0'; text++) {
            figure = figure * 10 + (uint32_t)(*text - '0');
        }
        figures[count++] = figure;
    }
    cgd_records_figures(records, figures, count);
}

size_t cgd_profile_skim(cgd_profile *profile, cgd_span text)
{
    cgd_feed *const feed = profile->context->feed;

    if (text.length <= CGD_SKIM_REACH || !profile->has_body || profile->ended ||
        profile->context->stray_line != 0 ||
        profile->context->header.calls == CGD_CALLS_UNCOUNTED || profile->body.positions - 1 > 1) {
        return 0;
    }
    cgd_skimmer skim = {.body = profile->body,
                        .records = feed->records,
                        .next = text.text,
                        .last = text.text + text.length - CGD_SKIM_REACH,
                        .end = text.text + text.length};

    for (; cgd_ok(feed->fault); skim.next = skim.after) {
        skim.sums = feed->needs->lone_column != SIZE_MAX && !skim.body.gives_lines;

        const cgd_skim_stop stop =
            CGD_WIDE_LANES && profile->has_wide_lanes ? cgd_skim_wide(&skim) : cgd_skim(&skim);
        const cgd_piece name = {skim.found, true};

        feed->lines.number += skim.lines;
        if (skim.has_sum) {
            cgd_records_lone_cost(feed->records, skim.sum);
            skim.sum = 0;
            skim.has_sum = false;
        }
        if (stop == CGD_AT_OTHER || (size_t)(skim.after - skim.next) > feed->lines.capacity) {
            break;
        }
        if (stop == CGD_AT_NAME) {
            label_name(profile, &skim.body, &skim.key, &skim.label);
            (void)give_name(profile, &skim.body, &skim.label, &name);
        } else {
            give_plain_figures(feed->records, skim.found.text);
            give_costs(profile->context, &skim.body);
        }
        feed->lines.number += cgd_ok(feed->fault);
    }
    profile->body = skim.body;
    return (size_t)(skim.next - text.text);
}

void cgd_profile_other(cgd_profile *profile, cgd_span line)
{
    cgd_context *const context = profile->context;
    size_t letters = 0;

    while (cgd_at(line, letters) >= 'a' && cgd_at(line, letters) <= 'z') {
        letters++;
    }
    if (context->feed->lines.ends_input && !profile->ended && letters == line.length &&
        letters <= 5) {
        cgd_fail(context->fault, CGD_CUT_SHORT, CUT_IN_LINE);
    } else if (line.length > 0 && line.text[0] != '#' &&
               (letters == 0 || cgd_at(line, letters) != ':')) {
        cgd_note_stray(context);
    }
}

/* What a snapshot's header says holds even if no body follows. */
static void give_descriptions(const cgd_profile *profile)
{
    cgd_context *const context = profile->context;

    if (CGD_WITH_CAUSES &&
        (profile->body.has_calls || context->header.calls != CGD_CALLS_UNSTATED)) {
        cgd_records_expect_calls(context->records);
    }
    if (CGD_WITH_CAPTURES) {
        cgd_records_samples(context->records, context->header.samples);
        context->header.samples = 0;
    }
}

void cgd_profile_close(cgd_profile *profile)
{
    cgd_context *const context = profile->context;

    (void)settle_events(profile);
    give_descriptions(profile);

    const bool has_mark = context->header.ends_in_totals || profile->is_cachegrind;
    const uint64_t sum = cgd_records_close(context->records);

    if (profile->body.after_calls ||
        (!profile->ended && (has_mark || !(profile->has_body || profile->has_stated)))) {
        cgd_fail(context->fault, CGD_CUT_SHORT,
                 "the profile is cut short: its end is missing; was the profiler killed?");
    }
    if (profile->has_stated && profile->stated[0] != sum && profile->stated[1] != sum) {
        cgd_records_note(context->records, CGD_NOTE_STATED_TOTAL);
    }
}
