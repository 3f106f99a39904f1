// Compares the events at which the two versions have paused.
#include "prove/testing/trial.h"

#include "ir/effects.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

using Kind = Event::Kind;

/// Optimizers turn these into one another.
bool isStandardOutput(const Event& event) {
  return event.kind == Kind::Call &&
         isOneOf(event.callee->name, "printf puts putchar fprintf fputs fputc putc fwrite");
}

/// It may print nothing, and then the call may go.
bool mayPrintNothing(const Event& event, Memory& memory) {
  if (!isStandardOutput(event) || isOneOf(event.callee->name, "puts putchar fputc putc")) return false;
  if (event.callee->name == "fwrite") return true;
  return std::ranges::any_of(event.values, [&](const Row& row) {
    return row.size() == 1 && memory.holds(row[0], 1) && memory.object(row[0].object).isConstant &&
           memory.byteAt(row[0].object, memory.offsetOf(row[0])).bits == 0;
  });
}

/// It always returns and writes little, so it may change places with another call.
bool mayMove(const Event& event) {
  return event.kind == Kind::Call && event.callee->kind == Role::Kind::Unknown &&
         event.at->callHas(Attr::WillReturn) && !mayWrite(memoryEffectsOfCall(event.at).other);
}

/// It keeps no count of its calls, so one whose writes are dead, or only repeat another's, may go.
bool mayBeRedundant(const Event& event) {
  if (event.kind != Kind::Call || event.callee->kind != Role::Kind::Unknown) return false;
  if (event.at->callHas(Attr::NoReturn)) return false;
  const MemoryEffects effects = memoryEffectsOfCall(event.at);
  return effects.other != effect::ReadWrite && effects.inaccessible != effect::ReadWrite;
}

/// The other side runs the callee, or has inlined it.
bool callsBodyOfOtherSide(const Event& event, Subject& subject) {
  return event.kind == Kind::Call &&
         std::ranges::any_of(std::array{Side::Original, Side::Changed}, [&](Side side) {
           const Global* callee = subject.findGlobal(event.callee->spelling, side);
           return callee && !callee->isDeclaration();
         });
}

bool mayKeep(const Instruction* call, unsigned index) {
  const Function* callee = call->directCallee();
  const bool calleeLimits =
      callee && index < callee->arguments().size() && limitsCapture(callee->signature().parameters[index]);
  return !calleeLimits && !limitsCapture(call->signature().parameters[index]) && !keepsNoCopy(call, index);
}

bool isAtLeastAsStrong(Ordering ordering, Ordering needed) {
  return ordering >= needed && !(ordering == Ordering::Release && needed == Ordering::Acquire);
}

uint64_t sizeOfAccess(const Instruction* access) {
  if (access->is(Opcode::Fence)) return 0;
  return (access->isAnyOf(Opcode::Load, Opcode::Store) ? access->accessType() : access->operand(1)->type())
      ->storeSize();
}

bool haveSameLength(const Instruction* first, const Instruction* second) {
  const Integer* one = intValue(first->argument(2));
  const Integer* other = intValue(second->argument(2));
  return one && other ? one->asUnsigned() == other->asUnsigned() : !one && !other;
}

bool haveSameShape(const Type* first, const Type* second) {
  return std::ranges::equal(scalarsOf(first), scalarsOf(second), [](const Type* left, const Type* right) {
    return widthOf(left) == widthOf(right);
  });
}

} // namespace

bool Trial::compareEvents() {
  const Event& before = original.event;
  const Event& after = changed.event;
  if (after.kind == Kind::Halted) {
    const bool isPromise = after.halt.kind == Halt::Kind::BrokenPromise;
    differ(isPromise ? "attributes" : "undefined-behaviour", describe(changed));
    difference.cause = changed.causes[after.halt.cause];
    return true;
  }
  if (after.kind == Kind::Endless) return differ("termination");
  if (before.kind != after.kind) return compareSequences();
  if (before.kind == Kind::Access) return compareAccesses();
  if (before.kind != Kind::Call) return compareEnds();
  return before.callee->spelling == after.callee->spelling ? compareCalls() : compareSequences();
}

/// The two do different things next. Throws if there may be a good reason.
bool Trial::compareSequences() {
  const Event& before = original.event;
  const Event& after = changed.event;
  if ((isStandardOutput(before) && isStandardOutput(after) && before.callee->name != after.callee->name) ||
      mayPrintNothing(before, original.memory))
    unsure();
  const bool areBothCalls = before.kind == Kind::Call && after.kind == Kind::Call;
  if (mayBeRedundant(before) || (areBothCalls && (mayMove(before) || mayMove(after)))) unsure();
  if (callsBodyOfOtherSide(before, subject_) || callsBodyOfOtherSide(after, subject_)) unsure();
  if (after.kind == Kind::Call) unexpectedCallee_ = after.callee->spelling;
  differ("calls");
  const bool isAtomicAccess =
      before.kind == Kind::Access && !before.at->hasFlag(flag::Volatile) && !before.at->isCall();
  const bool isToHidden =
      isAtomicAccess && !before.values.empty() && original.memory.object(before.values[0][0].object).isHidden;
  difference.isConclusive = !isToHidden || !subject_.question.mayCountOnModule;
  return true;
}

bool Trial::compareRows(size_t index, const Type* type, std::string_view kind) {
  const Row& before = original.event.values[index];
  const Row& after = changed.event.values[index];
  const Types scalars = scalarsOf(type);
  for (size_t lane = 0; lane < before.size(); ++lane)
    if (const auto found =
            refinement_.compareWords(before[lane], after[lane], widthOf(scalars[lane]), scalars[lane]))
      return differ(*found, kind, "");
  return false;
}

bool Trial::compareArgument(unsigned index) {
  const Event& call = original.event;
  const Type* type = call.at->argument(index)->type();
  if (!haveSameShape(type, changed.event.at->argument(index)->type())) unsure();
  if (call.at->argumentHas(index, Attr::Initializes) || call.at->argumentHas(index, Attr::DeadOnReturn))
    unsupported("a call that overwrites or kills what its argument points to");
  const Word before = type->isPointer() ? call.values[index][0] : Word();
  return before.object == 0 ? compareRows(index, type, "calls") : comparePointerArgument(index);
}

bool Trial::comparePointerArgument(unsigned index) {
  const Event& call = original.event;
  const Type* type = call.at->argument(index)->type();
  const Word& before = call.values[index][0];

  const Word& after = changed.event.values[index][0];
  const std::optional<Counterpart> pair = refinement_.counterpartOf(before, after);
  const std::string when = " when it calls " + call.callee->spelling;
  const uint64_t start = original.memory.offsetOf(before);
  if (const Type* copied = copiedType(call.at, index)) {

    if (!pair || !changed.memory.holds(after, copied->allocSize())) unsure();
    return compareContents(*pair, start, start + copied->allocSize(), when);
  }
  const bool isKept = call.callee->kind == Role::Kind::Unknown && mayKeep(call.at, index);
  const size_t reachedBefore = refinement_.reached.size();
  const bool differs = compareRows(index, type, "calls");
  if (differs && mayBeRedundant(call) && difference.kind == "calls") unsure();
  if (differs) return true;
  if (!isKept) refinement_.reached.resize(reachedBefore);

  const bool isRead = call.callee->kind != Role::Kind::Reads && mayRead(accessThrough(call.at, index));
  const bool isRestricted = !isPrivate(before.object) && (!mayRead(original.effectsAllowed().arguments) ||
                                                          original.isSpokenFor(before.object));
  if (!isRead && isKept && refinement_.reached.size() > reachedBefore) {
    refinement_.escaped.push_back(refinement_.reached.back());
    refinement_.reached.pop_back();
  }
  return pair && isRead && !isRestricted && compareContents(*pair, isKept ? 0 : start, UINT64_MAX, when);
}

bool Trial::compareContents(const Counterpart& objects, uint64_t start, uint64_t end,
                            const std::string& when) {
  const std::optional<Mismatch> found = refinement_.compareContents(objects, start, end);
  return found && differ(*found, "memory", when);
}

/// Those that no reply can break.
bool Trial::comparePromises() {
  const Instruction* before = original.event.at;
  const Instruction* after = changed.event.at;
  const std::string& callee = original.event.callee->spelling;
  const auto blame = [&](std::string_view promise) {
    return differ("attributes",
                  fmt::format("promises that {} {}, which the original does not", callee, promise));
  };
  if (original.effectsAllowed() != MemoryEffects::unknown()) return false;
  const MemoryEffects old = memoryEffectsOfCall(before);
  MemoryEffects promised = memoryEffectsOfCall(after);
  promised.inaccessible &= changed.effectsAllowed().inaccessible;
  if ((old.other & ~promised.other) != 0 || (old.inaccessible & ~promised.inaccessible) != 0)
    return blame("leaves some memory alone");

  for (unsigned index = 0; index < before->argumentCount(); ++index) {
    if (!before->argument(index)->type()->isPointer() || copiedType(before, index)) continue;
    const Word& pointer = original.event.values[index][0];
    if (pointer.object == 0 || original.memory.object(pointer.object).isConstant ||
        original.isSpokenFor(pointer.object))
      continue;
    const Word& other = changed.event.values[index][0];
    const bool isKept = mayKeep(before, index) && !original.isOnLoan(pointer);
    if (isKept && (keepsNoCopy(after, index) || changed.isOnLoan(other)))
      return blame("keeps no copy of a pointer");
    if ((accessThrough(before, index) & ~accessThrough(after, index)) != 0)
      return blame("does not read, or does not write, through a pointer");
    if (changed.passesLocalToTailCall(after, other) && accessThrough(before, index) != 0)
      return blame("does not touch the locals of a 'tail' call's caller");
  }
  return false;
}

bool Trial::compareCalls() {
  const Event& call = original.event;
  if (call.values.size() != changed.event.values.size()) return compareSequences();
  if (!haveSameShape(call.at->type(), changed.event.at->type())) unsure();
  if (mayPrintNothing(call, original.memory)) unsure();
  for (unsigned index = 0; index < call.values.size(); ++index)
    if (compareArgument(index)) return true;
  if (call.callee->kind != Role::Kind::Unknown) {
    refinement_.reached.clear();
    return false;
  }
  if (comparePromises()) return true;
  if (mayRead(memoryEffectsOfCall(call.at).other & original.effectsAllowed().other))
    return compareSharedMemory(false, " when it calls " + call.callee->spelling);
  refinement_.reached.clear();
  return false;
}

bool Trial::compareAccesses() {
  const Instruction* before = original.event.at;
  const Instruction* after = changed.event.at;
  if (!before->isCall() && !after->isCall()) return compareInstructionsThatAccess(before, after);
  // A transfer may become loads and stores, or be split.
  if (!before->isCall() || !after->isCall() || !haveSameLength(before, after)) unsure();
  return false;
}

bool Trial::compareInstructionsThatAccess(const Instruction* before, const Instruction* after) {
  const bool isUpdate = before->isAnyOf(Opcode::AtomicRmw, Opcode::CmpXchg);
  const bool isToPrivate = !original.event.values.empty() && isPrivate(original.event.values[0][0].object);
  const bool isSameKind = before->opcode() == after->opcode() && sizeOfAccess(before) == sizeOfAccess(after);
  // An update that changes nothing, or whose result is unused, may become a load or a store.
  if (!isSameKind && isUpdate && !before->hasFlag(flag::Volatile)) unsure();
  const bool isWeaker = !isAtLeastAsStrong(after->atomicity().ordering, before->atomicity().ordering) ||
                        (before->hasFlag(flag::Volatile) && !after->hasFlag(flag::Volatile));
  if (before->is(Opcode::Fence) && isSameKind && before->next()->is(Opcode::Fence)) return false;
  if (!isSameKind || isWeaker) return compareSequences();
  if (before->is(Opcode::Fence)) return false;

  // A local may have been split, so the place within it says nothing.
  if (!isToPrivate && compareRows(0, before->address()->type(), "calls")) return true;
  if (before->is(Opcode::Load)) return false;
  const auto storedType = [&](const Instruction* access) {
    return access->operand(isUpdate ? 1 : 0)->type();
  };
  if (!haveSameShape(storedType(before), storedType(after))) unsure();
  const bool differs = compareRows(1, storedType(before), "calls");
  refinement_.reached.clear();
  return differs;
}

/// A parameter says that the caller does not look at the object now.
bool Trial::isLeftUndefined(ObjectId id) const {
  const bool returns = original.event.kind == Kind::Return;
  for (const Argument* parameter : subject_.question.original.arguments()) {
    const std::vector<Datum>& data = scenario_.arguments[parameter->index()];
    if (data.size() != 1 || data[0].object != id - 1) continue;
    const AttributeSet attributes = parameter->attributes();
    if (attributes.has(Attr::DeadOnReturn)) return true;
    if (!returns && (attributes.has(Attr::DeadOnUnwind) || attributes.has(Attr::StructRet))) return true;
  }
  return false;
}

bool Trial::isSeenOutside(ObjectId id, bool isAtEnd) {
  const ScenarioObject& given = scenario_.objects[id - 1];
  if (given.kind == ScenarioObject::Kind::Global) {
    const Global* before = subject_.findGlobal(given.name, Side::Original);
    const Global* after = subject_.findGlobal(given.name, Side::Changed);
    if (!before || !after || !before->is<Variable>() || !after->is<Variable>()) return false;
    if (before->valueType()->allocSize() != after->valueType()->allocSize()) return false;
    if (!isAtEnd && subject_.isHidden(given.name)) return false;
    if (subject_.isMain() && subject_.question.mayCountOnModule) return false;
  } else if (given.kind != ScenarioObject::Kind::Outside) {
    return false;
  }
  if (isLeftUndefined(id)) return false;
  return isAtEnd || !original.isSpokenFor(id);
}

bool Trial::compareSharedMemory(bool isAtEnd, const std::string& when) {
  std::optional<Mismatch> hidden;
  for (ObjectId id = 1; id <= scenario_.objects.size(); ++id) {
    if (!isSeenOutside(id, isAtEnd)) continue;
    const size_t reachedBefore = refinement_.reached.size();
    const std::optional<Mismatch> found = refinement_.compareContents({id, id, 0});
    if (found && !found->isHidden) return differ(*found, "memory", when);
    if (!hidden) hidden = found;
    if (original.memory.object(id).isHidden) refinement_.reached.resize(reachedBefore);
  }
  refinement_.reached.insert(refinement_.reached.end(), refinement_.escaped.begin(),
                             refinement_.escaped.end());
  if (const std::optional<Mismatch> found = refinement_.compareReached())
    return differ(*found, "memory", when);
  return hidden && differ(*hidden, "memory", when);
}

bool Trial::comparePureCalls() {
  for (const auto& [key, call] : pureCalls_) {
    const auto [isInOriginal, isInChanged] = call.isMadeBy;
    const bool isAdded = !isInOriginal && !call.at->callHas(Attr::Speculatable);
    const bool isDropped = !isInChanged && !call.mayBeDropped;
    if (!isAdded && !isDropped) continue;
    if (isAdded)
      return differ("calls", call.text + ", which the original does not, and which may be undefined");
    return differ("calls", "no longer " + call.text + ", which need not return");
  }
  return false;
}

bool Trial::compareEnds() {
  const bool returns = original.event.kind == Kind::Return;
  if (returns && compareRows(0, subject_.question.original.resultType(), "result")) return true;
  return compareSharedMemory(true, "") || comparePureCalls();
}

} // namespace miniopt::prove::testing
