// with: --target=x86_64-linux-gnu -march=x86-64-v4
// with: --target=aarch64-linux-gnu -march=armv9-a+sve2 -ffast-math
// with: --target=riscv64-linux-gnu -march=rv64gcv
// with: --target=x86_64-pc-windows-msvc
// with: --target=wasm32 -msimd128
// with 19: --target=nvptx64-nvidia-cuda -nogpulib
// with: --target=powerpc64le-linux-gnu
// with: --target=x86_64-linux-gnu -fsanitize=memory -fno-sanitize-ignorelist
// with: --target=x86_64-linux-gnu -fprofile-generate -fsanitize-coverage=trace-pc-guard,trace-cmp
// with 22: --target=x86_64-linux-gnu -flto=thin -fexperimental-call-graph-section
// Floating-point literals of every width, vector loops, atomics and assembly at file scope.
__asm__(".globl numbers_marker\n\nnumbers_marker:\n");

const float singles[] = {0.1f, 0.9f, 1e-42f, __builtin_inff(), -__builtin_nanf("5")};
const double doubles[] = {0.7, 1e308, -0.0, __builtin_nans("")};
const long double longs[] = {1.5L, 0.1L, -__builtin_infl()};

int classify(double x) {
    return __builtin_isnan(x) + 2 * __builtin_isnormal(x) + 4 * __builtin_isinf(x);
}

float dot(const float *a, const unsigned char *b, const int *order, int n) {
    typedef struct {
        float sum, most;
    } Totals;
    static const float weight = 0.3f;
    Totals totals = {0, 0};
    for (int i = 0; i < n; i++) {
        totals.sum += a[order[i]] * b[i] * weight;
        totals.most = __builtin_fmaxf(totals.most, a[i]);
    }
    return totals.sum / totals.most;
}

void clear(void **slots, const int *used, long n, void (*release)(void *)) {
    for (long i = 0; i < n; i++)
        if (used[i])
            slots[i] = 0;
    release(slots);
}

int count(_Atomic int *counter, ...) {
    __builtin_va_list rest;
    __builtin_va_start(rest, counter);
    int step = __builtin_va_arg(rest, int);
    __builtin_va_end(rest);
    *counter += step;
    return *counter;
}
