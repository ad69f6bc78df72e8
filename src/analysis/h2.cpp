#include "analysis/h2.hpp"

namespace plansat {
namespace {

/// The matrix of this many literals takes 128 MB.
constexpr std::size_t max_mutex_node_count = 32'768;
/// Each new pair costs a write to another row, which is usually a cache miss.
constexpr Work work_per_pair = 2;

}  // namespace

class Mutexes::Fixpoint {
public:
    Fixpoint(const Task& task, Mutexes& result)
        : task_(task),
          mutexes_(result),
          changed_at_(result.literals_.size(), 1),
          visited_at_(task.operators.size(), 0),
          successor_row_(result.literals_.size()) {
        for (const NodeId node : mutexes_.literals_.get_ids()) {
            if (task.initial.holds(mutexes_.literals_[node])) mutexes_.reached_.set(node.index());
        }
        for (const NodeId node : mutexes_.literals_.get_ids()) {
            if (task.initial.holds(mutexes_.literals_[node]))
                std::ranges::copy(mutexes_.reached_.get_words(), get_row(node).begin());
        }
    }

    bool compute_fixpoint(Work budget) {
        // Passes alternate their direction, so that a chain of operators in either order takes one pass.
        const std::size_t operator_count = task_.operators.size();
        for (bool is_forward = true;; is_forward = !is_forward) {
            const std::uint32_t timestamp_before = timestamp_;
            for (std::size_t i = 0; i < operator_count; ++i) {
                const Work work_before = mutexes_.work_;
                visit_operator(OpId(is_forward ? i : operator_count - 1 - i));
                check_limits(mutexes_.work_ - work_before);
                if (mutexes_.work_ > budget) return false;
            }
            if (timestamp_ == timestamp_before) return true;
        }
    }

private:
    std::span<BitWord> get_row(NodeId node) { return mutexes_.reachable_pairs_.get_row(node.index()); }

    void visit_operator(OpId op) {
        mutexes_.work_ += 6;
        precondition_nodes_.clear();
        std::uint32_t last_change = 0;
        for (const Literal literal : task_.preconditions[op]) {
            const NodeId node = mutexes_.node_ids_[literal];
            if (!node.is_valid()) continue;
            if (!mutexes_.reached_.test(node.index())) return;
            precondition_nodes_.push_back(node);
            last_change = std::max(last_change, changed_at_[node]);
        }
        if ((precondition_nodes_.empty() ? timestamp_ : last_change) <= visited_at_[op]) return;
        visited_at_[op] = timestamp_;
        if (!mutexes_.applicable_.test(op.index()) && !are_preconditions_compatible()) return;
        mutexes_.applicable_.set(op.index());
        apply_operator(op);
    }

    bool are_preconditions_compatible() {
        for (std::size_t i = 0; i < precondition_nodes_.size(); ++i) {
            mutexes_.work_ += static_cast<Work>(i);
            for (std::size_t j = 0; j < i; ++j) {
                if (!mutexes_.reachable_pairs_.test(precondition_nodes_[i].index(),
                                                    precondition_nodes_[j].index()))
                    return false;
            }
        }
        return true;
    }

    /// A conditional effect counts as an add effect, and never as a delete effect.
    void apply_operator(OpId op) {
        successor_row_ = mutexes_.reached_;
        for (const NodeId precondition : precondition_nodes_)
            BitMatrix::intersect(successor_row_.get_words(), get_row(precondition));
        added_nodes_.clear();
        for (const Literal effect : task_.effects[op]) {
            if (mutexes_.node_ids_[~effect].is_valid())
                successor_row_.reset(mutexes_.node_ids_[~effect].index());
            if (mutexes_.node_ids_[effect].is_valid()) added_nodes_.push_back(mutexes_.node_ids_[effect]);
        }
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            const NodeId node = mutexes_.node_ids_[task_.conditional_effects[effect].result];
            if (node.is_valid()) added_nodes_.push_back(node);
        }
        for (const NodeId added_node : added_nodes_) successor_row_.set(added_node.index());
        for (const NodeId added_node : added_nodes_) add_pairs(added_node);
        mutexes_.work_ += 20 + static_cast<Work>((precondition_nodes_.size() + 2 * added_nodes_.size() + 1) *
                                                 (successor_row_.get_words().size() + 8) / 3);
    }

    void add_pairs(NodeId added_node) {
        const std::span<BitWord> target = get_row(added_node);
        const std::span<const BitWord> source = successor_row_.get_words();
        if (BitMatrix::is_subset(source, target)) return;
        changed_at_[added_node] = ++timestamp_;
        mutexes_.reached_.set(added_node.index());
        for (std::size_t w = 0; w < source.size(); ++w) {
            for_each_bit(source[w] & ~target[w], bits_per_word * w, [&](std::size_t other_node) {
                mutexes_.reachable_pairs_.set_symmetric(added_node.index(), other_node);
                changed_at_[NodeId(other_node)] = timestamp_;
                mutexes_.work_ += work_per_pair;
            });
        }
    }

    const Task& task_;
    Mutexes& mutexes_;
    std::uint32_t timestamp_ = 1;
    IdVector<NodeId, std::uint32_t> changed_at_;
    IdVector<OpId, std::uint32_t> visited_at_;
    std::vector<NodeId> precondition_nodes_;
    std::vector<NodeId> added_nodes_;
    Bitset successor_row_;  ///< the literals that can hold after the operator
};

std::optional<Mutexes> Mutexes::compute(const Task& task, Work budget) {
    Bitset in_condition(task.get_literal_count());
    for (const Literal literal : task.preconditions.get_values()) in_condition.set(literal.index());
    for (const Literal literal : task.goal) in_condition.set(literal.index());

    Mutexes result;
    result.node_ids_.resize(task.get_literal_count());
    for (const Literal literal : task.get_literals()) {
        if (!task.is_derived(literal.get_fact()) &&
            (literal.is_positive() || in_condition.test(literal.index()))) {
            result.node_ids_[literal] = result.literals_.add(literal);
        }
    }
    const std::size_t node_count = result.literals_.size();
    if (node_count > max_mutex_node_count || static_cast<Work>(node_count * node_count / 8) > budget)
        return std::nullopt;
    result.reachable_pairs_ = BitMatrix(node_count);
    result.reached_ = Bitset(node_count);
    result.applicable_ = Bitset(task.operators.size());
    if (!Fixpoint(task, result).compute_fixpoint(budget)) return std::nullopt;
    return result;
}

std::optional<std::pair<Literal, Literal>> Mutexes::find_conflict(std::span<const Literal> literals) const {
    for (const Literal literal : literals) {
        if (!is_reachable(literal)) return std::pair(literal, literal);
    }
    Bitset members(literals_.size());
    for (const Literal literal : literals) {
        if (node_ids_[literal].is_valid()) members.set(node_ids_[literal].index());
    }
    for (std::size_t i = 0; i < literals.size(); ++i) {
        const NodeId node = node_ids_[literals[i]];
        if (!node.is_valid() ||
            BitMatrix::is_subset(members.get_words(), reachable_pairs_.get_row(node.index())))
            continue;
        for (std::size_t j = i + 1; j < literals.size(); ++j) {
            if (are_mutex(literals[i], literals[j])) return std::pair(literals[i], literals[j]);
        }
    }
    return std::nullopt;
}

BitMatrix Mutexes::build_exclusion_matrix() const {
    BitMatrix matrix(literals_.size());
    reached_.for_each_bit([&](std::size_t node) {
        check_limits(static_cast<Work>(matrix.get_row_word_count()));
        const std::span<BitWord> row = matrix.get_row(node);
        for (std::size_t w = 0; w < row.size(); ++w)
            row[w] = reached_.get_words()[w] & ~reachable_pairs_.get_row(node)[w];
        const NodeId negation = node_ids_[~literals_[NodeId(node)]];
        if (negation.is_valid()) BitSpan(row).reset(negation.index());
    });
    return matrix;
}

std::vector<Literal> Mutexes::list_mutex_literals(Literal literal) const {
    std::vector<Literal> result;
    if (!node_ids_[literal].is_valid() || !is_reachable(literal)) return result;
    const std::span<const BitWord> row = reachable_pairs_.get_row(node_ids_[literal].index());
    for (std::size_t w = 0; w < row.size(); ++w) {
        for_each_bit(reached_.get_words()[w] & ~row[w], bits_per_word * w, [&](std::size_t other_node) {
            if (literals_[NodeId(other_node)] != ~literal) result.push_back(literals_[NodeId(other_node)]);
        });
    }
    return result;
}

}  // namespace plansat
