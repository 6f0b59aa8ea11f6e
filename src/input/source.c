#include "input/source.h"

#include "base/span.h"
#include "base/utf8.h"
#include "config.h"

#define MAGICS "\x1F\x8B|\xFD\x37zX|\x28\xB5\x2F\xFD|BZh|\x04\x22\x4D\x18|PK\x03\x04|"
#define PACKERS "gzip -dc|xz -dc|zstd -dc|bzip2 -dc|lz4 -dc|unzip -p|"

static cgd_span transcode(cgd_text_source *source, cgd_span *bytes)
{
    cgd_span text = {source->text, 0};

    while (bytes->length > 0 && text.length + 4 <= sizeof source->text) {
        const uint32_t byte = (uint8_t)bytes->text[0];
        const uint32_t earlier = source->unit & 0xFFU;
        uint32_t code =
            source->encoding == CGD_UTF16_LE ? byte << 8 | earlier : earlier << 8 | byte;

        *bytes = cgd_after(*bytes, 1);
        source->unit = source->unit == 0 ? byte | 0x100U : 0;
        if (source->unit != 0) {
            continue;
        }
        if (code >> 10 == 0xD800U >> 10) {
            source->surrogate = code & 0x3FFU;
            continue;
        }
        if (code >> 10 == 0xDC00U >> 10) {
            code = 0x10000U + (source->surrogate << 10 | (code & 0x3FFU));
        }
        text.length += cgd_put_utf8(source->text + text.length, code);
    }
    return text;
}

/* Without a byte-order mark, UTF-16 shows in the zero halves of its ASCII characters. */
static cgd_encoding sniff(const uint8_t *first)
{
    if ((first[0] == 0xFF && first[1] == 0xFE) || (first[1] == 0 && first[3] == 0)) {
        return CGD_UTF16_LE;
    }
    if ((first[0] == 0xFE && first[1] == 0xFF) || (first[0] == 0 && first[2] == 0)) {
        return CGD_UTF16_BE;
    }
    return CGD_BYTES;
}

/* The first bytes are a packer's, from 1. Starts anew behind the inflater, if it can. */
static void begin_unpacking(cgd_text_source *source, uint32_t packer, cgd_span first)
{
    const cgd_span command = cgd_word_at(PACKERS, packer - 1);
    const bool can_unpack = CGD_WITH_CAPTURES && packer == 1 && !source->is_packed;

    if (can_unpack && source->gzip == NULL && source->take != NULL) {
        source->gzip = source->take(source->context, sizeof *source->gzip);
    }
    if (!can_unpack || source->gzip == NULL) {
        cgd_fail_with(source->fault, CGD_UNSUPPORTED,
                      "the file is compressed; pipe it in, as in: % FILE | cgdelta - OTHER",
                      &command);
        cgd_fault_locate(source->fault, 0);
        return;
    }
    cgd_gzip_begin(source->gzip);
    (void)cgd_gzip_next(source->gzip, &first); /* only some of the header */
    source->held = 0;
    source->is_packed = true;
    source->bytes = source->plain;
    source->plain.length = 0;
}

/* Consumes some of the plain bytes, and gives the text that they complete, which may be none. */
static cgd_span decode(cgd_text_source *source)
{
    cgd_span first = {(const char *)source->first, sizeof source->first};
    cgd_span *bytes = &source->plain;

    if (source->encoding == CGD_UNSNIFFED) {
        source->first[source->held++] = (uint8_t)bytes->text[0];
        *bytes = cgd_after(*bytes, 1);
        if (source->held < sizeof source->first) {
            return cgd_before(first, 0);
        }
        const uint32_t packer = cgd_starts_one_of(first, MAGICS);

        if (packer != 0) {
            begin_unpacking(source, packer, first);
            return cgd_before(first, 0);
        }
        source->encoding = sniff(source->first);
        bytes = &first;
    }
    if (source->encoding != CGD_BYTES) {
        return transcode(source, bytes);
    }
    const cgd_span text = *bytes;

    bytes->length = 0;
    return text;
}

static void unpack(cgd_text_source *source)
{
    source->plain = cgd_gzip_next(source->gzip, &source->bytes);

    const cgd_gzip_fault found =
        source->is_closed ? cgd_gzip_end(source->gzip) : source->gzip->fault;

    if (source->plain.length == 0 && found != CGD_GZIP_OK) {
        cgd_fail(source->fault, found == CGD_GZIP_CUT_SHORT ? CGD_CUT_SHORT : CGD_DAMAGED,
                 found == CGD_GZIP_CUT_SHORT ? "the gzip data is cut short; copy it again"
                                             : "the gzip data is damaged; copy it again");
        cgd_fault_locate(source->fault, 0);
    }
}

cgd_span cgd_source_next(cgd_text_source *source)
{
    cgd_span text = {"", 0};

    if (!CGD_WITH_TEXT && !CGD_WITH_CAPTURES) {
        text = source->bytes;
        source->bytes.length = 0;
        return text;
    }
    while (text.length == 0 && cgd_ok(source->fault)) {
        if (source->plain.length > 0) {
            text = decode(source);
            continue;
        }
        if (CGD_WITH_CAPTURES && source->is_packed) {
            unpack(source);
        } else {
            source->plain = source->bytes;
            source->bytes.length = 0;
        }
        if (source->plain.length == 0) {
            if (source->is_closed && source->encoding == CGD_UNSNIFFED) { /* too short to sniff */
                source->encoding = CGD_BYTES;
                text.text = (const char *)source->first;
                text.length = source->held;
            }
            break;
        }
    }
    return text;
}
