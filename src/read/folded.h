/* Folded stacks: "main;parse;lex 120". */
#ifndef CGD_READ_FOLDED_H
#define CGD_READ_FOLDED_H

#include "read/reader.h"

/* It has no probe, as no one line tells the format; see lead_in.h. */
void cgd_folded_reader(cgd_reader *reader);

/* Whether the line ends in a blank and a count. */
bool cgd_ends_in_count(cgd_span line);

/* Whether it is blank or a comment. "#3_worker;main 5" is a stack under a thread's name. */
bool cgd_is_comment(cgd_span line);

/* Fails, for a line that is neither. */
void cgd_folded_refuse(cgd_fault *fault, cgd_status status);

#endif
