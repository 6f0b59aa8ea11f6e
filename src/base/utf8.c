#include "base/utf8.h"

size_t cgd_put_utf8(char *out, uint32_t code)
{
    const size_t extra = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    for (size_t at = extra; at > 0; at--) {
        out[at] = (char)(0x80U | (code & 0x3FU));
        code >>= 6;
    }
    out[0] = (char)(extra == 0 ? code : code | 0xFF80U >> extra);
    return extra + 1;
}
