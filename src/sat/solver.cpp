// This file holds all differences between CaDiCaL 3, with its external propagator and `ticks`, and 1.5.

#include "sat/solver.hpp"

#include <algorithm>
#include <cassert>
#include <exception>
#include <mutex>

#include <cadical.hpp>

#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat {
namespace {

// Measured costs, in units of `Work`.
constexpr Work work_per_solver = 40'000;
constexpr Work work_per_clause = 110;
constexpr Work work_per_literal = 15;
constexpr Work work_per_call = 4'000;

int clamp_limit(Work count) { return static_cast<int>(std::clamp<Work>(count, 1, INT32_MAX)); }

std::unique_ptr<CaDiCaL::Solver> make_cadical() {
    static std::mutex mutex;  // the constructor touches globals
    const std::scoped_lock lock(mutex);
    return std::make_unique<CaDiCaL::Solver>();
}

void set_option(CaDiCaL::Solver& solver, const char* name, int value) {
    if (!solver.set(name, value))
        throw Exception(ErrorKind::Internal, std::string("CaDiCaL lacks the option ") + name);
}

}  // namespace

/// Stops CaDiCaL when a context stops.
class ContextTerminator : public CaDiCaL::Terminator {
public:
    /// `context` may be null.
    void set_context(Context* context) { context_ = context; }
    /// A poll reads the clock, so only one in `call_count` calls of `terminate` polls.
    void set_poll_interval(int call_count) { poll_interval_ = call_count; }

    bool terminate() override {
        if (context_ == nullptr || ++calls_since_poll_ < poll_interval_) return false;
        calls_since_poll_ = 0;
        return context_->poll_limits();
    }

private:
    Context* context_ = nullptr;
    int poll_interval_ = 1;
    int calls_since_poll_ = 0;
};

#if PLANSAT_HAS_PROPAGATOR

struct Solver::Backend final : ContextTerminator, CaDiCaL::ExternalPropagator, CaDiCaL::Learner {
    static constexpr Work work_per_tick = 12;
    static constexpr Work work_per_conflict = 2'000;

    DecisionHeuristic* heuristic = nullptr;
    Work heuristic_work_limit = 0;
    std::exception_ptr callback_exception;
    Work counted_work = work_per_solver;
    std::unique_ptr<CaDiCaL::Solver> cadical = make_cadical();

    /// CaDiCaL is not exception-safe. An exception of the heuristic, such as `std::bad_alloc`, is stored
    /// until `solve` returns, and the heuristic is not called again.
    template <class Callback>
    void call_heuristic(const Callback& callback) noexcept {
        if (callback_exception) return;
        try {
            callback();
        } catch (...) {
            callback_exception = std::current_exception();
        }
    }
    void rethrow_callback_exception() const {
        if (callback_exception) std::rethrow_exception(callback_exception);
    }

    void notify_assignment(const std::vector<int>& lits) override {
        call_heuristic([&] { heuristic->notify_assignment(lits); });
    }
    void notify_new_decision_level() override {
        call_heuristic([&] { heuristic->notify_new_level(); });
    }
    void notify_backtrack(std::size_t level) override {
        call_heuristic([&] { heuristic->notify_backtrack(level); });
    }
    int cb_decide() override {
        Lit decision;
        call_heuristic([&] { decision = heuristic->select_decision(); });
        return decision.to_dimacs();
    }
    bool cb_check_found_model(const std::vector<int>& /*model*/) override { return true; }
    bool cb_has_external_clause(bool& /*is_forgettable*/) override { return false; }
    int cb_add_external_clause_lit() override { return 0; }
    bool learning(int /*size*/) override { return true; }
    void learn(int lit) override {
        call_heuristic([&] { heuristic->notify_learned_literal(Lit(lit)); });
    }
    bool terminate() override {
        if (heuristic != nullptr &&
            (callback_exception || heuristic->is_done() || heuristic->get_work() > heuristic_work_limit))
            return true;
        return ContextTerminator::terminate();
    }

    void connect_decision_heuristic(DecisionHeuristic& new_heuristic) {
        assert(heuristic == nullptr);
        heuristic = &new_heuristic;
        // CaDiCaL's restart, phase and reduction policies are tuned to its own decisions, and slow down an
        // external heuristic.
        for (const char* name : {"stabilize", "rephase", "chrono", "arena"}) set_option(*cadical, name, 0);
        set_option(*cadical, "restartint", 60);
        set_option(*cadical, "reduceinit", 5000);
        set_option(*cadical, "reduceint", 300);
        cadical->connect_external_propagator(this);
        cadical->connect_learner(this);
    }
    void observe_variable(int variable) const { cadical->add_observed_var(variable); }

    /// Most horizons are decided before a round of inprocessing would amortize.
    void delay_inprocessing() const {
        set_option(*cadical, "elimint", 20'000);
        set_option(*cadical, "inprobeint", 1'000);
    }

    void set_work_limit(Work work) {
        if (heuristic != nullptr)
            heuristic_work_limit = work == no_limit ? no_limit : heuristic->get_work() + work;
        if (work != no_limit) cadical->limit("ticks", clamp_limit(work / work_per_tick));
    }
    void record_call(SatResult /*result*/, Work /*limit*/) {}
    Work get_work() const {
        return counted_work + work_per_tick * cadical->get_statistic_value("ticks") +
               work_per_conflict * cadical->get_statistic_value("conflicts") +
               (heuristic != nullptr ? heuristic->get_work() : 0);
    }
};

#else

/// CaDiCaL 1.5 reports no work, so a call that reaches its limit is charged that limit.
struct Solver::Backend final : ContextTerminator {
    static constexpr Work work_per_conflict = 30'000;

    Work counted_work = work_per_solver;
    std::unique_ptr<CaDiCaL::Solver> cadical = make_cadical();

    static void connect_decision_heuristic(DecisionHeuristic& /*heuristic*/) {
        throw Exception(ErrorKind::Internal, "this version of CaDiCaL does not support a decision heuristic");
    }
    static void observe_variable(int /*variable*/) {}
    static void delay_inprocessing() {}
    static void rethrow_callback_exception() {}

    void set_work_limit(Work work) const {
        if (work != no_limit) cadical->limit("conflicts", clamp_limit(work / work_per_conflict));
    }
    void record_call(SatResult result, Work limit) {
        counted_work += result == SatResult::Unknown ? limit : Work{work_per_literal} * cadical->vars();
    }
    Work get_work() const { return counted_work; }
};

#endif

std::string get_solver_version() { return CaDiCaL::Solver::version(); }

bool has_decision_heuristic() { return PLANSAT_HAS_PROPAGATOR != 0; }

Solver::Solver(SolverUse use, std::uint32_t seed) : backend_(std::make_unique<Backend>()) {
    CaDiCaL::Solver& cadical = *backend_->cadical;
    cadical.connect_terminator(backend_.get());
    set_option(cadical, "quiet", 1);
    set_option(cadical, "seed", static_cast<int>(seed % 2'000'000'000U));
    set_option(cadical, "phase", 0);    // most operators do not run
    set_option(cadical, "lucky", 0);    // would run again in every call
    set_option(cadical, "profile", 0);  // its clock is a system call
    // On planning formulas these cost more than they save.
    for (const char* name : {"walk", "bumpreason", "eagersubsume"}) set_option(cadical, name, 0);
    if (use == SolverUse::Find) {
        set_option(cadical, "inprocessing", 0);
        set_option(cadical, "terminateint", 0);
        backend_->set_poll_interval(10);  // the default of "terminateint"
    } else {
        set_option(cadical, "stabilizeonly", 1);  // a third faster than switching modes
        set_option(cadical, "rephase", 0);
        backend_->delay_inprocessing();
    }
}

Solver::~Solver() = default;

void Solver::trace_proof(std::FILE* stream) {
    set_option(*backend_->cadical, "binary", 0);  // checkers mistake a short binary proof for text
    backend_->cadical->trace_proof(stream, "proof");
}

void Solver::receive_clause(Family /*family*/, Clause clause) {
    check_limits(work_per_clause + work_per_literal * static_cast<Work>(clause.size()));
    backend_->counted_work += work_per_literal;
    if (!clause_filter_.filter_clause(clause)) return;
    for (const Lit lit : clause) backend_->cadical->add(lit.to_dimacs());
    backend_->cadical->add(0);
    backend_->counted_work += work_per_clause + work_per_literal * static_cast<Work>(clause.size());
}

void Solver::freeze(Lit lit) { backend_->cadical->freeze(lit.get_variable()); }

void Solver::melt(Lit lit) { backend_->cadical->melt(lit.get_variable()); }

void Solver::connect_decision_heuristic(DecisionHeuristic& heuristic) {
    backend_->connect_decision_heuristic(heuristic);
}

void Solver::observe_variable(Lit lit) { backend_->observe_variable(lit.get_variable()); }

void Solver::add_temporary_clause(Clause clause) {
    assert(!clause.empty());
    for (const Lit lit : clause) backend_->cadical->constrain(lit.to_dimacs());
    backend_->cadical->constrain(0);
    backend_->counted_work += work_per_literal * static_cast<Work>(clause.size());
}

SatResult Solver::solve(std::span<const Lit> assumptions, Work limit) {
    for (const Lit lit : assumptions) backend_->cadical->assume(lit.to_dimacs());
    backend_->set_work_limit(limit);
    backend_->set_context(get_current_context());
    int status = 0;
    {
        // The heuristic calls code of other modules, where `check_limits` must have no effect during a
        // callback.
        const ContextScope scope(nullptr);
        status = backend_->cadical->solve();
    }
    backend_->set_context(nullptr);
    backend_->rethrow_callback_exception();
    check_limits_now();
    const SatResult result = status == 10   ? SatResult::Sat
                             : status == 20 ? SatResult::Unsat
                                            : SatResult::Unknown;
    backend_->counted_work += work_per_call;
    backend_->record_call(result, limit);
    return result;
}

bool Solver::holds(Lit lit) {
    // Versions differ on the value of a negative literal, and on a variable that no clause names.
    const bool value =
        lit.get_variable() <= backend_->cadical->vars() && backend_->cadical->val(lit.get_variable()) > 0;
    return value == lit.is_positive();
}

bool Solver::is_failed_assumption(Lit assumption) {
    return backend_->cadical->failed(assumption.to_dimacs());
}

Work Solver::get_work() const { return backend_->get_work(); }

}  // namespace plansat
