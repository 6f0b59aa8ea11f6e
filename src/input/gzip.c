/* A member is read in steps. None takes more than 48 bits, and 64 follow the data, so a step can
 * wait until it has that many, and is never stopped halfway. Each gives false for damage. */
#include "input/gzip.h"

#include "base/hash.h"
#include "base/mem.h"
#include "base/span.h"

#define GZIP_MAGIC "\x1F\x8B\x08" /* the last is for deflate */
#define CRC_POLYNOMIAL UINT32_C(0xedb88320)
#define CRC_STRIDE 16U
#define STEP_BITS 48U

/* Those before GZIP_SIZE take a byte, as nothing need follow them. */
typedef enum {
    GZIP_MAGIC_BYTE,
    GZIP_PADDING,
    GZIP_SIZE,
    GZIP_FLAGS,
    GZIP_FIELDS,
    GZIP_BLOCK,
    GZIP_STORED,
    GZIP_LENGTH_CODE,
    GZIP_LENGTHS,
    GZIP_SYMBOLS,
    GZIP_MATCH,
    GZIP_CRC
} gzip_step;

enum { FIELD_CRC = 2, FIELD_EXTRA = 4, FIELD_NAME = 8, FIELD_COMMENT = 16, FIELD_UNKNOWN = 32 };
enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };

/* Symbols of the lengths' code. Those below are lengths. */
enum { BLOCK_REPEAT = 16, BLOCK_FEW_ZEROS, BLOCK_MANY_ZEROS, BLOCK_LENGTH_SYMBOLS };

enum { END_OF_BLOCK = 256, FIRST_MATCH, LONGEST_MATCH = 285, FURTHEST_MATCH = 29 };

/* Assigning one is a single move where the CPU has such, and asks for no alignment. */
typedef struct {
    char bytes[CGD_INFLATE_CHUNK];
} inflate_chunk;

/* ---- Bits and codes ---- */

static inline uint32_t take_bits(cgd_bits *bits, uint32_t count)
{
    const uint32_t value = (uint32_t)(bits->word & ((UINT64_C(1) << count) - 1));

    bits->word >>= count;
    bits->count -= count;
    return value;
}

/* Codes count up from 0, the shortest first, and double at each step in length: the lengths
 * 1, 2, 3, 3 give 0, 10, 110, 111 (RFC 1951, 3.2.2). False if there are too many short ones. */
static bool build_code(cgd_huffman *code, const uint8_t *lengths, uint32_t symbol_count)
{
    uint16_t *next = code->entries;
    uint32_t unused = 1;

    memset(code, 0, sizeof *code);
    for (uint32_t length = 1; length <= CGD_LONGEST_CODE; length++) {
        unused *= 2;
        for (uint32_t symbol = 0; symbol < symbol_count; symbol++) {
            if (lengths[symbol] != length) {
                continue;
            }
            if (unused-- == 0) {
                return false;
            }
            *next++ = (uint16_t)(16 * symbol + length);
            code->counts[length]++;
        }
    }
    return true;
}

/* The entry of the code that starts `bits`. If none does, its symbol is past every alphabet. */
static uint32_t search_code(cgd_huffman *code, uint32_t bits)
{
    const uint16_t *of_length = code->entries;
    uint32_t rank = 0; /* of the bits so far, counted from the first code of their length */

    for (uint32_t length = 1; length <= CGD_LONGEST_CODE; length++) {
        rank = 2 * rank + (bits >> (length - 1) & 1);
        if (rank < code->counts[length]) {
            for (uint32_t at = bits % (1U << length);
                 length <= CGD_QUICK_BITS && at < CGD_COUNT(code->quick); at += 1U << length) {
                code->quick[at] = of_length[rank];
            }
            return of_length[rank];
        }
        rank -= code->counts[length];
        of_length += code->counts[length];
    }
    return 16 * CGD_LITERAL_SYMBOLS;
}

static inline uint32_t take_symbol(cgd_bits *bits, cgd_huffman *code)
{
    uint32_t entry = code->quick[bits->word % (1U << CGD_QUICK_BITS)];

    if (entry == 0) {
        entry = search_code(code, (uint32_t)bits->word);
    }
    bits->word >>= entry % 16;
    bits->count -= entry % 16;
    return entry / 16;
}

/* ---- A member's header ---- */

static void begin_gzip_member(cgd_gzip *z)
{
    z->step = GZIP_MAGIC_BYTE;
    z->has_wrapped = false;
    z->at = z->given = z->left = z->crc = z->length = 0;
}

/* `left` counts those that have come. After a member, zeros may pad the file instead. */
static bool read_magic_byte(cgd_gzip *z, uint32_t byte)
{
    if (z->step == GZIP_PADDING || (byte == 0 && z->left == 0 && z->has_whole_member)) {
        z->step = GZIP_PADDING;
        return byte == 0;
    }
    z->step = z->left + 1 < sizeof GZIP_MAGIC - 1 ? GZIP_MAGIC_BYTE : GZIP_FLAGS;
    return byte == (uint8_t)GZIP_MAGIC[z->left++];
}

/* None is of any use. */
static void skip_header_field(cgd_gzip *z)
{
    const uint8_t text = z->flags & FIELD_NAME ? FIELD_NAME : z->flags & FIELD_COMMENT;

    if (z->left > 0) {
        (void)take_bits(&z->bits, 8);
        z->left--;
    } else if ((z->flags & FIELD_EXTRA) != 0) {
        z->left = take_bits(&z->bits, 16);
        z->flags ^= FIELD_EXTRA;
    } else if (text != 0) {
        z->flags ^= take_bits(&z->bits, 8) == 0 ? text : 0;
    } else {
        (void)take_bits(&z->bits, (z->flags & FIELD_CRC) != 0 ? 16 : 0);
        z->step = GZIP_BLOCK;
    }
}

/* ---- A block's header: its kind, and its size or its codes ---- */

static bool build_block_codes(cgd_gzip *z)
{
    z->step = GZIP_SYMBOLS;
    return build_code(&z->literals, z->lengths, z->literal_count) &&
           build_code(&z->distances, z->lengths + z->literal_count, z->distance_count);
}

/* RFC 1951, 3.2.6. A stream that was flushed often has such a block for each line. */
static bool use_fixed_codes(cgd_gzip *z)
{
    if (z->has_fixed_codes) {
        z->step = GZIP_SYMBOLS;
        return true;
    }
    z->has_fixed_codes = true;
    z->literal_count = CGD_LITERAL_SYMBOLS;
    z->distance_count = CGD_DISTANCE_SYMBOLS;
    memset(z->lengths, 8, CGD_LITERAL_SYMBOLS);
    memset(z->lengths + 144, 9, 256 - 144);
    memset(z->lengths + 256, 7, 280 - 256);
    memset(z->lengths + CGD_LITERAL_SYMBOLS, 5, CGD_DISTANCE_SYMBOLS);
    return build_block_codes(z);
}

static bool read_block_kind(cgd_gzip *z, cgd_bits *bits)
{
    z->is_last_block = take_bits(bits, 1) != 0;
    const uint32_t kind = take_bits(bits, 2);

    if (kind == BLOCK_STORED) {
        (void)take_bits(bits, bits->count % 8);
        z->left = take_bits(bits, 16);
        z->step = GZIP_STORED;
        return (z->left ^ take_bits(bits, 16)) == 0xffff;
    }
    if (kind == BLOCK_FIXED) {
        return use_fixed_codes(z);
    }
    z->has_fixed_codes = false;
    z->literal_count = 257 + take_bits(bits, 5);
    z->distance_count = 1 + take_bits(bits, 5);
    z->length_code_count = 4 + take_bits(bits, 4);
    z->lengths_read = 0;
    memset(z->lengths, 0, BLOCK_LENGTH_SYMBOLS);
    z->step = GZIP_LENGTH_CODE;
    return kind == BLOCK_DYNAMIC;
}

static bool read_length_code(cgd_gzip *z)
{
    static const uint8_t order[BLOCK_LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                        11, 4,  12, 3, 13, 2, 14, 1, 15};

    z->lengths[order[z->lengths_read++]] = (uint8_t)take_bits(&z->bits, 3);
    if (z->lengths_read < z->length_code_count) {
        return true;
    }
    z->lengths_read = 0;
    z->step = GZIP_LENGTHS;
    return build_code(&z->distances, z->lengths, BLOCK_LENGTH_SYMBOLS);
}

static bool read_code_lengths(cgd_gzip *z, cgd_bits *bits)
{
    const uint32_t wanted = z->literal_count + z->distance_count - z->lengths_read;
    uint8_t *const next = z->lengths + z->lengths_read;
    uint32_t length = take_symbol(bits, &z->distances);
    uint32_t count = 1;

    if (length == BLOCK_REPEAT && z->lengths_read > 0) {
        count = 3 + take_bits(bits, 2);
        length = next[-1];
    } else if (length == BLOCK_FEW_ZEROS || length == BLOCK_MANY_ZEROS) {
        count = length == BLOCK_FEW_ZEROS ? 3 + take_bits(bits, 3) : 11 + take_bits(bits, 7);
        length = 0;
    }
    if (length > CGD_LONGEST_CODE || count > wanted) {
        return false;
    }
    memset(next, (int)length, count);
    z->lengths_read += count;
    return count < wanted || build_block_codes(z);
}

/* ---- Its data ---- */

static void end_gzip_block(cgd_gzip *z)
{
    z->step = z->is_last_block ? GZIP_CRC : GZIP_BLOCK;
}

static uint32_t behind_in_ring(uint32_t at, uint32_t distance)
{
    return at - distance + (at < distance ? CGD_INFLATE_RING : 0);
}

/* For a match that overlaps itself closely, or meets the end of the ring. */
static void copy_match_bytewise(cgd_gzip *z)
{
    uint32_t at = z->at;
    uint32_t left = z->left;

    for (const uint32_t distance = z->distance; left > 0 && at < CGD_INFLATE_RING; left--, at++) {
        z->ring[at] = z->ring[behind_in_ring(at, distance)];
    }
    z->at = at;
    z->left = left;
    z->step = left > 0 ? GZIP_MATCH : GZIP_SYMBOLS;
}

/* Lengths come in groups of 4 symbols, and distances in groups of 2. After the first two groups,
 * each has one more extra bit than the last (RFC 1951, 3.2.5). In groups of 2, the symbols 0 to 3
 * are themselves, 4 is 4 or 5, 5 is 6 or 7, 6 is 8 to 11, and so on. */
static inline uint32_t take_ranged(cgd_bits *bits, uint32_t symbol, uint32_t group_size)
{
    const uint32_t extra = symbol / group_size - (symbol >= group_size);

    return ((symbol - group_size * extra) << extra) + take_bits(bits, extra);
}

/* Takes the rest of the match that starts with `symbol`, and copies it, or leaves that to a step.
 */
static inline bool take_match(cgd_gzip *z, cgd_bits *bits, uint32_t symbol, uint32_t *at)
{
    const uint32_t length =
        symbol >= LONGEST_MATCH ? 258 : 3 + take_ranged(bits, symbol - FIRST_MATCH, 4);
    const uint32_t range = take_symbol(bits, &z->distances);

    if (symbol > LONGEST_MATCH || range > FURTHEST_MATCH) {
        return false;
    }
    const uint32_t distance = 1 + take_ranged(bits, range, 2);
    const uint32_t from = behind_in_ring(*at, distance);

    if (distance > *at && !z->has_wrapped) {
        return false;
    }
    if (distance < CGD_INFLATE_CHUNK ||
        (from > *at ? from : *at) + length > CGD_INFLATE_RING - CGD_INFLATE_CHUNK) {
        z->left = length;
        z->distance = distance;
        z->step = GZIP_MATCH;
        return true;
    }
    for (size_t done = 0; done < length; done += CGD_INFLATE_CHUNK) {
        *(inflate_chunk *)&z->ring[*at + done] = *(const inflate_chunk *)&z->ring[from + done];
    }
    *at += length;
    return true;
}

/* Nearly all the time goes here. It works on copies of the state, which can stay in registers, and
 * takes more steps for as long as one load can refill the bits: 13 take 6 bytes, to make 13 | 56.
 */
static bool inflate_symbols(cgd_gzip *z, cgd_span *kept_input)
{
    cgd_span input = *kept_input;
    cgd_bits bits = z->bits;
    uint32_t at = z->at;

    while (at < CGD_INFLATE_RING && bits.count >= STEP_BITS && z->step == GZIP_SYMBOLS) {
        const uint32_t symbol = take_symbol(&bits, &z->literals);

        if (symbol < END_OF_BLOCK) {
            z->ring[at++] = (char)symbol;
        } else if (symbol == END_OF_BLOCK) {
            end_gzip_block(z);
        } else if (!take_match(z, &bits, symbol, &at)) {
            z->at = at;
            return false;
        }
        if (input.length >= 8) {
            bits.word |= cgd_load_word(input.text) << bits.count;
            input = cgd_after(input, (63 - bits.count) / 8);
            bits.count |= 56;
        }
    }
    *kept_input = input;
    z->bits = bits;
    z->at = at;
    return true;
}

/* ---- Its CRC ---- */

static uint32_t crc_after_zeros(uint32_t crc, uint32_t byte_count)
{
    for (uint32_t bit = 0; bit < 8 * byte_count; bit++) {
        crc = crc >> 1 ^ ((crc & 1) != 0 ? CRC_POLYNOMIAL : 0);
    }
    return crc;
}

/* Adds the word at `at` to a sum, and carries the sum to the same place in the next stride. */
static inline uint32_t crc_stride(const cgd_gzip *z, uint32_t sum, const uint8_t *at)
{
    sum ^= (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    return z->crc_tables[0][sum & 255] ^ z->crc_tables[1][sum >> 8 & 255] ^
           z->crc_tables[2][sum >> 16 & 255] ^ z->crc_tables[3][sum >> 24];
}

/* A CRC is linear: that of "abcdefgh" is the XOR of those of "abcd\0\0\0\0" and "\0\0\0\0efgh". So
 * four sums can each take every fourth word, and the CPU works on them side by side. */
static void add_to_crc(cgd_gzip *z, const uint8_t *at, size_t left)
{
    uint32_t crc = ~z->crc;
    uint32_t second = 0;
    uint32_t third = 0;
    uint32_t fourth = 0;

    for (; left >= (size_t)2 * CRC_STRIDE; left -= CRC_STRIDE, at += CRC_STRIDE) {
        crc = crc_stride(z, crc, at);
        second = crc_stride(z, second, at + 4);
        third = crc_stride(z, third, at + 8);
        fourth = crc_stride(z, fourth, at + 12);
    }
    /* The last bytes go one by one, and each sum joins in at its own word. */
    for (size_t index = 0; index < left; index++) {
        crc ^= index == 4 ? second : index == 8 ? third : index == 12 ? fourth : 0;
        crc = crc_after_zeros(crc ^ at[index], 1);
    }
    z->crc = ~crc;
}

/* ---- Steps ---- */

static bool take_gzip_step(cgd_gzip *z, cgd_span *input)
{
    cgd_bits *const bits = &z->bits;

    switch (z->step) {
    case GZIP_FLAGS:
        z->flags = (uint8_t)take_bits(bits, 8);
        z->left = 6; /* the time, and what wrote it */
        z->step = GZIP_FIELDS;
        return z->flags < FIELD_UNKNOWN;
    case GZIP_FIELDS:
        skip_header_field(z);
        return true;
    case GZIP_BLOCK:
        return read_block_kind(z, bits);
    case GZIP_STORED:
        if (z->left-- > 0) {
            z->ring[z->at++] = (char)take_bits(bits, 8);
        } else {
            end_gzip_block(z);
        }
        return true;
    case GZIP_LENGTH_CODE:
        return read_length_code(z);
    case GZIP_LENGTHS:
        return read_code_lengths(z, bits);
    case GZIP_SYMBOLS:
        return inflate_symbols(z, input);
    case GZIP_MATCH:
        copy_match_bytewise(z);
        return true;
    case GZIP_CRC:
        (void)take_bits(bits, bits->count % 8);
        z->step = GZIP_SIZE;
        return take_bits(bits, 32) == z->crc;
    case GZIP_SIZE:
        z->has_whole_member = take_bits(bits, 32) == z->length;
        begin_gzip_member(z);
        return z->has_whole_member;
    default:
        return read_magic_byte(z, take_bits(bits, 8));
    }
}

static bool has_bits_for_step(cgd_gzip *z, cgd_span *input)
{
    cgd_bits *const bits = &z->bits;

    for (; bits->count < 56 && input->length > 0; bits->count += 8) {
        bits->word |= (uint64_t)(uint8_t)input->text[0] << bits->count;
        *input = cgd_after(*input, 1);
    }
    return bits->count >= (z->step < GZIP_SIZE ? 8 : z->step == GZIP_SIZE ? 32 : STEP_BITS);
}

void cgd_gzip_begin(cgd_gzip *z)
{
    for (uint32_t place = 0; place < 4; place++) {
        for (uint32_t byte = 0; byte < 256; byte++) {
            const uint32_t lowest = byte & (0U - byte);
            uint32_t *const table = z->crc_tables[place];

            table[byte] = byte == lowest ? crc_after_zeros(byte << 8 * place, CRC_STRIDE)
                                         : table[lowest] ^ table[byte ^ lowest];
        }
    }
    z->fault = CGD_GZIP_OK;
    z->has_whole_member = z->has_fixed_codes = false;
    z->bits = (cgd_bits){0, 0};
    begin_gzip_member(z);
}

cgd_span cgd_gzip_next(cgd_gzip *z, cgd_span *bytes)
{
    if (z->at == CGD_INFLATE_RING) {
        z->at = z->given = 0;
        z->has_wrapped = true;
    }
    /* A member's last run must be added to its CRC before that is checked. */
    while (z->fault == CGD_GZIP_OK && z->at < CGD_INFLATE_RING &&
           (z->step != GZIP_CRC || z->at == z->given) && has_bits_for_step(z, bytes)) {
        z->fault = take_gzip_step(z, bytes) ? CGD_GZIP_OK : CGD_GZIP_DAMAGED;
    }
    const cgd_span run = {z->ring + z->given, z->at - z->given};

    add_to_crc(z, (const uint8_t *)run.text, run.length);
    z->length += (uint32_t)run.length;
    z->given = z->at;
    return run;
}

cgd_gzip_fault cgd_gzip_end(const cgd_gzip *z)
{
    const bool is_whole = z->has_whole_member && z->step < GZIP_SIZE && z->left == 0;

    return z->fault != CGD_GZIP_OK || is_whole ? z->fault : CGD_GZIP_CUT_SHORT;
}
