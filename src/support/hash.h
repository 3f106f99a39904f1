#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace miniopt {

/// Mixes words, pointers and text into one hash.
class Hasher {
public:
  template <class... Parts>
  explicit Hasher(const Parts&... parts) {
    addAll(parts...);
  }

  template <class T>
  void add(const T& part) {
    if constexpr (std::is_pointer_v<T>)
      mix(reinterpret_cast<uintptr_t>(part));
    else if constexpr (std::is_same_v<T, std::string_view>)
      mix(part.empty() ? 0 : std::hash<std::string_view>()(part));
    else if constexpr (requires { part.begin(); })
      for (const auto& item : part) add(item);
    else
      mix(static_cast<uint64_t>(part));
  }

  template <class... Parts>
  void addAll(const Parts&... parts) {
    (add(parts), ...);
  }

  uint64_t wideResult() const { return state_; }
  uint32_t result() const { return static_cast<uint32_t>(state_ >> 32); }

private:
  void mix(uint64_t word) { state_ = (state_ ^ (state_ >> 29) ^ word) * 0x9E3779B97F4A7C15; }

  uint64_t state_ = 1;
};

} // namespace miniopt
