#include "grounding/fact_table.hpp"

#include <algorithm>
#include <cassert>

#include "task/selection.hpp"
#include "task/simulator.hpp"
#include "util/checked_growth.hpp"

namespace plansat::grounding {

FactTable::FactTable(const Database& database, Task& task)
    : database_(database),
      task_(task),
      names_(std::make_shared<Names>()),
      word_index_(database.get_lifted_task()) {
    const pddl::LiftedTask& lifted = database.get_lifted_task();
    task.names = names_;
    WordIndex::append_words(lifted, *names_);

    facts_.resize(lifted.predicates.size());
    for (const pddl::PredicateId id : lifted.predicates.get_ids()) {
        if (database[id].is_static) continue;
        const pddl::Predicate& predicate = lifted.predicates[id];
        const TupleList& tuples = database[id].get_tuples();
        extend_checked(facts_[id], tuples.size());
        for (const TupleId tuple : tuples.get_sorted_ids(database.get_object_count())) {
            facts_[id][tuple] = add_fact(add_name(word_index_.get_word(id), tuples[tuple]),
                                         predicate.stratum ? FactKind::Derived : FactKind::Basic,
                                         predicate.stratum.value_or(0));
        }
        for (const TupleId tuple : predicate.initial.get_ids()) push_checked(initial_, facts_[id][tuple]);
    }
    first_auxiliary_index_ = task.facts.size();
}

NameId FactTable::add_name(WordId head, Tuple arguments) {
    names_->lists.push(head);
    for (const ObjectId object : arguments) names_->lists.push(WordIndex::get_word(object));
    return names_->lists.finish_row();
}

NameId FactTable::add_action_name(pddl::ActionId action, Tuple arguments) {
    return add_name(word_index_.get_word(action), arguments);
}

FactId FactTable::add_fact(NameId name, FactKind kind, std::uint32_t stratum) {
    assert(strata_.size() == task_.facts.size());
    push_checked(strata_, stratum);
    reserve_extra(task_.facts);
    return task_.facts.add({name, kind});
}

FactId FactTable::intern_constant_fact(const pddl::Atom& atom, const Binding& binding, bool value) {
    std::vector<ObjectId> arguments;
    arguments.reserve(atom.terms.size());
    for (const Term term : atom.terms) arguments.push_back(datalog::resolve_term(term, binding));
    reserve_entry(constant_facts_);
    FactId& fact = constant_facts_[{atom.predicate, arguments}];
    if (fact.is_valid()) return fact;
    const bool is_derived = database_.get_lifted_task().predicates[atom.predicate].stratum.has_value();
    fact = add_fact(add_name(word_index_.get_word(atom.predicate), arguments),
                    is_derived ? FactKind::Derived : FactKind::Basic, 0);
    push_checked(alternatives_, nullptr);
    if (value) push_checked(initial_, fact);
    return fact;
}

FactId FactTable::intern_auxiliary_fact(Alternatives alternatives) {
    if (const auto entry = auxiliary_facts_.find(&alternatives); entry != auxiliary_facts_.end())
        return entry->second;
    // The lowest valid stratum: a recursive axiom that reads the auxiliary fact must not be in a lower one.
    std::uint32_t stratum = 0;
    for (const std::vector<Literal>& alternative : alternatives) {
        check_limits(20);
        for (const Literal literal : alternative) {
            if (!task_.is_derived(literal.get_fact())) continue;
            stratum = std::max(stratum, strata_[literal.get_fact()] + (literal.is_positive() ? 0 : 1));
        }
    }
    const FactId fact = add_fact(NameId(), FactKind::Auxiliary, stratum);
    push_checked(alternatives_, std::make_unique<const Alternatives>(std::move(alternatives)));
    reserve_entry(auxiliary_facts_);
    auxiliary_facts_.emplace(alternatives_.back().get(), fact);
    return fact;
}

void FactTable::add_axiom(FactId head, std::span<const Literal> body) {
    assert(task_.is_derived(head));
    push_checked(heads_, head);
    bodies_.add(body);
}

void FactTable::add_auxiliary_axioms() {
    if (auxiliary_facts_.empty()) return;
    Flags<FactId> is_read(task_.facts.size());
    const auto mark_read = [&](std::span<const Literal> literals) {
        for (const Literal literal : literals) {
            check_limits(2);
            is_read[literal.get_fact()] = 1;
        }
    };
    mark_read(task_.goal);
    mark_read(task_.preconditions.get_values());
    mark_read(task_.effect_conditions.get_values());
    mark_read(bodies_.get_values());
    // An auxiliary fact depends only on facts with lower ids.
    for (std::size_t index = task_.facts.size(); index-- > first_auxiliary_index_;) {
        const Alternatives* alternatives = get_alternatives(make_positive(FactId(index)));
        if (alternatives == nullptr || !is_read[FactId(index)]) continue;
        for (const std::vector<Literal>& alternative : *alternatives) mark_read(alternative);
    }
    std::size_t count = 0;
    for (const FactId fact : IdRange<FactId>(first_auxiliary_index_, task_.facts.size())) {
        const Alternatives* alternatives = get_alternatives(make_positive(fact));
        if (alternatives == nullptr || !is_read[fact]) continue;
        task_.facts[fact].name = names_->add("or#" + std::to_string(++count));
        for (const std::vector<Literal>& alternative : *alternatives) add_axiom(fact, alternative);
    }
}

void FactTable::finish() {
    add_auxiliary_axioms();
    const std::size_t stratum_count = strata_.empty() ? 0 : *std::ranges::max_element(strata_) + 1;
    using StratumId = Id<struct StratumTag>;
    const auto by_stratum = JaggedArray<StratumId, AxiomId>::group_by(stratum_count, [&](const auto& emit) {
        for (const AxiomId axiom : heads_.get_ids()) emit(StratumId(strata_[heads_[axiom]]), axiom);
    });
    for (const AxiomId axiom : by_stratum.get_values()) {
        task_.add_axiom({heads_[axiom], strata_[heads_[axiom]]}, bodies_[axiom]);
    }
    task_.initial = State(task_.facts.size());
    for (const FactId fact : initial_) task_.initial.set(make_positive(fact));
    Simulator(task_).derive(task_.initial);
}

}  // namespace plansat::grounding
