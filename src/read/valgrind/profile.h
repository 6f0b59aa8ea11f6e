/* Reads the body of a callgrind or cachegrind file. */
#ifndef CGD_READ_VALGRIND_PROFILE_H
#define CGD_READ_VALGRIND_PROFILE_H

#include "read/valgrind/body.h"
#include "read/valgrind/context.h"

typedef struct {
    cgd_context *context;
    cgd_body body;
    bool has_wide_lanes;
    bool has_body;
    bool ended; /* its end mark has been read, and no costs since */
    bool is_cachegrind;
    bool has_stated;      /* some line states the totals */
    uint64_t events_line; /* until the events are settled; then 0 */
    uint64_t stated[2];   /* checksums of summary: and totals: */
    cgd_label label;      /* of the name being read */
} cgd_profile;

void cgd_profile_open(cgd_profile *profile, cgd_context *context, cgd_span events);

/* Goes on after a header that listed no events, at a line for which cgd_is_body_key holds. */
void cgd_profile_resume(cgd_profile *profile);
bool cgd_is_body_key(cgd_span line);

/* If the window starts with a line of a profile's body, reads it or begins to, leaves what is left
 * in the window, and returns true. */
bool cgd_profile_line(cgd_profile *profile, cgd_piece *window);

/* Reads on, while the rest of the line is a name. */
void cgd_profile_name(cgd_profile *profile, cgd_piece *window);

/* Takes a line that cgd_profile_line did not, and that has no known key. */
void cgd_profile_other(cgd_profile *profile, cgd_span line);

void cgd_profile_close(cgd_profile *profile);

/* As a reader's `skim`. */
size_t cgd_profile_skim(cgd_profile *profile, cgd_span text);

#endif
