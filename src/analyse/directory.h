/* Finds a bucket by its key once the rows have taken the place of the table's index. */
#ifndef CGD_ANALYSE_DIRECTORY_H
#define CGD_ANALYSE_DIRECTORY_H

#include "analyse/figures.h"

typedef struct {
    const cgd_ledger *ledger;
    const uint32_t *handles; /* in order of key */
    size_t count;
} cgd_directory;

/* Takes a word for each bucket from the room, as far as that goes. */
void cgd_make_directory(cgd_directory *directory, const cgd_ledger *ledger, cgd_arena *room);

/* The handle, or 0. A renamed function's old name is found too. */
uint32_t cgd_look_up(const cgd_directory *directory, uint64_t key);

#endif
