// The task in its own names: in the textbook's STRIPS notation, and as SAS+.
#pragma once

#include "explain/options.hpp"
#include "explain/truncated_list.hpp"
#include "task/task.hpp"

namespace plansat::explanation {

/// A list of names has this many for each line of `Options::limit`.
inline constexpr std::size_t names_per_line = 4;

using NameList = TruncatedList<std::string>;

/// An operator or a variable, with lists such as its preconditions. Empty lists are left out.
struct Entry {
    std::string name;
    std::vector<std::pair<std::string_view, std::vector<std::string>>> fields{};

    void add(std::string_view label, std::vector<std::string> values) {
        if (!values.empty()) fields.emplace_back(label, std::move(values));
    }
};

struct ModelView {
    NameList propositions;
    NameList derived;
    TruncatedList<Entry> operators;
    NameList axioms;
    NameList initial;
    NameList goal;
    TruncatedList<NameList> proposition_mutexes;
    TruncatedList<NameList> operator_mutexes;
};

struct SasSummary {
    TruncatedList<Entry> variables;  ///< derived propositions are not among them
    std::string product;             ///< of the domains' sizes; rounded if it is huge
    TruncatedList<Entry> operators;
};

/// `--name` selects the operators of both views.
ModelView build_model_view(const Task& task, const Options& options);
SasSummary build_sas_summary(const Task& task, const Options& options);

}  // namespace plansat::explanation
