/* Wraps the POSIX port's read, so that input arrives in small pieces. CUT=1 gives single bytes; any
 * other value seeds pieces of random length. */
#include <stdlib.h>

#include "check.h"
#include "port.h"

cgd_port_result whole_read(cgd_port_file file, void *bytes, size_t size, size_t *count);

cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count)
{
    static uint64_t seed;
    const char *const cut = getenv("CUT");
    const uint64_t choice = cut == NULL ? 1 : strtoull(cut, NULL, 10);

    seed += choice;
    const size_t piece = choice == 1 ? 1 : 1 + random_below(&seed, 2U << random_below(&seed, 10));

    return whole_read(file, bytes, piece < size ? piece : size, count);
}
