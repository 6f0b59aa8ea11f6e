#include "names/name.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "names/demangle.h"
#include "names/marks.h"
#include "names/noise.h"
#include "names/rules.h"
#include "state.h"

void cgd_name_begin(cgd *d, cgd_name_kind kind)
{
    cgd_namer *const namer = &d->namer;

    cgd_hash_begin(&namer->hasher, (uint32_t)kind);
    namer->kind = kind;
    namer->begun = false;
    namer->traits = 0;
    namer->unmarked = 0;
    namer->text.text = namer->buffer;
    namer->text.length = 0;
}

void cgd_name_emit(cgd_namer *namer, cgd_span text)
{
    const size_t kept = cgd_smaller(text.length, namer->capacity - namer->text.length);

    cgd_hash_add(&namer->hasher, text);
    memcpy(namer->buffer + namer->text.length, text.text, kept);
    namer->text.length += kept;
}

/* Most names are one unbroken run of their line, and are not copied. */
static void emit_last(cgd_namer *namer, cgd_span text)
{
    if (namer->text.length > 0) {
        cgd_name_emit(namer, text);
        namer->symbol = cgd_hash_end(&namer->hasher);
        return;
    }
    if (text.length == 0) {
        text = cgd_span_of("???");
    }
    namer->hasher.length = text.length;
    namer->symbol = cgd_hash_seeded(text, (uint32_t)namer->kind);
    namer->text = cgd_before(text, cgd_smaller(text.length, namer->capacity));
}

/* Emits the piece up to `limit`, less its noise, but for the last run, which it leaves in `run`.
 * Gives where it stopped, which is past `limit` if noise lay across it. */
static size_t remove_noise(cgd_namer *namer, cgd_span piece, size_t limit, cgd_span *run)
{
    cgd_noise noise;
    size_t at = 0;

    while (cgd_find_noise(namer, piece, at, limit, &noise)) {
        const cgd_span kept = {piece.text + at, noise.start - at};

        if (noise.is_recursion_mark) {
            namer->traits |= CGD_DEEPER;
        }
        if (noise.end == piece.length && noise.stand_in.length == 0) {
            *run = kept;
            return piece.length;
        }
        cgd_name_emit(namer, kept);
        cgd_name_emit(namer, noise.stand_in);
        at = noise.end;
    }
    limit = cgd_larger(at, limit);
    *run = cgd_after(cgd_before(piece, limit), at);
    return limit;
}

static bool is_unnamed(cgd_span name)
{
    uint64_t address = 0;

    if (name.text[0] == '?'
            ? !cgd_eat(&name, "???")
            : cgd_at(name, 1) != 'x' || cgd_eat_number(&name, &address) != CGD_NUMBER) {
        return false;
    }
    return name.length == 0 || name.text[0] == '\'';
}

static void conclude(cgd_namer *namer)
{
    if (namer->kind == CGD_FUNCTION) {
        if (is_unnamed(namer->text)) {
            namer->traits |= CGD_UNNAMED;
        }
        if (CGD_WITH_QUERIES && namer->callers != NULL &&
            cgd_regex_search(namer->callers, namer->text.text, namer->text.length)) {
            namer->traits |= CGD_WANTED;
        }
    }
    if (cgd_name_is_shortened(namer)) {
        namer->longest = cgd_larger(namer->longest, namer->hasher.length);
    }
    namer->symbol = (namer->symbol & ~(uint64_t)CGD_TRAITS) | namer->traits;
}

cgd_span cgd_name_feed(cgd *d, cgd_span piece, bool last)
{
    cgd_namer *const namer = &d->namer;
    const bool normalize = !d->options->no_normalize && !d->options->snapshot;
    const cgd_span nothing = cgd_after(piece, piece.length);

    if (CGD_WITH_QUERIES && namer->rules[namer->kind != CGD_FUNCTION] != NULL) {
        piece = cgd_rules_apply(d, piece, last);
    }
    if (namer->kind == CGD_OBJECT && d->options->by != CGD_BY_OBJECT) {
        /* Builds sit in different folders, so only its file name tells an object apart. */
        if (!last) {
            return cgd_after(piece, piece.length - CGD_NAME_LOOKAHEAD);
        }
        piece = cgd_after(piece, cgd_past_last(piece, '/'));
    }
    if (normalize && last && !namer->begun && namer->kind == CGD_FUNCTION &&
        cgd_at(piece, 0) == '_') {
        piece = cgd_demangle(namer, piece);
        namer->begun = namer->text.length > 0;
    }
    size_t stop = last ? piece.length : piece.length - CGD_NAME_LOOKAHEAD;
    cgd_span run = cgd_before(piece, stop);

    if (normalize) {
        stop = remove_noise(namer, piece, stop, &run);
    }
    namer->begun = true;
    if (!last) {
        cgd_name_emit(namer, run);
        return cgd_after(piece, stop);
    }
    emit_last(namer, run);
    conclude(namer);
    return nothing;
}

static bool may_end_in_rust_hash(cgd_span name)
{
    return name.length > CGD_RUST_HASH_LENGTH &&
           name.text[name.length - CGD_RUST_HASH_LENGTH + 2] == 'h' &&
           name.text[name.length - CGD_RUST_HASH_LENGTH + 1] == ':';
}

void cgd_name_function(cgd *d, cgd_span name, size_t unmarked)
{
    cgd_namer *const namer = &d->namer;
    const char first = name.text[0];
    const bool may_be_rewritten =
        namer->rules[0] != NULL || namer->callers != NULL ||
        (first == '_' && (cgd_at(name, 1) == 'Z' || cgd_at(name, 2) == 'Z'));

    if (may_be_rewritten || unmarked < name.length || first == '0' || first == '?' ||
        name.length > namer->capacity || may_end_in_rust_hash(name)) {
        cgd_name_begin(d, CGD_FUNCTION);
        namer->unmarked = may_be_rewritten ? 0 : unmarked;
        (void)cgd_name_feed(d, name, true);
        return;
    }
    namer->text = name;
    namer->hasher.length = name.length;
    namer->symbol = cgd_hash_seeded(name, CGD_FUNCTION) & ~(uint64_t)CGD_TRAITS;
}
