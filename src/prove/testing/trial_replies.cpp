// Plays the part of the functions that have no body.
#include "prove/testing/trial.h"

#include "ir/context.h"
#include "ir/effects.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

using ObjectKind = ScenarioObject::Kind;

constexpr uint64_t LongestMadeUpArray = 10;
constexpr uint64_t LongestArray = 1000;

bool fillsArray(const Event& call) {
  return isOneOf(call.callee->name, "getarray getfarray") && call.values.size() == 1 &&
         call.values[0].size() == 1;
}

/// Many programs go on to read items whatever the count was, so in one style no array is short.
uint64_t makeUpLength(Scenario::Style style, Random& random) {
  if (style == Scenario::Style::Zero) return 0;
  return style == Scenario::Style::Small ? LongestMadeUpArray : random.below(LongestMadeUpArray + 1);
}

bool givesNewObject(const Instruction* call) {
  const Function* callee = call->directCallee();
  return call->signature().result.has(Attr::NoAlias) ||
         (callee && callee->signature().result.has(Attr::NoAlias));
}

bool mayReturnEscapedLocal(const Event& call) {
  return call.callee->kind == Role::Kind::Unknown && call.at->type()->isPointer() &&
         !givesNewObject(call.at) && memoryEffectsOfCall(call.at) == MemoryEffects::unknown();
}

} // namespace

size_t Trial::lentObject(ObjectKind kind, unsigned number) {
  const auto isIt = [&](const ScenarioObject& object) {
    return object.kind == kind && object.argument == number;
  };
  const auto found = std::ranges::find_if(scenario_.objects, isIt);
  if (found != scenario_.objects.end()) return found - scenario_.objects.begin();
  scenario_.objects.push_back({.kind = kind, .argument = number});
  return scenario_.objects.size() - 1;
}

/// `getarray` gives a count, and writes so many items: no more than fit.
void Trial::fillArray(const Event& call, Reply& reply) {
  const Word& pointer = call.values[0][0];
  reply.result.resize(1);
  size_t count = reply.result[0].bits % LongestArray;
  while (count != 0 && !original.memory.holds(pointer, 4 * count)) --count;
  reply.result[0] = {.bits = count};
  Context& context = call.at->context();
  const Type* type =
      call.callee->name == "getarray" ? context.intType(32) : context.keywordType(TypeKind::Float);
  while (reply.writes.size() < count) reply.writes.push_back({0, 0, 4, inputs_.makeUp(type)});
  reply.writes.resize(count);
  for (size_t index = 0; index < count; ++index)
    reply.writes[index] = {lentObject(ObjectKind::Lent, 0), original.memory.offsetOf(pointer) + 4 * index, 4,
                           reply.writes[index].value, type};
}

/// A write matters only where the function looks, so these go where its arguments point and where it has
/// been.
void Trial::makeUpWrites(const Event& call, Reply& reply) {
  Random& random = inputs_.random;
  const auto add = [&](size_t object, uint64_t offset) {
    reply.writes.push_back({object, offset, 4, inputs_.makeUpInteger(32)});
  };
  for (unsigned index = 0; index < call.values.size(); ++index) {
    const bool isPointer = call.at->argument(index)->type()->isPointer() && call.values[index][0].object != 0;
    if (isPointer && (call.callee->kind == Role::Kind::Reads || !random.oneIn(3)))
      add(lentObject(ObjectKind::Lent, index), original.memory.offsetOf(call.values[index][0]));
  }
  if (call.callee->kind != Role::Kind::Unknown) return;
  if (!refinement_.escaped.empty() && random.oneIn(2))
    add(lentObject(ObjectKind::Escaped, random.below(refinement_.escaped.size())), 0);
  if (!scenario_.objects.empty() && random.oneIn(2)) add(random.below(scenario_.objects.size()), 0);
  if (!scenario_.memory.empty() && random.oneIn(2)) {
    Piece piece = random.pick(scenario_.memory);
    piece.value = piece.type ? inputs_.makeUp(piece.type) : inputs_.makeUpInteger(8 * piece.bytes);
    reply.writes.push_back(piece);
  }
}

Reply Trial::makeUpReply(const Event& call, size_t index) {
  Random& random = inputs_.random;
  const bool isPlain = scenario_.style == Scenario::Style::Zero;
  Reply reply;
  if (isOneOf(call.callee->name, "getch getchar")) reply.result.push_back(inputs_.makeUpCharacter(index));
  if (fillsArray(call)) reply.result.push_back({.bits = makeUpLength(scenario_.style, random)});
  const bool mayWriteMemory =
      isAnyOf(call.callee->kind, Role::Kind::Unknown, Role::Kind::Reads) && !writesNothing(call);
  // The new version alone waits in a call that the original takes to be pure.
  if (isPlain || !mayWriteMemory || fillsArray(call) || &call != &original.event) return reply;
  makeUpWrites(call, reply);
  if (mayReturnEscapedLocal(call) && !refinement_.escaped.empty() && random.oneIn(3))
    reply.result = {{.object = lentObject(ObjectKind::Escaped, random.below(refinement_.escaped.size()))}};
  if (random.oneIn(12)) reply.ending = random.oneIn(2) ? Reply::Ending::Unwinds : Reply::Ending::NeverReturns;
  if (call.callee->kind != Role::Kind::Unknown) reply.ending = Reply::Ending::Returns;
  return reply;
}

Reply& Trial::replyAt(const Event& call, size_t index) {
  std::vector<Reply>& replies = scenario_.replies[call.callee->spelling];
  while (replies.size() <= index) replies.push_back(makeUpReply(call, replies.size()));
  Reply& reply = replies[index];
  const Types scalars = scalarsOf(call.at->type());
  while (reply.result.size() < scalars.size()) {
    const bool isUndefined =
        scenario_.hasUndefinedValues && call.callee->kind == Role::Kind::Unknown && inputs_.random.oneIn(4);
    reply.result.push_back(isUndefined ? Datum{Datum::State::Poison}
                                       : inputs_.makeUp(scalars[reply.result.size()]));
    if (call.callee->name == "rand") reply.result.back().bits &= INT32_MAX;
  }
  if (fillsArray(call)) fillArray(call, reply);
  return reply;
}

Row Trial::resultOf(Machine& machine, const Reply& reply) {
  const Instruction* call = machine.event.at;
  const Instruction* model =
      original.event.kind == Event::Kind::Call && !isPure(machine) ? original.event.at : call;
  for (unsigned index = 0; index < call->argumentCount(); ++index)
    if (model->argumentHas(index, Attr::Returned) && call->argument(index)->type() == call->type())
      return machine.event.values[index];
  if (givesNewObject(model) && reply.result[0].object) {
    constexpr uint64_t Size = 4096;
    return {machine.memory.allocate(Object::Kind::Heap, Size, Size, call)};
  }
  const std::optional<size_t> object = reply.result.size() == 1 ? reply.result[0].object : std::nullopt;
  if (object && scenario_.objects[*object].kind == ObjectKind::Escaped) {
    const unsigned number = scenario_.objects[*object].argument;
    if (number >= refinement_.escaped.size() || isPure(machine) || !mayReturnEscapedLocal(original.event))
      unsure();
    const Counterpart& pair = refinement_.escaped[number];
    if (&machine == &original)
      return {{.bits = original.memory.object(pair.before).address, .object = pair.before}};
    return {{.bits = changed.memory.object(pair.after).address + pair.shift, .object = pair.after}};
  }
  Row row;
  for (const Type* scalar : scalarsOf(call->type()))
    row.push_back(inputs_.wordOf(reply.result[row.size()], widthOf(scalar)));
  return row;
}

/// The same arguments get the same answer, whoever asks and whenever.
void Trial::answerPureCall(Machine& machine) {
  const Event& call = machine.event;
  const std::string& callee = call.callee->spelling;
  std::string key = callee;
  for (const Row& row : call.values) {
    for (const Word& word : row) {
      // The two sides need not agree on these.
      if (!word.isExact() || isPrivate(word.object)) unsure();
      key += fmt::format(" {}", word.bits);
    }
  }
  auto known = pureCalls_.find(key);
  if (known == pureCalls_.end())
    known = pureCalls_.emplace(key, PureCall{repliesUsed[callee]++, call.at, describe(machine)}).first;
  PureCall& pure = known->second;
  const bool isOriginal = &machine == &original;
  pure.isMadeBy[isOriginal ? 0 : 1] = true;
  if (isOriginal) {
    pureCallees_.insert(callee);
    const auto promises = [&](Attr attribute) {
      return call.at->callHas(attribute) || original.isInside(attribute);
    };
    pure.mayBeDropped &= promises(Attr::WillReturn) || promises(Attr::MustProgress);
  }
  machine.answer(resultOf(machine, replyAt(call, pure.reply)));
}

std::optional<Trial::Effect> Trial::reachThroughArgument(size_t object, unsigned bytes) const {
  const Event& call = original.event;
  const ScenarioObject& given = scenario_.objects.at(object);
  for (unsigned index = 0; index < call.values.size(); ++index) {
    if (!call.at->argument(index)->type()->isPointer()) continue;
    const Word& pointer = call.values[index][0];
    const bool isMeant =
        given.kind == ObjectKind::Lent ? given.argument == index : pointer.object == object + 1;
    if (!isMeant || pointer.object == 0 || !mayWrite(accessThrough(call.at, index))) continue;
    const bool isPaired = changed.event.kind == Event::Kind::Call && index < changed.event.values.size() &&
                          changed.event.values[index].size() == 1;
    return Effect{pointer, isPaired ? changed.event.values[index][0] : Word(), bytes, {}};
  }
  return std::nullopt;
}

/// Nothing if the callee cannot reach the place, or may not change it.
std::optional<Trial::Effect> Trial::permit(size_t object, uint64_t offset, unsigned bytes) {
  const Event& call = original.event;
  const ScenarioObject& given = scenario_.objects.at(object);
  const bool mayWriteElsewhere =
      call.callee->kind == Role::Kind::Unknown && mayWrite(memoryEffectsOfCall(call.at).other);
  const auto startOf = [](Machine& machine, ObjectId id) {
    return Word{.bits = machine.memory.object(id).address, .object = id};
  };
  std::optional<Effect> found = reachThroughArgument(object, bytes);
  if (!found && mayWriteElsewhere && given.kind == ObjectKind::Escaped &&
      given.argument < refinement_.escaped.size()) {
    const Counterpart& pair = refinement_.escaped[given.argument];
    found = {startOf(original, pair.before), startOf(changed, pair.after), bytes, {}};
    found->after.bits = static_cast<uint64_t>(found->after.bits + pair.shift);
  }
  if (!found && mayWriteElsewhere && isSeenOutside(object + 1, false))
    found = {startOf(original, object + 1), startOf(changed, object + 1), bytes, {}};
  if (!found || call.callee->kind == Role::Kind::Prints) return std::nullopt;

  const uint64_t distance = offset - original.memory.offsetOf(found->before);
  found->before.bits = static_cast<uint64_t>(found->before.bits + distance);
  found->after.bits = static_cast<uint64_t>(found->after.bits + distance);
  const Object& target = original.memory.object(found->before.object);
  const bool isWritable = target.isAlive && !target.isConstant && original.memory.holds(found->before, bytes);
  const bool isAllowed = isPrivate(found->before.object) || mayWrite(original.effectsAllowed().other);
  return isWritable && (isAllowed || fillsArray(call)) ? found : std::nullopt;
}

void Trial::apply(const Effect& effect, bool inBoth) {
  const auto applyTo = [&](Machine& machine, const Word& pointer) {
    if (effect.bytes == 0) return machine.release(pointer);
    machine.checkAccess(pointer, effect.bytes, 0, effect::Writes);
    machine.memory.write(pointer.object, machine.memory.offsetOf(pointer), effect.bytes, effect.value);
  };
  applyTo(original, effect.before);
  if (!inBoth || changedHalt_) return;
  try {
    applyTo(changed, effect.after);
  } catch (const Halt& halt) {
    changedHalt_ = halt;
    changedHalt_->message = fmt::format("in {}, {}", original.event.callee->spelling, halt.message);
  }
}

void Trial::applyEffects(const Reply& reply, bool inBoth) {
  const bool mayFree = !original.event.at->callHas(Attr::NoFree) && !original.isInside(Attr::NoFree);
  for (const Piece& piece : reply.writes) {
    std::optional<Effect> effect = permit(piece.object, piece.offset, piece.bytes);
    if (!effect) continue;
    effect->value = inputs_.wordOf(piece.value, 8 * piece.bytes);
    apply(*effect, inBoth);
  }
  for (const size_t object : reply.freedObjects)
    if (const auto effect = permit(object, 0, 0); effect && mayFree) apply(*effect, inBoth);
}

bool Trial::answerCall(bool inBoth) {
  const Event& call = original.event;
  const Reply& reply = replyAt(call, repliesUsed[call.callee->spelling]++);
  const auto promises = [&](Attr attribute) {
    return call.at->callHas(attribute) || original.isInside(attribute);
  };
  const bool unwinds = reply.ending == Reply::Ending::Unwinds && call.callee->kind == Role::Kind::Unknown &&
                       !promises(Attr::NoUnwind);
  const bool mustEnd = call.callee->kind == Role::Kind::Ends || call.at->callHas(Attr::NoReturn);
  // It could keep both promises only by unwinding, which optimizers seldom allow for.
  if (mustEnd && promises(Attr::WillReturn)) unsure();
  if (!unwinds && (mustEnd || reply.ending == Reply::Ending::NeverReturns)) {
    if (originalMayEndHere()) return false;
    if (mustEnd) unsure();
  }

  applyEffects(reply, inBoth);
  for (Machine* machine : {&original, &changed}) {
    if (machine == &changed && !inBoth) break;
    if (unwinds)
      machine->answerByUnwinding();
    else
      machine->answer(resultOf(*machine, reply));
  }
  return true;
}

} // namespace miniopt::prove::testing
