// reassociate: reorders chains of one operation, so that constants meet, opposites cancel, and
// whatever is known earliest is combined first, where licm and gvn can find it.
//
//   %a = add i32 %i, 5
//   %b = add i32 %a, %n        %t = add i32 %n, %m   ; now invariant in the loop over %i
//   %c = add i32 %b, %m   =>   %u = add i32 %t, %i
//   %d = add i32 %c, 1         %d = add i32 %u, 6
//
// A chain is a tree of one operation within a block, whose inner results have no other use. At each root:
// 1. Collect the leaves. `a - b` counts as the sum of `a` and a negated `b`.
// 2. Take out the constants, and the leaves that cancel or repeat.
// 3. Sort the rest, those that change in the fewest loops first, and put back one constant.
// 4. If that order costs no more, build the new chain from left to right.
//
// The new chain has no wrap flags. With `<only-if-better>`, a chain is left alone, flags and all, unless it
// gets shorter or more of it can leave a loop. A chain of floats needs `reassoc` and `nsz` throughout, keeps
// the flags that all its operations had, and skips step 2.
#include "ir/arithmetic.h"
#include "ir/effects.h"
#include "ir/side_table.h"
#include "support/small_vector.h"
#include "transforms/pass.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

// Keeps the work on one chain bounded; in a longer one, whole subtrees count as leaves.
constexpr size_t MostLeaves = 32;
// A single operation has nothing to regroup.
constexpr size_t FewestLeaves = 3;
constexpr Flags MayRegroup = flag::Reassociate | flag::NoSignedZeros;

struct Leaf {
  Value* value;
  bool isNegated;

  bool operator==(const Leaf&) const = default;
};

/// The operation of the chains that the value can be part of, or `None`.
Opcode familyOf(const Value* value) {
  const Type* type = value->type();
  if (value->isAnyOf(Opcode::FAdd, Opcode::FSub, Opcode::FMul)) {
    if (!type->isFloat() || (value->as<Instruction>()->flags() & MayRegroup) != MayRegroup)
      return Opcode::None;
    return value->is(Opcode::FMul) ? Opcode::FMul : Opcode::FAdd;
  }
  if (!type->isInteger() || type->width() > Integer::MaxWidth) return Opcode::None;
  // Conditions keep the shape in which other passes read them.
  if (type->isInteger(1)) return Opcode::None;
  if (value->is(Opcode::Sub)) return Opcode::Add;
  return isCommutative(value->opcode()) ? value->opcode() : Opcode::None;
}

/// The constant that changes nothing.
Integer identityOf(Opcode family, unsigned width) {
  if (family == Opcode::Mul) return Integer(width, 1);
  if (family == Opcode::And) return Integer(width, -1);
  return Integer(width, 0);
}

bool continuesChain(const Value* value, const Instruction* user) {
  const auto* inner = value->as<Instruction>();
  return inner && familyOf(inner) == familyOf(user) && inner->hasOneUse() && inner->block() == user->block();
}

bool isRootOfChain(const Instruction* instruction) {
  if (familyOf(instruction) == Opcode::None) return false;
  const Instruction* user = instruction->onlyUser();
  return !user || !continuesChain(instruction, user);
}

/// Adds the leaf to `kept`, unless it cancels or repeats one that is there.
void addLeaf(SmallVector<Leaf>& kept, const Leaf& leaf, Opcode family) {
  const Leaf wanted{leaf.value, family == Opcode::Add ? !leaf.isNegated : leaf.isNegated};
  auto* twin = std::ranges::find(kept, wanted);
  if (twin == kept.end() || family == Opcode::Mul) {
    kept.push_back(leaf);
    return;
  }
  // `x - x` and `x ^ x` are nothing, while `x & x` and `x | x` are the `x` that is already there.
  if (isAnyOf(family, Opcode::Add, Opcode::Xor)) kept.erase(twin);
}

/// An operation costs more the deeper the loop that it has to stay in.
size_t costAtDepth(unsigned loopDepth) { return loopDepth + 1; }

class Reassociator {
public:
  Reassociator(Function& function, FunctionContext& context)
      : function_(function), context_(context), onlyIfBetter_(context.hasParameter("only-if-better")),
        loopDepths_(function) {}

  void run() {
    const LoopForest& loops = context_.loops();
    for (const Block* block : context_.dominators().preorder()) {
      const unsigned blockDepth = loops.depthOf(block);
      for (Instruction* instruction : block->instructions()) {
        loopDepths_[instruction] = findLoopDepth(instruction, blockDepth);
        if (isRootOfChain(instruction)) regroup(instruction);
      }
    }
  }

private:
  /// Of the innermost loop in which the value changes.
  unsigned loopDepthOf(const Value* value) const { return value->is<Instruction>() ? loopDepths_[value] : 0; }

  /// A pure instruction changes only where one of its operands does.
  unsigned findLoopDepth(const Instruction* instruction, unsigned blockDepth) const {
    if (blockDepth == 0) return 0;
    if (!isPure(instruction)) return blockDepth;
    unsigned deepest = 0;
    for (const Value* operand : instruction->operands()) deepest = std::max(deepest, loopDepthOf(operand));
    return std::min(blockDepth, deepest);
  }

  void regroup(Instruction* root) {
    leaves_.clear();
    nodeCount_ = 1;
    sharedFlags_ = flag::FastMath;
    const size_t oldCost = collectLeaves(root, false);
    if (nodeCount_ >= MostLeaves)
      context_.missed(root, "only part of the chain of {} is looked at, since it has more than {} operands",
                      root, MostLeaves);
    if (leaves_.size() < FewestLeaves) return;
    if (root->type()->isFloat() && function_.has(Attr::StrictFp)) return;
    const SmallVector<Leaf> original = leaves_;

    const Opcode family = familyOf(root);
    if (root->type()->isInteger())
      arrangeIntegers(family, root->type());
    else
      arrangeFloats(root->type());

    const size_t newCost = costOfNewChain();
    if (newCost > oldCost) return;
    if (newCost == oldCost && (onlyIfBetter_ || original == leaves_)) return;
    buildChain(root, family);
  }

  void arrangeIntegers(Opcode family, const Type* type) {
    const Integer identity = identityOf(family, type->width());
    const Integer total = reduceLeaves(family, identity);
    sortLeaves();
    // A chain cannot start with a negated leaf. Otherwise the constant goes last, to fold into an address.
    if (leaves_.empty() || leaves_[0].isNegated)
      leaves_.insert(leaves_.begin(), {makeInt(type->context(), total), false});
    else if (total != identity)
      leaves_.push_back({makeInt(type->context(), total), false});
  }

  void arrangeFloats(Type* type) {
    sortLeaves();
    if (leaves_[0].isNegated) leaves_.insert(leaves_.begin(), {makeZero(type), false});
  }

  /// Step 1. Returns the cost of the operations from `node` down.
  size_t collectLeaves(Instruction* node, bool isNegated) {
    size_t cost = costAtDepth(loopDepthOf(node));
    sharedFlags_ &= node->flags();
    for (const unsigned side : {0U, 1U}) {
      Value* operand = node->operand(side);
      const bool isSubtracted = side == 1 && node->isAnyOf(Opcode::Sub, Opcode::FSub);
      const bool isOperandNegated = isNegated != isSubtracted;
      const bool isNode = continuesChain(operand, node);
      if (isNode) ++nodeCount_;
      if (isNode && nodeCount_ < MostLeaves)
        cost += collectLeaves(operand->as<Instruction>(), isOperandNegated);
      else
        leaves_.push_back({operand, isOperandNegated});
    }
    return cost;
  }

  /// Step 2. Returns the constants' total.
  Integer reduceLeaves(Opcode family, const Integer& identity) {
    Integer total = identity;
    SmallVector<Leaf> kept;
    for (const Leaf& leaf : leaves_) {
      if (const Integer* constant = intValue(leaf.value))
        total = *evaluateBinary(family, total, leaf.isNegated ? -*constant : *constant);
      else
        addLeaf(kept, leaf, family);
    }
    leaves_ = kept;
    return total;
  }

  /// Step 3. The ids break ties, so that chains of the same leaves come out alike, for gvn to find.
  void sortLeaves() {
    std::ranges::stable_sort(leaves_, {}, [&](const Leaf& leaf) {
      const unsigned id = leaf.value->is<LocalValue>() ? leaf.value->id() : 0;
      return std::tuple(loopDepthOf(leaf.value), leaf.isNegated, id);
    });
  }

  size_t costOfNewChain() const {
    size_t cost = 0;
    unsigned depth = loopDepthOf(leaves_[0].value);
    for (const Leaf& leaf : std::span(leaves_).subspan(1)) {
      depth = std::max(depth, loopDepthOf(leaf.value));
      cost += costAtDepth(depth);
    }
    return cost;
  }

  /// Step 4.
  void buildChain(Instruction* root, Opcode family) {
    IRBuilder builder(root);
    const Opcode subtraction = family == Opcode::FAdd ? Opcode::FSub : Opcode::Sub;
    Value* result = leaves_[0].value;
    for (const Leaf& leaf : std::span(leaves_).subspan(1)) {
      const unsigned depth = std::max(loopDepthOf(result), loopDepthOf(leaf.value));
      result = builder.createBinary(leaf.isNegated ? subtraction : family, result, leaf.value, sharedFlags_);
      if (result->is<Instruction>()) loopDepths_[result] = depth;
    }
    if (leaves_.size() > 1 && result->is<Instruction>())
      function_.deriveName(result->as<Instruction>(), root, "");
    context_.done(root, "the operands of {} are regrouped", root);
    context_.count("chains regrouped");
    function_.replaceAllUses(root, result);
    eraseWithDeadOperands(root);
  }

  Function& function_;
  FunctionContext& context_;
  bool onlyIfBetter_;
  ValueTable<unsigned> loopDepths_;
  SmallVector<Leaf> leaves_;
  size_t nodeCount_ = 0;  ///< The operations met in the current chain.
  Flags sharedFlags_ = 0; ///< The fast-math flags that they all have.
};

} // namespace

void runReassociate(Function& function, FunctionContext& context) { Reassociator(function, context).run(); }

} // namespace miniopt
