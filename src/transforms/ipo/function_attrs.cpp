// function-attrs: works out from a function's body what its callers may count on.
//
//   define i32 @get(ptr %p) {         define i32 @get(ptr readonly captures(none) %p)
//     %x = load i32, ptr %p      =>       nounwind willreturn norecurse memory(argmem: read)
//     ret i32 %x
//
//   1. Visit each instruction: note what memory it touches, and whether it may unwind, never return or
//      recurse. For a call, take that from the callee's summary, since callees are finished first.
//   2. Add what the calls of the function itself do, and what its given attributes imply.
//   3. Turn the findings into attributes of the function, and of its pointer parameters and result.
//
// The summary also says which variables the function reads and writes, for the alias analysis. Nothing is
// inferred from a body that the linker may swap for another. Of recursion, only a function calling itself is
// seen through.
#include "analysis/alias.h"
#include "analysis/alias_scopes.h"
#include "analysis/call_graph.h"
#include "analysis/trip_count.h"
#include "ir/effects.h"
#include "transforms/ipo/result_attributes.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

using effect::ReadWrite;

/// For a finished callee. `norecurse` alone lets it call its caller, if that does not lead to it again.
bool callsOnlyKnownCode(const Instruction* call) {
  return call->calleeSignature()->function.has(Attr::NoRecurse) &&
         !factsOf(*call->directCallee()).summary.mayRunUnknownCode;
}

/// Its attributes may count an atomic or volatile access as a plain one. Even `nosync` allows `monotonic`.
bool mayWatchOtherThreads(const Instruction* call) {
  return builtinOf(call) == Builtin::None && !(call->callsIntrinsic() && call->callHas(Attr::NoSync));
}

bool holdsPointers(const Value* value) { return value->type()->scalar()->isPointer(); }

/// The callee takes such an argument off the stack.
bool isTakenOffStack(AttributeSet parameter) {
  return parameter.has(Attr::InAlloca) || parameter.has(Attr::Preallocated);
}

/// Each of these says more than `readonly`, or contradicts it.
bool describesAccess(AttributeSet parameter) {
  for (const Attr attribute :
       {Attr::ReadNone, Attr::WriteOnly, Attr::Writable, Attr::Initializes, Attr::StructRet})
    if (parameter.has(attribute)) return true;
  return false;
}

Attribute noCaptureIn(const Context& context) {
  if (context.dialect.has(Feature::CapturesAttribute)) return {.kind = Attr::Captures, .text = "none"};
  return {.kind = Attr::NoCapture};
}

class Summarizer {
public:
  Summarizer(Function& function, FunctionContext& context)
      : function_(function), context_(context), throughParameter_(function.arguments().size()) {
    facts_.elsewhere = 0;
    facts_.mayRunUnknownCode = false;
  }

  Summary run() {
    forEachInstruction(function_, [&](const Instruction* instruction) { visit(instruction); });
    if (std::ranges::any_of(function_.signature().parameters, isTakenOffStack)) memory_.arguments = ReadWrite;
    addSelfCalls();
    allowForGivenAttributes();
    facts_.signature = improvedSignature();
    return facts_;
  }

private:
  void visit(const Instruction* instruction) {
    returns_ |= instruction->is(Opcode::Ret);
    if (isSelfCall(instruction)) {
      selfCalls_.push_back(instruction);
      return;
    }
    // Its effect only keeps it in its place in this function.
    if (declaresScope(instruction)) return;
    const Effects effects = effectsOf(instruction);
    mayUnwind_ |= mayUnwind(effects);
    mayNotReturn_ |= mayNotReturn(effects);
    if (instruction->isCall())
      visitCall(instruction);
    else if (mayTouchMemory(effects))
      visitAccess(instruction, effects & ReadWrite);
  }

  bool isSelfCall(const Instruction* call) const {
    return call->isCall() && call->directCallee() == &function_ && call->signature().bundles.empty();
  }

  void visitAccess(const Instruction* instruction, Effects access) {
    // A fence has no address.
    if (instruction->operandCount() != 0) noteAccess(instruction->address(), access);
    if (instruction->isPlainAccess()) return;
    // An atomic operation lets other threads' writes be seen, and a volatile one must not be dropped.
    memory_.inaccessible = ReadWrite;
    const bool isOnlyVolatile =
        instruction->hasFlag(flag::Volatile) && instruction->atomicity().ordering == Ordering::NotAtomic;
    if (isOnlyVolatile) return;
    noteAnywhere(ReadWrite);
    facts_.mayRunUnknownCode = true;
  }

  void visitCall(const Instruction* call) {
    const MemoryEffects memory = memoryEffectsOfCall(call);
    const Function* callee = finishedCallee(call);
    memory_.inaccessible |= memory.inaccessible;
    memory_.other |= memory.other;
    // An operand bundle has effects of its own, whatever the callee does.
    if (callee && call->signature().bundles.empty())
      visitKnownCall(call, memory, factsOf(*callee).summary);
    else
      visitUnknownCall(call, memory);
    if (memory.arguments != 0) visitArguments(call, memory.arguments);
  }

  void visitKnownCall(const Instruction* call, MemoryEffects memory, const Summary& callee) {
    mayRecurse_ |= mayCallBack(call) && !callsOnlyKnownCode(call);
    facts_.reads.add(callee.reads);
    facts_.writes.add(callee.writes);
    noteAnywhere(memory.other & callee.elsewhere);
    // What other threads write during the call counts too.
    if (memory.any() != 0 && mayWatchOtherThreads(call)) {
      const bool isDescribed = call->signature().function.memory() == MemoryEffects::unknown();
      facts_.elsewhere |= isDescribed ? callee.elsewhere : effect::Writes;
    }
    if (memory.other != 0) facts_.mayRunUnknownCode |= callee.mayRunUnknownCode;
  }

  void visitUnknownCall(const Instruction* call, MemoryEffects memory) {
    mayRecurse_ |= mayCallBack(call);
    noteAnywhere(memory.other & ReadWrite);
    if (memory.any() != 0 && mayWatchOtherThreads(call)) facts_.elsewhere |= effect::Writes;
    if (memory.other != 0) facts_.mayRunUnknownCode |= mayLetModuleRun(call);
  }

  void visitArguments(const Instruction* call, Effects throughAny) {
    // It passes on the `...` of this function, which may hold pointers.
    if (call->hasFlag(flag::MustTail) && function_.valueType()->isVariadic()) noteAnywhere(throughAny);
    for (unsigned index = 0; index < call->argumentCount(); ++index) {
      if (!holdsPointers(call->argument(index))) continue;
      const Effects access = accessThrough(call, index);
      if (access != 0) noteAccess(call->argument(index), access);
    }
  }

  void noteAnywhere(Effects access) {
    memory_.other |= access;
    memory_.arguments |= access;
    facts_.elsewhere |= access;
  }

  void noteAccess(Value* pointer, Effects access) {
    const Objects objects = pointer->type()->isPointer() ? aliases_.objectsOf(pointer) : Objects::unknown();
    const std::optional<Objects::List> known = objects.list();
    if (!known) {
      throughAnyParameter_ |= access;
      facts_.mayRunUnknownCode = true;
      noteAnywhere(access);
      return;
    }
    for (const Value* object : *known) noteAccessToObject(object, access);
  }

  void noteAccessToObject(const Value* object, Effects access) {
    // No caller can notice these.
    if (object->is(Opcode::Alloca)) return;
    if (isConstantMemory(object) && access == effect::Reads) return;

    if (const auto* parameter = object->as<Argument>()) {
      memory_.arguments |= access;
      throughParameter_[parameter->index()] |= access;
    } else if (const auto* variable = object->as<Variable>()) {
      memory_.other |= access;
      if (mayRead(access)) facts_.reads.add(variable);
      if (mayWrite(access)) facts_.writes.add(variable);
    } else {
      noteAnywhere(access);
    }
  }

  /// A call of itself does to its arguments what the function does to its parameters.
  void addSelfCalls() {
    const Effects throughAny = memory_.arguments;
    for (const Instruction* call : selfCalls_) {
      for (Value* argument : call->arguments())
        if (holdsPointers(argument)) noteAccess(argument, throughAny);
    }
    facts_.callsItself = !selfCalls_.empty();
  }

  void allowForGivenAttributes() {
    // Callers look behind a `norecurse` that was given, also at calls that touch no memory.
    if (mayRecurse_ && function_.has(Attr::NoRecurse)) facts_.mayRunUnknownCode = true;
    // A given `argmemonly` removes the mark that volatile accesses leave.
    if (memory_.inaccessible != 0 && function_.attributes().memory().inaccessible == 0)
      facts_.elsewhere |= effect::Writes;
  }

  const Signature* improvedSignature() {
    Signature signature = function_.signature();
    addMemoryAttribute(signature.function);
    addControlAttributes(signature.function);
    if (neverReturnsNull(function_)) add(signature.result, {.kind = Attr::NonNull});
    if (returnsNewMemory(function_)) add(signature.result, {.kind = Attr::NoAlias});
    std::vector<AttributeSet> parameters(signature.parameters.begin(), signature.parameters.end());
    for (const Argument* parameter : function_.arguments())
      addParameterAttributes(parameters[parameter->index()], parameter);
    // LLVM rejects `writable` on a parameter of a function that writes through none.
    if (!mayWrite(memory_.arguments))
      for (AttributeSet& set : parameters) set = set.without(function_.context(), {Attr::Writable});
    signature.parameters = parameters;
    return signature.intern();
  }

  void addMemoryAttribute(AttributeSet& set) {
    // Never "only writes": licm may add a load of what a loop stores.
    for (uint8_t* access : {&memory_.arguments, &memory_.inaccessible, &memory_.other})
      if (*access != 0) *access |= effect::Reads;
    memory_.intersect(set.memory());
    if (memory_ != set.memory()) set = set.withMemory(function_.context(), memory_);
  }

  void addControlAttributes(AttributeSet& set) const {
    if (!mayUnwind_) add(set, {.kind = Attr::NoUnwind});
    if (!returns_)
      add(set, {.kind = Attr::NoReturn});
    else if (alwaysEnds())
      add(set, {.kind = Attr::WillReturn});
    if (!mayRecurse_ && selfCalls_.empty()) add(set, {.kind = Attr::NoRecurse});
  }

  bool alwaysEnds() const {
    // This comes first, since `mustprogress` does not bind the callees.
    if (mayNotReturn_) return false;
    // To run for ever without an effect would be undefined behaviour.
    if (function_.has(Attr::MustProgress) && !mayWrite(memory_.any())) return true;
    return selfCalls_.empty() &&
           allCyclesEnd(context_.dominators().preorder(), context_.loops(), context_.dominators());
  }

  void addParameterAttributes(AttributeSet& set, const Argument* parameter) const {
    if (!parameter->type()->isPointer() || isTakenOffStack(set) || mayBeCaptured(parameter)) return;
    if (!set.has(Attr::NoCapture)) add(set, noCaptureIn(function_.context()));
    const Effects access = throughParameter_[parameter->index()] | throughAnyParameter_;
    if (!describesAccess(set) && !mayWrite(access)) add(set, {.kind = Attr::ReadOnly});
  }

  /// Unless it is there already, or the module's version of LLVM does not know it.
  void add(AttributeSet& set, const Attribute& attribute) const {
    Context& context = function_.context();
    if (!set.has(attribute.kind) && info(attribute.kind).sinceVersion <= context.dialect.version)
      set = set.with(context, attribute);
  }

  Function& function_;
  FunctionContext& context_;
  AliasAnalysis aliases_;
  Summary facts_;
  MemoryEffects memory_;
  std::vector<Effects> throughParameter_;
  Effects throughAnyParameter_ = 0;
  std::vector<const Instruction*> selfCalls_;
  bool mayUnwind_ = false;
  bool mayNotReturn_ = false;
  bool mayRecurse_ = false;
  bool returns_ = false;
};

} // namespace

void runFunctionAttrs(Function& function, FunctionContext& context) {
  if (!function.hasExactBody() || hasHiddenCode(function)) return;
  Summary& summary = context.ownFacts.summary;
  const Signature* before = summary.signature ? summary.signature : &function.signature();
  summary = Summarizer(function, context).run();
  if (summary.signature != before) context.count("functions given attributes");
}

} // namespace miniopt
