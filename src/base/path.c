#include "base/path.h"

#include "base/span.h"

#define SYSTEM_STARTS "/usr/include/|/usr/local/include/|/nix/store/|/rustc/|/rust/deps/|/lib/???|"
#define SYSTEM_FOLDERS                                                                             \
    ".cargo/|cargo/registry/|cargo/git/|rustlib/|include/c++/|lib/gcc/|lib/clang/|lib/llvm|"       \
    "lib/python|lib/go-|lib/zig/|lib/arm-none-eabi/|.conan|vcpkg_installed/|_deps/|pkg/mod/|"      \
    "site-packages/|node_modules/|"

/* In a container a project may lie even here, so only the shared libraries are the system's. */
#define LIBRARY_STARTS "/usr/lib|/lib|"

cgd_span cgd_eat_last_part(cgd_span *path)
{
    size_t ups = 0;

    while (path->length > 0) {
        const size_t start = cgd_past_last(*path, '/');
        const cgd_span part = cgd_after(*path, start);

        path->length = start > 0 ? start - 1 : 0;
        if (cgd_is(part, "..")) {
            ups++;
        } else if (part.length > 0 && !cgd_is(part, ".")) {
            if (ups == 0) {
                return part;
            }
            ups--;
        }
    }
    return *path;
}

uint32_t cgd_eat_shared_end(cgd_span *left, cgd_span *right)
{
    for (uint32_t count = 0;; count++) {
        cgd_span left_rest = *left;
        cgd_span right_rest = *right;
        const cgd_span part = cgd_eat_last_part(&left_rest);

        if (part.length == 0 || !cgd_equal(part, cgd_eat_last_part(&right_rest))) {
            return count;
        }
        *left = left_rest;
        *right = right_rest;
    }
}

bool cgd_has_parts(cgd_span path)
{
    return cgd_eat_last_part(&path).length > 0;
}

bool cgd_is_same_path(cgd_span left, cgd_span right)
{
    (void)cgd_eat_shared_end(&left, &right);
    return !cgd_has_parts(left) && !cgd_has_parts(right);
}

bool cgd_path_ends_in(cgd_span path, const char *endings)
{
    for (cgd_span list = cgd_span_of(endings); list.length > 0;) {
        const cgd_span ending = cgd_eat_field(&list, '|');

        if (ending.length <= path.length &&
            cgd_equal(ending, cgd_after(path, path.length - ending.length))) {
            return true;
        }
    }
    return false;
}

bool cgd_is_system_path(cgd_span path)
{
    bool is_system = cgd_starts_one_of(path, SYSTEM_STARTS) != 0 ||
                     (cgd_starts_one_of(path, LIBRARY_STARTS) != 0 &&
                      (cgd_contains(path, ".so") || cgd_ends(path, ".dylib")));

    for (size_t at = 0; at < path.length && !is_system; at++) {
        is_system =
            path.text[at] == '/' && cgd_starts_one_of(cgd_after(path, at + 1), SYSTEM_FOLDERS) != 0;
    }
    return is_system;
}
