#include "prove/symbolic/setting.h"

#include "prove/symbolic/floats.h"

namespace miniopt::prove {
namespace {

// About 150 bytes each. A formula of more terms would be beyond the solver.
constexpr size_t MostTerms = 1'500'000;

const DataLayout& layoutOf(const Function& function) { return function.context().layout(); }

bool asksForParameters(const Function& function) {
  const Promises promises = Promises::of(function);
  if (promises.memory.arguments != promises.memory.other) return true;
  return std::ranges::any_of(function.arguments(), [&](const Argument* parameter) {
    const Promises::Parameter& promised = promises.parameters[parameter->index()];
    return promised.keepsNoCopy || promised.access != effect::ReadWrite ||
           parameter->attributes().has(Attr::NoAlias);
  });
}

bool mayUseNull(const Function& function) {
  return function.has(Attr::NullPointerIsValid) || function.attributes().find("null-pointer-is-valid");
}

const Global* namesake(const Global* global, const Module& module) {
  if (!global->name().empty()) return module.findGlobal(global->name());
  const Global* found = nullptr;
  module.forEachGlobal([&](const Global* other) {
    if (other->name().empty() && other->number == global->number) found = other;
  });
  return found;
}

/// Without a callee that is named, whose address is not needed.
SmallVector<const Constant*> constantsIn(const Instruction* instruction) {
  SmallVector<const Constant*> constants;
  const bool namesCallee = instruction->isCall() && instruction->callee()->is<Function>();
  for (const Value* operand : instruction->operands(namesCallee ? 1 : 0))
    if (operand->is<Constant>()) constants.push_back(operand->as<Constant>());
  if (const MetadataNode* listed = instruction->attachment("callees"))
    for (const MetadataField& field : listed->fields)
      if (field.constant()) constants.push_back(field.constant());
  return constants;
}

void requireComparable(const Function& original, const Function& changed) {
  if (describeConvention(original.signature(), nullptr) != describeConvention(changed.signature(), nullptr))
    throw Unsupported{"a change in how the function is called"};
  if (describeUnmodelledAttributes(original.signature()) != describeUnmodelledAttributes(changed.signature()))
    throw Unsupported{"a change of an attribute whose meaning it does not know"};
  if (original.collector != changed.collector) throw Unsupported{"a change of the garbage collector"};
  const DataLayout& first = layoutOf(original);
  const DataLayout& second = layoutOf(changed);
  if (first.pointerBits() != second.pointerBits() || first.isBigEndian() != second.isBigEndian())
    throw Unsupported{"two different data layouts"};
  if (first.pointerBits() > 64 || first.pointerBits() < 8 || first.indexBits() != first.pointerBits())
    throw Unsupported{"pointers of that width"};
  if (original.arguments().size() >= 1U << ViaBits) throw Unsupported{"so many parameters"};
}

} // namespace

std::string nameOfCallee(const Function* callee) { return callee ? nameOf(callee) : "indirect"; }

Setting::Setting(const Question& question, const Approach& chosen, Deadline deadline)
    : approach(chosen), terms(MostTerms, deadline), original_(question.original, chosen.expansions),
      changed_(question.changed, chosen.expansions),
      tracksParameters(asksForParameters(question.original) || asksForParameters(question.changed)),
      objects(terms, layoutOf(question.original).pointerBits(), mayUseNull(question.original)),
      histories(objects, layoutOf(question.original).isBigEndian(), tracksParameters), question_(question) {
  requireComparable(question.original, question.changed);
  requireOneEnvironment();
  if (chosen.induction) invariants.emplace(histories, *chosen.induction);
  survey(Side::Original);
  survey(Side::Changed);
  dropsAllocations = allocations_[1] < allocations_[0];
}

/// These are said by each function, also an expanded one, and the encoding has one answer for all.
void Setting::requireOneEnvironment() const {
  std::set<std::string> personalities;
  const auto visit = [&](const Frame& frame, const Instruction* instruction) {
    const Function& function = frame.function();
    if (instruction->is(Opcode::Invoke) && function.personality)
      forEachGlobalIn(function.personality,
                      [&](const Global* global) { personalities.insert(nameOf(global)); });
    if (instruction->isTerminator() && mayUseNull(function) != mayUseNull(question_.original))
      throw Unsupported{"a change in whether null may be accessed"};
  };
  original_.forEachInstruction(visit);
  changed_.forEachInstruction(visit);
  if (personalities.size() > 1) throw Unsupported{"a change of the personality"};
}

void Setting::addGlobalsIn(const Constant* constant) {
  forEachGlobalIn(const_cast<Constant*>(constant), [&](const Global* global) {
    if (!seenGlobals_.insert(global).second) return;
    const std::array versions{namesake(global, question_.original.module()),
                              namesake(global, question_.changed.module())};
    objects.addGlobal(versions[0], versions[1]);
    for (const Global* version : versions) {
      const Variable* variable = version ? version->as<Variable>() : nullptr;
      if (variable && variable->isConstant && variable->initializer) addGlobalsIn(variable->initializer);
    }
  });
}

void Setting::survey(Side side) {
  frameOf(side).forEachInstruction([&](const Frame& frame, const Instruction* instruction) {
    const Function* callee = instruction->isCall() ? instruction->callee()->as<Function>() : nullptr;
    for (const Constant* constant : constantsIn(instruction)) addGlobalsIn(constant);
    if (side == Side::Changed && instruction->hasFlag(InexactFlags)) isExact = false;
    if (!instruction->isCall() || frame.calleeAt(instruction)) return;

    if (isAnyOf(builtinOf(instruction), Builtin::Malloc, Builtin::Calloc, Builtin::Realloc))
      ++allocations_[static_cast<size_t>(side)];
    if (side == Side::Changed) {
      if (callee && isCalledThroughPointer(*callee)) addGlobalsIn(callee);
      return;
    }
    const Promises own = Promises::of(instruction, instruction->directCallee());
    promises_.try_emplace(nameOfCallee(callee), own).first->second.weakenTo(own);
  });
}

bool Setting::isCalledThroughPointer(const Function& callee) const {
  const bool isOrdinary = !callee.isIntrinsic() && callee.builtin() == Builtin::None;
  return isOrdinary && promisesOfCallee(nameOfCallee(nullptr)) && !promisesOfCallee(nameOfCallee(&callee));
}

const Promises* Setting::promisesOfCallee(const std::string& callee) const {
  const auto found = promises_.find(callee);
  return found == promises_.end() ? nullptr : &found->second;
}

} // namespace miniopt::prove
