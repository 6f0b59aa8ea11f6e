#ifndef CGD_BASE_UTF8_H
#define CGD_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* Writes a code point in at most four bytes, and gives their number. */
size_t cgd_put_utf8(char *out, uint32_t code);

#endif
