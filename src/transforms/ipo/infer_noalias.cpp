// infer-noalias: marks a pointer parameter `noalias` if, at every call, it points to memory that the function
// reaches in no other way.
//
//   define internal void @add(ptr %to, ptr %from)   =>   ... @add(ptr noalias %to, ptr noalias %from)
//   call void @add(ptr @a, ptr @b)
//
// For each pointer parameter, callers first:
//   1. At each call, check that the function cannot reach the argument's memory by name or through memory.
//   2. Check that no other argument of that call may point there.
//   3. If every call passes, add the attribute.
//
// It needs all calls to be known, and function-attrs to have found what else the function touches.
#include "analysis/alias.h"
#include "analysis/call_graph.h"
#include "analysis/global_uses.h"
#include "ir/module.h"
#include "transforms/pass.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each pointer argument is compared with every other.
constexpr unsigned MostArguments = 64;

class Inferrer {
public:
  Inferrer(Function& function, const GlobalUses& uses, AliasAnalysis& aliases)
      : function_(function), uses_(uses), aliases_(aliases) {}

  /// A call that stands in the way, or null.
  const Instruction* findObstacle(const Argument* parameter) {
    for (const GlobalUses::Mention& mention : uses_.of(&function_))
      if (!isExclusiveAt(mention.use->user(), parameter)) return mention.use->user();
    return nullptr;
  }

private:
  /// Volatile accesses leave both marks. They are the way to watch what a signal handler or a device writes.
  bool mayBePolled(const Argument* parameter) {
    return function_.attributes().memory().inaccessible != 0 && aliases_.escapes(parameter);
  }

  bool isReachedOtherwise(const Value* object, const Argument* parameter) {
    const Summary& facts = factsOf(function_).summary;
    const bool othersReachMemory = facts.elsewhere != 0 || mayBePolled(parameter);
    if (const auto* variable = object->as<Variable>())
      return othersReachMemory || facts.reads.mayHold(variable) || facts.writes.mayHold(variable);
    return !isFreshObject(object) || (othersReachMemory && aliases_.escapes(object));
  }

  bool isExclusiveAt(const Instruction* call, const Argument* parameter) {
    if (call->argumentCount() > MostArguments) return false;
    const Objects objects = aliases_.objectsOf(call->argument(parameter->index()));
    // Passing the parameter on to the function itself keeps the promise that is being proved.
    const auto isParameter = [&](const Value* object) { return object == parameter; };
    const bool passesItself = objects.certainlyAll(isParameter) && !aliases_.escapes(parameter);
    const auto isShared = [&](const Value* object) { return isReachedOtherwise(object, parameter); };
    if (!passesItself && objects.possiblyAny(isShared)) return false;
    return isApartFromOtherArguments(call, parameter, passesItself);
  }

  bool isApartFromOtherArguments(const Instruction* call, const Argument* parameter, bool passesItself) {
    const auto isAnotherObject = [&](const Value* object) {
      return object != parameter && (object->is<Argument>() || isAlloca(object) || isVariable(object));
    };
    Value* own = call->argument(parameter->index());
    for (unsigned index = 0; index < call->argumentCount(); ++index) {
      Value* other = call->argument(index);
      if (index == parameter->index() || !other->type()->scalar()->isPointer()) continue;
      // The alias analysis does not follow a vector of pointers.
      if (!other->type()->isPointer()) return false;
      const bool isApart =
          passesItself ? isCertainlyInto(other, isAnotherObject)
                       : !aliases_.mayAlias({Address(other)}, {Address(own)}, AliasAnalysis::Rounds::Any);
      if (!isApart) return false;
    }
    return true;
  }

  Function& function_;
  const GlobalUses& uses_;
  AliasAnalysis& aliases_;
};

void explainObstacle(const Argument* parameter, const Instruction* call, ModuleContext& context) {
  if (call->argumentCount() > MostArguments) {
    context
        .missed(parameter, "{} is not looked at, since a call has more than {} arguments", parameter,
                MostArguments)
        .because(call, "this call");
    return;
  }
  context.missed(parameter, "{} may point to memory that the function also reaches in another way", parameter)
      .because(call, "at this call");
}

void addNoAlias(Function& function, const Argument* parameter) {
  Signature signature = function.signature();
  SmallVector<AttributeSet> parameters(signature.parameters.begin(), signature.parameters.end());
  AttributeSet& attributes = parameters[parameter->index()];
  attributes = attributes.with(function.context(), {.kind = Attr::NoAlias});
  signature.parameters = parameters;
  function.setSignature(signature.intern());
}

void markParameters(Function& function, const GlobalUses& uses, AliasAnalysis& aliases,
                    ModuleContext& context) {
  Inferrer inferrer(function, uses, aliases);
  for (const Argument* parameter : function.arguments()) {
    if (!parameter->type()->isPointer() || parameter->isUnused() || isFreshObject(parameter)) continue;
    if (const Instruction* call = inferrer.findObstacle(parameter)) {
      explainObstacle(parameter, call, context);
      continue;
    }
    addNoAlias(function, parameter);
    context.done(parameter, "{} is the only way to its memory, and is marked 'noalias'", parameter);
    context.count("parameters marked");
  }
}

} // namespace

void runInferNoAlias(Module& module, ModuleContext& context) {
  // A lab's back end need not know attributes.
  if (context.vocabulary.isRestricted()) return;
  const GlobalUses uses(module);
  const CallGraph graph(module);
  AliasAnalysis aliases;
  // Callers first, since a `noalias` parameter is as good as a variable of its own.
  for (size_t index = graph.calleeFirst().size(); index-- > 0;) {
    Function& function = *graph.calleeFirst()[index];
    if (!uses.isOnlyCalled(&function) || uses.of(&function).empty() || function.has(Attr::OptNone)) continue;
    markParameters(function, uses, aliases, context);
  }
}

} // namespace miniopt
