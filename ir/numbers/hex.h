/* Hexadecimal digits. */
#ifndef IR_NUMBERS_HEX_H
#define IR_NUMBERS_HEX_H

enum { HEX_DIGIT_BITS = 4 };

/* `digit` must be one, in either case. */
static inline unsigned hex_digit_value(char digit) {
    enum { LOWER_CASE = 'a' - 'A' };
    return (unsigned)(digit <= '9' ? digit - '0' : (digit | LOWER_CASE) - 'a' + 10);
}

/* The upper-case digit for the lowest bits of `number`. */
static inline char hex_digit_of(unsigned number) {
    return "0123456789ABCDEF"[number % (1U << HEX_DIGIT_BITS)];
}

#endif
