#include "names/standard.h"

#include "base/span.h"

/* How the standard libraries' functions start. */
#define LIBRARY_NAMES "std::|core::|alloc::|hashbrown::|__|0x|???|(below main)|"

bool cgd_is_users_name(cgd_span name)
{
    const bool is_impl = cgd_eat_one_of(&name, "<&|<|") != 0;

    if (name.length == 0 || cgd_starts_one_of(name, LIBRARY_NAMES) != 0) {
        return false;
    }
    cgd_span head = cgd_before(name, cgd_find(name, is_impl ? " " : "<"));

    head = cgd_before(head, cgd_find(head, is_impl ? "<" : "("));
    return cgd_starts_one_of(cgd_after(head, cgd_past_last(head, ' ')), LIBRARY_NAMES) == 0 &&
           (!is_impl || cgd_contains(head, "::"));
}

bool cgd_is_standard_source(cgd_span path)
{
    return cgd_starts_one_of(path, "/rustc/|/usr/include/c++/|") != 0 ||
           cgd_contains(path, "/include/c++/") || cgd_contains(path, "/rustlib/");
}
