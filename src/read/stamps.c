#include "read/stamps.h"

/* A stamp is made of digits and these signs, and has one of the first five. */
#define STAMP_SIGNS ":>|]-[.,/+TZ"
#define TELLING_SIGNS 5U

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
    /* A colon ends perf's own time, and dashes are a rule. */
    return is_stamp && line.text[at - 1] != ':' && !cgd_starts(line, "--") ? at : 0;
}

cgd_span cgd_skip_stamps(cgd_span line)
{
    for (size_t length = 0; (length = stamp_length(line)) > 0;) {
        line = cgd_after(line, length);
        cgd_eat_blanks(&line);
    }
    return line;
}
