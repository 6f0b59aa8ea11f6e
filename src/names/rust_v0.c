/* The grammar is a text of rules. For example,
 *
 *     V0_TYPE "S" "[" V0_TYPE "]" V0_END
 *
 * says that a type with the tag S is written as "[", the type that follows the tag, and "]". What
 * is left of a rule waits on a stack while a part of it is read, so nothing recurses. */
#include "names/rust_v0.h"

#include "base/span.h"

/* Parts, which have rules. Those up to V0_CONSTANT may be back references. */
#define V0_VALUE_PATH "\200"
#define V0_TYPE "\201"
#define V0_TYPE_PATH "\202"
#define V0_TRAIT_PATH "\203"
#define V0_CONSTANT_ARGUMENT "\204"
#define V0_CONSTANT "\205"
#define V0_ROOT_PATH "\206"
#define V0_ARGUMENT "\207"
#define V0_MORE_ARGUMENTS "\210"
#define V0_ARGUMENTS "\211"
#define V0_TUPLE "\212"
#define V0_TUPLE_REST "\213"
#define V0_SAFETY "\214"
#define V0_LINKAGE "\215"
#define V0_RESULT "\216"
#define V0_MORE_TRAITS "\217"
#define V0_TRAITS "\220"
#define V0_BINDINGS "\221"
#define V0_MORE_BINDINGS "\222"
#define V0_BINDING "\223"
#define V0_REFERENT "\224"
#define V0_MORE_VALUES "\225"
#define V0_VALUES "\226"
#define V0_VALUE_TUPLE "\227"
#define V0_VALUE_TUPLE_REST "\230"
#define V0_FIELDS "\231"
#define V0_MORE_NAMED "\232"
#define V0_NAMED "\233"

/* Steps, which v0_perform knows. */
#define V0_END "\0"
#define V0_RETURN "\1" /* from a back reference */
#define V0_SPACE "\2"  /* keeps a namespace's tag for V0_SEGMENT */
#define V0_SEGMENT "\3"
#define V0_SKIP_NUMBER "\4" /* that tells two of one name apart */
#define V0_IDENTIFIER "\5"
#define V0_MUTE "\6"
#define V0_UNMUTE "\7"
#define V0_BIND "\10" /* "for<'a> " */
#define V0_UNBIND "\11"
#define V0_LIFETIME "\12"
#define V0_BORROW_LIFETIME "\13" /* if there is one */
#define V0_OBJECT_LIFETIME "\14" /* likewise */
#define V0_LEAVE_OPEN "\15"      /* the trait's arguments */
#define V0_LEAVE_CLOSED "\16"
#define V0_TRAIT_END "\17"
#define V0_ABI "\20"
#define V0_SCALAR "\21"
#define V0_STRING "\22"
#define V0_FAIL "\23"

#define V0_ELSE "*" /* in place of a tag: this fits anything, and consumes nothing */

/* A part's rules are tried in order, and where none fits, those of the next part. */
/* clang-format off */
static const char v0_grammar[] =
    V0_RETURN V0_END /* no rule: what a back reference leaves to do */

    V0_VALUE_PATH "I" V0_VALUE_PATH "::<" V0_ARGUMENTS ">" V0_END
    V0_VALUE_PATH "N" V0_SPACE V0_VALUE_PATH V0_SEGMENT V0_END
    V0_VALUE_PATH V0_ELSE V0_ROOT_PATH V0_END

    V0_TYPE "R" "&" V0_BORROW_LIFETIME V0_TYPE V0_END
    V0_TYPE "Q" "&" V0_BORROW_LIFETIME "mut " V0_TYPE V0_END
    V0_TYPE "P" "*const " V0_TYPE V0_END
    V0_TYPE "O" "*mut " V0_TYPE V0_END
    V0_TYPE "A" "[" V0_TYPE "; " V0_CONSTANT "]" V0_END
    V0_TYPE "S" "[" V0_TYPE "]" V0_END
    V0_TYPE "T" "(" V0_TUPLE ")" V0_END
    V0_TYPE "F" V0_BIND V0_SAFETY V0_LINKAGE "fn(" V0_ARGUMENTS ")" V0_RESULT V0_UNBIND V0_END
    V0_TYPE "D" "dyn " V0_BIND V0_TRAITS V0_UNBIND V0_OBJECT_LIFETIME V0_END
    V0_TYPE_PATH "I" V0_TYPE_PATH "<" V0_ARGUMENTS ">" V0_END
    V0_TYPE_PATH "N" V0_SPACE V0_TYPE_PATH V0_SEGMENT V0_END
    V0_ROOT_PATH "C" V0_SKIP_NUMBER V0_IDENTIFIER V0_END
    V0_ROOT_PATH "M" V0_SKIP_NUMBER V0_MUTE V0_TYPE_PATH V0_UNMUTE "<" V0_TYPE ">" V0_END
    V0_ROOT_PATH "X" V0_SKIP_NUMBER V0_MUTE V0_TYPE_PATH V0_UNMUTE
        "<" V0_TYPE " as " V0_TYPE_PATH ">" V0_END
    V0_ROOT_PATH "Y" "<" V0_TYPE " as " V0_TYPE_PATH ">" V0_END
    V0_ROOT_PATH V0_ELSE V0_FAIL V0_END

    V0_ARGUMENT "L" V0_LIFETIME V0_END
    V0_ARGUMENT "K" V0_CONSTANT_ARGUMENT V0_END
    V0_ARGUMENT V0_ELSE V0_TYPE V0_END
    V0_ARGUMENTS "E" V0_END
    V0_ARGUMENTS V0_ELSE V0_ARGUMENT V0_MORE_ARGUMENTS V0_END
    V0_TUPLE "E" V0_END
    V0_TUPLE V0_ELSE V0_TYPE V0_TUPLE_REST V0_END
    V0_TUPLE_REST "E" "," V0_END
    V0_MORE_ARGUMENTS "E" V0_END
    V0_MORE_ARGUMENTS V0_ELSE ", " V0_ARGUMENTS V0_END

    V0_SAFETY "U" "unsafe " V0_END
    V0_SAFETY V0_ELSE V0_END
    V0_LINKAGE "K" "extern \"" V0_ABI "\" " V0_END
    V0_LINKAGE V0_ELSE V0_END
    V0_RESULT "u" V0_END
    V0_RESULT V0_ELSE " -> " V0_TYPE V0_END

    /* "dyn Fn<(u8,), Output = u8> + Send": bindings go among a trait's arguments. */
    V0_TRAITS "E" V0_END
    V0_TRAITS V0_ELSE V0_TRAIT_PATH V0_TRAIT_END V0_MORE_TRAITS V0_END
    V0_MORE_TRAITS "E" V0_END
    V0_MORE_TRAITS V0_ELSE " + " V0_TRAITS V0_END
    V0_TRAIT_PATH "I" V0_TYPE_PATH "<" V0_ARGUMENTS V0_LEAVE_OPEN V0_END
    V0_TRAIT_PATH V0_ELSE V0_TYPE_PATH V0_LEAVE_CLOSED V0_END
    V0_BINDINGS "p" "<" V0_BINDING V0_END
    V0_BINDINGS V0_ELSE V0_END
    V0_MORE_BINDINGS "p" ", " V0_BINDING V0_END
    V0_MORE_BINDINGS V0_ELSE ">" V0_END
    V0_BINDING V0_ELSE V0_IDENTIFIER " = " V0_ARGUMENT V0_MORE_BINDINGS V0_END

    /* As an argument, a literal goes without these braces: see v0_find_rule. */
    V0_CONSTANT_ARGUMENT V0_ELSE "{" V0_CONSTANT "}" V0_END
    V0_CONSTANT "p" "_" V0_END
    V0_CONSTANT "e" "*\"" V0_STRING "\"" V0_END
    V0_CONSTANT "R" V0_REFERENT V0_END
    V0_CONSTANT "Q" "&mut " V0_CONSTANT V0_END
    V0_CONSTANT "A" "[" V0_VALUES "]" V0_END
    V0_CONSTANT "T" "(" V0_VALUE_TUPLE ")" V0_END
    V0_CONSTANT "V" V0_VALUE_PATH V0_FIELDS V0_END
    V0_CONSTANT V0_ELSE V0_SCALAR V0_END
    V0_REFERENT "e" "\"" V0_STRING "\"" V0_END
    V0_REFERENT V0_ELSE "&" V0_CONSTANT V0_END
    V0_VALUES "E" V0_END
    V0_VALUES V0_ELSE V0_CONSTANT V0_MORE_VALUES V0_END
    V0_VALUE_TUPLE "E" V0_END
    V0_VALUE_TUPLE V0_ELSE V0_CONSTANT V0_VALUE_TUPLE_REST V0_END
    V0_VALUE_TUPLE_REST "E" "," V0_END
    V0_MORE_VALUES "E" V0_END
    V0_MORE_VALUES V0_ELSE ", " V0_VALUES V0_END
    V0_FIELDS "U" V0_END
    V0_FIELDS "T" "(" V0_VALUES ")" V0_END
    V0_FIELDS "S" " { " V0_NAMED " }" V0_END
    V0_FIELDS V0_ELSE V0_FAIL V0_END
    V0_NAMED "E" V0_END
    V0_NAMED V0_ELSE V0_SKIP_NUMBER V0_IDENTIFIER ": " V0_CONSTANT V0_MORE_NAMED V0_END
    V0_MORE_NAMED "E" V0_END
    V0_MORE_NAMED V0_ELSE ", " V0_NAMED V0_END;
/* clang-format on */

/* By their tags, from 'a' to 'z'. */
#define V0_BASIC_TYPES                                                                             \
    "i8|bool|char|f64|str|f32||u8|isize|usize||i32|u32|i128|u128|_|||i16|u16|()|...||i64|u64|!|"

#define V0_FIRST_PART 0x80U

static bool v0_is(uint8_t symbol, const char *wanted)
{
    return symbol == (uint8_t)wanted[0];
}

static void v0_push(cgd_rust_v0 *v0, size_t value)
{
    if (v0->height == CGD_RUST_V0_STACK) {
        v0->has_failed = true;
    } else {
        v0->stack[v0->height++] = (uint32_t)value;
    }
}

static size_t v0_past_rule(size_t at)
{
    while (v0_grammar[at++] != '\0') {
    }
    return at;
}

/* Consumes the tag. Gives where the rest of the rule starts in the grammar. */
static size_t v0_find_rule(cgd_rust_v0 *v0, uint8_t part)
{
    const cgd_span rest = cgd_after(v0->symbol, v0->at);
    const char tag = cgd_at(rest, 0);

    if (v0_is(part, V0_TYPE) && tag >= 'a') {
        const cgd_span basic = cgd_word_at(V0_BASIC_TYPES, (size_t)(cgd_v0_next(v0) - 'a'));

        v0->has_failed |= basic.length == 0;
        cgd_v0_put_span(v0, basic);
        return sizeof v0_grammar - 1;
    }
    if (v0_is(part, V0_CONSTANT_ARGUMENT) &&
        ((tag >= 'a' && tag != 'e') || cgd_starts(rest, "Re"))) {
        part = (uint8_t)V0_CONSTANT[0];
    }
    size_t rule = v0->first_rules[part - V0_FIRST_PART];

    while (v0_grammar[rule + 1] != V0_ELSE[0] && !cgd_v0_eat(v0, v0_grammar[rule + 1])) {
        rule = v0_past_rule(rule);
    }
    return rule + 2;
}

/* Begins a part, after which the grammar is read on at `resume`. Gives where it is read now. */
static size_t v0_begin_part(cgd_rust_v0 *v0, uint8_t part, size_t resume)
{
    if (v0_grammar[resume] != '\0') { /* so a list takes no more of the stack than one item */
        v0_push(v0, resume);
    }
    while (part <= (uint8_t)V0_CONSTANT[0] && !v0->has_failed && cgd_v0_eat(v0, 'B')) {
        const size_t tag_at = v0->at - 1;
        const uint64_t target = cgd_v0_number(v0);

        v0->has_failed |= target >= tag_at;
        if (v0->muted > 0 || v0->has_failed) {
            return sizeof v0_grammar - 1;
        }
        v0_push(v0, v0->at);
        v0_push(v0, 0); /* the grammar's V0_RETURN */
        v0->at = (size_t)target;
    }
    return v0_find_rule(v0, part);
}

static void v0_bind_lifetimes(cgd_rust_v0 *v0)
{
    const uint64_t count = cgd_v0_tagged_number(v0, 'G');

    v0_push(v0, v0->lifetimes);
    for (uint32_t done = 0; done < count && v0->work <= CGD_RUST_V0_WORK; done++) {
        cgd_v0_put(v0, done == 0 ? "for<" : ", ");
        v0->lifetimes++;
        cgd_v0_put_lifetime(v0, 1);
    }
    cgd_v0_put(v0, count > 0 ? "> " : "");
}

/* "'a " in a reference, or " + 'a" in a trait object, where the tag must be. */
static void v0_tagged_lifetime(cgd_rust_v0 *v0, bool is_of_object)
{
    const uint64_t lifetime = cgd_v0_tagged_number(v0, 'L');

    v0->has_failed |= is_of_object && lifetime == 0;
    if (lifetime > 1) {
        cgd_v0_put(v0, is_of_object ? " + " : "");
        cgd_v0_put_lifetime(v0, lifetime - 1);
        cgd_v0_put(v0, is_of_object ? "" : " ");
    }
}

static void v0_perform(cgd_rust_v0 *v0, uint8_t step)
{
    if (step >= ' ') {
        cgd_v0_put_char(v0, (char)step);
    } else if (v0_is(step, V0_RETURN)) {
        v0->at = v0->stack[--v0->height];
    } else if (v0_is(step, V0_SPACE)) {
        v0_push(v0, (uint8_t)cgd_v0_next(v0));
    } else if (v0_is(step, V0_SEGMENT)) {
        cgd_v0_segment(v0, (char)v0->stack[--v0->height]);
    } else if (v0_is(step, V0_SKIP_NUMBER)) {
        (void)cgd_v0_tagged_number(v0, 's');
    } else if (v0_is(step, V0_IDENTIFIER)) {
        cgd_v0_identifier(v0, "");
    } else if (v0_is(step, V0_MUTE)) {
        v0->muted++;
    } else if (v0_is(step, V0_UNMUTE)) {
        v0->muted--;
    } else if (v0_is(step, V0_BIND)) {
        v0_bind_lifetimes(v0);
    } else if (v0_is(step, V0_UNBIND)) {
        v0->lifetimes = v0->stack[--v0->height];
    } else if (v0_is(step, V0_LIFETIME)) {
        cgd_v0_put_lifetime(v0, cgd_v0_number(v0));
    } else if (v0_is(step, V0_BORROW_LIFETIME) || v0_is(step, V0_OBJECT_LIFETIME)) {
        v0_tagged_lifetime(v0, v0_is(step, V0_OBJECT_LIFETIME));
    } else if (v0_is(step, V0_LEAVE_OPEN) || v0_is(step, V0_LEAVE_CLOSED)) {
        v0->is_open = v0_is(step, V0_LEAVE_OPEN);
    } else if (v0_is(step, V0_ABI)) {
        cgd_v0_abi(v0);
    } else if (v0_is(step, V0_SCALAR)) {
        cgd_v0_scalar(v0);
    } else if (v0_is(step, V0_STRING)) {
        cgd_v0_string(v0);
    } else {
        v0->has_failed = true;
    }
}

static void v0_read_path(cgd_rust_v0 *v0)
{
    size_t next = v0_begin_part(v0, (uint8_t)V0_VALUE_PATH[0], sizeof v0_grammar - 1);

    while (!v0->has_failed && (v0_grammar[next] != '\0' || v0->height > 0)) {
        uint8_t symbol = (uint8_t)v0_grammar[next++];

        if (v0_is(symbol, V0_TRAIT_END)) {
            symbol = (uint8_t)(v0->is_open ? V0_MORE_BINDINGS[0] : V0_BINDINGS[0]);
        }
        if (symbol >= V0_FIRST_PART) {
            next = v0_begin_part(v0, symbol, next);
        } else if (v0_is(symbol, V0_END)) {
            next = v0->stack[--v0->height];
        } else {
            v0_perform(v0, symbol);
        }
        v0->has_failed |= v0->work > CGD_RUST_V0_WORK;
    }
}

static bool v0_read_symbol(cgd_rust_v0 *v0, const cgd_sink *sink)
{
    v0->sink = sink;
    v0->at = v0->height = 0;
    v0->work = v0->lifetimes = v0->muted = 0;
    v0->is_open = v0->has_failed = false;
    v0_read_path(v0);
    if (v0->at < v0->symbol.length) { /* the crate that instantiated it */
        v0->muted++;
        v0_read_path(v0);
    }
    return !v0->has_failed && v0->at == v0->symbol.length;
}

static void v0_index_grammar(cgd_rust_v0 *v0)
{
    char part = '\0';

    for (size_t rule = v0_past_rule(0); rule < sizeof v0_grammar - 1; rule = v0_past_rule(rule)) {
        if (v0_grammar[rule] != part) {
            part = v0_grammar[rule];
            v0->first_rules[(uint8_t)part - V0_FIRST_PART] = (uint16_t)rule;
        }
    }
}

bool cgd_rust_v0_demangle(cgd_rust_v0 *scratch, cgd_span *name, const cgd_sink *sink)
{
    cgd_span rest = *name;
    size_t length = 0;

    if (cgd_eat_one_of(&rest, "_R|__R|") == 0) {
        return false;
    }
    while (cgd_is_alnum(cgd_at(rest, length)) || cgd_at(rest, length) == '_') {
        length++;
    }
    scratch->symbol = cgd_before(rest, length);
    v0_index_grammar(scratch);
    if (!v0_read_symbol(scratch, NULL)) {
        return false;
    }
    *name = cgd_after(rest, length);
    return v0_read_symbol(scratch, sink);
}
