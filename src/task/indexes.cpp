#include "task/indexes.hpp"

namespace plansat {

JaggedArray<FactId, AxiomId> index_axioms_by_head(const Task& task) {
    return JaggedArray<FactId, AxiomId>::group_by(task.facts.size(), [&](const auto& emit) {
        for (const AxiomId axiom : task.axioms.get_ids()) emit(task.axioms[axiom].head, axiom);
    });
}

}  // namespace plansat
