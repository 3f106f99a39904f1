#include "transforms/vector/vector_memory.h"

#include "ir/context.h"
#include "support/check.h"
#include "transforms/vector/guarded_store.h"

#include <algorithm>
#include <climits>

namespace miniopt {
namespace {

using Form = VectorAccess::Form;

Value* addBytes(IRBuilder& builder, Value* address, Value* bytes) {
  return isZero(bytes) ? address : builder.createGep(builder.context().intType(CHAR_BIT), {address, bytes});
}

/// A store that blends, and a group, touch bytes of which the original's type says nothing.
Instruction* withTypeOf(const VectorAccess& access, Instruction* made) {
  if (!access.blends && access.form != Form::Interleaved)
    made->setAttachment("tbaa", access.instruction->attachment("tbaa"));
  return made;
}

} // namespace

Type* AccessWriter::vectorOf(const VectorAccess& access, unsigned lanes) const {
  return body_.context().vectorType(access.instruction->accessType(), lanes);
}

/// The address in the first round; or with an index of 0, if it is gathered.
Value* AccessWriter::startOf(const VectorAccess& access) {
  Value*& start = starts_[&access];
  if (start) return start;
  const Polynomial formula =
      access.path ? freezer_.freeze(*access.path).start : access.address.without(access.index);
  start = Expander(before_).write(formula, access.instruction->address()->type());
  return start;
}

Value* AccessWriter::createCursor(const VectorAccess& access) {
  Type* type = access.instruction->accessType();
  Value* round = body_.createResize(round_, indexTypeOf(access.instruction->address()));
  Value* start = startOf(access);
  if (access.stride() == static_cast<int64_t>(type->allocSize()))
    return body_.createGep(type, {start, round});
  return addBytes(body_, start, body_.createBinary(Opcode::Mul, round, steps_.at(&access)));
}

/// Accesses that lie a constant apart share a cursor, and so a register.
Value* AccessWriter::addressIn(unsigned round, const VectorAccess& access, int64_t extraBytes) {
  const Value* pointer = access.instruction->address();
  Type* indexType = indexTypeOf(pointer);
  Value*& step = steps_[&access];
  if (!step) step = Expander(before_).write(freezer_.freeze(access.path.value()).step, indexType);

  auto cursor = std::ranges::find_if(cursors_, [&](const Cursor& known) {
    const std::optional<int64_t> gap = (access.address - known.formula).constant();
    return gap && isNear(gap.value(), pointer);
  });
  if (cursor == cursors_.end()) cursor = cursors_.insert(cursor, {access.address, createCursor(access)});
  const int64_t gap = (access.address - cursor->formula).constant().value() + extraBytes;
  Value* bytes = makeInt(indexType, gap);
  if (round != 0) {
    Value* moved = before_.createBinary(Opcode::Mul, step, makeInt(indexType, round));
    bytes = gap == 0 ? moved : before_.createBinary(Opcode::Add, moved, bytes);
  }
  return addBytes(body_, cursor->address, bytes);
}

Value* AccessWriter::loadAt(Value* address, const VectorAccess& access, Type* type) {
  return withTypeOf(access, body_.createLoad(type, address, access.alignment));
}

Instruction* AccessWriter::storeAt(Value* address, const VectorAccess& access, Value* value) {
  loadedGroups_.clear();
  return withTypeOf(access, body_.createStore(value, address, access.alignment));
}

Value* AccessWriter::reversed(Value* vector) {
  return createShuffle(body_, vector, plan_.lanes, [&](unsigned lane) { return plan_.lanes - 1 - lane; });
}

Value* AccessWriter::load(const VectorAccess& access, unsigned part, Value* indices) {
  Type* type = access.instruction->accessType();
  const unsigned first = part * plan_.lanes;
  const unsigned last = first + plan_.lanes - 1;
  switch (access.form) {
  case Form::Consecutive: return loadAt(addressIn(first, access), access, vectorOf(access, plan_.lanes));
  case Form::Reversed:
    return reversed(loadAt(addressIn(last, access), access, vectorOf(access, plan_.lanes)));
  case Form::Uniform:
    return createSplat(before_,
                       withTypeOf(access, before_.createLoad(type, startOf(access), access.alignment)),
                       plan_.lanes);
  case Form::Interleaved: return loadInterleaved(access, part);
  case Form::Gathered: return gather(access, indices);
  case Form::Strided: break;
  }
  SmallVector<Value*> loaded;
  for (unsigned round = first; round <= last; ++round)
    loaded.push_back(loadAt(addressIn(round, access), access, type));
  return createVector(body_, loaded);
}

Value* AccessWriter::gather(const VectorAccess& access, Value* indices) {
  Type* indexType = indexTypeOf(access.instruction->address());
  Constant* scale = makeInt(indexType, access.address.coefficientOf(access.index).constant().value());
  SmallVector<Value*> loaded;
  for (unsigned lane = 0; lane < plan_.lanes; ++lane) {
    Value* index = body_.createResize(extractLane(body_, indices, lane), indexType,
                                      access.index.kind == Factor::Kind::Signed);
    Value* offset = body_.createBinary(Opcode::Mul, index, scale);
    Value* address = addBytes(body_, startOf(access), offset);
    loaded.push_back(loadAt(address, access, access.instruction->accessType()));
  }
  return createVector(body_, loaded);
}

/// A group that ends with a gap must not read beyond its last element. It is loaded in two halves, of which
/// the second starts that much earlier.
Value* AccessWriter::loadInterleaved(const VectorAccess& access, unsigned part) {
  const VectorAccess& leader = plan_.accesses[access.leader];
  const unsigned step = access.elementsPerRound();
  const unsigned endGap = step - access.groupSpan;
  const unsigned length = endGap == 0 ? step * plan_.lanes : step * plan_.lanes / 2;
  auto& [low, high] = loadedGroups_[{access.leader, part}];
  if (!low) {
    Type* type = vectorOf(access, length);
    low = loadAt(addressIn(part * plan_.lanes, leader), leader, type);
    const int64_t offset = (length - endGap) * access.size();
    high = endGap == 0 ? static_cast<Value*>(poisonFor(type))
                       : body_.createLoad(type, addressIn(part * plan_.lanes, leader, offset),
                                          alignmentAt(leader.alignment, offset));
  }
  return createShuffle(body_, low, high, plan_.lanes, [&](unsigned lane) {
    const unsigned element = lane * step + access.member;
    return element < length ? element : element + endGap;
  });
}

void AccessWriter::store(const VectorAccess& access, unsigned part, Value* vector, Value* mask) {
  const unsigned first = part * plan_.lanes;
  if (access.blends) vector = body_.createSelect(mask, vector, load(access, part));
  if (access.form == Form::Consecutive) {
    Instruction* made = storeAt(addressIn(first, access), access, vector);
    if (access.isGuarded) guardedStores_.emplace_back(made, mask);
  } else if (access.form == Form::Reversed) {
    Value* turned = reversed(vector);
    storeAt(addressIn(first + plan_.lanes - 1, access), access, turned);
  } else if (access.form == Form::Interleaved) {
    storeInterleaved(access, part, vector);
  } else {
    for (unsigned lane = 0; lane < plan_.lanes; ++lane) {
      Value* scalar = extractLane(body_, vector, lane);
      storeAt(addressIn(first + lane, access), access, scalar);
    }
  }
}

void AccessWriter::storeInterleaved(const VectorAccess& access, unsigned part, Value* vector) {
  Parts& members = waitingStores_[{access.leader, part}];
  members.resize(access.elementsPerRound());
  members[access.member] = vector;
  if (std::ranges::count(members, nullptr) != 0) return;
  const VectorAccess& leader = plan_.accesses[access.leader];
  Value* woven = createInterleaved(body_, members);
  storeAt(addressIn(part * plan_.lanes, leader), leader, woven);
}

void AccessWriter::storeOnce(const VectorAccess& access, IRBuilder& after, Value* scalar) {
  MINIOPT_CHECK(access.form == Form::Uniform);
  withTypeOf(access, after.createStore(scalar, startOf(access), access.alignment));
}

void AccessWriter::writeGuards() const {
  for (const auto& [store, mask] : guardedStores_) guardStore(store, mask);
}

} // namespace miniopt
