/* The promises that a fuzzer checks besides crashes. A broken one aborts. */
#ifndef TESTS_FUZZ_PROMISES_H
#define TESTS_FUZZ_PROMISES_H

#include "support/drive.h"

#define PATTERN_IF(wanted, text)                                                                   \
    {                                                                                              \
        (const char *const[]){text}, (wanted) ? 1 : 0                                              \
    }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) (CHECK(condition) ? (void)0 : (fflush(stdout), abort()))

/* The length of a well-formed UTF-8 character that is no control, or 0. */
static inline size_t printable_length(const unsigned char *at)
{
    if (at[0] < 0x80) {
        return at[0] >= 0x20 && at[0] != 0x7F;
    }
    const size_t length = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    const unsigned least = at[0] == 0xC2 || at[0] == 0xE0 ? 0xA0 : at[0] == 0xF0 ? 0x90 : 0x80;
    const unsigned most = at[0] == 0xED ? 0x9F : at[0] == 0xF4 ? 0x8F : 0xBF;

    for (size_t next = 1; next < length; next++) {
        if ((at[next] & 0xC0) != 0x80) {
            return 0;
        }
    }
    return at[0] >= 0xC2 && at[0] <= 0xF4 && at[1] >= least && at[1] <= most ? length : 0;
}

static inline int is_plain_text(const text *output)
{
    for (size_t at = 0; at < output->length;) {
        const unsigned char *const next = (const unsigned char *)output->bytes + at;
        const size_t length =
            *next == '\n' || (*next == '\r' && next[1] == '\n') ? 1 : printable_length(next);

        if (length == 0) {
            return 0;
        }
        at += length;
    }
    return 1;
}

static inline const char *past_json_string(const char *at)
{
    for (at++; *at != '"'; at++) {
        if (*at == '\0' || *at == '\n' ||
            (*at == '\\' && !(*++at == 'u' ? strspn(at + 1, "0123456789abcdef") >= 4
                                           : *at == '"' || *at == '\\'))) {
            return NULL;
        }
    }
    return at + 1;
}

/* Cuts each string to 's' and each other value to 'v', then folds members and elements away until,
 * if the text is JSON, one value is left. */
static inline int is_json(const text *output)
{
    static const char *const folds[][2] = {
        {"{}", "v"},  {"[]", "v"},    {"s:v", "m"},   {"s:s", "m"}, {"m,m", "m"},
        {"{m}", "v"}, {"[v,v", "[v"}, {"[s,s", "[s"}, {"[v]", "v"}, {"[s]", "v"}};
    static text shape;

    text_set(&shape, "");
    for (const char *at = output->bytes; *(at += strspn(at, " \n")) != '\0';) {
        const size_t sign = *at == '-';
        const size_t digits = strspn(at + sign, "0123456789");
        const size_t places =
            at[sign + digits] == '.' ? strspn(at + sign + digits + 1, "0123456789") : 0;
        const size_t word = digits > 0 && (at[sign] != '0' || digits == 1)
                                ? sign + digits + places + (places > 0)
                            : strncmp(at, "true", 4) == 0 || strncmp(at, "null", 4) == 0 ? 4
                            : strncmp(at, "false", 5) == 0                               ? 5
                                                                                         : 0;

        text_write(&shape,
                   *at == '"'                      ? "s"
                   : word > 0                      ? "v"
                   : strchr("{}[]:,", *at) != NULL ? at
                                                   : "?",
                   1);
        at = *at == '"' ? past_json_string(at) : at + (word > 0 ? word : 1);
        if (at == NULL) {
            return 0;
        }
        for (size_t fold = 0; fold < sizeof folds / sizeof folds[0];) {
            const size_t length = strlen(folds[fold][0]);

            if (shape.length >= length &&
                strcmp(shape.bytes + shape.length - length, folds[fold][0]) == 0) {
                shape.length -= length;
                text_write(&shape, folds[fold][1], strlen(folds[fold][1]));
                fold = 0;
            } else {
                fold++;
            }
        }
    }
    return strcmp(shape.bytes, "v") == 0 && is_plain_text(output);
}

#endif
