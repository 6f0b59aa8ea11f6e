/* Reads one part of an expression, the pattern or the replacement, and keeps the first fault. */
#ifndef CGD_NAMES_REGEX_SOURCE_H
#define CGD_NAMES_REGEX_SOURCE_H

#include "base/span.h"

/* What an expression may hold. None of these costs memory until an expression uses it. */
#define CGD_REGEX_MAX_PROGRAM 10000U /* instructions; a jump across them all must fit int16_t */
#define CGD_REGEX_MAX_GROUPS 255U    /* capturing groups; a group's number is a uint8_t */
#define CGD_REGEX_MAX_NESTING 30U    /* the matcher keeps one bit of a uint32_t for each level */
#define CGD_REGEX_MAX_REPEAT 1000U   /* either count in {n,m} */

#define CGD_PERL_VARIABLE "Perl variable; write \\$ or \\@ for the sign itself"
#define CGD_NO_REGEX_ROOM "out of memory; shorten the expression"

/* Copy it to look ahead. */
typedef struct {
    const char *next;
    const char *end;
    const char *token;  /* where a fault would be reported; after one, where it is */
    const char *reason; /* of the fault, or NULL */
    bool too_big;
    /* Perl drops the backslash before these delimiters before it reads the part. NUL for none. */
    char opener;
    char closer;
    bool interpolates; /* Perl would expand $name and @name here */
} cgd_source;

static inline bool cgd_is_perl_word(char byte)
{
    return cgd_is_alnum(byte) || byte == '_';
}

/* The next byte; or NUL at the end and after any fault, which so ends every loop. */
char cgd_source_peek(const cgd_source *source);
char cgd_source_take(cgd_source *source);

/* Takes the byte that begins a token. Refuses an @ that Perl would read as an array. */
char cgd_source_begin(cgd_source *source);

/* Takes the next byte only if it is the one wanted. */
bool cgd_source_accept(cgd_source *source, char wanted);

/* A byte's place in a string, from 1; 0 if it is not there. */
size_t cgd_place_in(const char *bytes, char byte);

/* Whether the next byte is one of those in a string. */
bool cgd_source_sees(const cgd_source *source, const char *bytes);

/* Takes any digits; none gives 0. A number too large for every limit stays so, without wrapping. */
size_t cgd_source_number(cgd_source *source);

/* Takes the byte after a backslash. It is never dropped, even if the delimiter comes next. */
char cgd_source_take_escaped(cgd_source *source);

/* The byte meant by a backslash and `escaped`, as in \t, \x41 or \+. Refuses other escapes. */
uint8_t cgd_source_unescape(cgd_source *source, char escaped);

/* Each records a fault, unless there is one already: at the current token, or at `place`. */
void cgd_source_refuse(cgd_source *source, const char *reason);
void cgd_source_refuse_size(cgd_source *source, const char *reason);
void cgd_source_refuse_at(cgd_source *source, const char *place, const char *reason);

#endif
