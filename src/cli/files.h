/* Reads files. "-" is standard input. */
#ifndef CGD_CLI_FILES_H
#define CGD_CLI_FILES_H

#include "cli/cli.h"
#include "input/lines.h"

/* An empty chunk ends the file. Gives false to stop the reading. */
typedef bool cgd_chunk_taker(void *context, cgd_span chunk);

/* Gives each chunk of a file to `take`, and says nothing of a failure. */
cgd_port_result cgd_stream_file(cgd_cli *cli, const char *path, cgd_chunk_taker *take,
                                void *context);

/* The same for an input of the run. False, having said why, if it could not be read. */
bool cgd_read_file(cgd_cli *cli, const char *path, cgd_chunk_taker *take, void *context);

/* What messages call a path. */
const char *cgd_input_name(const char *path);

/* Cuts chunks into lines, in any encoding. It starts all zero but for the first two. */
typedef struct {
    bool (*take)(void *context, const cgd_piece *window); /* gives false to stop */
    void *context;
    bool has_stopped;
    cgd_fault fault;
    cgd_lines lines;
    char message[128];
} cgd_line_reader;

/* A line that is longer than `buffer` comes in several windows. */
void cgd_line_reader_begin(cgd_line_reader *reader, char *buffer, size_t size);

/* A cgd_chunk_taker. */
bool cgd_take_lines(void *context, cgd_span chunk);

#endif
