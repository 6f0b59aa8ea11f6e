#compdef cgdelta

local -a formats=(text markdown annotations codequality json csv svg flame cachegrind history bencher gha-benchmark)

_cgdelta_write() {
    if compset -P 1 '*:'; then _files; else compadd -S : -a formats; fi
}

_arguments -S \
    '(- *)'{-h,--help}'[show the options]' \
    '(- *)'{-v,--version}'[show the version, port and memory cap]' \
    '*--limit=[fail if a total grows by more]:limit: ' \
    '--diff=[say what each edit of this patch cost]:file:_files' \
    '*--focus=[judge only the matching functions, with their callees]:regex: ' \
    '*--ignore=[judge all but the matching functions]:regex: ' \
    "--format=[format of standard output]:format:($formats)" \
    '*--budget=[fail if a total is over a count]:limit: ' \
    '*--limit-function=[fail if a row grows by more]:limit: ' \
    '*--limit-cause=[fail if a cause grows by more]:limit: ' \
    '*--limit-drop=[fail if a total falls by more]:limit: ' \
    '--allow-missing[pass when nothing was measured]' \
    '--require-base[fail when a benchmark has no base]' \
    '--noise=[the least significant change, in percent]:percent: ' \
    '--history=[earlier totals, which give each benchmark its own noise]:file:_files' \
    '--by=[what a row is]:key:(function file-function file object line)' \
    '--show=[events to show, or all]:events: ' \
    '--sort=[the event to sort by]:event: ' \
    '--top=[rows to show, 0 for all]:count: ' \
    '--threshold=[hide rows under this share of all change]:percent: ' \
    '--all[unchanged rows too]' \
    '*--match=[only rows whose name matches]:regex: ' \
    '*--callers=[who calls the matching functions, and at what cost]:regex: ' \
    '--inclusive[cost with callees]' \
    '*--define=[a derived event]:name=sum: ' \
    '--names=[how people are shown names]:how:(short full)' \
    '--color=[when to use colour]:when:(auto always never)' \
    '--root=[show source paths from here]:dir:_files -/' \
    '*--note=[a line of your own beside the verdict]:text: ' \
    '*--write=[also write a format to a file]:format and path:_cgdelta_write' \
    '*--symbols=[the symbols of a firmware]:file:_files' \
    '--sampled[costs are samples]' \
    '--no-causes[do not follow calls]' \
    '--no-renames[do not pair vanished functions with new ones]' \
    '--no-normalize[keep build noise in names]' \
    '*--mod-funcname=[rewrite function names]:rule: ' \
    '*--mod-filename=[rewrite paths]:rule: ' \
    '--memory=[use no more memory than this]:size: ' \
    '--exact[status 3 instead of bounds]' \
    '*--include=[compare only these benchmarks]:glob: ' \
    '*--exclude=[leave these benchmarks out]:glob: ' \
    '--base-suffix=[the suffix of the bases in one folder]:suffix: ' \
    '--cand-suffix=[the suffix of the candidates there]:suffix: ' \
    '--pairs=[a suite from lines of name, base and candidate, between tabs]:list:_files' \
    '--series[compare each operand with the one before]' \
    '--snapshot=[save one side, a file or a folder, as a small baseline]:path:_files' \
    '*:profile or folder:_files'
