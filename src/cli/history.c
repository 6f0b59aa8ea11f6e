#include "cli/history.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "cli/noise.h"
#include "cli/table_file.h"

/* Lines that are not totals may stand above the first that is: a title and a heading. */
#define MOST_TITLE_LINES 4U

/* The low bits of a line's key are a hash of its event, and 0 for the lead event. */
#define EVENT_BITS 16U
#define EVENT_MASK ((1U << EVENT_BITS) - 1U)

typedef struct {
    uint64_t scenario; /* the key that it would have as a total; 0 if it is one field alone */
    uint64_t line_number;
} title;

struct cgd_history {
    cgd_history_line *lines; /* oldest first */
    size_t count;
    uint32_t *by_scenario; /* then by age */
    uint32_t *scratch;
    title titles[MOST_TITLE_LINES];
    size_t title_count;
    bool has_matched; /* some line was for a scenario of this run */
};

static uint64_t scenario_key(cgd_span scenario)
{
    return cgd_hash(scenario) & ~(uint64_t)EVENT_MASK;
}

static uint32_t event_key(cgd_span event)
{
    return event.length == 0 ? 0 : ((uint32_t)cgd_hash(event) & EVENT_MASK) | 1U;
}

/* Digits, perhaps in groups of three as a spreadsheet shows them, or with a fraction of zeros. */
static bool parse_total(cgd_span text, int64_t *total)
{
    const bool negative = cgd_eat_one_of(&text, "-|+|") == 1;
    uint64_t value = 0;

    if (cgd_eat_number(&text, &value) != CGD_NUMBER) {
        return false;
    }
    while (cgd_eat_one_of(&text, ",| |_|'|\xC2\xA0|\xE2\x80\xAF|") != 0) {
        const size_t before = text.length;
        uint64_t group = 0;

        if (cgd_eat_number(&text, &group) != CGD_NUMBER || before - text.length != 3 ||
            value > INT64_MAX / 1000) {
            return false;
        }
        value = value * 1000U + group;
    }
    *total = (int64_t)(value & INT64_MAX) * (negative ? -1 : 1);
    return value <= INT64_MAX && (text.length == 0 || cgd_is(text, ".0") || cgd_is(text, ".00"));
}

/* The CSV writer puts a ' before a name that a spreadsheet would take for a formula. */
static cgd_span unguarded(cgd_span name)
{
    return cgd_after(name, cgd_starts_one_of(name, "'=|'+|'-|'@|''|") != 0);
}

static bool refuse_line(cgd_cli *cli, uint64_t number)
{
    const cgd_problem problem = {
        cgd_input_name(cli->history_path), number,
        "this is not scenario,count[,event] with a whole count; fix the line or the heading", NULL};

    return cgd_complain(cli, CGD_EXIT_BAD, &problem);
}

/* A row that is no total must be a heading, or one of the first few. */
static bool take_title(cgd_cli *cli, const cgd_table_row *row, uint64_t scenario)
{
    cgd_history *const history = cli->history;
    const bool has_figure = cgd_is_digit(cgd_at(row->fields[1], 0));
    const title found = {row->count > 1 ? scenario : 0, row->line};

    /* Joined files repeat their heading. */
    if (cgd_heading_place(row->fields[0], "scenario|") != 0 && !has_figure) {
        return true;
    }
    /* With the scenario last, the lines would read well and match nothing. */
    if (has_figure || history->count > 0 || history->title_count == MOST_TITLE_LINES ||
        cgd_heading_place(row->fields[2], "scenario|") != 0) {
        return refuse_line(cli, row->line);
    }
    history->titles[history->title_count++] = found;
    return true;
}

static bool take_row(void *context, const cgd_table_row *row)
{
    cgd_cli *const cli = context;
    cgd_history *const history = cli->history;
    const uint64_t scenario = scenario_key(unguarded(row->fields[0]));
    cgd_history_line found = {scenario | event_key(unguarded(row->fields[2])), 0};

    if (row->count == CGD_MOST_FIELDS || row->fields[0].length == 0 ||
        !parse_total(row->fields[1], &found.total) || cgd_is_digit(cgd_at(row->fields[2], 0))) {
        return take_title(cli, row, scenario);
    }
    /* "sum.out,n/a" above that scenario's other lines was no title. */
    for (size_t at = 0; at < history->title_count; at++) {
        if (history->titles[at].scenario == scenario) {
            return refuse_line(cli, history->titles[at].line_number);
        }
    }
    /* With its two indexes a line takes half as much again, and the comparison needs room too. */
    if ((history->count + 1) * sizeof found > cgd_arena_left(&cli->block) / 2) {
        return cgd_complain_of_row(cli, CGD_EXIT_BEYOND, row,
                                   "the history is too long for this build; drop its oldest lines");
    }
    history->lines[history->count++] = found;
    return true;
}

static bool line_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_history_line *const lines = context;
    const uint64_t first = lines[left].key >> EVENT_BITS;
    const uint64_t second = lines[right].key >> EVENT_BITS;

    return first != second ? first < second : left < right;
}

/* The place in `by_scenario` of the scenario's oldest line, if it has any. */
static size_t first_line_of(const cgd_history *history, uint64_t key)
{
    size_t low = 0;

    for (size_t high = history->count; low < high;) {
        const size_t middle = low + (high - low) / 2;

        if (history->lines[history->by_scenario[middle]].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Lists the scenario's totals of this event in `scratch`, and gives their number. */
static size_t gather_totals(cgd_history *history, const char *scenario, cgd_span event,
                            bool is_lead)
{
    const uint64_t key = scenario_key(cgd_span_of(scenario));
    size_t totals = 0;

    for (size_t at = first_line_of(history, key); at < history->count; at++) {
        const uint64_t other = history->lines[history->by_scenario[at]].key;

        if (other >> EVENT_BITS != key >> EVENT_BITS) {
            break;
        }
        if (other == (key | event_key(event)) || (other == key && is_lead)) {
            history->scratch[totals++] = history->by_scenario[at];
        }
    }
    history->has_matched = history->has_matched || totals > 0;
    return totals;
}

static cgd_jitter noise_for(void *context, const char *scenario, cgd_span event, bool is_lead)
{
    const cgd_cli *const cli = context;
    cgd_history *const history = cli->history;

    if (history == NULL) {
        return (cgd_jitter){cli->noise, false};
    }
    const cgd_track track = {history->lines, history->scratch,
                             gather_totals(history, scenario, event, is_lead)};
    const cgd_ratio noise = cgd_noise_of(&track);

    return (cgd_jitter){noise > cli->noise ? noise : cli->noise, track.count >= CGD_FEWEST_TOTALS};
}

bool cgd_load_history(cgd_cli *cli)
{
    const cgd_history empty = {0};
    const cgd_table_form form = {
        "\t;,",
        {"scenario|benchmark|bench|name|", "count|total|value|instructions|", "event|metric|unit|"},
        false};

    cli->options.noise = noise_for;
    cli->options.noise_context = cli;
    if (cli->history_path == NULL) {
        return true;
    }
    cgd_history *const history = cli->history = cgd_arena_take(&cli->block, sizeof *history);

    *history = empty;
    history->lines = cgd_arena_take(&cli->block, 0);
    if (!cgd_read_table(cli, cli->history_path, &form, take_row, cli)) {
        return false;
    }
    if (history->count == 0 && history->title_count > 0) {
        return refuse_line(cli, history->titles[0].line_number);
    }
    (void)cgd_arena_take(&cli->block, history->count * sizeof(cgd_history_line));
    history->by_scenario = cgd_arena_take(&cli->block, history->count * sizeof(uint32_t));
    history->scratch = cgd_arena_take(&cli->block, history->count * sizeof(uint32_t));
    for (size_t at = 0; at < history->count; at++) {
        history->by_scenario[at] = (uint32_t)at;
    }
    const cgd_heap heap = {history->by_scenario, history->count, line_precedes, history->lines};

    cgd_sort(&heap);
    return true;
}

void cgd_review_history(cgd_cli *cli)
{
    const cgd_history *const history = cli->history;

    if (history != NULL && history->count > 0 && !history->has_matched &&
        cli->status <= CGD_EXIT_EXCEEDED) {
        const cgd_problem problem = {cgd_input_name(cli->history_path), 0,
                                     "no line is for a scenario and event of this run, so --noise "
                                     "was used; check the names",
                                     NULL};

        (void)cgd_complain(cli, CGD_EXIT_OK, &problem);
    }
}
