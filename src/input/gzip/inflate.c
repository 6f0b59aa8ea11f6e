/* No step needs more than 48 bits, and a fill gives 56. So one that finds too few takes none, and
 * is tried again when there are more. A step gives false if it has to wait for input or room. */
#include "input/gzip/inflate.h"

#include "base/mem.h"

enum {
    INFLATE_END_OF_BLOCK = 256,
    INFLATE_FIRST_LENGTH,
    INFLATE_LONGEST_LENGTH = 285,
    INFLATE_LAST_DISTANCE = 29
};

/* Assigning one is a single move where the CPU has such, and asks for no alignment. */
typedef struct {
    char bytes[CGD_INFLATE_CHUNK];
} inflate_chunk;

void cgd_inflate_begin(cgd_inflater *z)
{
    z->step = CGD_INFLATE_BLOCK;
    z->has_wrapped = false;
    z->has_fixed_codes = false;
    z->at = 0;
}

/* ---- A block's header: its kind, and its size or its codes ---- */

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

/* Reads the next field. If `bits` is too short for it, takes nothing and gives false. */
static bool block_read_header(cgd_inflater *z, cgd_bits *bits)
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

/* ---- Its data ---- */

static cgd_inflate_step inflate_after_block(const cgd_inflater *z)
{
    return z->is_last_block ? CGD_INFLATE_ENDED : CGD_INFLATE_BLOCK;
}

static uint32_t inflate_behind(uint32_t at, uint32_t distance)
{
    return at - distance + (at < distance ? CGD_INFLATE_RING : 0);
}

static bool inflate_stored(cgd_inflater *z, cgd_bits *bits, cgd_span *input)
{
    for (; z->to_copy > 0 && z->at < CGD_INFLATE_RING && bits->count > 0; z->to_copy--) {
        z->ring[z->at++] = (char)cgd_bits_take(bits, 8);
    }
    size_t count = z->to_copy < CGD_INFLATE_RING - z->at ? z->to_copy : CGD_INFLATE_RING - z->at;

    count = count < input->length ? count : input->length;
    if (count > 0) {
        memcpy(z->ring + z->at, input->text, count);
        *input = cgd_after(*input, count);
        bits->word = 0;
        z->at += (uint32_t)count;
        z->to_copy -= (uint32_t)count;
    }
    if (z->to_copy > 0) {
        return false;
    }
    z->step = inflate_after_block(z);
    return true;
}

/* For a match that overlaps itself closely, or meets the end of the ring. */
static void inflate_match_bytewise(cgd_inflater *z)
{
    uint32_t at = z->at;
    uint32_t left = z->to_copy;

    for (const uint32_t distance = z->distance; left > 0 && at < CGD_INFLATE_RING; left--, at++) {
        z->ring[at] = z->ring[inflate_behind(at, distance)];
    }
    z->at = at;
    z->to_copy = left;
    z->step = left > 0 ? CGD_INFLATE_MATCH : CGD_INFLATE_SYMBOLS;
}

/* Lengths come in groups of 4 symbols, and distances in groups of 2. After the first two groups,
 * each has one more extra bit than the last (RFC 1951, 3.2.5). In groups of 2, the symbols 0 to 3
 * are themselves, 4 is 4 or 5, 5 is 6 or 7, 6 is 8 to 11, and so on. */
static inline uint32_t inflate_extra_bits(uint32_t symbol, uint32_t group_size)
{
    return symbol / group_size - (symbol >= group_size);
}

/* Takes the rest of a match that starts with `symbol`, and gives its distance: 0 if it is no match.
 */
static inline uint32_t inflate_take_match(const cgd_inflater *z, cgd_bits *bits, uint32_t symbol,
                                          uint32_t *length)
{
    if (symbol < INFLATE_FIRST_LENGTH || symbol > INFLATE_LONGEST_LENGTH) {
        return 0;
    }
    *length = 258;
    if (symbol != INFLATE_LONGEST_LENGTH) {
        symbol -= INFLATE_FIRST_LENGTH;
        const uint32_t extra = inflate_extra_bits(symbol, 4);

        *length = 3 + ((symbol - 4 * extra) << extra) + cgd_bits_take(bits, extra);
    }
    symbol = cgd_huffman_take(bits, cgd_huffman_find(&z->distances, (uint32_t)bits->word));
    if (symbol > INFLATE_LAST_DISTANCE) {
        return 0;
    }
    const uint32_t extra = inflate_extra_bits(symbol, 2);

    return 1 + ((symbol - 2 * extra) << extra) + cgd_bits_take(bits, extra);
}

/* Nearly all the time goes here. It works on copies of the state, which can stay in registers. */
static bool inflate_coded(cgd_inflater *z, cgd_bits *kept_bits, cgd_span *kept_input)
{
    cgd_span input = *kept_input;
    cgd_bits bits = *kept_bits;
    uint32_t at = z->at;

    while (at < CGD_INFLATE_RING) {
        if (input.length >= 8) {
            cgd_bits_fill_quickly(&bits, &input);
        }
        cgd_bits trial = bits;
        const uint32_t symbol =
            cgd_huffman_take(&trial, cgd_huffman_find(&z->literals, (uint32_t)trial.word));

        if (symbol < INFLATE_END_OF_BLOCK && !cgd_bits_are_overdrawn(trial)) {
            z->ring[at++] = (char)symbol;
            bits = trial;
            continue;
        }
        uint32_t length = 0;
        const uint32_t distance = inflate_take_match(z, &trial, symbol, &length);

        if (cgd_bits_are_overdrawn(trial)) {
            break;
        }
        bits = trial;
        if (distance == 0 || (!z->has_wrapped && distance > at)) {
            z->step = symbol == INFLATE_END_OF_BLOCK ? inflate_after_block(z) : CGD_INFLATE_DAMAGED;
            break;
        }
        const uint32_t from = inflate_behind(at, distance);

        if (distance < CGD_INFLATE_CHUNK ||
            (from > at ? from : at) + length > CGD_INFLATE_RING - CGD_INFLATE_CHUNK) {
            z->to_copy = length;
            z->distance = distance;
            z->step = CGD_INFLATE_MATCH;
            break;
        }
        for (size_t done = 0; done < length; done += CGD_INFLATE_CHUNK) {
            *(inflate_chunk *)&z->ring[at + done] = *(const inflate_chunk *)&z->ring[from + done];
        }
        at += length;
    }
    *kept_input = input;
    *kept_bits = bits;
    z->at = at;
    return z->step != CGD_INFLATE_SYMBOLS || input.length > 0;
}

static bool inflate_step(cgd_inflater *z, cgd_bits *bits, cgd_span *input)
{
    cgd_bits_fill(bits, input);
    switch (z->step) {
    case CGD_INFLATE_SYMBOLS:
        return inflate_coded(z, bits, input);
    case CGD_INFLATE_MATCH:
        inflate_match_bytewise(z);
        return true;
    case CGD_INFLATE_STORED:
        return inflate_stored(z, bits, input);
    case CGD_INFLATE_ENDED:
    case CGD_INFLATE_DAMAGED:
        return false;
    default:
        return block_read_header(z, bits);
    }
}

cgd_span cgd_inflate(cgd_inflater *z, cgd_bits *bits, cgd_span *input)
{
    if (z->at == CGD_INFLATE_RING) {
        z->at = 0;
        z->has_wrapped = true;
    }
    const uint32_t start = z->at;

    while (z->at < CGD_INFLATE_RING && inflate_step(z, bits, input)) {
    }
    return (cgd_span){z->ring + start, z->at - start};
}
