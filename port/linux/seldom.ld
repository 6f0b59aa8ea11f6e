/* Linux maps a program's pages in batches, so code that never runs still counts as resident if it
 * lies near code that does. A batch stops at the end of a segment, so what a plain comparison does
 * not use has one of its own. That changes nothing else. port/footprint/seldom.sh writes this. */
SECTIONS {
    /* The gap is in addresses only, and takes no room in the file. */
    .text.seldom . + 2 * CONSTANT(MAXPAGESIZE) : {
        */port/host/cores.c.o(.text*)
        */port/host/workers.c.o(.text*)
        */port/linux/files.c.o(.text.cgd_port_list .text.cgd_port_rename)
        */src/analyse/blame.c.o(.text.callers_part .text.estimate_claims .text.judged_fraction
            .text.correct_fractions .text.keep_judged_parts)
        */src/analyse/causes.c.o(.text.bound_shares)
        */src/analyse/comparison.c.o(.text.find_doubtful_rows)
        */src/analyse/doubt.c.o(.text.weigh_rowless .text.may_join_family
            .text.is_loosely_paired .text.cgd_proven_bounds)
        */src/analyse/edits/edits.c.o(.text*)
        */src/analyse/edits/parts.c.o(.text*)
        */src/analyse/edits/project.c.o(.text.is_vendored .text.choose_root
            .text.cgd_find_project)
        */src/analyse/edits/shares.c.o(.text.take_back .text.climb_link
            .text.measure_part.constprop.0 .text.climb_all .text.settle_row
            .text.cgd_prepare_shares .text.cgd_share_out .text.cgd_main_callee)
        */src/analyse/figures.c.o(.text.cgd_allow_for_strays)
        */src/analyse/flame.c.o(.text*)
        */src/analyse/focus.c.o(.text.add_slack .text.add_crossings .text.sum_own_costs
            .text.settle_cost .text.name_matches .text.match_patterns .text.trace_states
            .text.count_crossings .text.sum_costs .text.cgd_apply_focus)
        */src/analyse/graph.c.o(.text.cgd_is_root .text.cgd_find_cycles)
        */src/analyse/line_align.c.o(.text*)
        */src/analyse/line_pairs.c.o(.text*)
        */src/analyse/line_rows.c.o(.text*)
        */src/analyse/overlap.c.o(.text*)
        */src/analyse/pairing/edit.c.o(.text.cgd_find_roots)
        */src/analyse/rows.c.o(.text.add_own_costs .text.cgd_row_has_true_levels
            .text.cgd_view_of_functions)
        */src/analyse/sampling.c.o(.text*)
        */src/analyse/verdicts.c.o(.text.judge_rows)
        */src/base/fault.c.o(.text.cgd_fail_with)
        */src/base/limit.c.o(.text.widen_event .text.cgd_name_for_people)
        */src/base/map.c.o(.text.cgd_map_drop_last)
        */src/base/path.c.o(.text.cgd_eat_last_part .text.cgd_eat_shared_end
            .text.cgd_path_ends_in)
        */src/base/utf8.c.o(.text*)
        */src/cgdelta.c.o(.text.give_name .text.cgd_begin_records .text.cgd_add_call)
        */src/cli/aids.c.o(.text.load_all_symbols)
        */src/cli/benchmark.c.o(.text*)
        */src/cli/compare.c.o(.text.cgd_split_pattern)
        */src/cli/console.c.o(.text.complain .text.cgd_complain .text.cgd_refuse
            .text.cgd_show_progress)
        */src/cli/files.c.o(.text.cgd_take_lines)
        */src/cli/flags.c.o(.text.cgd_put_help)
        */src/cli/history.c.o(.text.take_row)
        */src/cli/listing.c.o(.text*)
        */src/cli/main.c.o(.text.tell)
        */src/cli/output.c.o(.text.close_file.constprop.0 .text.open_file.constprop.0)
        */src/cli/peek.c.o(.text*)
        */src/cli/places.c.o(.text.check_apart.part.0 .text.cgd_check_unshared)
        */src/cli/run_name.c.o(.text.note_number .text.cgd_is_thread_of
            .text.cgd_baseline_suffix .text.describe_file .text.cgd_describe_files)
        */src/cli/schedule.c.o(.text*)
        */src/cli/snapshot.c.o(.text*)
        */src/cli/suite.c.o(.text*)
        */src/cli/table_file.c.o(.text*)
        */src/cli/text.c.o(.text*)
        */src/cli/tree.c.o(.text*)
        */src/edits.c.o(.text.describe_edit.part.0 .text.cgd_edit_callee .text.cgd_edits_rest
            .text.cgd_unexplained_at)
        */src/input/gzip.c.o(.text*)
        */src/input/margin.c.o(.text.guess_from_stamps)
        */src/names/demangle.c.o(.text.cgd_eat_escape .text.cgd_demangle)
        */src/names/regex/class.c.o(.text*)
        */src/names/regex/compile.c.o(.text*)
        */src/names/regex/match.c.o(.text*)
        */src/names/regex/regex.c.o(.text*)
        */src/names/regex/source.c.o(.text.cgd_source_begin .text.cgd_source_unescape)
        */src/names/rules.c.o(.text.cgd_rules_apply)
        */src/names/rust_v0.c.o(.text.v0_bytes .text.v0_put_escaped .text.v0_put_lifetime
            .text.v0_scalar .text.v0_put_punycode .text.v0_identifier .text.v0_number
            .text.v0_begin_part .text.v0_perform .text.v0_read_path .text.cgd_rust_v0_demangle)
        */src/names/standard.c.o(.text.cgd_is_users_name)
        */src/read/diff/reader.c.o(.text.end_change .text.eat_range .text.read_path
            .text.begin_file .text.cgd_diff_init .text.cgd_diff_end)
        */src/read/diff/text.c.o(.text.hash_code .text.cgd_add_changed_line
            .text.cgd_traits_of_text)
        */src/read/folded.c.o(.text.cut_line_number .text.add_frame .text.add_callers
            .text.read_count .text.skim_folded .text.begin_folded .text.push_folded)
        */src/read/formats.c.o(.text.cgd_foreign_explain)
        */src/read/perf/fields.c.o(.text.parse_usual)
        */src/read/perf/perf.c.o(.text.end_sample .text.parse_heading .text.change_event
            .text.name_frame .text.read_frame .text.begin_sample .text.skim_heading
            .text.read_chained .text.read_line .text.push_perf .text.skim_perf)
        */src/read/qemu/blocks.c.o(.text*)
        */src/read/qemu/listing.c.o(.text*)
        */src/read/qemu/qemu.c.o(.text.cgd_eight_digits .text.end_log .text.run_block
            .text.cut_block .text.begin_log .text.place_block .text.read_run .text.read_quickly
            .text.skim_log .text.push_line)
        */src/read/qemu/tally.c.o(.text*)
        */src/read/qemu/tasks.c.o(.text*)
        */src/read/recorder/recorder.c.o(.text.read_numbers .text.push_recording)
        */src/read/stacks.c.o(.text*)
        */src/read/stream.c.o(.text.claim_for_folded)
        */src/read/symbols/symbols.c.o(.text*)
        */src/read/valgrind/report.c.o(.text.read_headless)
        */src/report/annotations.c.o(.text*)
        */src/report/cachegrind.c.o(.text*)
        */src/report/flame.c.o(.text*)
        */src/report/json.c.o(.text*)
        */src/report/lists.c.o(.text*)
        */src/report/markdown.c.o(.text*)
        */src/report/pack.c.o(.text*)
        */src/report/report.c.o(.text*)
        */src/report/summary.c.o(.text.put_warnings .text.count_benchmarks .text.put_figures
            .text.put_line .text.cgd_put_headline .text.put_list .text.count_members.constprop.0
            .text.cgd_list_groups .text.cgd_put_group_line .text.put_groups .text.cgd_put_summary)
        */src/report/svg.c.o(.text*)
        */src/report/text.c.o(.text.cgd_end_text)
        */src/report/verdicts.c.o(.text.cgd_put_remedy .text.cgd_put_verdict)
        */src/report/write.c.o(.text.write_suite_of_one)
        */src/snapshot.c.o(.text*)
        */src/store/calls.c.o(.text.drop_cheap_calls .text.cgd_calls_shed)
        */src/store/define.c.o(.text.cgd_eat_term .text.cgd_is_definition)
        */src/store/edits/diff.c.o(.text*)
        */src/store/events.c.o(.text.column_in_any_age)
        */src/store/ids.c.o(.text.cgd_ids_define_other)
        */src/store/lines/table.c.o(.text*)
        */src/store/rank.c.o(.text*)
        */src/store/records/allocs.c.o(.text*)
        */src/store/records/calls.c.o(.text.charge_caller .text.charge_count)
        */src/store/records/costs.c.o(.text.add_uncertainty)
        */src/store/records/documents.c.o(.text.recall_function)
        */src/store/records/inherited.c.o(.text*)
        */src/store/records/paths.c.o(.text*)
        */src/store/records/places.c.o(.text.cgd_offer_site .text.cgd_records_stand)
        */src/store/records/rows.c.o(.text.charge_block .text.cgd_records_want_lines
            .text.cgd_records_extent)
        */src/store/records/samples.c.o(.text*)
        */src/store/records/sides.c.o(.text.refuse_places)
        */src/store/room.c.o(.text.fold_item .text.shed_rung .text.cgd_give_up_extras
            .text.cgd_take_room .text.cgd_review_item)
        */src/store/seal.c.o(.text.cgd_make_base_candidate)
        */src/store/table.c.o(.text.cgd_table_shorten)
    }
    .rodata.seldom : {
        */port/host/cores.c.o(.rodata*) */port/host/workers.c.o(.rodata*)
        */src/analyse/edits/edits.c.o(.rodata*) */src/analyse/edits/parts.c.o(.rodata*)
        */src/analyse/flame.c.o(.rodata*) */src/analyse/line_align.c.o(.rodata*)
        */src/analyse/line_pairs.c.o(.rodata*) */src/analyse/line_rows.c.o(.rodata*)
        */src/analyse/overlap.c.o(.rodata*) */src/analyse/sampling.c.o(.rodata*)
        */src/base/utf8.c.o(.rodata*) */src/cli/benchmark.c.o(.rodata*)
        */src/cli/listing.c.o(.rodata*) */src/cli/peek.c.o(.rodata*)
        */src/cli/schedule.c.o(.rodata*) */src/cli/snapshot.c.o(.rodata*)
        */src/cli/suite.c.o(.rodata*) */src/cli/table_file.c.o(.rodata*)
        */src/cli/text.c.o(.rodata*) */src/cli/tree.c.o(.rodata*)
        */src/input/gzip.c.o(.rodata*) */src/names/regex/class.c.o(.rodata*)
        */src/names/regex/compile.c.o(.rodata*) */src/names/regex/match.c.o(.rodata*)
        */src/names/regex/regex.c.o(.rodata*) */src/read/qemu/blocks.c.o(.rodata*)
        */src/read/qemu/listing.c.o(.rodata*) */src/read/qemu/tally.c.o(.rodata*)
        */src/read/qemu/tasks.c.o(.rodata*) */src/read/stacks.c.o(.rodata*)
        */src/read/symbols/symbols.c.o(.rodata*) */src/report/annotations.c.o(.rodata*)
        */src/report/cachegrind.c.o(.rodata*) */src/report/flame.c.o(.rodata*)
        */src/report/json.c.o(.rodata*) */src/report/lists.c.o(.rodata*)
        */src/report/markdown.c.o(.rodata*) */src/report/pack.c.o(.rodata*)
        */src/report/report.c.o(.rodata*) */src/report/svg.c.o(.rodata*)
        */src/snapshot.c.o(.rodata*) */src/store/edits/diff.c.o(.rodata*)
        */src/store/lines/table.c.o(.rodata*) */src/store/rank.c.o(.rodata*)
        */src/store/records/allocs.c.o(.rodata*) */src/store/records/inherited.c.o(.rodata*)
        */src/store/records/paths.c.o(.rodata*) */src/store/records/samples.c.o(.rodata*)
    }
}
INSERT AFTER .rodata;
