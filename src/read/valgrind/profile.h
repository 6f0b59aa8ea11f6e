/* Reads the body of a callgrind or cachegrind file. */
#ifndef CGD_READ_VALGRIND_PROFILE_H
#define CGD_READ_VALGRIND_PROFILE_H

#include "read/valgrind/header.h"
#include "store/records/shortcuts.h"

/* What one line of a body leaves for the next. */
typedef struct {
    bool has_begun;
    bool has_ended; /* its end mark has been read, and no costs since */
    bool is_cachegrind;
    bool has_stated; /* some line states the totals */
    bool has_calls;
    bool after_calls;      /* the next costs are a call's */
    bool seeks_first_line; /* of the function */
    bool follows_lines;    /* some of the function's may be wanted */
    bool gives_lines;      /* those of the latest file are */
    bool is_inlined;       /* that file came after "fi=" */
    uint32_t line;         /* the latest, which the next may be relative to */
    cgd_label label;       /* of the name being read */
    uint64_t call_count;   /* on the latest "calls=" line */
    uint64_t events_line;  /* until the events are settled; then 0 */
    uint64_t stated[2];    /* checksums of summary: and totals: */
} cgd_body;

typedef struct {
    cgd_body body;
    cgd_context *context;
    size_t positions;     /* columns before the costs */
    size_t line_position; /* which of them is the line, from 1; 0 for none */
    bool has_wide_lanes;
} cgd_profile;

void cgd_profile_open(cgd_profile *profile, cgd_context *context, cgd_span events);

/* Whether a body may go on with this line, after a header that listed no events. If so, it does. */
bool cgd_profile_resume(cgd_profile *profile, cgd_span line);

/* If the window starts with a line of a profile's body, reads it or begins to, leaves what is left
 * in the window, and returns true. */
bool cgd_profile_line(cgd_profile *profile, cgd_piece *window);

/* Takes a line that cgd_profile_line did not, and that has no known key. */
void cgd_profile_other(cgd_profile *profile, cgd_span line);

void cgd_profile_close(cgd_profile *profile);

/* ---- The steps of a line, which the skimmer takes too ---- */

/* Of a line that starts with these four bytes: the length of its key, or 0 if no name follows. */
static inline size_t cgd_name_key_length(const char *head)
{
    const size_t role = head[0] == 'c' || head[0] == 'j';
    const char letter = head[role + 1];
    const bool is_key = head[role] == 'f'
                            ? letter == 'n' || letter == 'l' || letter == 'i' || letter == 'e'
                            : head[role] == 'o' && letter == 'b';

    return is_key && head[role + 2] == '=' ? role + 3 : 0;
}

/* Gives the label its kind and role, from such a key. */
void cgd_profile_label(cgd_profile *profile, const char *key);

/* Gives some of the labelled name, as cgd_records_name does. */
size_t cgd_profile_name(cgd_profile *profile, const cgd_piece *name);

/* What those two leave to do after cgd_records_function. */
static inline void cgd_profile_begin_function(cgd_profile *profile)
{
    cgd_records *const records = profile->context->records;
    cgd_body *const body = &profile->body;

    body->is_inlined = false;
    body->seeks_first_line = records->needs.first_lines && profile->line_position > 0;
    if (body->seeks_first_line && !body->is_cachegrind) {
        cgd_records_seek_site(records);
    }
    body->follows_lines = records->needs.seeks_site;
}

static inline bool cgd_follows_lines(const cgd_body *body)
{
    return body->seeks_first_line || body->follows_lines;
}

/* Takes a line's position, by its first byte and its number. "12" is a line, "+2" and "-2" are
 * relative to the one before, and "*" is the same again. */
static inline void cgd_profile_move(cgd_profile *profile, char first, uint64_t number)
{
    cgd_body *const body = &profile->body;
    const uint64_t line =
        (cgd_is_digit(first) ? 0 : body->line) + (first == '-' ? 0 - number : number);

    body->line = line <= UINT32_MAX ? (uint32_t)line : 0;
    cgd_records_move(profile->context->records, body->line,
                     body->seeks_first_line && !body->is_inlined);
    body->seeks_first_line = body->seeks_first_line && body->is_inlined;
}

/* The records' figures are the function's own, or those of the calls on the line before. */
void cgd_profile_charge(cgd_profile *profile);

/* ---- skim.c ---- */

/* As a reader's `skim`. */
size_t cgd_skim(cgd_profile *profile, cgd_span text);

/* With CGD_WIDE_LANES: the same code built for wider lanes, and whether this CPU has them. */
size_t cgd_skim_wide(cgd_profile *profile, cgd_span text);
bool cgd_has_wide_lanes(void);

#endif
