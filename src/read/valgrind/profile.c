#include "read/valgrind/profile.h"

#include "read/valgrind/skim.h"

#define CUT_IN_LINE "cut short in a line; profile or copy it again"

/* The commonest first. */
#define BODY_KEYS                                                                                  \
    "fn=|cfn=|calls=|cfi=|cob=|fl=|fi=|fe=|ob=|cfl=|jfi=|jfn=|frfn=|summary:|totals:|"             \
    "jump=|jcnd=|rec=|bb=|ln=|cfni=|"

/* A row for each of those. */
static const cgd_body_key body_keys[] = {
    {CGD_NAMES_A_PLACE, CGD_FUNCTION, CGD_OWN},     /* fn */
    {CGD_NAMES_A_PLACE, CGD_FUNCTION, CGD_CALLEE},  /* cfn */
    {CGD_COUNTS_CALLS, 0, 0},                       /* calls */
    {CGD_NAMES_A_PLACE, CGD_FILE, CGD_CALLEE},      /* cfi */
    {CGD_NAMES_A_PLACE, CGD_OBJECT, CGD_CALLEE},    /* cob */
    {CGD_NAMES_A_PLACE, CGD_FILE, CGD_OWN},         /* fl */
    {CGD_ENTERS_INLINED, CGD_FILE, CGD_OWN},        /* fi */
    {CGD_LEAVES_INLINED, CGD_FILE, CGD_OWN},        /* fe */
    {CGD_NAMES_A_PLACE, CGD_OBJECT, CGD_OWN},       /* ob */
    {CGD_NAMES_A_PLACE, CGD_FILE, CGD_CALLEE},      /* cfl */
    {CGD_NAMES_A_PLACE, CGD_FILE, CGD_MENTION},     /* jfi */
    {CGD_NAMES_A_PLACE, CGD_FUNCTION, CGD_MENTION}, /* jfn */
    {CGD_NAMES_A_PLACE, CGD_FUNCTION, CGD_MENTION}, /* frfn */
    {CGD_STATES_SUMMARY, 0, 0},
    {CGD_STATES_TOTALS, 0, 0},
    {CGD_IS_IGNORED, 0, 0}, /* jump */
    {CGD_IS_IGNORED, 0, 0}, /* jcnd */
    {CGD_IS_IGNORED, 0, 0}, /* rec */
    {CGD_IS_IGNORED, 0, 0}, /* bb */
    {CGD_IS_IGNORED, 0, 0}, /* ln */
    {CGD_IS_IGNORED, 0, 0}, /* cfni, with which CodSpeed's Valgrind marks inlined code */
};

bool cgd_is_body_key(cgd_span line)
{
    return cgd_starts_one_of(line, BODY_KEYS) != 0;
}

void cgd_profile_resume(cgd_profile *profile)
{
    const cgd_profile fresh = {.context = profile->context,
                               .positions = profile->positions,
                               .line_position = profile->line_position};

    *profile = fresh;
}

void cgd_profile_open(cgd_profile *profile, cgd_context *context, cgd_span events)
{
    profile->context = context;
    profile->positions = profile->line_position = 1;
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
        profile->positions = header->positions;
        profile->line_position = header->line_position;
    }
    /* Cachegrind states its totals last; a file that has stated them already is another's. */
    profile->is_cachegrind = cgd_header_is_cachegrind(header) && !profile->has_stated;
    profile->has_body = true;
    profile->has_calls = !header->is_snapshot && header->ends_in_totals;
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

    for (size_t at = 0; at < profile->line_position; at++) {
        word = cgd_eat_word(&text);
    }
    const char first = cgd_at(word, 0);

    (void)cgd_eat_one_of(&word, "-|+|*|");
    (void)cgd_eat_number(&word, &number);
    cgd_profile_move(profile, first, number);
}

void cgd_profile_give_costs(cgd_profile *profile)
{
    const cgd_context *const context = profile->context;

    if (!profile->after_calls) {
        cgd_records_cost(context->records);
    } else if (context->feed->needs->calls && cgd_ok(context->fault)) {
        cgd_records_call(context->records, profile->call_count);
    }
    profile->after_calls = false;
}

static void read_costs(cgd_profile *profile, cgd_piece *window)
{
    if (CGD_WITH_CAUSES && cgd_profile_follows_lines(profile)) {
        read_line_number(profile, window->text);
    }
    read_figures(profile->context, window, profile->positions);
    cgd_profile_give_costs(profile);
}

static void read_call_count(cgd_profile *profile, cgd_span text)
{
    profile->has_calls = profile->after_calls = true;
    if (!CGD_WITH_CAUSES) {
        return;
    }
    cgd_eat_blanks(&text);
    if (profile->context->header.calls == CGD_CALLS_UNCOUNTED) {
        profile->call_count = CGD_COUNT_UNKNOWN;
    } else if (cgd_eat_number(&text, &profile->call_count) != CGD_NUMBER) {
        profile->call_count = CGD_COUNT_UNKNOWN;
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

static void begin_name(cgd_profile *profile, cgd_span *text, const cgd_body_key *key)
{
    cgd_label *const label = &profile->label;

    cgd_profile_label(profile, key, label);
    cgd_eat_blanks(text);
    label->has_id = eat_id(text, &label->id);
    cgd_eat_blanks(text);
    profile->context->rest = CGD_REST_NAME;
}

/* Valgrind starts each function with a whole line number, so one function's can be passed over. */
void cgd_profile_review_lines(cgd_profile *profile)
{
    const cgd_context *const context = profile->context;
    const bool restarts = profile->is_cachegrind || context->header.ends_in_totals;

    profile->gives_lines = cgd_records_want_lines(context->records);
    profile->follows_lines = !restarts || cgd_records_want_function_lines(context->records);
}

void cgd_profile_name(cgd_profile *profile, cgd_piece *window)
{
    const size_t left = cgd_records_name(profile->context->records, &profile->label, window);

    window->text = cgd_after(window->text, window->text.length - left);
    profile->context->rest = window->last ? CGD_REST_NONE : CGD_REST_NAME;
    if (CGD_WITH_CAUSES && profile->context->feed->needs->lines) {
        cgd_profile_review_lines(profile);
    }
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

static void read_keyed(cgd_profile *profile, cgd_piece *window, const cgd_body_key *key)
{
    if (key->meaning <= CGD_LEAVES_INLINED) {
        begin_name(profile, &window->text, key);
        return;
    }
    if (key->meaning == CGD_COUNTS_CALLS) {
        read_call_count(profile, window->text);
    }
    window->text = cgd_after(window->text, window->text.length);
    profile->context->rest = window->last ? CGD_REST_NONE : CGD_REST_SKIPPED;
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

bool cgd_profile_line(cgd_profile *profile, cgd_piece *window)
{
    const bool is_hex =
        CGD_FULL && profile->context->header.is_snapshot && cgd_eat(&window->text, "hex=");
    const bool has_costs = !profile->ended && starts_costs(window->text);
    const uint32_t place = has_costs ? 0 : cgd_eat_one_of(&window->text, BODY_KEYS);
    const cgd_body_key *const key = place == 0 ? NULL : &body_keys[place - 1];

    if (!has_costs && key == NULL) {
        return false;
    }
    if (profile->after_calls && !has_costs) {
        cgd_fail(profile->context->fault, CGD_DAMAGED,
                 "the costs that must follow calls= are missing; check the file");
    }
    if (!settle_events(profile)) {
        return true;
    }
    cgd_refuse_strays(profile->context);
    if (key != NULL && (key->meaning == CGD_STATES_SUMMARY || key->meaning == CGD_STATES_TOTALS)) {
        read_stated(profile, window, key->meaning == CGD_STATES_TOTALS);
        return true;
    }
    if (!profile->has_body) {
        begin_body(profile);
    }
    profile->ended = false;
    if (key == NULL) {
        read_costs(profile, window);
    } else {
        read_keyed(profile, window, key);
        if (is_hex) {
            decode_hex_name(profile->context, window);
        }
    }
    return true;
}

size_t cgd_profile_skim(cgd_profile *profile, cgd_span text)
{
    return profile->has_body && profile->context->header.calls != CGD_CALLS_UNCOUNTED
               ? cgd_skim(profile, text)
               : 0;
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

    if (CGD_WITH_CAUSES && (profile->has_calls || context->header.calls != CGD_CALLS_UNSTATED)) {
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

    if (profile->after_calls ||
        (!profile->ended && (has_mark || !(profile->has_body || profile->has_stated)))) {
        cgd_fail(context->fault, CGD_CUT_SHORT,
                 "the profile is cut short: its end is missing; was the profiler killed?");
    }
    if (profile->has_stated && profile->stated[0] != sum && profile->stated[1] != sum) {
        cgd_records_note(context->records, CGD_NOTE_STATED_TOTAL);
    }
}
