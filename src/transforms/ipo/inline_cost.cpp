// Plans the inlining of one call, by a walk over the callee that changes nothing:
//   1. Bind the parameters to the constant arguments, and note which point into a local of the caller.
//   2. Visit the blocks from the entry. Of a branch whose condition is known, follow only the edge taken.
//   3. Add up the size of each instruction that neither folds to a constant nor vanishes in the caller, and
//      the bytes of each alloca. Stop at an obstacle, or once the cost is over the limit.
//
// The constants go into the copy, and so must be certain. What is said of locals is only a guess at the cost.
#include "transforms/ipo/inline_cost.h"

#include "analysis/address.h"
#include "analysis/alias_scopes.h"
#include "analysis/call_graph.h"
#include "analysis/constant_memory.h"
#include "analysis/costs.h"
#include "analysis/pointer_uses.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/restrictions.h"
#include "ir/side_table.h"
#include "transforms/ipo/cold_code.h"
#include "transforms/ipo/inline_obstacles.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// Besides its arguments, a call costs saved registers and the loss of what was known about memory.
constexpr int CallCost = 5;
// A call through a pointer that becomes direct may be inlined in its turn.
constexpr int DirectCallBonus = 15;
// For a local whose address the callee finds in another local: both may come to live in registers.
constexpr int NestedSlotBonus = 5;
// Instructions before the call, in the search for what the caller has put into its locals.
constexpr unsigned LongestSetup = 64;
// Instructions between a value and the `llvm.assume` that is its only use.
constexpr unsigned LongestAssumption = 3;
// Each new dead edge counts the block's edges again.
constexpr unsigned MostEdgesOfDeadBlock = 16;
// Beyond any limit on a frame, and small enough that sums of products do not wrap.
constexpr uint64_t HugeAlloca = 1 << 20;
// A longer array is allocated only where the callee would have run.
constexpr uint64_t LargestHoistedArray = 1 << 16;
// No limit on the frame holds for `alwaysinline`, so its larger slots must not add up.
constexpr uint64_t LargestUnmarkedSlot = 512;
// In instructions. The search starts anew at each alloca.
constexpr unsigned LongestWayToFirstUse = 256;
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

/// In the alloca's own block, or null. Not by `comesBefore`, which writes to a callee that other threads
/// read.
const Use* findFirstUse(const Instruction* slot) {
  Instruction* later = slot->next();
  for (unsigned step = 0; later && step < LongestWayToFirstUse; ++step, later = later->next()) {
    for (const Use& use : later->operandUses())
      if (use.get() == slot) return &use;
  }
  return nullptr;
}

/// False if nothing is done with the alloca, or the first thing is a store to all of it.
bool mayBeReadUnwritten(const Instruction* slot) {
  if (slot->isUnused()) return false;
  const Use* first = findFirstUse(slot);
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

/// The back end drops it together with the `llvm.assume`.
bool servesOnlyAssumption(const Instruction* instruction) {
  for (unsigned step = 0; step < LongestAssumption; ++step) {
    const Instruction* user = instruction->onlyUser();
    if (!user || instruction->isCall()) return false;
    if (builtinOf(user) == Builtin::Assume) return true;
    instruction = user;
  }
  return false;
}

Address offsetBy(Value* pointer, int64_t bytes) {
  Address address(pointer);
  address.offset = static_cast<int64_t>(static_cast<uint64_t>(address.offset) + static_cast<uint64_t>(bytes));
  return address;
}

/// What was last stored at that place before the call, or null. A guess: other writes are not looked at.
Value* guessStoredBefore(const Instruction* call, const Address& place) {
  const Instruction* earlier = call->previous();
  for (unsigned step = 0; earlier && step < LongestSetup; ++step, earlier = earlier->previous()) {
    if (!earlier->is(Opcode::Store) || !earlier->accessType()->isPointer()) continue;
    if (Address(earlier->address()).distanceFrom(place) == 0) return earlier->storedValue();
  }
  return nullptr;
}

/// The alloca that the value points into, or null.
const Value* slotOf(Value* value) {
  const std::optional<Value*> object = underlyingObject(value);
  return object && isAlloca(*object) ? *object : nullptr;
}

struct SlotUse {
  int savedAccesses = 0;
  bool isPassedOn = false;
};

class Planner {
public:
  Planner(const Instruction* call, const Function& callee, int costLimit, InlinePlan& plan)
      : call_(call), callee_(callee), costLimit_(costLimit), isForced_(isForcedInline(call)),
        isInCoroutine_(isUnsplitCoroutine(*call->function())), plan_(plan), isLive_(callee),
        deadEdgeCount_(callee), slotBehind_(callee), inCaller_(callee) {
    plan.cost = -CallCost - static_cast<int>(sizeOf(call));
    plan.constants.resize(callee_.valueIdLimit());
    bindParameters(call);
  }

  /// Breadth first, so that every block comes after those that dominate it.
  void run() {
    const bool hasHotPath = !isCold(callee_.entry());
    reach(callee_.entry());
    for (size_t next = 0; next < plan_.liveBlocks.size(); ++next) {
      const Block* block = plan_.liveBlocks[next];
      // A callee that fails on every path has nothing hot to set against that.
      isInColdBlock_ = hasHotPath && isCold(block);
      for (Instruction* instruction : block->instructions()) {
        planInstruction(instruction);
        plan_.isCutShort = plan_.costWhenHot() > costLimit_;
        if (!plan_.obstacle.empty() || plan_.isCutShort) return;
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
        slotBehind_[parameter] = parameter;
        continue;
      }
      plan_.constants[parameter->id()] = argument->as<Constant>();
      slotBehind_[parameter] = slotOf(argument);
      inCaller_[parameter] = argument;
    }
  }

  void reach(Block* block) {
    if (isLive_[block]) return;
    isLive_[block] = true;
    plan_.liveBlocks.push_back(block);
  }

  void reachSuccessors(const Block* block) {
    const Block* only = plan_.onlyDestination(block->terminator());
    for (Block* successor : block->successors()) {
      if (!only || successor == only)
        reach(successor);
      else
        killEdgeTo(successor);
    }
  }

  /// A block is dead once all edges into it are. That does not find a dead loop.
  void killEdgeTo(const Block* destination) {
    SmallVector<const Block*> pending{destination};
    while (!pending.empty()) {
      const Block* block = pending.back();
      pending.pop_back();
      ++deadEdgeCount_[block];
      if (isDead(block))
        pending.insert(pending.end(), block->successors().begin(), block->successors().end());
    }
  }

  bool isDead(const Block* block) const {
    const unsigned deadEdges = deadEdgeCount_[block];
    return deadEdges != 0 && deadEdges <= MostEdgesOfDeadBlock &&
           std::ranges::next(block->predecessors().begin(), deadEdges) == block->predecessors().end();
  }

  bool isDeadEdge(const Block* source, const Block* destination) const {
    const Block* only = plan_.onlyDestination(source->terminator());
    return isDead(source) || (only && only != destination);
  }

  void planInstruction(Instruction* instruction) {
    plan_.obstacle = findObstacleInBody(instruction, *call_->function(), isForced_);
    plan_.culprit = instruction;
    if (instruction->is(Opcode::Alloca)) planAlloca(instruction);
    const int cost = costOf(instruction);
    plan_.cost += cost;
    if (isInColdBlock_) plan_.coldCost += cost;
  }

  Constant* constantFor(Value* value) const {
    return value->is<Constant>() ? value->as<Constant>() : plan_.constants[value->id()];
  }
  bool isKnownInteger(Value* value) const {
    const Constant* constant = constantFor(value);
    return constant && constant->is<ConstantInt>();
  }

  bool pointsToSlot(const Value* value) const { return value->is<LocalValue>() && slotBehind_[value]; }

  /// Notes the constant that the instruction becomes. False if there is none.
  bool fold(const Instruction* instruction) {
    if (instruction->isTerminator()) return plan_.onlyDestination(instruction) != nullptr;
    Constant* folded = constantResultOf(instruction);
    plan_.constants[instruction->id()] = folded;
    return folded != nullptr;
  }

  Constant* constantResultOf(const Instruction* instruction) const {
    if (isPhi(instruction)) return foldPhi(instruction);
    if (instruction->is(Opcode::Load)) return foldLoad(instruction);
    return foldKnowing(instruction, [&](const Value* operand) { return plan_.constants[operand->id()]; });
  }

  Constant* foldPhi(const Instruction* phi) const {
    // Not every type may have a constant as an operand.
    if (!phi->type()->isInteger() && !phi->type()->isPointer()) return nullptr;
    Constant* common = nullptr;
    for (unsigned index = 0; index < phi->operandCount(); ++index) {
      if (isDeadEdge(phi->incomingBlock(index), phi->block())) continue;
      Constant* entry = constantFor(phi->operand(index));
      if (!entry || (common && entry != common)) return nullptr;
      common = entry;
    }
    return common;
  }

  /// From a constant table, such as a vtable, whose address is an argument.
  Constant* foldLoad(const Instruction* load) const {
    if (!load->isPlainAccess() || pointsToSlot(load->address())) return nullptr;
    Address inner(load->address());
    Constant* base = constantFor(inner.base);
    const auto known = [&](const Value* index) {
      return index->is<LocalValue>() ? plan_.constants[index->id()] : nullptr;
    };
    if (!base || !inner.substitute(known)) return nullptr;
    return readConstantMemory(offsetBy(base, inner.offset), load->type());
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
  bool mayShowEarlierRun(const LocalValue* slot) {
    const Instruction* allocation = slot->as(Opcode::Alloca);
    if (!allocation) return false;
    if (!mayRunAgain_) mayRunAgain_ = mayLieOnCycle(call_->block());
    return *mayRunAgain_ && mayBeReadUnwritten(allocation);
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

  bool savesAccessTo(const Value* address) {
    if (!pointsToSlot(address)) return false;
    SlotUse& use = slotUses_[slotBehind_[address]];
    if (!use.isPassedOn) ++use.savedAccesses;
    return !use.isPassedOn;
  }

  /// A local that goes on to another call stays in memory. Returns the cost of the accesses counted as free.
  int passSlotsOn(const Instruction* call) {
    int cost = 0;
    for (const Value* argument : call->arguments()) {
      if (!pointsToSlot(argument)) continue;
      SlotUse& use = slotUses_[slotBehind_[argument]];
      use.isPassedOn = true;
      cost += std::exchange(use.savedAccesses, 0);
    }
    return cost;
  }

  /// Whether an instruction that does not fold will still cost nothing in the caller.
  bool vanishes(const Instruction* instruction) {
    if (isFixedOffset(instruction, [&](Value* index) { return constantFor(index) != nullptr; })) {
      if (pointsToSlot(instruction->operand(0)))
        slotBehind_[instruction] = slotBehind_[instruction->operand(0)];
      return true;
    }
    // sroa will probably remove an access to the caller's local.
    if (instruction->isAnyOf(Opcode::Load, Opcode::Store)) return savesAccessTo(instruction->address());
    if (declaresScope(instruction)) return true;
    // It only packs a result, which the caller takes apart again.
    if (instruction->is(Opcode::InsertValue) || servesOnlyAssumption(instruction)) return true;
    return instruction->isAnyOf(Opcode::Add, Opcode::SExt) && isPartOfDisplacement(instruction);
  }

  /// Whether the load finds the address of another local, as in a closure or an expression template.
  bool findsNestedSlot(const Instruction* load) {
    if (!load->type()->isPointer() || !pointsToSlot(load->address())) return false;
    const Address inner(load->address());
    Value* base = inCaller_[inner.base];
    Value* stored =
        base && inner.termCount == 0 ? guessStoredBefore(call_, offsetBy(base, inner.offset)) : nullptr;
    const Value* slot = stored ? slotOf(stored) : nullptr;
    if (!slot) return false;
    slotBehind_[load] = slot;
    inCaller_[load] = stored;
    return slotUses_.try_emplace(slot).second;
  }

  int costOfRealCall(const Instruction* call) {
    const bool becomesDirect = call->callee()->is<LocalValue>() && constantFor(call->callee());
    if (becomesDirect && !std::exchange(hasDirectCallBonus_, true)) return -DirectCallBonus;
    if (isInColdBlock_ || builtinOf(call) != Builtin::None) return CallCost;
    plan_.makesCalls = true;
    return CallCost + passSlotsOn(call);
  }

  int costOf(const Instruction* instruction) {
    if (instruction->is(Opcode::Load) && findsNestedSlot(instruction)) return -NestedSlotBonus;
    if (fold(instruction) || vanishes(instruction)) return 0;
    return static_cast<int>(sizeOf(instruction)) +
           (isRealCall(instruction) ? costOfRealCall(instruction) : 0);
  }

  const Instruction* call_;
  const Function& callee_;
  int costLimit_;
  bool isForced_;
  bool isInCoroutine_;
  InlinePlan& plan_;
  BlockTable<bool> isLive_;
  BlockTable<unsigned> deadEdgeCount_;
  ValueTable<const Value*> slotBehind_; ///< The alloca of the caller, or `byval` copy, that it points into.
  ValueTable<Value*> inCaller_; ///< The caller's value that a parameter or a loaded pointer probably is.
  HashMap<const Value*, SlotUse> slotUses_;
  std::optional<bool> mayRunAgain_;
  bool isInColdBlock_ = false;
  bool hasDirectCallBonus_ = false;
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
