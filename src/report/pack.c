/* Turns a finished comparison into the bytes that model.h describes. */
#include "base/hash.h"
#include "base/mem.h"
#include "base/span.h"
#include "report/findings.h"
#include "report/report.h"
#include "report/verdicts.h"
#include "report/writers.h"

/* A finding is kept if it is this share of the first. */
#define KEPT_SHARE 5U

/* The loader's work moves a little with any change to a program. In a benchmark that passed, a
 * finding in such code is kept only if it is this share of the total. */
#define SYSTEM_SHARE 50U

typedef struct {
    const cgd_run *run;
    cgd_page page;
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
    const cgd_run *const run = pack->run;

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

static void put_finding_text(const cgd_sink *sink, packer *pack, size_t text)
{
    const size_t index = (text - CGD_TEXT_FILES) % CGD_KEPT_FINDINGS;

    if (index >= pack->facts.finding_count) {
        return;
    }
    (void)cgd_finding_at(&pack->findings, pack->kept[index], KEPT_SHARE, &pack->finding);
    if (text < CGD_TEXT_HEADINGS) {
        cgd_print(sink, pack->finding.is_system ? "" : "%T",
                  cgd_path_in_repository(&pack->page, pack->finding.place.file));
    } else if (text < CGD_TEXT_STORIES) {
        cgd_put_heading(sink, &pack->page, &pack->finding);
    } else {
        cgd_put_story(sink, &pack->findings, &pack->finding);
    }
}

static void put_text(const cgd_sink *sink, packer *pack, size_t text)
{
    if (text == CGD_TEXT_VERDICT) {
        put_standing(sink, pack);
    } else if (pack->page.d == NULL) {
        return;
    } else if (text == CGD_TEXT_EVENT) {
        cgd_put_event(sink, &pack->page, pack->findings.event);
    } else if (text == CGD_TEXT_WARNINGS) {
        cgd_put_warnings(sink, &pack->page, "", "\n");
    } else if (text == CGD_TEXT_SUSPECTS && cgd_is_notable(&pack->facts)) {
        cgd_put_suspects(sink, &pack->page, "", "");
    } else if (text >= CGD_TEXT_FILES) {
        put_finding_text(sink, pack, text);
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
static bool put_facts_and_texts(const cgd_sink *sink, const cgd_page *blank, const cgd_run *run)
{
    packer pack;

    memset(&pack, 0, sizeof pack);
    pack.run = run;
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
    for (size_t text = 0; text < CGD_TEXT_PARTS; text++) {
        if (blank->style != NULL) {
            put_text(sink, &pack, text);
        }
        cgd_put_repeated(sink, '\0', 1);
    }
    return cgd_is_notable(&pack.facts);
}

void cgd_pack(const cgd_plan *plan, const cgd_run *run, const cgd_sink *sink)
{
    cgd_page page = {.style = style_for_people(plan),
                     .d = run->d,
                     .summary = run->d != NULL ? cgd_result(run->d) : NULL,
                     .is_in_suite = plan->shape == CGD_SUITE,
                     .has_rows =
                         run->d != NULL && (run->presence == CGD_COMPARED || plan->is_alone)};
    const bool is_notable = put_facts_and_texts(sink, &page, run);
    /* The rest would not be shown, or is written from the comparison itself. */
    const bool has_details = page.has_rows && (is_notable || page.summary->options->all) &&
                             page.is_in_suite != plan->is_step;

    for (size_t target = 0; target < plan->target_count; target++) {
        page.style = &plan->targets[target].style;
        if (has_details || !cgd_is_for_people(plan, target)) {
            cgd_write_part(sink, &page, run);
        }
        cgd_put_repeated(sink, '\0', 1);
    }
}
