// 1. List the instructions that give an object's address away, and what each allows: a callee with
//    `captures(address, read_provenance)` keeps a copy that is only good for reading.
// 2. Mark the blocks that they lead to. Anywhere else, the object is still the function's alone.
#include "analysis/exposure.h"

#include "analysis/pointer_uses.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each question goes through the list. With more givers, few places come before them all.
constexpr size_t MostGivers = 16;
// Each object needs a walk of its own, and each loop an analysis of its own.
constexpr size_t MostBlocksMarked = 20000;
constexpr size_t LargestFunction = 10000;

Effects grantedBy(const AttributeSet& parameter) {
  const Attribute* captures = parameter.find(Attr::Captures);
  if (!captures) return effect::ReadWrite;
  Effects granted = 0;
  for (const std::string_view component : split(captures->text, ',')) {
    if (contains(component, "read_provenance"))
      granted |= effect::Reads;
    else if (contains(component, "provenance"))
      granted |= effect::ReadWrite;
  }
  return granted;
}

Effects grantedBy(PointerUse use) {
  const Instruction* user = use.user();
  // A volatile access shows its address to the outside.
  if (use.isAccess()) return user->hasFlag(flag::Volatile) ? effect::ReadWrite : 0;
  if (use.isStep() || use.isMerge() || user->is(Opcode::ICmp)) return 0;
  const std::optional<unsigned> argument = use.argumentIndex();
  if (!argument) return effect::ReadWrite;
  if (keepsNoCopy(user, *argument)) return 0;
  if (user->callsIntrinsic()) return effect::ReadWrite;
  const Effects granted = grantedBy(user->signature().parameters[*argument]);
  const Signature* callee = user->calleeSignature();
  const bool isDeclared = callee && *argument < callee->parameters.size();
  return isDeclared ? granted & grantedBy(callee->parameters[*argument]) : granted;
}

} // namespace

Effects Exposures::of(const LocalValue* object, const Instruction* point) {
  const auto [entry, isNew] = exposures_.try_emplace(object);
  Exposure& exposure = entry->second;
  if (isNew) exposure = findGivers(object);
  if (exposure.granted == 0) return 0;
  return !point || mayFollowGiver(exposure, point) ? exposure.granted : 0;
}

/// Step 1.
Exposures::Exposure Exposures::findGivers(const LocalValue* object) {
  Exposure exposure;
  const bool isComplete = acceptsEveryUse(object, [&](PointerUse use) {
    const Effects granted = grantedBy(use);
    exposure.granted |= granted;
    if (granted != 0) exposure.givers.push_back(use.user());
    return exposure.givers.size() <= MostGivers;
  });
  if (!isComplete) exposure.granted = effect::ReadWrite;
  return exposure;
}

bool Exposures::mayFollowGiver(Exposure& exposure, const Instruction* point) {
  if (exposure.givers.size() > MostGivers || point->isErased()) return true;
  const auto isEarlierInBlock = [&](const Instruction* giver) {
    return giver->isErased() || (giver->block() == point->block() && !point->comesBefore(giver));
  };
  if (std::ranges::any_of(exposure.givers, isEarlierInBlock)) return true;

  const Function& function = *point->function();
  if (exposure.followsGiver.empty() && !markFollowers(exposure, function)) return true;
  const uint32_t block = point->block()->id();
  if (block >= exposure.followsGiver.size() || exposure.followsGiver.at(block)) return true;
  if (!hasHiddenEdges_) hasHiddenEdges_ = callsReturnsTwice(function);
  return *hasHiddenEdges_;
}

/// Step 2. False if that would cost too much.
bool Exposures::markFollowers(Exposure& exposure, const Function& function) {
  if (blocksMarked_ > MostBlocksMarked || function.instructionCount() > LargestFunction) return false;
  exposure.followsGiver.resize(function.blockIdLimit());
  SmallVector<const Block*> pending;
  for (const Instruction* giver : exposure.givers) pending.push_back(giver->block());
  while (!pending.empty()) {
    const Block* block = pending.back();
    pending.pop_back();
    ++blocksMarked_;
    for (const Block* successor : block->successors()) {
      if (!exposure.followsGiver[successor->id()]) pending.push_back(successor);
      exposure.followsGiver[successor->id()] = true;
    }
  }
  return true;
}

} // namespace miniopt
