// The nearest known name, by edit distance with swaps of neighbours (Damerau 1964), blind to letter case.
#pragma once

#include <string>
#include <string_view>

namespace plansat {

class Suggestion {
public:
    explicit Suggestion(std::string_view word);

    /// Among equally near candidates, the first wins.
    void consider(std::string_view candidate);
    /// "; did you mean 'name'?", or nothing if no candidate was close.
    std::string get_hint() const;

private:
    std::string word_;
    std::string best_;
    std::size_t best_distance_;
};

template <class Candidates>
std::string suggest_correction(std::string_view word, const Candidates& candidates) {
    Suggestion suggestion(word);
    for (const auto& candidate : candidates) suggestion.consider(candidate);
    return suggestion.get_hint();
}

}  // namespace plansat
