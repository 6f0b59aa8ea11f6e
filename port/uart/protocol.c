/* The port for a board that has a serial line alone, at 115200 baud, 8N1. The ends take turns:
 *
 *   1. board   READY
 *   2. host    a command line, such as "cgdelta --top 3", and a newline. A space ends an argument,
 *              and a backslash quotes the next byte
 *   3. host    both sides in one stream, or a ready-made diff, then END
 *   4. board   the report; each line of standard error starts with ERROR_LINE
 *   5. board   END, the exit status as a digit, and a newline; then 1 again
 *
 * In 2 to 4, the byte after a QUOTE is sent XOR QUOTED_BIT. The host quotes END and QUOTE, and the
 * board ERROR_LINE too. The board reads up to END even after an error, so bad input never spoils
 * the next pair. There is no flow control: a lost or damaged byte is a failed read. */
#include "base/mem.h"
#include "board/board.h"
#include "port.h"
#include "uart/uart.h"

enum { END = 0x04, READY = 0x06, QUOTE = 0x10, ERROR_LINE = 0x15, QUOTED_BIT = 0x40 };

static struct {
    bool has_ended;
    bool is_damaged;
    bool is_in_error_line;
} request;

/* False once the request has ended. END is never quoted, so it brings the two ends into step. */
static bool receive(uint8_t *byte)
{
    bool is_quoted = false;

    while (!request.has_ended) {
        request.is_damaged |= !uart_receive(byte);
        if (*byte == END) {
            request.has_ended = true;
        } else if (*byte == QUOTE) {
            is_quoted = true;
        } else {
            *byte = is_quoted ? (uint8_t)(*byte ^ QUOTED_BIT) : *byte;
            return true;
        }
    }
    return false;
}

/* The host listens only once it has sent everything, even if the first line was already bad. */
static void skip_to_end(void)
{
    uint8_t byte = 0;

    while (receive(&byte)) {
    }
}

static void send(uint8_t byte)
{
    const bool is_reserved = byte == END || byte == QUOTE || byte == ERROR_LINE;

    if (is_reserved) {
        uart_send(QUOTE);
    }
    uart_send(is_reserved ? (uint8_t)(byte ^ QUOTED_BIT) : byte);
}

const char *cgd_port_name(void)
{
    return CGD_BOARD_NAME "-uart";
}

cgd_port_result cgd_port_open(const char *path, cgd_port_mode mode, cgd_port_file *file)
{
    (void)path;
    (void)mode;
    *file = -1;
    return CGD_PORT_UNSUPPORTED;
}

/* A byte at a time, so that the work is spread evenly between the bytes as they arrive. */
cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count)
{
    (void)file;
    (void)size;
    *count = receive(bytes) ? 1 : 0;
    return request.is_damaged ? CGD_PORT_FAILED : CGD_PORT_OK;
}

cgd_port_result cgd_port_write(cgd_port_file file, const void *bytes, size_t size)
{
    skip_to_end();
    for (size_t at = 0; at < size; at++) {
        const uint8_t byte = ((const uint8_t *)bytes)[at];

        if (file == CGD_PORT_STDERR && !request.is_in_error_line) {
            uart_send(ERROR_LINE);
        }
        request.is_in_error_line = file == CGD_PORT_STDERR && byte != '\n';
        send(byte);
    }
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_close(cgd_port_file file)
{
    (void)file;
    return CGD_PORT_UNSUPPORTED;
}

/* Gives the line's length, or its capacity if it is too long. */
static size_t receive_line(void)
{
    size_t capacity = 0;
    char *const line = board_line(&capacity);
    size_t length = 0;
    uint8_t byte = 0;

    while (length < capacity && receive(&byte) && byte != '\n') {
        line[length++] = (char)byte;
    }
    return length;
}

void board_main(void)
{
    uart_start();
    for (;;) {
        memset(&request, 0, sizeof request);
        uart_send(READY);
        const int status = board_run(receive_line());

        skip_to_end();
        uart_send(END);
        uart_send((uint8_t)('0' + status));
        uart_send('\n');
    }
}

/* There is nobody to tell, and a debugger finds the state as it was. */
void board_fault(void)
{
    for (;;) {
    }
}
