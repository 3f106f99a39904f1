#pragma once

#include <string>
#include <vector>

namespace miniopt {

/// Each folder gives way to its `*.in` files, or to all its files if it has none, in the order of their
/// names. Throws FileError or UsageError.
std::vector<std::string> listProgramInputs(const std::vector<std::string>& paths);

} // namespace miniopt
