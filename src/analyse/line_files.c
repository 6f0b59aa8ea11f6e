#include "analyse/line_files.h"

#include "base/arith.h"

static cgd_span name_at(const cgd_ledger *ledger, uint32_t handle)
{
    cgd_span name = {NULL, 0};

    if (handle != 0) {
        const cgd_record *const bucket = cgd_bucket_at(ledger, handle);

        name.text = bucket->name;
        name.length = bucket->length;
    }
    return name;
}

cgd_span cgd_name_of_key(const cgd_directory *directory, uint64_t key)
{
    return name_at(directory->ledger, cgd_look_up(directory, key));
}

static bool starts_part(cgd_span path, size_t from_end)
{
    return from_end == path.length || path.text[path.length - from_end - 1] == '/';
}

/* 0 if the last parts differ. */
static uint64_t likeness_of(cgd_span left, cgd_span right)
{
    const size_t most = cgd_smaller(left.length, right.length);
    uint64_t parts = 0;
    size_t start = 0;

    for (size_t end = 1;
         end <= most && left.text[left.length - end] == right.text[right.length - end]; end++) {
        parts += starts_part(left, end) && starts_part(right, end);
    }
    while (parts > 0 && start < most && left.text[start] == right.text[start]) {
        start++;
    }
    return parts << 32 | start;
}

static uint64_t likest_file(const cgd_line_files *files, uint64_t key)
{
    const cgd_sheet *const sheet = files->sheet;
    const cgd_span name = cgd_name_of_key(files->directory, key);
    uint64_t best = 0;

    for (cgd_sheet_file *other = sheet->files; other < sheet->files + sheet->file_capacity;
         other++) {
        if (other->sides != 1U << CGD_CAND) {
            continue;
        }
        if (other->handle == 0) {
            other->handle = cgd_look_up(files->directory, other->key);
        }
        const uint64_t likeness =
            likeness_of(name, name_at(files->directory->ledger, other->handle));

        if (likeness > best || (likeness == best && best > 0 && other->key < key)) {
            best = likeness;
            key = other->key;
        }
    }
    return key;
}

uint64_t cgd_same_line_file(void *files, uint64_t key)
{
    cgd_sheet_file *const file = cgd_sheet_file_of(((const cgd_line_files *)files)->sheet, key);

    if (file->sides != 1U << CGD_BASE) {
        return key;
    }
    if (file->same == 0) {
        file->same = likest_file(files, key);
    }
    return file->same;
}
