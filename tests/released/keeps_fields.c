/* usage: keeps_fields OLD NEW [FIELD]...
 * Succeeds if the JSON in NEW has each field of OLD with the same value, or prints the first that
 * differs. Fields may be added. `memory`, `notes` and each FIELD need only be there. Figures are
 * compared as text, as jq would round those past 2^53. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **free_fields;
static char path[4096];

static const char *read_file(const char *name)
{
    FILE *const file = fopen(name, "rb");
    const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *const text = size >= 0 ? calloc((size_t)size + 1, 1) : NULL;

    if (text == NULL || fseek(file, 0, SEEK_SET) != 0 ||
        fread(text, 1, (size_t)size, file) != (size_t)size) {
        perror(name);
        exit(2);
    }
    (void)fclose(file);
    return text;
}

static const char *past_gap(const char *at)
{
    return at + strspn(at, " \n,:");
}

static bool is_closed(const char *at)
{
    return *at == '}' || *at == ']' || *at == '\0';
}

static const char *past_value(const char *at)
{
    if (strchr("\"{[", *at) == NULL) {
        return at + strcspn(at, " \n,:]}");
    }
    bool is_quoted = false;
    int depth = 0;

    do {
        if (*at == '\0') {
            puts("the JSON is cut short");
            exit(1);
        }
        if (*at == '"') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            at += *at == '\\' && at[1] != '\0';
        } else {
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        }
        at++;
    } while (is_quoted || depth > 0);
    return at;
}

static const char *next_value(const char *at)
{
    return past_gap(past_value(at));
}

static int length_of(const char *value)
{
    return (int)(past_value(value) - value);
}

static bool is_same(const char *left, const char *right)
{
    return length_of(left) == length_of(right) &&
           strncmp(left, right, (size_t)length_of(left)) == 0;
}

static bool is_free(const char *name)
{
    for (char **field = free_fields; *field != NULL; field++) {
        if (strcmp(name, *field) == 0) {
            return true;
        }
    }
    return strcmp(name, "memory") == 0 || strcmp(name, "notes") == 0;
}

static bool report(const char *was, const char *is)
{
    printf("%s was %.*s, is %.*s\n", path, is_closed(was) ? 6 : length_of(was),
           is_closed(was) ? "absent" : was, is_closed(is) ? 6 : length_of(is),
           is_closed(is) ? "absent" : is);
    return false;
}

/* The value of the field with that key, or the object's end. */
static const char *find_field(const char *object, const char *key)
{
    const char *at = past_gap(object + 1);

    while (!is_closed(at) && !is_same(at, key)) {
        at = next_value(next_value(at));
    }
    return is_closed(at) ? at : next_value(at);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON */
static bool keeps(const char *was, const char *is)
{
    char *const step = path + strlen(path);
    const size_t room = sizeof path - strlen(path);

    if (*was == '{' && *is == '{') {
        for (const char *key = past_gap(was + 1); !is_closed(key);
             key = next_value(next_value(key))) {
            const char *const value = find_field(is, key);

            (void)snprintf(step, room, ".%.*s", length_of(key) - 2, key + 1);
            if (!(is_free(step + 1) && !is_closed(value)) && !keeps(next_value(key), value)) {
                return false;
            }
        }
    } else if (*was == '[' && *is == '[') {
        was = past_gap(was + 1);
        is = past_gap(is + 1);
        for (int index = 0; !is_closed(was) || !is_closed(is); index++) {
            (void)snprintf(step, room, ".%d", index);
            if (!keeps(was, is)) {
                return false;
            }
            was = next_value(was);
            is = next_value(is);
        }
    } else if (is_closed(was) || is_closed(is) || !is_same(was, is)) {
        return report(was, is);
    }
    *step = '\0';
    return true;
}

int main(int count, char **arguments)
{
    if (count < 3) {
        puts("usage: keeps_fields OLD NEW [FIELD]...");
        return 2;
    }
    free_fields = arguments + 3;
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the files are kept to the end */
    exit(keeps(read_file(arguments[1]), read_file(arguments[2])) ? 0 : 1);
}
