// globalopt: looks at every use of each internal variable.
//
//   @limit = internal global i32 9   ; never written   =>   @limit = internal constant i32 9
//
// One that is never read loses its stores. In a whole program, a number that only `main` uses becomes a
// local. For the rest it tells the alias analysis which have never had their address passed on.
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
  std::vector<Instruction*> transfers;
  bool isRead = false;
  /// A callee gets the address, though only to read through it.
  bool isLent = false;
  /// That callee may use an atomic load, which some targets make of a compare-and-swap. It would fault in
  /// read-only memory.
  bool mayBeReadAtomically = false;
  bool escapes = false;
  const Instruction* culprit = nullptr;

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
  forEachGlobalIn(constant->as<Constant>(),
                  [&](const Global* global) { mentions += global == variable ? 1 : 0; });
  return mentions == 1 && constant->type()->isPointer() && underlyingObject(constant) == variable;
}

Usage usageOf(const Variable* variable, const GlobalUses& uses) {
  Usage usage;
  for (const auto& [holder, use] : uses.of(variable)) {
    if (use && use->user()->isErased()) continue;
    const bool isFollowed = use && isAddressInto(use->get(), variable);
    const Use* refused = use;
    if (isFollowed) refused = findRefusedUse(*use, [&](PointerUse each) { return usage.note(each); });
    if (!isFollowed || refused) {
      usage.escapes = true;
      usage.culprit = refused ? refused->user() : nullptr;
      break;
    }
  }
  return usage;
}

class GlobalOptimizer {
public:
  GlobalOptimizer(Module& module, ModuleContext& context) : context_(context), uses_(module) {
    Global* main = module.findGlobal("main");
    if (context.facts.isWholeProgram && main && main->is<Function>() && uses_.of(main).empty() &&
        !callsReturnsTwice(*main->as<Function>()))
      runsOnce_ = main->as<Function>();
    // A coroutine is entered again through its handle, which any function may be given. With `setjmp` or
    // `getcontext`, a call may leave for other code of the module and later return all the same.
    const auto runsOnlyWhenCalled = [&](const Function* function) {
      return (function == main || uses_.isOnlyCalled(function)) && !hasHiddenCode(*function) &&
             !callsReturnsTwice(*function);
    };
    context.facts.isClosed = runsOnce_ && std::ranges::all_of(module.definitions(), runsOnlyWhenCalled);
  }

  bool optimize(Variable* variable) {
    if (!variable->isLocal() || variable->isConstant || !variable->definiteInitializer()) return false;
    const Usage usage = usageOf(variable, uses_);
    if (usage.escapes) {
      context_.missed(variable, "{} is left alone, since its address gets away", variable)
          .because(usage.culprit, "here");
      return false;
    }
    const auto changesNothing = [&](const Instruction* write) {
      const Value* stored = write->is(Opcode::Store) ? write->storedValue() : nullptr;
      if (stored == variable->initializer && write->address() == variable) return true;
      return stored && isZero(stored) && variable->initializer->isZero();
    };
    const bool mayBeConstant =
        !usage.mayBeReadAtomically && std::ranges::all_of(usage.writes, changesNothing);
    if (!usage.isRead || mayBeConstant) return removeWrites(variable, usage);
    if (!usage.isLent && makeLocal(variable, usage)) return true;
    if (!usage.isLent) context_.facts.setHidden(*variable);
    return false;
  }

private:
  bool removeWrites(Variable* variable, const Usage& usage) {
    for (Instruction* write : usage.writes) write->erase();
    context_.done(variable,
                  usage.isRead ? "{} never changes, and becomes a constant"
                               : "{} is never read, so its stores are removed",
                  variable);
    context_.count(usage.isRead ? "variables made constant" : "write-only variables");

    variable->isConstant = usage.isRead;
    return usage.isRead || !usage.writes.empty();
  }

  bool makeLocal(Variable* variable, const Usage& usage) {
    const auto isDirectUseInMain = [&](const GlobalUses::Mention& mention) {
      return mention.holder == runsOnce_ && mention.use->get() == variable;
    };
    const unsigned stackSpace = variable->context().layout().allocaAddressSpace();
    if (variable->valueType()->isAggregate() || variable->type()->addressSpace() != stackSpace) return false;
    if (variable->valueType()->primitiveBits() > MostBitsOfLocal) return false;
    if (hidesDivision(variable->initializer)) return false;
    if (!context_.vocabulary.allows(Opcode::Alloca) ||
        !std::ranges::all_of(uses_.of(variable), isDirectUseInMain))
      return false;
    IRBuilder builder(runsOnce_->entry()->first());
    Instruction* slot = builder.createAlloca(variable->spelledValueType(), variable->alignment);
    builder.createStore(variable->initializer, slot, variable->alignment);
    runsOnce_->setName(slot, variable->name());
    for (const GlobalUses::Mention& mention : uses_.of(variable)) mention.use->set(slot);
    // `tail` promises that the callee does not touch the frame.
    for (Instruction* transfer : usage.transfers) transfer->dropPromises(flag::Tail);

    context_.done(variable, "{} becomes a local of main, which alone uses it", variable);
    context_.count("variables made local");
    return true;
  }

  ModuleContext& context_;
  GlobalUses uses_;
  Function* runsOnce_ = nullptr;
};

} // namespace

void runGlobalOpt(Module& module, ModuleContext& context) {
  GlobalOptimizer optimizer(module, context);
  for (Variable* variable : module.variables()) optimizer.optimize(variable);
}

} // namespace miniopt
