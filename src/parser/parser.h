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
  /// A function or call that names no address space gets 0, whatever the layout says.
  bool ignoresProgramSpace = false;
  /// These replace the input's own.
  std::optional<std::string> triple;
  std::optional<std::string> dataLayout;
};

/// Gets each body that was read without error, on any thread, while it is still in the processor's cache.
using BodyCheck = FunctionRef<void(Function&, Diagnostics&)>;

/// Reads the module's source into it, but does not verify it. After an error the module is of no use.
void parseModule(Module& module, const ParseOptions& options, Diagnostics& diagnostics, BodyCheck checkBody);

} // namespace miniopt
