// What instructions cost once they are machine code. The unit is one simple instruction, such as an addition.
// A cost decides only whether a rewrite is worth it, never whether it is right.
#pragma once

#include "analysis/loops.h"
#include "support/function_ref.h"

#include <optional>

namespace miniopt {

/// How much code it becomes. The passes that copy code count this.
unsigned sizeOf(const Instruction* instruction);
size_t sizeOf(const Block* block);
size_t sizeOf(const Loop& loop);

/// How long it takes. The passes that change how often code runs count this.
unsigned timeOf(const Instruction* instruction);

/// It stays a call in machine code, unlike most intrinsics.
bool isRealCall(const Instruction* instruction);
/// A `getelementptr` or a cast that becomes part of the accesses that use it, since its indices are known.
bool isFixedOffset(const Instruction* instruction, FunctionRef<bool(Value*)> isKnown);

/// What a processor's vector instructions can do beyond those of SSE2.
struct VectorUnit {
  /// Selects, and the products, minimum and maximum of 32 bits.
  bool hasBlends = true;
  /// Shifts of 32 and 64 bits by another amount in each lane.
  bool hasLaneShifts = true;
};

/// The time for one register of lanes, of which the widest have `laneBits`. Nothing if the unit has no such
/// operation. `hasUniformRight` says that the second operand is the same in every lane.
std::optional<unsigned> vectorTimeOf(const Instruction* instruction, unsigned laneBits, bool hasUniformRight,
                                     VectorUnit unit);
unsigned vectorSelectTime(VectorUnit unit);

} // namespace miniopt
