/* Any bytes as a v0 symbol: all of it is written, within the limit, or none of it. */
#include "names/rust_v0.h"
#include "fuzz/promises.h"

static void count(void *context, const char *bytes, size_t length)
{
    REQUIRE(memchr(bytes, '\0', length) == NULL);
    *(size_t *)context += length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t written = 0;
    const cgd_sink sink = {count, &written};
    cgd_span name = {(const char *)data, size};
    cgd_rust_v0 scratch;

    if (cgd_rust_v0_demangle(&scratch, &name, &sink)) {
        REQUIRE(name.length < size && written <= CGD_RUST_V0_WORK);
    } else {
        REQUIRE(name.length == size && written == 0);
    }
    REQUIRE(name.text + name.length == (const char *)data + size);
    return 0;
}
