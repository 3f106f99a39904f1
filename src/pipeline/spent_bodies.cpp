// Counts the mentions of each function. One of miniopt's own passes comes to name a function only by copying
// from a body that it names already, or from a constant, so a count that has reached 0 never rises again.
#include "pipeline/spent_bodies.h"

#include "analysis/global_uses.h"
#include "support/check.h"

namespace miniopt {
namespace {

// A pass or the back end may come to call a function of the C library by its name, of which
// `fmaximum_numf128` is the longest. So a function with a short name waits for globaldce; few of them are in
// C++ or Rust.
constexpr size_t LongestLibraryName = 16;

std::vector<Function*> definitionsNamedBy(const Function& function) {
  std::vector<Function*> named;
  for (const GlobalOperand& operand : function.globalOperands()) {
    auto* other = operand.global->as<Function>();
    if (other && other->hasBody()) named.push_back(other);
  }
  return named;
}

/// A pass may have moved some of the function's mentions into a new table, which is not in the module yet.
std::vector<const Function*> definitionsInNewTablesOf(const Function& function) {
  std::vector<const Function*> held;
  for (const GlobalOperand& operand : function.globalOperands()) {
    const bool isNewTable = operand.global->is<Variable>() && !operand.global->name().empty() &&
                            !function.module().findGlobal(operand.global->name());
    if (!isNewTable) continue;
    forEachMention(operand.global, [&](const Global* global, const Use*) {
      if (global->is<Function>() && !global->isDeclaration()) held.push_back(global->as<Function>());
    });
  }
  return held;
}

HashMap<const Comdat*, unsigned> countMembers(const Module& module) {
  HashMap<const Comdat*, unsigned> members;
  module.forEachGlobal([&](const Global* global) {
    if (const Comdat* group = groupOf(global)) ++members[group];
  });
  return members;
}

} // namespace

SpentBodies::SpentBodies(const Module& module) : entries_(module.globalIdLimit()) {
  const UsesByName byName(module);
  const HashMap<const Comdat*, unsigned> members = countMembers(module);
  // globaldce looks for its calls in every body.
  const bool hasRelocations = module.findGlobal("llvm.reloc.none") != nullptr;
  module.forEachGlobal([&](Global* holder) {
    forEachMention(holder, [&](const Global* global, const Use*) { ++entries_[global->id()].mentions; });
  });
  for (const Function* function : module.definitions()) {
    Entry& entry = entries_[function->id()];
    entry.named = definitionsNamedBy(*function);
    const bool sharesComdat = lookup(members, function->comdat) > 1;
    const bool mayBeCalledByName =
        function->name().size() <= LongestLibraryName || byName.mayBeReached(function);
    if (!mayBeDropped(function) || sharesComdat || mayBeCalledByName || hasRelocations) ++entry.mentions;
  }
}

void SpentBodies::noteFinished(Function& function) {
  std::vector<Function*> named = definitionsNamedBy(function);
  const std::vector<const Function*> held = definitionsInNewTablesOf(function);
  const std::scoped_lock lock(mutex_);
  for (const Function* other : held) ++entries_[other->id()].mentions;
  for (const Function* other : named) {
    MINIOPT_CHECK(entries_[other->id()].mentions != 0);
    ++entries_[other->id()].mentions;
  }
  Entry& own = entries_[function.id()];
  std::vector<Function*> forgotten = std::exchange(own.named, std::move(named));
  own.isFinished = true;
  // It is looked at as if it too had just lost a mention.
  ++own.mentions;
  forgotten.push_back(&function);
  while (!forgotten.empty()) {
    Function* other = forgotten.back();
    forgotten.pop_back();
    Entry& entry = entries_[other->id()];
    --entry.mentions;
    if (entry.mentions != 0 || !entry.isFinished) continue;
    other->releaseBody();
    forgotten.insert(forgotten.end(), entry.named.begin(), entry.named.end());
    entry.named = std::vector<Function*>();
  }
}

} // namespace miniopt
