/* The build switches. Each is on unless it is defined as 0. -DCGD_FULL=0 turns off all but reading
 * Valgrind's files and writing text, and -DCGD_MINIMAL=1 those too. Any can then be put back.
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

/* ---- On unless CGD_MINIMAL ---- */

/* Reading callgrind and cachegrind files. */
#ifndef CGD_WITH_VALGRIND
#define CGD_WITH_VALGRIND (!CGD_MINIMAL)
#endif

/* Reading what callgrind_annotate and cg_annotate print. It needs CGD_WITH_VALGRIND. */
#ifndef CGD_WITH_REPORTS
#define CGD_WITH_REPORTS (CGD_WITH_VALGRIND && !CGD_MINIMAL)
#endif

/* Reading text as people paste it: UTF-16, colour codes, a log's margin, HTML. */
#ifndef CGD_WITH_PASTED
#define CGD_WITH_PASTED (!CGD_MINIMAL)
#endif

/* The text report. */
#ifndef CGD_WITH_TEXT
#define CGD_WITH_TEXT (!CGD_MINIMAL)
#endif

/* ---- On with CGD_FULL ---- */

/* Scanning in place, many bytes at a time. The results are the same without it. */
#ifndef CGD_WITH_FAST_PATH
#define CGD_WITH_FAST_PATH CGD_FULL
#endif

/* Pairing vanished functions with new ones. Without it, as with --no-renames. */
#ifndef CGD_WITH_RENAMES
#define CGD_WITH_RENAMES CGD_FULL
#endif

#ifndef CGD_WITH_JSON
#define CGD_WITH_JSON CGD_FULL
#endif

/* Causes, --focus and --ignore, and calls in snapshots. It needs CGD_WITH_QUERIES. */
#ifndef CGD_WITH_CAUSES
#define CGD_WITH_CAUSES CGD_FULL
#endif

/* Short names. Without it, names are shown whole. */
#ifndef CGD_WITH_SHORT_NAMES
#define CGD_WITH_SHORT_NAMES CGD_FULL
#endif

/* Demangling Rust's v0 names. */
#ifndef CGD_WITH_RUST_V0
#define CGD_WITH_RUST_V0 CGD_FULL
#endif

/* Reading QEMU's execution log, folded stacks and perf script, and unpacking gzip. */
#ifndef CGD_WITH_QEMU
#define CGD_WITH_QEMU CGD_FULL
#endif

#ifndef CGD_WITH_FOLDED
#define CGD_WITH_FOLDED CGD_FULL
#endif

#ifndef CGD_WITH_PERF
#define CGD_WITH_PERF CGD_FULL
#endif

#ifndef CGD_WITH_GZIP
#define CGD_WITH_GZIP CGD_FULL
#endif

/* Judging samples, which perf script needs. */
#ifndef CGD_WITH_SAMPLES
#define CGD_WITH_SAMPLES (CGD_FULL || CGD_WITH_PERF)
#endif

/* --by line. */
#ifndef CGD_WITH_LINES
#define CGD_WITH_LINES CGD_FULL
#endif

/* The flame graph. It needs CGD_WITH_CAUSES. */
#ifndef CGD_WITH_FLAME
#define CGD_WITH_FLAME CGD_WITH_CAUSES
#endif

/* Regular expressions, derived events, --inclusive and --callers. */
#ifndef CGD_WITH_QUERIES
#define CGD_WITH_QUERIES CGD_FULL
#endif

/* Suites, snapshots, history, --write, and the formats other than text and JSON. */
#ifndef CGD_WITH_CI
#define CGD_WITH_CI CGD_FULL
#endif

/* Limits and their verdicts. */
#ifndef CGD_WITH_LIMITS
#define CGD_WITH_LIMITS CGD_WITH_CI
#endif

/* --series, in the command line. It needs CGD_WITH_CI. */
#ifndef CGD_WITH_SERIES
#define CGD_WITH_SERIES CGD_WITH_CI
#endif

/* ---- Worked out, not chosen ---- */

/* Off unless the build links a second copy of the skimmer, as the Makefile does on x86-64. */
#ifndef CGD_WITH_WIDE_LANES
#define CGD_WITH_WIDE_LANES 0
#endif

/* Whether there is any reader of bytes. */
#define CGD_WITH_READERS (CGD_WITH_VALGRIND || CGD_WITH_QEMU || CGD_WITH_FOLDED || CGD_WITH_PERF)

/* Whether calls are ever kept. */
#define CGD_WITH_CALLS (CGD_WITH_CAUSES || CGD_WITH_QUERIES)

/* Extra care in choosing what a full table gives up, which the smallest builds do without. */
#define CGD_WITH_THRIFT (!CGD_MINIMAL)

/* Whether a document's origin is kept, for the notes on different tools and caches. */
#define CGD_WITH_ORIGINS (CGD_WITH_PASTED || CGD_WITH_CI)

/* Whether Rust's legacy symbols are demangled. Without it, they get the note that C++'s do. */
#define CGD_WITH_RUST_LEGACY CGD_WITH_PASTED

/* Whether a report that has lost its header is read. Without it, one is refused. */
#define CGD_WITH_HEADLESS (CGD_WITH_REPORTS && CGD_WITH_QUERIES)

/* Whether rows by file or object are refused when only one side names any. */
#define CGD_CHECKS_PLACES (CGD_WITH_READERS && CGD_WITH_QUERIES)

/* The amalgamation, which defines CGD_INTERNAL, leaves out the files that need a 32-bit int, and
 * refuses each switch that needs one of them. */
#if UINT_MAX < 0xFFFFFFFF && !defined(CGD_INTERNAL)
#error                                                                                             \
    "some files need a 32-bit int; with a 16-bit one, build the amalgamation with -DCGD_MINIMAL=1"
#endif

#endif
