#include "report/layout.h"

#include "analysis/loops.h"
#include "printer/local_labels.h"
#include "support/hash_map.h"
#include "support/parallel.h"
#include "support/subprocess.h"
#include "support/text_buffer.h"

#include <atomic>
#include <numeric>
#include <sstream>

namespace miniopt {
namespace {

// dot's time grows faster than a graph does, and nobody reads a larger one.
constexpr size_t MostEdges = 400;
// For all graphs together: about a second of dot's time.
constexpr size_t EdgeBudget = 16000;
// A longer one would make its box wider than the rest of the graph.
constexpr unsigned LongestLabel = 24;
constexpr double PointsPerInch = 72;

std::string toDot(const FlowGraph& graph) {
  TextBuffer out;
  out << "digraph { nodesep=0.22; ranksep=0.32; nslimit=2; mclimit=0.3;\n"
         "node [shape=box, label=\"\", fixedsize=true, height=0.33];\n";
  for (size_t index = 0; index < graph.nodes.size(); ++index)
    out << fmt::format("{} [width={:.2f}];\n", index,
                       0.25 + 0.1 * std::min(graph.nodes[index].labelLength, LongestLabel));
  // A back edge is given forwards, so that it does not pull the header below its loop.
  for (const FlowGraph::Edge& edge : graph.edges)
    out << (edge.goesBack ? edge.to : edge.from) << " -> " << (edge.goesBack ? edge.from : edge.to)
        << (edge.goesBack ? " [dir=back];\n" : ";\n");
  return (out << "}\n").str();
}

/// Null if it cannot be run, or gives no answer. It may fail on one graph after laying out others.
std::optional<std::string> runDot(std::string_view graphs) {
  std::optional<ProgramResult> result = runProgram({"dot", "-Tplain"}, graphs);
  if (!result || result->output.empty()) return std::nullopt;
  return std::move(result->output);
}

int readPoints(std::istream& plain) {
  double inches = 0;
  plain >> inches;
  return static_cast<int>(std::lround(inches * PointsPerInch));
}

/// Pairs of x and y. dot counts y upwards, and the page downwards.
std::vector<int> readCurve(std::istream& plain, size_t count, int height) {
  std::vector<int> points;
  for (size_t index = 0; index < count && plain; ++index) {
    points.push_back(readPoints(plain));
    points.push_back(height - readPoints(plain));
  }
  return points;
}

/// Reads the next graph of dot's plain format.
std::optional<Layout> readLayout(std::istream& plain, const FlowGraph& graph) {
  Layout layout{.nodes = std::vector<std::array<int, 3>>(graph.nodes.size()),
                .edges = std::vector<std::vector<int>>(graph.edges.size())};
  std::multimap<std::pair<size_t, size_t>, size_t> unplaced;
  for (size_t index = 0; const FlowGraph::Edge& edge : graph.edges)
    unplaced.emplace(edge.goesBack ? std::pair(edge.to, edge.from) : std::pair(edge.from, edge.to), index++);

  for (std::string word; plain >> word; std::getline(plain, word)) {
    if (word == "stop") return unplaced.empty() ? std::optional(layout) : std::nullopt;
    size_t first = 0;
    plain >> first;
    if (word == "graph") {
      layout.width = readPoints(plain);
      layout.height = readPoints(plain);
    } else if (word == "node" && first < layout.nodes.size()) {
      layout.nodes[first] = {readPoints(plain), layout.height - readPoints(plain), readPoints(plain)};
    } else if (size_t second = 0, count = 0; plain >> second >> count) {
      const auto edge = unplaced.find({first, second});
      if (edge == unplaced.end()) continue;
      layout.edges[unplaced.extract(edge).mapped()] = readCurve(plain, count, layout.height);
    }
  }
  return std::nullopt;
}

} // namespace

FlowGraph flowGraphOf(const Function& function) {
  const DominatorTree tree(function);
  const LoopForest loops(function, tree);
  const LocalLabels labels(function, LocalLabels::Numbering::AsInput);
  FlowGraph graph;
  std::vector<unsigned> positions(function.blockIdLimit());
  for (const Block* block : function.blocks()) {
    positions[block->id()] = graph.nodes.size();
    graph.nodes.push_back(
        {static_cast<unsigned>(labels.spell(block).size()), loops.depthOf(block), loops.isHeader(block)});
  }
  using Kind = FlowGraph::Edge::Kind;
  for (const Block* block : function.blocks()) {
    HashSet<const Block*> seen;
    for (const Block* successor : block->successors()) {
      Kind kind = Kind::Plain;
      if (block->terminator()->is(Opcode::CondBr)) kind = seen.empty() ? Kind::IfTrue : Kind::IfFalse;
      if (seen.insert(successor).second)
        graph.edges.push_back(
            {positions[block->id()], positions[successor->id()], kind, tree.dominates(successor, block)});
    }
  }
  return graph;
}

Layouts layOut(std::span<const FlowGraph> graphs, unsigned threads) {
  std::vector<size_t> chosen(graphs.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  const auto sizeOf = [&](size_t index) {
    return std::max(graphs[index].edges.size(), graphs[index].nodes.size());
  };
  std::ranges::stable_sort(chosen, {}, sizeOf);
  size_t spent = 0;
  std::erase_if(chosen, [&](size_t index) {
    return sizeOf(index) > MostEdges || (spent += sizeOf(index)) > EdgeBudget;
  });

  Layouts layouts{std::vector<std::optional<Layout>>(graphs.size())};
  std::atomic<bool> hasGraphviz = true;
  // Starting dot takes longer than a small graph does, so each thread starts it once.
  parallelFor(std::min<size_t>(threads, chosen.size()), threads, [&](size_t share, unsigned) {
    std::string text;
    for (size_t index = share; index < chosen.size(); index += threads) text += toDot(graphs[chosen[index]]);
    const std::optional<std::string> answer = runDot(text);
    if (!answer) hasGraphviz = false;
    std::istringstream plain(answer.value_or(""));
    for (size_t index = share; index < chosen.size(); index += threads)
      layouts.graphs[chosen[index]] = readLayout(plain, graphs[chosen[index]]);
  });
  layouts.hasGraphviz = hasGraphviz;
  return layouts;
}

} // namespace miniopt
