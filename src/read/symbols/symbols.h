/* The output of `nm -n`, with or without -S, -C and -l: where a program's functions lie. It is read
 * once, and then serves any number of comparisons through `options.symbols`.
 *
 *     cgd_symbols_begin, cgd_symbols_push..., cgd_symbols_end
 */
#ifndef CGD_READ_SYMBOLS_SYMBOLS_H
#define CGD_READ_SYMBOLS_SYMBOLS_H

#include "cgdelta.h"

/* Starts a table in `block`, which needs no alignment and no clearing, and is filled from its
 * front. NULL if `size` is below CGD_MIN_BLOCK. */
cgd_symbols *cgd_symbols_begin(void *block, size_t size);

/* Takes the next bytes. Cuts never change the result. The first failure is kept. */
cgd_status cgd_symbols_push(cgd_symbols *symbols, const void *bytes, size_t size);

/* Ends the text. On CGD_OK, the table needs only the first `*used` bytes of its block. */
cgd_status cgd_symbols_end(cgd_symbols *symbols, size_t *used);

const cgd_error *cgd_symbols_failure(const cgd_symbols *symbols);

/* ---- For readers ---- */

typedef struct {
    uint64_t address;
    cgd_span name;     /* of several at one address, always the same one */
    cgd_span file;     /* empty without `nm -l` */
    uint32_t first;    /* its line */
    uint32_t last;     /* the line before the file's next symbol, or UINT32_MAX */
    bool is_at_symbol; /* it, or a label in it, starts at the address that was asked for */
} cgd_routine;

/* The function that holds the address; false if none does. `hint` is empty, or what another tool
 * calls that function, which tells it from a label inside it. */
bool cgd_symbols_at(const cgd_symbols *symbols, uint64_t address, cgd_span hint,
                    cgd_routine *routine);

/* Where a function of this name starts; false if there is none. Takes time for each symbol. */
bool cgd_symbols_address(const cgd_symbols *symbols, cgd_span name, uint64_t *address);

#endif
