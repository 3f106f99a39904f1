// reassociate: reorders chains of one integer operation, so that constants meet, opposites cancel, and
// whatever is known earliest is combined first, where licm and gvn can find it.
//
//   %a = add i32 %i, 5
//   %b = add i32 %a, %n        %t = add i32 %n, %m   ; now invariant in the loop over %i
//   %c = add i32 %b, %m   =>   %u = add i32 %t, %i
//   %d = add i32 %c, 1         %d = add i32 %u, 6
//
// The new chain has no wrap flags. With `<only-if-better>`, a chain is left alone, flags and all, unless it
// gets shorter or more of it can leave a loop. Floats are not touched.
#include "ir/arithmetic.h"
#include "ir/effects.h"
#include "support/small_vector.h"
#include "transforms/pass.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

// Keeps the work on one chain bounded; a longer one is handled in parts.
constexpr size_t MostLeaves = 32;

struct Leaf {
  Value* value;
  bool isNegated;

  bool operator==(const Leaf&) const = default;
};

Opcode familyOf(const Value* value) {
  if (!value->type()->isInteger() || value->type()->width() > Integer::MaxWidth ||
      value->type()->isInteger(1))
    return Opcode::None;
  if (value->is(Opcode::Sub)) return Opcode::Add;
  return isCommutative(value->opcode()) ? value->opcode() : Opcode::None;
}

bool continuesChain(const Value* value, const Instruction* user) {
  const auto* inner = value->as<Instruction>();
  return inner && familyOf(inner) == familyOf(user) && inner->hasOneUse() && inner->block() == user->block();
}

class Reassociator {
public:
  Reassociator(Function& function, FunctionContext& context)
      : function_(function), context_(context), onlyIfBetter_(context.hasParameter("only-if-better")),
        loopDepths_(function.valueIdLimit()) {}

  bool run() {
    bool changed = false;
    const LoopForest& loops = context_.loops();
    for (const Block* block : context_.dominators().preorder()) {
      for (Instruction* instruction : block->instructions()) {
        unsigned depth = loops.depthOf(block);
        if (depth != 0 && effectsOf(instruction) == 0)
          depth = std::min(
              depth, loopDepthOf(std::ranges::max(instruction->operands(), {}, [&](const Value* operand) {
                return loopDepthOf(operand);
              })));
        loopDepths_[instruction->id()] = depth;
        const Instruction* user = instruction->onlyUser();
        if (familyOf(instruction) != Opcode::None && !(user && continuesChain(instruction, user)))
          changed |= rewrite(instruction);
      }
    }
    return changed;
  }

private:
  /// Of the innermost loop in which the value changes.
  unsigned loopDepthOf(const Value* value) const {
    return value->is<Instruction>() ? loopDepths_[value->id()] : 0;
  }

  /// Returns the sum of the loop depths of the chain's instructions, each counted once more: its cost.
  size_t collect(Instruction* node, bool isNegated) {
    size_t cost = loopDepthOf(node) + 1;
    for (unsigned side = 0; side < 2; ++side) {
      Value* operand = node->operand(side);
      const bool flips = isNegated != (side == 1 && node->is(Opcode::Sub));
      if (continuesChain(operand, node) && ++nodeCount_ < MostLeaves)
        cost += collect(operand->as<Instruction>(), flips);
      else
        leaves_.push_back({operand, flips});
    }
    return cost;
  }

  /// Takes out the constants and what cancels or repeats, and returns the constants' total.
  Integer reduce(Opcode family, const Integer& identity) {
    Integer total = identity;
    SmallVector<Leaf> kept;
    for (const Leaf& leaf : leaves_) {
      auto* twin = std::ranges::find_if(kept, [&](const Leaf& other) {
        return other.value == leaf.value && (family != Opcode::Add || other.isNegated != leaf.isNegated);
      });
      if (const Integer* constant = intValue(leaf.value))
        total = *evaluateBinary(family, total, leaf.isNegated ? -*constant : *constant);
      else if (twin == kept.end() || family == Opcode::Mul)
        kept.push_back(leaf);
      else if (family == Opcode::Add || family == Opcode::Xor)
        kept.erase(twin);
    }
    leaves_ = kept;
    return total;
  }

  bool rewrite(Instruction* root) {
    leaves_.clear();
    nodeCount_ = 1;
    const size_t oldCost = collect(root, false);
    if (leaves_.size() < 3) return false;
    const SmallVector<Leaf> original = leaves_;
    const Opcode family = familyOf(root);
    const Integer identity(root->type()->width(), family == Opcode::Mul ? 1 : family == Opcode::And ? -1 : 0);
    const Integer total = reduce(family, identity);
    std::ranges::stable_sort(leaves_, {}, [&](const Leaf& leaf) {
      return std::tuple(loopDepthOf(leaf.value), leaf.isNegated,
                        leaf.value->is<LocalValue>() ? leaf.value->id() : 0);
    });
    // The constant goes last, where it folds into an address, unless it can join something invariant.
    const bool leadsWithConstant = leaves_.empty() || leaves_[0].isNegated;
    if (leadsWithConstant || total != identity)
      leaves_.insert(leadsWithConstant ? leaves_.begin() : leaves_.end(),
                     {makeInt(root->context(), total), false});

    size_t newCost = 0;
    for (size_t index = 1, depth = loopDepthOf(leaves_[0].value); index < leaves_.size(); ++index)
      newCost += (depth = std::max<size_t>(depth, loopDepthOf(leaves_[index].value))) + 1;
    if (newCost > oldCost || (newCost == oldCost && (onlyIfBetter_ || original == leaves_))) return false;

    IRBuilder builder(root);
    Value* result = leaves_[0].value;
    for (const Leaf& leaf : std::span(leaves_).subspan(1)) {
      const unsigned depth = std::max(loopDepthOf(result), loopDepthOf(leaf.value));
      result = builder.createBinary(leaf.isNegated ? Opcode::Sub : family, result, leaf.value);
      loopDepths_.resize(function_.valueIdLimit());
      if (result->is<Instruction>()) loopDepths_[result->id()] = depth;
    }
    if (leaves_.size() > 1 && result->is<Instruction>())
      function_.deriveName(result->as<Instruction>(), root, "");
    context_.done(root, "the operands of {} are regrouped", root);
    context_.count("chains regrouped");
    function_.replaceAllUses(root, result);
    eraseWithDeadOperands(root);
    return true;
  }

  Function& function_;
  FunctionContext& context_;
  bool onlyIfBetter_;
  std::vector<unsigned> loopDepths_;
  SmallVector<Leaf> leaves_;
  size_t nodeCount_ = 0;
};

} // namespace

void runReassociate(Function& function, FunctionContext& context) { Reassociator(function, context).run(); }

} // namespace miniopt
