// Invariant synthesis by guess, check and repair (Helmert 2009, "Concise finite-domain representations for
// PDDL planning tasks"). A candidate holds by induction if no action adds two of an instance's atoms, and
// each add comes with the delete of an atom of that instance that was true. An add without such a delete is
// repaired by taking in a predicate that the action does delete. Unlike in the paper, the search goes depth
// first, a part may count several columns, and the induction hypothesis is used to rule out double adds.
#include "grounding/invariants.hpp"

#include <algorithm>
#include <cassert>

#include "grounding/add_effects.hpp"
#include "util/bitset.hpp"
#include "util/checked_growth.hpp"

namespace plansat::grounding {
namespace {

/// The search is exponential in the worst case. This budget takes a few milliseconds, and suffices for lifted
/// domains.
constexpr std::int64_t base_step_budget = 100'000;
/// Keeps the search linear in the file size on domains that are already ground.
constexpr std::int64_t steps_per_add_effect = 60;
/// A step takes about as long as this many comparisons of two predicates.
constexpr std::size_t comparisons_per_step = 32;
/// One initial candidate may use the budget divided by this, so that it cannot starve the others.
constexpr std::int64_t candidate_budget_divisor = 8;
/// The search recurses once for each part, and must stay within a thread's stack.
constexpr std::size_t max_part_count = 2000;
/// Up to this arity, every subset of the columns is an initial candidate. Above it, at most one column is
/// counted.
constexpr std::size_t max_exhaustive_arity = 3;

using Invariant = std::vector<InvariantPart>;

std::vector<Columns> make_initial_columns(std::size_t arity) {
    std::vector<Columns> result{{}};
    for (std::uint32_t column = 0; column < arity; ++column) {
        std::vector<Columns> extended;
        for (Columns& columns : result) {
            if (arity <= max_exhaustive_arity || columns.size() == column) extended.push_back(columns);
            columns.push_back(column);
            extended.push_back(std::move(columns));
        }
        result = std::move(extended);
    }
    return result;
}

bool is_same_instance(const pddl::Atom& a, const Columns& first_columns, const pddl::Atom& b,
                      const Columns& second_columns) {
    assert(first_columns.size() == second_columns.size());
    return std::equal(first_columns.begin(), first_columns.end(), second_columns.begin(),
                      [&](std::uint32_t i, std::uint32_t j) { return a.terms[i] == b.terms[j]; });
}

class InvariantSearch {
public:
    InvariantSearch(const ActionSchemas& schemas, const Instances& instances, const Database& database)
        : database_(database),
          lifted_(database.get_lifted_task()),
          add_effects_(schemas, instances, lifted_),
          candidate_(lifted_.predicates.size()),
          is_covered_(lifted_.predicates.size()) {}

    std::vector<Invariant> find_invariants() {
        const std::int64_t budget =
            base_step_budget + steps_per_add_effect * static_cast<std::int64_t>(add_effects_.size());
        std::int64_t remaining_budget = budget;
        std::vector<pddl::PredicateId> postponed;
        const auto search_predicate = [&](pddl::PredicateId predicate) {
            for (Columns& columns : make_initial_columns(lifted_.predicates[predicate].parameters.size())) {
                const std::int64_t share = std::min(remaining_budget, budget / candidate_budget_divisor);
                remaining_steps_ = share;
                try_part({predicate, std::move(columns)}, 0, 0);
                remaining_budget -= share - remaining_steps_;
            }
        };
        // A predicate that is in an invariant already mostly leads to the same one again.
        for (const pddl::PredicateId id : lifted_.predicates.get_ids()) {
            if (database_[id].is_static || lifted_.predicates[id].stratum || database_[id].size() == 0)
                continue;
            is_covered_.test(id.index()) ? postponed.push_back(id) : search_predicate(id);
        }
        for (const pddl::PredicateId id : postponed) search_predicate(id);
        return std::move(invariants_);
    }

private:
    /// Charges one step, and returns whether the budget is exhausted.
    bool consume_step() {
        const auto step_count =
            1 + static_cast<std::int64_t>(add_effects_.take_comparison_count() / comparisons_per_step);
        check_limits(50 * step_count);
        remaining_steps_ -= step_count;
        return remaining_steps_ < 0;
    }

    /// Adds `part`, and resumes the check at `part_index` and `effect_index`. Earlier add effects stay
    /// balanced as the candidate grows.
    void try_part(InvariantPart part, std::size_t part_index, std::size_t effect_index) {
        if (consume_step() || candidate_.get_parts().size() == max_part_count) return;
        const std::size_t initial =
            part.parameters.empty() ? lifted_.predicates[part.predicate].initial.size() : 0;
        candidate_.push(std::move(part));
        initial_count_ += initial;
        reserve_entry(visited_hashes_);
        if (initial_count_ <= 1 && visited_hashes_.insert(candidate_.get_hash()).second &&
            !is_trivially_too_heavy()) {
            check_candidate(part_index, effect_index);
        }
        initial_count_ -= initial;
        candidate_.pop();
    }

    /// A quick test of the newest part: some action always adds an atom of it and one of another part.
    bool is_trivially_too_heavy() {
        const InvariantPart& part = candidate_.get_parts().back();
        for (const AddEffectId id : add_effects_.get_by_predicate(part.predicate)) {
            if (consume_step()) return true;
            for (const AddEffectId sibling : add_effects_.get_siblings(id)) {
                const pddl::Atom& atom = add_effects_[sibling].effect->atom;
                const InvariantPart* other = candidate_.find(atom.predicate);
                if (other != nullptr && other != &part &&
                    add_effects_[sibling].context == add_effects_[id].context &&
                    is_same_instance(add_effects_[id].effect->atom, part.parameters, atom,
                                     other->parameters)) {
                    return true;
                }
            }
        }
        return false;
    }

    void check_candidate(std::size_t part_index, std::size_t effect_index) {
        for (; part_index < candidate_.get_parts().size(); ++part_index, effect_index = 0) {
            const std::span<const AddEffectId> add_effect_ids =
                add_effects_.get_by_predicate(candidate_.get_parts()[part_index].predicate);
            for (; effect_index < add_effect_ids.size(); ++effect_index) {
                if (consume_step()) return;
                const AddEffectId add_effect = add_effect_ids[effect_index];
                if (!is_balanced(add_effect)) {
                    for (InvariantPart& part : compute_refinements(add_effect))
                        try_part(std::move(part), part_index, effect_index);
                    return;
                }
                if (is_too_heavy(add_effect)) return;
            }
        }
        invariants_.push_back(candidate_.get_parts());
        for (const InvariantPart& part : candidate_.get_parts()) is_covered_.set(part.predicate.index());
    }

    bool is_balanced(AddEffectId add_effect) {
        const pddl::Atom& added = add_effects_[add_effect].effect->atom;
        const Columns& columns = candidate_.find(added.predicate)->parameters;
        for (const pddl::Atom* atom : add_effects_.get_consumed_atoms(add_effect)) {
            const InvariantPart* part = candidate_.find(atom->predicate);
            if (part != nullptr && is_same_instance(added, columns, *atom, part->parameters)) return true;
        }
        return add_effects_.is_redundant_add(add_effect);
    }

    /// Tests each pair of add effects at the later of the two, when both are known to be balanced.
    bool is_too_heavy(AddEffectId add_effect) {
        const InvariantPart* own_part = candidate_.find(add_effects_[add_effect].effect->atom.predicate);
        for (const AddEffectId sibling : add_effects_.get_siblings(add_effect)) {
            const InvariantPart* other = candidate_.find(add_effects_[sibling].effect->atom.predicate);
            if (other == nullptr || other > own_part || (other == own_part && sibling > add_effect)) continue;
            if (consume_step() || add_effects_.may_add_two_atoms(sibling, add_effect, candidate_))
                return true;
        }
        return false;
    }

    /// The new parts that would balance `add_effect`.
    std::vector<InvariantPart> compute_refinements(AddEffectId add_effect) {
        const pddl::Atom& added = add_effects_[add_effect].effect->atom;
        std::vector<InvariantPart> result;
        for (const pddl::Atom* atom : add_effects_.get_consumed_atoms(add_effect)) {
            if (candidate_.find(atom->predicate) != nullptr) continue;
            InvariantPart part{atom->predicate, {}};
            add_column_mappings(added, *atom, part, result);
        }
        return result;
    }

    void add_column_mappings(const pddl::Atom& added, const pddl::Atom& deleted, InvariantPart& part,
                             std::vector<InvariantPart>& out) {
        if (consume_step()) return;
        const Columns& added_columns = candidate_.find(added.predicate)->parameters;
        Columns& mapped_columns = part.parameters;
        if (mapped_columns.size() == added_columns.size()) {
            out.push_back(part);
            return;
        }
        for (std::uint32_t column = 0; column < deleted.terms.size(); ++column) {
            if (deleted.terms[column] != added.terms[added_columns[mapped_columns.size()]]) continue;
            if (std::ranges::contains(mapped_columns, column)) continue;
            mapped_columns.push_back(column);
            add_column_mappings(added, deleted, part, out);
            mapped_columns.pop_back();
        }
    }

    const Database& database_;
    const pddl::LiftedTask& lifted_;
    AddEffectIndex add_effects_;
    InvariantCandidate candidate_;
    std::size_t initial_count_ = 0;  ///< the true atoms of a candidate without parameters
    std::int64_t remaining_steps_ = 0;
    HashSet<std::size_t> visited_hashes_;
    Bitset is_covered_;
    std::vector<Invariant> invariants_;
};

/// An instance is a mutex group if it starts with at most one true atom.
void add_instances(const Invariant& invariant, const Database& database, const FactTable& facts,
                   JaggedArray<GroupId, FactId>& groups) {
    struct Instance {
        std::vector<FactId> facts;
        std::size_t initial_count = 0;
    };
    const std::size_t parameter_count = invariant.front().parameters.size();
    if (invariant.size() == 1 &&
        parameter_count == database[invariant.front().predicate].get_tuples().get_arity())
        return;
    TupleSet keys(parameter_count, database.get_object_count());
    IdVector<TupleId, Instance> instances;
    for (const InvariantPart& part : invariant) {
        const TupleList& tuples = database[part.predicate].get_tuples();
        for (const TupleId tuple : tuples.get_ids()) {
            const auto [key, is_new] = keys.insert(Projection{tuples[tuple], part.parameters});
            check_limits();
            if (is_new) push_checked(instances, {});
            push_checked(instances[key].facts, facts.get_fact(part.predicate, tuple));
            if (tuple.index() < database.get_lifted_task().predicates[part.predicate].initial.size()) {
                ++instances[key].initial_count;
            }
        }
    }
    for (Instance& instance : instances) {
        if (instance.initial_count > 1 || instance.facts.size() < 2) continue;
        std::ranges::sort(instance.facts, [](FactId remaining_budget, FactId right) {
            check_limits(5);
            return remaining_budget < right;
        });
        groups.add(instance.facts);
    }
}

}  // namespace

JaggedArray<GroupId, FactId> find_mutex_groups(const ActionSchemas& schemas, const Instances& instances,
                                               const Database& database, const FactTable& facts) {
    JaggedArray<GroupId, FactId> groups;
    for (const Invariant& invariant : InvariantSearch(schemas, instances, database).find_invariants()) {
        add_instances(invariant, database, facts, groups);
    }
    return groups;
}

}  // namespace plansat::grounding
