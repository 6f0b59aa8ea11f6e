/* All noise in a function's name starts at or just before one of five bytes, but for Rust's hash,
 * which ends at one, or ends the name. Most names have none of them. */
#ifndef CGD_NAMES_MARKS_H
#define CGD_NAMES_MARKS_H

#include "lanes.h"

#define CGD_RUST_HASH_LENGTH 19U /* "::h" and 16 digits */

static inline cgd_lanes cgd_marks(cgd_lanes bytes)
{
    return cgd_lanes_equal(bytes, '.') | cgd_lanes_equal(bytes, '\'') |
           cgd_lanes_equal(bytes, '@') | cgd_lanes_equal(bytes, '[') | cgd_lanes_equal(bytes, '$');
}

#endif
