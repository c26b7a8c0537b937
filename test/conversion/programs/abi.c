/* Wide integers, variadic calls, vectors and the mathematical intrinsics. */
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

typedef int Lanes __attribute__((vector_size(32)));

struct Tagged {
    char tag;
    __int128 wide;
    short tail;
};

struct Tagged table[3] = {{1, (__int128)3 << 70, 5}, {2, -7, 11}, {3, 13, 17}};

static void show(const char *label, __int128 wide) {
    printf("%s %llx:%llx\n", label, (unsigned long long)(wide >> 64), (unsigned long long)wide);
}

/* The later numbers no longer fit the registers. */
__attribute__((noinline)) static __int128 sum_pairs(int count, ...) {
    va_list list;
    __int128 sum = 0;
    va_start(list, count);
    for (int i = 0; i < count; i++) {
        sum = sum * 3 + va_arg(list, __int128);
        sum += va_arg(list, int);
    }
    va_end(list);
    return sum;
}

__attribute__((noinline)) static struct Tagged doubled(struct Tagged value) {
    static int calls;
    typedef short Tail;
    enum { STEP = 2 } step = STEP;
    value.wide *= step;
    value.tail = (Tail)(value.tail + ++calls);
    return value;
}

__attribute__((noinline)) int order(long left, long right) {
    return (left > right) - (left < right);
}

__attribute__((noinline)) int last_above(const int *items, int count, int floor) {
    int found = -1;
    for (int i = 0; i < count; i++)
        if (items[i] > floor)
            found = items[i];
    return found;
}

int main(int argc, char **argv) {
    (void)argv;
    printf("%zu %zu\n", sizeof(struct Tagged), offsetof(struct Tagged, tail));
    for (int i = 0; i < 2 + argc; i++) {
        struct Tagged next = doubled(table[i]);
        show("doubled", next.wide + next.tail + next.tag);
    }
    __int128 big = (__int128)argc << 100, product;
    show("sum", sum_pairs(4, big, 1, big + 2, 3, -big, 5, big / 7, 6));
    printf("%d\n", __builtin_mul_overflow(big, big, &product));

    Lanes lanes = {1, 2, 3, 4, 5, 6, 7, argc};
    lanes = lanes * lanes + 3;
    lanes = __builtin_shufflevector(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0) >> 1;
    int items[64];
    for (int i = 0; i < 64; i++)
        items[i] = lanes[i % 8] * (i ^ 21);
    printf("%d %d %d\n", last_above(items, 63 + argc, 600), order(argc, 2), order(argc, -2));

    double whole, fraction = modf(argc * -2.75, &whole);
    int exponent;
    float mantissa = __builtin_frexpf(argc * 0.1f, &exponent);
    printf("%g %g %a %d %g\n", whole, fraction, mantissa, exponent, ldexp(fraction, argc + 3));
    printf("%Lg %g\n", argc / 3.0L, fmax(whole, NAN));
    return 0;
}
