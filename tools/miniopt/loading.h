#pragma once

#include "command_line.h"
#include "ir/module.h"

namespace miniopt {

unsigned threadsFor(const Source& source, const Options& options);

/// Parses, verifies and converts to the dialect asked for. Prints the messages; null if one is an error.
std::unique_ptr<Module> loadModule(Source source, const Options& options);
/// The module as it was when it was loaded.
std::unique_ptr<Module> loadAgain(const Module& module, const Options& options);

} // namespace miniopt
