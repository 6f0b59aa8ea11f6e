/* The inside of a line book: one array of entries, and a hash index that grows with it. */
#ifndef CGD_STORE_LINES_STORE_H
#define CGD_STORE_LINES_STORE_H

#include "store/lines/align.h"
#include "store/lines/linebook.h"

#define CGD_NO_ENTRY UINT32_MAX

/* A line's kind is its side. Each function that is held has a head as well. */
enum { CGD_BASE_LINE, CGD_CAND_LINE, CGD_FUNCTION_HEAD };

typedef struct {
    uint64_t function;
    union {
        struct {
            uint64_t file;
            uint32_t number;
            uint32_t partner; /* the same line on the other side, or CGD_NO_ENTRY */
        } line;
        struct {
            uint64_t weight;  /* the magnitudes of the lead costs, on both sides */
            uint32_t entries; /* its lines and itself */
            uint32_t renamed; /* the head that takes its base lines: itself, another or none */
        } head;
    } as;
    uint32_t kind;
    bool given_up;   /* of a head */
    bool changed;    /* of a line, once the book is closed */
    int64_t costs[]; /* for a head, the function's change, once the book is closed */
} cgd_line_entry;

struct cgd_linebook {
    uint8_t *entries;
    uint32_t *slots;   /* entries by their hash, and CGD_NO_ENTRY where free */
    uint32_t *handles; /* room to sort the entries */
    uint8_t *barred;   /* a bit for each hash of a function that was given up; `capacity` bytes */
    cgd_alignment room;
    size_t entry_size;
    uint32_t capacity;
    uint32_t count;
    uint32_t slot_count;
    uint32_t event_count;
    uint32_t lead;
    bool overflowed;
};

static inline cgd_line_entry *cgd_line_entry_at(const cgd_linebook *book, uint32_t handle)
{
    return (cgd_line_entry *)(void *)(book->entries + (handle * book->entry_size));
}

/* NULL if the function has none. */
cgd_line_entry *cgd_linebook_head(const cgd_linebook *book, uint64_t function);

void cgd_linebook_sum(const cgd_linebook *book, cgd_line_entry *line, const int64_t *costs);

#endif
