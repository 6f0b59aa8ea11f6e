/* Finds a terminal's colour codes, "ESC [ parameters letter" and "ESC ( B", a byte at a time. */
#ifndef CGD_INPUT_COLOUR_H
#define CGD_INPUT_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { CGD_ESCAPE_NONE, CGD_ESCAPE_BEGUN, CGD_ESCAPE_PARAMETERS } cgd_escape;

/* Whether the byte belongs to a code. `state` is CGD_ESCAPE_NONE at the start of each line. */
static inline bool cgd_is_colour(cgd_escape *state, char byte)
{
    switch (*state) {
    case CGD_ESCAPE_BEGUN:
        *state = byte == '[' || byte == '(' ? CGD_ESCAPE_PARAMETERS : CGD_ESCAPE_NONE;
        return true;
    case CGD_ESCAPE_PARAMETERS:
        *state = (uint8_t)byte >= '@' ? CGD_ESCAPE_NONE : CGD_ESCAPE_PARAMETERS;
        return true;
    default:
        *state = byte == '\x1B' ? CGD_ESCAPE_BEGUN : CGD_ESCAPE_NONE;
        return *state == CGD_ESCAPE_BEGUN;
    }
}

#endif
