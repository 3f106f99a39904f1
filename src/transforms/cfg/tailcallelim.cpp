// tailcallelim: turns recursion at the end of a function into a loop, and marks other calls `tail`.
//
//   %r = call i32 @factorial(i32 %m)        %accumulator.next = mul i32 %accumulator, %n
//   %p = mul i32 %n, %r                =>   br label %entry.loop
//   ret i32 %p
//
// After the call there may be one associative operation on its result, and work that can be done before it.
// It gives up if a callee could reach this function's frame, which the loop would reuse, or if a slot of it
// can be used only once.
#include "analysis/address.h"
#include "analysis/alias.h"
#include "dialect/lifetime_markers.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "support/check.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/promises.h"

#include <set>

namespace miniopt {
namespace {

struct TailCall {
  Instruction* call;
  Instruction* accumulation; ///< Null if the result is returned as it is.
};

bool onlyReturns(const Block* block) {
  const Instruction* end = block->firstNonPhi();
  if (!end->is(Opcode::Ret)) return false;
  return !block->hasPhis() || (block->first()->next() == end && block->first()->onlyUser() == end);
}

/// The `ret` that comes next when the block ends, or null.
const Instruction* returnAfter(const Block* block) {
  const Instruction* end = block->terminator();
  if (end->is(Opcode::Ret)) return end;
  return end->is(Opcode::Br) && onlyReturns(end->successor(0)) ? end->successor(0)->terminator() : nullptr;
}

/// Whether it can run before a recursive call that it follows.
bool canRunEarly(const Instruction* instruction) {
  // The callee may use any memory but this function's own.
  if (isLifetimeMarker(builtinOf(instruction)))
    return isCertainlyInto(instruction->argument(instruction->argumentCount() - 1), isAlloca);
  return effectsOf(instruction) == 0;
}

/// The address whose contents the instruction promises will not change, or null.
Value* addressDeclaredConstant(const Instruction* instruction) {
  if (instruction->attachment("invariant.group")) return instruction->address();
  const bool startsInvariant =
      instruction->callsIntrinsic() &&
      instruction->callee()->as<Function>()->name().starts_with("llvm.invariant.start");
  return startsInvariant && instruction->argumentCount() == 2 ? instruction->argument(1) : nullptr;
}

Constant* identityOf(Opcode opcode, Type* type) {
  if (opcode == Opcode::Mul) return makeInt(type, 1);
  return makeInt(type, opcode == Opcode::And ? -1 : 0);
}

class TailCallEliminator {
public:
  TailCallEliminator(Function& function, FunctionContext& context) : function_(function), context_(context) {}

  void run() {
    const Attribute* disabled = function_.attributes().find("disable-tail-calls");
    if (function_.has(Attr::Naked) || callsReturnsTwice(function_) || hasFunclets(function_) ||
        (disabled && disabled->text != "false"))
      return;
    if (const Value* exposed = findExposedFrame()) {
      if (context_.ownFacts.isRecursive)
        context_.missed(exposed, "no call is a tail call, since a callee may use the address of {}", exposed);
      return;
    }
    // A replaced body can still run under an alias, and its call then goes to the replacement.
    if (!function_.valueType()->isVariadic() && !hasDynamicFrame_ && !function_.isReplaceable())
      for (Block* block : function_.blocks()) findTailCall(block);
    if (!calls_.empty() && hasSingleUseSlot()) calls_.clear();
    if (!calls_.empty()) makeLoop();
    if (!context_.vocabulary.isRestricted()) markCalls();
  }

private:
  const Value* findExposedFrame() {
    for (const Argument* argument : function_.arguments())
      if (const AttributeSet attributes = argument->attributes();
          attributes.has(Attr::ByVal) || attributes.has(Attr::InAlloca) || attributes.has(Attr::Preallocated))
        return argument;
    const Value* exposed = nullptr;
    forEachInstruction(function_, [&](const Instruction* instruction) {
      if (instruction->isCall()) {
        // A `va_list` points into the frame, wherever the list itself lies.
        if (inspectsFrame(instruction) || builtinOf(instruction) == Builtin::VaStart) exposed = instruction;
        hasFixedReturn_ |= mustPrecedeReturn(instruction);
      }
      if (!instruction->is(Opcode::Alloca)) return;
      hasFrame_ = true;
      hasDynamicFrame_ |= !isStaticAlloca(instruction);
      if (!exposed && aliases_.escapes(instruction)) exposed = instruction;
    });
    return exposed;
  }

  /// A slot that is declared constant, or that dies and is never revived, cannot serve a second iteration.
  bool hasSingleUseSlot() {
    if (!hasFrame_) return false;
    bool isConstant = false;
    std::set<const Value*> ended;
    forEachInstruction(function_, [&](const Instruction* instruction) {
      if (Value* address = addressDeclaredConstant(instruction))
        isConstant |= aliases_.objectsOf(address).possiblyAny(isAlloca);
      const Builtin builtin = builtinOf(instruction);
      if (!isLifetimeMarker(builtin)) return;
      const Value* slot = Address(instruction->argument(instruction->argumentCount() - 1)).base;
      (builtin == Builtin::LifetimeStart ? started_ : ended).insert(slot);
    });
    return isConstant || !std::ranges::includes(started_, ended);
  }

  bool mayUseFrame(const Instruction* call) {
    return hasFrame_ && std::ranges::any_of(call->operands(1), [&](Value* operand) {
             return operand->type()->isPointer() && aliases_.objectsOf(operand).possiblyAny(isAlloca);
           });
  }

  bool markCalls() {
    bool marked = false;
    forEachInstruction(function_, [&](Instruction* call) {
      if (!call->is(Opcode::Call) || call->hasFlag(flag::Tail | flag::MustTail | flag::NoTail) ||
          !call->signature().bundles.empty())
        return;
      if (call->callsIntrinsic() || mayUseFrame(call)) return;
      call->addFlags(flag::Tail);
      marked = true;
    });
    return marked;
  }

  bool canBecomeBranch(const Instruction* call) {
    return !call->hasFlag(flag::NoTail) && call->signature().bundles.empty() && !mayUseFrame(call) &&
           context_.dominators().isReachable(call->block());
  }

  bool canAccumulate(const Instruction* operation) const {
    // Every other `ret` will apply the operation, for which some have no room.
    return isIntBinary(operation->opcode()) && isCommutative(operation->opcode()) && operation->hasOneUse() &&
           (family_ == Opcode::None || operation->is(family_)) && !hasFixedReturn_;
  }

  void findTailCall(Block* block) {
    const Instruction* ret = returnAfter(block);
    if (!ret) return;
    Instruction* end = block->terminator();
    Instruction* call = end;
    while (call && !(call->is(Opcode::Call) && call->directCallee() == &function_)) call = call->previous();
    if (!call || !canBecomeBranch(call)) return;

    const Value* returned = ret->operandCount() == 0 ? call : ret->operand(0);
    if (ret != end && ret->block()->hasPhis()) returned = ret->block()->first()->incomingValue(block);
    Instruction* accumulation = returned == call ? nullptr : call->onlyUser();
    if (returned != call && !(accumulation == returned && canAccumulate(accumulation)))
      return void(context_.missed(
          call, "this recursive call stays, since its result is used in a way that cannot be accumulated"));
    for (const Instruction* after = call->next(); after != end; after = after->next())
      if (!canRunEarly(after) || (after != accumulation && std::ranges::count(after->operands(), call) != 0))
        return context_.missed(call, "this recursive call stays, since more must be done after it")
            .because(after, "this");
    if (accumulation) family_ = accumulation->opcode();
    calls_.push_back({call, accumulation});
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

  void addParameterPhis(Block* header) {
    for (Argument* parameter : function_.arguments()) {
      const auto passedBy = [&](const TailCall& tail) { return tail.call->argument(parameter->index()); };
      if (std::ranges::count(calls_, parameter, passedBy) == std::ssize(calls_)) continue;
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
      if (accumulation) accumulation->dropPromises(flag::MakesPoison);
    }
    return total;
  }

  /// Each call had fresh slots. Poison that one iteration leaves behind would be worse than their undef.
  void renewSlots(const Block* header) {
    if (!context_.vocabulary.allows(Builtin::LifetimeStart, Builtin::LifetimeEnd)) return;
    IRBuilder atStart(header->first());
    for (Instruction* slot : function_.entry()->instructions()) {
      if (!slot->is(Opcode::Alloca) || started_.contains(slot) || !mayBeRerouted(slot)) continue;
      createLifetimeMarker(atStart, Builtin::LifetimeStart, slot);
      for (const TailCall& tail : calls_) {
        IRBuilder atEnd(tail.call);
        createLifetimeMarker(atEnd, Builtin::LifetimeEnd, slot);
      }
    }
  }

  void makeLoop() {
    Block* header = splitOffHeader();
    renewSlots(header);
    addParameterPhis(header);
    Instruction* total = family_ == Opcode::None ? nullptr : addAccumulator(header);
    for (const TailCall& tail : calls_) {
      Instruction* call = tail.call;
      Block* block = call->block();
      context_.done(call, "this recursive call becomes a loop");
      context_.count("recursive calls removed");
      // What follows now runs even if the recursion never comes back.
      for (Instruction* after : NodeRange<Instruction>(call->next()))
        if (after->isCall()) prepareForSpeculation(after);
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
    for (const Block* block : function_.blocks())
      if (Instruction* ret = block->terminator(); total && ret->is(Opcode::Ret))
        ret->setOperand(0, IRBuilder(ret).createBinary(family_, total, ret->operand(0)));
    removeUnreachableBlocks(function_);
  }

  Function& function_;
  FunctionContext& context_;
  AliasAnalysis aliases_;
  std::vector<TailCall> calls_;
  std::set<const Value*> started_; ///< The slots that have a `lifetime.start`.
  Opcode family_ = Opcode::None;
  bool hasFrame_ = false;
  bool hasDynamicFrame_ = false;
  bool hasFixedReturn_ = false;
};

} // namespace

void runTailCallElim(Function& function, FunctionContext& context) {
  TailCallEliminator(function, context).run();
}

} // namespace miniopt
