/* What a reader of a format is given, and what it must give. A reader is one file, which has its
 * probe, and one row in formats.c.
 *
 * An input is cut into sections by marks and frames (see stream.c). A probe claims a section by one
 * line, before any record is made, and is never overruled. Its reader gets that line and all that
 * follow in the section. Each is cost, a line that the format is known to have, or an error. */
#ifndef CGD_READ_READER_H
#define CGD_READ_READER_H

#include "input/lines.h"
#include "store/records/records.h"

/* Lasts as long as the comparison. */
typedef struct {
    cgd_records *records;
    const cgd_needs *needs;
    cgd_fault *fault;
    cgd_span lead_in; /* for `begin`: the lines just before the one claimed, each with its '\n' */
    bool is_claimed;  /* the section has its reader */
    cgd_lines lines;  /* a reader may set its `tidying`, and a skimmer adds to its `number` */
} cgd_feed;

typedef struct {
    /* The state is taken and cleared once, and lasts for all sections and inputs, so that tables
     * can be used again. `begin` resets what belongs to one section. */
    size_t state_size;
    void (*begin)(void *state, cgd_feed *feed);

    /* Reads a line, which may be empty, or the next window of a long one. A line has its indent,
     * but no blanks at its end. Gives how much of the window's end must come again at the start of
     * the next: less than all of it, and none if it ends its line. */
    size_t (*push)(void *state, const cgd_piece *window);

    /* May be NULL. Called at the start of a line of verbatim text: reads any number of whole lines
     * in place, just as `push` would, and gives how many bytes they took. It leaves to `push` the
     * lines that it does not know, as they may be marks, and those longer than `lines.capacity`. */
    size_t (*skim)(void *state, cgd_span text);

    /* Closes any document, and fails if that was cut short. */
    void (*end)(void *state);
} cgd_reader;

/* cgd_records_name, for the own function, file or object. */
size_t cgd_name_own(cgd_records *records, cgd_name_kind kind, cgd_span text, bool is_last);

/* Names the own function. If the name goes on in the next window, gives how much must come again:
 * at least the last `reserve` bytes, which may be no part of it. */
size_t cgd_name_function(cgd_records *records, const cgd_piece *name, size_t reserve);

/* A skimmer may read this far past a line that cgd_skim_line gave. */
#define CGD_SKIM_PADDING 32U

/* Finds the line that starts the text, less its ending. Gives its length with that ending; 0 if it
 * is too long, or too near the end. */
static inline size_t cgd_skim_line(const cgd_lines *lines, cgd_span text, cgd_span *line)
{
    const size_t length = cgd_find_byte(text, '\n');

    *line = cgd_before(text, length - (length > 0 && text.text[length - 1] == '\r'));
    return length + CGD_SKIM_PADDING < text.length && length <= lines->capacity ? length + 1 : 0;
}

/* Whether the line is surely no mark, comment or fence, and has no margin or colour code first. */
static inline bool cgd_starts_plainly(cgd_span line)
{
    const char first = cgd_at(line, 0);

    return first == 'B' || first == 'C'
               ? cgd_at(line, 4) != ' ' && cgd_at(line, 9) != ' '
               : cgd_is_alnum(first) || first == '_' || first == '[' || first == '<';
}

#endif
