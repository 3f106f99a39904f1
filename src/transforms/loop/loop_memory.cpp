#include "transforms/loop/loop_memory.h"

#include "analysis/call_graph.h"
#include "analysis/dependence.h"
#include "analysis/pointer_uses.h"
#include "ir/builder.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/bytes.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"
#include "transforms/utils/write_only.h"

#include <algorithm>

namespace miniopt {
namespace {

using Rounds = AliasAnalysis::Rounds;

// Each access is compared with all others, so this keeps a huge loop linear.
constexpr long QuestionsPerAccess = 16;
constexpr long QuestionsForAnyLoop = 12000;

/// The type tag that all of them have, or null.
const MetadataNode* sharedTypeTag(std::span<Instruction* const> group) {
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
    if ((aliases.accessTo(user, place, Rounds::Any) & effect::Reads) == 0) return false;
    if (!user->is(Opcode::Load) || user->type() != access->accessType()) return true;
    // Two accesses that are aligned to their size are at one place, or apart.
    return std::min(alignmentOf(user), alignmentOf(access)) < place.size;
  });
}

/// Whether the value that the group's place has before the loop may be loaded there, or is not needed.
bool canLoadFirst(std::span<Instruction* const> group, const FirstRound& firstRound,
                  FunctionContext& context) {
  const Instruction* weakest = std::ranges::min(group, {}, alignmentOf);
  const Function& function = *weakest->function();
  const Value* base = Address(weakest->address()).base;
  const auto reached =
      std::ranges::find_if(group, [&](const Instruction* access) { return firstRound.reaches(access); });
  if (reached != group.end()) {
    // A store shows that a load cannot fault, but an older `writeonly`, even a caller's, may forbid it.
    if ((*reached)->is(Opcode::Load) || function.context().dialect.version >= ReadBackVersion) return true;
    const auto needsNoFirstValue = [&](const Instruction* access) {
      return access->is(Opcode::Store) || context.dominators().isAvailable(*reached, access);
    };
    if (std::ranges::all_of(group, needsNoFirstValue)) return true;
  }
  return isAlwaysReadable(weakest->address(), weakest) && !mayBeDead(base);
}

/// The last store that comes before every way out of the loop, or null.
const Instruction* lastStoreBefore(std::span<Block* const> exiting, std::span<Instruction* const> group,
                                   const DominatorTree& tree) {
  const Instruction* last = nullptr;
  for (const Instruction* access : group) {
    const auto isPreceded = [&](const Block* block) { return tree.dominates(access->block(), block); };
    if (access->is(Opcode::Store) && std::ranges::all_of(exiting, isPreceded)) last = access;
  }
  return last;
}

/// Replaces the loads, which come in order, by SSA values. With `sinksStores`, the stores move to the exits.
void keepInRegister(std::span<Instruction* const> group, const Loop& loop, bool sinksStores,
                    FunctionContext& context) {
  Function& function = *loop.header()->function();
  const Instruction* model = group[0];
  Value* address = model->address();
  const uint64_t alignment = std::ranges::min(group, {}, alignmentOf)->alignment();
  // Where the loop stores nothing, the memory may hold any type.
  const bool mayWriteBack =
      sinksStores && !lastStoreBefore(loop.exitingBlocks(), group, context.dominators());
  const MetadataNode* typeTag = mayWriteBack ? nullptr : sharedTypeTag(group);

  Type* type = (model->is(Opcode::Load) ? model : model->storedValue())->spelledType();
  Instruction* initial = IRBuilder(loop.preheader()->terminator()).createLoad(type, address, alignment);
  initial->setAttachment("tbaa", typeTag);
  function.deriveName(initial, address, ".promoted");

  SsaBuilder ssa(function, context.dominators());
  ssa.startVariable(type, poisonFor(type->bare()));
  ssa.define(loop.preheader(), initial);
  for (Instruction* access : group)
    if (access->is(Opcode::Store)) ssa.define(access->block(), access);

  const Block* block = nullptr;
  Value* current = nullptr;
  for (Instruction* access : group) {
    if (std::exchange(block, access->block()) != access->block()) current = nullptr;
    if (access->is(Opcode::Store))
      current = access->storedValue();
    else
      access->replaceAndErase(current ? current : ssa.valueAtStart(access->block()));
  }
  for (Block* exit : sinksStores ? loop.exitBlocks() : SmallVector<Block*, 4>())
    IRBuilder(exit->firstInsertionPoint())
        .createStore(ssa.valueAtStart(exit), address, alignment)
        ->setAttachment("tbaa", typeTag);
  ssa.finishVariable();

  for (Instruction* access : group)
    if (sinksStores && !access->isErased()) access->erase();
  for (Instruction* phi : ssa.phis()) function.deriveName(phi, initial, "");
  pruneNewPhis(ssa.phis(), context.dominators());
  if (initial->isUnused()) initial->erase();
}

} // namespace

LoopMemory::LoopMemory(const Loop& loop) : loop_(loop), aliases_(&loop) {
  for (const Block* block : loop.blocks()) {
    for (Instruction* instruction : block->instructions()) {
      const Effects effects = effectsOf(instruction);
      if ((effects & effect::ReadWrite) != 0) accesses_.push_back(instruction);
      if ((effects & effect::Writes) != 0) writers_.push_back(instruction);
      alwaysContinues_ &= (effects & (effect::MayUnwind | effect::MayNotReturn)) == 0;
    }
  }
  budget_ = QuestionsForAnyLoop + QuestionsPerAccess * std::ssize(accesses_);
}

bool LoopMemory::clobbers(const Instruction* writer, const Instruction* reader) {
  if (--budget_ < 0) return true;
  if (reader->is(Opcode::Load))
    return (aliases_.accessTo(writer, Location::of(reader), Rounds::Any) & effect::Writes) != 0;
  if (writer->isPlainAccess())
    return (aliases_.accessTo(reader, Location::of(writer), Rounds::Any) & effect::Reads) != 0;
  const MemoryEffects read = memoryEffectsOfCall(reader);
  if (read.other != 0 || read.inaccessible != 0) return true;
  for (unsigned index = 0; index < reader->argumentCount(); ++index) {
    const Type* type = reader->argument(index)->type();
    if (type->scalar()->isPointer() &&
        (type->isVector() ||
         (aliases_.accessTo(writer, Location::ofArgument(reader, index), Rounds::Any) & effect::Writes) != 0))
      return true;
  }
  return false;
}

const Instruction* LoopMemory::findClobber(const Instruction* reader) {
  const auto found =
      std::ranges::find_if(writers_, [&](const Instruction* writer) { return clobbers(writer, reader); });
  return found == writers_.end() ? nullptr : *found;
}

/// Whether the group's loads read only its stores, and no other loads read those.
bool LoopMemory::isOnlyAccessedBy(Group group, FunctionContext& context) {
  for (const Instruction* access : group)
    if (access->accessType() != group[0]->accessType()) return false;
  Location place = Location::of(group[0]);
  place.typeTag = sharedTypeTag(group);
  place.isOnlyRead = true;
  const HashSet<const Instruction*> members(group.begin(), group.end());
  for (const Instruction* other : accesses_) {
    if (other->isErased() || members.contains(other)) continue;
    if (--budget_ >= 0 && aliases_.accessTo(other, place, Rounds::Any) == 0) continue;
    context
        .missed(group[0], "what {} points to is not kept in a register during the loop", group[0]->address())
        .because(other, budget_ < 0 ? "the loop has too many accesses to compare, such as this"
                                    : "this may touch the same memory");
    return false;
  }
  return true;
}

/// A store of another type may reuse the memory. That is harmless only if `lastStore`, which may be null, is
/// sure to come after it.
bool LoopMemory::mayBeOverwrittenAfter(const Instruction* lastStore, Group group, const DominatorTree& tree) {
  if (!sharedTypeTag(group)) return false;
  const Location place = locationWithoutType(group[0]);
  const HashSet<const Instruction*> members(group.begin(), group.end());
  const auto mayComeLast = [&](const Instruction* writer) {
    if (!lastStore) return true;
    if (writer->block() == lastStore->block()) return lastStore->comesBefore(writer);
    return tree.dominates(lastStore->block(), writer->block());
  };
  return std::ranges::any_of(writers_, [&](const Instruction* writer) {
    if (writer->isErased() || members.contains(writer)) return false;
    return mayComeLast(writer) && aliases_.accessTo(writer, place, Rounds::Any) != 0;
  });
}

bool LoopMemory::canSinkStores(Group group, std::span<Block* const> exiting, const DominatorTree& tree) {
  const Instruction* lastStore = lastStoreBefore(exiting, group, tree);
  if (exiting.empty() || mayBeOverwrittenAfter(lastStore, group, tree)) return false;
  if (lastStore && alwaysContinues_) return true;
  // A store may be added to a path, or taken from one, only where no one else could notice. A coroutine that
  // has suspended no longer owns its slots.
  const Location place = Location::of(group[0]);
  const Function& function = *loop_.header()->function();
  if (!place.address.base->is(Opcode::Alloca) || !aliases_.isPrivate(place) || isUnsplitCoroutine(function))
    return false;
  if (lastStore) return true;
  // A path without a store writes back what was there, which may be of another type. Its loads do not show
  // that the slot is alive: loading from a dead one only gives poison.
  const Type* type = group[0]->accessType();
  if (!isReinterpretable(type) || mayChangeWhenMoved(type, function.module()) ||
      mayBeDead(place.address.base))
    return false;
  // One byte of poison spreads to all that are written back with it.
  return !mayBeReadOtherwise(std::ranges::min(group, {}, alignmentOf));
}

size_t LoopMemory::promote(const FirstRound& firstRound, FunctionContext& context) {
  std::vector<SmallVector<Instruction*, 4>> groups;
  HashMap<const Value*, size_t> groupOf;
  for (Instruction* access : accesses_) {
    if (!access->isPlainAccess() || !loop_.contains(access->block()) ||
        !loop_.isInvariant(access->address()) || access->accessType()->isAggregate())
      continue;
    const auto [entry, isNew] = groupOf.try_emplace(access->address(), groups.size());
    (isNew ? groups.emplace_back() : groups[entry->second]).push_back(access);
  }
  if (groups.empty()) return 0;

  const SmallVector<Block*, 4> exiting = loop_.exitingBlocks();
  size_t promoted = 0;
  for (const auto& group : groups) {
    const size_t stores = std::ranges::count(group, Opcode::Store, &Instruction::opcode);
    if (stores == 0 || !isOnlyAccessedBy(group, context)) continue;
    if (!canLoadFirst(group, firstRound, context)) continue;
    const bool sinksStores = canSinkStores(group, exiting, context.dominators());
    if (!sinksStores && stores == group.size()) continue;
    const Instruction* weakest = std::ranges::min(group, {}, alignmentOf);
    context.done(weakest, "what {} points to is kept in a register during the loop", weakest->address());
    keepInRegister(group, loop_, sinksStores, context);
    ++promoted;
  }
  return promoted;
}

} // namespace miniopt
