#include "api/problem_data.hpp"

#include "grounding/ground.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat {

void BackgroundThreads::add(Entry entry) {
    const std::scoped_lock lock(mutex_);
    entries_.remove_if([](const Entry& other) { return other.is_done->load(); });
    entries_.push_back(std::move(entry));
}

std::list<BackgroundThreads::Entry> BackgroundThreads::take_all() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(entries_, {});
}

const Input& ProblemData::get_whole_input() const {
    if (input.is_domain_only) throw Exception(ErrorKind::Input, "this is a domain; load a problem too");
    return input;
}

const Task& ProblemData::get_task() {
    if (task_ != nullptr) return *task_;
    if (get_whole_input().ground) return *(task_ = &*input.ground);

    const PhaseScope scope(Phase::Grounding);
    constexpr std::chrono::milliseconds poll_interval{5};
    std::unique_lock lock(grounding_mutex_, std::defer_lock);
    while (!lock.try_lock_until(std::chrono::system_clock::now() + poll_interval)) check_limits_now();
    if (task_ != nullptr) return *task_;
    const auto progress = std::make_shared<GroundingProgress>();
    get_current_context()->set_activity([progress] { return progress->describe(); });
    task_ = &grounded_task_.emplace(ground(*input.lifted, progress.get()));
    get_current_context()->set_activity({});
    return *task_;
}

std::unique_ptr<Exporter> ProblemData::take_exporter(const ExportOptions& options) {
    std::unique_lock lock(exporter_mutex_);
    std::unique_ptr<Exporter> exporter = std::move(exporter_);
    lock.unlock();
    if (exporter && exporter->get_options() == options) return exporter;
    exporter.reset();
    return std::make_unique<Exporter>(get_task(), compute_input_hash(input), options);
}

void ProblemData::cache_exporter(std::unique_ptr<Exporter> exporter) {
    const std::scoped_lock lock(exporter_mutex_);
    exporter_.swap(exporter);
}

}  // namespace plansat
