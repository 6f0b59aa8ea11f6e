/* Short names: the shortest form of each kind of name, and what tells like names apart. */
#include "names/family.h"
#include "names/short/parts.h"
#include "names/short/short.h"
#include "support/drive.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define STRING "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"

static text output, copy;

static cgd_span span(const char *string)
{
    return (cgd_span){string, strlen(string)};
}

static const char *shown(cgd_span name, cgd_short_form form)
{
    const cgd_sink sink = {text_write, text_set(&output, "")};

    cgd_put_short_name(&sink, name, form);
    return output.bytes;
}

static void expect(const char *name, cgd_short_form form, const char *wanted)
{
    if (!CHECK(strcmp(shown(span(name), form), wanted) == 0)) {
        printf("%s gave %s\n", name, output.bytes);
    }
}

/* Without a second text, the name stays whole. */
static const char *const shortest[][2] = {
    {"bool nlohmann::json_abi_v3_11_2::detail::binary_reader<a<b>, c>::get_string<int>(int&)",
     "binary_reader::get_string"},
    {"shop::score(std::vector<shop::Item, std::allocator<shop::Item> > const&)", "shop::score"},
    {"nlohmann::json_abi_v3_11_2::to_string(int)", "nlohmann::to_string"},
    {"std::__1::__sort<int*>(int*)", "std::__sort"},
    {"a::v1x::f()", "v1x::f"},
    {"a::(anonymous namespace)::f[abi:cxx11](int) const &&", "a::f"},
    {"char const* const& a::b::f<int>(int) [clone .cold]'2", "b::f [clone .cold]'2"},
    {STRING "::append(char const*)", "string::append"},
    {"a::basic_json<char, std::map>::dump()", "basic_json::dump"},
    {"std::ostream& std::operator<< <char>(std::ostream&, char)", "std::operator<<"},
    {"bool a::b::operator< <int>(int)", "b::operator<"},
    {"a::b<int>::operator->() const", "b::operator->"},
    {"a::b::operator>>=(int)", "b::operator>>="},
    {"a::b::operator-=(int)", "b::operator-="},
    {"void a::b::operator()<int>(int) const", "b::operator()"},
    {"a::b::operator[](int)", "b::operator[]"},
    {"operator new[](unsigned long)", "operator new[]"},
    {"a::b::operator unsigned long() const", "b::operator unsigned long"},
    {"a::b::operator std::vector<int, c<int> >() const", "b::operator vector"},
    {"a::b::operator void (*)(int)() const", "b::operator void (*)(int)"},
    {"a::b<&c::operator<, &c::operator> >::f()", "b::f"},
    {"a::b::~b()", "b::~b"},
    {"a::b::run(int) const::{lambda(c<int>&)#2}::operator()(c<int>&) const", "b::run::{lambda#2}"},
    {"main::$_0::operator()(int) const", "main::$_0"},
    {"a::f()::'lambda0'(int)::operator()(int) const", "a::f::'lambda0'"},
    {"void (*a::b::f<int>(int))(char)", "b::f"},
    {"a::b::f(void (*)(int), int (&) [3])", "b::f"},
    {"decltype ({parm#1}->x) a::f<b>(b)", "a::f"},
    {"decltype(auto) a::f<b>(b)", "a::f"},
    {"std::enable_if<(1)<(2), void>::type a::f<1>()", "a::f"},
    {"non-virtual thunk to a::b::f()", "b::f"},
    {"core::ptr::drop_in_place<alloc::vec::Vec<u8>>", "ptr::drop_in_place"},
    {"a::b::f::<fn(u8) -> u8>::{closure#0}'2", "b::f::{closure#0}'2"},
    {"std::rt::lang_start::{{closure}}", "rt::lang_start::{{closure}}"},
    {"<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop", "<Vec as Drop>::drop"},
    {"<a::Parser<u8>>::parse::<u8>", "Parser::parse"},
    {"<&mut [a::T] as b::U<u8>>::f", "<&mut [T] as U>::f"},
    {"<(A, B) as a::T>::f", "<(...) as T>::f"},
    {"<(A,) as a::T>::f", "<(A,) as T>::f"},
    {"<a::f::{closure#1} as b::FnOnce<()>>::call_once::{shim:vtable#0}",
     "<f::{closure#1} as FnOnce>::call_once::{shim:vtable#0}"},
    {"a::b::<impl core::cmp::Ord for a::Pre>::cmp", "<impl Ord for Pre>::cmp"},
    {"a::b::gr\303\266\303\237e(int)", "b::gr\303\266\303\237e"},
    {"void a::b::f<std::vector<int, std::al", "b::f"},
    {"a::b::f(std::vec", "b::f"},
    {"<a::b::V<c::d<u8>, e::", "<V"},
    {"a::b<int>::c<int>::", "b::c::"},
    {"a::b::f(int) con", "b::f con"},
    {"memcpy@@GLIBC_2.14"},
    {"step.part.0'2"},
    {"(below main)"},
    {"0x0000000000001100"},
    {"???"},
    {"/home/me/My Project (old)/copy(1).c"},
    {"C:\\src\\a b.c"},
    {"main.(*Server).Run"},
    {"-[View draw:]"},
    {"vtable for a::b::c"},
    {"<unknown>"},
    {"a::"},
    {">>)"},
    {""},
};

static void each_kind_has_its_shortest_form(void)
{
    for (size_t at = 0; at < COUNT(shortest); at++) {
        const char *const name = shortest[at][0];
        const char *const wanted = shortest[at][1] != NULL ? shortest[at][1] : name;

        expect(name, CGD_SHORTEST, wanted);
        expect(wanted, CGD_SHORTEST, wanted);
        expect(name, CGD_WHOLE_NAME, name);
        text_set(&copy, name);
        CHECK(cgd_shorten_in_place(copy.bytes, copy.length) == strlen(wanted));
        CHECK(memcmp(copy.bytes, wanted, strlen(wanted)) == 0);
    }
}

static void a_name_cut_anywhere_is_never_empty_or_longer(void)
{
    for (size_t at = 0; at < COUNT(shortest); at++) {
        for (cgd_span name = span(shortest[at][0]); name.length > 0; name.length--) {
            const size_t length = strlen(shown(name, CGD_SHORTEST));

            CHECK(length > 0 && length <= name.length);
        }
    }
}

static cgd_span name_at(const void *context, uint32_t index)
{
    return span(((const char *const *)context)[index]);
}

enum { MOST = 64 };

static const cgd_short_form *choose(const char *const *names, size_t count)
{
    static cgd_short_form forms[MOST];
    uint32_t scratch[2 * MOST];
    const cgd_short_names all = {count, name_at, names, scratch, forms};

    cgd_choose_short_forms(&all);
    return forms;
}

static void like_names_gain_just_what_differs(void)
{
    static const char *const cases[][2] = {
        {"x::a::T::get(int)", "a::T::get"},
        {"x::b::T::get(int)", "b::T::get"},
        {"x::y::same(int)", "y::same"},
        {"x::y::same(int)", "y::same"},
        {"void std::sort<it<a>, by_price>(it<a>, by_price)", "std::sort<..., by_price>"},
        {"void std::sort<it<a>, shop::by_name>(it<a>, shop::by_name)", "std::sort<..., by_name>"},
        {"f(a<b>, char, int)", "f(..., int)"},
        {"f(a<b>, char, " STRING " const&)", "f(..., string const&)"},
        {"g(int, int)", "g(int, int)"},
        {"g(int, long)", "g(int, long)"},
        {"g(long, int)", "g(long, ...)"},
        {"v<int>::at(unsigned long)", "v::at(...)"},
        {"v<int>::at(unsigned long) const", "v::at(...) const"},
        {"h(a::x::Error, int)", "h(a::Error, ...)"},
        {"h(b::x::Error, int)", "h(b::Error, ...)"},
        {"p::drop::<a::Vec<a::Box<u8>>>", "p::drop::<Vec<Box<u8>>>"},
        {"p::drop::<a::Vec<a::Box<i8>>>", "p::drop::<Vec<Box<i8>>>"},
        {"p::drop::<b::Map<u8, u8>>", "p::drop::<Map>"},
        {"<a::Id as f::Debug>::fmt", "<a::Id as Debug>::fmt"},
        {"<b::Id as f::Debug>::fmt", "<b::Id as Debug>::fmt"},
        {"(anonymous namespace)::k()", "(anonymous namespace)::k"},
        {"k()", "k"},
        {"tag[abi:v1]()", "tag[abi:v1]"},
        {"tag[abi:v2]()", "tag[abi:v2]"},
        {"T::run(int)", "T::run"},
        {"virtual thunk to T::run(int)", "virtual thunk to T::run"},
    };
    const char *names[COUNT(cases)];

    for (size_t turn = 0; turn < COUNT(cases); turn++) {
        for (size_t at = 0; at < COUNT(cases); at++) {
            names[at] = cases[(at + turn) % COUNT(cases)][0];
        }
        const cgd_short_form *const forms = choose(names, COUNT(cases));

        for (size_t at = 0; at < COUNT(cases); at++) {
            expect(names[at], forms[at], cases[(at + turn) % COUNT(cases)][1]);
        }
    }
    (void)choose(NULL, 0);
}

static void jumbled_names_stay_apart(void)
{
    static const char *const pieces[] = {"a",   "b",   "::",       "a::",  "<",      ">",
                                         "(",   ")",   ", ",       " ",    "{",      "}",
                                         "<a>", "(b)", "operator", "v1::", " const", "'"};
    static text names[MOST], texts[MOST];
    const char *strings[MOST];
    uint64_t seed = 13;

    for (int round = 0; round < 200; round++) {
        for (size_t at = 0; at < MOST; at++) {
            text_set(&names[at], round % 2 ? "f<" : "a");
            for (uint32_t left = random_below(&seed, 9); left > 0; left--) {
                text_add(&names[at], "%s", pieces[random_below(&seed, COUNT(pieces))]);
            }
            strings[at] = names[at].bytes;
        }
        const cgd_short_form *const forms = choose(strings, MOST);

        for (size_t at = 0; at < MOST; at++) {
            text_set(&texts[at], shown(span(strings[at]), forms[at]));
            for (size_t other = 0; other < at; other++) {
                CHECK(!strcmp(strings[at], strings[other]) ==
                      !strcmp(texts[at].bytes, texts[other].bytes));
            }
        }
    }
}

static void a_difference_out_of_reach_gives_whole_names(void)
{
    static text names[2];

    for (int side = 0; side < 2; side++) {
        text_set(&names[side], "f");
        for (int count = 0; count < 9000; count++) {
            text_add(&names[side], "<");
        }
        text_add(&names[side], "%d", side);
    }
    const char *const strings[] = {names[0].bytes, names[1].bytes};
    const cgd_short_form *const forms = choose(strings, 2);

    CHECK(forms[0] == CGD_WHOLE_NAME && forms[1] == CGD_WHOLE_NAME);
}

static void a_name_has_parts(void)
{
    const char *const name = "bool ns::table<int>::find<char>(char) const [clone .cold]";
    cgd_name_parts parts;

    CHECK(cgd_parse_name(span(name), &parts) && parts.named == 3);
    CHECK(name + parts.start == strstr(name, "ns") && name + parts.leaf == strstr(name, "find"));
    CHECK(name[parts.parameters] == '(' && name + parts.tail == strstr(name, " [clone"));
    CHECK(!cgd_parse_name(span("(below main)"), &parts) && parts.leaf == 0 && parts.tail == 12);
}

static void hashes_leave_out_the_signature(void)
{
    static const struct {
        const char *left, *right;
        int equal_hashes; /* 1 is only that of the short name */
    } cases[] = {
        {"a::f(int)", "a::f[abi:cxx11](long, char) const &", 2},
        {"a::f", "a::(anonymous namespace)::f(int)", 2},
        {"int std::__1::f<std::__1::a>()", "long std::f<std::a>(int)", 2},
        {"f<(anonymous namespace)::a>()", "f<a>()", 2},
        {"f(int)::{lambda(int)#1}::operator()(int)", "f()::{lambda(int)#1}::operator()(int) const",
         2},
        {"v<int>::f<a>()", "v<long>::f()", 1},
        {"<a::V<u8> as b::T>::f::<u8>", "<a::V<i8> as b::T<u8>>::f", 1},
        {"<a::V as b::T>::f", "<a::W as b::T>::f", 0},
        {"a::operator<(int)", "a::operator<<(int)", 0},
        {"a::bc()", "ab::c()", 0},
        {"(below main)", "(above main)", 0},
    };

    for (size_t at = 0; at < COUNT(cases); at++) {
        cgd_family left, right;

        cgd_find_family(span(cases[at].left), &left);
        cgd_find_family(span(cases[at].right), &right);
        CHECK((left.instance == right.instance) == (cases[at].equal_hashes == 2));
        CHECK((cgd_hash_short_name(span(cases[at].left), CGD_SHORTEST) ==
               cgd_hash_short_name(span(cases[at].right), CGD_SHORTEST)) ==
              (cases[at].equal_hashes > 0));
    }
}

int main(void)
{
    RUN(each_kind_has_its_shortest_form);
    RUN(a_name_cut_anywhere_is_never_empty_or_longer);
    RUN(like_names_gain_just_what_differs);
    RUN(jumbled_names_stay_apart);
    RUN(a_difference_out_of_reach_gives_whole_names);
    RUN(a_name_has_parts);
    RUN(hashes_leave_out_the_signature);
    return check_done("short");
}
