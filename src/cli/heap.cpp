#include "cli/heap.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

namespace plansat::cli {
namespace {

/// The size of a thread's heap in glibc.
constexpr std::size_t heap_increment = std::size_t{64} << 20U;

}  // namespace

void tune_heap(std::size_t memory_limit) {
    // What each thread holds in advance counts against the limit.
    const auto increment = static_cast<int>(std::min(heap_increment, memory_limit / 64));
    // An arena reserves address space. Where `ulimit -v` refuses that, glibc would map each block on its own.
    if (rlimit address_space{};
        getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX,
                static_cast<int>(std::clamp<rlim_t>(address_space.rlim_cur / (8 * heap_increment), 1, 64)));
    mallopt(M_TOP_PAD, increment);
    mallopt(M_TRIM_THRESHOLD, 2 * increment);
    mallopt(M_MMAP_THRESHOLD, std::max(increment / 2, 1 << 17));
}

}  // namespace plansat::cli

#if PLANSAT_OWN_HEAP

/// Many kernels give huge pages only on request, and glibc asks only if the environment tells it to. So after
/// each megabyte, this asks for the region where the heap is growing. Tiny runs never get that far.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    void* block = nullptr;
    while ((block = std::malloc(bytes)) == nullptr) {
        const std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) throw std::bad_alloc();
        handler();
    }
    constexpr std::size_t advice_interval = std::size_t{1} << 20U;
    constexpr std::size_t page_bytes = 4096;
    thread_local std::size_t bytes_since_advice = 0;
    bytes_since_advice += bytes;
    if (bytes_since_advice >= advice_interval) {
        bytes_since_advice = 0;
        char* start = static_cast<char*>(block) - reinterpret_cast<std::uintptr_t>(block) % page_bytes;
        madvise(start, bytes + plansat::cli::heap_increment, MADV_HUGEPAGE);
    }
    return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

#endif
