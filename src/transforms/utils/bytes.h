// Reads a value's bytes as another type, as a store and a load would. In general the value becomes one
// integer, which is shifted and cut; where the bytes lie in it depends on the byte order.
#pragma once

#include "dialect/vocabulary.h"

namespace miniopt {

Type* integerOfSize(Context& context, uint64_t bytes);
/// The operand of `extractelement` or `insertelement` that names this lane.
Constant* laneIndex(Context& context, uint64_t lane);

/// It converts to one integer and back without loss: a number, pointer or vector with no padding bits.
bool isReinterpretable(const Type* type);
/// Whether the functions below may be used: they need the byte order, and casts and shifts.
bool canReinterpret(const Context& context, const Vocabulary& vocabulary);
/// Whether the target may change the bits of such a value by only moving it. x87 registers make a signalling
/// NaN quiet, and so does the widening that stands in for 16-bit floats on many targets.
bool mayChangeWhenMoved(const Type* type, const Module& module);
/// The integer, or vector of integers, with the same lanes.
Type* withIntegerLanes(const Type* type);
/// The largest type whose size divides both `bytes` and a lane of the vector: the lane's own, or an integer.
Type* laneDividing(const Type* vector, uint64_t bytes);

/// The `type` that lies `offset` bytes into `whole`.
Value* extractBytes(IRBuilder& builder, Value* whole, uint64_t offset, Type* type);
/// An integer of `size` bytes, with `part` at `offset` and zeros elsewhere.
Value* positionBytes(IRBuilder& builder, Value* part, uint64_t offset, uint64_t size);

} // namespace miniopt
