/* Reads the body of a callgrind or cachegrind file. */
#ifndef CGD_READ_VALGRIND_PROFILE_H
#define CGD_READ_VALGRIND_PROFILE_H

#include "read/valgrind/context.h"
#include "store/records/shortcuts.h"

/* What a key of the body does. The first three are followed by a name. */
typedef enum {
    CGD_NAMES_A_PLACE,
    CGD_ENTERS_INLINED,
    CGD_LEAVES_INLINED,
    CGD_COUNTS_CALLS,
    CGD_STATES_SUMMARY,
    CGD_STATES_TOTALS,
    CGD_IS_IGNORED
} cgd_body_meaning;

typedef struct {
    uint8_t meaning;
    uint8_t kind; /* of the name */
    uint8_t role;
} cgd_body_key;

typedef struct {
    cgd_context *context;
    size_t positions;      /* columns before the costs */
    size_t line_position;  /* which of them is the line, from 1; 0 for none */
    uint32_t line;         /* the latest, which the next may be relative to */
    bool seeks_first_line; /* of the function */
    bool is_inlined;       /* the latest file came after "fi=" */
    bool follows_lines;    /* some of the function's may be wanted */
    bool gives_lines;      /* those of the latest file are */
    bool has_body;
    bool ended;       /* its end mark has been read, and no costs since */
    bool after_calls; /* the next costs are a call's */
    bool has_calls;
    bool is_cachegrind;
    bool has_stated;      /* some line states the totals */
    uint64_t call_count;  /* on the latest "calls=" line */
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

/* As a reader's `skim`. */
size_t cgd_profile_skim(cgd_profile *profile, cgd_span text);

void cgd_profile_close(cgd_profile *profile);

/* ---- What the skimmer does just as the reader of single lines does ---- */

/* Begins a name after this key. */
static inline void cgd_profile_label(cgd_profile *profile, const cgd_body_key *key,
                                     cgd_label *label)
{
    const cgd_feed *const feed = profile->context->feed;

    label->kind = (cgd_name_kind)key->kind;
    label->role = (cgd_role)key->role;
    if (key->role != CGD_OWN || key->kind == CGD_OBJECT) {
        return;
    }
    profile->is_inlined = key->meaning == CGD_ENTERS_INLINED;
    if (key->kind == CGD_FUNCTION) {
        profile->seeks_first_line = feed->needs->first_lines;
    } else if (key->meaning != CGD_NAMES_A_PLACE) {
        label->role = feed->needs->inlined_files ? CGD_OWN : CGD_MENTION;
    } else if (profile->is_cachegrind) {
        cgd_records_unname(feed->records, CGD_FUNCTION, false);
    }
}

/* After a name, if the needs have `lines`. */
void cgd_profile_review_lines(cgd_profile *profile);

static inline bool cgd_profile_follows_lines(const cgd_profile *profile)
{
    return profile->seeks_first_line || profile->follows_lines;
}

/* Takes the line's position, by its first byte and its number. "12" is a line, "+2" and "-2" are
 * relative to the one before, and "*" is the same again. */
static inline void cgd_profile_move(cgd_profile *profile, char first, uint64_t number)
{
    const uint64_t line =
        (cgd_is_digit(first) ? 0 : profile->line) + (first == '-' ? 0 - number : number);

    profile->line = line <= UINT32_MAX ? (uint32_t)line : 0;
    cgd_records_move(profile->context->records, profile->line,
                     profile->seeks_first_line && !profile->is_inlined);
    profile->seeks_first_line = profile->seeks_first_line && profile->is_inlined;
}

/* Gives the figures as the function's own, or as those of the calls on the line before. */
void cgd_profile_give_costs(cgd_profile *profile);

#endif
