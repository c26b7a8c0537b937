// A coroutine, exceptions and virtual calls, for the logs of logs.py.
#include <array>
#include <coroutine>
#include <exception>
struct Task {
    struct promise_type {
        int v;
        Task get_return_object() {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend() {
            return {};
        }
        std::suspend_always final_suspend() noexcept {
            return {};
        }
        std::suspend_always yield_value(int x) {
            v = x;
            return {};
        }
        void return_void() {
        }
        void unhandled_exception() {
        }
    };
    std::coroutine_handle<promise_type> h;
};
int work(int);
Task count(int n) {
    for (int i = 0; i < n; i++)
        co_yield work(i);
}
struct Shape {
    virtual ~Shape() {
    }
    virtual double area() const = 0;
};
double total(const std::array<Shape *, 9> &v) {
    double s = 0;
    for (auto *p : v) {
        try {
            s += p->area();
        } catch (const std::exception &) {
            throw s;
        }
    }
    return s;
}
