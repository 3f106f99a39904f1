// ipsccp: carries constants into and out of functions.
//
//   define internal i32 @f(i32 %n) { ret i32 %n }   =>   define internal i32 @f(i32 %n) { ret i32 7 }
//   %r = call i32 @f(i32 7)  ret i32 %r                  call i32 @f(i32 7)  ret i32 7
//
//   1. Callers first, pass the arguments: a parameter is constant if all calls are known and agree.
//   2. Callees first, pass the results: a call is constant if all of the callee's `ret`s agree.
//   3. Repeat while that finds something, a few times at most.
//
// On the way, sccp runs on each function that has learnt something, which may make more arguments and results
// constant. deadargelim removes what is left unused.
#include "analysis/call_graph.h"
#include "analysis/definedness.h"
#include "analysis/global_uses.h"
#include "ir/module.h"
#include "support/small_vector.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"
#include "transforms/scalar/sccp.h"

#include <algorithm>
#include <ranges>

namespace miniopt {

namespace {

// Each sweep visits the whole module. Another is needed only where a result becomes an argument again.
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
    const bool isSecondConstant = constant_ && constant_ != value;
    if (!value->is<Constant>() || isSecondConstant) differs_ = true;
    constant_ = value->as<Constant>();
  }
  Constant* constant() const {
    if (differs_ || !constant_ || !isSameEverywhere(constant_)) return nullptr;
    if (hasUndef_ && !isNeverPoison(constant_)) return nullptr;
    return constant_;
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

  void run(const std::vector<Function*>& calleeFirst) {
    for (unsigned sweep = 0; sweep < MostSweeps; ++sweep) {
      lastImproved_ = nullptr;
      sweepArguments(calleeFirst);
      sweepResults(calleeFirst);
      if (!lastImproved_) return;
    }
    context_.missed(lastImproved_,
                    "the constants found in {} may not be followed further: the search ends after {} sweeps",
                    lastImproved_, MostSweeps);
  }

private:
  void sweepArguments(const std::vector<Function*>& calleeFirst) {
    for (Function* function : std::views::reverse(calleeFirst)) {
      if (isOnlyCalled_[function->id()] && !hasHiddenCode(*function)) passArguments(*function);
      refresh(*function);
    }
  }

  void sweepResults(const std::vector<Function*>& calleeFirst) {
    for (Function* function : calleeFirst) {
      refresh(*function);
      if (function->hasExactBody() && !function->resultType()->isVoid() && !hasHiddenCode(*function))
        passResult(*function);
    }
  }

  void refresh(Function& function) {
    if (!isStale_[function.id()]) return;
    isStale_[function.id()] = false;
    propagateConstants(function, context_);
  }

  template <class Visit>
  void forEachCall(const Function& function, const Visit& visit) const {
    for (const auto& [holder, use] : uses_.of(&function)) {
      // sccp may have erased the call since the uses were listed.
      if (!use || use->user()->isErased()) continue;
      Instruction* call = use->user();
      if (call->isCall() && call->directCallee() == &function) visit(call);
    }
  }

  void replace(LocalValue* value, Function& function, Constant* constant) {
    if (function.has(Attr::OptNone)) return;
    context_.done(value, "{} is always {}", value, constant);
    context_.count(value->is<Argument>() ? "parameters made constant" : "results made constant");
    function.replaceAllUses(value, constant);
    isStale_[function.id()] = true;
    lastImproved_ = &function;
    const bool mayHoldAddress = constant->type()->isAggregate() || constant->type()->scalar()->isPointer();
    if (mayHoldAddress) allowAccessByName(function, value);
  }

  void allowAccessByName(Function& function, const LocalValue* value) const {
    function.setSignature(withAccessByName(function.signature(), value));
    if (!value->is<Argument>()) return;
    forEachCall(function,
                [&](Instruction* call) { call->setSignature(withAccessByName(call->signature(), value)); });
  }

  void passArguments(Function& function) {
    for (Argument* parameter : function.arguments()) {
      if (parameter->isUnused() || isPassedOnStack(parameter->attributes())) continue;
      Agreement agreement;
      forEachCall(function, [&](const Instruction* call) {
        Value* argument = call->argument(parameter->index());
        // A function that passes the parameter on to itself adds no new value.
        if (argument != parameter) agreement.add(argument);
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
      // What the function got from itself is no new value.
      if (!call || call->directCallee() != &function) agreement.add(result);
    }
    Constant* constant = agreement.constant();
    if (!constant) return;
    forEachCall(function, [&](Instruction* call) {
      if (!call->isUnused() && !isGuaranteedTailCall(call)) replace(call, *call->function(), constant);
    });
  }

  ModuleContext& context_;
  GlobalUses uses_;
  std::vector<uint8_t> isStale_; ///< It has got a constant since sccp last ran on it.
  std::vector<uint8_t> isOnlyCalled_;
  const Function* lastImproved_ = nullptr; ///< In this sweep.
};

} // namespace

void runIpsccp(Module& module, ModuleContext& context) {
  const CallGraph graph(module);
  Propagator(module, context).run(graph.calleeFirst());
}

} // namespace miniopt
