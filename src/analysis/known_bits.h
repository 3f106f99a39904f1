#pragma once

#include "analysis/range.h"
#include "ir/instruction.h"

namespace miniopt {

/// The bits of an integer that are the same whenever it is not poison. Nothing is known beyond 64 bits.
struct KnownBits {
  uint64_t zeros = 0;
  uint64_t ones = 0;
};

KnownBits knownBitsOf(const Value* value);
/// What a `range` attribute or `!range` says of an integer, if it has one, and no more than 64 bits.
std::optional<Range> promisedRangeOf(const Value* value);
/// The values that its known bits and its promises leave to an integer of up to 64 bits. Never empty.
Range rangeFromBits(const Value* value);

inline uint64_t lowMask(unsigned bits) { return bits >= 64 ? UINT64_MAX : (uint64_t{1} << bits) - 1; }

bool isNonNegative(const Value* value);
/// Every bit that is set in `mask` is zero in the value.
bool hasBitsClear(const Value* value, const Integer& mask);
bool haveNoCommonBits(const Value* first, const Value* second);

} // namespace miniopt
