#include "report/findings.h"

#include "analyse/result.h"
#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/span.h"
#include "report/verdicts.h"

#define MOST_SUSPECTS 3U

bool cgd_is_part_of(int64_t part, uint32_t share, int64_t whole)
{
    return part != 0 && cgd_scale(cgd_magnitude(part), share, 1) >= cgd_magnitude(whole);
}

static bool read_row(const cgd_findings *findings, cgd_lead *lead, cgd_row *row)
{
    const cgd_page *const page = findings->page;
    cgd_figures figures;

    if (!cgd_row_at(page->d, lead->index, row)) {
        return false;
    }
    cgd_row_figures(page->d, row, findings->event, &figures);
    memcpy(lead->slack, figures.slack, sizeof lead->slack);
    if (page->summary->scale == 0 || row->significant) {
        lead->delta = cgd_row_scaled_delta(page->d, row, findings->event);
    }
    return true;
}

/* Fills in the lead's figures, and the finding's cause and edit. False past its source's last. */
static bool read_source(const cgd_findings *findings, cgd_lead *lead, cgd_finding *finding)
{
    cgd *const d = findings->page->d;

    memset(finding, 0, sizeof *finding);
    finding->is_edit = lead->source == CGD_FROM_EDIT;
    if (lead->source == CGD_FROM_ROW) {
        return read_row(findings, lead, &finding->cause.row);
    }
    if (lead->source == CGD_FROM_EDIT) {
        if (!cgd_edit_at(d, lead->index, &finding->place)) {
            return false;
        }
        (void)cgd_edit_cause_at(d, &finding->place, 0, &finding->cause);
        lead->delta = cgd_edit_delta(d, &finding->place, findings->event);
    } else if (lead->source == CGD_FROM_CAUSE
                   ? !cgd_cause_at(d, lead->index, &finding->cause)
                   : !cgd_unexplained_at(d, lead->index, &finding->cause, &lead->delta)) {
        return false;
    }
    cgd_cause_share(d, &finding->cause, findings->event, &finding->share);
    if (!finding->is_edit) {
        memcpy(lead->slack, finding->share.slack, sizeof lead->slack);
    }
    lead->delta = lead->source == CGD_FROM_CAUSE ? finding->share.delta : lead->delta;
    return true;
}

static void read_finding(const cgd_findings *findings, cgd_lead lead, cgd_finding *finding)
{
    cgd *const d = findings->page->d;
    cgd_place place;
    cgd_row frame;

    (void)read_source(findings, &lead, finding);
    if (lead.source == CGD_FROM_ROW || !cgd_own_caller(d, &finding->cause, &finding->function)) {
        finding->function = finding->cause.row;
    } else {
        while (cgd_path_at(d, &finding->cause, finding->depth++, &frame) &&
               frame.handle != finding->function.handle) {
        }
    }
    if (lead.source == CGD_FROM_ROW && findings->page->summary->options->by == CGD_BY_LINE) {
        finding->place.file = finding->function.file;
        finding->place.first = finding->place.last = finding->function.line[CGD_CAND];
    } else if (lead.source != CGD_FROM_EDIT) {
        cgd_place_of(d, &finding->function, &place);
        finding->place.file = place.file;
        finding->place.first = finding->place.last = place.line;
        finding->is_system = place.is_system;
    }
}

static uint64_t weight_of(const cgd_findings *findings, const cgd_lead *lead)
{
    const bool total_fell = findings->total.delta < 0 && findings->page->summary->significant;

    return cgd_magnitude(lead->delta) << ((lead->delta < 0) == total_fell);
}

/* Puts a lead in its place, unless its bounds span 0, or the list is full of heavier ones. */
static void insert_lead(cgd_findings *findings, cgd_lead lead)
{
    size_t at = findings->count;

    if (lead.delta <= lead.slack[CGD_BASE] && -lead.delta <= lead.slack[CGD_CAND]) {
        return;
    }
    for (; at > 0 && weight_of(findings, &lead) > weight_of(findings, &findings->leads[at - 1]);
         at--) {
        if (at < CGD_MOST_FINDINGS) {
            findings->leads[at] = findings->leads[at - 1];
        }
    }
    if (at < CGD_MOST_FINDINGS) {
        findings->leads[at] = lead;
        findings->count += findings->count < CGD_MOST_FINDINGS;
    }
}

/* A source is in order of the lead event, so for any other all of it is read. */
static void take_source(cgd_findings *findings, cgd_source source)
{
    const bool is_ordered = findings->event == findings->page->summary->lead_event;
    cgd_finding finding;

    for (uint32_t index = 0; !is_ordered || index < CGD_MOST_FINDINGS; index++) {
        cgd_lead lead = {.index = index, .source = source};

        if (!read_source(findings, &lead, &finding)) {
            break;
        }
        insert_lead(findings, lead);
    }
}

static uint64_t key_of(const cgd_findings *findings, const cgd_lead *lead)
{
    cgd_finding finding;

    read_finding(findings, *lead, &finding);
    if (lead->source == CGD_FROM_EDIT) {
        return finding.place.id;
    }
    return cgd_hash_pair(finding.function.name.length > 0 ? cgd_hash(finding.function.name)
                                                          : lead->index,
                         finding.place.first);
}

/* Makes one lead of those that have the same key, and orders them again. */
static void join_leads(cgd_findings *findings)
{
    const size_t count = findings->count;

    for (size_t at = 0; at < count; at++) {
        cgd_lead *const lead = &findings->leads[at];
        cgd_lead *first = findings->leads;

        for (lead->key = key_of(findings, lead); first->key != lead->key;) {
            first++;
        }
        if (first != lead) {
            first->delta = cgd_clamped_sum(first->delta, lead->delta);
            first->slack[CGD_BASE] = cgd_clamped_sum(first->slack[CGD_BASE], lead->slack[CGD_BASE]);
            first->slack[CGD_CAND] = cgd_clamped_sum(first->slack[CGD_CAND], lead->slack[CGD_CAND]);
            lead->delta = 0;
        }
    }
    findings->count = 0;
    for (size_t at = 0; at < count; at++) {
        insert_lead(findings, findings->leads[at]);
    }
}

void cgd_list_findings(cgd_findings *findings, const cgd_page *page)
{
    const cgd_summary *const summary = page->summary;
    cgd_verdict verdict;

    findings->page = page;
    findings->count = 0;
    findings->event = summary->outcome != CGD_PASSED && cgd_deciding_verdict(page, &verdict)
                          ? verdict.event
                          : summary->lead_event;
    cgd_gated_total(page->d, findings->event, &findings->total);
    if (summary->is_alone) {
        return;
    }
    const bool has_causes = summary->has_causes && summary->scale == 0;

    if (summary->options->diff != NULL && summary->scale == 0) {
        take_source(findings, CGD_FROM_EDIT);
    }
    if (findings->count > 0 && findings->event == summary->lead_event) {
        take_source(findings, CGD_FROM_UNEXPLAINED);
    }
    if (findings->count == 0 && has_causes) {
        take_source(findings, CGD_FROM_CAUSE);
    }
    if (findings->count == 0 && !summary->is_gated && !summary->rows_overlap) {
        take_source(findings, CGD_FROM_ROW);
    }
    join_leads(findings);
}

bool cgd_finding_at(const cgd_findings *findings, size_t index, uint32_t share,
                    cgd_finding *finding)
{
    const cgd_lead *const lead = &findings->leads[index];

    if (index >= findings->count || !cgd_is_part_of(lead->delta, share, findings->leads[0].delta)) {
        return false;
    }
    read_finding(findings, *lead, finding);
    finding->figures.delta = lead->delta;
    memcpy(finding->figures.slack, lead->slack, sizeof lead->slack);
    if (!cgd_has_bounds(&findings->total)) {
        finding->figures.cost[CGD_BASE] = findings->total.cost[CGD_BASE];
    }
    finding->is_whole_cause =
        (finding->share.delta < 0) == (lead->delta < 0) && finding->share.delta != 0 &&
        cgd_magnitude(lead->delta) >=
            cgd_magnitude(finding->share.delta) - cgd_magnitude(finding->share.delta) / 4;
    return true;
}

void cgd_put_heading(const cgd_sink *sink, const cgd_page *page, const cgd_finding *finding)
{
    const cgd_edit *const place = &finding->place;

    if (place->file.length > 0 && !cgd_is(place->file, "???")) {
        cgd_put_place(sink, cgd_path_for_people(page, place->file), place->first, place->last);
        cgd_put(sink, ", ");
    }
    cgd_put(sink, "in ");
    cgd_put_name(sink, page, &finding->function, cgd_name_width(page));
}

int64_t cgd_cost_of_one(const cgd_cause *cause, const cgd_share *share, cgd_side side)
{
    const uint64_t halves = cgd_scale(cgd_magnitude(share->call_cost[side]), 2, cause->calls[side]);
    const int64_t cost = (int64_t)(halves / 2 + (halves % 2 != 0 && halves != UINT64_MAX));

    return share->call_cost[side] < 0 ? -cost : cost;
}

/* The callee that carries the most of a finding, if that is more than the function's own code does.
 */
static bool find_callee(const cgd_findings *findings, const cgd_finding *finding, cgd_cause *callee)
{
    cgd *const d = findings->page->d;
    const bool grew = finding->figures.delta > 0;
    int64_t most = (finding->share.own > 0) == grew ? finding->share.own : 0;
    bool is_found = false;
    cgd_cause next;

    if (finding->is_edit && findings->event == findings->page->summary->lead_event) {
        return cgd_edit_callee(d, &finding->place, callee);
    }
    for (size_t at = 0; finding->is_whole_cause && cgd_through_at(d, &finding->cause, at, &next);
         at++) {
        cgd_share share;

        cgd_cause_share(d, &next, findings->event, &share);
        if (grew ? share.delta > most : share.delta < most) {
            most = share.delta;
            *callee = next;
            is_found = true;
        }
    }
    return is_found;
}

static void put_callee_story(const cgd_sink *sink, const cgd_page *page, const cgd_cause *callee,
                             bool grew)
{
    const int64_t before = (int64_t)(callee->calls[CGD_BASE] & INT64_MAX);
    const int64_t after = (int64_t)(callee->calls[CGD_CAND] & INT64_MAX);
    const bool shows_counts =
        cgd_is_counted(callee) && before != after && (before == 0 || (after > before) == grew);

    cgd_put(sink, after == 0                    ? "no longer calls "
                  : before == 0 || shows_counts ? "now calls "
                  : grew                        ? "spends more in "
                                                : "spends less in ");
    cgd_put_name(sink, page, &callee->row, cgd_name_width(page));
    if (after != 0 && shows_counts) {
        cgd_print(sink, after == 1 ? " once" : " %f times", after);
        cgd_print(sink, before != 0 ? ", was %f" : "", before);
    }
}

static void put_own_story(const cgd_sink *sink, const cgd_finding *finding)
{
    const cgd_cause *const cause = &finding->cause;
    const int64_t delta = finding->figures.delta;

    if (cause->row.status == CGD_ADDED || cause->row.status == CGD_REMOVED) {
        cgd_put(sink, cause->row.status == CGD_ADDED ? "is new" : "is gone");
        return;
    }
    if (cgd_is_counted(cause) && cause->calls[CGD_BASE] != 0 && cause->calls[CGD_CAND] != 0) {
        const int64_t before = cgd_cost_of_one(cause, &finding->share, CGD_BASE);
        const int64_t after = cgd_cost_of_one(cause, &finding->share, CGD_CAND);
        const uint64_t step = cgd_magnitude(cgd_clamped_sum(after, -before));
        const uint64_t halves =
            cgd_scale(cgd_scale(step, cause->calls[CGD_CAND], 1), 2, cgd_magnitude(delta));

        /* The price of a call tells the story only if it comes to about the finding. It may not,
         * with recursion, or if its callees changed too. */
        if ((after > before) == (delta > 0) && halves >= 1 && halves < 4) {
            cgd_print(sink, "costs %f a call, was %f", after, before);
            return;
        }
    }
    cgd_put(sink, delta > 0 ? "costs more" : "costs less");
}

/* The library's function that the user's own calls, and what it does anew, if that is much. */
static void put_library_story(const cgd_sink *sink, const cgd_page *page,
                              const cgd_finding *finding, const cgd_cause *callee)
{
    cgd_cause entry = {.row = finding->cause.row, .calls = {1, 1}};

    if (finding->depth > 1) {
        (void)cgd_path_at(page->d, &finding->cause, finding->depth - 2, &entry.row);
    }
    put_callee_story(sink, page, &entry, finding->figures.delta > 0);
    if (callee != NULL && cgd_is_counted(callee) &&
        cgd_is_part_of((int64_t)callee->calls[CGD_CAND] - (int64_t)callee->calls[CGD_BASE], 4,
                       (int64_t)callee->calls[CGD_BASE])) {
        cgd_put(sink, finding->depth > 1 ? ", where " : ", which");
        if (finding->depth > 1) {
            cgd_put_name(sink, page, &finding->cause.row, cgd_name_width(page));
        }
        cgd_put(sink, " ");
        put_callee_story(sink, page, callee, callee->calls[CGD_CAND] > callee->calls[CGD_BASE]);
    }
}

static bool were_edits_weighed(const cgd_page *page)
{
    cgd_note note;

    for (size_t at = 0; cgd_note_at(page->d, at, &note); at++) {
        if (note.kind == CGD_NOTE_NO_LINES || note.kind == CGD_NOTE_LINES_DROPPED) {
            return false;
        }
    }
    return page->summary->options->diff != NULL && page->summary->scale == 0;
}

void cgd_put_story(const cgd_sink *sink, const cgd_findings *findings, const cgd_finding *finding)
{
    const cgd_page *const page = findings->page;
    cgd_cause callee;
    const bool has_callee = finding->cause.runs[CGD_BASE] && finding->cause.runs[CGD_CAND] &&
                            find_callee(findings, finding, &callee);

    if (finding->depth > 0) {
        put_library_story(sink, page, finding, has_callee ? &callee : NULL);
    } else if (has_callee) {
        put_callee_story(sink, page, &callee, finding->figures.delta > 0);
    } else {
        put_own_story(sink, finding);
    }
    if (!finding->is_edit) {
        cgd_put(sink, were_edits_weighed(page) ? " (no edit explains it)" : "");
    } else if (!finding->place.is_exact) {
        cgd_put(sink, " (an estimate, as memory ran out)");
    }
}

void cgd_put_suspects(const cgd_sink *sink, const cgd_page *page, const char *before,
                      const char *after)
{
    cgd_edit edit;
    size_t count = 0;

    for (; cgd_suspect_at(page->d, count, &edit); count++) {
        if (count < MOST_SUSPECTS) {
            cgd_print(sink, count == 0 ? "%sSuspects for what no edit explains: " : ", ", before);
            cgd_put_place(sink, edit.file, edit.first, edit.last);
        }
    }
    cgd_print(sink, count > MOST_SUSPECTS ? " and %u more" : "", count - MOST_SUSPECTS);
    cgd_print(sink, count > 0 ? ".%s" : "", after);
}
