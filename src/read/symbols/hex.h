/* Addresses, as tools print them: in hexadecimal, with no "0x". */
#ifndef CGD_READ_SYMBOLS_HEX_H
#define CGD_READ_SYMBOLS_HEX_H

#include "base/span.h"

/* The low 64 bits of the number that starts the text; 0 if none does. */
uint64_t cgd_eat_hex(cgd_span *text);

/* Whether the word is a number of 1 to 16 digits. */
bool cgd_read_hex(cgd_span word, uint64_t *value);

#endif
