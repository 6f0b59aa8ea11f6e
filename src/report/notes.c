#include "report/notes.h"

#include "base/span.h"

#define WITH(feature, text) (CGD_WITH_##feature ? (text) : "")

#define HAS_WARNINGS (CGD_WITH_LIMITS || CGD_WITH_CAUSES || CGD_WITH_CAPTURES)
#define HAS_SIDED_NOTES (CGD_WITH_VALGRIND || CGD_WITH_TEXT || CGD_WITH_CAUSES)

/* A first '!' makes a warning, which bears on how far the verdict can be trusted. '@' stands for
 * the side, '%' for the next subject, '$' for the next creator, '#' for advice on memory, '*' for a
 * share, and a last '+' for a count of further rows. */
static const char *wording_on_profiles(const cgd_note *note)
{
    switch (note->kind) {
    case CGD_NOTE_CUT_OFF:
        return WITH(TEXT,
                    "a report leaves out the cost below its cut-off; raw profiles give exact rows");
    case CGD_NOTE_DIFF_CUT_OFF:
        return WITH(TEXT,
                    "this diff leaves out changes below its cut-off; raw profiles give exact rows");
    case CGD_NOTE_STOPS_EARLY:
        return WITH(TEXT, "the @ report stops before its stated cut-off; was it cut short?");
    case CGD_NOTE_STATED_TOTAL:
        return WITH(VALGRIND,
                    "the @ states a total that is not the sum of its costs; the sum is used");
    case CGD_NOTE_NOT_TERMINATED:
        return WITH(VALGRIND,
                    "the @ was dumped before its program ended; are later parts missing?");
    case CGD_NOTE_UNNAMED_ID:
        return WITH(VALGRIND, "the @ uses an id that it never names; it is read as ???");
    case CGD_NOTE_TOOLS:
        return WITH(TEXT, "the sides come from different tools or versions: $ and $");
    case CGD_NOTE_CACHES:
        return WITH(TEXT, "the sides have different cache settings");
    case CGD_NOTE_EVENTS:
        return "the sides have different events; those on one side only are not compared";
    case CGD_NOTE_CYCLES:
        return WITH(CAUSES, "a cycle of calls leaves only bounds for %+");
    case CGD_NOTE_NO_LIMIT:
        return WITH(LIMITS, "!no limit applies, as no GLOB matches this benchmark");
    case CGD_NOTE_MANGLED:
        return WITH(VALGRIND, "the @ has mangled C++ names; pipe it through c++filt to read them");
    case CGD_NOTE_OTHER_CPU:
        return WITH(
            NAMES,
            "the C library chose other variants of its functions, so the machines seem to differ");
    case CGD_NOTE_PATHS:
        return WITH(NAMES, "the base's % and the candidate's % are taken as the same folder");
    default:
        return "";
    }
}

static const char *wording_on_captures_and_calls(const cgd_note *note)
{
    switch (note->kind) {
    case CGD_NOTE_SAMPLED:
        if (CGD_WITH_CAPTURES && note->figure == 0) {
            return "these are samples, of too few functions to tell the machine's speed by; a row "
                   "must stand out whether or not that changed";
        }
        return WITH(CAPTURES, "these are samples, so the candidate is scaled: its typical function "
                              "costs * of the base's. An even slowdown cannot be seen this way");
    case CGD_NOTE_OTHER_EVENTS:
        return WITH(CAPTURES, "the @ also has samples of other events; --show all shows them");
    case CGD_NOTE_LOST_SAMPLES:
        return WITH(CAPTURES, "!perf lost some samples of the @, so its costs are too low; record "
                              "with a lower -F or a larger -m");
    case CGD_NOTE_STACK_LOST:
        return WITH(CAPTURES, "the @ log loses track of its callers in places, so figures with "
                              "callees have bounds; --symbols and -d in_asm may help");
    case CGD_NOTE_BLOCKS_FORGOTTEN:
        return WITH(
            CAPTURES,
            "the @ log has more blocks of code than fit, so its total has bounds; raise --memory");
    case CGD_NOTE_RECORDER_FULL:
        return WITH(CAPTURES, "!the @'s recorder was full, so some cost is not in its own "
                              "function; raise CGD_RECORDER_CALLS or CGD_RECORDER_DEPTH");
    case CGD_NOTE_ONE_SIDED:
        return WITH(CAUSES, "!the pattern % matches in the @ alone");
    case CGD_NOTE_NO_LINES:
        return WITH(CAUSES, "!the @ has no line numbers, so edits cannot be named; build with -g");
    case CGD_NOTE_OLD_SNAPSHOT:
        return WITH(CAUSES, "!the @ is a snapshot without lines, so edits are judged from the "
                            "other side alone; store it again with this release");
    case CGD_NOTE_DIFF_UNMATCHED:
        return WITH(CAUSES, "!" CGD_DIFF_UNMATCHED);
    case CGD_NOTE_WHOLE_FILES:
        return WITH(CAUSES, "!the diff is too large for its hunks to be kept, so each edit is a "
                            "whole file; raise --memory");
    case CGD_NOTE_LINES_DROPPED:
        return WITH(
            CAUSES,
            "!not all lines fit in memory, so some cost has no line or edit; raise --memory");
    case CGD_NOTE_NONE_IGNORED:
        return WITH(CAUSES, "!no function matches the pattern %");
    case CGD_NOTE_CALLS_DROPPED:
        return WITH(CAUSES, "not all calls fit in memory, so cost that could not be traced stays "
                            "where it landed; raise --memory");
    default:
        return "";
    }
}

/* In three parts, as a small build would pay for one table of all kinds. */
static const char *wording_of(const cgd_note *note)
{
    switch (note->kind) {
    case CGD_NOTE_NAMES_TOO_LONG:
        return "names over 32K are shown shortened";
    case CGD_NOTE_NAMES_SHORTENED:
        return "long names are shown shortened; #";
    case CGD_NOTE_RENAMES_UNSOUGHT:
        return WITH(NAMES, "memory ran out, so some cheap renames were not sought; #");
    case CGD_NOTE_NAMES_DROPPED:
        return "memory ran out, so some names are dropped; #";
    case CGD_NOTE_FIGURES_DROPPED:
        return "memory ran out, so some names are dropped and some figures are bounds; #";
    default:
        return note->kind < CGD_NOTE_SAMPLED ? wording_on_profiles(note)
                                             : wording_on_captures_and_calls(note);
    }
}

static bool is_warning(const cgd_note *note)
{
    return HAS_WARNINGS && wording_of(note)[0] == '!';
}

void cgd_put_memory_advice(const cgd_sink *sink, uint64_t size)
{
    const uint64_t kibibytes = size >> 10;

    cgd_put(sink, "--memory ");
    cgd_put_integer(sink, (int64_t)(kibibytes < 1024 ? kibibytes : kibibytes >> 10));
    cgd_put(sink, kibibytes < 1024 ? "K would do" : "M would do");
}

void cgd_put_note(const cgd_sink *sink, const cgd *d, size_t index, cgd_text_writer put_name)
{
    cgd_note note;
    const cgd_span *subject = note.subjects;

    (void)cgd_note_at(d, index, &note);
    for (const char *at = wording_of(&note) + is_warning(&note); *at != '\0'; at++) {
        if (HAS_SIDED_NOTES && *at == '@') {
            cgd_put(sink, note.side == CGD_BASE ? "base" : "candidate");
        } else if (CGD_WITH_CAPTURES && *at == '*') {
            cgd_put_ratio(sink, note.figure);
        } else if (*at == '#') {
            cgd_put_memory_advice(sink, note.figure);
        } else if (CGD_WITH_TEXT && *at == '$') { /* a creator, which is safe anywhere */
            cgd_put_span(sink,
                         subject->length > 0 ? *subject : cgd_span_of("cachegrind or unnamed"));
            subject++;
        } else if (CGD_WITH_CAUSES && *at == '+' && at[1] == '\0') {
            cgd_print(sink, note.figure > 0 ? " and %n" : "", (size_t)note.figure, "more row");
        } else if (CGD_WITH_CAUSES + CGD_WITH_NAMES > 0 && *at == '%') {
            put_name(sink, *subject++);
        } else {
            cgd_put_repeated(sink, *at, 1);
        }
    }
}

static void put_ascii(const cgd_sink *sink, cgd_span text)
{
    for (size_t at = 0; at < text.length; at++) {
        const char byte = text.text[at];

        cgd_put_repeated(sink, (char)(byte >= ' ' && byte <= '~' ? byte : '?'), 1);
    }
}

void cgd_write_note(const cgd *d, size_t index, const cgd_sink *sink)
{
    cgd_put_note(sink, d, index, put_ascii);
}

/* In a suite, a new benchmark needs no limit, and one that did not change needs no lines. */
static bool is_left_out(const cgd_page *page, const cgd_note *note)
{
    const bool is_of_lines = note->kind == CGD_NOTE_NO_LINES || note->kind == CGD_NOTE_OLD_SNAPSHOT;

    return page->is_in_suite && (note->kind == CGD_NOTE_DIFF_UNMATCHED ||
                                 (note->kind == CGD_NOTE_NO_LIMIT && !page->has_rows) ||
                                 (is_of_lines && !page->summary->significant));
}

void cgd_put_notes(const cgd_sink *sink, const cgd_page *page, bool warnings, const char *before,
                   const char *after)
{
    cgd_note note;

    for (size_t at = 0; cgd_note_at(page->d, at, &note); at++) {
        if (is_warning(&note) == warnings && !(CGD_WITH_CAUSES && is_left_out(page, &note))) {
            cgd_put(sink, before);
            cgd_put_note(sink, page->d, at, cgd_put_quoted);
            cgd_put(sink, after);
        }
    }
    if (CGD_WITH_CAUSES && warnings && page->summary->is_absorbed) {
        cgd_print(sink,
                  "%sthe total is level because a rise and a saving cancel; if the saving is idle "
                  "time, leave it out with --ignore%s",
                  before, after);
    }
}
