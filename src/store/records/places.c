/* The names that say where figures belong. */
#include "base/keys.h"
#include "base/path.h"
#include "lanes.h"
#include "names/standard.h"
#include "store/ids.h"
#include "store/records/allocs.h"
#include "store/records/shortcuts.h"

/* Whether the name is read only for sites and lines, which go before any row does. */
static bool is_spare(const cgd_records *records, const cgd_label *label)
{
    return CGD_WITH_CAUSES && label->kind == CGD_FILE && records->has_spare_files;
}

static bool starts_in_inlined_code(const cgd_records *records)
{
    const cgd_location *const own = &records->places[CGD_OWN];
    const cgd_view *const view = &records->store.view;
    cgd_details *const details = records->details;

    if (own->of[CGD_FILE] == details->plain_file ||
        (own->of[CGD_OBJECT] & CGD_SYSTEM_OBJECT) != 0 || !cgd_keeps_sites(&records->store) ||
        own->item == CGD_NONE || details->site.file == CGD_NONE) {
        return false;
    }
    if (!cgd_is_standard_source(cgd_name_of(view, details->site.file))) {
        details->plain_file = own->of[CGD_FILE];
        return false;
    }
    return cgd_is_users_name(cgd_name_of(view, own->item));
}

void cgd_records_seek_site(cgd_records *records)
{
    records->needs.seeks_site = starts_in_inlined_code(records);
}

void cgd_offer_site(cgd_records *records)
{
    const cgd_view *const view = &records->store.view;
    const cgd_site here = {cgd_file_item(records), records->details->line};
    cgd_site *const site =
        cgd_keeps_sites(&records->store) ? &view->sites[records->places[CGD_OWN].item] : NULL;

    if (site != NULL && site->file == records->details->site.file && here.line != 0 &&
        here.file != CGD_NONE && !cgd_is_system_path(cgd_name_of(view, here.file))) {
        *site = here;
    }
}

static inline void stand_at(cgd_records *records, const cgd_label *label, cgd_reference name)
{
    cgd_location *const place = &records->places[label->role];

    place->of[label->kind] = name.symbol;
    if (label->kind != CGD_FUNCTION) {
        if (cgd_has_details(records) && label->kind == CGD_FILE && label->role == CGD_OWN) {
            records->details->file = name.item;
        }
        return;
    }
    place->item = name.item;
    if (CGD_FULL) { /* for its costs, which come a few lines on */
        const cgd_map *const items = &records->store.view.items;

        cgd_prefetch(items->items, name.item * (uint32_t)items->item_size);
    }
    if (cgd_has_details(records) && label->role == CGD_OWN) {
        cgd_current_source(records)->marks_depth |= cgd_is_deeper(place);
        records->details->is_new_block = true;
        records->details->first_call = records->details->lists.sides[records->needs.side].count;
        records->details->site.file = cgd_file_item(records);
        records->details->site.line = 0;
        records->needs.seeks_site = false;
    }
}

static void use_id(cgd_records *records, const cgd_label *label, uint32_t notes)
{
    const cgd_reference name = cgd_ids_find(&records->store, label->kind, label->id, notes);

    if (name.symbol == CGD_NO_SYMBOL && label->role == CGD_OWN && !is_spare(records, label)) {
        cgd_records_note(records, CGD_NOTE_UNNAMED_ID);
    }
    stand_at(records, label, name);
}

/* A callee that is only spelt out needs no item, unless the call is kept or charged. */
static void take_name(cgd_records *records, const cgd_label *label, cgd_span text, uint32_t notes)
{
    const cgd_name *const spelt = &records->namer.name;
    cgd_reference name = {spelt->symbol, CGD_NONE};

    /* No row is known by such a path, so one that is too long is only no site. */
    if (is_spare(records, label) && spelt->text.length < spelt->full_length) {
        name.symbol = CGD_LOST_SYMBOL;
    } else if (CGD_WITH_CAUSES && label->kind == CGD_OBJECT && cgd_is_system_path(text)) {
        name.symbol |= CGD_SYSTEM_OBJECT;
    } else if (CGD_WITH_CAUSES && label->kind == CGD_FILE && spelt->text.length == 3 &&
               cgd_is(spelt->text, "???")) {
        name.symbol |= CGD_UNNAMED;
    }
    if (CGD_WITH_CAUSES && records->allocators != NULL && label->kind == CGD_FUNCTION &&
        cgd_allocs_meet(records, spelt)) {
        notes |= CGD_ID_PINNED;
    }
    if (name.symbol != CGD_LOST_SYMBOL &&
        (label->role == CGD_OWN || label->has_id || records->counts_calls ||
         cgd_keeps_calls(&records->store))) {
        name.item = cgd_ledger_keep_name(&records->store, label->kind, spelt);
        if (is_spare(records, label) && cgd_keeps_sites(&records->store)) {
            records->store.view.sites[name.item].file = name.item; /* so that it goes with them */
        }
    }
    if (label->role != CGD_MENTION) {
        stand_at(records, label, name);
    }
    if (CGD_WITH_VALGRIND && label->has_id) {
        cgd_ids_define(&records->store, label->kind, label->id, name,
                       notes | (is_spare(records, label) ? CGD_ID_SPARE : 0U));
        records->needs.calls = records->needs.calls || cgd_wants_hints(records);
    }
}

static void review_plain_calls(cgd_records *records)
{
    const cgd_location *const own = &records->places[CGD_OWN];

    records->has_plain_calls = own->item != CGD_NONE && own->of[CGD_FUNCTION] > CGD_LOST_SYMBOL &&
                               (own->of[CGD_FUNCTION] & CGD_UNNAMED) == 0 &&
                               !records->counts_calls && records->needs.is_roomy;
}

size_t cgd_records_name(cgd_records *records, const cgd_label *label, const cgd_piece *piece)
{
    const bool is_own = label->role == CGD_OWN;
    const bool is_placed = is_own || (label->role == CGD_CALLEE && records->needs.calls);
    const bool is_bare_id =
        CGD_WITH_VALGRIND && label->has_id && piece->text.length == 0 && !records->namer.is_begun;
    const uint32_t notes = is_own && label->kind == CGD_FUNCTION ? CGD_ID_SPENT : 0U;

    /* A name that has been begun must be ended. */
    if (is_spare(records, label) && !cgd_keeps_sites(&records->store) && !records->namer.is_begun) {
        records->needs.names[CGD_FILE] = false;
    }
    if (!records->needs.names[label->kind] || !(is_placed || (label->has_id && !is_bare_id))) {
        return 0;
    }
    if (CGD_WITH_VALGRIND && is_own) { /* records leave nothing pending */
        cgd_flush_costs(records);
    }
    const size_t left =
        is_bare_id ? 0 : cgd_name_feed(&records->namer, label->kind, piece, label->unmarked);

    if (is_bare_id) {
        use_id(records, label, notes);
    } else if (piece->last && cgd_ok(records->fault)) {
        take_name(records, label, piece->text, notes);
    }
    if (CGD_FULL && is_own && cgd_has_details(records)) {
        review_plain_calls(records);
    }
    return left;
}

bool cgd_records_function(cgd_records *records, const cgd_label *label, const cgd_piece *piece)
{
    static const cgd_label own = {.kind = CGD_FUNCTION, .role = CGD_OWN};
    const cgd_span text = piece->text;
    cgd_reference name;
    cgd_name spelt;

    if (!records->has_plain_rows || records->needs.lines || records->allocators != NULL) {
        return false;
    }
    if (text.length == 0) {
        cgd_flush_costs(records);
        name = cgd_ids_find(&records->store, CGD_FUNCTION, label->id, CGD_ID_SPENT);
        if (name.symbol == CGD_NO_SYMBOL) {
            cgd_records_note(records, CGD_NOTE_UNNAMED_ID);
        }
    } else if (cgd_name_quickly(&records->namer, CGD_FUNCTION, text, label->unmarked, &spelt)) {
        /* The last function is charged while this one's slot is on its way. */
        const cgd_map *const items = &records->store.view.items;

        cgd_prefetch(items->slots,
                     cgd_first_slot(items, spelt.symbol) * (uint32_t)sizeof *items->slots);
        cgd_flush_costs(records);
        name.symbol = spelt.symbol;
        name.item = cgd_ledger_keep_name(&records->store, CGD_FUNCTION, &spelt);
    } else {
        return false;
    }
    stand_at(records, &own, name);
    if (label->has_id && text.length > 0) {
        cgd_ids_define(&records->store, CGD_FUNCTION, label->id, name, CGD_ID_SPENT);
        records->needs.calls = records->needs.calls || cgd_wants_hints(records);
    }
    if (cgd_has_details(records)) {
        review_plain_calls(records);
    }
    return true;
}

void cgd_records_unname(cgd_records *records, cgd_name_kind kind, bool is_lost)
{
    cgd_flush_costs(records);
    records->has_plain_calls = false;
    records->places[CGD_OWN].of[kind] = is_lost ? CGD_LOST_SYMBOL : CGD_NO_SYMBOL;
}

bool cgd_records_is_unnamed(const cgd_records *records)
{
    return (records->places[CGD_OWN].of[CGD_FUNCTION] & CGD_UNNAMED) != 0;
}

/* ---- Frames ---- */

static cgd_name_kind kind_of_place(const cgd_records *records, cgd_symbol function)
{
    const cgd_by by = cgd_row_kind(records->needs.options);
    const bool has_lines =
        by == CGD_BY_FUNCTION && records->needs.lines && (function & CGD_UNNAMED) == 0;

    return by == CGD_BY_FILE || by == CGD_BY_FILE_FUNCTION || has_lines ? CGD_FILE : CGD_OBJECT;
}

cgd_frame cgd_records_own(const cgd_records *records)
{
    const cgd_symbol *const own = records->places[CGD_OWN].of;
    const cgd_name_kind kind = kind_of_place(records, own[CGD_FUNCTION]);
    const bool is_placed = !cgd_rows_are_functions(records->needs.options) || kind == CGD_FILE ||
                           (own[CGD_FUNCTION] & CGD_UNNAMED) != 0;
    const cgd_frame frame = {own[CGD_FUNCTION] & ~(cgd_symbol)CGD_DEEPER,
                             is_placed ? own[kind] : CGD_NO_SYMBOL};

    return frame;
}

void cgd_records_stand(cgd_records *records, cgd_role role, cgd_frame frame, bool is_deeper)
{
    cgd_symbol *const place = records->places[role].of;

    if (role == CGD_OWN) {
        cgd_flush_costs(records);
        if (cgd_has_details(records)) {
            records->details->is_new_block = false;
        }
    }
    place[CGD_FUNCTION] =
        frame.function | (is_deeper && frame.function > CGD_LOST_SYMBOL ? CGD_DEEPER : 0U);
    place[kind_of_place(records, frame.function)] = frame.object;
}
