#include "input/decode.h"

#include "base/span.h"
#include "base/utf8.h"
#include "config.h"

#define MAGICS "\x1F\x8B|\xFD\x37zX|\x28\xB5\x2F\xFD|BZh|\x04\x22\x4D\x18|PK\x03\x04|"
#define PACKERS "gzip -dc|xz -dc|zstd -dc|bzip2 -dc|lz4 -dc|unzip -p|"

static cgd_span transcode(cgd_decoder *decoder, cgd_span *bytes)
{
    cgd_span text = {decoder->text, 0};

    while (bytes->length > 0 && text.length + 4 <= sizeof decoder->text) {
        const uint32_t byte = (uint8_t)bytes->text[0];
        const uint32_t earlier = decoder->unit & 0xFFU;
        uint32_t code =
            decoder->encoding == CGD_UTF16_LE ? byte << 8 | earlier : earlier << 8 | byte;

        *bytes = cgd_after(*bytes, 1);
        decoder->unit = decoder->unit == 0 ? byte | 0x100U : 0;
        if (decoder->unit != 0) {
            continue;
        }
        if (code >> 10 == 0xD800U >> 10) {
            decoder->surrogate = code & 0x3FFU;
            continue;
        }
        if (code >> 10 == 0xDC00U >> 10) {
            code = 0x10000U + (decoder->surrogate << 10 | (code & 0x3FFU));
        }
        text.length += cgd_put_utf8(decoder->text + text.length, code);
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

cgd_span cgd_decode(cgd_decoder *decoder, cgd_span *bytes)
{
    cgd_span first = {(const char *)decoder->first, sizeof decoder->first};

    if (decoder->encoding == CGD_UNSNIFFED) {
        decoder->first[decoder->held++] = (uint8_t)bytes->text[0];
        *bytes = cgd_after(*bytes, 1);
        if (decoder->held < sizeof decoder->first) {
            return cgd_before(first, 0);
        }
        decoder->packer = (uint8_t)cgd_starts_one_of(first, MAGICS);
        decoder->encoding = CGD_WITH_TEXT ? sniff(decoder->first) : CGD_BYTES;
        bytes = &first;
    }
    if (CGD_WITH_TEXT && decoder->encoding != CGD_BYTES) {
        return transcode(decoder, bytes);
    }
    const cgd_span text = *bytes;

    *bytes = cgd_after(text, text.length);
    return cgd_before(text, decoder->packer == 0 ? text.length : 0);
}

cgd_span cgd_decode_end(const cgd_decoder *decoder)
{
    const cgd_span first = {(const char *)decoder->first, decoder->held};

    return cgd_before(first, decoder->encoding == CGD_UNSNIFFED ? first.length : 0);
}

cgd_span cgd_packer_name(const cgd_decoder *decoder)
{
    return cgd_word_at(PACKERS, decoder->packer - 1U);
}
