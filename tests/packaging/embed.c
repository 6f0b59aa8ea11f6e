/* A user of the installed library: prints the change in the total of two small profiles. */
#include <cgdelta.h>
#include <stdio.h>

int main(void)
{
    static const char both[] = "events: Ir\nfl=a.c\nfn=f\n1 100\nsummary: 100\n"
                               "events: Ir\nfl=a.c\nfn=f\n1 142\nsummary: 142\n";
    static char block[CGD_MIN_BLOCK];
    cgd *const d = cgd_init(block, sizeof block, NULL);
    cgd_figures total;

    (void)cgd_begin(d, CGD_BOTH);
    (void)cgd_push(d, both, sizeof both - 1);
    (void)cgd_end(d);
    if (cgd_finish(d) != CGD_OK) {
        return 1;
    }
    cgd_total(d, 0, &total);
    return printf("%s %ld\n", CGD_VERSION, (long)total.delta) < 0;
}
