#include "platform/resources.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

namespace plansat {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// A group is bound by the limits of all groups above it.
std::size_t read_cgroup_limit(const std::string& mount, std::filesystem::path group, const char* file) {
    std::size_t min_bytes = unlimited;
    while (true) {
        std::size_t bytes = 0;
        if (std::ifstream(mount + (group / file).string()) >> bytes) min_bytes = std::min(min_bytes, bytes);
        if (!group.has_relative_path()) return min_bytes;
        group = group.parent_path();
    }
}

/// See cgroups(7): a line is `0::PATH` in version 2, and `ID:memory:PATH` in version 1.
std::size_t get_cgroup_memory_limit() {
    std::size_t min_bytes = unlimited;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const std::string path = line.substr(std::min(line.find('/'), line.size()));
        if (line.starts_with("0::")) {
            min_bytes = std::min(min_bytes, read_cgroup_limit("/sys/fs/cgroup", path, "memory.max"));
        } else if (line.contains(":memory:")) {
            min_bytes = std::min(min_bytes,
                                 read_cgroup_limit("/sys/fs/cgroup/memory", path, "memory.limit_in_bytes"));
        }
    }
    return min_bytes;
}

}  // namespace

int count_usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::size_t get_usable_memory() {
    const auto machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    std::size_t min_bytes = std::min(machine, get_cgroup_memory_limit());
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0) min_bytes = std::min<std::size_t>(min_bytes, limit.rlim_cur);
    }
    return min_bytes;
}

std::size_t get_resident_bytes() {
    std::size_t total_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void release_free_memory() { malloc_trim(0); }

}  // namespace plansat
