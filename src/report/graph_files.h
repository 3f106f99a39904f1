#pragma once

#include "report/function_filter.h"
#include "transforms/journal.h"

namespace miniopt {

struct GraphFile {
  std::string path;
  std::string_view text;
};

struct GraphNaming {
  std::string folder = ".";
  /// If set, the names are opt's: ".main.dot" for a function's control flow, and this before
  /// ".callgraph.dot".
  std::optional<std::string> optInputName;
};

/// Gives a file of its own in the folder to each graph that -dot-cfg and its kin have drawn.
std::vector<GraphFile> nameGraphs(std::span<const Remark> remarks, const FunctionFilter& filter,
                                  const GraphNaming& naming);

/// Prints the paths to standard error. Throws FileError.
void writeGraphs(std::span<const GraphFile> graphs, const std::string& folder);

} // namespace miniopt
