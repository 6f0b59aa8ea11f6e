/* The seam between the formats and the engine. A reader, or a firmware through cgdelta.h, opens a
 * document and then gives names and figures. Neither side knows how the other works.
 *
 *     cgd_records_open
 *       cgd_records_name ...                       where the next figures belong
 *       cgd_records_clear, cgd_records_figure ...  a figure for each column, which are then
 *       cgd_records_cost or cgd_records_call       the function's own, or those of a call
 *     cgd_records_close
 *
 * Failures go to the comparison's fault. Once that is set, give no more records. */
#ifndef CGD_STORE_RECORDS_RECORDS_H
#define CGD_STORE_RECORDS_RECORDS_H

#include "base/notes.h"
#include "base/span.h"
#include "config.h"
#include "names/symbol.h"

typedef struct cgd_records cgd_records;

/* ---- Documents ---- */

typedef enum {
    CGD_LISTS_ALL,    /* every cost: a profile */
    CGD_LISTS_PIECES, /* a report, with a row for each file of each function, down to a cut-off */
    CGD_LISTS_SUMS    /* a report, with a row for each function or file, down to a cut-off */
} cgd_coverage;

/* Which dump of which process a document is; 0 where that is not known. */
typedef struct {
    uint32_t pid;
    uint32_t part;
    uint32_t thread;
    bool is_interim; /* dumped before the program ended */
} cgd_run;

/* One profile or report, or one part or thread of a run. All zero but `events` is a plain one. */
typedef struct {
    cgd_span events;          /* the columns' names, with blanks between */
    const cgd_origin *origin; /* may be NULL */
    cgd_coverage coverage;
    cgd_run run;
    bool is_diff;        /* its figures are changes */
    bool continues_side; /* in a stream with both sides, it does not begin the next one */
    bool is_snapshot;    /* it holds functions alone */
    bool may_define;     /* cgd_records_define may follow, and cgd_records_settle will */
    bool has_extras;     /* its events after the first come and go, so no note is made of that */
} cgd_document;

void cgd_records_open(cgd_records *records, const cgd_document *document);

/* A derived event, as "NAME = SUM". Those before the first document, or before it is settled, can
 * be asked for. Later ones are checked against them. Needs CGD_WITH_CAUSES. */
void cgd_records_define(cgd_records *records, cgd_span definition);
void cgd_records_settle(cgd_records *records);

/* Gives a checksum of the own costs since the last close; see cgd_records_checksum. */
uint64_t cgd_records_close(cgd_records *records);

/* A line such as "Base output:" says which side the next documents are. */
void cgd_records_frame(cgd_records *records, cgd_side side);

/* A note about the current side. */
void cgd_records_note(cgd_records *records, cgd_note_kind kind);

/* The format records calls, so the side has call data even if it makes none. */
void cgd_records_expect_calls(cgd_records *records);

/* The side's costs stand for this many more samples. */
void cgd_records_samples(cgd_records *records, uint64_t count);

/* Memory for a reader, for as long as the comparison lasts; NULL if the block cannot spare it. */
void *cgd_records_take(cgd_records *records, size_t size);

/* Memory that lasts until the next name, for putting a list of events together; or NULL, and a
 * failure. */
char *cgd_records_scratch(cgd_records *records, size_t size);

/* What the comparison has a use for, so that a reader can pass over the rest. It lasts as long as
 * the comparison, and any of the calls here may change it. */
typedef struct {
    const cgd_options *options;
    size_t block_size;
    cgd_side side;  /* the current one */
    bool is_roomy;  /* the block is large, and not yet half full */
    size_t columns; /* of the current document */
    /* If one column is all that is kept, as it stands: its place. Otherwise SIZE_MAX. */
    size_t lone_column;
    bool names[CGD_NAME_KINDS];
    bool inlined_files; /* if not, only the file that a function starts in is of use */
    bool lines;
    bool first_lines;
    bool seeks_site;   /* see cgd_records_seek_site */
    bool calls;        /* if not, a callee's name is of use only where it defines an id */
    bool call_counts;  /* a figure depends on them */
    bool has_document; /* the current input has opened one */
} cgd_needs;

const cgd_needs *cgd_records_needs(const cgd_records *records);

/* ---- Names ---- */

typedef enum {
    CGD_OWN,    /* of the function whose costs follow, or its file or object */
    CGD_CALLEE, /* of the next calls' target; its file and object hold for one call */
    CGD_MENTION /* of use only for the id that it defines */
} cgd_role;

typedef struct {
    cgd_name_kind kind;
    cgd_role role;
    bool has_id; /* with a name, this defines the id; with an empty one, it uses it */
    uint64_t id;
    size_t unmarked; /* see cgd_name_feed */
} cgd_label;

/* A name, in any number of pieces. Gives how much of this one must come again with the next. A
 * piece that is not the last must be longer than CGD_SHORTEST_PIECE. */
#define CGD_SHORTEST_PIECE 96U
size_t cgd_records_name(cgd_records *records, const cgd_label *label, const cgd_piece *piece);

/* The own name of this kind is "???" again; or, if `is_lost`, could be any. */
void cgd_records_unname(cgd_records *records, cgd_name_kind kind, bool is_lost);

/* Whether the own function is an address or "???", which only its object tells apart. */
bool cgd_records_is_unnamed(const cgd_records *records);

/* A function that has been named, with the file or object that its row depends on. It stays valid
 * for the whole comparison, though a full block may drop its name. Equal ones have equal bytes. */
typedef struct {
    cgd_symbol function;
    cgd_symbol object; /* or its file; CGD_NO_SYMBOL unless a row depends on it */
} cgd_frame;

/* The own function. */
cgd_frame cgd_records_own(const cgd_records *records);

/* As if that function were named again, in this role. `is_deeper` is callgrind's '2: the function
 * is further out on the stack as well. */
void cgd_records_stand(cgd_records *records, cgd_role role, cgd_frame frame, bool is_deeper);

/* The side's calls come from whole stacks, so `is_deeper` is always right. */
void cgd_records_expect_stacks(cgd_records *records);

/* Some calls cannot be told, so all that rests on calls gets bounds. `lacks_room` says that a
 * larger block would have helped. */
void cgd_records_lose_calls(cgd_records *records, bool lacks_room);

/* ---- Figures ---- */

void cgd_records_clear(cgd_records *records);
void cgd_records_figure(cgd_records *records, size_t column, uint64_t magnitude, bool negative);

/* A short cut: cgd_records_clear, then cgd_records_figure for each of the first `count` columns. */
void cgd_records_figures(cgd_records *records, const uint32_t *figures, size_t count);

void cgd_records_cost(cgd_records *records);

/* For want of room, the side may have cost up to the figures more than was given, in any functions.
 * That is slack on its totals and on every row. */
void cgd_records_doubt(cgd_records *records);

/* Every call is there and counted, but up to the figures may lie under other callers than those
 * that were given. */
void cgd_records_astray(cgd_records *records);

/* The own function, whose costs have no lines, runs over these of the own file. */
void cgd_records_extent(cgd_records *records, uint32_t first, uint32_t last);

/* After the own function's name, if the needs have `first_lines`. If it is the user's but starts in
 * a library's inlined code, sets `seeks_site`: its files and lines are then all of use. */
void cgd_records_seek_site(cgd_records *records);

/* Whether any of the own function's lines may be wanted; and whether those in the own file are. */
bool cgd_records_want_function_lines(const cgd_records *records);
bool cgd_records_want_lines(cgd_records *records);

/* The line of the next cost or call. */
void cgd_records_line(cgd_records *records, uint32_t line);

/* A short cut for the figures and cgd_records_cost, given the sum of any number of lines' lone
 * column. */
void cgd_records_lone_cost(cgd_records *records, uint64_t sum);

/* The figures are the cost of `count` calls, which may be CGD_COUNT_UNKNOWN, with their callees.
 * Of use only if the needs have `calls`. */
void cgd_records_call(cgd_records *records, uint64_t count);

/* For a flame graph: adds the figures to the path at `parent` (0 for a stack's root) and then the
 * own function. Gives that path, or 0 once it cannot be kept: the rest of the stack is then left
 * out. */
uint32_t cgd_records_path(cgd_records *records, uint32_t parent);

/* To check a stated total: a checksum of the figures. */
uint64_t cgd_records_checksum(const cgd_records *records);

/* ---- Reports, which state their totals first and list only part of them ---- */

/* The figures are the totals, or a row's. */
void cgd_records_total(cgd_records *records);
void cgd_records_row(cgd_records *records);

/* A recorded event's place among those kept, or SIZE_MAX; and its figure, which is 0 for SIZE_MAX.
 */
size_t cgd_records_event(const cgd_records *records, cgd_span name);
int64_t cgd_records_value(const cgd_records *records, size_t event);

/* At the end. Unless the report `lists_all`, what its rows left of the totals is below a cut-off:
 * no piece of it costs more than `smallest` in `event`, which may be SIZE_MAX. False if the rows
 * came to more than the totals. */
bool cgd_records_cut_off(cgd_records *records, bool lists_all, size_t event, int64_t smallest);

#endif
