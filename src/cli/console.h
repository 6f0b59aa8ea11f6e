/* Buffered output, error lines and progress. */
#ifndef CGD_CLI_CONSOLE_H
#define CGD_CLI_CONSOLE_H

#include "cli/cli.h"

/* Gives the output's sink. Outputs share one buffer, with each other and with reading. */
const cgd_sink *cgd_console_attach(cgd_cli *cli, cgd_output *output, cgd_port_file file);
void cgd_console_flush(cgd_cli *cli);

/* 2 outranks 3, which outranks 1. */
void cgd_raise_status(cgd_cli *cli, cgd_exit status);

/* Each prints one error line, raises the status and returns false. `file` may be NULL. */
bool cgd_complain(cgd_cli *cli, cgd_exit status, const cgd_problem *problem);
bool cgd_complain_of_usage(cgd_cli *cli, const char *message, const char *subject);
bool cgd_complain_of_port(cgd_cli *cli, const char *file, cgd_port_result result);
bool cgd_complain_of_input(cgd_cli *cli, const char *file, const cgd_error *error);
bool cgd_complain_of_room(cgd_cli *cli);

/* For a line on standard error that is no cgd_problem. `line` must last until it is ended. */
const cgd_sink *cgd_begin_error_line(cgd_cli *cli, cgd_output *line);
void cgd_end_error_line(cgd_output *line);

void cgd_put_problem(const cgd_sink *sink, const cgd_problem *problem);

/* "cgdelta: 300 MB read", if standard error is a terminal. The next output wipes it. */
void cgd_show_progress(cgd_cli *cli, size_t count, const char *what);
void cgd_wipe_progress(cgd_cli *cli);

#endif
