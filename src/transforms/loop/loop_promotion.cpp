// Promotion turns `loop { *p += x; }` into `r = *p; loop { r += x; } *p = r;`.
//
//   1. Group the loop's plain loads and stores by their invariant address.
//   2. Keep a group only if it stores, and nothing else in the loop touches its place.
//   3. Check that the place's first value may be loaded before the loop.
//   4. Decide whether the stores may move to the exits. If not, they stay, and only the loads go.
//   5. Replace the loads by SSA values, and move the stores.
#include "transforms/loop/loop_promotion.h"

#include "analysis/call_graph.h"
#include "analysis/dependence.h"
#include "analysis/pointer_uses.h"
#include "ir/builder.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/utils/bytes.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"
#include "transforms/utils/write_only.h"

#include <algorithm>

namespace miniopt {
namespace {

using Rounds = AliasAnalysis::Rounds;
/// The loads and stores of one address, in order.
using Group = std::span<Instruction* const>;

const Instruction* leastAligned(Group group) { return std::ranges::min(group, {}, alignmentOf); }

/// A base and an offset, which are the same however a member's address is spelled.
std::pair<const Value*, int64_t> keyOf(Value* pointer) {
  const Address address(pointer);
  if (address.termCount != 0) return {pointer, 0};
  return {address.base, address.offset};
}

/// The type tag that all of them have, or null.
const MetadataNode* sharedTypeTag(Group group) {
  const MetadataNode* tag = group[0]->attachment("tbaa");
  const auto hasIt = [&](const Instruction* access) { return access->attachment("tbaa") == tag; };
  return std::ranges::all_of(group, hasIt) ? tag : nullptr;
}

/// Whether the test may hold for a user of the slot, or of a pointer that is derived from it.
bool possiblyAnyUserOf(const Instruction* slot, FunctionRef<bool(const Instruction*)> test) {
  return !acceptsEveryUse(slot, [&](PointerUse use) {
    const bool isUnderstood = use.isStep() || use.isMerge() || use.isAccess();
    const bool mayHideUsers = !isUnderstood && use.user()->type()->isPointer();
    return !mayHideUsers && !test(use.user());
  });
}

/// Whether it is a slot that is dead in some part of the function.
bool mayBeDead(const Value* object) {
  const Instruction* slot = object->as(Opcode::Alloca);
  if (!slot) return false;
  // Restoring the stack ends its life without a marker.
  if (!outlivesStackRestore(slot)) return true;
  // Before LLVM 22, a marker may be handed any pointer that is derived from the slot.
  return possiblyAnyUserOf(slot, [](const Instruction* user) { return isLifetimeMarker(builtinOf(user)); });
}

/// Whether the bytes of this access to a private slot may be read other than together, and as its type.
bool mayBeReadOtherwise(const Instruction* access) {
  const Location place = locationWithoutType(access);
  AliasAnalysis aliases;
  return possiblyAnyUserOf(place.address.base->as<Instruction>(), [&](const Instruction* user) {
    if (!mayRead(aliases.accessTo(user, place, Rounds::Any))) return false;
    if (!user->is(Opcode::Load) || user->type() != access->accessType()) return true;
    // Two accesses that are aligned to their size are at one place, or apart.
    return std::min(alignmentOf(user), alignmentOf(access)) < place.size;
  });
}

/// The last store that comes before every way out of the loop, or null.
const Instruction* lastStoreBefore(std::span<Block* const> exiting, Group group, const DominatorTree& tree) {
  const Instruction* last = nullptr;
  for (const Instruction* access : group) {
    const auto isPreceded = [&](const Block* block) { return tree.dominates(access->block(), block); };
    if (access->is(Opcode::Store) && std::ranges::all_of(exiting, isPreceded)) last = access;
  }
  return last;
}

class Promoter {
public:
  Promoter(const Loop& loop, LoopMemory& memory, const FirstRound& firstRound, FunctionContext& context)
      : loop_(loop), function_(*loop.header()->function()), memory_(memory), firstRound_(firstRound),
        context_(context), tree_(context.dominators()) {}

  size_t run() {
    const std::vector<SmallVector<Instruction*, 4>> groups = groupByAddress();
    if (groups.empty()) return 0;

    exiting_ = loop_.exitingBlocks();
    size_t promoted = 0;
    for (const Group group : groups) {
      const size_t stores = std::ranges::count(group, Opcode::Store, &Instruction::opcode);
      if (stores == 0 || !isAloneAtItsPlace(group)) continue;
      Value* address = findAddressToLoadFirst(group);
      if (!address) continue;
      const bool sinksStores = canSinkStores(group);
      const bool hasLoads = stores != group.size();
      if (!sinksStores && !hasLoads) continue;
      keepInRegister(group, address, sinksStores);
      ++promoted;
    }
    return promoted;
  }

private:
  std::vector<SmallVector<Instruction*, 4>> groupByAddress() const {
    std::vector<SmallVector<Instruction*, 4>> groups;
    HashMap<std::pair<const Value*, int64_t>, size_t> groupOf;
    for (Instruction* access : memory_.accesses()) {
      // A load may have been hoisted since the list was made.
      if (!access->isPlainAccess() || !loop_.contains(access->block())) continue;
      if (!loop_.isInvariant(access->address()) || access->accessType()->isAggregate()) continue;
      const auto [entry, isNew] = groupOf.try_emplace(keyOf(access->address()), groups.size());
      if (isNew) groups.emplace_back();
      groups[entry->second].push_back(access);
    }
    return groups;
  }

  /// Whether the group's loads read only its stores, and no other loads read those.
  bool isAloneAtItsPlace(Group group) {
    for (const Instruction* access : group)
      if (access->accessType() != group[0]->accessType()) return false;
    Location place = Location::of(group[0]);
    place.typeTag = sharedTypeTag(group);
    place.isOnlyRead = true;
    const HashSet<const Instruction*> members(group.begin(), group.end());
    for (const Instruction* other : memory_.accesses()) {
      if (other->isErased() || members.contains(other)) continue;
      if (!memory_.mayTouch(other, place)) continue;
      context_
          .missed(group[0], "what {} points to is not kept in a register during the loop",
                  group[0]->address())
          .because(other, memory_.noteOr("this may touch the same memory"));
      return false;
    }
    return true;
  }

  /// Null unless the value that the group's place has before the loop may be loaded there, or is not needed.
  /// The address of an access that is never reached may be poison, so not every one will do.
  Value* findAddressToLoadFirst(Group group) const {
    const auto reached =
        std::ranges::find_if(group, [&](const Instruction* access) { return firstRound_.reaches(access); });
    if (reached != group.end() && showsLoadIsSafe(*reached, group)) return (*reached)->address();
    const Instruction* weakest = leastAligned(group);
    Value* address = weakest->address();
    return isAlwaysReadable(address, weakest) && !mayBeDead(Address(address).base) ? address : nullptr;
  }

  bool showsLoadIsSafe(const Instruction* reached, Group group) const {
    if (reached->is(Opcode::Load)) return true;
    // A store shows that a load cannot fault, but an older `writeonly`, even a caller's, may forbid it.
    if (function_.context().dialect.version >= ReadBackVersion) return true;
    return std::ranges::all_of(group, [&](const Instruction* access) {
      return access->is(Opcode::Store) || tree_.isAvailable(reached, access);
    });
  }

  bool canSinkStores(Group group) {
    if (exiting_.empty()) return false;
    const Instruction* lastStore = lastStoreBefore(exiting_, group, tree_);
    if (mayBeOverwrittenAfter(lastStore, group)) return false;
    if (lastStore && memory_.allContinue()) return true;

    // A store may be added to a path, or taken from one, only where no one else could notice.
    const Location place = Location::of(group[0]);
    if (!place.address.base->is(Opcode::Alloca)) return false;
    // A coroutine that has suspended no longer owns its slots.
    if (isUnsplitCoroutine(function_)) return false;
    AliasAnalysis& aliases = memory_.aliases();
    if (aliases.isPrivate(place)) return lastStore || canWriteBack(group, place.address.base);
    // Its address may be given away after the loop. Nothing is written back then, as its readers are unknown.
    return lastStore && aliases.isPrivateAt(place, loop_.latch()->terminator());
  }

  /// A store of another type may reuse the memory. That is harmless only if `lastStore`, which may be null,
  /// is sure to come after it.
  bool mayBeOverwrittenAfter(const Instruction* lastStore, Group group) {
    if (!sharedTypeTag(group)) return false;
    const Location place = locationWithoutType(group[0]);
    const HashSet<const Instruction*> members(group.begin(), group.end());
    const auto mayComeLast = [&](const Instruction* writer) {
      if (!lastStore) return true;
      if (writer->block() == lastStore->block()) return lastStore->comesBefore(writer);
      return tree_.dominates(lastStore->block(), writer->block());
    };
    return std::ranges::any_of(memory_.writers(), [&](const Instruction* writer) {
      if (writer->isErased() || members.contains(writer)) return false;
      return mayComeLast(writer) && memory_.aliases().accessTo(writer, place, Rounds::Any) != 0;
    });
  }

  /// A path without a store writes back what was in the slot, which may be of another type.
  bool canWriteBack(Group group, const Value* slot) const {
    const Type* type = group[0]->accessType();
    if (!isReinterpretable(type) || mayChangeWhenMoved(type, function_.module())) return false;
    // The loads do not show that the slot is alive: loading from a dead one only gives poison.
    if (mayBeDead(slot)) return false;
    // One byte of poison spreads to all that are written back with it.
    return !mayBeReadOtherwise(leastAligned(group));
  }

  void keepInRegister(Group group, Value* address, bool sinksStores) {
    const Instruction* weakest = leastAligned(group);
    const uint64_t alignment = weakest->alignment();
    context_.done(weakest, "what {} points to is kept in a register during the loop", address);
    // Where the loop stores nothing, the memory may hold any type.
    const bool mayWriteBack = sinksStores && !lastStoreBefore(exiting_, group, tree_);
    const MetadataNode* typeTag = mayWriteBack ? nullptr : sharedTypeTag(group);

    const Value* sample = group[0]->is(Opcode::Load) ? group[0] : group[0]->storedValue();
    Type* type = sample->spelledType();
    Instruction* initial = IRBuilder(loop_.preheader()->terminator()).createLoad(type, address, alignment);
    initial->setAttachment("tbaa", typeTag);
    function_.deriveName(initial, address, ".promoted");

    SsaBuilder ssa(function_, tree_);
    ssa.startVariable(type, poisonFor(type->bare()));
    ssa.define(loop_.preheader(), initial);
    for (Instruction* access : group)
      if (access->is(Opcode::Store)) ssa.define(access->block(), access);
    replaceLoads(group, ssa);
    if (sinksStores) {
      for (Block* exit : loop_.exitBlocks()) {
        IRBuilder builder(exit->firstInsertionPoint());
        builder.createStore(ssa.valueAtStart(exit), address, alignment)->setAttachment("tbaa", typeTag);
      }
    }
    ssa.finishVariable();

    for (Instruction* access : group)
      if (sinksStores && !access->isErased()) access->erase();
    for (Instruction* phi : ssa.phis()) function_.deriveName(phi, initial, "");
    pruneNewPhis(ssa.phis(), tree_);
    if (initial->isUnused()) initial->erase();
  }

  /// A load gets what its block has stored before it, or else what the place held when the block began.
  static void replaceLoads(Group group, SsaBuilder& ssa) {
    const Block* block = nullptr;
    Value* stored = nullptr;
    for (Instruction* access : group) {
      if (access->block() != block) {
        block = access->block();
        stored = nullptr;
      }
      if (access->is(Opcode::Store))
        stored = access->storedValue();
      else
        access->replaceAndErase(stored ? stored : ssa.valueAtStart(access->block()));
    }
  }

  const Loop& loop_;
  Function& function_;
  LoopMemory& memory_;
  const FirstRound& firstRound_;
  FunctionContext& context_;
  const DominatorTree& tree_;
  SmallVector<Block*, 4> exiting_;
};

} // namespace

size_t promotePlaces(const Loop& loop, LoopMemory& memory, const FirstRound& firstRound,
                     FunctionContext& context) {
  return Promoter(loop, memory, firstRound, context).run();
}

} // namespace miniopt
