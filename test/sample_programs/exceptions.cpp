// with: --target=x86_64-pc-windows-msvc
// with: --target=i686-pc-windows-msvc
// with: --target=wasm32 -fwasm-exceptions
// with: --target=arm64-apple-macos12
// with: --target=x86_64-linux-gnu -flto=thin -fwhole-program-vtables -fvisibility=hidden
// with: --target=x86_64-linux-gnu -fpseudo-probe-for-profiling -flto=thin
struct Shape { virtual ~Shape(); virtual int area() const { return 0; } };
struct Square : Shape { int side; int area() const override { return side * side; } };
struct Big { Big(const Big &); ~Big(); int parts[8]; };
void risk(Big);
thread_local int failures;
int total(Shape **shapes, int count, Big &big) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
        try {
            Square guard;
            risk(big);
            sum += shapes[i]->area();
        } catch (int code) {
            try { risk(big); } catch (...) { throw; }
            sum -= code;
        } catch (...) {
            failures++;
        }
    }
    return sum;
}
