// MINIOPT_MUTANT holds the number of the guard to switch off. If MINIOPT_TRACE names a file, it gets the
// number of every mutant that would have changed a decision.
#include "switch.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <unordered_set>

namespace mutation {

bool isSwitchedOff(unsigned long long mutant) {
  static const char* const chosenText = std::getenv("MINIOPT_MUTANT");
  static const unsigned long long chosen = chosenText ? std::strtoull(chosenText, nullptr, 10) : 0;
  static const char* const tracePath = std::getenv("MINIOPT_TRACE");
  if (tracePath) {
    static std::FILE* const trace = std::fopen(tracePath, "a");
    static std::mutex mutex;
    static std::unordered_set<unsigned long long> seen;
    const std::lock_guard lock(mutex);
    if (seen.insert(mutant).second) {
      std::fprintf(trace, "%llu\n", mutant);
      std::fflush(trace);
    }
  }
  return mutant == chosen;
}

} // namespace mutation
