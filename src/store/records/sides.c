/* Decides which side each document belongs to, and which documents make up one run. */
#include "base/keys.h"
#include "store/records/state.h"

static void refuse_third_side(cgd_fault *fault)
{
    cgd_fail(fault, CGD_MISMATCH,
             "a third side starts here; give exactly two, or each side as its own operand");
}

void cgd_records_frame(cgd_records *records, cgd_side side)
{
    cgd_sides *const sides = records->sides;

    if (sides->input != CGD_BOTH) {
        if (records->needs.has_document && (sides->frames & 1U << (1 - side)) != 0) {
            cgd_fail(records->fault, CGD_MISMATCH,
                     "this holds both sides; give it as the only operand");
        }
    } else if (records->store.view.sources[side].layouts != 0) {
        refuse_third_side(records->fault);
    } else {
        records->needs.side = side;
    }
    sides->frames = (uint8_t)(sides->frames | 1U << side);
}

static void end_run(cgd_records *records)
{
    if (records->sides->is_unended) {
        cgd_add_sided_note(&records->store.view.notes, CGD_NOTE_NOT_TERMINATED,
                           records->sides->run_side);
    }
}

/* After each document: puts what the namer has seen down to its side. */
static void take_names(cgd_records *records)
{
    cgd_notes *const notes = &records->store.view.notes;
    cgd_namer *const namer = &records->namer;

    if (namer->saw_mangled && !cgd_has_note(notes, CGD_NOTE_MANGLED)) {
        cgd_add_sided_note(notes, CGD_NOTE_MANGLED, records->sides->run_side);
    }
    namer->saw_mangled = false;
    if (CGD_WITH_CAUSES) {
        records->sides->has_places[records->sides->run_side] |= namer->saw_place;
        namer->saw_place = false;
    }
}

/* Fails, with the side and what it lacks in place of the message's two '%'. */
static void refuse_places(const cgd_records *records, cgd_side side, const char *message)
{
    const cgd_span subjects[] = {
        cgd_span_of(side == CGD_BASE ? "base" : "candidate"),
        cgd_span_of(cgd_row_kind(records->needs.options) == CGD_BY_OBJECT ? "objects" : "files")};

    cgd_fail_with(records->fault, CGD_UNSUPPORTED, message, subjects);
}

void cgd_sides_finish(cgd_records *records)
{
    const bool *const has_places = records->sides->has_places;

    take_names(records);
    end_run(records);

    const cgd_side other = has_places[CGD_BASE] ? CGD_CAND : CGD_BASE;
    const cgd_source *const source = &records->store.view.sources[other];

    /* A report's places may all be below its cut-off. */
    if (CGD_WITH_CAUSES && has_places[CGD_BASE] != has_places[CGD_CAND] && source->has_costs &&
        source->layouts == CGD_LAYOUT_RAW) {
        refuse_places(records, other, "the % names no %; use --by function");
        cgd_fault_locate(records->fault, 0);
    }
}

static bool is_same_dump(const cgd_run *left, const cgd_run *right)
{
    return left->part == right->part && left->thread == right->thread;
}

/* Two runs in containers can share a pid, so a dump that comes again starts a new run. */
static bool continues_run(const cgd_sides *sides, const cgd_run *run)
{
    return run->pid == sides->latest.pid && !is_same_dump(run, &sides->first) &&
           !is_same_dump(run, &sides->latest) &&
           (run->pid != 0 || run->part > 1 || run->thread > 1);
}

static void choose_side(cgd_records *records, const cgd_document *document)
{
    const cgd_sides *const sides = records->sides;
    cgd_view *const view = &records->store.view;

    if (document->is_diff || view->is_diff) {
        if (sides->input != CGD_BOTH || records->needs.has_document) {
            cgd_fail(records->fault, CGD_MISMATCH,
                     "a ready-made diff is not one side; give it alone");
        }
        view->is_diff = true;
        records->needs.side = CGD_CAND;
    } else if (sides->input == CGD_BOTH && sides->frames == 0 &&
               cgd_current_source(records)->layouts != 0 && !document->continues_side) {
        if (records->needs.side == CGD_CAND) {
            refuse_third_side(records->fault);
        }
        records->needs.side = CGD_CAND;
    }
}

static void take_snapshot(cgd_records *records)
{
    cgd_current_source(records)->is_snapshot = true;
    if (cgd_rows_are_functions(records->needs.options)) {
        return;
    }
    if (CGD_WITH_CAUSES) {
        refuse_places(records, records->needs.side,
                      "the % is a snapshot, which holds no %; use --by function");
    } else {
        cgd_fail(records->fault, CGD_UNSUPPORTED, "a snapshot needs --by function");
    }
}

bool cgd_sides_choose(cgd_records *records, const cgd_document *document)
{
    cgd_sides *const sides = records->sides;
    const cgd_run *const run = &document->run;
    const cgd_side earlier_side = sides->run_side;
    const bool continues = cgd_current_source(records)->layouts != 0 &&
                           earlier_side == records->needs.side && !document->is_diff &&
                           continues_run(sides, run);

    take_names(records);
    if (continues) { /* parts come in any order from a shell's glob */
        sides->is_unended = sides->is_unended && run->is_interim;
    } else {
        end_run(records);
        choose_side(records, document);
        sides->run_side = records->needs.side;
        sides->first = *run;
        sides->is_unended = run->is_interim;
    }
    sides->latest = *run;
    if (document->is_snapshot) {
        take_snapshot(records);
    }
    return records->needs.has_document &&
           (continues || (run->pid == 0 && records->needs.side == earlier_side));
}
