// Builds vector instructions.
#pragma once

#include "dialect/vocabulary.h"
#include "ir/builder.h"

namespace miniopt {

/// Its second argument is a flag for all lanes.
inline bool takesFlag(Builtin builtin) {
  return isAnyOf(builtin, Builtin::AbsIntrinsic, Builtin::Ctlz, Builtin::Cttz);
}
/// The operands of a lane-wise instruction that become vectors.
OperandRange<Value> laneOperandsOf(const Instruction* instruction);
/// The instruction again, on these vectors.
Instruction* createWide(IRBuilder& builder, const Instruction* scalar, std::span<Value* const> operands,
                        const Vocabulary& vocabulary);

/// What a vector access may claim in place of this one, whichever layout the module gets later.
uint64_t promisedAlignment(const Instruction* access);

Value* createSplat(IRBuilder& builder, Value* scalar, unsigned lanes);
/// Lane `i` of the result is lane `laneFor(i)` of the vector.
Value* createShuffle(IRBuilder& builder, Value* vector, unsigned lanes,
                     FunctionRef<unsigned(unsigned)> laneFor);
/// The same for two vectors, whose lanes are counted through.
Value* createShuffle(IRBuilder& builder, Value* first, Value* second, unsigned lanes,
                     FunctionRef<unsigned(unsigned)> laneFor);
/// The first lanes of two to four vectors, then their second lanes, and so on.
Value* createInterleaved(IRBuilder& builder, std::span<Value* const> vectors);
Value* insertLane(IRBuilder& builder, Value* vector, Value* scalar, unsigned lane);
Value* extractLane(IRBuilder& builder, Value* vector, unsigned lane);
/// One scalar for all lanes of these vectors. `combine` is given vectors.
Value* combineLanes(IRBuilder& builder, std::span<Value* const> vectors,
                    FunctionRef<Value*(Value*, Value*)> combine);
/// A vector of these values.
Value* createVector(IRBuilder& builder, std::span<Value* const> scalars);

} // namespace miniopt
