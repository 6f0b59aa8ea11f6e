#include "read/place.h"

#include "base/span.h"
#include "read/calls.h"
#include "state.h"

static void place_symbol(cgd *d, cgd_name_kind kind, cgd_symbol symbol)
{
    if (d->profile.role != CGD_JUMP_TARGET) {
        (d->profile.role == CGD_OWN ? &d->ledger.here : &d->ledger.callee)->of[kind] = symbol;
    }
}

static bool is_own_block(const cgd *d, cgd_name_kind kind)
{
    return kind == CGD_FUNCTION && d->profile.role == CGD_OWN;
}

cgd_span cgd_place_continue(cgd *d, cgd_piece window)
{
    const cgd_name_kind kind = d->namer.kind;
    const cgd_span left = cgd_name_feed(d, window.text, window.last);

    if (window.last && cgd_ok(d)) {
        const cgd_symbol symbol = cgd_ledger_keep_name(d);

        place_symbol(d, kind, symbol);
        if (d->profile.has_id) {
            if (kind != CGD_FUNCTION) { /* few, and each is wanted again and again */
                cgd_ledger_raise_hint(d, symbol, 63);
            }
            cgd_ids_define(d, kind, d->profile.id, symbol, is_own_block(d, kind));
        }
        d->reader.rest = CGD_REST_NONE;
    }
    return left;
}

/* "(7)" is an id; "(below main)" is a name. */
static bool eat_id(cgd_span *text, uint64_t *id)
{
    if (cgd_at(*text, 0) != '(') {
        return false;
    }
    cgd_span rest = cgd_after(*text, 1);

    if (cgd_eat_number(&rest, id) != CGD_NUMBER || cgd_at(rest, 0) != ')') {
        return false;
    }
    *text = cgd_after(rest, 1);
    return true;
}

void cgd_place_note_callee(cgd *d, cgd_span text, uint64_t line)
{
    uint64_t id = 0;

    if (eat_id(&text, &id)) {
        d->profile.callee_id = id;
        d->profile.callee_line = line;
    }
}

cgd_rest cgd_place_begin(cgd *d, cgd_span *text, cgd_name_kind kind, cgd_role role)
{
    cgd_profile *const profile = &d->profile;
    const bool is_used = role == CGD_OWN || (role == CGD_CALLEE && cgd_calls_are_counted(d));

    profile->role = role;
    cgd_eat_blanks(text);
    profile->has_id = eat_id(text, &profile->id);
    cgd_eat_blanks(text);
    if (kind == CGD_FUNCTION && role == CGD_CALLEE && profile->has_id) {
        profile->callee_id = profile->id;
        profile->callee_line = d->lines.number;
    }
    if (!cgd_ledger_needs(d, kind)) {
        return CGD_REST_SKIPPED;
    }
    if (profile->has_id ? text->length > 0 : is_used) {
        cgd_name_begin(d, kind);
        return CGD_REST_NAME;
    }
    if (is_used) {
        const cgd_symbol symbol = cgd_ids_find(d, kind, profile->id, is_own_block(d, kind));

        if (symbol == CGD_NO_SYMBOL && role == CGD_OWN) {
            cgd_add_note(d, CGD_NOTE_UNNAMED_ID + d->sides.current);
        }
        place_symbol(d, kind, symbol);
    }
    return CGD_REST_SKIPPED;
}

void cgd_place_function(cgd *d, const cgd_function_line *line)
{
    const bool is_own = line->role == CGD_OWN;
    cgd_symbol *const symbol = &(is_own ? &d->ledger.here : &d->ledger.callee)->of[CGD_FUNCTION];

    if (!is_own && line->has_id) {
        d->profile.callee_id = line->id;
        d->profile.callee_line = d->lines.number;
    }
    if (!is_own && !(line->has_id && line->name.length > 0) && !cgd_calls_are_counted(d)) {
        return;
    }
    if (line->name.length == 0) {
        *symbol = cgd_ids_find(d, CGD_FUNCTION, line->id, is_own);
        cgd_table_expect(&d->table, cgd_key_of(*symbol));
        if (*symbol == CGD_NO_SYMBOL && is_own) {
            cgd_add_note(d, CGD_NOTE_UNNAMED_ID + d->sides.current);
        }
        return;
    }
    cgd_name_function(d, line->name, line->unmarked);
    if (cgd_ok(d)) {
        *symbol = cgd_ledger_keep_name(d);
        if (line->has_id) {
            cgd_ids_define(d, CGD_FUNCTION, line->id, *symbol, is_own);
        }
    }
}
