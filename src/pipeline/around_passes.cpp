#include "pipeline/around_passes.h"

#include "analysis/call_graph.h"
#include "dialect/expression_expander.h"
#include "dialect/pointees.h"
#include "ir/restrictions.h"
#include "support/parallel.h"
#include "transforms/utils/call_locations.h"
#include "transforms/utils/call_operands.h"
#include "transforms/utils/stray_markers.h"
#include "transforms/utils/write_only.h"

namespace miniopt {
namespace {

/// clang marks every function `optnone noinline` at -O0. Someone who names a pass wants it to run.
void removeOptNone(Module& module) {
  for (Function* function : module.functions())
    if (function->has(Attr::OptNone))
      function->setAttributes(
          function->attributes().without(module.context(), {Attr::OptNone, Attr::NoInline}));
}

/// No call of these intrinsics is left once a coroutine has been split.
bool isCoroutineExit(const Value* value) {
  const auto* function = value->as<Function>();
  return function &&
         (function->name().starts_with("llvm.coro.suspend") || function->name().starts_with("llvm.coro.end"));
}

/// Passes know a coroutine by its attribute, which a frontend may leave for LLVM's first pass to add.
void markCoroutines(Module& module) {
  if (std::ranges::none_of(module.functions(), isCoroutineExit)) return;
  Context& context = module.context();
  const Attribute mark = context.dialect.version >= info(Attr::PresplitCoroutine).sinceVersion
                             ? Attribute{.kind = Attr::PresplitCoroutine}
                             : Attribute{.kind = Attr::String, .text = "0", .key = "coroutine.presplit"};
  for (Function* function : module.definitions())
    forEachInstruction(*function, [&](const Instruction* call) {
      if (!call->isCall() || !isCoroutineExit(call->callee()) || isUnsplitCoroutine(*function)) return;
      function->setAttributes(function->attributes().with(context, mark));
    });
}

} // namespace

void prepareModule(Module& module, const Pipeline& pipeline, const PassOptions& options) {
  if (anyPassLacks(pipeline, trait::Shows)) markCoroutines(module);
  if (anyPassLacks(pipeline, trait::Modest)) {
    if (!options.respectOptNone) removeOptNone(module);
    forgetPointees(module, options.threads);
    exposeDivisions(module);
    dropStrayMarkers(module, options.threads);
  }
  if (anyPassHas(pipeline, trait::ReadsBackStores)) forgetWriteOnlyCallers(module, options.threads);
}

void repairModule(Module& module, const PassOptions& options) {
  if (!module.isChanged) return;
  const std::vector<Function*> functions = module.definitions();
  parallelFor(functions.size(), options.threads,
              [&](size_t index, unsigned) { repairFunction(*functions[index]); });
}

void repairFunction(Function& function) {
  addMissingCallLocations(function);
  hideRefusedOperands(function);
}

BodyPreparer::BodyPreparer(const Module& module, const Pipeline& pipeline)
    : dropsMarkers_(anyPassLacks(pipeline, trait::Modest) && declaresOldMarker(module)) {
  const bool forgetsWriteOnly =
      anyPassHas(pipeline, trait::ReadsBackStores) && module.dialect().version < ReadBackVersion;
  isPossible_ = !forgetsWriteOnly && std::ranges::none_of(module.functions(), isCoroutineExit);
}

bool BodyPreparer::prepare(Function& function) const {
  if (hasDividingConstant(function.context())) return false;
  if (dropsMarkers_) dropStrayMarkers(function);
  return true;
}

} // namespace miniopt
