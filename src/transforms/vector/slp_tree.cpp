// Grows a tree of bundles from its roots, finds the scalars that it replaces, and adds up what that gains.
#include "transforms/vector/slp_tree.h"

#include "analysis/dependence.h"
#include "ir/effects.h"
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
// A tree is grown again without the scalars that cannot be in it, which may uncover more.
constexpr unsigned MostAttempts = 3;
// A scalar with more uses stays, so that they need not be gone through.
constexpr unsigned MostUses = 16;
// A phi with more entries would fill the tree by itself.
constexpr unsigned MostEntries = 4;

// Putting a scalar into a lane, or taking it out, is a shuffle. An integer must also move between registers
// of two kinds.
constexpr int FloatMoveCost = 1;
constexpr int IntegerMoveCost = 2;
// How much more often the code of another loop is taken to run than the roots' users.
constexpr int LoopWeight = 4;

int moveCostOf(const Value* scalar) { return scalar->type()->isFloat() ? FloatMoveCost : IntegerMoveCost; }

bool isComputed(const Value* scalar) { return !scalar->is<ConstantNumber>(); }

bool areSumsOrDifferences(const Instruction* first, const Instruction* second) {
  if (first->isAnyOf(Opcode::Add, Opcode::Sub)) return second->isAnyOf(Opcode::Add, Opcode::Sub);
  return first->isAnyOf(Opcode::FAdd, Opcode::FSub) && second->isAnyOf(Opcode::FAdd, Opcode::FSub);
}

/// Whether its first two lane operands may change places.
bool commutes(const Instruction* instruction) {
  const Builtin builtin = builtinOf(instruction);
  return isCommutative(instruction->opcode()) || isMinOrMax(builtin) || builtin == Builtin::FMulAdd;
}

/// How well two values would do as neighbouring lanes: 2 for a splat, constants or adjacent loads, 1 for the
/// same operation, and more if its operands do well too.
int likeness(const Value* first, const Value* second, bool looksAhead = true) {
  if (first == second || (!isComputed(first) && !isComputed(second))) return 2;
  const auto* one = first->as<Instruction>();
  const auto* other = second->as<Instruction>();
  if (!one || !other || one->opcode() != other->opcode()) return 0;
  if (one->is(Opcode::Load)) {
    const auto size = static_cast<int64_t>(one->type()->storeSize());
    return Address(other->address()).distanceFrom(Address(one->address())) == size ? 2 : 0;
  }
  if (!looksAhead || !isBinary(one->opcode())) return 1;
  const auto pairedWith = [&](unsigned index) {
    return likeness(one->operand(0), other->operand(index), false) +
           likeness(one->operand(1), other->operand(1 - index), false);
  };
  return 1 + std::max(pairedWith(0), pairedWith(1));
}

} // namespace

bool BundleTree::canMoveDown(const Instruction* access, const Instruction* to) {
  const bool isLoad = access->is(Opcode::Load);
  const Location location = isLoad ? locationWithoutType(access) : Location::of(access);
  const Effects conflicts = isLoad ? effect::Writes : effect::ReadWrite;
  // The users are replaced at the place, so they stay behind an access that stops short of it.
  const bool usersWait = to == place_ || (to->block() == place_->block() && to->comesBefore(place_));
  const Instruction* passed = access;
  for (unsigned distance = 1; passed != to; ++distance) {
    passed = passed->next();
    if (distance > FarthestMove) {
      limitReached_ = "an access would have to move too far";
      return false;
    }
    if (!isLoad && !alwaysContinues(passed)) return false;
    if (info(passed->opcode()).effects == 0 || (usersWait && std::ranges::count(users_, passed) != 0))
      continue;
    if ((setting_.aliases.accessTo(passed, location, AliasAnalysis::Rounds::Same) & conflicts) != 0)
      return false;
  }
  return true;
}

/// In any order.
bool BundleTree::areAdjacentLoads(Node& node) {
  if (!setting_.target.holdsInMemory(node.lane(0)->type())) return false;
  const Address first(node.lane(0)->address());
  const auto size = static_cast<int64_t>(node.lane(0)->type()->storeSize());
  const auto lanes = static_cast<int64_t>(node.scalars.size());
  SmallVector<int64_t> offsets;
  for (int64_t lane = 0; lane < lanes; ++lane) {
    const Instruction* load = node.lane(lane);
    const std::optional<int64_t> distance = Address(load->address()).distanceFrom(first);
    if (!load->isPlainAccess() || !distance || distance.value() % size != 0) return false;
    if (*distance <= -lanes * size || *distance >= lanes * size || hasLimitedReach(load->address()))
      return false;
    offsets.push_back(*distance / size);
  }
  const int64_t lowest = std::ranges::min(offsets);
  for (const int64_t offset : offsets) {
    if (offset - lowest >= lanes || std::ranges::count(offsets, offset) != 1) return false;
    node.elements.push_back(offset - lowest);
  }
  return std::ranges::all_of(
      node.scalars, [&](const Value* load) { return canMoveDown(load->as<Instruction>(), node.last); });
}

/// Whether the scalar can be a lane of the model's vector form.
bool BundleTree::isLike(const Instruction* model, const Value* scalar) const {
  const auto* other = scalar->as<Instruction>();
  if (!other || other->block() != model->block() || excluded_.contains(other)) return false;
  // Round a loop, the tree may come back to its own users.
  if (std::ranges::count(users_, other) != 0) return false;
  if (!isSameOperation(model, other) && !areSumsOrDifferences(model, other)) return false;
  if (isPhi(other)) return true;
  if (!other->is(Opcode::Load) && !setting_.target.isLaneWise(other)) return false;
  if (!other->isCall()) return other->operand(0)->type() == model->operand(0)->type();
  if (other->callee() != model->callee()) return false;
  return !takesFlag(builtinOf(other)) || other->argument(1) == model->argument(1);
}

/// Also sets `last` and `alternate`.
bool BundleTree::areAlike(Node& node) const {
  const Instruction* model = node.lane(0);
  if (!model ||
      !std::ranges::all_of(node.scalars, [&](const Value* scalar) { return isLike(model, scalar); }))
    return false;
  for (size_t index = 0; index < node.scalars.size(); ++index) {
    Instruction* scalar = node.lane(index);
    if (!node.last || node.last->comesBefore(scalar)) node.last = scalar;
    if (scalar->opcode() != model->opcode()) node.alternate = scalar;
  }
  return true;
}

/// Each edge must have a place of its own, where a vector can be put together.
bool BundleTree::canMergeIn(const Block* block) const {
  if (block->first()->operandCount() > MostEntries) return false;
  return std::ranges::all_of(block->predecessors(), [&](const Block* source) {
    const Instruction* branch = source->terminator();
    const bool hasOneEdge = branch->is(Opcode::Br) ||
                            (branch->is(Opcode::CondBr) && branch->successor(0) != branch->successor(1));
    return hasOneEdge && setting_.context.dominators().isReachable(source);
  });
}

BundleTree::Node::Kind BundleTree::classify(Node& node, unsigned depth) {
  using enum Node::Kind;
  if (std::ranges::count(node.scalars, node.scalars[0]) == std::ssize(node.scalars)) return Splat;
  if (!areAlike(node) || loopToLeave(node, node.neededIn)) return Gather;
  if (depth > DeepestTree || nodes_.size() > MostNodes) {
    limitReached_ = "what computes their values is too large";
    return Gather;
  }
  if (isPhi(node.last)) return canMergeIn(node.last->block()) ? Merge : Gather;
  if (!node.last->is(Opcode::Load)) return Operation;
  return areAdjacentLoads(node) ? Load : Gather;
}

BundleTree::Node* BundleTree::grow(const Bundle& scalars, const Block* neededIn, unsigned depth) {
  const auto known = std::ranges::find(nodes_, scalars, &Node::scalars);
  if (known != nodes_.end()) return &*known;
  Node& node = nodes_.emplace_back(Node{scalars, neededIn});
  node.kind = classify(node, depth);
  if (node.kind == Node::Kind::Operation) growOperands(node, depth);
  if (node.kind != Node::Kind::Merge) return &node;
  for (unsigned index = 0; index < node.last->operandCount(); ++index) {
    const Block* source = node.last->incomingBlock(index);
    Bundle incoming;
    for (const Value* phi : scalars) incoming.push_back(phi->as<Instruction>()->incomingValue(source));
    node.operands.push_back(grow(incoming, source, depth + 1));
  }
  return &node;
}

void BundleTree::growOperands(Node& node, unsigned depth) {
  SmallVector<Bundle, 3> bundles(laneOperandsOf(node.last).size());
  for (size_t lane = 0; lane < node.scalars.size(); ++lane) {
    for (size_t index = 0; index < bundles.size(); ++index)
      bundles[index].push_back(laneOperandsOf(node.lane(lane))[index]);
    if (lane == 0) continue;
    Bundle& left = bundles.front();
    Bundle& right = bundles[std::min<size_t>(1, bundles.size() - 1)];
    // Of a sum and a difference, only the sum can be turned round.
    const bool firstTurns = lane == 1 && !commutes(node.lane(1)) && commutes(node.lane(0));
    if (!firstTurns && !commutes(node.lane(lane))) continue;
    const int straight = likeness(left[lane - 1], left[lane]) + likeness(right[lane - 1], right[lane]);
    const int crossed = likeness(left[lane - 1], right[lane]) + likeness(right[lane - 1], left[lane]);
    const size_t turned = firstTurns ? 0 : lane;
    if (crossed > straight) std::swap(left[turned], right[turned]);
  }
  for (const Bundle& bundle : bundles) node.operands.push_back(grow(bundle, node.last->block(), depth + 1));
}

bool BundleTree::goes(const Instruction* user) const {
  return dying_.contains(user) || std::ranges::count(users_, user) != 0;
}

/// Another user can take a lane of the vector only if it comes after that. A load is as cheap as taking a
/// lane.
bool BundleTree::mustStay(const Instruction* scalar, const Node& node) const {
  unsigned uses = 0;
  for (const Instruction* user : scalar->users()) {
    if (++uses > MostUses) return true;
    if (goes(user)) continue;
    const bool isEarlier = !isPhi(user) && user->block() == scalar->block() && !node.last->comesBefore(user);
    if (isEarlier || node.kind == Node::Kind::Load) return true;
  }
  return false;
}

void BundleTree::findDying() {
  dying_.clear();
  for (const Node& node : nodes_)
    if (!node.keepsScalars())
      for (const Value* scalar : node.scalars) dying_.try_emplace(scalar, &node);
  for (const Value* scalar : kept_) dying_.erase(scalar);
  for (const Node& node : nodes_)
    if (node.keepsScalars())
      for (const Value* scalar : node.scalars) dying_.erase(scalar);

  // A scalar that stays is one more user of its operands.
  size_t before = 0;
  while (std::exchange(before, dying_.size()) != dying_.size()) {
    for (const Node& node : nodes_)
      for (const Value* scalar : node.scalars)
        if (lookup(dying_, scalar) == &node && mustStay(scalar->as<Instruction>(), node))
          dying_.erase(scalar);
  }
}

/// A scalar with a choice of results, computed once more in a lane, could choose otherwise there. Returns
/// whether there is any.
bool BundleTree::excludeDoubledChoices() {
  const size_t before = excluded_.size();
  for (const Node& node : nodes_) {
    if (node.keepsScalars()) continue;
    for (const Value* scalar : node.scalars) {
      const bool isDoubled = lookup(dying_, scalar) != &node || std::ranges::count(node.scalars, scalar) != 1;
      if (isDoubled && choosesItsResult(scalar)) excluded_.insert(scalar);
    }
  }
  return excluded_.size() != before;
}

/// The loop in front of which the scalars can be put together, if they do not change in it.
const Loop* BundleTree::loopToLeave(const Node& gather, const Block* neededIn) const {
  const Loop* loop = setting_.context.loops().loopOf(neededIn);
  if (!loop ||
      !std::ranges::all_of(gather.scalars, [&](const Value* scalar) { return loop->isInvariant(scalar); }))
    return nullptr;
  const Block* above = setting_.context.dominators().parent(loop->header());
  return above->terminator()->isAnyOf(Opcode::Br, Opcode::CondBr) ? loop : nullptr;
}

/// Of the node's own vector code, without its operands.
int BundleTree::costOf(const Node& node) const {
  const Value* first = node.scalars[0];
  const auto lanes = static_cast<unsigned>(node.scalars.size());
  const auto registers = static_cast<int>(setting_.target.registersFor(first->type(), lanes));
  switch (node.kind) {
  case Node::Kind::Splat: return isComputed(first) ? moveCostOf(first) : 0;
  case Node::Kind::Gather:
    return moveCostOf(first) * static_cast<int>(std::ranges::count_if(node.scalars, isComputed));
  case Node::Kind::Load: return std::ranges::is_sorted(node.elements) ? registers : 2 * registers;
  case Node::Kind::Merge: return 0;
  case Node::Kind::Operation: break;
  }
  const bool hasUniformRight = node.operands.size() > 1 && node.operands[1]->kind == Node::Kind::Splat;
  const auto cost = static_cast<int>(setting_.target.vectorCost(node.last, lanes, hasUniformRight));
  // Both operations, and a shuffle that takes the right lanes of each.
  return node.alternate ? 2 * cost + registers : cost;
}

int BundleTree::gainOf(const Node& node) const {
  if (node.keepsScalars() && loopToLeave(node, node.neededIn)) return 0;
  int gain = -costOf(node);
  for (const Value* value : node.scalars) {
    if (lookup(dying_, value) != &node) continue;
    const auto* scalar = value->as<Instruction>();
    gain += static_cast<int>(timeOf(scalar));
    const bool isTakenOut =
        !std::ranges::all_of(scalar->users(), [&](const Instruction* user) { return goes(user); });
    // The first lane of a register is a float as it stands.
    const bool isFree = scalar == node.scalars[0] && scalar->type()->isFloat();
    if (isTakenOut && !isFree) gain -= moveCostOf(scalar);
  }
  const LoopForest& loops = setting_.context.loops();
  const Loop* loop = loops.loopOf(node.keepsScalars() ? node.neededIn : node.last->block());
  return loop && !loop->contains(place_->block()) ? LoopWeight * gain : gain;
}

int BundleTree::plan() {
  for (unsigned attempt = 0; attempt < MostAttempts; ++attempt) {
    nodes_.clear();
    grow(roots_, place_->block(), 0);
    findDying();
    if (excludeDoubledChoices()) continue;
    int gain = 0;
    for (const Node& node : nodes_) gain += gainOf(node);
    return gain;
  }
  // The roots themselves can always be put together.
  nodes_.clear();
  dying_.clear();
  return gainOf(nodes_.emplace_back(Node{roots_, place_->block()}));
}

} // namespace miniopt
