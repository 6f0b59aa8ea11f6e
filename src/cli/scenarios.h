/* Runs a suite. Each function that fails has already said why. */
#ifndef CGD_CLI_SCENARIOS_H
#define CGD_CLI_SCENARIOS_H

#include "cli/listing.h"
#include "report/suite/report.h"
#include "report/suite/step.h"

/* Starts all zero but for `cli`, and in a series, `step` and `sum`. */
typedef struct {
    cgd_cli *cli;
    cgd_suite_report *reports; /* one for each output */
    cgd_step *step;            /* that this suite is */
    cgd_scenario *sum;         /* of that step */
    cgd_suite suite;
    cgd_listing listing;
    cgd_arena errors; /* the texts of the scenarios' errors */
    cgd_span suffixes[8];
} cgd_suite_run;

/* Compares, or saves, a suite's scenarios one after another in the same memory. */
void cgd_run_suite(cgd_cli *cli);

/* ---- The parts of that, for a series ---- */

/* Lists the operands' files, and lays the suite out. */
bool cgd_prepare_suite(cgd_suite_run *run);

/* Takes room from the block for `most` scenarios, and for the reports. */
bool cgd_lay_out_suite(cgd_suite_run *run, size_t most);

/* Begins the reports and adds each scenario. False, with none begun, if there is no scenario. */
bool cgd_compare_suite(cgd_suite_run *run);

/* Ends the reports, and closes the outputs. */
void cgd_end_suite(const cgd_suite_run *run);

/* The text of the latest error, which lasts as long as the suite. */
const char *cgd_keep_error(cgd_suite_run *run);

#endif
