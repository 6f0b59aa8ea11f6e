/* With the library, a program to refactor: see ../refactorings.sh. */
#include <stdio.h>

#include "cgdelta.h"

long checksum(const char *bytes, size_t length);
long count_lines(const char *bytes, size_t length);

long checksum(const char *bytes, size_t length)
{
    long sum = 0;

    while (length > 0) {
        sum = sum * 31 % 1000003 + bytes[--length];
    }
    return sum;
}

long count_lines(const char *bytes, size_t length)
{
    long count = 0;

    while (length > 0) {
        count += bytes[--length] == '\n';
    }
    return count;
}

static void print(void *context, const char *bytes, size_t length)
{
    (void)fwrite(bytes, 1, length, context);
}

int main(int argc, char **argv)
{
    static char block[1 << 20];
    static char bytes[1 << 16];
    const cgd_options options = {.causes = true};
    const cgd_sink sink = {print, stdout};
    cgd *const d = cgd_init(block, sizeof block, &options);

    for (int at = 1; at < argc; at++) {
        FILE *const file = fopen(argv[at], "rb");

        if (file == NULL) {
            return 2;
        }
        const size_t length = fread(bytes, 1, sizeof bytes, file);

        (void)fclose(file);
        (void)printf("%ld\n", checksum(bytes, length)); /* replaced */
        (void)cgd_begin(d, at == 1 ? CGD_BASE : CGD_CAND);
        (void)cgd_push(d, bytes, length);
        (void)cgd_end(d);
    }
    (void)cgd_finish(d);
    for (cgd_style style = {0}; style.format <= CGD_FORMAT_SVG; style.format++) {
        (void)cgd_write(d, &style, &sink);
    }
    return 0;
}
