#pragma once

namespace miniopt {

/// `isAnyOf(x, a, b)` is `x == a || x == b`.
template <class T, class... Choices>
constexpr bool isAnyOf(T value, Choices... choices) {
  return ((value == choices) || ...);
}

} // namespace miniopt
