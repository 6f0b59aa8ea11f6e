#include "input/gzip/bits.h"

void cgd_bits_fill(cgd_bits *bits, cgd_span *input)
{
    for (; bits->count < 56 && input->length > 0; bits->count += 8) {
        bits->word |= (uint64_t)(uint8_t)input->text[0] << bits->count;
        *input = cgd_after(*input, 1);
    }
}
