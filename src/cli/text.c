#include "cli/text.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/print.h"

static void append_text(void *context, const char *bytes, size_t length)
{
    cgd_text *const text = context;
    const size_t count = cgd_smaller(length, text->size - 1 - text->length);

    if (count > 0) {
        memcpy(text->bytes + text->length, bytes, count);
    }
    text->length += count;
    text->bytes[text->length] = '\0';
    text->is_cut |= count < length;
}

const cgd_sink *cgd_text_begin(cgd_text *text, char *bytes, size_t size)
{
    *text = (cgd_text){{append_text, text}, bytes, size, 0, false};
    bytes[0] = '\0';
    return &text->sink;
}

const char *cgd_make_path(cgd_path *path, const char *format, ...)
{
    va_list arguments;
    cgd_text text;

    va_start(arguments, format);
    cgd_print_list(cgd_text_begin(&text, path->text, sizeof path->text), format, &arguments);
    va_end(arguments);
    if (text.is_cut) {
        path->text[0] = '\0';
    }
    return path->text;
}
