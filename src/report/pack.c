/* Turns a finished comparison into the bytes that model.h describes. */
#include "base/hash.h"
#include "base/mem.h"
#include "base/span.h"
#include "report/findings.h"
#include "report/notes.h"
#include "report/report.h"
#include "report/verdicts.h"
#include "report/writers.h"

/* A finding is kept if it is this share of the first. */
#define KEPT_SHARE 5U

/* The loader's work moves a little with any change to a program. In a benchmark that passed, a
 * finding in such code is kept only if it is this share of the total. */
#define SYSTEM_SHARE 50U

typedef struct {
    cgd_page page;
    size_t texts; /* that have been written */
    cgd_facts facts;
    cgd_verdict verdict; /* that decides */
    cgd_findings findings;
    cgd_finding finding;
    size_t kept[CGD_KEPT_FINDINGS]; /* the places of those that are */
    bool has_system_finding;        /* that is not */
} packer;

static void take_result(packer *pack)
{
    const cgd_page *const page = &pack->page;
    const cgd_summary *const summary = page->summary;
    cgd_facts *const facts = &pack->facts;
    cgd_figures lead;
    cgd_note note;

    cgd_gated_total(page->d, summary->lead_event, &lead);
    memcpy(facts->lead, lead.cost, sizeof facts->lead);
    facts->lead_key = cgd_hash(cgd_event_name(page->d, summary->lead_event));
    facts->noise = summary->noise;
    facts->outcome = summary->outcome;
    facts->has_limits = cgd_deciding_verdict(page, &pack->verdict);
    facts->is_over_budget =
        summary->outcome == CGD_EXCEEDED && pack->verdict.scope == CGD_SCOPE_BUDGET;
    facts->has_dropped = summary->outcome == CGD_EXCEEDED && pack->verdict.scope == CGD_SCOPE_DROP;
    facts->is_alone = summary->is_alone || facts->presence == CGD_ONLY_CAND;
    facts->is_significant = summary->significant && !facts->is_alone;
    facts->is_absorbed = summary->is_absorbed;
    for (size_t at = 0; cgd_note_at(page->d, at, &note); at++) {
        facts->is_untouched |= note.kind == CGD_NOTE_DIFF_UNMATCHED;
    }
}

static void take_findings(packer *pack)
{
    cgd_facts *const facts = &pack->facts;

    cgd_list_findings(&pack->findings, &pack->page);
    facts->total = pack->findings.total;
    if (!cgd_is_notable(facts) || facts->is_alone) {
        return;
    }
    for (size_t at = 0; facts->finding_count < CGD_KEPT_FINDINGS &&
                        cgd_finding_at(&pack->findings, at, KEPT_SHARE, &pack->finding);
         at++) {
        const cgd_finding *const finding = &pack->finding;
        const cgd_kept_finding kept = {pack->findings.leads[at].key, finding->figures,
                                       finding->place.first, finding->place.last};

        if (finding->is_system && facts->outcome == CGD_PASSED &&
            !cgd_is_part_of(finding->figures.delta, SYSTEM_SHARE, facts->total.cost[CGD_BASE])) {
            pack->has_system_finding = true;
        } else {
            pack->kept[facts->finding_count] = at;
            facts->findings[facts->finding_count++] = kept;
        }
    }
}

static void put_standing(const cgd_sink *sink, const packer *pack)
{
    const cgd_run *const run = pack->page.run;

    if (run->presence == CGD_UNREADABLE) {
        cgd_print(sink, "ERROR: %q", run->error);
    } else if (run->lacks_a_side) {
        cgd_print(sink, CGD_FAILED "the %s",
                  run->presence == CGD_ONLY_BASE
                      ? "candidate is missing (--allow-missing permits that)"
                      : "base is missing (--require-base asks for one)");
    } else if (pack->facts.outcome != CGD_PASSED) {
        cgd_put_verdict(sink, &pack->page, &pack->verdict);
    } else if (!pack->page.has_rows) {
        cgd_put(sink, run->presence == CGD_ONLY_BASE ? "gone" : "new");
    } else if (pack->has_system_finding && pack->facts.finding_count == 0) {
        cgd_put(sink, "in system code");
    }
}

static void end_text(const cgd_sink *sink, packer *pack)
{
    cgd_put_repeated(sink, '\0', 1);
    pack->texts++;
}

/* In their order, as far as there are any. */
static void put_texts(const cgd_sink *sink, packer *pack)
{
    const cgd_page *const page = &pack->page;
    cgd_finding *const finding = &pack->finding;

    put_standing(sink, pack);
    end_text(sink, pack);
    end_text(sink, pack); /* it is no step */
    if (page->d == NULL) {
        return;
    }
    cgd_put_event(sink, page, pack->findings.event);
    end_text(sink, pack);
    cgd_put_notes(sink, page, true, "", "\n");
    end_text(sink, pack);
    if (cgd_is_notable(&pack->facts)) {
        cgd_put_suspects(sink, page, "", "");
    }
    end_text(sink, pack);
    for (size_t at = 0; at < pack->facts.finding_count; at++) {
        (void)cgd_finding_at(&pack->findings, pack->kept[at], KEPT_SHARE, finding);
        cgd_print(sink, finding->is_system ? "" : "%T",
                  cgd_path_in_repository(page, finding->place.file));
        end_text(sink, pack);
        cgd_put_heading(sink, page, finding);
        end_text(sink, pack);
        cgd_put_story(sink, &pack->findings, finding);
        end_text(sink, pack);
    }
}

/* The first style for people, which all such formats share names with; NULL if there is none. */
static const cgd_style *style_for_people(const cgd_plan *plan)
{
    for (size_t target = 0; target < plan->target_count; target++) {
        if (cgd_is_for_people(plan, target)) {
            return &plan->targets[target].style;
        }
    }
    return NULL;
}

/* Gives whether the benchmark is notable. */
static bool put_facts_and_texts(const cgd_sink *sink, const cgd_page *blank)
{
    const cgd_run *const run = blank->run;
    packer pack;

    memset(&pack, 0, sizeof pack); /* its padding too, as the facts are sent as bytes */
    pack.page = *blank;
    pack.facts.presence = run->presence;
    pack.facts.lacks_a_side = run->lacks_a_side;
    if (run->d != NULL) {
        take_result(&pack);
    }
    pack.facts.outcome = run->lacks_a_side ? CGD_EXCEEDED : pack.facts.outcome;
    if (run->d != NULL && blank->style != NULL) {
        cgd_choose_names(&pack.page, CGD_MOST_FINDINGS);
        take_findings(&pack);
    }
    sink->write(sink->context, (const char *)&pack.facts, sizeof pack.facts);
    if (blank->style != NULL) {
        put_texts(sink, &pack);
    }
    cgd_put_repeated(sink, '\0', CGD_TEXT_PARTS - pack.texts);
    return cgd_is_notable(&pack.facts);
}

void cgd_pack(const cgd_plan *plan, const cgd_run *run, const cgd_sink *sink)
{
    const cgd_page page = {.style = style_for_people(plan),
                           .d = run->d,
                           .run = run,
                           .summary = run->d != NULL ? cgd_result(run->d) : NULL,
                           .is_in_suite = plan->shape == CGD_SUITE,
                           .has_rows =
                               run->d != NULL && (run->presence == CGD_COMPARED || plan->is_alone)};
    const bool is_notable = put_facts_and_texts(sink, &page);
    /* The rest would not be shown, or is written from the comparison itself. */
    const bool has_details = page.has_rows && (is_notable || page.summary->options->all) &&
                             page.is_in_suite != (plan->series != NULL);

    for (size_t target = 0; target < plan->target_count; target++) {
        cgd_page part = page;

        part.style = &plan->targets[target].style;
        if (has_details || !cgd_is_for_people(plan, target)) {
            cgd_write_part(sink, &part);
        }
        cgd_put_repeated(sink, '\0', 1);
    }
}
