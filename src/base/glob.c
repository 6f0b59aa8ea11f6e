#include "base/glob.h"

#include "base/span.h"

/* How much of the pattern matches this one byte; 0 if it does not. */
static size_t match_byte(cgd_span pattern, char byte)
{
    const char first = cgd_at(pattern, 0);

    if (first == '\\' && pattern.length > 1) {
        return pattern.text[1] == byte ? 2 : 0;
    }
    if (first == '[') {
        const bool negated = cgd_at(pattern, 1) == '!' || cgd_at(pattern, 1) == '^';
        size_t at = negated ? 2 : 1;
        bool found = false;

        do {
            const bool range = cgd_at(pattern, at + 1) == '-' && cgd_at(pattern, at + 2) != ']';
            const uint8_t low = (uint8_t)cgd_at(pattern, at);
            const uint8_t high = range ? (uint8_t)cgd_at(pattern, at + 2) : low;

            found = found || ((uint8_t)byte >= low && (uint8_t)byte <= high);
            at += range ? 3 : 1;
        } while (at < pattern.length && pattern.text[at] != ']');
        if (at < pattern.length) {
            return found != negated ? at + 1 : 0;
        }
    }
    return pattern.length > 0 && (first == '?' || first == byte) ? 1 : 0;
}

bool cgd_glob_matches(cgd_span pattern, cgd_span text)
{
    /* Only the latest star ever needs to take more, so one place to retry from is enough. */
    cgd_span retry_pattern = {NULL, 0};
    cgd_span retry_text = text;

    for (;;) {
        while (cgd_eat(&pattern, "*")) {
            retry_pattern = pattern;
            retry_text = text;
        }
        if (text.length == 0) {
            return pattern.length == 0;
        }
        const size_t matched = match_byte(pattern, text.text[0]);

        if (matched > 0) {
            pattern = cgd_after(pattern, matched);
            text = cgd_after(text, 1);
        } else if (retry_pattern.text != NULL) {
            pattern = retry_pattern;
            retry_text = cgd_after(retry_text, 1);
            text = retry_text;
        } else {
            return false;
        }
    }
}
