#include "read/qemu/listing.h"

#include "base/mem.h"
#include "read/symbols/symbols.h"

static bool is_one_of(cgd_span word, const char *words)
{
    return cgd_eat_one_of(&word, words) != 0 && word.length == 0;
}

/* The address that ends the operands, as in "r0, #0x1f8" and "4 # 0x1122a"; or 0. */
static uint32_t final_address(cgd_span operands)
{
    cgd_span word = cgd_after(operands, cgd_past_last(operands, ' '));
    const uint64_t address = cgd_eat_one_of(&word, "#0x|0x|") != 0 ? cgd_eat_hex(&word) : 0;

    return word.length == 0 ? (uint32_t)address : 0;
}

/* Only the way in which operands are written tells the instruction set. `width` is that of a word
 * of the encoding, in digits. */
static cgd_isa recognise(size_t width, cgd_span operands)
{
    const size_t comma = cgd_past_last(operands, ',');

    if (width == 0 || cgd_contains(operands, "%")) {
        return width == 2 ? CGD_X86 : CGD_OTHER_ISA;
    }
    if ((comma > 0 && cgd_at(operands, comma) != ' ') || cgd_contains(operands, "# 0x")) {
        return CGD_RISC_V;
    }
    return width == 4 ||
                   (width == 8 && (cgd_contains(operands, "#") || cgd_contains(operands, "[")))
               ? CGD_ARM
               : CGD_OTHER_ISA;
}

static cgd_exit exit_of_x86(cgd_span mnemonic, cgd_span operands)
{
    const bool repeats = cgd_starts(mnemonic, "rep");

    if (repeats || is_one_of(mnemonic, "bnd|notrack|addr32|")) {
        mnemonic = cgd_eat_word(&operands);
    }
    return cgd_starts(mnemonic, "call")                             ? CGD_EXIT_CALLS
           : cgd_starts(mnemonic, "ret")                            ? CGD_EXIT_RETURNS
           : cgd_starts_one_of(mnemonic, "iret|sysret|") != 0       ? CGD_EXIT_RESUMES
           : repeats || cgd_starts_one_of(mnemonic, "j|loop|") != 0 ? CGD_EXIT_JUMPS
                                                                    : CGD_EXIT_FALLS;
}

/* A mnemonic may end in a condition, so "bleq" calls where "ble" jumps. */
static cgd_exit exit_of_arm(cgd_span mnemonic, cgd_span operands)
{
    if (cgd_starts_one_of(mnemonic, "eret|rfe|") != 0 || cgd_ends(operands, "pc} ^") ||
        (is_one_of(mnemonic, "subs|movs|") && cgd_starts(operands, "pc,"))) {
        return CGD_EXIT_RESUMES;
    }
    if (cgd_starts(mnemonic, "ret") || cgd_starts_one_of(operands, "pc, lr|pc, [sp|") != 0 ||
        (cgd_starts(mnemonic, "bx") && cgd_is(operands, "lr")) ||
        (cgd_starts_one_of(mnemonic, "pop|ldm|") != 0 && cgd_ends(operands, "pc}"))) {
        return CGD_EXIT_RETURNS;
    }
    if (cgd_starts(mnemonic, "bl") && !is_one_of(mnemonic, "ble|blo|bls|blt|")) {
        return CGD_EXIT_CALLS;
    }
    if (cgd_starts_one_of(mnemonic, "bf|bi|bk|brk|bs|bt|tbl|tbx|") != 0) {
        return CGD_EXIT_FALLS;
    }
    return cgd_starts_one_of(mnemonic, "b|cb|tb|") != 0 || cgd_starts(operands, "pc,")
               ? CGD_EXIT_JUMPS
               : CGD_EXIT_FALLS;
}

/* Those of a list, or those before the address: "r0, r1, [sp]" has two. */
static uint32_t count_registers(cgd_span operands)
{
    const size_t list = cgd_past_last(operands, '{');
    uint32_t count = list > 0 ? 1 : 0;

    for (size_t at = list; at < operands.length && operands.text[at] != (list > 0 ? '}' : '[');
         at++) {
        count += operands.text[at] == ',';
    }
    return count > 0 ? count : 1;
}

static void read_arm(cgd_instruction *instruction, cgd_span mnemonic, cgd_span operands)
{
    (void)cgd_eat(&mnemonic, "v"); /* the FPU's are named alike */
    if (cgd_starts_one_of(mnemonic, "ld|pop|tbb|tbh|") != 0) {
        instruction->loads = count_registers(operands);
    } else if (cgd_starts_one_of(mnemonic, "strex|stlex|stx|stlx|") != 0) {
        instruction->stores = count_registers(operands) - 1; /* the first takes the outcome */
    } else if (cgd_starts_one_of(mnemonic, "st|push|") != 0) {
        instruction->stores = count_registers(operands);
    }
    instruction->divides = cgd_starts_one_of(mnemonic, "sdiv|udiv|div|fdiv|") != 0;
}

static cgd_exit exit_of_risc_v(cgd_span mnemonic, cgd_span operands)
{
    if (cgd_ends(mnemonic, "ret")) {
        return mnemonic.length == 3 ? CGD_EXIT_RETURNS : CGD_EXIT_RESUMES;
    }
    if (cgd_starts(mnemonic, "jal") && !cgd_starts(operands, "zero")) {
        return CGD_EXIT_CALLS;
    }
    return cgd_starts_one_of(mnemonic, "j|beq|bne|bl|bg|") != 0 ? CGD_EXIT_JUMPS : CGD_EXIT_FALLS;
}

/* "auipc ra,0 # 0x111ce" and then "jalr ra,ra,430" is a call of 0x111ce + 430. */
static void read_risc_v(cgd_dialect *dialect, cgd_instruction *instruction, cgd_span mnemonic,
                        cgd_span operands)
{
    const bool is_atomic = cgd_starts(mnemonic, "amo");
    const bool is_access = cgd_ends(operands, ")");

    if (dialect->upper != 0 && cgd_is(mnemonic, "jalr")) {
        cgd_span rest = cgd_after(operands, cgd_past_last(operands, ','));
        const bool is_backward = cgd_eat(&rest, "-");
        uint64_t offset = 0;

        (void)cgd_eat_number(&rest, &offset);
        instruction->target = dialect->upper + (uint32_t)(is_backward ? 0U - offset : offset);
    }
    dialect->upper = cgd_is(mnemonic, "auipc") ? instruction->target : 0;
    instruction->loads = is_atomic || (is_access && cgd_starts_one_of(mnemonic, "l|fl|") != 0);
    instruction->stores = is_atomic || (is_access && cgd_starts_one_of(mnemonic, "s|fs|") != 0);
    instruction->divides = cgd_starts_one_of(mnemonic, "div|rem|fdiv|") != 0;
}

bool cgd_read_instruction(cgd_dialect *dialect, cgd_span line, cgd_instruction *instruction)
{
    size_t width = 0;
    uint64_t bytes = 0;
    cgd_span word;

    memset(instruction, 0, sizeof *instruction);
    instruction->address = (uint32_t)cgd_eat_hex(&line);
    if (!cgd_eat(&line, ":")) {
        return false;
    }
    /* The words of the encoding have one even length, which tells them from "add" and "fadd". */
    while ((word = cgd_eat_word(&line)).length > 0 && word.length % 2 == 0 &&
           (width == 0 || word.length == width) && cgd_read_hex(word, &bytes)) {
        width = word.length;
        instruction->size += (uint32_t)width / 2;
    }
    const cgd_span mnemonic = cgd_eat_field(&word, '.');
    const cgd_span operands = cgd_trim(line);

    if (mnemonic.length == 0 && word.length == 0) {
        return false;
    }
    if (dialect->isa == CGD_OTHER_ISA) {
        dialect->isa = recognise(width, operands);
    }
    instruction->target = final_address(operands);
    if (dialect->isa == CGD_X86) {
        instruction->exit = exit_of_x86(mnemonic, operands);
    } else if (dialect->isa == CGD_ARM) {
        dialect->has_thumb = dialect->has_thumb || width == 4;
        instruction->exit = exit_of_arm(mnemonic, operands);
        instruction->target = cgd_starts(operands, "pc,") ? 0 : instruction->target;
        read_arm(instruction, mnemonic, operands);
    } else if (dialect->isa == CGD_RISC_V) {
        instruction->exit = exit_of_risc_v(mnemonic, operands);
        read_risc_v(dialect, instruction, mnemonic, operands);
    }
    return true;
}
