/* Reads one part of an expression, the pattern or the replacement, and keeps the first fault. */
#ifndef CGD_NAMES_REGEX_SOURCE_H
#define CGD_NAMES_REGEX_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "names/regex/regex.h"

#define CGD_SOURCE_END (-1)

/* Copy it to look ahead, and copy it back to accept what was read. */
typedef struct {
    const char *expression; /* positions count from here */
    const char *token;      /* where a fault would be reported */
    const char *next;
    const char *end;
    cgd_regex_fault *fault;
    /* Perl drops the backslash before these delimiters before it reads the part. NUL for none. */
    char opener;
    char closer;
    bool interpolates; /* Perl would expand $name and @name here */
} cgd_source;

/* Starts on the whole of a NUL-terminated expression, and clears the fault. */
void cgd_source_open(cgd_source *source, const char *expression, cgd_regex_fault *fault);

/* The next byte, or CGD_SOURCE_END at the end and after any fault, which so ends every loop. */
int cgd_source_peek(const cgd_source *source);
int cgd_source_take(cgd_source *source);

/* Like cgd_source_take, for the byte that begins a token. */
int cgd_source_begin(cgd_source *source);

/* Takes the next byte only if it is the one wanted. */
bool cgd_source_accept(cgd_source *source, int wanted);

/* Whether the next byte is one of those in a string. */
bool cgd_source_sees(const cgd_source *source, const char *bytes);

/* Takes any digits; none gives 0. A number too large for every limit stays so, without wrapping. */
uint16_t cgd_source_number(cgd_source *source);

/* Takes the byte after a backslash. It is never dropped, even if the delimiter comes next. */
int cgd_source_take_escaped(cgd_source *source);

/* The byte meant by a backslash and `escaped`, as in \t, \x41 or \+. Refuses other escapes. */
uint8_t cgd_source_unescape(cgd_source *source, int escaped);

/* Call after taking `byte`: refuses it if it is an @ that Perl would read as an array. */
void cgd_source_check_array(cgd_source *source, int byte);

/* Each records a fault at the current token, unless there is one already. */
void cgd_source_refuse(cgd_source *source, const char *reason);
void cgd_source_refuse_size(cgd_source *source, const char *reason);
void cgd_source_refuse_memory(cgd_source *source);
void cgd_source_refuse_variable(cgd_source *source);

static inline bool cgd_source_failed(const cgd_source *source)
{
    return source->fault->reason != NULL;
}

#endif
