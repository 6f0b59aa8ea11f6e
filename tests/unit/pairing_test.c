/* Each rule of docs/renames.md, by example. */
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
        {"load_v2 700|", "load_v3 700|", 1, 1},
        {"kiln::preheat 48213|kiln::preheat::{{closure}} 7|",
         "kiln::warm 48213|kiln::warm::{{closure}} 9|", 2, 0},
        {"png_read_row 48213|", "png_load_row 48213|", 1, 0},
        {"0x100 14|0x140 12|0x200 40|", "0x110 14|0x150 12|0x210 44|", 3, 3},
        {"0x100 48213|", "0x9900 48213|", 1, 1},
        {"a::T::lookup 700|", "b::T::lookup 700|c::T::lookup 900|", 1, 1},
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

int main(void)
{
    RUN(these_are_pairs);
    RUN(these_are_not);
    RUN(a_pair_is_one_row_with_the_net_change);
    return check_done("pairing");
}
