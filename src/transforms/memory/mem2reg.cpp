// mem2reg: keeps local variables in SSA values instead of memory.
//
//   %x = alloca i32
//   store i32 1, ptr %x      ; in %then       merge:
//   store i32 2, ptr %x      ; in %else   =>    %x.merge.phi0 = phi i32 [ 1, %then ], [ 2, %else ]
//   %v = load i32, ptr %x    ; in %merge
//
// 1. Choose the slots (allocas) that are only loaded and stored, whole and as their own type.
// 2. List each slot's accesses, so that a block's come in order and after those of its dominators.
// 3. Register the definitions, which decide where phis may go. Two can first meet in the dominance frontier
//    of a defining block: the blocks that it does not strictly dominate, though it dominates one of their
//    predecessors. A phi is a definition too, so the frontiers of those blocks count as well, and so on
//    (Cytron et al., 1991).
// 4. Rename. A load becomes the last value stored before it in its block; failing that, the block's phi;
//    failing that, what the slot holds at the end of the immediate dominator. A phi is made only when this
//    search arrives at its place. Its entries are what the slot holds at the end of each predecessor.
// 5. Erase the stores.
// 6. Prune the phis that merge only one value, or that only other new phis use. Name the rest.
//    `phi [v, undef]` becomes `v` only if `v` dominates the phi and is known never to be poison, since undef
//    must not turn into poison. So it goes for the constant 1, and stays for an argument without `noundef`.
// 7. Erase the slots. One of them may have held another slot's address, so go back to 1.
//
// `SsaBuilder` keeps the tables of steps 3 and 4, and `SlotRecords` keeps the debugger informed.
// `mem2reg<steps>` shows the work, through `PromotionSteps`.
//
// A slot that is used in parts is left to sroa. An alloca in a loop gives fresh memory each time round, so
// it counts as a store of undef, and so does a lifetime marker.
#include "transforms/memory/mem2reg.h"

#include "analysis/pointer_uses.h"
#include "ir/restrictions.h"
#include "ir/side_table.h"
#include "support/small_vector.h"
#include "transforms/memory/promotion_steps.h"
#include "transforms/memory/slot_records.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"

namespace miniopt {
namespace {

// Step 1: choose the slots.

/// Gives the same address again, as typed pointers need for lifetime markers.
bool isSameAddress(const Instruction* user) {
  if (!user->type()->isPointer()) return false;
  if (user->is(Opcode::BitCast)) return true;
  return user->is(Opcode::GetElementPtr) && std::ranges::all_of(user->operands(1), isZero);
}

/// Why this use keeps a slot of type `held` in memory. Empty if it does not.
std::string_view reasonAgainst(PointerUse use, const Type* held) {
  const Instruction* user = use.user();
  if (use.isAccess()) {
    if (!user->isPlainAccess()) return "it has a volatile or atomic access";
    if (user->accessType() != held) return "it is accessed as another type";
    return {};
  }
  if (isSameAddress(user) || use.marksLifetime()) return {};
  if (user->is(Opcode::Store)) return "its address is stored";
  if (user->is(Opcode::GetElementPtr)) return "a part of it is addressed";
  if (user->isCall()) return "its address is passed to a call";
  return "its address is used as a value";
}

bool holdsOneElement(const Instruction* slot) {
  if (slot->operandCount() == 0) return true;
  const Integer* count = intValue(slot->operand(0));
  return count && count->isOne();
}

} // namespace

Obstacle findPromotionObstacle(const Instruction* slot) {
  if (!holdsOneElement(slot)) return {slot, "it has an element count"};
  if (slot->hasFlag(flag::InAlloca | flag::SwiftError)) return {slot, "the calling convention needs it"};
  std::string_view reason;
  const Use* refused = findRefusedUse(slot, [&](PointerUse use) {
    reason = reasonAgainst(use, slot->sourceType());
    return reason.empty();
  });
  if (!refused) return {};
  return {refused->user(), reason};
}

void explainObstacle(const Instruction* slot, const Obstacle& obstacle, const Journal& journal) {
  const Instruction* culprit = obstacle.user == slot ? nullptr : obstacle.user;
  journal.missed(slot, "{} stays in memory: {}", slot, obstacle.reason).because(culprit, "here");
}

namespace {

/// Steps 2 to 7. A slot's number is its place in `slots`. `steps` may be null.
class Promoter {
public:
  Promoter(std::span<Instruction* const> slots, Uninitialized uninitialized, FunctionContext& context,
           PromotionSteps* steps)
      : function_(*slots[0]->function()), slots_(slots), uninitialized_(uninitialized), context_(context),
        steps_(steps), tree_(context.dominators()), ssa_(function_, tree_), slotOf_(function_, NoSlot),
        records_(function_, slotOf_) {}

  void run() {
    context_.count("allocas promoted", slots_.size());
    listAccesses();
    for (SlotNumber number = 0; number < slots_.size(); ++number) {
      context_.done(slots_[number], "{} is kept in registers", slots_[number]);
      Constant* initial = initialValueOf(slots_[number]);
      registerDefinitions(number, initial);
      rename(number, initial);
      fillPhis();
      eraseStores(number);
    }
    prunePhis();
    eraseSlots();
  }

private:
  // Step 2: list the accesses.

  void listAccesses() {
    for (SlotNumber number = 0; number < slots_.size(); ++number) markUsers(number);

    // One walk over the function serves all slots.
    Grouped<Instruction*>::Entries found;
    for (const Block* block : tree_.preorder()) listAccessesIn(block, found);
    const bool mayHaveUnreachableBlocks = tree_.preorder().size() != function_.blockIdLimit();
    if (mayHaveUnreachableBlocks) {
      for (const Block* block : function_.blocks())
        if (!tree_.isReachable(block)) listAccessesIn(block, found);
    }
    accesses_ = {slots_.size(), found};
    records_.finishTaking(slots_.size());
  }

  void markUsers(SlotNumber number) {
    slotOf_[slots_[number]] = number;
    const size_t first = addresses_.size();
    addresses_.push_back(slots_[number]);
    for (size_t next = first; next < addresses_.size(); ++next) {
      for (Instruction* user : addresses_[next]->users()) {
        slotOf_[user] = number;
        if (isSameAddress(user)) addresses_.push_back(user);
      }
    }
  }

  void listAccessesIn(const Block* block, Grouped<Instruction*>::Entries& found) {
    for (Instruction* instruction = block->first(); instruction; instruction = instruction->next()) {
      const SlotNumber number = slotOf_[instruction];
      if (number != NoSlot && !isSameAddress(instruction)) found.emplace_back(number, instruction);
      if (function_.hasDebugRecords()) records_.takeDeclarations(instruction);
    }
  }

  // Step 3: register the definitions.

  Constant* initialValueOf(const Instruction* slot) const {
    Type* type = slot->sourceType();
    const bool startsAsZero = uninitialized_ == Uninitialized::Zero && hasConstants(type);
    return startsAsZero ? makeZero(type) : makeUndef(type);
  }

  /// Makes no phi yet. The builder finds the frontiers, and makes phis there, when `rename` asks for a value.
  void registerDefinitions(SlotNumber number, Constant* initial) {
    // The "spelled" type is the one that the input wrote, such as `i32*`, and phis are printed with it.
    // `sourceType()` gives its "bare" twin, here `ptr`, which is what passes compare (ir/type.h).
    ssa_.startVariable(slots_[number]->spelledSourceType(), initial);
    if (steps_) steps_->startSlot(slots_[number], accesses_[number]);
    for (Instruction* access : accesses_[number]) {
      // The store itself, since what it stores may be a load that is about to be replaced.
      if (access->is(Opcode::Store))
        ssa_.define(access->block(), access);
      else if (!access->is(Opcode::Load)) // The alloca, or a lifetime marker.
        ssa_.define(access->block(), initial);
    }
  }

  // Step 4: rename.

  void rename(SlotNumber number, Constant* initial) {
    Block* block = nullptr;
    Value* current = nullptr; // What the slot holds at this point of `block`, once that is known.
    for (Instruction* access : accesses_[number]) {
      if (access->block() != block) {
        block = access->block();
        current = nullptr;
      }
      if (access->is(Opcode::Load)) {
        if (!current) current = ssa_.valueAtStart(block);
        if (current == initial) explainEarlyRead(access, slots_[number], initial);
        if (steps_) steps_->noteLoad(access, current);
        access->replaceAndErase(current);
      } else if (access->is(Opcode::Store) && tree_.isReachable(block)) {
        current = access->storedValue();
      } else {
        // Also for an unreachable store: its value may be a later load, which would then replace itself.
        current = initial;
      }
    }
  }

  void fillPhis() {
    ssa_.finishVariable();
    const size_t begin = phiEnds_.empty() ? 0 : phiEnds_.back();
    if (steps_) steps_->finishSlot(std::span(ssa_.phis()).subspan(begin));
    phiEnds_.push_back(ssa_.phis().size());
  }

  void explainEarlyRead(const Instruction* load, const Instruction* slot, const Constant* initial) const {
    if (!initial->isUndefOrPoison() || !tree_.isReachable(load->block())) return;
    context_.missed(load, "{} is read before anything is stored in it", slot)
        .because(slot, "it is allocated here");
  }

  // Step 5: erase the stores, and the lifetime markers with them.

  void eraseStores(SlotNumber number) {
    for (Instruction* access : accesses_[number]) {
      if (access == slots_[number] || access->isErased()) continue;
      if (access->is(Opcode::Store)) records_.recordValue(number, access->storedValue(), access->next());
      access->erase();
    }
  }

  // Step 6: prune the phis.

  void prunePhis() {
    const std::span<Instruction* const> phis = ssa_.phis();
    pruneNewPhis(phis, tree_);
    if (steps_) steps_->notePruning();
    size_t begin = 0;
    for (SlotNumber number = 0; number < slots_.size(); ++number) {
      namePhis(number, phis.subspan(begin, phiEnds_[number] - begin));
      begin = phiEnds_[number];
    }
  }

  void namePhis(SlotNumber number, std::span<Instruction* const> phis) const {
    SmallVector<Instruction*> kept;
    for (Instruction* phi : phis)
      if (!phi->isErased()) kept.push_back(phi);
    std::ranges::sort(kept, {}, [](const Instruction* phi) { return phi->block()->id(); });
    context_.count("phis inserted", kept.size());

    const Instruction* slot = slots_[number];
    for (size_t counter = 0; counter < kept.size(); ++counter) {
      Instruction* phi = kept[counter];
      const Block* block = phi->block();
      phi->setOffset(block->offset()); // A remark about the phi points at its block's label.
      if (slot->hasName()) function_.setName(phi, phiName(slot, block, counter));
      if (Instruction* position = block->firstInsertionPoint()) records_.recordValue(number, phi, position);
    }
  }

  static std::string phiName(const Instruction* slot, const Block* block, size_t counter) {
    if (block->hasName()) return fmt::format("{}.{}.phi{}", slot->name(), block->name(), counter);
    return fmt::format("{}.bb{}.phi{}", slot->name(), block->number(), counter);
  }

  // Step 7: erase the slots, each after its casts.

  void eraseSlots() {
    for (size_t index = addresses_.size(); index-- > 0;) addresses_[index]->erase();
  }

  Function& function_;
  std::span<Instruction* const> slots_;
  Uninitialized uninitialized_;
  FunctionContext& context_;
  PromotionSteps* steps_;
  const DominatorTree& tree_;
  SsaBuilder ssa_;
  ValueTable<SlotNumber> slotOf_; ///< For a slot and for each of its users.
  SlotRecords records_;
  std::vector<Instruction*> addresses_; ///< The slots and their casts, each before its users.
  Grouped<Instruction*> accesses_;      ///< By slot: the alloca, its loads, stores and lifetime markers.
  std::vector<size_t> phiEnds_;         ///< By slot: where its phis end in `ssa_.phis()`.
};

} // namespace

void promoteSlots(std::span<Instruction* const> slots, Uninitialized uninitialized,
                  FunctionContext& context) {
  if (!slots.empty()) Promoter(slots, uninitialized, context, nullptr).run();
}

void runMem2Reg(Function& function, FunctionContext& context) {
  std::vector<Instruction*> slots;
  forEachInstruction(function, [&](Instruction* instruction) {
    if (instruction->is(Opcode::Alloca)) slots.push_back(instruction);
  });
  const Uninitialized uninitialized =
      context.hasParameter("uninit=zero") ? Uninitialized::Zero : Uninitialized::Undef;
  std::optional<PromotionSteps> steps;
  if (context.hasParameter("steps") || context.hasParameter("json"))
    steps.emplace(function, context.dominators());

  const auto hasObstacle = [](const Instruction* slot) { return findPromotionObstacle(slot).exists(); };
  while (true) {
    // Moves the slots without an obstacle to the end.
    const auto chosen = std::ranges::stable_partition(slots, hasObstacle);
    if (chosen.empty()) break;
    Promoter(chosen, uninitialized, context, steps ? &*steps : nullptr).run();
    slots.erase(chosen.begin(), chosen.end());
  }

  if (steps) steps->show(context);
  if (!context.explains()) return;
  for (const Instruction* slot : slots) explainObstacle(slot, findPromotionObstacle(slot), context);
}

} // namespace miniopt
