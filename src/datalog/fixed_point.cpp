#include "datalog/fixed_point.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "util/checked_growth.hpp"

namespace plansat::datalog {

void FixedPointEvaluator::evaluate(const FireRule& fire_rule) {
    assert(rule_states_.empty());
    extend_checked(rule_states_, rules_.size());
    extend_checked(watch_tables_, database_.get_ids().size());
    for (const RuleId rule : rules_.get_ids()) add_watchers(rule);
    for (const RelationId relation : database_.get_ids()) {
        if (watch_tables_[relation].empty()) continue;
        for (const TupleId tuple : database_[relation].get_tuples().get_ids())
            notify_watchers(relation, tuple, fire_rule);
    }
    activate_ready_rules(fire_rule);
    while (!pending_tuples_.empty()) {
        const RelationId relation = pending_tuples_.front();
        pending_tuples_.pop_front();
        assert(database_[relation].visible_count < database_[relation].size());
        notify_watchers(relation, TupleId(database_[relation].visible_count++), fire_rule);
        activate_ready_rules(fire_rule);
    }
}

void FixedPointEvaluator::add_watchers(RuleId rule) {
    const std::vector<Pattern>& patterns = rules_[rule].body.patterns;
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        check_limits(100);
        if (database_[patterns[index].relation].is_static) continue;
        push_checked(get_watchers(patterns[index]), {rule, index});
        ++rule_states_[rule].unmatched_pattern_count;
    }
    if (rule_states_[rule].unmatched_pattern_count == 0) push_checked(ready_rules_, rule);
}

std::vector<FixedPointEvaluator::Watcher>& FixedPointEvaluator::get_watchers(const Pattern& pattern) {
    Columns columns;
    std::vector<ObjectId> constants;
    for (std::uint32_t column = 0; column < pattern.terms.size(); ++column) {
        if (pattern.terms[column].variable.is_valid()) continue;
        columns.push_back(column);
        constants.push_back(pattern.terms[column].object);
    }
    std::vector<WatchTable>& tables = watch_tables_[pattern.relation];
    auto table = std::ranges::find(tables, columns, &WatchTable::columns);
    if (table == tables.end()) {
        table = tables.insert(table, {columns, TupleSet(columns.size(), database_.get_object_count()), {}});
    }
    const auto [key, is_new] = table->constants.insert(constants);
    if (is_new) push_checked(table->watchers, {});
    return table->watchers[key];
}

void FixedPointEvaluator::notify_watchers(RelationId relation, TupleId tuple, const FireRule& fire_rule) {
    check_limits(20 * (1 + std::ssize(watch_tables_[relation])));
    for (WatchTable& table : watch_tables_[relation]) {
        const TupleId key =
            table.constants.find(Projection{database_[relation].get_tuples()[tuple], table.columns});
        if (!key.is_valid()) continue;
        check_limits(5 * std::ssize(table.watchers[key]));
        for (Watcher& watcher : table.watchers[key]) notify_watcher(watcher, fire_rule);
    }
}

void FixedPointEvaluator::notify_watcher(Watcher& watcher, const FireRule& fire_rule) {
    RuleState& state = rule_states_[watcher.rule];
    if (!std::exchange(watcher.has_matched, true) && --state.unmatched_pattern_count == 0) {
        push_checked(ready_rules_, watcher.rule);
    }
    if (!state.is_active) return;
    // The best join order changes as the relations grow.
    if (!watcher.join || derived_count_ > 2 * watcher.derived_count_when_planned) {
        watcher.join = std::make_unique<Join>(rules_[watcher.rule].body, database_, watcher.pattern_index);
        watcher.derived_count_when_planned = derived_count_;
    }
    fire_rule(watcher.rule, *watcher.join);
}

void FixedPointEvaluator::activate_ready_rules(const FireRule& fire_rule) {
    for (const RuleId rule : ready_rules_) {
        rule_states_[rule].is_active = true;
        fire_rule(rule, Join(rules_[rule].body, database_));
    }
    ready_rules_.clear();
}

}  // namespace plansat::datalog
