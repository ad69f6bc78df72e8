#include "portfolio/restarting_engine.hpp"

#include "plan_optimization/plan_optimization.hpp"
#include "sat/engines.hpp"

namespace plansat {
namespace {

class RestartingEngine final : public Engine {
public:
    RestartingEngine(const Task& task, const SolverConfiguration& configuration, std::uint32_t seed,
                     EngineFactory make_engine)
        : task_(task), configuration_(configuration), seed_(seed), make_engine_(std::move(make_engine)) {}

    SearchStatus run(Work slice) override {
        if (!engine_) engine_ = make_engine_(++seed_);
        const Work work_before = engine_->get_work();
        const SearchStatus status = engine_->run(slice);
        add_work(engine_->get_work() - work_before);
        if (status != SearchStatus::Solved) return status;

        GroundPlan plan = engine_->get_plan();
        add_work(optimize_plan_as_configured(task_, configuration_, plan, engine_->get_work()));
        engine_.reset();
        return set_solution(std::move(plan));
    }

private:
    const Task& task_;
    const SolverConfiguration& configuration_;
    std::uint32_t seed_;
    EngineFactory make_engine_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace

Work optimize_plan_as_configured(const Task& task, const SolverConfiguration& configuration, GroundPlan& plan,
                                 Work search_work) {
    if (configuration.search) return 0;  // a textbook search shows what it found
    return optimize_plan(
        task, plan,
        {.step_semantics = configuration.encoding != nullptr
                               ? std::optional(configuration.encoding->semantics)
                               : std::nullopt,
         .allows_new_actions = configuration.encoding == nullptr,
         .make_window_engine = configuration.engine == EngineKind::Sat ? make_shorter_plan_search : nullptr,
         .seed = configuration.seed,
         .search_work = search_work});
}

std::unique_ptr<Engine> make_restarting_engine(const Task& task, const SolverConfiguration& configuration,
                                               std::uint32_t seed, EngineFactory make_engine) {
    return std::make_unique<RestartingEngine>(task, configuration, seed, std::move(make_engine));
}

}  // namespace plansat
