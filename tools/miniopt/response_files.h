// `@file` on a command line stands for the words in that file.
#pragma once

#include "support/function_ref.h"

#include <span>
#include <string>
#include <vector>

namespace miniopt {

struct ExpandedArguments {
  std::vector<std::string> words;
  std::vector<std::string> files; ///< Those that were read.
};

/// A word stays as it is where it is the value of an option, as in `-filter-print-funcs @main`, or the name
/// of a file itself. Throws FileError and UsageError.
ExpandedArguments expandResponseFiles(std::span<char* const> arguments,
                                      FunctionRef<bool(std::string_view)> awaitsValue);

/// The text of a file of options or names, without a byte-order mark. Throws FileError.
std::string readListFile(const std::string& path);

} // namespace miniopt
