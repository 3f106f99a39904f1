// Takes structs and arrays that are SSA values apart, so that other passes see their members.
//
//   %pair = phi { i64, i1 } [ %built, %a ], [ zeroinitializer, %b ]
//   %x = extractvalue { i64, i1 } %pair, 0   =>   %x = phi i64 [ %member, %a ], [ 0, %b ]
//
// An `extractvalue` moves up through inserts, phis and selects, and into a load. A store becomes one store
// for each member. The one move the other way is for an exception that is taken apart only to be thrown on.
#include "analysis/address.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// Beyond this, a chain of inserts is building a large aggregate, and searching it each time would be
// quadratic.
constexpr unsigned LongestInsertChain = 32;
// Likewise for the users of an aggregate, and the entries of a phi.
constexpr unsigned MostUsers = 32;
constexpr unsigned MostEntries = 64;
// The descriptor of a Fortran array of rank 4 has 21 members.
constexpr unsigned MostStoredMembers = 24;
// In bytes. It keeps the indices of a `getelementptr` small and positive.
constexpr uint64_t LargestSplit = 4096;
// Cleanups nest, and each level may have many entries.
constexpr unsigned DeepestCleanup = 4;

/// The constant indices that lead to a member.
using Path = SmallVector<Value*>;

Path pathOf(const Instruction* instruction) {
  const OperandRange<Value> indices = instruction->operands(instruction->is(Opcode::InsertValue) ? 2 : 1);
  return {indices.begin(), indices.end()};
}

Value* extractAt(Instruction* position, Value* whole, std::span<Value* const> path) {
  if (path.empty()) return whole;
  Type* type = whole->spelledType();
  for (const Value* index : path) type = type->spelledMember(intValue(index)->low64());
  Path operands{whole};
  operands.insert(operands.end(), path.begin(), path.end());
  return IRBuilder(position).insert(
      position->function()->createInstruction(Opcode::ExtractValue, type, operands));
}

/// Where a member comes from: `path` within `whole`.
struct Origin {
  Value* whole;
  Path path;
};

/// Steps over the inserts that write elsewhere, and into one that writes the member or what holds it.
Origin traceInserts(const Origin& start) {
  Origin origin = start;
  for (unsigned length = 0; length < LongestInsertChain; ++length) {
    const Instruction* insert = origin.whole->as(Opcode::InsertValue);
    if (!insert || origin.path.empty()) return origin;
    const Path written = pathOf(insert);
    const auto [inWritten, inWanted] = std::ranges::mismatch(written, origin.path);
    if (inWritten == written.end())
      origin = {insert->operand(1), Path(inWanted, origin.path.end())};
    else if (inWanted == origin.path.end())
      return origin; // It writes only a part.
    else
      origin.whole = insert->operand(0);
  }
  return start;
}

/// The member takes no instruction to get.
bool isAtHand(const Origin& origin) { return origin.path.empty() || origin.whole->is<Constant>(); }

bool isOnlyTakenApart(const Instruction* whole) {
  unsigned count = 0;
  return std::ranges::all_of(whole->users(), [&](const Instruction* user) {
    return user->is(Opcode::ExtractValue) && ++count <= MostUsers;
  });
}

Value* extractFromArms(Instruction* extract, const Instruction* select) {
  const Origin ifTrue = traceInserts({select->operand(1), pathOf(extract)});
  const Origin ifFalse = traceInserts({select->operand(2), pathOf(extract)});
  if ((!isAtHand(ifTrue) && !isAtHand(ifFalse)) || !isOnlyTakenApart(select)) return nullptr;
  Value* first = extractAt(extract, ifTrue.whole, ifTrue.path);
  Value* second = extractAt(extract, ifFalse.whole, ifFalse.path);
  return IRBuilder(extract).createSelect(select->condition(), first, second);
}

/// Something can be put before the terminator that uses the value. An invoke's result exists only after it.
bool canExtractAtEnd(const Block* source, const Value* value) {
  return value != source->terminator() && !source->terminator()->is(Opcode::CatchSwitch);
}

Value* extractFromEntries(Instruction* extract, Instruction* phi) {
  if (phi->operandCount() > MostEntries) return nullptr;
  SmallVector<Origin, 4> origins;
  for (unsigned index = 0; index < phi->operandCount(); ++index) {
    origins.push_back(traceInserts({phi->operand(index), pathOf(extract)}));
    if (!origins.back().path.empty() && !canExtractAtEnd(phi->incomingBlock(index), origins.back().whole))
      return nullptr;
  }
  // An extract that goes on into an entry must end the phi, or it could be carried round a loop for ever.
  const bool pays = std::ranges::all_of(origins, isAtHand) ||
                    (std::ranges::any_of(origins, isAtHand) && isOnlyTakenApart(phi));
  if (!pays) return nullptr;
  Instruction* members = IRBuilder(phi).createPhi(extract->spelledType(), phi->operandCount());
  for (unsigned index = 0; index < phi->operandCount(); ++index) {
    Block* source = phi->incomingBlock(index);
    // Two edges from one block must bring one value.
    const unsigned first = phi->incomingIndex(source);
    const Origin& origin = origins[index];
    members->addIncoming(first < index ? members->operand(first)
                                       : extractAt(source->terminator(), origin.whole, origin.path),
                         source);
  }
  return members;
}

bool isSplittable(const Instruction* access) {
  const Type* type = access->accessType();
  return access->isPlainAccess() && type->isAggregate() && type->hasKnownSize() &&
         type->storeSize() <= LargestSplit;
}

struct MemberAccess {
  Value* address;
  uint64_t alignment;
};

/// The access of the whole shows that the member is in bounds.
MemberAccess reachMember(Instruction* access, Type* whole, const Path& path) {
  uint64_t offset = 0;
  const Type* type = whole;
  for (const Value* index : path) {
    offset += type->memberOffset(intValue(index)->low64());
    type = type->member(intValue(index)->low64());
  }
  Path operands{access->address(), makeZero(path[0]->type())};
  operands.insert(operands.end(), path.begin(), path.end());
  return {IRBuilder(access).createGep(whole, operands, flag::InBounds),
          alignmentAt(alignmentOf(access), offset)};
}

void copyScopes(Instruction* part, const Instruction* whole) {
  for (const std::string_view name : {"alias.scope", "noalias"})
    if (const MetadataNode* scopes = whole->attachment(name)) part->setAttachment(name, scopes);
}

Value* loadMember(const Instruction* extract, Instruction* load) {
  if (!isSplittable(load) || !isOnlyTakenApart(load)) return nullptr;
  const auto [address, alignment] = reachMember(load, load->spelledType(), pathOf(extract));
  Instruction* member = IRBuilder(load).createLoad(extract->spelledType(), address, alignment);
  copyScopes(member, load);
  return member;
}

/// Adds the paths to the scalars in the type. False if they are too many, or leave padding, which the store
/// of the whole would make undef.
bool findLeaves(const Type* type, Path& path, std::vector<Path>& leaves) {
  if (!type->isAggregate()) {
    leaves.push_back(path);
    return leaves.size() <= MostStoredMembers;
  }
  uint64_t filled = 0;
  for (uint64_t index = 0; index < type->memberCount(); ++index) {
    path.push_back(makeInt(type->context().intType(32), index));
    if (!findLeaves(type->member(index), path, leaves)) return false;
    path.pop_back();
    filled += type->member(index)->storeSize();
  }
  return filled != 0 && filled == type->storeSize();
}

/// The pair whose two members these are, or null.
Value* pairOf(const Value* first, const Value* second, const Type* type) {
  const auto sourceOf = [&](const Value* member, unsigned index) -> Value* {
    const Instruction* extract = member->as(Opcode::ExtractValue);
    // With more indices, it would not have the type of the member that its first index names.
    const bool fits = extract && extract->operand(0)->type() == type;
    return fits && intValue(extract->operand(1))->low64() == index ? extract->operand(0) : nullptr;
  };
  return sourceOf(first, 0) == sourceOf(second, 1) ? sourceOf(first, 0) : nullptr;
}

/// Whether the two are the members of one pair, or phis that always bring such members.
bool comeInPairs(const Value* first, const Value* second, const Type* type, unsigned depth) {
  if (pairOf(first, second, type)) return true;
  const Instruction* firsts = first->as(Opcode::Phi);
  const Instruction* seconds = second->as(Opcode::Phi);
  if (!firsts || !seconds || firsts->block() != seconds->block() || depth == DeepestCleanup) return false;
  if (!firsts->hasOneUse() || !seconds->hasOneUse() || firsts->operandCount() > MostEntries) return false;
  for (unsigned index = 0; index < firsts->operandCount(); ++index)
    if (!comeInPairs(firsts->operand(index), seconds->incomingValue(firsts->incomingBlock(index)), type,
                     depth + 1))
      return false;
  return true;
}

Value* buildPhiOfPairs(Value* first, Value* second, Type* type) {
  if (Value* pair = pairOf(first, second, type->bare())) return pair;
  auto* firsts = first->as<Instruction>();
  Instruction* pairs = IRBuilder(firsts).createPhi(type, firsts->operandCount());
  for (unsigned index = 0; index < firsts->operandCount(); ++index) {
    Block* source = firsts->incomingBlock(index);
    Value* other = second->as<Instruction>()->incomingValue(source);
    pairs->addIncoming(buildPhiOfPairs(firsts->operand(index), other, type), source);
  }
  return pairs;
}

} // namespace

Value* combineExtractValue(Instruction* extract, FunctionContext&) {
  auto* whole = extract->operand(0)->as<Instruction>();
  if (!whole) return nullptr;
  switch (whole->opcode()) {
  case Opcode::ExtractValue: {
    Path path = pathOf(whole);
    for (Value* index : extract->operands(1)) path.push_back(index);
    return extractAt(extract, whole->operand(0), path);
  }
  case Opcode::InsertValue: {
    const Origin origin = traceInserts({whole, pathOf(extract)});
    return origin.whole == whole ? nullptr : extractAt(extract, origin.whole, origin.path);
  }
  case Opcode::Select: return extractFromArms(extract, whole);
  case Opcode::Phi: return extractFromEntries(extract, whole);
  case Opcode::Load: return loadMember(extract, whole);
  default: return nullptr;
  }
}

Value* mergeRebuiltPairs(Instruction* insert, FunctionContext&) {
  const Type* type = insert->type();
  if (!type->isStruct() || type->memberCount() != 2) return nullptr;
  Type* indexType = insert->operand(2)->type();
  const Origin first = traceInserts({insert, {makeInt(indexType, 0)}});
  const Origin second = traceInserts({insert, {makeInt(indexType, 1)}});
  if (!first.path.empty() || !second.path.empty() || !comeInPairs(first.whole, second.whole, type, 0))
    return nullptr;
  return buildPhiOfPairs(first.whole, second.whole, insert->spelledType());
}

Value* storeMembers(Instruction* store, FunctionContext& context) {
  Value* whole = store->storedValue();
  // A load and a store are a copy, which sroa and memcpyopt know as one.
  if (!isSplittable(store) || whole->is(Opcode::Load) || whole->isUndefOrPoison()) return nullptr;
  Path path;
  std::vector<Path> leaves;
  if (!findLeaves(whole->type(), path, leaves)) return nullptr;
  context.done(store, "the store of {} becomes one for each member", whole);
  for (const Path& leaf : leaves) {
    const auto [address, alignment] = reachMember(store, whole->spelledType(), leaf);
    copyScopes(IRBuilder(store).createStore(extractAt(store, whole, leaf), address, alignment), store);
  }
  store->erase();
  return store;
}

} // namespace miniopt
