/* The port for a board under a debugger or an emulator, whose host lends it arguments and files.
 *
 * The host passes one command line: a space ends an argument, and a backslash quotes the next byte.
 * A file cannot be told from a device, so output is written in place. A failed read looks like the
 * end, so what was read is checked against the file's length; a pipe has none. */
#include "base/mem.h"
#include "base/span.h"
#include "board/board.h"
#include "config.h"
#include "port.h"

/* In board/<cpu>/entry.S. For most operations, the parameter is the address of several. */
intptr_t semihosting_call(uintptr_t operation, uintptr_t parameter);

enum {
    SYS_OPEN = 0x01,
    SYS_CLOSE = 0x02,
    SYS_WRITE = 0x05,
    SYS_READ = 0x06,
    SYS_FLEN = 0x0C,
    SYS_ERRNO = 0x13,
    SYS_GET_CMDLINE = 0x15,
    SYS_EXIT = 0x18,
    SYS_EXIT_EXTENDED = 0x20
};

/* On the path ":tt", these three give standard input, output and error. */
enum { MODE_READ = 1, MODE_WRITE = 5, MODE_APPEND = 9 };
enum { HOST_ENOENT = 2, HOST_EACCES = 13, HOST_ENOTDIR = 20, HOST_EISDIR = 21 };
enum { APPLICATION_EXIT = 0x20026, RUN_TIME_ERROR = 0x20023, STATUS_FAULT = 70 };

typedef struct {
    uintptr_t handle; /* the host's, which is never 0 */
    uintptr_t bytes_read;
} open_file;

static open_file files[CGD_WITH_CI ? 16 : 4];

const char *cgd_port_name(void)
{
    return CGD_BOARD_NAME;
}

static cgd_port_result why_not_opened(void)
{
    switch (semihosting_call(SYS_ERRNO, 0)) {
    case HOST_ENOENT:
    case HOST_ENOTDIR:
        return CGD_PORT_MISSING;
    case HOST_EACCES:
        return CGD_PORT_DENIED;
    case HOST_EISDIR:
        return CGD_PORT_IS_FOLDER;
    default:
        return CGD_PORT_FAILED;
    }
}

static cgd_port_result open_as(cgd_port_file file, const char *path, uintptr_t mode)
{
    uintptr_t parameters[] = {(uintptr_t)path, mode, cgd_span_of(path).length};
    const intptr_t handle = semihosting_call(SYS_OPEN, (uintptr_t)parameters);

    if (handle == -1) {
        return why_not_opened();
    }
    files[file].handle = (uintptr_t)handle;
    files[file].bytes_read = 0;
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_open(const char *path, cgd_port_mode mode, cgd_port_file *file)
{
    if (mode == CGD_PORT_CREATE) {
        return CGD_PORT_UNSUPPORTED;
    }
    for (*file = CGD_PORT_STDERR + 1; (size_t)*file < CGD_COUNT(files); ++*file) {
        if (files[*file].handle == 0) {
            return open_as(*file, path, mode == CGD_PORT_READ ? MODE_READ : MODE_WRITE);
        }
    }
    return CGD_PORT_UNSUPPORTED;
}

/* Gives the number of bytes moved. The host answers with the number that were not. */
static size_t transfer(uintptr_t operation, cgd_port_file file, const void *bytes, size_t size)
{
    uintptr_t parameters[] = {files[file].handle, (uintptr_t)bytes, size};
    const size_t left = (size_t)semihosting_call(operation, (uintptr_t)parameters);

    return left < size ? size - left : 0;
}

/* A failed read looks like the end of the file, and only the length tells the two apart. That
 * says nothing of standard input, of which others may have read a part. */
static bool has_unread_bytes(open_file *file)
{
    const intptr_t length = semihosting_call(SYS_FLEN, (uintptr_t)&file->handle);

    return length != -1 && file->bytes_read < (uintptr_t)length;
}

cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count)
{
    *count = transfer(SYS_READ, file, bytes, size);
    files[file].bytes_read += *count;
    return *count == 0 && file != CGD_PORT_STDIN && has_unread_bytes(&files[file]) ? CGD_PORT_FAILED
                                                                                   : CGD_PORT_OK;
}

cgd_port_result cgd_port_write(cgd_port_file file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const size_t written = transfer(SYS_WRITE, file, (const char *)bytes + done, size - done);

        if (written == 0) {
            return CGD_PORT_FAILED;
        }
        done += written;
    }
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_close(cgd_port_file file)
{
    const intptr_t returned = semihosting_call(SYS_CLOSE, (uintptr_t)&files[file].handle);

    files[file].handle = 0;
    return returned == 0 ? CGD_PORT_OK : CGD_PORT_FAILED;
}

/* A host may halt at a call that it lacks. It lists its extensions in a file: four bytes of magic,
 * then a bit for each. */
static bool has_extended_exit(void)
{
    uint8_t features[5] = {0};

    if (open_as(CGD_PORT_STDIN, ":semihosting-features", MODE_READ) == CGD_PORT_OK) {
        (void)transfer(SYS_READ, CGD_PORT_STDIN, features, sizeof features);
    }
    return (features[4] & 1U) != 0;
}

/* The plain exit has no status, so it tells only success from failure. */
static void stop(int status)
{
    uintptr_t parameters[] = {APPLICATION_EXIT, (uintptr_t)status};

    if (has_extended_exit()) {
        (void)semihosting_call(SYS_EXIT_EXTENDED, (uintptr_t)parameters);
    }
    for (;;) {
        (void)semihosting_call(SYS_EXIT, status == 0 ? APPLICATION_EXIT : RUN_TIME_ERROR);
    }
}

/* Gives the line's length, or its capacity if it is too long. */
static size_t fetch_line(void)
{
    size_t capacity = 0;
    char *const line = board_line(&capacity);
    uintptr_t parameters[] = {(uintptr_t)line, capacity};

    return semihosting_call(SYS_GET_CMDLINE, (uintptr_t)parameters) == 0 ? parameters[1] : capacity;
}

void board_main(void)
{
    (void)open_as(CGD_PORT_STDIN, ":tt", MODE_READ);
    (void)open_as(CGD_PORT_STDOUT, ":tt", MODE_WRITE);
    (void)open_as(CGD_PORT_STDERR, ":tt", MODE_APPEND);
    stop(board_run(fetch_line()));
}

void board_fault(void)
{
    stop(STATUS_FAULT);
}
