#include "read/capture.h"

#include "config.h"
#include "lanes.h"
#include "read/formats.h"

bool cgd_capture_begin(cgd_capture *capture, cgd_input_kind kind, cgd_span event)
{
    capture->kind = kind;
    capture->event = event;
    capture->stage = CGD_CAPTURE_DRY;
    if (!cgd_records_rule_out(capture->records, event)) {
        capture->stage = CGD_CAPTURE_RECORDING;
        capture->checkpoint = cgd_records_save(capture->records);
    }
    return cgd_capture_records(capture);
}

void cgd_capture_open(cgd_capture *capture, cgd_input_kind kind, const char *event)
{
    const cgd_document document = {.events = cgd_span_of(event)};

    if (cgd_capture_begin(capture, kind, document.events)) {
        cgd_records_open(capture->records, &document);
    }
}

void cgd_capture_name(cgd_capture *capture, const cgd_piece *name, size_t reserve)
{
    static const cgd_label label = {.kind = CGD_FUNCTION};
    cgd_piece piece = *name;

    if (!piece.last) {
        capture->left = piece.text.length;
        if (piece.text.length <= reserve + CGD_SHORTEST_PIECE) {
            return;
        }
        capture->left = reserve;
        piece.text.length -= reserve;
    }
    if (cgd_capture_records(capture)) {
        capture->left += cgd_records_name(capture->records, &label, &piece);
    }
}

cgd_span cgd_bare_symbol(cgd_span symbol)
{
    size_t end = symbol.length;

    while (end > 4 && cgd_is_hex(symbol.text[end - 1])) {
        end--;
    }
    if (end > 3 && symbol.text[end - 1] == 'x' && cgd_starts(cgd_after(symbol, end - 3), "+0")) {
        symbol.length = end - 3;
    }
    return cgd_before(symbol,
                      cgd_at(symbol, 0) == '[' && cgd_is(symbol, "[unknown]") ? 0 : symbol.length);
}

size_t cgd_count_hex(cgd_span text)
{
    size_t count = 0;

    while (count < text.length && cgd_is_hex(text.text[count])) {
        count++;
    }
    return count;
}

bool cgd_is_other_text(cgd_span text)
{
    return (cgd_opens_document(text) && cgd_contains(text, ": ")) ||
           cgd_contains(text, "--------") || cgd_contains(text, "Events shown:") ||
           cgd_past_last(text, '\0') > 0;
}

size_t cgd_find_byte(cgd_span text, char byte)
{
    size_t at = 0;

    for (; CGD_FULL && text.length - at >= CGD_LANE_COUNT; at += CGD_LANE_COUNT) {
        const uint32_t found =
            cgd_lanes_bits(cgd_lanes_equal(cgd_lanes_load(text.text + at), byte));

        if (found != 0) {
            return at + cgd_lowest_bit(found);
        }
    }
    while (at < text.length && text.text[at] != byte) {
        at++;
    }
    return at;
}
