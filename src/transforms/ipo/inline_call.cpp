// Replaces one call by a copy of the callee's body.
//
//   head:  a                         head:   a  br body
//          %r = call @f(%x)    =>    body:   ... with %x for the parameter, and `br rest` for each `ret`
//          b                         rest:   %r = phi of what was returned  b
//
//   1. Prepare the caller: its attributes, its entry block, and what it knows of the calls that it gets.
//   2. Bind the parameters to the arguments; one that is `byval`, to a copy.
//   3. Clone the blocks that the plan found live, and move their allocas to the caller's entry block.
//   4. Split the call's block, and connect the copy to the caller's exception handling.
//   5. Join the returns in the rest of the block, and free there what the callee allocated.
//   6. Replace the call by a branch to the copy, and merge the blocks that now form a straight line.
#include "transforms/ipo/inline_call.h"

#include "analysis/address.h"
#include "dialect/lifetime_markers.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "support/small_vector.h"
#include "transforms/ipo/inline_attributes.h"
#include "transforms/ipo/inline_exceptions.h"
#include "transforms/ipo/inline_obstacles.h"
#include "transforms/ipo/inline_promises.h"
#include "transforms/ipo/inline_scopes.h"
#include "transforms/ipo/inlined_locations.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/revisits.h"

namespace miniopt {
namespace {

class CallInliner {
public:
  CallInliner(Instruction* call, const InlinePlan& plan, FunctionContext& context)
      : call_(call), plan_(plan), vocabulary_(context.vocabulary), facts_(context.ownFacts),
        caller_(*call->function()), callee_(*call->directCallee()), cloner_(caller_, ".i") {}

  std::vector<Instruction*> run() {
    prepareCaller();
    bindArguments();
    if (plan_.hasDynamicAllocas) saveStack();
    if (call_->is(Opcode::Invoke)) isolateInvoke();
    cloneBody();
    placeSlots();
    Block* rest = splitAfterCall();
    connectExceptions();
    joinReturns(rest);
    freeSlots(rest->firstInsertionPoint());
    std::vector<Instruction*> calls = directCallsBefore(rest);
    replaceCallByBranch(rest);
    return calls;
  }

private:
  void prepareCaller() {
    mergeAttributes();
    keepAllocasInEntry();
    inheritFacts();
    keepPromisesOfCall(call_, vocabulary_);
  }

  void mergeAttributes() {
    Context& context = caller_.context();
    const AttributeSet merged = attributesAfterInlining(context, caller_.attributes(), callee_.attributes());
    if (merged == caller_.attributes()) return;
    caller_.setAttributes(merged);
    // What function-attrs has found will replace the signature later, and must not undo this.
    if (!facts_.summary.signature) return;
    Signature pending = *facts_.summary.signature;
    pending.function = attributesAfterInlining(context, pending.function, callee_.attributes());
    facts_.summary.signature = pending.intern();
  }

  /// Outside the entry block they would no longer be part of the fixed frame, as `llvm.gcroot` demands.
  void keepAllocasInEntry() const {
    const bool splitsEntry = call_->block()->isEntry() && plan_.liveBlocks.size() > 1;
    if (!splitsEntry) return;
    Instruction* later = call_->next();
    while (later) {
      Instruction* next = later->next();
      if (later->is(Opcode::Alloca) && isStaticAlloca(later)) later->moveBefore(call_);
      later = next;
    }
  }

  /// What the callee knew of the calls in its body now holds for the caller.
  void inheritFacts() {
    const FunctionFacts& inner = factsOf(callee_);
    for (const Block* block : plan_.liveBlocks) {
      for (const Instruction* call : block->instructions()) {
        const Function* target = call->isCall() ? call->directCallee() : nullptr;
        if (!target || !target->hasBody()) continue;
        if (inner.finishedCallees.holds(target)) facts_.finishedCallees.add(target);
        if (inner.leftCallees.holds(target)) facts_.leftCallees.add(target);
      }
    }
  }

  void bindArguments() {
    for (const Argument* parameter : callee_.arguments()) {
      Value* argument = call_->argument(parameter->index());
      if (const Attribute* byValue = parameter->attributes().find(Attr::ByVal))
        argument = copyArgument(argument, parameter, byValue->type);
      cloner_.map(parameter, argument);
    }
  }

  /// Makes the copy that `byval` only implied.
  Instruction* copyArgument(Value* argument, const Argument* parameter, Type* type) {
    const Attribute* promised = parameter->attributes().find(Attr::Align);
    const uint64_t alignment = promised ? std::max(promised->number, type->alignment()) : type->alignment();
    Instruction* copy = IRBuilder(caller_.entry()->first()).createAlloca(type, alignment);
    caller_.deriveName(copy, parameter, ".i");
    if (std::ranges::count(plan_.markedSlots, parameter) != 0)
      markLifetime(Builtin::LifetimeStart, copy, call_);
    IRBuilder builder(call_);
    Constant* size = makeInt(caller_.context().indexType(), type->allocSize());
    vocabulary_.createTransfer(builder, Builtin::MemCpyIntrinsic, copy, argument, size, 1);
    passesFrame_ = true;
    return copy;
  }

  /// No `ret` will free the callee's dynamic allocas any more.
  void saveStack() {
    IRBuilder builder(call_);
    stackTop_ = vocabulary_.createIntrinsic(builder, Builtin::StackSave, caller_.context().pointerType(), {});
  }

  /// Afterwards its block, the block that it returns to and its handler can each be changed alone.
  void isolateInvoke() const {
    splitEdge(call_, 0);
    Block* handler = call_->successor(1);
    if (handler != call_->block()) return;
    Block* own = splitBlockBefore(call_, ".retry");
    IRBuilder(handler).createBr(own);
  }

  void cloneBody() {
    InlinedScopes scopes(call_, plan_, vocabulary_);
    skipFoldedInstructions();
    blocks_ = cloner_.cloneBlocks(plan_.liveBlocks, call_->block());
    InlinedLocations locations(call_);
    for (size_t index = 0; index < blocks_.size(); ++index)
      mendEdges(plan_.liveBlocks[index], blocks_[index]);
    scopes.markCopies(cloner_);
    for (const Block* block : blocks_) {
      for (Instruction* instruction : block->instructions()) {
        locations.adopt(instruction);
        adaptToCaller(instruction);
      }
    }
    markSettledCopies();
  }

  /// What instcombine has left alone in the callee, it would leave alone here, unless an operand is new.
  void markSettledCopies() const {
    const Moment combinedAt = factsOf(callee_).combinedAt;
    const auto isReplaced = [&](const Value* operand) {
      return operand->is<Argument>() || (operand->is<Instruction>() && plan_.constants[operand->id()]);
    };
    for (const Block* block : plan_.liveBlocks) {
      for (Instruction* original : block->instructions()) {
        if (isNewToInstCombine(original, combinedAt) || isPhi(original)) continue;
        if (std::ranges::any_of(original->operands(), isReplaced)) continue;
        auto* copy = cloner_[original]->as<Instruction>();
        if (copy && copy != original) copy->markAsSettledCopy();
      }
    }
  }

  /// The cloner leaves out what is mapped already.
  void skipFoldedInstructions() {
    for (const Block* block : plan_.liveBlocks) {
      for (Instruction* instruction : block->instructions()) {
        if (Constant* constant = plan_.constants[instruction->id()]) cloner_.map(instruction, constant);
        if (plan_.onlyDestination(instruction)) cloner_.map(instruction, instruction);
      }
    }
  }

  void mendEdges(const Block* original, Block* copy) {
    Instruction* terminator = original->terminator();
    if (Block* only = plan_.onlyDestination(terminator)) IRBuilder(copy).createBr(cloner_[only]);
    if (terminator->is(Opcode::CallBr)) redirectLabelArguments(terminator);
    for (Instruction* phi : original->phis())
      if (auto* phiCopy = cloner_[phi]->as<Instruction>()) dropDeadEntries(phi, phiCopy);
  }

  void adaptToCaller(Instruction* instruction) const {
    if (instruction->isCall() && caller_.has(Attr::StrictFp)) markStrict(instruction);
    // `tail` promises not to touch the frame, and the caller's is now the same frame.
    if (!call_->hasFlag(flag::Tail) || passesFrame_) instruction->dropPromises(flag::Tail);
    if (plan_.frameBytes != 0) dropInvariance(instruction);
  }

  /// A slot was new at each call. Now it outlives the call, and is written again.
  static void dropInvariance(Instruction* access) {
    if (access->attachments().empty()) return;
    access->setAttachment("invariant.load", nullptr);
    access->setAttachment("invariant.group", nullptr);
  }

  /// Up to LLVM 14, `asm goto` takes the addresses of its labels as arguments.
  void redirectLabelArguments(Instruction* original) {
    Instruction* copy = cloner_[original]->as<Instruction>();
    for (unsigned index = 0; index < original->argumentCount(); ++index)
      if (Block* label = findAddressedBlock(callee_, original->argument(index)))
        copy->setOperand(1 + index, takeAddress(cloner_[label], original->argument(index)->spelledType()));
  }

  Constant* takeAddress(Block* block, Type* type) {
    using Addressed = Function::AddressedBlock;
    const std::vector<Addressed>& known = caller_.addressedBlocks();
    if (!block->isAddressTaken()) {
      std::string label = fmt::format("%goto.{}", known.size());
      while (std::ranges::count(known, label, &Addressed::label) != 0) label += ".i";
      caller_.setName(block, std::string_view(label).substr(1));
      caller_.bindBlockAddress(caller_.context().saveText(label), block);
    }
    Constant* const parts[] = {&caller_};
    return makeCompound({.kind = ValueKind::BlockAddress,
                         .type = type,
                         .parts = parts,
                         .text = std::ranges::find(known, block, &Addressed::block)->label});
  }

  /// Every call in a `strictfp` function must say so.
  void markStrict(Instruction* call) const {
    Signature signature = call->signature();
    signature.function = signature.function.with(caller_.context(), {.kind = Attr::StrictFp});
    call->setSignature(signature.intern());
  }

  bool isEdgeLive(const Block* source, const Block* destination) const {
    const Block* only = plan_.onlyDestination(source->terminator());
    return cloner_.has(source) && (!only || only == destination);
  }

  void dropDeadEntries(const Instruction* original, Instruction* copy) const {
    SmallVector<const Block*> folded;
    for (unsigned index = original->operandCount(); index-- > 0;) {
      const Block* source = original->incomingBlock(index);
      // Of the edges from a folded terminator, one is left.
      if (!isEdgeLive(source, original->block()) || std::ranges::count(folded, source) != 0)
        copy->removeIncoming(index);
      else if (plan_.onlyDestination(source->terminator()))
        folded.push_back(source);
    }
  }

  void placeSlots() const {
    for (LocalValue* slot : plan_.markedSlots)
      if (slot->is(Opcode::Alloca))
        markLifetime(Builtin::LifetimeStart, cloner_[slot], cloner_[slot]->as<Instruction>()->next());
    for (Instruction* slot : plan_.fixedSlots) {
      auto* copy = cloner_[slot]->as<Instruction>();
      copy->setLocation(nullptr);
      copy->moveBefore(caller_.entry()->first());
    }
  }

  /// Returns the block where the caller goes on. An invoke has one already.
  Block* splitAfterCall() const {
    Block* rest = call_->is(Opcode::Invoke) ? call_->successor(0) : splitBlockBefore(call_->next(), ".after");
    rest->moveAfter(blocks_.back());
    return rest;
  }

  void connectExceptions() {
    if (callee_.personality) caller_.personality = callee_.personality;
    // Any other bundle is an obstacle.
    if (!call_->signature().bundles.empty()) joinFunclet(call_, blocks_);
    if (!call_->is(Opcode::Invoke)) return;
    const auto freeStack = [&](Instruction* position) { restoreStack(position); };
    Cleanup cleanup;
    if (stackTop_) cleanup.emplace(freeStack);
    const std::vector<Block*> newReturns = forwardExceptions(call_, blocks_, cleanup);
    blocks_.insert(blocks_.end(), newReturns.begin(), newReturns.end());
  }

  void joinReturns(Block* rest) {
    Instruction* result = call_->isUnused() ? nullptr : IRBuilder(rest).createPhi(call_->spelledType());
    if (result) {
      caller_.deriveName(result, call_, "");
      caller_.replaceAllUses(call_, result);
    }
    for (Block* block : blocks_) {
      Instruction* ret = block->terminator();
      if (!ret->is(Opcode::Ret)) continue;
      if (result) {
        keepPromisesOfResult(call_, ret);
        result->addIncoming(ret->operand(0), block);
      }
      IRBuilder(ret).createBr(rest);
      ret->erase();
    }
    // The callee never returns.
    if (result && result->operandCount() == 0) result->replaceAndErase(poisonFor(result->type()));
  }

  void freeSlots(Instruction* position) const {
    for (LocalValue* slot : plan_.markedSlots) markLifetime(Builtin::LifetimeEnd, cloner_[slot], position);
    if (stackTop_) restoreStack(position);
  }

  /// The copy lies in one piece before `rest`.
  std::vector<Instruction*> directCallsBefore(const Block* rest) const {
    std::vector<Instruction*> calls;
    for (const Block* block = blocks_[0]; block != rest; block = block->next()) {
      for (Instruction* call : block->instructions())
        if (call->isCall() && call->directCallee() && call->directCallee()->hasBody()) calls.push_back(call);
    }
    return calls;
  }

  void replaceCallByBranch(Block* rest) {
    Block* head = call_->block();
    IRBuilder(call_).createBr(blocks_[0]);
    call_->erase();
    absorbSuccessor(head);
    if (Block* last = rest->singlePredecessor()) absorbSuccessor(last);
  }

  void markLifetime(Builtin marker, Value* slot, Instruction* position) const {
    IRBuilder builder(position);
    builder.setOrigin(call_);
    createLifetimeMarker(builder, marker, slot);
  }

  void restoreStack(Instruction* position) const {
    IRBuilder builder(position);
    builder.setOrigin(call_);
    vocabulary_.createIntrinsic(builder, Builtin::StackRestore, caller_.context().voidType(), {stackTop_});
  }

  Instruction* call_;
  const InlinePlan& plan_;
  const Vocabulary& vocabulary_;
  FunctionFacts& facts_;
  Function& caller_;
  const Function& callee_;
  Cloner cloner_;
  std::vector<Block*> blocks_; ///< The copies of the plan's live blocks, in the same order.
  Value* stackTop_ = nullptr;  ///< Saved before the call, if the callee has dynamic allocas.
  bool passesFrame_ = false;   ///< A `byval` copy in the caller's frame stands for a parameter.
};

} // namespace

std::vector<Instruction*> inlineCall(Instruction* call, const InlinePlan& plan, FunctionContext& context) {
  return CallInliner(call, plan, context).run();
}

} // namespace miniopt
