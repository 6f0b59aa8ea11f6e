#include "analyse/line_rows.h"

#include "analyse/line_files.h"
#include "base/arith.h"

#define LINE_MARK UINT32_C(0x80000000)
#define SHOWN_PATH_PARTS 2U

static bool is_line(uint32_t item)
{
    return (item & LINE_MARK) != 0;
}

static int64_t delta_in_column(const cgd_line_rows *lines, uint32_t item, uint32_t column)
{
    return cgd_linebook_cost(lines->sheet.book, item & ~LINE_MARK, CGD_CAND, column) -
           cgd_linebook_cost(lines->sheet.book, item & ~LINE_MARK, CGD_BASE, column);
}

static uint64_t change_of_item(const cgd_line_rows *lines, uint32_t item)
{
    const cgd_ledger *const ledger = lines->rows->ledger;

    return cgd_magnitude(is_line(item)
                             ? delta_in_column(lines, item, lines->lead)
                             : cgd_bucket_delta(cgd_bucket_at(ledger, item), ledger->events.lead));
}

static void read_item(const cgd_line_rows *lines, uint32_t item, cgd_line_record *record)
{
    if (is_line(item)) {
        cgd_linebook_record(lines->sheet.book, item & ~LINE_MARK, record);
    } else {
        cgd_record *const bucket = cgd_bucket_at(lines->rows->ledger, item);
        const cgd_line_record whole = {.function = cgd_key_of(bucket->key),
                                       .changed =
                                           cgd_bucket_has_changed(lines->rows->ledger, bucket)};

        *record = whole;
    }
}

static bool item_precedes(const void *context, uint32_t left_item, uint32_t right_item)
{
    const uint64_t left_change = change_of_item(context, left_item);
    const uint64_t right_change = change_of_item(context, right_item);
    cgd_line_record left;
    cgd_line_record right;

    if (left_change != right_change) {
        return left_change > right_change;
    }
    read_item(context, left_item, &left);
    read_item(context, right_item, &right);
    return left.function != right.function ? left.function < right.function
           : left.file != right.file       ? left.file < right.file
           : left.line[CGD_CAND] != right.line[CGD_CAND]
               ? left.line[CGD_CAND] < right.line[CGD_CAND]
               : left.line[CGD_BASE] < right.line[CGD_BASE];
}

/* The lines of a function whose figures are only bounds would not add up to its row. */
static bool is_split(const cgd_line_rows *lines, uint64_t function)
{
    const uint32_t handle = cgd_look_up(&lines->directory, function);

    return handle != 0 && cgd_linebook_has_lines(lines->sheet.book, function) &&
           !cgd_row_has_slack(lines->rows, handle);
}

static void check_lines(const cgd_line_rows *lines)
{
    const cgd_rows *const rows = lines->rows;
    const cgd_ledger *const ledger = rows->ledger;
    uint32_t wanted = ledger->options->match.count == 0 ? CGD_SEEN_ANY : 0;

    for (size_t at = 0; at < rows->count; at++) {
        const uint32_t flags = cgd_bucket_at(ledger, rows->heap.items[at])->flags;

        wanted |= (flags & CGD_SHOWN_ROW) != 0 ? flags : 0;
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const cgd_span subject = cgd_span_of(side == CGD_BASE ? "base" : "candidate");

        if (ledger->sources[side].layouts != CGD_LAYOUT_RAW ||
            ((wanted & (uint32_t)CGD_SEEN << side) != 0 && !lines->sheet.has_lines[side])) {
            cgd_fail_with(ledger->fault, CGD_UNSUPPORTED,
                          "the % has no line numbers to compare; build with -g, and give the "
                          "file that callgrind or cachegrind wrote",
                          &subject);
        }
    }
    if (ledger->events.counts_calls || cgd_is_sampled(rows->sampling)) {
        cgd_fail(ledger->fault, CGD_UNSUPPORTED,
                 "lines have neither Calls nor a noise of their own; use --by function");
    }
}

static uint32_t *pair_lines(cgd_line_rows *lines, size_t *count)
{
    const cgd_ledger *const ledger = lines->rows->ledger;
    const cgd_renames *const renames = &lines->rows->renames;
    cgd_line_files files = {&lines->sheet, &lines->directory};
    uint32_t guide = lines->lead;

    for (size_t at = 0; at < renames->count; at++) {
        cgd_linebook_rename(lines->sheet.book,
                            cgd_key_of(cgd_bucket_at(ledger, renames->pairs[at].was)->key),
                            cgd_key_of(cgd_bucket_at(ledger, renames->pairs[at].now)->key));
    }
    for (size_t event = 0; event < ledger->events.count; event++) {
        if (cgd_is(ledger->events.kept[event].name, "Ir")) {
            guide = cgd_sheet_column(&lines->sheet, &ledger->events, event);
        }
    }
    return cgd_linebook_close(lines->sheet.book, guide, cgd_same_line_file, &files, count);
}

static void list_lines(cgd_line_rows *lines, const uint32_t *handles, size_t count,
                       const cgd_summary *summary)
{
    const cgd_options *const options = summary->options;

    for (size_t at = 0; at < count; at++) {
        const uint32_t item = handles[at] | LINE_MARK;
        cgd_line_record record;

        read_item(lines, item, &record);
        if ((record.changed || options->all) && is_split(lines, record.function)) {
            lines->changed += record.changed;
            if (options->threshold == 0 ||
                cgd_compare_share(change_of_item(lines, item), options->threshold,
                                  summary->all_change) >= 0) {
                lines->heap.items[lines->count++] = item;
            }
        }
    }
}

static void list_functions(cgd_line_rows *lines)
{
    const cgd_rows *const rows = lines->rows;

    for (size_t at = 0; at < rows->count; at++) {
        cgd_record *const bucket = cgd_bucket_at(rows->ledger, rows->heap.items[at]);

        if (!is_split(lines, cgd_key_of(bucket->key))) {
            lines->changed += cgd_bucket_has_changed(rows->ledger, bucket);
            if ((bucket->flags & CGD_SHOWN_ROW) != 0) {
                lines->heap.items[lines->count++] = rows->heap.items[at];
            }
        }
    }
}

void cgd_line_rows_build(cgd_line_rows *lines, cgd_rows *rows, cgd_summary *summary)
{
    cgd_ledger *const ledger = rows->ledger;
    size_t count = 0;

    lines->rows = rows;
    check_lines(lines);
    if (!cgd_ok(ledger->fault)) {
        return;
    }
    lines->lead = cgd_sheet_column(&lines->sheet, &ledger->events, ledger->events.lead);
    cgd_make_directory(&lines->directory, ledger, &rows->room);

    const uint32_t *const handles = pair_lines(lines, &count);

    lines->heap.items = cgd_arena_take(&rows->room, (count + rows->shown) * sizeof(uint32_t));
    if (lines->heap.items == NULL || cgd_linebook_overflowed(lines->sheet.book) ||
        summary->gave_up_figures) {
        cgd_add_note(&ledger->notes, CGD_NOTE_LINES_DROPPED);
        if (ledger->options->exact) {
            cgd_fail(ledger->fault, CGD_INEXACT,
                     "not all lines fit; use --match, or raise --memory");
        }
    }
    if (lines->heap.items != NULL) {
        list_lines(lines, handles, count, summary);
        list_functions(lines);
        lines->heap.count = summary->row_count = lines->count;
        lines->heap.precedes = item_precedes;
        lines->heap.context = lines;
        cgd_heap_build(&lines->heap);
    }
}

static uint32_t item_at(cgd_line_rows *lines, size_t index)
{
    while (lines->count - lines->heap.count <= index) {
        cgd_heap_pop(&lines->heap);
    }
    return lines->heap.items[lines->count - 1 - index];
}

static cgd_span last_parts(cgd_span path)
{
    size_t start = path.length;

    for (size_t parts = 0; start > 0; start--) {
        if (path.text[start - 1] == '/' && ++parts == SHOWN_PATH_PARTS) {
            return cgd_after(path, start);
        }
    }
    return path;
}

void cgd_line_rows_get(cgd_line_rows *lines, size_t index, cgd_row *row)
{
    const uint32_t item = item_at(lines, index);
    cgd_line_record record;

    read_item(lines, item, &record);
    cgd_rows_describe(lines->rows,
                      is_line(item) ? cgd_look_up(&lines->directory, record.function) : item, row);
    if (is_line(item)) {
        row->line_handle = item;
        row->line[CGD_BASE] = record.line[CGD_BASE];
        row->line[CGD_CAND] = record.line[CGD_CAND];
        row->file = cgd_name_of_key(&lines->directory, record.file);
        row->shown_file = lines->is_short ? last_parts(row->file).length : row->file.length;
        row->status = record.costs[CGD_BASE] == NULL   ? CGD_ADDED
                      : record.costs[CGD_CAND] == NULL ? CGD_REMOVED
                      : record.changed                 ? CGD_CHANGED
                                                       : CGD_UNCHANGED;
    }
}

void cgd_line_rows_figures(const cgd_line_rows *lines, uint32_t item, size_t event,
                           cgd_figures *figures)
{
    const uint32_t column = cgd_sheet_column(&lines->sheet, &lines->rows->ledger->events, event);

    cgd_set_exact(figures,
                  cgd_linebook_cost(lines->sheet.book, item & ~LINE_MARK, CGD_BASE, column),
                  cgd_linebook_cost(lines->sheet.book, item & ~LINE_MARK, CGD_CAND, column));
}

size_t cgd_line_rows_hidden(cgd_line_rows *lines, size_t shown, size_t event, int64_t *delta)
{
    const cgd_ledger *const ledger = lines->rows->ledger;
    const uint32_t column = cgd_sheet_column(&lines->sheet, &ledger->events, event);
    size_t count = lines->changed;

    *delta = ledger->events.kept[event].in_rows;
    for (size_t at = 0; at < cgd_smaller(shown, lines->count); at++) {
        const uint32_t item = item_at(lines, at);
        cgd_line_record record;

        read_item(lines, item, &record);
        count -= record.changed;
        *delta -= is_line(item) ? delta_in_column(lines, item, column)
                                : cgd_bucket_delta(cgd_bucket_at(ledger, item), event);
    }
    return count;
}
