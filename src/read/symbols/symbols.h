/* The output of `nm -n`, with or without -S, -C and -l: where a program's functions lie. It is read
 * once, and then serves any number of comparisons through `options.symbols`.
 *
 *     cgd_symbols_begin, cgd_symbols_push..., cgd_symbols_end
 */
#ifndef CGD_READ_SYMBOLS_SYMBOLS_H
#define CGD_READ_SYMBOLS_SYMBOLS_H

#include "base/fault.h"

struct cgd_records;

/* Starts a table in `block`, which needs no alignment and no clearing, and is filled from its
 * front. NULL if `size` is below CGD_MIN_BLOCK. */
cgd_symbols *cgd_symbols_begin(void *block, size_t size);

/* Takes the next bytes. Cuts never change the result. The first failure is kept. */
cgd_status cgd_symbols_push(cgd_symbols *symbols, const void *bytes, size_t size);

/* Ends the text. On CGD_OK, the table needs only the first `*used` bytes of its block. */
cgd_status cgd_symbols_end(cgd_symbols *symbols, size_t *used);

const cgd_error *cgd_symbols_failure(const cgd_symbols *symbols);

/* ---- For readers ---- */

/* Where an address lies. The low bit is not compared, for Thumb sets it. */
typedef enum { CGD_IN_NO_FUNCTION, CGD_IN_FUNCTION, CGD_AT_LABEL, CGD_AT_ENTRY } cgd_landing;

/* Makes the function that holds the address the own one, with its place in the source. Of several
 * names, it always gets the same. `hint` is empty, or what another tool calls it. */
cgd_landing cgd_symbols_name(const cgd_symbols *symbols, struct cgd_records *records,
                             uint64_t address, cgd_span hint);

/* Where a function of this name starts; false if there is none. Takes time for each symbol. */
bool cgd_symbols_address(const cgd_symbols *symbols, cgd_span name, uint64_t *address);

void cgd_refuse_symbols(cgd_fault *fault);

#endif
