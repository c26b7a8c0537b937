// Several bases, exceptions, empty classes, optional values and containers.
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <variant>
#include <vector>

struct Named { virtual ~Named() = default; const char *name = "shape"; };
struct Measured { virtual double area() const = 0; int id() const { return number; } int number = 7; };
struct Square : Named, Measured {
    explicit Square(double side) : side(side) { if (side < 0) throw std::domain_error("negative"); }
    double area() const override { return side * side; }
    double side;
};
struct Empty {};
struct Large { long parts[5]; };
struct Guard { int &count; ~Guard() { count++; } };

int ignore(Empty, int x) { return x; }
Large doubled(Large large) { for (long &part : large.parts) part *= 2; return large; }
std::optional<int> half(int x) { if (x % 2) return std::nullopt; return x / 2; }
int or_zero(const std::optional<int> &x) { return x ? *x + 1 : 0; }
int id_of(Square *square) { Measured *measured = square; return static_cast<Measured *>(square)->id() + measured->id(); }
double area_of(Named *named) { return dynamic_cast<Measured *>(named)->area(); }
[[noreturn]] void refuse(int code) { throw code; }
int safely(int x) noexcept { try { if (x) refuse(x); } catch (int code) { return code; } return 0; }
bool is_small(char c, bool strict) { return strict ? c < 10 : c <= 10; }

int main() {
    int cleanups = 0;
    std::vector<std::unique_ptr<Square>> squares;
    for (int side = 2; side >= -1; side--) {
        try {
            Guard guard{cleanups};
            squares.push_back(std::make_unique<Square>(side));
        } catch (const std::exception &error) {
            std::puts(error.what());
        }
    }
    std::variant<int, double> number = 2.5;
    std::function<double(Named *)> measure = [&](Named *named) { return area_of(named) + cleanups; };
    std::optional<int> nothing;
    Large large = doubled({{1, 2, 3, 4, 5}});
    std::printf("%f %d %d %ld %f\n", measure(squares[0].get()), id_of(squares[1].get()),
                or_zero(half(3)) + or_zero(nothing), large.parts[4], std::get<double>(number));
    return safely(3) == ignore({}, 3) && cleanups == 4 && is_small(3, true) ? 0 : 1;
}
