/* Buffered output, error lines and progress. */
#ifndef CGD_CLI_CONSOLE_H
#define CGD_CLI_CONSOLE_H

#include "cli/cli.h"

/* Gives the output's sink. Outputs share one buffer, with each other and with reading. */
const cgd_sink *cgd_console_attach(cgd_cli *cli, cgd_output *output, cgd_port_file file);
void cgd_console_flush(cgd_cli *cli);

/* 2 outranks 3, which outranks 1. */
void cgd_raise_status(cgd_cli *cli, cgd_exit status);

/* Each prints one error line, raises the status and returns false. Formats are cgd_print's. */
bool cgd_complain(cgd_cli *cli, cgd_exit status, const char *format, ...);
bool cgd_refuse(cgd_cli *cli, const char *format, ...); /* with status 2 */
bool cgd_complain_of_port(cgd_cli *cli, const char *file, cgd_port_result result);
bool cgd_complain_of_input(cgd_cli *cli, const char *file /* or NULL */, const cgd_error *error);
bool cgd_complain_of_room(cgd_cli *cli, const char *what);

/* Keeps a copy of the error lines from now on, until `cli->complaints` is cleared. */
void cgd_keep_complaints(cgd_cli *cli, cgd_complaints *complaints);

/* The last line's message. */
const char *cgd_latest_complaint(const cgd_complaints *complaints);

/* "cgdelta: 300 MB read", if standard error is a terminal. The next output wipes it. */
void cgd_show_progress(cgd_cli *cli, size_t count, const char *what);
void cgd_wipe_progress(cgd_cli *cli);

#endif
