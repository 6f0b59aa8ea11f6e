/* What stands for a name once it has been read. */
#ifndef CGD_NAMES_SYMBOL_H
#define CGD_NAMES_SYMBOL_H

#include <stdint.h>

typedef enum { CGD_FUNCTION, CGD_FILE, CGD_OBJECT, CGD_NAME_KINDS } cgd_name_kind;

/* A name's hash, with its traits in the low bits. */
typedef uint64_t cgd_symbol;

enum {
    CGD_UNNAMED = 1, /* an address, or "???" */
    CGD_DEEPER = 2,  /* had a recursion mark */
    CGD_WANTED = 4,  /* matches --callers, or with --by line, --match */
    CGD_TRAITS = 7
};

#define CGD_NO_SYMBOL 0U   /* none was given, which reads as "???" */
#define CGD_LOST_SYMBOL 8U /* not known: its id was forgotten, or a report leaves it out */

/* What tells one name from another. */
static inline uint64_t cgd_key_of(cgd_symbol symbol)
{
    return symbol & ~(uint64_t)CGD_TRAITS;
}

#endif
