#include "cnf/totalizer.hpp"

#include <algorithm>
#include <cassert>

namespace plansat {

Lit Totalizer::encode_at_least(std::size_t count, const VariableFactory& make_variable, ClauseSink& sink) {
    assert(count >= 1 && count <= inputs_.size());
    if (count == 1) {
        // Most counters never get a second output, so the first needs no tree.
        const Lit output = make_variable();
        for (const Lit input : inputs_) sink.add(Family::Goal, ~input, output);
        return output;
    }
    if (outputs_.empty()) {
        outputs_.resize(inputs_.size());
        for (const Lit input : inputs_) outputs_.push_back({input});
    }
    extend_node(1, count, make_variable, sink);
    return outputs_[1][count - 1];
}

void Totalizer::extend_node(std::size_t node, std::size_t count, const VariableFactory& make_variable,
                            ClauseSink& sink) {
    if (node >= inputs_.size()) return;
    extend_node(2 * node, count, make_variable, sink);
    extend_node(2 * node + 1, count, make_variable, sink);
    const std::vector<Lit>& left = outputs_[2 * node];
    const std::vector<Lit>& right = outputs_[2 * node + 1];
    std::vector<Lit>& outputs = outputs_[node];
    while (outputs.size() < std::min(count, left.size() + right.size())) {
        const Lit output = outputs.emplace_back(make_variable());
        const std::size_t sum = outputs.size();
        if (sum <= left.size()) sink.add(Family::Goal, ~left[sum - 1], output);
        if (sum <= right.size()) sink.add(Family::Goal, ~right[sum - 1], output);
        for (std::size_t i = 1; i < sum && i <= left.size(); ++i) {
            if (sum - i <= right.size()) sink.add(Family::Goal, ~left[i - 1], ~right[sum - i - 1], output);
        }
    }
}

}  // namespace plansat
