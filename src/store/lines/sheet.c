#include "store/lines/sheet.h"

#include "base/arith.h"
#include "base/mem.h"

/* Files that find no place keep their lines, but are not paired across checkouts. */
#define MOST_FILES 8192U
#define BYTES_PER_FILE 512U

bool cgd_sheet_open(cgd_sheet *sheet, const cgd_events *events, cgd_arena *arena)
{
    sheet->file_capacity = MOST_FILES;
    while (sheet->file_capacity > 2 &&
           sheet->file_capacity > cgd_arena_left(arena) / BYTES_PER_FILE) {
        sheet->file_capacity /= 2;
    }
    sheet->files = cgd_arena_take(arena, sheet->file_capacity * sizeof *sheet->files);
    sheet->costs = cgd_arena_take(arena, events->count * sizeof *sheet->costs);
    sheet->events = (const char **)cgd_arena_take(arena, events->count * sizeof *sheet->events);
    if (sheet->files == NULL || sheet->costs == NULL || sheet->events == NULL) {
        return false;
    }
    memset(sheet->files, 0, sheet->file_capacity * sizeof *sheet->files);
    for (size_t at = 0; at < events->count; at++) {
        sheet->events[at] = events->kept[at].name.text;
    }
    sheet->book = cgd_linebook_open(arena, (uint32_t)events->count, (uint32_t)events->lead);
    return sheet->book != NULL;
}

cgd_sheet_file *cgd_sheet_file_of(const cgd_sheet *sheet, uint64_t key)
{
    size_t at = (size_t)(key >> 32) & (sheet->file_capacity - 1);

    while (sheet->files[at].sides != 0 && sheet->files[at].key != key) {
        at = (at + 1) & (sheet->file_capacity - 1);
    }
    return &sheet->files[at];
}

static void note_file(cgd_sheet *sheet, cgd_side side, uint64_t key)
{
    cgd_sheet_file *const file = cgd_sheet_file_of(sheet, key);

    if (file->sides != 0 || sheet->file_count < sheet->file_capacity / 4 * 3) {
        sheet->file_count += file->sides == 0;
        file->key = key;
        file->sides = (uint8_t)(file->sides | 1U << side);
    }
}

bool cgd_sheet_add(cgd_sheet *sheet, const cgd_events *events, cgd_side side, uint64_t function,
                   uint64_t file)
{
    const int64_t earlier_mass = sheet->mass;

    for (size_t at = 0; at < events->count; at++) {
        const uint64_t size = cgd_magnitude(events->kept[at].value);

        sheet->costs[at] = events->kept[at].value;
        if (size > INT64_MAX || !cgd_add(&sheet->mass, (int64_t)size)) {
            return false;
        }
    }
    sheet->has_lines[side] |= sheet->line != 0;
    if (sheet->mass != earlier_mass) {
        note_file(sheet, side, file);
        cgd_linebook_add(sheet->book, side, function, file, sheet->line, sheet->costs);
    }
    return true;
}

uint32_t cgd_sheet_column(const cgd_sheet *sheet, const cgd_events *events, size_t event)
{
    uint32_t column = 0;

    while (sheet->events[column] != events->kept[event].name.text) {
        column++;
    }
    return column;
}
