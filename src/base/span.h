/* Reading text that is not NUL-terminated. Functions that take a pointer consume from the front. */
#ifndef CGD_BASE_SPAN_H
#define CGD_BASE_SPAN_H

#include "cgdelta.h"

typedef enum { CGD_NO_NUMBER, CGD_NUMBER, CGD_NUMBER_OVERFLOWS } cgd_number;

/* Some of a line or a name, and whether that ends with it. */
typedef struct {
    cgd_span text;
    bool last;
} cgd_piece;

static inline bool cgd_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static inline bool cgd_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool cgd_is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool cgd_is_hex(char c)
{
    return cgd_is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f');
}

static inline bool cgd_is_alnum(char c)
{
    return cgd_is_digit(c) || cgd_is_letter(c);
}

static inline uint32_t cgd_hex_value(char c)
{
    return (uint32_t)(cgd_is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
}

/* The byte at `index`, or NUL past the end, which spares callers a test of the length. */
static inline char cgd_at(cgd_span span, size_t index)
{
    return (char)(index < span.length ? span.text[index] : '\0');
}

/* `count` must not pass the length. */
static inline cgd_span cgd_before(cgd_span span, size_t count)
{
    span.length = count;
    return span;
}

static inline cgd_span cgd_after(cgd_span span, size_t count)
{
    if (span.text != NULL) {
        span.text += count;
    }
    span.length -= count;
    return span;
}

static inline void cgd_eat_blanks(cgd_span *span)
{
    while (span->length > 0 && cgd_is_blank(span->text[0])) {
        span->text++;
        span->length--;
    }
}

cgd_span cgd_span_of(const char *string);
bool cgd_equal(cgd_span left, cgd_span right);
bool cgd_is(cgd_span span, const char *string);
bool cgd_starts(cgd_span span, const char *prefix);
bool cgd_ends(cgd_span span, const char *suffix);

/* Bytewise order: negative, 0 or positive. */
int cgd_order(cgd_span left, cgd_span right);

/* Where `needle` first starts, or the length if nowhere. */
size_t cgd_find(cgd_span span, const char *needle);
bool cgd_contains(cgd_span span, const char *needle);

/* The offset after the last `byte`, or 0 if there is none. */
size_t cgd_past_last(cgd_span span, char byte);

cgd_span cgd_trim(cgd_span span);
cgd_span cgd_trim_end(cgd_span span);
bool cgd_eat(cgd_span *span, const char *prefix);

/* A word list is one string, with '|' after each word. Eats the first word of the list that starts
 * the span, and gives its place from 1; 0 if none does. */
uint32_t cgd_eat_one_of(cgd_span *span, const char *words);
uint32_t cgd_starts_one_of(cgd_span span, const char *words);

/* The list's word at `index`, from 0. */
cgd_span cgd_word_at(const char *words, size_t index);

/* The next run of bytes between blanks; empty at the end. */
cgd_span cgd_eat_word(cgd_span *span);

/* The text before the next `separator`, trimmed. The separator is consumed. */
cgd_span cgd_eat_field(cgd_span *span, char separator);

/* Decimal digits, or hexadecimal ones after "0x". */
cgd_number cgd_eat_number(cgd_span *span, uint64_t *value);

/* A decimal number of percent such as "2" or "0.25", without its sign. */
bool cgd_eat_percent(cgd_span *span, cgd_ratio *ratio);

#endif
