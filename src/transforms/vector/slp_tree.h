// The tree of bundles that computes some scalars alike. A bundle has one scalar for each lane. Its vector
// form stands just after the last of them, so a tree may reach over several blocks, and round a loop through
// phis.
#pragma once

#include "analysis/alias.h"
#include "transforms/vector/target.h"

#include <deque>

namespace miniopt {

class IRBuilder;

using Bundle = SmallVector<Value*, 4>;

/// What all trees of one function share.
struct SlpSetting {
  const VectorTarget& target;
  FunctionContext& context;
  AliasAnalysis aliases;
};

class BundleTree {
public:
  /// `users` are about to go. What replaces them, before `place`, needs the roots as a vector, and the `kept`
  /// values as they are.
  BundleTree(Bundle roots, std::span<Instruction* const> users, Instruction* place, SlpSetting& setting,
             std::span<Value* const> kept = {})
      : roots_(std::move(roots)), users_(users), kept_(kept), place_(place), setting_(setting) {}

  /// Whether the access may wait until just after a later instruction of its block.
  bool canMoveDown(const Instruction* access, const Instruction* to);
  /// Grows the tree. Returns the instructions that vector code would save, without those of the users.
  int plan();
  /// Why not everything was looked at; empty if it was.
  std::string_view limitReached() const { return limitReached_; }
  /// Writes the vector code, and returns the vector of the roots.
  Value* emit();
  /// Once the users are gone: erases the scalars, and gives lanes to whatever else has used them.
  void removeScalars();

private:
  struct Node {
    enum class Kind : uint8_t {
      Gather, ///< The scalars stay, and are put into a vector one by one.
      Splat,  ///< The same, for one scalar in every lane.
      Load,
      Operation,
      Merge, ///< Phis, with one operand for each edge.
    };
    Bundle scalars;
    /// Where it is first needed.
    const Block* neededIn;
    Kind kind = Kind::Gather;
    Instruction* last = nullptr;
    std::vector<Node*> operands = {};
    /// Of loads: which element of the wide load each lane is.
    SmallVector<unsigned, 4> elements = {};
    /// Of sums mixed with differences: a lane that is not of the first one's kind.
    const Instruction* alternate = nullptr;
    Value* vector = nullptr;

    bool keepsScalars() const { return kind == Kind::Gather || kind == Kind::Splat; }
    Instruction* lane(size_t index) const { return scalars[index]->as<Instruction>(); }
  };

  // slp_tree.cpp
  bool areAdjacentLoads(Node& node);
  bool isLike(const Instruction* model, const Value* scalar) const;
  bool areAlike(Node& node) const;
  bool canMergeIn(const Block* block) const;
  Node::Kind classify(Node& node, unsigned depth);
  Node* grow(const Bundle& scalars, const Block* neededIn, unsigned depth);
  void growOperands(Node& node, unsigned depth);
  bool goes(const Instruction* user) const;
  bool mustStay(const Instruction* scalar, const Node& node) const;
  void findDying();
  bool excludeDoubledChoices();
  const Loop* loopToLeave(const Node& gather, const Block* neededIn) const;
  int costOf(const Node& node) const;
  int gainOf(const Node& node) const;

  // slp_emit.cpp
  Value* vectorFor(Node& node, Instruction* user);
  Node* findLoadsWithin(const Node& gather, const Instruction* user);
  Value* createFromLoads(IRBuilder& builder, const Node& gather, Node& loads);
  Value* createVectorOf(Node& node);
  Value* createOperation(const Node& node, Instruction* before);

  Bundle roots_;
  std::span<Instruction* const> users_;
  std::span<Value* const> kept_;
  Instruction* place_;
  SlpSetting& setting_;
  std::deque<Node> nodes_;
  /// The scalars that the vector code replaces, each with the node that has its value.
  HashMap<const Value*, const Node*> dying_;
  /// These may be in no vector operation.
  HashSet<const Value*> excluded_;
  std::string_view limitReached_;
};

/// Turns the long sums and the like of one block into vector code (slp_reductions.cpp). Returns how many.
size_t vectorizeReductions(const Block* block, SlpSetting& setting);

} // namespace miniopt
