// with: --target=x86_64-linux-gnu -std=c++20 -Xclang -disable-llvm-passes
// with: --target=x86_64-linux-gnu -std=c++20 -fpseudo-probe-for-profiling
namespace std {
template <class Result, class...> struct coroutine_traits { using promise_type = typename Result::promise_type; };
template <class = void> struct coroutine_handle {
    static coroutine_handle from_address(void *) noexcept { return {}; }
};
}
struct Pause {
    bool await_ready() noexcept { return false; }
    template <class Handle> void await_suspend(Handle) noexcept {}
    void await_resume() noexcept {}
};
struct Task {
    struct promise_type {
        Task get_return_object() { return {}; }
        Pause initial_suspend() { return {}; }
        Pause final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};
void step(int);
Task count(int limit) { for (int i = 0; i < limit; i++) { step(i); co_await Pause{}; } }
