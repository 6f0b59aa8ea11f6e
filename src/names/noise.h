/* The parts of a name that change from build to build and mean nothing.
 *
 * After a function's name:
 * - callgrind's recursion marks, such as '2;
 * - " [clone ...]", .cold, and with a number .llvm, .constprop, .isra, .part, .lto_priv,
 *   .specialized and .__uniq;
 * - @GLIBC_ versions, and Rust's ::h with 16 hex digits.
 * Within it: the hash in Rust's crate[hash], and escapes such as $LT$, which become what they mean.
 * In a path: temporary folders, UUIDs, and the hashes in /rustc/hash/ and in Cargo's name-hash. */
#ifndef CGD_NAMES_NOISE_H
#define CGD_NAMES_NOISE_H

#include "names/demangle.h"
#include "names/symbol.h"

typedef struct {
    cgd_name_kind kind;
    bool starts_name;
    bool has_escapes; /* the name is one of Rust's, half demangled */
    cgd_span text;    /* its end is taken for the end of the name */
    size_t unmarked;  /* bytes at the front that are known to hold no mark */
    size_t limit;     /* noise must start before this, and is followed for 96 bytes at most */
} cgd_noise_search;

typedef struct {
    size_t start;
    size_t end;
    const char *stand_in;
    bool is_recursion_mark;
    bool is_escape;                        /* the caller then sets `has_escapes` */
    char meaning[CGD_LONGEST_MEANING + 1]; /* room for an escape's stand-in */
} cgd_noise;

/* Each finds the first noise that starts at `from` or later. */
bool cgd_find_function_noise(const cgd_noise_search *search, size_t from, cgd_noise *noise);
bool cgd_find_path_noise(const cgd_noise_search *search, size_t from, cgd_noise *noise);

/* A short cut: whether the text is no more than the commonest noise that ends a function's name,
 * which is a clone's suffix, a recursion mark, or both. */
bool cgd_is_common_ending(cgd_span text, bool *is_deeper);

#endif
