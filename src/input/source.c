#include "input/source.h"

#include "base/mem.h"
#include "base/span.h"
#include "config.h"

/* The decoder has met a packer's magic number. Starts anew behind the inflater, if it can. */
static void begin_unpacking(cgd_text_source *source)
{
    cgd_span first = {(const char *)source->decoder.first, sizeof source->decoder.first};
    const cgd_span packer = cgd_packer_name(&source->decoder);
    const bool can_unpack =
        CGD_WITH_CAPTURES && source->decoder.packer == CGD_PACKER_GZIP && !source->is_packed;

    if (can_unpack && source->gzip == NULL && source->take != NULL) {
        source->gzip = source->take(source->context, sizeof *source->gzip);
    }
    if (!can_unpack || source->gzip == NULL) {
        cgd_fail_with(source->fault, CGD_UNSUPPORTED,
                      "the file is compressed; pipe it in, as in: % FILE | cgdelta - OTHER",
                      &packer);
        cgd_fault_locate(source->fault, 0);
        return;
    }
    cgd_gzip_begin(source->gzip);
    (void)cgd_gzip_next(source->gzip, &first); /* only some of the header */
    memset(&source->decoder, 0, sizeof source->decoder);
    source->is_packed = true;
    source->bytes = source->plain;
    source->plain.length = 0;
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

    while (text.length == 0 && cgd_ok(source->fault)) {
        if (source->plain.length > 0) {
            text = cgd_decode(&source->decoder, &source->plain);
            if (source->decoder.packer != 0) {
                text.length = 0;
                begin_unpacking(source);
            }
            continue;
        }
        if (CGD_WITH_CAPTURES && source->is_packed) {
            unpack(source);
        } else {
            source->plain = source->bytes;
            source->bytes.length = 0;
        }
        if (source->plain.length == 0) {
            if (source->is_closed) {
                text = cgd_decode_end(&source->decoder);
                source->decoder.held = 0;
            }
            break;
        }
    }
    return text;
}
