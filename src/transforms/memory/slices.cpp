#include "transforms/memory/slices.h"

#include "analysis/address.h"
#include "transforms/utils/bytes.h"
#include "transforms/utils/transfers.h"

namespace miniopt {
namespace {

bool mayShareObject(Value* first, Value* second) {
  const std::optional<Value*> firstObject = underlyingObject(first);
  const std::optional<Value*> secondObject = underlyingObject(second);
  return !firstObject || !secondObject || *firstObject == *secondObject;
}

// Each piece multiplies the copies of the whole, and so many values would not fit in registers anyway.
constexpr size_t MostPieces = 128;
constexpr uint64_t MostSplitMembers = 16;
constexpr uint64_t RegisterBytes = 8;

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
  while (type->isAggregate() && type->memberCount() != 0 && offset < type->allocSize()) {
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
    if (!result_.obstacle.user) cut();
    if (!result_.obstacle.user) checkFit();
    return std::move(result_);
  }

private:
  void refuse(const Instruction* user, std::string_view reason) {
    if (!result_.obstacle.user) result_.obstacle = {user, reason};
  }

  void collect() {
    for (std::vector<std::pair<Instruction*, uint64_t>> addresses{{slot_, 0}};
         !addresses.empty() && !result_.obstacle.user;) {
      const auto [address, offset] = addresses.back();
      addresses.pop_back();
      for (const Use& use : address->uses()) {
        Instruction* user = use.user();
        if (!user->type()->isPointer() || (!user->is(Opcode::GetElementPtr) && !user->is(Opcode::BitCast))) {
          noteAccess(use, offset);
        } else if (const Address place(user); place.base == slot_ && place.termCount == 0) {
          addresses.emplace_back(user, place.offset);
          result_.leftovers.push_back(user);
        } else {
          refuse(user, "it is indexed by a variable");
        }
      }
    }
  }

  void addSlice(Instruction* user, Slice::Kind kind, uint64_t offset, uint64_t size) {
    if (offset > size_ || size > size_ - offset) return refuse(user, "an access reaches outside it");
    result_.slices.push_back({user, kind, offset, offset + size});
  }

  void noteAccess(const Use& use, uint64_t offset) {
    using enum Slice::Kind;
    Instruction* user = use.user();
    if (user->is(Opcode::Load) || (user->is(Opcode::Store) && use.operandIndex() == 1)) {
      const Type* type = user->accessType();
      if (!user->isPlainAccess()) return refuse(user, "it has a volatile or atomic access");
      if (!type->hasKnownSize()) return refuse(user, "the target, and so a size, is not known");
      if (!type->isAggregate())
        return addSlice(user, user->is(Opcode::Load) ? Load : Store, offset, type->storeSize());
      // Lab frontends clear an array by storing `zeroinitializer`.
      if (user->is(Opcode::Store) && isZero(user->storedValue()))
        return addSlice(user, Fill, offset, type->storeSize());
      if (type->memberCount() > MostSplitMembers || type->storeSize() > MostPieces * 2 ||
          !vocabulary_.allows(Opcode::InsertValue, Opcode::ExtractValue))
        return refuse(user, "a large part of it is accessed at once");
      return aggregateAccesses_.push_back(user);
    }
    if (user->is(Opcode::Call) && isLifetimeMarker(builtinOf(user))) return result_.leftovers.push_back(user);
    const std::optional<Transfer> transfer = Transfer::of(user);
    if (!transfer)
      return refuse(user, user->isCall()            ? "its address is passed to a call"
                          : user->is(Opcode::Store) ? "its address is stored"
                                                    : "its address is used as a value");
    if (!transfer->size || (transfer->isFill() && !intValue(transfer->source())))
      return refuse(user, "a copy or fill of it is not constant");
    if (!transfer->isFill() && mayShareObject(transfer->destination(), transfer->source()))
      return refuse(user, "it is copied onto itself");
    if (!transfer->isFill() && vocabulary_.isRestricted())
      return refuse(user, "splitting a copy needs instructions outside the subset");
    addSlice(user,
             transfer->isFill()        ? Fill
             : use.operandIndex() == 1 ? CopyIn
                                       : CopyOut,
             offset, *transfer->size);
  }

  /// Cuts at both ends of every write and copy, so that a write always replaces whole pieces, and at the ends
  /// of each run of overlapping loads and stores. A load takes what it needs from the pieces.
  void cut() {
    std::vector<Slice>& slices = result_.slices;
    std::ranges::sort(slices, {}, [](const Slice& slice) {
      return std::tuple(slice.begin, ~slice.end, slice.instruction->id());
    });
    std::vector<uint64_t> cuts;
    std::vector<Slice> scalars;
    std::vector<Slice> copiesOut;
    uint64_t runEnd = 0;
    for (const Slice& slice : slices) {
      if (slice.kind != Slice::Kind::Load) cuts.insert(cuts.end(), {slice.begin, slice.end});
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
        // Integers are what copies turn into, so any other type says more about the real use.
        if (slice.begin == begin && slice.end == end && (!exact || exact->isInteger())) exact = type;
      }
      for (; nextCopy < copiesOut.size() && copiesOut[nextCopy].begin < end; ++nextCopy)
        copiedTo = std::max(copiedTo, copiesOut[nextCopy].end);
      if (accessedTo > begin)
        result_.pieces.push_back({begin, end, exact ? exact : slot_->context().intType(8 * (end - begin))});
      else if (copiedTo > begin)
        addCopiedPieces(begin, end);
    }
  }

  void addCopiedPieces(uint64_t begin, uint64_t end) {
    Context& context = slot_->context();
    if (end - begin > RegisterBytes)
      return result_.pieces.push_back({begin, end, context.arrayType(context.intType(8), end - begin)});
    while (begin < end) {
      Type* type = leafAt(slot_->sourceType(), begin);
      const uint64_t size = alignmentAt(std::bit_floor(end - begin), begin);
      if (!type || type->storeSize() != size) type = context.intType(8 * size);
      result_.pieces.push_back({begin, begin + size, type});
      begin += size;
    }
  }

  void checkFit() {
    if (result_.pieces.size() > MostPieces) return refuse(slot_, "it would fall into too many pieces");
    const bool canConvert = canReinterpret(slot_->context(), vocabulary_);
    for (const Slice& slice : result_.slices) {
      for (const Piece& piece : result_.piecesOf(slice)) {
        const Type* type = slice.isTransfer() ? piece.type : slice.instruction->accessType();
        const bool isExact = slice.begin == piece.begin && slice.end == piece.end && type == piece.type;
        const bool fillsWithOnes = slice.kind == Slice::Kind::Fill && slice.instruction->is(Opcode::Call) &&
                                   !isZero(slice.instruction->argument(1));
        bool fits = isExact || (canConvert && isReinterpretable(type) && isReinterpretable(piece.type));
        if (slice.isTransfer())
          fits = type->isArray() ? slice.instruction->is(Opcode::Call)
                                 : isReinterpretable(type) &&
                                       !(fillsWithOnes && (type->isPointer() || type->storeSize() > 16));
        if (!fits) return refuse(slice.instruction, "it is accessed as types that do not convert");
      }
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

Partition partition(Instruction* slot, const Vocabulary& vocabulary, bool& changed) {
  return Partitioner(slot, vocabulary).run(changed);
}

} // namespace miniopt
