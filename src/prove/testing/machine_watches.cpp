// What the running functions have promised about memory.
//
// A pointer argument of such a function gets a loan: a number that all pointers based on it inherit.
#include "prove/testing/machine.h"

#include "analysis/type_alias.h"

namespace miniopt::prove::testing {
namespace {

// Every access is checked against every watch, so deep recursion is watched only at its top.
constexpr size_t MostWatches = 8;

Effects accessAllowedBy(AttributeSet parameter) {
  if (parameter.has(Attr::ReadNone)) return 0;
  if (parameter.has(Attr::ReadOnly)) return effect::Reads;
  return parameter.has(Attr::WriteOnly) ? effect::Writes : effect::ReadWrite;
}

bool areSaidNotToAlias(const Instruction* first, const Instruction* second) {
  const auto isKeptFrom = [](const Instruction* one, const Instruction* other) {
    return one->attachment("noalias") && other->attachment("alias.scope");
  };
  return isKeptFrom(first, second) || isKeptFrom(second, first) ||
         !typesMayAlias(first->attachment("tbaa"), second->attachment("tbaa"));
}

} // namespace

bool limitsCapture(AttributeSet parameter) {
  return parameter.has(Attr::NoCapture) || parameter.has(Attr::Captures);
}

void Machine::watch(std::vector<Row>& arguments) {
  const Frame& frame = frames_.back();
  const Signature& own = frame.function->signature();
  const Signature& site = frame.call ? frame.call->signature() : own;
  const bool siteLimitsMemory = site.function.memory() != MemoryEffects::unknown() ||
                                std::ranges::any_of(site.parameters, limitsPointer);
  if ((!frame.layout->limitsMemory && !siteLimitsMemory) || watches_.size() == MostWatches) return;

  Watch added{frames_.size(), static_cast<uint32_t>(parentLoans_.size()), frame.firstObject,
              own.function.memory(), own.function.has(Attr::NoFree)};
  added.effects.intersect(site.function.memory());
  for (size_t index = 0; index < own.parameters.size(); ++index) {
    Terms& terms = added.parameters.emplace_back();
    parentLoans_.push_back(0);
    for (Word& word : arguments[index]) {
      const bool isNullOfOriginal = side_ == Side::Original && word.isExact() &&
                                    frame.function->arguments()[index]->type()->isPointer();
      if (word.object == 0 && !isNullOfOriginal) continue;
      terms.object = word.object;
      parentLoans_.back() = std::exchange(word.note, parentLoans_.size() - 1);
    }
    for (const AttributeSet attributes : {own.parameters[index], site.parameters[index]}) {
      const Attribute* captures = attributes.find(Attr::Captures);
      terms.access &= accessAllowedBy(attributes);
      terms.isNoAlias |= attributes.has(Attr::NoAlias);
      terms.isNoFree |= attributes.has(Attr::NoFree);
      terms.keepsNoCopy |= attributes.has(Attr::NoCapture) || (captures && captures->text == "none");
    }
  }
  watches_.push_back(std::move(added));
}

const Machine::Terms* Machine::termsOf(const Watch& watch, const Word& pointer) const {
  if (pointer.isPoison()) return nullptr;
  for (uint32_t loan = pointer.note; loan >= watch.firstLoan; loan = parentLoans_[loan])
    if (loan - watch.firstLoan < watch.parameters.size()) return &watch.parameters[loan - watch.firstLoan];
  return nullptr;
}

bool Machine::isOnLoan(const Word& pointer) const {
  return std::ranges::any_of(watches_, [&](const Watch& active) {
    const Terms* terms = termsOf(active, pointer);
    return terms && terms->keepsNoCopy;
  });
}

bool Machine::isSpokenFor(ObjectId object) const {
  const auto speaksForIt = [&](const Terms& terms) {
    return terms.object == object && (terms.isNoAlias || terms.access != effect::ReadWrite);
  };
  return std::ranges::any_of(
      watches_, [&](const Watch& active) { return std::ranges::any_of(active.parameters, speaksForIt); });
}

bool Machine::isInside(Attr attribute) const {
  return std::ranges::any_of(frames_, [&](const Frame& frame) {
    return frame.function->has(attribute) || (frame.call && frame.call->callHas(attribute));
  });
}

MemoryEffects Machine::effectsAllowed() const {
  MemoryEffects allowed = MemoryEffects::unknown();
  for (const Watch& active : watches_) allowed.intersect(active.effects);
  allowed.arguments = allowed.other = allowed.arguments & allowed.other;
  return allowed;
}

void Machine::checkNoAlias(Watch& watch, const Word& pointer, uint64_t size, Effects access) {
  const auto claimsObject = [&](const Terms& terms) {
    return terms.isNoAlias && terms.object == pointer.object;
  };
  if (std::ranges::none_of(watch.parameters, claimsObject)) return;
  const Terms* through = termsOf(watch, pointer);
  if (through && !through->isNoAlias) through = nullptr;
  charge(size / 2);
  for (uint64_t index = 0; index < size; ++index) {
    const std::pair place(pointer.object, memory.offsetOf(pointer) + index);
    Touch& touch = watch.touches.try_emplace(place, Touch{through}).first->second;
    touch.isMixed |= touch.through != through;
    touch.isWritten |= mayWrite(access);
    if (touch.isMixed && touch.isWritten)
      brokenPromise("memory of a noalias parameter is reached another way too");
  }
}

void Machine::checkWatch(Watch& watch, const Word& pointer, uint64_t size, Effects access) {
  const Object& object = memory.object(pointer.object);
  if (pointer.object >= watch.firstObject || object.isConstant) return;
  // A pointer that was rebuilt from a number may be based on any parameter that points there.
  if (side_ == Side::Changed && pointer.note == UntracedLoan) return;
  checkNoAlias(watch, pointer, size, access);

  const Terms* terms = termsOf(watch, pointer);
  const Effects allowed = terms ? terms->access & watch.effects.arguments : watch.effects.other;
  if (mayWrite(access) && !mayWrite(allowed))
    brokenPromise("it writes memory that its attributes say it does not");
  if (!mayRead(access) || mayRead(allowed)) return;
  if (side_ == Side::Original || !mayWrite(allowed))
    brokenPromise("it reads memory that its attributes say it does not");
  // What has been written may be read back. Before that, a load gives poison.
  readsWriteOnly_ |= object.pages.empty();
}

/// A copy that is overwritten before the return is no capture.
void Machine::checkCopiesAreGone(const Watch& watch) {
  for (const auto& [object, offset] : lentCopies_) {
    if (!memory.object(object).isAlive) continue;
    const Terms* terms = termsOf(watch, memory.read(object, offset, memory.pointerBytes(), nullptr));
    if (terms && terms->keepsNoCopy) brokenPromise("it stores a pointer that it has promised not to capture");
  }
}

/// These promises are not modelled, so an input on which one might be broken is given up.
void Machine::checkAliasMetadata(const Word& pointer, uint64_t size, Effects access) {
  const Instruction* instruction = frames_.back().at;
  Object& object = memory.object(pointer.object);
  if (instruction->attachments().empty() && !object.isInvariant) return;
  object.isInvariant |=
      instruction->attachment("invariant.load") || instruction->attachment("invariant.group");
  if (object.isInvariant && (mayWrite(access) || !object.pages.empty())) unsure();

  const uint64_t start = memory.offsetOf(pointer);
  std::vector<TaggedAccess>& earlier = taggedAccesses_[pointer.object];
  for (const TaggedAccess& other : earlier) {
    const bool overlaps = other.start < start + size && start < other.end;
    const bool onlyLoads = instruction->is(Opcode::Load) && other.by->is(Opcode::Load);
    if (overlaps && !onlyLoads && areSaidNotToAlias(instruction, other.by)) unsure();
  }
  const auto own = std::ranges::find(earlier, instruction, &TaggedAccess::by);
  if (own == earlier.end()) return earlier.push_back({instruction, start, start + size});
  own->start = std::min(own->start, start);
  own->end = std::max(own->end, start + size);
}

void Machine::release(const Word& pointer) {
  if (definite(pointer, "the freed pointer") == 0) return;
  if (pointer.object == 0) unsure();
  const Object& object = memory.object(pointer.object);
  const bool isAllocation = isAnyOf(object.kind, Object::Kind::Heap, Object::Kind::Outside);
  if (!isAllocation || !object.isAlive || memory.offsetOf(pointer) != 0)
    undefined("it frees what is not the start of a live allocation");
  if (object.isPromisedAlive && object.kind == Object::Kind::Outside && side_ == Side::Original) unsure();
  for (Watch& active : watches_) {
    const Terms* terms = termsOf(active, pointer);
    const bool isOlderThanCall = pointer.object < active.firstObject;
    if (isOlderThanCall && (active.isNoFree || (terms && terms->isNoFree)))
      brokenPromise("it frees in spite of nofree");
    checkWatch(active, pointer, std::min<uint64_t>(object.size, 64), effect::Writes);
  }
  memory.setAlive(pointer.object, false);
}

} // namespace miniopt::prove::testing
