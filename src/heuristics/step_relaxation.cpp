#include "heuristics/step_relaxation.hpp"

#include <map>
#include <ranges>
#include <set>

#include "analysis/relaxed_exploration.hpp"
#include "util/context.hpp"
#include "util/sorted.hpp"

namespace plansat {
namespace {

/// Each candidate costs a copy of the task and one LM-cut evaluation.
constexpr std::size_t max_candidate_count = 6;
constexpr Work cut_budget = 30 * work_per_millisecond;

/// Mutex groups that count together, such as the positions of all vehicles.
using Resource = std::vector<GroupId>;

/// The resources that the most operators require. Groups over the same predicates form one resource, and the
/// most required of them also one of its own.
std::vector<Resource> list_candidates(const Task& task) {
    IdVector<FactId, std::size_t> requirer_counts(task.facts.size());
    for (const Literal literal : task.preconditions.get_values())
        requirer_counts[literal.get_fact()] += literal.is_positive() ? 1 : 0;
    IdVector<GroupId, std::size_t> scores(task.mutex_groups.size());
    std::map<std::set<WordId>, Resource> groups_by_predicates;
    for (const GroupId group : task.mutex_groups.get_ids()) {
        std::set<WordId> predicates;
        for (const FactId fact : task.mutex_groups[group]) {
            scores[group] += requirer_counts[fact];
            predicates.insert(task.names->lists[task.facts[fact].name].front());
        }
        groups_by_predicates[predicates].push_back(group);
    }
    std::vector<Resource> candidates;
    const auto get_group_score = [&](GroupId group) { return scores[group]; };
    for (const Resource& groups : groups_by_predicates | std::views::values) {
        candidates.push_back({std::ranges::max(groups, {}, get_group_score)});
        if (groups.size() > 1) candidates.push_back(groups);
    }
    // A resource of capacity c divides its bound by c, so the mean counts.
    std::ranges::stable_sort(candidates, std::greater(), [&](const Resource& groups) {
        return std::ranges::fold_left(groups | std::views::transform(get_group_score), std::size_t{0},
                                      std::plus()) /
               groups.size();
    });
    candidates.resize(std::min(candidates.size(), max_candidate_count));
    return candidates;
}

class RelaxationBuilder {
public:
    explicit RelaxationBuilder(const Task& task)
        : task_(task), relaxation_(std::make_shared<StepRelaxation>()) {
        Task& relaxed = relaxation_->task;
        relaxed.names = task.names;
        relaxed.facts = task.facts;
        relaxed.initial = task.initial;
        relaxed.goal = task.goal;
        relaxed.axioms = task.axioms;
        relaxed.axiom_bodies = task.axiom_bodies;
    }

    void add_single_operator(OpId op, Cost cost) {
        check_limits(200);
        relaxation_->task.add_operator({task_.operators[op].name, cost}, task_.preconditions[op],
                                       task_.effects[op]);
        for (const EffectId effect : task_.get_conditional_effects(op))
            relaxation_->task.add_conditional_effect(task_.effect_conditions[effect],
                                                     task_.conditional_effects[effect].result);
        relaxation_->members.add({&op, 1});
    }

    void add_class(std::span<const OpId> ops) {
        if (ops.size() == 1) return add_single_operator(ops.front(), 1);
        relaxation_->task.add_operator({task_.operators[ops.front()].name, 1}, {}, {});
        for (const OpId op : ops) {
            check_limits(200);
            for (const Literal effect : task_.effects[op])
                relaxation_->task.add_conditional_effect(task_.preconditions[op], effect);
            for (const EffectId effect : task_.get_conditional_effects(op)) {
                std::vector condition(std::from_range, task_.preconditions[op]);
                condition.append_range(task_.effect_conditions[effect]);
                sort_unique(condition);
                if (std::ranges::adjacent_find(condition, {}, &Literal::get_fact) == condition.end())
                    relaxation_->task.add_conditional_effect(condition,
                                                             task_.conditional_effects[effect].result);
            }
        }
        relaxation_->members.add(ops);
    }

    std::shared_ptr<const StepRelaxation> finish(std::size_t capacity) {
        relaxation_->capacity = static_cast<int>(capacity);
        const RelaxedTask relaxed(relaxation_->task);
        LmCut lmcut(relaxed);
        const Cost bound =
            relaxation_->convert_to_steps(lmcut.evaluate(task_.initial, cut_budget, &relaxation_->cuts));
        relaxation_->bound = static_cast<int>(std::min<Cost>(bound, INT32_MAX));
        return relaxation_;
    }

private:
    const Task& task_;
    std::shared_ptr<StepRelaxation> relaxation_;
};

bool always_deletes(const Task& task, OpId op, FactId fact) {
    if (!std::ranges::binary_search(task.effects[op], make_negative(fact))) return false;
    for (const EffectId effect : task.get_conditional_effects(op)) {
        if (task.conditional_effects[effect].result == make_positive(fact)) return false;
    }
    return true;
}

std::shared_ptr<const StepRelaxation> relax_resource(const Task& task, const Resource& resource) {
    State is_resource(task.facts.size());
    for (const GroupId group : resource) {
        for (const FactId fact : task.mutex_groups[group]) is_resource.set(make_positive(fact));
    }
    RelaxationBuilder builder(task);
    std::map<FactId, std::vector<OpId>> keepers;
    for (const OpId op : task.operators.get_ids()) {
        FactId required;
        bool is_deleter = false;
        for (const Literal literal : task.preconditions[op]) {
            if (is_deleter || !literal.is_positive() || !is_resource.holds(literal)) continue;
            is_deleter = always_deletes(task, op, literal.get_fact());
            if (!required.is_valid()) required = literal.get_fact();
        }
        if (required.is_valid() && !is_deleter) {
            keepers[required].push_back(op);
        } else {
            builder.add_single_operator(op, is_deleter ? 1 : 0);
        }
    }
    for (const std::vector<OpId>& ops : keepers | std::views::values) builder.add_class(ops);
    return builder.finish(resource.size());
}

StepBounds compute_step_bounds(Analyses& analyses, StepSemantics semantics) {
    const PhaseScope scope(Phase::Analysis);
    const Task& task = analyses.get_task();
    RelaxedExploration exploration(analyses.get_relaxed_task());
    exploration.set_costs([](OpId) { return 1; });
    StepBounds bounds{.depth = static_cast<int>(std::min<Cost>(
                          exploration.explore(task.initial, task.goal, Combine::Max), INT32_MAX))};
    if (bounds.depth == INT32_MAX) return bounds;
    const auto keep_if_higher = [&](std::shared_ptr<const StepRelaxation> relaxation) {
        if (relaxation->bound > bounds.get_bound()) bounds.relaxation = std::move(relaxation);
    };
    if (semantics == StepSemantics::Sequential) {
        RelaxationBuilder builder(task);
        for (const OpId op : task.operators.get_ids()) builder.add_single_operator(op, 1);
        keep_if_higher(builder.finish(1));
    } else if (semantics == StepSemantics::Forall) {
        for (const Resource& resource : list_candidates(task)) keep_if_higher(relax_resource(task, resource));
    }
    return bounds;
}

}  // namespace

const StepBounds& get_step_bounds(Analyses& analyses, StepSemantics semantics) {
    auto& cache = analyses.get_cache<std::array<Lazy<StepBounds>, 5>>();
    return cache.at(std::to_underlying(semantics)).get([&] {
        return compute_step_bounds(analyses, semantics);
    });
}

}  // namespace plansat
