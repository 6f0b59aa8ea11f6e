/* The findings on the lines of a request: GitHub's workflow commands, and GitLab's Code Quality
 * report. Each has an entry for the verdict, unless it passed, and one for each group. */
#include "base/arith.h"
#include "base/escape.h"
#include "base/hash.h"
#include "base/span.h"
#include "report/summary.h"
#include "report/writers.h"

/* GitHub shows ten errors and ten notices of a step, and drops the rest without a word. */
#define MOST_GROUPS 9U

typedef struct {
    const cgd_group *group; /* NULL for the verdict */
    const char *file;       /* empty if it has none in the repository */
    size_t first;
    size_t last;
    bool is_error;
} annotation;

/* A saving beside the rise that failed a limit is not to blame. */
static bool broke_a_limit(const cgd_report *report, const cgd_group *group)
{
    for (size_t at = 0; at < report->count; at++) {
        const cgd_facts *const facts = &report->benchmarks[at].facts;
        const cgd_kept_finding *const member = cgd_group_member(group, &report->benchmarks[at]);

        if (member != NULL && facts->outcome == CGD_EXCEEDED &&
            (member->figures.delta < 0) == facts->has_dropped) {
            return true;
        }
    }
    return false;
}

static annotation annotation_of(const cgd_report *report, const cgd_group *group)
{
    annotation entry = {group, "", 1, 1, true};

    if (group != NULL) {
        const cgd_kept_finding *const finding = &group->worst->facts.findings[group->index];

        entry.file = cgd_finding_text(group->worst, group->index, CGD_TEXT_FILE);
        entry.is_error = broke_a_limit(report, group);
        if (entry.file[0] != '\0' && finding->first > 0) {
            entry.first = finding->first;
            entry.last = cgd_larger(finding->first, finding->last);
        }
    }
    return entry;
}

static void put_message(const cgd_sink *sink, const cgd_report *report, const annotation *entry)
{
    if (entry->group != NULL) {
        cgd_put_group_line(sink, report, entry->group);
    } else {
        cgd_put_headline(sink, report);
    }
}

/* The runner ends a property at ',' and the properties at "::", and decodes these in turn. */
static void put_command(const cgd_sink *sink, const cgd_report *report, const annotation *entry)
{
    static const cgd_swap in_property[] = {{':', "%3A"}, {',', "%2C"}, {'%', "%25"}, {0, ""}};
    cgd_escaper escaper;

    cgd_put(sink, entry->is_error ? "::error " : "::notice ");
    if (entry->file[0] != '\0') {
        cgd_put(sink, "file=");
        cgd_put(cgd_escaper_begin(&escaper, sink, in_property), entry->file);
        cgd_print(sink, ",line=%u,endLine=%u,", entry->first, entry->last);
    }
    cgd_put(sink, "title=cgdelta::");
    put_message(cgd_escaper_begin(&escaper, sink, &in_property[2]), report, entry);
    cgd_put(sink, "\n");
}

/* GitLab needs a path for each. It hides what the target branch has under the same fingerprint, so
 * that depends on the figure too. */
static void put_issue(const cgd_sink *sink, const cgd_report *report, const annotation *entry)
{
    const cgd_facts *const facts =
        &(entry->group != NULL ? entry->group->worst : cgd_ranked_benchmark(report, 0))->facts;
    const uint64_t key = entry->group != NULL ? facts->findings[entry->group->index].key + 1 : 0;
    cgd_escaper escaper;
    const cgd_sink *const string = cgd_escape_json(&escaper, sink);

    cgd_put(sink, "\n  {\"description\": \"");
    put_message(string, report, entry);
    cgd_print(sink,
              "\", \"check_name\": \"cgdelta\", \"fingerprint\": \"%d\", \"severity\": \"%s\", "
              "\"location\": {\"path\": \"",
              (int64_t)(cgd_hash_pair(key, (uint64_t)facts->total.delta) >> 1),
              entry->is_error ? "major" : "info");
    cgd_put(string, entry->file[0] != '\0' ? entry->file : ".");
    cgd_print(sink, "\", \"lines\": {\"begin\": %u, \"end\": %u}}}", entry->first, entry->last);
}

void cgd_end_annotations(const cgd_sink *sink, const cgd_report *report, cgd_format format)
{
    const bool is_gitlab = format == CGD_FORMAT_CODEQUALITY;
    const bool has_verdict =
        report->has_failed || cgd_is_trouble(&cgd_ranked_benchmark(report, 0)->facts);
    cgd_group groups[MOST_GROUPS];
    const size_t count = cgd_list_groups(report, groups, MOST_GROUPS);

    cgd_put(sink, is_gitlab ? "[" : "");
    for (size_t at = 0; at < count + has_verdict; at++) {
        const annotation entry = annotation_of(report, at < count ? &groups[at] : NULL);

        if (is_gitlab) {
            cgd_put(sink, at > 0 ? "," : "");
            put_issue(sink, report, &entry);
        } else {
            put_command(sink, report, &entry);
        }
    }
    cgd_put(sink, is_gitlab ? "\n]\n" : "");
}
