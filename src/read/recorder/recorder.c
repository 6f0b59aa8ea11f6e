/* What port/recorder prints on a board. All numbers are hexadecimal.
 *
 *     cgd_recorder 1 Cycles 4a1     a version, the event, and the address of cgd_recorder_start
 *     call 1f9 165 0 a 2d0 1c98     caller, callee, recursion, count, own cost, whole cost
 *     rest 0 0 25d1                 if it was full, the cost that had no place, a checksum
 */
#include "read/formats.h"
#include "read/symbols/symbols.h"

#define HEADING "cgd_recorder 1 "

enum { CALLER, CALLEE, RECURSION, COUNT, OWN_COST, WHOLE_COST, CALL_FIELDS };
enum { WAS_FULL, UNPLACED, CHECKSUM, REST_FIELDS };
enum { CALLEE_RECURS = 1, CALLER_RECURS = 2 };

typedef enum { BEFORE_HEADING, AMONG_CALLS, AFTER_REST } recording_stage;

typedef struct {
    cgd_feed *feed;
    const cgd_symbols *symbols;
    uint64_t bias; /* from the symbols' addresses to the board's, as by Thumb's low bit */
    uint32_t checksum;
    recording_stage stage;
} recording;

static void begin_recording(void *state, cgd_feed *feed)
{
    *(recording *)state = (recording){.feed = feed};
}

static void refuse_line(const recording *input)
{
    cgd_fail(input->feed->fault, CGD_DAMAGED,
             "the recorder's text is damaged, or a line of it is lost; capture it again");
}

/* Exactly `count` numbers, or a failure. */
static bool read_numbers(recording *input, cgd_span line, uint64_t *numbers, size_t count)
{
    bool is_sound = true;

    for (size_t at = 0; at < count; at++) {
        is_sound = cgd_read_hex(cgd_eat_word(&line), &numbers[at]) && is_sound;
        input->checksum += (uint32_t)numbers[at] + (uint32_t)(numbers[at] >> 32);
    }
    if (!is_sound || line.length > 0) {
        refuse_line(input);
    }
    return cgd_ok(input->feed->fault);
}

static void read_heading(recording *input, cgd_span rest)
{
    const cgd_feed *const feed = input->feed;
    const cgd_document document = {.events = cgd_eat_word(&rest)};
    uint64_t start = 0;

    cgd_records_open(feed->records, &document);
    cgd_records_expect_calls(feed->records);
    cgd_records_expect_stacks(feed->records);
    input->symbols = feed->needs->options->symbols[feed->needs->side];
    if (input->symbols == NULL) {
        cgd_fail(feed->fault, CGD_UNSUPPORTED,
                 "a recorder prints addresses; give --symbols, with each build's nm -nSl");
    } else if (read_numbers(input, rest, &input->bias, 1) &&
               !cgd_symbols_address(input->symbols, cgd_span_of("cgd_recorder_start"), &start)) {
        cgd_refuse_symbols(feed->fault);
    }
    input->bias -= start;
}

/* Each address is a function's own, so any other shows that the symbols are another build's. */
static cgd_frame name_address(const recording *input, uint64_t address)
{
    if (cgd_symbols_name(input->symbols, input->feed->records, address - input->bias,
                         cgd_span_of("")) != CGD_AT_ENTRY) {
        cgd_refuse_symbols(input->feed->fault);
    }
    return cgd_records_own(input->feed->records);
}

static void set_cost(cgd_records *records, uint64_t cost)
{
    cgd_records_clear(records);
    cgd_records_figure(records, 0, cost, false);
}

static void read_call(const recording *input, const uint64_t *fields)
{
    cgd_records *const records = input->feed->records;
    const cgd_frame callee = name_address(input, fields[CALLEE]);

    cgd_records_stand(records, CGD_OWN, callee, (fields[RECURSION] & CALLEE_RECURS) != 0);
    set_cost(records, fields[OWN_COST]);
    cgd_records_cost(records);
    if (fields[CALLER] != 0 && input->feed->needs->calls) {
        cgd_records_stand(records, CGD_OWN, name_address(input, fields[CALLER]),
                          (fields[RECURSION] & CALLER_RECURS) != 0);
        cgd_records_stand(records, CGD_CALLEE, callee, (fields[RECURSION] & CALLEE_RECURS) != 0);
        set_cost(records, fields[WHOLE_COST]);
        cgd_records_call(records, fields[COUNT]);
    }
}

/* The checksum has been added to the sum that it should equal. */
static void read_rest(const recording *input, const uint64_t *fields)
{
    cgd_records *const records = input->feed->records;

    if (input->checksum != (uint32_t)(2 * fields[CHECKSUM])) {
        refuse_line(input);
    } else if (fields[WAS_FULL] != 0) {
        cgd_records_unname(records, CGD_FILE, true);
        cgd_records_unname(records, CGD_FUNCTION, true);
        set_cost(records, fields[UNPLACED]);
        cgd_records_cost(records);
        cgd_records_lose_calls(records, false);
        cgd_records_note(records, CGD_NOTE_RECORDER_FULL);
    }
}

static size_t push_recording(void *state, const cgd_piece *window)
{
    recording *const input = state;
    cgd_span line = cgd_trim(window->text);
    uint64_t fields[CALL_FIELDS];

    if (input->stage == BEFORE_HEADING && cgd_eat(&line, HEADING)) {
        input->stage = AMONG_CALLS;
        read_heading(input, line);
    } else if (input->stage == AMONG_CALLS && cgd_eat(&line, "call ")) {
        if (read_numbers(input, line, fields, CALL_FIELDS)) {
            read_call(input, fields);
        }
    } else if (input->stage == AMONG_CALLS && cgd_eat(&line, "rest ")) {
        input->stage = AFTER_REST;
        if (read_numbers(input, line, fields, REST_FIELDS)) {
            read_rest(input, fields);
        }
    } else if (cgd_starts_one_of(line, HEADING "|call |rest |") != 0) {
        refuse_line(input);
    }
    /* Other lines are the firmware's own. If one was the recorder's, the checksum tells. */
    return 0;
}

static void end_recording(void *state)
{
    const recording *const input = state;

    if (input->stage != AFTER_REST) {
        cgd_fail(input->feed->fault, CGD_CUT_SHORT,
                 "the recorder's last line is missing; capture it again");
    } else {
        (void)cgd_records_close(input->feed->records);
    }
}

bool cgd_recorder_probe(const cgd_piece *line, cgd_reader *reader)
{
    if (!cgd_starts(cgd_trim(line->text), HEADING)) {
        return false;
    }
    *reader = (cgd_reader){sizeof(recording), begin_recording, push_recording, NULL, end_recording};
    return true;
}
