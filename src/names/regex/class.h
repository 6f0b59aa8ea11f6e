/* Reads the parts of a pattern that stand for a set of bytes. Each call adds to `set`. */
#ifndef CGD_NAMES_REGEX_CLASS_H
#define CGD_NAMES_REGEX_CLASS_H

#include <stdbool.h>

#include "names/regex/byteset.h"
#include "names/regex/source.h"

/* For the letter of \d, \s, \w, \D, \S or \W. Any other gives false and adds nothing. */
bool cgd_class_shorthand(cgd_byteset *set, int letter);

/* Reads a class whose [ has been taken, up to and including its ]. */
void cgd_class_read(cgd_byteset *set, cgd_source *source, bool ignore_case);

#endif
