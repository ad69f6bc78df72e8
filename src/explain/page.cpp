// The data of the page, whose types page/data.js declares. The page implements no encoding: it receives the
// encoder's constraints and the solver's verdicts.

#include <format>
#include <future>

#include <boost/algorithm/string/replace.hpp>

#include "explain/explanation.hpp"
#include "explain/json_conversion.hpp"
#include "explain/messages.hpp"
#include "explain/visiting_sink.hpp"
#include "page_sources.hpp"
#include "util/context.hpp"

namespace plansat::explanation {
namespace {

// Past these, a grid is of no use to a reader and slow in a browser, so the page leaves it out.
constexpr std::int32_t max_grid_rows = 800;
constexpr std::int64_t max_grid_clauses_per_step = 40'000;

/// A block is the constraints of one family at one time, shifted to time 0. Most times and variants share
/// their blocks.
class BlockTable {
public:
    /// `write` adds the clauses of `time` to a sink. Returns the indices of their blocks.
    template <class Write>
    Json add(const Formula& formula, int time, const Write& write) {
        std::map<Family, Block> blocks;
        VisitingSink sink([&](Family family, Clause clause) {
            blocks[family].push_back(
                encode_constraint(to_implication(family, clause), -time * formula.get_period()));
        });
        write(sink);
        Json numbers = Json::array();
        for (auto& [family, block] : blocks) {
            const auto [position, is_new] =
                block_indices_.try_emplace({family, std::move(block)}, json_.size());
            if (is_new)
                json_.push_back({{"family", get_choice_name(family_choices, family)},
                                 {"constraints", position->first.second}});
            numbers.push_back(position->second);
        }
        return numbers;
    }
    const Json& get_json() const { return json_; }

    /// The number of premises, the premises and the conclusions.
    static std::vector<std::int32_t> encode_constraint(const Implication& constraint, std::int32_t shift) {
        std::vector<std::int32_t> numbers{static_cast<std::int32_t>(constraint.premises.size())};
        for (const Lit lit : constraint.premises) numbers.push_back(lit.shift_by(shift).to_dimacs());
        for (const Lit lit : constraint.conclusions) numbers.push_back(lit.shift_by(shift).to_dimacs());
        return numbers;
    }

private:
    using Block = std::vector<std::vector<std::int32_t>>;
    std::map<std::pair<Family, Block>, std::size_t> block_indices_;
    Json json_ = Json::array();
};

class PageDataBuilder {
public:
    explicit PageDataBuilder(Explanation& explanation)
        : explanation_(explanation), task_(explanation.task), options_(explanation.options) {}

    Json build_data() {
        const bool is_complete_affordable = is_within_size_limit(task_, options_.encoding);
        HorizonAnalyzer& complete_analyzer =
            is_complete_affordable ? get_analyzer({.encoding = options_.encoding}) : *explanation_.analyzer;
        max_horizon_ = choose_max_horizon(complete_analyzer);
        const FormulaStatistics statistics =
            compute_statistics(complete_analyzer.get_formula(), std::max(max_horizon_, 1));
        has_grid_ = complete_analyzer.get_formula().get_period() <= max_grid_rows &&
                    statistics.count_clauses() <= max_grid_clauses_per_step * std::max(max_horizon_, 1);

        Json data{{"name", task_.name},
                  {"facts", task_.facts.size()},
                  {"operators", task_.operators.size()},
                  {"encoding", options_.encoding->name},
                  {"description", options_.encoding->step_description},
                  {"horizon", std::min(explanation_.horizon, max_horizon_)},
                  {"notes", explanation_.notes}};
        if (explanation_.unsolvability_reason)
            data["notes"].push_back(format_unsolvability(*explanation_.unsolvability_reason));
        if (explanation_.horizon > max_horizon_)
            data["notes"].push_back(std::format("The page ends at horizon {}.", max_horizon_));
        for (const Choice<Family>& family : family_choices)
            data["familyDescriptions"][std::string(family.name)] = get_description(family.value);
        add_variants(choose_variants(complete_analyzer, statistics), data);
        data["rows"] = has_grid_ ? convert_rows(complete_analyzer.get_formula()) : Json();
        data["blocks"] = blocks_.get_json();
        data["graph"] = build_page_graph(task_);
        data["sizes"] = compute_sizes();
        return data;
    }

private:
    HorizonAnalyzer& get_analyzer(const FormulaOptions& variant_options) {
        if (variant_options.drop == options_.drop && variant_options.as_written == options_.as_written)
            return *explanation_.analyzer;
        return *analyzers_.emplace_back(
            std::make_unique<HorizonAnalyzer>(explanation_.input, task_, variant_options));
    }

    int choose_max_horizon(HorizonAnalyzer& complete_analyzer) const {
        int last = explanation_.horizon;
        if (!explanation_.unsolvability_reason) {
            const HorizonSearch search =
                complete_analyzer.find_first_horizon(max_searched_horizon, options_.work_limit);
            last = std::max(last, search.horizon + (search.found ? 1 : 0));
        }
        return std::min(last, max_searched_horizon);
    }

    /// The complete formula first, then the weakened ones.
    std::vector<HorizonAnalyzer*> choose_variants(HorizonAnalyzer& complete_analyzer,
                                                  const FormulaStatistics& statistics) {
        std::vector<HorizonAnalyzer*> list{&complete_analyzer};
        if (has_grid_) {
            for (const auto& [family, count] : statistics.families)
                list.push_back(&get_analyzer({.encoding = options_.encoding, .drop = family}));
            if (options_.encoding->supports_as_written)
                list.push_back(&get_analyzer({.encoding = options_.encoding, .as_written = true}));
        }
        if (!std::ranges::contains(list, explanation_.analyzer.get()))
            list.push_back(explanation_.analyzer.get());
        return list;
    }

    /// Each variant has its own solvers and its own work limit, so the results do not depend on the threads.
    void add_variants(const std::vector<HorizonAnalyzer*>& analyzers, Json& data) {
        std::vector<std::future<Json>> results;
        for (HorizonAnalyzer* analyzer : analyzers) {
            const AnalysisDepth depth = results.empty() ? AnalysisDepth::Full : AnalysisDepth::Verdict;
            results.push_back(
                std::async(std::launch::async, [this, analyzer, depth, context = get_current_context()] {
                    const ContextScope scope(context);
                    return compute_verdicts(*analyzer, depth);
                }));
        }
        for (std::size_t i = 0; i < analyzers.size(); ++i) {
            Formula& formula = analyzers[i]->get_formula();
            const std::optional<Family> drop = formula.get_options().drop;
            Json json{{"drop", drop ? Json(get_choice_name(family_choices, *drop)) : Json()},
                      {"asWritten", formula.get_options().as_written},
                      {"verdicts", results[i].get()}};
            if (has_grid_) add_formula(formula, json);
            if (analyzers[i] == explanation_.analyzer.get()) data["variant"] = i;
            data["variants"].push_back(std::move(json));
        }
    }

    /// One verdict for each horizon. Each has a work limit, so that a hard horizon does not starve the
    /// others.
    Json compute_verdicts(HorizonAnalyzer& analyzer, AnalysisDepth depth) const {
        Work remaining_work =
            depth == AnalysisDepth::Full ? options_.work_limit * 2 : options_.work_limit / 2;
        analyzer.find_first_horizon(max_horizon_, remaining_work / 2);
        Json list = Json::array();
        for (int horizon = 0; horizon <= max_horizon_; ++horizon) {
            const bool is_cached = &analyzer == explanation_.analyzer.get() && explanation_.analysis &&
                                   horizon == explanation_.horizon;
            const HorizonAnalysis analysis =
                is_cached ? *explanation_.analysis
                          : analyzer.analyze_horizon(horizon, depth,
                                                     std::min(remaining_work, options_.work_limit / 2));
            remaining_work -= is_cached ? 0 : analysis.work;
            list.push_back(convert_verdict(analyzer.get_formula(), analysis));
        }
        return list;
    }

    void add_formula(Formula& formula, Json& json) {
        json["start"] = blocks_.add(formula, 0, [&](ClauseSink& out) { formula.add_initial_state(out); });
        json["goal"] = blocks_.add(formula, 0, [&](ClauseSink& out) { formula.add_goal(0, out); });
        Json& steps = json["steps"] = Json::array();
        const int repeating = formula.find_first_repeating_step(max_horizon_);
        for (int time = 0; time < max_horizon_; ++time) {
            steps.push_back(time > repeating ? steps.back()
                                             : blocks_.add(formula, time, [&](ClauseSink& out) {
                                                   formula.add_step(time, out);
                                               }));
        }
    }

    Json convert_verdict(const Formula& formula, const HorizonAnalysis& analysis) const {
        const char* kind = analysis.result == SatResult::Unknown ? "unknown"
                           : !analysis.trace                     ? "none"
                           : analysis.is_spurious()              ? "spurious"
                                                                 : "plan";
        Json json{{"kind", kind},
                  {"headline", format_headline(analysis)},
                  {"reason", format_reason(task_, analysis)},
                  {"remarks", format_remarks(task_, analysis)}};
        if (analysis.refutation) {
            Json& core = json["core"] = Json::array();
            for (const Literal goal : analysis.refutation->goals)
                core.push_back(formula.get_state_variables(analysis.horizon)[goal.get_fact()].to_dimacs());
        }
        if (!analysis.trace) return json;
        json["steps"] = convert_steps(analysis);
        if (analysis.trace->failure) json["failedStep"] = analysis.trace->failure->step;
        if (has_grid_) add_cells(formula, analysis, json);
        for (const Implication& constraint :
             has_grid_ ? analysis.violated.items : std::vector<Implication>()) {
            json["violated"].push_back({{"family", get_choice_name(family_choices, constraint.family)},
                                        {"numbers", BlockTable::encode_constraint(constraint, 0)}});
        }
        return json;
    }

    /// The true variables, and those where the model and the replay disagree.
    static void add_cells(const Formula& formula, const HorizonAnalysis& analysis, Json& json) {
        const std::vector<State>& executed_states = analysis.trace->states;
        Json true_variables = Json::array();
        Json divergent_variables = Json::array();
        for (std::int32_t variable = 1; variable <= formula.get_variable_count(analysis.horizon);
             ++variable) {
            const Lit lit(variable);
            const auto time = static_cast<std::size_t>(formula.get_time(lit));
            bool value = analysis.model.holds(lit);
            if (formula.get_meaning(lit).kind == VariableKind::Fact && time < executed_states.size() &&
                executed_states[time].holds(FactId(formula.get_meaning(lit).subject)) != value) {
                if (analysis.is_spurious()) divergent_variables.push_back(variable);
                if (!analysis.is_spurious()) value = !value;
            }
            if (value) true_variables.push_back(variable);
        }
        json["trueVariables"] = std::move(true_variables);
        json["divergent"] = std::move(divergent_variables);
    }

    /// Only the steps in which something runs.
    Json convert_steps(const HorizonAnalysis& analysis) const {
        const ExecutionTrace& trace = *analysis.trace;
        Json list = Json::array();
        for (std::size_t action = 0; action < trace.plan.ops.size(); ++action) {
            const auto step = static_cast<std::size_t>(trace.plan.steps[action]);
            if (list.empty() || list.back()["step"] != step) {
                Json& json = list.emplace_back(
                    Json{{"step", step}, {"added", Json::array()}, {"deleted", Json::array()}});
                if (step + 1 < trace.states.size()) {
                    for (const Literal change :
                         compute_changes(task_, trace.states[step], trace.states[step + 1])) {
                        json[change.is_positive() ? "added" : "deleted"].push_back(
                            task_.get_text(change.get_fact()));
                    }
                }
            }
            list.back()["actions"].push_back(
                {{"name", format_operator(task_, trace.plan.ops[action])},
                 {"causalLinks",
                  trace.failure ? std::vector<std::string>() : format_causal_links(task_, trace, action)}});
        }
        return list;
    }

    /// One for each variable of a period.
    Json convert_rows(const Formula& formula) const {
        Json list = Json::array();
        for (std::int32_t variable = 1; variable <= formula.get_period(); ++variable) {
            const VariableMeaning meaning = formula.get_meaning(Lit(variable));
            const bool is_fact = meaning.kind == VariableKind::Fact;
            Json& row =
                list.emplace_back(Json{{"name", format_variable(formula, Lit(variable))},
                                       {"kind", is_fact                                  ? "fact"
                                                : meaning.kind == VariableKind::Operator ? "operator"
                                                                                         : "auxiliary"},
                                       {"inState", variable <= formula.get_variable_count(0)},
                                       {"meaning", get_description(meaning.kind)}});
            row["goal"] = is_fact && std::ranges::any_of(task_.goal, [&](Literal goal) {
                              return goal.get_fact().index() == meaning.subject;
                          });
        }
        return list;
    }

    /// For each encoding, its size at each horizon.
    Json compute_sizes() const {
        std::vector<std::unique_ptr<Formula>> formulas = build_all_encodings(task_);
        if (formulas.empty())
            formulas.push_back(std::make_unique<Formula>(task_, explanation_.get_formula().get_options()));
        Json list = Json::array();
        for (const std::unique_ptr<Formula>& formula : formulas) {
            Json& json =
                list.emplace_back(Json{{"description", formula->get_options().encoding->step_description}});
            for (const FormulaStatistics& statistics : compute_statistics_by_horizon(*formula, max_horizon_))
                json["horizons"].push_back(convert_statistics(statistics));
        }
        return list;
    }

    Explanation& explanation_;
    const Task& task_;
    const Options& options_;
    std::vector<std::unique_ptr<HorizonAnalyzer>> analyzers_;
    int max_horizon_ = 0;
    bool has_grid_ = false;
    BlockTable blocks_;
};

}  // namespace

std::string render_page(Explanation& explanation) {
    // Without a `<`, no name can end the script element or open a comment in it.
    const std::string data = boost::replace_all_copy(
        PageDataBuilder(explanation).build_data().dump(-1, ' ', false, Json::error_handler_t::replace), "<",
        "\\u003c");
    std::string page(page_html);
    boost::replace_first(page, R"(<link rel="stylesheet" href="page.css">)",
                         std::format("<style>\n{}</style>", page_css));
    boost::replace_first(page, R"(<script type="module" src="main.js"></script>)",
                         std::format("<script type=\"application/json\" id=\"data\">{}</script>\n"
                                     "<script type=\"module\">\n{}</script>",
                                     data, page_js));
    return page;
}

}  // namespace plansat::explanation
