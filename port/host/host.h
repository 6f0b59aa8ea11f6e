/* What the ports for an operating system share: a block that is mapped when its size is known, and
 * worker processes. They are written once, on the few calls that each port supplies. */
#ifndef CGD_HOST_H
#define CGD_HOST_H

#include "port.h"

/* ---- For the port ---- */

/* Runs the command line, in at most `cap` bytes, and gives the exit status. */
int host_main(int argc, char *const *argv, size_t cap);

/* ---- From the port ---- */

/* Private memory, whose pages cost nothing until they are touched; or NULL. */
void *host_map(size_t size);
void host_unmap(void *start, size_t size);

/* A hint, which may be ignored. */
void host_use_huge_pages(void *start, size_t size, bool is_wanted);

/* The CPUs that this process may be scheduled on; 0 if that is not known. */
size_t host_cpus(void);

/* The reading end comes first. */
bool host_pipe(cgd_port_file *ends);

/* Gives the child's id to the parent and 0 to the child, or is negative. */
long host_fork(void);
void host_exit(int status);
void host_kill(long child);
void host_wait(long child);

/* ---- Between the files of this folder ---- */

size_t host_cores(void);
void host_share_out(const cgd_port_jobs *jobs);

#endif
