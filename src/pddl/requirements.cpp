#include "pddl/requirements.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "util/suggestion.hpp"

namespace plansat::pddl {
namespace {

template <class... FeatureList>
constexpr unsigned make_feature_mask(FeatureList... features) {
    return ((1U << static_cast<unsigned>(features)) | ...);
}

struct Requirement {
    std::string_view name;
    unsigned features = 0;
};

/// The first entries are in the order of `Feature`.
constexpr auto known_requirements = std::to_array<Requirement>({
    {":typing", make_feature_mask(Feature::Typing)},
    {":negative-preconditions", make_feature_mask(Feature::Negation)},
    {":disjunctive-preconditions", make_feature_mask(Feature::Disjunction, Feature::Negation)},
    {":equality", make_feature_mask(Feature::Equality)},
    {":existential-preconditions", make_feature_mask(Feature::Exists)},
    {":universal-preconditions", make_feature_mask(Feature::Forall)},
    {":conditional-effects", make_feature_mask(Feature::ConditionalEffects)},
    {":derived-predicates", make_feature_mask(Feature::Derived)},
    {":action-costs", make_feature_mask(Feature::ActionCosts)},
    {":quantified-preconditions", make_feature_mask(Feature::Exists, Feature::Forall)},
    {":adl", ~make_feature_mask(Feature::Derived, Feature::ActionCosts)},
    {":fluents", make_feature_mask(Feature::ActionCosts)},
    {":numeric-fluents", make_feature_mask(Feature::ActionCosts)},
    {":strips"},
    {":object-fluents"},
    {":durative-actions"},
    {":duration-inequalities"},
    {":continuous-effects"},
    {":timed-initial-literals"},
    {":preferences"},
    {":constraints"},
    {":time"},
    {":probabilistic-effects"},
    {":rewards"},
    {":non-deterministic"},
    {":hierarchy"},
    {":method-preconditions"},
    {":domain-axioms"},
});

struct UnsupportedFeature {
    std::string_view name;
    std::string_view keywords;  ///< delimited by spaces, also at both ends
};

constexpr auto unsupported_features = std::to_array<UnsupportedFeature>({
    {"temporal planning with durative actions", " :durative-action :duration "},
    {"temporal planning with processes and events", " :process :event "},
    {"numeric planning", " < <= > >= + - * / increase decrease assign scale-up scale-down "},
    {"probabilistic planning", " probabilistic :goal-reward "},
    {"non-deterministic planning", " oneof unknown :observe :sensor "},
    {"hierarchical planning", " :task :method :htn :tasks :expansion "},
    {"planning with preferences", " preference is-violated "},
    {"planning with trajectory constraints", " :constraints always sometime at-most-once within "},
    {"multi-agent planning", " :agent :private "},
    {"this part of PDDL 1.2", " :axiom :vars :timeless :extends :safety :situation :domain-variables "},
});

}  // namespace

void read_requirements(ReaderState& state, Expr section) {
    for (const Expr word : section.get_arguments()) {
        if (word.is_list()) {
            state.report_unexpected(word, "a requirement such as ':typing'");
            continue;
        }
        Suggestion suggestion(word.get_text());
        const auto* const found = std::ranges::find_if(
            known_requirements,
            [&](const Requirement& requirement) { return requirement.name == word.get_text(); });
        if (found != known_requirements.end()) {
            state.declared_features |= found->features;
            continue;
        }
        for (const Requirement& requirement : known_requirements) suggestion.consider(requirement.name);
        state.report_warning(word, std::format("ignoring the unknown requirement {}{}",
                                               word.get_quoted_text(), suggestion.get_hint()));
    }
}

void record_feature_use(ReaderState& state, Feature feature, Expr use) {
    const auto index = static_cast<std::size_t>(feature);
    if (state.declared_features[index]) return;
    state.declared_features.set(index);
    state.report_warning(use, std::format("assuming the requirement '{}', which is not declared",
                                          known_requirements[index].name));
}

std::string describe_unsupported_feature(std::string_view keyword) {
    const std::string spaced = std::format(" {} ", keyword);
    for (const UnsupportedFeature& feature : unsupported_features) {
        if (feature.keywords.contains(spaced)) {
            return std::format("{} ('{}')", feature.name, keyword);
        }
    }
    return {};
}

}  // namespace plansat::pddl
