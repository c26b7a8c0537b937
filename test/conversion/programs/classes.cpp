// Exceptions, virtual calls, templates and local types.
#include <cstdio>
#include <typeinfo>

struct Shape {
    static inline int alive = 0;
    Shape() { alive++; }
    virtual ~Shape() { alive--; }
    virtual double area() const = 0;
};

struct Named {
    virtual const char *name() const { return "shape"; }
};

struct Square : Shape, virtual Named {
    double side;
    explicit Square(double length) : side(length) {}
    double area() const override { return side * side; }
    const char *name() const override { return "square"; }
};

struct TooLarge {
    __int128 limit;
    int code;
};

template <typename T> using Pointer = T *;

template <typename Function> static int attempt(Function function) {
    try {
        return function();
    } catch (const TooLarge &error) {
        return error.code + static_cast<int>(error.limit >> 64);
    }
}

[[gnu::noinline]] static int measure(const Shape &shape) {
    using std::printf;
    struct Trace {
        ~Trace() { printf("left with %d alive\n", Shape::alive); }
    } trace;
    static int calls = 0;
    if (shape.area() > 10) [[unlikely]]
        throw TooLarge{static_cast<__int128>(5) << 64, ++calls};
    return static_cast<int>(shape.area());
}

int main(int argc, char **) {
    for (int side = argc; side < 6; side += 2) {
        Pointer<Shape> shape = new Square(side);
        int result = attempt([&] { return measure(*shape); });
        std::printf("%s %s %d\n", dynamic_cast<Named *>(shape)->name(), typeid(*shape).name(), result);
        delete shape;
    }
    return Shape::alive;
}
