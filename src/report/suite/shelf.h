/* Holds each scenario's table of functions, as finished text, until the suite's order is known.
 * When it fills, the scenarios that rank lowest lose theirs. */
#ifndef CGD_REPORT_SUITE_SHELF_H
#define CGD_REPORT_SUITE_SHELF_H

#include "base/arena.h"
#include "report/suite/suite.h"

typedef struct {
    uint32_t offset;
    uint32_t length; /* 0 for none */
} cgd_shelved;

typedef struct {
    cgd_shelved *items; /* one for each scenario */
    char *text;
    size_t capacity;
    size_t used;
    size_t end; /* of the text being added; past `capacity` if it does not fit */
} cgd_shelf;

/* Takes all of the arena. False if that cannot even list `most_scenarios`. */
bool cgd_shelf_init(cgd_shelf *shelf, cgd_arena *arena, size_t most_scenarios);

/* Stores what `write` gives as the text of the suite's latest scenario. It may be called twice. */
void cgd_shelf_add(cgd_shelf *shelf, const cgd_suite *suite,
                   void (*write)(const void *context, const cgd_sink *sink), const void *context);

cgd_span cgd_shelf_get(const cgd_shelf *shelf, size_t scenario);

#endif
