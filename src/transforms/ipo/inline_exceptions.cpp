// An exception that left the callee went to the invoke's handler. Once the body is inlined:
//   1. each landingpad in it also gets the handler's clauses;
//   2. each call in it that may unwind becomes an invoke of the handler;
//   3. each `resume` in it becomes a branch into the handler.
#include "transforms/ipo/inline_exceptions.h"

#include "ir/builder.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "support/small_vector.h"
#include "support/text.h"
#include "transforms/utils/control_flow.h"

#include <algorithm>

namespace miniopt {
namespace {

/// LLVM allows an invoke of only these intrinsics.
bool mayBeInvoked(std::string_view intrinsic) {
  if (isOneOf(intrinsic, "llvm.coro.resume llvm.coro.destroy llvm.wasm.throw llvm.wasm.rethrow")) return true;
  return intrinsic.starts_with("llvm.coro.await.suspend") ||
         intrinsic.starts_with("llvm.experimental.gc.statepoint") ||
         intrinsic.starts_with("llvm.experimental.patchpoint");
}

/// Only a call that can really unwind may become an invoke.
bool needsHandler(const Instruction* call) {
  if (!mayUnwind(call)) return false;
  if (const CompoundKey* assembly = keyOf(call->callee(), ValueKind::InlineAsm)) {
    const std::string_view keywords = assembly->text.substr(0, assembly->text.find('"'));
    return contains(keywords, "unwind");
  }
  return !call->callsIntrinsic() || mayBeInvoked(call->callee()->as<Function>()->name());
}

/// Most intrinsics become no call, and `llvm.assume` would read the bundle as an assumption.
bool needsFuncletBundle(const Instruction* call) {
  if (!call->callsIntrinsic()) return true;
  return needsHandler(call) || call->callee()->as<Function>()->name().starts_with("llvm.objc.");
}

void addBundle(Instruction* call, const OperandBundle& bundle, Value* operand) {
  Function& caller = *call->function();
  SmallVector<Value*> operands(call->operands().begin(), call->operands().end());
  operands.push_back(operand);
  Signature signature = call->signature();
  SmallVector<OperandBundle> bundles(signature.bundles.begin(), signature.bundles.end());
  bundles.push_back(bundle);
  signature.bundles = bundles;
  Instruction* extended =
      IRBuilder(call).insert(caller.createInstruction(Opcode::Call, call->spelledType(), operands));
  extended->setSignature(signature.intern());
  extended->addFlags(call->flags());
  extended->setAttachments(call->attachments());
  caller.deriveName(extended, call, "");
  call->replaceAndErase(extended);
}

class ExceptionForwarder {
public:
  ExceptionForwarder(Instruction* invoke, std::span<Block* const> blocks)
      : invoke_(invoke), caller_(*invoke->function()), blocks_(blocks) {}

  std::vector<Block*> run(Cleanup cleanup) {
    Block* head = invoke_->block();
    Block* handler = invoke_->successor(1);
    const Instruction* outerPad = handler->firstNonPhi();
    std::vector<Instruction*> resumes;
    for (Block* block : blocks_) {
      if (block->isExceptionPad()) addClauses(block->firstNonPhi(), outerPad);
      if (block->terminator()->is(Opcode::Resume)) resumes.push_back(block->terminator());
      splitAfterThrowingCalls(block);
    }
    Block* landing = handler;
    if (cleanup) {
      resumes.push_back(createRethrowingPad(outerPad));
      landing = resumes.back()->block();
      for (Instruction* resume : resumes) (*cleanup)(resume);
    }
    // Only now, since splitting a block that leads to the handler would search all entries of its phis.
    turnCallsIntoInvokes(landing, head);
    if (!resumes.empty()) forwardResumes(resumes, handler, head);
    removePhiEntries(handler, head);
    return std::move(newReturns_);
  }

private:
  void splitAfterThrowingCalls(Block* block) {
    // Backwards, so that each split moves only the instructions up to the last one.
    for (Instruction* inner : block->reversed()) {
      if (!inner->is(Opcode::Call) || !needsHandler(inner)) continue;
      Block* next = splitBlockBefore(inner->next(), ".cont");
      if (next->terminator()->is(Opcode::Ret)) newReturns_.push_back(next);
      IRBuilder(block).createBr(next);
      throwingCalls_.push_back(inner);
    }
  }

  void turnCallsIntoInvokes(Block* landing, Block* head) {
    for (Instruction* inner : throwingCalls_) {
      Instruction* branch = inner->next();
      Block* next = branch->successor(0);
      branch->erase();
      copyPhiEntries(landing, head, inner->block());
      replaceCallWithInvoke(inner, next, landing);
    }
  }

  /// Catches what the handler does, for this call alone. Returns its `resume`.
  Instruction* createRethrowingPad(const Instruction* outerPad) {
    Block* block = caller_.createBlock();
    caller_.deriveName(block, outerPad->block(), ".i");
    block->moveAfter(blocks_.back());
    IRBuilder builder(block);
    builder.setOrigin(invoke_);
    Instruction* pad = builder.insert(caller_.cloneInstruction(outerPad));
    return builder.create(Opcode::Resume, caller_.context().voidType(), {pad});
  }

  /// The unwinder must also stop at the inner pad for what only the outer one catches.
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
      for (const Instruction* resume : resumes) {
        // A phi gets what it got from the invoke, and the pad gets the exception.
        Value* incoming = isPhi(value) ? value->operand(value->anyIncomingIndex(head)) : resume->operand(0);
        merged->addIncoming(incoming, resume->block());
      }
    }
    IRBuilder(handler).createBr(body);
    for (Instruction* resume : resumes) {
      IRBuilder(resume).createBr(body);
      resume->erase();
    }
  }

  Instruction* invoke_;
  Function& caller_;
  std::span<Block* const> blocks_;
  std::vector<Instruction*> throwingCalls_;
  std::vector<Block*> newReturns_;
};

} // namespace

void joinFunclet(const Instruction* call, std::span<Block* const> blocks) {
  // The operand of the bundle follows the callee and the arguments.
  Value* pad = call->operand(1 + call->argumentCount());
  for (const Block* block : blocks) {
    for (Instruction* inner : block->instructions())
      if (inner->is(Opcode::Call) && needsFuncletBundle(inner))
        addBundle(inner, call->signature().bundles[0], pad);
  }
}

std::vector<Block*> forwardExceptions(Instruction* invoke, std::span<Block* const> blocks, Cleanup cleanup) {
  return ExceptionForwarder(invoke, blocks).run(cleanup);
}

} // namespace miniopt
