/* The build switches. Each is on unless it is defined as 0, and -DCGD_FULL=0 turns the default
 * around. The code tests them with a plain `if`, so every build compiles every line, and the
 * linker drops what is off. Asking for a feature that is off is an error, never a silent no-op. */
#ifndef CGD_CONFIG_H
#define CGD_CONFIG_H

#ifndef CGD_FULL
#define CGD_FULL 1
#endif

/* Scanning in place, many bytes at a time. The results are the same without it. */
#ifndef CGD_WITH_FAST_PATH
#define CGD_WITH_FAST_PATH CGD_FULL
#endif

/* Off unless the build links a second copy of the skimmer, as the Makefile does on x86-64. */
#ifndef CGD_WITH_WIDE_LANES
#define CGD_WITH_WIDE_LANES 0
#endif

/* Pairing vanished functions with new ones. Without it, as with --no-renames. */
#ifndef CGD_WITH_RENAMES
#define CGD_WITH_RENAMES CGD_FULL
#endif

#ifndef CGD_WITH_JSON
#define CGD_WITH_JSON CGD_FULL
#endif

/* Regular expressions, derived events and the call graph. */
#ifndef CGD_WITH_QUERIES
#define CGD_WITH_QUERIES CGD_FULL
#endif

/* --series, in the command line. It needs CGD_WITH_CI. */
#ifndef CGD_WITH_SERIES
#define CGD_WITH_SERIES CGD_WITH_CI
#endif

/* Limits, suites, snapshots, history, --write, and the formats other than text and JSON. */
#ifndef CGD_WITH_CI
#define CGD_WITH_CI CGD_FULL
#endif

#endif
