/* The parts of port.h that no board has: a terminal, an environment and folders. */
#include "port.h"

size_t cgd_port_columns(cgd_port_file file)
{
    (void)file;
    return 0;
}

const char *cgd_port_variable(const char *name)
{
    (void)name;
    return NULL;
}

/* Any path may be a device, so each is written in place and none is replaced by a rename. */
cgd_port_result cgd_port_inspect(const char *path, cgd_port_info *info)
{
    (void)path;
    info->kind = CGD_PORT_SPECIAL;
    return CGD_PORT_UNSUPPORTED;
}

cgd_port_result cgd_port_list(const char *folder, void (*visit)(void *context, const char *name),
                              void *context)
{
    (void)folder;
    (void)visit;
    (void)context;
    return CGD_PORT_UNSUPPORTED;
}

cgd_port_result cgd_port_make_folder(const char *path)
{
    (void)path;
    return CGD_PORT_UNSUPPORTED;
}

cgd_port_result cgd_port_rename(const char *from, const char *to)
{
    (void)from;
    (void)to;
    return CGD_PORT_UNSUPPORTED;
}

cgd_port_result cgd_port_remove(const char *path)
{
    (void)path;
    return CGD_PORT_UNSUPPORTED;
}
