// Finds the definitions in the files, and reads their sections in the order in which they depend on each
// other.
#include "pddl/reader.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "pddl/parser.hpp"
#include "pddl/requirements.hpp"
#include "pddl/sections.hpp"
#include "pddl/types.hpp"
#include "util/source.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"

namespace plansat::pddl {

/// `(define (domain NAME) SECTION ...)`, or the same for a problem.
struct Definition {
    Expr header;
    std::string_view name;
    ExprRange sections;

    std::vector<Expr> find_sections(std::string_view keyword) const {
        std::vector<Expr> found;
        for (const Expr section : sections) {
            if (section.get_head() == keyword) found.push_back(section);
        }
        return found;
    }
};

namespace {

constexpr std::array<std::string_view, 7> domain_keywords{
    ":requirements", ":types", ":constants", ":predicates", ":functions", ":derived", ":action"};
constexpr std::array<std::string_view, 7> problem_keywords{":domain", ":requirements", ":objects", ":init",
                                                           ":goal",   ":metric",       ":length"};

bool is_malformed(Expr section) {
    const std::vector<std::uint32_t>& malformed_sections = section.get_tree().malformed_sections;
    return std::ranges::binary_search(malformed_sections, section.get_position().offset);
}

/// Returns whether all declaration sections are well formed. Otherwise every use of a name would give a
/// spurious error.
bool check_sections(ReaderState& state, const Definition& definition) {
    const bool is_domain = definition.header.get_head() == "domain";
    const auto& keywords = is_domain ? domain_keywords : problem_keywords;
    bool is_complete = true;
    for (const Expr section : definition.sections) {
        const std::string_view keyword = section.get_head();
        if (std::ranges::contains(keywords, keyword)) {
            const bool is_declaration =
                keyword != ":action" && keyword != ":derived" && keyword != ":init" && keyword != ":goal";
            is_complete = is_complete && !(is_declaration && is_malformed(section));
            continue;
        }
        if (const std::string feature = describe_unsupported_feature(keyword);
            keyword.starts_with(':') && !feature.empty()) {
            state.report_unsupported(section, feature);
            continue;
        }
        is_complete = is_complete && (section.is_word() || keyword.starts_with(":act"));
        if (std::ranges::contains(is_domain ? problem_keywords : domain_keywords, keyword)) {
            state.report_error(section, std::format("{} belongs in the {}", quote_text(keyword),
                                                    is_domain ? "problem" : "domain"));
        } else {
            state.report_error(section, std::format("expected a section of the {}, but found {}{}",
                                                    definition.header.get_head(), section.get_quoted_text(),
                                                    suggest_correction(keyword, keywords)));
        }
    }
    return is_complete;
}

void read_sections(ReaderState& state, const std::optional<Definition>& definition, std::string_view keyword,
                   void (*read_section)(ReaderState&, Expr)) {
    if (!definition) return;
    for (const Expr section : definition->find_sections(keyword)) {
        state.is_muted = is_malformed(section);
        read_section(state, section);
    }
    state.is_muted = false;
}

void check_domain_name(ReaderState& state, Expr section) {
    if (!state.check_argument_count(section, 1, "the domain's name")) return;
    const Expr name = section.get_arguments().front();
    if (name.get_text() == state.task.domain_name) return;
    state.report_warning(name, std::format("the problem is for the domain {}; assuming that {} is meant",
                                           name.get_quoted_text(), quote_text(state.task.domain_name)));
}

void check_problem(ReaderState& state, const Definition& problem) {
    if (problem.find_sections(":init").empty()) {
        state.report_warning(problem.header, "the problem has no ':init'; assuming an empty initial state");
    }
    const std::vector<Expr> goals = problem.find_sections(":goal");
    if (goals.empty()) state.report_error(problem.header, "the problem has no ':goal'");
    if (goals.size() > 1) state.report_error(goals[1], "the problem has a second ':goal'");
    for (const Expr hint : problem.find_sections(":length"))
        state.report_warning(hint, "ignoring the ':length' hint");
    if (state.first_cost_position && !state.has_metric) {
        state.reporter.warning(*state.first_cost_position,
                               "actions have costs, but the problem has no '(:metric minimize "
                               "(total-cost))'; assuming that every action costs 1");
    }
}

}  // namespace

struct Reader::Files {
    explicit Files(Diagnostics& diagnostics) : reporter(diagnostics) {}

    void add_definition(Expr define);

    DiagnosticReporter reporter;
    SymbolTable symbols;
    std::deque<SyntaxTree> trees;
    std::optional<Definition> domain;
    std::optional<Definition> problem;
};

void Reader::Files::add_definition(Expr define) {
    ExprRange items = define.get_arguments();
    const Expr header = items.empty() ? define : items.take_front();
    const ExprRange name = header.get_arguments();
    if ((header.get_head() != "domain" && header.get_head() != "problem") || name.size() != 1 ||
        !name.has_only_words()) {
        reporter.fail(header.get_position(), "expected '(domain NAME)' or '(problem NAME)' after 'define'");
    }
    std::optional<Definition>& slot = header.get_head() == "domain" ? domain : problem;
    if (slot) {
        reporter.fail(header.get_position(),
                      std::format("{} is a second {}, after {}; a task has one domain and one problem",
                                  name.front().get_quoted_text(), header.get_head(), quote_text(slot->name)));
    }
    slot = Definition{header, name.front().get_text(), items};
}

Reader::Reader(Diagnostics& diagnostics) : files_(std::make_unique<Files>(diagnostics)) {}
Reader::~Reader() = default;
bool Reader::has_domain() const { return files_->domain.has_value(); }
bool Reader::has_problem() const { return files_->problem.has_value(); }

void Reader::add_source(Source source) {
    DiagnosticReporter& reporter = files_->reporter;
    const SyntaxTree& tree = files_->trees.emplace_back(
        parse_source(std::make_shared<const Source>(std::move(source)), files_->symbols, reporter));
    bool has_definition = false;
    std::optional<Expr> unexpected_item;
    for (const Expr item : Expr(&tree, tree.nodes.data()).get_items()) {
        if (item.get_head() == "define") {
            files_->add_definition(item);
            has_definition = true;
        } else if (item.get_head() == "in-package") {
            reporter.warning(item.get_position(), "ignoring Lisp's 'in-package'");
        } else if (!unexpected_item) {
            unexpected_item = item;
            reporter.error(item.get_position(),
                           std::format("expected '(define' or a comment that starts with ';', but found {}",
                                       item.get_quoted_text()));
        }
    }
    if (has_definition) return;
    if (unexpected_item) reporter.throw_on_errors();
    reporter.fail({tree.source.get(), 0}, "the file is empty: it defines no domain and no problem");
}

LiftedTask Reader::finish() {
    const std::optional<Definition>& domain = files_->domain;
    const std::optional<Definition>& problem = files_->problem;
    DiagnosticReporter& reporter = files_->reporter;
    if (!domain)
        reporter.fail(problem ? problem->header.get_position() : Position(),
                      "the problem's domain is missing");

    ReaderState state(files_->symbols, reporter);
    state.task.sources.push_back(domain->header.get_tree().source);
    state.task.domain_name = domain->name;
    state.has_problem = problem.has_value();
    bool is_complete = check_sections(state, *domain);
    if (problem) {
        state.task.sources.push_back(problem->header.get_tree().source);
        state.task.problem_name = problem->name;
        is_complete = check_sections(state, *problem) && is_complete;
    }
    if (!is_complete) reporter.throw_on_errors();

    read_sections(state, domain, ":requirements", read_requirements);
    read_sections(state, problem, ":requirements", read_requirements);
    read_types(state, domain->find_sections(":types"));
    read_sections(state, domain, ":constants", read_objects);
    read_sections(state, domain, ":predicates", read_predicates);
    read_sections(state, domain, ":functions", read_functions);
    read_sections(state, problem, ":objects", read_objects);
    read_sections(state, domain, ":derived", read_axiom);
    read_sections(state, domain, ":action", read_action);
    read_sections(state, problem, ":domain", check_domain_name);
    read_sections(state, problem, ":init", read_init);
    read_sections(state, problem, ":goal", read_goal);
    read_sections(state, problem, ":metric", read_metric);
    if (problem) check_problem(state, *problem);
    stratify_axioms(state);
    assign_costs(state);
    reporter.throw_on_errors();
    assign_objects_to_types(state);
    return std::move(state.task);
}

LiftedTask read_task(Source domain, Source problem, Diagnostics& diagnostics) {
    Reader reader(diagnostics);
    reader.add_source(make_source(std::move(domain.path), std::move(domain.text)));
    reader.add_source(make_source(std::move(problem.path), std::move(problem.text)));
    return reader.finish();
}

}  // namespace plansat::pddl
