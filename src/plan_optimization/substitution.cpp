#include "plan_optimization/substitution.hpp"

#include "task/simulator.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

constexpr Work work_per_indexed_effect = 5;
/// Each is a cache miss in a large task.
constexpr Work work_per_achiever = 25;

class SubstitutingEliminator {
public:
    explicit SubstitutingEliminator(const Task& task)
        : task_(task),
          simulator_(task),
          achievers_(JaggedArray<Literal, OpId>::group_by(task.get_literal_count(), [&](const auto& emit) {
              for (const OpId op : task.operators.get_ids()) {
                  for (const Literal effect : task.effects[op]) {
                      if (effect.is_positive()) emit(effect, op);
                  }
              }
          })) {}

    /// Tries to omit each operator once. Returns whether the plan became shorter.
    bool run_pass(std::vector<OpId>& ops, Work budget) {
        const std::size_t old_length = ops.size();
        State state = task_.initial;
        for (std::size_t i = 0; i < ops.size() && work_ < budget;) {
            if (replay_suffix(state, std::span(ops).subspan(i + 1), budget)) {
                ops.resize(i);
                ops.append_range(suffix_);
            } else {
                simulator_.apply(state, ops[i++]);
            }
        }
        return ops.size() < old_length;
    }

    Work get_work() const { return work_; }

private:
    /// Fills `suffix_` with each operator of `ops` that is applicable or has a substitute. Returns whether
    /// they reach the goal.
    bool replay_suffix(State state, std::span<const OpId> ops, Work budget) {
        suffix_.clear();
        work_ += 30 + static_cast<Work>(state.get_words().size());
        for (const OpId original : ops) {
            if (work_ >= budget) return false;
            work_ += 20;
            check_limits(20 + 5 * static_cast<Work>(task_.axioms.size()));
            const OpId op =
                simulator_.is_applicable(state, original) ? original : find_substitute(state, original);
            if (!op.is_valid()) continue;
            simulator_.apply(state, op);
            suffix_.push_back(op);
            work_ += 5 * static_cast<Work>(task_.get_conditional_effects(op).size() + task_.axioms.size() +
                                           task_.axiom_bodies.get_values().size());
        }
        return state.holds(task_.goal);
    }

    /// An applicable operator that costs no more than `original` and adds one of its add effects that is
    /// false in `state`. Among several, the first that shares the most effects; invalid if there is none.
    OpId find_substitute(const State& state, OpId original) {
        const std::span<const Literal> effects = task_.effects[original];
        OpId best;
        std::ptrdiff_t best_shared_count = 0;
        for (const Literal effect : effects) {
            if (state.holds(effect)) continue;
            work_ += work_per_achiever * static_cast<Work>(achievers_[effect].size());
            for (const OpId op : achievers_[effect]) {
                if (!simulator_.is_applicable(state, op) ||
                    task_.operators[op].cost > task_.operators[original].cost)
                    continue;
                const std::ptrdiff_t shared_count =
                    std::ranges::count_if(task_.effects[op], [&](Literal candidate_effect) {
                        return std::ranges::binary_search(effects, candidate_effect);
                    });
                if (shared_count <= best_shared_count) continue;
                best = op;
                best_shared_count = shared_count;
            }
        }
        return best;
    }

    const Task& task_;
    Simulator simulator_;
    JaggedArray<Literal, OpId> achievers_;  ///< of positive literals
    std::vector<OpId> suffix_;
    Work work_ = 0;
};

}  // namespace

Work eliminate_with_substitution(const Task& task, std::vector<OpId>& ops, Work budget) {
    const Work setup_work = work_per_indexed_effect * static_cast<Work>(task.effects.get_values().size());
    if (setup_work >= budget) return 0;
    SubstitutingEliminator eliminator(task);
    while (eliminator.run_pass(ops, budget - setup_work)) {
    }
    return setup_work + eliminator.get_work();
}

}  // namespace plansat
