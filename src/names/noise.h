/* The parts of a name that change from build to build and mean nothing. */
#ifndef CGD_NAMES_NOISE_H
#define CGD_NAMES_NOISE_H

#include "names/name.h"

typedef struct {
    size_t start;
    size_t end;
    cgd_span stand_in;
    bool is_recursion_mark;
} cgd_noise;

/* Finds the first noise that starts in [from, limit). It looks at most CGD_NAME_LOOKAHEAD bytes
 * past `limit`, and takes the end of `text` for the end of the name. */
bool cgd_find_noise(const cgd_namer *namer, cgd_span text, size_t from, size_t limit,
                    cgd_noise *noise);

#endif
