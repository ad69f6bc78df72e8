// What this process uses and may use of the machine.
#pragma once

#include <cstddef>

namespace plansat {

int count_usable_cores();

/// The least of the machine's memory, the cgroup's limit and the process's own limits.
std::size_t get_usable_memory();

std::size_t get_resident_bytes();

/// Returns the allocator's free pages to the kernel.
void release_free_memory();

}  // namespace plansat
