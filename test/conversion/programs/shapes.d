// Classes, templates, exceptions, and imports inside blocks.
class Shape {
    double side = 2;
    double area() const { return side * side; }
}

struct Pair(T) {
    byte tag;
    T value;
}

int main() {
    auto pair = Pair!real(1, 2.5);
    try {
        import core.stdc.stdio : printf;
        scope (exit) printf("%d\n", pair.tag);
        if (new Shape().area() > pair.value)
            throw new Exception("too large");
    } catch (Exception error) {
        import core.stdc.stdlib;
        return abs(cast(int) error.msg.length);
    }
    return 0;
}
