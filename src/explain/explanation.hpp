// The views of one horizon as data, and their rendering as text, JSON and HTML.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "explain/constraint_listing.hpp"
#include "explain/graph_view.hpp"
#include "explain/horizon_analyzer.hpp"
#include "explain/state_views.hpp"
#include "explain/task_views.hpp"

namespace plansat::explanation {

/// The horizon search ends here, far beyond the horizons of teaching examples.
inline constexpr int max_searched_horizon = 300;

/// A view is present if its section is selected.
struct Explanation {
    /// `source_input` and `ground_task` must outlive it. Throws if `requested_options` name a step or a
    /// variable that the formula does not have.
    Explanation(const Input& source_input, const Task& ground_task, Options requested_options);

    const Input& input;
    const Task& task;
    Options options;                 ///< `encoding` is `forall` if the requested one is too large
    std::vector<std::string> notes;  ///< on what was left out or replaced, and why
    std::unique_ptr<HorizonAnalyzer> analyzer;
    int horizon = 0;
    FormulaStatistics statistics;
    StateCount states;
    std::optional<std::string> unsolvability_reason;  ///< why no horizon has a plan

    std::optional<ModelView> model;
    std::optional<ConstraintListing> listing;
    std::optional<std::vector<FormulaStatistics>> sizes;
    std::optional<GraphView> graph;
    std::optional<SasSummary> sas;
    std::optional<RelaxedView> relaxation;
    std::optional<HorizonAnalysis> analysis;

    const Formula& get_formula() const { return analyzer->get_formula(); }

private:
    void choose_encoding();
    void choose_horizon();
    void prefer_spurious_horizon();
    void build_views();
};

std::string render_text(const Explanation& explanation);
void add_json(const Explanation& explanation, nlohmann::ordered_json& json);
/// A self-contained HTML file. Decides further horizons, with each family dropped in turn.
std::string render_page(Explanation& explanation);

}  // namespace plansat::explanation
