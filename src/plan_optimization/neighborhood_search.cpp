// Plan neighborhood search. Each window of the plan is solved again as a small subtask, in which a heuristic
// is cheap. The windows and their subtasks grow from pass to pass.
#include "plan_optimization/neighborhood_search.hpp"

#include <array>
#include <cassert>

#include "plan_optimization/window.hpp"
#include "search/search.hpp"
#include "search/stepwise.hpp"
#include "util/random.hpp"

namespace plansat {
namespace {

/// Most of the gain comes from the first pass, with windows this short.
constexpr std::size_t min_window_length = 8;
/// Window lengths double up to this limit, which grows by the same amount after each cycle through
/// `extra_operator_factors`.
constexpr std::size_t max_window_length = 32;
/// Each length gets a second pass with extra operators, which also change facts outside the window. These are
/// their numbers for each operator of the window, by round.
constexpr std::array<std::size_t, 3> extra_operator_factors{3, 12, 64};
/// The search budget for each operator of a window, multiplied by the number of the round.
constexpr Work work_per_window_operator = 20'000;

class NeighborhoodSearch final : public StepwiseEngine {
public:
    NeighborhoodSearch(const Task& task, std::uint32_t seed, WindowEngineFactory make_engine)
        : task_(task), make_engine_(std::move(make_engine)), simulator_(task), random_(seed) {}

    void receive_plan(std::span<const OpId> plan) override {
        if (get_cost(task_, plan) >= cost_) return;
        ops_.assign_range(plan);
        cost_ = get_cost(task_, ops_);
        window_length_ = min_window_length;
        uses_extra_operators_ = false;
        round_ = 0;
        start_pass();
    }

private:
    void start_pass() {
        index_ = 0;
        state_ = task_.initial;
    }

    SearchStatus step() override {
        if (ops_.empty()) return SearchStatus::UnsolvedIncomplete;
        if (!extractor_) extractor_.emplace(task_);
        if (index_ >= ops_.size()) start_next_pass();

        assert(index_ < ops_.size());
        const Window window = extractor_->extract_window(std::span(ops_).subspan(index_), window_length_);
        const Subtask subtask = extractor_->build_subtask(state_, window, get_extra_operator_count());
        add_work(extractor_->take_work());
        const Cost cost = get_cost(task_, window.inside);
        const std::optional<std::vector<OpId>> replacement = solve_subtask(subtask, window.inside.size());
        const Cost replacement_cost = replacement ? get_cost(task_, *replacement) : cost;
        // An equally good replacement is accepted too, because later windows may improve on it.
        if (replacement &&
            std::pair(replacement_cost, replacement->size()) <= std::pair(cost, window.inside.size())) {
            ops_.resize(index_);
            for (const std::vector<OpId>* segment : {&window.prefix, &*replacement, &window.suffix})
                ops_.append_range(*segment);
        }
        if (replacement_cost < cost) {
            cost_ -= cost - replacement_cost;
            return set_solution({ops_});
        }
        const std::size_t stride =
            std::min(1 + window_length_ / 4 + random_.draw_index(window_length_ / 2), ops_.size() - index_);
        index_ += simulator_.replay(state_, std::span(ops_).subspan(index_, stride));
        return SearchStatus::Running;
    }

    std::size_t get_extra_operator_count() const {
        return uses_extra_operators_
                   ? window_length_ * extra_operator_factors.at(round_ % extra_operator_factors.size())
                   : 0;
    }

    void start_next_pass() {
        uses_extra_operators_ = !uses_extra_operators_;
        if (!uses_extra_operators_) window_length_ *= 2;
        if (window_length_ >
            std::min(2 * ops_.size(), max_window_length * (1 + round_ / extra_operator_factors.size()))) {
            window_length_ = min_window_length;
            ++round_;
        }
        start_pass();
    }

    std::optional<std::vector<OpId>> solve_subtask(const Subtask& subtask, std::size_t length) {
        const auto search = make_engine_(subtask.task, length);
        const SearchStatus status =
            search->run(static_cast<Work>(length * (1 + round_)) * work_per_window_operator);
        add_work(search->get_work());
        if (status != SearchStatus::Solved) return std::nullopt;
        std::vector<OpId> ops = search->get_plan().ops;
        for (OpId& op : ops) op = subtask.original_operators[op];
        return ops;
    }

    const Task& task_;
    WindowEngineFactory make_engine_;
    Simulator simulator_;
    RandomNumberGenerator random_;
    std::optional<WindowExtractor> extractor_;
    std::vector<OpId> ops_;
    Cost cost_ = unreachable;
    std::size_t index_ = 0;
    State state_;  ///< before the operator at `index_`
    std::size_t window_length_ = 0;
    bool uses_extra_operators_ = false;
    std::size_t round_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_window_astar(const Task& subtask, std::size_t /*length*/) {
    return make_textbook_search(subtask, SearchKind::AStar, &ff_heuristic);
}

std::unique_ptr<Engine> make_neighborhood_search(const Task& task, std::uint32_t seed,
                                                 WindowEngineFactory make_engine) {
    return std::make_unique<NeighborhoodSearch>(task, seed, std::move(make_engine));
}

}  // namespace plansat
