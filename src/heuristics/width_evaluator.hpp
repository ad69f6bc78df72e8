// The evaluator of best-first width search (Lipovetzky and Geffner 2017): the novelty of a state among those
// with the same landmark count and the same number of reached relevant facts, which are the add effects of
// the last relaxed plan. It computes a relaxed plan only where the landmark count has decreased, so it is
// much faster than h^FF. Safe on every task. Path-dependent, and not admissible.
#pragma once

#include "analysis/relaxed_exploration.hpp"
#include "heuristics/evaluator.hpp"
#include "heuristics/landmark_count.hpp"
#include "heuristics/novelty.hpp"

namespace plansat {

enum class NoveltyRanking {
    FactsBeforePairs,  ///< novelty 1 precedes novelty 2
    FactsAsPairs,      ///< they tie, so the landmark count decides
};

/// An `EagerEvaluator`.
class WidthEvaluator {
public:
    /// The novelty, then the landmark count, then the depth.
    using Key = RankKey;
    using Edges = Arena<StateId, SearchEdge<StateId>>;

    WidthEvaluator(const RelaxedTask& relaxed, const LandmarkCounter& landmarks, NoveltyRanking ranking,
                   NoveltyTable table);

    Key evaluate_initial(const State& state, Work& work);
    ExpansionEvaluation prepare_expansion(StateId id, const Edges& edges, const State& state, Work& work);
    /// The parent of `id` must be the state of the last `prepare_expansion`.
    Key evaluate_successor(StateId id, const Edges& edges, const State& parent_state, const State& state,
                           Work& work);
    std::size_t get_byte_count() const;

private:
    using RelevantSetId = Id<struct RelevantSetTag>;
    struct StateData {
        RelevantSetId relevant_set{};  ///< set by `prepare_expansion`
        std::uint32_t depth = 0;
        std::uint32_t landmark_count = 0;
        std::uint32_t reached_count = 0;  ///< of the parent's relevant set; 0 where a new set starts

        NoveltyTable::PartitionKey get_partition() const {
            return NoveltyTable::make_partition_key(landmark_count, reached_count);
        }
    };

    /// Invalid for a dead end.
    RelevantSetId compute_relevant_set(const State& state, Work& work);
    void compute_unreached_facts(StateId id, const Edges& edges, Work& work);

    const Task& task_;
    const LandmarkCounter& landmarks_;
    NoveltyRanking ranking_;
    RelaxedExploration exploration_;
    NoveltyTable table_;
    Arena<StateId, StateData> data_;
    Arena<StateId, BitWord> statuses_;
    JaggedArray<RelevantSetId, Literal> relevant_sets_;
    State unreached_facts_;  ///< the relevant facts that the path to the expanded state has not added
    std::uint32_t min_landmark_count_ = std::numeric_limits<std::uint32_t>::max();
};

}  // namespace plansat
