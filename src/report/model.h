/* What a report holds, for its writers to read. */
#ifndef CGD_REPORT_MODEL_H
#define CGD_REPORT_MODEL_H

#include "base/arena.h"
#include "report/page.h"

typedef struct {
    cgd_style style;
    const cgd_sink *sink; /* cgd_pack does not use it */
} cgd_target;

typedef struct cgd_report cgd_report;

/* It must outlast the report. */
typedef struct {
    cgd_shape shape;
    const cgd_target *targets;
    size_t target_count;
    bool is_alone; /* a suite that was given no base */

    /* For a pair or a suite that is a step of a series. Ending it adds it there, and its room is
     * then free. The operands' names must outlast the series. */
    cgd_report *series;
    const char *from;
    const char *to;
} cgd_plan;

/* ---- A benchmark is packed as its facts, then its texts, each with a NUL after it ---- */

#define CGD_KEPT_FINDINGS 3U

typedef struct {
    uint64_t key;
    cgd_figures figures;
    uint32_t first; /* its lines; 0 if unknown */
    uint32_t last;
} cgd_kept_finding;

typedef struct {
    cgd_figures total; /* as judged, in the event that failed a limit, or else the lead event */
    cgd_ratio noise;
    int64_t lead[2];   /* the lead event's totals, for the trend of a series */
    uint64_t lead_key; /* a hash of that event's name */
    cgd_kept_finding findings[CGD_KEPT_FINDINGS];
    size_t finding_count;
    cgd_presence presence;
    cgd_outcome outcome;
    bool has_limits;
    bool lacks_a_side;
    bool is_significant;
    bool is_absorbed;
    bool is_untouched; /* by the diff */
    bool is_alone;
    bool is_over_budget;
    bool has_dropped; /* it failed by falling */
} cgd_facts;

/* A finding's texts. It has a file if that lies in the repository. */
enum { CGD_TEXT_FILE, CGD_TEXT_HEADING, CGD_TEXT_STORY, CGD_FINDING_TEXTS };

/* A benchmark's. Each is safe, has marks, and may be empty. */
enum {
    CGD_TEXT_VERDICT, /* "FAILED: ...", "ERROR: ...", "new" and the like; empty for a plain pass */
    CGD_TEXT_WORST,   /* for a step: the benchmark that all the rest is about */
    CGD_TEXT_EVENT,
    CGD_TEXT_WARNINGS, /* each ends its line */
    CGD_TEXT_SUSPECTS,
    CGD_TEXT_FINDINGS,
    /* For each target, in its own format. */
    CGD_TEXT_PARTS = CGD_TEXT_FINDINGS + CGD_KEPT_FINDINGS * CGD_FINDING_TEXTS
};

/* A benchmark, or a step of a series. */
typedef struct {
    cgd_facts facts;
    const char *name;
    const char *from; /* of a step, whose name is the operand that it leads to; else NULL */
    const char **texts;
} cgd_measured;

#define CGD_MOST_SUITE_NOTES 4U

struct cgd_report {
    const cgd_plan *plan;
    cgd_measured *benchmarks; /* in the order that they came */
    uint32_t *worst_first;    /* at the end: their numbers */
    size_t count;
    bool *is_opened; /* by target */
    const char *notes[CGD_MOST_SUITE_NOTES];
    size_t note_count;
    bool has_failed; /* as a whole, since nothing was compared; the caller sets it */
    bool is_cut;     /* some text did not fit */
    cgd *d;          /* the comparison of a pair that is still at hand, whose part is not kept */

    const char **texts; /* all the benchmarks' */
    char *pool;
    size_t pool_size;
    size_t pool_used;

    /* The benchmark whose bytes are coming. */
    cgd_sink intake;
    size_t facts_taken;
    size_t texts_taken;
    size_t text_length; /* of the one being kept */
    bool is_in_part;    /* of a format for programs */
};

static inline const char *cgd_finding_text(const cgd_measured *benchmark, size_t index, size_t text)
{
    return benchmark->texts[CGD_TEXT_FINDINGS + index * CGD_FINDING_TEXTS + text];
}

static inline const cgd_measured *cgd_ranked_benchmark(const cgd_report *report, size_t rank)
{
    return &report->benchmarks[report->worst_first[rank]];
}

static inline bool cgd_is_trouble(const cgd_facts *facts)
{
    return facts->outcome != CGD_PASSED || facts->presence == CGD_UNREADABLE;
}

/* Worth a reader's time. */
static inline bool cgd_is_notable(const cgd_facts *facts)
{
    return facts->is_significant || facts->is_absorbed || facts->presence != CGD_COMPARED ||
           facts->outcome != CGD_PASSED;
}

static inline bool cgd_is_for_people(const cgd_plan *plan, size_t target)
{
    return cgd_audience_of(plan->targets[target].style.format) == CGD_FOR_PEOPLE;
}

#endif
