// Replaces one call by a copy of the callee's body.
#include "analysis/address.h"
#include "dialect/lifetime_markers.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "support/small_vector.h"
#include "transforms/ipo/inline_attributes.h"
#include "transforms/ipo/inline_cost.h"
#include "transforms/ipo/inline_obstacles.h"
#include "transforms/ipo/inlined_locations.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

/// Only a call that can really unwind may become an invoke.
bool needsHandler(const Instruction* call) {
  if ((effectsOf(call) & effect::MayUnwind) == 0) return false;
  if (const CompoundKey* assembly = keyOf(call->callee(), ValueKind::InlineAsm)) {
    const std::string_view keywords = assembly->text.substr(0, assembly->text.find('"'));
    return contains(keywords, "unwind");
  }
  if (!call->callsIntrinsic()) return true;
  const std::string_view name = call->callee()->as<Function>()->name();
  return isOneOf(name, "llvm.coro.resume llvm.coro.destroy llvm.wasm.throw llvm.wasm.rethrow") ||
         name.starts_with("llvm.coro.await.suspend") || name.starts_with("llvm.experimental.gc.statepoint") ||
         name.starts_with("llvm.experimental.patchpoint");
}

/// Most intrinsics become no call, and `llvm.assume` would read the bundle as an assumption.
bool needsFuncletBundle(const Instruction* call) {
  if (!call->callsIntrinsic()) return true;
  return needsHandler(call) || call->callee()->as<Function>()->name().starts_with("llvm.objc.");
}

class CallInliner {
public:
  CallInliner(Instruction* call, const InlinePlan& plan, FunctionContext& context)
      : call_(call), plan_(plan), vocabulary_(context.vocabulary), facts_(context.ownFacts),
        caller_(*call->function()), callee_(*call->directCallee()), cloner_(caller_, ".i") {}

  void run() {
    mergeAttributes();
    keepAllocasInEntry();
    inheritFacts();
    bindArguments();
    if (IRBuilder builder(call_); plan_.hasDynamicAllocas)
      stackTop_ =
          vocabulary_.createIntrinsic(builder, Builtin::StackSave, caller_.context().pointerType(), {});
    if (call_->is(Opcode::Invoke)) isolateInvoke();
    Block* head = call_->block();
    cloneBody(head);
    placeSlots();
    Block* rest = call_->is(Opcode::Invoke) ? call_->successor(0) : splitBlockBefore(call_->next(), ".after");
    rest->moveAfter(blocks_.back());
    if (callee_.personality) caller_.personality = callee_.personality;
    if (!call_->signature().bundles.empty()) joinFunclet();
    if (call_->is(Opcode::Invoke)) forwardExceptions();

    joinReturns(rest);
    Instruction* afterwards = rest->firstInsertionPoint();
    for (LocalValue* slot : plan_.markedSlots) markLifetime(Builtin::LifetimeEnd, cloner_[slot], afterwards);
    restoreStack(afterwards);
    IRBuilder(call_).createBr(blocks_[0]);
    call_->erase();
    absorbSuccessor(head);
    if (Block* last = rest->singlePredecessor()) absorbSuccessor(last);
  }

private:
  /// Outside the entry block they would no longer be part of the fixed frame, as `llvm.gcroot` demands.
  void keepAllocasInEntry() const {
    const bool splitsEntry = call_->block()->isEntry() && plan_.liveBlocks.size() > 1;
    for (Instruction* later = splitsEntry ? call_->next() : nullptr; later;) {
      Instruction* instruction = std::exchange(later, later->next());
      if (instruction->is(Opcode::Alloca) && isStaticAlloca(instruction)) instruction->moveBefore(call_);
    }
  }

  void markLifetime(Builtin marker, Value* slot, Instruction* position) const {
    IRBuilder builder(position);
    builder.setOrigin(call_);
    createLifetimeMarker(builder, marker, slot);
  }

  void restoreStack(Instruction* position) const {
    if (!stackTop_) return;
    IRBuilder builder(position);
    builder.setOrigin(call_);
    vocabulary_.createIntrinsic(builder, Builtin::StackRestore, caller_.context().voidType(), {stackTop_});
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

  /// Afterwards its block, the block that it returns to and its handler can each be changed alone.
  void isolateInvoke() const {
    splitEdge(call_, 0);
    if (Block* handler = call_->successor(1); handler == call_->block()) {
      Block* own = splitBlockBefore(call_, ".retry");
      IRBuilder(handler).createBr(own);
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

  void mergeAttributes() {
    Context& context = caller_.context();
    const AttributeSet merged = attributesAfterInlining(context, caller_.attributes(), callee_.attributes());
    if (merged == caller_.attributes()) return;
    caller_.setAttributes(merged);
    if (!facts_.summary.signature) return;
    Signature pending = *facts_.summary.signature;
    pending.function = attributesAfterInlining(context, pending.function, callee_.attributes());
    facts_.summary.signature = pending.intern();
  }

  /// Inside a funclet, a call that does not name it counts as unreachable.
  void joinFunclet() {
    Value* pad = call_->operand(1 + call_->argumentCount());
    for (const Block* block : blocks_)
      for (Instruction* inner : block->instructions())
        if (inner->is(Opcode::Call) && needsFuncletBundle(inner))
          addBundle(inner, call_->signature().bundles[0], pad);
  }

  void addBundle(Instruction* call, const OperandBundle& bundle, Value* operand) {
    SmallVector<Value*> operands(call->operands().begin(), call->operands().end());
    operands.push_back(operand);
    Signature signature = call->signature();
    SmallVector<OperandBundle> bundles(signature.bundles.begin(), signature.bundles.end());
    bundles.push_back(bundle);
    signature.bundles = bundles;
    Instruction* extended =
        IRBuilder(call).insert(caller_.createInstruction(Opcode::Call, call->spelledType(), operands));
    extended->setSignature(signature.intern());
    extended->addFlags(call->flags());
    extended->setAttachments(call->attachments());
    caller_.deriveName(extended, call, "");
    call->replaceAndErase(extended);
  }

  void bindArguments() {
    for (const Argument* parameter : callee_.arguments()) {
      Value* argument = call_->argument(parameter->index());
      const AttributeSet attributes = parameter->attributes();
      if (const Attribute* hidden = attributes.find(Attr::ByVal)) {
        const uint64_t alignment = attributes.has(Attr::Align) ? attributes.find(Attr::Align)->number : 1;
        Instruction* copy = IRBuilder(caller_.entry()->first())
                                .createAlloca(hidden->type, std::max(alignment, hidden->type->alignment()));
        caller_.deriveName(copy, parameter, ".i");
        if (std::ranges::count(plan_.markedSlots, parameter) != 0)
          markLifetime(Builtin::LifetimeStart, copy, call_);
        IRBuilder builder(call_);
        Constant* size = makeInt(caller_.context().indexType(), hidden->type->allocSize());
        vocabulary_.createTransfer(builder, Builtin::MemCpyIntrinsic, copy, argument, size, 1);
        argument = copy;
        passesFrame_ = true;
      }
      cloner_.map(parameter, argument);
    }
  }

  bool isEdgeLive(const Block* source, const Block* destination) const {
    const Block* only = plan_.onlyDestination(source->terminator());
    return cloner_.has(source) && (!only || only == destination);
  }

  void cloneBody(Block* position) {
    for (const Block* block : plan_.liveBlocks)
      for (Instruction* instruction : block->instructions()) {
        if (Constant* constant = plan_.constants[instruction->id()]) cloner_.map(instruction, constant);
        if (plan_.onlyDestination(instruction)) cloner_.map(instruction, instruction);
      }
    blocks_ = cloner_.cloneBlocks(plan_.liveBlocks, position);

    InlinedLocations locations(call_);
    for (size_t index = 0; index < blocks_.size(); ++index) {
      const Block* original = plan_.liveBlocks[index];
      if (Block* only = plan_.onlyDestination(original->terminator()))
        IRBuilder(blocks_[index]).createBr(cloner_[only]);
      if (original->terminator()->is(Opcode::CallBr)) redirectLabelArguments(original->terminator());
      for (Instruction* phi : original->phis())
        if (auto* copy = cloner_[phi]->as<Instruction>()) dropDeadEntries(phi, copy);
      for (Instruction* instruction : blocks_[index]->instructions()) {
        locations.adopt(instruction);
        if (instruction->isCall() && caller_.has(Attr::StrictFp)) markStrict(instruction);
        // `tail` promises not to touch the frame, and the caller's is now the same frame.
        if (!call_->hasFlag(flag::Tail) || passesFrame_) instruction->dropPromises(flag::Tail);
        if (plan_.frameBytes != 0) dropInvariance(instruction);
      }
    }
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

  /// Whatever unwound out of the callee must now reach the invoke's handler.
  void forwardExceptions() {
    Block* head = call_->block();
    Block* handler = call_->successor(1);
    const Instruction* outerPad = handler->firstNonPhi();
    std::vector<Instruction*> resumes;
    std::vector<Instruction*> throwing;
    for (Block* block : blocks_) {
      if (block->isExceptionPad()) addClauses(block->firstNonPhi(), outerPad);
      if (block->terminator()->is(Opcode::Resume)) resumes.push_back(block->terminator());
      // Backwards, so that each split moves only the instructions up to the last one.
      for (Instruction* inner : block->reversed()) {
        if (!inner->is(Opcode::Call) || !needsHandler(inner)) continue;
        Block* next = splitBlockBefore(inner->next(), ".cont");
        if (next->terminator()->is(Opcode::Ret)) lateReturns_.push_back(next);
        IRBuilder(block).createBr(next);
        throwing.push_back(inner);
      }
    }
    Block* landing = handler;
    if (stackTop_) {
      resumes.push_back(createRethrowingPad(outerPad));
      landing = resumes.back()->block();
      for (Instruction* resume : resumes) restoreStack(resume);
    }
    // Only now, since splitting a block that leads to the handler would search all entries of its phis.
    for (Instruction* inner : throwing) {
      Block* next = inner->next()->successor(0);
      inner->next()->erase();
      copyPhiEntries(landing, head, inner->block());
      replaceCallWithInvoke(inner, next, landing);
    }

    if (!resumes.empty()) forwardResumes(resumes, handler, head);
    removePhiEntries(handler, head);
  }

  /// Catches what the handler does, for this call alone. Returns its `resume`.
  Instruction* createRethrowingPad(const Instruction* outerPad) {
    Block* block = caller_.createBlock();
    caller_.deriveName(block, outerPad->block(), ".i");
    block->moveAfter(blocks_.back());
    IRBuilder builder(block);
    builder.setOrigin(call_);
    Instruction* pad = builder.insert(caller_.cloneInstruction(outerPad));
    return builder.create(Opcode::Resume, caller_.context().voidType(), {pad});
  }

  void addClauses(Instruction* pad, const Instruction* outer) {
    SmallVector<Value*> clauses(pad->operands().begin(), pad->operands().end());
    for (Value* clause : outer->operands())
      if (std::ranges::count(clauses, clause) == 0) clauses.push_back(clause);
    Instruction* joined =
        IRBuilder(pad).insert(caller_.createInstruction(Opcode::LandingPad, pad->spelledType(), clauses));
    joined->addFlags(pad->flags() | outer->flags());
    pad->replaceAndErase(joined);
  }

  /// A `resume` cannot branch to a landingpad, so it enters the handler just after that.
  void forwardResumes(std::span<Instruction* const> resumes, Block* handler, const Block* head) {
    Block* body = splitBlockBefore(handler->firstNonPhi()->next(), ".body");
    for (Instruction* value : handler->instructions()) {
      Instruction* merged = IRBuilder(body).createPhi(value->spelledType(), resumes.size() + 1);
      caller_.replaceAllUses(value, merged);
      merged->addIncoming(value, handler);
      for (const Instruction* resume : resumes)
        merged->addIncoming(isPhi(value) ? value->operand(value->anyIncomingIndex(head)) : resume->operand(0),
                            resume->block());
    }
    IRBuilder(handler).createBr(body);
    for (Instruction* resume : resumes) {
      IRBuilder(resume).createBr(body);
      resume->erase();
    }
  }

  void joinReturns(Block* rest) {
    blocks_.insert(blocks_.end(), lateReturns_.begin(), lateReturns_.end());
    Instruction* result = call_->isUnused() ? nullptr : IRBuilder(rest).createPhi(call_->spelledType());
    if (result) {
      caller_.deriveName(result, call_, "");
      caller_.replaceAllUses(call_, result);
    }
    for (Block* block : blocks_) {
      Instruction* ret = block->terminator();
      if (!ret->is(Opcode::Ret)) continue;
      if (result) result->addIncoming(ret->operand(0), block);
      IRBuilder(ret).createBr(rest);
      ret->erase();
    }
    if (result && result->operandCount() == 0) result->replaceAndErase(poisonFor(result->type()));
  }

  Instruction* call_;
  const InlinePlan& plan_;
  const Vocabulary& vocabulary_;
  FunctionFacts& facts_;
  Function& caller_;
  const Function& callee_;
  Cloner cloner_;
  std::vector<Block*> blocks_;
  std::vector<Block*> lateReturns_; ///< Split off from `blocks_` by a call that became an invoke.
  Value* stackTop_ = nullptr;       ///< Saved before the call, if the callee has dynamic allocas.
  bool passesFrame_ = false;
};

} // namespace

void inlineCall(Instruction* call, const InlinePlan& plan, FunctionContext& context) {
  CallInliner(call, plan, context).run();
}

} // namespace miniopt
