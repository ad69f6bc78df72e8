#include "heuristics/width_evaluator.hpp"

#include <algorithm>
#include <cassert>

namespace plansat {

WidthEvaluator::WidthEvaluator(const RelaxedTask& relaxed, const LandmarkCounter& landmarks,
                               NoveltyRanking ranking, NoveltyTable table)
    : task_(relaxed.task),
      landmarks_(landmarks),
      ranking_(ranking),
      exploration_(relaxed),
      table_(std::move(table)),
      statuses_(landmarks.get_status_word_count()),
      unreached_facts_(task_.facts.size()) {
    exploration_.set_costs([](OpId) { return 1; });
}

std::size_t WidthEvaluator::get_byte_count() const {
    return data_.get_byte_count() + statuses_.get_byte_count() + table_.get_byte_count() +
           2 * relevant_sets_.get_values().size_bytes();
}

RankKey WidthEvaluator::evaluate_initial(const State& state, Work& work) {
    assert(data_.size() == 0);
    const LandmarkCounter::Status status = statuses_.get_row(statuses_.add());
    landmarks_.initialize_status(state, status);
    data_.add({.landmark_count = landmarks_.count_future_landmarks(state, status, work)});
    return {};
}

ExpansionEvaluation WidthEvaluator::prepare_expansion(StateId id, const Edges& edges, const State& state,
                                                      Work& work) {
    StateData& data = data_[id];
    const StateId parent = edges[id].parent;
    const bool needs_new_set = !parent.is_valid() || data.landmark_count < data_[parent].landmark_count;
    data.relevant_set = needs_new_set ? compute_relevant_set(state, work) : data_[parent].relevant_set;
    if (!data.relevant_set.is_valid()) return {.is_evaluated = true, .is_dead_end = true};

    compute_unreached_facts(id, edges, work);
    const bool is_progress = data.landmark_count < min_landmark_count_;
    if (is_progress) min_landmark_count_ = data.landmark_count;
    return {.is_evaluated = needs_new_set, .is_progress = is_progress};
}

WidthEvaluator::RelevantSetId WidthEvaluator::compute_relevant_set(const State& state, Work& work) {
    const Work previous_work = exploration_.get_work();
    RelevantSetId relevant_set;
    if (exploration_.explore(state, task_.goal) != unreachable) {
        for (const OpId op : exploration_.extract_relaxed_plan(task_.goal)) {
            for (const Literal literal : task_.effects[op]) {
                if (literal.is_positive() && !state.holds(literal)) relevant_sets_.push(literal);
            }
        }
        relevant_set = relevant_sets_.finish_row();
    }
    work += exploration_.get_work() - previous_work;
    return relevant_set;
}

void WidthEvaluator::compute_unreached_facts(StateId id, const Edges& edges, Work& work) {
    const std::span<const Literal> relevant_facts = relevant_sets_[data_[id].relevant_set];
    std::ranges::fill(unreached_facts_.get_words(), 0);
    for (const Literal literal : relevant_facts) unreached_facts_.set(literal);
    work += static_cast<Work>(2 * relevant_facts.size());
    for (StateId ancestor = id; data_[ancestor].reached_count != 0; ancestor = edges[ancestor].parent) {
        for (const Literal literal : task_.effects[edges[ancestor].op]) {
            if (literal.is_positive()) unreached_facts_.set(~literal);
        }
        work += 15;
    }
}

RankKey WidthEvaluator::evaluate_successor(StateId id, const Edges& edges, const State& parent_state,
                                           const State& state, Work& work) {
    assert(id.index() == data_.size());
    const auto [parent, op] = edges[id];
    const StateData& parent_data = data_[parent];
    const LandmarkCounter::Status status = statuses_.get_row(statuses_.add());
    std::ranges::copy(statuses_.get_row(parent), status.begin());
    landmarks_.progress_status(parent_state, state, status);

    StateData data{.depth = parent_data.depth + 1,
                   .landmark_count = landmarks_.count_future_landmarks(state, status, work)};
    if (data.landmark_count >= parent_data.landmark_count) {
        data.reached_count = parent_data.reached_count;
        for (const Literal literal : task_.effects[op]) {
            data.reached_count += literal.is_positive() && unreached_facts_.holds(literal) ? 1 : 0;
        }
    }
    data_.add(data);

    // The initial state is not in the novelty table.
    const bool shares_partition =
        parent_data.depth != 0 && data.get_partition() == parent_data.get_partition();
    const int novelty =
        table_.record_state(data.get_partition(), state, shares_partition ? &parent_state : nullptr, work);
    const int rank = ranking_ == NoveltyRanking::FactsAsPairs ? std::max(novelty, 2) : novelty;
    return {pack_ranks(rank, data.landmark_count), data.depth};
}

}  // namespace plansat
