/* Runs a program as a Pike VM: all the ways to match advance together, a byte at a time, in the
 * order in which Perl would try them. Finding all matches takes time linear in the text. */
#ifndef CGD_NAMES_REGEX_MATCH_H
#define CGD_NAMES_REGEX_MATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "names/regex/program.h"
#include "names/regex/regex.h"

/* A place in the text. Threads are mostly made of these, so a size_t would double their cost. */
typedef uint32_t cgd_offset;

/* Adds to a program the memory that matching needs. NULL if the arena has too little. */
cgd_regex *cgd_match_prepare(cgd_arena *arena, const cgd_program *program);

/* The text's first match, or with `is_next` the one after that which the last call gave; or NULL.
 * An empty match may follow a longer one, but not another empty one at the same place.
 * Entries 2n and 2n+1 are the start and end of group n, and are equal if it took no part. They
 * last until the next search, and mean nothing unless `length` fits a cgd_offset. */
const cgd_offset *cgd_match_find(cgd_regex *regex, const char *text, size_t length, bool is_next);

#endif
