/* The arithmetic that ARM compilers call where a CPU lacks the instruction. Being C, it has the
 * frame records that the stack bound needs, which libgcc's assembly does not. */
#ifndef CGD_RUNTIME_AEABI_H
#define CGD_RUNTIME_AEABI_H

#include <stdint.h>

uint64_t divide_with_remainder(uint32_t value, uint32_t divisor) __asm__("__aeabi_uidivmod");
uint32_t divide(uint32_t value, uint32_t divisor) __asm__("__aeabi_uidiv");
uint64_t multiply(uint64_t left, uint64_t right) __asm__("__aeabi_lmul");
uint64_t shift_left(uint64_t value, uint32_t count) __asm__("__aeabi_llsl");
uint64_t shift_right(uint64_t value, uint32_t count) __asm__("__aeabi_llsr");
uint64_t shift_right_signed(uint64_t value, uint32_t count) __asm__("__aeabi_lasr");

#endif
