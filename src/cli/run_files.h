/* Feeds the files of one side of a scenario, which are those of one run. */
#ifndef CGD_CLI_RUN_FILES_H
#define CGD_CLI_RUN_FILES_H

#include "cli/listing.h"
#include "report/suite/suite.h"

typedef struct {
    size_t first; /* in the listing */
    size_t count;
    const char *last_fed; /* NULL if none held a profile */
} cgd_run_files;

/* Files that hold no profile are counted in `suite`. False after an error, which has been told. */
bool cgd_feed_run(const cgd_listing *listing, cgd_run_files *files, cgd *d, cgd_side side,
                  cgd_suite *suite);

#endif
