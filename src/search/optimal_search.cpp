#include "search/compositions.hpp"
#include "search/deferred_search.hpp"
#include "search/search.hpp"

namespace plansat {
namespace {

/// On any task where h^2 needs this much work, an optimal search needs far more.
constexpr Work optimal_h2_budget = 500 * work_per_millisecond;

}  // namespace

std::unique_ptr<Engine> make_optimal_search(Analyses& analyses, CostType costs, SearchSettings settings) {
    return std::make_unique<DeferredSearch>([&analyses, costs, settings](Work& work) {
        const SharedModel model =
            get_shared_model(analyses, analyses.find_dead_ends(optimal_h2_budget, work));
        work += model->get_setup_work();
        return make_lmcut_search(model, costs, settings.memory_budget);
    });
}

}  // namespace plansat
