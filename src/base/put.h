/* The smallest pieces of output. */
#ifndef CGD_BASE_PUT_H
#define CGD_BASE_PUT_H

#include "cgdelta.h"

/* Text for people is worded once for all formats. It has these marks, which take no room, and which
 * a format's escaper turns into its own markup or drops. Other people's text never has one. */
#define CGD_QUOTE "\1" /* a run of these is before and after other people's text */
#define CGD_RED "\2"
#define CGD_GREEN "\3"
#define CGD_PLAIN "\4" /* ends a colour */
#define CGD_PAD "\5"   /* keeps quotes apart from a backtick, or from each other */

static inline bool cgd_is_mark(char byte)
{
    return byte >= CGD_QUOTE[0] && byte <= CGD_PAD[0];
}

void cgd_put(const cgd_sink *sink, const char *string);
void cgd_put_span(const cgd_sink *sink, cgd_span text);
void cgd_put_repeated(const cgd_sink *sink, char byte, size_t count);

/* -1234, for programs. */
void cgd_put_integer(const cgd_sink *sink, int64_t value);

/* -1,234, for people. */
void cgd_put_figure(const cgd_sink *sink, int64_t value);

/* "1 row", "2 rows". */
void cgd_put_count(const cgd_sink *sink, size_t count, const char *noun);

/* `value` is in units of the last of `places` decimal places. Zeros past `least_places` are left
 * out. */
void cgd_put_decimal(const cgd_sink *sink, uint64_t value, size_t places, size_t least_places);

/* "0.03%", with one or two decimal places. `whole` must not be 0. */
void cgd_put_percent(const cgd_sink *sink, uint64_t part, uint64_t whole, size_t places);

/* "0.2%": a share, rounded to at most three decimals. */
void cgd_put_ratio(const cgd_sink *sink, cgd_ratio ratio);

/* A sink that measures what passes through it, and can leave out a stretch. */
typedef struct {
    cgd_sink sink;        /* write to this */
    const cgd_sink *next; /* NULL only measures */
    size_t bytes;
    size_t width;    /* in characters */
    size_t gap_from; /* "..." stands for the characters from here ... */
    size_t gap_to;   /* ... to here */
    size_t backticks;
} cgd_meter;

const cgd_sink *cgd_meter_begin(cgd_meter *meter, const cgd_sink *next);

/* Begins again, set to cut out the middle of the text just measured if it is wider than `most`. */
const cgd_sink *cgd_meter_fit(cgd_meter *meter, const cgd_sink *next, size_t most);

/* The same, but the text is put in quotes, which are longer than any run of backticks in it. */
const cgd_sink *cgd_begin_quote(cgd_meter *meter, const cgd_sink *next, size_t most);
void cgd_end_quote(const cgd_meter *meter, const cgd_sink *next);

#endif
