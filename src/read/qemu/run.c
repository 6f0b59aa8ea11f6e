#include "read/qemu/run.h"

#include "base/hash.h"
#include "read/capture.h"

uint32_t cgd_eat_hex(cgd_span *text)
{
    uint32_t value = 0;
    size_t at = 0;

    for (; at < text->length && cgd_is_hex(text->text[at]); at++) {
        value = value << 4 | cgd_hex_value(text->text[at]);
    }
    *text = cgd_after(*text, at);
    return value;
}

/* A different number for any eight hexadecimal digits: their values, in another order. */
static uint32_t pack_digits(const char *digits)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t bytes = cgd_load_word(digits);
    const uint64_t values = (bytes & ones * 0x0FU) + (bytes >> 6 & ones) * 9U;

    return (uint32_t)(values | values >> 28);
}

/* Translations lie within 4 GB, so eight digits tell them apart. `front` is "0: 0x7f7110000100 ".
 */
static uint32_t host_key(cgd_span front)
{
    const size_t cpu = cgd_at(front, 1) == ':' ? 2 : cgd_past_last(front, ':');
    cgd_span address = cgd_after(front, cpu);

    cgd_eat_blanks(&address);
    return address.length > 8 ? pack_digits(address.text + address.length - 9)
                              : (uint32_t)cgd_hash(address);
}

bool cgd_qemu_parse_run(cgd_span line, cgd_qemu_run *run)
{
    const size_t open = cgd_find_byte(line, '[');
    const cgd_span rest = cgd_after(line, open);
    const size_t close = cgd_find_byte(rest, ']');

    if (close == rest.length) {
        return false;
    }
    run->host = host_key(cgd_before(line, open));
    run->fields = cgd_after(cgd_before(rest, close), 1);
    run->symbol = cgd_after(rest, close + 1);
    cgd_eat_blanks(&run->symbol);
    return true;
}

uint32_t cgd_qemu_guest_address(const cgd_qemu_run *run)
{
    cgd_span fields = run->fields;

    (void)cgd_eat_hex(&fields);
    (void)cgd_eat(&fields, "/");
    return cgd_eat_hex(&fields);
}

/* The flags are eight digits, whose low nine bits are the most instructions that the block may
 * have. Before QEMU 6.1, the last field was another, with "0x". */
bool cgd_qemu_is_single_step(const cgd_qemu_run *run)
{
    const char *const end = run->fields.text + run->fields.length;

    return run->fields.length > 8 && end[-9] == '/' && end[-7] != 'x' &&
           cgd_hex_value(end[-3]) % 2 == 0 && end[-2] == '0' && end[-1] == '1';
}

bool cgd_qemu_is_run(cgd_span rest)
{
    cgd_qemu_run run;

    return cgd_is_digit(cgd_at(rest, 0)) && cgd_qemu_parse_run(rest, &run) &&
           cgd_contains(run.fields, "/") && cgd_count_hex(run.fields) > 0;
}
