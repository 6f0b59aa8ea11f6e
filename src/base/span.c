#include "base/span.h"

#include "base/mem.h"

cgd_span cgd_span_of(const char *string)
{
    /* Volatile, or compilers turn the loop into a call to strlen, which a firmware may lack. */
    const volatile char *const bytes = string;
    cgd_span span = {string, 0};

    while (bytes[span.length] != '\0') {
        span.length++;
    }
    return span;
}

bool cgd_equal(cgd_span left, cgd_span right)
{
    return left.length == right.length && cgd_order(left, right) == 0;
}

bool cgd_is(cgd_span span, const char *string)
{
    return cgd_eat(&span, string) && span.length == 0;
}

bool cgd_starts(cgd_span span, const char *prefix)
{
    return cgd_eat(&span, prefix);
}

bool cgd_ends(cgd_span span, const char *suffix)
{
    const cgd_span end = cgd_span_of(suffix);

    return end.length <= span.length &&
           memcmp(span.text + span.length - end.length, suffix, end.length) == 0;
}

int cgd_order(cgd_span left, cgd_span right)
{
    const size_t common = left.length < right.length ? left.length : right.length;
    const int order = common == 0 ? 0 : memcmp(left.text, right.text, common);

    return order != 0 ? order : left.length < right.length ? -1 : left.length != right.length;
}

size_t cgd_find(cgd_span span, const char *needle)
{
    size_t at = 0;

    while (at < span.length &&
           (span.text[at] != needle[0] || !cgd_starts(cgd_after(span, at), needle))) {
        at++;
    }
    return at;
}

bool cgd_contains(cgd_span span, const char *needle)
{
    return cgd_find(span, needle) < span.length;
}

size_t cgd_past_last(cgd_span span, char byte)
{
    while (span.length > 0 && span.text[span.length - 1] != byte) {
        span.length--;
    }
    return span.length;
}

cgd_span cgd_trim(cgd_span span)
{
    cgd_eat_blanks(&span);
    return cgd_trim_end(span);
}

cgd_span cgd_trim_end(cgd_span span)
{
    while (span.length > 0 && cgd_is_blank(span.text[span.length - 1])) {
        span.length--;
    }
    return span;
}

bool cgd_eat(cgd_span *span, const char *prefix)
{
    size_t count = 0;

    for (; prefix[count] != '\0'; count++) {
        if (cgd_at(*span, count) != prefix[count]) {
            return false;
        }
    }
    *span = cgd_after(*span, count);
    return true;
}

uint32_t cgd_eat_one_of(cgd_span *span, const char *words)
{
    for (uint32_t place = 1; *words != '\0'; place++) {
        size_t count = 0;

        while (words[count] != '|' && words[count] == cgd_at(*span, count)) {
            count++;
        }
        if (words[count] == '|') {
            *span = cgd_after(*span, count);
            return place;
        }
        words += count;
        while (*words++ != '|') {
        }
    }
    return 0;
}

uint32_t cgd_starts_one_of(cgd_span span, const char *words)
{
    return cgd_eat_one_of(&span, words);
}

cgd_span cgd_word_at(const char *words, size_t index)
{
    cgd_span word = {words, 0};

    for (; *words != '|' || index > 0; words++) {
        if (*words == '|') {
            word.text = words + 1;
            index--;
        }
    }
    word.length = (size_t)(words - word.text);
    return word;
}

cgd_span cgd_eat_word(cgd_span *span)
{
    cgd_eat_blanks(span);
    cgd_span word = {span->text, 0};

    for (; span->length > 0 && !cgd_is_blank(span->text[0]); span->text++, span->length--) {
        word.length++;
    }
    return word;
}

cgd_span cgd_eat_field(cgd_span *span, char separator)
{
    cgd_span field = {span->text, 0};

    while (span->length > 0) {
        span->length--;
        if (*span->text++ == separator) {
            break;
        }
        field.length++;
    }
    return cgd_trim(field);
}

cgd_number cgd_eat_number(cgd_span *span, uint64_t *value)
{
    const char *at = span->length > 0 ? span->text : ""; /* an empty one's may be NULL */
    const char *const start = at;
    const char *const end = at + span->length;
    bool wraps = false;
    uint64_t sum = 0;

    if (span->length > 2 && (at[1] | 0x20) == 'x' && at[0] == '0' && cgd_is_hex(at[2])) {
        for (at += 2; at < end && cgd_is_hex(*at); at++) {
            wraps |= sum >> 60 != 0;
            sum = sum << 4 | cgd_hex_value(*at);
        }
    }
    for (; at < end && cgd_is_digit(*at); at++) {
        if (sum >= UINT64_MAX / 10U) {
            wraps |= sum > UINT64_MAX / 10U || *at > '5';
        }
        sum = sum * 10U + (uint8_t)(*at - '0');
    }
    const bool is_empty = at == start;

    *span = cgd_after(*span, (size_t)(at - start));
    *value = sum;
    return is_empty ? CGD_NO_NUMBER : wraps ? CGD_NUMBER_OVERFLOWS : CGD_NUMBER;
}

bool cgd_eat_percent(cgd_span *span, cgd_ratio *ratio)
{
    enum { DECIMALS = 10 }; /* those of CGD_PERCENT */
    uint64_t value = 0;
    const cgd_number whole = cgd_eat_number(span, &value);
    const bool point = cgd_eat(span, ".");

    if (whole == CGD_NUMBER_OVERFLOWS || value >= UINT64_MAX / CGD_PERCENT ||
        (whole == CGD_NO_NUMBER && !(point && cgd_is_digit(cgd_at(*span, 0))))) {
        return false;
    }
    for (uint32_t place = 0; place < DECIMALS; place++) {
        value *= 10U;
        if (cgd_is_digit(cgd_at(*span, 0))) {
            value += (uint8_t)(span->text[0] - '0');
            *span = cgd_after(*span, 1);
        }
    }
    *ratio = value;
    return true;
}
