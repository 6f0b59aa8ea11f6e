/* What an expression may hold. None of these costs memory until an expression uses it. */
#ifndef CGD_NAMES_REGEX_BOUNDS_H
#define CGD_NAMES_REGEX_BOUNDS_H

#define CGD_REGEX_MAX_PROGRAM 10000U /* instructions; a jump across them all must fit int16_t */
#define CGD_REGEX_MAX_GROUPS 255U    /* capturing groups; a group's number is a uint8_t */
#define CGD_REGEX_MAX_NESTING 30U    /* the matcher keeps one bit of a uint32_t for each level */
#define CGD_REGEX_MAX_REPEAT 1000U   /* either count in {n,m} */

#endif
