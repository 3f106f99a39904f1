#include "transforms/loop/loop_copies.h"

#include "ir/builder.h"
#include "ir/edges.h"
#include "ir/restrictions.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/control_flow.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

/// Returns the last block of the copy.
Block* copyBlocks(const Loop& loop, Cloner& cloner, Block* position) {
  const SmallVector<Block*, 4> exits = loop.exitBlocks();
  Block* last = cloner.cloneBlocks(loop.blocks(), position).back();
  for (const Block* exit : exits) {
    for (Instruction* phi : exit->phis()) {
      // Backwards, so as not to meet the entries that are added.
      for (unsigned index = phi->operandCount(); index-- > 0;) {
        Block* source = phi->incomingBlock(index);
        if (cloner.has(source)) phi->addIncoming(cloner[phi->operand(index)], cloner[source]);
      }
    }
  }
  return last;
}

void redirect(const Block* source, const Block* from, Block* to) {
  for (Use& use : source->terminator()->operandUses())
    if (use.get() == from) use.set(to);
}

Block* addBlock(const Loop& loop, const std::string& suffix, Block* position) {
  Block* block = position->function()->createBlock();
  position->function()->deriveName(block, loop.header(), suffix);
  block->setOffset(loop.header()->offset());
  block->moveAfter(position);
  return block;
}

Value* roundDown(IRBuilder& builder, Value* number, uint64_t factor) {
  if (std::has_single_bit(factor))
    return builder.createBinary(Opcode::And, number, makeInt(number->type(), -Int128{factor}));
  Value* remainder = builder.createBinary(Opcode::URem, number, makeInt(number->type(), factor));
  return builder.createBinary(Opcode::Sub, number, remainder);
}

} // namespace

bool canCopy(const Loop& loop) {
  // After the loop, a phi will choose between the copies of a value.
  const auto canBeServed = [&](const Use& use) {
    return loop.contains(blockOfUse(use)) || mayBeRerouted(use);
  };
  const auto canCopyOne = [&](const Instruction* instruction) {
    return canDuplicate(instruction) && std::ranges::all_of(instruction->uses(), canBeServed);
  };
  return std::ranges::all_of(loop.blocks(), [&](const Block* block) {
    return !block->isAddressTaken() && std::ranges::all_of(block->instructions(), canCopyOne);
  });
}

RoundCopier::RoundCopier(const Loop& loop, Block* source, std::vector<Value*> entering)
    : loop_(loop), preheader_(source), latch_(loop.latch()), source_(source), position_(source),
      entering_(std::move(entering)) {}

RoundCopier::RoundCopier(const Loop& loop) : RoundCopier(loop, loop.preheader(), {}) {
  for (const Instruction* phi : loop.header()->phis()) entering_.push_back(phi->incomingValue(preheader_));
}

void RoundCopier::copyRound() {
  Block* header = loop_.header();
  Cloner& cloner = last_.emplace(*header->function(), ".copy");
  size_t index = 0;
  for (const Instruction* phi : header->phis()) cloner.map(phi, entering_[index++]);
  position_ = copyBlocks(loop_, cloner, position_);

  redirect(cloner[latch_], cloner[header], header);
  redirect(source_, header, cloner[header]);
  source_ = cloner[latch_];
  source_->terminator()->setAttachment("llvm.loop", nullptr);
  index = 0;
  for (const Instruction* phi : header->phis()) entering_[index++] = cloner[phi->incomingValue(latch_)];
}

void RoundCopier::dropExitTest() {
  replaceWithBranch(source_->terminator(), loop_.header(), KeepOperands::Yes);
}

void RoundCopier::enterOriginal() {
  size_t index = 0;
  for (Instruction* phi : loop_.header()->phis())
    phi->setOperand(phi->incomingIndex(preheader_), entering_[index++]);
  redirectPhiEntries(loop_.header(), preheader_, source_);
}

Cloner versionLoop(const Loop& loop, Value* condition, std::string_view suffix) {
  Block* preheader = loop.preheader();
  Cloner cloner(*preheader->function(), suffix);
  copyBlocks(loop, cloner, preheader);
  Instruction* old = preheader->terminator();
  IRBuilder(old).createCondBr(condition, cloner[loop.header()], loop.header());
  old->erase();
  return cloner;
}

LeadingLoop::LeadingLoop(const Loop& loop, Value* rounds, uint64_t factor, Value* isAllowed,
                         std::string_view suffix)
    : loop_(loop), preheader_(loop.preheader()), latch_(loop.latch()), exit_(loop.exitBlocks()[0]),
      factor_(factor) {
  entry = addBlock(loop, std::string(suffix) + ".entry", preheader_);
  body = addBlock(loop, std::string(suffix), entry);
  middle = addBlock(loop, std::string(suffix) + ".done", body);
  rest_ = addBlock(loop, ".rest", middle);

  IRBuilder builder(preheader_->terminator());
  chooseInPreheader(rounds, isAllowed);

  builder.setInsertPoint(entry);
  covered = roundDown(builder, rounds, factor);
  builder.createBr(body);
  builder.setInsertPoint(body);
  index = builder.createPhi(rounds->type());
  body->function()->deriveName(index, body, ".index");
  index->addIncoming(makeZero(rounds->type()), entry);
  builder.setInsertPoint(middle);
  builder.createCondBr(builder.createCompare(Predicate::Eq, covered, rounds), exit_, rest_);
  builder.setInsertPoint(rest_);
  builder.createBr(loop.header());
  redirectPhiEntries(loop.header(), preheader_, rest_);
}

/// The new loop is entered only if it has at least one step to do.
void LeadingLoop::chooseInPreheader(Value* rounds, Value* isAllowed) {
  Instruction* old = preheader_->terminator();
  IRBuilder builder(old);
  Value* enters = builder.createCompare(Predicate::Uge, rounds, makeInt(rounds->type(), factor_));
  // Unlike `and`, a select ignores poison in `isAllowed` where the loop is too short.
  if (isAllowed) enters = builder.createSelect(enters, isAllowed, makeBool(builder.context(), false));
  builder.createCondBr(enters, entry, rest_);
  old->erase();
}

Instruction* LeadingLoop::finish(Block* last, FunctionRef<Value*(Value*)> finalValueOf) {
  IRBuilder builder(last);
  builder.setOrigin(latch_->terminator());
  Value* next =
      builder.createBinary(Opcode::Add, index, makeInt(index->type(), factor_), flag::NoUnsignedWrap);
  index->addIncoming(next, last);
  Instruction* backEdge =
      builder.createCondBr(builder.createCompare(Predicate::Eq, next, covered), middle, body);

  const auto finalOrInvariant = [&](Value* value) {
    return loop_.isInvariant(value) ? value : finalValueOf(value);
  };
  for (Instruction* phi : loop_.header()->phis()) {
    Instruction* resumed = IRBuilder(rest_).createPhi(phi->spelledType());
    last->function()->deriveName(resumed, phi, ".rest");
    resumed->addIncoming(phi->incomingValue(rest_), preheader_);
    resumed->addIncoming(finalOrInvariant(phi->incomingValue(latch_)), middle);
    phi->setOperand(phi->incomingIndex(rest_), resumed);
  }
  for (Instruction* phi : exit_->phis())
    phi->addIncoming(finalOrInvariant(phi->incomingValue(latch_)), middle);
  return backEdge;
}

void LeadingLoop::startOverIf(Value* condition) {
  IRBuilder builder(middle->terminator());
  Block* onwards = splitBlockBefore(middle->terminator(), ".sure");
  builder.setInsertPoint(middle);
  builder.createCondBr(condition, rest_, onwards);
  for (Instruction* phi : rest_->phis()) phi->addIncoming(phi->incomingValue(preheader_), middle);
}

} // namespace miniopt
