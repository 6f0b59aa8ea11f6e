/* The life of a comparison: the calls of cgdelta.h that feed it. */
#include "cgdelta.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "compare/finish.h"
#include "failure.h"
#include "names/rules.h"
#include "options/limit.h"
#include "read/skim.h"
#include "state.h"
#include "table/plan.h"

/* Room in the line buffer for what stands around a name. */
#define LINE_ROOM 256U

static const cgd_options default_options = {0};

static void check_options(cgd *d)
{
    const cgd_options *const options = d->options;
    const bool has_queries = options->match != NULL || options->callers != NULL ||
                             options->inclusive || options->defines.count > 0 ||
                             options->mod_funcname.count > 0 || options->mod_filename.count > 0;

    if ((has_queries && !CGD_WITH_QUERIES) ||
        (!CGD_WITH_CI && (options->snapshot || cgd_has_limits(options)))) {
        cgd_fail(d, CGD_TOO_BIG, "this build leaves out an option that was given; use a full one");
    }
    if (CGD_WITH_QUERIES) {
        if (options->inclusive &&
            (options->by > CGD_BY_FILE_FUNCTION || options->callers != NULL)) {
            cgd_fail(d, CGD_BAD_OPTION,
                     "--inclusive needs --by function or file-function, and no --callers");
        }
        cgd_check_defines(d);
        cgd_rules_compile(d);
    }
    if (CGD_WITH_CI) {
        if (options->snapshot &&
            (options->by != CGD_BY_FUNCTION || cgd_rows_overlap(d) || cgd_has_limits(options) ||
             options->match != NULL || options->threshold > 0 ||
             options->mod_funcname.count + options->mod_filename.count > 0)) {
            cgd_fail(d, CGD_BAD_OPTION,
                     "a snapshot saves every function as written; give limits, rules and filters "
                     "when you compare");
        }
        cgd_check_limits(d);
    }
}

cgd *cgd_init(void *block, size_t size, const cgd_options *options)
{
    if (block == NULL || size < CGD_MIN_BLOCK) {
        return NULL;
    }
    cgd_arena arena = cgd_arena_over(block, size);
    cgd *const d = memset(cgd_arena_take(&arena, sizeof *d), 0, sizeof *d);

    d->options = options != NULL ? options : &default_options;
    d->summary.options = d->options;
    d->has_wide_lanes = CGD_WITH_WIDE_LANES && cgd_has_wide_lanes();
    d->error.message = "";
    d->summary.memory_cap = size;
    d->namer.capacity = cgd_smaller(
        cgd_larger(size / CGD_BLOCK_PER_NAME_BYTE, CGD_SHORTEST_NAME_BUFFER), CGD_LONGEST_NAME);
    d->namer.buffer = cgd_arena_take(&arena, d->namer.capacity);
    d->lines.capacity = d->namer.capacity + LINE_ROOM;
    d->lines.buffer = cgd_arena_take(&arena, d->lines.capacity);
    d->arena = arena;
    check_options(d);
    return d;
}

static bool is_in_phase(cgd *d, cgd_phase phase)
{
    if (d->phase != phase) {
        cgd_fail(d, CGD_BAD_OPTION, "calls are out of order; see cgdelta.h");
    }
    return cgd_ok(d);
}

cgd_status cgd_begin(cgd *d, cgd_side side)
{
    if (is_in_phase(d, CGD_BETWEEN_INPUTS)) {
        d->phase = CGD_IN_INPUT;
        memset(&d->decoder, 0, sizeof d->decoder);
        memset(&d->margin, 0, sizeof d->margin);
        memset(&d->reader, 0, sizeof d->reader);
        cgd_lines_begin(d);
        cgd_sides_begin(d, side);
    }
    return d->error.status;
}

cgd_status cgd_push(cgd *d, const void *bytes, size_t size)
{
    cgd_span rest = {bytes, size};

    while (is_in_phase(d, CGD_IN_INPUT) && rest.length > 0) {
        cgd_lines_push(d, cgd_decode(&d->decoder, &rest));
        if (d->decoder.packer != 0) {
            const cgd_span packer = cgd_packer_name(&d->decoder);

            d->lines.number = 0;
            cgd_fail_with(d, CGD_UNSUPPORTED,
                          "the file is compressed; pipe it in, as in: % FILE | cgdelta - OTHER",
                          &packer);
        }
    }
    return d->error.status;
}

cgd_status cgd_end(cgd *d)
{
    if (is_in_phase(d, CGD_IN_INPUT)) {
        cgd_lines_push(d, cgd_decode_end(&d->decoder));
        cgd_lines_end(d);
    }
    if (cgd_ok(d)) {
        cgd_reader_end(d);
        cgd_sides_end(d);
        d->lines.number = 0;
        d->phase = CGD_BETWEEN_INPUTS;
    }
    return d->error.status;
}

bool cgd_pass_over(cgd *d)
{
    if (d->error.status != CGD_NOT_PROFILE) {
        return false;
    }
    d->error.status = CGD_OK;
    d->lines.number = 0;
    d->phase = CGD_BETWEEN_INPUTS;
    return true;
}

cgd_status cgd_finish(cgd *d)
{
    if (is_in_phase(d, CGD_BETWEEN_INPUTS)) {
        d->phase = CGD_FINISHED;
        cgd_compare(d);
    }
    return d->error.status;
}

const cgd_error *cgd_failure(const cgd *d)
{
    return &d->error;
}
