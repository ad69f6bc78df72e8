#include "util/context.hpp"

#include <algorithm>
#include <utility>

namespace plansat {
namespace {

constexpr Work check_interval = work_per_millisecond / 10;
/// A measurement is a system call, so the next is due only when the headroom could be used up at this rate.
constexpr double max_bytes_per_second = 2e10;
constexpr Seconds min_memory_poll_interval{0.0003};
/// Leaves a margin for containers that double, and for CaDiCaL's garbage collection, between two
/// measurements.
constexpr double memory_limit_share = 0.85;
/// Later deadlines would overflow the clock.
constexpr Seconds max_time_limit{1e9};

thread_local Context* current_context = nullptr;

}  // namespace

Context::Context(const Limits& limits, const std::stop_token& stop_token,
                 std::function<std::size_t()> get_resident_bytes)
    : memory_limit_(limits.memory_limit),
      get_resident_bytes_(std::move(get_resident_bytes)),
      forward_stop_(stop_token, [this] { request_stop(StopReason::Interrupted); }) {
    if (!limits.time_limit) return;
    deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                   std::clamp(*limits.time_limit, Seconds(0), max_time_limit));
}

void Context::request_stop(StopReason reason) {
    StopReason expected = StopReason::None;
    if (stop_reason_.compare_exchange_strong(expected, reason)) stop_source_.request_stop();
}

void Context::start_memory_measurement() {
    if (!memory_limit_) return;
    const auto growth = static_cast<std::size_t>(memory_limit_share * static_cast<double>(*memory_limit_));
    max_resident_bytes_ = get_resident_bytes_() + growth;
}

bool Context::poll_limits(std::size_t extra_bytes) {
    const Clock::time_point now = Clock::now();
    if (deadline_ && now >= *deadline_) request_stop(StopReason::TimeLimit);
    if (max_resident_bytes_ != SIZE_MAX && (extra_bytes != 0 || now >= next_memory_poll_.load())) {
        const double headroom = static_cast<double>(max_resident_bytes_) -
                                static_cast<double>(get_resident_bytes_() + extra_bytes);
        if (headroom < 0) request_stop(StopReason::MemoryLimit);
        next_memory_poll_ =
            now + std::chrono::duration_cast<Clock::duration>(std::clamp(
                      Seconds(headroom / max_bytes_per_second), min_memory_poll_interval, Seconds(1)));
    }
    return stop_reason_ != StopReason::None;
}

void Context::set_activity(std::function<std::string()> describe) {
    const std::scoped_lock lock(activity_mutex_);
    describe_activity_ = std::move(describe);
}

std::string Context::describe_activity() const {
    const std::scoped_lock lock(activity_mutex_);
    return describe_activity_ ? describe_activity_() : "";
}

Context* get_current_context() { return current_context; }

ContextScope::ContextScope(Context* context) : outer_context_(std::exchange(current_context, context)) {}

ContextScope::~ContextScope() { current_context = outer_context_; }

PhaseScope::PhaseScope(Phase phase) : context_(current_context) {
    if (context_ != nullptr) outer_phase_ = context_->get_timer().switch_phase(phase);
}

PhaseScope::~PhaseScope() {
    if (context_ != nullptr) context_->get_timer().switch_phase(outer_phase_);
}

void check_limits_now(std::size_t extra_bytes) {
    detail::work_until_check = check_interval;
    if (current_context != nullptr && current_context->poll_limits(extra_bytes)) throw Interruption();
}

}  // namespace plansat
