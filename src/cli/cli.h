/* One run of the command line. It reaches the platform only through port.h. */
#ifndef CGD_CLI_CLI_H
#define CGD_CLI_CLI_H

#include "base/arena.h"
#include "base/arith.h"
#include "cgdelta.h"
#include "cli/text.h"
#include "config.h"
#include "port.h"
#include "report/report.h"

typedef enum { CGD_EXIT_OK, CGD_EXIT_EXCEEDED, CGD_EXIT_BAD, CGD_EXIT_BEYOND } cgd_exit;

typedef enum { CGD_NAMES_SHORT, CGD_NAMES_FULL } cgd_names;
typedef enum { CGD_COLOR_AUTO, CGD_COLOR_ALWAYS, CGD_COLOR_NEVER } cgd_color;

typedef struct cgd_cli cgd_cli;
typedef struct cgd_history cgd_history;

/* Somewhere that bytes go. */
typedef struct {
    cgd_cli *cli;
    cgd_sink sink;
    const char *path; /* NULL for a standard file */
    cgd_port_file file;
    cgd_port_result result; /* the first failure */
    uint32_t draft;         /* the number in its temporary name; 0 if written in place */
    bool is_in_place;       /* it needs no temporary name */
    bool is_open;
    bool is_borrowed; /* its path leads to a standard file */
} cgd_output;

/* A copy of the lines for standard error, less the last one's end, for a report that quotes them
 * or a worker's parent. */
typedef struct {
    cgd_text text;
    size_t latest; /* where the last line's message starts */
    char bytes[1024];
} cgd_complaints;

struct cgd_cli {
    cgd_exit status;
    bool is_cg_diff;
    bool is_worker;        /* so it writes to no standard file */
    bool ran_short;        /* a comparison might have gone otherwise in a larger block */
    bool has_read_stdin;   /* or has begun to */
    bool has_used_history; /* some line of it was for a benchmark of this run */
    bool shows_progress;   /* a progress line is on the terminal */
    cgd_arena block;       /* what suites, history and aids leave of it is the comparison's */
    cgd_arena buffer;      /* what the lists of flags leave of it is for reading and writing */
    cgd_output *buffered;  /* whose bytes are in the buffer */
    size_t buffered_size;
    cgd_output *outputs; /* standard output first */
    cgd_target *targets; /* the style of each */
    size_t output_count;
    cgd_list operands;          /* in a series, the two of the step at hand */
    cgd_complaints *complaints; /* NULL if no copy is kept */
    uint64_t bytes_read;
    const cgd_port_extras *extras;
    size_t cap;
    cgd_history *history;
    const cgd_symbols **symbols; /* one for each of `symbol_paths` */

    /* The rest is what the flags say. */
    const char *snapshot;
    const char *pairs;
    const char *base_suffix;
    const char *cand_suffix;
    const char *history_path;
    const char *diff_path;
    const char *format;
    cgd_list includes;
    cgd_list excludes;
    cgd_list writes;
    cgd_list symbol_paths;
    cgd_list focus; /* as given; the options have those of the benchmark at hand */
    cgd_list ignore;
    cgd_ratio noise;
    size_t memory;
    uint8_t by;    /* a cgd_by */
    uint8_t color; /* a cgd_color */
    uint8_t names; /* a cgd_names */
    bool is_series;
    bool require_base;
    bool no_causes;
    bool wants_help;
    bool wants_version;
    cgd_options options;
    cgd_style style; /* what all outputs share */
};

/* The size of a comparison's block: what is left, and what --memory allows. */
static inline size_t cgd_block_size(const cgd_cli *cli)
{
    return cgd_smaller(cli->memory, cgd_arena_left(&cli->block));
}

/* Whether a suite is given any bases; one folder alone is not. */
static inline bool cgd_has_bases(const cgd_cli *cli)
{
    return cli->operands.count != 1 || cli->base_suffix != NULL;
}

#endif
