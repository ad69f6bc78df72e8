#pragma once

#include <memory>
#include <vector>

#include "grounding/schema.hpp"
#include "grounding/word_index.hpp"
#include "task/task.hpp"

namespace plansat::grounding {

/// A disjunction of conjunctions.
using Alternatives = std::vector<std::vector<Literal>>;

/// Creates the facts of a task and their names: one for each reachable atom that is not static, in
/// lexicographic order, followed by the auxiliary and constant facts.
class FactTable {
public:
    FactTable(const Database& database, Task& task);

    /// Returns an invalid id for an atom that is never true.
    FactId find(const pddl::Atom& atom, const Binding& binding) const {
        const TupleId tuple = database_[atom.predicate].find(BoundTerms{atom.terms, binding});
        return tuple.is_valid() ? facts_[atom.predicate][tuple] : FactId();
    }
    FactId get_fact(pddl::PredicateId predicate, TupleId tuple) const { return facts_[predicate][tuple]; }

    /// A fact for an atom that is static or never true, so that a goal can name it.
    FactId intern_constant_fact(const pddl::Atom& atom, const Binding& binding, bool value);
    /// The fact that holds where one of the alternatives does.
    FactId intern_auxiliary_fact(Alternatives alternatives);
    /// Null unless `literal` is on an auxiliary fact.
    const Alternatives* get_alternatives(Literal literal) const {
        return literal.get_fact().index() < first_auxiliary_index_
                   ? nullptr
                   : alternatives_[literal.get_fact().index() - first_auxiliary_index_].get();
    }

    void add_axiom(FactId head, std::span<const Literal> body);
    NameId add_action_name(pddl::ActionId action, Tuple arguments);
    void reserve_names(std::size_t name_count, std::size_t word_count) {
        names_->lists.reserve(names_->lists.size() + name_count,
                              names_->lists.get_values().size() + word_count);
    }
    NameId get_next_name_id() const { return NameId(names_->lists.size()); }

    /// Adds the axioms and the initial state to the task. Auxiliary facts that nothing reads get no axioms.
    void finish();

private:
    struct PointeeHash {
        std::size_t operator()(const Alternatives* key) const { return boost::hash<Alternatives>()(*key); }
    };
    struct PointeeEqual {
        bool operator()(const Alternatives* left, const Alternatives* right) const { return *left == *right; }
    };

    NameId add_name(WordId head, Tuple arguments);
    FactId add_fact(NameId name, FactKind kind, std::uint32_t stratum);
    void add_auxiliary_axioms();

    const Database& database_;
    Task& task_;
    std::shared_ptr<Names> names_;
    WordIndex word_index_;
    IdVector<pddl::PredicateId, IdVector<TupleId, FactId>> facts_;
    IdVector<FactId, std::uint32_t> strata_;
    std::vector<FactId> initial_;

    std::size_t first_auxiliary_index_ = 0;
    std::vector<std::unique_ptr<const Alternatives>> alternatives_;
    /// The keys point into `alternatives_`.
    HashMap<const Alternatives*, FactId, PointeeHash, PointeeEqual> auxiliary_facts_;
    HashMap<std::pair<pddl::PredicateId, std::vector<ObjectId>>, FactId> constant_facts_;

    IdVector<AxiomId, FactId> heads_;
    JaggedArray<AxiomId, Literal> bodies_;
};

}  // namespace plansat::grounding
