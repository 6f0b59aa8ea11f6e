#compdef cgdelta

local -a formats=(text json markdown csv svg flame cachegrind bencher gha-benchmark history)

_cgdelta_write() {
    if compset -P 1 '*:'; then _files; else compadd -S : -a formats; fi
}

_arguments -S \
    '(- *)'{-h,--help}'[show the options]' \
    '(- *)'{-v,--version}'[show the version, port and memory cap]' \
    "--format=[format of standard output]:format:($formats)" \
    '*--write=[also write a format to a file]:format and path:_cgdelta_write' \
    '--by=[what a row is]:key:(function file-function file object line)' \
    '--show=[events to show, or all]:events: ' \
    '--sort=[the lead event]:event: ' \
    '--top=[rows to show, 0 for all]:count: ' \
    '--threshold=[hide rows under this share of all change]:percent: ' \
    '--all[unchanged rows too]' \
    '--match=[only rows whose name matches]:regex: ' \
    '--callers=[who calls the matching functions]:regex: ' \
    '--inclusive[cost with callees]' \
    '--sampled[costs are samples: show only what passes their noise]' \
    '--no-causes[do not follow calls to causes]' \
    '--focus=[judge only matching functions, with callees]:REGEX: ' \
    '--ignore=[judge all cost but that of matching functions]:REGEX: ' \
    '*--limit-cause=[limit the share of each cause]:LIMIT: ' \
    '--names=[how names are shown]:HOW:(short full)' \
    '*--define=[a derived event]:NAME=SUM: ' \
    '--no-normalize[keep build noise in names]' \
    '--no-renames[do not pair vanished functions with new ones]' \
    '*--mod-funcname=[rewrite function names]:s/regex/text/flags: ' \
    '*--mod-filename=[rewrite paths]:s/regex/text/flags: ' \
    '*--limit=[fail if a total grows by more]:limit: ' \
    '*--limit-function=[fail if a row grows by more]:limit: ' \
    '*--limit-drop=[fail if a total falls by more]:limit: ' \
    '--allow-missing[pass when nothing was measured]' \
    '--noise=[the least significant change]:percent: ' \
    '--history=[earlier totals]:file:_files' \
    '*--include=[compare only these scenarios]:glob: ' \
    '*--exclude=[leave these scenarios out]:glob: ' \
    '--base-suffix=[a suite in one tree]:suffix: ' \
    '--cand-suffix=[the suffix of the candidates in that tree]:suffix: ' \
    '--require-base[fail when a scenario has no base]' \
    '--series[compare each operand with the one before]' \
    '--pairs=[a suite from a list]:file:_files' \
    '--snapshot=[save one side as a baseline]:path:_files' \
    '--memory=[use less memory]:size: ' \
    '--exact[status 3 instead of bounds]' \
    '--color=[when to use colour]:when:(auto always never)' \
    '*:profile or folder:_files'
