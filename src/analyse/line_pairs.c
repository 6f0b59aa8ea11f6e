#include "analyse/line_pairs.h"

#include "analyse/line_align.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/path.h"
#include "base/sort.h"
#include "base/span.h"

/* A function with more files than this has only the first ones paired across checkouts. */
#define MOST_FILES_TRIED 256U

typedef char
    spare_room_suffices[sizeof(cgd_mark) + 2 * sizeof(uint32_t) <= CGD_LINE_SPARE ? 1 : -1];

/* The functions here take one function's `lines`: entries of the table that is their context, by
 * file, side and line. */
static cgd_line_entry *ordered_line(const cgd_heap *lines, size_t place)
{
    return cgd_line_entry_at(lines->context, lines->items[place]);
}

static bool line_entry_precedes(const void *table, uint32_t left_entry, uint32_t right_entry)
{
    const cgd_line_key *const left = &cgd_line_entry_at(table, left_entry)->at;
    const cgd_line_key *const right = &cgd_line_entry_at(table, right_entry)->at;

    return left->function != right->function ? left->function < right->function
           : left->file != right->file       ? left->file < right->file
           : left->side != right->side       ? left->side < right->side
                                             : left->line < right->line;
}

/* Its lines are all there if they add up to it. Sums are modulo 2^64. */
static cgd_split split_of(const cgd_rows *rows, uint32_t row, const cgd_heap *lines)
{
    cgd_split split = CGD_SPLIT_SAME;

    for (size_t event = 0; event < rows->view->events.count; event++) {
        uint64_t own[2] = {0, 0};
        uint64_t all[2] = {0, 0};

        for (size_t at = 0; at < lines->count; at++) {
            const cgd_line_entry *const line = ordered_line(lines, at);
            const uint64_t cost = (uint64_t)cgd_line_cost(rows->view->lines, line, event);

            own[line->at.side] += line->at.callee == CGD_NONE ? cost : 0;
            all[line->at.side] += cost;
        }
        if (own[CGD_BASE] != (uint64_t)cgd_row_cost(rows, row, event, CGD_BASE) ||
            own[CGD_CAND] != (uint64_t)cgd_row_cost(rows, row, event, CGD_CAND)) {
            return CGD_UNSPLIT;
        }
        split = all[CGD_BASE] != all[CGD_CAND] ? CGD_SPLIT_CHANGED : split;
    }
    return cgd_row_has_slack(rows, row) ? CGD_UNSPLIT : split;
}

/* ---- Files ---- */

/* Where the next file's lines start. */
static size_t end_of_file(const cgd_heap *lines, size_t first)
{
    const cgd_line_key *const key = &ordered_line(lines, first)->at;

    while (first < lines->count && ordered_line(lines, first)->at.file == key->file) {
        first++;
    }
    return first;
}

/* By the parts that they end with, and then by the bytes that they start with; 0 if the last parts
 * differ. */
static uint64_t likeness_of(const cgd_view *view, uint32_t left_file, uint32_t right_file)
{
    if (left_file == CGD_NONE || right_file == CGD_NONE) {
        return 0;
    }
    cgd_span left = cgd_name_of(view, left_file);
    cgd_span right = cgd_name_of(view, right_file);
    const uint64_t parts = cgd_eat_shared_end(&left, &right);
    size_t start = 0;

    while (parts > 0 && start < left.length && left.text[start] == cgd_at(right, start)) {
        start++;
    }
    return parts << 32 | start;
}

/* Among the files that only the candidate's function has, the one most like `file`; or itself. */
static uint32_t likest_file(const cgd_view *view, const cgd_heap *lines, uint32_t file)
{
    uint32_t likest = file;
    uint64_t best = 0;

    for (size_t at = 0, tried = 0; at < lines->count && tried < MOST_FILES_TRIED; tried++) {
        const cgd_line_key *const other = &ordered_line(lines, at)->at;
        const uint64_t likeness =
            other->side == CGD_CAND ? likeness_of(view, file, other->file) : 0;

        if (likeness > best ||
            (likeness == best && best > 0 &&
             cgd_item_at(view, other->file)->key < cgd_item_at(view, likest)->key)) {
            best = likeness;
            likest = other->file;
        }
        at = end_of_file(lines, at);
    }
    return likest;
}

/* Two checkouts have different paths, so the base's lines get the candidate's names for them. */
static void pair_files(const cgd_view *view, const cgd_heap *lines)
{
    bool has_moved = false;

    for (size_t at = 0, tried = 0; at < lines->count; tried++) {
        const size_t end = end_of_file(lines, at);
        const cgd_line_key *const last = &ordered_line(lines, end - 1)->at;
        const uint32_t file = last->side == CGD_BASE && tried < MOST_FILES_TRIED
                                  ? likest_file(view, lines, last->file)
                                  : last->file;

        has_moved |= file != last->file;
        for (; at < end; at++) {
            ordered_line(lines, at)->at.wanted = file;
        }
    }
    if (has_moved) {
        for (size_t at = 0; at < lines->count; at++) {
            ordered_line(lines, at)->at.file = ordered_line(lines, at)->at.wanted;
        }
        cgd_sort(lines);
    }
}

/* ---- Lines ---- */

/* Entries of one line, such as its own cost and its calls, are summed into the first of them. */
static void align_file(const cgd_heap *lines, size_t guide, cgd_alignment file)
{
    const cgd_line_table *const table = lines->context;
    cgd_line_entry *last = NULL;
    uint32_t count = 0;

    for (size_t at = 0; at < lines->count; at++) {
        cgd_line_entry *const line = ordered_line(lines, at);

        line->hash = line->at.callee != CGD_NONE ? cgd_hash_pair(line->count, 0)
                                                 : (uint64_t)cgd_line_cost(table, line, guide);
        if (last != NULL && last->at.side == line->at.side && last->at.line == line->at.line) {
            cgd_add_line_costs(table, last, line->costs);
            last->hash += line->hash;
            line->at.function = CGD_NONE;
        } else {
            lines->items[count++] = lines->items[at];
            file.starts[CGD_CAND] += line->at.side == CGD_BASE;
            last = line;
        }
        file.marks[count - 1] =
            (cgd_mark){.cost = (uint64_t)cgd_line_cost(table, last, guide), .line = last->at.line};
    }
    file.starts[2] = count;
    cgd_align_marks(&file);
    for (uint32_t at = 0; at < count; at++) {
        ordered_line(lines, at)->count = file.marks[at].score == CGD_MARK_PAIRED
                                             ? lines->items[file.marks[at].choice]
                                             : CGD_NONE;
    }
}

static void align_function(const cgd_view *view, const cgd_heap *lines, const cgd_alignment *room)
{
    /* The steadiest event is the best guide to which line is which. */
    const size_t instructions = cgd_events_find(&view->events, cgd_span_of("Ir"));
    const size_t guide = instructions < view->events.count ? instructions : view->events.lead;

    pair_files(view, lines);
    for (size_t first = 0, end = 0; first < lines->count; first = end) {
        end = end_of_file(lines, first);
        align_file(&(cgd_heap){lines->items + first, end - first, NULL, view->lines}, guide, *room);
    }
}

void cgd_pair_lines(const cgd_rows *rows, uint8_t *splits)
{
    const cgd_line_table *const table = rows->view->lines;
    const size_t count = table->entries.count;
    cgd_mark *const marks = (cgd_mark *)(void *)cgd_line_table_spare(table).next;
    const cgd_alignment room = {marks, (uint32_t *)(void *)(marks + count), {0}};
    const cgd_heap all = {room.by_cost + count, count, line_entry_precedes, table};

    memset(splits, CGD_UNSPLIT, cgd_row_count(rows));
    for (uint32_t entry = 0; entry < all.count; entry++) {
        cgd_line_key *const key = &cgd_line_entry_at(table, entry)->at;

        key->function = cgd_row_of_item(rows, key->function, key->side);
        all.items[entry] = entry;
    }
    cgd_sort(&all);
    for (size_t end = 0; end < all.count;) {
        const uint32_t row = ordered_line(&all, end)->at.function;
        cgd_heap lines = {all.items + end, 0, line_entry_precedes, table};

        for (; end < all.count && ordered_line(&all, end)->at.function == row; end++) {
            lines.count++;
        }
        splits[row] = (uint8_t)split_of(rows, row, &lines);
        if (splits[row] != CGD_UNSPLIT) {
            align_function(rows->view, &lines, &room);
        }
    }
}
