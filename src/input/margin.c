#include "input/margin.h"

#include "base/span.h"

#define LONGEST_MARGIN 200U
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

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

static cgd_span strip_known(const cgd_margin *margin, cgd_span line)
{
    cgd_margin found;
    const cgd_span rest = measure(line, margin->length, &found);

    if (found.length == margin->length && found.shape == margin->shape) {
        line = rest;
    }
    cgd_eat_blanks(&line);
    (void)cgd_eat(&line, BYTE_ORDER_MARK);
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
static bool learn(cgd_margin *margin, cgd_span line)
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

cgd_span cgd_margin_strip(cgd_margin *margin, cgd_span line, bool may_learn)
{
    (void)cgd_eat(&line, BYTE_ORDER_MARK);
    cgd_span text = strip_known(margin, line);

    if (is_valgrind_message(text)) {
        return cgd_before(text, 0);
    }
    if (cgd_eat_one_of(&text, "```|~~~|") != 0 && !cgd_contains(cgd_trim(text), " ")) {
        margin->is_quoted = !margin->is_quoted;
        return cgd_before(text, 0);
    }
    if (may_learn && learn(margin, line)) {
        text = strip_known(margin, line);
    }
    return text;
}
