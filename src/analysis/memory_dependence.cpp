#include "analysis/memory_dependence.h"

#include "ir/effects.h"

namespace miniopt {

MemoryDependence::Answer MemoryDependence::scan(Instruction* last, const Location& location,
                                                const Type* loadedType) {
  using enum Answer::Kind;
  const auto offsetIn = [&](const Location& outer, const Type* type) -> std::optional<uint64_t> {
    // Without a target some sizes are not known, but one type at one address is still the same bytes.
    if (type == loadedType && location.address.distanceFrom(outer.address) == 0) return 0;
    return outer.offsetOf(location);
  };
  for (Instruction* earlier = last; earlier; earlier = earlier->previous()) {
    if (--budget_ < 0) return {Unknown};
    if (earlier == location.address.base && earlier->is(Opcode::Alloca)) return {Undefined, earlier};
    if ((info(earlier->opcode()).effects & effect::ReadWrite) == 0) continue;

    if (earlier->isPlainAccess()) {
      const bool isLoad = earlier->is(Opcode::Load);
      if (isLoad && earlier->type() != loadedType) continue;
      const Location other = Location::of(earlier);
      if (const std::optional<uint64_t> offset = offsetIn(other, earlier->accessType()))
        return {Holds, earlier, *offset};
      if (!isLoad && aliases_.mayAlias(other, location, AliasAnalysis::Rounds::Same))
        return {Unknown, earlier};
      continue;
    }
    const Builtin builtin = builtinOf(earlier);
    if (builtin == Builtin::LifetimeStart &&
        earlier->argument(earlier->argumentCount() - 1) == location.address.base &&
        location.address.base->is(Opcode::Alloca))
      return {Undefined, earlier};
    if (isMemoryTransfer(builtin) && isZero(earlier->argument(3)))
      if (const std::optional<uint64_t> offset = Location::ofArgument(earlier, 0).offsetOf(location))
        return {Holds, earlier, *offset};
    if ((aliases_.accessTo(earlier, location, AliasAnalysis::Rounds::Same) & effect::Writes) != 0)
      return {Unknown, earlier};
  }
  return {Untouched};
}

} // namespace miniopt
