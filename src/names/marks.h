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

static inline cgd_lanes cgd_marks_or_line_feeds(cgd_lanes bytes)
{
    return cgd_lanes_among(bytes, ".'@[$\n");
}

/* All noise in a path has a '-', the "mp" of "tmp" or the "tc" of "rustc". Reads a byte past the
 * lanes. */
static inline cgd_lanes cgd_path_marks(const char *text)
{
    const cgd_lanes bytes = cgd_lanes_load(text);
    const cgd_lanes next = cgd_lanes_load(text + 1);

    return cgd_lanes_equal(bytes, '-') |
           (cgd_lanes_equal(bytes, 'm') & cgd_lanes_equal(next, 'p')) |
           (cgd_lanes_equal(bytes, 't') & cgd_lanes_equal(next, 'c'));
}

#endif
