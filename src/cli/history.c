#include "cli/history.h"

#include "base/hash.h"
#include "base/map.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/noise.h"
#include "cli/table_file.h"

/* Lines that are not totals may stand above the first that is: a title and a heading. */
#define MOST_TITLE_LINES 4U

typedef struct {
    uint64_t benchmark; /* a hash of its name */
    int64_t total;
    uint32_t event;   /* likewise; 0 for the lead event */
    uint32_t earlier; /* the benchmark's line before this one, from 1; or 0 */
} total_line;

typedef struct {
    uint64_t benchmark;
    uint64_t latest; /* its last line, from 1 */
} track;

typedef struct {
    uint64_t benchmark; /* as it would be for a total; 0 if it is one field alone */
    uint64_t line_number;
} title;

struct cgd_history {
    total_line *lines;
    uint32_t count;
    cgd_map tracks;
    title titles[MOST_TITLE_LINES];
    size_t title_count;
};

static uint32_t event_key(cgd_span event)
{
    return event.length == 0 ? 0 : (uint32_t)cgd_hash(event) | 1U;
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
    return cgd_refuse_line(
        cli, cli->history_path, number,
        "this is not scenario,count[,event] with a whole count; fix the line or the heading");
}

/* A row that is no total must be a heading, or one of the first few. */
static bool take_title(cgd_cli *cli, const cgd_table_row *row, uint64_t benchmark)
{
    cgd_history *const history = cli->history;
    const bool has_figure = cgd_is_digit(cgd_at(row->fields[1], 0));
    const title found = {row->count > 1 ? benchmark : 0, row->line};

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
    total_line found = {cgd_hash(unguarded(row->fields[0])), 0,
                        event_key(unguarded(row->fields[2])), 0};

    if (row->count == CGD_MOST_FIELDS || row->fields[0].length == 0 ||
        !parse_total(row->fields[1], &found.total) || cgd_is_digit(cgd_at(row->fields[2], 0))) {
        return take_title(cli, row, found.benchmark);
    }
    /* "sum.out,n/a" above that benchmark's other lines was no title. */
    for (size_t at = 0; at < history->title_count; at++) {
        if (history->titles[at].benchmark == found.benchmark) {
            return refuse_line(cli, history->titles[at].line_number);
        }
    }
    /* The map takes as much again, and the comparison needs room too. */
    if ((history->count + 1U) * sizeof found > cgd_arena_left(&cli->block) / 3) {
        return cgd_complain_of_room(cli, "the history");
    }
    history->lines[history->count++] = found;
    return true;
}

static cgd_jitter noise_for(void *context, const char *scenario, cgd_span event, bool is_lead)
{
    cgd_cli *const cli = context;
    const cgd_history *const history = cli->history;
    const uint32_t found = history == NULL
                               ? CGD_NONE
                               : cgd_map_find(&history->tracks, cgd_hash(cgd_span_of(scenario)));
    uint64_t totals[CGD_MOST_TOTALS];
    size_t count = 0;

    for (uint64_t at = found == CGD_NONE ? 0
                                         : ((track *)cgd_map_at(&history->tracks, found))->latest;
         at > 0 && count < CGD_MOST_TOTALS; at = history->lines[at - 1].earlier) {
        const total_line *const line = &history->lines[at - 1];

        /* A run that measured nothing is no total. */
        if (line->total > 0 && (line->event == 0 ? is_lead : line->event == event_key(event))) {
            totals[CGD_MOST_TOTALS - ++count] = (uint64_t)line->total;
        }
    }
    const cgd_ratio noise = cgd_noise_of(totals + CGD_MOST_TOTALS - count, count);

    cli->has_used_history |= count > 0;
    return (cgd_jitter){noise > cli->noise ? noise : cli->noise, count >= CGD_FEWEST_TOTALS};
}

bool cgd_load_history(cgd_cli *cli)
{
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

    if (history == NULL) {
        return cgd_complain_of_room(cli, "the history");
    }
    *history = (cgd_history){.lines = cgd_arena_take(&cli->block, 0)};
    if (!cgd_read_table(cli, cli->history_path, &form, take_row, cli)) {
        return false;
    }
    if (history->count == 0 && history->title_count > 0) {
        return refuse_line(cli, history->titles[0].line_number);
    }
    (void)cgd_arena_take(&cli->block, history->count * sizeof(total_line));
    if (!cgd_map_take(&history->tracks, &cli->block, sizeof(track), history->count + 1U)) {
        return cgd_complain_of_room(cli, "the history");
    }
    for (uint32_t at = 0; at < history->count; at++) {
        track *const own = cgd_map_at(&history->tracks,
                                      cgd_map_put(&history->tracks, history->lines[at].benchmark));

        history->lines[at].earlier = (uint32_t)own->latest;
        own->latest = at + 1U;
    }
    return true;
}

void cgd_review_history(cgd_cli *cli)
{
    if (cli->history != NULL && cli->history->count > 0 && !cli->has_used_history &&
        cli->status != CGD_EXIT_BAD && (cli->status != CGD_EXIT_BEYOND || !cli->ran_short)) {
        (void)cgd_complain(cli, CGD_EXIT_OK,
                           "%t: no line is for a benchmark and event of this run, so --noise was "
                           "used; check the names",
                           cgd_input_name(cli->history_path));
    }
}
