#pragma once

#include <array>
#include <cstdint>

namespace miniopt {

/// The sequence of glibc's `rand`, on every host: each number is the sum of those 3 and 31 places before it.
class RandomNumbers {
public:
  explicit RandomNumbers(uint32_t seed = 1);
  int32_t next();

private:
  static constexpr unsigned LongLag = 31;
  static constexpr unsigned ShortLag = 3;

  std::array<uint32_t, LongLag> recent_{};
  unsigned oldest_ = ShortLag;
};

} // namespace miniopt
