// Reads PDDL text into a checked lifted task. All errors and warnings go to the diagnostics; errors then
// throw an `Exception`.
#pragma once

#include "pddl/lifted_task.hpp"
#include "plansat/error.hpp"

namespace plansat::pddl {

/// Reads files incrementally, so that the caller can query which definition is still missing.
class Reader {
public:
    explicit Reader(Diagnostics& diagnostics);
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader();

    /// `source` contains a domain, a problem or both.
    void add_source(Source source);
    bool has_domain() const;
    bool has_problem() const;
    /// Requires a domain. Without a problem, the task has no initial atoms and no goal.
    LiftedTask finish();

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

/// `domain` and `problem` may be swapped. Their text is raw bytes, which this function decodes.
LiftedTask read_task(Source domain, Source problem, Diagnostics& diagnostics);

}  // namespace plansat::pddl
