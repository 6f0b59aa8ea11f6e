/* Closes a line book: applies the renames, has each file aligned, and lists the records. */
#include "base/mem.h"
#include "base/sort.h"
#include "store/lines/store.h"

/* How far two lines have the same key, in the order that they are sorted by. */
typedef enum { KIN_NONE, KIN_FILE, KIN_FUNCTION, KIN_SIDE, KIN_LINE } line_kinship;

/* A file's unknown lines count as a file of their own: they have no shift, and tell of none. */
static line_kinship kinship_of(const cgd_line_entry *left, const cgd_line_entry *right)
{
    if (left->as.line.file != right->as.line.file ||
        (left->as.line.number == 0) != (right->as.line.number == 0)) {
        return KIN_NONE;
    }
    if (left->function != right->function) {
        return KIN_FILE;
    }
    if (left->kind != right->kind) {
        return KIN_FUNCTION;
    }
    return left->as.line.number != right->as.line.number ? KIN_SIDE : KIN_LINE;
}

static bool entry_precedes(const void *book, uint32_t left_handle, uint32_t right_handle)
{
    const cgd_line_entry *const left = cgd_line_entry_at(book, left_handle);
    const cgd_line_entry *const right = cgd_line_entry_at(book, right_handle);
    const line_kinship kinship = kinship_of(left, right);

    if (left->as.line.file != right->as.line.file) {
        return left->as.line.file < right->as.line.file;
    }
    if (kinship == KIN_FILE) {
        return left->function < right->function;
    }
    if (kinship == KIN_FUNCTION) {
        return left->kind < right->kind;
    }
    return left->as.line.number < right->as.line.number;
}

/* Gives a line the candidate's keys and counts it in its function's change. False if it is lost. */
static bool settle_line(const cgd_linebook *book, cgd_line_entry *line, cgd_same_file same_file,
                        void *context)
{
    cgd_line_entry *head = cgd_linebook_head(book, line->function);
    const bool in_base = line->kind == CGD_BASE_LINE;

    if (in_base) {
        if (head->as.head.renamed == CGD_NO_ENTRY) {
            return false;
        }
        head = cgd_line_entry_at(book, head->as.head.renamed);
        line->function = head->function;
        if (same_file != NULL) {
            line->as.line.file = same_file(context, line->as.line.file);
        }
    }
    /* Unsigned, since a change can need 65 bits. Only whether it is 0 matters. */
    for (uint32_t event = 0; event < book->event_count; event++) {
        const uint64_t cost = (uint64_t)line->costs[event];

        ((uint64_t *)head->costs)[event] += in_base ? 0U - cost : cost;
    }
    return !head->given_up;
}

/* Aligns the file that starts at handles[from], and returns where the next one starts. Lines that
 * renaming made one are summed into the first of them. */
static uint32_t align_file(cgd_linebook *book, uint32_t from, uint32_t end, uint32_t guide,
                           uint32_t *listed)
{
    uint32_t *const lines = book->handles + *listed;
    cgd_mark *const marks = book->room.marks;
    cgd_line_entry *last = NULL;
    uint32_t count = 0;
    uint32_t group = 0;

    for (; from < end; from++) {
        cgd_line_entry *const line = cgd_line_entry_at(book, book->handles[from]);
        const line_kinship kinship = last == NULL ? KIN_FILE : kinship_of(last, line);

        if (kinship == KIN_NONE) {
            break;
        }
        if (kinship == KIN_LINE) {
            cgd_linebook_sum(book, last, line->costs);
        } else {
            group += kinship == KIN_FILE ? 2 : 0;
            marks[count] = (cgd_mark){.line = line->as.line.number, .run = group + line->kind};
            lines[count++] = book->handles[from];
            last = line;
        }
        marks[count - 1].cost = (uint64_t)last->costs[guide];
    }
    book->room.count = count;
    cgd_align_marks(&book->room);
    for (uint32_t at = 0; at < count; at++) {
        if (marks[at].score == CGD_MARK_PAIRED) {
            cgd_line_entry_at(book, lines[at])->as.line.partner = lines[marks[at].choice];
        }
    }
    *listed += count;
    return from;
}

static bool record_changed(const cgd_linebook *book, uint32_t handle)
{
    const cgd_line_entry *const head =
        cgd_linebook_head(book, cgd_line_entry_at(book, handle)->function);
    bool in_line = false;
    bool in_function = false;

    for (uint32_t event = 0; event < book->event_count; event++) {
        in_line |= cgd_linebook_cost(book, handle, CGD_BASE_LINE, event) !=
                   cgd_linebook_cost(book, handle, CGD_CAND_LINE, event);
        in_function |= head->costs[event] != 0;
    }
    return in_line && in_function;
}

uint32_t *cgd_linebook_close(cgd_linebook *book, uint32_t guide, cgd_same_file same_file,
                             void *context, size_t *count)
{
    cgd_heap lines = {book->handles, 0, entry_precedes, book};
    uint32_t listed = 0;

    for (uint32_t handle = 0; handle < book->count; handle++) {
        cgd_line_entry *const entry = cgd_line_entry_at(book, handle);

        if (entry->kind != CGD_FUNCTION_HEAD && settle_line(book, entry, same_file, context)) {
            lines.items[lines.count++] = handle;
        }
    }
    cgd_sort(&lines);
    for (uint32_t from = 0; from < lines.count;) {
        from = align_file(book, from, (uint32_t)lines.count, guide, &listed);
    }
    /* A pair goes by the handle of its candidate's line. */
    *count = 0;
    for (uint32_t at = 0; at < listed; at++) {
        const uint32_t handle = lines.items[at];
        cgd_line_entry *const line = cgd_line_entry_at(book, handle);

        if (line->kind == CGD_CAND_LINE || line->as.line.partner == CGD_NO_ENTRY) {
            line->changed = record_changed(book, handle);
            lines.items[(*count)++] = handle;
        }
    }
    return lines.items;
}

static const cgd_line_entry *line_on_side(const cgd_linebook *book, uint32_t handle, uint32_t side)
{
    const cgd_line_entry *const line = cgd_line_entry_at(book, handle);

    if (line->kind == side) {
        return line;
    }
    return line->as.line.partner == CGD_NO_ENTRY ? NULL
                                                 : cgd_line_entry_at(book, line->as.line.partner);
}

void cgd_linebook_record(const cgd_linebook *book, uint32_t handle, cgd_line_record *record)
{
    const cgd_line_entry *const own = cgd_line_entry_at(book, handle);

    *record = (cgd_line_record){
        .function = own->function, .file = own->as.line.file, .changed = own->changed};
    record->costs[own->kind] = own->costs;
    record->line[own->kind] = own->as.line.number;
    if (own->as.line.partner != CGD_NO_ENTRY) {
        const cgd_line_entry *const base = cgd_line_entry_at(book, own->as.line.partner);

        record->costs[CGD_BASE_LINE] = base->costs;
        record->line[CGD_BASE_LINE] = base->as.line.number;
    }
}

int64_t cgd_linebook_cost(const cgd_linebook *book, uint32_t handle, uint32_t side, uint32_t event)
{
    const cgd_line_entry *const line = line_on_side(book, handle, side);

    return line == NULL ? 0 : line->costs[event];
}
