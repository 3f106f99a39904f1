#include "transforms/utils/stray_markers.h"

#include "analysis/address.h"
#include "ir/effects.h"
#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

// The size and the pointer. The marker that has no size takes only an alloca.
constexpr unsigned OldArgumentCount = 2;

bool isOldMarker(const Function* function) {
  return isLifetimeMarker(function->builtin()) && function->valueType()->parameterCount() == OldArgumentCount;
}

/// LLVM's back end follows such a pointer no further.
bool hidesItsObject(const Value* pointer) { return !pointer->is<Instruction>() || pointer->is(Opcode::Load); }

} // namespace

void dropStrayMarkers(Function& function) {
  std::vector<Instruction*> all;
  std::vector<Instruction*> strays;
  bool mayHavePartners = false;
  forEachInstruction(function, [&](Instruction* marker) {
    if (!marker->is(Opcode::Call) || !isLifetimeMarker(builtinOf(marker))) return;
    all.push_back(marker);
    const Address place(marker->argument(marker->argumentCount() - 1));
    if (isAlloca(place.base) && place.termCount == 0) return;
    strays.push_back(marker);
    if (!hidesItsObject(place.base)) mayHavePartners = true;
  });
  if (strays.empty()) return;
  // A start on a phi may be what revives a slot, which the slot's other markers alone would leave dead.
  for (Instruction* marker : mayHavePartners ? all : strays) marker->erase();
  // This runs outside the pipeline, which would otherwise do it.
  function.finishPass();
}

bool declaresOldMarker(const Module& module) { return std::ranges::any_of(module.functions(), isOldMarker); }

void dropStrayMarkers(Module& module, unsigned threads) {
  if (!declaresOldMarker(module)) return;
  const std::vector<Function*> functions = module.definitions();
  parallelFor(functions.size(), threads,
              [&](size_t index, unsigned) { dropStrayMarkers(*functions[index]); });
}

} // namespace miniopt
