#include "util/cost.hpp"

#include <format>

namespace plansat {

std::string format_cost(Cost cost, int decimals) {
    std::string text = std::format("{:0{}}", cost, decimals + (cost < 0 ? 2 : 1));
    text.insert(text.end() - decimals, '.');
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
}

}  // namespace plansat
