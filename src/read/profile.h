/* Reads the body of a callgrind or cachegrind file. */
#ifndef CGD_READ_PROFILE_H
#define CGD_READ_PROFILE_H

#include "names/name.h"
#include "read/reader.h"

/* Whose name a line gives. */
typedef enum { CGD_OWN, CGD_CALLEE, CGD_JUMP_TARGET } cgd_role;

typedef struct {
    size_t positions; /* columns before the costs */
    bool has_body;
    bool ended;       /* its end mark has been read, and no costs since */
    bool after_calls; /* the next costs are a call's */
    bool has_pending; /* the current block has had a line of self cost */
    bool is_cachegrind;
    bool has_stated; /* some line states the totals */
    bool has_id;     /* the name being read defines `id` */
    cgd_role role;   /* of the name being read */
    uint64_t id;
    uint64_t callee_id;   /* on the latest "cfn=" line that had one, */
    uint64_t callee_line; /* and that line's number */
    uint64_t sum;         /* checksums over the kept events: of the self costs, */
    uint64_t stated[2];   /* and of summary: and totals: */
} cgd_profile;

typedef struct {
    cgd_role role;
    bool has_id;
    uint64_t id;
    cgd_span name;   /* empty if the id stands alone */
    size_t unmarked; /* see names/marks.h */
} cgd_function_line;

void cgd_profile_open(cgd *d, cgd_span events);

/* If the window starts with a line of a profile's body, reads it or begins to, and returns true. */
bool cgd_profile_line(cgd *d, cgd_piece *window);

/* A short cut for cgd_profile_line, in a sound body, when rows depend on functions. */
void cgd_profile_function(cgd *d, const cgd_function_line *line);

/* Takes a line that cgd_profile_line did not, and that has no known key. */
void cgd_profile_other(cgd *d, cgd_span line);

void cgd_profile_close(cgd *d);

#endif
