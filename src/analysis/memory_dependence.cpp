// What last touched a location? A scan goes backwards through a block and puts one question to each
// instruction: does it provide these bytes, may it change them, or can it be passed? The first that cannot is
// the answer.
#include "analysis/memory_dependence.h"

#include "analysis/allocation.h"
#include "ir/effects.h"

namespace miniopt {
namespace {

using Answer = MemoryDependence::Answer;
using Kind = Answer::Kind;

// The arguments of `memcpy`, `memmove` and `memset`.
constexpr unsigned DestinationArgument = 0;
constexpr unsigned IsVolatileArgument = 3;

/// For a plain load or store.
Answer examineAccess(Instruction* access, const Location& location, const Type* loadedType,
                     AliasAnalysis& aliases) {
  const bool isLoad = access->is(Opcode::Load);
  const bool isSameType = access->accessType() == loadedType;
  if (isLoad && !isSameType) return {Kind::Untouched};
  const Location accessed = Location::of(access);
  // Without a target some sizes are not known, but one type at one address is still the same bytes.
  if (isSameType && location.address.distanceFrom(accessed.address) == 0) return {Kind::Holds, access};
  if (const std::optional<uint64_t> offset = accessed.offsetOf(location))
    return {Kind::Holds, access, *offset};
  if (!isLoad && mayWrite(aliases.accessTo(access, accessed, location, AliasAnalysis::Rounds::Same)))
    return {Kind::Unknown, access};
  return {Kind::Untouched};
}

bool marksAlloca(const Instruction* marker, const Value* object) {
  // The pointer is last, whether or not this version of the marker has a size.
  return marker->argument(marker->argumentCount() - 1) == object && object->is(Opcode::Alloca);
}

/// For whatever else may touch memory, such as a call.
Answer examineOther(Instruction* instruction, const Location& location, AliasAnalysis& aliases) {
  const Builtin builtin = builtinOf(instruction);
  if (builtin == Builtin::LifetimeStart && marksAlloca(instruction, location.address.base))
    return {Kind::Undefined, instruction};
  const std::optional<Allocation> allocation =
      instruction == location.address.base ? Allocation::of(instruction) : std::nullopt;
  if (allocation && allocation->contents != Allocation::Contents::Unknown)
    return {allocation->contents == Allocation::Contents::Zeros ? Kind::Zeroed : Kind::Undefined,
            instruction};
  if (isMemoryTransfer(builtin) && isZero(instruction->argument(IsVolatileArgument))) {
    const Location written = Location::ofArgument(instruction, DestinationArgument);
    if (const std::optional<uint64_t> offset = written.offsetOf(location))
      return {Kind::Holds, instruction, *offset};
  }
  if (mayWrite(aliases.accessTo(instruction, location, AliasAnalysis::Rounds::Same)))
    return {Kind::Unknown, instruction};
  return {Kind::Untouched};
}

} // namespace

Answer MemoryDependence::scan(Instruction* last, const Location& location, const Type* loadedType) {
  for (Instruction* earlier = last; earlier; earlier = earlier->previous()) {
    --budget_;
    if (hasRunOut()) return {Kind::Unknown};
    if (earlier == location.address.base && earlier->is(Opcode::Alloca)) return {Kind::Undefined, earlier};
    if (!mayTouchMemory(earlier->opcode())) continue;
    const Answer answer = earlier->isPlainAccess() ? examineAccess(earlier, location, loadedType, aliases_)
                                                   : examineOther(earlier, location, aliases_);
    if (answer.kind != Kind::Untouched) return answer;
  }
  return {Kind::Untouched};
}

Answer MemoryDependence::findWriter(Instruction* reader, const Location& location) {
  startSearch();
  for (Instruction* last = onlyEarlier(reader); last; last = onlyEarlier(last->block()->first())) {
    const Answer answer = scan(last, location, nullptr);
    if (answer.kind != Kind::Untouched) return answer;
  }
  return {Kind::Untouched};
}

bool MemoryDependence::mayBeWritten(const Location& location, const Instruction* begin,
                                    const Instruction* end) {
  for (const Instruction* between = end; between != begin;) {
    between = onlyEarlier(between);
    if (mayWrite(aliases_.accessTo(between, location, AliasAnalysis::Rounds::Same))) return true;
  }
  return false;
}

Instruction* onlyEarlier(const Instruction* instruction) {
  if (instruction->previous()) return instruction->previous();
  const Block* source = instruction->block()->singlePredecessor();
  return source ? source->terminator() : nullptr;
}

} // namespace miniopt
