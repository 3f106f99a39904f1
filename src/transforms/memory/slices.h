// Which bytes of an alloca each instruction touches: step 2 of sroa. A walk over the uses of its address
// finds that out, or meets a use that keeps the alloca whole.
#pragma once

#include "transforms/memory/mem2reg.h"

namespace miniopt {

// Each piece multiplies the copies of the whole, and so many values would not fit in registers anyway.
constexpr size_t MostPieces = 128;

/// The offsets from `begin` up to, but not including, `end`.
struct ByteRange {
  uint64_t begin;
  uint64_t end;

  uint64_t size() const { return end - begin; }
  bool overlaps(const ByteRange& other) const { return begin < other.end && other.begin < end; }
  /// They must overlap.
  ByteRange sharedWith(const ByteRange& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
};

/// One access to some bytes of the alloca.
struct Slice : ByteRange {
  enum class Kind : uint8_t { Load, Store, Fill, CopyIn, CopyOut };

  Instruction* instruction;
  Kind kind;

  /// It moves bytes, and not a value of some type.
  bool isTransfer() const { return isAnyOf(kind, Kind::Fill, Kind::CopyIn, Kind::CopyOut); }
};

struct SlotUses {
  Obstacle obstacle; ///< If there is one, the lists are not complete.
  std::vector<Slice> slices;
  std::vector<Instruction*>
      leftovers; ///< Addresses, lifetime markers and dead stores, each before its users.
};

/// Changes the code: small loads and stores of whole structs and arrays are first split into their members.
SlotUses findSlices(Instruction* slot, const Vocabulary& vocabulary);
/// Changes nothing: such a load or store is an obstacle.
SlotUses lookAtSlices(Instruction* slot, const Vocabulary& vocabulary);

} // namespace miniopt
