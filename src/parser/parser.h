#pragma once

#include "ir/module.h"
#include "support/diagnostic.h"

namespace miniopt {

struct ParseOptions {
  unsigned threads = 1;
  /// Reject what the input's LLVM version would.
  bool strict = false;
  /// Judge by this version instead of the one that the input shows; 0 for none.
  unsigned strictVersion = 0;
  /// These replace the input's own.
  std::optional<std::string> triple;
  std::optional<std::string> dataLayout;
};

/// Reads the module's source into it, but does not verify it. After an error, the functions that still have
/// a body were read whole and may be verified; nothing else may be done with the module.
void parseModule(Module& module, const ParseOptions& options, Diagnostics& diagnostics);

} // namespace miniopt
