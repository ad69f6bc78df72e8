#pragma once

#include <cassert>

#include "pddl/lifted_task.hpp"
#include "task/names.hpp"
#include "util/checked_growth.hpp"

namespace plansat::grounding {

/// The words of a grounded task: the objects, then the predicates, then the actions. The name of a fact or
/// an operator is its predicate or action, then its arguments.
class WordIndex {
public:
    explicit WordIndex(const pddl::LiftedTask& lifted)
        : first_predicate_(lifted.objects.size()),
          first_action_(first_predicate_ + lifted.predicates.size()) {}

    static void append_words(const pddl::LiftedTask& lifted, Names& names) {
        assert(names.words.empty());
        reserve_extra(names.words, lifted.objects.size() + lifted.predicates.size() + lifted.actions.size());
        const auto add_word = [&](const std::string& text) {
            check_limits();
            names.words.push_back(text);
        };
        for (const pddl::Object& object : lifted.objects) add_word(object.name);
        for (const pddl::Predicate& predicate : lifted.predicates) add_word(predicate.name);
        for (const pddl::Action& action : lifted.actions) add_word(action.name);
    }

    static WordId get_word(pddl::ObjectId object) { return WordId(object.index()); }
    WordId get_word(pddl::PredicateId predicate) const {
        return WordId(first_predicate_ + predicate.index());
    }
    WordId get_word(pddl::ActionId action) const { return WordId(first_action_ + action.index()); }

    static pddl::ObjectId get_object(WordId word) { return pddl::ObjectId(word.index()); }
    pddl::PredicateId get_predicate(WordId word) const {
        assert(word.index() >= first_predicate_ && word.index() < first_action_);
        return pddl::PredicateId(word.index() - first_predicate_);
    }
    pddl::ActionId get_action(WordId word) const {
        assert(word.index() >= first_action_);
        return pddl::ActionId(word.index() - first_action_);
    }

private:
    std::size_t first_predicate_;
    std::size_t first_action_;
};

}  // namespace plansat::grounding
