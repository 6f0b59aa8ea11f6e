#include "input/gzip/block.h"

#include "base/mem.h"

enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };

/* Symbols of the lengths' code. Those below are lengths. */
enum { BLOCK_REPEAT = 16, BLOCK_FEW_ZEROS, BLOCK_MANY_ZEROS, BLOCK_LENGTH_SYMBOLS };

static cgd_inflate_step block_build_codes(cgd_inflater *z)
{
    return cgd_huffman_build(&z->literals, z->lengths, z->literal_count) &&
                   cgd_huffman_build(&z->distances, z->lengths + z->literal_count,
                                     z->distance_count)
               ? CGD_INFLATE_SYMBOLS
               : CGD_INFLATE_DAMAGED;
}

/* RFC 1951, 3.2.6. A stream that was flushed often has such a block for each line. */
static cgd_inflate_step block_use_fixed_codes(cgd_inflater *z)
{
    if (z->has_fixed_codes) {
        return CGD_INFLATE_SYMBOLS;
    }
    z->has_fixed_codes = true;
    z->literal_count = CGD_HUFFMAN_SYMBOLS;
    z->distance_count = CGD_INFLATE_DISTANCE_SYMBOLS;
    memset(z->lengths, 8, CGD_HUFFMAN_SYMBOLS);
    memset(z->lengths + 144, 9, 256 - 144);
    memset(z->lengths + 256, 7, 280 - 256);
    memset(z->lengths + CGD_HUFFMAN_SYMBOLS, 5, CGD_INFLATE_DISTANCE_SYMBOLS);
    return block_build_codes(z);
}

static void block_read_kind(cgd_inflater *z, cgd_bits *bits)
{
    cgd_inflate_step next = CGD_INFLATE_DAMAGED;

    z->is_last_block = cgd_bits_take(bits, 1) != 0;
    const uint32_t kind = cgd_bits_take(bits, 2);

    if (kind == BLOCK_STORED) {
        (void)cgd_bits_take(bits, bits->count % 8);
        z->to_copy = cgd_bits_take(bits, 16);
        if ((z->to_copy ^ cgd_bits_take(bits, 16)) == 0xffff) {
            next = CGD_INFLATE_STORED;
        }
    } else if (kind == BLOCK_FIXED) {
        next = block_use_fixed_codes(z);
    } else if (kind == BLOCK_DYNAMIC) {
        z->has_fixed_codes = false;
        z->literal_count = 257 + cgd_bits_take(bits, 5);
        z->distance_count = 1 + cgd_bits_take(bits, 5);
        z->length_code_count = 4 + cgd_bits_take(bits, 4);
        z->lengths_read = 0;
        memset(z->lengths, 0, BLOCK_LENGTH_SYMBOLS);
        next = CGD_INFLATE_LENGTH_CODE;
    }
    if (!cgd_bits_are_overdrawn(*bits)) {
        z->step = next;
    }
}

static void block_read_length_code(cgd_inflater *z, cgd_bits *bits)
{
    static const uint8_t order[BLOCK_LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                        11, 4,  12, 3, 13, 2, 14, 1, 15};

    z->lengths[order[z->lengths_read]] = (uint8_t)cgd_bits_take(bits, 3);
    if (!cgd_bits_are_overdrawn(*bits) && ++z->lengths_read == z->length_code_count) {
        z->lengths_read = 0;
        z->step = cgd_huffman_build(&z->distances, z->lengths, BLOCK_LENGTH_SYMBOLS)
                      ? CGD_INFLATE_LENGTHS
                      : CGD_INFLATE_DAMAGED;
    }
}

static void block_read_lengths(cgd_inflater *z, cgd_bits *bits)
{
    const uint32_t wanted = z->literal_count + z->distance_count - z->lengths_read;
    uint8_t *const next = z->lengths + z->lengths_read;
    uint32_t length =
        cgd_huffman_take(bits, cgd_huffman_search(&z->distances, (uint32_t)bits->word));
    uint32_t count = 1;

    if (length == BLOCK_REPEAT && z->lengths_read > 0) {
        count = 3 + cgd_bits_take(bits, 2);
        length = next[-1];
    } else if (length == BLOCK_FEW_ZEROS) {
        count = 3 + cgd_bits_take(bits, 3);
        length = 0;
    } else if (length == BLOCK_MANY_ZEROS) {
        count = 11 + cgd_bits_take(bits, 7);
        length = 0;
    }
    if (cgd_bits_are_overdrawn(*bits)) {
        return;
    }
    if (length > CGD_HUFFMAN_LONGEST || count > wanted) {
        z->step = CGD_INFLATE_DAMAGED;
        return;
    }
    memset(next, (int)length, count);
    z->lengths_read += count;
    if (count == wanted) {
        z->step = block_build_codes(z);
    }
}

bool cgd_read_block_header(cgd_inflater *z, cgd_bits *bits)
{
    cgd_bits trial = *bits;

    if (z->step == CGD_INFLATE_BLOCK) {
        block_read_kind(z, &trial);
    } else if (z->step == CGD_INFLATE_LENGTH_CODE) {
        block_read_length_code(z, &trial);
    } else {
        block_read_lengths(z, &trial);
    }
    if (cgd_bits_are_overdrawn(trial)) {
        return false;
    }
    *bits = trial;
    return true;
}
