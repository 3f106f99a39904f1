#include "transforms/loop/loop_memory.h"

#include "ir/builder.h"
#include "ir/effects.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"

#include <algorithm>

namespace miniopt {
namespace {

using Rounds = AliasAnalysis::Rounds;

// Each access is compared with all others, so this keeps a huge loop linear.
constexpr long QuestionsPerAccess = 16;
constexpr long QuestionsForAnyLoop = 12000;

/// Replaces the loads, which come in order, by SSA values. With `sinksStores`, the stores move to the exits.
void keepInRegister(std::span<Instruction* const> group, const Loop& loop, bool sinksStores,
                    PassContext& context) {
  Function& function = *loop.header()->function();
  const Instruction* model = group[0];
  Value* address = model->address();
  const uint64_t alignment = std::ranges::min(group, {}, alignmentOf)->alignment();
  const bool sharesTag = std::ranges::all_of(group, [&](const Instruction* access) {
    return access->attachment("tbaa") == model->attachment("tbaa");
  });
  const MetadataNode* typeTag = sharesTag ? model->attachment("tbaa") : nullptr;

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

bool LoopMemory::isOnlyAccessedBy(std::span<Instruction* const> group, PassContext& context) {
  Location place = Location::of(group[0]);
  place.isOnlyRead = false;
  for (const Instruction* access : group) {
    if (access->accessType() != group[0]->accessType()) return false;
    if (access->attachment("tbaa") != place.typeTag) place.typeTag = nullptr;
  }
  for (const Instruction* other : accesses_) {
    if (other->isErased() || !loop_.contains(other->block()) ||
        (other->isPlainAccess() && other->address() == group[0]->address()))
      continue;
    if (--budget_ >= 0 && aliases_.accessTo(other, place, Rounds::Any) == 0) continue;
    context
        .missed(group[0], "what {} points to is not kept in a register during the loop", group[0]->address())
        .because(other, budget_ < 0 ? "the loop has too many accesses to compare, such as this"
                                    : "this may touch the same memory");
    return false;
  }
  return true;
}

size_t LoopMemory::promote(const FirstRound& firstRound, PassContext& context) {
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
  const auto precedesEveryExit = [&](const Instruction* access) {
    return access->is(Opcode::Store) && std::ranges::all_of(exiting, [&](const Block* block) {
             return context.dominators().dominates(access->block(), block);
           });
  };
  size_t promoted = 0;
  for (const auto& group : groups) {
    const size_t stores = std::ranges::count(group, Opcode::Store, &Instruction::opcode);
    if (stores == 0 || !isOnlyAccessedBy(group, context)) continue;
    const Instruction* weakest = std::ranges::min(group, {}, alignmentOf);
    const bool canLoadFirst =
        std::ranges::any_of(group, [&](const Instruction* access) { return firstRound.reaches(access); }) ||
        isAlwaysReadable(weakest->address(), weakest->accessType(), alignmentOf(weakest));
    // A store may be added to a path only where no one else could notice.
    const Location place = Location::of(weakest);
    const bool isUnseen = place.address.base->is(Opcode::Alloca) && aliases_.isPrivate(place);
    const bool sinksStores =
        !exiting.empty() && (isUnseen || (alwaysContinues_ && std::ranges::any_of(group, precedesEveryExit)));
    if (!canLoadFirst || (!sinksStores && stores == group.size())) continue;
    context.done(weakest, "what {} points to is kept in a register during the loop", weakest->address());
    keepInRegister(group, loop_, sinksStores, context);
    ++promoted;
  }
  return promoted;
}

} // namespace miniopt
