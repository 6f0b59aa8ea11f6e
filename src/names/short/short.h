/* Short names, for display: "binary_reader::get_string" for a kilobyte of template.
 *
 * The shortest form is the function's own name and one scope. Longer forms add scopes, or the
 * arguments in which like names differ: "std::sort<..., by_price>". Text that is no C++ or Rust
 * name stays whole, and only an empty name gives an empty text. */
#ifndef CGD_NAMES_SHORT_SHORT_H
#define CGD_NAMES_SHORT_SHORT_H

#include "cgdelta.h"

/* Apart from these two, a form suits only the name that it was chosen for. */
typedef uint64_t cgd_short_form;
#define CGD_SHORTEST UINT64_C(0)
#define CGD_WHOLE_NAME UINT64_MAX

/* Writes pieces of the name, unescaped, and "..." for arguments that are left out. It cuts only
 * next to ASCII characters. */
void cgd_put_short_name(const cgd_sink *sink, cgd_span name, cgd_short_form form);

/* A hash of what that writes. */
uint32_t cgd_hash_short_name(cgd_span name, cgd_short_form form);

/* Replaces the name with its shortest form, which is never longer, and gives the new length.
 * A second call changes nothing, unless the text was a jumble of brackets that no compiler makes.
 */
size_t cgd_shorten_in_place(char *name, size_t length);

typedef struct {
    size_t count;
    cgd_span (*name_at)(const void *context, uint32_t index); /* must stay valid for the call */
    const void *context;
    uint32_t *scratch;     /* 2 * count of them */
    cgd_short_form *forms; /* count of them: the result */
} cgd_short_names;

/* Chooses forms in which different names read differently, whatever their order. */
void cgd_choose_short_forms(const cgd_short_names *names);

#endif
