// opt's options that miniopt does not act on. Those that cannot change what a result means are ignored.
#pragma once

#include "pipeline/opt_passes.h"

namespace miniopt {

struct AbsentOptions {
  Treatment treatment;      ///< Never `Mapped`.
  std::string_view purpose; ///< As in "tunes one of opt's algorithms".
  /// With spaces between. A name that ends in '=' needs a value, which may also be the next argument.
  std::string_view names;

  bool needsValue(std::string_view name) const;
};

std::span<const AbsentOptions> absentOptionTable();
/// By the name without dashes or value. Null if there is none.
const AbsentOptions* findAbsentOption(std::string_view name);

} // namespace miniopt
