// ipsccp: carries constants into and out of functions.
//
//   define internal i32 @f(i32 %n) { ret i32 %n }   =>   define internal i32 @f(i32 %n) { ret i32 7 }
//   %r = call i32 @f(i32 7)  ret i32 %r                  call i32 @f(i32 7)  ret i32 7
//
// A parameter is constant if all calls are known and agree. sccp runs on each function that learns something,
// which may make more arguments and results constant. deadargelim removes what is left unused.
#include "analysis/call_graph.h"
#include "analysis/definedness.h"
#include "analysis/global_uses.h"
#include "ir/module.h"
#include "support/small_vector.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"
#include "transforms/scalar/sccp.h"

#include <algorithm>

namespace miniopt {

namespace {

// Each sweep goes down the call graph with the arguments, and up again with the results.
constexpr unsigned MostSweeps = 3;

/// The address of a thread's own variable is not, and that of a comdat's local member may not be written
/// everywhere.
bool isSameEverywhere(const Constant* constant) {
  if (const auto* global = constant->as<Global>())
    return global->threadLocal.empty() && !isLocalToGroup(global);
  return std::ranges::all_of(constant->parts(), isSameEverywhere);
}

/// The one constant among some values, where undef may count as any but poison.
class Agreement {
public:
  void add(Value* value) {
    hasUndef_ |= value->kind() == ValueKind::Undef;
    if (value->isUndefOrPoison()) return;
    differs_ |= !value->is<Constant>() || (constant_ && constant_ != value);
    constant_ = value->as<Constant>();
  }
  Constant* constant() const {
    if (differs_ || !constant_ || !isSameEverywhere(constant_)) return nullptr;
    return hasUndef_ && !isNeverPoison(constant_) ? nullptr : constant_;
  }

private:
  Constant* constant_ = nullptr;
  bool differs_ = false;
  bool hasUndef_ = false;
};

/// For the function, or one call of it: what it reached through `value`, it now reaches by name.
const Signature* withAccessByName(Signature signature, const LocalValue* value) {
  Context& context = value->context();
  MemoryEffects memory = signature.function.memory();
  memory.other |= memory.arguments;
  // Written anew even if it seems unchanged: `other` may have stood for `errnomem` alone.
  signature.function = signature.function.withMemory(context, memory);
  SmallVector<AttributeSet> parameters(signature.parameters.begin(), signature.parameters.end());
  if (const auto* parameter = value->as<Argument>())
    parameters[parameter->index()] = parameters[parameter->index()].without(context, {Attr::Initializes});
  signature.parameters = parameters;
  return signature.intern();
}

class Propagator {
public:
  Propagator(Module& module, ModuleContext& context)
      : context_(context), uses_(module), isStale_(module.globalIdLimit()),
        isOnlyCalled_(module.globalIdLimit()) {
    for (const Function* function : module.functions())
      isOnlyCalled_[function->id()] = uses_.isOnlyCalled(function);
  }

  bool sweep(const std::vector<Function*>& calleeFirst) {
    const size_t before = replaced_;
    for (size_t index = calleeFirst.size(); index-- > 0;) {
      if (isOnlyCalled_[calleeFirst[index]->id()] && !hasHiddenCode(*calleeFirst[index]))
        passArguments(*calleeFirst[index]);
      refresh(*calleeFirst[index]);
    }
    for (Function* function : calleeFirst) {
      refresh(*function);
      if (function->hasExactBody() && !function->resultType()->isVoid() && !hasHiddenCode(*function))
        passResult(*function);
    }
    return replaced_ != before;
  }

private:
  void refresh(Function& function) {
    if (std::exchange(isStale_[function.id()], false)) propagateConstants(function, context_);
  }

  template <class Visit>
  void forEachCall(const Function& function, const Visit& visit) const {
    for (const auto& [holder, use] : uses_.of(&function))
      if (use && !use->user()->isErased() && use->user()->isCall() &&
          use->user()->directCallee() == &function)
        visit(use->user());
  }

  void replace(LocalValue* value, Function& function, Constant* constant) {
    if (function.has(Attr::OptNone)) return;
    context_.done(value, "{} is always {}", value, constant);
    context_.count(value->is<Argument>() ? "parameters made constant" : "results made constant");
    function.replaceAllUses(value, constant);
    isStale_[function.id()] = true;
    ++replaced_;
    if (!constant->type()->isAggregate() && !constant->type()->scalar()->isPointer()) return;
    function.setSignature(withAccessByName(function.signature(), value));
    if (value->is<Argument>())
      forEachCall(function,
                  [&](Instruction* call) { call->setSignature(withAccessByName(call->signature(), value)); });
  }

  void passArguments(Function& function) {
    for (Argument* parameter : function.arguments()) {
      if (parameter->isUnused() || isPassedOnStack(parameter->attributes())) continue;
      Agreement agreement;
      forEachCall(function, [&](const Instruction* call) {
        if (Value* argument = call->argument(parameter->index()); argument != parameter)
          agreement.add(argument);
      });
      if (Constant* constant = agreement.constant()) replace(parameter, function, constant);
    }
  }

  void passResult(const Function& function) {
    Agreement agreement;
    for (const Block* block : function.blocks()) {
      if (!block->terminator()->is(Opcode::Ret)) continue;
      Value* result = block->terminator()->operand(0);
      const Instruction* call = result->as(Opcode::Call);
      if (!call || call->directCallee() != &function) agreement.add(result);
    }
    if (Constant* constant = agreement.constant())
      forEachCall(function, [&](Instruction* call) {
        if (!call->isUnused() && !isGuaranteedTailCall(call)) replace(call, *call->function(), constant);
      });
  }

  ModuleContext& context_;
  GlobalUses uses_;
  std::vector<uint8_t> isStale_;
  std::vector<uint8_t> isOnlyCalled_;
  size_t replaced_ = 0;
};

} // namespace

void runIpsccp(Module& module, ModuleContext& context) {
  const CallGraph graph(module);
  Propagator propagator(module, context);
  unsigned sweeps = 0;
  while (sweeps < MostSweeps && propagator.sweep(graph.calleeFirst())) ++sweeps;
}

} // namespace miniopt
