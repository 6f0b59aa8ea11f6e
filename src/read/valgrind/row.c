/* Finds the rows of a report, and takes each apart: its figures, then its file, function and
 * object. */
#include "read/valgrind/report.h"

/* Xdebug's name for the file of PHP's own functions. */
#define PHP_FILE "php:internal"

/* Enough to know a rule, a key or a row's first figure by. */
#define REFLOW_LOOKAHEAD 64U

typedef struct {
    uint64_t magnitude;
    bool negative;
    bool is_void;
    bool has_percent;
} report_cell;

/* "-1,234" and the like, before a blank. */
static bool eat_figure(cgd_span *text, report_cell *figure)
{
    size_t group = 0; /* digits since the last comma */
    bool grouped = false;

    figure->negative = cgd_eat_one_of(text, "-|+|") == 1;
    for (;; *text = cgd_after(*text, 1)) {
        const char byte = cgd_at(*text, 0);

        if (cgd_is_digit(byte)) {
            /* From 2^60 on, another digit passes INT64_MAX, and that is refused later. */
            figure->magnitude = figure->magnitude >> 60 != 0
                                    ? UINT64_MAX
                                    : figure->magnitude * 10U + (uint8_t)(byte - '0');
            group++;
        } else if (group == 0 || (grouped && group != 3) || byte != ',') {
            return group > 0 && (!grouped || group == 3) && cgd_is_blank(byte);
        } else {
            grouped = true;
            group = 0;
        }
    }
}

/* A figure, then perhaps "( 9.18%)", "(24.6%, 24.6%)" or "(n/a)". */
static bool eat_cell(cgd_span *text, report_cell *figure)
{
    figure->magnitude = 0;
    figure->negative = figure->has_percent = false;
    figure->is_void = cgd_eat_one_of(text, ". |.\t|") != 0;
    if (!figure->is_void && !eat_figure(text, figure)) {
        return false;
    }
    cgd_eat_blanks(text);
    cgd_span inside = *text;

    if (cgd_eat(&inside, "(")) {
        while (cgd_eat_one_of(&inside, "n/a|0|1|2|3|4|5|6|7|8|9|.| |,|-|%|\t|") != 0) {
        }
        figure->has_percent =
            cgd_at(inside, 0) == ')' && !cgd_is_digit(inside.text[-1]) && inside.text[-1] != '(';
    }
    if (figure->has_percent) {
        *text = cgd_after(inside, 1);
        cgd_eat_blanks(text);
    }
    return true;
}

static bool eat_marker(const cgd_report *report, cgd_span *text)
{
    const cgd_report_stage stage = report->stage;
    const bool marked = (stage == CGD_REPORT_BY_FILE && cgd_eat(text, "< ")) ||
                        (stage == CGD_REPORT_BY_FUNCTION && cgd_eat(text, "> "));

    cgd_eat_blanks(text);
    return marked;
}

static bool eat_cells(cgd_report *report, cgd_span *text, bool *has_percents)
{
    cgd_records_clear(report->context->records);
    report->row_is_void = true;
    for (size_t column = 0; column < report->context->feed->needs->columns; column++) {
        report_cell figure;

        if (!eat_cell(text, &figure) ||
            (report->has_percents && !figure.has_percent && figure.magnitude != 0)) {
            return false;
        }
        cgd_records_figure(report->context->records, column, figure.magnitude, figure.negative);
        report->row_is_void = report->row_is_void && figure.is_void;
        *has_percents = *has_percents || figure.has_percent;
    }
    return text->length > 0;
}

/* Which part of a row comes first, if the row is of use. The nested layout gives each cost twice,
 * and the rows under a marked one are partial. */
static cgd_rest first_part(const cgd_report *report, cgd_span *text)
{
    const cgd_by by = report->by;
    const bool marked = report->row_is_marked;

    switch (report->stage) {
    case CGD_REPORT_FLAT: /* with --tree, only the starred line is self cost */
        return cgd_eat_one_of(text, "* |< |> |") > 1 ? CGD_REST_SKIPPED : CGD_REST_ROW_FILE;
    case CGD_REPORT_BY_FILE:
        if (by == CGD_BY_FILE_FUNCTION || (by == CGD_BY_FILE && marked)) {
            return marked ? CGD_REST_ROW_FILE : CGD_REST_ROW_FUNCTION;
        }
        return CGD_REST_SKIPPED;
    default:
        return marked && (by == CGD_BY_FUNCTION || by == CGD_BY_OBJECT) ? CGD_REST_ROW_FUNCTION
                                                                        : CGD_REST_SKIPPED;
    }
}

bool cgd_row_begin(cgd_report *report, cgd_piece *window)
{
    cgd_span text = window->text;
    bool has_percents = false;

    report->row_is_marked = eat_marker(report, &text);
    if (report->stage == CGD_REPORT_HEADING ||
        (CGD_WITH_CAUSES && report->stage == CGD_REPORT_HEADLESS) ||
        !eat_cells(report, &text, &has_percents)) {
        return false;
    }
    if (report->stage < CGD_REPORT_HEADING) {
        if (!cgd_starts(text, "PROGRAM TOTALS")) {
            return false;
        }
        report->has_percents = has_percents;
        report->stage = CGD_REPORT_HEADING;
        report->cut_total = cgd_records_value(report->context->records, report->cut_event);
        cgd_records_total(report->context->records);
        report->context->rest = CGD_REST_SKIPPED;
    } else {
        if (report->stage == CGD_REPORT_FLAT && window->last && !cgd_contains(text, ":")) {
            return false;
        }
        cgd_refuse_strays(report->context);
        report->has_rows = true;
        report->is_closed = false;
        report->context->rest = first_part(report, &text);
        cgd_eat_blanks(&text);
    }
    window->text = text;
    return true;
}

static bool is_drive_colon(cgd_span text, size_t colon, size_t start)
{
    return colon == start + 1 && cgd_is_letter(text.text[start]) &&
           (cgd_at(text, colon + 1) == '\\' || cgd_at(text, colon + 1) == '/');
}

/* A file ends at the first colon that is not a drive's, Xdebug's, or as in "<internal:array>". */
static size_t file_length(cgd_span text)
{
    bool bracketed = false;
    size_t at = cgd_starts(text, PHP_FILE) ? sizeof PHP_FILE - 1 : 0;

    for (; at < text.length; at++) {
        const char byte = text.text[at];

        if (byte == ':' && !bracketed && !is_drive_colon(text, at, 0)) {
            return at;
        }
        bracketed = byte == '<' || (bracketed && byte != '>');
    }
    return cgd_find(text, ":");
}

static size_t read_file(cgd_report *report, cgd_piece piece)
{
    const bool heads_rows =
        report->stage == CGD_REPORT_BY_FILE && piece.last && cgd_ends(piece.text, ":");
    const size_t length = heads_rows ? piece.text.length - 1 : file_length(piece.text);
    const bool is_whole = piece.last || length < piece.text.length;
    const size_t left =
        cgd_name_own(report->context->records, CGD_FILE, cgd_before(piece.text, length), is_whole);

    if (!is_whole) {
        return left;
    }
    if (length == piece.text.length) {
        cgd_note_stray(report->context);
        report->context->rest = CGD_REST_NONE;
        return 0;
    }
    report->context->rest = CGD_REST_ROW_FUNCTION;
    if (heads_rows && report->by == CGD_BY_FILE_FUNCTION) {
        report->context->rest = CGD_REST_NONE;
    }
    return piece.text.length - length - 1;
}

/* Cuts ":file" from "function:file", or the ":" from a function whose files follow. */
static bool cut_file(cgd_span *text)
{
    size_t start = cgd_past_last(*text, ':');

    if (start > 2 && text->text[start - 3] == ':' && is_drive_colon(*text, start - 1, start - 2)) {
        start -= 2;
    } else if (cgd_ends(*text, ":" PHP_FILE)) {
        start = text->length - (sizeof PHP_FILE - 1);
    }
    text->length = start - (start > 0);
    return start > 0;
}

/* Cuts " [object]" from the end. A name can end in a bracket too, and in flattened text other words
 * can follow the last row. */
static cgd_span cut_object(const cgd_report *report, cgd_span *text)
{
    const size_t end = cgd_past_last(*text, ']');

    for (size_t start = end; start-- > 2;) {
        const cgd_span inside = {text->text + start, end - 1 - start};

        if (text->text[start - 1] != '[' || text->text[start - 2] != ' ') {
            continue;
        }
        const bool is_path = cgd_starts_one_of(inside, "/|???|./|") != 0;

        if (!is_path && cgd_contains(inside, "]")) { /* a bracket within the object's path */
            continue;
        }
        const bool ends_row = end == text->length || (is_path && report->context->flattened);

        if (ends_row && (is_path || (cgd_has_key(&report->context->header, CGD_KEY_DATA_FILE) &&
                                     inside.length > 0 && !cgd_starts(inside, "clone ")))) {
            text->length = start - 2;
            return inside;
        }
        break;
    }
    return cgd_before(*text, 0);
}

static size_t read_function(cgd_report *report, cgd_piece piece, bool at_end)
{
    cgd_records *const records = report->context->records;
    cgd_span object = cgd_before(piece.text, 0);

    if (!piece.last) { /* a quarter of the window waits, as it may be the object or the file */
        return cgd_name_function(records, &piece, report->context->feed->lines.capacity / 4);
    }
    const bool is_split = report->stage != CGD_REPORT_BY_FUNCTION || cut_file(&piece.text);

    if (report->stage == CGD_REPORT_FLAT) {
        object = cut_object(report, &piece.text);
    }
    (void)cgd_name_own(records, CGD_FUNCTION, piece.text, true);
    if (!is_split) {
        cgd_records_unname(records, CGD_FUNCTION, true);
    }
    report->row_has_object =
        object.length > 0 && (report->by == CGD_BY_OBJECT || cgd_records_is_unnamed(records));
    if (report->row_has_object) {
        (void)cgd_name_own(records, CGD_OBJECT, object, true);
    }
    report->context->rest = CGD_REST_NONE;
    if (cgd_ok(report->context->fault)) {
        cgd_report_row(report, at_end);
    }
    return 0;
}

size_t cgd_row_continue(cgd_report *report, const cgd_piece *piece, bool ends_window)
{
    if (report->context->rest == CGD_REST_ROW_FUNCTION) {
        return read_function(report, *piece,
                             ends_window && report->context->feed->lines.ends_input);
    }
    return read_file(report, *piece);
}

/* ---- Flattened text ---- */

/* A row is judged by its first figure. */
static bool starts_line(const cgd_report *report, cgd_span text)
{
    report_cell figure;

    if (cgd_starts_one_of(text, CGD_FRAME_KEYS "=====|```|") != 0) {
        return true;
    }
    if (report == NULL || report->stage <= CGD_REPORT_HEADER) {
        return cgd_starts_one_of(text, CGD_REPORT_KEYS) != 0;
    }
    if (cgd_is_blank(cgd_at(text, 0))) {
        return false;
    }
    (void)eat_marker(report, &text);
    return eat_cell(&text, &figure) &&
           (figure.has_percent || !report->has_percents || figure.magnitude == 0);
}

void cgd_reflow(cgd_context *context, const cgd_report *report, bool is_in_source,
                cgd_piece *window)
{
    const cgd_span text = window->text;
    const size_t rule = cgd_rule_length(text);
    const size_t limit = window->last || text.length <= REFLOW_LOOKAHEAD
                             ? text.length
                             : text.length - REFLOW_LOOKAHEAD;

    if (rule > 0 && context->rest == CGD_REST_NONE) {
        context->flattened = rule < text.length;
        window->text.length = rule;
        window->last = true;
        return;
    }
    /* A rule also ends a line when a report with no last newline was joined to another. */
    const bool splits_at_rules = context->flattened || !is_in_source;

    for (size_t at = context->rest == CGD_REST_NONE; at < limit; at++) {
        const cgd_span rest = cgd_after(text, at);

        if ((splits_at_rules && cgd_rule_length(rest) > 0) ||
            (context->flattened && cgd_is_blank(rest.text[0]) &&
             starts_line(report, cgd_after(rest, 1)))) {
            window->text.length = at;
            window->last = true;
            return;
        }
    }
    window->text.length = limit;
}
