/* Gives a folder's file its side and its scenario, from its name and its head. */
#ifndef CGD_CLI_DESCRIBE_H
#define CGD_CLI_DESCRIBE_H

#include "cli/listing.h"

/* The entry is the listing's last, and has its folder's side. `path` is a copy of its own, which
 * may be changed. */
void cgd_describe_file(const cgd_listing *listing, cgd_entry *entry, char *path);

#endif
