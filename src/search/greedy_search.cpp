// The greedy engine shares its work among four configurations, as each is orders of magnitude faster than the
// others on some tasks. A configuration with `restart_parameters` restarts with a new seed after
// `stall_timeout` work without heuristic progress, or when it exceeds its memory limit.
#include <array>
#include <cassert>

#include "search/compositions.hpp"
#include "search/search.hpp"
#include "util/scheduler.hpp"

namespace plansat {
namespace {

/// Short enough for all configurations to run on a task that takes a millisecond.
constexpr Work greedy_slice = work_per_millisecond / 8;
/// Each restart after a stall multiplies the timeout by 1.5.
constexpr Work initial_stall_timeout = 40 * work_per_millisecond;
/// The work before the first attempt at h^2. Most tasks are solved by then.
constexpr Work initial_h2_delay = 8 * work_per_millisecond;
/// Without dead pairs, h^2 restarts the searches only if it removes more than one operator in this many.
constexpr std::size_t max_operators_per_useless = 50;
/// A prime far above any restart count, so that engines with consecutive seeds share none.
constexpr std::uint32_t seed_stride = 65'537;

struct ConfigurationDefinition {
    GreedyConfiguration id = GreedyConfiguration::Lookahead;
    std::unique_ptr<RestartableSearch> (*make_search)(const SharedModel&, SearchParameters,
                                                      SearchSettings) = nullptr;
    SearchParameters initial_parameters{};
    /// Used cyclically. Empty if the configuration never restarts.
    std::span<const SearchParameters> restart_parameters{};
    /// A prefix may lead to a dead end, so only a configuration that restarts should accept one.
    bool accepts_prefix = false;
};

constexpr SearchParameters randomized_costs{.randomizes_costs = true};
constexpr std::array lookahead_restarts{randomized_costs, randomized_costs, SearchParameters{}};
constexpr std::array bfws_restarts{SearchParameters{.ranking = NoveltyRanking::FactsAsPairs},
                                   SearchParameters{.ranking = NoveltyRanking::FactsBeforePairs}};

constexpr std::array<ConfigurationDefinition, 4> greedy_definitions{{
    {.id = GreedyConfiguration::Lookahead,
     .make_search = make_lookahead_search,
     .initial_parameters = {.costs = CostType::Task},
     .restart_parameters = lookahead_restarts,
     .accepts_prefix = true},
    {.id = GreedyConfiguration::TypeBased, .make_search = make_type_based_search},
    {.id = GreedyConfiguration::Bfws, .make_search = make_width_search, .restart_parameters = bfws_restarts},
    {.id = GreedyConfiguration::RandomizedCosts,
     .make_search = make_novelty_search,
     .initial_parameters = randomized_costs,
     .restart_parameters = {&randomized_costs, 1}},
}};

class GreedyPortfolio final : public StepwiseEngine {
public:
    GreedyPortfolio(Analyses& analyses, SearchSettings settings,
                    std::span<const GreedyConfiguration> configurations)
        : analyses_(analyses), settings_(settings) {
        for (const ConfigurationDefinition& definition : greedy_definitions) {
            if (!configurations.empty() && !std::ranges::contains(configurations, definition.id)) continue;
            entries_.push_back({.definition = &definition, .memory_limit = get_search_memory()});
        }
        assert(!entries_.empty());
    }

    void receive_plan(std::span<const OpId> prefix) override { pending_prefix_.assign_range(prefix); }

private:
    struct PortfolioEntry {
        const ConfigurationDefinition* definition = nullptr;
        std::size_t memory_limit = 0;
        Work stall_timeout = initial_stall_timeout;
        std::uint32_t restart_count = 0;
        WorkAccount account{};
        std::unique_ptr<RestartableSearch> search{};

        bool can_restart() const { return !definition->restart_parameters.empty(); }
    };

    SearchStatus step() override {
        if (!model_) next_h2_work_ = initial_h2_delay + 4 * load_model(nullptr);
        if (get_work() >= next_h2_work_) attempt_h2();

        PortfolioEntry& entry = *select_next_job(entries_, &PortfolioEntry::account);
        if (!entry.search) entry.search = start_search(entry);
        if (entry.definition->accepts_prefix && !pending_prefix_.empty())
            entry.search->receive_plan(std::exchange(pending_prefix_, {}));
        const SearchStatus status = run_subsearch(*entry.search, greedy_slice, entry.account);
        if (status == SearchStatus::Running && entry.can_restart()) restart_if_needed(entry);
        return status;
    }

    /// Discards all searches, and returns the set-up work. That is charged even if another engine has built
    /// the model, so that the schedule does not depend on which thread was first.
    Work load_model(std::shared_ptr<const DeadEnds> dead_ends) {
        for (PortfolioEntry& entry : entries_) entry.search.reset();
        model_.reset();
        model_ = get_shared_model(analyses_, std::move(dead_ends));
        const Work work = model_->get_setup_work() + model_->get_landmark_counter().get_setup_work();
        add_work(work);
        return work;
    }

    /// Gives h^2 as much work as this engine has had, and restarts all searches if it prunes enough.
    void attempt_h2() {
        Work work = 0;
        std::shared_ptr<const DeadEnds> dead_ends = analyses_.find_dead_ends(get_work(), work);
        add_work(work);
        next_h2_work_ = dead_ends ? std::numeric_limits<Work>::max() : 3 * get_work();
        if (!dead_ends) return;
        const auto useless_count =
            static_cast<std::size_t>(std::ranges::count(dead_ends->get_useless_operators(), 1));
        if (dead_ends->has_dead_pairs() ||
            useless_count * max_operators_per_useless > model_->task.operators.size())
            load_model(std::move(dead_ends));
    }

    /// The three configurations that restart share half of the budget.
    std::size_t get_search_memory() const { return settings_.memory_budget / 6; }

    std::unique_ptr<RestartableSearch> start_search(const PortfolioEntry& entry) const {
        const ConfigurationDefinition& definition = *entry.definition;
        SearchSettings settings{.seed = settings_.seed * seed_stride, .memory_budget = get_search_memory()};
        if (entry.restart_count == 0)
            return definition.make_search(model_, definition.initial_parameters, settings);
        settings.seed += static_cast<std::uint32_t>(entry.restart_count * greedy_definitions.size()) +
                         static_cast<std::uint32_t>(definition.id);
        const std::size_t index = (entry.restart_count - 1) % definition.restart_parameters.size();
        return definition.make_search(model_, definition.restart_parameters[index], settings);
    }

    void restart_if_needed(PortfolioEntry& entry) {
        const bool is_stalled =
            entry.search->get_work_since_progress() > entry.stall_timeout + 4 * model_->get_setup_work();
        const bool is_out_of_memory = entry.search->get_byte_count() > entry.memory_limit;
        if (!is_stalled && !is_out_of_memory) return;
        if (is_stalled) entry.stall_timeout += entry.stall_timeout / 2;
        // If all configurations restart, completeness requires that both limits grow without bound.
        if (is_out_of_memory && std::ranges::all_of(entries_, &PortfolioEntry::can_restart))
            entry.memory_limit += 1 + entry.memory_limit / 2;
        entry.search.reset();
        ++entry.restart_count;
    }

    Analyses& analyses_;
    SearchSettings settings_;
    SharedModel model_;
    std::vector<PortfolioEntry> entries_;
    std::vector<OpId> pending_prefix_;
    Work next_h2_work_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_greedy_search(Analyses& analyses, SearchSettings settings,
                                           const std::vector<GreedyConfiguration>& configurations) {
    return std::make_unique<GreedyPortfolio>(analyses, settings, configurations);
}

}  // namespace plansat
