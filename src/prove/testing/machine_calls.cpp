// Entering and leaving functions.
#include "prove/testing/machine.h"

#include "ir/effects.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

constexpr size_t MostCells = 1 << 20;
// An event costs about as much time as so many instructions.
constexpr uint64_t StepsOfEvent = 10;

/// The call's own attributes, and the callee's.
Promises promisesOfArgument(const Instruction* call, unsigned index) {
  Promises promises;
  promises.add(call->signature().parameters[index]);
  const Function* callee = call->directCallee();
  if (callee && !callee->hasBody() && index < callee->arguments().size())
    promises.add(callee->signature().parameters[index]);
  return promises;
}

Promises promisesOfParameter(const Argument* parameter, Side side) {
  Promises promises;
  promises.add(parameter->attributes());
  const Attribute* result = parameter->attributes().find(Attr::StructRet);
  if (result && result->type && side == Side::Original) {
    promises.dereferenceable = std::max(promises.dereferenceable, result->type->allocSize());
    promises.alignment = std::max(promises.alignment, result->type->alignment());
  }
  if (const Attribute* referred = parameter->attributes().find(Attr::ByRef); referred && referred->type)
    promises.dereferenceable = std::max(promises.dereferenceable, referred->type->storeSize());
  return promises;
}

/// The declaration says nothing that a call through a pointer would miss.
bool isPlainlyDeclared(const Function* callee, const Signature& call) {
  const Signature& own = callee->signature();
  return callee->valueType() == call.type->bare() && own.function.empty() && own.result.empty() &&
         std::ranges::all_of(own.parameters, &AttributeSet::empty);
}

void checkReturned(const Row& result, const Row& argument, Side side) {
  if (result.size() != 1 || argument.size() != 1) return;
  const bool areExact = result[0].isExact() && argument[0].isExact();
  if (!areExact && side == Side::Original) unsure();
  if (areExact && result[0].bits != argument[0].bits)
    brokenPromise("the result is not the 'returned' argument");
}

/// What was in the ranges of `initializes`, which are written like "(0, 4), (8, 12)", is lost.
void spoilRanges(Memory& memory, const Word& pointer, std::string_view ranges) {
  std::vector<int64_t> bounds;
  for (std::string_view text : split(ranges, ',')) {
    text.remove_prefix(std::min(text.find_first_not_of("( "), text.size()));
    readDigits(text, bounds.emplace_back());
  }
  for (size_t index = 0; index + 1 < bounds.size(); index += 2) {
    Word start = pointer;
    start.bits = static_cast<uint64_t>(pointer.bits + bounds[index]);
    const uint64_t size = static_cast<uint64_t>(bounds[index + 1]) - bounds[index];
    if (size > MostCells || !memory.holds(start, size) || memory.object(start.object).isConstant) unsure();
    for (uint64_t offset = 0; offset < size; ++offset)
      memory.write(start.object, memory.offsetOf(start) + offset, 1, poisonWord(0));
  }
}

} // namespace

const Type* copiedType(const Instruction* call, unsigned index) {
  const Function* callee = call->directCallee();
  const Attribute* copy = call->signature().parameters[index].find(Attr::ByVal);
  if (!copy && callee && index < callee->arguments().size())
    copy = callee->signature().parameters[index].find(Attr::ByVal);
  return copy && copy->type ? copy->type->bare() : nullptr;
}

std::vector<Row> Machine::argumentsOf(const Instruction* call) {
  std::vector<Row> arguments;
  arguments.reserve(call->argumentCount());
  for (unsigned index = 0; index < call->argumentCount(); ++index) {
    arguments.push_back(rowOf(call->argument(index)));
    applyPromises(arguments.back(), call->argument(index)->type(), promisesOfArgument(call, index), call);
    if (!call->argument(index)->type()->isPointer()) continue;
    const Word& pointer = arguments.back()[0];
    if (const Type* copied = copiedType(call, index)) {
      checkAccess(pointer, copied->allocSize(), 0, effect::Reads);
    } else if (side_ == Side::Original && passesLocalToTailCall(call, pointer)) {
      if (!isLifetimeMarker(builtinOf(call))) unsure();
    }
  }
  return arguments;
}

bool Machine::passesLocalToTailCall(const Instruction* call, const Word& argument) {
  return call->hasFlag(flag::Tail | flag::MustTail) && isOwnLocal(argument.object);
}

/// Null for a function of the caller's.
const Function* Machine::findCallee(const Instruction* call) {
  if (call->callee()->kind() == ValueKind::InlineAsm) unsupported("inline assembly");
  if (isReturnsTwiceCall(call)) unsupported("a function that returns twice");
  if (const auto* named = call->callee()->as<Function>()) return named;
  const Word pointer = wordOf(call->callee());
  if (definite(pointer, "the called address") == 0 && !isInside(Attr::NullPointerIsValid))
    undefined("it calls a null pointer");
  if (!memory.holds(pointer, 0) || memory.offsetOf(pointer) != 0) unsure();
  const Object& object = memory.object(pointer.object);
  if (!isAnyOf(object.kind, Object::Kind::Function, Object::Kind::Outside)) unsure();
  if (const MetadataNode* listed = call->attachment("callees")) {
    const auto namesIt = [&](const MetadataField& field) { return field.constant() == object.source; };
    if (!object.source || std::ranges::none_of(listed->fields, namesIt)) unsure();
  }
  return object.source ? object.source->as<Function>() : nullptr;
}

void Machine::call(const Instruction* instruction) {
  const Function* callee = findCallee(instruction);
  const Signature& signature = instruction->signature();
  const Role& role =
      callee ? subject_.roleOf(callee) : subject_.roleOfPointer(wordOf(instruction->callee()).object);
  if (role.name == "experimental.noalias.scope.decl") return finishCall({});
  if (!signature.bundles.empty() && role.name != "assume") unsupported("an operand bundle");
  if (callee && callee->signature().callingConvention != signature.callingConvention) unsure();

  std::vector<Row> arguments = argumentsOf(instruction);
  if (callee && callee->hasBody()) {
    if (callee->valueType() != signature.type->bare())
      unsupported("a call that disagrees with its callee's type");
    return enter(callee, instruction, std::move(arguments));
  }
  switch (role.kind) {
  case Role::Kind::Unsupported: unsupported(fmt::format("the function {}", role.spelling));
  case Role::Kind::Arithmetic: return finishCall(computeLanes(instruction, role.name, arguments));
  case Role::Kind::Built:
    if (callee->isIntrinsic()) return finishCall(runIntrinsic(instruction, role.name, arguments));
    return finishCall(Row(scalarCount(instruction->type()), runLibrary(instruction, role.name, arguments)));
  default: break;
  }
  if (callee && callee != instruction->directCallee() && role.kind == Role::Kind::Unknown &&
      !isPlainlyDeclared(callee, signature))
    unsupported("a call that does not see how its callee is declared");
  charge(StepsOfEvent);
  event = {Event::Kind::Call, instruction, std::move(arguments), &role};
  isPaused_ = true;
  followsFence_ = false;
}

Word Machine::copyByValue(const Argument* parameter, const Word& pointer) {
  const AttributeSet attributes = parameter->attributes();
  const Type* type = attributes.find(Attr::ByVal)->type;
  if (!type) unsupported("'byval' without a type");
  const Attribute* aligned = attributes.find(Attr::Align);
  const uint64_t alignment = aligned ? aligned->number : type->alignment();
  if (side_ == Side::Original && aligned && !isAligned(pointer, alignment)) unsure();
  const Word own = memory.allocate(Object::Kind::Local, type->allocSize(), alignment, parameter);
  locals_.push_back(own.object);
  copy(own, pointer, type->allocSize());
  // The attributes may be taken to speak of the copy too.
  const bool isReadOnly = attributes.has(Attr::ReadOnly) || attributes.has(Attr::ReadNone) ||
                          !mayWrite(parameter->function()->attributes().memory().arguments);
  memory.object(own.object).isConstant = isReadOnly && side_ == Side::Original;
  return own;
}

void Machine::enter(const Function* function, const Instruction* call, std::vector<Row> arguments) {
  const FrameLayout& layout = subject_.layoutOf(function);
  const size_t base = cells_.size();
  if (base + layout.size + frames_.size() > MostCells) throw Halt{Halt::Kind::Limit};
  charge(layout.size / 16);
  cells_.resize(base + layout.size);
  frames_.push_back(
      {function, &layout, call, function->entry()->first(), base, locals_.size(), memory.nextPrivate()});
  features.insert(featureOf(function->entry()));

  for (const Argument* parameter : function->arguments()) {
    Row& row = arguments[parameter->index()];
    applyPromises(row, parameter->type(), promisesOfParameter(parameter, side_), parameter);
    const bool isSaidWritable =
        parameter->attributes().has(Attr::StructRet) || parameter->attributes().has(Attr::Writable);
    if (isSaidWritable && row[0].object != 0 && memory.object(row[0].object).isConstant) unsure();
    // No loan can follow undef or poison, so its capture would go unnoticed.
    if (side_ == Side::Original && limitsCapture(parameter->attributes()) && !row[0].isExact()) unsure();
    if (parameter->attributes().has(Attr::ByVal)) row[0] = copyByValue(parameter, row[0]);
    const Attribute* ranges = parameter->attributes().find(Attr::Initializes);
    if (ranges && side_ == Side::Original) spoilRanges(memory, row[0], ranges->text);
  }
  watch(arguments);
  for (const Argument* parameter : function->arguments())
    std::ranges::copy(arguments[parameter->index()], cellsOf(parameter));
}

void Machine::popFrame() {
  if (!watches_.empty() && watches_.back().depth == frames_.size()) {
    checkCopiesAreGone(watches_.back());
    watches_.pop_back();
  }
  releaseLocals(frames_.back().firstLocal);
  cells_.resize(frames_.back().base);
  frames_.pop_back();
}

void Machine::leave(Row result) {
  const Function* function = frames_.back().function;
  const Instruction* at = frames_.back().at;
  if (function->has(Attr::NoReturn)) brokenPromise("it returns in spite of noreturn");
  Promises promises;
  promises.add(function->signature().result);
  applyPromises(result, function->resultType(), promises, at);
  for (const Argument* parameter : function->arguments())
    if (parameter->attributes().has(Attr::Returned)) checkReturned(result, rowOf(parameter), side_);
  const bool isWatched = !watches_.empty() && watches_.back().depth == frames_.size();
  for (const Word& word : result) {
    const Terms* terms = isWatched ? termsOf(watches_.back(), word) : nullptr;
    const bool isPromisedAlive = promises.dereferenceable != 0 || promises.dereferenceableOrNull != 0;
    if (isPromisedAlive && isOwnLocal(word.object)) undefined("the result points to a local that has ended");
    if (terms && terms->keepsNoCopy)
      brokenPromise("it returns a pointer that it has promised not to capture");
  }
  popFrame();
  if (!frames_.empty()) return finishCall(std::move(result));
  event = {Event::Kind::Return, at, {std::move(result)}};
  isPaused_ = true;
}

void Machine::finishCall(Row result) {
  const Instruction* call = frames_.back().at;
  if (call->callHas(Attr::NoReturn)) brokenPromise("the call returns in spite of noreturn");
  if (!result.empty()) {
    Promises promises;
    promises.add(call->signature().result);
    if (const Function* callee = call->directCallee()) promises.add(callee->signature().result);
    promises.addMetadataOf(call);
    if (call->hasFlag(flag::FastMath))
      for (Word& word : result)
        word = noted(applyFastMath(word, call->type()->scalar(), call->flags(), side_));
    applyPromises(result, call->type(), promises, call);
    for (unsigned index = 0; index < call->argumentCount(); ++index)
      if (call->argumentHas(index, Attr::Returned))
        checkReturned(result, rowOf(call->argument(index)), side_);
  }
  set(call, result);
  if (call->is(Opcode::Invoke)) return jump(call->successor(0));
  frames_.back().at = call->next();
}

void Machine::answer(Row result) { answer_ = std::move(result); }
void Machine::answerByUnwinding() { isUnwinding_ = true; }

/// Every landing pad is entered, as if it had a cleanup.
void Machine::unwind() {
  for (;;) {
    const Instruction* at = frames_.back().at;
    if (at->isCall() && at->callHas(Attr::NoUnwind)) brokenPromise("the call unwinds in spite of nounwind");
    if (at->is(Opcode::Invoke)) return jump(at->successor(1));
    if (frames_.back().function->has(Attr::NoUnwind)) brokenPromise("it unwinds in spite of nounwind");
    popFrame();
    if (!frames_.empty()) continue;
    event = {Event::Kind::Unwind, at};
    isPaused_ = true;
    return;
  }
}

} // namespace miniopt::prove::testing
