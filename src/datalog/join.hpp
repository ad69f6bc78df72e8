// Index nested-loop joins: the values of some variables for which a conjunction holds in the database.
#pragma once

#include <cassert>
#include <optional>
#include <vector>

#include "datalog/literal.hpp"
#include "util/context.hpp"

namespace plansat::datalog {

struct Pattern {
    RelationId relation;
    std::span<const Term> terms;
};

struct Query {
    const pddl::Variables* variables = nullptr;
    std::vector<VariableId> outputs{};  ///< every combination of their values is enumerated
    std::vector<VariableId>
        existentials{};  ///< one satisfying value suffices; the caller binds all remaining variables
    std::vector<Pattern> patterns{};
    std::vector<LiftedLiteral> tests{};  ///< equalities, and negated static atoms

    /// Adds the elements of `literals` that can be false in the delete relaxation.
    void add_literals(std::span<const LiftedLiteral> literals, const Database& database);
};

struct JoinStep {
    enum class Kind : std::uint8_t {
        Newest,     ///< matches the last visible tuple
        Scan,       ///< matches each tuple that has the key
        Enumerate,  ///< binds a variable to each object of its type
        Copy,       ///< binds a variable to the key's value
        Present,
        Absent,
        Equal,
        Unequal,
    };
    struct Slot {
        std::uint32_t column;
        VariableId variable;
        const TypeMembers* allowed;  ///< null: the variable is bound, and must agree
    };

    Kind kind = Kind::Present;
    bool excludes_newest = false;
    const Relation* relation = nullptr;
    const Index* index = nullptr;
    std::span<const Term> terms{};  ///< of a test
    std::vector<Term> key{};
    std::vector<Slot> slots{};
    std::span<const ObjectId> objects{};
};

/// An evaluation order for a query's patterns and tests, chosen greedily by the lowest estimated match count.
class Join {
public:
    /// With a `trigger`, finds only the matches in which that pattern is the first to match the last visible
    /// tuple of its relation. The caller has compared the pattern's constants.
    Join(const Query& query, Database& database, std::optional<std::size_t> trigger = {});

    /// Makes the join read the tuples beyond `Relation::visible_count` too.
    void include_pending_tuples() { includes_pending_tuples_ = true; }

    /// Calls `visit()` with each match in `binding`, until it returns false. Without existential variables,
    /// no match is repeated.
    template <class Visit>
    void for_each_match(Binding& binding, const Visit& visit) const {
        check_limits(work_per_candidate * (1 + std::ssize(steps_)));
        execute_steps(0, binding, visit);
    }

private:
    /// The cost of one iteration of a loop in `execute_loop_step`. Every iteration checks the limits, because
    /// a join can reject any number of tuples before its next match.
    static constexpr Work work_per_candidate = 10;

    enum class MatchResult { NoMatch, Match, Stop };

    std::uint32_t get_visible_count(const JoinStep& step) const {
        return includes_pending_tuples_ ? static_cast<std::uint32_t>(step.relation->size())
                                        : step.relation->visible_count - (step.excludes_newest ? 1 : 0);
    }

    static bool bind_slots(const JoinStep& step, Tuple tuple, Binding& binding) {
        for (const JoinStep::Slot& slot : step.slots) {
            const ObjectId object = tuple[slot.column];
            if (slot.allowed == nullptr ? binding[slot.variable] != object
                                        : !slot.allowed->contains(object)) {
                return false;
            }
            binding[slot.variable] = object;
        }
        return true;
    }

    /// Executes a step that has at most one result, and returns whether it has one.
    bool execute_filter_step(const JoinStep& step, Binding& binding) const {
        const BoundTerms row{step.terms, binding};
        switch (step.kind) {
            case JoinStep::Kind::Present: return step.relation->find(row).index() < get_visible_count(step);
            case JoinStep::Kind::Absent: return !step.relation->find(row).is_valid();
            case JoinStep::Kind::Equal: return row[0] == row[1];
            case JoinStep::Kind::Unequal: return row[0] != row[1];
            case JoinStep::Kind::Copy: {
                const ObjectId object = row[0];
                return bind_slots(step, {&object, 1}, binding);
            }
            default:
                assert(step.kind == JoinStep::Kind::Newest && step.relation->visible_count > 0);
                return bind_slots(
                    step, step.relation->get_tuples()[TupleId(step.relation->visible_count - 1)], binding);
        }
    }

    template <class Visit>
    MatchResult execute_steps(std::size_t depth, Binding& binding, const Visit& visit) const {
        for (; depth < steps_.size(); ++depth) {
            const JoinStep& step = steps_[depth];
            if (step.kind == JoinStep::Kind::Scan || step.kind == JoinStep::Kind::Enumerate) {
                return execute_loop_step(depth, binding, visit);
            }
            if (!execute_filter_step(step, binding)) return MatchResult::NoMatch;
        }
        return visit() ? MatchResult::Match : MatchResult::Stop;
    }

    template <class Visit>
    MatchResult execute_loop_step(std::size_t depth, Binding& binding, const Visit& visit) const {
        const JoinStep& step = steps_[depth];
        const MatchResult sufficient = depth >= output_step_count_ ? MatchResult::Match : MatchResult::Stop;
        MatchResult best = MatchResult::NoMatch;
        if (step.kind == JoinStep::Kind::Enumerate) {
            for (const ObjectId object : step.objects) {
                check_limits(work_per_candidate);
                binding[step.slots.front().variable] = object;
                best = std::max(best, execute_steps(depth + 1, binding, visit));
                if (best >= sufficient) break;
            }
            return best;
        }
        const std::uint32_t end = get_visible_count(step);
        for (TupleId id = step.index->find_first(BoundTerms{step.key, binding}); id.index() < end;
             id = step.index->get_next(id)) {
            check_limits(work_per_candidate);
            if (!bind_slots(step, step.relation->get_tuples()[id], binding)) continue;
            best = std::max(best, execute_steps(depth + 1, binding, visit));
            if (best >= sufficient) break;
        }
        return best;
    }

    std::vector<JoinStep> steps_;
    std::size_t output_step_count_ = 0;  ///< the later steps bind only existential variables
    bool includes_pending_tuples_ = false;
};

}  // namespace plansat::datalog
