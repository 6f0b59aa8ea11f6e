/* The wording of the notes. */
#include "base/span.h"
#include "state.h"
#include "text/put.h"

/* In the order of cgd_note. '@' stands for the side. */
#define SIDED_NOTES                                                                                \
    "the @ report stops before its stated cut-off; was it cut short?|"                             \
    "the @ states a total that is not the sum of its costs; the sum is used|"                      \
    "the @ was dumped before its program ended; are later parts missing?|"                         \
    "the @ uses an id that it never names; it is read as ???|"

static void put_creator(const cgd_sink *sink, const cgd_origin *origin)
{
    cgd_put(sink, origin->creator[0] != '\0' ? origin->creator : "cachegrind or unnamed");
}

static void put_sided(const cgd_sink *sink, uint32_t note)
{
    cgd_span text = cgd_word_at(SIDED_NOTES, note / 2);

    cgd_put_span(sink, cgd_eat_field(&text, '@'));
    cgd_put(sink, note % 2 == CGD_BASE ? " base" : " candidate");
    cgd_put_span(sink, text);
}

static void put_memory(const cgd_sink *sink, const cgd *d)
{
    const uint64_t kibibytes = cgd_ladder_enough(d) >> 10;
    const bool is_full = d->summary.memory_full;

    if (!is_full && d->namer.longest > CGD_LONGEST_NAME) {
        cgd_put(sink, "names over 32K are shown shortened");
        return;
    }
    cgd_put(sink, is_full ? "memory ran out, so some " : "long names are shown shortened");
    if (is_full) {
        cgd_put(sink, d->ladder.full ? "names are dropped" : "cheap renames were not sought");
        cgd_put(sink, d->ladder.gave_up_figures ? " and some figures are bounds" : "");
    }
    cgd_put(sink, "; --memory ");
    cgd_put_integer(sink, (int64_t)(kibibytes < 1024 ? kibibytes : kibibytes >> 10));
    cgd_put(sink, kibibytes < 1024 ? "K would do" : "M would do");
}

void cgd_write_note(const cgd *d, size_t index, const cgd_sink *sink)
{
    uint32_t note = 0;

    while (note < CGD_NOTE_MEMORY && ((d->notes >> note & 1U) == 0 || index-- > 0)) {
        note++;
    }
    switch (note) {
    case CGD_NOTE_CUT_OFF:
        cgd_put(sink,
                "a report leaves out the cost below its cut-off; raw profiles give exact rows");
        break;
    case CGD_NOTE_DIFF_CUT_OFF:
        cgd_put(sink,
                "this diff leaves out changes below its cut-off; raw profiles give exact rows");
        break;
    case CGD_NOTE_TOOLS:
        cgd_put(sink, "the sides come from different tools or versions: ");
        put_creator(sink, &d->sides.origins[CGD_BASE]);
        cgd_put(sink, " and ");
        put_creator(sink, &d->sides.origins[CGD_CAND]);
        break;
    case CGD_NOTE_CACHES:
        cgd_put(sink, "the sides have different cache settings");
        break;
    case CGD_NOTE_EVENTS:
        cgd_put(sink, "the sides have different events; those on one side only are not compared");
        break;
    case CGD_NOTE_CYCLES:
        cgd_put(sink,
                "a cycle of calls counts some cost twice; such figures are capped at the total");
        break;
    case CGD_NOTE_NO_LIMIT:
        cgd_put(sink, CGD_WITH_CI ? "no limit applies, as no GLOB matches this scenario" : "");
        break;
    case CGD_NOTE_MEMORY:
        put_memory(sink, d);
        break;
    default:
        put_sided(sink, note - CGD_NOTE_STOPS_EARLY);
        break;
    }
}
