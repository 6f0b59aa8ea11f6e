/* The parts of a demangled C++ or Rust name. Any text is safe, and takes linear time.
 *
 *     bool ns::table<int>::find[abi:v2]<char>(char const*) const [clone .cold]
 *          |               |                 |                  |
 *          start           leaf              parameters         tail
 */
#ifndef CGD_NAMES_SHORT_PARTS_H
#define CGD_NAMES_SHORT_PARTS_H

#include "cgdelta.h"

/* Offsets in the name. A part that is missing is empty. */
typedef struct {
    size_t start;      /* of the qualified name; before it is the return type */
    size_t leaf;       /* the last segment */
    size_t parameters; /* with the qualifiers after them */
    size_t tail;
    size_t named;      /* how many segments are CGD_SEGMENT_NAMED */
    cgd_span own_name; /* the last of those, without its tags and template arguments */
} cgd_name_parts;

/* False for text of another shape, such as "(below main)": all of it is then the leaf. */
bool cgd_parse_name(cgd_span name, cgd_name_parts *parts);

/* Past an anonymous or inline namespace and its "::", if one starts at `at`. */
size_t cgd_past_silent_scope(cgd_span name, size_t at);

typedef enum {
    CGD_SEGMENT_NAMED,
    CGD_SEGMENT_CLOSURE, /* means little without the function around it */
    CGD_SEGMENT_SILENT   /* an anonymous or inline namespace, or a lambda's operator() */
} cgd_segment_kind;

/* What stands between one "::" and the next. */
typedef struct {
    size_t stem_end; /* before its tags and template arguments */
    size_t parameters;
    size_t end;
    bool is_scope; /* "::" follows, and more after that */
    cgd_segment_kind kind;
} cgd_segment;

/* `segment->kind` must hold the kind of the segment before, or CGD_SEGMENT_NAMED. */
void cgd_read_segment(cgd_span name, size_t at, cgd_segment *segment);

bool cgd_starts_closure(cgd_span text);

/* ---- Stepping over words and brackets. Offsets go in and come out, up to the length. ---- */

bool cgd_is_word_byte(char c);
bool cgd_is_opener(char c);

/* Which of the word list stands at `at`, from 1; 0 if none does. */
uint32_t cgd_word_here(cgd_span name, size_t at, const char *words);

/* Past a word, or past "operator" and its symbol. */
size_t cgd_past_word(cgd_span name, size_t at);

/* From an opening bracket, past the one that closes it; the length if none does. */
size_t cgd_past_brackets(cgd_span name, size_t at);

/* Past the ABI tag, template arguments, or parameters and qualifiers at `at`, if there are any. */
size_t cgd_past_attachment(cgd_span name, size_t at);

/* The comma or closing bracket that ends the argument at `at`. */
size_t cgd_argument_end(cgd_span name, size_t at);

#endif
