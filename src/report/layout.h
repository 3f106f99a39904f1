#pragma once

#include "ir/function.h"

#include <compare>

// Has Graphviz's `dot` place the blocks of control-flow graphs. No text of the input goes to it.
namespace miniopt {

struct FlowGraph {
  struct Node {
    unsigned labelLength;
    unsigned loopDepth;
    bool isHeader;
    auto operator<=>(const Node&) const = default;
  };
  struct Edge {
    enum class Kind : uint8_t { Plain, IfTrue, IfFalse };
    unsigned from;
    unsigned to;
    Kind kind;
    bool goesBack;
    auto operator<=>(const Edge&) const = default;
  };

  std::vector<Node> nodes; ///< In the order of the text.
  std::vector<Edge> edges;
  auto operator<=>(const FlowGraph&) const = default;
};

FlowGraph flowGraphOf(const Function& function);

/// In points, with y growing downwards.
struct Layout {
  int width = 0;
  int height = 0;
  std::vector<std::array<int, 3>> nodes; ///< The centre's x and y, and the width.
  std::vector<std::vector<int>> edges;   ///< The x and y of each control point of a Bézier spline.
};

struct Layouts {
  /// One for each graph; null for one that was too large.
  std::vector<std::optional<Layout>> graphs;
  bool hasGraphviz = true;
};

Layouts layOut(std::span<const FlowGraph> graphs, unsigned threads);

} // namespace miniopt
