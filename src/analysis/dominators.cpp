// The Semi-NCA algorithm (Georgiadis, 2005), without recursion.
#include "analysis/dominators.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// For a function of no more blocks than this, the scratch space is on the stack.
constexpr size_t UsualBlocks = 64;

/// The graph in depth-first order. Vertex 0 is an added root above the entry, or above all the exits.
class SearchTree {
public:
  SearchTree(const Function& function, bool forward) : forward_(forward), numberOf_(function.blockIdLimit()) {
    vertices.reserve(function.blockIdLimit() + 1);
    postorder.reserve(function.blockIdLimit());
    vertices.emplace_back();
    if (forward)
      search(function.entry());
    else
      for (Block* block : function.blocks())
        if (block->terminator()->successorCount() == 0) search(block);
  }

  /// Sets `dominator` of every vertex.
  void findDominators() {
    for (auto number = static_cast<uint32_t>(vertices.size() - 1); number > 0; --number) {
      uint32_t semi = vertices[number].dominator;
      const auto consider = [&](const Block* source) {
        if (const uint32_t other = numberOf_[source->id()])
          semi = std::min(semi, other <= number ? other : lowestSemi(other, number));
      };
      const Block* block = vertices[number].block;
      if (forward_)
        std::ranges::for_each(block->predecessors(), consider);
      else
        std::ranges::for_each(block->successors(), consider);
      vertices[number].semi = vertices[number].lowest = semi;
    }
    for (Vertex& vertex : vertices)
      while (vertex.dominator > vertex.semi) vertex.dominator = vertices[vertex.dominator].dominator;
  }

  struct Vertex {
    Block* block = nullptr;
    uint32_t dominator = 0; ///< At first the parent in the search.
    uint32_t ancestor = 0;  ///< Skips ahead as paths are compressed.
    uint32_t semi = 0;
    uint32_t lowest = 0; ///< The least `semi` from here up to, but without, `ancestor`.
  };
  SmallVector<Vertex, UsualBlocks> vertices;
  SmallVector<uint32_t, UsualBlocks> postorder;

private:
  void search(Block* root) {
    // An entry without a block marks where its vertex is finished.
    SmallVector<std::pair<Block*, uint32_t>, UsualBlocks> stack{{root, 0}};
    while (!stack.empty()) {
      const auto [block, parent] = stack.back();
      stack.pop_back();
      if (!block) postorder.push_back(parent);
      if (!block || numberOf_[block->id()] != 0) continue;
      prefetchBeyond(block, !forward_);
      const uint32_t number = numberOf_[block->id()] = vertices.size();
      vertices.push_back({.block = block, .dominator = parent, .ancestor = parent});
      stack.emplace_back(nullptr, number);
      const auto push = [&](Block* next) {
        if (numberOf_[next->id()] == 0) stack.emplace_back(next, number);
      };
      if (forward_)
        std::ranges::for_each(block->successors(), push);
      else
        std::ranges::for_each(block->predecessors(), push);
    }
  }

  /// The least semidominator among `start` and its ancestors that are numbered above `limit`.
  uint32_t lowestSemi(uint32_t start, uint32_t limit) {
    for (uint32_t at = start; vertices[at].ancestor > limit; at = vertices[at].ancestor) path_.push_back(at);
    for (; !path_.empty(); path_.pop_back()) {
      Vertex& vertex = vertices[path_.back()];
      const Vertex& above = vertices[vertex.ancestor];
      vertex.lowest = std::min(vertex.lowest, above.lowest);
      vertex.ancestor = above.ancestor;
    }
    return vertices[start].lowest;
  }

  bool forward_;
  SmallVector<uint32_t, UsualBlocks> numberOf_;
  SmallVector<uint32_t, UsualBlocks> path_;
};

} // namespace

DominatorTree::DominatorTree(const Function& function, Direction direction)
    : direction_(direction), nodes_(function.blockIdLimit()) {
  SearchTree search(function, direction == Direction::Forward);
  search.findDominators();

  SmallVector<uint32_t, UsualBlocks> sizes(search.vertices.size(), 1);
  for (const uint32_t number : search.postorder) sizes[search.vertices[number].dominator] += sizes[number];
  // Placing children in reverse postorder makes the tree's preorder respect forward edges too.
  SmallVector<uint32_t, UsualBlocks> nextFree(search.vertices.size(), 1);
  preorder_.resize(search.postorder.size());
  reversePostorder_.reserve(search.postorder.size());
  for (size_t index = search.postorder.size(); index-- > 0;) {
    const uint32_t number = search.postorder[index];
    const SearchTree::Vertex& vertex = search.vertices[number];
    Node& node = nodes_[vertex.block->id()];
    node.parent = search.vertices[vertex.dominator].block;
    node.depth = node.parent ? depth(node.parent) + 1 : 0;
    node.enter = nextFree[vertex.dominator];
    node.leave = nextFree[vertex.dominator] = node.enter + sizes[number];
    nextFree[number] = node.enter + 1;
    preorder_[node.enter - 1] = vertex.block;
    reversePostorder_.push_back(vertex.block);
  }
}

bool DominatorTree::edgeDominates(const Block* from, const Block* to, const Block* block) const {
  if (!dominates(to, block)) return false;
  // The edge is the only way in, apart from those that come round from `to` itself.
  const auto entersFromOutside = [&](const Block* source) {
    return isReachable(source) && !dominates(to, source);
  };
  return entersFromOutside(from) && std::ranges::count_if(to->predecessors(), entersFromOutside) == 1;
}

bool DominatorTree::isAvailable(const Value* value, const Instruction* point) const {
  const auto* definition = value->as<Instruction>();
  if (!definition) return true;
  if (definition->is(Opcode::Invoke))
    return edgeDominates(definition->block(), definition->successor(0), point->block());
  if (definition->block() != point->block()) return dominates(definition->block(), point->block());
  return !isPhi(point) && definition->comesBefore(point);
}

bool DominatorTree::isAvailable(const Value* value, const Use& use) const {
  const auto* definition = value->as<Instruction>();
  if (!definition || !isPhi(use.user())) return isAvailable(value, use.user());
  const Block* source = blockOfUse(use);
  if (source == definition->block())
    return !definition->is(Opcode::Invoke) || definition->successor(0) == use.user()->block();
  return isAvailable(value, source->terminator());
}

Grouped<Block*> dominanceFrontiers(const Function& function, const DominatorTree& tree) {
  Grouped<Block*>::Entries entries;
  std::vector<const Block*> lastAdded(function.blockIdLimit());
  for (Block* join : tree.preorder()) {
    const auto climbFrom = [&](const Block* source) {
      if (!tree.isReachable(source)) return;
      for (; source != tree.parent(join) && lastAdded[source->id()] != join; source = tree.parent(source)) {
        lastAdded[source->id()] = join;
        entries.emplace_back(source->id(), join);
      }
    };
    if (tree.direction() == DominatorTree::Direction::Forward)
      std::ranges::for_each(join->predecessors(), climbFrom);
    else
      std::ranges::for_each(join->successors(), climbFrom);
  }
  return {function.blockIdLimit(), entries};
}

} // namespace miniopt
