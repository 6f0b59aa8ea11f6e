#include "input/gzip/gzip.h"

/* A member starts with these three bytes, the last for deflate, and then its flags. */
#define GZIP_MAGIC "\x1F\x8B\x08"
#define GZIP_FLAGS_AT 3U
#define GZIP_UNKNOWN_FLAGS 0xE0U

/* By part: its size, and the flag that it needs if it is optional. */
static const uint8_t gzip_sizes[] = {10, 2, 0, 0, 0, 2, 0, 8, 0};
static const uint8_t gzip_flags[] = {0, 4, 4, 8, 16, 2, 0, 0, 0};

/* Moves to `part`, or to the first after it that this member has. */
static void gzip_enter(cgd_gzip *z, cgd_gzip_part part)
{
    const uint32_t extra_size = (uint32_t)(z->latest >> 48);

    while (part < CGD_GZIP_AT_DATA && ((gzip_flags[part] & ~z->flags) != 0 ||
                                       (part == CGD_GZIP_AT_EXTRA && extra_size == 0))) {
        part++;
    }
    z->part = part;
    z->part_read = 0;
    z->part_size = part == CGD_GZIP_AT_EXTRA ? extra_size : gzip_sizes[part];
    if (part == CGD_GZIP_AT_DATA) {
        z->crc = 0;
        z->length = 0;
        cgd_inflate_begin(&z->inflater);
    }
}

void cgd_gzip_begin(cgd_gzip *z)
{
    z->fault = CGD_GZIP_OK;
    z->has_whole_member = false;
    z->flags = 0;
    z->latest = 0;
    z->bits = (cgd_bits){0, 0};
    cgd_crc_prepare(&z->crc_tables);
    gzip_enter(z, CGD_GZIP_AT_HEADER);
}

/* Takes a byte of a header, a trailer or padding. False if it cannot stand there. */
static bool gzip_take_byte(cgd_gzip *z, uint8_t byte)
{
    const cgd_gzip_part part = z->part;
    const uint32_t at = z->part_read++;
    const bool is_string = part == CGD_GZIP_AT_NAME || part == CGD_GZIP_AT_COMMENT;

    z->latest = z->latest >> 8 | (uint64_t)byte << 56;
    if (part == CGD_GZIP_AT_PADDING ||
        (part == CGD_GZIP_AT_HEADER && at == 0 && byte == 0 && z->has_whole_member)) {
        z->part = CGD_GZIP_AT_PADDING;
        return byte == 0;
    }
    if (part == CGD_GZIP_AT_HEADER && at <= GZIP_FLAGS_AT) {
        z->flags = byte;
        return at < GZIP_FLAGS_AT ? byte == (uint8_t)GZIP_MAGIC[at]
                                  : (byte & GZIP_UNKNOWN_FLAGS) == 0;
    }
    if (is_string ? byte != 0 : z->part_read < z->part_size) {
        return true;
    }
    if (part != CGD_GZIP_AT_TRAILER) {
        gzip_enter(z, (cgd_gzip_part)(part + 1));
        return true;
    }
    z->has_whole_member = true;
    gzip_enter(z, CGD_GZIP_AT_HEADER);
    return z->latest == ((uint64_t)z->length << 32 | z->crc);
}

static cgd_span gzip_read_data(cgd_gzip *z, cgd_span *bytes)
{
    const cgd_span run = cgd_inflate(&z->inflater, &z->bits, bytes);

    z->crc = cgd_crc_add(&z->crc_tables, z->crc, run);
    z->length += (uint32_t)run.length;
    if (z->inflater.step == CGD_INFLATE_DAMAGED) {
        z->fault = CGD_GZIP_DAMAGED;
    } else if (z->inflater.step == CGD_INFLATE_ENDED) {
        (void)cgd_bits_take(&z->bits, z->bits.count % 8);
        gzip_enter(z, CGD_GZIP_AT_TRAILER);
    }
    return run;
}

cgd_span cgd_gzip_next(cgd_gzip *z, cgd_span *bytes)
{
    while (z->fault == CGD_GZIP_OK) {
        if (z->part == CGD_GZIP_AT_DATA) {
            const cgd_span run = gzip_read_data(z, bytes);

            if (run.length > 0 || z->part == CGD_GZIP_AT_DATA) {
                return run;
            }
            continue;
        }
        cgd_bits_fill(&z->bits, bytes); /* the inflater may have fetched some already */
        if (z->bits.count == 0) {
            break;
        }
        if (!gzip_take_byte(z, (uint8_t)cgd_bits_take(&z->bits, 8))) {
            z->fault = CGD_GZIP_DAMAGED;
        }
    }
    return (cgd_span){z->inflater.ring, 0};
}

cgd_gzip_fault cgd_gzip_end(const cgd_gzip *z)
{
    const bool is_between_members =
        (z->part == CGD_GZIP_AT_HEADER && z->part_read == 0) || z->part == CGD_GZIP_AT_PADDING;

    return z->fault != CGD_GZIP_OK || (z->has_whole_member && is_between_members)
               ? z->fault
               : CGD_GZIP_CUT_SHORT;
}
