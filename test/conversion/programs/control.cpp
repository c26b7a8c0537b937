// Exceptions, virtual calls, local types and coroutines, across a module boundary.
#include "module.h"

namespace std {
template <typename Result, typename...> struct coroutine_traits {
    using promise_type = typename Result::promise_type;
};
template <typename = void> struct coroutine_handle {
    void *frame;
    static coroutine_handle from_address(void *frame) noexcept { return {frame}; }
    void *address() const noexcept { return frame; }
    template <typename Other> operator coroutine_handle<Other>() const noexcept { return {frame}; }
};
} // namespace std

struct TooLarge {
    int code;
#ifdef __SIZEOF_INT128__
    __int128 limit;
#else
    long long limit;
#endif
};

struct Shape {
    virtual double area() const = 0;
};

namespace {
struct Trace {
    const char *name;
    ~Trace() { printf("left %s\n", name); }
};

struct Square : Shape {
    double side;
    explicit Square(double length) : side(length) {}
    double area() const override { return side * side; }
};

int measure(const Shape &shape) {
    using ::printf;
    Trace trace{"measure"};
    if (shape.area() > 10) [[unlikely]] {
        static const int code = 3;
        throw TooLarge{code, 40};
    }
    return static_cast<int>(shape.area());
}

struct Pause {
    bool await_ready() const noexcept { return false; }
    void await_suspend(std::coroutine_handle<>) const noexcept {}
    void await_resume() const noexcept {}
};

struct Generator {
    struct promise_type {
        int value;
        Generator get_return_object() { return {__builtin_coro_promise(this, alignof(int), true)}; }
        Pause initial_suspend() { return {}; }
        Pause final_suspend() noexcept { return {}; }
        Pause yield_value(int next) {
            value = next;
            return {};
        }
        void return_void() {}
        void unhandled_exception() { throw; }
    };
    void *frame;
};

Generator areas(int (*measure)(const Shape &)) {
    Trace trace{"areas"};
    for (int side = 1;; side += 2)
        co_yield measure(Square(side));
}

void *start(int (*measure)(const Shape &)) {
    return areas(measure).frame;
}

const struct Table {
    int (*measure)(const Shape &);
    void *(*start)(int (*)(const Shape &));
} table = {measure, start};

// The builtin itself is taken not to throw.
void resume(void *frame) {
    __builtin_coro_resume(frame);
}

void test(const void *functions) {
    const Table *other = static_cast<const Table *>(functions);
    void *frame = other->start(measure);
    try {
        for (;;) {
            resume(frame);
            printf("%d\n", *static_cast<int *>(__builtin_coro_promise(frame, alignof(int), false)));
        }
    } catch (const TooLarge &error) {
        printf("caught %g\n", __builtin_tan(error.code + static_cast<int>(error.limit)));
    }
    __builtin_coro_destroy(frame);
}
} // namespace

REGISTER(test, table)
