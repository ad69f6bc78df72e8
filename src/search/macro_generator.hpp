// A macro generator proposes an operator sequence that `LazySearch` applies as one transition.
#pragma once

#include <concepts>
#include <memory>

#include "heuristics/lama_evaluator.hpp"
#include "search/lookahead.hpp"

namespace plansat {

/// The operators must be applicable in sequence from `state`. Fewer than two mean no macro.
template <class G, class S, class Estimate>
concept MacroGenerator = requires(G generator, const S& state, const Estimate& estimate, Work& work) {
    { generator.generate_macro(state, estimate, work) } -> std::same_as<std::span<const OpId>>;
};

struct NoMacros {
    static std::span<const OpId> generate_macro(const auto& /*state*/, const auto& /*estimate*/,
                                                Work& /*work*/) {
        return {};
    }
};

/// Proposes the executable part of the relaxed plan (Vidal 2004).
class LookaheadMacros {
public:
    explicit LookaheadMacros(const RelaxedTask& relaxed) : lookahead_(std::make_unique<Lookahead>(relaxed)) {}

    std::span<const OpId> generate_macro(const State& state, const LamaEstimate& estimate, Work& work) {
        return lookahead_->compute_plan(state, estimate.relaxed_plan, *estimate.exploration, work);
    }

private:
    std::unique_ptr<Lookahead> lookahead_;
};

}  // namespace plansat
