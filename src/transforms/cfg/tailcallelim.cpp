// tailcallelim: turns recursion at the end of a function into a loop, and marks other calls `tail`.
//
//   %r = call i32 @factorial(i32 %m)        %accumulator.next = mul i32 %accumulator, %n
//   %p = mul i32 %n, %r                =>   br label %entry.loop
//   ret i32 %p
//
// 1. Look at the function's stack frame (frame.h).
// 2. Find the recursive calls after which the function returns.
// 3. Make the loop: give it a header with a phi for each parameter that changes, and one that accumulates the
//    result. Each call becomes a branch to the header, and each remaining `ret` applies what was accumulated.
// 4. Mark the other calls that do not use the frame.
//
// After the call there may be one associative operation on its result, and work that can be done before it.
// It gives up if a callee could reach this function's frame, which the loop would reuse, or if a slot of it
// can be used only once.
#include "analysis/address.h"
#include "dialect/lifetime_markers.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "support/check.h"
#include "transforms/cfg/frame.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

struct TailCall {
  Instruction* call;
  Instruction* accumulation; ///< Null if the result is returned as it is.
};

bool onlyReturns(const Block* block) {
  const Instruction* end = block->firstNonPhi();
  if (!end->is(Opcode::Ret)) return false;
  if (!block->hasPhis()) return true;
  const Instruction* phi = block->first();
  return phi->next() == end && phi->onlyUser() == end;
}

/// The `ret` that comes next when the block ends, or null.
const Instruction* returnAfter(const Block* block) {
  const Instruction* end = block->terminator();
  if (end->is(Opcode::Ret)) return end;
  if (end->is(Opcode::Br) && onlyReturns(end->successor(0))) return end->successor(0)->terminator();
  return nullptr;
}

/// The block's last call of its own function, or null.
Instruction* lastRecursiveCall(const Block* block) {
  for (Instruction* call = block->terminator(); call; call = call->previous())
    if (call->is(Opcode::Call) && call->directCallee() == block->function()) return call;
  return nullptr;
}

/// What `ret` returns when control comes from the call. A `ret void` counts as returning the call's result.
const Value* returnedAfter(const Instruction* call, const Instruction* ret) {
  const Block* exit = ret->block();
  if (exit != call->block() && exit->hasPhis()) return exit->first()->incomingValue(call->block());
  return ret->operandCount() == 0 ? call : ret->operand(0);
}

/// Whether it can run before a recursive call that it follows.
bool canRunEarly(const Instruction* instruction) {
  // The callee may use any memory but this function's own.
  if (isLifetimeMarker(builtinOf(instruction)))
    return isCertainlyInto(addressMarkedBy(instruction), isAlloca);
  return isPure(instruction);
}

/// The first instruction that has to wait for the call to come back, or null.
const Instruction* findWorkAfter(const TailCall& tail) {
  for (const Instruction* after = tail.call->next(); !after->isTerminator(); after = after->next()) {
    if (!canRunEarly(after)) return after;
    if (after == tail.accumulation) continue;
    if (std::ranges::count(after->operands(), tail.call) != 0) return after;
  }
  return nullptr;
}

Constant* identityOf(Opcode opcode, Type* type) {
  switch (opcode) {
  case Opcode::Mul: return makeInt(type, 1);
  case Opcode::And: return makeInt(type, -1);
  default: return makeInt(type, 0); // add, or, xor
  }
}

bool allowsTailCalls(const Function& function) {
  if (function.has(Attr::Naked) || callsReturnsTwice(function) || hasFunclets(function)) return false;
  const Attribute* disabled = function.attributes().find("disable-tail-calls");
  return !disabled || disabled->text == "false";
}

class TailCallEliminator {
public:
  TailCallEliminator(Function& function, FunctionContext& context)
      : function_(function), context_(context), frame_(function) {}

  void run() {
    if (const Value* exposed = frame_.exposedBy()) {
      if (context_.ownFacts.isRecursive)
        context_.missed(exposed, "no call is a tail call, since a callee may use the address of {}", exposed);
      return;
    }
    if (canBecomeLoop()) {
      for (Block* block : function_.blocks()) findTailCall(block);
    }
    if (!calls_.empty() && !frame_.hasSingleUseSlot()) makeLoop();
    if (!context_.vocabulary.isRestricted()) markCalls();
  }

private:
  // --- Step 2

  bool canBecomeLoop() const {
    // No phi can stand for the variable arguments, and a dynamic frame would grow with each iteration.
    if (function_.valueType()->isVariadic() || frame_.isDynamic()) return false;
    // A replaced body can still run under an alias, and its call then goes to the replacement.
    return !function_.isReplaceable();
  }

  bool canBecomeBranch(const Instruction* call) {
    if (call->hasFlag(flag::NoTail) || !call->signature().bundles.empty()) return false;
    return !frame_.mayBeUsedBy(call) && context_.dominators().isReachable(call->block());
  }

  bool canAccumulate(const Instruction* operation) const {
    // The commutative operations on integers are associative too.
    if (!isIntBinary(operation->opcode()) || !isCommutative(operation->opcode())) return false;
    if (!operation->hasOneUse()) return false;
    // There is one accumulator, so all calls must agree on the operation.
    if (family_ != Opcode::None && !operation->is(family_)) return false;
    // Every other `ret` will apply the operation, for which some have no room.
    return !frame_.hasFixedReturn();
  }

  void findTailCall(Block* block) {
    const Instruction* ret = returnAfter(block);
    if (!ret) return;
    Instruction* call = lastRecursiveCall(block);
    if (!call || !canBecomeBranch(call)) return;

    TailCall tail{call, nullptr};
    const Value* returned = returnedAfter(call, ret);
    if (returned != call) {
      tail.accumulation = call->onlyUser();
      if (tail.accumulation != returned || !canAccumulate(tail.accumulation)) {
        context_.missed(
            call, "this recursive call stays, since its result is used in a way that cannot be accumulated");
        return;
      }
    }
    if (const Instruction* work = findWorkAfter(tail)) {
      context_.missed(call, "this recursive call stays, since more must be done after it")
          .because(work, "this");
      return;
    }
    if (tail.accumulation) family_ = tail.accumulation->opcode();
    calls_.push_back(tail);
  }

  // --- Step 3

  void makeLoop() {
    Block* header = splitOffHeader();
    renewSlots(header);
    addParameterPhis(header);
    Instruction* total = family_ == Opcode::None ? nullptr : addAccumulator(header);
    for (const TailCall& tail : calls_) replaceWithBackEdge(tail.call, header, total);
    if (total) applyAtReturns(total);
    removeUnreachableBlocks(function_);
  }

  /// Leaves only the allocas in the entry block, and returns the rest.
  Block* splitOffHeader() {
    Block* entry = function_.entry();
    Instruction* start = entry->first();
    while (start->is(Opcode::Alloca)) start = start->next();
    for (Instruction* instruction : NodeRange<Instruction>(start))
      if (instruction->is(Opcode::Alloca)) instruction->moveBefore(start);
    Block* header = splitBlockBefore(start, ".loop");
    IRBuilder(entry).createBr(header);
    return header;
  }

  /// Each call had fresh slots. Poison that one iteration leaves behind would be worse than their undef.
  void renewSlots(const Block* header) {
    if (!context_.vocabulary.allows(Builtin::LifetimeStart, Builtin::LifetimeEnd)) return;
    IRBuilder atStart(header->first());
    for (Instruction* slot : function_.entry()->instructions()) {
      if (!slot->is(Opcode::Alloca) || frame_.isStarted(slot)) continue;
      createLifetimeMarker(atStart, Builtin::LifetimeStart, slot);
      for (const TailCall& tail : calls_) {
        IRBuilder atEnd(tail.call);
        createLifetimeMarker(atEnd, Builtin::LifetimeEnd, slot);
      }
    }
  }

  void addParameterPhis(Block* header) {
    for (Argument* parameter : function_.arguments()) {
      const auto passedBy = [&](const TailCall& tail) { return tail.call->argument(parameter->index()); };
      const bool neverChanges = std::ranges::count(calls_, parameter, passedBy) == std::ssize(calls_);
      if (neverChanges) continue;
      // A `swifterror` parameter never changes: the only other value that it could be given is an alloca.
      MINIOPT_CHECK(mayBeRerouted(parameter));
      Instruction* phi = IRBuilder(header).createPhi(parameter->spelledType());
      function_.deriveName(phi, parameter, ".loop");
      function_.replaceAllUses(parameter, phi);
      phi->addIncoming(parameter, function_.entry());
      for (const TailCall& tail : calls_) phi->addIncoming(passedBy(tail), tail.call->block());
    }
  }

  /// Returns the phi that gathers what the calls' results would have been combined with.
  Instruction* addAccumulator(Block* header) {
    Instruction* total = IRBuilder(header).createPhi(function_.resultType());
    if (header->hasName()) function_.setName(total, "accumulator");
    total->addIncoming(identityOf(family_, total->type()), function_.entry());
    for (const auto& [call, accumulation] : calls_) {
      total->addIncoming(accumulation ? accumulation : total, call->block());
      // In another order, a partial result may overflow where none did.
      if (accumulation) accumulation->dropPromises(flag::MakesPoison);
    }
    return total;
  }

  /// `total` is the accumulator, or null.
  void replaceWithBackEdge(Instruction* call, Block* header, Instruction* total) {
    Block* block = call->block();
    context_.done(call, "this recursive call becomes a loop");
    context_.count("recursive calls removed");
    // What follows now runs even if the recursion never comes back.
    for (Instruction* after : NodeRange<Instruction>(call->next())) {
      if (after->isCall()) prepareForSpeculation(after);
    }
    for (Block* exit : block->successors()) removePhiEntries(exit, block);
    block->terminator()->erase();
    IRBuilder builder(block);
    builder.setOrigin(call);
    builder.createBr(header);
    if (total)
      call->replaceAndErase(total);
    else if (call->isUnused())
      call->erase();
    else // Its users can no longer be reached.
      call->replaceAndErase(poisonFor(call->type()));
  }

  void applyAtReturns(Instruction* total) {
    for (const Block* block : function_.blocks()) {
      Instruction* ret = block->terminator();
      if (!ret->is(Opcode::Ret)) continue;
      ret->setOperand(0, IRBuilder(ret).createBinary(family_, total, ret->operand(0)));
    }
  }

  // --- Step 4

  bool canMark(const Instruction* call) {
    if (call->hasFlag(flag::Tail | flag::MustTail | flag::NoTail)) return false;
    if (!call->signature().bundles.empty() || call->callsIntrinsic()) return false;
    return !frame_.mayBeUsedBy(call);
  }

  void markCalls() {
    forEachInstruction(function_, [&](Instruction* call) {
      if (call->is(Opcode::Call) && canMark(call)) call->addFlags(flag::Tail);
    });
  }

  Function& function_;
  FunctionContext& context_;
  Frame frame_;
  std::vector<TailCall> calls_;
  Opcode family_ = Opcode::None; ///< The operation that is accumulated, if one is.
};

} // namespace

void runTailCallElim(Function& function, FunctionContext& context) {
  if (allowsTailCalls(function)) TailCallEliminator(function, context).run();
}

} // namespace miniopt
