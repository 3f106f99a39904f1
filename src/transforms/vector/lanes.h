// Builds vector instructions.
#pragma once

#include "dialect/vocabulary.h"
#include "ir/builder.h"

namespace miniopt {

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
Value* extractLane(IRBuilder& builder, Value* vector, unsigned lane);
/// A vector of these values.
Value* createVector(IRBuilder& builder, std::span<Value* const> scalars);

} // namespace miniopt
