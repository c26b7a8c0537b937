// with: --target=x86_64-linux-gnu -fpseudo-probe-for-profiling
// with: --target=x86_64-linux-gnu -fpseudo-probe-for-profiling -flto=thin
// with: --target=x86_64-linux-gnu -fsanitize=address,undefined -fno-sanitize-ignorelist
// with: --target=x86_64-linux-gnu -fsanitize=memory -fno-sanitize-ignorelist
// with: --target=x86_64-linux-gnu -fsanitize=thread -fprofile-instr-generate
// -fno-sanitize-ignorelist with: --target=x86_64-linux-gnu -fsanitize=kcfi -ffp-model=strict
// -std=gnu99 with: --target=aarch64-linux-gnu -march=armv9-a+sve2 with: --target=riscv64-linux-gnu
// -march=rv64gcv with: --target=wasm32 -msimd128 with: --target=x86_64-linux-gnu -fopenmp
int counter, table[64];
_Thread_local int last;
int unprototyped();
static int square(int x) {
    return x * x;
}
__attribute__((const)) int cube(int x) {
    volatile int y = x;
    return y * square(x);
}
__attribute__((pure)) int sum(const int *restrict items, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += items[i] + table[i & 63];
    return total;
}
void set(int *p) {
    if (p == &counter)
        *p = 1;
    else
        *p = 2;
}
void scale(float *out, const float *in, int count, int (*next)(int)) {
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        out[i] = in[i] > 0 ? in[i] * 0.1f : out[i];
    last = next(__atomic_fetch_add(&counter, 1, __ATOMIC_SEQ_CST)) + unprototyped(count);
}
