#include "read/sides.h"

#include "base/mem.h"
#include "base/span.h"
#include "failure.h"
#include "state.h"

static void refuse_third_side(cgd *d)
{
    cgd_fail(d, CGD_MISMATCH,
             "a third side starts here; give exactly two, or each side as its own operand");
}

static void end_run(cgd *d)
{
    if (d->sides.in_document && !d->sides.terminated) {
        cgd_add_note(d, CGD_NOTE_NOT_TERMINATED + d->sides.current);
    }
    d->sides.terminated = true;
}

void cgd_sides_begin(cgd *d, cgd_side input)
{
    d->sides.input = input;
    d->sides.current = input == CGD_BOTH ? CGD_BASE : input;
    d->sides.frames = 0;
    d->sides.in_document = false;
}

void cgd_sides_frame(cgd *d, cgd_side side)
{
    cgd_sides *const sides = &d->sides;

    end_run(d);
    if (sides->input != CGD_BOTH) {
        if (sides->in_document && (sides->frames & 1U << (1 - side)) != 0) {
            cgd_fail(d, CGD_MISMATCH, "this holds both sides; give it as the only operand");
        }
    } else if (sides->layouts[side] != 0) {
        refuse_third_side(d);
    } else {
        sides->current = side;
    }
    sides->frames |= (uint8_t)(1U << side);
}

static bool is_same_dump(const cgd_run *left, const cgd_run *right)
{
    return left->part == right->part && left->thread == right->thread;
}

/* Two runs in containers can share a pid, so a dump that comes again starts a new run. */
static bool continues_run(const cgd_sides *sides, const cgd_header *header)
{
    const cgd_run *const run = &header->run;

    return sides->in_document && run->pid == sides->latest.pid &&
           !is_same_dump(run, &sides->first) && !is_same_dump(run, &sides->latest) &&
           (run->pid != 0 || run->part > 1 || run->thread > 1);
}

static void choose_side(cgd *d, const cgd_header *header)
{
    cgd_sides *const sides = &d->sides;
    const bool side_is_taken = sides->layouts[sides->current] != 0;

    if (header->is_diff || sides->is_diff) {
        if (sides->input != CGD_BOTH || sides->in_document) {
            cgd_fail(d, CGD_MISMATCH, "a ready-made diff is not one side; give it alone");
        }
        sides->is_diff = true;
        sides->current = CGD_CAND;
    } else if (sides->input == CGD_BOTH && sides->frames == 0 && side_is_taken &&
               !cgd_has_key(header, CGD_KEY_BANNER)) {
        if (sides->current == CGD_CAND) {
            refuse_third_side(d);
        }
        sides->current = CGD_CAND;
    }
}

void cgd_sides_open(cgd *d, cgd_layout layout, cgd_span events)
{
    cgd_sides *const sides = &d->sides;
    const cgd_header *const header = &d->reader.header;

    if (continues_run(sides, header)) {
        /* Parts come in any order from a shell's glob. */
        sides->terminated = sides->terminated || !header->is_interim;
    } else {
        end_run(d);
        choose_side(d, header);
        cgd_ids_clear(d);
        sides->first = header->run;
        sides->terminated = !header->is_interim;
    }
    if (d->events.count == 0) {
        d->ledger.counts_pieces = layout != CGD_LAYOUT_RAW;
    }
    if (sides->layouts[sides->current] == 0) {
        sides->origins[sides->current] = header->origin;
    }
    if (header->is_snapshot && d->options->by != CGD_BY_FUNCTION) {
        cgd_fail(d, CGD_UNSUPPORTED, "a snapshot holds functions alone; use --by function");
    }
    sides->layouts[sides->current] |= (uint8_t)layout;
    sides->latest = header->run;
    sides->in_document = true;
    memset(&d->ledger.here, 0, sizeof d->ledger.here);
    memset(&d->ledger.callee, 0, sizeof d->ledger.callee);
    if (cgd_ok(d)) {
        cgd_events_bind(d, events);
    }
    d->ledger.is_simple = CGD_WITH_FAST_PATH && d->events.count == 1 && !d->ledger.counts_pieces &&
                          d->options->by == CGD_BY_FUNCTION && !cgd_rows_overlap(d);
}

void cgd_sides_end(cgd *d)
{
    end_run(d);
}
