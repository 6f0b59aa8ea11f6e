#include "names/short/short.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/put.h"
#include "base/sort.h"
#include "base/span.h"
#include "names/short/parts.h"

/* The fields of a cgd_short_form, from its lowest bit:
 *
 *     3 bits       scopes shown beyond the first
 *     5 bits       how often it was lengthened, which bounds the work of choosing it
 *     4 * 14 bits  marks, newest first
 *
 * A mark is a place where the name differs from a like one: twice its offset plus two, or 0 for
 * none. The argument there is shown, with those that enclose it, but without their scopes. A mark
 * that is also MARK_EXACT shows the scope that it falls in. */
#define FORM_SCOPES 0x07U
#define FORM_STEP 0x08U
#define FORM_STEPS 0xF8U
#define FORM_MARKS_SHIFT 8U

#define MARK_BITS 14U
#define MARK_MASK 0x3FFFU
#define MARK_EXACT 1U

/* ---- Writing a form ---- */

/* Each bracket entered is scanned anew. Past this many the rest is copied, to keep time linear. */
#define SHORT_MOST_BRACKETS 64U

/* To shorten in place, nothing here reads behind what it has written, or writes more than it has
 * passed unless the form has marks. */
typedef struct {
    const cgd_sink *sink;
    cgd_span name;
    uint64_t marks;
    uint32_t brackets;
} short_writer;

/* Is there a mark with all of `flags` in [from, to)? */
static bool short_has_mark(const short_writer *writer, size_t from, size_t to, uint32_t flags)
{
    for (uint64_t marks = writer->marks; marks != 0; marks >>= MARK_BITS) {
        const size_t at = (size_t)(marks & MARK_MASK) / 2 - 1;

        if (at >= from && at < to && (marks & flags) == flags) {
            return true;
        }
    }
    return false;
}

static size_t short_copy(const short_writer *writer, size_t from, size_t to)
{
    cgd_put_span(writer->sink, cgd_after(cgd_before(writer->name, to), from));
    return to;
}

/* From a list's opening bracket or comma, up to the next argument that has a mark. */
static size_t short_skip_arguments(const short_writer *writer, cgd_span name, size_t at)
{
    const size_t first = short_copy(writer, at, at + 1 + (cgd_at(name, at + 1) == ' '));
    size_t end = cgd_argument_end(name, first);

    if (end == first || short_has_mark(writer, at, end + 1, 0)) {
        return first;
    }
    do {
        at = end;
        end = cgd_at(name, at) == ',' ? cgd_argument_end(name, at + 1) : at;
    } while (end > at && !short_has_mark(writer, at, end + 1, 0));
    if (writer->marks == 0 && at - first <= 3) {
        return short_copy(writer, first, at);
    }
    cgd_put(writer->sink, "...");
    return at;
}

/* A scope is kept for a mark, and so is a closure, with the function that it is in. */
static bool short_drops_scope(const short_writer *writer, size_t at, const cgd_segment *segment)
{
    return segment->is_scope && !short_has_mark(writer, at, segment->end + 2, MARK_EXACT) &&
           !short_has_mark(writer, segment->stem_end, segment->end, 0) &&
           segment->kind != CGD_SEGMENT_CLOSURE &&
           !cgd_starts_closure(cgd_after(writer->name, segment->end + 2));
}

/* Writes from `at` to `end`, without the scopes and arguments that no mark asks for. */
static void short_put_pruned(short_writer *writer, size_t at, size_t end)
{
    const cgd_span name = cgd_before(writer->name, end);
    bool follows_name = false;

    while (at < end && writer->brackets < SHORT_MOST_BRACKETS) {
        const char c = name.text[at];
        const size_t attached = follows_name ? cgd_past_attachment(name, at) : at;
        cgd_segment segment = {0};

        if (attached > at) {
            /* A mark just after parameters is where another name has a qualifier. */
            if (!short_has_mark(writer, at, attached + (c == '('), 0)) {
                at = attached;
                continue;
            }
            at = short_copy(writer, at, at + (c == ':' ? 2U : c == ' '));
        } else if (cgd_is_word_byte(c) || cgd_is_opener(c)) {
            cgd_read_segment(name, at, &segment);
            if (short_drops_scope(writer, at, &segment)) {
                at = segment.end + 2;
                continue;
            }
        }
        const size_t word_end = cgd_past_word(name, at);

        follows_name = word_end > at || c == '>' || c == ']' || c == '\'';
        if (word_end > at) {
            /* The standard's own names: string, ostream, string_view. */
            if (c == 'b' && cgd_word_here(writer->name, word_end, "<char, std::|") != 0 &&
                cgd_word_here(name, at, "basic_s|basic_o|basic_i|basic_f|") != 0 &&
                !short_has_mark(writer, word_end, segment.end, 0)) {
                at += sizeof "basic_" - 1;
            }
            at = short_copy(writer, at, word_end);
        } else if (c == ',' || c == '(' || (attached > at && c != '[')) {
            writer->brackets++;
            at = short_skip_arguments(writer, name, at);
        } else if (c == ' ' && cgd_at(name, at + 1) == '>') {
            at++;
        } else {
            writer->brackets += cgd_is_opener(c);
            at = short_copy(writer, at, at + 1 + (c == ':' && at + 1 < end));
        }
    }
    (void)short_copy(writer, at, end);
}

/* Rust's "<a::Parser>", which reads as well without its brackets. */
static bool short_is_bracketed_path(cgd_span name, size_t at, size_t end)
{
    cgd_segment segment = {0};

    if (name.text[at++] != '<') {
        return false;
    }
    while (cgd_is_letter(cgd_at(name, at)) || cgd_at(name, at) == '_') {
        cgd_read_segment(name, at, &segment);
        if (!segment.is_scope) {
            return segment.end + 1 == end && name.text[segment.end] == '>';
        }
        at = segment.end + 2;
    }
    return false;
}

void cgd_put_short_name(const cgd_sink *sink, cgd_span name, cgd_short_form form)
{
    short_writer writer = {sink, name, form >> FORM_MARKS_SHIFT, 0};
    const size_t wanted = 2 + (size_t)(form & FORM_SCOPES);
    cgd_name_parts parts;
    cgd_segment segment = {0};
    bool has_begun = false;

    if (form == CGD_WHOLE_NAME || !cgd_parse_name(name, &parts)) {
        cgd_put_span(sink, name);
        return;
    }
    if (short_has_mark(&writer, 0, parts.start, 0)) {
        short_put_pruned(&writer, 0, parts.start);
    }
    bool is_near = parts.named <= wanted;
    const cgd_span path = cgd_before(name, writer.marks == 0 ? parts.parameters : parts.tail);

    for (size_t at = parts.start; at < path.length; at = segment.end + 2) {
        cgd_read_segment(path, at, &segment);
        const bool is_marked = short_has_mark(&writer, at, segment.end + 1, 0);

        is_near |= is_marked || (segment.kind == CGD_SEGMENT_NAMED && parts.named-- <= wanted);
        if (is_near && (is_marked || segment.kind != CGD_SEGMENT_SILENT)) {
            const size_t bracket =
                segment.end == segment.stem_end && short_is_bracketed_path(name, at, segment.end);

            cgd_put_span(sink, (cgd_span){"::", has_begun ? 2U : 0U});
            has_begun = true;
            short_put_pruned(&writer, at + bracket,
                             (is_marked ? segment.end : segment.stem_end) - bracket);
        }
    }
    /* A tail that starts with ')' is the rest of a return type. */
    if (cgd_at(name, parts.tail) != ')') {
        short_put_pruned(&writer, parts.tail, name.length);
    }
}

static void short_overwrite(void *next, const char *text, size_t length)
{
    char **const to = next;

    memmove(*to, text, length);
    *to += length;
}

size_t cgd_shorten_in_place(char *name, size_t length)
{
    char *end = name;
    const cgd_sink sink = {short_overwrite, &end};

    cgd_put_short_name(&sink, (cgd_span){name, length}, CGD_SHORTEST);
    return (size_t)(end - name);
}

/* ---- Choosing forms ----
 *
 * Names are sorted by a hash of their short text. Each run that reads alike is lengthened by one
 * step and sorted again, until it falls apart. Texts that only share a hash get a needless step. */

static void choose_hash_write(void *context, const char *text, size_t length)
{
    cgd_hash_add(context, (cgd_span){text, length});
}

static cgd_span choose_name(const cgd_short_names *names, uint32_t index)
{
    return names->name_at(names->context, index);
}

uint32_t cgd_hash_short_name(cgd_span name, cgd_short_form form)
{
    cgd_hasher hasher;
    const cgd_sink sink = {choose_hash_write, &hasher};

    cgd_hash_begin(&hasher, 0);
    cgd_put_short_name(&sink, name, form);
    return (uint32_t)cgd_hash_end(&hasher);
}

static uint32_t choose_key(const cgd_short_names *names, uint32_t index, cgd_short_form form)
{
    return cgd_hash_short_name(choose_name(names, index), form);
}

static bool choose_key_precedes(const void *context, uint32_t left, uint32_t right)
{
    const uint32_t *const keys = context;

    return keys[left] < keys[right];
}

/* Where the run's names first differ, counted from the end of each one's return type. SIZE_MAX if
 * they do not. Each one's key is replaced by where its return type ends. */
static size_t choose_difference(const cgd_short_names *names, const cgd_heap *run)
{
    cgd_span first = {NULL, 0};
    size_t least = SIZE_MAX;

    for (size_t member = 0; member < run->count; member++) {
        const cgd_span whole = choose_name(names, run->items[member]);
        cgd_name_parts parts;

        (void)cgd_parse_name(whole, &parts);
        names->scratch[run->items[member]] = (uint32_t)parts.start;
        const cgd_span name = cgd_after(whole, parts.start);
        size_t at = 0;

        if (member == 0) {
            first = name;
            continue;
        }
        const size_t common = cgd_smaller(least, cgd_smaller(first.length, name.length));

        while (at < common && first.text[at] == name.text[at]) {
            at++;
        }
        if (at < cgd_larger(first.length, name.length)) {
            least = cgd_smaller(least, at);
        }
    }
    return least;
}

static cgd_short_form choose_add_mark(cgd_short_form form, cgd_span name, size_t at)
{
    uint64_t marks = form >> FORM_MARKS_SHIFT;
    const size_t newest = (size_t)(marks & MARK_MASK);
    const size_t newest_at = newest / 2 - 1;

    if (at >= MARK_MASK / 2 || (at == newest_at && (newest & MARK_EXACT) != 0)) {
        return CGD_WHOLE_NAME;
    }
    if (at == newest_at) {
        marks |= MARK_EXACT;
    } else {
        /* A mark further into the same argument shows all that the one before it did. */
        if (newest_at < at && (newest & MARK_EXACT) == 0 &&
            cgd_is_word_byte(name.text[newest_at]) && cgd_argument_end(name, newest_at) > at) {
            marks >>= MARK_BITS;
        }
        marks = marks << MARK_BITS | (at + 1) * 2;
    }
    return marks << FORM_MARKS_SHIFT | (form & (FORM_STEPS | FORM_SCOPES));
}

/* Takes one step for a run that reads alike. False if it needs none, or has none left. */
static bool choose_lengthen(const cgd_short_names *names, const cgd_heap *run)
{
    const uint32_t first = run->items[0];
    bool names_differ = false;
    bool scopes_differ = false;
    bool has_marks = false;
    bool has_changed = false;

    for (size_t member = 0; member < run->count; member++) {
        names_differ |=
            !cgd_equal(choose_name(names, first), choose_name(names, run->items[member]));
        has_marks |= names->forms[run->items[member]] >> FORM_MARKS_SHIFT != 0;
    }
    if (!names_differ) {
        return false;
    }
    if (!has_marks) {
        const uint32_t key = choose_key(names, first, FORM_SCOPES);

        for (size_t member = 1; member < run->count && !scopes_differ; member++) {
            scopes_differ = choose_key(names, run->items[member], FORM_SCOPES) != key;
        }
    }
    const size_t difference = scopes_differ ? 0 : choose_difference(names, run);

    for (size_t member = 0; member < run->count; member++) {
        const uint32_t index = run->items[member];
        cgd_short_form form = names->forms[index];

        has_changed |= form != CGD_WHOLE_NAME;
        if ((form & FORM_STEPS) == FORM_STEPS) {
            form = CGD_WHOLE_NAME;
        } else if (scopes_differ) {
            form += FORM_STEP + ((form & FORM_SCOPES) < FORM_SCOPES);
        } else {
            const size_t at =
                difference == SIZE_MAX ? 0 : (size_t)names->scratch[index] + difference;

            form = choose_add_mark(form + FORM_STEP, choose_name(names, index), at);
        }
        names->forms[index] = form;
        names->scratch[index] = choose_key(names, index, form);
    }
    return has_changed;
}

void cgd_choose_short_forms(const cgd_short_names *names)
{
    if (names->count == 0) {
        return;
    }
    uint32_t *const keys = names->scratch;
    const cgd_heap all = {keys + names->count, names->count, choose_key_precedes, keys};

    for (uint32_t index = 0; index < all.count; index++) {
        all.items[index] = index;
        names->forms[index] = CGD_SHORTEST;
        keys[index] = choose_key(names, index, CGD_SHORTEST);
    }
    /* A longer text may be one that another run has, so this goes on until nothing changes. */
    for (bool has_changed = true; has_changed;) {
        cgd_heap run = all;

        has_changed = false;
        cgd_sort(&all);
        while (run.items < all.items + all.count) {
            run.count = 1;
            while (run.items + run.count < all.items + all.count &&
                   keys[run.items[run.count]] == keys[run.items[0]]) {
                run.count++;
            }
            if (run.count > 1 && choose_lengthen(names, &run)) {
                cgd_sort(&run);
                has_changed = true;
            } else {
                run.items += run.count;
            }
        }
    }
}
