/* The one verdict on a whole report, for people: a headline, and under it each edit or cause with
 * the benchmarks that it moved. All of it has marks. */
#ifndef CGD_REPORT_SUMMARY_H
#define CGD_REPORT_SUMMARY_H

#include "base/limit.h"
#include "report/model.h"

#define CGD_NOTHING_COMPARED "nothing was compared, as no benchmark has both a base and a candidate"

/* A benchmark's name, or "v1 -> v2" for a step. */
void cgd_put_title(const cgd_sink *sink, const cgd_measured *benchmark);

/* The same in a list, where a step has the operand that it leads to, and its worst benchmark. */
void cgd_put_entry_name(const cgd_sink *sink, const cgd_measured *benchmark);

/* The size of its change, as a share of its base. */
cgd_ratio cgd_relative_change(const cgd_facts *facts);

/* "FAILED: 2 of 5 benchmarks grew by more than 1%". */
void cgd_put_headline(const cgd_sink *sink, const cgd_report *report);

/* What follows the headline: paragraphs, each after an empty line. Lines of a list start with
 * `bullet`, and a list has at most `most` of them. */
void cgd_put_summary(const cgd_sink *sink, const cgd_report *report, const char *bullet,
                     size_t most);

/* All the findings that have one key. */
typedef struct {
    const cgd_measured *worst; /* of the benchmarks that have it */
    size_t index;              /* among that one's findings */
} cgd_group;

/* Lists at most `most` groups: first those that lead a benchmark, worst first. Gives their number.
 */
size_t cgd_list_groups(const cgd_report *report, cgd_group *groups, size_t most);

/* The benchmark's finding in that group, or NULL. */
const cgd_kept_finding *cgd_group_member(const cgd_group *group, const cgd_measured *benchmark);

/* "print.c:327-340, in print_number: now calls ... (+9.0%, +2,983 instructions in print, and 1
 * more)". */
void cgd_put_group_line(const cgd_sink *sink, const cgd_report *report, const cgd_group *group);

#endif
