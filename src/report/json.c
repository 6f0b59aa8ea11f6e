/* The report for programs. Fields may be added; none changes its meaning. */
#include "analyse/result.h"
#include "base/escape.h"
#include "base/span.h"
#include "report/notes.h"
#include "report/summary.h"
#include "report/writers.h"

#define PERCENT_PLACES 10U /* those of CGD_PERCENT */

typedef enum {
    OF_TOTAL,
    OF_GATED,
    OF_UNLISTED,
    OF_HIDDEN,
    OF_ROW,
    OF_SCALED_ROW,
    OF_CAUSE,
    OF_HIDDEN_CAUSES,
    OF_EDIT,
    OF_EDITS_REST
} json_subject;

typedef enum { BASE_COST, CAND_COST, BASE_SLACK, CAND_SLACK, DELTA } json_field;

/* The item at hand is the row, the cause or the edit. */
typedef struct {
    const cgd_sink *sink;
    const cgd_page *page;
    size_t shown;
    cgd_cause cause;
    cgd_edit edit;
} json_page;

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static void put_or_null(const cgd_sink *sink, const char *key, uint64_t value, bool is_known)
{
    cgd_print(sink, is_known ? "%s%d" : "%snull", key, (int64_t)(value & INT64_MAX));
}

static void read_explanation(const json_page *json, json_subject subject, size_t event,
                             cgd_figures *figures)
{
    cgd *const d = json->page->d;
    cgd_share share;

    if (subject == OF_CAUSE) {
        cgd_cause_share(d, &json->cause, event, &share);
        *figures =
            (cgd_figures){{0, 0}, {share.slack[CGD_BASE], share.slack[CGD_CAND]}, share.delta};
    } else if (subject == OF_HIDDEN_CAUSES) {
        (void)cgd_hidden_causes(d, json->shown, event, &figures->delta);
    } else {
        figures->delta =
            subject == OF_EDIT ? cgd_edit_delta(d, &json->edit, event) : cgd_edits_rest(d, event);
    }
}

static int64_t figure_of(const json_page *json, json_subject subject, size_t event,
                         json_field field)
{
    cgd *const d = json->page->d;
    cgd_figures figures = {{0, 0}, {0, 0}, 0};

    if (subject == OF_TOTAL) {
        cgd_total(d, event, &figures);
    } else if (subject == OF_GATED) {
        cgd_gated_total(d, event, &figures);
    } else if (subject == OF_UNLISTED) {
        cgd_unlisted(d, event, &figures);
    } else if (subject == OF_HIDDEN) {
        (void)cgd_hidden(d, json->shown, event, &figures.delta);
    } else if (subject == OF_ROW) {
        cgd_row_figures(d, &json->cause.row, event, &figures);
    } else if (subject == OF_SCALED_ROW) {
        figures.delta = cgd_row_scaled_delta(d, &json->cause.row, event);
    } else if (CGD_WITH_CAUSES) {
        read_explanation(json, subject, event, &figures);
    }
    return field == DELTA        ? figures.delta
           : field >= BASE_SLACK ? figures.slack[field - BASE_SLACK]
                                 : figures.cost[field];
}

/* An object with a figure for each event. */
static void put_by_event(const json_page *json, const char *key, json_subject subject,
                         json_field field)
{
    const cgd_summary *const summary = json->page->summary;

    cgd_put(json->sink, key);
    if ((summary->is_diff && field <= CAND_COST) || (summary->is_alone && field == BASE_COST)) {
        cgd_put(json->sink, "null");
        return;
    }
    for (size_t event = 0; event < summary->event_count; event++) {
        cgd_print(json->sink, event == 0 ? "{%J: %d" : ", %J: %d",
                  cgd_event_name(json->page->d, event), figure_of(json, subject, event, field));
    }
    cgd_put(json->sink, "}");
}

/* A delta goes nowhere without its bounds. */
static void put_delta(const json_page *json, const char *key, json_subject subject)
{
    bool has_slack = false;

    put_by_event(json, key, subject, DELTA);
    for (size_t event = 0; event < json->page->summary->event_count && !has_slack; event++) {
        has_slack = figure_of(json, subject, event, BASE_SLACK) != 0 ||
                    figure_of(json, subject, event, CAND_SLACK) != 0;
    }
    if (has_slack) {
        put_by_event(json, ", \"slack\": {\"base\": ", subject, BASE_SLACK);
        put_by_event(json, ", \"cand\": ", subject, CAND_SLACK);
        cgd_put(json->sink, "}");
    }
}

static void put_figures(const json_page *json, json_subject subject)
{
    put_by_event(json, "\"base\": ", subject, BASE_COST);
    put_by_event(json, ", \"cand\": ", subject, CAND_COST);
    put_delta(json, ", \"delta\": ", subject);
}

static void put_total(const json_page *json, const char *key, json_subject subject)
{
    cgd_print(json->sink, ",\n  \"%s\": {", key);
    put_figures(json, subject);
    cgd_put(json->sink, "}");
}

static void put_names(const cgd_sink *sink, const cgd_row *row)
{
    cgd_print(sink, "\"name\": %J", row->name);
    cgd_print(sink, row->object.text != NULL ? ", \"object\": %J" : "", row->object);
    cgd_print(sink, row->was.text != NULL ? ", \"was\": %J" : "", row->was);
    cgd_put(sink, row->shortened ? ", \"shortened\": true" : "");
}

static void put_short(const json_page *json, const cgd_row *row)
{
    if (CGD_WITH_NAMES) {
        cgd_put(json->sink, row->name.text != NULL ? ", \"short\": \"" : ", \"short\": null");
        if (row->name.text != NULL) {
            cgd_put_short(json->sink, json->page, row, cgd_put_json_text);
            cgd_put(json->sink, "\"");
        }
    }
}

/* The items of a member's array have a line each. */
static void begin_item(const cgd_sink *sink, size_t index)
{
    cgd_put(sink, index == 0 ? "\n    {" : ",\n    {");
}

static void end_items(const cgd_sink *sink, size_t count)
{
    cgd_put(sink, count > 0 ? "\n  ]" : "]");
}

static void put_rows(json_page *json)
{
    const cgd_sink *const sink = json->sink;
    const cgd_page *const page = json->page;
    cgd_row *const row = &json->cause.row;
    int64_t delta = 0;

    cgd_put(sink, ",\n  \"rows\": [");
    for (json->shown = 0; json->shown < page->top && cgd_row_at(page->d, json->shown, row);) {
        begin_item(sink, json->shown++);
        put_names(sink, row);
        if (CGD_WITH_CAUSES && page->summary->options->by == CGD_BY_LINE) {
            cgd_print(sink, ", \"function\": %J, \"file\": %J", row->name, row->file);
            put_or_null(sink, ", \"line\": {\"base\": ", row->line[CGD_BASE],
                        row->line[CGD_BASE] != 0);
            put_or_null(sink, ", \"cand\": ", row->line[CGD_CAND], row->line[CGD_CAND] != 0);
            cgd_put(sink, "}");
        }
        cgd_print(sink, ", \"status\": %J, ", cgd_word_at(CGD_STATUS_NAMES, row->status));
        put_figures(json, OF_ROW);
        if (CGD_WITH_CAPTURES && page->summary->scale != 0) {
            put_by_event(json, ", \"scaled_delta\": ", OF_SCALED_ROW, DELTA);
            cgd_print(sink, ", \"significant\": %s", boolean(row->significant));
        }
        put_short(json, row);
        cgd_put(sink, "}");
    }
    end_items(sink, json->shown);
    cgd_print(sink, ",\n  \"hidden\": {\"count\": %u", cgd_hidden(page->d, json->shown, 0, &delta));
    put_by_event(json, ", \"delta\": ", OF_HIDDEN, DELTA);
    cgd_put(sink, "}");
}

static void put_place(const json_page *json, const cgd_row *row)
{
    cgd_place place;

    cgd_place_of(json->page->d, row, &place);

    const cgd_span inside = cgd_path_in_repository(json->page, place.file);

    cgd_print(json->sink, ", \"file\": %J", inside.text != NULL ? inside : place.file);
    put_or_null(json->sink, ", \"line\": ", place.line, place.line != 0);
}

/* What a cause and a callee of one both have. */
static void put_share(const json_page *json)
{
    const uint64_t *const calls = json->cause.calls;

    put_names(json->sink, &json->cause.row);
    put_delta(json, ", \"delta\": ", OF_CAUSE);
    put_or_null(json->sink, ", \"calls\": {\"base\": ", calls[CGD_BASE],
                calls[CGD_BASE] <= INT64_MAX);
    put_or_null(json->sink, ", \"cand\": ", calls[CGD_CAND], calls[CGD_CAND] <= INT64_MAX);
    cgd_put(json->sink, "}");
}

static void put_cause(json_page *json)
{
    const cgd_sink *const sink = json->sink;
    cgd *const d = json->page->d;
    const cgd_cause cause = json->cause;
    cgd_row other;

    put_share(json);
    put_short(json, &cause.row);
    put_place(json, &cause.row);
    if (cgd_own_caller(d, &cause, &other)) {
        cgd_put(sink, ", \"caller\": {");
        put_names(sink, &other);
        put_place(json, &other);
        cgd_put(sink, "}");
    }
    cgd_put(sink, ", \"through\": [");
    for (size_t at = 0; cgd_through_at(d, &cause, at, &json->cause); at++) {
        cgd_put(sink, at == 0 ? "{" : ", {");
        put_share(json);
        cgd_put(sink, "}");
    }
    cgd_put(sink, "], \"path\": [");
    for (size_t at = cgd_path_length(d, &cause); at-- > 0;) {
        (void)cgd_path_at(d, &cause, at, &other);
        cgd_print(sink, at > 0 ? "%J, " : "%J", other.name);
    }
    cgd_put(sink, "]}");
}

static void put_causes(json_page *json)
{
    const cgd_page *const page = json->page;
    int64_t delta = 0;

    cgd_put(json->sink, ",\n  \"causes\": [");
    for (json->shown = 0;
         json->shown < page->top && cgd_cause_at(page->d, json->shown, &json->cause);) {
        begin_item(json->sink, json->shown++);
        put_cause(json);
    }
    end_items(json->sink, json->shown);
    cgd_print(json->sink, ",\n  \"causes_hidden\": {\"count\": %u",
              cgd_hidden_causes(page->d, json->shown, 0, &delta));
    put_by_event(json, ", \"delta\": ", OF_HIDDEN_CAUSES, DELTA);
    cgd_put(json->sink, "}");
}

static void put_lines(const json_page *json, size_t index)
{
    begin_item(json->sink, index);
    cgd_print(json->sink, "\"file\": %J, \"first\": %u, \"last\": %u", json->edit.file,
              (size_t)json->edit.first, (size_t)json->edit.last);
}

/* All of them, whatever `top` is: there are no more than the diff has. */
static void put_edits(json_page *json)
{
    const cgd_sink *const sink = json->sink;
    cgd *const d = json->page->d;
    size_t count = 0;

    cgd_put(sink, ",\n  \"edits\": [");
    for (; cgd_edit_at(d, count, &json->edit); count++) {
        put_lines(json, count);
        cgd_put(sink, ", \"functions\": [");
        for (size_t at = 0; cgd_edit_cause_at(d, &json->edit, at, &json->cause); at++) {
            cgd_print(sink, at == 0 ? "%J" : ", %J", json->cause.row.name);
        }
        put_by_event(json, "], \"delta\": ", OF_EDIT, DELTA);
        cgd_put(sink, json->edit.is_exact ? "}" : ", \"exact\": false}");
    }
    end_items(sink, count);
    put_by_event(json, ",\n  \"edits_rest\": {\"delta\": ", OF_EDITS_REST, DELTA);
    cgd_put(sink, "},\n  \"suspects\": [");
    for (count = 0; cgd_suspect_at(d, count, &json->edit); count++) {
        put_lines(json, count);
        cgd_put(sink, "}");
    }
    end_items(sink, count);
}

static void put_limits(const cgd_sink *sink, cgd *d)
{
    size_t count = 0;

    for (cgd_verdict verdict = {0}; CGD_WITH_LIMITS && cgd_next_verdict(d, &verdict); count++) {
        begin_item(sink, count);
        cgd_print(sink, "\"event\": %J, \"scope\": %J", cgd_event_name(d, verdict.event),
                  cgd_word_at("total|drop|function|cause|budget|missing|", verdict.scope));
        if (verdict.has_row) {
            cgd_put(sink, ", ");
            put_names(sink, &verdict.row);
        } else if (verdict.scope == CGD_SCOPE_FUNCTION || verdict.scope == CGD_SCOPE_CAUSE) {
            cgd_put(sink, ", \"name\": null");
        }
        cgd_print(sink, ", \"limit\": %J", verdict.limit);
        if (cgd_is(verdict.limit, "noise")) {
            cgd_put(sink, ", \"noise\": ");
            cgd_put_decimal(sink, verdict.noise, PERCENT_PLACES, 0);
        }
        cgd_print(sink, ", \"verdict\": %J}",
                  cgd_word_at("ok|undecided|exceeded|", verdict.outcome));
    }
    end_items(sink, count);
}

/* Opens the member "notes" with the user's own, and gives their number. */
static size_t begin_notes(const cgd_sink *sink, const cgd_style *style, bool is_outermost)
{
    const size_t count = is_outermost ? style->notes.count : 0;

    cgd_put(sink, "\"notes\": [");
    for (size_t at = 0; at < count; at++) {
        cgd_print(sink, at == 0 ? "%j" : ", %j", style->notes.items[at]);
    }
    return count;
}

static void put_members(const cgd_sink *sink, cgd_page *page)
{
    const cgd_summary *const summary = page->summary;
    json_page json = {.sink = sink, .page = page};

    cgd_choose_names(page, SIZE_MAX);
    for (size_t event = 0; event < summary->event_count; event++) {
        cgd_print(sink, event == 0 ? "  \"events\": [%J" : ", %J", cgd_event_name(page->d, event));
    }
    cgd_print(sink, "],\n  \"by\": %J,\n  \"exact\": %s",
              cgd_word_at(CGD_BY_NAMES, summary->options->by), boolean(summary->exact));
    put_total(&json, "total", OF_TOTAL);
    if (CGD_WITH_CAUSES && summary->is_gated) {
        put_total(&json, "gated", OF_GATED);
    }
    cgd_put(sink, ",\n  \"noise\": ");
    cgd_put_decimal(sink, summary->noise, PERCENT_PLACES, 0);
    if (CGD_WITH_CAPTURES && summary->scale != 0) {
        cgd_put(sink, ",\n  \"scale\": ");
        cgd_put_decimal(sink, summary->scale, PERCENT_PLACES + 2, 0);
    }
    put_rows(&json);
    put_total(&json, "unlisted", OF_UNLISTED);
    if (CGD_WITH_CAUSES && summary->has_causes) {
        put_causes(&json);
    }
    if (CGD_WITH_CAUSES && summary->options->diff != NULL) {
        put_edits(&json);
    }
    cgd_print(sink, ",\n  \"memory\": {\"cap\": %u, \"used\": %u, \"full\": %s},\n  \"limits\": [",
              page->style->memory_cap != 0 ? page->style->memory_cap : summary->memory_cap,
              summary->memory_used, boolean(summary->memory_full));
    put_limits(sink, page->d);
    cgd_put(sink, ",\n  ");

    const size_t own_notes = begin_notes(sink, page->style, page->run == NULL);

    for (size_t note = 0; note < summary->note_count; note++) {
        cgd_put(sink, own_notes + note == 0 ? "\"" : ", \"");
        cgd_put_note(sink, page->d, note, cgd_put_json_text);
        cgd_put(sink, "\"");
    }
    cgd_put(sink, "]\n");
}

/* A step between files is one object with its pair, so `open` and `end` have its braces. A
 * benchmark with no base has a part only if a budget was judged. */
void cgd_json_part(const cgd_sink *sink, cgd_page *page)
{
    const cgd_run *const run = page->run;
    cgd_verdict first = {0};

    if (run == NULL) {
        cgd_put(sink, "{\n  \"schema\": 1,\n");
        put_members(sink, page);
        cgd_put(sink, "}\n");
    } else if (page->has_rows || run->presence == CGD_UNREADABLE ||
               (run->d != NULL && cgd_next_verdict(run->d, &first))) {
        cgd_print(sink, page->is_in_suite ? "{\n  \"name\": %j" : "", run->name);
        if (run->d == NULL) {
            cgd_print(sink, ",\n  \"error\": %j\n", run->error);
        } else {
            cgd_print(sink, ",\n  \"significant\": %s,\n", boolean(page->summary->significant));
            put_members(sink, page);
        }
        cgd_put(sink, page->is_in_suite ? "}" : "");
    }
}

void cgd_open_json(const cgd_sink *sink, const cgd_plan *plan, bool is_first)
{
    if (!is_first) {
        cgd_put(sink, ", ");
        return;
    }
    cgd_print(sink, plan->series != NULL ? "{\n  \"from\": %j,\n  \"to\": %j" : "{\"schema\": 1",
              plan->from, plan->to);
    cgd_put_span(sink, cgd_word_at("|, \"scenarios\": [|, \"steps\": [|", plan->shape));
}

/* Gives their number. */
static size_t put_one_sided(const cgd_sink *sink, const cgd_report *report, const char *key,
                            cgd_presence presence)
{
    size_t count = 0;

    cgd_print(sink, "],\n\"%s\": [", key);
    for (size_t at = 0; at < report->count; at++) {
        if (report->benchmarks[at].facts.presence == presence) {
            cgd_print(sink, count++ == 0 ? "%j" : ", %j", report->benchmarks[at].name);
        }
    }
    return count;
}

static void put_missing(const cgd_sink *sink, const cgd_report *report)
{
    const char *separator = "";

    cgd_put(sink, "],\n\"limits\": [");
    for (size_t at = 0; at <= report->count; at++) {
        const cgd_span whole_suite = {NULL, 0};

        if (at < report->count ? report->benchmarks[at].facts.lacks_a_side : report->has_failed) {
            cgd_print(sink,
                      "%s{\"scenario\": %J, \"scope\": \"missing\", \"verdict\": \"exceeded\"}",
                      separator,
                      at < report->count ? cgd_span_of(report->benchmarks[at].name) : whole_suite);
            separator = ", ";
        }
    }
}

void cgd_end_json(const cgd_sink *sink, const cgd_report *report)
{
    const cgd_plan *const plan = report->plan;
    cgd_escaper escaper;

    if (plan->shape == CGD_PAIR) {
        cgd_put(sink, "}");
        return;
    }
    size_t one_sided = 0;

    if (plan->shape == CGD_SUITE) {
        one_sided = put_one_sided(sink, report, "only_base", CGD_ONLY_BASE);
        one_sided += put_one_sided(sink, report, "only_cand", CGD_ONLY_CAND);
        put_missing(sink, report);
    }
    cgd_put(sink, "],\n");

    size_t count = begin_notes(sink, &plan->targets[0].style, plan->series == NULL);

    if (one_sided == report->count && !plan->is_alone) {
        cgd_print(sink, count++ == 0 ? "%j" : ", %j", CGD_NOTHING_COMPARED);
    }
    for (size_t at = 0; at < report->note_count; at++) {
        cgd_put(sink, count++ == 0 ? "\"" : ", \"");
        cgd_put(cgd_escape_json(&escaper, sink), report->notes[at]);
        cgd_put(sink, "\"");
    }
    cgd_put(sink, "]}\n");
}
