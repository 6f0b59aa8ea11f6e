#include "analyse/line_rows.h"

#include "analyse/line_pairs.h"
#include "base/arith.h"
#include "base/span.h"

/* An item is a row, or with this mark a line's entry: the candidate's, if it is on both sides. */
#define LINE_MARK UINT32_C(0x80000000)

static bool is_line(uint32_t item)
{
    return (item & LINE_MARK) != 0;
}

static const cgd_line_entry *entry_of(const cgd_line_rows *lines, uint32_t item)
{
    return cgd_line_entry_at(lines->listing->rows->view->lines, item & ~LINE_MARK);
}

/* NULL if the line is absent there. */
static const cgd_line_entry *line_on_side(const cgd_line_rows *lines, uint32_t item, size_t side)
{
    const cgd_line_entry *const line = entry_of(lines, item);

    return line->at.side == side     ? line
           : line->count != CGD_NONE ? entry_of(lines, (uint32_t)line->count)
                                     : NULL;
}

static int64_t cost_of_item(const cgd_line_rows *lines, uint32_t item, size_t event, size_t side)
{
    if (!is_line(item)) {
        return cgd_row_cost(lines->listing->rows, item, event, side);
    }
    const cgd_line_entry *const line = line_on_side(lines, item, side);

    return line != NULL ? cgd_line_cost(lines->listing->rows->view->lines, line, event) : 0;
}

static int64_t delta_of_item(const cgd_line_rows *lines, uint32_t item, size_t event)
{
    return cgd_clamped_sum(cost_of_item(lines, item, event, CGD_CAND),
                           -cost_of_item(lines, item, event, CGD_BASE));
}

static uint64_t change_of_item(const cgd_line_rows *lines, uint32_t item)
{
    return cgd_magnitude(delta_of_item(lines, item, lines->listing->rows->view->events.lead));
}

static uint32_t row_of_item(const cgd_line_rows *lines, uint32_t item)
{
    return is_line(item) ? entry_of(lines, item)->at.function : item;
}

static bool item_has_changed(const cgd_line_rows *lines, uint32_t item)
{
    bool has_changed = false;

    for (size_t event = 0; event < lines->listing->rows->view->events.count; event++) {
        has_changed |= delta_of_item(lines, item, event) != 0;
    }
    return has_changed && lines->splits[row_of_item(lines, item)] != CGD_SPLIT_SAME;
}

static cgd_span file_of_line(const cgd_line_rows *lines, const cgd_line_key *key)
{
    return key->file != CGD_NONE ? cgd_name_of(lines->listing->rows->view, key->file)
                                 : (cgd_span){NULL, 0};
}

/* With its calls, each line from `main` down to a change has all of that change. Those that did
 * just what they did before come last. */
static bool only_passes_on(const cgd_line_rows *lines, uint32_t item)
{
    const cgd_line_entry *const line =
        is_line(item) && lines->listing->rows->view->options->inclusive ? entry_of(lines, item)
                                                                        : NULL;

    return line != NULL && line->count != CGD_NONE &&
           line->hash == entry_of(lines, (uint32_t)line->count)->hash;
}

/* Two items of one function are both lines. */
static bool item_precedes(const void *context, uint32_t left_item, uint32_t right_item)
{
    const cgd_line_rows *const lines = context;
    const uint64_t left_change = change_of_item(lines, left_item);
    const uint64_t right_change = change_of_item(lines, right_item);

    if (only_passes_on(lines, left_item) != only_passes_on(lines, right_item)) {
        return only_passes_on(lines, right_item);
    }
    if (left_change != right_change) {
        return left_change > right_change;
    }
    if (row_of_item(lines, left_item) != row_of_item(lines, right_item)) {
        return cgd_key_precedes(lines->listing->rows, row_of_item(lines, left_item),
                                row_of_item(lines, right_item));
    }
    const cgd_line_key *const left = &entry_of(lines, left_item)->at;
    const cgd_line_key *const right = &entry_of(lines, right_item)->at;

    return left->file != right->file
               ? cgd_order(file_of_line(lines, left), file_of_line(lines, right)) < 0
           : left->side != right->side ? left->side < right->side
                                       : left->line < right->line;
}

/* ---- Building ---- */

/* A side must have lines if it has a function that is asked for. */
static void check_lines(const cgd_listing *listing, cgd_fault *fault)
{
    const cgd_view *const view = listing->rows->view;

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const cgd_span subject = cgd_span_of(side == CGD_BASE ? "base" : "candidate");
        bool is_asked = view->options->match.count == 0 && view->sources[side].layouts != 0;
        bool has_lines = view->lines->has_lost;

        for (size_t at = 0; at < listing->shown.heap.count; at++) {
            is_asked |= cgd_row_is_on(listing->rows, cgd_any_listed(listing, at), side);
        }
        for (uint32_t at = 0; at < view->lines->entries.count && !has_lines; at++) {
            const cgd_line_key *const key = &cgd_line_entry_at(view->lines, at)->at;

            has_lines = key->side == side && key->line != 0;
        }
        if (view->sources[side].layouts > CGD_LAYOUT_RAW || view->sources[side].is_snapshot ||
            (is_asked && !has_lines)) {
            cgd_fail_with(fault, CGD_UNSUPPORTED,
                          "the % has no line numbers to compare; build with -g, and give the "
                          "file that callgrind or cachegrind wrote",
                          &subject);
        }
    }
    if (view->events.counts_calls || cgd_is_sampled(listing->sampling)) {
        cgd_fail(fault, CGD_UNSUPPORTED,
                 "lines have neither Calls, Allocs nor a noise of their own; use --by function");
    }
}

/* Those that are shown stay in front. */
static void list_item(cgd_line_rows *lines, uint32_t item, bool is_shown)
{
    cgd_heap *const shown = &lines->shown.heap;
    const bool has_changed = item_has_changed(lines, item);

    if (is_shown || has_changed) {
        shown->items[lines->listed] = item;
        if (is_shown) {
            shown->items[lines->listed] = shown->items[shown->count];
            shown->items[shown->count++] = item;
        }
        lines->listed++;
        lines->changed += has_changed;
    }
}

static void list_lines(cgd_line_rows *lines, const cgd_heap *entries, const cgd_summary *summary)
{
    const cgd_options *const options = summary->options;
    const cgd_listing *const listing = lines->listing;

    for (size_t at = 0; at < entries->count; at++) {
        const uint32_t item = entries->items[at] | LINE_MARK;
        const cgd_line_entry *const line = entry_of(lines, item);

        if (line->at.side == CGD_CAND || line->count == CGD_NONE) {
            list_item(lines, item,
                      (options->all || item_has_changed(lines, item)) &&
                          (options->threshold == 0 ||
                           cgd_compare_share(change_of_item(lines, item), options->threshold,
                                             summary->all_change) >= 0));
        }
    }
    for (size_t at = 0; at < cgd_listed_count(listing); at++) {
        if (lines->splits[cgd_any_listed(listing, at)] == CGD_UNSPLIT) {
            list_item(lines, cgd_any_listed(listing, at), at < listing->shown.heap.count);
        }
    }
}

void cgd_line_rows_build(cgd_line_rows *lines, const cgd_listing *listing, cgd_arena *room,
                         cgd_summary *summary, cgd_notes *notes, cgd_fault *fault)
{
    const cgd_line_table *const table = listing->rows->view->lines;

    check_lines(listing, fault);
    if (!cgd_ok(fault)) {
        return;
    }
    lines->listing = listing;
    lines->splits = cgd_arena_take(room, cgd_row_count(listing->rows));
    if (lines->splits != NULL) {
        const cgd_heap entries = cgd_pair_lines(listing->rows, lines->splits);
        const size_t most = entries.count + cgd_listed_count(listing);

        lines->shown.heap =
            (cgd_heap){cgd_arena_take(room, most * sizeof(uint32_t)), 0, item_precedes, lines};
        if (cgd_has_line_rows(lines)) {
            list_lines(lines, &entries, summary);
            summary->row_count = lines->shown.heap.count;
            summary->rows_overlap = summary->options->inclusive;
        }
    }
    if (!cgd_has_line_rows(lines) || table->has_lost || summary->gave_up_figures) {
        cgd_add_note(notes, CGD_NOTE_LINES_DROPPED);
        if (summary->options->exact) {
            cgd_fail(fault, CGD_INEXACT, "not all lines fit; use --match, or raise --memory");
        }
    }
}

/* ---- The result ---- */

void cgd_line_rows_get(cgd_line_rows *lines, size_t index, cgd_row *row)
{
    const uint32_t item = cgd_ranked(&lines->shown, index);

    cgd_rows_describe(lines->listing->rows, row_of_item(lines, item), row);
    if (is_line(item)) {
        const cgd_line_entry *const base = line_on_side(lines, item, CGD_BASE);
        const cgd_line_entry *const cand = line_on_side(lines, item, CGD_CAND);

        row->line_handle = item;
        row->line[CGD_BASE] = base != NULL ? base->at.line : 0;
        row->line[CGD_CAND] = cand != NULL ? cand->at.line : 0;
        row->file = file_of_line(lines, &entry_of(lines, item)->at);
        row->status = base == NULL                    ? CGD_ADDED
                      : cand == NULL                  ? CGD_REMOVED
                      : item_has_changed(lines, item) ? CGD_CHANGED
                                                      : CGD_UNCHANGED;
    }
}

void cgd_line_rows_figures(const cgd_line_rows *lines, uint32_t item, size_t event,
                           cgd_figures *figures)
{
    *figures = (cgd_figures){
        {cost_of_item(lines, item, event, CGD_BASE), cost_of_item(lines, item, event, CGD_CAND)},
        {0, 0},
        delta_of_item(lines, item, event)};
}

size_t cgd_line_rows_hidden(cgd_line_rows *lines, size_t shown, size_t event, int64_t *delta)
{
    size_t count = lines->changed;

    *delta = 0;
    for (size_t at = 0; at < lines->listed; at++) {
        const uint32_t item = lines->shown.heap.items[at];

        *delta = cgd_clamped_sum(
            *delta, item_has_changed(lines, item) ? delta_of_item(lines, item, event) : 0);
    }
    for (size_t at = 0; at < cgd_smaller(shown, lines->shown.heap.count); at++) {
        const uint32_t item = cgd_ranked(&lines->shown, at);

        count -= item_has_changed(lines, item);
        *delta = cgd_clamped_sum(*delta, -delta_of_item(lines, item, event));
    }
    return count;
}
