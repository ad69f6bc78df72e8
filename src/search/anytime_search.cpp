// The anytime engine: restarting weighted A* (Richter, Thayer and Ruml 2010) finds ever cheaper plans, while
// an optimal search tries to prove the best one cheapest.
#include <array>

#include "search/compositions.hpp"
#include "search/search.hpp"
#include "util/scheduler.hpp"

namespace plansat {
namespace {

/// Less than the optimal engine's, so that the first improvement comes early.
constexpr Work anytime_h2_budget = 125 * work_per_millisecond;
/// Short enough for a slice of the engine to end on time.
constexpr Work anytime_slice = work_per_millisecond / 4;
/// LAMA's weights, for the rounds after one greedy search. The last is repeated with new seeds.
constexpr std::array anytime_weights{5, 3, 2, 1};

class AnytimeSearch final : public StepwiseEngine {
public:
    AnytimeSearch(Analyses& analyses, SearchSettings settings) : analyses_(analyses), settings_(settings) {}

    void receive_plan(std::span<const OpId> plan) override {
        bound_ = std::min(bound_, get_cost(analyses_.get_task(), plan));
    }

private:
    enum class Role { Proof, Improvement };
    struct Job {
        Role role = Role::Proof;
        WorkAccount account{};
        std::unique_ptr<BoundedSearch> search{};
    };

    SearchStatus step() override {
        if (is_proven_optimal_) return SearchStatus::NoPlanWithinBound;
        if (!model_) build_model();
        const auto job = select_next_job(jobs_, &Job::account);
        if (!job->search) job->search = start_search(job->role);
        job->search->tighten_bound(bound_);
        const SearchStatus status = run_subsearch(*job->search, anytime_slice, job->account);
        if (status == SearchStatus::Solved) receive_plan(get_plan().ops);

        const bool is_out_of_memory = job->search->get_byte_count() > get_search_memory();
        if (job->role == Role::Proof) {
            is_proven_optimal_ = status == SearchStatus::Solved;
            if (is_out_of_memory) jobs_.erase(job);
            return status;
        }
        if (status == SearchStatus::Running && !is_out_of_memory) return status;
        job->search.reset();
        // The greedy search of round 0 does not reopen states, so its exhaustion proves nothing about the
        // bound.
        const bool has_reopened_states = round_++ != 0;
        return status == SearchStatus::Solved || has_reopened_states ? status : SearchStatus::Running;
    }

    void build_model() {
        Work work = 0;
        model_ = get_shared_model(analyses_, analyses_.find_dead_ends(anytime_h2_budget, work));
        add_work(work + model_->get_setup_work() + model_->get_landmark_counter().get_setup_work());
        // The proof gets a fifth of the work: it ends small tasks, and does not finish on large ones.
        jobs_.push_back({.role = Role::Proof, .account = {.weight = 1}});
        jobs_.push_back({.role = Role::Improvement, .account = {.weight = 4}});
    }

    std::size_t get_search_memory() const { return settings_.memory_budget / 3; }

    std::unique_ptr<BoundedSearch> start_search(Role role) const {
        if (role == Role::Proof) return make_lmcut_search(model_, CostType::Task, get_search_memory());
        if (round_ == 0) return make_lama_search(model_, {.costs = CostType::Task}, settings_);
        SearchSettings settings = settings_;
        if (round_ > anytime_weights.size()) settings.seed += static_cast<std::uint32_t>(round_);
        return make_weighted_search(model_, anytime_weights[std::min(round_, anytime_weights.size()) - 1],
                                    settings);
    }

    Analyses& analyses_;
    SearchSettings settings_;
    SharedModel model_;
    std::vector<Job> jobs_;
    Cost bound_ = unreachable;
    std::size_t round_ = 0;
    bool is_proven_optimal_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_anytime_search(Analyses& analyses, SearchSettings settings) {
    return std::make_unique<AnytimeSearch>(analyses, settings);
}

}  // namespace plansat
