#include "names/regex/replacement.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "names/regex/byteset.h"
#include "names/regex/source.h"

/* Perl reads $1[0], $1{key} and $1->[0] as elements of other variables. */
static void refuse_subscript(cgd_source *source)
{
    cgd_source ahead = *source;

    if (cgd_source_accept(&ahead, '-') && !cgd_source_accept(&ahead, '>')) {
        return;
    }
    if (cgd_source_sees(&ahead, "[{")) {
        cgd_source_refuse(source, "Perl subscript; put \\ before the bracket");
    }
}

static uint16_t read_dollar(cgd_source *source)
{
    uint16_t group = 0;

    if (!cgd_source_accept(source, '&')) {
        const bool is_braced = cgd_source_accept(source, '{');
        const bool has_leading_zero = cgd_source_peek(source) == '0';

        group = cgd_source_number(source);
        if (group == 0U || has_leading_zero || (is_braced && !cgd_source_accept(source, '}'))) {
            cgd_source_refuse_variable(source);
        }
        if (is_braced) {
            return (uint16_t)(CGD_PIECE_GROUP + group);
        }
    }
    refuse_subscript(source);
    return (uint16_t)(CGD_PIECE_GROUP + group);
}

static uint16_t read_escape(cgd_source *source)
{
    const int escaped = cgd_source_take_escaped(source);

    /* With a second digit it would be an octal escape. */
    if (escaped >= '1' && escaped <= '9' && !cgd_byte_is_digit(cgd_source_peek(source))) {
        refuse_subscript(source);
        return (uint16_t)(CGD_PIECE_GROUP + (unsigned)(escaped - '0'));
    }
    return cgd_source_unescape(source, escaped);
}

static uint16_t read_piece(cgd_source *source)
{
    const int byte = cgd_source_begin(source);

    if (!source->interpolates) {
        /* Between single quotes the only escape left is the doubled backslash. */
        if (byte == '\\' && *source->next == '\\') {
            (void)cgd_source_take_escaped(source);
        }
        return (uint16_t)byte;
    }
    if (byte == '$') {
        return read_dollar(source);
    }
    if (byte == '\\') {
        return read_escape(source);
    }
    if (byte == '@' && cgd_source_sees(source, "+-")) {
        cgd_source_refuse_variable(source);
    }
    cgd_source_check_array(source, byte);
    return (uint16_t)byte;
}

uint16_t cgd_replacement_read(cgd_replacement *replacement, cgd_arena *arena, cgd_source *source)
{
    const size_t most_pieces = (size_t)(source->end - source->next);
    const char *highest_use = source->next;
    uint16_t highest = CGD_PIECE_GROUP;

    replacement->count = 0;
    replacement->pieces = cgd_arena_take(arena, most_pieces * sizeof *replacement->pieces);
    if (replacement->pieces == NULL) {
        cgd_source_refuse_memory(source);
        return 0;
    }
    while (cgd_source_peek(source) != CGD_SOURCE_END) {
        const uint16_t piece = read_piece(source);

        replacement->pieces[replacement->count++] = piece;
        if (piece > highest) {
            highest = piece;
            highest_use = source->token;
        }
    }
    source->token = highest_use;
    return (uint16_t)(highest - CGD_PIECE_GROUP);
}
