/* A CRC is linear: that of "abcdefgh" is the XOR of those of "abcd\0\0\0\0" and "\0\0\0\0efgh". So
 * four sums can each take every fourth word, and the CPU works on them side by side. */
#include "input/gzip/crc.h"

#define CRC_POLYNOMIAL UINT32_C(0xedb88320)
#define CRC_STRIDE 16U

static uint32_t crc_after_zeros(uint32_t crc, uint32_t byte_count)
{
    for (uint32_t bit = 0; bit < 8 * byte_count; bit++) {
        crc = crc >> 1 ^ ((crc & 1) != 0 ? CRC_POLYNOMIAL : 0);
    }
    return crc;
}

void cgd_crc_prepare(cgd_crc_tables *tables)
{
    for (uint32_t place = 0; place < 4; place++) {
        uint32_t *const table = tables->of_byte[place];

        table[0] = 0;
        for (uint32_t bit = 1; bit < 256; bit *= 2) {
            const uint32_t of_bit = crc_after_zeros(bit << 8 * place, CRC_STRIDE);

            for (uint32_t lower = 0; lower < bit; lower++) {
                table[bit + lower] = of_bit ^ table[lower];
            }
        }
    }
}

/* Adds the word at `at` to a sum, and carries the sum to the same place in the next stride. */
static inline uint32_t crc_stride(const cgd_crc_tables *tables, uint32_t sum, const uint8_t *at)
{
    sum ^= (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    return tables->of_byte[0][sum & 255] ^ tables->of_byte[1][sum >> 8 & 255] ^
           tables->of_byte[2][sum >> 16 & 255] ^ tables->of_byte[3][sum >> 24];
}

uint32_t cgd_crc_add(const cgd_crc_tables *tables, uint32_t crc, cgd_span bytes)
{
    const uint8_t *at = (const uint8_t *)bytes.text;
    size_t left = bytes.length;
    uint32_t first = ~crc;
    uint32_t second = 0;
    uint32_t third = 0;
    uint32_t fourth = 0;

    for (; left >= (size_t)2 * CRC_STRIDE; left -= CRC_STRIDE, at += CRC_STRIDE) {
        first = crc_stride(tables, first, at);
        second = crc_stride(tables, second, at + 4);
        third = crc_stride(tables, third, at + 8);
        fourth = crc_stride(tables, fourth, at + 12);
    }
    /* The last bytes go one by one, and each sum joins in at its own word. */
    crc = first;
    for (size_t index = 0; index < left; index++) {
        crc ^= index == 4 ? second : index == 8 ? third : index == 12 ? fourth : 0;
        crc = crc_after_zeros(crc ^ at[index], 1);
    }
    return ~crc;
}
