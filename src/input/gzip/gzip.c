#include "input/gzip/gzip.h"

enum {
    GZIP_ID1 = 0x1f,
    GZIP_ID2 = 0x8b,
    GZIP_DEFLATE = 8,
    GZIP_HAS_HEADER_CRC = 2,
    GZIP_HAS_EXTRA = 4,
    GZIP_HAS_NAME = 8,
    GZIP_HAS_COMMENT = 16,
    GZIP_UNKNOWN_FLAGS = 0xe0
};

static const struct {
    uint8_t size;
    uint8_t flag; /* that it needs, if it is optional */
} gzip_parts[] = {
    [CGD_GZIP_AT_ID1] = {1, 0},
    [CGD_GZIP_AT_ID2] = {1, 0},
    [CGD_GZIP_AT_METHOD] = {1, 0},
    [CGD_GZIP_AT_FLAGS] = {1, 0},
    [CGD_GZIP_AT_ORIGIN] = {6, 0}, /* time, level and system */
    [CGD_GZIP_AT_EXTRA_SIZE] = {2, GZIP_HAS_EXTRA},
    [CGD_GZIP_AT_EXTRA] = {0, GZIP_HAS_EXTRA},
    [CGD_GZIP_AT_NAME] = {1, GZIP_HAS_NAME},
    [CGD_GZIP_AT_COMMENT] = {1, GZIP_HAS_COMMENT},
    [CGD_GZIP_AT_HEADER_CRC] = {2, GZIP_HAS_HEADER_CRC},
    [CGD_GZIP_AT_DATA] = {0, 0},
    [CGD_GZIP_AT_CRC] = {4, 0},
    [CGD_GZIP_AT_LENGTH] = {4, 0},
    [CGD_GZIP_AT_PADDING] = {1, 0},
};

/* Moves to `part`, or to the first after it that this member has. */
static void gzip_enter(cgd_gzip *z, cgd_gzip_part part)
{
    while ((gzip_parts[part].flag & ~z->flags) != 0) {
        part++;
    }
    z->part = part;
    z->part_left = gzip_parts[part].size;
    if (part == CGD_GZIP_AT_ID1 || part == CGD_GZIP_AT_DATA) {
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
    z->last_four = 0;
    z->bits = (cgd_bits){0, 0};
    cgd_crc_prepare(&z->crc_tables);
    gzip_enter(z, CGD_GZIP_AT_ID1);
}

static cgd_gzip_fault gzip_fault_unless(bool holds, cgd_gzip_fault fault)
{
    return holds ? CGD_GZIP_OK : fault;
}

/* Judges a part whose last byte has come, and moves on. */
static cgd_gzip_fault gzip_close_part(cgd_gzip *z)
{
    const cgd_gzip_part part = z->part;
    const cgd_gzip_fault no_member =
        z->has_whole_member ? CGD_GZIP_TRAILING_BYTES : CGD_GZIP_BAD_HEADER;
    const uint32_t last_byte = z->last_four >> 24;
    const uint32_t last_two = z->last_four >> 16;
    cgd_gzip_part next = (cgd_gzip_part)(part + 1);
    cgd_gzip_fault fault = CGD_GZIP_OK;

    switch (part) {
    case CGD_GZIP_AT_ID1:
        if (last_byte == 0 && z->has_whole_member) {
            next = CGD_GZIP_AT_PADDING;
        } else {
            fault = gzip_fault_unless(last_byte == GZIP_ID1, no_member);
        }
        break;
    case CGD_GZIP_AT_ID2:
        fault = gzip_fault_unless(last_byte == GZIP_ID2, no_member);
        break;
    case CGD_GZIP_AT_METHOD:
        fault = gzip_fault_unless(last_byte == GZIP_DEFLATE, CGD_GZIP_BAD_HEADER);
        break;
    case CGD_GZIP_AT_FLAGS:
        z->flags = (uint8_t)last_byte;
        fault = gzip_fault_unless((last_byte & GZIP_UNKNOWN_FLAGS) == 0, CGD_GZIP_BAD_HEADER);
        break;
    case CGD_GZIP_AT_EXTRA_SIZE:
        if (last_two > 0) {
            z->part = CGD_GZIP_AT_EXTRA;
            z->part_left = last_two;
            return CGD_GZIP_OK;
        }
        next = CGD_GZIP_AT_NAME;
        break;
    case CGD_GZIP_AT_NAME:
    case CGD_GZIP_AT_COMMENT:
        next = last_byte != 0 ? part : next;
        break;
    case CGD_GZIP_AT_HEADER_CRC:
        fault = gzip_fault_unless(last_two == (z->crc & 0xffff), CGD_GZIP_BAD_HEADER);
        break;
    case CGD_GZIP_AT_CRC:
        fault = gzip_fault_unless(z->last_four == z->crc, CGD_GZIP_BAD_CRC);
        break;
    case CGD_GZIP_AT_LENGTH:
        fault = gzip_fault_unless(z->last_four == z->length, CGD_GZIP_BAD_LENGTH);
        z->has_whole_member = true;
        next = CGD_GZIP_AT_ID1;
        break;
    case CGD_GZIP_AT_PADDING:
        fault = gzip_fault_unless(last_byte == 0, CGD_GZIP_TRAILING_BYTES);
        next = part;
        break;
    default:
        break;
    }
    gzip_enter(z, next);
    return fault;
}

/* Reads a byte of a header, a trailer or padding. The inflater may have fetched it already. */
static bool gzip_read_byte(cgd_gzip *z, cgd_span *bytes)
{
    cgd_bits_fill(&z->bits, bytes);
    if (z->bits.count == 0) {
        return false;
    }
    const uint8_t byte = (uint8_t)cgd_bits_take(&z->bits, 8);

    if (z->part < CGD_GZIP_AT_HEADER_CRC) {
        z->crc = cgd_crc_add(&z->crc_tables, z->crc, (cgd_span){(const char *)&byte, 1});
    }
    z->last_four = z->last_four >> 8 | (uint32_t)byte << 24;
    if (--z->part_left == 0) {
        z->fault = gzip_close_part(z);
    }
    return true;
}

static cgd_span gzip_read_data(cgd_gzip *z, cgd_span *bytes)
{
    const cgd_span run = cgd_inflate(&z->inflater, &z->bits, bytes);

    z->crc = cgd_crc_add(&z->crc_tables, z->crc, run);
    z->length += (uint32_t)run.length;
    if (z->inflater.step == CGD_INFLATE_DAMAGED) {
        z->fault = CGD_GZIP_BAD_DATA;
    } else if (z->inflater.step == CGD_INFLATE_ENDED) {
        (void)cgd_bits_take(&z->bits, z->bits.count % 8);
        gzip_enter(z, CGD_GZIP_AT_CRC);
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
        } else if (!gzip_read_byte(z, bytes)) {
            break;
        }
    }
    return (cgd_span){z->inflater.ring, 0};
}

cgd_gzip_fault cgd_gzip_end(const cgd_gzip *z)
{
    const bool is_between_members = z->part == CGD_GZIP_AT_ID1 || z->part == CGD_GZIP_AT_PADDING;

    if (z->fault != CGD_GZIP_OK) {
        return z->fault;
    }
    return gzip_fault_unless(z->has_whole_member && is_between_members, CGD_GZIP_CUT_SHORT);
}
