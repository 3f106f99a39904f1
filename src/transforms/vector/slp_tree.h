// The tree of bundles that computes what some adjacent stores store. A bundle has one scalar for each lane.
#pragma once

#include "analysis/alias.h"
#include "transforms/vector/target.h"

#include <deque>

namespace miniopt {

class IRBuilder;

class BundleTree {
public:
  /// The stores are in the order of their addresses.
  BundleTree(std::span<Instruction* const> stores, const VectorTarget& target, AliasAnalysis& aliases);

  /// Grows the tree. Returns the instructions that vector code would save, which is 0 if it would be wrong.
  int plan();
  /// Why `plan` did not look at everything; empty if it did.
  std::string_view limitReached() const { return limitReached_; }
  /// Replaces the stores by vector code, where the last of them stood.
  void emit(const Vocabulary& vocabulary);

private:
  using Bundle = SmallVector<Value*, 4>;

  struct Node {
    enum class Kind : uint8_t {
      Gather, ///< The scalars stay, and are put into a vector one by one.
      Splat,  ///< The same, for one scalar in every lane.
      Load,
      Operation,
    };
    Bundle scalars;
    Kind kind = Kind::Gather;
    std::vector<Node*> operands = {};
    Value* vector = nullptr;
  };

  bool canMoveDown(const Instruction* access);
  bool areAdjacentLoads(const Bundle& scalars);
  bool isLike(const Instruction* model, const Value* scalar) const;
  Node::Kind classify(const Bundle& scalars, unsigned depth, bool dies);
  Node* grow(const Bundle& scalars, unsigned depth, bool dies);
  unsigned costOf(const Node& node) const;
  static Value* vectorOf(Node& node, IRBuilder& builder, const Vocabulary& vocabulary);
  static Value* createVectorOf(const Node& node, IRBuilder& builder, const Vocabulary& vocabulary);

  std::span<Instruction* const> stores_;
  const VectorTarget& target_;
  AliasAnalysis& aliases_;
  Instruction* last_;
  std::deque<Node> nodes_;
  int gain_ = 0;
  std::string_view limitReached_;
};

} // namespace miniopt
