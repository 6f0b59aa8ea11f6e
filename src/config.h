/* The build switches. Each is on unless it is defined as 0. -DCGD_FULL=0 turns off the fast paths
 * and all but the first two, and -DCGD_MINIMAL=1 those two as well. Any can then be put back.
 *
 * The code tests them with a plain `if`, so every build compiles every line, and the linker drops
 * what is off. Asking for a feature that is off is an error, never a silent no-op. */
#ifndef CGD_CONFIG_H
#define CGD_CONFIG_H

#include <limits.h>

#ifndef CGD_MINIMAL
#define CGD_MINIMAL 0
#endif

#ifndef CGD_FULL
#define CGD_FULL (!CGD_MINIMAL)
#endif

/* Reading bytes: callgrind and cachegrind files. */
#ifndef CGD_WITH_VALGRIND
#define CGD_WITH_VALGRIND (!CGD_MINIMAL)
#endif

/* What is for people: the text report, Valgrind's reports, pasted text, Rust's legacy names, and
 * care in choosing the names that a full block keeps. */
#ifndef CGD_WITH_TEXT
#define CGD_WITH_TEXT (!CGD_MINIMAL)
#endif

/* Pairing renamed functions, short names, and Rust's v0 names. */
#ifndef CGD_WITH_NAMES
#define CGD_WITH_NAMES CGD_FULL
#endif

#ifndef CGD_WITH_JSON
#define CGD_WITH_JSON CGD_FULL
#endif

/* Calls and lines, and all that is asked of them: causes, edits, flame graphs, patterns, rules and
 * derived events. */
#ifndef CGD_WITH_CAUSES
#define CGD_WITH_CAUSES CGD_FULL
#endif

/* QEMU's log, perf script, folded stacks, samples and gzip. It needs CGD_WITH_VALGRIND. */
#ifndef CGD_WITH_CAPTURES
#define CGD_WITH_CAPTURES (CGD_FULL && CGD_WITH_VALGRIND)
#endif

/* Suites, series, snapshots, history, --write, and the formats other than text and JSON. */
#ifndef CGD_WITH_CI
#define CGD_WITH_CI CGD_FULL
#endif

/* Limits and their verdicts. */
#ifndef CGD_WITH_LIMITS
#define CGD_WITH_LIMITS CGD_WITH_CI
#endif

/* Not a choice: whether the build links a second skimmer, as the Makefile does on x86-64. */
#ifndef CGD_WIDE_LANES
#define CGD_WIDE_LANES 0
#endif

/* The amalgamation, which defines CGD_INTERNAL, leaves out the files that need a 32-bit int, and
 * refuses each switch that needs one of them. */
#if UINT_MAX < 0xFFFFFFFF && !defined(CGD_INTERNAL)
#error                                                                                             \
    "some files need a 32-bit int; with a 16-bit one, build the amalgamation with -DCGD_MINIMAL=1"
#endif

#endif
