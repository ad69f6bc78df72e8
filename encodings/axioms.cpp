// Derived facts: Clark's completion of the axioms, and for recursive axioms a binary rank for each fact that
// must decrease along every derivation (Janhunen 2004). Completion alone admits cyclic support.

#include <bit>
#include <cassert>
#include <ranges>

#include "encodings/families.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

/// The strongly connected components of the axiom dependency graph, by Kosaraju's algorithm.
struct Components {
    IdVector<FactId, FactId> representative;
    IdVector<FactId, std::uint32_t> size;  ///< indexed by representative
};

JaggedArray<FactId, FactId> build_dependency_edges(const Task& task, bool head_to_body) {
    return JaggedArray<FactId, FactId>::group_by(task.facts.size(), [&](const auto& emit) {
        for (const AxiomId axiom : task.axioms.get_ids()) {
            const FactId head = task.axioms[axiom].head;
            for (const Literal conjunct : task.axiom_bodies[axiom]) {
                head_to_body ? emit(head, conjunct.get_fact()) : emit(conjunct.get_fact(), head);
            }
        }
    });
}

/// Appends to `postorder` the unvisited facts that `root` reaches, and sets their entry of `roots`.
void search_depth_first(FactId root, const JaggedArray<FactId, FactId>& edges,
                        IdVector<FactId, FactId>& roots, std::vector<FactId>& postorder) {
    std::vector<std::pair<FactId, std::size_t>> path;
    const auto visit_fact = [&](FactId fact) {
        if (roots[fact].is_valid()) return;
        roots[fact] = root;
        path.emplace_back(fact, 0);
    };
    for (visit_fact(root); !path.empty();) {
        check_limits();
        auto& [fact, next] = path.back();
        if (next < edges[fact].size()) {
            visit_fact(edges[fact][next++]);
        } else {
            postorder.push_back(fact);
            path.pop_back();
        }
    }
}

Components find_components(const Task& task) {
    const std::size_t fact_count = task.facts.size();
    const JaggedArray<FactId, FactId> edges = build_dependency_edges(task, true);
    const JaggedArray<FactId, FactId> reverse_edges = build_dependency_edges(task, false);
    IdVector<FactId, FactId> seen(fact_count);
    std::vector<FactId> order;
    for (const FactId fact : task.facts.get_ids()) search_depth_first(fact, edges, seen, order);

    Components components{IdVector<FactId, FactId>(fact_count), IdVector<FactId, std::uint32_t>(fact_count)};
    std::vector<FactId> members;
    for (const FactId fact : std::views::reverse(order))
        search_depth_first(fact, reverse_edges, components.representative, members);
    for (const FactId member : members) ++components.size[components.representative[member]];
    return components;
}

/// `condition` implies `low` < `high`. Both numbers list their most significant bit first.
void add_less_than(Lit condition, Clause low, Clause high, const VariableFactory& allocate,
                   ClauseSink& sink) {
    assert(!low.empty() && low.size() == high.size());
    for (std::size_t bit = 0; bit + 1 < low.size(); ++bit) {
        const Lit rest_is_less = allocate();
        sink.add(Family::Rank, ~condition, ~low[bit], high[bit]);
        sink.add(Family::Rank, ~condition, ~low[bit], rest_is_less);
        sink.add(Family::Rank, ~condition, high[bit], rest_is_less);
        condition = rest_is_less;
    }
    sink.add(Family::Rank, ~condition, ~low.back());
    sink.add(Family::Rank, ~condition, high.back());
}

}  // namespace

void add_axioms(const Task& task, StateVariables current, VariableAllocator& allocator, ClauseSink& sink) {
    if (std::ranges::all_of(task.facts, [](const Fact& fact) { return fact.kind == FactKind::Basic; }))
        return;
    const Components components = find_components(task);
    JaggedArray<FactId, Lit> rank;
    for (const FactId fact : task.facts.get_ids()) {
        const auto bits =
            static_cast<int>(std::bit_width(components.size[components.representative[fact]] - 1));
        for (int bit = 0; bit < bits; ++bit)
            rank.push(allocator.allocate(VariableKind::RankBit, fact.index()));
        rank.finish_row();
    }
    const auto axioms_by_head =
        JaggedArray<FactId, AxiomId>::group_by(task.facts.size(), [&](const auto& emit) {
            for (const AxiomId axiom : task.axioms.get_ids()) {
                const FactId head = task.axioms[axiom].head;
                if (!std::ranges::binary_search(task.axiom_bodies[axiom], make_positive(head)))
                    emit(head, axiom);
            }
        });

    for (const FactId head : task.facts.get_ids()) {
        if (!task.is_derived(head)) continue;
        const bool has_single_axiom = axioms_by_head[head].size() == 1;
        std::vector<Lit> derivations;
        for (const AxiomId axiom : axioms_by_head[head]) {
            const Lit used =
                has_single_axiom ? current[head] : allocator.allocate(VariableKind::AxiomUsed, axiom.index());
            std::vector<Lit> negated_body;
            for (const Literal conjunct : task.axiom_bodies[axiom]) {
                negated_body.push_back(~current[conjunct]);
                sink.add(Family::Axiom, ~used, current[conjunct]);
                if (components.representative[conjunct.get_fact()] != components.representative[head])
                    continue;
                add_less_than(used, rank[conjunct.get_fact()], rank[head],
                              allocator.make_factory(VariableKind::RankLess, axiom.index()), sink);
            }
            sink.add(Family::Axiom, current[head], negated_body);
            derivations.push_back(used);
        }
        if (!has_single_axiom) sink.add(Family::Axiom, ~current[head], derivations);
    }
}

}  // namespace plansat
