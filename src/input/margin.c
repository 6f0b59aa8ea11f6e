#include "input/margin.h"

#include "base/span.h"
#include "config.h"

#define LONGEST_MARGIN 200U

/* A stamp is made of digits and these signs, and has one of the first five. */
#define STAMP_SIGNS ":>|]-[.,/+TZ"
#define TELLING_SIGNS 5U

/* Measures at most `most` units of the line, and gives what follows them. */
static cgd_span measure(cgd_span line, uint32_t most, cgd_margin *margin)
{
    margin->shape = 0;
    for (margin->length = 0; margin->length < most; margin->length++) {
        uint64_t number = 0;
        uint8_t unit = '0';

        cgd_eat_blanks(&line);
        if (line.length == 0) {
            break;
        }
        if (cgd_eat_number(&line, &number) == CGD_NO_NUMBER) {
            unit = (uint8_t)line.text[0];
            line = cgd_after(line, 1);
        }
        margin->shape = margin->shape * 257U + unit;
    }
    return line;
}

/* Besides the marks of logs and mail: a patch's "+", and the "12:" of grep -n. */
static bool ends_margin(cgd_span line, size_t at)
{
    const char byte = line.text[at];

    return cgd_is_blank(byte) || byte == '>' || byte == '|' || byte == ']' ||
           (at == 0 ? byte == '+' : byte == ':' && cgd_is_digit(line.text[at - 1]));
}

/* A sentence such as "these are the events: ..." ends in a plain word, and a margin does not. */
static bool learn_from_opening(cgd_margin *margin, cgd_span line)
{
    bool may_end = true;
    bool plain_word = false;

    for (size_t at = 0; at < line.length && at < LONGEST_MARGIN; at++) {
        const char byte = line.text[at];

        if (may_end && margin->opens_document(cgd_after(line, at))) {
            (void)measure(cgd_before(line, at), LONGEST_MARGIN, margin);
            return true;
        }
        if (at == 0 && cgd_starts(line, "# ")) { /* a profile's comment */
            break;
        }
        if (!cgd_is_blank(byte)) {
            plain_word =
                cgd_is_letter(byte) && (plain_word || at == 0 || cgd_is_blank(line.text[at - 1]));
        }
        may_end = !plain_word && ends_margin(line, at);
    }
    return false;
}

/* How long the stamp is that starts the line; 0 if none does. Brackets may have blanks inside. */
static size_t stamp_length(cgd_span line)
{
    const cgd_span signs = cgd_span_of(STAMP_SIGNS);
    bool is_stamp = false;
    bool is_padded = false;
    size_t at = 0;

    for (; at < line.length && (is_padded || !cgd_is_blank(line.text[at])); at++) {
        const char byte = line.text[at];
        const size_t sign = cgd_past_last(signs, byte);

        if (sign == 0 && !cgd_is_digit(byte) && !cgd_is_blank(byte)) {
            return 0;
        }
        is_stamp = is_stamp || (sign != 0 && sign <= TELLING_SIGNS);
        is_padded = byte == '[' || cgd_is_blank(byte);
    }
    /* perf's own "[001]" and "81.5:" are none, and a dash starts a rule or a figure. */
    const bool is_cpu =
        at == 5 && cgd_starts(line, "[0") && !cgd_contains(cgd_before(line, at), ".");

    return is_stamp && !is_cpu && line.text[at - 1] != ':' && line.text[0] != '-' ? at : 0;
}

static void guess_from_stamps(cgd_margin *margin, cgd_span line)
{
    cgd_span rest = line;

    cgd_eat_blanks(&rest);
    margin->has_times = cgd_at(rest, 0) != '>';
    for (size_t length = 0; (length = stamp_length(rest)) > 0; cgd_eat_blanks(&rest)) {
        rest = cgd_after(rest, length);
    }
    (void)measure(cgd_before(line, line.length - rest.length), LONGEST_MARGIN, margin);
    margin->is_guessed = margin->length > 0;
    margin->has_times = margin->has_times && margin->is_guessed;
}

void cgd_margin_learn(cgd_margin *margin, cgd_span line, bool may_guess)
{
    (void)cgd_eat(&line, CGD_BYTE_ORDER_MARK);
    if (learn_from_opening(margin, line) || !CGD_WITH_CAPTURES) {
        margin->is_guessed = margin->has_times = false;
    } else if (may_guess && (margin->length == 0 || margin->is_guessed)) {
        guess_from_stamps(margin, line);
    }
}

/* "==123==", "--123--" and "**123**", perhaps with Valgrind's time stamp before the number. */
static bool is_valgrind_message(cgd_span line)
{
    const uint32_t mark = cgd_eat_one_of(&line, "==|--|**|");

    if (mark == 0 || !cgd_is_digit(cgd_at(line, 0))) {
        return false;
    }
    while (cgd_eat_one_of(&line, "0|1|2|3|4|5|6|7|8|9|:|.| |") != 0) {
    }
    return cgd_starts_one_of(line, "==|--|**|") == mark;
}

cgd_span cgd_margin_strip(cgd_margin *margin, cgd_span line)
{
    cgd_margin found;

    (void)cgd_eat(&line, CGD_BYTE_ORDER_MARK);
    cgd_span text = measure(line, margin->length, &found);

    if (found.length != margin->length || found.shape != margin->shape) {
        text = line;
    } else if (margin->length > 0) {
        (void)cgd_eat(&text, " ");
    }
    line = text;
    cgd_eat_blanks(&text);
    if (cgd_eat(&text, CGD_BYTE_ORDER_MARK)) {
        line = text;
    }
    if (is_valgrind_message(text)) {
        return cgd_before(text, 0);
    }
    if (cgd_eat_one_of(&text, "```|~~~|") != 0 && !cgd_contains(cgd_trim(text), " ")) {
        margin->is_quoted = !margin->is_quoted;
        return cgd_before(text, 0);
    }
    return line;
}
