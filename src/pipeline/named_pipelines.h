#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace miniopt {

struct NamedPipeline {
  std::string_view name;
  std::string_view summary;
  uint8_t bit; ///< Picks its rows in the table of steps.

  /// In the syntax of `-passes=`.
  std::string passes() const;
};

std::span<const NamedPipeline> namedPipelines();
/// Null if there is none of that name.
const NamedPipeline* findNamedPipeline(std::string_view name);

} // namespace miniopt
