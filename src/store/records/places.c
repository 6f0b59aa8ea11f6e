/* The names that say where figures belong, and the row that --by makes of them. */
#include "config.h"

#include "base/keys.h"
#include "store/records/state.h"

/* Files and objects are few, and each is wanted again and again. */
#define LASTING_HINT 63U

static cgd_symbol use_id(cgd_records *records, const cgd_label *label, bool is_own_block)
{
    cgd_ledger *const ledger = records->ledger;
    const cgd_symbol symbol = cgd_ids_find(&ledger->ids, label->kind, label->id, is_own_block);

    if (CGD_FULL && is_own_block) {
        cgd_table_expect(&ledger->ladder.table, cgd_key_of(symbol));
    }
    if (symbol == CGD_NO_SYMBOL && label->role == CGD_OWN) {
        cgd_records_note(records, CGD_NOTE_UNNAMED_ID);
    }
    return symbol;
}

/* A callee that is only spelt out needs no place in the books, unless its row is to be charged. */
static void take_name(cgd_records *records, const cgd_label *label, bool is_own_block)
{
    cgd_ledger *const ledger = records->ledger;
    const cgd_name *const name = &records->namer.name;

    if (label->role == CGD_OWN || label->has_id || records->counts_calls) {
        cgd_ledger_keep_name(ledger, name);
    }
    if (label->role != CGD_MENTION) {
        records->places[label->role].of[label->kind] = name->symbol;
    }
    if (CGD_WITH_VALGRIND && label->has_id) {
        if (label->kind != CGD_FUNCTION) {
            cgd_ladder_hint(&ledger->ladder, name->symbol, records->sides.current, LASTING_HINT);
        }
        cgd_ids_define(&ledger->ids, label->kind, label->id, name->symbol, is_own_block);
        if (!records->needs.calls) {
            cgd_records_review_calls(records);
        }
    }
}

size_t cgd_records_name(cgd_records *records, const cgd_label *label, const cgd_piece *piece)
{
    const bool is_own = label->role == CGD_OWN;
    const bool is_own_block = is_own && label->kind == CGD_FUNCTION;
    const bool is_placed = is_own || (label->role == CGD_CALLEE && records->needs.calls);
    const bool is_bare_id =
        CGD_WITH_VALGRIND && label->has_id && piece->text.length == 0 && !records->namer.is_begun;

    if (!records->needs.names[label->kind] || !(is_placed || (label->has_id && !is_bare_id))) {
        return 0;
    }
    if (is_own) {
        cgd_records_flush(records);
        records->is_new_block |= CGD_WITH_CAUSES && is_own_block;
    }
    if (is_bare_id) {
        records->places[label->role].of[label->kind] = use_id(records, label, is_own_block);
        return 0;
    }
    const size_t left = cgd_name_feed(&records->namer, label->kind, piece, label->unmarked);

    if (piece->last && cgd_ok(records->fault)) {
        take_name(records, label, is_own_block);
    }
    return left;
}

void cgd_records_unname(cgd_records *records, cgd_name_kind kind, bool is_lost)
{
    cgd_records_flush(records);
    records->places[CGD_OWN].of[kind] = is_lost ? CGD_LOST_SYMBOL : CGD_NO_SYMBOL;
}

bool cgd_records_is_unnamed(const cgd_records *records)
{
    return (records->places[CGD_OWN].of[CGD_FUNCTION] & CGD_UNNAMED) != 0;
}

static cgd_symbol name_the_unknown(cgd_records *records, cgd_name_kind kind)
{
    const cgd_piece unknown = {{"???", 3}, true};

    (void)cgd_name_feed(&records->namer, kind, &unknown, 0);
    cgd_ledger_keep_name(records->ledger, &records->namer.name);
    return records->namer.name.symbol;
}

static inline cgd_symbol symbol_at(cgd_records *records, cgd_place *place, cgd_name_kind kind)
{
    if (place->of[kind] == CGD_NO_SYMBOL) {
        place->of[kind] = name_the_unknown(records, kind);
    }
    return place->of[kind];
}

void cgd_records_charge(cgd_records *records, cgd_role role)
{
    cgd_place *const place = &records->places[role];
    const cgd_by by = cgd_row_kind(records->needs.options);
    const cgd_symbol first = symbol_at(records, place,
                                       by == CGD_BY_FUNCTION ? CGD_FUNCTION
                                       : by == CGD_BY_OBJECT ? CGD_OBJECT
                                                             : CGD_FILE);
    cgd_symbol second = CGD_NO_SYMBOL;

    if (by == CGD_BY_FILE_FUNCTION || (first & CGD_UNNAMED) != 0) {
        second = symbol_at(records, place, by == CGD_BY_FUNCTION ? CGD_OBJECT : CGD_FUNCTION);
    }
    cgd_ledger_charge(records->ledger, records->sides.current, first, second);
}

static cgd_name_kind kind_of_place(const cgd_records *records)
{
    const cgd_by by = cgd_row_kind(records->needs.options);

    return by == CGD_BY_FILE || by == CGD_BY_FILE_FUNCTION ? CGD_FILE : CGD_OBJECT;
}

cgd_frame cgd_records_own(const cgd_records *records)
{
    const cgd_symbol *const own = records->places[CGD_OWN].of;
    const bool is_placed =
        !cgd_rows_are_functions(records->needs.options) || (own[CGD_FUNCTION] & CGD_UNNAMED) != 0;
    const cgd_frame frame = {own[CGD_FUNCTION] & ~(cgd_symbol)CGD_DEEPER,
                             is_placed ? own[kind_of_place(records)] : CGD_NO_SYMBOL};

    return frame;
}

void cgd_records_stand(cgd_records *records, cgd_role role, cgd_frame frame, bool is_deeper)
{
    cgd_symbol *const place = records->places[role].of;

    if (role == CGD_OWN) {
        cgd_records_flush(records);
    }
    place[CGD_FUNCTION] =
        frame.function | (is_deeper && frame.function > CGD_LOST_SYMBOL ? CGD_DEEPER : 0U);
    place[kind_of_place(records)] = frame.object;
}

void cgd_records_expect_stacks(cgd_records *records)
{
    if (CGD_WITH_CAUSES && records->graph != NULL) {
        records->graph->has_stacks[records->sides.current] = true;
    }
}

void cgd_records_lose_calls(cgd_records *records, bool lacks_room)
{
    (void)lacks_room;
    if (CGD_WITH_CAUSES && records->graph != NULL) {
        cgd_graph_give_up(records->graph);
    }
    if (CGD_WITH_CAUSES && records->tree != NULL) {
        records->tree->has_lost = true;
    }
}
