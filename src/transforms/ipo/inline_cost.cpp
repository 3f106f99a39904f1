// Plans the inlining of one call, by a walk over the callee that changes nothing:
//   1. Bind the parameters to the constant arguments, and note which point into a local of the caller.
//   2. Visit the blocks from the entry. Of a branch whose condition is known, follow only the edge taken.
//   3. Add up the size of each instruction that neither folds to a constant nor vanishes in the caller, and
//      the bytes of each alloca. Stop at an obstacle, or once the cost is over the limit.
#include "transforms/ipo/inline_cost.h"

#include "analysis/address.h"
#include "analysis/call_graph.h"
#include "analysis/costs.h"
#include "analysis/pointer_uses.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/restrictions.h"
#include "ir/side_table.h"
#include "transforms/ipo/inline_obstacles.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// Besides its arguments, a call costs saved registers and the loss of what was known about memory.
constexpr int CallCost = 5;
// Beyond any limit on a frame, and small enough that sums of products do not wrap.
constexpr uint64_t HugeAlloca = 1 << 20;
// A longer array is allocated only where the callee would have run.
constexpr uint64_t LargestHoistedArray = 1 << 16;
// No limit on the frame holds for `alwaysinline`, so its larger slots must not add up.
constexpr uint64_t LargestUnmarkedSlot = 512;
// A call that leads to more blocks than this is taken to lie on a cycle.
constexpr size_t LongestSearch = 32;

bool hasMarker(const LocalValue* slot, Builtin marker) {
  return !acceptsEveryUse(slot, [&](PointerUse use) {
    if (use.user()->is(Opcode::AddrSpaceCast)) return !hasMarker(use.user(), marker);
    return builtinOf(use.user()) != marker;
  });
}

/// Unlike the loop analysis, this also finds a cycle with two ways in.
bool mayLieOnCycle(const Block* start) {
  if (start->isEntry()) return false;
  SmallVector<const Block*, LongestSearch> reached{start};
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const Block* successor : reached[next]->successors()) {
      if (successor == start || reached.size() == LongestSearch) return true;
      if (std::ranges::count(reached, successor) == 0) reached.push_back(successor);
    }
  }
  return false;
}

/// False if nothing is done with the alloca, or the first thing is a store to all of it.
bool mayBeReadUnwritten(const Instruction* slot) {
  if (slot->isUnused()) return false;
  const Use* first = nullptr;
  for (const Use& use : slot->uses()) {
    if (use.user()->block() != slot->block()) continue;
    if (!first || use.user()->comesBefore(first->user())) first = &use;
  }
  if (!first || !PointerUse(*first).isPlainStore()) return true;
  return slot->operandCount() != 0 || first->user()->storedValue()->type() != slot->sourceType()->bare();
}

/// The `+ 1` of `a[i + 1]`, or its widening: the back end makes it the displacement of the access.
bool isPartOfDisplacement(const Instruction* instruction) {
  const Instruction* widening = instruction->is(Opcode::SExt) ? instruction : instruction->onlyUser();
  if (!widening || !widening->is(Opcode::SExt)) return false;
  const Instruction* address = widening->onlyUser();
  if (!address || !address->is(Opcode::GetElementPtr)) return false;
  const Instruction* sum = widening->operand(0)->as(Opcode::Add);
  return sum && sum->hasFlag(flag::NoSignedWrap) && intValue(sum->operand(1));
}

class Planner {
public:
  Planner(const Instruction* call, const Function& callee, int costLimit, InlinePlan& plan)
      : call_(call), callee_(callee), costLimit_(costLimit), isForced_(isForcedInline(call)),
        isInCoroutine_(isUnsplitCoroutine(*call->function())), plan_(plan), isLive_(callee),
        pointsToSlot_(callee) {
    plan.cost = -CallCost - static_cast<int>(sizeOf(call));
    plan.constants.resize(callee_.valueIdLimit());
    bindParameters(call);
  }

  /// Breadth first, so that every block comes after those that dominate it.
  void run() {
    reach(callee_.entry());
    for (size_t next = 0; next < plan_.liveBlocks.size(); ++next) {
      const Block* block = plan_.liveBlocks[next];
      for (Instruction* instruction : block->instructions()) {
        planInstruction(instruction);
        if (!plan_.obstacle.empty() || plan_.cost > costLimit_) return;
      }
      reachSuccessors(block);
    }
    std::ranges::sort(plan_.liveBlocks, {}, &Block::id);
  }

private:
  void bindParameters(const Instruction* call) {
    for (Argument* parameter : callee_.arguments()) {
      Value* argument = call->argument(parameter->index());
      if (const Attribute* copy = parameter->attributes().find(Attr::ByVal)) {
        addToFrame(parameter, std::min(copy->type->allocSize(), HugeAlloca));
        continue;
      }
      plan_.constants[parameter->id()] = argument->as<Constant>();
      pointsToSlot_[parameter] = isCertainlyInto(argument, isAlloca);
    }
  }

  void reach(Block* block) {
    if (isLive_[block]) return;
    isLive_[block] = true;
    plan_.liveBlocks.push_back(block);
  }

  void reachSuccessors(const Block* block) {
    if (Block* only = plan_.onlyDestination(block->terminator()))
      reach(only);
    else
      for (Block* successor : block->successors()) reach(successor);
  }

  void planInstruction(Instruction* instruction) {
    plan_.obstacle = findObstacleInBody(instruction, *call_->function(), isForced_);
    plan_.culprit = instruction;
    if (instruction->is(Opcode::Alloca)) planAlloca(instruction);
    plan_.cost += costOf(instruction);
  }

  Constant* constantFor(Value* value) const {
    return value->is<Constant>() ? value->as<Constant>() : plan_.constants[value->id()];
  }
  bool isKnownInteger(Value* value) const {
    const Constant* constant = constantFor(value);
    return constant && constant->is<ConstantInt>();
  }

  bool pointsToSlot(const Value* value) const { return value->is<LocalValue>() && pointsToSlot_[value]; }

  /// Notes the constant that the instruction becomes. False if there is none.
  bool fold(const Instruction* instruction) {
    if (instruction->isTerminator()) return plan_.onlyDestination(instruction) != nullptr;
    const auto known = [&](const Value* operand) { return plan_.constants[operand->id()]; };
    Constant* folded = foldKnowing(instruction, known);
    plan_.constants[instruction->id()] = folded;
    return folded != nullptr;
  }

  /// An alloca whose count is an argument gets its fixed size only here.
  uint64_t bytesOf(const Instruction* slot) const {
    const Constant* count = slot->operandCount() != 0 ? constantFor(slot->operand(0)) : nullptr;
    const uint64_t elements = count && intValue(count) ? intValue(count)->low64() : 1;
    return std::min(slot->sourceType()->allocSize(), HugeAlloca) * std::min(elements, HugeAlloca);
  }

  void addToFrame(LocalValue* slot, uint64_t bytes) {
    plan_.frameBytes += bytes;
    const bool wouldAddUp = isForced_ && bytes > LargestUnmarkedSlot;
    // In a coroutine, an unmarked slot moves to the heap frame, which the callee may be about to free.
    const bool needsMarkers = wouldAddUp || isInCoroutine_ || mayShowEarlierRun(slot);
    if (needsMarkers && mayBeRerouted(slot) && !hasMarker(slot, Builtin::LifetimeStart))
      plan_.markedSlots.push_back(slot);
  }

  /// Each call found undef in the slot. What an earlier run of the copy has left there may be poison.
  bool mayShowEarlierRun(const LocalValue* slot) const {
    const Instruction* allocation = slot->as(Opcode::Alloca);
    return allocation && mayLieOnCycle(call_->block()) && mayBeReadUnwritten(allocation);
  }

  void planAlloca(Instruction* slot) {
    const uint64_t bytes = bytesOf(slot);
    const bool hasCount = slot->operandCount() != 0;
    const bool hasFixedSize = !hasCount || isKnownInteger(slot->operand(0));
    if (!hasFixedSize || !slot->block()->isEntry() || slot->hasFlag(flag::InAlloca)) {
      plan_.hasDynamicAllocas = true;
      plan_.frameBytes += bytes;
      return;
    }
    if (hasMarker(slot, Builtin::LifetimeEnd) && !hasMarker(slot, Builtin::LifetimeStart))
      plan_.obstacle = "one of its slots would stay dead after the first run";
    addToFrame(slot, bytes);
    if (hasCount && bytes > LargestHoistedArray)
      plan_.hasDynamicAllocas = true;
    else
      plan_.fixedSlots.push_back(slot);
  }

  /// Whether an instruction that does not fold will still cost nothing in the caller.
  bool vanishes(const Instruction* instruction) {
    if (isFixedOffset(instruction, [&](Value* index) { return constantFor(index) != nullptr; })) {
      pointsToSlot_[instruction] = pointsToSlot(instruction->operand(0));
      return true;
    }
    // sroa will probably remove an access to the caller's local.
    if (instruction->isAnyOf(Opcode::Load, Opcode::Store)) return pointsToSlot(instruction->address());
    return instruction->isAnyOf(Opcode::Add, Opcode::SExt) && isPartOfDisplacement(instruction);
  }

  int costOf(const Instruction* instruction) {
    if (fold(instruction) || vanishes(instruction)) return 0;
    return static_cast<int>(sizeOf(instruction)) + (isRealCall(instruction) ? CallCost : 0);
  }

  const Instruction* call_;
  const Function& callee_;
  int costLimit_;
  bool isForced_;
  bool isInCoroutine_;
  InlinePlan& plan_;
  BlockTable<bool> isLive_;
  ValueTable<bool> pointsToSlot_; ///< Into an alloca of the caller.
};

std::string_view findObstacleToDynamicAllocas(const Instruction* call, const Vocabulary& vocabulary) {
  if (isUnsplitCoroutine(*call->function())) return "its allocas would not fit in a coroutine's frame";
  const bool hasOtherStack = call->function()->context().layout().allocaAddressSpace() != 0;
  if (hasOtherStack || !vocabulary.allows(Builtin::StackSave, Builtin::StackRestore))
    return "its allocas would need 'llvm.stacksave'";
  // They are freed in a copy of the handler's pad, and no phi can take a token from there.
  if (call->is(Opcode::Invoke) && call->successor(1)->firstNonPhi()->type()->is(TypeKind::Token))
    return "an exception would not free its allocas";
  return "";
}

} // namespace

Block* InlinePlan::onlyDestination(const Instruction* terminator) const {
  if (!terminator->isAnyOf(Opcode::CondBr, Opcode::Switch)) return nullptr;
  const Value* condition = terminator->condition();
  if (condition->is<LocalValue>()) condition = constants[condition->id()];
  return condition ? destinationFor(terminator, condition) : nullptr;
}

InlinePlan planInlining(const Instruction* call, const Function& callee, int costLimit,
                        const Vocabulary& vocabulary) {
  InlinePlan plan;
  plan.obstacle = findObstacleAtCall(call, callee, vocabulary);
  if (plan.obstacle.empty()) Planner(call, callee, costLimit, plan).run();
  if (plan.obstacle.empty() && plan.hasDynamicAllocas)
    plan.obstacle = findObstacleToDynamicAllocas(call, vocabulary);
  if (!vocabulary.allows(Builtin::LifetimeStart, Builtin::LifetimeEnd)) plan.markedSlots.clear();
  return plan;
}

} // namespace miniopt
