// The messages that the terminal, JSON and the page share.
#pragma once

#include <string>

#include "explain/graph_view.hpp"
#include "explain/horizon_analyzer.hpp"

namespace plansat::explanation {

/// One sentence each.
std::string_view get_description(Family family);
std::string_view get_description(VariableKind kind);
/// The prefix of the names of such variables.
std::string_view get_label(VariableKind kind);

/// In the notation of facts: a ground model's operator has no parentheses around it.
std::string format_operator(const Task& task, OpId op);
/// Such as `not g(B)`.
std::string format_literal(const Task& task, Literal literal);
std::vector<std::string> format_literals(const Task& task, std::span<const Literal> literals);
/// The name of the variable of `lit`, without its time.
std::string format_variable(const Formula& formula, Lit lit);
/// Such as `gd(B,M1,C1)@0 -> g(B)@0`. Conclusions past `limit` are only counted.
std::string format_constraint(const Formula& formula, Implication constraint, std::size_t limit);

/// Such as "a, b and c", or "a, b and 7 more".
std::string format_enumeration(std::span<const std::string> names, std::size_t limit = 16);

/// The verdict in a few words, and the reason for it in a sentence.
std::string format_headline(const HorizonAnalysis& analysis);
std::string format_reason(const Task& task, const HorizonAnalysis& analysis);
/// Further results, one sentence each.
std::vector<std::string> format_remarks(const Task& task, const HorizonAnalysis& analysis);

std::string format_unsolvability(std::string_view reason);
std::string format_graph_summary(const GraphView& graph);

/// The causal links of `action`: one phrase for each consumer, and one for the goal.
std::vector<std::string> format_causal_links(const Task& task, const ExecutionTrace& trace,
                                             std::size_t action);

}  // namespace plansat::explanation
