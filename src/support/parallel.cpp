#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace miniopt {

unsigned availableCores() { return std::max(1U, std::thread::hardware_concurrency()); }

void parallelFor(size_t count, unsigned threads, FunctionRef<void(size_t, unsigned)> task) {
  std::atomic<size_t> next = 0;
  std::mutex failureMutex;
  std::exception_ptr failure;
  size_t failedIndex = count;
  const auto work = [&](unsigned worker) {
    for (size_t index = next++; index < count; index = next++) {
      try {
        task(index, worker);
      } catch (...) {
        const std::scoped_lock lock(failureMutex);
        next = count;
        if (index > failedIndex) continue;
        failedIndex = index;
        failure = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> others;
    try {
      for (unsigned worker = 1; worker < std::min<size_t>(threads, count); ++worker)
        others.emplace_back(work, worker);
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
      // Those that did start take all the work.
    }
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

} // namespace miniopt
