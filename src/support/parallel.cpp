#include "support/parallel.h"
#include "support/platform.h"
#include "support/process.h"
#include "support/signal_stack.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace miniopt {
namespace {

/// The threads besides the caller's. They are kept from one loop to the next, since most loops take only a
/// few milliseconds.
class ThreadPool {
public:
  /// Runs `work` here as worker 0, and on each other worker that wakes up before that has ended.
  void run(unsigned threads, FunctionRef<void(unsigned)> work) {
    std::unique_lock lock(mutex_);
    if (work_) {
      lock.unlock();
      return work(0); // A loop inside a loop.
    }
    grow(threads - 1);
    for (std::thread& thread : threads_) keepOffThisCore(thread);
    work_ = &work;
    vacancies_ = threads - 1;
    lock.unlock();
    hasVacancy_.notify_all();
    work(0);
    lock.lock();
    vacancies_ = 0;
    isIdle_.wait(lock, [&] { return busy_ == 0; });
    work_ = nullptr;
  }

private:
  void grow(size_t count) {
    try {
      while (threads_.size() < count) threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
      // Those that did start take all the work.
    }
  }

  void serve() {
    for (std::unique_lock lock(mutex_);;) {
      hasVacancy_.wait(lock, [&] { return vacancies_ != 0; });
      const unsigned worker = vacancies_--;
      const FunctionRef<void(unsigned)> work = *work_;
      ++busy_;
      lock.unlock();
      work(worker);
      lock.lock();
      if (--busy_ == 0) isIdle_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable hasVacancy_;
  std::condition_variable isIdle_;
  std::vector<std::thread> threads_;
  const FunctionRef<void(unsigned)>* work_ = nullptr;
  unsigned vacancies_ = 0;
  unsigned busy_ = 0;
};

/// For a library, which leaves no thread behind, and shares none between its callers.
void runOnNewThreads(unsigned threads, FunctionRef<void(unsigned)> work) {
  thread_local bool isInLoop = false;
  if (isInLoop) return work(0);
  const auto join = [&](unsigned worker) {
    isInLoop = true;
    work(worker);
    isInLoop = false;
  };
  std::vector<std::thread> others;
  try {
    for (unsigned worker = 1; worker < threads; ++worker) others.emplace_back(join, worker);
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch)
    // Those that did start take all the work.
  }
  join(0);
  for (std::thread& other : others) other.join();
}

void runOnThreads(unsigned threads, FunctionRef<void(unsigned)> work) {
  if (!ownsProcess()) return runOnNewThreads(threads, work);
  // Never destroyed: its threads end with the process.
  static ThreadPool& pool = *new ThreadPool;
  pool.run(threads, work);
}

} // namespace

void parallelFor(size_t count, unsigned threads, FunctionRef<void(size_t, unsigned)> task) {
  std::atomic<size_t> next = 0;
  std::mutex failureMutex;
  std::exception_ptr failure;
  size_t failedIndex = count;
  const auto work = [&](unsigned worker) {
    for (size_t index = next++; index < count; index = next++) {
      try {
        if (worker != 0 && ownsProcess()) provideSignalStack();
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
  if (const size_t wanted = std::min<size_t>(threads, count); wanted > 1)
    runOnThreads(wanted, work);
  else
    work(0);
  if (failure) std::rethrow_exception(failure);
}

} // namespace miniopt
