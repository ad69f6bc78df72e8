// The kernel's limit on this process, as a backstop to the library's memory limit.
#pragma once

#include <cstdint>

#include "plansat/error.hpp"

namespace plansat::cli {

struct ResourceUsage {
    Seconds cpu_time{};  ///< user and system time of all threads
    std::size_t peak_memory_bytes = 0;
};

ResourceUsage get_resource_usage();

/// The soft `RLIMIT_DATA` with which the program was started.
std::uint64_t get_user_data_limit();

/// The default is `ulimit -s`, which may exceed the memory limit: stacks count against `RLIMIT_DATA`.
void set_thread_stack_size();

/// The kernel refuses the allocation that would exceed `bytes`. The stack of one more thread does not count.
void limit_memory(std::size_t bytes);

/// Raises the limit by `bytes` and by the stacks of `thread_count` threads, within the user's own limit.
void raise_memory_limit(std::size_t bytes, int thread_count);

/// Frees a reserve of address space, so that a report can be made with no memory left.
void release_memory_reserve();

void lift_memory_limit();

}  // namespace plansat::cli
