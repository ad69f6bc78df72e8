#include "util/suggestion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "util/text.hpp"

namespace plansat {
namespace {

/// A typing error changes a letter in three, and a few letters at most.
constexpr std::size_t letters_per_edit = 3;
constexpr std::size_t max_edit_distance = 4;
/// Nobody types longer names, and the distance is quadratic.
constexpr std::size_t max_compared_length = 127;

/// Any value of at least `bound` stands for "too far".
std::size_t compute_edit_distance(std::string_view lower, std::string_view other, std::size_t bound) {
    std::array<std::array<std::uint8_t, max_compared_length + 1>, 3> rows{};
    std::ranges::iota(rows[0], 0);
    for (std::size_t i = 1; i <= lower.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        std::uint8_t row_minimum = row[0] = static_cast<std::uint8_t>(i);
        for (std::size_t j = 1; j <= other.size(); ++j) {
            const char letter = to_lower(other[j - 1]);
            int cost =
                std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (lower[i - 1] == letter ? 0 : 1)});
            if (i > 1 && j > 1 && lower[i - 2] == letter && lower[i - 1] == to_lower(other[j - 2])) {
                cost = std::min(cost, rows[(i + 1) % 3][j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(cost);
            row_minimum = std::min(row_minimum, row[j]);
        }
        if (row_minimum >= bound) return bound;
    }
    return rows[lower.size() % 3][other.size()];
}

}  // namespace

Suggestion::Suggestion(std::string_view word)
    : word_(to_lower(word)),
      best_distance_(1 + std::min((word.size() + 1) / letters_per_edit, max_edit_distance)) {}

void Suggestion::consider(std::string_view candidate) {
    const std::size_t longer = std::max(word_.size(), candidate.size());
    const std::size_t shorter = std::min(word_.size(), candidate.size());
    if (longer > max_compared_length || longer - shorter >= best_distance_) return;
    const std::size_t distance = compute_edit_distance(word_, candidate, best_distance_);
    if (distance >= best_distance_) return;
    best_distance_ = distance;
    best_ = candidate;
}

std::string Suggestion::get_hint() const {
    return best_.empty() ? "" : "; did you mean " + quote_text(best_) + '?';
}

}  // namespace plansat
