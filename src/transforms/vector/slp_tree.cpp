#include "transforms/vector/slp_tree.h"

#include "analysis/dependence.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/expressions.h"
#include "transforms/vector/lanes.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each instruction that an access passes is a question to the alias analysis.
constexpr unsigned FarthestMove = 200;
// These bound the recursion, and the search for a bundle among the nodes.
constexpr unsigned DeepestTree = 10;
constexpr size_t MostNodes = 64;

// Putting a scalar into a lane takes a shuffle. An integer must first move to a vector register, where a
// float is already.
constexpr unsigned FloatInsertCost = 1;
constexpr unsigned IntegerInsertCost = 2;

bool isUsedOnce(const Value* value) {
  return value->is<Instruction>() && value->as<Instruction>()->hasOneUse();
}

bool isComputed(const Value* scalar) { return !scalar->is<ConstantNumber>(); }

} // namespace

BundleTree::BundleTree(std::span<Instruction* const> stores, const VectorTarget& target,
                       AliasAnalysis& aliases)
    : stores_(stores), target_(target), aliases_(aliases),
      last_(*std::ranges::max_element(stores, &Instruction::comesBefore)) {}

int BundleTree::plan() {
  // A mark further up than the base that the lanes share binds them all alike.
  if (hasLimitedReach(stores_[0]->address())) return 0;
  for (const Instruction* store : stores_)
    if (!canMoveDown(store)) return 0;
  Bundle values;
  for (const Instruction* store : stores_) values.push_back(store->storedValue());
  gain_ = static_cast<int>(stores_.size()) - 1;
  grow(values, 0, true);
  return gain_;
}

/// To the last of the stores. The others move too, and stay after all the loads.
bool BundleTree::canMoveDown(const Instruction* access) {
  const bool isLoad = access->is(Opcode::Load);
  const Location location = isLoad ? locationWithoutType(access) : Location::of(access);
  const Effects conflicts = isLoad ? effect::Writes : effect::ReadWrite;
  const Instruction* passed = access;
  for (unsigned distance = 1; passed != last_; ++distance) {
    passed = passed->next();
    if (distance > FarthestMove) {
      limitReached_ = "an access would have to move too far";
      return false;
    }
    if (!isLoad && !alwaysContinues(passed)) return false;
    if (info(passed->opcode()).effects == 0 || std::ranges::count(stores_, passed) != 0) continue;
    if ((aliases_.accessTo(passed, location, AliasAnalysis::Rounds::Same) & conflicts) != 0) return false;
  }
  return true;
}

bool BundleTree::areAdjacentLoads(const Bundle& scalars) {
  const auto* model = scalars[0]->as<Instruction>();
  const Address first(model->address());
  for (size_t lane = 0; lane < scalars.size(); ++lane) {
    const auto* load = scalars[lane]->as<Instruction>();
    if (!load->isPlainAccess()) return false;
    const auto expected = static_cast<int64_t>(lane * load->type()->storeSize());
    if (Address(load->address()).distanceFrom(first) != expected) return false;
    if (!canMoveDown(load)) return false;
  }
  // An `i1` takes a byte in memory, but only a bit in a vector.
  return !model->type()->isInteger(1) && !hasLimitedReach(model->address());
}

/// Whether the scalar can be a lane of the model's vector form.
bool BundleTree::isLike(const Instruction* model, const Value* scalar) const {
  const auto* other = scalar->as<Instruction>();
  if (!other || other->block() != last_->block() || !isSameOperation(model, other)) return false;
  if (!other->is(Opcode::Load) && !target_.isLaneWise(other)) return false;
  if (!other->isCall()) return other->operand(0)->type() == model->operand(0)->type();
  if (other->callee() != model->callee()) return false;
  return !takesFlag(builtinOf(other)) || other->argument(1) == model->argument(1);
}

BundleTree::Node::Kind BundleTree::classify(const Bundle& scalars, unsigned depth, bool dies) {
  using enum Node::Kind;
  if (std::ranges::count(scalars, scalars[0]) == std::ssize(scalars)) return Splat;
  if (depth > DeepestTree || nodes_.size() > MostNodes) {
    limitReached_ = "what computes their values is too large";
    return Gather;
  }
  const auto* model = scalars[0]->as<Instruction>();
  for (const Value* scalar : scalars)
    if (!isLike(model, scalar)) return Gather;
  // A scalar that stayed beside its vector form could choose another value. The vector form has only the
  // flags that all share, so it takes just one with a choice.
  if (!dies && std::ranges::any_of(scalars, choosesItsResult)) return Gather;
  if (!model->is(Opcode::Load)) return Operation;
  return areAdjacentLoads(scalars) ? Load : Gather;
}

/// `dies` says that the scalars' users are about to go.
BundleTree::Node* BundleTree::grow(const Bundle& scalars, unsigned depth, bool dies) {
  const auto known = std::ranges::find(nodes_, scalars, &Node::scalars);
  if (known != nodes_.end()) return &*known;
  Node& node = nodes_.emplace_back(Node{scalars});
  dies = dies && std::ranges::all_of(scalars, isUsedOnce);
  node.kind = classify(scalars, depth, dies);

  const auto* model = scalars[0]->as<Instruction>();
  if (node.kind == Node::Kind::Operation) {
    for (size_t index = 0; index < laneOperandsOf(model).size(); ++index) {
      Bundle operands;
      for (const Value* scalar : scalars)
        operands.push_back(laneOperandsOf(scalar->as<Instruction>())[index]);
      node.operands.push_back(grow(operands, depth + 1, dies));
    }
  }
  const bool replacesScalars = dies && isAnyOf(node.kind, Node::Kind::Load, Node::Kind::Operation);
  if (replacesScalars) gain_ += static_cast<int>(scalars.size() * timeOf(model));
  gain_ -= static_cast<int>(costOf(node));
  return &node;
}

/// Of the node's own vector code, without its operands.
unsigned BundleTree::costOf(const Node& node) const {
  const Value* first = node.scalars[0];
  const auto lanes = static_cast<unsigned>(node.scalars.size());
  const unsigned insertCost = first->type()->isFloat() ? FloatInsertCost : IntegerInsertCost;
  switch (node.kind) {
  case Node::Kind::Splat: return isComputed(first) ? insertCost : 0;
  case Node::Kind::Gather: return insertCost * std::ranges::count_if(node.scalars, isComputed);
  case Node::Kind::Load: return target_.registersFor(first->type(), lanes);
  case Node::Kind::Operation: break;
  }
  const bool hasUniformRight = node.operands.size() > 1 && node.operands[1]->kind == Node::Kind::Splat;
  return target_.vectorCost(first->as<Instruction>(), lanes, hasUniformRight);
}

void BundleTree::emit(const Vocabulary& vocabulary) {
  IRBuilder builder(last_);
  Value* vector = vectorOf(nodes_[0], builder, vocabulary);
  builder.createStore(vector, stores_[0]->address(), promisedAlignment(stores_[0]));
  for (Instruction* store : stores_) eraseWithDeadOperands(store);
}

/// A node with several users is written once.
Value* BundleTree::vectorOf(Node& node, IRBuilder& builder, const Vocabulary& vocabulary) {
  if (!node.vector) node.vector = createVectorOf(node, builder, vocabulary);
  return node.vector;
}

Value* BundleTree::createVectorOf(const Node& node, IRBuilder& builder, const Vocabulary& vocabulary) {
  if (node.kind == Node::Kind::Splat) return createSplat(builder, node.scalars[0], node.scalars.size());
  if (node.kind == Node::Kind::Gather) return createVector(builder, node.scalars);
  const auto* model = node.scalars[0]->as<Instruction>();
  if (node.kind == Node::Kind::Load) {
    Type* type = builder.context().vectorType(model->type(), node.scalars.size());
    return builder.createLoad(type, model->address(), promisedAlignment(model));
  }
  SmallVector<Value*, 3> operands;
  for (Node* operand : node.operands) operands.push_back(vectorOf(*operand, builder, vocabulary));
  Instruction* wide = createWide(builder, model, operands, vocabulary);
  for (const Value* scalar : node.scalars) wide->dropPromises(~scalar->as<Instruction>()->flags());
  return wide;
}

} // namespace miniopt
