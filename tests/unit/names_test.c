/* Noise removal, demangling, and names in each output. */
#include "support/cases.h"

static text input, out;

static const char *name_of(const char *key, const char *written, const cgd_options *options)
{
    cgd_row row;

    text_add(text_set(&input, "events: Ir\nfl=first\n"), "%s=%s\n1 5\n", key, written);
    text_set(&out, "");
    if (cgd_row_at(compare_strings(options, NOTHING, input.bytes), 0, &row)) {
        text_write(&out, row.name.text, row.name.length);
    }
    return out.bytes;
}

static void check_names(const char *key, cgd_by by, const char *const (*cases)[2])
{
    const cgd_options options = {.by = by};
    const cgd_options as_written = {.by = by, .no_normalize = true};

    for (; (*cases)[0] != NULL; cases++) {
        CHECK_TEXT(name_of(key, (*cases)[0], &options), (*cases)[(*cases)[1] != NULL]);
        CHECK_TEXT(name_of(key, (*cases)[0], &as_written), (*cases)[0]);
    }
}

/* In these tables, a name alone must be left as it is. */
static void noise_leaves_functions(void)
{
    static const char *const cases[][2] = {
        {"a::f.llvm.1234567890123456789", "a::f"},
        {"a::f::h0123456789abcdef", "a::f"},
        {"a::f::h0123456789abcdef.llvm.12'3", "a::f"},
        {"core[a1b2c3d4e5f60718]::ptr::drop<std[0f1e2d3c]::X>", "core::ptr::drop<std::X>"},
        {"f.constprop.0.isra.12.part.3", "f"},
        {"f.cold", "f"},
        {"f.cold.1", "f"},
        {"f.cold.part.2", "f"},
        {"f.lto_priv.0", "f"},
        {"f.llvm.123.specialized.1", "f"},
        {"f.__uniq.340282366920938463463374607431768211455.cold", "f"},
        {"step.1", NULL},
        {"f(int) [clone .constprop.0] [clone .cold]", "f(int)"},
        {"f'12", "f"},
        {"f'2'g.part.0'0x4872360", "f'g'0x4872360"},
        {"memcpy@GLIBC_2.2.5", "memcpy"},
        {"free@@GLIBC_PRIVATE'2", "free"},
        {"<&'a T as Debug>::fmt", NULL},
        {"<&'1 T>::f", NULL},
        {"a::h0123", NULL},
        {"a::h0123456789abcdefg", NULL},
        {"weather.cold_front", NULL},
        {"weather.cold.front", NULL},
        {"f.part", NULL},
        {"f.part.x", NULL},
        {".cold", NULL},
        {"f[abi:cxx11](int)", NULL},
        {"List[1]::get", NULL},
        {"g [clone x", NULL},
        {"a[abcdef]", NULL},
        {"(below main)", NULL},
        {"(anonymous namespace)::f#1", NULL},
        {"-[Foo bar:]", NULL},
        {"f@plt", NULL},
        {NULL, NULL}};

    check_names("fn", CGD_BY_FUNCTION, cases);
}

static void rust_legacy_names_are_demangled(void)
{
    static const char *const cases[][2] = {
        {"_ZN4kiln4oven7preheat17h0123456789abcdefE", "kiln::oven::preheat"},
        {"__ZN1a1b17h0123456789abcdefE.llvm.77'2", "a::b"},
        {"_ZN42_$LT$$RF$T$u20$as$u20$core..fmt..Debug$GT$3fmt17h0123456789abcdefE",
         "<&T as core::fmt::Debug>::fmt"},
        {"_ZN1a28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE", "a::{{closure}}"},
        {"_ZN25f$LP$$BP$a$C$$SP$b$RP$.$x17h0123456789abcdefE", "f(*a,@b).$x"},
        {"_ZN25f$ue9$$u20ac$$u1f600$$u1$17h0123456789abcdefE",
         "f\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80$u1$"},
        {"_ZN3foo3barEv", NULL},
        {"_ZN3foo3barEv.cold", "_ZN3foo3barEv"},
        {"_ZN17h0123456789abcdefE", NULL},
        {"_ZN3foo17h0123456789abcdefEv", NULL},
        {"_ZN3foo17h0123456789abcdef", NULL},
        {"_ZN99foo17h0123456789abcdefE", NULL},
        {"_ZN3foo17h0123456789abcdef9E", NULL},
        {NULL, NULL}};

    check_names("fn", CGD_BY_FUNCTION, cases);
}

static void rust_v0_names_are_demangled(void)
{
    static const char *const cases[][2] = {
        {"_RNvCs1_4demo4main", "demo::main"},
        {"__RNvNtCs9zY8xW7vU6t_4mill5stone5grind.llvm.222'2", "mill::stone::grind"},
        {"_RNvCs1_4demo9main", NULL},
        {"_Reset_Handler", NULL},
        {NULL, NULL}};

    check_names("fn", CGD_BY_FUNCTION, cases);
    text_set(&input, "events: Ir\nfn=_RNvCs1_4demo4main\n1 5\n");
    CHECK_TEXT(list_rows(compare(NULL, CGD_MIN_BLOCK, text_set(&out, NOTHING), &input, 0)),
               "demo::main added 0 5");
}

static void half_demangled_names_lose_their_escapes(void)
{
    static const char *const cases[][2] = {
        {"_$LT$mill..Stone$u20$as$u20$mill..Turn$GT$::spin::h0123456789abcdef",
         "<mill::Stone as mill::Turn>::spin"},
        {"core::ptr::drop_in_place$LT$u8$GT$", "core::ptr::drop_in_place<u8>"},
        {"f$LT$_$GT$", "f<_>"},
        {"take_$LT$$RF$a$C$b$GT$.llvm.12", "take_<&a,b>"},
        {"a::_$LT$impl$u20$b..C$GT$::f::_$u7b$$u7b$closure$u7d$$u7d$",
         "a::<impl b::C>::f::{{closure}}"},
        {"f$LT$$x::_$y", "f<$x::_$y"},
        {"Outer$C$1.run", NULL},
        {"_$s4main3fooyyF", NULL},
        {"printf(char const*, ...)", NULL},
        {NULL, NULL}};

    check_names("fn", CGD_BY_FUNCTION, cases);
}

static void mangled_cxx_names_get_one_note(void)
{
#define NAMED(name) "events: Ir\nfn=" name "\n1 5\n"
    CHECK(
        has_note(compare_strings(NULL, NAMED("f()"), NAMED("_Z1fv")), "the candidate has mangled"));
    CHECK(has_note(compare_strings(NULL, NAMED("_ZN1a1fEv") NAMED("f"), NULL),
                   "the base has mangled"));
    CHECK(cgd_result(compare_strings(NULL, NAMED("__ZL1fv"), NAMED("_ZSt1fv")))->note_count == 1);
    CHECK(cgd_result(compare_strings(NULL, NAMED("_ZN1a1b17h0123456789abcdefE"),
                                     NAMED("_ZGVbN2v_sin") NAMED("_ZSTD_free")))
              ->note_count == 0);
}

static void noise_leaves_paths(void)
{
    static const char *const cases[][2] = {
        {"/ci/.tmpA1b2C3/a.rs", "/ci/<tmp>/a.rs"},
        {".tmpA1b2C3/a.rs", "<tmp>/a.rs"},
        {"/tmp/tmp.Ab3dE6gH9j/a.c", "/tmp/<tmp>/a.c"},
        {"/tmp/tmpk_mwsnvq/a.c", "/tmp/<tmp>/a.c"},
        {"/tmp/build-x7Kq2m/a.c", "/tmp/<tmp>/a.c"},
        {"/var/go-build123456789/b/x.go", "/var/<tmp>/b/x.go"},
        {"/job/595c45db-2718-41b2-accf-91182a132716/a.c", "/job/<uuid>/a.c"},
        {"/rustc/79e9716c980570bfd1f666e3b16ac583f0168962/library/a.rs", "/rustc/library/a.rs"},
        {"build/ring-3bb3819b16e6d61d/out/a.c", "build/ring/out/a.c"},
        {"deps/bench-3bb3819b16e6d61d", "deps/bench"},
        {"/tmp/project/a.c", NULL},
        {"/tmp/build-old/a.c", NULL},
        {"/tmp/x7Kq2mAb.c", NULL},
        {"/src/.tmpl/a.c", NULL},
        {"/rustc/src/a.rs", NULL},
        {"a-3bb3819b16e6d61d0.c", NULL},
        {"12345678-1234-1234.c", NULL},
        {NULL, NULL}};

    check_names("fl", CGD_BY_FILE, cases);
}

/* In the least block, every place in a long name falls at some window's edge. */
static void noise_leaves_long_names_wherever_it_lies(void)
{
    static text plain;
    const cgd_options by_file = {.by = CGD_BY_FILE_FUNCTION};

    for (int length = 200; length < 1300; length++) {
        text_add(text_set(&plain, "events: Ir\nfl=a\n"),
                 "fl=%0*d/x/%0300d\nfn=%0*dk::v'g'%0300d\n1 5\n", length, 1, 2, length, 3, 4);
        text_add(text_set(&input, "events: Ir\nfl=a\n"),
                 "fl=%0*d/x-0123456789abcdef/%0300d\nfn=%0*dk[0123abcd]::v::h0123456789abcdef'2'g "
                 "[clone .cold]'%0300d.cold\n1 5\n",
                 length, 1, 2, length, 3, 4);
        CHECK_TEXT(list_rows(compare(&by_file, CGD_MIN_BLOCK, &plain, &input, 0)), "");
        text_add(text_set(&plain, ""), NAMED("f%0*d::<a %0200d::b>"), length, 1, 2);
        text_add(text_set(&input, ""), NAMED("f%0*d::_$LT$a$u20$%0200d..b$GT$"), length, 1, 2);
        CHECK_TEXT(list_rows(compare(NULL, CGD_MIN_BLOCK, &plain, &input, 0)), "");
    }
}

static void functions_without_a_name_are_told_apart_by_object(void)
{
    CHECK_ROWS(
        NULL,
        "events: Ir\nob=/a/x.so\nfn=0x10\n1 5\nob=/a/y.so\n1 7\nfn=???\n1 1\nfn=0xcafe_babe\n1 2\n",
        "events: Ir\nob=/b/x.so\nfn=0x10'2\n1 6\nob=y.so\nfn=0x10\n1 10\nfn=\n1 "
        "1\nob=z\nfn=0xcafe_babe\n1 2\n",
        "0x10 [y.so] changed 7 10; 0x10 [x.so] changed 5 6");
}

static void rules_run_first_and_in_order(void)
{
    static const char *const rules[] = {"s/^old_(\\w+)\\.cold/new_$1/", "s/NEW/any/i"};
    static const char *const doubling[] = {"s/./$&$&$&$&$&$&$&$&/g"};
    static const char *const bad[] = {"s/(/x/"};
    const cgd_options options = {.mod_funcname = {rules, 2}};
    const cgd_options too_long = {.mod_funcname = {doubling, 1}};
    const cgd_options refused = {.mod_filename = {bad, 1}};

    CHECK_TEXT(name_of("fn", "old_f.cold.llvm.1", &options), "any_f");
    CHECK_TEXT(name_of("fn", "old_f", &options), "old_f");
    CHECK_REFUSED(compare_strings(&refused, NOTHING, NOTHING), CGD_BAD_OPTION, 0,
                  "'s/(/x/' at position ");
    for (int length = 200; length < 1000; length += 700) {
        text_add(text_set(&input, ""), "events: Ir\nfn=%0*d\n1 1\n", length, 0);
        CHECK_REFUSED(compare(&too_long, CGD_MIN_BLOCK, &input, &input, 0), CGD_TOO_BIG, 2,
                      "too long for a --mod rule");
    }
}

static void names_stay_text(void)
{
    cgd *const d = compare_strings(NULL, NOTHING,
                                   "events: "
                                   "Ir\nfl=a\nfn=a\x1B["
                                   "2J\"\\\r\x7F\xC2\x9B\xE2\x80\xAE\xFF\xC0\xAF\xED\xA0\x80\xF4"
                                   "\x90\x80\x80\xC3\xA9\xE2\x82\n1 1\n");

    CHECK(strstr(render(d, CGD_FORMAT_TEXT, &out)->bytes,
                 "a\\x1b["
                 "2J\"\\\\x0d\\x7f\\xc2\\x9b\\xe2\\x80\\xae\\xff\\xc0\\xaf\\xed\\xa0\\x80\\xf4\\x90"
                 "\\x80\\x80\xC3\xA9\\xe2\\x82\n") != NULL);
    CHECK(strstr(render(d, CGD_FORMAT_JSON, &out)->bytes,
                 "\"a\\u001b[2J\\\"\\\\\\u000d\\u007f\\u009b\\u202e\\ufffd\\ufffd") != NULL);
}

static void no_output_is_a_command_to_a_ci_runner(void)
{
    static const char *const events[] = {
        "::error::boom",     "::Warning",  "\xC2\xA0::x::",         "\xE2\x80\x83::x::",
        "\xE3\x80\x80::x::", "a##[error]", "###VSO[task.complete]", "##teamcity[message]"};
    const cgd_options other = {.show = "Other"};

    for (size_t at = 0; at < sizeof events / sizeof events[0]; at++) {
        text_add(text_set(&input, ""), "events: %s\nfl=%s\nfn=%s\n1 5\n", events[at], events[at],
                 events[at]);
        for (int format = CGD_FORMAT_TEXT; format <= CGD_FORMAT_HISTORY; format++) {
            const cgd_options all = {.all = true};
            const char *const written =
                render(compare(&all, ROOMY, &input, &input, 0), (cgd_format)format, &out)->bytes;

            CHECK(out.length > 0 && strncmp(written, "::", 2) != 0 &&
                  strstr(written, "\n::") == NULL);
            CHECK(format != CGD_FORMAT_TEXT || strstr(written, "::x::") == NULL);
            CHECK(strstr(written, "##[") == NULL && strstr(written, "##VSO[") == NULL &&
                  strstr(written, "##teamcity[") == NULL);
        }
        cgd *const refused = compare(&other, ROOMY, &input, &input, 0);

        CHECK(!succeeded(refused) && strstr(cgd_failure(refused)->message, "##") == NULL);
    }
    CHECK(strstr(render(compare_strings(NULL, NOTHING, NAMED("::fmt##1[a]")), CGD_FORMAT_TEXT, &out)
                     ->bytes,
                 " ::fmt##1[a]\n") != NULL);
}

static void utf16_gives_the_same_names(void)
{
    static const unsigned short units[] = {0xFEFF, 'e',    'v',  'e', 'n', 't', 's',  ':',
                                           'I',    'r',    '\n', 'f', 'n', '=', 0xE9, 0x20AC,
                                           0xD83D, 0xDE00, '\n', '1', ' ', '4'};

    text_set(&input, "");
    for (size_t at = 0; at < sizeof units / sizeof units[0]; at++) {
        text_add(&input, "%c%c", units[at] & 0xFF, units[at] >> 8);
    }
    CHECK_TEXT(list_rows(compare(NULL, ROOMY, text_set(&out, NOTHING), &input, 0)),
               "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80 added 0 4");
}

int main(void)
{
    RUN(noise_leaves_functions);
    RUN(rust_legacy_names_are_demangled);
    RUN(rust_v0_names_are_demangled);
    RUN(half_demangled_names_lose_their_escapes);
    RUN(mangled_cxx_names_get_one_note);
    RUN(noise_leaves_paths);
    RUN(noise_leaves_long_names_wherever_it_lies);
    RUN(functions_without_a_name_are_told_apart_by_object);
    RUN(rules_run_first_and_in_order);
    RUN(names_stay_text);
    RUN(no_output_is_a_command_to_a_ci_runner);
    RUN(utf16_gives_the_same_names);
    return check_done("names");
}
