/* The gzip filter, on streams from a small encoder of our own, and on one from gzip itself. */
#include <stdlib.h>

#include "base/mem.h"
#include "check.h"
#include "input/gzip.h"

enum { ROOM = 1 << 20, END_OF_BLOCK = 256, DISTANCES = 288, SYMBOLS = 320 };
enum { STORED, FIXED, DYNAMIC };

static uint8_t packed[ROOM], plain[ROOM], unpacked[ROOM];
static size_t bit_count, plain_length, member_start, unpacked_length;
static uint8_t lengths[SYMBOLS]; /* of the literals' codes, then of the distances' */
static uint32_t codes[SYMBOLS];
static uint64_t seed = 1;

static uint32_t crc_of(const uint8_t *bytes, size_t length)
{
    uint32_t crc = UINT32_MAX;

    for (size_t bit = 0; bit < 8 * length; bit++) {
        crc = crc >> 1 ^ ((crc ^ bytes[bit / 8] >> bit % 8) & 1) * UINT32_C(0xedb88320);
    }
    return ~crc;
}

static void put(uint32_t value, uint32_t count)
{
    for (uint32_t bit = 0; bit < count; bit++, bit_count++) {
        const uint32_t earlier = bit_count % 8 > 0 ? packed[bit_count / 8] : 0;

        packed[bit_count / 8] = (uint8_t)(earlier | (value >> bit & 1) << bit_count % 8);
    }
}

static void put_bytes(const void *bytes, size_t count)
{
    put(0, (8 - bit_count % 8) % 8);
    memcpy(packed + bit_count / 8, bytes, count);
    bit_count += 8 * count;
}

static void put_code(uint32_t code, uint32_t length)
{
    while (length-- > 0) {
        put(code >> length, 1);
    }
}

static void put_symbol(uint32_t symbol)
{
    put_code(codes[symbol], lengths[symbol]);
}

static void begin_member(uint32_t flags, uint32_t extra_size)
{
    const size_t start = bit_count / 8;

    put_bytes("\37\213\10", 3);
    put(flags, 8);
    put_bytes("time\2\3", 6);
    if (flags & 4) {
        put(extra_size, 16);
        put_bytes(unpacked, extra_size);
    }
    put_bytes("name", flags & 8 ? 5 : 0);
    put_bytes("", flags & 16 ? 1 : 0);
    put(crc_of(packed + start, bit_count / 8 - start), flags & 2 ? 16 : 0);
    member_start = plain_length;
}

static void begin_stream(uint32_t flags, uint32_t extra_size)
{
    bit_count = plain_length = 0;
    begin_member(flags, extra_size);
}

static void end_member(void)
{
    put_bytes("", 0);
    put(crc_of(plain + member_start, plain_length - member_start), 32);
    put((uint32_t)(plain_length - member_start), 32);
}

static void put_stored(bool is_last, uint32_t size)
{
    put(is_last | STORED << 1, 3);
    put_bytes("", 0);
    put(size | ~size << 16, 32);
    for (uint32_t count = 0; count < size; count++) {
        plain[plain_length] = (uint8_t)random_below(&seed, 256);
        put(plain[plain_length++], 8);
    }
}

static void number_codes(uint32_t first, uint32_t end)
{
    for (uint32_t length = 1, code = 0; length <= 15; length++, code *= 2) {
        for (uint32_t symbol = first; symbol < end; symbol++) {
            codes[symbol] = lengths[symbol] == length ? code++ : codes[symbol];
        }
    }
}

static void begin_fixed(bool is_last)
{
    put(is_last | FIXED << 1, 3);
    for (uint32_t n = 0; n < SYMBOLS; n++) {
        lengths[n] = n < 144 ? 8 : n < 256 ? 9 : n < 280 ? 7 : n < DISTANCES ? 8 : 5;
    }
    number_codes(0, DISTANCES);
    number_codes(DISTANCES, SYMBOLS);
}

/* Up to the lengths, of which there are to be SYMBOLS. */
static void put_length_code(bool is_last, uint32_t length_of_each)
{
    put(is_last | DYNAMIC << 1, 3);
    put(UINT32_MAX, 5 + 5 + 4);
    for (int symbol = 0; symbol < 19; symbol++) {
        put(length_of_each, 3);
    }
}

static void begin_dynamic(bool is_last)
{
    put_length_code(is_last, 5);
    for (uint32_t at = 0, run; at < SYMBOLS; at += run) {
        for (run = 1; at + run < SYMBOLS && run < 138 && lengths[at + run] == lengths[at];) {
            run++;
        }
        if (run >= 3 && lengths[at] == 0) {
            put_code(run < 11 ? 17 : 18, 5);
            put(run < 11 ? run - 3 : run - 11, run < 11 ? 3 : 7);
        } else if (run >= 3 && at > 0 && lengths[at - 1] == lengths[at]) {
            run = run < 6 ? run : 6;
            put_code(16, 5);
            put(run - 3, 2);
        } else {
            run = 1;
            put_code(lengths[at], 5);
        }
    }
    number_codes(0, DISTANCES);
    number_codes(DISTANCES, SYMBOLS);
}

/* Codes of many lengths, with gaps for the literals from 100 to 149 and from 200 to 204. */
static void choose_lengths(void)
{
    for (uint32_t n = 0; n < SYMBOLS; n++) {
        const bool is_gap = (n >= 100 && n < 150) || (n >= 200 && n < 205);

        lengths[n] = (uint8_t)(is_gap          ? 0
                               : n < 20        ? 7
                               : n < DISTANCES ? 9 + random_below(&seed, 7)
                                               : 5 + random_below(&seed, 11));
    }
}

/* Walks up the symbols, whose ranges follow one another, until one holds the value. */
static void put_ranged(uint32_t first_symbol, uint32_t group_size, uint32_t value)
{
    for (uint32_t symbol = 0;; symbol++) {
        const uint32_t extra = symbol < 2 * group_size ? 0 : symbol / group_size - 1;

        if (value >> extra == 0) {
            put_symbol(first_symbol + symbol);
            put(value, extra);
            return;
        }
        value -= UINT32_C(1) << extra;
    }
}

static void put_literal(uint32_t byte)
{
    put_symbol(byte);
    plain[plain_length++] = (uint8_t)byte;
}

static void put_match(uint32_t length, uint32_t distance)
{
    if (length == 258) {
        put_symbol(285);
    } else {
        put_ranged(257, 4, length - 3);
    }
    put_ranged(DISTANCES, 2, distance - 1);
    for (; length > 0 && distance <= plain_length - member_start; length--, plain_length++) {
        plain[plain_length] = plain[plain_length - distance];
    }
}

static void put_random_block(bool is_last, uint32_t kind, uint32_t size)
{
    if (kind == STORED) {
        put_stored(is_last, size);
        return;
    }
    choose_lengths();
    (kind == FIXED ? begin_fixed : begin_dynamic)(is_last);
    for (const size_t end = plain_length + size; plain_length < end;) {
        const uint32_t distance = random_below(&seed, 8) == 0
                                      ? 32768 - random_below(&seed, 20)
                                      : 1 + random_below(&seed, 1U << random_below(&seed, 16));

        if (random_below(&seed, 2) == 0 && distance <= plain_length - member_start) {
            put_match(random_below(&seed, 20) == 0
                          ? 258
                          : 3 + random_below(&seed, 1U << random_below(&seed, 9)),
                      distance);
        } else {
            put_literal(random_below(&seed, 100) + (kind == FIXED ? 100 : 0));
        }
    }
    put_symbol(END_OF_BLOCK);
}

/* In pieces of up to `most` bytes, each an allocation of its own so that a sanitizer guards it. */
static cgd_gzip_fault unpack(size_t length, uint32_t most)
{
    static cgd_gzip z;

    memset(&z, (int)random_below(&seed, 256), sizeof z);
    cgd_gzip_begin(&z);
    unpacked_length = 0;
    for (size_t at = 0, size; at < length; at += size) {
        size = most == ROOM ? length : 1 + random_below(&seed, most);
        size = size < length - at ? size : length - at;
        char *const copy = malloc(size);
        cgd_span piece = {memcpy(copy, packed + at, size), size};

        for (cgd_span run; (run = cgd_gzip_next(&z, &piece)).length > 0;) {
            memcpy(unpacked + unpacked_length, run.text, run.length);
            unpacked_length += run.length;
        }
        CHECK(piece.length == 0 || z.fault != CGD_GZIP_OK);
        free(copy);
    }
    return cgd_gzip_end(&z);
}

/* The stream so far gives that fault after the plain bytes, however it is cut. */
static bool gives(cgd_gzip_fault fault)
{
    static const uint32_t cuts[] = {ROOM, 1, 20, 5000};
    bool holds = true;

    put_bytes("", 0);
    for (int cut = 0; cut < 4; cut++) {
        holds = holds && unpack(bit_count / 8, cuts[cut]) == fault &&
                unpacked_length == plain_length && memcmp(unpacked, plain, plain_length) == 0;
    }
    return holds;
}

static void reads_what_gzip_wrote(void)
{
    static const uint8_t written[] = {
        0x1f, 0x8b, 0x08, 0x00, 0x00, 0x00, 0x00, 0x00, 0x02, 0x03, 0x2d, 0x8e, 0xb7, 0x11,
        0x80, 0x30, 0x0c, 0x45, 0x7b, 0x4f, 0xc1, 0x08, 0x56, 0x70, 0x10, 0x77, 0x0c, 0xc0,
        0x20, 0x76, 0xe9, 0x02, 0x38, 0xe6, 0x47, 0x81, 0xee, 0x3d, 0xa5, 0xaf, 0xf1, 0x8e,
        0xf5, 0xdc, 0xfb, 0x76, 0x5e, 0x69, 0xae, 0x63, 0x42, 0x82, 0x8d, 0x9a, 0x23, 0x2a,
        0x02, 0x77, 0x67, 0xb2, 0x32, 0x91, 0x33, 0x2b, 0x17, 0x41, 0xe7, 0xa2, 0x2c, 0x58,
        0x9c, 0xab, 0xcd, 0x13, 0x45, 0xa3, 0x99, 0x74, 0x88, 0x8d, 0xae, 0x82, 0x54, 0xe3,
        0x94, 0x98, 0x88, 0x44, 0x06, 0x64, 0xcf, 0xcb, 0x39, 0xcc, 0xd2, 0x99, 0xdb, 0xdf,
        0xb3, 0x07, 0x0a, 0x61, 0x4f, 0x1f, 0x15, 0xa1, 0x90, 0xfe, 0xa4, 0x00, 0x00, 0x00,
    };

    bit_count = 0;
    put_bytes(written, sizeof written);
    plain_length = (size_t)sprintf((char *)plain, "events: Ir\n");
    for (int n = 1; n <= 12; n++) {
        plain_length +=
            (size_t)sprintf((char *)plain + plain_length, "fn=f%d\n1 %d\n", n, n * n * 37);
    }
    CHECK(gives(CGD_GZIP_OK));
}

static void reads_any_mix_of_blocks_and_members(void)
{
    for (int round = 0; round < 6; round++) {
        begin_stream(0, 0);
        for (uint32_t block = 0; block < 12; block++) {
            const uint32_t size = random_below(&seed, block % 2 ? 40000 : 4);

            put_random_block(block == 9, random_below(&seed, 3), size);
            if (block == 9) {
                end_member();
                begin_member(8, 0);
            }
        }
        put_stored(true, round == 0 ? 65535 : 0);
        end_member();
        CHECK(gives(CGD_GZIP_OK));
    }
}

static void gives_runs_as_long_as_the_ring(void)
{
    static cgd_gzip z;

    begin_stream(0, 0);
    put_random_block(true, DYNAMIC, 3 * CGD_INFLATE_RING);
    end_member();
    cgd_span all = {(const char *)packed, bit_count / 8};

    cgd_gzip_begin(&z);
    for (int run = 0; run < 3; run++) {
        CHECK(cgd_gzip_next(&z, &all).length == CGD_INFLATE_RING);
    }
    CHECK(sizeof z <= (size_t)40 << 10);
}

static void takes_every_header(void)
{
    for (uint32_t flags = 0; flags < 64; flags++) {
        begin_stream(flags % 32, flags < 32 ? 0 : 300);
        put_stored(true, 3);
        end_member();
        CHECK(gives(CGD_GZIP_OK));
    }
}

static void every_prefix_is_cut_short(void)
{
    begin_stream(31, 2);
    for (uint32_t kind = STORED; kind <= DYNAMIC; kind++) {
        put_random_block(kind == DYNAMIC, kind, 40);
    }
    end_member();
    const size_t first_size = bit_count / 8;

    begin_member(0, 0);
    put_stored(true, 1);
    end_member();
    for (size_t size = 0; size < bit_count / 8; size++) {
        CHECK(unpack(size, ROOM) == (size == first_size ? CGD_GZIP_OK : CGD_GZIP_CUT_SHORT));
        CHECK(memcmp(unpacked, plain, unpacked_length) == 0);
    }
}

static void damage_around_the_data_is_found(void)
{
    static const size_t flips[] = {0, 1, 2, 3, 11, 15, 18, 19, 22};

    for (size_t flip = 0; flip < sizeof flips / sizeof flips[0]; flip++) {
        begin_stream(0, 0);
        put_stored(true, 0);
        end_member();
        packed[flips[flip]] ^= 0x20;
        CHECK(gives(CGD_GZIP_DAMAGED));
    }
    begin_stream(2, 0);
    packed[0] = 0;
    CHECK(gives(CGD_GZIP_DAMAGED));
}

static bool gives_after_a_member(const char *tail, size_t size, cgd_gzip_fault fault)
{
    begin_stream(0, 0);
    put_stored(true, 5);
    end_member();
    put_bytes(tail, size);
    return gives(fault);
}

static void only_zeros_may_trail(void)
{
    CHECK(gives_after_a_member("\0\0\0\0\0\0\0\0\0", 10, CGD_GZIP_OK));
    CHECK(gives_after_a_member("\n", 1, CGD_GZIP_DAMAGED));
    CHECK(gives_after_a_member("\37x", 2, CGD_GZIP_DAMAGED));
    CHECK(gives_after_a_member("\0\0\37\213", 4, CGD_GZIP_DAMAGED));
}

static bool is_bad_data(void)
{
    put(UINT32_MAX, 32); /* in place of the trailer */
    put(UINT32_MAX, 32);
    const bool holds = gives(CGD_GZIP_DAMAGED);

    begin_stream(0, 0);
    return holds;
}

static void bad_symbols_are_damage(void)
{
    begin_stream(0, 0);
    put(7, 3); /* no such kind of block */
    CHECK(is_bad_data());

    begin_fixed(true);
    put_literal('a');
    put_symbol(286);
    CHECK(is_bad_data());

    put_stored(false, 40000);
    begin_fixed(true);
    put_symbol(257);
    put_symbol(DISTANCES + 30);
    CHECK(is_bad_data());

    put_stored(true, 40000); /* a match may not reach into the member before */
    end_member();
    begin_member(0, 0);
    begin_fixed(true);
    put_literal('a');
    put_match(3, 2);
    CHECK(is_bad_data());

    choose_lengths(); /* these leave the code of all ones unused */
    begin_dynamic(true);
    CHECK(is_bad_data());
}

static void bad_codes_are_damage(void)
{
    begin_stream(0, 0);
    put_length_code(true, 4); /* 19 codes of 4 bits */
    CHECK(is_bad_data());

    put_length_code(true, 5);
    put_code(16, 5); /* a repeat of nothing */
    CHECK(is_bad_data());

    put_length_code(true, 5);
    for (int run = 0; run < 3; run++) { /* 414 lengths */
        put_code(18, 5);
        put(127, 7);
    }
    CHECK(is_bad_data());

    for (size_t first = 0; first <= DISTANCES; first += DISTANCES) {
        choose_lengths();
        memset(lengths + first, 1, 3);
        begin_dynamic(true);
        CHECK(is_bad_data());
    }
}

int main(void)
{
    RUN(reads_what_gzip_wrote);
    RUN(reads_any_mix_of_blocks_and_members);
    RUN(gives_runs_as_long_as_the_ring);
    RUN(takes_every_header);
    RUN(every_prefix_is_cut_short);
    RUN(damage_around_the_data_is_found);
    RUN(only_zeros_may_trail);
    RUN(bad_symbols_are_damage);
    RUN(bad_codes_are_damage);
    return check_done("gzip");
}
