// Calls. One of an expanded callee is encoded in place. One that may write memory is an event. Any other
// gives a function of its arguments and of the memory that it can read, so that two such calls can become
// one.
#include "prove/symbolic/encoder.h"

#include "ir/effects.h"
#include "printer/printer.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

/// The promises about parameters, for each scalar of the arguments.
Promises byScalar(Promises promises, const std::vector<Row>& arguments, const Instruction* call) {
  std::vector<Promises::Parameter> parameters;
  for (size_t index = 0; index < arguments.size(); ++index) {
    Promises::Parameter parameter =
        index < promises.parameters.size() ? promises.parameters[index] : Promises::Parameter();
    // The hidden copy is made whatever the callee promises.
    if (index < call->argumentCount() && call->argumentHas(index, Attr::ByVal)) {
      parameter = {.access = effect::Reads, .keepsNoCopy = true};
      promises.memory.arguments |= effect::Reads;
    }
    parameters.insert(parameters.end(), arguments[index].size(), parameter);
  }
  promises.parameters = std::move(parameters);
  return promises;
}

void requireOrdinary(const Instruction* call) {
  if (call->callee()->kind() == ValueKind::InlineAsm) throw Unsupported{"inline assembly"};
  if (isReturnsTwiceCall(call)) throw Unsupported{"a call that returns twice"};
  if (call->callHas(Attr::Convergent) || call->callHas(Attr::StrictFp))
    throw Unsupported{"a convergent or strictfp call"};
  if (!call->signature().bundles.empty() && builtinOf(call) != Builtin::Assume)
    throw Unsupported{"an operand bundle"};
  if (call->hasFlag(flag::MustTail) && call->function()->valueType()->isVariadic())
    throw Unsupported{"a call that passes on variable arguments"};
}

/// Such as "cc8", which is another way to write "fastcc".
bool hasNumberedConvention(const Signature& signature) {
  return signature.callingConvention.starts_with("cc");
}

} // namespace

/// Also sees through a pointer that can only be one function. Null otherwise.
const Function* Encoder::knownCalleeOf(const Instruction* call) {
  if (const Function* direct = call->callee()->as<Function>()) return direct;
  const Scalar pointer = scalarOf(call->callee());
  const Object* object = objects_.find(pointer.object);
  const bool isStartOfGlobal = object && !object->isLocal() && pointer == objects_.pointerTo(*object);
  return isStartOfGlobal ? object->globalOf(side_)->as<Function>() : nullptr;
}

void Encoder::encodeCall(const Instruction* instruction) {
  requireOrdinary(instruction);
  if (isLifetimeMarker(builtinOf(instruction))) return encodeLifetimeMarker(instruction);
  requireListedCallee(instruction);
  Call call{instruction, knownCalleeOf(instruction), {}};
  if (call.callee && call.callee->name().starts_with("llvm.experimental.noalias.scope.decl")) return;
  const bool fitsCallee = call.callee && call.callee->valueType() == instruction->signature().type->bare();
  const Signature* declared = fitsCallee ? &call.callee->signature() : nullptr;
  if (declared && declared->callingConvention != instruction->signature().callingConvention) {
    if (hasNumberedConvention(*declared) || hasNumberedConvention(instruction->signature()))
      throw Unsupported{"a calling convention that is given by its number"};
    undefinedIf(terms_.truth(true));
  }

  for (unsigned index = 0; index < instruction->argumentCount(); ++index) {
    const Value* argument = instruction->argument(index);
    Row value =
        applyAttributes(valueOf(argument), argument->type(), instruction->signature().parameters[index]);
    if (declared && index < declared->parameters.size())
      value = applyAttributes(std::move(value), argument->type(), declared->parameters[index]);
    call.arguments.push_back(std::move(value));
  }

  Row result = encodeCallee(call);
  if (state_.reach->isFalse()) return;
  if (Promises::of(instruction, fitsCallee ? call.callee : nullptr).noReturn) {
    undefinedIf(terms_.truth(true));
    state_.reach = terms_.truth(false);
    return;
  }
  result = applyAttributes(std::move(result), instruction->type(), instruction->signature().result);
  if (declared) result = applyAttributes(std::move(result), instruction->type(), declared->result);
  active_->values[instruction] = applyMetadata(std::move(result), instruction);
}

Row Encoder::encodeCallee(const Call& call) {
  if (const Frame* callee = active_->frame.calleeAt(call.instruction)) return expand(call, *callee);
  if (const std::optional<Row> result = encodeBuiltin(call)) {
    checkBuiltinKeepsPromises(call, *result);
    return *result;
  }
  // Even an intrinsic that is not known here obeys the mode of its caller.
  const auto isFloat = [](const Value* argument) { return argument->type()->scalar()->isFloat(); };
  if (call.instruction->callsIntrinsic() && std::ranges::any_of(call.instruction->arguments(), isFloat))
    requireUsualFloatMode();
  return encodeUnknownCall(call);
}

void Encoder::noteExpandedCall(const Call& call, const Promises& promises, View view) {
  if (side_ == Side::Changed && Promises().implies(promises)) return;
  const bool dependsOnEvents = side_ == Side::Changed || promises.memory.inaccessible != 0;
  trace_.expandedCalls[nameOf(call.callee)].push_back(
      {state_.reach, call.callee, call.arguments, std::move(view),
       dependsOnEvents ? state_.cells[EventCount].bits : Term()});
}

Row Encoder::expand(const Call& call, const Frame& callee) {
  const Promises promises = Promises::of(call.instruction, call.callee);
  Row arguments;
  for (const Row& argument : call.arguments)
    arguments.insert(arguments.end(), argument.begin(), argument.end());
  const View view =
      viewOfCallee(arguments, byScalar(promises, call.arguments, call.instruction), effect::ReadWrite);
  noteExpandedCall(call, promises, view);
  // The body is taken as it is, so the new version may promise nothing about it that the original does not.
  if (side_ == Side::Changed) {
    const Module& original = setting_.frameOf(Side::Original).function().module();
    const Global* before = original.findGlobal(callee.function().name());
    const Promises earlier =
        before && before->is<Function>() ? Promises::of(*before->as<Function>()) : Promises();
    unconfirmedIf(terms_.truth(!earlier.implies(promises)));
    // These two promises are the caller's to keep.
    unconfirmedIf(terms_.truth(hasNoAliasParameter(callee.function())));
    checkTailMarker(call.instruction, view);
  }
  auto [returning, unwinding] = runFrame(callee, call.arguments);
  if (!unwinding.state.reach->isFalse()) unwindFrom(call.instruction, std::move(unwinding.state));
  state_ = std::move(returning.state);
  return returning.values;
}

/// Which exceptions are caught decides what the landing pad is told.
std::string Encoder::describeHandlers(const Instruction* call) const {
  std::string clauses;
  bool cleansUp = false;
  const Frame* frame = &active_->frame;
  for (const Instruction* site = call; site; site = frame->call(), frame = frame->caller()) {
    if (!site->is(Opcode::Invoke)) continue;
    const Instruction* pad = site->successor(1)->firstNonPhi();
    cleansUp |= pad->hasFlag(flag::Cleanup);
    for (const Value* clause : pad->operands()) clauses += " " + dumpOperand(clause);
  }
  return clauses.empty() || !cleansUp ? clauses : clauses + " cleanup";
}

/// Whether a clause takes an exception is not known, but is the same wherever the two meet.
Term Encoder::entersPad(const Instruction* pad, const State& state) {
  Term enters = terms_.truth(pad->hasFlag(flag::Cleanup));
  for (const Value* clause : pad->operands()) {
    const bool catchesAll = clause->type()->isPointer() && clause->as<Constant>()->isZero();
    if (catchesAll) return terms_.truth(true);
    enters = enters || terms_.apply("taken by " + dumpOperand(clause), smt::Truth,
                                    {state.cells[ExceptionObject].bits, state.cells[EventCount].bits});
  }
  return enters;
}

void Encoder::unwindFrom(const Instruction* call, State state) {
  if (call->is(Opcode::Invoke)) {
    const Term enters = entersPad(call->successor(1)->firstNonPhi(), state);
    State caught = state;
    caught.reach = state.reach && enters;
    follow(call, call->successor(1), std::move(caught));
    state.reach = state.reach && !enters;
  }
  if (!state.reach->isFalse()) active_->unwinds.push_back({std::move(state), {}});
}

void Encoder::letHang(Response& response, const std::string& name, std::span<const Term> identity) {
  response.hangs = terms_.apply(name + " hangs", smt::Truth, identity);
  if (promises_.willReturn || promisesProgressAnew_) undefinedIf(response.hangs);
  state_.reach = state_.reach && !response.hangs;
}

void Encoder::respond(Response response, const Promises& assumed, const Call& call,
                      std::span<const Term> identity) {
  const std::string name =
      response.number.exists() ? "event" : nameOfCallee(isTakenAsIndirect(call) ? nullptr : call.callee);
  if (!assumed.willReturn) letHang(response, name, identity);
  if (!assumed.noUnwind) response.unwinds = terms_.apply(name + " unwinds", smt::Truth, identity);
  if (!response.unwinds->isFalse()) {
    State unwinding = state_;
    unwinding.reach = state_.reach && response.unwinds;
    for (const size_t cell : {ExceptionObject, ExceptionSelector})
      unwinding.cells[cell] = plain(
          terms_.apply(fmt::format("{} throws {}", name, cell), state_.cells[cell].bits->width, identity));
    unwinding.cells[ExceptionObject].object = objects_.olderObject(name + " throws", identity);
    unwindFrom(call.instruction, std::move(unwinding));
    state_.reach = state_.reach && !response.unwinds;
  }
  trace_.responses.push_back(std::move(response));
}

/// What the callee may access in one of the ways in `effects`.
View Encoder::viewOfCallee(const Row& arguments, const Promises& assumed, Effects effects) {
  const bool reachesOther = (assumed.memory.other & effects) != 0;
  HashMap<const Object*, Term> isGiven;
  const auto give = [&](const Object* object, Term condition) {
    Term& given = isGiven[object];
    given = given.exists() ? given || condition : condition;
  };
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Term object = arguments[index].object;
    if (object->isZero() || (assumed.accessThrough(index) & effects) == 0) continue;
    // A pointer that is picked anew at each use may be any of its objects.
    const bool varies = (object->marks & mark::AnyPick) != 0;
    const Term isSeveral = terms_.truth(varies) || !equal(arguments[index].shade, 0);
    const Targets targets = targetsOf(object);
    for (const Object* target : targets.objects)
      give(target, targets.objects.size() == 1 && !targets.mayBeOutside
                       ? terms_.truth(true)
                       : isSeveral || equal(object, objects_.numberOf(*target)));
    if (targets.mayBeOutside) give(nullptr, isSeveral || isOutside(object, targets));
  }
  return viewOf([&](const Object* object) {
    Term visible = terms_.truth(reachesOther);
    if (object && object->isLocal()) visible = visible && flagOf(*object, HasEscapedFlag);
    const Term given = lookup(isGiven, object);
    return given.exists() ? visible || given : visible;
  });
}

std::vector<size_t> Encoder::regionsBarredFrom(const Instruction* call) const {
  if (!call->hasFlag(flag::Tail | flag::MustTail)) return {};
  std::vector<size_t> regions;
  for (const Object* local : active_->stack) {
    // One that only other paths have may lie beyond the regions of this one.
    const size_t region = objects_.indexOf(*local) + 1;
    if (region < state_.regions.size()) regions.push_back(region);
  }
  return regions;
}

void Encoder::checkTailMarker(const Instruction* call, const View& view) {
  for (const size_t region : regionsBarredFrom(call)) unconfirmedIf(view.isVisible[region]);
}

void Encoder::letCalleeWrite(const Event& event, const Promises& assumed) {
  const View writable = viewOfCallee(event.arguments, assumed, effect::Writes);
  for (size_t region = 0; region < writable.regions.size(); ++region) {
    const Object* object = region == 0 ? nullptr : &objects_.all()[region - 1];
    if (writable.isVisible[region]->isFalse() || (object && object->isConstant(side_))) continue;
    const Contents after = histories_.unknown(fmt::format("region {}", region), region, event.number);
    state_.regions[region] = histories_.choose(writable.isVisible[region], after, state_.regions[region]);
  }
}

void Encoder::letCalleeFree(const Event& event, Promises assumed) {
  if (!assumed.mayFree()) return;
  // An allocator may keep pointers in memory of its own, and free them without touching what they point to.
  assumed.memory.other |= assumed.memory.inaccessible;
  const View freeable = viewOfCallee(event.arguments, assumed, effect::Writes);
  if (!freeable.isVisible[0]->isFalse()) state_.cells[LastFreeing] = state_.cells[EventCount];
  for (size_t region = 1; region < freeable.regions.size(); ++region) {
    const Object& object = objects_.all()[region - 1];
    if (object.kind != Object::Kind::Heap || freeable.isVisible[region]->isFalse()) continue;
    const Term isFreed = terms_.apply("frees", smt::Truth, {event.number, objects_.numberOf(object)});
    setFlag(object, IsAliveFlag, flagOf(object, IsAliveFlag) && !(freeable.isVisible[region] && isFreed));
  }
}

Row Encoder::addEvent(Event event, const Promises& assumed, const Type* resultType, const Call* call,
                      std::string source) {
  const Term number = state_.cells[EventCount].bits;
  state_.cells[EventCount] = plain(number + like(number, 1));
  event.reach = state_.reach;
  event.number = number;
  for (size_t index = 0; index < event.arguments.size(); ++index)
    if (!assumed.keepsNoCopyOf(index)) letEscape(event.arguments[index]);
  // What it may write it may also leave as it is, so that must be alike too.
  event.view = viewOfCallee(event.arguments, assumed, effect::ReadWrite);
  checkCallKeepsPromises(event);
  letCalleeWrite(event, assumed);
  letCalleeFree(event, assumed);
  trace_.events.push_back(std::move(event));

  const Row result = unknownOf("result", resultType, {&number, 1}, false);
  Response response{state_.reach,        std::move(source),   resultType, result,
                    terms_.truth(false), terms_.truth(false), number};
  if (call) {
    respond(std::move(response), assumed, *call, {&number, 1});
    return result;
  }
  if (!assumed.willReturn) letHang(response, "event", {&number, 1});
  trace_.responses.push_back(std::move(response));
  return result;
}

Row Encoder::encodeReadingCall(const Call& call, Event event, const Promises& assumed) {
  checkCallKeepsPromises(event);
  SmallVector<Term> identity;
  for (size_t index = 0; index < event.arguments.size(); ++index) {
    // The callee gets a set, of which a function can be given only one member.
    if (values_.model() != UndefModel::Shades) doubtIf(values_.varies(event.arguments[index]));
    const Scalar argument = values_.model() == UndefModel::Shades ? event.arguments[index]
                                                                  : values_.settle(event.arguments[index]);
    identity.insert(identity.end(), {argument.bits, argument.isPoison, argument.shade, argument.object});
    if (!assumed.keepsNoCopyOf(index)) letEscape(argument);
  }
  const View view = viewOfCallee(event.arguments, assumed, effect::Reads);
  checkTailMarker(call.instruction, view);
  std::string name = event.kind;
  for (size_t region = 0; region < view.regions.size(); ++region) {
    if (view.isVisible[region]->isFalse()) continue;
    const Term version = histories_.versionOf(view.regions[region], terms_);
    identity.push_back(smt::choose(view.isVisible[region], version, like(version, -1)));
    name += fmt::format(" {}", region);
  }
  if (mayRead(assumed.memory.inaccessible)) identity.push_back(state_.cells[EventCount].bits);

  // What has been freed changes no result, but may make the call undefined.
  SmallVector<Term> circumstances = identity;
  if (mayRead(assumed.memory.any())) circumstances.push_back(state_.cells[LastFreeing].bits);
  for (size_t region = 0; region < view.regions.size(); ++region)
    if (!view.isVisible[region]->isFalse())
      circumstances.push_back(implies(view.isVisible[region], view.isAlive[region]));
  if (!assumed.isSpeculatable) undefinedIf(terms_.apply("undefined " + name, smt::Truth, circumstances));
  const Type* type = call.instruction->type();
  const Row result = unknownOf(name, type, identity, false);
  respond({state_.reach, nameOfCallee(call.callee), type, result, terms_.truth(false), terms_.truth(false)},
          assumed, call, identity);
  return result;
}

/// A call of a function that the original only ever calls through a pointer is told by the address too.
bool Encoder::isTakenAsIndirect(const Call& call) const {
  return !call.callee || setting_.isCalledThroughPointer(*call.callee);
}

/// A call through a pointer to a function is bound by its declaration as well, so naming it promises nothing
/// new.
Promises Encoder::promisesOfCall(const Call& call, const Function* declared, bool isIndirect) const {
  const Module& original = setting_.frameOf(Side::Original).function().module();
  const Global* before = declared && isIndirect ? original.findGlobal(declared->name()) : nullptr;
  const bool isNothingNew = before && before->is<Function>() &&
                            Promises::of(*before->as<Function>()).implies(Promises::of(*declared));
  return Promises::of(call.instruction, isNothingNew && side_ == Side::Changed ? nullptr : declared);
}

Row Encoder::encodeUnknownCall(const Call& call) {
  const Instruction* instruction = call.instruction;
  const bool isIndirect = isTakenAsIndirect(call);
  const std::string name = nameOfCallee(isIndirect ? nullptr : call.callee);
  const bool fitsCallee = call.callee && call.callee->valueType() == instruction->signature().type->bare();
  const Function* declared = fitsCallee ? call.callee : nullptr;
  const Promises own = promisesOfCall(call, declared, isIndirect);
  // Both sides count on what all of the original's calls promise, which an indirect call may not.
  const Promises* common = setting_.promisesOfCallee(name);
  Promises assumed = common ? *common : Promises();
  if (side_ == Side::Original) assumed.weakenTo(own);
  assumed = byScalar(std::move(assumed), call.arguments, instruction);

  Event event{};
  event.kind = name + describeConvention(instruction->signature(), declared);
  event.kind += describeUnmodelledAttributes(instruction->signature());
  if (!assumed.noUnwind) event.kind += describeHandlers(instruction);
  event.promises = byScalar(own, call.arguments, instruction);
  event.barredRegions = regionsBarredFrom(instruction);
  for (unsigned index = 0; index < call.arguments.size(); ++index) {
    event.kind += " " + toText(instruction->argument(index)->type());
    event.arguments.insert(event.arguments.end(), call.arguments[index].begin(), call.arguments[index].end());
  }
  if (isIndirect) {
    const Scalar pointer = call.callee ? objects_.pointerTo(objects_.of(call.callee))
                                       : decisive(scalarOf(instruction->callee()));
    undefinedIf(equal(pointer.bits, 0));
    event.arguments.push_back(plain(pointer.bits));
  }
  if (!assumed.mayWrite()) unconfirmedIf(terms_.truth(!assumed.implies(event.promises)));
  Row result = assumed.mayWrite() ? addEvent(std::move(event), assumed, instruction->type(), &call,
                                             nameOfCallee(call.callee))
                                  : encodeReadingCall(call, std::move(event), assumed);
  for (unsigned index = 0; index < call.arguments.size(); ++index)
    if (assumed.returns(index) && instruction->argument(index)->type() == instruction->type())
      return call.arguments[index];
  return result;
}

} // namespace miniopt::prove
