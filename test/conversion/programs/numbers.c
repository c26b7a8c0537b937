/* Wide integers, variadic calls, wide vectors, atomics and mathematics, across a module boundary.
 */
#include "module.h"

#if defined __AMDGPU__ || defined __NVPTX__
#define ON_GPU 1
#else
#define ON_GPU 0
#endif

#ifdef __SIZEOF_INT128__
typedef __int128 Wide;
#else
typedef long long Wide;
#endif

#ifdef __x86_64__
#define WIDE_REGISTERS __attribute__((target("avx2")))
#else
#define WIDE_REGISTERS
#endif

typedef int Lanes __attribute__((vector_size(32)));
typedef float Reals __attribute__((vector_size(16)));

typedef struct {
    char tag;
    Wide wide;
    short tail;
} Tagged;

static Tagged records[3] = {{1, (Wide)3 << 40, 5}, {2, -7, 11}, {3, 13, 17}};
static volatile int one = 1;

static Tagged doubled(Tagged value) {
    typedef short Tail;
    enum { STEP = 2 } step = STEP;
    value.wide *= step;
    value.tail = (Tail)(value.tail + value.tag);
    return value;
}

/* On x86-64 one register is left for the first wide number, and `f` belongs there. */
static Wide after_registers(long a, long b, long c, long d, long e, Wide x, long f, long g,
                            Wide y) {
    return a + b + c + d + e + x * 3 + f * 5 + g * 7 + y * 11;
}

WIDE_REGISTERS static Lanes reversed(Lanes lanes, Lanes factors) {
    lanes = lanes * factors + 3;
    return __builtin_shufflevector(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0) >> 1;
}

static int order(long left, long right) {
    return (left > right) - (left < right);
}

static int last_above(const int *items, int count, int floor) {
    int found = -1;
    for (int i = 0; i < count; i++)
        if (items[i] > floor)
            found = items[i];
    return found;
}

static int count_atomically(int *counter, float *total) {
    int expected = __atomic_fetch_add(counter, 2, __ATOMIC_RELAXED) + 2;
    __atomic_compare_exchange_n(counter, &expected, 9, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    __atomic_fetch_add(total, 1.5F, __ATOMIC_RELAXED);
#ifndef __NVPTX__
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    __atomic_fetch_max(counter, 12, __ATOMIC_ACQ_REL);
#endif
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

#if !ON_GPU
/* The later numbers no longer fit the registers. */
static Wide sum_pairs(int count, ...) {
    __builtin_va_list list;
    Wide sum = 0;
    __builtin_va_start(list, count);
    for (int i = 0; i < count; i++) {
        sum = sum * 3 + __builtin_va_arg(list, Wide);
        sum += __builtin_va_arg(list, int);
    }
    __builtin_va_end(list);
    return sum;
}

static void mathematics(float x, double y, Reals reals) {
    double whole, fraction = __builtin_modf(y, &whole);
    int exponent;
    float mantissa = __builtin_frexpf(x, &exponent);
    printf("%g %g %a %d %g\n", whole, fraction, mantissa, exponent, __builtin_ldexpf(x, exponent));
    printf("%g %g %g %g\n", __builtin_tanf(x), __builtin_atan2(y, x), __builtin_sinh(y),
           __builtin_sin(y) * __builtin_cos(y));
    printf("%g %g\n", __builtin_fmax(y, __builtin_nan("")), (double)__builtin_tanl(y));
#if __has_builtin(__builtin_reduce_minimum)
    printf("%g %g %g\n", __builtin_elementwise_maximum(x, -x), __builtin_reduce_minimum(reals),
           __builtin_elementwise_minimum(y * 0, -y * 0));
    printf("%g %g\n", __builtin_fminimum_num(y, __builtin_nan("")), __builtin_canonicalize(y));
#endif
}
#endif

typedef struct {
    Tagged *records;
    __typeof__(doubled) *doubled;
    __typeof__(after_registers) *after_registers;
    __typeof__(reversed) *reversed;
    __typeof__(order) *order;
    __typeof__(last_above) *last_above;
    __typeof__(count_atomically) *count_atomically;
#if !ON_GPU
    __typeof__(sum_pairs) *sum_pairs;
    __typeof__(mathematics) *mathematics;
#endif
} Table;

__attribute__((used)) static const Table table = {records,   doubled,    after_registers,  reversed,
                                                  order,     last_above, count_atomically,
#if !ON_GPU
                                                  sum_pairs, mathematics
#endif
};

#if !ON_GPU
static void show(const char *label, Wide wide) {
    printf("%s %llx:%llx\n", label, (unsigned long long)(wide >> 32 >> 31),
           (unsigned long long)wide);
}

WIDE_REGISTERS static void test(const void *functions) {
    const Table *other = functions;
    Tagged next = other->doubled(other->records[one]);
    show("doubled", next.wide + next.tail + next.tag);
    Wide big = (Wide)one << (sizeof(Wide) * 6);
    show("named", other->after_registers(1, 2, 3, 4, 5, big + 1, 6, 7, -big));
    show("variadic", other->sum_pairs(4, big, 1, big + 2, 3, -big, 5, big / 7, 6));

    Lanes lanes = {1, 2, 3, 4, 5, 6, 7, one};
    lanes = other->reversed(lanes, lanes + 1);
    printf("%d %d %d\n", other->last_above((int *)&lanes, 8, 10), other->order(one, 2),
           other->order(one, -2));

    int counter = one;
    float total = 2;
    counter = other->count_atomically(&counter, &total);
    printf("%d %g\n", counter, total);
    other->mathematics(0.1F, -2.75, (Reals){3, -0.0F, 0, 7});
}

REGISTER(test, table)
#endif
