#include "transforms/loop/loop_memory.h"

#include "ir/effects.h"

namespace miniopt {
namespace {

using Rounds = AliasAnalysis::Rounds;

// Each access is compared with all others, so this keeps a huge loop linear.
constexpr long QuestionsPerAccess = 16;
// Enough to compare all pairs in a loop of about a hundred accesses.
constexpr long QuestionsForAnyLoop = 12000;

std::optional<Location> placeOfLoad(const Instruction* reader) {
  if (!reader->is(Opcode::Load)) return std::nullopt;
  return Location::promisedBy(reader);
}

} // namespace

LoopMemory::LoopMemory(const Loop& loop) : aliases_(&loop), scopes_(loop) {
  for (const Block* block : loop.blocks()) {
    for (Instruction* instruction : block->instructions()) {
      const Effects effects = effectsOf(instruction);
      if (mayTouchMemory(effects)) accesses_.push_back(instruction);
      if (mayWrite(effects)) writers_.push_back(instruction);
      if (!alwaysContinues(effects)) allContinue_ = false;
    }
  }
  questionsLeft_ = QuestionsForAnyLoop + QuestionsPerAccess * std::ssize(accesses_);
}

const Instruction* LoopMemory::findClobber(const Instruction* reader) {
  if (writers_.empty()) return nullptr;
  const std::optional<Location> loaded = placeOfLoad(reader);
  for (const Instruction* writer : writers_)
    if (clobbers(writer, reader, loaded)) return writer;
  return nullptr;
}

bool LoopMemory::clobbers(const Instruction* writer, const Instruction* reader) {
  return clobbers(writer, reader, placeOfLoad(reader));
}

bool LoopMemory::clobbers(const Instruction* writer, const Instruction* reader,
                          const std::optional<Location>& loaded) {
  --questionsLeft_;
  if (isOverBudget()) return true;
  if (writer->isPlainAccess() && scopes_.keepApart(writer, reader)) return false;
  if (loaded) return mayWrite(aliases_.accessTo(writer, *loaded, Rounds::Any));
  if (writer->isPlainAccess()) return mayRead(aliases_.accessTo(reader, Location::of(writer), Rounds::Any));
  return clobbersCall(writer, reader);
}

/// Neither of the two has a single place, so each place that the call is handed is asked about.
bool LoopMemory::clobbersCall(const Instruction* writer, const Instruction* call) {
  const MemoryEffects read = memoryEffectsOfCall(call);
  const bool readsBeyondArguments = read.other != 0 || read.inaccessible != 0;
  if (readsBeyondArguments) return true;
  for (unsigned index = 0; index < call->argumentCount(); ++index) {
    const Type* type = call->argument(index)->type();
    if (!type->scalar()->isPointer()) continue;
    // No location describes a vector of pointers.
    if (type->isVector()) return true;
    if (mayWrite(aliases_.accessTo(writer, Location::ofArgument(call, index), Rounds::Any))) return true;
  }
  return false;
}

bool LoopMemory::mayTouch(const Instruction* access, const Location& place) {
  --questionsLeft_;
  if (isOverBudget()) return true;
  return aliases_.accessTo(access, place, Rounds::Any) != 0;
}

std::string_view LoopMemory::noteOr(std::string_view usual) const {
  if (isOverBudget()) return "the loop has too many accesses to compare, such as this";
  return usual;
}

} // namespace miniopt
