/* Reads a unified diff, as git and diff -u write it. Between patches there may be any text, such as
 * the mail that git format-patch puts around them. */
#include "base/fault.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/path.h"
#include "config.h"
#include "input/lines.h"
#include "read/diff/text.h"

/* Of a longer line only the start is seen. */
#define LONGEST_LINE 1024U
#define MOST_LINES (UINT32_C(1) << 30)

/* The shortest that git makes an id. */
#define VERSION_DIGITS 7U

#define HEAD_KEYS                                                                                  \
    "diff --git |index |rename from |copy from |rename to |copy to |--- |+++ |Only in |"           \
    "Binary files |@@ -|@@@ |GIT binary patch|new mode |new file mode |deleted file mode |"        \
    "Submodule |"

/* A value for each of those; the last stands for all that follow it. */
typedef enum {
    KEY_NONE,
    KEY_GIT,
    KEY_INDEX,
    KEY_RENAME_FROM,
    KEY_COPY_FROM,
    KEY_RENAME_TO,
    KEY_COPY_TO,
    KEY_BASE_PATH,
    KEY_CAND_PATH,
    KEY_ONLY_IN, /* diff prints these two in any format */
    KEY_BINARY,
    KEY_HUNK,
    KEY_MERGE_HUNK,
    KEY_NO_HUNKS
} head_key;

typedef enum {
    IN_OTHER_TEXT,
    IN_HEAD, /* of a patch, which must go on */
    AFTER_BASE_PATH,
    AFTER_PATHS,
    IN_HUNK,
    AFTER_HUNK
} diff_state;

typedef struct {
    cgd_diff table; /* first, so that the one's address is the other's */
    cgd_fault fault;
    cgd_lines lines;
    diff_state state;
    bool has_text;
    bool has_patch;
    bool is_renamed; /* so the paths are known, and those after --- and +++ are not needed */
    cgd_span paths[2];
    uint32_t versions[2];
    cgd_hunk change;       /* it ends where the next line is */
    uint32_t hunk_ends[2]; /* by side, as the @@ line has them */
    cgd_changed_text text;
    char line[LONGEST_LINE];
    char path_text[2][LONGEST_LINE];
} diff_reader;

static diff_reader *reader_of(cgd_diff *diff)
{
    return (diff_reader *)(void *)diff;
}

/* ---- Hunks ---- */

static void end_change(diff_reader *reader)
{
    cgd_hunk *const change = &reader->change;

    if (memcmp(change->from, change->end, sizeof change->end) != 0) {
        change->traits = cgd_traits_of_text(&reader->text, reader->paths[CGD_CAND]);
        cgd_diff_change(&reader->table, *change);
        memcpy(change->from, change->end, sizeof change->end);
        memset(&reader->text, 0, sizeof reader->text);
    }
}

/* "12,3" or "12". A range without lines names the line before it. */
static bool eat_range(diff_reader *reader, cgd_span *text, size_t side)
{
    uint64_t from = 0;
    uint64_t count = 1;

    if (cgd_eat_number(text, &from) != CGD_NUMBER ||
        (cgd_eat(text, ",") && cgd_eat_number(text, &count) != CGD_NUMBER) || from > MOST_LINES ||
        count > MOST_LINES) {
        return false;
    }
    from += count == 0;
    reader->change.from[side] = reader->change.end[side] = (uint32_t)from;
    reader->hunk_ends[side] = (uint32_t)(from + count);
    return from > 0;
}

static void settle_hunk(diff_reader *reader)
{
    reader->state = IN_HUNK;
    if (memcmp(reader->change.end, reader->hunk_ends, sizeof reader->hunk_ends) == 0) {
        end_change(reader);
        reader->state = AFTER_HUNK;
    }
}

static void begin_hunk(diff_reader *reader, cgd_span text)
{
    const uint32_t earlier_end = reader->state == AFTER_HUNK ? reader->hunk_ends[CGD_BASE] : 0;

    if (reader->state != AFTER_PATHS && reader->state != AFTER_HUNK) {
        cgd_fail(&reader->fault, CGD_DAMAGED,
                 "this hunk has no --- and +++ lines to name its file; give the whole diff");
    } else if (!eat_range(reader, &text, CGD_BASE) || !cgd_eat(&text, " +") ||
               !eat_range(reader, &text, CGD_CAND) || !cgd_eat(&text, " @@") ||
               reader->change.from[CGD_BASE] < earlier_end) {
        cgd_fail(&reader->fault, CGD_DAMAGED,
                 "expected @@ -LINE,COUNT +LINE,COUNT @@, below the last hunk; check the diff");
    }
    settle_hunk(reader);
}

/* Mail and editors strip the blank that an empty line of context has. */
static void read_hunk_line(diff_reader *reader, cgd_piece line)
{
    const char mark = (char)(line.text.length > 0 ? line.text.text[0] : ' ');
    cgd_hunk *const change = &reader->change;

    if (mark == ' ') {
        end_change(reader);
        change->from[CGD_BASE] = ++change->end[CGD_BASE];
        change->from[CGD_CAND] = ++change->end[CGD_CAND];
    } else if (mark == '-' || mark == '+') {
        const size_t side = mark == '-' ? CGD_BASE : CGD_CAND;

        line.text = cgd_after(line.text, 1);
        cgd_add_changed_line(&reader->text, side, &line);
        change->end[side]++;
    }
    if ((mark != ' ' && mark != '-' && mark != '+' && mark != '\\') ||
        change->end[CGD_BASE] > reader->hunk_ends[CGD_BASE] ||
        change->end[CGD_CAND] > reader->hunk_ends[CGD_CAND]) {
        cgd_fail(&reader->fault, CGD_DAMAGED,
                 "the hunk lacks lines that its @@ line counts; make the diff again");
    }
    settle_hunk(reader);
}

/* ---- Paths ---- */

/* The byte that follows a backslash stands for: "\303", "\t" or "\"". */
static char eat_path_escape(cgd_span *text)
{
    uint32_t code = 0;
    size_t digits = 0;

    for (; digits < 3 && cgd_is_digit(cgd_at(*text, digits)); digits++) {
        code = code * 8 + (uint32_t)(text->text[digits] - '0');
    }
    if (digits == 0) {
        const uint32_t control = cgd_starts_one_of(*text, "a|b|t|n|v|f|r|");

        code = control != 0 ? '\a' + control - 1 : (uint8_t)text->text[0];
    }
    *text = cgd_after(*text, digits > 0 ? digits : 1);
    return (char)code;
}

/* The path that starts the text, less git's quoting or diff's time. */
static void read_path(diff_reader *reader, size_t side, cgd_span text)
{
    char *const out = reader->path_text[side];
    const bool is_quoted = cgd_eat(&text, "\"");
    cgd_span path = {out, 0};

    if (reader->is_renamed) {
        return;
    }
    while (text.length > 0 && text.text[0] != (is_quoted ? '"' : '\t')) {
        const char byte = text.text[0];

        text = cgd_after(text, 1);
        out[path.length++] =
            (char)(is_quoted && byte == '\\' && text.length > 0 ? eat_path_escape(&text) : byte);
    }
    reader->paths[side] = cgd_is(path, "/dev/null") ? cgd_before(path, 0) : path;
}

static bool has_letter_folder(cgd_span path)
{
    return path.length == 0 || (cgd_is_alnum(path.text[0]) && cgd_at(path, 1) == '/');
}

/* Leaves what lies inside the project: not "a/" and "b/", nor the two folders of diff -r. */
static void strip_prefixes(cgd_span *paths)
{
    cgd_span *const base = &paths[CGD_BASE];
    cgd_span *const cand = &paths[CGD_CAND];

    if (has_letter_folder(*base) && has_letter_folder(*cand) &&
        cgd_at(*base, 0) != cgd_at(*cand, 0)) {
        *base = cgd_after(*base, base->length > 0 ? 2 : 0);
        *cand = cgd_after(*cand, cand->length > 0 ? 2 : 0);
    }
    cgd_span base_folder = *base;
    cgd_span cand_folder = *cand;

    if (cgd_eat_shared_end(&base_folder, &cand_folder) > 0) {
        *cand = cgd_after(*cand, cand_folder.length + (cand_folder.length > 0));
        *base = *cand;
    } else if (cand->length > 0 && base->length > cand->length &&
               memcmp(base->text, cand->text, cand->length) == 0) {
        *base = *cand; /* "x.c.orig" or "x.c~" */
    }
}

/* ---- The heads of patches ---- */

/* "392da69..8bb545d 100644". An id of zeros is a file that is not there. */
static void read_versions(diff_reader *reader, cgd_span text)
{
    const size_t dots = cgd_find(text, "..");

    if (dots >= VERSION_DIGITS && dots + 2 + VERSION_DIGITS <= text.length) {
        const cgd_span cand = cgd_after(text, dots + 2);

        reader->versions[CGD_BASE] = (uint32_t)cgd_hash(cgd_before(text, VERSION_DIGITS));
        reader->versions[CGD_CAND] = (uint32_t)cgd_hash(cgd_before(cand, VERSION_DIGITS));
    }
}

static void begin_file(diff_reader *reader)
{
    if (!reader->is_renamed) {
        strip_prefixes(reader->paths);
    }
    if (!cgd_diff_begin_file(&reader->table, reader->paths, reader->versions)) {
        cgd_fail(&reader->fault, CGD_UNSUPPORTED,
                 "this patch does not follow on from the file's last one; give one diff, or the "
                 "patches oldest first");
    }
    memset(reader->versions, 0, sizeof reader->versions);
    reader->is_renamed = false;
}

/* A file that is only renamed has no hunks, but a later patch may change it. */
static void end_patch(diff_reader *reader)
{
    if (reader->is_renamed) {
        begin_file(reader);
    }
}

static diff_state read_head_line(diff_reader *reader, head_key key, cgd_span text)
{
    switch (key) {
    case KEY_GIT:
        end_patch(reader);
        memset(reader->versions, 0, sizeof reader->versions);
        return IN_HEAD;
    case KEY_INDEX:
        read_versions(reader, text);
        return reader->state;
    case KEY_RENAME_FROM:
    case KEY_COPY_FROM: /* the original stays, so a copy has no base */
        read_path(reader, CGD_BASE, cgd_before(text, key == KEY_COPY_FROM ? 0 : text.length));
        return reader->state;
    case KEY_RENAME_TO:
    case KEY_COPY_TO:
        read_path(reader, CGD_CAND, text);
        reader->is_renamed = reader->state == IN_HEAD;
        return IN_OTHER_TEXT;
    case KEY_BASE_PATH:
        read_path(reader, CGD_BASE, text);
        return AFTER_BASE_PATH;
    case KEY_CAND_PATH:
        if (reader->state != AFTER_BASE_PATH) {
            return IN_OTHER_TEXT;
        }
        read_path(reader, CGD_CAND, text);
        begin_file(reader);
        return AFTER_PATHS;
    case KEY_NONE:
        return reader->state == IN_HEAD ? IN_HEAD : IN_OTHER_TEXT;
    default:
        return IN_OTHER_TEXT;
    }
}

/* "-- " starts the signature under a mailed patch. */
static bool is_changed_line(cgd_span line)
{
    return cgd_starts_one_of(line, "+|-|") != 0 && !cgd_starts(line, "--");
}

static void read_line(diff_reader *reader, cgd_piece line)
{
    if (reader->state == IN_HUNK) {
        read_hunk_line(reader, line);
        return;
    }
    cgd_span text = line.text;
    const head_key key = (head_key)cgd_eat_one_of(&text, HEAD_KEYS);

    reader->has_text |= key < KEY_ONLY_IN && cgd_trim(line.text).length > 0;
    reader->has_patch |= key == KEY_GIT || key >= KEY_HUNK;
    if (key == KEY_HUNK) {
        begin_hunk(reader, text);
    } else if (key == KEY_MERGE_HUNK) {
        cgd_fail(&reader->fault, CGD_UNSUPPORTED,
                 "this is the diff of a merge, with several bases; give git diff BASE CANDIDATE");
    } else if (reader->state == AFTER_PATHS) {
        cgd_fail(&reader->fault, CGD_DAMAGED, "expected a hunk's @@ line; check the diff");
    } else if (reader->state == AFTER_HUNK && is_changed_line(line.text)) {
        cgd_fail(&reader->fault, CGD_DAMAGED,
                 "the hunk has more lines than its @@ line counts; make the diff again");
    } else if (reader->state != AFTER_HUNK || cgd_starts_one_of(line.text, "\\| |") == 0) {
        reader->state = read_head_line(reader, key, text);
    }
}

/* ---- Bytes ---- */

/* Only a hunk's last line may lack its line feed, as a shell's $(...) leaves it. */
static void read_lines(diff_reader *reader)
{
    cgd_lines *const lines = &reader->lines;
    cgd_piece window;

    while (cgd_lines_next(lines, &window)) {
        if (lines->ends_input && reader->state == AFTER_HUNK &&
            cgd_starts_one_of(window.text, "@|d|") != 0) {
            reader->state = IN_HEAD;
        } else if (!lines->continues) {
            read_line(reader, window);
        }
        cgd_fault_locate(&reader->fault, lines->number);
        cgd_lines_advance(lines, &window, 0);
    }
}

cgd_diff *cgd_diff_init(void *block, size_t size)
{
    if (!CGD_WITH_CAUSES || block == NULL || size < CGD_MIN_DIFF_BLOCK) {
        return NULL;
    }
    cgd_arena arena = cgd_arena_over(block, size);
    diff_reader *const reader = memset(cgd_arena_take(&arena, sizeof *reader), 0, sizeof *reader);

    reader->fault.error.message = "";
    reader->fault.buffer = reader->path_text[CGD_BASE];
    reader->fault.capacity = LONGEST_LINE;
    cgd_lines_begin(&reader->lines, reader->line, LONGEST_LINE, &reader->fault);
    reader->paths[CGD_BASE].text = reader->paths[CGD_CAND].text = "";
    cgd_diff_open(&reader->table, arena);
    return &reader->table;
}

cgd_status cgd_diff_push(cgd_diff *diff, const void *bytes, size_t size)
{
    diff_reader *const reader = reader_of(diff);

    if (CGD_WITH_CAUSES) {
        cgd_lines_give(&reader->lines, (cgd_span){bytes, size});
        read_lines(reader);
    }
    return reader->fault.error.status;
}

cgd_status cgd_diff_end(cgd_diff *diff)
{
    diff_reader *const reader = reader_of(diff);

    if (!CGD_WITH_CAUSES) {
        return CGD_TOO_BIG;
    }
    cgd_lines_close(&reader->lines);
    read_lines(reader);
    end_patch(reader);
    if (!reader->has_patch && reader->has_text) {
        cgd_fail(&reader->fault, CGD_NOT_PROFILE,
                 "this is not a unified diff; give the plain output of git diff or diff -u");
        cgd_fault_locate(&reader->fault, 1);
    } else if (reader->state != IN_OTHER_TEXT && reader->state != AFTER_HUNK) {
        cgd_fail(&reader->fault, CGD_CUT_SHORT, "the diff is cut short; make or copy it again");
    }
    cgd_fault_locate(&reader->fault, reader->lines.number);
    cgd_diff_close(diff);
    return reader->fault.error.status;
}

const cgd_error *cgd_diff_failure(const cgd_diff *diff)
{
    return &((const diff_reader *)(const void *)diff)->fault.error;
}
