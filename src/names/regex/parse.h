/* Turns the text of a pattern into a matcher, in one pass. */
#ifndef CGD_NAMES_REGEX_PARSE_H
#define CGD_NAMES_REGEX_PARSE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "names/regex/regex.h"
#include "names/regex/source.h"

/* Compiles the rest of the source. Matches will report groups 0 to `kept_groups`, which is lowered
 * if the pattern has fewer. NULL means a fault in the source; the arena may have shrunk even so. */
cgd_regex *cgd_parse_pattern(cgd_arena *arena, cgd_source *source, bool ignore_case,
                             uint8_t *kept_groups);

#endif
