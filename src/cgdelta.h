/* cgdelta: which functions made a build cost more or less.
 *
 * A push machine on memory that the caller owns. It allocates nothing, keeps no global state and
 * makes no system calls, so there is nothing to free, and separate blocks may be used at once.
 *
 *     cgd_init, then for each input either
 *         cgd_begin, cgd_push..., cgd_end                           the bytes of a profile, or
 *         cgd_begin_records, cgd_add_cost..., cgd_add_call..., cgd_end    your own figures;
 *     then cgd_finish, then cgd_write, or the functions that walk the result.
 *
 * The first failure is kept: every later call does nothing and returns the same status.
 * Programs are compiled anew for each release, so set and read fields by name. */
#ifndef CGDELTA_H
#define CGDELTA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CGD_VERSION "0.3.0"

/* The least block. Any input gets exact totals and true bounds in it, if its events fit: 2 KiB
 * holds three on a Cortex-M3, and one on a 64-bit CPU. */
#if defined(CGD_MINIMAL) && CGD_MINIMAL
#define CGD_MIN_BLOCK 2048U
#else
#define CGD_MIN_BLOCK 8192U
#endif

/* A block in which nothing is given up. `functions` counts distinct names on both sides together,
 * `name_bytes` is their summed length, `ids` counts the "(7)" abbreviations of a callgrind file
 * (0 for other input), and `events` those shown. A name is shown whole up to 1/64 of the block. */
#define CGD_BLOCK_SIZE(functions, name_bytes, ids, events)                                         \
    (CGD_MIN_BLOCK + 96U * sizeof(void *) + 256U * (size_t)(events) +                              \
     ((size_t)(functions) * (24U + 16U * (size_t)(events)) + (size_t)(name_bytes) +                \
      21U * (size_t)(ids)) /                                                                       \
         6U * 7U)

/* What to add to that, so that `causes` are exact and every rename is sought. `calls` counts the
 * base's distinct pairs of a caller and a callee, plus the candidate's. Source files then count as
 * functions, in both macros. */
#define CGD_CALLS_SIZE(functions, calls, events)                                                   \
    ((size_t)(functions) * (96U + 16U * (size_t)(events)) +                                        \
     (size_t)(calls) * (104U + 28U * (size_t)(events)))

typedef struct cgd cgd;

/* Bytes that need not end in NUL, nor be valid UTF-8. */
typedef struct {
    const char *text;
    size_t length;
} cgd_span;

/* Failures are told apart by their remedy. */
typedef enum {
    CGD_OK,
    CGD_BAD_OPTION,  /* fix the options, or the order of the calls */
    CGD_NOT_PROFILE, /* empty, binary or other text: pick another file */
    CGD_UNSUPPORTED, /* valid, but not in this form: unpack it, or make it another way */
    CGD_DAMAGED,     /* distrust the file */
    CGD_CUT_SHORT,   /* the end is missing: profile or copy it again */
    CGD_MISMATCH,    /* the inputs are not two comparable sides */
    CGD_TOO_BIG,     /* past a limit of this block or this build */
    CGD_INEXACT      /* only bounds could be given, and `exact` forbids that */
} cgd_status;

typedef struct {
    cgd_status status;
    uint64_t line;       /* in the current input, from 1; 0 when no line is to blame */
    const char *message; /* "what is wrong; what to do", in printable ASCII; lives in the block */
} cgd_error;

/* ---- Options ---- */

/* A share of something, in integers. */
typedef uint64_t cgd_ratio;
#define CGD_PERCENT ((cgd_ratio)10000000000U)
#define CGD_DEFAULT_NOISE (CGD_PERCENT / 5U)

/* What a row is. */
typedef enum {
    CGD_BY_FUNCTION,
    CGD_BY_FILE_FUNCTION,
    CGD_BY_FILE,
    CGD_BY_OBJECT,
    CGD_BY_LINE
} cgd_by;

/* What a limit is on. The last is the check, made by any limit, that something was measured. */
typedef enum {
    CGD_SCOPE_TOTAL,
    CGD_SCOPE_DROP,
    CGD_SCOPE_FUNCTION,
    CGD_SCOPE_CAUSE,
    CGD_SCOPE_BUDGET,
    CGD_SCOPE_MISSING
} cgd_scope;

typedef struct {
    const char *const *items;
    size_t count;
} cgd_list;

/* Read once, and then shared by any number of comparisons. */
typedef struct cgd_diff cgd_diff;
typedef struct cgd_symbols cgd_symbols;

/* How much a total moves from run to run. */
typedef struct {
    cgd_ratio threshold; /* the least significant change */
    bool is_measured;    /* from earlier runs; if not, a limit on a total of samples is undecided */
} cgd_jitter;

/* All zero gives the defaults. Strings are spelt as for the flag of the same name. The struct and
 * all that it points to must stay unchanged for as long as the comparison is in use. */
typedef struct {
    cgd_by by;
    bool all;
    bool no_normalize;
    bool no_renames;
    bool inclusive;
    bool exact;
    bool allow_missing;
    bool snapshot; /* take the candidate alone, whole, for CGD_FORMAT_SNAPSHOT */
    bool alone;    /* a candidate may come with no base: its rows are listed, and budgets judged */
    bool causes;   /* keep calls: for causes, for pairing renames, and in a snapshot */
    bool sampled;
    bool flame; /* keep what CGD_FORMAT_FLAME needs */
    const char *show;
    const char *sort;
    const char *scenario; /* the name that dashboards get, and that a limit's GLOB is tried on */
    cgd_ratio threshold;
    cgd_list match;
    cgd_list callers;
    cgd_list focus;
    cgd_list ignore;
    cgd_list defines;
    cgd_list mod_funcname;
    cgd_list mod_filename;
    cgd_list limits[CGD_SCOPE_MISSING]; /* by scope */
    const cgd_diff *diff;               /* from the base's source to the candidate's; or NULL */
    const cgd_symbols *symbols[2];      /* by side; or NULL */
    /* NULL stands for CGD_DEFAULT_NOISE, not measured. */
    cgd_jitter (*noise)(void *context, const char *scenario, cgd_span event, bool is_lead);
    void *noise_context;
} cgd_options;

/* ---- Symbols, for QEMU's log and the recorder: init, push..., end, then `options.symbols` ---- */

/* Starts a table of the output of `nm -n`, which may have -S, -C and -l. `block` needs no alignment
 * and no clearing; a line takes its length and about 40 bytes. NULL if `size` is below
 * CGD_MIN_BLOCK, or if the build lacks CGD_WITH_CAPTURES. */
cgd_symbols *cgd_symbols_init(void *block, size_t size);

/* As cgd_push, cgd_end and cgd_failure. The table then needs only its block's first `*used` bytes.
 */
cgd_status cgd_symbols_push(cgd_symbols *symbols, const void *bytes, size_t size);
cgd_status cgd_symbols_end(cgd_symbols *symbols, size_t *used);
const cgd_error *cgd_symbols_failure(const cgd_symbols *symbols);

/* ---- Reading ---- */

typedef enum {
    CGD_BASE,
    CGD_CAND,
    CGD_BOTH /* two sides in one stream, or a ready-made diff */
} cgd_side;

/* Starts a comparison in `block`, which needs no alignment and no clearing; pages that the job
 * does not need are never touched. NULL if `size` is below CGD_MIN_BLOCK. A fault in `options`
 * (NULL for the defaults) shows in cgd_failure. */
cgd *cgd_init(void *block, size_t size, const cgd_options *options);

/* Starts an input. Give either one CGD_BOTH input, or base inputs and then candidate inputs;
 * those of one side are summed. */
cgd_status cgd_begin(cgd *d, cgd_side side);

/* Takes the input's next bytes, which may be reused on return. Cuts never change the result. */
cgd_status cgd_push(cgd *d, const void *bytes, size_t size);

/* The same for figures that were never text. `events` names the costs that each record has, in
 * order; a name has no blanks. `side` is CGD_BASE or CGD_CAND. All names are copied. */
cgd_status cgd_begin_records(cgd *d, cgd_side side, const char *const *events, size_t event_count);

/* Adds to a function's own cost. `costs` has a figure for each event. */
cgd_status cgd_add_cost(cgd *d, const char *function, const int64_t *costs);

/* Adds `count` calls, and their cost with all that the callee called. Totals do not change. */
#define CGD_COUNT_UNKNOWN (~(uint64_t)0)
cgd_status cgd_add_call(cgd *d, const char *caller, const char *callee, uint64_t count,
                        const int64_t *costs);

/* Says where the functions of later records are, for rows by file or object. NULL is "???". */
cgd_status cgd_set_place(cgd *d, const char *file, const char *object);

/* Ends the input, and checks that it was whole. */
cgd_status cgd_end(cgd *d);

/* A capture is QEMU's log, perf script or folded stacks; a profile is any of Valgrind's forms. */
typedef enum { CGD_NOTHING_YET, CGD_A_PROFILE, CGD_A_CAPTURE } cgd_content;

/* What the latest input of bytes holds, even if it failed. Until it has ended, a capture may still
 * turn out to be other text. */
cgd_content cgd_input_content(const cgd *d);

/* Compares the sides. The functions below may be called only once this has given CGD_OK. */
cgd_status cgd_finish(cgd *d);

/* The first failure, or CGD_OK. May be called at any time. */
const cgd_error *cgd_failure(const cgd *d);

/* ---- Reading a unified diff: init, push..., end, and then `options.diff` ---- */

/* The least block for a diff. It needs 28 bytes a hunk, and 48 and both paths for a file. */
#define CGD_MIN_DIFF_BLOCK 8192U

/* `block` needs no alignment and no clearing, and only as much of its two ends is touched as the
 * diff needs. NULL if `size` is below CGD_MIN_DIFF_BLOCK, or the build lacks CGD_WITH_CAUSES. A
 * diff that does not fit keeps whole files in place of hunks, which a note says. */
cgd_diff *cgd_diff_init(void *block, size_t size);

/* As cgd_push, cgd_end and cgd_failure. An empty input is a diff with no edits. */
cgd_status cgd_diff_push(cgd_diff *diff, const void *bytes, size_t size);
cgd_status cgd_diff_end(cgd_diff *diff);
const cgd_error *cgd_diff_failure(const cgd_diff *diff);

/* ---- The result. Spans stay valid until the block is reused. ---- */

typedef enum { CGD_PASSED, CGD_UNDECIDED, CGD_EXCEEDED } cgd_outcome;

/* Why a verdict is undecided. Any but the first two means that the run cannot be called a pass. */
typedef enum {
    CGD_NO_DOUBT,
    CGD_DOUBT_SMALL_ROWS, /* of samples or of a cut-off report, which can never all be decided */
    CGD_DOUBT_CUT_OFF,    /* a total from a cut-off report: give raw profiles */
    CGD_DOUBT_NESTING,    /* a figure with callees that the calls cannot settle */
    CGD_DOUBT_NO_MARGIN,  /* of samples, only the lead event's rows have margins */
    CGD_DOUBT_NO_HISTORY, /* a total of samples: give earlier totals, or count instructions */
    CGD_DOUBT_NOISE,      /* a total of samples that is within its noise of the limit */
    CGD_DOUBT_MEMORY
} cgd_doubt_kind;

typedef struct {
    const cgd_options *options;
    size_t event_count; /* those shown */
    size_t lead_event;
    size_t row_count; /* after `all`, `match` and `threshold` */
    size_t note_count;
    bool is_diff;      /* a ready-made diff: every base is 0, and every cand is the delta */
    bool is_alone;     /* there is no base, so every base is 0 */
    bool is_gated;     /* by `focus` or `ignore` */
    bool has_causes;   /* they were asked for, and both sides have calls */
    bool rows_overlap; /* with `inclusive` or `callers`: rows do not sum to the total */
    bool exact;
    bool whole; /* exact, and every row has all of its name */
    bool significant;
    cgd_ratio noise;      /* the threshold that `significant` was judged by */
    cgd_outcome outcome;  /* the worst verdict */
    cgd_doubt_kind doubt; /* the highest of the verdicts' */
    size_t memory_cap;
    size_t memory_used;
    bool memory_full;
    uint64_t enough_memory; /* if something was given up, a block size that would do; else 0 */
    uint64_t samples[2];    /* by side: how many the lead event's costs are made of; 0 for counts */
    cgd_ratio scale;        /* of samples: the typical row's cand as a share of its base; else 0 */

    /* Private, for the writers. */
    size_t free_renames;     /* rows that were renamed at no cost */
    size_t trifling_moves;   /* of those, unnamed functions that cost next to nothing */
    size_t kept_event_count; /* a snapshot keeps more events, after those shown */
    uint64_t all_change;     /* the sum of the sizes of all rows' changes in the lead event */
    bool is_absorbed;        /* the total is level because a rise and a saving cancel */
    bool gave_up_figures;    /* memory ran out for more than names */
    bool has_all_calls;      /* the candidate has calls, and all were kept */
    bool has_flame;          /* it was asked for, and the rows are functions' own costs */
    bool flame_is_shared;    /* it comes from calls, so its paths are estimates */
    bool flame_is_partial;   /* some cost or path is missing from it */
} cgd_summary;

/* A true cost lies between its figure and the figure plus its slack. */
typedef struct {
    int64_t cost[2]; /* by side */
    int64_t slack[2];
    int64_t delta;
} cgd_figures;

typedef enum {
    CGD_CHANGED,
    CGD_ADDED,
    CGD_REMOVED,
    CGD_RENAMED,
    CGD_UNCERTAIN,
    CGD_UNCHANGED
} cgd_row_status;

typedef struct {
    cgd_span name;   /* NULL text if the name had to be dropped */
    cgd_span object; /* of a function without a name; else NULL text */
    cgd_span was;    /* of a renamed function; else NULL text */
    cgd_span file;   /* by file and function, the start of `name`; else NULL text */
    cgd_row_status status;
    bool shortened;
    uint32_t handle;   /* for cgd_row_figures */
    cgd_span function; /* the end of `name` that is a function's; NULL text if there is none */
    bool significant;  /* of samples: its change passes its margin */
    /* By line, a row that is one line of its function also has these, and `file`. */
    uint32_t line_handle; /* 0 for any other row */
    uint32_t line[2];     /* by side; 0 where it is absent or not known */
} cgd_row;

typedef struct {
    cgd_scope scope;
    cgd_outcome outcome;
    cgd_doubt_kind doubt;
    size_t event;
    cgd_span limit; /* as written, less its GLOB and EVENT */
    bool has_row;   /* if not, a function verdict is about the cost that has no row */
    cgd_row row;
    cgd_figures figures; /* of what was judged */
    size_t cursor[3];    /* private */
    cgd_ratio noise;     /* what the limit "noise" stood for */
} cgd_verdict;

/* A function whose own doing changed the cost; or a callee through which it did. */
typedef struct {
    cgd_row row;       /* for its names */
    uint64_t calls[2]; /* by side: to it, or from the cause to it; may be CGD_COUNT_UNKNOWN */
    bool runs[2];      /* by side: it ran at all */
    uint32_t item;     /* private */
    uint32_t flow;     /* private */
} cgd_cause;

typedef struct {
    int64_t delta;        /* with all the calls in memory, it would lie between */
    int64_t slack[2];     /* delta - slack[CGD_BASE] and delta + slack[CGD_CAND] */
    int64_t call_cost[2]; /* by side: of all those calls, with their callees */
    int64_t own;          /* the change in its own cost, before any moved */
} cgd_share;

/* What a report must mention. cgd_write_note puts each into words. */
typedef enum {
    CGD_NOTE_CUT_OFF,
    CGD_NOTE_DIFF_CUT_OFF,
    CGD_NOTE_STOPS_EARLY, /* this and the next three are about one side */
    CGD_NOTE_STATED_TOTAL,
    CGD_NOTE_NOT_TERMINATED,
    CGD_NOTE_UNNAMED_ID,
    CGD_NOTE_TOOLS, /* subjects: the two creators */
    CGD_NOTE_CACHES,
    CGD_NOTE_EVENTS,
    CGD_NOTE_CYCLES, /* subject: the first row that they leave in doubt; figure: how many more */
    CGD_NOTE_NO_LIMIT,
    CGD_NOTE_MANGLED, /* about one side */
    CGD_NOTE_OTHER_CPU,
    CGD_NOTE_PATHS,        /* subjects: the two folders that were taken as the same */
    CGD_NOTE_SAMPLED,      /* figure: the scale */
    CGD_NOTE_OTHER_EVENTS, /* this and the next seven are about one side */
    CGD_NOTE_LOST_SAMPLES,
    CGD_NOTE_STACK_LOST,
    CGD_NOTE_BLOCKS_FORGOTTEN,
    CGD_NOTE_RECORDER_FULL,
    CGD_NOTE_ONE_SIDED, /* subject: the pattern */
    CGD_NOTE_NO_LINES,
    CGD_NOTE_OLD_SNAPSHOT,
    CGD_NOTE_DIFF_UNMATCHED,
    CGD_NOTE_WHOLE_FILES,
    CGD_NOTE_LINES_DROPPED,
    CGD_NOTE_NONE_IGNORED,
    CGD_NOTE_CALLS_DROPPED,
    CGD_NOTE_NAMES_TOO_LONG,
    CGD_NOTE_NAMES_SHORTENED, /* this and the next three have a figure: a block that would do */
    CGD_NOTE_RENAMES_UNSOUGHT,
    CGD_NOTE_NAMES_DROPPED,
    CGD_NOTE_FIGURES_DROPPED,
    CGD_NOTE_KINDS
} cgd_note_kind;

typedef struct {
    cgd_note_kind kind;
    cgd_side side;
    cgd_span subjects[2]; /* other people's text */
    uint64_t figure;
} cgd_note;

const cgd_summary *cgd_result(const cgd *d);

/* `event` is below event_count. */
cgd_span cgd_event_name(const cgd *d, size_t event);
void cgd_total(const cgd *d, size_t event, cgd_figures *figures);
void cgd_unlisted(const cgd *d, size_t event, cgd_figures *figures);

/* Rows in order, largest change first. False once `index` reaches row_count. */
bool cgd_row_at(cgd *d, size_t index, cgd_row *row);
void cgd_row_figures(const cgd *d, const cgd_row *row, size_t event, cgd_figures *figures);

/* The changed rows other than the first `shown`: gives their number, and their summed delta. */
size_t cgd_hidden(cgd *d, size_t shown, size_t event, int64_t *delta);

/* What `focus` and `ignore` leave of a total, which is what limits and significance go by. */
void cgd_gated_total(const cgd *d, size_t event, cgd_figures *figures);

/* The causes, largest first; the callees whose cost a cause took, largest first; and the functions
 * that lead to a cause, from its caller outward, as far as the calls prove. Each is false after
 * the last. A rise that a saving absorbed comes before that saving. */
bool cgd_cause_at(cgd *d, size_t index, cgd_cause *cause);
bool cgd_through_at(cgd *d, const cgd_cause *cause, size_t index, cgd_cause *callee);
bool cgd_path_at(cgd *d, const cgd_cause *cause, size_t index, cgd_row *frame);
void cgd_cause_share(cgd *d, const cgd_cause *cause, size_t event, cgd_share *share);

/* As cgd_hidden. The causes, those hidden and the unlisted cost sum to the change in the gated
 * total. */
size_t cgd_hidden_causes(cgd *d, size_t shown, size_t event, int64_t *delta);

/* False once `index` reaches note_count. */
bool cgd_note_at(const cgd *d, size_t index, cgd_note *note);

/* Walks the verdicts of the limits. Start with `verdict` all zero; false after the last. */
bool cgd_next_verdict(cgd *d, cgd_verdict *verdict);

/* ---- The edits of a finished comparison; there are none without `options.diff` ---- */

/* Changed lines of one file that lie close together. */
typedef struct {
    cgd_span file;  /* as the diff has it, from the repository's root */
    uint32_t first; /* the candidate's lines, from 1; for a deletion, the line before it */
    uint32_t last;
    uint32_t id;   /* the same in each comparison that shares the diff */
    bool is_exact; /* false if memory ran out, so that its figures are estimates */
} cgd_edit;

/* The edits that changed a cost, largest first in the lead event. False after the last. */
bool cgd_edit_at(cgd *d, size_t index, cgd_edit *edit);
int64_t cgd_edit_delta(const cgd *d, const cgd_edit *edit, size_t event);

/* The functions in which an edit's cost arose, largest part first. Each is a cause for
 * cgd_through_at and its kin. An edit has at least one. */
bool cgd_edit_cause_at(cgd *d, const cgd_edit *edit, size_t index, cgd_cause *cause);

/* If much of the first function's part came through calls that it makes at the edit: that callee,
 * with the counts of all its calls from that function. */
bool cgd_edit_callee(cgd *d, const cgd_edit *edit, cgd_cause *callee);

/* What no edit explains. With the edits, it sums to the change in the total that is judged. */
int64_t cgd_edits_rest(const cgd *d, size_t event);

/* The causes that make up the rest, largest first, each with its part of it in the lead event. */
bool cgd_unexplained_at(cgd *d, size_t index, cgd_cause *cause, int64_t *delta);

/* Edits that may be behind the rest, though no cost shows it: macros, constants, build flags. The
 * likeliest comes first. There are none if the rest is slight. */
bool cgd_suspect_at(cgd *d, size_t index, cgd_edit *edit);

/* ---- Places, with or without a diff ---- */

typedef struct {
    cgd_span file;  /* NULL text if unknown; from the repository's root if a diff shows that */
    uint32_t line;  /* where the function starts; 0 if unknown */
    bool is_system; /* it is the code of a system, a compiler or a package */
} cgd_place;

/* Of a row's function: the candidate's, or the base's if it was removed. */
void cgd_place_of(const cgd *d, const cgd_row *row, cgd_place *place);

/* For a cause in a library: the nearest of the user's own functions that leads to it. False if the
 * cause is the user's own, or none of theirs leads to it. */
bool cgd_own_caller(cgd *d, const cgd_cause *cause, cgd_row *caller);

/* ---- Writing ---- */

/* Gets output in small pieces. To stop on a failed write, remember it and ignore the rest. */
typedef struct {
    void (*write)(void *context, const char *text, size_t length);
    void *context;
} cgd_sink;

typedef enum {
    CGD_FORMAT_TEXT,
    CGD_FORMAT_JSON,
    CGD_FORMAT_MARKDOWN,
    CGD_FORMAT_CSV,
    CGD_FORMAT_SVG,
    CGD_FORMAT_CACHEGRIND,
    CGD_FORMAT_BENCHER,
    CGD_FORMAT_GHA_BENCHMARK,
    CGD_FORMAT_HISTORY,
    CGD_FORMAT_SNAPSHOT,
    CGD_FORMAT_FLAME,
    CGD_FORMAT_ANNOTATIONS,
    CGD_FORMAT_CODEQUALITY
} cgd_format;

/* For `top`: as many as suit the format. */
#define CGD_DEFAULT_TOP SIZE_MAX

typedef struct {
    cgd_format format;
    size_t top;            /* rows to show; 0 for all */
    size_t columns;        /* text only: cut names to fit this width; 0 never cuts */
    bool color;            /* text only */
    const char *inputs[2]; /* cachegrind only: what to call the sides; may be NULL */
    bool short_names;      /* for people; JSON has both */
    bool line_columns;     /* CSV also has file, base_line and cand_line */
    cgd_list notes;        /* lines of the caller's own, shown beside the verdict */
    size_t memory_cap;     /* JSON only: if not 0, given in place of the block's size */
    const char *root;      /* a folder to cut from the front of source paths; may be NULL */
} cgd_style;

/* Writes the whole report; may be called any number of times. False, with nothing written, if
 * this build lacks the format, for a snapshot that was not asked for or would not be whole, and
 * for a format that gives the candidate's totals when the input was a ready-made diff. */
bool cgd_write(cgd *d, const cgd_style *style, const cgd_sink *sink);

/* Whether cgd_write would write that format. */
bool cgd_can_write(const cgd *d, cgd_format format);

/* Writes one note, in plain ASCII and with no newline. `index` is below note_count. */
void cgd_write_note(const cgd *d, size_t index, const cgd_sink *sink);

#ifdef __cplusplus
}
#endif

#endif
