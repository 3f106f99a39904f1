#include "transforms/memory/pieces.h"

#include "analysis/constant_memory.h"
#include "support/hash_map.h"
#include "transforms/utils/bytes.h"

#include <climits>
#include <numeric>

namespace miniopt {
namespace {

// Bounds, in instructions, the search for where the bytes that are copied into one piece go.
constexpr unsigned LongestSearch = 500;

/// Of the types that some bytes are accessed as, they are kept as the one of the highest rank. Integers are
/// what copies turn into, so any other type says more about the real use. A poison lane spreads in fewer
/// lanes.
uint64_t rankOf(const Type* type) {
  if (type->isVector()) return 1 + type->memberCount();
  return type->isInteger() ? 0 : 1;
}

/// The number or pointer that the type has at just this offset, or null.
Type* leafAt(Type* type, uint64_t offset) {
  while (type->isAggregate() && offset < type->allocSize()) {
    const uint64_t index = type->memberIndexAt(offset);
    offset -= type->memberOffset(index);
    type = type->member(index);
  }
  return offset == 0 && isReinterpretable(type) ? type : nullptr;
}

/// From left to right, and the longer one first.
bool comesBefore(const Slice& left, const Slice& right) {
  if (left.begin != right.begin) return left.begin < right.begin;
  if (left.end != right.end) return left.end > right.end;
  return left.instruction->id() < right.instruction->id();
}

/// Cuts at both ends of every write and copy, so that a write always replaces whole pieces, and at the ends
/// of each run of overlapping loads and stores. A load takes what it needs from the pieces. If anything is
/// copied in, each load makes cuts too. The slices must be sorted.
std::vector<uint64_t> findCuts(std::span<const Slice> slices) {
  // Some of the bytes that a copy brings may be poison, which would spoil the rest of a wider piece.
  const bool cutsAtLoads = std::ranges::count(slices, Slice::Kind::CopyIn, &Slice::kind) != 0;
  std::vector<uint64_t> cuts;
  uint64_t runEnd = 0;
  for (const Slice& slice : slices) {
    if (slice.kind != Slice::Kind::Load || cutsAtLoads) cuts.insert(cuts.end(), {slice.begin, slice.end});
    if (slice.isTransfer()) continue;
    const bool startsRun = slice.begin >= runEnd;
    if (startsRun) cuts.insert(cuts.end(), {runEnd, slice.begin});
    runEnd = std::max(runEnd, slice.end);
  }
  cuts.push_back(runEnd);
  std::ranges::sort(cuts);
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
  return cuts;
}

/// Goes along the sorted slices, and keeps how far those that have begun so far reach.
struct Sweep {
  std::span<const Slice> ahead;
  uint64_t accessedTo = 0; ///< By loads and stores.
  uint64_t copiedOutTo = 0;

  /// Moves on to the end of the range. Returns the best type that just these bytes are accessed as, or null.
  Type* passOver(ByteRange range) {
    Type* best = nullptr;
    while (!ahead.empty() && ahead.front().begin < range.end) {
      const Slice& slice = ahead.front();
      ahead = ahead.subspan(1);
      if (slice.kind == Slice::Kind::CopyOut) copiedOutTo = std::max(copiedOutTo, slice.end);
      if (slice.isTransfer()) continue;
      accessedTo = std::max(accessedTo, slice.end);
      if (slice.begin != range.begin || slice.end != range.end) continue;
      Type* type = slice.instruction->accessType();
      if (!best || rankOf(type) > rankOf(best)) best = type;
    }
    return best;
  }
};

bool fillsWithUndef(const Slice& slice) {
  const Instruction* fill = slice.instruction;
  return builtinOf(fill) == Builtin::MemSetIntrinsic && fill->argument(1)->isUndefOrPoison();
}

/// Never for a copy or a fill, whose type is not that of a piece.
bool accessesExactly(const Slice& slice, const Piece& piece) {
  return slice.begin == piece.begin && slice.instruction->accessType() == piece.type;
}

/// Whether the bytes of a copy into a piece may still be there at a copy out of it. The slices are all those
/// of the piece, and none is a load.
bool mayPassCopyOn(std::span<const Slice> slices) {
  HashMap<const Instruction*, Slice::Kind> kinds;
  std::vector<const Instruction*> pending;
  for (const Slice& slice : slices) {
    kinds[slice.instruction] = slice.kind;
    if (slice.kind == Slice::Kind::CopyIn) pending.push_back(slice.instruction->next());
  }
  HashSet<const Block*> entered;
  for (unsigned steps = 0; !pending.empty(); ++steps) {
    if (steps == LongestSearch) return true;
    const Instruction* instruction = pending.back();
    pending.pop_back();
    if (const auto found = kinds.find(instruction); found != kinds.end()) {
      if (found->second == Slice::Kind::CopyOut) return true;
      continue; // A write replaces the whole piece.
    }
    if (instruction->next()) {
      pending.push_back(instruction->next());
      continue;
    }
    for (const Block* successor : instruction->successors())
      if (entered.insert(successor).second) pending.push_back(successor->first());
  }
  return false;
}

class Partitioner {
public:
  Partitioner(Instruction* slot, SlotUses uses, const Vocabulary& vocabulary)
      : slot_(slot), context_(slot->context()), vocabulary_(vocabulary), result_{std::move(uses), {}} {}

  Partition run() {
    if (!result_.obstacle.exists()) result_.obstacle = choosePieces();
    return std::move(result_);
  }

private:
  Obstacle choosePieces() {
    std::ranges::sort(result_.slices, comesBefore);
    addPiecesBetween(findCuts(result_.slices));
    if (result_.pieces.size() > MostPieces) return {slot_, "it would fall into too many pieces"};
    widenOddIntegers();
    keepLanesApart();
    for (Piece& piece : result_.pieces) {
      if (!relaysUnreadBytes(piece)) continue;
      // As bytes, it would hide from every later pass what it points to.
      if (piece.type->isPointer()) return {slot_, "a part of it holds either a pointer or copied bytes"};
      piece.type = context_.vectorType(integerOfSize(context_, 1), piece.size());
    }
    keepOtherBitsOutOfFloats();
    return findMisfit();
  }

  void addPiecesBetween(const std::vector<uint64_t>& cuts) {
    Sweep sweep{result_.slices};
    for (size_t index = 0; index + 1 < cuts.size(); ++index) {
      const ByteRange range{cuts[index], cuts[index + 1]};
      Type* type = sweep.passOver(range);
      if (sweep.accessedTo > range.begin) {
        if (!type) type = integerOfSize(context_, range.size());
        result_.pieces.push_back({range, type});
      } else if (sweep.copiedOutTo > range.begin && result_.pieces.size() <= MostPieces) {
        addCopiedPieces(range);
      }
    }
  }

  /// For bytes that are copied out, but never loaded or stored.
  void addCopiedPieces(ByteRange range) {
    // Whatever the slot's type says, a copy may bring several values, and poison in one would spoil the rest.
    if (range.size() > RegisterBytes || (range.size() > 1 && isCopiedInto(range))) {
      result_.pieces.push_back({range, context_.arrayType(integerOfSize(context_, 1), range.size())});
      result_.pieces.back().isNeverSet = vocabulary_.allows(Builtin::MemSetIntrinsic) && isNeverSet(range);
      return;
    }
    while (range.size() != 0) {
      // The largest power of two that fits, and is aligned here.
      const uint64_t size = alignmentAt(std::bit_floor(range.size()), range.begin);
      Type* type = leafAt(allocatedType(slot_), range.begin);
      if (!type || type->storeSize() != size) type = integerOfSize(context_, size);
      result_.pieces.push_back({{range.begin, range.begin + size}, type});
      range.begin += size;
    }
  }

  bool isNeverSet(ByteRange range) const {
    return std::ranges::all_of(result_.slices, [&](const Slice& slice) {
      return !slice.overlaps(range) || slice.kind == Slice::Kind::CopyOut || fillsWithUndef(slice);
    });
  }

  bool isCopiedInto(ByteRange range) const {
    return std::ranges::any_of(result_.slices, [&](const Slice& slice) {
      return slice.kind == Slice::Kind::CopyIn && slice.overlaps(range);
    });
  }

  /// A piece such as an `i1` gets all its bytes, if they are also copied or accessed as something else.
  void widenOddIntegers() {
    for (Piece& piece : result_.pieces) {
      Type* wide = withWholeBytes(piece.type);
      const auto differs = [&](const Slice& slice) {
        return slice.overlaps(piece) && !accessesExactly(slice, piece);
      };
      if (wide != piece.type && std::ranges::any_of(result_.slices, differs)) piece.type = wide;
    }
  }

  /// One poison lane spoils a whole number, so no lane of a piece may span two lanes of an access.
  void keepLanesApart() {
    for (const Slice& slice : result_.slices) {
      const Type* accessed = slice.instruction->accessType();
      if (!accessed->isVector()) continue;
      for (Piece& piece : result_.pieces) {
        if (!slice.overlaps(piece)) continue;
        const uint64_t oldSize = piece.type->scalar()->storeSize();
        const uint64_t distance = std::max(piece.begin, slice.begin) - std::min(piece.begin, slice.begin);
        Type* lane = laneDividing(accessed, std::gcd(oldSize, distance));
        if (lane->storeSize() != oldSize)
          piece.type = context_.vectorType(lane, piece.size() / lane->storeSize());
      }
    }
  }

  /// One of several members, stored as the slot's type has it. It is taken to be one value in a copy too.
  bool isDeclaredMember(const Piece& piece) const {
    Type* whole = allocatedType(slot_);
    return piece.size() < whole->allocSize() && leafAt(whole, piece.begin) == piece.type;
  }

  /// The type of a store says nothing about the bytes that a copy passes through the same piece. They may be
  /// several values, and poison in one would spoil the rest.
  bool relaysUnreadBytes(const Piece& piece) const {
    if (piece.type->isArray() || piece.size() == 1 || isDeclaredMember(piece)) return false;
    if (!isCopiedInto(piece)) return false;
    std::vector<Slice> own;
    std::ranges::copy_if(result_.slices, std::back_inserter(own),
                         [&](const Slice& slice) { return slice.overlaps(piece); });
    const auto has = [&](Slice::Kind kind) { return std::ranges::count(own, kind, &Slice::kind) != 0; };
    return !has(Slice::Kind::Load) && has(Slice::Kind::CopyOut) && mayPassCopyOn(own);
  }

  void keepOtherBitsOutOfFloats() {
    for (Piece& piece : result_.pieces)
      if (mayChangeWhenMoved(piece.type, slot_->function()->module()) && relaysOtherBits(piece))
        piece.type = withIntegerLanes(piece.type);
  }

  /// Whether bits both come in and go out as something other than the piece's type.
  bool relaysOtherBits(const Piece& piece) const {
    bool takesOtherBits = false;
    bool givesOtherBits = false;
    for (const Slice& slice : result_.slices) {
      if (!slice.overlaps(piece) || accessesExactly(slice, piece)) continue;
      // No repeated byte makes a signalling NaN, so a fill does not count.
      takesOtherBits |= isAnyOf(slice.kind, Slice::Kind::Store, Slice::Kind::CopyIn);
      givesOtherBits |= isAnyOf(slice.kind, Slice::Kind::Load, Slice::Kind::CopyOut);
    }
    return takesOtherBits && givesOtherBits;
  }

  Obstacle findMisfit() const {
    for (const Slice& slice : result_.slices) {
      if (loadsCopiedPointerInParts(slice))
        return {slice.instruction, "a pointer that is copied into it is also accessed in parts"};
      for (const Piece& piece : result_.piecesOf(slice))
        if (!fits(slice, piece)) return {slice.instruction, "it is accessed as types that do not convert"};
    }
    return {};
  }

  /// Put together from integers, it would hide from every later pass what it points to.
  bool loadsCopiedPointerInParts(const Slice& slice) const {
    if (slice.kind != Slice::Kind::Load || !slice.instruction->type()->isPointer()) return false;
    return result_.piecesOf(slice).size() > 1 && isCopiedInto(slice);
  }

  bool fits(const Slice& slice, const Piece& piece) const {
    if (slice.isTransfer()) return transferFits(slice, piece);
    if (accessesExactly(slice, piece)) return true;
    return canReinterpret(context_, vocabulary_) &&
           isReinterpretable(withWholeBytes(slice.instruction->accessType())) &&
           isReinterpretable(piece.type);
  }

  static bool transferFits(const Slice& slice, const Piece& piece) {
    // An array takes a shorter call of the same kind, which a store of `zeroinitializer` cannot give.
    if (piece.type->isArray()) return slice.instruction->is(Opcode::Call);
    if (slice.kind == Slice::Kind::Fill && !fillingOf(slice, piece)) return false;
    return isReinterpretable(piece.type);
  }

  Instruction* slot_;
  Context& context_;
  const Vocabulary& vocabulary_;
  Partition result_;
};

} // namespace

std::span<const Piece> Partition::piecesOf(const Slice& slice) const {
  if (slice.size() == 0) return {};
  const auto first = std::ranges::upper_bound(pieces, slice.begin, {}, &Piece::end);
  const auto end = std::ranges::lower_bound(first, pieces.end(), slice.end, {}, &Piece::begin);
  return {first, end};
}

Type* withWholeBytes(Type* type) {
  const bool isOdd = type->isInteger() && type->width() % CHAR_BIT != 0;
  return isOdd ? integerOfSize(type->context(), type->storeSize()) : type;
}

std::optional<Constant*> fillingOf(const Slice& fill, const Piece& piece) {
  if (fill.instruction->is(Opcode::Store)) return makeZero(piece.type);
  if (fillsWithUndef(fill)) return makeUndef(piece.type);
  // A vector is filled lane by lane, which needs no byte order.
  Constant* lane = repeatByte(*intValue(fill.instruction->argument(1)), piece.type->scalar());
  if (!lane) return std::nullopt;
  return piece.type->isVector() ? makeSplat(piece.type, lane) : lane;
}

Partition cutIntoPieces(Instruction* slot, SlotUses uses, const Vocabulary& vocabulary) {
  return Partitioner(slot, std::move(uses), vocabulary).run();
}

} // namespace miniopt
