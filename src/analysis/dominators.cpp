// Finds each block's immediate dominator, its parent in the tree, by the Semi-NCA algorithm (Georgiadis,
// 2005):
// 1. Number the blocks in the order in which a depth-first search first meets them. The dominators of a block
//    are among its ancestors in that search, and so have lower numbers.
// 2. From the last block to the first, find its semidominator: the lowest-numbered block with a path to it on
//    which all the blocks in between are numbered above it. Such a path goes round the ancestors between its
//    two ends, so none of those is a dominator.
// 3. From the first block to the last, climb the tree built so far from its parent in the search. The first
//    block that is not numbered above its semidominator is its immediate dominator.
// 4. Lay the tree out in preorder. Each subtree is then one run of places, and `dominates` is two
//    comparisons.
//
// For post-dominators, all edges are turned round. Nothing recurses, since a function may be very deep.
#include "analysis/dominators.h"
#include "ir/side_table.h"

#include <algorithm>

namespace miniopt {
namespace {

using Direction = DominatorTree::Direction;

/// Calls `visit` with each block that has an edge to this one, in the graph as `direction` turns it.
template <class Visit>
void forEachSource(const Block* block, Direction direction, const Visit& visit) {
  if (direction == Direction::Forward)
    std::ranges::for_each(block->predecessors(), visit);
  else
    std::ranges::for_each(block->successors(), visit);
}

template <class Visit>
void forEachDestination(const Block* block, Direction direction, const Visit& visit) {
  if (direction == Direction::Forward)
    std::ranges::for_each(block->successors(), visit);
  else
    std::ranges::for_each(block->predecessors(), visit);
}

/// Steps 1 to 3. A vertex is known by its number. Vertex 0 is an added root above the entry, or above all the
/// exits.
class SemiNca {
public:
  SemiNca(const Function& function, Direction direction)
      : direction_(direction), numberOf_(function.blockIdLimit()) {
    numberBlocks(function);
    findSemidominators();
    findImmediateDominators();
  }

  struct Vertex {
    Block* block = nullptr;
    uint32_t dominator = 0; ///< Until step 3, the parent in the search.
    uint32_t ancestor = 0;  ///< In the search. At first the parent; it skips ahead as paths are compressed.
    uint32_t semi = 0;      ///< The semidominator.
    uint32_t lowest = 0;    ///< The least `semi` from here up to, but without, `ancestor`.
  };
  std::vector<Vertex> vertices;
  std::vector<uint32_t> postorder;

private:
  struct Task {
    Block* block;  ///< To be entered. Null says that everything below `from` has been searched.
    uint32_t from; ///< The vertex that left this task.
  };

  bool isNumbered(const Block* block) const { return numberOf_[block->id()] != 0; }

  /// Step 1.
  void numberBlocks(const Function& function) {
    vertices.reserve(function.blockIdLimit() + 1);
    postorder.reserve(function.blockIdLimit());
    stack_.reserve(function.blockIdLimit() + 1);
    vertices.emplace_back();
    if (direction_ == Direction::Forward) {
      searchFrom(function.entry());
      return;
    }
    for (Block* block : function.blocks())
      if (block->terminator()->successorCount() == 0) searchFrom(block);
  }

  void searchFrom(Block* start) {
    stack_.push_back({start, 0});
    while (!stack_.empty()) {
      const auto [block, from] = stack_.back();
      stack_.pop_back();
      if (!block) {
        postorder.push_back(from);
        continue;
      }
      if (isNumbered(block)) continue;
      prefetchBeyond(block, direction_ == Direction::Backward);
      const uint32_t number = vertices.size();
      numberOf_[block->id()] = number;
      vertices.push_back({.block = block, .dominator = from, .ancestor = from});
      stack_.push_back({nullptr, number});
      forEachDestination(block, direction_, [&](Block* next) {
        if (!isNumbered(next)) stack_.push_back({next, number});
      });
    }
  }

  /// Step 2.
  void findSemidominators() {
    for (auto number = static_cast<uint32_t>(vertices.size() - 1); number > 0; --number) {
      Vertex& vertex = vertices[number];
      uint32_t semi = vertex.dominator;
      forEachSource(vertex.block, direction_, [&](const Block* source) {
        if (!isNumbered(source)) return; // It is unreachable.
        // The path is this edge alone, or one that leads through higher numbers to the edge's source.
        const uint32_t from = numberOf_[source->id()];
        const uint32_t startOfPath = from <= number ? from : lowestSemi(from, number);
        semi = std::min(semi, startOfPath);
      });
      vertex.semi = semi;
      vertex.lowest = semi;
    }
  }

  /// The least semidominator among `start` and its ancestors that are numbered above `limit`.
  uint32_t lowestSemi(uint32_t start, uint32_t limit) {
    for (uint32_t at = start; vertices[at].ancestor > limit; at = vertices[at].ancestor) path_.push_back(at);
    // Compress the path from its top down, so that the next climb takes it in one step.
    while (!path_.empty()) {
      Vertex& vertex = vertices[path_.back()];
      path_.pop_back();
      const Vertex& above = vertices[vertex.ancestor];
      vertex.lowest = std::min(vertex.lowest, above.lowest);
      vertex.ancestor = above.ancestor;
    }
    return vertices[start].lowest;
  }

  /// Step 3.
  void findImmediateDominators() {
    for (Vertex& vertex : vertices)
      while (vertex.dominator > vertex.semi) vertex.dominator = vertices[vertex.dominator].dominator;
  }

  Direction direction_;
  std::vector<uint32_t> numberOf_; ///< By block id; 0 until the search meets it.
  std::vector<Task> stack_;        ///< Scratch space of `searchFrom`.
  std::vector<uint32_t> path_;     ///< Scratch space of `lowestSemi`.
};

} // namespace

DominatorTree::DominatorTree(const Function& function, Direction direction)
    : direction_(direction), blockIdLimit_(function.blockIdLimit()), nodes_(blockIdLimit_) {
  const SemiNca search(function, direction);

  // Step 4. In postorder a subtree's size is complete before it is added to its parent's.
  std::vector<uint32_t> subtreeSize(search.vertices.size(), 1);
  for (const uint32_t number : search.postorder)
    subtreeSize[search.vertices[number].dominator] += subtreeSize[number];

  // For each vertex, where its next child goes. Places count from 1.
  std::vector<uint32_t> nextPlace(search.vertices.size(), 1);
  preorder_.resize(search.postorder.size());
  reversePostorder_.reserve(search.postorder.size());
  // Placing children in reverse postorder makes the tree's preorder respect forward edges too.
  for (size_t index = search.postorder.size(); index-- > 0;) {
    const uint32_t number = search.postorder[index];
    const SemiNca::Vertex& vertex = search.vertices[number];
    Node& node = nodes_[vertex.block->id()];
    node.parent = search.vertices[vertex.dominator].block;
    node.depth = node.parent ? depth(node.parent) + 1 : 0;
    node.enter = nextPlace[vertex.dominator];
    node.leave = node.enter + subtreeSize[number];
    nextPlace[vertex.dominator] = node.leave;
    nextPlace[number] = node.enter + 1;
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
  // The result of an `invoke` exists only on its normal edge.
  if (definition->is(Opcode::Invoke))
    return edgeDominates(definition->block(), definition->successor(0), point->block());
  if (definition->block() != point->block()) return dominates(definition->block(), point->block());
  // The phis of a block run all at once, before anything else in it.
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

// A block is in the frontier of those that dominate one of its sources but do not strictly dominate it. They
// are found by climbing the tree from each source up to the block's parent (Cooper, Harvey and Kennedy,
// 2001).
Grouped<Block*> dominanceFrontiers(const Function& function, const DominatorTree& tree) {
  Grouped<Block*>::Entries entries;
  BlockTable<const Block*> lastAdded(function);
  for (Block* join : tree.preorder()) {
    forEachSource(join, tree.direction(), [&](const Block* source) {
      if (!tree.isReachable(source)) return;
      for (const Block* block = source; block != tree.parent(join); block = tree.parent(block)) {
        // The climb from another source has been here, and has done the rest.
        if (lastAdded[block] == join) break;
        lastAdded[block] = join;
        entries.emplace_back(block->id(), join);
      }
    });
  }
  return {function.blockIdLimit(), entries};
}

} // namespace miniopt
