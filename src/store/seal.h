/* Turns the store into its view, after the last record. */
#ifndef CGD_STORE_SEAL_H
#define CGD_STORE_SEAL_H

#include "store/state.h"

/* For a lone profile, which was read as a base since a candidate might have followed. */
void cgd_make_base_candidate(cgd_store *store);

/* Takes out the events that "all" asked for and an input lacked. */
void cgd_drop_absent_events(cgd_store *store);

/* After that. Gives the room for analysis, and may fail. */
cgd_arena cgd_seal(cgd_store *store, cgd_room_needs *needs, size_t block_size);

#endif
