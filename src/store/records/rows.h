/* The items that a place stands for, and the charging of figures to them. */
#ifndef CGD_STORE_RECORDS_ROWS_H
#define CGD_STORE_RECORDS_ROWS_H

#include "store/records/state.h"
#include "store/table.h"

/* The function's item, made if need be; CGD_NONE if there is no telling which it is. */
uint32_t cgd_seek_function(cgd_records *records, cgd_role role);

static inline bool cgd_is_guess_right(const cgd_records *records, const cgd_location *place)
{
    const cgd_symbol plain = place->of[CGD_FUNCTION] & ~(cgd_symbol)(CGD_DEEPER | CGD_WANTED);

    return CGD_FULL && place->item < cgd_item_count(&records->store.view) &&
           cgd_item_in(&records->store, place->item)->key == plain && (plain & CGD_UNNAMED) == 0;
}

/* The same, but quick if the place's guess is right. */
static inline uint32_t cgd_function_item(cgd_records *records, cgd_role role)
{
    const cgd_location *const place = &records->places[role];

    return cgd_is_guess_right(records, place) ? place->item : cgd_seek_function(records, role);
}

/* The own file's; CGD_NONE if that is not known. Needs `details`. */
static inline uint32_t cgd_file_item(cgd_records *records)
{
    const cgd_symbol file = records->places[CGD_OWN].of[CGD_FILE];

    return records->details->file =
               (file & CGD_UNNAMED) != 0 || file <= CGD_LOST_SYMBOL
                   ? CGD_NONE
                   : cgd_table_find(&records->store, cgd_key_of(file), records->details->file);
}

/* These add the events' values to the current side's totals; to an item, or for NULL to the cost
 * that could be any row's; and to the row that a place belongs to. */
void cgd_charge_totals(const cgd_records *records);
void cgd_charge_item(cgd_records *records, cgd_item *item);
void cgd_charge_place(cgd_records *records, cgd_role role);

/* Keeps the values as those of calls between two places' functions. Gives the call's `target`. */
uint32_t cgd_keep_call(cgd_records *records, cgd_role from, cgd_role to, uint32_t kind,
                       uint64_t count);

/* Where rows are not functions' own costs: keeps the values as the function's, among the calls. */
void cgd_charge_own_cost(cgd_records *records, cgd_role role);

/* Charges the own cost that is pending, before its place changes. */
void cgd_flush_costs(cgd_records *records);

/* Adds the values to the current line, if that is wanted. `target` is a call's, or CGD_NONE. */
void cgd_charge_line(cgd_records *records, uint32_t target, uint64_t count);

static inline uint64_t cgd_add_to_checksum(uint64_t checksum, int64_t value)
{
    return checksum * 1000003U + (uint64_t)value;
}

static inline bool cgd_is_deeper(const cgd_location *place)
{
    return (place->of[CGD_FUNCTION] & CGD_DEEPER) != 0;
}

/* The first line that a function which starts in inlined code has in a file of the user's becomes
 * its site. */
void cgd_offer_site(cgd_records *records);

#endif
