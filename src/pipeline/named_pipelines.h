#pragma once

#include <span>
#include <string_view>

namespace miniopt {

struct NamedPipeline {
  std::string_view name;
  std::string_view summary;
  std::string_view passes; ///< In the syntax of `-passes=`.
};

std::span<const NamedPipeline> namedPipelines();
/// Null if there is none of that name.
const NamedPipeline* findNamedPipeline(std::string_view name);

} // namespace miniopt
