// tailcallelim: turns recursion at the end of a function into a loop, and marks other calls `tail`.
//
//   %r = call i32 @factorial(i32 %m)        %accumulator.next = mul i32 %accumulator, %n
//   %p = mul i32 %n, %r                =>   br label %entry.loop
//   ret i32 %p
//
// After the call there may be one associative operation on its result, and work that can be done before it.
// It gives up if a callee could reach this function's frame, which the loop would reuse.
#include "analysis/alias.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

struct TailCall {
  Instruction* call;
  Instruction* accumulation; ///< Null if the result is returned as it is.
};

bool onlyReturns(const Block* block) {
  const Instruction* end = block->firstNonPhi();
  return end->is(Opcode::Ret) &&
         (!block->hasPhis() ||
          (block->first()->next() == end && end->operandCount() == 1 && end->operand(0) == block->first()));
}

class TailCallEliminator {
public:
  TailCallEliminator(Function& function, PassContext& context) : function_(function), context_(context) {}

  Change run() {
    if (function_.has(Attr::Naked) || callsReturnsTwice(function_) || hasFunclets(function_) ||
        function_.attributes().find("disable-tail-calls"))
      return Change::None;
    if (const Value* exposed = findExposedFrame()) {
      if (function_.isRecursive)
        context_.missed(exposed, "no call is a tail call, since a callee may use the address of {}", exposed);
      return Change::None;
    }
    if (!function_.valueType()->isVariadic() && !hasDynamicFrame_)
      for (Block* block : function_.blocks()) findTailCall(block);
    if (!calls_.empty()) makeLoop();
    const bool marked = !context_.vocabulary.isRestricted() && markCalls();
    return calls_.empty() ? changedIf(marked) : Change::ControlFlow;
  }

private:
  const Value* findExposedFrame() {
    for (const Argument* argument : function_.arguments())
      if (const AttributeSet attributes = argument->attributes();
          attributes.has(Attr::ByVal) || attributes.has(Attr::InAlloca))
        return argument;
    const Value* exposed = nullptr;
    forEachInstruction(function_, [&](const Instruction* instruction) {
      if (inspectsFrame(instruction)) exposed = instruction;
      if (!instruction->is(Opcode::Alloca)) return;
      hasFrame_ = true;
      hasDynamicFrame_ |= !isStaticAlloca(instruction);
      if (!exposed && aliases_.escapes(instruction)) exposed = instruction;
    });
    return exposed;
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

  void findTailCall(Block* block) {
    Instruction* end = block->terminator();
    const Block* exit = end->is(Opcode::Ret)                                    ? block
                        : end->is(Opcode::Br) && onlyReturns(end->successor(0)) ? end->successor(0)
                                                                                : nullptr;
    if (!exit) return;
    Instruction* call = end;
    while (call && !(call->is(Opcode::Call) && call->directCallee() == &function_)) call = call->previous();
    if (!call || call->hasFlag(flag::NoTail) || !call->signature().bundles.empty() || mayUseFrame(call))
      return;
    const Instruction* ret = exit->terminator();
    const Value* returned = ret->operandCount() == 0           ? call
                            : exit != block && exit->hasPhis() ? exit->first()->incomingValue(block)
                                                               : ret->operand(0);

    Instruction* accumulation = returned == call ? nullptr : call->onlyUser();
    const bool accumulates = accumulation == returned && isIntBinary(accumulation->opcode()) &&
                             isCommutative(accumulation->opcode()) && accumulation->hasOneUse() &&
                             accumulation->block() == block &&
                             (family_ == Opcode::None || accumulation->is(family_));
    if (returned != call && !accumulates)
      return void(context_.missed(
          call, "this recursive call stays, since its result is used in a way that cannot be accumulated"));
    for (const Instruction* after = call->next(); after != end; after = after->next())
      if (after != accumulation && !isLifetimeMarker(builtinOf(after)) &&
          (effectsOf(after) != 0 || std::ranges::count(after->operands(), call) != 0))
        return context_.missed(call, "this recursive call stays, since more must be done after it")
            .because(after, "this");
    if (accumulation) family_ = accumulation->opcode();
    calls_.push_back({call, accumulation});
  }

  void makeLoop() {
    Block* entry = function_.entry();
    Instruction* start = entry->first();
    while (start->is(Opcode::Alloca)) start = start->next();
    for (Instruction* instruction : entry->instructions())
      if (instruction->is(Opcode::Alloca) && start->comesBefore(instruction)) instruction->moveBefore(start);
    Block* header = splitBlockBefore(start, ".loop");
    IRBuilder(entry).createBr(header);

    IRBuilder builder(header);
    std::vector<Instruction*> parameters;
    for (Argument* argument : function_.arguments()) {
      Instruction* phi = parameters.emplace_back(builder.createPhi(argument->spelledType()));
      function_.deriveName(phi, argument, ".loop");
      function_.replaceAllUses(argument, phi);
      phi->addIncoming(argument, entry);
    }
    Instruction* total = family_ == Opcode::None ? nullptr : builder.createPhi(function_.resultType());
    if (total)
      total->addIncoming(makeInt(total->type(), family_ == Opcode::Mul   ? 1
                                                : family_ == Opcode::And ? -1
                                                                         : 0),
                         entry);
    if (total && header->hasName()) function_.setName(total, "accumulator");

    for (const auto& [call, accumulation] : calls_) {
      Block* block = call->block();
      context_.done(call, "this recursive call becomes a loop");
      context_.count("recursive calls removed");
      for (unsigned index = 0; index < parameters.size(); ++index)
        parameters[index]->addIncoming(call->argument(index), block);
      if (total) total->addIncoming(accumulation ? accumulation : total, block);
      if (accumulation) accumulation->dropPromises(flag::MakesPoison);
      for (Block* exit : block->successors()) removePhiEntries(exit, block);
      block->terminator()->erase();
      builder.setInsertPoint(block);
      builder.setOrigin(call);
      builder.createBr(header);
      total ? call->replaceAndErase(total) : call->erase();
    }
    for (const Block* block : function_.blocks())
      if (Instruction* ret = block->terminator(); total && ret->is(Opcode::Ret))
        ret->setOperand(0, IRBuilder(ret).createBinary(family_, total, ret->operand(0)));
    removeUnreachableBlocks(function_);
  }

  Function& function_;
  PassContext& context_;
  AliasAnalysis aliases_;
  std::vector<TailCall> calls_;
  Opcode family_ = Opcode::None;
  bool hasFrame_ = false;
  bool hasDynamicFrame_ = false;
};

} // namespace

Change runTailCallElim(Function& function, PassContext& context) {
  return TailCallEliminator(function, context).run();
}

} // namespace miniopt
