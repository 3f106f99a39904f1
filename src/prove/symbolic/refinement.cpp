// What must hold between the traces of the two versions.
#include "prove/symbolic/refinement.h"

#include "prove/likeness.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

// Each revision settles at least one more loop of a row of loops.
constexpr unsigned MostRevisions = 200;
// Pairs of accesses are compared for `noalias`. Without them the original only seems more defined.
constexpr size_t MostComparedAccesses = 40;
// There are fewer calls than terms, so that a count of them cannot wrap.
constexpr unsigned CallCountBits = 24;

std::span<const Birth> birthsOf(const Trace& trace, size_t region) {
  const auto found = trace.births.find(region);
  return found == trace.births.end() ? std::span<const Birth>() : found->second;
}

Term isNoAliasParameter(const Function& function, Term via) {
  Term promised = via->terms->truth(false);
  for (const Argument* parameter : function.arguments())
    if (parameter->attributes().has(Attr::NoAlias)) promised = promised || equal(via, parameter->index() + 1);
  return promised;
}

} // namespace

Comparison::Comparison(const Question& question, const Approach& approach, Deadline deadline)
    : setting_(question, approach, deadline), originalEncoder_(setting_, Side::Original),
      changedEncoder_(setting_, Side::Changed), excusable_(setting_.terms.truth(false)),
      inexcusable_(excusable_) {
  if (setting_.invariants && !setting_.haveSameLoops()) throw Unsupported{"the two have different loops"};
  for (unsigned revision = 0;; ++revision) {
    if (revision == MostRevisions) throw smt::Exhausted{"no invariants were found"};
    original_ = originalEncoder_.run();
    changed_ = changedEncoder_.run();
    if (!setting_.invariants || !setting_.invariants->revise(original_, changed_)) break;
  }

  placeDroppedLocals();
  compareUndefined();
  compareEvents();
  compareExits(original_.returning, changed_.returning);
  compareExits(original_.unwinding, changed_.unwinding);
  compareAccesses();
  for (const auto& [callee, calls] : changed_.expandedCalls)
    compareExpandedCalls(original_.expandedCalls[callee], calls);
  compareLifetimes();
  for (unsigned number = 0; number < original_.loops.size(); ++number) compareLoop(number);
  for (const Trace* trace : {&original_, &changed_})
    for (const Term doubt : trace->doubts) add(doubt);

  violation_ = excusable_;
  if (!violation_->isFalse())
    violation_ = violation_ && !undefinedInOriginal(original_.undefined.size()) && !breaksNoAlias();
  violation_ = (violation_ || inexcusable_) && !isCutOff();
}

/// Where only the original has a local, it may put it where no argument points.
void Comparison::placeDroppedLocals() {
  Objects& objects = setting_.objects;
  for (const Argument* parameter : setting_.frameOf(Side::Original).function().arguments()) {
    if (!parameter->type()->isPointer() || !objects.areAddressesSeen()) continue;
    const Term address = valuesOf(Side::Original).settle(original_.arguments[parameter->index()][0]).bits;
    for (const Object& object : objects.all())
      if (object.kind == Object::Kind::Stack && object.hasOwnAddress && !object.isInBoth)
        objects.assume(!unsignedLess(address - objects.pointerTo(object).bits, object.sizeTerm));
  }
}

Term Comparison::undefinedInOriginal(size_t count) const {
  Term any = excusable_->terms->truth(false);
  for (const Term way : std::span(original_.undefined).first(count)) any = any || way;
  return any;
}

/// The original accesses some bytes both through a `noalias` parameter and in another way, and writes them.
Term Comparison::breaksNoAlias() const {
  const Function& function = setting_.frameOf(Side::Original).function();
  Term broken = excusable_->terms->truth(false);
  const std::span accesses =
      std::span(original_.accesses).first(std::min(original_.accesses.size(), MostComparedAccesses));
  for (const Access& first : accesses) {
    const Term isPromised = first.reach && isNoAliasParameter(function, first.pointer.via);
    for (const Access& second : isPromised->isFalse() ? accesses.first(0) : accesses) {
      if (!first.writes && !second.writes) continue;
      const Term overlap = unsignedLess(second.pointer.bits - first.pointer.bits, first.size) ||
                           unsignedLess(first.pointer.bits - second.pointer.bits, second.size);
      const Term isOtherWay = second.reach && !equal(first.pointer.via, second.pointer.via);
      broken = broken ||
               (isPromised && isOtherWay && equal(first.pointer.object, second.pointer.object) && overlap);
    }
  }
  return broken;
}

Term Comparison::refines(const Scalar& original, const Scalar& changed) {
  if (original == changed) return setting_.terms.truth(true);
  const Scalar before = valuesOf(Side::Original).use(original);
  return allows(before, valuesOf(Side::Changed).use(changed));
}

Term Comparison::allows(const Scalar& before, const Scalar& after) {
  // The bits of a set are those of one member, to which it may shrink.
  const Term isWithinSet = equal(before.shade, after.shade) || equal(after.shade, 0);
  Term reachesAsMuch = equal(before.object, after.object);
  if (!reachesAsMuch->isTrue()) reachesAsMuch = reachesAsMuch || setting_.objects.isUselessNull(before);
  const Term isSame = equal(before.bits, after.bits) && isWithinSet && reachesAsMuch;
  // An undef pointer has no object, and can become any.
  const bool isUndefPointer = before.bits->is(smt::Op::Variable) && (before.bits->marks & mark::AnyPick) != 0;
  const Term allowsAll = setting_.terms.truth(isUndefPointer) || Values::isWhollyUndef(before);
  return before.isPoison || (!after.isPoison && (allowsAll || isSame));
}

Term Comparison::refines(const Row& original, const Row& changed) {
  Term all = setting_.terms.truth(original.size() == changed.size());
  for (size_t index = 0; index < original.size() && !all->isFalse(); ++index)
    all = all && refines(original[index], changed[index]);
  return all;
}

Term Comparison::refinesBytes(Contents original, Contents changed, Term address, unsigned count) {
  Row before;
  Row after;
  for (unsigned index = 0; index < count; ++index) {
    const Term place = address + like(address, index);
    const Scalar old = setting_.histories.readByte(original, place, valuesOf(Side::Original));
    Scalar byte = setting_.histories.readByte(changed, place, valuesOf(Side::Changed));
    // A byte of an integer may become the same byte of a pointer, as when a load and a store become a copy.
    if (old.object != byte.object) byte.object = smt::choose(equal(old.object, 0), old.object, byte.object);
    before.push_back(old);
    after.push_back(byte);
  }
  Term all = setting_.terms.truth(true);
  if (before == after) return all;
  before = valuesOf(Side::Original).useTogether(std::move(before));
  after = valuesOf(Side::Changed).useTogether(std::move(after));
  for (unsigned index = 0; index < count; ++index) {
    const Scalar& old = before[index];
    // A shade does not tell whether the byte can shrink to one member while its neighbours do not.
    const Term keepsShade =
        old.isPoison || Values::isWhollyUndef(old) || equal(old.shade, after[index].shade);
    all = all && keepsShade && allows(old, after[index]);
  }
  return all;
}

/// For memory of which `holdsOnlyWhole` is true. That is far easier for the solver than bytes are.
Term Comparison::refinesWhole(Contents original, Contents changed, Term address, unsigned bytes) {
  const AccessType type{.width = 8 * bytes, .isAligned = true};
  const Scalar before = setting_.histories.read(original, address, type, valuesOf(Side::Original));
  const Scalar after = setting_.histories.read(changed, address, type, valuesOf(Side::Changed));
  return implies(isAligned(address, bytes), refines(before, after));
}

/// At one address, which the solver is free to choose: it looks for a violation.
Term Comparison::refines(Contents original, Contents changed, size_t region) {
  smt::Terms& terms = setting_.terms;
  if (original == changed) return terms.truth(true);
  Objects& objects = setting_.objects;
  const Term object = region == 0 ? Term() : objects.numberOf(objects.all()[region - 1]);
  const auto isInside = [&](Term offset) {
    return region == 0 ? terms.truth(true) : unsignedLess(offset, objects.sizeOf(object));
  };
  const Term offset =
      terms.variable(fmt::format("compared address {}", addressNumber_), objects.pointerBits());
  const Term base = region == 0 ? like(offset, 0) : objects.baseOf(object);
  Term all = implies(isInside(offset), refinesBytes(original, changed, base + offset, 1));
  if (setting_.approach.undefModel == UndefModel::Shades) return all;

  // The bytes of a value that is partly undef depend on each other.
  for (const WideWrite& write : wideWritesIn(original)) {
    if ((write.value.bits->marks & mark::AnyPick) == 0) continue;
    const bool isWhole = holdsOnlyWhole(original, write.bytes) && holdsOnlyWhole(changed, write.bytes);
    const Term holds = isWhole ? refinesWhole(original, changed, write.address, write.bytes)
                               : refinesBytes(original, changed, write.address, write.bytes);
    all = all && implies(isInside(write.address - base), holds);
  }
  return all;
}

/// A local that only the original has cannot be reached without some pointer that differs.
Term Comparison::refines(const View& original, const View& changed) {
  Term all = setting_.terms.truth(true);
  for (size_t region = 0; region < std::min(original.regions.size(), changed.regions.size()); ++region) {
    const Term isVisible = original.isVisible[region];
    if (isVisible->isFalse() || !changed.regions[region]) continue;
    all = all && implies(isVisible, implies(original.isAlive[region], changed.isAlive[region]));
    all = all && implies(isVisible, refines(original.regions[region], changed.regions[region], region));
  }
  return all;
}

Term Comparison::matches(const Event& original, const Event& changed) {
  if (original.kind != changed.kind) return setting_.terms.truth(false);
  if (!original.promises.implies(changed.promises)) return setting_.terms.truth(false);
  Term keepsTailPromise = setting_.terms.truth(true);
  for (const size_t region : changed.barredRegions)
    if (std::ranges::count(original.barredRegions, region) == 0)
      keepsTailPromise = keepsTailPromise && !changed.view.isVisible[region];
  return keepsTailPromise && refines(original.arguments, changed.arguments) &&
         refines(original.view, changed.view);
}

void Comparison::compareUndefined() {
  const HashSet<Term> inOriginal(original_.undefined.begin(), original_.undefined.end());
  for (const Term way : changed_.undefined)
    if (!inOriginal.contains(way)) add(way);
}

void Comparison::compareEvents() {
  HashMap<std::pair<Term, Term>, const Event*> byPlace;
  for (const Event& event : original_.events) byPlace.emplace(std::pair(event.reach, event.number), &event);
  HashSet<const Event*> paired;
  for (const Event& changed : changed_.events) {
    if (const Event* twin = lookup(byPlace, std::pair(changed.reach, changed.number))) {
      paired.insert(twin);
      add(changed.reach && !matches(*twin, changed));
      continue;
    }
    Term isMatched = setting_.terms.truth(false);
    for (const Event& original : original_.events) {
      if (original.kind != changed.kind) continue;
      const Term isSameTime = original.reach && equal(original.number, changed.number);
      if (!isSameTime->isFalse()) isMatched = isMatched || (isSameTime && matches(original, changed));
    }
    add(changed.reach && !isMatched);
  }
  for (const Event& original : original_.events) {
    if (paired.contains(&original)) continue;
    Term happens = setting_.terms.truth(false);
    for (const Event& changed : changed_.events)
      if (original.kind == changed.kind)
        happens = happens || (changed.reach && equal(original.number, changed.number));
    add(original.reach && !happens);
  }
}

void Comparison::compareExits(const Exit& original, const Exit& changed) {
  add(!equal(original.reach, changed.reach));
  if (original.reach->isFalse() || changed.reach->isFalse()) return;
  add(original.reach && !(refines(original.value, changed.value) && refines(original.view, changed.view)));
  // The caller may go on using what has been allocated for it.
  for (size_t region = 1; region < std::min(original.view.regions.size(), changed.view.regions.size());
       ++region)
    if (changed.view.regions[region])
      add(original.reach && original.view.isVisible[region] && !changed.view.isVisible[region]);
}

/// `!tbaa` and `noalias` speak of pairs of accesses, also with those of callers, callees and other rounds.
/// The new version keeps them if it makes no access that the original does not make under the same promise.
void Comparison::compareAccesses() {
  const bool hasNoAlias = hasNoAliasParameter(setting_.frameOf(Side::Changed).function());
  for (const Access& changed : changed_.accesses) {
    const Object* object = setting_.objects.find(changed.pointer.object);
    const bool isUnderNoAlias = hasNoAlias && !(object && object->isLocal());
    if (!isUnderNoAlias && changed.typeTag.empty()) continue;
    Term isCovered = setting_.terms.truth(false);
    for (const Access& original : original_.accesses) {
      const bool hasSameTag = changed.typeTag.empty() || changed.typeTag == original.typeTag;
      if (!hasSameTag || (changed.writes && !original.writes)) continue;
      const Term isSamePlace = equal(original.pointer.bits, changed.pointer.bits) &&
                               equal(original.size, changed.size) &&
                               equal(original.pointer.via, changed.pointer.via);
      if (isSamePlace->isTrue() && original.reach == changed.reach) {
        isCovered = isSamePlace;
        break;
      }
      isCovered = isCovered || (original.reach && isSamePlace);
    }
    add(changed.reach && !isCovered);
  }
}

/// A pass that has changed the callee's parameters has changed the arguments to fit.
Term Comparison::matches(const ExpandedCall& original, const ExpandedCall& changed) {
  ++addressNumber_;
  Term all = refines(original.view, changed.view);
  if (original.eventCount.exists()) all = all && equal(original.eventCount, changed.eventCount);
  if (!areAlike(original.callee->valueType(), changed.callee->valueType())) return all;
  for (const Argument* parameter : changed.callee->arguments())
    if (!parameter->isUnused())
      all = all && refines(original.arguments[parameter->index()], changed.arguments[parameter->index()]);
  return all;
}

/// What a callee promises, such as `nounwind`, need only hold for the calls that the original makes.
void Comparison::compareExpandedCalls(std::span<const ExpandedCall> original,
                                      std::span<const ExpandedCall> changed) {
  std::vector<ExpandedCall> spare(original.begin(), original.end());
  Term added = setting_.terms.number(CallCountBits, 0);
  for (const ExpandedCall& call : changed) {
    const auto twin = std::ranges::find_if(spare, [&](const ExpandedCall& other) {
      return other.reach == call.reach && other.arguments == call.arguments && matches(other, call)->isTrue();
    });
    if (twin != spare.end()) {
      spare.erase(twin);
      continue;
    }
    Term isMatched = setting_.terms.truth(false);
    for (const ExpandedCall& other : original) isMatched = isMatched || (other.reach && matches(other, call));
    add(call.reach && !isMatched);
    added = added + zeroExtend(asBit(call.reach), CallCountBits);
  }
  Term dropped = like(added, 0);
  for (const ExpandedCall& call : spare) dropped = dropped + zeroExtend(asBit(call.reach), CallCountBits);
  add(unsignedLess(dropped, added));
}

Term Comparison::areAliveTogether(const Trace& trace, size_t first, size_t second) {
  Term together = setting_.terms.truth(false);
  for (const auto& [born, other] : {std::pair(first, second), std::pair(second, first)})
    for (const Birth& birth : birthsOf(trace, born))
      if (other < birth.isAlive.size()) together = together || (birth.reach && birth.isAlive[other]);
  return together;
}

/// Both sides give a local the same address. The original cannot give it one that is taken at the time.
void Comparison::compareLifetimes() {
  Objects& objects = setting_.objects;
  for (const size_t region : changed_.exposedLocals) {
    const Object& local = objects.all()[region - 1];
    for (const size_t other : changed_.exposedLocals) {
      if (other == region) break;
      const Term hasParted =
          areAliveTogether(original_, region, other) && !areAliveTogether(changed_, region, other);
      if (hasParted->isFalse()) continue;
      add(hasParted &&
          !objects.areApart(objects.numberOf(local), objects.numberOf(objects.all()[other - 1])));
    }
    if (local.kind != Object::Kind::Heap) continue;
    for (const Birth& before : birthsOf(original_, region))
      for (const Birth& after : birthsOf(changed_, region))
        add(before.reach && after.reach && unsignedLess(before.lastFreeing, after.lastFreeing));
  }
}

/// A variable is given its leader's value. For the original that must be one that it could have had, and for
/// the new version one that allows all that it could have had. A wrong guess about the original could make
/// undefined behaviour appear in it, so only what comes earlier excuses one.
void Comparison::checkVariables(unsigned loop, Side side) {
  const LoopRound& round = traceOf(side).loops[loop];
  Term holdsOnEntry = setting_.terms.truth(true);
  Term holdsAgain = holdsOnEntry;
  const auto holds = [&](const Scalar& own, const Scalar& leading) {
    const Term isSameParameter = equal(own.via, leading.via);
    return isSameParameter && (side == Side::Original ? refines(own, leading) : refines(leading, own));
  };
  for (const LoopRound::Variable& variable : round.variables) {
    const auto [leadingSide, index] = setting_.invariants->leaderOf(side, loop, variable);
    const LoopRound::Variable& leader = traceOf(leadingSide).loops[loop].variables[index];
    holdsOnEntry = holdsOnEntry && holds(variable.onEntry, leader.onEntry);
    holdsAgain = holdsAgain && holds(variable.next, leader.next);
  }
  if (side == Side::Changed)
    return add((round.entryReach && !holdsOnEntry) || (round.backReach && !holdsAgain));
  if (!holdsOnEntry->isTrue())
    inexcusable_ =
        inexcusable_ || (round.entryReach && !holdsOnEntry && !undefinedInOriginal(round.undefinedBefore));
  if (!holdsAgain->isTrue())
    inexcusable_ =
        inexcusable_ || (round.backReach && !holdsAgain && !undefinedInOriginal(round.undefinedToEnd));
}

void Comparison::compareLoop(unsigned number) {
  const LoopRound& original = original_.loops[number];
  const LoopRound& changed = changed_.loops[number];
  if (original.entryReach.exists()) checkVariables(number, Side::Original);
  if (!original.entryReach.exists() || !changed.entryReach.exists()) {
    for (const LoopRound* round : {&original, &changed})
      if (round->entryReach.exists()) add(round->entryReach);
    return;
  }
  checkVariables(number, Side::Changed);
  add(!equal(original.entryReach, changed.entryReach) || !equal(original.backReach, changed.backReach));
  if (changed.mustEnd && !original.mustEnd) add(changed.backReach);
  if (changed.mustProgress && !original.mustProgress) add(changed.backReach);

  for (size_t region = 0; region < std::min(original.currentRegions.size(), changed.currentRegions.size());
       ++region) {
    const Contents current = changed.currentRegions[region];
    const bool isShared =
        current && current == original.currentRegions[region] && current != changed.regionsOnEntry[region];
    if (!isShared) continue;
    add(changed.entryReach &&
        !refines(original.regionsOnEntry[region], changed.regionsOnEntry[region], region));
    add(changed.backReach && !refines(original.nextRegions[region], changed.nextRegions[region], region));
  }
}

} // namespace miniopt::prove
