#include "encodings/landmark_counter.hpp"

#include <cassert>
#include <ranges>

#include "encodings/dependencies.hpp"

namespace plansat {
namespace {

/// The counter has a quadratic number of clauses. A subset of the landmarks is sound too.
constexpr std::size_t max_counted_landmarks = 96;

/// A totalizer (Bailleux and Boufkhad 2003), in the direction from the inputs to the count.
std::vector<Lit> add_unary_count(std::span<const Lit> inputs, const VariableFactory& make_variable,
                                 ClauseSink& sink) {
    if (inputs.size() <= 1) return {std::from_range, inputs};
    const std::vector<Lit> left = add_unary_count(inputs.first(inputs.size() / 2), make_variable, sink);
    const std::vector<Lit> right = add_unary_count(inputs.subspan(inputs.size() / 2), make_variable, sink);
    std::vector<Lit> counts(inputs.size());
    std::ranges::generate(counts, make_variable);
    for (std::size_t j = 0; j < right.size(); ++j) sink.add(Family::Landmark, ~right[j], counts[j]);
    for (std::size_t i = 0; i < left.size(); ++i) {
        sink.add(Family::Landmark, ~left[i], counts[i]);
        for (std::size_t j = 0; j < right.size(); ++j)
            sink.add(Family::Landmark, ~left[i], ~right[j], counts[i + j + 1]);
    }
    return counts;
}

}  // namespace

LandmarkCountClauses::LandmarkCountClauses(const Task& task, const StepRelaxation& relaxation,
                                           StateVariables current, VariableAllocator& allocator,
                                           ClauseSink& sink)
    : capacity_(relaxation.capacity) {
    IdVector<OpId, std::size_t> landmark_indexes(task.operators.size(), SIZE_MAX);
    for (const CutId cut : IdRange<CutId>(std::min(relaxation.cuts.costs.size(), max_counted_landmarks))) {
        std::vector<OpId>& ops = landmarks_.emplace_back();
        for (const OpId operator_class : relaxation.cuts.members[cut])
            ops.append_range(relaxation.members[operator_class]);
        std::ranges::sort(ops);
        for (const OpId op : ops) {
            assert(landmark_indexes[op] == SIZE_MAX);
            landmark_indexes[op] = cut.index();
        }
        pending_.push_back(allocator.allocate(VariableKind::PendingLandmark));
    }
    // A false goal makes the landmark of its achievers pending again.
    const JaggedArray<Literal, CauseId> causes = index_causes(task);
    const auto get_landmark_index = [&](CauseId cause) {
        return landmark_indexes[get_operator(task, cause)];
    };
    for (const Literal goal : task.goal) {
        if (causes[goal].empty()) continue;
        const std::size_t index = get_landmark_index(causes[goal].front());
        if (index != SIZE_MAX && std::ranges::all_of(causes[goal], [&](CauseId cause) {
                return get_landmark_index(cause) == index;
            }))
            sink.add(Family::Landmark, current[goal], pending_[index]);
    }
    counts_ = add_unary_count(pending_, allocator.make_factory(VariableKind::LandmarkCount), sink);
}

void LandmarkCountClauses::add_step(ActionVariables actions, std::int32_t next_offset,
                                    ClauseSink& sink) const {
    for (const auto& [pending, ops] : std::views::zip(pending_, landmarks_))
        sink.add(Family::Landmark, ~pending, pending.shift_by(next_offset), actions.any_of<OpId>(ops));
    const auto capacity = static_cast<std::size_t>(capacity_);
    for (std::size_t k = capacity; k < counts_.size(); ++k)
        sink.add(Family::Landmark, ~counts_[k], counts_[k - capacity].shift_by(next_offset));
}

}  // namespace plansat
