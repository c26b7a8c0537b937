/* Runs the functions of expansions.py, which lists them in cases.def, and prints a hash of what
 * each one gives. A function reads three operands and writes up to two results, 64 bytes apart. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define CASE(number, bits, is_float) void case##number(void *out, const void *in);
#include "cases.def"
#undef CASE

enum { ROUNDS = 1000, OPERAND_BYTES = 64 };

static uint64_t state;

static uint64_t next_random(void) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 32 ^ state << 21;
}

/* Small numbers and the neighbours of the limits are as likely as all others. */
static void fill_integer(unsigned char *lane, unsigned bits) {
    unsigned __int128 number = (unsigned __int128)(int64_t)(next_random() % 9 - 4);
    switch (next_random() % 4) {
    case 0:
        number += (unsigned __int128)1 << (bits - 1);
        break;
    case 1:
        number = ((unsigned __int128)next_random() << 64 | next_random()) >> next_random() % 128;
        break;
    default:
        break;
    }
    memcpy(lane, &number, bits / 8);
}

static void fill_float(unsigned char *lane, unsigned bits) {
    static const double edges[] = {
        0,      0.5,      1,         1.5,        2.5,    0x1.fffffep-2, 127,      127.5,     128,
        129,    255,      256,       0x1p23 + 1, 0x1p31, 0x1p32,        0x1p63,   0x1p64,    1e-40,
        1e-310, 0x1p-126, 0x1p-1022, 1e30,       NAN,    NAN,           INFINITY, 0x1p31 - 1};
    double number = edges[next_random() % (sizeof edges / sizeof *edges)];
    number = next_random() % 4 ? number : (double)(next_random() % 100000) / 16;
    number = next_random() % 2 ? number : -number;
    float narrow = (float)number;
    long double wide = number;
    memcpy(lane, bits == 32 ? (void *)&narrow : bits == 64 ? (void *)&number : &wide, bits / 8);
    if (isnan(number) && next_random() % 2) { /* make it signalling */
        unsigned quiet = bits == 32 ? 22 : bits == 64 ? 51 : 62;
        lane[quiet / 8] ^= (unsigned char)(1 << quiet % 8);
        lane[0] |= 1;
    }
}

static void run(void (*function)(void *, const void *), unsigned bits, int is_float) {
    uint64_t hash = 0;
    state = 1;
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned char in[3 * OPERAND_BYTES] = {0}, out[2 * OPERAND_BYTES] = {0};
        for (unsigned char *operand = in; operand < in + sizeof in; operand += OPERAND_BYTES)
            for (unsigned at = 0; at < OPERAND_BYTES / 2; at += bits / 8)
                (is_float ? fill_float : fill_integer)(operand + at, bits);
        function(out, in);
        for (unsigned i = 0; i < sizeof out; i++)
            hash = hash * 1099511628211U + out[i];
    }
    printf("%llx\n", (unsigned long long)hash);
}

int main(void) {
#define CASE(number, bits, is_float) run(case##number, bits, is_float);
#include "cases.def"
}
