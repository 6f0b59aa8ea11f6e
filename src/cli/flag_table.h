/* Every flag. One that fills a field needs a row here and a line in help.c, and nothing else. */
#ifndef CGD_CLI_FLAG_TABLE_H
#define CGD_CLI_FLAG_TABLE_H

/* ROW(name, its cgd_flag_kind, the field of cgd_cli that it fills, whether this build has it).
 * The order means nothing. */
#define CGD_FLAGS(ROW)                                                                             \
    ROW("--help", REQUEST, wants_help, true)                                                       \
    ROW("-h", REQUEST, wants_help, true)                                                           \
    ROW("--version", REQUEST, wants_version, true)                                                 \
    ROW("-v", REQUEST, wants_version, true)                                                        \
    ROW("--format", FORMAT, outputs, true)                                                         \
    ROW("--by", KEY, options.by, true)                                                             \
    ROW("--show", STRING, options.show, true)                                                      \
    ROW("--sort", STRING, options.sort, true)                                                      \
    ROW("--top", COUNT, top, true)                                                                 \
    ROW("--threshold", PERCENT, options.threshold, true)                                           \
    ROW("--all", SWITCH, options.all, true)                                                        \
    ROW("--no-normalize", SWITCH, options.no_normalize, true)                                      \
    ROW("--no-renames", SWITCH, options.no_renames, true)                                          \
    ROW("--memory", MEMORY, memory, true)                                                          \
    ROW("--exact", SWITCH, options.exact, true)                                                    \
    ROW("--color", COLOR, color, true)                                                             \
    ROW("--names", NAMES, names, CGD_WITH_NAMES)                                                   \
    ROW("--sampled", SWITCH, options.sampled, CGD_WITH_CAPTURES)                                   \
    ROW("--no-causes", SWITCH, no_causes, true)                                                    \
    ROW("--focus", LIST, options.focus, CGD_WITH_CAUSES)                                           \
    ROW("--ignore", LIST, options.ignore, CGD_WITH_CAUSES)                                         \
    ROW("--limit-cause", LIST, options.limits[CGD_SCOPE_CAUSE], CGD_WITH_CAUSES &&CGD_WITH_LIMITS) \
    ROW("--match", LIST, options.match, CGD_WITH_CAUSES)                                           \
    ROW("--callers", LIST, options.callers, CGD_WITH_CAUSES)                                       \
    ROW("--inclusive", SWITCH, options.inclusive, CGD_WITH_CAUSES)                                 \
    ROW("--define", LIST, options.defines, CGD_WITH_CAUSES)                                        \
    ROW("--mod-funcname", LIST, options.mod_funcname, CGD_WITH_CAUSES)                             \
    ROW("--mod-filename", LIST, options.mod_filename, CGD_WITH_CAUSES)                             \
    ROW("--limit", LIST, options.limits[CGD_SCOPE_TOTAL], CGD_WITH_LIMITS)                         \
    ROW("--limit-function", LIST, options.limits[CGD_SCOPE_FUNCTION], CGD_WITH_LIMITS)             \
    ROW("--limit-drop", LIST, options.limits[CGD_SCOPE_DROP], CGD_WITH_LIMITS)                     \
    ROW("--allow-missing", SWITCH, options.allow_missing, true)                                    \
    ROW("--noise", PERCENT, noise, CGD_WITH_CI)                                                    \
    ROW("--history", STRING, history_path, CGD_WITH_CI)                                            \
    ROW("--write", OUTPUT, outputs, CGD_WITH_CI)                                                   \
    ROW("--include", LIST, includes, CGD_WITH_CI)                                                  \
    ROW("--exclude", LIST, excludes, CGD_WITH_CI)                                                  \
    ROW("--base-suffix", STRING, base_suffix, CGD_WITH_CI)                                         \
    ROW("--cand-suffix", STRING, cand_suffix, CGD_WITH_CI)                                         \
    ROW("--require-base", SWITCH, require_base, CGD_WITH_CI)                                       \
    ROW("--series", SWITCH, is_series, CGD_WITH_CI)                                                \
    ROW("--pairs", STRING, pairs, CGD_WITH_CI)                                                     \
    ROW("--snapshot", STRING, snapshot, CGD_WITH_CI)

#endif
