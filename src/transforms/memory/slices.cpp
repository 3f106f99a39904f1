#include "transforms/memory/slices.h"

#include "analysis/constant_memory.h"
#include "analysis/pointer_uses.h"
#include "transforms/utils/bytes.h"

#include <numeric>

namespace miniopt {
namespace {

// Each piece multiplies the copies of the whole, and so many values would not fit in registers anyway.
constexpr size_t MostPieces = 128;
constexpr uint64_t MostSplitMembers = 16;

/// Whether `splitAccess` may take the type apart, down to its last member. Each member costs one of `budget`.
bool hasFewMembers(const Type* type, size_t& budget) {
  if (!type->isAggregate()) return true;
  if (type->memberCount() > MostSplitMembers || type->memberCount() > budget) return false;
  budget -= type->memberCount();
  for (uint64_t index = 0; index < type->memberCount(); ++index)
    if (!hasFewMembers(type->member(index), budget)) return false;
  return true;
}

/// Of the types that some bytes are accessed as, they are kept as the one of the highest rank. Integers are
/// what copies turn into, so any other type says more about the real use. A poison lane spreads in fewer
/// lanes.
uint64_t rankOf(const Type* type) {
  if (type->isVector()) return 1 + type->memberCount();
  return type->isInteger() ? 0 : 1;
}

/// Gives a load or store of an aggregate one for each member instead.
void splitAccess(Instruction* access) {
  IRBuilder builder(access);
  Type* type = access->accessType();
  Type* index = builder.context().intType(32);
  Value* whole = access->is(Opcode::Load) ? poisonFor(type) : access->storedValue();
  for (unsigned member = 0; member < type->memberCount(); ++member) {
    Value* address =
        builder.createGep(type, {access->address(), makeZero(index), makeInt(index, member)}, flag::InBounds);
    const uint64_t alignment = alignmentAt(alignmentOf(access), type->memberOffset(member));
    Constant* known = whole->is<Constant>() ? whole->as<Constant>()->member(member) : nullptr;
    if (access->is(Opcode::Load))
      whole = builder.createInsertValue(whole, builder.createLoad(type->member(member), address, alignment),
                                        member);
    else
      builder.createStore(known ? static_cast<Value*>(known) : builder.createExtractValue(whole, member),
                          address, alignment);
  }
  access->is(Opcode::Load) ? access->replaceAndErase(whole) : access->erase();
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

class Partitioner {
public:
  Partitioner(Instruction* slot, const Vocabulary& vocabulary)
      : slot_(slot), vocabulary_(vocabulary), size_(slot->sourceType()->allocSize()) {}

  Partition run(bool& changed) {
    for (collect(); !result_.obstacle.user && !aggregateAccesses_.empty(); collect()) {
      std::ranges::for_each(std::exchange(aggregateAccesses_, {}), splitAccess);
      changed = true;
      result_ = {};
    }
    if (!result_.obstacle.user) {
      cut();
      checkFit();
    }
    return std::move(result_);
  }

private:
  void refuse(const Instruction* user, std::string_view reason) {
    if (!result_.obstacle.user) result_.obstacle = {user, reason};
  }

  void collect() {
    acceptsEveryUse(slot_, [&](PointerUse use) {
      if (use.isStep())
        noteStep(use.user());
      else
        noteAccess(use, Address(use.use().get()).offset);
      return !result_.obstacle.user;
    });
  }

  void noteStep(Instruction* step) {
    const Address place(step);
    if (place.base != slot_ || place.termCount != 0) return refuse(step, "it is indexed by a variable");
    result_.leftovers.push_back(step);
  }

  void addSlice(Instruction* user, Slice::Kind kind, uint64_t offset, uint64_t size) {
    if (offset > size_ || size > size_ - offset) return refuse(user, "an access reaches outside it");
    result_.slices.push_back({user, kind, offset, offset + size});
  }

  void noteAccess(PointerUse use, uint64_t offset) {
    using enum Slice::Kind;
    Instruction* user = use.user();
    if (use.isAccess()) {
      const Type* type = user->accessType();
      if (!user->isPlainAccess()) return refuse(user, "it has a volatile or atomic access");
      if (type->is(TypeKind::X86Amx)) return refuse(user, "it is accessed as a tile, which no slot may hold");
      if (!type->hasKnownSize()) return refuse(user, "the target, and so a size, is not known");
      if (!type->isAggregate())
        return addSlice(user, user->is(Opcode::Load) ? Load : Store, offset, type->storeSize());
      // Lab frontends clear an array by storing `zeroinitializer`.
      if (user->is(Opcode::Store) && isZero(user->storedValue()))
        return addSlice(user, Fill, offset, type->storeSize());
      size_t budget = MostPieces;
      if (!hasFewMembers(type, budget) || !vocabulary_.allows(Opcode::InsertValue, Opcode::ExtractValue))
        return refuse(user, "a large part of it is accessed at once");
      return aggregateAccesses_.push_back(user);
    }
    if (use.marksLifetime()) return result_.leftovers.push_back(user);
    const std::optional<Transfer> transfer = Transfer::of(user);
    if (!transfer)
      return refuse(user, user->isCall()            ? "its address is passed to a call"
                          : user->is(Opcode::Store) ? "its address is stored"
                                                    : "its address is used as a value");
    if (!transfer->size || (transfer->isFill() && !intValue(transfer->source())))
      return refuse(user, "a copy or fill of it is not constant");
    if (!transfer->isFill() && Address(transfer->destination()).base == Address(transfer->source()).base)
      return refuse(user, "it is copied onto itself");
    if (!transfer->isFill() && vocabulary_.isRestricted())
      return refuse(user, "splitting a copy needs instructions outside the subset");
    addSlice(user,
             transfer->isFill()            ? Fill
             : use.isTransferDestination() ? CopyIn
                                           : CopyOut,
             offset, *transfer->size);
  }

  /// Cuts at both ends of every write and copy, so that a write always replaces whole pieces, and at the ends
  /// of each run of overlapping loads and stores. A load takes what it needs from the pieces. If anything is
  /// copied in, each load makes cuts too.
  void cut() {
    std::vector<Slice>& slices = result_.slices;
    std::ranges::sort(slices, {}, [](const Slice& slice) {
      return std::tuple(slice.begin, ~slice.end, slice.instruction->id());
    });
    std::vector<uint64_t> cuts;
    std::vector<Slice> scalars;
    std::vector<Slice> copiesOut;
    uint64_t runEnd = 0;
    // Some of the bytes that a copy brings may be poison, which would spoil the rest of a wider piece.
    const bool cutsAtLoads = std::ranges::count(slices, Slice::Kind::CopyIn, &Slice::kind) != 0;
    for (const Slice& slice : slices) {
      if (slice.kind != Slice::Kind::Load || cutsAtLoads) cuts.insert(cuts.end(), {slice.begin, slice.end});
      if (slice.kind == Slice::Kind::CopyOut) copiesOut.push_back(slice);
      if (slice.isTransfer()) continue;
      if (slice.begin >= runEnd) cuts.insert(cuts.end(), {runEnd, slice.begin});
      runEnd = std::max(runEnd, slice.end);
      scalars.push_back(slice);
    }
    cuts.push_back(runEnd);
    std::ranges::sort(cuts);
    cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());

    // Sweeps along, keeping how far the slices that have begun so far reach.
    size_t nextScalar = 0;
    size_t nextCopy = 0;
    uint64_t accessedTo = 0;
    uint64_t copiedTo = 0;
    for (size_t index = 0; index + 1 < cuts.size(); ++index) {
      const uint64_t begin = cuts[index];
      const uint64_t end = cuts[index + 1];
      Type* exact = nullptr;
      for (; nextScalar < scalars.size() && scalars[nextScalar].begin < end; ++nextScalar) {
        const Slice& slice = scalars[nextScalar];
        accessedTo = std::max(accessedTo, slice.end);
        Type* type = slice.instruction->accessType();
        const bool coversExactly = slice.begin == begin && slice.end == end;
        if (coversExactly && (!exact || rankOf(type) > rankOf(exact))) exact = type;
      }
      for (; nextCopy < copiesOut.size() && copiesOut[nextCopy].begin < end; ++nextCopy)
        copiedTo = std::max(copiedTo, copiesOut[nextCopy].end);
      if (accessedTo > begin)
        result_.pieces.push_back({begin, end, exact ? exact : slot_->context().intType(8 * (end - begin))});
      else if (copiedTo > begin && result_.pieces.size() <= MostPieces)
        addCopiedPieces(begin, end);
    }
  }

  bool isCopiedInto(uint64_t begin, uint64_t end) const {
    return std::ranges::any_of(result_.slices, [&](const Slice& slice) {
      return slice.kind == Slice::Kind::CopyIn && slice.begin < end && slice.end > begin;
    });
  }

  /// For bytes that are copied out, but never loaded or stored.
  void addCopiedPieces(uint64_t begin, uint64_t end) {
    Context& context = slot_->context();
    // Whatever the slot's type says, a copy may bring several values, and poison in one would spoil the rest.
    if (end - begin > RegisterBytes || (end - begin > 1 && isCopiedInto(begin, end)))
      return result_.pieces.push_back({begin, end, context.arrayType(context.intType(8), end - begin)});
    while (begin < end) {
      Type* type = leafAt(slot_->sourceType(), begin);
      const uint64_t size = alignmentAt(std::bit_floor(end - begin), begin);
      if (!type || type->storeSize() != size) type = context.intType(8 * size);
      result_.pieces.push_back({begin, begin + size, type});
      begin += size;
    }
  }

  /// One poison lane spoils a whole number, so no lane of a piece may span two lanes of an access.
  void keepLanesApart() {
    for (const Slice& slice : result_.slices) {
      if (!slice.instruction->accessType()->isVector()) continue;
      for (Piece& piece : result_.pieces) {
        if (slice.end <= piece.begin || slice.begin >= piece.end) continue;
        const uint64_t oldSize = piece.type->scalar()->storeSize();
        Type* lane = laneDividing(
            slice.instruction->accessType(),
            std::gcd(oldSize, std::max(piece.begin, slice.begin) - std::min(piece.begin, slice.begin)));
        if (lane->storeSize() != oldSize)
          piece.type = slot_->context().vectorType(lane, (piece.end - piece.begin) / lane->storeSize());
      }
    }
  }

  /// Bits that come in as something else and go out as something else must not be a float in between.
  void keepOtherBitsOutOfFloats() {
    for (Piece& piece : result_.pieces) {
      if (!mayChangeWhenMoved(piece.type, slot_->function()->module())) continue;
      bool takesOtherBits = false;
      bool givesOtherBits = false;
      for (const Slice& slice : result_.slices) {
        if (slice.end <= piece.begin || slice.begin >= piece.end || accessesExactly(slice, piece)) continue;
        // No repeated byte makes a signalling NaN, so a fill does not count.
        takesOtherBits |= slice.kind == Slice::Kind::Store || slice.kind == Slice::Kind::CopyIn;
        givesOtherBits |= slice.kind == Slice::Kind::Load || slice.kind == Slice::Kind::CopyOut;
      }
      if (takesOtherBits && givesOtherBits) piece.type = withIntegerLanes(piece.type);
    }
  }

  /// Never for a copy or a fill, whose type is not that of a piece.
  static bool accessesExactly(const Slice& slice, const Piece& piece) {
    return slice.begin == piece.begin && slice.instruction->accessType() == piece.type;
  }

  bool fits(const Slice& slice, const Piece& piece) const {
    if (!slice.isTransfer())
      return accessesExactly(slice, piece) ||
             (canReinterpret(slot_->context(), vocabulary_) &&
              isReinterpretable(slice.instruction->accessType()) && isReinterpretable(piece.type));
    if (piece.type->isArray()) return slice.instruction->is(Opcode::Call);
    if (slice.kind == Slice::Kind::Fill && !fillingOf(slice, piece)) return false;
    return isReinterpretable(piece.type);
  }

  /// Put together from integers, it would hide from every later pass what it points to.
  bool loadsCopiedPointerInParts(const Slice& slice) const {
    return slice.kind == Slice::Kind::Load && slice.instruction->type()->isPointer() &&
           result_.piecesOf(slice).size() > 1 && isCopiedInto(slice.begin, slice.end);
  }

  void checkFit() {
    if (result_.pieces.size() > MostPieces) return refuse(slot_, "it would fall into too many pieces");
    keepLanesApart();
    keepOtherBitsOutOfFloats();
    for (const Slice& slice : result_.slices) {
      if (loadsCopiedPointerInParts(slice))
        return refuse(slice.instruction, "a pointer that is copied into it is also accessed in parts");
      for (const Piece& piece : result_.piecesOf(slice))
        if (!fits(slice, piece))
          return refuse(slice.instruction, "it is accessed as types that do not convert");
    }
  }

  Instruction* slot_;
  const Vocabulary& vocabulary_;
  uint64_t size_;
  Partition result_;
  std::vector<Instruction*> aggregateAccesses_;
};

} // namespace

std::span<const Piece> Partition::piecesOf(const Slice& slice) const {
  const auto first = std::ranges::upper_bound(pieces, slice.begin, {}, &Piece::end);
  return {first, slice.begin == slice.end
                     ? first
                     : std::ranges::lower_bound(first, pieces.end(), slice.end, {}, &Piece::begin)};
}

std::optional<Constant*> fillingOf(const Slice& fill, const Piece& piece) {
  if (fill.instruction->is(Opcode::Store)) return makeZero(piece.type);
  // A vector is filled lane by lane, which needs no byte order.
  Constant* lane = repeatByte(*intValue(fill.instruction->argument(1)), piece.type->scalar());
  if (!lane) return std::nullopt;
  return piece.type->isVector() ? makeSplat(piece.type, lane) : lane;
}

Partition partition(Instruction* slot, const Vocabulary& vocabulary, bool& changed) {
  return Partitioner(slot, vocabulary).run(changed);
}

} // namespace miniopt
