#include "interp/random_numbers.h"

namespace miniopt {

RandomNumbers::RandomNumbers(uint32_t seed) {
  // The first numbers come from Park and Miller's generator.
  constexpr int64_t Multiplier = 16807;
  constexpr int64_t Modulus = INT32_MAX;
  int64_t number = seed == 0 ? 1 : static_cast<int32_t>(seed);
  for (uint32_t& slot : recent_) {
    slot = static_cast<uint32_t>(number);
    number = (number * Multiplier % Modulus + Modulus) % Modulus;
  }
  constexpr unsigned Discarded = 10 * LongLag;
  for (unsigned count = 0; count < Discarded; ++count) next();
}

int32_t RandomNumbers::next() {
  uint32_t& sum = recent_[oldest_];
  sum += recent_[(oldest_ + LongLag - ShortLag) % LongLag];
  oldest_ = (oldest_ + 1) % LongLag;
  return static_cast<int32_t>(sum >> 1);
}

} // namespace miniopt
