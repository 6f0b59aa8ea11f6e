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
        */src/analyse/arcs.*(.text .text.*)
        */src/analyse/directory.*(.text .text.*)
        */src/analyse/flame.*(.text .text.*)
        */src/analyse/gated.*(.text .text.*)
        */src/analyse/line*(.text .text.*)
        */src/analyse/overlap.*(.text .text.*)
        */src/analyse/spread.*(.text .text.*)
        */src/store/graph/nesting.*(.text .text.*)
        */src/input/gzip.*(.text .text.*)
        */src/store/lines/*(.text .text.*)
        */src/names/demangle.*(.text .text.*)
        */src/names/rust_v0*(.text .text.*)
        */src/read/direct.*(.text .text.*)
        */src/read/qemu/blocks.*(.text .text.*)
        */src/read/qemu/run.*(.text .text.*)
        */src/store/records/checkpoint.*(.text .text.*)
        */src/store/records/inherited.*(.text .text.*)
        */src/store/records/paths.*(.text .text.*)
        */src/store/records/samples.*(.text .text.*)
        */src/store/records/stacks.*(.text .text.*)
        */src/names/regex/*(.text .text.*)
        */src/report/suite/*(.text .text.*)
        */src/report/cachegrind.*(.text .text.*)
        */src/report/flame.*(.text .text.*)
        */src/report/json*(.text .text.*)
        */src/report/lists.*(.text .text.*)
        */src/report/markdown.*(.text .text.*)
        */src/report/snapshot.*(.text .text.*)
        */src/report/svg.*(.text .text.*)
        */src/report/verdicts.*(.text .text.*)
    }
    .rodata.seldom : {
        */src/cli/help.*(.rodata .rodata.*)
        */src/names/regex/*(.rodata .rodata.*)
        */src/report/suite/*(.rodata .rodata.*)
        */src/report/flame.*(.rodata .rodata.*)
        */src/report/json*(.rodata .rodata.*)
        */src/report/svg.*(.rodata .rodata.*)
    }
}
INSERT AFTER .rodata;
