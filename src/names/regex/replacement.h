/* Reads the second part of a rule. */
#ifndef CGD_NAMES_REGEX_REPLACEMENT_H
#define CGD_NAMES_REGEX_REPLACEMENT_H

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "names/regex/source.h"

/* A piece below this is a byte. This plus n stands for group n, where group 0 is the match. */
#define CGD_PIECE_GROUP 256U

typedef struct {
    uint16_t *pieces;
    size_t count;
} cgd_replacement;

/* Reads the rest of the source. Gives the highest group used, and leaves the source's token at
 * that use, so that the caller can refuse it if the pattern has no such group. */
uint16_t cgd_replacement_read(cgd_replacement *replacement, cgd_arena *arena, cgd_source *source);

#endif
