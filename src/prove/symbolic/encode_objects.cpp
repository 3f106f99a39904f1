// How objects come and go, and who can reach them.
#include "prove/symbolic/encoder.h"

#include "analysis/pointer_uses.h"
#include "printer/printer.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

// A load at an unknown place chooses among all scalars of a constant. A larger one counts as unknown.
constexpr size_t LargestKnownConstant = 512;

size_t scalarsWrittenFor(const Constant* constant) {
  if (constant->isZero() || constant->isUndefOrPoison()) return 1;
  if (const CompoundKey* bytes = keyOf(constant, ValueKind::Bytes)) return bytes->text.size();
  size_t count = 1;
  for (const Constant* part : constant->parts()) count += scalarsWrittenFor(part);
  return count;
}

bool mayEscape(const LocalValue* local) {
  return !acceptsEveryUse(local, [](PointerUse use) {
    return use.isStep() || use.isAccess() || use.marksLifetime() || Transfer::of(use.user());
  });
}

bool mayBeMergedAnew(const Object& global) {
  return global.globalOf(Side::Original)->unnamedAddress == UnnamedAddress::No &&
         global.globalOf(Side::Changed)->unnamedAddress != UnnamedAddress::No;
}

} // namespace

size_t Encoder::cellsFor(const void* owner, const void* within, size_t count) {
  const auto [entry, isNew] = cellIndices_.try_emplace({owner, within}, cellCount_);
  if (isNew) cellCount_ += count;
  if (state_.cells.size() < entry->second + count) state_.cells.resize(entry->second + count);
  return entry->second;
}

/// False for a local that this side, or this path, does not have.
Term Encoder::flagOf(const Object& object, size_t which) const {
  const auto entry = cellIndices_.find(std::pair<const void*, const void*>(&object, nullptr));
  const bool exists = entry != cellIndices_.end() && entry->second < state_.cells.size() &&
                      state_.cells[entry->second].exists();
  return exists ? isSet(state_.cells[entry->second + which].bits) : terms_.truth(false);
}

void Encoder::setFlag(const Object& object, size_t which, Term holds) {
  const size_t first = cellsFor(&object, nullptr, 2);
  if (!state_.cells[first].exists()) std::fill_n(&state_.cells[first], 2, plain(terms_.number(1, 0)));
  state_.cells[first + which] = plain(asBit(holds));
}

Contents& Encoder::regionOf(const Object& object) {
  const size_t region = objects_.indexOf(object) + 1;
  if (state_.regions.size() <= region) state_.regions.resize(region + 1);
  return state_.regions[region];
}

Contents Encoder::writeConstant(Contents before, Term address, const Constant* constant) {
  const Type* type = constant->type();
  if (!type->isAggregate()) return writeRow(before, address, encodeConstant(constant), type, 1);
  const Term size = like(address, type->storeSize());
  if (constant->isZero()) return histories_.fill(before, address, size, plain(terms_.number(8, 0)));
  if (constant->kind() == ValueKind::Undef) return histories_.fill(before, address, size, {});
  if (constant->kind() == ValueKind::Poison) return histories_.fill(before, address, size, poison(terms_, 8));
  for (uint64_t index = 0; index < type->memberCount(); ++index) {
    if (!constant->member(index)) throw Unsupported{fmt::format("the constant {}", dumpOperand(constant))};
    before =
        writeConstant(before, address + like(address, type->memberOffset(index)), constant->member(index));
  }
  return before;
}

Contents Encoder::initialContentsOf(const Object& global) {
  const auto* variable = global.globalOf(side_)->as<Variable>();
  const Constant* initializer = variable && variable->isConstant ? variable->definiteInitializer() : nullptr;
  const size_t region = objects_.indexOf(global) + 1;
  if (!initializer) return histories_.initial("contents of " + global.name, region);
  if (scalarsWrittenFor(initializer) > LargestKnownConstant)
    return histories_.initial(fmt::format("contents of {} = {}", global.name, dumpOperand(initializer)),
                              region);
  // The loader fills the padding with zeros.
  const Term base = objects_.pointerTo(global).bits;
  const Contents zeros =
      histories_.fill(histories_.undef(), base, like(base, *global.size), plain(terms_.number(8, 0)));
  return writeConstant(zeros, base, initializer);
}

const Object& Encoder::addLocal(const void* site, Object local) {
  const Term size = local.sizeTerm;
  if (size->isConstant()) local.size = size->value.low64();
  // One round of a loop stands for all, and cannot tell their objects apart.
  if (setting_.invariants && (active_->isInLoop || !local.size)) throw Unsupported{"an allocation in a loop"};
  const Object*& object = locals_[std::pair(site, &active_->frame)];
  if (!object || !setting_.invariants) object = &objects_.addLocal(std::move(local), side_);
  if (object->sizeTerm != size) throw Unsupported{"an allocation whose size depends on a loop"};

  // No object is larger than half the address space.
  const Term isPossible = state_.reach && !isNegative(size);
  objects_.assume(implies(isPossible, equal(objects_.sizeOf(objects_.numberOf(*object)), size)));
  regionOf(*object) = histories_.undef();
  setFlag(*object, IsAliveFlag, terms_.truth(true));
  return *object;
}

const Object& Encoder::addToStack(const Value* site, Term size, uint64_t alignment, const Type* type) {
  const auto* local = site->as<LocalValue>();
  const bool isScalar = type->isInteger() || type->isFloat() || type->isPointer();
  const bool lasts =
      !active_->frame.caller() && (site->is<Argument>() || !startsDead(site->as<Instruction>()));
  const Object& object =
      addLocal(site, {.kind = Object::Kind::Stack,
                      .name = std::string(local->name()),
                      .alignment = alignment,
                      .scalarType = isScalar && size == like(size, type->allocSize()) ? type : nullptr,
                      .hasOwnAddress = lasts && size->isConstant(),
                      .sizeTerm = size,
                      .mayEscape = mayEscape(local)});
  active_->stack.push_back(&object);
  return object;
}

void Encoder::encodeAlloca(const Instruction* slot) {
  const Type* type = slot->sourceType();
  if (type->isScalable()) throw Unsupported{"a scalable vector"};
  if (active_->frame.isRegister(slot)) {
    // The last cell says whether it is alive.
    Row cells = undefOf(type);
    const bool isDead = startsDead(slot);
    for (Scalar& cell : cells) cell.isPoison = terms_.truth(isDead);
    cells.push_back(plain(terms_.number(1, isDead ? 0 : 1)));
    const size_t first = cellsFor(slot, &active_->frame, cells.size());
    std::ranges::copy(cells, &state_.cells[first]);
    return;
  }
  Term size = terms_.number(widthOf(slot->type()), type->allocSize());
  if (slot->operandCount() != 0) {
    const Term given = decisive(scalarOf(slot->operand(0))).bits;
    const Term count = zeroExtend(given, size->width);
    // Such an alloca overflows the stack.
    undefinedIf(!equal(zeroExtend(count, given->width), given) || wraps(Opcode::Mul, count, size, false) ||
                isNegative(count * size));
    size = count * size;
  }
  const Object& object =
      addToStack(slot, size, slot->alignment() != 0 ? slot->alignment() : type->alignment(), type);
  if (startsDead(slot))
    setLifetime(object, false);
  else
    noteBirth(object);
  active_->values[slot] = {objects_.pointerTo(object)};
}

void Encoder::noteBirth(const Object& local) {
  if (local.kind == Object::Kind::Stack && !local.mayEscape) return;
  View view = viewOf([&](const Object*) { return terms_.truth(true); });
  trace_.births[objects_.indexOf(local) + 1].push_back(
      {state_.reach, std::move(view.isAlive), state_.cells[LastFreeing].bits});
}

/// A load from a dead local gives poison.
void Encoder::setLifetime(const Object& object, bool isAlive) {
  const Term base = objects_.pointerTo(object).bits;
  setFlag(object, IsAliveFlag, terms_.truth(isAlive));
  regionOf(object) = histories_.undef();
  if (isAlive)
    noteBirth(object);
  else
    regionOf(object) = histories_.fill(histories_.undef(), base, object.sizeTerm, poison(terms_, 8));
}

void Encoder::encodeLifetimeMarker(const Instruction* call) {
  const bool starts = builtinOf(call) == Builtin::LifetimeStart;
  const Value* operand = call->argument(call->argumentCount() - 1);
  if (active_->frame.isRegister(operand)) {
    const Row fresh = undefOf(operand->as<Instruction>()->sourceType());
    const size_t first = cellsFor(operand, &active_->frame, fresh.size() + 1);
    for (size_t index = 0; index < fresh.size(); ++index)
      state_.cells[first + index] = starts ? fresh[index] : poison(terms_, fresh[index].bits->width);
    state_.cells[first + fresh.size()] = plain(terms_.number(1, starts ? 1 : 0));
    return;
  }
  if (operand->kind() == ValueKind::Poison) return;
  const Scalar pointer = scalarOf(operand);
  const Object* object = objects_.find(pointer.object);
  if (!object || object->kind != Object::Kind::Stack || pointer.bits != objects_.pointerTo(*object).bits)
    throw Unsupported{"a lifetime marker on what may not be an alloca"};
  setLifetime(*object, starts);
}

Scalar Encoder::allocate(const Call& call, Term size, Term isTooLarge, FunctionRef<Contents(Term)> contents) {
  // The allocator has memory of its own.
  unconfirmedIf(terms_.truth(hasNewPromises_ && promises_.memory.inaccessible != effect::ReadWrite));
  isTooLarge = isTooLarge || isNegative(size);
  if (isTooLarge->isTrue()) return objects_.nullPointer();

  // Enough for any scalar, on every target.
  constexpr uint64_t HeapAlignment = 8;
  const Object& object =
      addLocal(call.instruction, {.kind = Object::Kind::Heap, .alignment = HeapAlignment, .sizeTerm = size});
  const Scalar pointer = objects_.pointerTo(object);
  regionOf(object) = contents(pointer.bits);
  noteBirth(object);
  // Whether it succeeds is the original's choice, which can be the new version's.
  const bool choosesSuccess = side_ == Side::Original && setting_.dropsAllocations;
  const Term fails = isTooLarge || (choosesSuccess ? terms_.truth(false)
                                                   : terms_.apply("fails", smt::Truth, {pointer.object}));
  return choose(fails, objects_.nullPointer(), pointer);
}

Scalar Encoder::encodeAllocation(const Call& call) {
  const Term count = zeroExtend(decisive(call.arguments[0][0]).bits, objects_.pointerBits());
  if (builtinOf(call.instruction) == Builtin::Malloc)
    return allocate(call, count, terms_.truth(false), [&](Term) { return histories_.undef(); });
  const Term each = zeroExtend(decisive(call.arguments[1][0]).bits, count->width);
  return allocate(call, count * each, wraps(Opcode::Mul, count, each, false), [&](Term address) {
    return histories_.fill(histories_.undef(), address, count * each, plain(terms_.number(8, 0)));
  });
}

/// Nothing if it may free memory of the caller's, or if the size may be 0, which libraries take differently.
std::optional<Row> Encoder::encodeReallocation(const Call& call) {
  const bool isOwn = !targetsOf(call.arguments[0][0].object).mayBeOutside;
  if (!isOwn || !equal(call.arguments[1][0].bits, 0)->isFalse()) return std::nullopt;
  const Scalar old = decisive(call.arguments[0][0]);
  const Term size = zeroExtend(decisive(call.arguments[1][0]).bits, objects_.pointerBits());
  const Term oldSize = objects_.sizeOf(old.object);
  const Term kept = smt::choose(unsignedLess(size, oldSize), size, oldSize);
  const Contents contents = contentsAt(old);
  const Scalar moved = allocate(call, size, terms_.truth(false), [&](Term address) {
    return histories_.copy(histories_.undef(), address, kept, contents, old.bits);
  });
  freeOwnObject(old, !equal(moved.bits, 0));
  return Row{moved};
}

void Encoder::freeOwnObject(const Scalar& pointer, Term happens) {
  Term isValid = equal(pointer.bits, 0);
  for (const Object* object : targetsOf(pointer.object).objects) {
    if (object->kind != Object::Kind::Heap) continue;
    const Term isMeant = equal(pointer.object, objects_.numberOf(*object)) &&
                         equal(pointer.bits, objects_.pointerTo(*object).bits);
    const Term wasAlive = flagOf(*object, IsAliveFlag);
    isValid = isValid || (isMeant && wasAlive);
    setFlag(*object, IsAliveFlag, wasAlive && !(isMeant && happens));
  }
  undefinedIf(!isValid);
}

/// The shape of the term tells. An object from before the call is narrow and extended, one that a callee
/// gives is an application, and one that changes in a loop is a variable.
Encoder::Targets Encoder::targetsOf(Term object) const {
  HashSet<const Object*> named;
  HashSet<Term> seen;
  bool mayBeOutside = false;
  bool mayHaveEscaped = false;
  bool mayBeAny = false;
  for (std::vector<Term> pending{object}; !pending.empty();) {
    const Term term = pending.back();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    if (term->is(smt::Op::Choose)) {
      pending.insert(pending.end(), {term->operands[1], term->operands[2]});
    } else if (term->isConstant()) {
      named.insert(objects_.find(term));
    } else {
      mayBeOutside = true;
      mayHaveEscaped |= term->is(smt::Op::Apply);
      mayBeAny |= !term->is(smt::Op::Apply) && !term->is(smt::Op::ZeroExtend);
    }
  }
  Targets targets{.objects = {}, .mayBeOutside = mayBeOutside};
  for (const Object& each : objects_.all()) {
    const size_t region = objects_.indexOf(each) + 1;
    if (region >= state_.regions.size() || !state_.regions[region]) continue;
    bool isReachable = mayBeOutside && !each.isLocal();
    if (each.isLocal())
      isReachable = mayBeAny || (mayHaveEscaped && !flagOf(each, HasEscapedFlag)->isFalse());
    if (isReachable || named.contains(&each)) targets.objects.push_back(&each);
  }
  return targets;
}

Term Encoder::isOutside(Term object, const Targets& targets) {
  Term outside = terms_.truth(targets.mayBeOutside);
  for (const Object* target : targets.objects)
    outside = outside && !equal(object, objects_.numberOf(*target));
  return outside;
}

/// A dead local may still be read.
Term Encoder::isAlive(Term object, bool forReading) {
  const Targets targets = targetsOf(object);
  Term alive = terms_.truth(true);
  if (targets.mayBeOutside) {
    const Term eventsSoFar = state_.cells[LastFreeing].bits;
    const Term eventsUntilFreed = terms_.apply("freed after", eventsSoFar->width, {object});
    alive = !isOutside(object, targets) || unsignedLess(eventsSoFar, eventsUntilFreed);
  }
  for (const Object* target : targets.objects) {
    const bool needsLife =
        target->kind == Object::Kind::Heap || (target->kind == Object::Kind::Stack && !forReading);
    if (needsLife)
      alive = alive && implies(equal(object, objects_.numberOf(*target)), flagOf(*target, IsAliveFlag));
  }
  return alive;
}

Term Encoder::isOwnLocal(Term object) const {
  Term isOwn = terms_.truth(false);
  for (const Object* local : active_->stack) isOwn = isOwn || equal(object, objects_.numberOf(*local));
  return isOwn;
}

void Encoder::exposeAddress(const Scalar& pointer) {
  const Targets targets = targetsOf(pointer.object);
  for (const Object* target : targets.objects) {
    if (target->isLocal())
      trace_.exposedLocals.insert(objects_.indexOf(*target) + 1);
    else if (!targets.mayBeOutside && mayBeMergedAnew(*target))
      unconfirmedIf(equal(pointer.object, objects_.numberOf(*target)));
  }
}

void Encoder::letEscape(const Scalar& pointer) {
  if (pointer.object->isZero()) return;
  // If the object is picked anew at each use, it may be any of them.
  const bool varies = (pointer.object->marks & mark::AnyPick) != 0;
  const Term isSeveral = terms_.truth(varies) || !equal(pointer.shade, 0);
  for (const Object* target : targetsOf(pointer.object).objects) {
    if (!target->isLocal()) continue;
    trace_.exposedLocals.insert(objects_.indexOf(*target) + 1);
    const Term isIt = varies ? isSeveral : isSeveral || equal(pointer.object, objects_.numberOf(*target));
    setFlag(*target, HasEscapedFlag, flagOf(*target, HasEscapedFlag) || isIt);
  }
}

/// The test is given null for the caller's memory.
View Encoder::viewOf(FunctionRef<Term(const Object*)> isVisible) {
  View view{state_.regions, {isVisible(nullptr)}, {terms_.truth(true)}};
  for (size_t region = 1; region < state_.regions.size(); ++region) {
    const Object& object = objects_.all()[region - 1];
    view.isVisible.push_back(state_.regions[region] ? isVisible(&object) : terms_.truth(false));
    view.isAlive.push_back(object.isLocal() ? flagOf(object, IsAliveFlag) : terms_.truth(true));
  }
  return view;
}

} // namespace miniopt::prove
