/* A name being put together: all of it is hashed, and as much as fits is kept. */
#ifndef CGD_NAMES_SPELLING_H
#define CGD_NAMES_SPELLING_H

#include "base/hash.h"

typedef struct {
    char *buffer;
    size_t capacity;
    size_t length; /* of what is kept; the hasher has the whole length */
    cgd_hasher hasher;
} cgd_spelling;

void cgd_spell(cgd_spelling *spelling, cgd_span text);

#endif
