/* What Valgrind's profiles and its reports have in common: a header of "key: value" lines, and the
 * state in which either is read. */
#ifndef CGD_READ_VALGRIND_HEADER_H
#define CGD_READ_VALGRIND_HEADER_H

#include "read/reader.h"

#define CGD_NOT_VALGRINDS "not a profile or a report; give the file that Valgrind wrote"
#define CGD_LINE_TOO_LONG "this line is too long; raise --memory"

#define CGD_PROFILE_KEYS                                                                           \
    "# callgrind format|version:|creator:|==== NEW PROFILING|pid:|cmd:|desc:|part:|thread:|"       \
    "positions:|event:|events:|"
#define CGD_FRAME_KEYS "Base output:|Candidate output:|"

/* What a build that reads no reports knows of them: the key to refuse one by, and two that also
 * follow a profile's "desc:". */
#define CGD_SHARED_KEYS "Events shown:|Files compared:|Trigger:|"
#define CGD_REPORT_KEYS                                                                            \
    CGD_SHARED_KEYS "I1 cache:|D1 cache:|LL cache:|L2 cache:|Profile data file|"                   \
                    "Invocation:|Events recorded:|Event sort order:|Threshold|Profiled target:|"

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
    CGD_KEY_EVENT,
    CGD_KEY_EVENTS,
    CGD_KEY_BASE,
    CGD_KEY_CANDIDATE,
    CGD_KEY_SHOWN,
    CGD_KEY_COMPARED,
    CGD_KEY_TRIGGER,
    CGD_KEY_I1_CACHE,
    CGD_KEY_D1_CACHE,
    CGD_KEY_LL_CACHE,
    CGD_KEY_L2_CACHE,
    CGD_KEY_DATA_FILE,
    CGD_KEY_INVOCATION,
    CGD_KEY_RECORDED,
    CGD_KEY_SORT_ORDER,
    CGD_KEY_THRESHOLD,
    CGD_KEY_TARGET
} cgd_key;

#define CGD_KEY_BIT(key) ((uint32_t)1 << (key))

/* The keys from `first` to `last`. */
#define CGD_KEYS(first, last) (2 * CGD_KEY_BIT(last) - CGD_KEY_BIT(first))

/* A profile's header has each of these once, so a second one starts another header. */
#define CGD_UNREPEATED_KEYS CGD_KEYS(CGD_KEY_FORMAT, CGD_KEY_COMMAND)
#define CGD_PROFILE_KEY_SET CGD_KEYS(CGD_KEY_FORMAT, CGD_KEY_EVENTS)

/* A report's keys that never start a header, and so never end the document that is open. */
#define CGD_DETAIL_KEYS                                                                            \
    (CGD_KEYS(CGD_KEY_TRIGGER, CGD_KEY_L2_CACHE) | CGD_KEYS(CGD_KEY_SORT_ORDER, CGD_KEY_TARGET))

/* Keys that no ordinary text would hold: after one of them, a document must follow. */
#define CGD_TELLING_KEYS                                                                           \
    (CGD_KEY_BIT(CGD_KEY_FORMAT) | CGD_KEY_BIT(CGD_KEY_CREATOR) |                                  \
     CGD_KEYS(CGD_KEY_DESCRIPTION, CGD_KEY_PART) | CGD_KEY_BIT(CGD_KEY_COMPARED) |                 \
     CGD_KEYS(CGD_KEY_DATA_FILE, CGD_KEY_RECORDED))

/* What a "desc: Calls:" line says. */
typedef enum { CGD_CALLS_UNSTATED, CGD_CALLS_COUNTED, CGD_CALLS_UNCOUNTED } cgd_stated_calls;

/* What the header of a profile or a report has said so far. */
typedef struct {
    bool is_diff;
    bool is_snapshot;
    bool ends_in_totals; /* its creator always writes that line */
    cgd_stated_calls calls;
    uint32_t keys; /* a bit for each cgd_key */
    size_t positions;
    size_t line_position; /* which of them is the line, from 1; 0 for none */
    cgd_run run;
    cgd_origin origin;
    uint64_t samples; /* that the costs stand for, or 0 */
} cgd_header;

/* What the rest of the current line is. */
typedef enum {
    CGD_REST_NONE,
    CGD_REST_SKIPPED,
    CGD_REST_NAME,
    CGD_REST_ROW_FILE,
    CGD_REST_ROW_FUNCTION
} cgd_rest;

typedef struct {
    cgd_rest rest;
    bool flattened; /* the text has lost its line breaks */
    cgd_feed *feed;
    cgd_records *records;
    cgd_fault *fault;
    uint64_t stray_line; /* the first that made no sense; harmless if the document ends there */
    cgd_header header;
} cgd_context;

static inline bool cgd_key_is_in(cgd_key key, uint32_t set)
{
    return (set >> key & 1U) != 0;
}

static inline bool cgd_has_key(const cgd_header *header, cgd_key key)
{
    return cgd_key_is_in(key, header->keys);
}

cgd_key cgd_eat_key(cgd_span *line);

/* The length of the rule of dashes that starts the text, or 0. A report starts with one. */
size_t cgd_rule_length(cgd_span text);

/* Whether the text starts with a key or a rule. */
bool cgd_starts_header(cgd_span text);

/* Adds a line's facts to the header. */
void cgd_header_take(cgd_header *header, cgd_key key, cgd_span value, cgd_fault *fault);

/* Whether the header is of a file that cachegrind or cg_diff wrote. */
bool cgd_header_is_cachegrind(const cgd_header *header);

/* Opens the document that the header describes. */
void cgd_open_document(cgd_context *context, cgd_coverage coverage, cgd_span events);

/* Notes a line that makes no sense. If the document goes on, the second fails at that line. */
void cgd_note_stray(cgd_context *context);
void cgd_refuse_strays(const cgd_context *context);

#endif
