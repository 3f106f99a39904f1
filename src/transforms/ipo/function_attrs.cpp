// function-attrs: works out from a function's body what its callers may count on.
//
//   define i32 @get(ptr %p) {         define i32 @get(ptr readonly captures(none) %p)
//     %x = load i32, ptr %p      =>       nounwind willreturn norecurse memory(argmem: read)
//     ret i32 %x
//
// It also notes which variables the function reads and writes, for the alias analysis. Nothing is inferred
// from a body that the linker may swap for another. Of recursion, only a function calling itself is seen
// through.
#include "analysis/alias.h"
#include "analysis/call_graph.h"
#include "analysis/trip_count.h"
#include "ir/effects.h"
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

class Summarizer {
public:
  Summarizer(Function& function, FunctionContext& context)
      : function_(function), context_(context), throughParameter_(function.arguments().size()) {
    facts_.elsewhere = 0;
    facts_.mayRunUnknownCode = false;
  }

  Summary run() {
    forEachInstruction(function_, [&](const Instruction* instruction) { visit(instruction); });
    // The callee takes such arguments off the stack.
    for (const AttributeSet parameter : function_.signature().parameters)
      if (parameter.has(Attr::InAlloca) || parameter.has(Attr::Preallocated)) memory_.arguments = ReadWrite;
    // A call of itself does to its arguments what the function does to its parameters.
    const Effects throughAny = memory_.arguments;
    for (const Instruction* call : selfCalls_)
      for (Value* argument : call->arguments())
        if (argument->type()->scalar()->isPointer()) noteAccess(argument, throughAny);
    facts_.callsItself = !selfCalls_.empty();
    // Callers look behind a `norecurse` that was given, also at calls that touch no memory.
    if (mayRecurse_ && function_.has(Attr::NoRecurse)) facts_.mayRunUnknownCode = true;
    // A given `argmemonly` removes the mark that volatile accesses leave.
    if (memory_.inaccessible != 0 && function_.attributes().memory().inaccessible == 0)
      facts_.elsewhere |= effect::Writes;
    facts_.signature = improvedSignature();
    return facts_;
  }

private:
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
      return noteAnywhere(access);
    }
    for (const Value* object : *known) {
      if (object->is(Opcode::Alloca) || (isConstantMemory(object) && access == effect::Reads)) continue;
      if (const auto* parameter = object->as<Argument>()) {
        memory_.arguments |= access;
        throughParameter_[parameter->index()] |= access;
      } else if (const auto* variable = object->as<Variable>()) {
        memory_.other |= access;
        if ((access & effect::Reads) != 0) facts_.reads.add(variable);
        if ((access & effect::Writes) != 0) facts_.writes.add(variable);
      } else {
        noteAnywhere(access);
      }
    }
  }

  void visitCall(const Instruction* call) {
    const MemoryEffects memory = memoryEffectsOfCall(call);
    const Function* callee = finishedCallee(call);
    // An operand bundle has effects of its own, whatever the callee does.
    const bool isKnown = callee && call->signature().bundles.empty();
    mayRecurse_ |= mayCallBack(call) && !(isKnown && callsOnlyKnownCode(call));
    memory_.inaccessible |= memory.inaccessible;
    memory_.other |= memory.other;
    if (isKnown) {
      facts_.reads.add(factsOf(*callee).summary.reads);
      facts_.writes.add(factsOf(*callee).summary.writes);
    }
    noteAnywhere(memory.other & (isKnown ? factsOf(*callee).summary.elsewhere : ReadWrite));
    // What other threads write during the call counts too.
    if (memory.any() != 0 && mayWatchOtherThreads(call)) {
      const bool isDescribed = isKnown && call->signature().function.memory() == MemoryEffects::unknown();
      facts_.elsewhere |= isDescribed ? factsOf(*callee).summary.elsewhere : Effects{effect::Writes};
    }
    if (memory.other != 0)
      facts_.mayRunUnknownCode |=
          isKnown ? factsOf(*callee).summary.mayRunUnknownCode : mayLetModuleRun(call);
    if (memory.arguments == 0) return;
    // It passes on the `...` of this function, which may hold pointers.
    if (call->hasFlag(flag::MustTail) && function_.valueType()->isVariadic()) noteAnywhere(memory.arguments);
    for (unsigned index = 0; index < call->argumentCount(); ++index)
      if (const Effects access =
              call->argument(index)->type()->scalar()->isPointer() ? accessThrough(call, index) : 0)
        noteAccess(call->argument(index), access);
  }

  void visit(const Instruction* instruction) {
    returns_ |= instruction->is(Opcode::Ret);
    if (instruction->isCall() && instruction->directCallee() == &function_ &&
        instruction->signature().bundles.empty())
      return selfCalls_.push_back(instruction);
    const Effects effects = effectsOf(instruction);
    mayUnwind_ |= (effects & effect::MayUnwind) != 0;
    mayNotReturn_ |= (effects & effect::MayNotReturn) != 0;
    if (instruction->isCall()) return visitCall(instruction);
    if ((effects & ReadWrite) == 0) return;
    if (instruction->operandCount() != 0) noteAccess(instruction->address(), effects & ReadWrite);
    if (instruction->isPlainAccess()) return;
    // An atomic operation lets other threads' writes be seen, and a volatile one must not be dropped.
    memory_.inaccessible = ReadWrite;
    if (instruction->hasFlag(flag::Volatile) && instruction->atomicity().ordering == Ordering::NotAtomic)
      return;
    noteAnywhere(ReadWrite);
    facts_.mayRunUnknownCode = true;
  }

  const Signature* improvedSignature() {
    Context& context = function_.context();
    Signature signature = function_.signature();
    const auto addIf = [&](bool holds, AttributeSet& set, const Attribute& attribute) {
      if (holds && !set.has(attribute.kind) && info(attribute.kind).sinceVersion <= context.dialect.version)
        set = set.with(context, attribute);
    };
    // Never "only writes": licm may add a load of what a loop stores.
    for (uint8_t* access : {&memory_.arguments, &memory_.inaccessible, &memory_.other})
      *access |= *access != 0 ? effect::Reads : 0;
    memory_.intersect(signature.function.memory());
    if (memory_ != signature.function.memory())
      signature.function = signature.function.withMemory(context, memory_);

    const bool ends = selfCalls_.empty() && !mayNotReturn_ &&
                      allCyclesEnd(context_.dominators().preorder(), context_.loops(), context_.dominators());
    // `mustprogress` does not bind the callees.
    const bool mustEnd =
        function_.has(Attr::MustProgress) && !mayNotReturn_ && (memory_.any() & effect::Writes) == 0;
    addIf(!mayUnwind_, signature.function, {.kind = Attr::NoUnwind});
    addIf(returns_ && (ends || mustEnd), signature.function, {.kind = Attr::WillReturn});
    addIf(!returns_, signature.function, {.kind = Attr::NoReturn});
    addIf(!mayRecurse_ && selfCalls_.empty(), signature.function, {.kind = Attr::NoRecurse});

    std::vector<AttributeSet> parameters(signature.parameters.begin(), signature.parameters.end());
    for (const Argument* parameter : function_.arguments()) {
      AttributeSet& set = parameters[parameter->index()];
      if (!parameter->type()->isPointer() || set.has(Attr::InAlloca) || set.has(Attr::Preallocated) ||
          mayBeCaptured(parameter))
        continue;
      addIf(!set.has(Attr::NoCapture), set,
            context.dialect.has(Feature::CapturesAttribute)
                ? Attribute{.kind = Attr::Captures, .text = "none"}
                : Attribute{.kind = Attr::NoCapture});
      const bool saysAccess = set.has(Attr::ReadNone) || set.has(Attr::WriteOnly) ||
                              set.has(Attr::Writable) || set.has(Attr::Initializes) ||
                              set.has(Attr::StructRet);
      const Effects access = throughParameter_[parameter->index()] | throughAnyParameter_;
      addIf(!saysAccess && (access & effect::Writes) == 0, set, {.kind = Attr::ReadOnly});
    }
    // LLVM rejects `writable` on a parameter of a function that writes through none.
    if ((memory_.arguments & effect::Writes) == 0)
      for (AttributeSet& set : parameters) set = set.without(context, {Attr::Writable});
    signature.parameters = parameters;
    return signature.intern();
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
