// Diagnostics, remarks and statistics as named fields of text.
#pragma once

#include "pipeline/runner.h"

namespace miniopt::api {

using Record = std::map<std::string_view, std::string>;

Record recordOf(const Diagnostic& diagnostic, const Source& source, bool colour);
/// The remarks, each once, and then the statistics.
std::vector<Record> recordsOf(const RunRecord& run, const Source& source, bool colour);

/// The errors alone, as the command line shows them, without the last newline.
std::string renderErrors(const Diagnostics& diagnostics, const Source& source, bool colour);

} // namespace miniopt::api
