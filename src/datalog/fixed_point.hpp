// Semi-naive evaluation of a Datalog program. New tuples become visible one at a time, and each is joined
// with those before it, so every match is found once. A rule is inactive until each of its patterns has a
// match, which makes programs with thousands of ground rules cheap.
#pragma once

#include <cassert>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "datalog/join.hpp"

namespace plansat::datalog {

using RuleId = Id<struct RuleTag>;

struct Rule {
    Query body;
    std::vector<Pattern> heads{};
};
using Rules = IdVector<RuleId, Rule>;

class FixedPointEvaluator {
public:
    /// Must enumerate all matches of the join, which are the rule's new matches, and call `derive_heads` for
    /// those that it accepts. The per-match code is thus the caller's, and is inlined into the join.
    using FireRule = std::function<void(RuleId, const Join&)>;

    /// `rules` must not change during `evaluate`.
    FixedPointEvaluator(const Rules& rules, Database& database) : rules_(rules), database_(database) {}

    /// Fires rules until no new tuple is derived. It may be called once.
    void evaluate(const FireRule& fire_rule);

    /// Inserts the tuple that `binding` gives `pattern`, and returns whether it is new.
    bool insert_tuple(const Pattern& pattern, const Binding& binding) {
        assert(!database_[pattern.relation].is_static);
        if (!database_[pattern.relation].insert(BoundTerms{pattern.terms, binding})) return false;
        pending_tuples_.push_back(pattern.relation);
        return true;
    }
    void derive_heads(const Rule& rule, const Binding& binding) {
        for (const Pattern& head : rule.heads) derived_count_ += insert_tuple(head, binding) ? 1 : 0;
    }
    /// The number of new tuples from `derive_heads`.
    std::size_t get_derived_count() const { return derived_count_; }

private:
    struct RuleState {
        std::size_t unmatched_pattern_count = 0;
        bool is_active = false;
    };
    /// One pattern of a rule's body, with the join that a new tuple for it triggers.
    struct Watcher {
        RuleId rule;
        std::size_t pattern_index;
        bool has_matched = false;
        std::unique_ptr<Join> join{};
        std::size_t derived_count_when_planned = 0;
    };
    /// The watchers of one relation that have constants in the same `columns`, indexed by those constants.
    struct WatchTable {
        Columns columns;
        TupleSet constants;
        IdVector<TupleId, std::vector<Watcher>> watchers;
    };

    void add_watchers(RuleId rule);
    std::vector<Watcher>& get_watchers(const Pattern& pattern);
    void notify_watchers(RelationId relation, TupleId tuple, const FireRule& fire_rule);
    void notify_watcher(Watcher& watcher, const FireRule& fire_rule);
    void activate_ready_rules(const FireRule& fire_rule);

    const Rules& rules_;
    Database& database_;
    IdVector<RuleId, RuleState> rule_states_;
    IdVector<RelationId, std::vector<WatchTable>> watch_tables_;
    std::vector<RuleId> ready_rules_;
    std::deque<RelationId> pending_tuples_;  ///< the relation of each tuple that is not visible yet
    std::size_t derived_count_ = 0;
};

}  // namespace plansat::datalog
