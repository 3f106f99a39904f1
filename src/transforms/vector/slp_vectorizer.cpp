// slp-vectorizer: replaces stores to adjacent places, and what computes their values alike, by vector code.
//
//   a[0] = b[0] + x;   a[1] = b[1] + x;   =>   a[0..1] = b[0..1] + <x, x>
//
// It works within one block, and only where that takes fewer instructions. The vector code stands where the
// last of the stores stood.
#include "analysis/dependence.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/expressions.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/target.h"

#include <algorithm>
#include <deque>

namespace miniopt {
namespace {

using Bundle = SmallVector<Value*, 4>;
using Rounds = AliasAnalysis::Rounds;

// Stores are compared in pairs within a window of this many, and nothing is moved further than the other
// limit.
constexpr size_t Window = 32;
constexpr unsigned FarthestMove = 200;
constexpr unsigned DeepestTree = 10;
constexpr size_t MostNodes = 64;

bool isUsedOnce(const Value* value) {
  return value->is<Instruction>() && value->as<Instruction>()->hasOneUse();
}

class Tree {
public:
  Tree(std::span<Instruction* const> stores, const VectorTarget& target, AliasAnalysis& aliases)
      : stores_(stores), target_(target), aliases_(aliases),
        last_(*std::ranges::max_element(stores, &Instruction::comesBefore)) {}

  /// Returns the instructions saved.
  int plan() {
    // A mark further up than the base that the lanes share binds them all alike.
    if (hasLimitedReach(stores_[0]->address())) return 0;
    if (!std::ranges::all_of(stores_, [&](const Instruction* store) { return canMoveDown(store); })) return 0;
    Bundle values;
    for (const Instruction* store : stores_) values.push_back(store->storedValue());
    gain_ = static_cast<int>(stores_.size()) - 1;
    grow(values, 0, true);
    return gain_;
  }

  void emit(const Vocabulary& vocabulary) {
    IRBuilder builder(last_);
    builder.createStore(emit(nodes_[0], builder, vocabulary), stores_[0]->address(),
                        promisedAlignment(stores_[0]));
    for (Instruction* store : stores_) eraseWithDeadOperands(store);
  }

private:
  struct Node {
    enum class Kind : uint8_t { Gather, Splat, Load, Operation };
    Bundle scalars;
    Kind kind = Kind::Gather;
    std::vector<Node*> operands = {};
    Value* vector = nullptr;
  };

  /// The bundle's own stores move too, and stay after all its loads.
  bool canMoveDown(const Instruction* access) {
    const bool isLoad = access->is(Opcode::Load);
    const Location location = isLoad ? locationWithoutType(access) : Location::of(access);
    unsigned distance = 0;
    for (const Instruction* passed = access; passed != last_;) {
      passed = passed->next();
      if (++distance > FarthestMove || (!isLoad && !alwaysContinues(passed))) return false;
      if (info(passed->opcode()).effects == 0 || std::ranges::count(stores_, passed) != 0) continue;
      if ((aliases_.accessTo(passed, location, Rounds::Same) &
           (isLoad ? effect::Writes : effect::ReadWrite)) != 0)
        return false;
    }
    return true;
  }

  bool areAdjacentLoads(const Bundle& scalars) {
    const Address first(scalars[0]->as<Instruction>()->address());
    for (size_t lane = 0; lane < scalars.size(); ++lane) {
      const auto* load = scalars[lane]->as<Instruction>();
      if (!load->isPlainAccess() ||
          Address(load->address()).distanceFrom(first) !=
              static_cast<int64_t>(lane * load->type()->storeSize()) ||
          !canMoveDown(load))
        return false;
    }
    return !scalars[0]->type()->isInteger(1) && !hasLimitedReach(scalars[0]->as<Instruction>()->address());
  }

  static bool isSplat(const Bundle& scalars) {
    return std::ranges::count(scalars, scalars[0]) == std::ssize(scalars);
  }

  bool areAlike(const Bundle& scalars) const {
    const auto* model = scalars[0]->as<Instruction>();
    return std::ranges::all_of(scalars, [&](const Value* scalar) {
      const auto* other = scalar->as<Instruction>();
      return other && other->block() == last_->block() && isSameOperation(model, other) &&
             (other->is(Opcode::Load) || target_.isLaneWise(other)) &&
             (other->isCall()
                  ? other->callee() == model->callee() && builtinOf(other) != Builtin::AbsIntrinsic
                  : other->operand(0)->type() == model->operand(0)->type());
    });
  }

  /// `dies` says that the scalars' users are about to go.
  Node* grow(const Bundle& scalars, unsigned depth, bool dies) {
    if (const auto known = std::ranges::find(nodes_, scalars, &Node::scalars); known != nodes_.end())
      return &*known;
    Node& node = nodes_.emplace_back(Node{scalars});
    const auto lanes = static_cast<unsigned>(scalars.size());
    const auto* model = scalars[0]->as<Instruction>();
    dies = dies && std::ranges::all_of(scalars, isUsedOnce);
    // A scalar that stayed beside its vector form could choose another value. The vector form has only the
    // flags that all share, so it takes just one with a choice.
    const bool mustStayUnique = !dies && std::ranges::any_of(scalars, choosesItsResult);
    if (isSplat(scalars) || depth > DeepestTree || nodes_.size() > MostNodes || !areAlike(scalars) ||
        mustStayUnique || (model->is(Opcode::Load) && !areAdjacentLoads(scalars))) {
      const auto variables = static_cast<int>(
          std::ranges::count_if(scalars, [](const Value* scalar) { return !scalar->is<ConstantNumber>(); }));
      node.kind = isSplat(scalars) ? Node::Kind::Splat : Node::Kind::Gather;
      // Floats are in vector registers already.
      gain_ -=
          (isSplat(scalars) ? std::min(variables, 1) : variables) * (scalars[0]->type()->isFloat() ? 1 : 2);
      return &node;
    }
    if (dies) gain_ += static_cast<int>(lanes * timeOf(model));
    node.kind = model->is(Opcode::Load) ? Node::Kind::Load : Node::Kind::Operation;
    for (size_t index = 0; node.kind == Node::Kind::Operation && index < laneOperandsOf(model).size();
         ++index) {
      Bundle operands;
      for (const Value* scalar : scalars)
        operands.push_back(laneOperandsOf(scalar->as<Instruction>())[index]);
      node.operands.push_back(grow(operands, depth + 1, dies));
    }
    const bool hasUniformRight = node.operands.size() > 1 && node.operands[1]->kind == Node::Kind::Splat;
    gain_ -=
        static_cast<int>(node.kind == Node::Kind::Load ? target_.registersFor(model->type(), lanes)
                                                       : target_.vectorCost(model, lanes, hasUniformRight));
    return &node;
  }

  static Value* emit(Node& node, IRBuilder& builder, const Vocabulary& vocabulary) {
    if (node.vector) return node.vector;
    const auto* model = node.scalars[0]->as<Instruction>();
    if (node.kind == Node::Kind::Splat)
      return node.vector = createSplat(builder, node.scalars[0], node.scalars.size());
    if (node.kind == Node::Kind::Gather) return node.vector = createVector(builder, node.scalars);
    if (node.kind == Node::Kind::Load)
      return node.vector =
                 builder.createLoad(builder.context().vectorType(model->type(), node.scalars.size()),
                                    model->address(), promisedAlignment(model));
    SmallVector<Value*, 3> operands;
    for (Node* operand : node.operands) operands.push_back(emit(*operand, builder, vocabulary));
    Instruction* wide = createWide(builder, model, operands, vocabulary);
    for (const Value* scalar : node.scalars) wide->dropPromises(~scalar->as<Instruction>()->flags());
    return node.vector = wide;
  }

  std::span<Instruction* const> stores_;
  const VectorTarget& target_;
  AliasAnalysis& aliases_;
  Instruction* last_;
  std::deque<Node> nodes_;
  int gain_ = 0;
};

class StoreGatherer {
public:
  StoreGatherer(const VectorTarget& target, FunctionContext& context) : target_(target), context_(context) {}

  size_t vectorize(std::span<Instruction* const> window) {
    std::vector<Address> addresses;
    for (const Instruction* store : window) addresses.emplace_back(store->address());
    const auto storeAt = [&](size_t anchor, int64_t elements) -> Instruction* {
      const Type* type = window[anchor]->accessType();
      for (size_t index = 0; index < window.size(); ++index)
        if (!window[index]->isErased() &&
            addresses[index].distanceFrom(addresses[anchor]) ==
                elements * static_cast<int64_t>(type->storeSize()) &&
            window[index]->accessType() == type)
          return window[index];
      return nullptr;
    };
    size_t count = 0;
    for (size_t anchor = 0; anchor < window.size(); ++anchor) {
      if (window[anchor]->isErased() || storeAt(anchor, -1)) continue;
      std::vector<Instruction*> run{window[anchor]};
      while (Instruction* next = storeAt(anchor, std::ssize(run))) run.push_back(next);
      count += vectorizeRun(run);
    }
    return count;
  }

private:
  size_t vectorizeRun(std::span<Instruction* const> run) {
    const size_t widest = target_.registerBits() / run[0]->accessType()->primitiveBits();
    size_t count = 0;
    while (run.size() > 1) {
      size_t lanes = std::bit_floor(std::min(widest, run.size()));
      while (lanes > 1 && !tryBundle(run.first(lanes))) lanes /= 2;
      count += lanes > 1 ? 1 : 0;
      run = run.subspan(std::max<size_t>(lanes, 1));
    }
    return count;
  }

  bool tryBundle(std::span<Instruction* const> stores) {
    Tree tree(stores, target_, aliases_);
    const int gain = tree.plan();
    if (gain <= 0) return false;
    context_.done(stores[0], "{} adjacent stores become one, which saves about {}", stores.size(),
                  countOf(gain, "instruction"));
    tree.emit(context_.vocabulary);
    return true;
  }

  const VectorTarget& target_;
  FunctionContext& context_;
  AliasAnalysis aliases_;
};

} // namespace

void runSlpVectorizer(Function& function, FunctionContext& context) {
  const VectorTarget target(function, context);
  if (target.registerBits() == 0) return;
  StoreGatherer gatherer(target, context);
  size_t count = 0;
  std::vector<Instruction*> stores;
  for (const Block* block : context.dominators().preorder()) {
    stores.clear();
    for (Instruction* store : block->instructions())
      if (store->is(Opcode::Store) && store->isPlainAccess() && target.holds(store->accessType()) &&
          !store->accessType()->isInteger(1))
        stores.push_back(store);
    for (size_t first = 0; first + 1 < stores.size(); first += Window)
      count += gatherer.vectorize(std::span(stores).subspan(first, std::min(Window, stores.size() - first)));
  }
  context.count("bundles vectorized", count);
}

} // namespace miniopt
