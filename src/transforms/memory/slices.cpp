#include "transforms/memory/slices.h"

#include "analysis/constant_memory.h"
#include "analysis/pointer_uses.h"

namespace miniopt {
namespace {

// One access becomes three instructions for each member.
constexpr uint64_t MostSplitMembers = 16;
// Each store of a slot's address in the slot itself is compared with all slices.
constexpr size_t MostOwnAddresses = 16;
// LLVM demands this width of an index into a struct.
constexpr unsigned MemberIndexBits = 32;

/// Whether `splitAccess` may take the type apart, down to its last member. Each member costs one of `budget`.
bool hasFewMembers(const Type* type, size_t& budget) {
  if (!type->isAggregate()) return true;
  if (type->memberCount() > MostSplitMembers || type->memberCount() > budget) return false;
  budget -= type->memberCount();
  for (uint64_t index = 0; index < type->memberCount(); ++index)
    if (!hasFewMembers(type->member(index), budget)) return false;
  return true;
}

Value* addressOfMember(IRBuilder& builder, const Instruction* access, unsigned member) {
  Type* index = builder.context().intType(MemberIndexBits);
  return builder.createGep(access->accessType(), {access->address(), makeZero(index), makeInt(index, member)},
                           flag::InBounds);
}

uint64_t alignmentOfMember(const Instruction* access, unsigned member) {
  return alignmentAt(alignmentOf(access), access->accessType()->memberOffset(member));
}

void splitLoad(Instruction* load) {
  IRBuilder builder(load);
  Type* type = load->accessType();
  Value* whole = poisonFor(type);
  for (unsigned member = 0; member < type->memberCount(); ++member) {
    Value* address = addressOfMember(builder, load, member);
    Value* part = builder.createLoad(type->member(member), address, alignmentOfMember(load, member));
    whole = builder.createInsertValue(whole, part, member);
  }
  load->replaceAndErase(whole);
}

void splitStore(Instruction* store) {
  IRBuilder builder(store);
  Value* whole = store->storedValue();
  for (unsigned member = 0; member < store->accessType()->memberCount(); ++member) {
    Value* address = addressOfMember(builder, store, member);
    Value* part = whole->is<Constant>() ? whole->as<Constant>()->member(member) : nullptr;
    if (!part) part = builder.createExtractValue(whole, member);
    builder.createStore(part, address, alignmentOfMember(store, member));
  }
  store->erase();
}

/// Gives a load or store of an aggregate one for each member instead.
void splitAccess(Instruction* access) {
  if (access->is(Opcode::Load))
    splitLoad(access);
  else
    splitStore(access);
}

std::string_view howAddressGetsAway(const Instruction* user) {
  if (user->isCall()) return "its address is passed to a call";
  if (user->is(Opcode::Store)) return "its address is stored";
  return "its address is used as a value";
}

class SliceFinder {
public:
  SliceFinder(Instruction* slot, const Vocabulary& vocabulary)
      : slot_(slot), vocabulary_(vocabulary), size_(allocatedType(slot)->allocSize()) {}

  SlotUses run() {
    collect();
    // A member may be an aggregate again.
    while (!result_.obstacle.exists() && !aggregateAccesses_.empty()) {
      for (Instruction* access : aggregateAccesses_) splitAccess(access);
      aggregateAccesses_.clear();
      result_ = {};
      collect();
    }
    return std::move(result_);
  }

  SlotUses look() {
    collect();
    if (!result_.obstacle.exists() && !aggregateAccesses_.empty())
      refuse(aggregateAccesses_.front(), "several of its members are accessed at once");
    return std::move(result_);
  }

private:
  void collect() {
    acceptsEveryUse(slot_, [&](PointerUse use) {
      noteUse(use);
      return !result_.obstacle.exists();
    });
    if (!result_.obstacle.exists()) dropStoresOfOwnAddress();
  }

  /// An object that points into itself gives nothing away, as long as no one reads that pointer.
  void dropStoresOfOwnAddress() {
    for (Instruction* store : std::exchange(storesOfOwnAddress_, {})) {
      const auto found = std::ranges::find(result_.slices, store, &Slice::instruction);
      const auto readsIt = [&](const Slice& slice) {
        return isAnyOf(slice.kind, Slice::Kind::Load, Slice::Kind::CopyOut) && slice.overlaps(*found);
      };
      if (!aggregateAccesses_.empty() || std::ranges::any_of(result_.slices, readsIt))
        return refuse(store, "its address is stored");
      result_.slices.erase(found);
      result_.leftovers.push_back(store);
    }
  }

  bool isStoredInItself(const Instruction* user) const {
    return user->is(Opcode::Store) && storesOfOwnAddress_.size() < MostOwnAddresses &&
           Address(user->address()).base == slot_;
  }

  void noteUse(PointerUse use) {
    Instruction* user = use.user();
    if (use.isStep()) return noteStep(user);
    const uint64_t offset = Address(use.use().get()).offset;
    if (use.isAccess()) return noteAccess(user, offset);
    if (use.marksLifetime()) return result_.leftovers.push_back(user);
    if (const std::optional<Transfer> transfer = Transfer::of(user))
      return noteTransfer(use, *transfer, offset);
    if (isStoredInItself(user)) return storesOfOwnAddress_.push_back(user);
    refuse(user, howAddressGetsAway(user));
  }

  void noteStep(Instruction* step) {
    const Address place(step);
    if (place.base != slot_ || place.termCount != 0) return refuse(step, "it is indexed by a variable");
    result_.leftovers.push_back(step);
  }

  void noteAccess(Instruction* access, uint64_t offset) {
    const Type* type = access->accessType();
    if (!access->isPlainAccess()) return refuse(access, "it has a volatile or atomic access");
    if (type->is(TypeKind::X86Amx)) return refuse(access, "it is accessed as a tile, which no slot may hold");
    if (!type->hasKnownSize()) return refuse(access, "the target, and so a size, is not known");
    if (type->isAggregate()) return noteAggregateAccess(access, offset);
    const Slice::Kind kind = access->is(Opcode::Load) ? Slice::Kind::Load : Slice::Kind::Store;
    addSlice(access, kind, offset, type->storeSize());
  }

  void noteAggregateAccess(Instruction* access, uint64_t offset) {
    const Type* type = access->accessType();
    // Lab frontends clear an array by storing `zeroinitializer`.
    if (access->is(Opcode::Store) && isZero(access->storedValue()))
      return addSlice(access, Slice::Kind::Fill, offset, type->storeSize());
    size_t budget = MostPieces;
    if (!hasFewMembers(type, budget) || !vocabulary_.allows(Opcode::InsertValue, Opcode::ExtractValue))
      return refuse(access, "a large part of it is accessed at once");
    aggregateAccesses_.push_back(access);
  }

  void noteTransfer(PointerUse use, const Transfer& transfer, uint64_t offset) {
    Instruction* call = transfer.call;
    const bool fillsWithVariable =
        transfer.isFill() && !intValue(transfer.source()) && !transfer.source()->isUndefOrPoison();
    if (!transfer.size || fillsWithVariable) return refuse(call, "a copy or fill of it is not constant");
    if (transfer.isFill()) return addSlice(call, Slice::Kind::Fill, offset, *transfer.size);

    if (Address(transfer.destination()).base == Address(transfer.source()).base)
      return refuse(call, "it is copied onto itself");
    if (vocabulary_.isRestricted())
      return refuse(call, "splitting a copy needs instructions outside the subset");
    const Slice::Kind kind = use.isTransferDestination() ? Slice::Kind::CopyIn : Slice::Kind::CopyOut;
    addSlice(call, kind, offset, *transfer.size);
  }

  void addSlice(Instruction* user, Slice::Kind kind, uint64_t offset, uint64_t size) {
    if (offset > size_ || size > size_ - offset) return refuse(user, "an access reaches outside it");
    result_.slices.push_back({{offset, offset + size}, user, kind});
  }

  void refuse(const Instruction* user, std::string_view reason) { result_.obstacle = {user, reason}; }

  Instruction* slot_;
  const Vocabulary& vocabulary_;
  uint64_t size_;
  SlotUses result_;
  std::vector<Instruction*> aggregateAccesses_;
  std::vector<Instruction*> storesOfOwnAddress_;
};

} // namespace

SlotUses findSlices(Instruction* slot, const Vocabulary& vocabulary) {
  return SliceFinder(slot, vocabulary).run();
}

SlotUses lookAtSlices(Instruction* slot, const Vocabulary& vocabulary) {
  return SliceFinder(slot, vocabulary).look();
}

} // namespace miniopt
