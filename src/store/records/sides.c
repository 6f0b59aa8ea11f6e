#include "store/records/sides.h"

#include "base/keys.h"

static void refuse_third_side(cgd_fault *fault)
{
    cgd_fail(fault, CGD_MISMATCH,
             "a third side starts here; give exactly two, or each side as its own operand");
}

void cgd_sides_frame(cgd_sides *sides, cgd_ledger *ledger, cgd_side side, bool has_document)
{
    if (sides->input != CGD_BOTH) {
        if (has_document && (sides->frames & 1U << (1 - side)) != 0) {
            cgd_fail(ledger->fault, CGD_MISMATCH,
                     "this holds both sides; give it as the only operand");
        }
    } else if (ledger->sources[side].layouts != 0) {
        refuse_third_side(ledger->fault);
    } else {
        sides->current = side;
    }
    sides->frames = (uint8_t)(sides->frames | 1U << side);
}

void cgd_sides_end_run(cgd_sides *sides, cgd_ledger *ledger)
{
    if (sides->is_unended) {
        cgd_add_sided_note(&ledger->notes, CGD_NOTE_NOT_TERMINATED, sides->run_side);
    }
}

void cgd_sides_take_names(cgd_sides *sides, cgd_ledger *ledger, cgd_namer *namer)
{
    if (namer->saw_mangled && !cgd_has_note(&ledger->notes, CGD_NOTE_MANGLED)) {
        cgd_add_sided_note(&ledger->notes, CGD_NOTE_MANGLED, sides->run_side);
    }
    namer->saw_mangled = false;
    if (CGD_WITH_CAUSES) {
        sides->has_places[sides->run_side] |= namer->saw_place;
        namer->saw_place = false;
    }
}

void cgd_sides_refuse_places(const cgd_ledger *ledger, cgd_side side, const char *message)
{
    const cgd_span subjects[] = {
        cgd_span_of(side == CGD_BASE ? "base" : "candidate"),
        cgd_span_of(cgd_row_kind(ledger->options) == CGD_BY_OBJECT ? "objects" : "files")};

    cgd_fail_with(ledger->fault, CGD_UNSUPPORTED, message, subjects);
}

void cgd_sides_check_places(const cgd_sides *sides, const cgd_ledger *ledger)
{
    const cgd_side other = sides->has_places[CGD_BASE] ? CGD_CAND : CGD_BASE;

    /* A report's places may all be below its cut-off. */
    if (sides->has_places[CGD_BASE] != sides->has_places[CGD_CAND] &&
        ledger->sources[other].has_costs && ledger->sources[other].layouts == CGD_LAYOUT_RAW) {
        cgd_sides_refuse_places(ledger, other, "the % names no %; use --by function");
        cgd_fault_locate(ledger->fault, 0);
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

static void choose_side(cgd_sides *sides, cgd_ledger *ledger, const cgd_document *document,
                        bool has_document)
{
    const bool side_is_taken = ledger->sources[sides->current].layouts != 0;

    if (document->is_diff || ledger->is_diff) {
        if (sides->input != CGD_BOTH || has_document) {
            cgd_fail(ledger->fault, CGD_MISMATCH,
                     "a ready-made diff is not one side; give it alone");
        }
        ledger->is_diff = true;
        sides->current = CGD_CAND;
    } else if (sides->input == CGD_BOTH && sides->frames == 0 && side_is_taken &&
               !document->continues_side) {
        if (sides->current == CGD_CAND) {
            refuse_third_side(ledger->fault);
        }
        sides->current = CGD_CAND;
    }
}

bool cgd_sides_choose(cgd_sides *sides, cgd_ledger *ledger, const cgd_document *document,
                      bool has_document)
{
    const cgd_run *const run = &document->run;
    const bool continues = ledger->sources[sides->current].layouts != 0 &&
                           sides->run_side == sides->current && !document->is_diff &&
                           continues_run(sides, run);
    const cgd_side earlier_side = sides->run_side;

    if (continues) { /* parts come in any order from a shell's glob */
        sides->is_unended = sides->is_unended && run->is_interim;
    } else {
        cgd_sides_end_run(sides, ledger);
        choose_side(sides, ledger, document, has_document);
        sides->run_side = sides->current;
        sides->first = *run;
        sides->is_unended = run->is_interim;
    }
    sides->latest = *run;
    return has_document && (continues || (run->pid == 0 && sides->current == earlier_side));
}
