// Page faults are a large part of a short run. These settings make them few.
#pragma once

#include <cstddef>

namespace plansat::cli {

/// The sanitizers bring their own heap, and shadow memory that is past any limit.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PLANSAT_OWN_HEAP 0
#else
#define PLANSAT_OWN_HEAP 1
#endif

/// Makes the heap grow in large steps, and keep what is freed, as far as the limit allows.
void tune_heap(std::size_t memory_limit);

}  // namespace plansat::cli
