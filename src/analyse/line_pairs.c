#include "analyse/line_pairs.h"

#include "analyse/line_align.h"
#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/path.h"
#include "base/span.h"

/* A function with more files than this has only the first ones paired across checkouts. */
#define MOST_FILES_TRIED 256U

typedef char
    spare_room_suffices[sizeof(cgd_mark) + 3 * sizeof(uint32_t) <= CGD_LINE_SPARE ? 1 : -1];

typedef struct {
    const cgd_rows *rows;
    const cgd_line_table *table;
    cgd_heap order;
    cgd_alignment room;
} line_pairing;

static cgd_line_entry *ordered_line(const line_pairing *pairing, size_t place)
{
    return cgd_line_entry_at(pairing->table, pairing->order.items[place]);
}

/* ---- Function by function ---- */

static bool precedes_by_function(const void *context, uint32_t left_entry, uint32_t right_entry)
{
    const line_pairing *const pairing = context;
    const cgd_line_key *const left = &cgd_line_entry_at(pairing->table, left_entry)->at;
    const cgd_line_key *const right = &cgd_line_entry_at(pairing->table, right_entry)->at;

    return left->function != right->function ? left->function < right->function
           : left->file != right->file       ? left->file < right->file
                                             : left->side < right->side;
}

/* Its lines are all there if they add up to it. Sums are modulo 2^64. */
static cgd_split split_of(const line_pairing *pairing, size_t first, size_t end)
{
    const uint32_t row = ordered_line(pairing, first)->at.function;
    cgd_split split = CGD_SPLIT_SAME;

    for (size_t event = 0; event < pairing->rows->view->events.count; event++) {
        uint64_t own[2] = {0, 0};
        uint64_t all[2] = {0, 0};

        for (size_t at = first; at < end; at++) {
            const cgd_line_entry *const line = ordered_line(pairing, at);
            const uint64_t cost = (uint64_t)cgd_line_cost(pairing->table, line, event);

            own[line->at.side] += line->at.callee == CGD_NONE ? cost : 0;
            all[line->at.side] += cost;
        }
        if (own[CGD_BASE] != (uint64_t)cgd_row_cost(pairing->rows, row, event, CGD_BASE) ||
            own[CGD_CAND] != (uint64_t)cgd_row_cost(pairing->rows, row, event, CGD_CAND)) {
            return CGD_UNSPLIT;
        }
        split = all[CGD_BASE] != all[CGD_CAND] ? CGD_SPLIT_CHANGED : split;
    }
    return cgd_row_has_slack(pairing->rows, row) ? CGD_UNSPLIT : split;
}

/* Where the next file's lines start. The base's come first in each. */
static size_t end_of_file(const line_pairing *pairing, size_t first, size_t end)
{
    const uint32_t file = ordered_line(pairing, first)->at.file;

    while (first < end && ordered_line(pairing, first)->at.file == file) {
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
static uint32_t likest_file(const line_pairing *pairing, uint32_t file, size_t first, size_t end)
{
    const cgd_view *const view = pairing->rows->view;
    uint32_t likest = file;
    uint64_t best = 0;

    for (size_t tried = 0; first < end && tried < MOST_FILES_TRIED; tried++) {
        const cgd_line_key *const other = &ordered_line(pairing, first)->at;
        const uint64_t likeness =
            other->side == CGD_CAND ? likeness_of(view, file, other->file) : 0;

        if (likeness > best ||
            (likeness == best && best > 0 &&
             cgd_item_at(view, other->file)->key < cgd_item_at(view, likest)->key)) {
            best = likeness;
            likest = other->file;
        }
        first = end_of_file(pairing, first, end);
    }
    return likest;
}

/* Two checkouts have different paths. Each line's `wanted` gets its file's name in the candidate.
 */
static void pair_files(const line_pairing *pairing, size_t first, size_t end)
{
    for (size_t at = first, tried = 0; at < end; tried++) {
        const size_t next = end_of_file(pairing, at, end);
        const cgd_line_key *const last = &ordered_line(pairing, next - 1)->at;
        const uint32_t file = last->side == CGD_BASE && tried < MOST_FILES_TRIED
                                  ? likest_file(pairing, last->file, first, end)
                                  : last->file;

        for (; at < next; at++) {
            ordered_line(pairing, at)->at.wanted = file;
        }
    }
}

/* Leaves in the order only the lines of the functions that are split. */
static void split_functions(line_pairing *pairing, uint8_t *splits)
{
    size_t kept = 0;

    for (size_t first = 0, end = 0; first < pairing->order.count; first = end) {
        const uint32_t row = ordered_line(pairing, first)->at.function;

        while (end < pairing->order.count && ordered_line(pairing, end)->at.function == row) {
            end++;
        }
        splits[row] = (uint8_t)split_of(pairing, first, end);
        if (splits[row] != CGD_UNSPLIT) {
            pair_files(pairing, first, end);
            for (size_t at = first; at < end; at++) {
                ordered_line(pairing, at)->at.file = ordered_line(pairing, at)->at.wanted;
                pairing->order.items[kept++] = pairing->order.items[at];
            }
        }
    }
    pairing->order.count = kept;
}

/* ---- File by file ---- */

/* A file's unknown lines count as a file of their own: they have no shift, and tell of none. */
static bool is_same_file(const cgd_line_key *left, const cgd_line_key *right)
{
    return left->file == right->file && (left->line == 0) == (right->line == 0);
}

static bool precedes_by_file(const void *context, uint32_t left_entry, uint32_t right_entry)
{
    const line_pairing *const pairing = context;
    const cgd_line_key *const left = &cgd_line_entry_at(pairing->table, left_entry)->at;
    const cgd_line_key *const right = &cgd_line_entry_at(pairing->table, right_entry)->at;

    if (left->file != right->file) {
        return left->file < right->file;
    }
    if (is_same_file(left, right) && left->function != right->function) {
        return cgd_key_precedes(pairing->rows, left->function, right->function);
    }
    return is_same_file(left, right) && left->side != right->side ? left->side < right->side
                                                                  : left->line < right->line;
}

/* The steadiest event is the best guide to which line is which. */
static size_t guide_event(const cgd_view *view)
{
    const size_t instructions = cgd_events_find(&view->events, cgd_span_of("Ir"));

    return instructions < view->events.count ? instructions : view->events.lead;
}

/* Aligns the file that starts at `from`, and gives where the next one starts. Entries of one line
 * are summed into the first of them; those that stay go to the order's place `*kept` and on. */
static size_t align_file(line_pairing *pairing, size_t from, size_t *kept)
{
    const size_t guide = guide_event(pairing->rows->view);
    uint32_t *const lines = pairing->order.items + *kept;
    cgd_mark *const marks = pairing->room.marks;
    cgd_line_entry *last = NULL;
    uint32_t count = 0;
    uint32_t runs = 0;

    for (; from < pairing->order.count; from++) {
        cgd_line_entry *const line = ordered_line(pairing, from);
        const bool continues = last != NULL && last->at.function == line->at.function;

        if (last != NULL && !is_same_file(&last->at, &line->at)) {
            break;
        }
        line->hash = line->at.callee != CGD_NONE
                         ? cgd_hash_pair(line->count, 0)
                         : (uint64_t)cgd_line_cost(pairing->table, line, guide);
        if (continues && last->at.side == line->at.side && last->at.line == line->at.line) {
            cgd_add_line_costs(pairing->table, last, line->costs);
            last->hash += line->hash;
        } else {
            runs += continues ? 0 : 2;
            marks[count] = (cgd_mark){.line = line->at.line, .run = runs + line->at.side};
            lines[count++] = pairing->order.items[from];
            last = line;
        }
        marks[count - 1].cost = (uint64_t)cgd_line_cost(pairing->table, last, guide);
    }
    pairing->room.count = count;
    cgd_align_marks(&pairing->room);
    for (uint32_t at = 0; at < count; at++) {
        cgd_line_entry_at(pairing->table, lines[at])->count =
            marks[at].score == CGD_MARK_PAIRED ? lines[marks[at].choice] : CGD_NONE;
    }
    *kept += count;
    return from;
}

cgd_heap cgd_pair_lines(const cgd_rows *rows, uint8_t *splits)
{
    const cgd_line_table *const table = rows->view->lines;
    const uint32_t count = table->entries.count;
    cgd_mark *const marks = (cgd_mark *)(void *)cgd_line_table_spare(table).next;
    uint32_t *const orders = (uint32_t *)(void *)(marks + count);
    line_pairing pairing = {rows,
                            table,
                            {orders, count, precedes_by_function, &pairing},
                            {marks, orders + count, orders + 2 * (size_t)count, 0}};
    size_t kept = 0;

    memset(splits, CGD_UNSPLIT, cgd_row_count(rows));
    for (uint32_t entry = 0; entry < count; entry++) {
        cgd_line_key *const key = &cgd_line_entry_at(table, entry)->at;

        key->function = cgd_row_of_item(rows, key->function, key->side);
        orders[entry] = entry;
    }
    cgd_sort(&pairing.order);
    split_functions(&pairing, splits);
    pairing.order.precedes = precedes_by_file;
    cgd_sort(&pairing.order);
    for (size_t from = 0; from < pairing.order.count;) {
        from = align_file(&pairing, from, &kept);
    }
    return (cgd_heap){orders, kept, NULL, NULL};
}
