#include "search/search_model.hpp"

#include <algorithm>
#include <map>
#include <mutex>

namespace plansat {
namespace {

struct SearchModelCache {
    std::mutex mutex;
    /// A live model owns its key, so an address that is reused finds only an expired entry.
    std::map<const DeadEnds*, std::weak_ptr<const SearchModel>> models;
};

std::unique_ptr<const RelaxedTask> make_pruned_relaxed_task(const Task& task, const DeadEnds* dead_ends) {
    if (dead_ends == nullptr || !std::ranges::contains(dead_ends->get_useless_operators(), 1)) return nullptr;
    return std::make_unique<const RelaxedTask>(task, dead_ends->get_useless_operators());
}

}  // namespace

SearchModel::SearchModel(Analyses& analyses, std::shared_ptr<const DeadEnds> pruning)
    : pruned_relaxed_(make_pruned_relaxed_task(analyses.get_task(), pruning.get())),
      task(analyses.get_task()),
      dead_ends(std::move(pruning)),
      relaxed(pruned_relaxed_ ? *pruned_relaxed_ : analyses.get_relaxed_task()),
      packer(task),
      successors(task, relaxed.omitted),
      analyses_(analyses) {}

Work SearchModel::get_setup_work() const {
    return static_cast<Work>(20 *
                             (relaxed.conditions.get_values().size() + relaxed.results.get_values().size()));
}

const LandmarkCounter& SearchModel::get_landmark_counter() const {
    return landmark_counter_.get([&] {
        if (!pruned_relaxed_) return LandmarkCounter(task, analyses_.get_landmarks());
        // Omitting operators can create landmarks.
        return LandmarkCounter(task, pruned_landmarks_.get([&] {
            return find_landmarks(relaxed, task.initial, task.goal, Analyses::landmark_budget);
        }));
    });
}

std::shared_ptr<const SearchModel> get_shared_model(Analyses& analyses,
                                                    std::shared_ptr<const DeadEnds> dead_ends) {
    auto& cache = analyses.get_cache<SearchModelCache>();
    const std::scoped_lock lock(cache.mutex);
    std::weak_ptr<const SearchModel>& entry = cache.models[dead_ends.get()];
    std::shared_ptr<const SearchModel> model = entry.lock();
    if (!model) {
        model = std::make_shared<const SearchModel>(analyses, std::move(dead_ends));
        entry = model;
    }
    return model;
}

}  // namespace plansat
