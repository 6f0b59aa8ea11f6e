/* The whole command line, on a port made of memory. The bytes are arguments, one a line, then a
 * NUL, then the content of the file "x", which serves as a history, a list of pairs, a diff or a
 * profile, and is in every folder too. Every other path is a small profile. */
#include "fuzz/promises.h"
#include "port.h"

enum { WRITTEN = 3, READ };

static const char *const profiles[] = {"creator: callgrind-3\nevents: Ir Dr\nfn=a::T::f\n1 900 "
                                       "3\ncfn=g\ncalls=2 0\n1 7\nfn=g\n1 7\ntotals: 907 3\n",
                                       "creator: callgrind-3\nevents: Ir Dr\nfn=b::T::f\n1 990 "
                                       "2\ncfn=<|h\ncalls=1 0\n1 5\nfn=<|h\n1 5\ntotals: 995 2\n"};

static text input, written[WRITTEN + 1];
static cgd_span own_file, unread;
static int open_files;

const char *cgd_port_name(void)
{
    return "fuzz";
}

cgd_port_result cgd_port_open(const char *path, cgd_port_mode mode, cgd_port_file *file)
{
    const char *const profile = profiles[strlen(path) % 2];

    if (path[0] == '?') {
        return CGD_PORT_MISSING;
    }
    unread = strchr(path, 'x') != NULL ? own_file : (cgd_span){profile, strlen(profile)};
    *file = mode == CGD_PORT_READ ? READ : WRITTEN;
    open_files++;
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count)
{
    *count = file != READ ? 0 : unread.length < size ? unread.length : size;
    if (*count > 0) {
        memcpy(bytes, unread.text, *count);
        unread = (cgd_span){unread.text + *count, unread.length - *count};
    }
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_write(cgd_port_file file, const void *bytes, size_t size)
{
    text_write(&written[file], bytes, size);
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_close(cgd_port_file file)
{
    REQUIRE(file >= WRITTEN && open_files-- > 0);
    return CGD_PORT_OK;
}

size_t cgd_port_columns(cgd_port_file file)
{
    return file == CGD_PORT_STDOUT ? input.length % 4 * 30 : 0;
}

const char *cgd_port_variable(const char *name)
{
    return name[0] == 'T' ? "dumb" : NULL;
}

cgd_port_result cgd_port_inspect(const char *path, cgd_port_info *info)
{
    const char *const end = path != NULL && path[0] != '\0' ? path + strlen(path) - 1 : "";

    if (path != NULL && strncmp(path, "/dev/std", 8) == 0) {
        return CGD_PORT_MISSING;
    }
    *info =
        (cgd_port_info){*end == 'D' ? CGD_PORT_FOLDER : CGD_PORT_FILE, false, 0, (uint64_t)*end, 0};
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_list(const char *folder, void (*visit)(void *context, const char *name),
                              void *context)
{
    visit(context, "a.out.12");
    visit(context, strlen(folder) % 2 ? "x.41.out" : "x.73.out");
    visit(context, input.length % 5 == 0 ? "a.out.13-01" : ".");
    visit(context, input.length % 7 < 2 ? "b.part-1-new~" : ".");
    visit(context, input.length % 7 == 0 ? "snapshot.part-1-whole~" : ".");
    visit(context, strlen(folder) % 2 ? "b.old" : "b");
    visit(context, strlen(folder) < 3 ? "subD" : "..");
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_make_folder(const char *path)
{
    return path[0] == '?' ? CGD_PORT_DENIED : CGD_PORT_OK;
}

cgd_port_result cgd_port_rename(const char *from, const char *to)
{
    return strcmp(from, to) != 0 ? CGD_PORT_OK : CGD_PORT_FAILED;
}

cgd_port_result cgd_port_remove(const char *path)
{
    return cgd_port_make_folder(path);
}

static int is_at_most_a_warning(const text *errors)
{
    return errors->length == 0 || strstr(errors->bytes, "so --noise was used") ||
           strstr(errors->bytes, "nothing was compared") ||
           strstr(errors->bytes, "summed several") || strstr(errors->bytes, "no edits are shown") ||
           strstr(errors->bytes, "so the snapshot has none") ||
           strstr(errors->bytes, "so the snapshot leaves it out");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t block_size = size % 3 == 0 ? 12000 : 1 << 17;
    const cgd_port_memory memory = {malloc(block_size), block_size, malloc(1024), 1024};
    char *arguments[32] = {"cgdelta"};
    int count = 1;

    text_write(text_set(&input, ""), (const char *)data, size);
    const size_t split = strlen(input.bytes);

    own_file =
        (cgd_span){(const char *)data + split + (split < size), size - split - (split < size)};
    const int asks_for_json = strncmp(input.bytes, "--format=json\n", 14) == 0 &&
                              !strstr(input.bytes + 14, "--format") &&
                              !strstr(input.bytes, "--write") && !strstr(input.bytes, "--snapshot");
    const int may_colour =
        strstr(input.bytes, "always") != NULL || strstr(input.bytes, "--snapshot") != NULL;
    const int may_share_errors = strstr(input.bytes, "stderr") || strstr(input.bytes, "/fd/2");

    for (char *next = strtok(input.bytes, "\n"); next != NULL && count < 31;
         next = strtok(NULL, "\n")) {
        arguments[count++] = next;
    }
    for (int file = 0; file <= WRITTEN; file++) {
        text_set(&written[file], "");
    }
    const int status = cgd_main(count, arguments, &memory);
    const text *const out = &written[CGD_PORT_STDOUT];
    const text *const errors = &written[CGD_PORT_STDERR];

    REQUIRE(status >= 0 && status <= 3 && open_files == 0);
    REQUIRE(may_share_errors || is_plain_text(errors));
    REQUIRE(status >= 2 ? errors->length > 0 : may_share_errors || is_at_most_a_warning(errors));
    REQUIRE(may_colour || is_plain_text(out));
    REQUIRE(!asks_for_json || out->bytes[0] != '{' || is_json(out));
    free(memory.block);
    free(memory.buffer);
    return 0;
}
