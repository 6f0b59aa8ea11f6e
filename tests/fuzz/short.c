/* Any lines as names: their short forms are distinct, and do not depend on their order. */
#include "names/short/short.h"
#include "fuzz/promises.h"
#include "names/family.h"

enum { MOST = 12 };

static text shown[MOST], shortest;

static cgd_span name_at(const void *context, uint32_t index)
{
    return ((const cgd_span *)context)[index];
}

static int same(const char *left, size_t length, const char *right, size_t right_length)
{
    return length == right_length && (length == 0 || memcmp(left, right, length) == 0);
}

static void show(text *into, cgd_span name, cgd_short_form form)
{
    const cgd_sink sink = {text_write, text_set(into, "")};

    cgd_put_short_name(&sink, name, form);
    REQUIRE((into->length == 0) == (name.length == 0));
}

static void check_shortest(cgd_span name)
{
    char *const copy = malloc(name.length);

    REQUIRE(copy != NULL);
    memcpy(copy, name.text, name.length);
    show(&shortest, name, CGD_SHORTEST);
    const size_t length = cgd_shorten_in_place(copy, name.length);

    REQUIRE(length <= name.length);
    REQUIRE(same(copy, length, shortest.bytes, shortest.length));
    free(copy);

    cgd_family family;

    (void)cgd_find_mark(&name);
    cgd_find_family(name, &family);
    REQUIRE(family.own_name.text >= name.text &&
            family.own_name.text + family.own_name.length <= name.text + name.length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cgd_span names[2][MOST];
    cgd_short_form forms[2][MOST];
    uint32_t scratch[2 * MOST];
    size_t count = 0;

    for (size_t at = 0; at < size && count < MOST; at++) {
        const uint8_t *const end = memchr(data + at, '\n', size - at);
        const cgd_span name = {(const char *)data + at,
                               end ? (size_t)(end - data) - at : size - at};

        if (name.length > 0) {
            check_shortest(name);
            names[0][count++] = name;
        }
        at += name.length;
    }
    for (size_t at = 0; at < count; at++) {
        names[1][count - 1 - at] = names[0][at];
    }
    for (int order = 0; order < 2; order++) {
        const cgd_short_names all = {count, name_at, names[order], scratch, forms[order]};

        cgd_choose_short_forms(&all);
    }
    for (size_t at = 0; at < count; at++) {
        const cgd_span name = names[0][at];

        REQUIRE(forms[0][at] == forms[1][count - 1 - at]);
        show(&shown[at], name, forms[0][at]);
        for (size_t other = 0; other < at; other++) {
            REQUIRE(
                same(name.text, name.length, names[0][other].text, names[0][other].length) ==
                same(shown[at].bytes, shown[at].length, shown[other].bytes, shown[other].length));
        }
    }
    return 0;
}
