/* Codes count up from 0, the shortest first, and double at each step in length: the lengths
 * 1, 2, 3, 3 give 0, 10, 110, 111. They arrive highest bit first, so `quick` has them mirrored. */
#include "input/gzip/huffman.h"

#include "base/mem.h"

/* Adds 1 to a mirrored code. */
static uint32_t huffman_next_code(uint32_t mirrored, uint32_t length)
{
    uint32_t bit = UINT32_C(1) << (length - 1);

    for (; (mirrored & bit) != 0; bit >>= 1) {
        mirrored ^= bit;
    }
    return mirrored | bit;
}

bool cgd_huffman_build(cgd_huffman *code, const uint8_t *lengths, uint32_t symbol_count)
{
    uint16_t *next = code->entries;
    uint32_t mirrored = 0;
    uint32_t unused = 1;

    memset(code, 0, sizeof *code);
    for (uint32_t length = 1; length <= CGD_HUFFMAN_LONGEST; length++) {
        unused *= 2;
        for (uint32_t symbol = 0; symbol < symbol_count; symbol++) {
            if (lengths[symbol] != length) {
                continue;
            }
            if (unused-- == 0) {
                return false;
            }
            const uint16_t entry = (uint16_t)(16 * symbol + length);

            *next++ = entry;
            code->counts[length]++;
            if (length <= CGD_HUFFMAN_QUICK_BITS) {
                for (uint32_t at = mirrored; at < CGD_COUNT(code->quick); at += 1U << length) {
                    code->quick[at] = entry;
                }
                mirrored = huffman_next_code(mirrored, length);
            }
        }
    }
    return true;
}

uint32_t cgd_huffman_search(const cgd_huffman *code, uint32_t bits)
{
    const uint16_t *of_length = code->entries;
    uint32_t rank = 0; /* of the bits so far, counted from the first code of their length */

    for (uint32_t length = 1; length <= CGD_HUFFMAN_LONGEST; length++, bits >>= 1) {
        rank = 2 * rank + (bits & 1);
        if (rank < code->counts[length]) {
            return of_length[rank];
        }
        rank -= code->counts[length];
        of_length += code->counts[length];
    }
    return 16 * CGD_HUFFMAN_NO_SYMBOL + CGD_HUFFMAN_LONGEST;
}
