#include "names/rust_v0.h"

#include "base/span.h"
#include "names/rust_v0_atoms.h"
#include "names/rust_v0_tasks.h"

/* By their tags, from 'a' to 'z'. */
#define V0_BASIC_TYPES                                                                             \
    "i8|bool|char|f64|str|f32||u8|isize|usize||i32|u32|i128|u128|_|||i16|u16|()|...||i64|u64|!|"

static void v0_push(cgd_rust_v0 *v0, uint32_t byte)
{
    if (v0->height == CGD_RUST_V0_STACK) {
        v0->has_failed = true;
    } else {
        v0->stack[v0->height++] = (uint8_t)byte;
    }
}

/* These are done in the order given, and before all that was planned earlier. */
static void v0_plan(cgd_rust_v0 *v0, v0_task first, v0_task second)
{
    if (second != V0_NOTHING) {
        v0_push(v0, second);
    }
    v0_push(v0, first);
}

static void v0_plan_with(cgd_rust_v0 *v0, v0_task task, size_t operand)
{
    v0_push(v0, (uint8_t)operand);
    v0_push(v0, (uint8_t)(operand >> 8));
    v0_push(v0, task);
}

static uint16_t v0_pop_operand(cgd_rust_v0 *v0)
{
    v0->height -= 2;
    return (uint16_t)((uint32_t)v0->stack[v0->height + 1] << 8 | v0->stack[v0->height]);
}

static void v0_follow_reference(cgd_rust_v0 *v0, v0_task task)
{
    const size_t tag_at = v0->at - 1;
    const uint64_t target = cgd_v0_number(v0);

    if (target >= tag_at) {
        v0->has_failed = true;
    } else if (v0->muted == 0) {
        v0_plan_with(v0, V0_RETURN, v0->at);
        v0_push(v0, task);
        v0->at = (size_t)target;
    }
}

static void v0_path(cgd_rust_v0 *v0, char tag, v0_task task)
{
    if (tag == 'C') {
        (void)cgd_v0_tagged_number(v0, 's');
        cgd_v0_identifier(v0, "");
    } else if (tag == 'N') {
        const char space = cgd_v0_next(v0);

        v0->has_failed |= !cgd_is_letter(space);
        if (space >= 'a') {
            v0_push(v0, V0_NAME);
        } else {
            v0_plan_with(v0, V0_SPECIAL_NAME, (uint8_t)space);
        }
        v0_push(v0, task);
    } else if (tag == 'I') {
        v0_plan(v0, V0_ARGUMENTS, V0_PUT_GREATER);
        v0_plan(v0, task, task == V0_VALUE_PATH ? V0_PUT_TURBOFISH : V0_PUT_LESS);
    } else if (tag == 'M' || tag == 'X' || tag == 'Y') {
        cgd_v0_put_char(v0, '<');
        v0_push(v0, V0_PUT_GREATER);
        if (tag != 'M') {
            v0_plan(v0, V0_PUT_AS, V0_TYPE_PATH);
        }
        v0_push(v0, V0_TYPE);
        if (tag != 'Y') { /* where the impl stands is not shown */
            (void)cgd_v0_tagged_number(v0, 's');
            v0->muted++;
            v0_plan(v0, task, V0_UNMUTE);
        }
    } else {
        v0->has_failed = true;
    }
}

/* "for<'a, 'b> " */
static void v0_binder(cgd_rust_v0 *v0)
{
    const uint64_t count = cgd_v0_tagged_number(v0, 'G');

    if (count > (uint16_t)(UINT16_MAX - v0->lifetimes)) {
        v0->has_failed = true;
    } else if (count > 0) {
        v0_plan_with(v0, V0_UNBIND, v0->lifetimes);
        for (size_t done = 0; done < count; done++) {
            cgd_v0_put(v0, done == 0 ? "for<" : ", ");
            v0->lifetimes++;
            cgd_v0_put_lifetime(v0, 1);
        }
        cgd_v0_put(v0, "> ");
    }
}

static void v0_function_type(cgd_rust_v0 *v0)
{
    v0_binder(v0);
    if (cgd_v0_eat(v0, 'U')) {
        cgd_v0_put(v0, "unsafe ");
    }
    if (cgd_v0_eat(v0, 'K')) {
        const cgd_span abi = cgd_v0_eat(v0, 'C') ? cgd_span_of("C") : cgd_v0_bytes(v0);

        cgd_v0_put(v0, "extern \"");
        for (size_t at = 0; at < abi.length; at++) {
            cgd_v0_put_char(v0, (char)(abi.text[at] == '_' ? '-' : abi.text[at]));
        }
        cgd_v0_put(v0, "\" ");
    }
    cgd_v0_put(v0, "fn(");
    v0_plan(v0, V0_ARGUMENTS, V0_RESULT);
}

static void v0_type(cgd_rust_v0 *v0, char tag)
{
    if (tag >= 'a') {
        const cgd_span basic = cgd_word_at(V0_BASIC_TYPES, (size_t)(tag - 'a'));

        v0->has_failed |= basic.length == 0;
        cgd_v0_put_span(v0, basic);
    } else if (tag == 'R' || tag == 'Q') {
        const uint64_t lifetime = cgd_v0_tagged_number(v0, 'L');

        cgd_v0_put_char(v0, '&');
        if (lifetime > 1) {
            cgd_v0_put_lifetime(v0, lifetime - 1);
            cgd_v0_put_char(v0, ' ');
        }
        cgd_v0_put(v0, tag == 'Q' ? "mut " : "");
        v0_push(v0, V0_TYPE);
    } else if (tag == 'P' || tag == 'O') {
        cgd_v0_put(v0, tag == 'P' ? "*const " : "*mut ");
        v0_push(v0, V0_TYPE);
    } else if (tag == 'A' || tag == 'S') {
        cgd_v0_put_char(v0, '[');
        v0_push(v0, V0_PUT_BRACKET);
        if (tag == 'A') {
            v0_plan(v0, V0_PUT_SEMICOLON, V0_CONSTANT);
        }
        v0_push(v0, V0_TYPE);
    } else if (tag == 'T') {
        cgd_v0_put_char(v0, '(');
        v0_push(v0, V0_PUT_PARENTHESIS);
        if (!cgd_v0_eat(v0, 'E')) {
            v0_plan(v0, V0_TYPE, V0_ONE_TUPLE);
        }
    } else if (tag == 'F') {
        v0_function_type(v0);
    } else if (tag == 'D') {
        cgd_v0_put(v0, "dyn ");
        v0_push(v0, V0_OBJECT_LIFETIME);
        v0_binder(v0);
        v0_push(v0, V0_TRAITS);
    } else {
        v0_path(v0, tag, V0_TYPE_PATH);
    }
}

static void v0_argument(cgd_rust_v0 *v0)
{
    v0_push(v0, V0_MORE_ARGUMENTS);
    if (cgd_v0_eat(v0, 'L')) {
        cgd_v0_put_lifetime(v0, cgd_v0_number(v0));
    } else {
        v0_push(v0, cgd_v0_eat(v0, 'K') ? V0_CONSTANT : V0_TYPE);
    }
}

static void v0_perform(cgd_rust_v0 *v0, v0_task task)
{
    if (task <= V0_CONSTANT && cgd_v0_eat(v0, 'B')) {
        v0_follow_reference(v0, task);
        return;
    }
    if (task >= V0_ARGUMENTS && task <= V0_ONE_TUPLE && cgd_v0_eat(v0, 'E')) {
        cgd_v0_put(v0, task == V0_ONE_TUPLE ? "," : "");
        return;
    }
    switch (task) {
    case V0_VALUE_PATH:
    case V0_TYPE_PATH:
        v0_path(v0, cgd_v0_next(v0), task);
        break;
    case V0_TRAIT_PATH:
        if (cgd_v0_eat(v0, 'I')) {
            v0_plan(v0, V0_ARGUMENTS, V0_LEFT_OPEN);
            v0_plan(v0, V0_TYPE_PATH, V0_PUT_LESS);
        } else {
            v0_plan(v0, V0_TYPE_PATH, V0_LEFT_CLOSED);
        }
        break;
    case V0_TYPE:
        v0_type(v0, cgd_v0_next(v0));
        break;
    case V0_CONSTANT:
        cgd_v0_constant(v0);
        break;
    case V0_ARGUMENTS:
    case V0_MORE_ARGUMENTS:
    case V0_ONE_TUPLE:
        cgd_v0_put(v0, task == V0_ARGUMENTS ? "" : ", ");
        v0_argument(v0);
        break;
    case V0_TRAITS:
    case V0_MORE_TRAITS:
        cgd_v0_put(v0, task == V0_TRAITS ? "" : " + ");
        v0_push(v0, V0_MORE_TRAITS);
        v0_plan(v0, V0_TRAIT_PATH, V0_BINDINGS);
        break;
    case V0_RESULT:
        cgd_v0_put_char(v0, ')');
        if (!cgd_v0_eat(v0, 'u')) {
            cgd_v0_put(v0, " -> ");
            v0_push(v0, V0_TYPE);
        }
        break;
    case V0_BINDINGS:
        if (cgd_v0_eat(v0, 'p')) {
            cgd_v0_identifier(v0, v0->is_open ? ", " : "<");
            cgd_v0_put(v0, " = ");
            v0_push(v0, V0_BINDINGS);
            v0_plan(v0, V0_TYPE, V0_LEFT_OPEN);
        } else if (v0->is_open) {
            cgd_v0_put_char(v0, '>');
        }
        break;
    case V0_OBJECT_LIFETIME: {
        const uint64_t lifetime = cgd_v0_tagged_number(v0, 'L');

        v0->has_failed |= lifetime == 0;
        if (lifetime > 1) {
            cgd_v0_put(v0, " + ");
            cgd_v0_put_lifetime(v0, lifetime - 1);
        }
        break;
    }
    case V0_NAME:
        (void)cgd_v0_tagged_number(v0, 's');
        cgd_v0_identifier(v0, "::");
        break;
    case V0_SPECIAL_NAME:
        cgd_v0_special_name(v0, (char)v0_pop_operand(v0));
        break;
    case V0_RETURN:
        v0->at = v0_pop_operand(v0);
        break;
    case V0_UNBIND:
        v0->lifetimes = v0_pop_operand(v0);
        break;
    case V0_UNMUTE:
        v0->muted--;
        break;
    case V0_LEFT_OPEN:
    case V0_LEFT_CLOSED:
        v0->is_open = task == V0_LEFT_OPEN;
        break;
    default:
        cgd_v0_put_span(v0, cgd_word_at(V0_TEXTS, (size_t)(task - V0_PUT_TURBOFISH)));
    }
}

static void v0_whole_path(cgd_rust_v0 *v0)
{
    v0_push(v0, V0_VALUE_PATH);
    while (v0->height > 0 && !v0->has_failed) {
        v0_perform(v0, (v0_task)v0->stack[--v0->height]);
        v0->has_failed |= v0->work > CGD_RUST_V0_WORK;
    }
}

static bool v0_read_symbol(cgd_rust_v0 *v0, const cgd_sink *sink)
{
    v0->sink = sink;
    v0->at = v0->height = 0;
    v0->work = v0->lifetimes = v0->muted = 0;
    v0->is_open = v0->has_failed = false;
    v0_whole_path(v0);
    if (v0->at < v0->symbol.length) { /* the crate that instantiated it */
        v0->muted++;
        v0_whole_path(v0);
    }
    return !v0->has_failed && v0->at == v0->symbol.length;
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
    if (length >= CGD_RUST_V0_LONGEST || !v0_read_symbol(scratch, NULL)) {
        return false;
    }
    *name = cgd_after(rest, length);
    return v0_read_symbol(scratch, sink);
}
