/* Decides which side each profile or report in the input belongs to. */
#ifndef CGD_READ_SIDES_H
#define CGD_READ_SIDES_H

#include "cgdelta.h"

#define CGD_CREATOR_SIZE 32U

/* How a side's rows are listed. Counts of pieces can be compared only within one layout. */
typedef enum {
    CGD_LAYOUT_RAW = 1,
    CGD_LAYOUT_PIECES = 2, /* a report's file-and-function pieces */
    CGD_LAYOUT_SUMS = 4    /* a nested report's sums for a file or a function */
} cgd_layout;

/* What made a side. */
typedef struct {
    char creator[CGD_CREATOR_SIZE]; /* NUL-terminated; only letters, digits and " .-" */
    uint32_t caches;                /* a checksum of the simulated caches; 0 for none */
} cgd_origin;

typedef struct {
    uint32_t pid;
    uint32_t part;
    uint32_t thread;
} cgd_run;

/* What the header of a profile or a report has said so far. */
typedef struct {
    uint32_t keys; /* a bit for each cgd_key */
    uint32_t positions;
    cgd_run run;
    cgd_origin origin;
    bool is_diff;
    bool is_snapshot;
    bool is_interim; /* dumped before the program ended */
} cgd_header;

typedef struct {
    cgd_side input;
    cgd_side current;
    uint8_t layouts[2]; /* of each side's documents; 0 for none */
    uint8_t frames;     /* a bit for each side whose "... output:" line was seen in this input */
    bool in_document;   /* this input has had one */
    bool is_diff;
    bool has_costs[2];
    bool has_calls[2];
    bool terminated; /* the current run has had a part that was not interim */
    cgd_run first;
    cgd_run latest;
    cgd_origin origins[2];
} cgd_sides;

void cgd_sides_begin(cgd *d, cgd_side input);
void cgd_sides_frame(cgd *d, cgd_side side);

/* A document begins, with the reader's header and these events. */
void cgd_sides_open(cgd *d, cgd_layout layout, cgd_span events);

/* The input, and so its last run, has ended. */
void cgd_sides_end(cgd *d);

#endif
