/* All that the command line asks of a platform. A port defines these functions, owns the memory,
 * and calls cgd_main. docs/embedding.md says where to start. */
#ifndef CGD_PORT_H
#define CGD_PORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *block; /* for the comparison: at least CGD_MIN_BLOCK bytes */
    size_t block_size;
    void *buffer; /* for reading and writing: at least 256 bytes, and 32 KiB is fastest */
    size_t buffer_size;
} cgd_port_memory;

/* The whole command line. Gives the exit status, and may be called again. */
int cgd_main(int argc, char *const *argv, const cgd_port_memory *memory);

typedef int32_t cgd_port_file;

enum { CGD_PORT_STDIN, CGD_PORT_STDOUT, CGD_PORT_STDERR };

typedef enum {
    CGD_PORT_OK,
    CGD_PORT_MISSING,
    CGD_PORT_DENIED,
    CGD_PORT_IS_FOLDER,
    CGD_PORT_EXISTS,
    CGD_PORT_DISK_FULL,
    CGD_PORT_PIPE_CLOSED,
    CGD_PORT_UNSUPPORTED,
    CGD_PORT_FAILED
} cgd_port_result;

typedef enum {
    CGD_PORT_READ,
    CGD_PORT_CREATE,    /* a new file; CGD_PORT_EXISTS if there is one */
    CGD_PORT_OVERWRITE, /* what cannot be replaced by a rename: a link, a device or a pipe */
    CGD_PORT_APPEND     /* only for a file named /dev/fd/N or the like; may be taken as the last */
} cgd_port_mode;

/* ---- Every port ---- */

const char *cgd_port_name(void);

/* Never gives the number of a standard file, even of one that is closed. */
cgd_port_result cgd_port_open(const char *path, cgd_port_mode mode, cgd_port_file *file);

/* Reads at least one byte. A count of 0 means the end of the file, and never a failure. */
cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count);

/* Writes all the bytes, or fails. */
cgd_port_result cgd_port_write(cgd_port_file file, const void *bytes, size_t size);

/* Never called for the three standard files. */
cgd_port_result cgd_port_close(cgd_port_file file);

/* The width of the terminal behind a standard file (80 if it will not say), or 0 if it is none. */
size_t cgd_port_columns(cgd_port_file file);

/* An environment variable, or NULL. */
const char *cgd_port_variable(const char *name);

/* ---- Only with CGD_WITH_CI. Any of them may give CGD_PORT_UNSUPPORTED. ---- */

typedef enum { CGD_PORT_FILE, CGD_PORT_FOLDER, CGD_PORT_SPECIAL } cgd_port_kind;

/* All but `is_link` describe what a link leads to. */
typedef struct {
    cgd_port_kind kind;
    bool is_link;
    uint64_t device; /* these two tell whether two paths are one file */
    uint64_t inode;
    uint64_t size; /* of a file; may be left alone by a port with no workers */
} cgd_port_info;

/* A NULL path stands for standard input. */
cgd_port_result cgd_port_inspect(const char *path, cgd_port_info *info);

/* Calls `visit` with the name of each entry, in any order. "." and ".." may be among them. */
cgd_port_result cgd_port_list(const char *folder, void (*visit)(void *context, const char *name),
                              void *context);

cgd_port_result cgd_port_make_folder(const char *path);

/* If `to` is there, it is replaced, and its permissions are kept. */
cgd_port_result cgd_port_rename(const char *from, const char *to);

/* Removes a file, and if it can, an empty folder. */
cgd_port_result cgd_port_remove(const char *path);

/* ---- Optional: what a port with an operating system can add ---- */

/* Jobs that copies of the running program can do side by side. */
typedef struct {
    size_t count;
    size_t workers; /* the most that may run at once */
    void *result;   /* where `work` leaves its bytes, and where `take` finds them */
    /* In a worker: does a job, numbered from 0, and gives the size of its result, never 0. */
    size_t (*work)(void *context, size_t job);
    /* In the caller, for each job in order. A size of 0 says that its worker died. False stops. */
    bool (*take)(void *context, size_t size);
    void *context;
} cgd_port_jobs;

/* Any of them may be NULL. */
typedef struct {
    /* Gives the block, once the flags say how much is needed; or as much as can be had, and lowers
     * `size`; or NULL. With this, the memory's `block` is not used, and its size is the cap. */
    void *(*reserve)(size_t *size);
    size_t (*cores)(void); /* that may be kept busy; needed with the next */
    /* Does the first jobs, as many as it likes or none, and leaves no worker running. */
    void (*share_out)(const cgd_port_jobs *jobs);
} cgd_port_extras;

/* As cgd_main. */
int cgd_main_with(int argc, char *const *argv, const cgd_port_memory *memory,
                  const cgd_port_extras *extras);

#endif
