/* Each rule of pairing, by example. */
#include "support/cases.h"

/* Functions are written "name cost|", and the number of pairs must be found. */
typedef struct {
    const char *base;
    const char *cand;
    size_t in_profiles;
    size_t in_a_diff;
} example;

static text sides[2], diff;

static void spell(text *out, const char *functions, const char *sign)
{
    for (const char *end = NULL; (end = strchr(functions, '|')) != NULL; functions = end + 1) {
        const char *cost = end;

        while (*--cost != ' ') {
        }
        text_add(out, "fn=%.*s\n0 %s%.*s\n", (int)(cost - functions), functions, sign,
                 (int)(end - cost - 1), cost + 1);
    }
}

static size_t count_pairs(cgd *d)
{
    size_t count = 0;
    cgd_row row;

    for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
        count += row.status == CGD_RENAMED;
    }
    return count;
}

static void check_examples(const example *examples)
{
    for (; examples->base != NULL; examples++) {
        spell(text_set(&sides[0], "events: Ir\n"), examples->base, "");
        spell(text_set(&sides[1], "events: Ir\n"), examples->cand, "");
        spell(text_set(&diff, "desc: Files compared: a; b\nevents: Ir\n"), examples->base, "-");
        spell(&diff, examples->cand, "");
        if (!CHECK(count_pairs(compare(NULL, ROOMY, &sides[0], &sides[1], 0)) ==
                       examples->in_profiles &&
                   count_pairs(compare(NULL, ROOMY, &diff, NULL, 0)) == examples->in_a_diff)) {
            printf("  %s -> %s\n", examples->base, examples->cand);
        }
    }
}

static void these_are_pairs(void)
{
    static const example examples[] = {
        {"app::codec::encode 1000|", "app::wire::codec::encode 1100|", 1, 1},
        {"app::codec::encode 1000|", "app::wire::codec::encode 9000|", 1, 0},
        {"app::old::Store::lookup 700|", "app::fresh::Store::lookup 900|", 1, 0},
        {"old::encode 700|", "fresh::encode 700|", 1, 1},
        {"int old::sum<old::T>(old::T const&) const 700|",
         "int a::sum<a::T>(a::T const&) const 700|", 1, 1},
        {"(anonymous namespace)::Old::step(int) 700|", "(anonymous namespace)::New::step(int) 700|",
         1, 1},
        {"pkg.old.Table.Grow 700|", "pkg.fresh.Table.Grow 750|", 1, 0},
        {"<s::Circle as Shape>::area 530|<s::Circle as Display>::fmt 90|",
         "<s::Disc as Shape>::area 530|<s::Disc as Display>::fmt 400|", 2, 2},
        {"s::Circle::area 530|s::Circle::scale 900|", "s::Disc::area 560|s::Disc::scale 1000|", 2,
         0},
        {"drop_in_place<a::T> 119|", "drop_in_place<a::b::T> 111|", 1, 1},
        {"zlib_1_2_13_inflate 5000|", "zlib_1_3_0_inflate 9000|", 1, 1},
        {"ring_0.17.8 5|", "ring_0.17.14 6|", 1, 1},
        {"load_v2 700|", "load_v3 700|", 1, 0},
        {"kiln::preheat 48213|kiln::preheat::{{closure}} 7|",
         "kiln::warm 48213|kiln::warm::{{closure}} 9|", 2, 0},
        {"png_read_row 48213|", "png_load_row 48213|", 1, 0},
        {"0x100 14|0x140 12|0x200 40|", "0x110 14|0x150 12|0x210 44|", 3, 3},
        {"0x100 48213|", "0x9900 48213|", 1, 1},
        {"a::T::lookup 700|", "b::T::lookup 700|c::T::lookup 900|", 1, 1},
        {"drop_in_place<a::MessagePayload> 4991|", "drop_in_place<a::Payload> 4991|", 1, 1},
        {"<db::RowCursor as Iterator>::next 44|", "<db::Cursor as Iterator>::next 44|", 1, 0},
        {"<db::Walker as Iterator>::next 700|", "<db::Cursor as Iterator>::next 700|", 1, 1},
        {"a::Split<P>::next_word 4000|", "<a::Split<char>>::next_word 4000|", 1, 0},
        {"A::tick(int) 700|", "A::tick(int, bool) const 9000|", 1, 0},
        {"encode(int) 700|", "(anonymous namespace)::encode[abi:v2](int) 9000|", 1, 0},
        {"png_read 700|png_close 40|", "img_read 700|img_close 40|", 2, 2},
        {"App\\Old\\Pool\\acquire 700|", "App\\New\\Pool\\acquire 900|", 1, 0},
        {"_dl_resolve_xsave 700|_a::b 9|", "_dl_resolve_fxsave 900|_c(int) 8|", 1, 0},
        {"parse:120 700|", "parse:131 9000|", 1, 0},
        {"a.B$$Lambda$41/0x7f00aa.run 800|", "a.B$$Lambda$57/0x7f11bb.run 8300|", 1, 0},
        {"main::$_0::operator()() 70|", "main::$_1::operator()() 900|", 1, 0},
        {"f()::'lambda'()::operator()() 70|", "f()::'lambda0'()::operator()() 900|", 1, 0},
        {"main.run.func1 70|main.run.func2 900|", "main.run.func1 900|main.run.func2 70|", 2, 0},
        {"__strspn_sse4_2 4000|", "__strspn_generic 9000|", 1, 0},
        {"__ieee754_exp_fma 4000|", "__ieee754_exp_sse2 9000|", 1, 0},
        {"__strcasecmp_l_power8 4000|", "__strcasecmp_l_ppc 9000|", 1, 0},
        {"__memset_zva64 4000|", "__memset_nosimd 9000|", 1, 0},
        {"__memcmp_avx2_movbe 4000|", "__memcmp_sse2 9000|", 1, 0},
        {NULL, NULL, 0, 0}};

    check_examples(examples);
}

static void these_are_not(void)
{
    static const example examples[] = {
        {"json::parse 48213|", "xml::render 48213|", 0, 0},
        {"parse_header 48213|", "compute_crc 48213|", 0, 0},
        {"void alpha(int) 48213|", "void beta(int) 48213|", 0, 0},
        {"app::Parser::new 700|", "app::Socket::new 700|", 0, 0},
        {"app::Parser::new 700|app::Parser::drop 90|", "app::Socket::new 720|app::Socket::drop 95|",
         0, 0},
        {"a::Parser::flush_all 700|a::Parser::resize 90|",
         "b::Socket::flush_all 720|b::Socket::resize 95|", 0, 0},
        {"kiln::preheat 44|", "kiln::warm 44|", 0, 0},
        {"kiln::preheat 48213|", "kiln::warm 48214|", 0, 0},
        {"kiln::preheat 48213|", "kiln::warm 48213|kiln::heat 48213|", 0, 0},
        {"a::T::lookup 700|", "b::T::lookup 700|c::T::lookup 700|", 0, 0},
        {"sha256_block 5000|", "sha512_block 5100|", 0, 0},
        {"tls_1_2_hello 5000|", "tls_1_3_hello 5100|", 0, 0},
        {"sort_records<int> 5000|", "sort_records<long> 5100|", 0, 0},
        {"a::lookup(b::T) 700|", "c::lookup(d::T) 700|", 0, 0},
        {"<db::RowCursor as Iterator>::next 700|", "<db::Cursor as Iterator>::next 720|", 0, 0},
        {"md5_add 700|md5_end 400|", "sha_add 710|sha_end 410|", 0, 0},
        {"f(int) 700|", "f(long, int) 9000|f(char, int) 50|", 0, 0},
        {"f::{closure#0} 1000|f::{closure#1} 2000|", "f::{closure#0} 2050|f::{closure#1} 4100|", 0,
         0},
        {"__memcmp_avx2 4000|", "__memchr_sse2 4100|", 0, 0},
        {"_read_power_level 90000|", "_read_generic_config 90500|", 0, 0},
        {"__stream_generic_read 4000|", "__stream_generic_write 9000|", 0, 0},
        {"__init_generic 4000|", "__init_neon 9000|", 0, 0},
        {"_strip_sse2 4000|", "_strip_avx2 9000|", 0, 0},
        {"__str_1 4000|", "__str_2 9000|", 0, 0},
        {"a::bytes 1600|b::size 1600|", "a::chars 1600|", 0, 0},
        {"0x100 14|", "0x110 14|", 0, 0},
        {"0x100 5|0x110 5|0x120 5|", "0x500 5|0x510 5|0x520 5|", 0, 0},
        {"??? 48213|", "0x10 48213|", 0, 0},
        {"main 48213|", "0x10 48213|", 0, 0},
        {NULL, NULL, 0, 0}};

    check_examples(examples);
}

static void a_pair_is_one_row_with_the_net_change(void)
{
    const cgd_options off = {.no_renames = true};

    CHECK_ROWS(NULL, "events: Ir\nfn=a::T::get_all\n1 700\n",
               "events: Ir\nfn=b::T::get_all\n1 900\n",
               "b::T::get_all renamed 700 900 was a::T::get_all");
    CHECK_ROWS(&off, "events: Ir\nfn=a::T::get_all\n1 700\n",
               "events: Ir\nfn=b::T::get_all\n1 900\n",
               "b::T::get_all added 0 900; a::T::get_all removed 700 0");
    CHECK_ROWS(NULL, "events: Ir\nob=x\nfn=0x1\n1 700\n", "events: Ir\nob=y\nfn=0x2\n1 700\n",
               "0x1 [x] removed 700 0; 0x2 [y] added 0 700");
}

static void a_family_is_paired_where_numbers_are_on_both_sides(void)
{
    CHECK_ROWS(NULL, "events: Ir\nfn=step.1\n1 5400\nfn=step\n1 600\n",
               "events: Ir\nfn=step\n1 5400\nfn=step.3\n1 600\n",
               "step renamed 5400 5400 was step.1; step.3 renamed 600 600 was step");
    CHECK_ROWS(NULL, "events: Ir\nfn=f#1\n1 5400\n", "events: Ir\nfn=f#1\n1 30\nfn=f#2\n1 5500\n",
               "f#2 renamed 5400 5500 was f#1; f#1 added 0 30");
    CHECK_ROWS(NULL, "events: Ir\nfn=f#1\n1 30\nfn=f#2\n1 5400\n", "events: Ir\nfn=f#1\n1 5500\n",
               "f#1 renamed 5400 5500 was f#2; f#1 removed 30 0");
}

static void a_variant_may_have_the_routines_plain_name(void)
{
    static const char plain[] = "events: Ir\nfn=memcpy\n1 9010\n";
    static const char variant[] = "events: Ir\nfn=memcpy\n1 10\nfn=__memcpy_avx\n1 4000\n";

    CHECK_ROWS(NULL, variant, plain,
               "memcpy renamed 4000 9010 was __memcpy_avx; memcpy removed 10 0");
    CHECK_ROWS(NULL, plain, variant,
               "__memcpy_avx renamed 9010 4000 was memcpy; memcpy added 0 10");
    CHECK(
        has_note(compare(NULL, ROOMY, text_set(&sides[0], plain), text_set(&sides[1], variant), 0),
                 "machines seem to differ"));
}

#define CALLED(name, count, cost)                                                                  \
    "events: Ir\nfn=main\n1 5\ncfn=" name "\ncalls=" count " 1\n1 " cost "\nfn=" name "\n1 " cost  \
    "\n"
#define CALLS(name) "cfn=" name "\ncalls=9 1\n1 0\n"

static void inclusive_costs_follow_a_new_number(void)
{
    const cgd_options inclusive = {.inclusive = true};

    CHECK_ROWS(&inclusive, CALLED("f#1", "7", "700") "fn=f#2\n1 50\n",
               CALLED("f#2", "7", "700") "fn=f#1\n1 50\n",
               "f#1 renamed 50 50 was f#2; f#2 renamed 700 700 was f#1");
}

static void calls_tell_what_names_cannot(void)
{
    const cgd_options calls = {.causes = true};

    CHECK_ROWS(&calls, CALLED("scan", "7", "70"), CALLED("crc", "7", "70"),
               "crc renamed 70 70 was scan");
    CHECK_ROWS(NULL, CALLED("scan", "7", "70"), CALLED("crc", "7", "70"),
               "crc added 0 70; scan removed 70 0");
    CHECK_ROWS(&calls, CALLED("scan", "7", "70"), CALLED("crc", "5", "70"),
               "crc added 0 70; scan removed 70 0");
    CHECK_ROWS(&calls, CALLED("scan", "7", "70") CALLS("malloc"),
               CALLED("crc", "7", "71") CALLS("malloc"), "crc added 0 71; scan removed 70 0");
    CHECK_ROWS(&calls, CALLED("scan", "7", "70") CALLS("a") CALLS("b"),
               CALLED("crc", "7", "99") CALLS("a") CALLS("b"), "crc renamed 70 99 was scan");
    CHECK_ROWS(&calls, CALLED("sort<A>", "7", "70"), CALLED("sort<B>", "7", "900"),
               "sort<B> renamed 70 900 was sort<A>");
}

int main(void)
{
    RUN(these_are_pairs);
    RUN(these_are_not);
    RUN(a_pair_is_one_row_with_the_net_change);
    RUN(a_family_is_paired_where_numbers_are_on_both_sides);
    RUN(a_variant_may_have_the_routines_plain_name);
    RUN(inclusive_costs_follow_a_new_number);
    RUN(calls_tell_what_names_cannot);
    return check_done("pairing");
}
