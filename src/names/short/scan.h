/* Stepping over the words and brackets of a name. Offsets go in and come out, up to the length. */
#ifndef CGD_NAMES_SHORT_SCAN_H
#define CGD_NAMES_SHORT_SCAN_H

#include "cgdelta.h"

bool cgd_is_word_byte(char c);
bool cgd_is_opener(char c);

/* Which of the word list stands at `at`, from 1; 0 if none does. */
uint32_t cgd_word_here(cgd_span name, size_t at, const char *words);

/* Past a word, or past "operator" and its symbol. */
size_t cgd_past_word(cgd_span name, size_t at);

/* From an opening bracket, past the one that closes it; the length if none does. */
size_t cgd_past_brackets(cgd_span name, size_t at);

/* Past the ABI tag, template arguments, or parameters and qualifiers at `at`, if there are any. */
size_t cgd_past_attachment(cgd_span name, size_t at);

/* The comma or closing bracket that ends the argument at `at`. */
size_t cgd_argument_end(cgd_span name, size_t at);

#endif
