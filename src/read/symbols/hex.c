#include "read/symbols/hex.h"

uint64_t cgd_eat_hex(cgd_span *text)
{
    uint64_t value = 0;
    size_t at = 0;

    for (; at < text->length && cgd_is_hex(text->text[at]); at++) {
        value = value << 4 | cgd_hex_value(text->text[at]);
    }
    *text = cgd_after(*text, at);
    return value;
}

bool cgd_read_hex(cgd_span word, uint64_t *value)
{
    const size_t length = word.length;

    *value = cgd_eat_hex(&word);
    return word.length == 0 && length >= 1 && length <= 16;
}
