// Subgoal search: reaches the goal through many small formulas instead of one large one.
//
// An attempt selects a node of the `SubgoalTree` and a subgoal, and adds the state in which `SubgoalSolver`
// reaches that subgoal. While attempts make progress, each starts at the node that the last one added.
// Otherwise the tree selects the node. Most attempts are cheap, and a few get large operator subsets.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>

#include "sat/engines.hpp"
#include "sat/subgoal_selection.hpp"
#include "sat/subgoal_solver.hpp"
#include "util/context.hpp"
#include "util/scheduler.hpp"

namespace plansat {
namespace {

/// An attempt of effort level e doubles its operator subset up to e times.
constexpr std::size_t effort_level_count = 6;
/// Each effort level gets this many times the work of the next.
constexpr double effort_ratio = 4;
/// The initial `work_spent` of each level, which keeps the higher levels out of the first milliseconds.
constexpr Work initial_effort_work = 2 * work_per_millisecond;
constexpr Work work_per_node = 2'000;

constexpr SubgoalNodeId root_node(0);

std::array<WorkAccount, effort_level_count> make_effort_accounts() {
    std::array<WorkAccount, effort_level_count> accounts;
    double weight = 1;
    for (WorkAccount& account : accounts) {
        account = {.weight = weight, .work_spent = initial_effort_work};
        weight /= effort_ratio;
    }
    return accounts;
}

class SubgoalTreeSearch {
public:
    SubgoalTreeSearch(const RelaxedTask& relaxed, const Landmarks& landmarks, const SatOptions& options)
        : task_(relaxed.task),
          on_progress_(options.on_progress),
          random_(options.seed),
          simulator_(task_),
          solver_(relaxed, options.seed),
          exploration_(relaxed),
          agenda_(task_, landmarks),
          greedy_selector_(relaxed),
          random_selector_(task_, tree_, random_),
          work_(landmarks.work) {
        exploration_.set_costs([](OpId) { return 1; });
        tree_.insert_if_new(task_.initial);
        if (exploration_.explore(task_.initial, task_.goal) != unreachable)
            next_node_ = add_node(task_.initial, {}, {});
    }

    /// False if the goal is relaxed unreachable.
    bool has_root() const { return best_node_.is_valid(); }
    std::optional<GroundPlan> extract_plan() {
        if (tree_[best_node_].remaining_goal_count > 0) return std::nullopt;
        return GroundPlan{tree_.extract_path(best_node_)};
    }
    Work get_work() const {
        return work_ + solver_.get_work() + exploration_.get_work() + random_selector_.get_work();
    }

    void run_attempt() {
        assert(has_root());
        const Work work_before = get_work();
        const auto account = select_next_job(effort_accounts_);
        const auto effort = static_cast<int>(account - effort_accounts_.begin());
        const SubgoalNodeId id = select_node();
        if (std::exchange(explored_node_, id) != id) exploration_.explore(tree_[id].state, task_.goal);
        std::optional<std::vector<OpId>> segment = tree_[id].attempt_count++ == 0
                                                       ? solve_greedy_subgoal(id, effort)
                                                       : solve_random_subgoal(id, effort);
        next_node_ = segment ? generate_successor(id, std::move(*segment)) : SubgoalNodeId();
        account->work_spent += get_work() - work_before;
    }

private:
    SubgoalNodeId select_node() {
        if (next_node_.is_valid()) return next_node_;
        if (std::exchange(reported_node_, best_node_) != best_node_ && on_progress_)
            on_progress_(tree_.extract_path(best_node_));
        return tree_.select_node(random_);
    }

    std::optional<std::vector<OpId>> solve_greedy_subgoal(SubgoalNodeId id, int effort) {
        const State& state = tree_[id].state;
        std::vector<Literal> subgoal =
            greedy_selector_.select_subgoal(state, agenda_.compute_frontier(state), exploration_);
        const Work subset_work_before = solver_.get_subset_work();
        // The best node gets one round more.
        auto segment = solve_subgoal(state, std::move(subgoal), id == best_node_ ? effort + 1 : effort);
        if (segment) {
            greedy_selector_.record_success(solver_.get_subset_work() - subset_work_before);
        } else {
            greedy_selector_.record_failure();
        }
        return segment;
    }

    /// Effort levels above 0 are spent on goals only.
    std::optional<std::vector<OpId>> solve_random_subgoal(SubgoalNodeId id, int effort) {
        const SubgoalNode& node = tree_[id];
        GoalAgenda::Frontier frontier = agenda_.compute_frontier(node.state);
        std::vector<Literal> subgoal =
            effort > 0 ? random_selector_.select_open_goal(std::move(frontier))
                       : random_selector_.select_subgoal(node, std::move(frontier), exploration_);
        return solve_subgoal(node.state, std::move(subgoal), effort);
    }

    std::optional<std::vector<OpId>> solve_subgoal(const State& state, std::vector<Literal> subgoal,
                                                   int effort) {
        std::ranges::sort(subgoal);
        return solver_.reach_goal(state, subgoal, effort + 1);
    }

    /// Returns the node for the next attempt, or an invalid id to let the tree select it.
    SubgoalNodeId generate_successor(SubgoalNodeId parent, std::vector<OpId> segment) {
        State state = tree_[parent].state;
        [[maybe_unused]] const std::size_t applied_count = simulator_.replay(state, segment);
        assert(applied_count == segment.size());
        if (!tree_.insert_if_new(state)) return {};
        if (exploration_.explore(state, task_.goal) == unreachable) return handle_dead_end();
        const SubgoalNodeId id = add_node(std::move(state), parent, std::move(segment));
        const bool is_progress = tree_[id].remaining_goal_count < tree_[parent].remaining_goal_count ||
                                 tree_[id].relaxed_plan_length < tree_[parent].relaxed_plan_length;
        return is_progress ? id : SubgoalNodeId();
    }

    /// A goal may have been lost long before the relaxation detects it, so the 1st, 2nd, 4th, ... dead end
    /// restarts the greedy descent at the root. Returns as `generate_successor` does.
    SubgoalNodeId handle_dead_end() {
        explored_node_ = {};
        greedy_selector_.record_dead_end(exploration_);
        if (!std::has_single_bit(++dead_end_count_)) return {};
        tree_[root_node].attempt_count = 0;
        return root_node;
    }

    /// `exploration_` must have just reached the goal from `state`.
    SubgoalNodeId add_node(State state, SubgoalNodeId parent, std::vector<OpId> segment) {
        const auto relaxed_plan_length =
            static_cast<int>(exploration_.extract_relaxed_plan(task_.goal).size());
        const auto remaining_goal_count =
            static_cast<int>(task_.goal.size() - agenda_.compute_frontier(state).achieved.size());
        work_ += work_per_node + work_per_scanned_goal * static_cast<Work>(task_.goal.size());
        explored_node_ = tree_.add_node({.state = std::move(state),
                                         .parent = parent,
                                         .segment = std::move(segment),
                                         .remaining_goal_count = remaining_goal_count,
                                         .relaxed_plan_length = relaxed_plan_length});
        if (!best_node_.is_valid() || remaining_goal_count < tree_[best_node_].remaining_goal_count)
            best_node_ = explored_node_;
        return explored_node_;
    }

    const Task& task_;
    std::function<void(std::span<const OpId>)> on_progress_;
    RandomNumberGenerator random_;
    Simulator simulator_;
    SubgoalSolver solver_;
    RelaxedExploration exploration_;
    GoalAgenda agenda_;
    SubgoalTree tree_;
    GreedySubgoalSelector greedy_selector_;
    RandomSubgoalSelector random_selector_;
    std::array<WorkAccount, effort_level_count> effort_accounts_ = make_effort_accounts();
    SubgoalNodeId next_node_;
    SubgoalNodeId explored_node_;              ///< whose relaxed costs `exploration_` holds
    SubgoalNodeId best_node_;                  ///< the first with the fewest remaining goals
    SubgoalNodeId reported_node_ = root_node;  ///< the last one passed to `on_progress_`
    unsigned dead_end_count_ = 0;
    Work work_;
};

/// Defers the set-up of a `SubgoalTreeSearch` to its first time slice.
class SubgoalSearch final : public Engine {
public:
    SubgoalSearch(Analyses& analyses, SatOptions options)
        : analyses_(analyses), options_(std::move(options)) {}

    SearchStatus run(Work slice) override {
        if (!search_) {
            const PhaseScope scope(Phase::Analysis);
            search_.emplace(analyses_.get_relaxed_task(), analyses_.get_landmarks(), options_);
            if (!search_->has_root()) return SearchStatus::UnsolvedIncomplete;
        }
        const Work work_limit = get_work() + slice;
        for (;;) {
            add_work(search_->get_work() - get_work());
            if (std::optional<GroundPlan> plan = search_->extract_plan())
                return set_solution(std::move(*plan));
            if (get_work() >= work_limit) return SearchStatus::Running;
            search_->run_attempt();
        }
    }

private:
    Analyses& analyses_;
    SatOptions options_;
    std::optional<SubgoalTreeSearch> search_;
};

}  // namespace

std::unique_ptr<Engine> make_subgoal_search(Analyses& analyses, SatOptions options) {
    return std::make_unique<SubgoalSearch>(analyses, std::move(options));
}

}  // namespace plansat
