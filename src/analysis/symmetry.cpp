// Interchangeable objects (Fox and Long 1999, "The detection and exploitation of symmetry in planning
// problems"). Objects that occur alike in all names are candidates, and each swap is then verified. Being
// swappable is an equivalence, so one test against one member decides whether an object joins a class.
#include "analysis/symmetry.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>

#include "analysis/swap_checker.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

/// Colouring and indexing cost about this much for each literal of the task.
constexpr Work setup_work_per_literal = 100;

/// Candidates that keep failing differ in a way that names do not show, and checking all pairs is quadratic.
constexpr std::size_t failures_per_success = 64;

/// Hashes that are equal for objects that can be swapped. Zero for a word that is no object.
using Colours = IdVector<WordId, std::size_t>;

/// Calls `visit(words, traits)` for each fact and operator, with a hash of what a symmetry must preserve.
template <class Visit>
void for_each_name(const Task& task, const Visit& visit) {
    IdVector<FactId, std::size_t> traits(task.facts.size());
    task.initial.for_each_true([&](FactId fact) { traits[fact] = 1; });
    for (const Literal literal : task.goal) traits[literal.get_fact()] += literal.is_positive() ? 2 : 4;
    // An action schema may contain a constant, which the names of its operators do not show.
    for (const Literal literal : task.preconditions.get_values())
        traits[literal.get_fact()] += std::size_t{1} << 3U;
    for (const Literal literal : task.effects.get_values())
        traits[literal.get_fact()] += std::size_t{1} << 33U;
    for (const FactId fact : task.facts.get_ids())
        visit(task.names->lists[task.facts[fact].name], traits[fact]);
    for (const Operator& op : task.operators) {
        check_limits();
        visit(task.names->lists[op.name], static_cast<std::size_t>(op.cost));
    }
}

/// Colours each object by its occurrences, and by each co-occurring `other` for which `distinguishes(object,
/// other)`.
template <class Distinguishes>
Colours colour_objects(const Task& task, const Distinguishes& distinguishes) {
    Colours colours(task.names->words.size());
    for_each_name(task, [&](std::span<const WordId> words, std::size_t traits) {
        boost::hash_combine(traits, 0);
        boost::hash_combine(traits, words.front());
        for (std::size_t index = 1; index < words.size(); ++index) {
            std::size_t hash = traits;
            boost::hash_combine(hash, index);
            for (const WordId other : words.subspan(1)) {
                if (distinguishes(words[index], other)) boost::hash_combine(hash, other);
            }
            colours[words[index]] += hash;
        }
    });
    return colours;
}

/// For each object, the first object that shares a name with it and has its colour; maybe itself.
IdVector<WordId, WordId> find_first_cooccurring(const Task& task, const Colours& colours) {
    IdVector<WordId, WordId> first(colours.size());
    for_each_name(task, [&](std::span<const WordId> words, std::size_t /*traits*/) {
        for (const WordId word : words.subspan(1)) {
            for (const WordId other : words.subspan(1)) {
                if (colours[word] == colours[other]) first[word] = std::min(first[word], other);
            }
        }
    });
    return first;
}

/// The members of a class either never share a name, and then co-occur with exactly the same objects, or they
/// all do, and then have the same first co-occurring object of their colour.
std::vector<std::vector<WordId>> find_candidate_classes(const Task& task) {
    const Colours exact_colours = colour_objects(task, std::not_equal_to());
    const Colours coarse_colours = colour_objects(task, [](WordId, WordId) { return false; });
    const Colours refined_colours =
        colour_objects(task, [&](WordId a, WordId b) { return coarse_colours[a] != coarse_colours[b]; });
    const IdVector<WordId, WordId> first_cooccurring = find_first_cooccurring(task, refined_colours);
    HashMap<std::size_t, std::size_t> counts;
    for (const std::size_t colour : exact_colours) ++counts[colour];
    std::map<std::pair<std::size_t, WordId>, std::vector<WordId>> buckets;
    for (const WordId word : exact_colours.get_ids()) {
        if (exact_colours[word] == 0) continue;
        buckets[counts[exact_colours[word]] > 1 ? std::pair(exact_colours[word], WordId())
                                                : std::pair(refined_colours[word], first_cooccurring[word])]
            .push_back(word);
    }
    std::vector<std::vector<WordId>> result;
    for (auto& [key, words] : buckets) {
        if (words.size() > 1) result.push_back(std::move(words));
    }
    std::ranges::sort(result);
    return result;
}

std::vector<ObjectClass> partition_into_classes(std::span<const WordId> objects, SwapChecker& checker,
                                                std::size_t max_distance, Work budget) {
    std::vector<ObjectClass> classes;
    std::size_t remaining_failures = failures_per_success;
    const auto try_add_to_class = [&](WordId object, ObjectClass& candidate) {
        if (remaining_failures == 0 || checker.get_work() > budget) return false;
        std::optional<Swap> swap = checker.check_swap(candidate.objects.back(), object);
        remaining_failures = swap ? remaining_failures + failures_per_success : remaining_failures - 1;
        if (!swap) return false;
        candidate.swaps.push_back(std::move(*swap));
        const std::size_t count = candidate.objects.size();
        for (std::size_t distance = 2; distance <= std::min(max_distance, count); ++distance) {
            swap = checker.check_swap(candidate.objects[count - distance], object);
            if (swap) candidate.swaps.push_back(std::move(*swap));
        }
        candidate.objects.push_back(object);
        return true;
    };
    for (const WordId object : objects) {
        if (remaining_failures == 0 || checker.get_work() > budget) break;
        if (std::ranges::none_of(std::views::reverse(classes), [&](ObjectClass& object_class) {
                return try_add_to_class(object, object_class);
            })) {
            classes.push_back({{object}, {}});
        }
    }
    return classes;
}

}  // namespace

std::vector<ObjectClass> find_symmetries(const Task& task, std::size_t max_distance, Work budget) {
    const std::size_t size = task.preconditions.get_values().size() + task.effects.get_values().size() +
                             task.effect_conditions.get_values().size() +
                             task.axiom_bodies.get_values().size();
    if (static_cast<Work>(size) * setup_work_per_literal > budget) return {};
    const std::vector<std::vector<WordId>> candidates = find_candidate_classes(task);
    if (candidates.empty()) return {};

    SwapChecker checker(task);
    std::vector<ObjectClass> result;
    for (const std::vector<WordId>& objects : candidates) {
        for (ObjectClass& object_class : partition_into_classes(objects, checker, max_distance, budget)) {
            if (!object_class.swaps.empty()) result.push_back(std::move(object_class));
        }
    }
    return result;
}

}  // namespace plansat
