#pragma once

#include "command_line.h"

namespace miniopt {

/// One source of all the files, with bitcode turned into text. Throws FileError or UsageError.
Source readInputs(const std::vector<std::string>& paths, const Options& options);
unsigned threadsFor(const Source& source, const Options& options);
/// Prints the messages of loading. False if one is an error.
bool showDiagnostics(const Session& session, const Options& options);
/// Throws RefusedInput with the first error, which `showDiagnostics` has shown.
[[noreturn]] void refuse(const Session& session, bool isCompared);
/// The file of --compare, with the runtime. Prints the messages of loading. Throws RefusedInput.
Session loadCompared(const Options& options);
/// As text or as bitcode, to where the options say. Throws FileError.
void writeResult(const Session& session, const Options& options);

} // namespace miniopt
