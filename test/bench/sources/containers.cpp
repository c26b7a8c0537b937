// Instantiates the heavy parts of the C++ library.
#include <algorithm>
#include <deque>
#include <future>
#include <map>
#include <random>
#include <regex>
#include <unordered_map>

template class std::deque<std::string>;
template class std::map<std::string, std::vector<double>>;
template class std::unordered_map<long, std::string>;

template <class Char> std::basic_string<Char> censor(const std::basic_string<Char> &text) {
    std::basic_regex<Char> pattern(text);
    return std::regex_search(text, pattern) ? std::regex_replace(text, pattern, text) : text;
}
template std::string censor(const std::string &);
template std::wstring censor(const std::wstring &);

std::future<double> median_of_noise(std::vector<double> samples) {
    return std::async([samples]() mutable {
        std::mt19937 engine;
        std::generate(samples.begin(), samples.end(), [&] { return std::normal_distribution<>()(engine); });
        std::stable_sort(samples.begin(), samples.end());
        return samples[samples.size() / 2];
    });
}
