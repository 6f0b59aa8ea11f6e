/* One run of the command line. It reaches the platform only through port.h. */
#ifndef CGD_CLI_CLI_H
#define CGD_CLI_CLI_H

#include "base/arena.h"
#include "cgdelta.h"
#include "config.h"
#include "port.h"

/* The longest path that is put together here, with its NUL. */
#define CGD_PATH_SIZE 4096U

#define CGD_FORMAT_NAMES                                                                           \
    "text, json, markdown, csv, svg, flame, cachegrind, bencher, gha-benchmark or history"

typedef enum { CGD_EXIT_OK, CGD_EXIT_EXCEEDED, CGD_EXIT_BAD, CGD_EXIT_BEYOND } cgd_exit;

typedef enum { CGD_NAMES_SHORT, CGD_NAMES_FULL } cgd_names;
typedef enum { CGD_COLOR_AUTO, CGD_COLOR_ALWAYS, CGD_COLOR_NEVER } cgd_color;

typedef struct cgd_cli cgd_cli;

/* Somewhere that a report goes. */
typedef struct {
    cgd_cli *cli;
    cgd_sink sink;
    cgd_style style;
    const char *path; /* NULL for a standard file */
    cgd_port_file file;
    cgd_port_result result; /* the first failure */
    uint32_t draft;         /* the number in its temporary name; 0 if written in place */
    bool is_open;
    bool is_borrowed; /* its path leads to a standard file */
} cgd_output;

/* The latest error: "FILE:LINE: message", with `subject` for the message's '%', if it has one. */
typedef struct {
    const char *file;
    uint64_t line;
    const char *message;
    const char *subject;
} cgd_problem;

typedef struct cgd_history cgd_history;

/* What is used most comes first, where shorter instructions reach it. */
struct cgd_cli {
    cgd_exit status;
    bool shows_progress; /* a progress line is on the terminal */
    bool is_cg_diff;
    bool is_series;
    bool require_base;
    cgd_output *outputs; /* standard output first */
    size_t output_count;
    cgd_arena block;  /* what suites and history leave of it is the comparison's */
    cgd_arena buffer; /* what the lists of options leave of it is for reading and writing */
    size_t buffered_size;
    size_t operand_count;
    const char *operands[2]; /* in a series, those of the step at hand */
    const char *snapshot;
    const char *pairs;
    const char *base_suffix;
    const char *cand_suffix;
    cgd_output *buffered;
    uint64_t bytes_read;
    cgd_problem problem;

    cgd_list operand_list;
    cgd_list writes;
    cgd_list notes;
    cgd_list focus; /* as given; the options have those of the scenario at hand */
    cgd_list ignore;
    cgd_list symbol_paths;
    const cgd_symbols **symbols; /* one for each of those */
    const char *diff_path;
    const char *format;
    const char *root;
    cgd_list includes;
    cgd_list excludes;
    const char *history_path;
    cgd_history *history;
    cgd_ratio noise;
    const cgd_port_extras *extras;
    size_t cap;
    size_t memory; /* what --memory allows */
    size_t top;
    uint8_t by;    /* a cgd_by */
    uint8_t color; /* a cgd_color */
    uint8_t names; /* a cgd_names */
    bool no_causes;
    bool has_threshold; /* --threshold was given, even as 0 */
    bool wants_help;
    bool wants_version;
    cgd_options options;
};

#endif
