#pragma once

#include <utility>

#include "cnf/clause_sink.hpp"

namespace plansat::explanation {

/// Passes each clause to a function.
template <class Visit>
class VisitingSink final : public ClauseSink {
public:
    explicit VisitingSink(Visit visit) : visit_(std::move(visit)) {}
    void receive_clause(Family family, Clause clause) override { visit_(family, clause); }

private:
    Visit visit_;
};

}  // namespace plansat::explanation
