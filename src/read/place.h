/* Reads a profile's "fn=(7) name" lines and their kin, which say where the next costs belong. */
#ifndef CGD_READ_PLACE_H
#define CGD_READ_PLACE_H

#include "read/profile.h"

/* Takes any id from the front of what follows the key, and gives what the rest of the line is. */
cgd_rest cgd_place_begin(cgd *d, cgd_span *text, cgd_name_kind kind, cgd_role role);

/* Reads on in a name, and gives what is left of the window. */
cgd_span cgd_place_continue(cgd *d, cgd_piece window);

/* Both of those at once, for a line that is already taken apart. */
void cgd_place_function(cgd *d, const cgd_function_line *line);

/* For a "cfn=" line that was passed over: takes what follows the key. */
void cgd_place_note_callee(cgd *d, cgd_span text, uint64_t line);

#endif
