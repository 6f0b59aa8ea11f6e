#include "names/spelling.h"

#include "base/arith.h"
#include "base/mem.h"

void cgd_spell(cgd_spelling *spelling, cgd_span text)
{
    const size_t kept = cgd_smaller(text.length, spelling->capacity - spelling->length);

    cgd_hash_add(&spelling->hasher, text);
    memcpy(spelling->buffer + spelling->length, text.text, kept);
    spelling->length += kept;
}
