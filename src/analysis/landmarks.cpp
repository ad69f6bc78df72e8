#include "analysis/landmarks.hpp"

#include <cassert>
#include <optional>

#include "analysis/reasonable_orderings.hpp"
#include "analysis/relaxed_exploration.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

// Labels and orderings can be quadratic in the task. Each of the three passes (labels, natural orderings,
// reasonable orderings) is limited to a base budget plus a multiple of the relaxed task's size.
constexpr Work pass_base_budget = 10 * work_per_millisecond;
constexpr Work pass_budget_per_atom = 400;
constexpr Work work_per_label_word = 4;  ///< mostly page faults
constexpr Work work_per_natural_ordering = 10;

/// The label of each atom: the candidates that every relaxed plan for it achieves.
class LandmarkLabels {
public:
    LandmarkLabels(const RelaxedTask& relaxed, const State& state, std::span<const AtomId> candidates)
        : relaxed_(relaxed),
          label_word_count_(candidates.size() / bits_per_word + 1),
          candidate_indexes_(relaxed.atom_count, no_index),
          reached_(relaxed.atom_count),
          missing_counts_(relaxed.owners.size()),
          queued_(relaxed.owners.size()),
          condition_label_(label_word_count_) {
        check_allocation(relaxed.atom_count * label_word_count_ * sizeof(BitWord));
        words_.resize(relaxed.atom_count * label_word_count_);
        for (std::uint32_t bit = 0; bit < candidates.size(); ++bit) candidate_indexes_[candidates[bit]] = bit;
        for (const RelaxedId action : missing_counts_.get_ids()) {
            missing_counts_[action] = static_cast<std::uint8_t>(relaxed.conditions[action].size());
        }
        relaxed.for_each_atom(state, [&](AtomId atom) { enqueue_consumers(atom); });
    }

    /// Returns whether the fixpoint was reached within `budget`; otherwise the labels are invalid.
    bool propagate_labels(Work& work, Work budget) {
        std::vector<RelaxedId> round;
        while (!queue_.empty()) {
            round.clear();
            round.swap(queue_);
            for (const RelaxedId action : round) {
                apply_action(action);
                const std::size_t atom_count =
                    relaxed_.conditions[action].size() + relaxed_.results[action].size();
                const auto action_work = static_cast<Work>(atom_count * (8 + label_word_count_ / 2));
                check_limits(action_work);
                work += action_work;
                if (work > budget) return false;
            }
        }
        return true;
    }

    bool label_contains(AtomId atom, AtomId candidate) const {
        const std::uint32_t bit = candidate_indexes_[candidate];
        return bit != no_index && get_label(atom).test(bit);
    }

    std::size_t count_candidates(AtomId atom) const { return get_label(atom).count(); }

    /// Visits the index of each candidate in the label of `atom`.
    template <class Visit>
    void for_each_candidate(AtomId atom, const Visit& visit) const {
        get_label(atom).for_each_bit(visit);
    }

private:
    static constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

    ConstBitSpan get_label(AtomId atom) const {
        return ConstBitSpan(std::span(&words_[atom.index() * label_word_count_], label_word_count_));
    }

    void enqueue_consumers(AtomId atom) {
        const bool is_first = std::exchange(reached_[atom], 1) == 0;
        for (const RelaxedId action : relaxed_.precondition_of[atom]) {
            if (is_first) --missing_counts_[action];
            if (missing_counts_[action] == 0 && std::exchange(queued_[action], 1) == 0)
                queue_.push_back(action);
        }
    }

    void apply_action(RelaxedId action) {
        queued_[action] = 0;
        std::ranges::fill(condition_label_, 0);
        for (const AtomId atom : relaxed_.conditions[action]) {
            const BitWord* label = &words_[atom.index() * label_word_count_];
            for (std::size_t i = 0; i < label_word_count_; ++i) condition_label_[i] |= label[i];
        }
        for (const AtomId atom : relaxed_.results[action]) {
            if (intersect_label(atom)) enqueue_consumers(atom);
        }
    }

    /// Intersects the label of `atom` with `condition_label_`, keeping the atom's own bit. Returns whether it
    /// changed.
    bool intersect_label(AtomId atom) {
        const std::span<BitWord> words(&words_[atom.index() * label_word_count_], label_word_count_);
        BitSpan label(words);
        const std::uint32_t bit = candidate_indexes_[atom];
        const bool is_first = reached_[atom] == 0;
        const bool has_own_bit = bit != no_index && (is_first || label.test(bit));
        if (has_own_bit) label.reset(bit);
        BitWord removed_bits = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            removed_bits |= words[i] & ~condition_label_[i];
            words[i] = is_first ? condition_label_[i] : words[i] & condition_label_[i];
        }
        if (has_own_bit) label.set(bit);
        return is_first || removed_bits != 0;
    }

    const RelaxedTask& relaxed_;
    std::size_t label_word_count_;
    IdVector<AtomId, std::uint32_t> candidate_indexes_;
    IdVector<AtomId, std::uint8_t> reached_;
    IdVector<RelaxedId, std::uint8_t> missing_counts_;
    IdVector<RelaxedId, std::uint8_t> queued_;
    std::vector<RelaxedId> queue_;
    std::vector<BitWord> words_;
    std::vector<BitWord> condition_label_;
};

void intersect_atoms(std::optional<std::vector<AtomId>>& common, std::span<const AtomId> atoms) {
    if (!common) common.emplace(std::from_range, atoms);
    std::erase_if(*common, [&](AtomId atom) { return !std::ranges::contains(atoms, atom); });
}

class LandmarkFinder {
public:
    LandmarkFinder(const RelaxedTask& relaxed, const State& state, std::span<const Literal> goal)
        : relaxed_(relaxed),
          state_(state),
          goal_(goal),
          exploration_(relaxed),
          achievers_(relaxed.index_achievers()),
          is_landmark_(relaxed.atom_count),
          necessary_atoms_(relaxed.atom_count) {}

    Landmarks find_landmarks(Work budget) {
        exploration_.set_costs([](OpId) { return 1; });
        if (exploration_.explore(state_, goal_, Combine::Max, Extent::Fixpoint) == unreachable) return {};
        result_.work = 4 * exploration_.get_work();
        const std::size_t size =
            relaxed_.conditions.get_values().size() + relaxed_.results.get_values().size();
        pass_budget_ = std::min(budget, pass_base_budget + pass_budget_per_atom * static_cast<Work>(size));
        compute_labels();
        for (const Literal literal : goal_) {
            if (relaxed_.tracks(literal)) add_landmark(RelaxedTask::get_atom(literal));
        }
        for (std::size_t i = 0; i < atoms_.size(); ++i) expand_landmark(atoms_[i]);
        build_result();
        return std::move(result_);
    }

private:
    /// Keeps the labels within 128 MiB.
    static constexpr std::size_t max_label_bits = std::size_t{1} << 30U;

    /// Every landmark is a condition in every relaxed plan, so one plan names all candidates.
    void compute_labels() {
        IdVector<AtomId, std::uint8_t> seen(relaxed_.atom_count);
        const auto add_candidate = [&](AtomId atom) {
            if (exploration_.get_supporter(atom).is_valid() && std::exchange(seen[atom], 1) == 0) {
                candidates_.push_back(atom);
            }
        };
        for (const Literal literal : goal_) {
            if (relaxed_.tracks(literal)) add_candidate(RelaxedTask::get_atom(literal));
        }
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            for (const AtomId atom : relaxed_.conditions[exploration_.get_supporter(candidates_[i])])
                add_candidate(atom);
        }
        const std::size_t bit_count = candidates_.size() * relaxed_.atom_count;
        Work work = work_per_label_word * static_cast<Work>(bit_count / bits_per_word);
        if (bit_count > max_label_bits || work > pass_budget_) return;
        labels_.emplace(relaxed_, state_, candidates_);
        if (!labels_->propagate_labels(work, pass_budget_) || estimate_natural_work() > pass_budget_)
            labels_.reset();
        result_.work += work;
    }

    /// An upper bound on the cost of listing the natural orderings.
    Work estimate_natural_work() const {
        std::size_t ordering_count = 0;
        for (const AtomId atom : candidates_) ordering_count += labels_.value().count_candidates(atom);
        return work_per_natural_ordering * static_cast<Work>(ordering_count);
    }

    void add_landmark(AtomId atom) {
        if (std::exchange(is_landmark_[atom], 1) == 0) atoms_.push_back(atom);
    }

    bool can_be_first_achiever(RelaxedId action, AtomId atom) const {
        return exploration_.get_cost(action) != unreachable &&
               !(labels_ && std::ranges::any_of(relaxed_.conditions[action], [&](AtomId condition) {
                     return labels_->label_contains(condition, atom);
                 }));
    }

    void expand_landmark(AtomId atom) {
        if (!exploration_.get_supporter(atom).is_valid()) return;
        if (labels_)
            labels_->for_each_candidate(atom, [&](std::size_t index) { add_landmark(candidates_[index]); });
        std::optional<std::vector<AtomId>> common;
        for (const RelaxedId action : achievers_[atom]) {
            if (can_be_first_achiever(action, atom)) intersect_atoms(common, relaxed_.conditions[action]);
        }
        const auto achiever_work = static_cast<Work>(20 * achievers_[atom].size());
        check_limits(50 + achiever_work);
        result_.work += achiever_work;
        if (common) necessary_atoms_[atom] = std::move(*common);
        for (const AtomId predecessor : necessary_atoms_[atom]) add_landmark(predecessor);
    }

    /// Appends the necessary predecessors of `atom` to the current row, replacing conjunctions by their
    /// parts.
    void push_necessary_predecessors(AtomId atom, const IdVector<AtomId, LandmarkId>& landmark_ids) {
        for (const AtomId predecessor : necessary_atoms_[atom]) {
            landmark_ids[predecessor].is_valid() ? result_.necessary.push(landmark_ids[predecessor])
                                                 : push_necessary_predecessors(predecessor, landmark_ids);
        }
    }

    void build_result() {
        assert(result_.literals.empty());
        std::erase_if(atoms_, [&](AtomId atom) { return !relaxed_.is_literal(atom); });
        std::ranges::stable_sort(atoms_, {}, [&](AtomId atom) {
            const Literal literal(atom.index());
            return std::pair(!state_.holds(literal), exploration_.get_cost(literal));
        });
        IdVector<AtomId, LandmarkId> landmark_ids(relaxed_.atom_count);
        for (const AtomId atom : atoms_) landmark_ids[atom] = result_.literals.add(Literal(atom.index()));
        result_.is_goal.resize(atoms_.size());
        for (const Literal literal : goal_) {
            if (relaxed_.tracks(literal)) result_.is_goal[landmark_ids[RelaxedTask::get_atom(literal)]] = 1;
        }
        for (const AtomId atom : atoms_) {
            push_necessary_predecessors(atom, landmark_ids);
            result_.necessary.finish_row();
            const auto push_earlier = [&](std::size_t index) {
                const AtomId earlier = candidates_[index];
                if (earlier != atom && landmark_ids[earlier].is_valid())
                    result_.natural.push(landmark_ids[earlier]);
            };
            if (labels_) labels_->for_each_candidate(atom, push_earlier);
            result_.natural.finish_row();
        }
        result_.work += work_per_natural_ordering * static_cast<Work>(result_.natural.get_values().size());
        result_.reasonable =
            compute_reasonable_orderings(relaxed_, achievers_, state_, result_, pass_budget_, result_.work);
    }

    const RelaxedTask& relaxed_;
    const State& state_;
    std::span<const Literal> goal_;
    RelaxedExploration exploration_;
    JaggedArray<AtomId, RelaxedId> achievers_;
    std::vector<AtomId> candidates_;
    std::optional<LandmarkLabels> labels_;
    IdVector<AtomId, std::uint8_t> is_landmark_;
    std::vector<AtomId> atoms_;
    IdVector<AtomId, std::vector<AtomId>> necessary_atoms_;
    Work pass_budget_ = 0;
    Landmarks result_;
};

}  // namespace

Landmarks find_landmarks(const RelaxedTask& relaxed, const State& state, std::span<const Literal> goal,
                         Work budget) {
    return LandmarkFinder(relaxed, state, goal).find_landmarks(budget);
}

}  // namespace plansat
