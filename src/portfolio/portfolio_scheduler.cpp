#include "portfolio/portfolio_scheduler.hpp"

#include <atomic>
#include <thread>

#include "util/context.hpp"

namespace plansat {
namespace {

// A slice is a fraction of the engine's work so far, so that early slices are short and later ones are few.
constexpr Work min_slice = work_per_millisecond / 4;
constexpr Work max_slice = 200 * work_per_millisecond;
constexpr Work slice_divisor = 8;

class PortfolioScheduler {
public:
    explicit PortfolioScheduler(const SliceCallback& handle_slice_result)
        : handle_slice_result_(handle_slice_result) {}

    void run_thread(ThreadSchedule& schedule) noexcept {
        try {
            const ContextScope scope(context_);
            const PhaseScope phase(Phase::Solving);
            run_slices(schedule);
        } catch (...) {
            if (!has_error_.exchange(true)) error_ = std::current_exception();
            request_stop();
        }
    }

    void request_stop() { is_stopped_ = true; }

    void rethrow_error() const {
        if (error_) std::rethrow_exception(error_);
    }

private:
    void run_slices(ThreadSchedule& schedule) {
        for (Work total_work = 0; !schedule.empty() && !is_stopped_;) {
            const auto next = select_next_job(schedule, &ScheduledEngine::account, total_work);
            Work& work_spent = next->account.work_spent;
            check_limits_now();
            const SearchStatus status =
                next->engine->run(std::clamp(work_spent / slice_divisor, min_slice, max_slice));
            total_work += next->engine->get_work() - std::exchange(work_spent, next->engine->get_work());

            const SchedulerAction action = handle_slice_result_(*next, status);
            if (action == SchedulerAction::StopAll) return request_stop();
            if (action == SchedulerAction::RemoveEngine || work_spent >= next->work_limit)
                schedule.erase(next);
        }
    }

    const SliceCallback& handle_slice_result_;
    Context* context_ = get_current_context();
    std::atomic<bool> is_stopped_ = false;
    std::atomic<bool> has_error_ = false;
    std::exception_ptr error_;
};

}  // namespace

void run_portfolio(PortfolioPhase& phase, const SliceCallback& handle_slice_result) {
    assert(!phase.empty());
    const PhaseScope scope(Phase::Solving);
    PortfolioScheduler scheduler(handle_slice_result);
    {
        std::vector<std::jthread> threads;
        try {
            for (ThreadSchedule& schedule : std::span(phase).subspan(1))
                threads.emplace_back([&scheduler, &schedule] { scheduler.run_thread(schedule); });
        } catch (...) {
            scheduler.request_stop();
            throw;
        }
        scheduler.run_thread(phase.front());
    }
    scheduler.rethrow_error();
}

}  // namespace plansat
