#include "report/graph_files.h"

#include "support/hash_map.h"
#include "support/output_file.h"
#include "support/text.h"

#include <filesystem>

namespace miniopt {
namespace {

// C++ names can be longer than a file's may be.
constexpr size_t LongestStem = 120;

/// "cfg.main". A function's name may hold any bytes, so only harmless ones are kept.
std::string stemFor(const Remark& graph, const GraphNaming& naming) {
  std::string stem(graph.pass.substr(graph.pass.find('-') + 1));
  if (graph.function.empty()) return naming.optInputName ? *naming.optInputName + '.' + stem : stem;
  if (naming.optInputName && stem == "cfg") stem.clear();
  stem += '.';
  for (const char c : graph.function.substr(1, LongestStem))
    if (c != '"') stem += isLetter(c) || isDigit(c) ? c : '_';
  return stem;
}

} // namespace

std::vector<GraphFile> nameGraphs(std::span<const Remark> remarks, const FunctionFilter& filter,
                                  const GraphNaming& naming) {
  std::vector<GraphFile> graphs;
  HashMap<std::string, unsigned> timesUsed;
  for (const Remark& remark : remarks) {
    if (remark.kind != Remark::Kind::Graph || !filter.admitsSpelled(remark.function)) continue;
    const std::string stem = stemFor(remark, naming);
    const unsigned times = ++timesUsed[stem];
    const std::string name = times == 1 ? stem + ".dot" : fmt::format("{}.{}.dot", stem, times);
    graphs.push_back({std::filesystem::path(naming.folder) / name, remark.text.message});
  }
  return graphs;
}

void writeGraphs(std::span<const GraphFile> graphs, const std::string& folder) {
  if (graphs.empty()) return;
  if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
    throw FileError(fmt::format("cannot create '{}': {}", folder, error.message()));
  for (const GraphFile& graph : graphs) {
    writeFile(graph.path, graph.text);
    fmt::print(stderr, "{}\n", graph.path);
  }
}

} // namespace miniopt
