// with: --target=x86_64-linux-gnu -std=c++20
// with: --target=aarch64-linux-gnu -std=c++20 -mbranch-protection=standard
// with: --target=riscv64-linux-gnu -std=c++20 -march=rv64gcv
// with: --target=x86_64-pc-windows-msvc -std=c++20
// with: --target=wasm32 -std=c++20 -fwasm-exceptions
// with: --target=nvptx64-nvidia-cuda -std=c++20 -nogpulib -fno-exceptions
// with: --target=x86_64-linux-gnu -std=c++20 -fsanitize=address,undefined -fno-sanitize-ignorelist
// with: --target=x86_64-linux-gnu -std=c++20 -fprofile-instr-generate -fcoverage-mapping
// with: --target=x86_64-linux-gnu -std=c++20 -flto=thin -fpseudo-probe-for-profiling
// with 22: --target=x86_64-linux-gnu -std=c++20 -fexperimental-call-graph-section
// Local types and statics, which LLVM 23 retains in their function's debug info; indirect calls.
struct Shape {
    virtual double area() const = 0;
    virtual ~Shape() {}
};

template <class T, int N> struct Row {
    T cells[N];
    template <class F> T fold(F step) const {
        using Sum = T;
        Sum sum{};
        for (T cell : cells)
            sum = step(sum, cell);
        return sum;
    }
};

struct Guard {
    int *count;
    ~Guard();
};

void take(Guard guard);

double measure(const Shape &shape, double (*scale)(double), const Row<float, 37> &row) {
    enum class Unit : char { Metre, Foot };
    struct Square : Shape {
        double side = 0.7;
        double area() const override { return side * side; }
    };
    static int calls;
    static Square square;
    Unit unit = ++calls % 2 ? Unit::Metre : Unit::Foot;
    take(Guard{&calls});
    float total = row.fold([&](float a, float b) { return a + b * 0.1f; });
    double (Shape::*member)() const = &Shape::area;
    return scale((shape.*member)() + square.area()) * (unit == Unit::Foot ? 0.3048 : total);
}
