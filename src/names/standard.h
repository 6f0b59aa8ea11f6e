/* Tells the standard libraries' code from the user's. A profile gives a function the file of its
 * first instruction, which may be inlined, so the file alone does not. */
#ifndef CGD_NAMES_STANDARD_H
#define CGD_NAMES_STANDARD_H

#include "cgdelta.h"

/* Not "std::sort", "bool std::less<int>", or "<u8 as core::fmt::Debug>::fmt". */
bool cgd_is_users_name(cgd_span name);

/* Of C++'s or Rust's. */
bool cgd_is_standard_source(cgd_span path);

#endif
