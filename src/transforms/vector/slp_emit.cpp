// Writes a tree of bundles as vector code, operands first. The entries of phis come last, as they may close a
// cycle.
#include "ir/context.h"
#include "transforms/utils/dead_code.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/slp_tree.h"

#include <algorithm>

namespace miniopt {

Value* BundleTree::emit() {
  Value* roots = vectorFor(nodes_[0], place_);
  for (Node& node : nodes_) {
    if (node.kind != Node::Kind::Merge) continue;
    auto* phi = vectorFor(node, nullptr)->as<Instruction>();
    for (unsigned index = 0; index < node.operands.size(); ++index) {
      Block* source = node.last->incomingBlock(index);
      phi->addIncoming(vectorFor(*node.operands[index], source->terminator()), source);
    }
  }
  return roots;
}

/// Scalars that stay are put together for each user. Any other node is written once.
Value* BundleTree::vectorFor(Node& node, Instruction* user) {
  if (!node.keepsScalars()) {
    if (!node.vector) node.vector = createVectorOf(node);
    return node.vector;
  }
  const Loop* loop = loopToLeave(node, user->block());
  IRBuilder builder(loop ? setting_.context.dominators().parent(loop->header())->terminator() : user);
  if (node.kind == Node::Kind::Splat) return createSplat(builder, node.scalars[0], node.scalars.size());
  if (Node* loads = findLoadsWithin(node, user)) return createFromLoads(builder, node, *loads);
  return createVector(builder, node.scalars);
}

/// A wide load, made before the user, that has most of these scalars, though in other lanes.
BundleTree::Node* BundleTree::findLoadsWithin(const Node& gather, const Instruction* user) {
  for (Node& loads : nodes_) {
    if (loads.kind != Node::Kind::Load) continue;
    if (loads.last->block() != user->block() || !loads.last->comesBefore(user)) continue;
    const auto isLoaded = [&](const Value* scalar) { return std::ranges::count(loads.scalars, scalar) != 0; };
    if (2 * std::ranges::count_if(gather.scalars, isLoaded) > std::ssize(gather.scalars)) return &loads;
  }
  return nullptr;
}

Value* BundleTree::createFromLoads(IRBuilder& builder, const Node& gather, Node& loads) {
  const auto lanes = static_cast<unsigned>(gather.scalars.size());
  // A scalar that is not there gets a lane of the shuffle's second vector, which is poison.
  const auto placeOf = [&](unsigned lane) -> unsigned {
    return std::ranges::find(loads.scalars, gather.scalars[lane]) - loads.scalars.begin();
  };
  Value* vector = createShuffle(builder, vectorFor(loads, nullptr), lanes, placeOf);
  for (unsigned lane = 0; lane < lanes; ++lane)
    if (placeOf(lane) == lanes) vector = insertLane(builder, vector, gather.scalars[lane], lane);
  return vector;
}

Value* BundleTree::createVectorOf(Node& node) {
  const auto lanes = static_cast<unsigned>(node.scalars.size());
  if (node.kind == Node::Kind::Operation) return createOperation(node, node.last->next());
  Type* type = node.last->context().vectorType(node.last->type(), lanes);
  if (node.kind == Node::Kind::Merge) return IRBuilder(node.last->block()).createPhi(type);

  IRBuilder builder(node.last->next());
  builder.setOrigin(node.last);
  const Instruction* lowest = node.lane(std::ranges::find(node.elements, 0U) - node.elements.begin());
  Value* loaded = builder.createLoad(type, lowest->address(), promisedAlignment(lowest));
  if (std::ranges::is_sorted(node.elements)) return loaded;
  return createShuffle(builder, loaded, lanes, [&](unsigned lane) { return node.elements[lane]; });
}

Value* BundleTree::createOperation(const Node& node, Instruction* before) {
  SmallVector<Value*, 3> operands;
  for (Node* operand : node.operands) operands.push_back(vectorFor(*operand, before));
  IRBuilder builder(before);
  builder.setOrigin(node.last);
  const auto widen = [&](const Instruction* model) {
    Instruction* wide = createWide(builder, model, operands, setting_.context.vocabulary);
    for (const Value* scalar : node.scalars) wide->dropPromises(~scalar->as<Instruction>()->flags());
    return wide;
  };
  Value* wide = widen(node.lane(0));
  if (!node.alternate) return wide;
  const auto lanes = static_cast<unsigned>(node.scalars.size());
  return createShuffle(builder, wide, widen(node.alternate), lanes, [&](unsigned lane) {
    return node.lane(lane)->opcode() == node.alternate->opcode() ? lanes + lane : lane;
  });
}

void BundleTree::removeScalars() {
  // Each scalar first gives way to its lane, which also takes cycles of phis apart.
  SmallVector<Instruction*> leftOver;
  for (const Node& node : nodes_) {
    for (unsigned lane = 0; lane < node.scalars.size(); ++lane) {
      if (lookup(dying_, node.scalars[lane]) != &node) continue;
      auto* vector = node.vector->as<Instruction>();
      IRBuilder builder(isPhi(vector) ? vector->block()->firstNonPhi() : vector->next());
      builder.setOrigin(node.lane(lane));
      Value* taken = extractLane(builder, vector, lane);
      vector->function()->replaceAllUses(node.lane(lane), taken);
      leftOver.insert(leftOver.end(), {node.lane(lane), taken->as<Instruction>()});
      dying_.erase(node.scalars[lane]);
    }
  }
  for (Instruction* instruction : leftOver) eraseIfDead(instruction);
}

} // namespace miniopt
