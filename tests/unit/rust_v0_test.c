/* Rust's v0 symbols: each part of the grammar, each way to be invalid, and the limits. */
#include "names/rust_v0.h"
#include "support/drive.h"

static text output, symbol;

/* The path, then '|' and what follows the symbol. NULL if it is refused. */
static const char *demangled(const char *string)
{
    const cgd_sink sink = {text_write, text_set(&output, "")};
    cgd_span name = {string, strlen(string)};
    cgd_rust_v0 scratch;

    if (!cgd_rust_v0_demangle(&scratch, &name, &sink)) {
        CHECK(output.length == 0 && name.text == string && name.length == strlen(string));
        return NULL;
    }
    text_write(&output, "|", 1);
    text_write(&output, name.text, name.length);
    return output.bytes;
}

static void valid_symbols_are_spelt_out(void)
{
    static const char *const cases[][2] = {
        {"_RNvNtCs9zY8xW7vU6t_4mill5stone5grind.llvm.222", "mill::stone::grind|.llvm.222"},
        {"__RNvC1a2_1bC1c'2", "a::1b|'2"},
        {"_RNCNvC1a1fs0_0", "a::f::{closure#2}|"},
        {"_RNSNvC1a1f6vtable", "a::f::{shim:vtable#0}|"},
        {"_RNKNvNvC1a1f00", "a::f::{K#0}|"},
        {"_RNvMs_NtC1a1mNtB6_1T3new", "<a::T>::new|"},
        {"_RNvXC1aINtB2_1VhENtB2_4Drop4drop", "<a::V<u8> as a::Drop>::drop|"},
        {"_RNvYeNtC1a1T1fB5_", "<str as a::T>::f|"},
        {"_RINvC1a1fabcdefhijlmnopstuvxyzE",
         "a::f::<i8, bool, char, f64, str, f32, u8, isize, usize, i32, u32, i128, u128, _, i16, "
         "u16, (), ..., i64, u64, !>|"},
        {"_RINvC1a1fTEThEThtmEAhj3_ShE", "a::f::<(), (u8,), (u8, u16, u32), [u8; 3], [u8]>|"},
        {"_RINvC1a1fRhQL_hPhOhL_E", "a::f::<&u8, &mut u8, *const u8, *mut u8, '_>|"},
        {"_RINvC1a1fFG0_UKCRL1_hQL0_hEzE",
         "a::f::<for<'a, 'b> unsafe extern \"C\" fn(&'a u8, &'b mut u8) -> !>|"},
        {"_RINvC1a1fFK8C_unwindEuE", "a::f::<extern \"C-unwind\" fn()>|"},
        {"_RINvC1a1fDNtB2_1Ip1Ahp1BtNtB2_1SEL_E", "a::f::<dyn a::I<A = u8, B = u16> + a::S>|"},
        {"_RINvC1a1fFG_DINtB2_1FhEp1OuEL0_EuE", "a::f::<for<'a> fn(dyn a::F<u8, O = ()> + 'a)>|"},
        {"_RINvC1a1fKb1_Kb0_KpKan7f_Kyffffffffffffffff_KB8_E",
         "a::f::<true, false, _, -127, 18446744073709551615, true>|"},
        {"_RINvC1a1fKo10000000000000000_E", "a::f::<0x10000000000000000>|"},
        {"_RINvC1a1fKc78_Kc9_Kca_Kcd_Kc20_Kce9_E",
         "a::f::<'x', '\\t', '\\n', '\\r', '\\u{20}', '\\u{e9}'>|"},
        {"_RINvCs39vDlMfRhXt_4shop2stKRe6869_EB2_", "shop::st::<\"hi\">|"},
        {"_RINvC1a1fKRe_KRe225c0a1b7fc3a9_Ke61_E",
         "a::f::<\"\", \"\\\"\\\\\\n\\u{1b}\\u{7f}\303\251\", {*\"a\"}>|"},
        {"_RINvC1a1fKAh1_h2_EKRAEKQRe61_KTEKTb1_EKTb0_pEE",
         "a::f::<{[1, 2]}, {&[]}, {&mut \"a\"}, {()}, {(true,)}, {(false, _)}>|"},
        {"_RINvC1a1fKVNtB2_1UUKVNtB2_1TTh1_h2_EKVNtB2_1SS1xh1_s_1yh2_EE",
         "a::f::<{a::U}, {a::T(1, 2)}, {a::S { x: 1, y: 2 }}>|"},
        {"_RNvC1au9gre_6ka8i", "a::gr\303\266\303\237e|"},
        {"_RNvC1au18__of__fn2h912zmk02a", "a::\351\225\277\345\272\246_of_\360\240\200\200|"},
    };

    for (size_t at = 0; at < sizeof cases / sizeof cases[0]; at++) {
        const char *const path = demangled(cases[at][0]);

        if (!CHECK(path != NULL && strcmp(path, cases[at][1]) == 0)) {
            printf("%s gave %s\n", cases[at][0], output.bytes);
        }
    }
    CHECK(demangled("_RINvC1a1fFGq_EuE") != NULL && strstr(output.bytes, "'z, '_26, '_27> fn()"));
}

static void other_names_are_left_alone(void)
{
    static const char *const cases[] = {"",
                                        "main",
                                        "_R",
                                        "_Rb_tree_increment",
                                        "_R0NvC1a1f",
                                        "_RNvC1a",
                                        "_RNvC1a2f",
                                        "_RNvC1af",
                                        "_RN1C1a1f",
                                        "_RNvC1a1fC1bx",
                                        "_RC99999999999a",
                                        "_RCszzzzzzzzzzzzz_1a",
                                        "_RCs1",
                                        "_RB_",
                                        "_RNvB_1a",
                                        "_RNvB9_1a",
                                        "_RINvC1a1fgE",
                                        "_RINvC1a1fh",
                                        "_RINvC1a1fL0_E",
                                        "_RINvC1a1fDEE",
                                        "_RINvC1a1fFGzzzz_EuE",
                                        "_RINvC1a1fKb2_E",
                                        "_RINvC1a1fKe616_E",
                                        "_RINvC1a1fKRe61E",
                                        "_RINvC1a1fKVC1bXE",
                                        "_RINvC1a1fKh_E",
                                        "_RINvC1a1fKhn1_E",
                                        "_RCu0",
                                        "_RCu3a_9",
                                        "_RCu3a_A",
                                        "_RCu4ib9b",
                                        "_RCu6_99999a",
                                        "_RCu12_999999999999"};

    for (size_t at = 0; at < sizeof cases / sizeof cases[0]; at++) {
        if (!CHECK(demangled(cases[at]) == NULL)) {
            printf("%s gave %s\n", cases[at], output.bytes);
        }
    }
}

static const char *repeated(const char *head, char middle, size_t count, const char *tail)
{
    text_set(&symbol, head);
    while (count-- > 0) {
        text_write(&symbol, &middle, 1);
    }
    text_write(&symbol, tail, strlen(tail));
    return demangled(symbol.bytes);
}

static void depth_and_length_are_limited(void)
{
    CHECK(repeated("_RINvC1a1f", 'S', 250, "hE") != NULL);
    CHECK(repeated("_RINvC1a1f", 'S', CGD_RUST_V0_STACK, "hE") == NULL);
    CHECK(repeated("_RC60000", 'a', 60000, "") != NULL);
    CHECK(repeated("_RC200000", 'a', 200000, "") == NULL);
    CHECK(repeated("_RCu200", 'a', 200, "") != NULL);
    CHECK(repeated("_RCu300", 'a', 300, "") == NULL);
    CHECK(repeated("_RCu602", 'a', 600, "_a") == NULL);
}

/* Each tuple holds the one before it twice. */
static const char *doubled(int times)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t last = sizeof "INvC1a1f" - 1;

    text_set(&symbol, "_RINvC1a1fh");
    while (times-- > 0) {
        const char high = digits[(last - 1) / 62];
        const char low = digits[(last - 1) % 62];

        last = symbol.length - 2;
        text_add(&symbol, "TB%c%c_B%c%c_E", high, low, high, low);
    }
    text_add(&symbol, "E");
    return demangled(symbol.bytes);
}

static void references_cannot_blow_up(void)
{
    CHECK(doubled(2) != NULL &&
          strcmp(output.bytes, "a::f::<u8, (u8, u8), ((u8, u8), (u8, u8))>|") == 0);
    CHECK(doubled(10) != NULL);
    CHECK(doubled(60) == NULL);
}

int main(void)
{
    RUN(valid_symbols_are_spelt_out);
    RUN(other_names_are_left_alone);
    RUN(depth_and_length_are_limited);
    RUN(references_cannot_blow_up);
    return check_done("rust_v0");
}
