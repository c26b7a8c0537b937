/* Calls whose form differs from target to target. It includes no header, so it builds for any. */
typedef __SIZE_TYPE__ size_t;
int printf(const char *, ...);
int memcmp(const void *, const void *, size_t);
void *malloc(size_t);
void *memset(void *, int, size_t);
void free(void *);
double ldexp(double, int);
double pow(double, double);
int abs(int);

typedef struct {
    char a, b, c;
} Three;
typedef struct {
    float x, y, z;
} Vector;
typedef struct {
    long long parts[6];
} Large;

__attribute__((noinline)) Three rotate(Three t) {
    return (Three){t.b, t.c, t.a};
}
__attribute__((noinline)) Vector scale(Vector v, float by) {
    return (Vector){v.x * by, v.y * by, v.z * by};
}
__attribute__((noinline)) Large shift(Large l, unsigned char by) {
    l.parts[5] <<= by;
    return l;
}
__attribute__((noinline)) static short narrow(short a, _Bool b, unsigned c) {
    return b ? a : (short)c;
}
_Complex double times(_Complex double a, _Complex double b) {
    return a * b;
}
double power_of_two(int n) {
    return pow(2.0, n);
}
int same(const char *a, const char *b, size_t n) {
    return !memcmp(a, b, n);
}

int main(int count, char **words) {
    Three t = rotate((Three){1, 2, 3});
    Vector v = scale((Vector){1, 2, 3}, 2);
    Large l = shift((Large){{1, 2, 3, 4, 5, 6}}, 3);
    char *zeros = malloc(40);
    memset(zeros, 0, 40);
    printf("%c", 'x');
    printf("done\n");
    printf("%d %f %lld %ld %zu %Lf %p\n", t.a, v.z, l.parts[5], 5L, sizeof l, 1.5L, (void *)zeros);
    free(zeros);
    return narrow(0, count > 0, 1) + !same(words[0], words[0], 1);
}
