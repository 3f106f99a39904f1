#pragma once

#include "report/function_filter.h"
#include "transforms/journal.h"

namespace miniopt {

struct GraphFile {
  std::string path;
  std::string_view text;
};

/// Gives a file of its own in the folder to each graph that -dot-cfg and its kin have drawn.
std::vector<GraphFile> nameGraphs(std::span<const Remark> remarks, const FunctionFilter& filter,
                                  const std::string& folder);

/// Prints the paths to standard error. Throws FileError.
void writeGraphs(std::span<const GraphFile> graphs, const std::string& folder);

} // namespace miniopt
