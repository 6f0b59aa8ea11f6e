#include "names/short/short.h"

#include "base/mem.h"
#include "base/put.h"
#include "base/span.h"
#include "names/short/form.h"
#include "names/short/parts.h"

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
    for (uint64_t marks = writer->marks; marks != 0; marks >>= CGD_MARK_BITS) {
        const size_t at = (size_t)(marks & CGD_MARK_MASK) / 2 - 1;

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
    return segment->is_scope && !short_has_mark(writer, at, segment->end + 2, CGD_MARK_EXACT) &&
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
    short_writer writer = {sink, name, form >> CGD_FORM_MARKS_SHIFT, 0};
    const size_t wanted = 2 + (size_t)(form & CGD_FORM_SCOPES);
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
