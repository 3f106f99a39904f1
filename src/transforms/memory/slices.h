// How sroa sees an alloca: which bytes each instruction touches, and where to cut.
#pragma once

#include "transforms/utils/promote.h"

#include <optional>

namespace miniopt {

constexpr uint64_t RegisterBytes = 8;

/// One access to some bytes of the alloca.
struct Slice {
  enum class Kind : uint8_t { Load, Store, Fill, CopyIn, CopyOut };

  Instruction* instruction;
  Kind kind;
  uint64_t begin;
  uint64_t end;

  bool isTransfer() const { return kind >= Kind::Fill; }
};

/// The bytes that become an alloca of their own.
struct Piece {
  uint64_t begin;
  uint64_t end;
  Type* type; ///< An array of bytes if it is only copied, and is large or may hold several values.
  Instruction* slot = nullptr;
};

struct Partition {
  Obstacle obstacle;
  std::vector<Slice> slices;
  std::vector<Piece> pieces;           ///< In order. Bytes that no piece covers are never read.
  std::vector<Instruction*> leftovers; ///< Addresses and lifetime markers, each before its users.

  /// Those that overlap the slice.
  std::span<const Piece> piecesOf(const Slice& slice) const;
};

/// What a fill leaves in a piece that is no array, if a constant can say it.
std::optional<Constant*> fillingOf(const Slice& fill, const Piece& piece);

/// Small loads and stores of whole structs and arrays are first split into their members.
Partition partition(Instruction* slot, const Vocabulary& vocabulary, bool& changed);

} // namespace miniopt
