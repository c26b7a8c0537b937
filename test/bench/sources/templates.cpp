// Many small instantiations with long names, as template-heavy code has without optimisation.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

template <int N> struct Cell {
    using Content = std::variant<int, std::string, std::vector<Cell>>;
    std::optional<std::tuple<Content, double>> content;
    std::function<int(const Cell &)> weigh;
};

template <int N> int total(std::vector<std::shared_ptr<Cell<N>>> cells) {
    std::map<int, Cell<N>> by_weight;
    cells.push_back(std::make_shared<Cell<N>>());
    std::sort(cells.begin(), cells.end(), [](auto &a, auto &b) { return a->weigh(*a) < b->weigh(*b); });
    for (auto &cell : cells)
        by_weight[std::visit([](auto &part) { return int(sizeof part); }, std::get<0>(*cell->content))] = *cell;
    if constexpr (N > 0)
        return int(by_weight.size()) + total<N - 1>({});
    return 0;
}

int run() {
    return total<9>({});
}
