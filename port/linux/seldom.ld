/* Linux maps a program's pages in batches, so code that never runs still counts as resident if it
 * lies near code that does. A batch stops at the end of a segment. This gives a segment of their own
 * to the features that a plain comparison does not use. One call into it maps it, so list only files that
 * such a run never enters. A file's place changes nothing else. */
SECTIONS {
    /* The gap is in addresses only, and takes no room in the file. */
    .text.seldom . + 2 * CONSTANT(MAXPAGESIZE) : {
        */src/cli/describe.*(.text .text.*)
        */src/cli/help.*(.text .text.*)
        */src/cli/listing.*(.text .text.*)
        */src/cli/noise.*(.text .text.*)
        */src/cli/peek.*(.text .text.*)
        */src/cli/probe.*(.text .text.*)
        */src/cli/run_files.*(.text .text.*)
        */src/cli/scenarios.*(.text .text.*)
        */src/cli/series.*(.text .text.*)
        */src/cli/snapshot.*(.text .text.*)
        */src/cli/table_file.*(.text .text.*)
        */src/compare/arcs.*(.text .text.*)
        */src/compare/directory.*(.text .text.*)
        */src/compare/flame.*(.text .text.*)
        */src/compare/gated.*(.text .text.*)
        */src/compare/line*(.text .text.*)
        */src/compare/overlap.*(.text .text.*)
        */src/compare/spread.*(.text .text.*)
        */src/graph/nesting.*(.text .text.*)
        */src/input/gzip/*(.text .text.*)
        */src/lines/*(.text .text.*)
        */src/names/demangle.*(.text .text.*)
        */src/names/rust_v0*(.text .text.*)
        */src/read/direct.*(.text .text.*)
        */src/read/qemu/blocks.*(.text .text.*)
        */src/read/qemu/run.*(.text .text.*)
        */src/records/checkpoint.*(.text .text.*)
        */src/records/inherited.*(.text .text.*)
        */src/records/paths.*(.text .text.*)
        */src/records/samples.*(.text .text.*)
        */src/records/stacks.*(.text .text.*)
        */src/regex/*(.text .text.*)
        */src/suite/*(.text .text.*)
        */src/write/cachegrind.*(.text .text.*)
        */src/write/flame.*(.text .text.*)
        */src/write/json*(.text .text.*)
        */src/write/lists.*(.text .text.*)
        */src/write/markdown.*(.text .text.*)
        */src/write/snapshot.*(.text .text.*)
        */src/write/svg.*(.text .text.*)
        */src/write/verdicts.*(.text .text.*)
    }
    .rodata.seldom : {
        */src/cli/help.*(.rodata .rodata.*)
        */src/regex/*(.rodata .rodata.*)
        */src/suite/*(.rodata .rodata.*)
        */src/write/flame.*(.rodata .rodata.*)
        */src/write/json*(.rodata .rodata.*)
        */src/write/svg.*(.rodata .rodata.*)
    }
}
INSERT AFTER .rodata;
