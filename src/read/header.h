/* The "key: value" lines of profiles and reports. */
#ifndef CGD_READ_HEADER_H
#define CGD_READ_HEADER_H

#include "read/sides.h"

#define CGD_PROFILE_KEYS                                                                           \
    "# callgrind format|version:|creator:|==== NEW PROFILING|pid:|cmd:|desc:|part:|thread:|"       \
    "positions:|events:|"
#define CGD_FRAME_KEYS "Base output:|Candidate output:|"
#define CGD_REPORT_KEYS                                                                            \
    "Profile data file|Invocation:|Files compared:|Events recorded:|Events shown:|"                \
    "Event sort order:|Threshold|Profiled target:|Trigger:|I1 cache:|D1 cache:|LL cache:|"         \
    "L2 cache:|"

/* In the order of the lists above. */
typedef enum {
    CGD_NO_KEY,
    CGD_KEY_FORMAT,
    CGD_KEY_VERSION,
    CGD_KEY_CREATOR,
    CGD_KEY_BANNER,
    CGD_KEY_PID,
    CGD_KEY_COMMAND,
    CGD_KEY_DESCRIPTION,
    CGD_KEY_PART,
    CGD_KEY_THREAD,
    CGD_KEY_POSITIONS,
    CGD_KEY_EVENTS,
    CGD_KEY_BASE,
    CGD_KEY_CANDIDATE,
    CGD_KEY_DATA_FILE,
    CGD_KEY_INVOCATION,
    CGD_KEY_COMPARED,
    CGD_KEY_RECORDED,
    CGD_KEY_SHOWN,
    CGD_KEY_SORT_ORDER,
    CGD_KEY_THRESHOLD,
    CGD_KEY_TARGET,
    CGD_KEY_TRIGGER,
    CGD_KEY_FIRST_CACHE
} cgd_key;

static inline bool cgd_has_key(const cgd_header *header, cgd_key key)
{
    return (header->keys & 1U << key) != 0;
}

cgd_key cgd_eat_key(cgd_span *line);

/* Adds a line's facts to the reader's header. */
void cgd_header_take(cgd *d, cgd_key key, cgd_span value);

/* Whether the header is of a file that cachegrind or cg_diff wrote. */
bool cgd_header_is_cachegrind(const cgd_header *header);

#endif
