#include "read/valgrind/header.h"

#define SHORTEST_RULE 40U

cgd_key cgd_eat_key(cgd_span *line)
{
    const cgd_span start = cgd_before(*line, line->length < 20 ? line->length : 20);

    /* Most text has no colon so early, and so need not be tried against each key. */
    if (CGD_FULL && cgd_find_byte(start, ':') == start.length &&
        cgd_starts_one_of(*line, "# c|=|P|T|") == 0) {
        return CGD_NO_KEY;
    }
    return (cgd_key)cgd_eat_one_of(line, CGD_WITH_TEXT
                                             ? CGD_PROFILE_KEYS CGD_FRAME_KEYS CGD_REPORT_KEYS
                                             : CGD_PROFILE_KEYS CGD_FRAME_KEYS CGD_SHARED_KEYS);
}

size_t cgd_rule_length(cgd_span text)
{
    size_t length = 0;

    while (cgd_at(text, length) == '-') {
        length++;
    }
    return length >= SHORTEST_RULE ? length : 0;
}

bool cgd_starts_header(cgd_span text)
{
    return (CGD_WITH_TEXT && cgd_rule_length(text) > 0) || cgd_eat_key(&text) != CGD_NO_KEY;
}

/* Notes quote the creator, so it is cut at the first byte that some format would have to escape. */
static void keep_creator(cgd_origin *origin, cgd_span value)
{
    size_t length = 0;

    for (; length < sizeof origin->creator - 1; length++) {
        const char byte = cgd_at(value, length);
        const char next = cgd_at(value, length + 1);

        if (byte != '-' && (byte == '.' ? !cgd_is_digit(next)
                                        : !cgd_is_alnum((char)(byte == ' ' ? next : byte)))) {
            break;
        }
        origin->creator[length] = byte;
    }
    origin->creator[length] = '\0';
}

static void take_creator(cgd_header *header, cgd_span value, cgd_fault *fault)
{
    header->is_snapshot = cgd_eat(&value, "cgdelta snapshot ");
    header->ends_in_totals = header->is_snapshot || cgd_starts(value, "callgrind");
    if (header->is_snapshot && !cgd_eat(&value, "1 of ")) {
        cgd_fail(fault, CGD_UNSUPPORTED, "this snapshot's format is newer; upgrade cgdelta");
    }
    if (CGD_WITH_TEXT) {
        keep_creator(&header->origin, value);
    }
}

/* Snapshots store this sum, so it must never change. */
static void take_cache(cgd_origin *origin, cgd_span value)
{
    cgd_span word = cgd_eat_word(&value);

    /* "32768 B, 64 B, 8-way associative": a flattened report runs on after it. */
    for (uint32_t count = 0; count < 5 && (count > 0 || cgd_is_digit(cgd_at(word, 0))); count++) {
        for (size_t at = 0; at < word.length; at++) {
            origin->caches = origin->caches * 31U + (uint8_t)word.text[at];
        }
        word = cgd_eat_word(&value);
    }
}

static uint32_t number_in(cgd_span value)
{
    uint64_t number = 0;

    (void)cgd_eat_number(&value, &number);
    return (uint32_t)number;
}

/* Takes what a snapshot says of itself. Other lines are those that a report's header repeats: eats
 * and gives their key. */
static cgd_key take_description(cgd_header *header, cgd_span *value)
{
    if (CGD_WITH_TEXT && cgd_eat(value, "Cache checksum: ")) {
        header->origin.caches = number_in(*value);
    } else if (CGD_WITH_CAUSES && cgd_eat(value, "Calls: ")) {
        header->calls = (cgd_stated_calls)cgd_eat_one_of(value, "counted|uncounted|");
    } else if (CGD_WITH_CAPTURES && cgd_eat(value, "Samples: ")) {
        (void)cgd_eat_number(value, &header->samples);
    }
    const cgd_key key = cgd_eat_key(value);

    cgd_eat_blanks(value);
    return cgd_key_is_in(key, CGD_KEY_BIT(CGD_KEY_COMPARED) | CGD_DETAIL_KEYS) ? key : CGD_NO_KEY;
}

static void take_positions(cgd_header *header, cgd_span value)
{
    header->positions = header->line_position = 0;
    for (cgd_span word; (word = cgd_eat_word(&value)).length > 0;) {
        header->positions++;
        if (CGD_WITH_CAUSES && cgd_is(word, "line")) {
            header->line_position = header->positions;
        }
    }
}

void cgd_header_take(cgd_header *header, cgd_key key, cgd_span value, cgd_fault *fault)
{
    header->keys |= CGD_KEY_BIT(key);
    if (key == CGD_KEY_DESCRIPTION) {
        key = take_description(header, &value);
    } else if (CGD_WITH_TEXT && key == CGD_KEY_DATA_FILE) {
        value = cgd_after(value, cgd_find(value, "(creator: "));
        (void)cgd_eat(&value, "(creator: ");
        key = CGD_KEY_CREATOR;
    } else if (CGD_WITH_TEXT && key == CGD_KEY_INVOCATION && cgd_contains(value, " --diff")) {
        key = CGD_KEY_COMPARED;
    }
    switch (key) {
    case CGD_KEY_CREATOR:
        take_creator(header, value, fault);
        break;
    case CGD_KEY_PID:
        header->run.pid = number_in(value);
        break;
    case CGD_KEY_PART:
        header->run.part = number_in(value);
        break;
    case CGD_KEY_THREAD:
        header->run.thread = number_in(value);
        break;
    case CGD_KEY_POSITIONS:
        take_positions(header, value);
        break;
    case CGD_KEY_COMPARED:
        header->is_diff = true;
        break;
    case CGD_KEY_TRIGGER:
        header->run.is_interim = !cgd_starts(value, "Program termination");
        break;
    default:
        if (CGD_WITH_TEXT && key >= CGD_KEY_I1_CACHE && key <= CGD_KEY_L2_CACHE) {
            take_cache(&header->origin, value);
        }
        break;
    }
}

bool cgd_header_is_cachegrind(const cgd_header *header)
{
    const uint32_t callgrind_keys = CGD_KEY_BIT(CGD_KEY_FORMAT) | CGD_KEY_BIT(CGD_KEY_VERSION) |
                                    CGD_KEY_BIT(CGD_KEY_CREATOR) | CGD_KEY_BIT(CGD_KEY_POSITIONS);

    return cgd_has_key(header, CGD_KEY_COMMAND) && (header->keys & callgrind_keys) == 0;
}

void cgd_open_document(cgd_context *context, cgd_coverage coverage, cgd_span events)
{
    const cgd_header *const header = &context->header;
    const bool is_headless =
        CGD_WITH_CAUSES && coverage != CGD_LISTS_ALL && !cgd_has_key(header, CGD_KEY_SHOWN);
    const cgd_document document = {.events = events,
                                   .origin = is_headless ? NULL : &header->origin,
                                   .coverage = coverage,
                                   .run = header->run,
                                   .is_diff = header->is_diff,
                                   .continues_side = cgd_has_key(header, CGD_KEY_BANNER),
                                   .is_snapshot = header->is_snapshot,
                                   .may_define = CGD_WITH_CAUSES && coverage == CGD_LISTS_ALL};

    context->feed->is_claimed = true;
    cgd_records_open(context->records, &document);
}

void cgd_note_stray(cgd_context *context)
{
    if (context->stray_line == 0) {
        context->stray_line = context->feed->lines.number;
    }
}

void cgd_refuse_strays(const cgd_context *context)
{
    if (context->stray_line != 0) {
        cgd_fail(context->fault, CGD_DAMAGED,
                 "this line does not belong here; is the text wrapped, edited or mixed with other "
                 "output?");
        cgd_fault_locate(context->fault, context->stray_line);
    }
}
