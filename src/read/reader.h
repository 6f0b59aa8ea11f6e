/* What a reader of a format is given, and what it must give. docs/architecture.md walks through
 * adding one. */
#ifndef CGD_READ_READER_H
#define CGD_READ_READER_H

#include "base/fault.h"
#include "input/lines.h"
#include "store/records/records.h"

/* Lasts as long as the input. */
typedef struct {
    cgd_records *records;
    const cgd_needs *needs;
    cgd_fault *fault;
    cgd_lines lines;   /* the reader sets its `tidying`, and a skimmer adds to its `number` */
    bool is_committed; /* set by the reader; until then, each line may go to another */
} cgd_feed;

typedef struct {
    size_t state_size; /* taken from the block, and cleared, before `begin` */
    void (*begin)(void *state, cgd_feed *feed);

    /* Reads a line, or the next window of a long one. Gives how much of the window's end must come
     * again at the start of the next: less than all of it, and none if it ends its line. */
    size_t (*push)(void *state, const cgd_piece *window);

    /* May be NULL. Called at the start of a line of verbatim text: reads any number of whole lines
     * in place, just as `push` would, and gives how many bytes they took. */
    size_t (*skim)(void *state, cgd_span text);

    /* Closes any document, and fails if that was cut short. */
    void (*end)(void *state);
} cgd_reader;

#endif
