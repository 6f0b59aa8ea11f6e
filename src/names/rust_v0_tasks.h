/* What waits on the v0 demangler's stack. A task marked "+" has a 16-bit operand beneath it. */
#ifndef CGD_NAMES_RUST_V0_TASKS_H
#define CGD_NAMES_RUST_V0_TASKS_H

typedef enum {
    V0_NOTHING,
    /* These five may be back references. */
    V0_VALUE_PATH, /* its arguments are written "::<T>" */
    V0_TYPE_PATH,
    V0_TRAIT_PATH, /* its arguments are left open, for "Item = T" */
    V0_TYPE,
    V0_CONSTANT,
    /* These five read a list's next item, or the 'E' that ends it. */
    V0_ARGUMENTS,
    V0_MORE_ARGUMENTS,
    V0_TRAITS,
    V0_MORE_TRAITS,
    V0_ONE_TUPLE,
    V0_RESULT,
    V0_BINDINGS,
    V0_OBJECT_LIFETIME,
    V0_NAME,
    V0_SPECIAL_NAME, /* + its namespace */
    V0_RETURN,       /* + where to read on */
    V0_UNBIND,       /* + the lifetimes that stay bound */
    V0_UNMUTE,
    V0_LEFT_OPEN,
    V0_LEFT_CLOSED,
    /* Text, in the order of V0_TEXTS. */
    V0_PUT_TURBOFISH,
    V0_PUT_LESS,
    V0_PUT_GREATER,
    V0_PUT_AS,
    V0_PUT_SEMICOLON,
    V0_PUT_BRACKET,
    V0_PUT_PARENTHESIS
} v0_task;

#define V0_TEXTS "::<|<|>| as |; |]|)|"

#endif
