#include "cli/process_limits.hpp"

#include <algorithm>
#include <atomic>

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "cli/heap.hpp"

namespace plansat::cli {
namespace {

constexpr std::size_t reserve_bytes = std::size_t{16} << 20U;
constexpr std::size_t thread_stack_bytes = std::size_t{8} << 20U;

std::atomic<void*> memory_reserve = nullptr;

rlimit get_data_limit() {
    rlimit limit{};
    getrlimit(RLIMIT_DATA, &limit);
    return limit;
}

void set_data_limit(rlim_t bytes) {
    const rlimit limit{bytes, get_data_limit().rlim_max};
    setrlimit(RLIMIT_DATA, &limit);
}

Seconds to_seconds(timeval time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

}  // namespace

ResourceUsage get_resource_usage() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return {to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
            static_cast<std::size_t>(usage.ru_maxrss) * 1024};
}

std::uint64_t get_user_data_limit() {
    static const rlim_t limit = get_data_limit().rlim_cur;
    return limit;
}

void set_thread_stack_size() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, thread_stack_bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

void limit_memory(std::size_t bytes) {
    if (PLANSAT_OWN_HEAP == 0) return;
    tune_heap(bytes);
    void* block = mmap(nullptr, reserve_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block != MAP_FAILED) memory_reserve = block;
    set_data_limit(std::min<rlim_t>(get_user_data_limit(), bytes + reserve_bytes + thread_stack_bytes));
}

void raise_memory_limit(std::size_t bytes, int thread_count) {
    const rlim_t limit = get_data_limit().rlim_cur;
    if (limit >= get_user_data_limit()) return;
    set_data_limit(std::min<rlim_t>(get_user_data_limit(),
                                    limit + bytes + static_cast<rlim_t>(thread_count) * thread_stack_bytes));
}

void release_memory_reserve() {
    if (void* block = memory_reserve.exchange(nullptr)) munmap(block, reserve_bytes);
}

void lift_memory_limit() {
    release_memory_reserve();
    // Threads that still run could take the reserve before the report does.
    set_data_limit(get_data_limit().rlim_max);
}

}  // namespace plansat::cli
