// Where to cut an alloca, and which type each piece gets: step 3 of sroa. The ends of the slices give the
// cuts, a sweep over them gives the pieces, and then each slice must be able to convert to its pieces' types.
#pragma once

#include "transforms/memory/slices.h"

#include <optional>

namespace miniopt {

/// The most that a 64-bit target holds in one integer register.
constexpr uint64_t RegisterBytes = 8;

/// The bytes that become an alloca of their own.
struct Piece : ByteRange {
  Type* type; ///< An array of bytes if it is only copied, and is large or may hold several values.
  Instruction* slot = nullptr;
  bool isNeverSet = false; ///< It is an array that holds nothing but undef, as padding does.
};

struct Partition : SlotUses {
  std::vector<Piece> pieces; ///< In order. Bytes that no piece covers are never read.

  /// Those that overlap the slice.
  std::span<const Piece> piecesOf(const Slice& slice) const;
};

/// For an integer such as `i1`, the one that fills all its bytes. Any other type stays as it is.
Type* withWholeBytes(Type* type);

/// What a fill leaves in a piece that is no array, if a constant can say it.
std::optional<Constant*> fillingOf(const Slice& fill, const Piece& piece);

Partition cutIntoPieces(Instruction* slot, SlotUses uses, const Vocabulary& vocabulary);

} // namespace miniopt
