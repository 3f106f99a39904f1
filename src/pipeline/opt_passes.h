// What miniopt does with the name of a pass that opt has and its own table lacks.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace miniopt {

enum class Treatment : uint8_t {
  Mapped,   ///< A near equivalent runs in its place.
  Accepted, ///< It would change nothing that miniopt writes.
  Skipped,  ///< An optimization: the program means the same without it. There is a warning.
  Refused,  ///< Leaving it out would change the program, break a later tool, or withhold what was asked for.
};

struct OptPasses {
  Treatment treatment;
  /// For a mapped pass, the pipeline that runs instead. Otherwise what it is, as in "a lowering".
  std::string_view detail;
  /// With spaces between. A final '*' stands for any ending.
  std::string_view names;
};

std::span<const OptPasses> optPassTable();
/// The row that spells out the name, or else the first whose pattern matches it. Null if there is none.
const OptPasses* findOptPass(std::string_view name);
/// Far quicker, for a name that is spelled out.
const OptPasses* findMappedPass(std::string_view name);

/// Whether `name<O2>` is one of opt's whole pipelines.
bool takesLevel(std::string_view name);

} // namespace miniopt
