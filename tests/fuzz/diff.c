/* Any bytes as a diff. What follows a NUL spells two small profiles, four bytes to a line. */
#include "fuzz/promises.h"
#include "support/diffs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static text profiles[2];
    static text output;
    const uint8_t *const end = memchr(data, '\0', size);
    const size_t length = end != NULL ? (size_t)(end - data) : size;
    uint64_t lines[2];
    const bool is_read = read_diff((const char *)data, length, 1, &lines[0]) != NULL;
    const cgd_options options = {.causes = true,
                                 .show = "Ir,Dr",
                                 .diff = read_diff((const char *)data, length, size, &lines[1])};

    REQUIRE(is_read == (options.diff != NULL) && lines[0] == lines[1]);
    if (is_read && end != NULL) {
        spell_profiles(end + 1, size - length - 1, profiles);

        cgd *const d = compare(&options, size % 4 == 0 ? 20000 : 400000, &profiles[CGD_BASE],
                               &profiles[CGD_CAND], 0);

        if (succeeded(d)) {
            REQUIRE(edits_balance(d) && check_faults == 0);
            REQUIRE(is_json(render(d, CGD_FORMAT_JSON, &output)));
            REQUIRE(is_plain_text(render(d, CGD_FORMAT_TEXT, &output)));
        }
    }
    return 0;
}
