#include "support/error_limit.h"
#include "support/parallel.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <vector>

namespace miniopt {
namespace {

TEST(ParallelFor, RunsEachTaskOnceAndGivesEachWorkerToOneThread) {
  // Fewer threads after more, since the spare ones are still there.
  for (const unsigned threads : {8U, 2U, 1U, 3U}) {
    std::vector<int> runs(1000);
    std::vector<std::atomic<bool>> isBusy(threads);
    parallelFor(runs.size(), threads, [&](size_t index, unsigned worker) {
      EXPECT_FALSE(isBusy.at(worker).exchange(true));
      ++runs[index];
      isBusy[worker] = false;
    });
    EXPECT_EQ(runs, std::vector<int>(runs.size(), 1));
  }
}

TEST(ParallelFor, ThrowsForTheLowestIndexAndWorksAgainAfterwards) {
  for (int round = 0; round < 2; ++round) {
    std::latch allStarted(4);
    try {
      parallelFor(4, 4, [&](size_t index, unsigned) {
        allStarted.arrive_and_wait();
        if (index != 0) throw std::runtime_error(std::to_string(index));
      });
      ADD_FAILURE() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
      EXPECT_STREQ(error.what(), "1");
    }
  }
}

TEST(ParallelFor, RunsALoopInsideALoop) {
  std::atomic<size_t> sum = 0;
  parallelFor(10, 4, [&](size_t tens, unsigned) {
    parallelFor(10, 4, [&](size_t ones, unsigned) { sum += 10 * tens + ones; });
  });
  EXPECT_EQ(sum, 4950U);
}

TEST(ErrorLimit, SkipsOnlyWhatFollowsTheErrorsThatItHasCounted) {
  ErrorLimit limit;
  limit.count(0, 1);
  EXPECT_FALSE(limit.isReachedBefore(9));
  // The thread of task 1 is held up, while others go on.
  limit.count(5, 1000);
  limit.count(2, 1);
  EXPECT_FALSE(limit.isReachedBefore(1));
  EXPECT_FALSE(limit.isReachedBefore(4));
  EXPECT_TRUE(limit.isReachedBefore(6));
}

} // namespace
} // namespace miniopt
