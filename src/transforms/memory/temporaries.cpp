// Three ways to do without a temporary slot:
//
// 1. The call that fills it can fill the destination.
//      call @make(ptr sret %tmp)
//      memcpy(%b, %tmp, 32)        =>   call @make(ptr sret %b)
// 2. It is copied to another slot, and neither is written while the other is still needed. They become one.
//      memcpy(%b, %tmp, 32)
//      call @use(ptr %b)           =>   call @use(ptr %tmp)
// 3. It holds a copy for a callee that only reads it.
//      memcpy(%tmp, %a, 32)
//      call @use(ptr byval %tmp)   =>   call @use(ptr byval %a)
//
// Only a copy may change the type of memory, so the two places must be declared alike. In a module with
// type tags, that rules out a slot which callees use, if it holds an array of bytes or a union.
#include "transforms/memory/temporaries.h"

#include "analysis/call_graph.h"
#include "analysis/memory_dependence.h"
#include "analysis/pointer_uses.h"

#include <climits>

namespace miniopt {
namespace {

using Kind = MemoryDependence::Answer::Kind;
using Rounds = AliasAnalysis::Rounds;

// In instructions, for each of the two slots that are to become one.
constexpr size_t LongestLife = 1000;
// Each copy of a slot lists them anew.
constexpr size_t MostUses = 200;
// The arrays and structs inside one type. Each is compared with all others.
constexpr size_t MostMemberTypes = 32;

/// What a slot, a variable, or a parameter with `sret` or `byval` holds. Null for anything else.
const Type* declaredTypeOf(const Value* object) {
  if (const Instruction* slot = object->as(Opcode::Alloca)) return allocatedType(slot);
  if (const auto* variable = object->as<Variable>()) return variable->valueType();
  const auto* parameter = object->as<Argument>();
  if (!parameter) return nullptr;
  const Attribute* typed = parameter->attributes().find(Attr::StructRet);
  if (!typed) typed = parameter->attributes().find(Attr::ByVal);
  return typed ? typed->type->bare() : nullptr;
}

/// Frontends without types for memory declare all slots so.
bool isBytes(const Type* type) {
  return type->isArray() && type->element()->isInteger() && type->element()->width() == CHAR_BIT;
}

/// An integer or a pointer does not: `long` and `long long` are both `i64`, but have different type tags.
bool standsForOneSourceType(const Type* type) {
  while (type->isArray() && !isBytes(type)) type = type->element();
  return !type->scalar()->isInteger() && !type->scalar()->isPointer();
}

/// Only its name tells a struct from a union, which is spelled as a struct of its largest member.
bool mayBeUnion(const Type* type) {
  constexpr std::string_view Prefixes[] = {"%struct.", "%class.", "%\"struct.", "%\"class."};
  const auto startsName = [&](std::string_view prefix) { return type->name().starts_with(prefix); };
  return type->isStruct() && std::ranges::none_of(Prefixes, startsName);
}

bool mayHoldBufferOrUnion(const Type* type) {
  SmallVector<const Type*> seen{type};
  for (size_t next = 0; next < seen.size(); ++next) {
    if (isBytes(seen[next]) || mayBeUnion(seen[next]) || seen.size() > MostMemberTypes) return true;
    for (const Type* member : seen[next]->spelledParts())
      if (member->isAggregate() && std::ranges::count(seen, member) == 0) seen.push_back(member);
  }
  return false;
}

/// Callees may use a buffer or a union as more than one type. Once they are inlined, their tags would say
/// that what one reads is not what the other wrote.
bool mayChangeType(const Instruction* slot, const Vocabulary& vocabulary) {
  return vocabulary.hasTypeTags() && mayHoldBufferOrUnion(allocatedType(slot));
}

/// Whether the slot's contents lie inside the object at `place`, and have their own type there.
bool fitsAt(const Address& place, const Instruction* slot, const Vocabulary& vocabulary) {
  const Type* inner = allocatedType(slot);
  const Type* outer = declaredTypeOf(place.base);
  if (!outer || !outer->hasKnownSize() || place.termCount != 0 || place.offset < 0) return false;
  auto offset = static_cast<uint64_t>(place.offset);
  if (offset + inner->allocSize() > outer->allocSize()) return false;
  while (outer != inner && outer->isAggregate() && !isBytes(outer) && offset < outer->allocSize()) {
    if (vocabulary.hasTypeTags() && mayBeUnion(outer)) return false;
    const uint64_t index = outer->memberIndexAt(offset);
    offset -= outer->memberOffset(index);
    outer = outer->member(index);
  }
  if (isBytes(outer) && isBytes(inner)) return true;
  return outer == inner && offset == 0 && standsForOneSourceType(inner);
}

/// The ordinary slot of just `size` bytes that starts at the pointer, or null.
Instruction* wholeSlotAt(Value* pointer, uint64_t size) {
  const Address address(pointer);
  Instruction* slot = address.base->as(Opcode::Alloca);
  if (!slot || address.offset != 0 || address.termCount != 0) return nullptr;
  return objectSize(slot) == size && outlivesStackRestore(slot) ? slot : nullptr;
}

/// All that is done with a slot whose address no one keeps or compares.
struct SlotUsers {
  std::vector<Instruction*> starts;
  std::vector<Instruction*> ends;
  std::vector<Instruction*> accesses; ///< Loads, stores and calls.
  HashSet<const Instruction*> writers;

  static std::optional<SlotUsers> of(const Instruction* slot) {
    SlotUsers users;
    if (!acceptsEveryUse(slot, [&](PointerUse use) { return users.note(use); })) return std::nullopt;
    return users;
  }

  bool note(PointerUse use) {
    Instruction* user = use.user();
    if (use.isStep()) return true;
    if (use.marksLifetime()) {
      (builtinOf(user) == Builtin::LifetimeStart ? starts : ends).push_back(user);
      return true;
    }
    // What one such as `llvm.invariant.start` says of the slot need not hold for memory that it shares.
    const bool isUnknownIntrinsic = user->callsIntrinsic() && builtinOf(user) == Builtin::None;
    if (isUnknownIntrinsic) return false;
    const std::optional<unsigned> argument = use.argumentIndex();
    const bool isLent = argument && keepsNoCopy(user, *argument);
    if (!isLent && !use.isPlainLoad() && !use.isPlainStore()) return false;
    accesses.push_back(user);
    if (!use.isPlainLoad() && !use.isLentForReading()) writers.insert(user);
    return accesses.size() <= MostUses;
  }
};

/// Control may go where the CFG does not show, or the frame may move.
bool hasUnusualFrame(const Function& function) {
  return isUnsplitCoroutine(function) || callsReturnsTwice(function);
}

void forgetAliasing(Instruction* access) {
  for (const std::string_view name :
       {"alias.scope", "noalias", "invariant.load", "invariant.group", "tbaa", "tbaa.struct"})
    if (access->attachment(name)) access->setAttachment(name, nullptr);
}

// Way 1.

/// A caller that handles an exception must not see what was written early.
bool mayBeWrittenEarly(const Value* object) {
  if (const Instruction* slot = object->as(Opcode::Alloca)) return outlivesStackRestore(slot);
  const auto* parameter = object->as<Argument>();
  if (!parameter) return false;
  const AttributeSet attributes = parameter->attributes();
  // The callee may read what it has written.
  const bool mayReadBack =
      !attributes.has(Attr::WriteOnly) && mayRead(parameter->function()->attributes().memory().arguments);
  return mayReadBack && attributes.has(Attr::Writable) && attributes.has(Attr::DeadOnUnwind);
}

/// Whether the call is followed by the copy, with no use of the destination from the one to the other.
bool leadsQuietlyTo(const Instruction* call, const Transfer& copy, const Location& destination,
                    AliasAnalysis& aliases) {
  const Instruction* between = copy.call;
  for (int distance = 0; distance < MemoryDependence::UsualBudget; ++distance) {
    between = onlyEarlier(between);
    // On another path, the destination would have been written for nothing.
    if (!between || between->isTerminator()) return false;
    if (aliases.accessTo(between, destination, Rounds::Same) != 0) return false;
    if (between == call) return true;
  }
  return false;
}

/// The one call, besides the copy, that uses the slot. Null if there is none, or it may find something there.
Instruction* findFiller(const SlotUsers& users, const Transfer& copy, AliasAnalysis& aliases) {
  if (users.accesses.size() != 2) return nullptr;
  Instruction* call = users.accesses[users.accesses[0] == copy.call ? 1 : 0];
  if (!isPlainCall(call) || call->callsIntrinsic()) return nullptr;
  const auto followsCopy = [&](const Instruction* end) {
    return end->block() == copy.call->block() && copy.call->comesBefore(end);
  };
  if (std::ranges::any_of(users.ends, followsCopy)) return call;
  const Location contents = Location::ofArgument(copy.call, 1);
  return MemoryDependence(aliases).findWriter(call, contents).kind == Kind::Undefined ? call : nullptr;
}

bool fillDestinationDirectly(const Transfer& copy, Instruction* slot, const SlotUsers& users,
                             AliasAnalysis& aliases, FunctionContext& context) {
  const Location destination = Location::ofArgument(copy.call, 0);
  Value* object = destination.address.base;
  if (!mayBeWrittenEarly(object) || object->type() != slot->type()) return false;
  if (!fitsAt(destination.address, slot, context.vocabulary)) return false;
  if (alignmentAt(alignmentOfObject(object), destination.address.offset) < alignmentOfObject(slot))
    return false;
  Instruction* call = findFiller(users, copy, aliases);
  if (!call || !context.dominators().isAvailable(object, call)) return false;
  const auto passed = std::ranges::find(call->operandUses(), slot, &Use::get);
  if (passed == call->operandUses().end() || call->argumentHas(passed->operandIndex() - 1, Attr::ByVal))
    return false;
  if (!aliases.isPrivateAt(destination, copy.call) || !leadsQuietlyTo(call, copy, destination, aliases))
    return false;
  if (hasUnusualFrame(*call->function())) return false;

  context.done(copy.call, "this copy is removed, since the call before it can write to {} itself", object);
  IRBuilder builder(call);
  Value* address = builder.createOffset(object, destination.address.offset, flag::InBounds);
  // The bytes that the callee leaves alone were undef, which old poison must not replace. This costs no code.
  if (MemoryDependence(aliases).findWriter(call, destination).kind != Kind::Undefined)
    context.vocabulary.createTransfer(builder, Builtin::MemSetIntrinsic, address,
                                      makeUndef(call->context().intType(CHAR_BIT)), copy.call->argument(2),
                                      1);
  passed->set(address);
  forgetAliasing(call);
  copy.call->erase();
  return true;
}

// Way 2.

using Instructions = HashSet<const Instruction*>;

/// The instructions from which an access can be reached without passing one of `limits`, and the limits that
/// are met. Null stands for the function's entry. Nothing if they are too many.
std::optional<Instructions> findLife(std::span<Instruction* const> accesses, const Instructions& limits) {
  Instructions life;
  SmallVector<const Instruction*> pending(accesses.begin(), accesses.end());
  const auto add = [&](const Instruction* earlier) {
    if (life.insert(earlier).second && earlier && !limits.contains(earlier)) pending.push_back(earlier);
  };
  while (!pending.empty() && life.size() <= LongestLife) {
    const Instruction* later = pending.back();
    pending.pop_back();
    if (later->previous() || later->block()->isEntry())
      add(later->previous());
    else
      std::ranges::for_each(later->block()->users(), add);
  }
  return pending.empty() ? std::optional(std::move(life)) : std::nullopt;
}

template <class Range>
bool containsAny(const Instructions& set, const Range& instructions) {
  return std::ranges::any_of(instructions, [&](const Instruction* one) { return set.contains(one); });
}

/// `target` is without the copy.
bool canShareMemory(const SlotUsers& source, const SlotUsers& target, const Instruction* copy) {
  // A callee that is given both may count on their being apart.
  if (containsAny(Instructions(source.accesses.begin(), source.accesses.end()), target.accesses))
    return false;
  // All that the target ever holds must begin with the copy.
  const std::optional<Instructions> targetLife = findLife(target.accesses, {copy});
  if (!targetLife || targetLife->contains(nullptr) || containsAny(*targetLife, target.starts) ||
      containsAny(*targetLife, target.ends))
    return false;
  if (containsAny(*targetLife, source.writers) || containsAny(*targetLife, source.starts)) return false;

  const std::optional<Instructions> sourceLife =
      findLife(source.accesses, {source.starts.begin(), source.starts.end()});
  if (!sourceLife || containsAny(*sourceLife, target.writers)) return false;
  return source.starts.empty() || !containsAny(*sourceLife, target.ends);
}

bool mergeSlots(const Transfer& copy, Instruction* slot, const SlotUsers& source, FunctionContext& context) {
  Instruction* other = wholeSlotAt(copy.destination(), copy.size.value());
  if (!other || other == slot || other->type() != slot->type()) return false;
  if (allocatedType(other) != allocatedType(slot) || !standsForOneSourceType(allocatedType(slot)))
    return false;
  std::optional<SlotUsers> target = SlotUsers::of(other);
  if (!target) return false;
  std::erase(target->accesses, copy.call);
  target->writers.erase(copy.call);
  if (!canShareMemory(source, *target, copy.call) || hasUnusualFrame(*slot->function())) return false;

  context.done(copy.call, "this copy is removed, since {} and {} can be one slot", slot, other);
  std::ranges::for_each(source.accesses, forgetAliasing);
  std::ranges::for_each(target->accesses, forgetAliasing);
  // The one slot lives from the source's start to the target's end.
  std::ranges::for_each(source.ends, &Instruction::erase);
  std::ranges::for_each(target->starts, &Instruction::erase);
  if (source.starts.empty()) std::ranges::for_each(target->ends, &Instruction::erase);
  copy.call->erase();
  if (other->comesBefore(slot)) slot->moveBefore(other);
  if (alignmentOfObject(other) > alignmentOfObject(slot)) slot->setAlignment(alignmentOfObject(other));
  other->replaceAndErase(slot);
  return true;
}

// Way 3.

/// The callee gets a copy of its own, or neither changes the memory nor keeps its address.
bool cannotTellFromOriginal(const Instruction* call, unsigned index) {
  if (call->argumentHas(index, Attr::ByVal)) return true;
  return call->argumentHas(index, Attr::NoAlias) && call->argumentHas(index, Attr::ReadOnly) &&
         keepsNoCopy(call, index);
}

void passOriginal(Instruction* call, unsigned index, AliasAnalysis& aliases, FunctionContext& context) {
  Instruction* slot = call->argument(index)->as(Opcode::Alloca);
  const std::optional<uint64_t> size = slot ? objectSize(slot) : std::nullopt;
  if (!size || !cannotTellFromOriginal(call, index)) return;
  MemoryDependence dependence(aliases);
  const MemoryDependence::Answer writer = dependence.findWriter(call, {Address(slot), *size});
  const std::optional<Transfer> copy =
      writer.kind == Kind::Holds ? Transfer::of(writer.instruction) : std::nullopt;
  if (!copy || copy->source()->type() != slot->type() || copy->alignment(1) < alignmentOfObject(slot)) return;

  const Location original = Location::ofArgument(copy->call, 1);
  const bool isByValue = call->argumentHas(index, Attr::ByVal);
  if (!isByValue && mayChangeType(slot, context.vocabulary)) return;
  if (!isByValue && !isBytes(allocatedType(slot)) && !fitsAt(original.address, slot, context.vocabulary))
    return;
  if (dependence.mayBeWritten(original, copy->call, call)) return;
  if (!isByValue && mayWrite(aliases.accessTo(call, original, Rounds::Same))) return;

  context.done(call, "this call is given {} in place of its copy {}", copy->source(), slot);
  context.count("copies shortened");
  call->setOperand(index + 1, copy->source());
  forgetAliasing(call);
}

} // namespace

bool removeTemporary(const Transfer& copy, AliasAnalysis& aliases, FunctionContext& context) {
  if (context.vocabulary.isRestricted() || !context.vocabulary.allows(Builtin::MemSetIntrinsic)) return false;
  Instruction* slot = wholeSlotAt(copy.source(), copy.size.value());
  const std::optional<SlotUsers> users = slot ? SlotUsers::of(slot) : std::nullopt;
  if (!users) return false;
  // The slot's own loads and stores can lose their tags, but those in a callee cannot.
  const auto hasCallee = [](const Instruction* user) { return user->isCall() && !user->callsIntrinsic(); };
  if (mayChangeType(slot, context.vocabulary) && std::ranges::any_of(users->accesses, hasCallee))
    return false;
  if (!fillDestinationDirectly(copy, slot, *users, aliases, context) &&
      !mergeSlots(copy, slot, *users, context))
    return false;
  context.count("temporaries removed");
  return true;
}

void passOriginals(Instruction* call, AliasAnalysis& aliases, FunctionContext& context) {
  if (call->callsIntrinsic() || call->hasFlag(flag::Tail | flag::MustTail)) return;
  for (unsigned index = 0; index < call->argumentCount(); ++index)
    passOriginal(call, index, aliases, context);
}

} // namespace miniopt
