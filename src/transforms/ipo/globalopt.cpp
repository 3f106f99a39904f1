// globalopt: looks at every use of each internal variable.
//
//   @limit = internal global i32 9   ; never written   =>   @limit = internal constant i32 9
//
//   1. Sort the variable's uses into reads and writes. If its address gets away, leave it alone.
//   2. If it is never read, or no write changes it, remove the writes. In the second case it is a constant.
//   3. Otherwise, in a whole program, make a number that only `main` uses a local.
//   4. Otherwise tell the alias analysis, if its address is never passed on.
//
// It also lets a call of an alias name the function itself, as C++ constructors need in order to be inlined.
//
// A variable is treated as a whole: an aggregate is not split into its fields.
#include "analysis/address.h"
#include "analysis/call_graph.h"
#include "analysis/global_uses.h"
#include "analysis/pointer_uses.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "ir/module.h"
#include "ir/restrictions.h"
#include "transforms/pass.h"

#include <algorithm>

namespace miniopt {
namespace {

// A vector or an integer may be too large for the stack.
constexpr uint64_t MostBitsOfLocal = 1024;

struct Usage {
  std::vector<Instruction*> writes;
  std::vector<Instruction*> transfers; ///< Copies and fills, from it or to it.
  bool isRead = false;
  /// A callee gets the address, though only to read through it.
  bool isLent = false;
  /// That callee may use an atomic load, which some targets make of a compare-and-swap. It would fault in
  /// read-only memory.
  bool mayBeReadAtomically = false;
  bool escapes = false;
  const Instruction* culprit = nullptr; ///< Where it escapes, if that is an instruction.

  /// False if the address may get away.
  bool note(PointerUse use) {
    if (Transfer::of(use.user())) transfers.push_back(use.user());
    if (use.isPlainLoad() || use.isCopySource()) {
      isRead = true;
    } else if (use.onlyWrites()) {
      writes.push_back(use.user());
    } else if (use.isLentForReading()) {
      isRead = true;
      isLent = true;
      const bool getsCopy = use.user()->argumentHas(use.argumentIndex().value(), Attr::ByVal);
      mayBeReadAtomically |= builtinOf(use.user()) == Builtin::None && !getsCopy;
    } else {
      return use.isStep();
    }
    return true;
  }
};

/// The constant is one address inside the variable, and mentions the variable in no other way.
bool isAddressInto(Value* constant, const Variable* variable) {
  unsigned mentions = 0;
  forEachGlobalIn(constant->as<Constant>(), [&](const Global* global) {
    if (global == variable) ++mentions;
  });
  return mentions == 1 && constant->type()->isPointer() && underlyingObject(constant) == variable;
}

Usage escapeAt(const Use* use) {
  Usage usage;
  usage.escapes = true;
  if (use) usage.culprit = use->user();
  return usage;
}

Usage usageOf(const Variable* variable, const GlobalUses& uses) {
  Usage usage;
  for (const auto& [holder, use] : uses.of(variable)) {
    // The work on another variable may have erased a write.
    if (use && use->user()->isErased()) continue;
    if (!use || !isAddressInto(use->get(), variable)) return escapeAt(use);
    const Use* refused = findRefusedUse(*use, [&](PointerUse each) { return usage.note(each); });
    if (refused) return escapeAt(refused);
  }
  return usage;
}

bool storesInitialValue(const Instruction* write, const Variable* variable) {
  if (!write->is(Opcode::Store)) return false;
  const Value* stored = write->storedValue();
  if (stored == variable->initializer && write->address() == variable) return true;
  return isZero(stored) && variable->initializer->isZero();
}

bool mayBecomeConstant(const Variable* variable, const Usage& usage) {
  const auto changesNothing = [&](const Instruction* write) { return storesInitialValue(write, variable); };
  return !usage.mayBeReadAtomically && std::ranges::all_of(usage.writes, changesNothing);
}

class GlobalOptimizer {
public:
  GlobalOptimizer(Module& module, ModuleContext& context)
      : module_(module), context_(context), uses_(module) {
    runsOnce_ = findMainThatRunsOnce();
  }

  void run() {
    context_.facts.isClosed = isClosed();
    for (Variable* variable : module_.variables()) optimize(variable);
    for (const Alias* alias : module_.aliases()) callTargetDirectly(alias);
  }

private:
  Function* findMainThatRunsOnce() const {
    Global* global = module_.findGlobal("main");
    if (!context_.facts.isWholeProgram || !global || !uses_.of(global).empty()) return nullptr;
    auto* main = global->as<Function>();
    if (!main || callsReturnsTwice(*main)) return nullptr;
    return main;
  }

  /// No library can lead back into the module.
  bool isClosed() const {
    // A coroutine is entered again through its handle, which any function may be given. With `setjmp` or
    // `getcontext`, a call may leave for other code of the module and later return all the same.
    const auto runsOnlyWhenCalled = [&](const Function* function) {
      if (function != runsOnce_ && !uses_.isOnlyCalled(function)) return false;
      return !hasHiddenCode(*function) && !callsReturnsTwice(*function);
    };
    return runsOnce_ && std::ranges::all_of(module_.definitions(), runsOnlyWhenCalled);
  }

  void callTargetDirectly(const Alias* alias) {
    auto* target = alias->target->as<Function>();
    if (!target || alias->isIFunc) return;
    // Either name might come to mean another body, or the target's might vanish with its comdat.
    if (alias->isReplaceable() || target->isReplaceable() || isLocalToGroup(target)) return;
    // A library uses such an alias to be sure of reaching its own body.
    if (alias->bindsHere() && !target->bindsHere()) return;
    for (const auto& [holder, use] : uses_.of(alias)) {
      // The use of a write that has been erased holds nothing.
      if (!use || use->get() != alias) continue;
      if (!use->user()->isCall() || use->operandIndex() != 0) continue;
      use->set(target);
      context_.done(use->user(), "{} is called directly, instead of its alias {}", target, alias);
      context_.count("aliases resolved");
    }
  }

  void optimize(Variable* variable) {
    if (!variable->isLocal() || variable->isConstant || !variable->definiteInitializer()) return;
    const Usage usage = usageOf(variable, uses_);
    if (usage.escapes) {
      context_.missed(variable, "{} is left alone, since its address gets away", variable)
          .because(usage.culprit, "here");
      return;
    }
    if (!usage.isRead || mayBecomeConstant(variable, usage)) {
      removeWrites(variable, usage);
      return;
    }
    if (usage.isLent) return;
    if (mayBecomeLocal(variable))
      makeLocal(variable, usage);
    else
      context_.facts.setHidden(*variable);
  }

  void removeWrites(Variable* variable, const Usage& usage) {
    for (Instruction* write : usage.writes) write->erase();
    if (usage.isRead) {
      variable->isConstant = true;
      context_.done(variable, "{} never changes, and becomes a constant", variable);
      context_.count("variables made constant");
    } else {
      context_.done(variable, "{} is never read, so its stores are removed", variable);
      context_.count("write-only variables");
    }
  }

  bool mayBecomeLocal(const Variable* variable) const {
    const auto isDirectUseInMain = [&](const GlobalUses::Mention& mention) {
      return mention.holder == runsOnce_ && mention.use->get() == variable;
    };
    const unsigned stackSpace = variable->context().layout().allocaAddressSpace();
    if (variable->valueType()->isAggregate() || variable->type()->addressSpace() != stackSpace) return false;
    if (variable->valueType()->primitiveBits() > MostBitsOfLocal) return false;
    // The store would run the division, which may trap.
    if (hidesDivision(variable->initializer)) return false;
    if (!context_.vocabulary.allows(Opcode::Alloca)) return false;
    return std::ranges::all_of(uses_.of(variable), isDirectUseInMain);
  }

  void makeLocal(Variable* variable, const Usage& usage) {
    IRBuilder builder(runsOnce_->entry()->first());
    Instruction* slot = builder.createAlloca(variable->spelledValueType(), variable->alignment);
    builder.createStore(variable->initializer, slot, variable->alignment);
    runsOnce_->setName(slot, variable->name());
    for (const GlobalUses::Mention& mention : uses_.of(variable)) mention.use->set(slot);
    // `tail` promises that the callee does not touch the frame.
    for (Instruction* transfer : usage.transfers) transfer->dropPromises(flag::Tail);

    context_.done(variable, "{} becomes a local of main, which alone uses it", variable);
    context_.count("variables made local");
  }

  Module& module_;
  ModuleContext& context_;
  GlobalUses uses_;
  Function* runsOnce_ = nullptr; ///< `main`, if nothing can enter it a second time.
};

} // namespace

void runGlobalOpt(Module& module, ModuleContext& context) { GlobalOptimizer(module, context).run(); }

} // namespace miniopt
