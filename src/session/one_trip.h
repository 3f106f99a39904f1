#pragma once

#include "printer/printer.h"
#include "session/session.h"

namespace miniopt {

/// What is left of a module whose bodies have been optimized and printed.
struct OneTrip {
  RunRecord record;
  std::vector<EarlyPrinter> printers;
  std::vector<PrintedFunction> functions;
};

/// By the options alone.
bool suitsOneTrip(const Source& source, const SessionOptions& options);
/// Reads the module's source and runs the pipeline. Null if the input needs the usual way; the module is then
/// of no use.
std::unique_ptr<OneTrip> makeOneTrip(Module& module, const SessionOptions& options);

} // namespace miniopt
