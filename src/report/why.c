#include "report/why.h"

#include "base/arith.h"
#include "base/put.h"
#include "report/frames.h"

/* A cause is told if it is this share of the largest, and a line under it if it is this share of
 * the cause. */
#define CAUSE_SHARE 50U
#define DETAIL_SHARE 50U
#define MOST_CALLEES 4U
#define MOST_FRAMES 4U

typedef struct {
    cgd *d;
    const cgd_why_style *dress;
    const cgd_sink *sink;
    size_t columns;
    size_t width; /* of the widest figure */
    cgd_meter line;
    size_t line_start; /* the meter's width there */
    size_t indent;     /* of a line that goes on */
    cgd_cause subject; /* of the line */
    cgd_share share;
} teller;

typedef enum { SUBJECT_NAME, OWN_CALLS, CALLS_FROM_HERE } why_piece;

static void weigh_subject(teller *t)
{
    cgd_cause_share(t->d, &t->subject, cgd_result(t->d)->lead_event, &t->share);
}

static bool is_counted(const cgd_cause *cause)
{
    return cause->calls[CGD_BASE] != CGD_COUNT_UNKNOWN &&
           cause->calls[CGD_CAND] != CGD_COUNT_UNKNOWN;
}

static int64_t cost_of_one(const teller *t, size_t side)
{
    const uint64_t halves =
        cgd_scale(cgd_magnitude(t->share.call_cost[side]), 2, t->subject.calls[side]);
    const int64_t cost = (int64_t)(halves / 2 + (halves % 2 != 0 && halves != UINT64_MAX));

    return t->share.call_cost[side] < 0 ? -cost : cost;
}

static void put_from_to(const cgd_sink *sink, int64_t from, int64_t to)
{
    if (from != to) {
        cgd_put_figure(sink, from);
        cgd_put(sink, " -> ");
    }
    cgd_put_figure(sink, to);
}

/* "13,600 times, 88 each", of the sides that make the calls. */
static void put_calls(const cgd_sink *sink, const teller *t, const char *place)
{
    const uint64_t *const calls = t->subject.calls;
    const size_t from = calls[CGD_BASE] != 0 ? CGD_BASE : CGD_CAND;
    const size_t to = calls[CGD_CAND] != 0 ? CGD_CAND : CGD_BASE;

    if (is_counted(&t->subject) && calls[to] != 0) {
        const bool is_once = (calls[from] | calls[to]) == 1;

        cgd_put(sink, is_once ? " once" : " ");
        if (!is_once) {
            put_from_to(sink, (int64_t)(calls[from] & INT64_MAX), (int64_t)(calls[to] & INT64_MAX));
            cgd_put(sink, " times");
        }
        cgd_put(sink, place);
        cgd_put(sink, is_once ? ", for " : ", ");
        put_from_to(sink, cost_of_one(t, from), cost_of_one(t, to));
        cgd_put(sink, is_once ? "" : " each");
    } else {
        cgd_put(sink, place);
    }
}

static void put_own_calls(const cgd_sink *sink, const teller *t)
{
    const cgd_cause *const cause = &t->subject;
    const bool grew = t->share.delta > 0;

    if (cause->runs[CGD_BASE] != cause->runs[CGD_CAND]) {
        cgd_put(sink, cause->runs[CGD_CAND] ? "is new" : "is gone");
    } else if (!is_counted(cause) || cause->calls[CGD_BASE] == 0 || cause->calls[CGD_CAND] == 0) {
        cgd_put(sink, grew ? "costs more" : "costs less");
    } else {
        /* The mean of its calls may not show it, if its callees or its callers changed too. */
        const int64_t before = cost_of_one(t, CGD_BASE);
        const int64_t after = cost_of_one(t, CGD_CAND);
        const bool shows = before != after && (after > before) == grew;

        cgd_put(sink, shows ? "each call costs " : "costs ");
        cgd_put(sink, grew ? "more" : "less");
        cgd_put(sink, shows ? ": " : " itself; a whole call costs ");
        put_from_to(sink, before, after);
        cgd_put(sink, " (");
        put_from_to(sink, (int64_t)(cause->calls[CGD_BASE] & INT64_MAX),
                    (int64_t)(cause->calls[CGD_CAND] & INT64_MAX));
        cgd_put(sink,
                cause->calls[CGD_BASE] == 1 && cause->calls[CGD_CAND] == 1 ? " call)" : " calls)");
    }
}

static void put_calls_from_here(const cgd_sink *sink, const teller *t)
{
    const cgd_cause *const callee = &t->subject;

    if (!callee->runs[CGD_CAND]) {
        cgd_put(sink, "inlined or removed; was called");
    } else if (!callee->runs[CGD_BASE]) {
        cgd_put(sink, "new or no longer inlined; called");
    } else {
        cgd_put(sink, callee->calls[CGD_BASE] == 0   ? "now called"
                      : callee->calls[CGD_CAND] == 0 ? "no longer called"
                                                     : "called");
    }
    put_calls(sink, t, callee->runs[CGD_BASE] && callee->runs[CGD_CAND] ? " from here" : "");
}

static void put_piece(const cgd_sink *sink, const teller *t, why_piece piece)
{
    if (piece == SUBJECT_NAME) {
        t->dress->put_name(sink, &t->subject.row);
    } else if (piece == OWN_CALLS) {
        put_own_calls(sink, t);
    } else {
        put_calls_from_here(sink, t);
    }
}

static void end_why_line(teller *t)
{
    cgd_put(t->sink, "\n");
    t->line_start = t->line.width;
}

/* On a terminal, a piece that does not fit gets a line of its own, and is cut if it must be. */
static void place_piece(teller *t, const char *gap, size_t gap_width, why_piece piece)
{
    const size_t room = t->columns > t->indent + 20 ? t->columns - t->indent : 20;
    const size_t column = t->line.width - t->line_start;
    cgd_meter meter;

    put_piece(cgd_meter_begin(&meter, NULL), t, piece);
    if (t->columns > 0 && column > t->indent && column + gap_width + meter.width > t->columns) {
        cgd_put(t->sink, gap_width > 2 ? " >" : "");
        end_why_line(t);
        cgd_put_repeated(t->sink, ' ', t->indent);
    } else {
        cgd_put(t->sink, gap);
    }
    put_piece(
        cgd_meter_fit(&meter, t->sink, t->columns > 0 && piece == SUBJECT_NAME ? room : SIZE_MAX),
        t, piece);
}

static size_t change_width(int64_t change)
{
    cgd_meter meter;

    cgd_put_change(cgd_meter_begin(&meter, NULL), change);
    return meter.width;
}

/* `level` is 0 for a cause, and 1 for a line under it. */
static void begin_why_line(teller *t, size_t level)
{
    cgd_put(t->sink, t->dress->bullets[level]);
    cgd_put_repeated(t->sink, ' ', t->dress->aligns ? level * (t->width + 2) : 0);
    t->indent = t->line.width - t->line_start;
}

static void put_share(teller *t, size_t level, int64_t change)
{
    const size_t width = change_width(change);

    begin_why_line(t, level);
    cgd_put_repeated(t->sink, ' ', t->dress->aligns && t->width > width ? t->width - width : 0);
    cgd_put_change(t->sink, change);
    cgd_put(t->sink, t->dress->aligns ? "  " : " ");
    t->indent = t->line.width - t->line_start;
}

static void put_subject(teller *t, size_t level)
{
    put_share(t, level, t->share.delta);
    place_piece(t, "", 0, SUBJECT_NAME);
    place_piece(t, t->dress->aligns ? "  " : " ", 2, level == 0 ? OWN_CALLS : CALLS_FROM_HERE);
    end_why_line(t);
}

static bool is_worth_telling(int64_t part, int64_t whole, uint32_t share)
{
    return part != 0 && cgd_scale(cgd_magnitude(part), share, 1) >= cgd_magnitude(whole);
}

static void put_detail(teller *t, int64_t part, int64_t whole, const char *what)
{
    if (is_worth_telling(part, whole, DETAIL_SHARE)) {
        put_share(t, 1, part);
        cgd_put(t->sink, what);
        end_why_line(t);
    }
}

/* What is not told callee by callee is summed, so that the lines add up to the cause. */
static void put_callees(teller *t, const cgd_cause *cause)
{
    const int64_t whole = t->share.delta;
    const int64_t own = t->share.own;
    int64_t passed_on = cgd_clamped_sum(whole, -own);
    int64_t untold = 0;
    size_t untold_count = 0;
    size_t at = 0;

    for (; cgd_through_at(t->d, cause, at, &t->subject); at++) {
        weigh_subject(t);
        passed_on = cgd_clamped_sum(passed_on, -t->share.delta);
        if (at < MOST_CALLEES && is_worth_telling(t->share.delta, whole, DETAIL_SHARE)) {
            put_subject(t, 1);
        } else {
            untold = cgd_clamped_sum(untold, t->share.delta);
            untold_count++;
        }
    }
    if (is_worth_telling(untold, whole, DETAIL_SHARE)) {
        put_share(t, 1, untold);
        cgd_put_count(t->sink, untold_count, "more callee");
        end_why_line(t);
    }
    put_detail(t, own, whole, "its own code");
    put_detail(t, passed_on, whole, "charged to its callers instead");
}

/* The innermost frames that are the user's own; or if there are none, the caller. */
static void put_path(teller *t, const cgd_cause *cause)
{
    const size_t length = cgd_path_length(t->d, cause);
    uint64_t shown = 0;
    size_t count = 0;

    if (length == 0) {
        return;
    }
    for (size_t at = 0; at < length && count < MOST_FRAMES; at++) {
        if (cgd_path_at(t->d, cause, at, &t->subject.row) && !cgd_is_library(&t->subject.row)) {
            shown |= UINT64_C(1) << at;
            count++;
        }
    }
    shown |= count == 0;
    begin_why_line(t, 1);
    cgd_put(t->sink, "from ");
    t->indent += sizeof "from";
    for (size_t at = length; at-- > 0;) {
        const bool is_first = at + 1 == length;

        if ((shown >> at & 1U) != 0) {
            (void)cgd_path_at(t->d, cause, at, &t->subject.row);
            place_piece(t, is_first ? "" : " > ", is_first ? 0 : sizeof " > > ...", SUBJECT_NAME);
        } else if (is_first || (shown >> at & 2U) != 0) {
            cgd_put(t->sink, is_first ? "..." : " > ...");
        }
    }
    end_why_line(t);
}

void cgd_put_why(const cgd_sink *sink, cgd *d, const cgd_style *style, const cgd_why_style *dress,
                 size_t budget)
{
    teller t = {.d = d, .dress = dress, .columns = dress->aligns ? style->columns : 0};
    int64_t largest = 0;
    size_t shown = 0;
    cgd_cause cause;

    if (!cgd_result(d)->causes_differ || !cgd_result(d)->has_causes) {
        return;
    }
    t.sink = cgd_meter_begin(&t.line, sink);
    cgd_put(t.sink, dress->title);
    end_why_line(&t);
    for (; (style->top == 0 || shown < style->top) && t.line.bytes < budget &&
           cgd_cause_at(d, shown, &cause);
         shown++) {
        t.subject = cause;
        weigh_subject(&t);
        largest = shown == 0 ? t.share.delta : largest;
        t.width = change_width(largest) + (largest == 0);
        if (!is_worth_telling(t.share.delta, style->top == 0 ? 0 : largest, CAUSE_SHARE)) {
            break;
        }
        put_subject(&t, 0);
        put_callees(&t, &cause);
        put_path(&t, &cause);
    }
    const size_t hidden = cgd_hidden_causes(d, shown, cgd_result(d)->lead_event, &largest);

    if (hidden > 0 && largest != 0) {
        put_share(&t, 0, largest);
        cgd_put_count(t.sink, hidden, "more cause");
        end_why_line(&t);
    } else if (shown == 0) {
        cgd_put(t.sink, "Cost only moved between functions, as by inlining.\n");
    }
    cgd_put(t.sink, dress->ending);
}
