/* What --by line keeps while the profiles are read: the book of lines, and the files in it. */
#ifndef CGD_STORE_LINES_SHEET_H
#define CGD_STORE_LINES_SHEET_H

#include "store/ledger.h"
#include "store/lines/linebook.h"

typedef struct {
    uint64_t key;
    uint64_t same;   /* the candidate's key for it, once that has been sought; else 0 */
    uint32_t handle; /* of its name, likewise */
    uint8_t sides;   /* a bit for each that has lines in it; 0 for a free place */
} cgd_sheet_file;

typedef struct {
    cgd_linebook *book; /* NULL until the events are known */
    int64_t *costs;     /* one for each column */
    /* The event of each column, known by its name's place: events may be taken out at the end. */
    const char **events;
    cgd_sheet_file *files; /* hashed */
    size_t file_capacity;
    size_t file_count;
    int64_t mass;  /* the sum of the sizes of all costs */
    uint32_t line; /* of the next costs; 0 if it is not known */
    bool has_lines[2];
} cgd_sheet;

/* Takes all of the arena. False if that is too little. */
bool cgd_sheet_open(cgd_sheet *sheet, const cgd_events *events, cgd_arena *arena);

/* Adds the events' values to the current line. False if a sum would overflow. */
bool cgd_sheet_add(cgd_sheet *sheet, const cgd_events *events, cgd_side side, uint64_t function,
                   uint64_t file);

/* The file's entry, or the free place where it would go. */
cgd_sheet_file *cgd_sheet_file_of(const cgd_sheet *sheet, uint64_t key);

/* The book's column for an event that is still kept. */
uint32_t cgd_sheet_column(const cgd_sheet *sheet, const cgd_events *events, size_t event);

#endif
