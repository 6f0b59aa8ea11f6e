/* Copies lines, and demangles each that starts with one of Rust's v0 symbols. */
#include <stdio.h>
#include <string.h>

#include "names/rust_v0.h"

static void print(void *context, const char *text, size_t length)
{
    (void)fwrite(text, 1, length, context);
}

int main(void)
{
    static char line[1 << 17];
    const cgd_sink sink = {print, stdout};
    cgd_rust_v0 scratch;

    while (fgets(line, sizeof line, stdin) != NULL) {
        cgd_span name = {line, strlen(line)};

        (void)cgd_rust_v0_demangle(&scratch, &name, &sink);
        print(stdout, name.text, name.length);
    }
    return 0;
}
