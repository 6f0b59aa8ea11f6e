/* Addresses, and their names in the table that cgd_symbols_init makes from the output of nm. */
#ifndef CGD_READ_SYMBOLS_SYMBOLS_H
#define CGD_READ_SYMBOLS_SYMBOLS_H

#include "base/fault.h"
#include "store/records/records.h"

/* The low 64 bits of the hexadecimal number, with no "0x", that starts the text; 0 if none does. */
uint64_t cgd_eat_hex(cgd_span *text);

/* Whether the word is such a number of 1 to 16 digits. */
bool cgd_read_hex(cgd_span word, uint64_t *value);

/* Where an address lies. The low bit is not compared, for Thumb sets it. */
typedef enum { CGD_IN_NO_FUNCTION, CGD_IN_FUNCTION, CGD_AT_LABEL, CGD_AT_ENTRY } cgd_landing;

/* Makes the function that holds the address the own one, with its place in the source. Of several
 * names, it always gets the same. `hint` is empty, or what another tool calls it. */
cgd_landing cgd_symbols_name(const cgd_symbols *symbols, cgd_records *records, uint64_t address,
                             cgd_span hint);

/* Where a function of this name starts; false if there is none. Takes time for each symbol. */
bool cgd_symbols_address(const cgd_symbols *symbols, cgd_span name, uint64_t *address);

void cgd_refuse_symbols(cgd_fault *fault);

#endif
