// Whether two accesses can touch the same byte, and what a call may do to a place.
//
// 1. Two addresses with one base are compared by their offsets and sizes.
// 2. Others are traced to the objects that they may point into, which may all be distinct.
// 3. Where neither tells, the `!tbaa` types may.
//
// A call reaches a place through its arguments, or because other code can know the object by then.
#include "analysis/alias.h"

#include "analysis/aligned_allocation.h"
#include "analysis/call_graph.h"
#include "analysis/loops.h"
#include "analysis/pointer_uses.h"
#include "analysis/type_alias.h"
#include "ir/effects.h"
#include "ir/facts.h"
#include "ir/math_library.h"
#include "ir/module.h"

#include <algorithm>

namespace miniopt {
namespace {

using effect::ReadWrite;
using Rounds = AliasAnalysis::Rounds;

// A pointer that is merged from more than this many others is as good as unknown.
constexpr size_t MostMerged = 12;
// No target has pointers of fewer than 16 bits, so no offset wraps sooner.
constexpr uint64_t SmallestAddressSpace = uint64_t{1} << 16;

bool isIdentified(const Value* object) {
  return isFreshObject(object) || object->is<Variable>() || object->is<Function>();
}

/// It can hold the address of a local object only if that has escaped.
bool comesFromOutside(const Value* object) {
  if (object->is<Constant>() || object->is<Argument>()) return true;
  return object->isAnyOf(Opcode::Load, Opcode::Call, Opcode::Invoke, Opcode::IntToPtr, Opcode::ExtractValue);
}

/// Where a pointer that comes from outside enters the function. Null if that is not known.
const Instruction* arrivalOf(const Value* pointer) {
  if (const Instruction* part = pointer->as(Opcode::ExtractValue)) pointer = part->operand(0);
  return pointer->isAnyOf(Opcode::Load, Opcode::Call, Opcode::Invoke) ? pointer->as<Instruction>() : nullptr;
}

/// All that anything may do to the location while the function runs.
Effects possibleAt(const Location& location) {
  const Value* base = location.address.base;
  const auto* parameter = base->as<Argument>();
  const bool isLentForReading =
      parameter && parameter->attributes().has(Attr::ReadOnly) && isFreshObject(base);
  // A phi may have been translated to memory that comes into being here, and has to be written once.
  const bool isInvariant = location.isInvariant && !isFreshObject(base);
  return isLentForReading || isConstantMemory(base) || isInvariant ? effect::Reads : ReadWrite;
}

/// `errno` is an int that the C library owns. On bare metal it may be a plain variable.
bool mayBeErrno(const Value* object, const Location& location) {
  if (location.size != Location::AnySize && location.size > sizeof(int32_t)) return false;
  const auto* variable = object->as<Variable>();
  return !variable || variable->isDeclaration() || variable->name() == "errno";
}

bool isMerge(const Value* pointer) { return pointer->isAnyOf(Opcode::Phi, Opcode::Select); }

Objects findMergedObjects(Value* merge) {
  SmallVector<const Value*, 2> objects;
  SmallVector<Value*, MostMerged> seen{merge};
  for (size_t next = 0; next < seen.size(); ++next) {
    if (!isMerge(seen[next])) {
      objects.push_back(seen[next]);
      continue;
    }
    const unsigned firstPointer = seen[next]->is(Opcode::Select) ? 1 : 0;
    for (Value* operand : seen[next]->as<Instruction>()->operands(firstPointer)) {
      const std::optional<Value*> inner = underlyingObject(operand);
      if (!inner) return Objects::unknown();
      if (std::ranges::count(seen, *inner) == 0) seen.push_back(*inner);
      if (seen.size() > MostMerged) return Objects::unknown();
    }
  }
  return Objects(objects);
}

bool typesTellApart(const Location& first, const Location& second) {
  return (first.isOnlyRead || second.isOnlyRead) && !typesMayAlias(first.typeTag, second.typeTag);
}

/// Whether two accesses can overlap if their distance is known only up to multiples of `period`.
bool overlapsModulo(const Location& first, const Location& second, uint64_t period) {
  const uint64_t gap = (static_cast<uint64_t>(second.address.offset) - first.address.offset) % period;
  return gap < first.size || period - gap < second.size;
}

/// For two addresses with one base.
bool mayOverlap(const Location& first, const Location& second, bool termsCancel) {
  if (first.size == Location::AnySize || second.size == Location::AnySize) return true;
  const bool mayHaveDistance = termsCancel || first.address.termCount == 0;
  const std::optional<int64_t> distance =
      mayHaveDistance ? second.address.distanceFrom(first.address) : std::nullopt;
  if (distance) {
    // Without a layout, nothing says how soon an offset wraps.
    if (!first.address.base->context().layout().isKnown())
      return overlapsModulo(first, second, SmallestAddressSpace);
    return *distance >= 0 ? static_cast<uint64_t>(*distance) < first.size
                          : -static_cast<uint64_t>(*distance) < second.size;
  }
  // The indices move the two apart in multiples of some power of two, even if they wrap.
  uint64_t scales = SmallestAddressSpace;
  for (const Address* address : {&first.address, &second.address})
    for (const Address::Term& term : address->terms()) scales |= term.scale;
  const uint64_t lowestBit = scales & -scales;
  return overlapsModulo(first, second, lowestBit);
}

/// It has one value in all rounds of `scope`, or without a scope, in the whole run of the function.
bool isFixedIn(const Loop* scope, const Value* value) {
  const auto* instruction = value->as<Instruction>();
  if (!instruction) return true;
  return scope ? scope->isInvariant(value) : instruction->block()->isEntry();
}

bool mayAliasWithOneBase(const Location& first, const Location& second, Rounds rounds, const Loop* scope) {
  const auto isFixed = [&](const Value* value) { return isFixedIn(scope, value); };
  // Offsets say something only if the base has one value at both accesses.
  if (rounds == Rounds::Same || isFixed(first.address.base)) {
    const bool termsCancel =
        rounds == Rounds::Same || std::ranges::all_of(first.address.terms(), isFixed, &Address::Term::index);
    if (!mayOverlap(first, second, termsCancel)) return false;
    // Punning through a union at a known place works, whatever the types say.
    if (second.address.distanceFrom(first.address)) return true;
  }
  return !typesTellApart(first, second);
}

bool survivesStackRestore(const Value* object) {
  return isAlloca(object) ? outlivesStackRestore(object->as<Instruction>()) : isIdentified(object);
}

/// Adds to `access` what the call may do through its arguments, which is at most `possible`.
Effects addAccessThroughArguments(Effects access, Effects possible, const Instruction* call,
                                  const Location& location, Rounds rounds, AliasAnalysis& aliases) {
  for (unsigned index = 0; index < call->argumentCount() && (possible & ~access) != 0; ++index) {
    const Type* type = call->argument(index)->type();
    if (!type->scalar()->isPointer()) continue;
    const Effects through = accessThrough(call, index);
    const bool addsNothing = (through & ~access) == 0;
    if (addsNothing) continue;
    // The pointers in a vector are not traced.
    if (type->isVector() || aliases.mayAlias(Location::ofArgument(call, index), location, rounds))
      access |= through;
  }
  return access;
}

} // namespace

bool isFreshObject(const Value* object) {
  if (object->is(Opcode::Alloca)) return true;
  if (const auto* argument = object->as<Argument>()) {
    const AttributeSet attributes = argument->attributes();
    // `noalias` holds until the call returns, which a coroutine does when it first suspends.
    return attributes.has(Attr::ByVal) ||
           (attributes.has(Attr::NoAlias) && !isUnsplitCoroutine(*argument->function()));
  }
  if (const Instruction* load = object->as(Opcode::Load)) return fetchesAlignedAllocation(load);
  const auto* call = object->as<Instruction>();
  if (!call || !call->isCall()) return false;
  const Signature* callee = call->calleeSignature();
  if (call->signature().result.has(Attr::NoAlias)) return true;
  if (callee && callee->result.has(Attr::NoAlias)) return true;
  return isAnyOf(builtinOf(call), Builtin::Malloc, Builtin::Calloc);
}

bool isConstantMemory(const Value* object) {
  return object->is<Variable>() && object->as<Variable>()->isConstant;
}

bool mayCallBack(const Instruction* call) {
  const auto* callee = call->callee()->as<Function>();
  if (!callee || !callee->isDeclaration()) return true;
  return !call->context().facts().isClosed && !call->callHas(Attr::NoCallback) &&
         builtinOf(call) == Builtin::None;
}

bool mayLetModuleRun(const Instruction* call) {
  if (mayCallBack(call)) return true;
  // In a closed module there is no function that a thread could have been started on.
  return !call->context().facts().isClosed && !call->callHas(Attr::NoSync) &&
         builtinOf(call) == Builtin::None;
}

bool mayBeCaptured(const LocalValue* pointer) {
  const auto keepsItHere = [&](PointerUse use) {
    if (use.isAccess()) return !use.user()->hasFlag(flag::Volatile);
    if (use.isStep() || use.isMerge()) return true;
    // Comparing a parameter gives away bits of its address; a local's is of no use without provenance.
    if (use.user()->is(Opcode::ICmp)) return !pointer->is<Argument>();
    const std::optional<unsigned> argument = use.argumentIndex();
    return argument && keepsNoCopy(use.user(), *argument);
  };
  return !acceptsEveryUse(pointer, keepsItHere);
}

Location Location::of(const Instruction* access) {
  const Type* type = access->accessType();
  return {.address = Address(access->address()),
          .size = type->hasKnownSize() ? type->storeSize() : AnySize,
          .typeTag = access->attachment("tbaa"),
          .isOnlyRead = access->is(Opcode::Load)};
}

Location Location::promisedBy(const Instruction* access) {
  Location location = of(access);
  // Memory that comes into being here has to be written once.
  location.isInvariant =
      access->attachment("invariant.load") && !isCertainlyInto(access->address(), isFreshObject);
  return location;
}

Location Location::ofArgument(const Instruction* call, unsigned index) {
  const Integer* size = isMemoryTransfer(builtinOf(call)) ? intValue(call->argument(2)) : nullptr;
  const bool isKnown = size && size->activeBits() < Transfer::SizeBitsLimit;
  return {Address(call->argument(index)), isKnown ? size->low64() : AnySize};
}

std::optional<uint64_t> Location::offsetOf(const Location& inner) const {
  if (size == AnySize || inner.size == AnySize) return std::nullopt;
  const std::optional<int64_t> distance = inner.address.distanceFrom(address);
  const bool isInside = distance >= 0 && *distance + inner.size <= size;
  return isInside ? std::optional<uint64_t>(*distance) : std::nullopt;
}

bool AliasAnalysis::escapes(const Value* object) {
  const auto [entry, isNew] = escapes_.try_emplace(object);
  if (isNew) entry->second = mayBeCaptured(object->as<LocalValue>());
  return entry->second;
}

Objects AliasAnalysis::objectsOf(Value* pointer) {
  const std::optional<Value*> object = underlyingObject(pointer);
  if (!object) return Objects::unknown();
  if (!isMerge(*object)) return Objects({*object});
  auto entry = objects_.find(*object);
  if (entry == objects_.end()) entry = objects_.emplace(*object, findMergedObjects(*object)).first;
  // A pass may have replaced one of them by another name for the same memory.
  const auto isGone = [](const Value* one) {
    return one->is<Instruction>() && one->as<Instruction>()->isErased();
  };
  return entry->second.possiblyAny(isGone) ? Objects::unknown() : entry->second;
}

/// Whether no access of the kind `how`, by way of the first of two different objects, lands in the second.
bool AliasAnalysis::cannotReach(const Value* pointer, Effects how, const Value* object) {
  if (!comesFromOutside(pointer)) return false;
  if (isHiddenVariable(object)) return true;
  if (!isFreshObject(object)) return false;
  // An argument was fixed before the address could escape.
  return pointer->is<Argument>() || (exposures_.of(object->as<LocalValue>(), arrivalOf(pointer)) & how) == 0;
}

bool AliasAnalysis::isPrivateAt(const Location& location, const Instruction* point) {
  return objectsOf(location.address.base).certainlyAll([&](const Value* object) {
    return isFreshObject(object) && exposures_.of(object->as<LocalValue>(), point) == 0;
  });
}

bool AliasAnalysis::isPrivate(const Location& location) {
  return objectsOf(location.address.base).certainlyAll([&](const Value* object) {
    return isFreshObject(object) && !escapes(object);
  });
}

bool AliasAnalysis::mayAlias(const Location& first, const Location& second, Rounds rounds) {
  return mayReach(first, ReadWrite, second, rounds);
}

/// Whether an access of the kind `how` at the first location may touch the second.
bool AliasAnalysis::mayReach(const Location& first, Effects how, const Location& second, Rounds rounds) {
  if (first.address.base == second.address.base) return mayAliasWithOneBase(first, second, rounds, scope_);
  const Objects firstObjects = objectsOf(first.address.base);
  const Objects secondObjects = objectsOf(second.address.base);
  const auto areDistinct = [&](const Value* one, const Value* other) {
    if (one == other) return false;
    if (isIdentified(one) && isIdentified(other)) return true;
    return cannotReach(one, how, other) || cannotReach(other, ReadWrite, one);
  };
  const bool distinct = firstObjects.certainlyAll([&](const Value* one) {
    return secondObjects.certainlyAll([&](const Value* other) { return areDistinct(one, other); });
  });
  return !distinct && !typesTellApart(first, second);
}

/// What the call may do to an object that it is not handed.
Effects AliasAnalysis::accessWithoutArguments(const Instruction* call, const Value* object,
                                              const Location& location) {
  const Effects granted = isFreshObject(object) ? exposures_.of(object->as<LocalValue>(), call) : ReadWrite;
  if (granted == 0) return 0;
  if ((info(builtinOf(call)).traits & BuiltinInfo::SetsErrno) != 0 || isMathCall(call))
    return !isFreshObject(object) && mayBeErrno(object, location) ? effect::Writes : 0;
  const Function* finished = finishedCallee(call);
  if (!finished) return isHiddenVariable(object) && !mayLetModuleRun(call) ? 0 : granted;

  const Summary& callee = factsOf(*finished).summary;
  const auto* variable = object->as<Variable>();
  if (!variable) return isFreshObject(object) ? callee.elsewhere & granted : ReadWrite;
  Effects access = 0;
  if (callee.reads.mayHold(variable)) access |= effect::Reads;
  if (callee.writes.mayHold(variable)) access |= effect::Writes;
  if (!isHiddenVariable(variable) || callee.mayRunUnknownCode) access |= callee.elsewhere;
  return access;
}

Effects AliasAnalysis::accessByCall(const Instruction* call, const Location& location, Rounds rounds) {
  const Builtin builtin = builtinOf(call);
  const Objects objects = objectsOf(location.address.base);
  if (builtin == Builtin::StackRestore) return objects.certainlyAll(survivesStackRestore) ? 0 : ReadWrite;
  // After a `longjmp`, and through operand bundles, anything may have happened.
  if (isReturnsTwiceCall(call) || (!call->signature().bundles.empty() && builtin != Builtin::Assume))
    return ReadWrite;

  const MemoryEffects memory = memoryEffectsOfCall(call);
  Effects access = memory.other;
  if (const std::optional<Objects::List> known = objects.list()) {
    access = 0;
    for (const Value* object : *known) {
      // The call that allocates an object gives it its first contents.
      if (object == call) return ReadWrite;
      if (memory.other != 0) access |= memory.other & accessWithoutArguments(call, object, location);
    }
  }
  return addAccessThroughArguments(access, memory.arguments, call, location, rounds, *this);
}

Effects AliasAnalysis::accessTo(const Instruction* access, const Location& accessed, const Location& location,
                                Rounds rounds) {
  // An atomic access may let another thread at any memory that it can know.
  if (access->hasFlag(flag::Atomic) && !isPrivate(location)) return possibleAt(location);
  const Effects how = access->is(Opcode::Load) ? effect::Reads : effect::Writes;
  if (!mayReach(accessed, how, location, rounds)) return 0;
  return possibleAt(location) & (access->isPlainAccess() ? how : ReadWrite);
}

Effects AliasAnalysis::accessTo(const Instruction* instruction, const Location& location, Rounds rounds) {
  if (instruction->isAnyOf(Opcode::Load, Opcode::Store))
    return accessTo(instruction, Location::of(instruction), location, rounds);
  return possibleAt(location) &
         (instruction->isCall() ? accessByCall(instruction, location, rounds) : effectsOf(instruction));
}

} // namespace miniopt
