// jump-threading: lets a predecessor skip a branch whose outcome it already knows.
//
//   a:    br label %test                                     a: br label %yes
//   b:    br label %test                                =>   b: br i1 %c, label %yes, label %no
//   test: %p = phi i1 [ true, %a ], [ %c, %b ]
//         br i1 %p, label %yes, label %no
//
// The block is copied for that predecessor, so it must be small. Nothing is threaded through or into a loop
// header, which would give the loop a second entry.
#include "analysis/range.h"
#include "ir/edges.h"
#include "ir/fold.h"
#include "support/small_vector.h"
#include "transforms/pass.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/ssa_repair.h"

namespace miniopt {
namespace {

constexpr unsigned LargestCopied = 8;
constexpr unsigned DeepestCondition = 4;
// Each predecessor is looked up in the phis.
constexpr unsigned MostSources = 200;
// One round threads each block once; the next sees what that uncovered.
constexpr unsigned MostRounds = 4;

/// What is known in a block when it is entered along one edge.
class EdgeFacts {
public:
  EdgeFacts(const Block* source, const Block* block) : source_(source), block_(block) {
    // A predecessor that only passes control on knows what its own predecessor decided.
    const Block* entered = block;
    if (source->terminator()->is(Opcode::Br) && source->singlePredecessor())
      entered = std::exchange(source, source->singlePredecessor());
    const Instruction* branch = source->terminator();
    if (!branch->is(Opcode::CondBr) || branch->successor(0) == branch->successor(1)) return;
    decided_ = branch->condition();
    holds_ = branch->successor(0) == entered;
  }

  Constant* evaluate(Value* value, unsigned depth = 0) const {
    Value* outside = seenFromSource(value);
    if (outside) return outside == decided_ ? makeBool(value->context(), holds_) : outside->as<Constant>();
    const auto* instruction = value->as<Instruction>();
    if (depth > DeepestCondition || instruction->isCall() || instruction->is(Opcode::Freeze)) return nullptr;
    // The copy computes it again, and may get another NaN, or round otherwise under fast-math flags.
    if (instruction->type()->scalar()->isFloat()) return nullptr;
    if (Constant* implied = instruction->is(Opcode::ICmp) ? evaluateCompare(instruction) : nullptr)
      return implied;
    SmallVector<Constant*, 3> operands;
    for (Value* operand : instruction->operands()) operands.push_back(evaluate(operand, depth + 1));
    if (instruction->is(Opcode::Select) && operands[0] && intValue(operands[0]))
      return operands[operands[0]->isZero() ? 2 : 1];
    for (Constant* operand : operands)
      if (operand && intValue(operand) &&
          ((instruction->is(Opcode::And) && operand->isZero()) ||
           (instruction->is(Opcode::Or) && intValue(operand)->isAllOnes())))
        return operand;
    return std::ranges::count(operands, nullptr) == 0 ? foldInstruction(instruction, operands) : nullptr;
  }

private:
  /// Null for what the block itself computes.
  Value* seenFromSource(Value* value) const {
    const auto* instruction = value->as<Instruction>();
    return !instruction || instruction->block() != block_ ? value
           : isPhi(instruction)                           ? instruction->incomingValue(source_)
                                                          : nullptr;
  }

  Constant* evaluateCompare(const Instruction* compare) const {
    const Instruction* earlier = decided_ ? decided_->as(Opcode::ICmp) : nullptr;
    if (!earlier || seenFromSource(compare->operand(0)) != earlier->operand(0)) return nullptr;
    const Predicate known = holds_ ? earlier->predicate() : inverse(earlier->predicate());
    const Value* right = seenFromSource(compare->operand(1));
    if (right == earlier->operand(1) &&
        (compare->predicate() == known || compare->predicate() == inverse(known)))
      return makeBool(compare->context(), compare->predicate() == known);
    const Integer* bound = intValue(earlier->operand(1));
    if (!bound || !right || !intValue(right) || bound->width() > 64) return nullptr;
    const std::optional<bool> answer =
        decideCompare(compare->predicate(), Range::full(bound->width()).where(known, Range::only(*bound)),
                      Range::only(*intValue(right)));
    return answer ? makeBool(compare->context(), *answer) : nullptr;
  }

  const Block* source_;
  const Block* block_;
  const Value* decided_ = nullptr;
  bool holds_ = false;
};

class Threader {
public:
  Threader(Function& function, FunctionContext& context)
      : function_(function), context_(context), largest_(context.parameter("threshold", LargestCopied)) {}

  bool runRound() {
    isLoopHeader_ = findBackEdgeTargets(function_);
    std::vector<Block*> copies;
    // All decisions are made first, while the function is still in SSA form.
    std::vector<Plan> plans;
    // A block is no source of a plan if it has one of its own, or may still get one.
    std::vector<uint8_t> isBusy(function_.blockIdLimit(), true);
    for (Block* block : context_.dominators().reversePostorder()) {
      const size_t earlier = plans.size();
      if (canCopy(block)) plan(block, isBusy, plans);
      isBusy[block->id()] = plans.size() != earlier;
    }
    for (const Plan& plan : plans) copies.push_back(thread(plan));
    if (copies.empty()) return false;

    repair_.mend(function_, context_.dominators());
    for (const Block* copy : copies)
      for (Instruction* instruction : copy->reversed()) eraseIfDead(instruction);
    removeUnreachableBlocks(function_);
    for (Block* block : function_.blocks()) {
      if (block->hasOneUse()) foldSingleEntryPhis(block);
      while (absorbSuccessor(block)) {
      }
    }
    return true;
  }

private:
  struct Plan {
    Block* block;
    Block* destination;
    SmallVector<Block*, 2> sources;
  };

  bool canCopy(const Block* block) const {
    const Instruction* branch = block->terminator();
    if ((!branch->is(Opcode::CondBr) && !branch->is(Opcode::Switch)) || block->hasOneUse() ||
        isLoopHeader_[block->id()] || block->isExceptionPad())
      return false;
    unsigned size = 0;
    for (const Instruction* instruction = block->firstNonPhi(); instruction != branch;
         instruction = instruction->next()) {
      size += instruction == branch->condition() || instruction->is(Opcode::BitCast) ? 0
              : instruction->isCall()                                                ? 4
                                                                                     : 1;
      if (size > largest_ || !canDuplicate(instruction) || instruction->is(Opcode::Alloca)) return false;
    }
    return block->predecessorCount() <= MostSources;
  }

  void plan(Block* block, const std::vector<uint8_t>& isBusy, std::vector<Plan>& plans) const {
    const size_t first = plans.size();
    for (Block* source : block->predecessors()) {
      const Instruction* edge = source->terminator();
      if (isBusy[source->id()] || edge->is(Opcode::IndirectBr) || edge->is(Opcode::CallBr)) continue;
      const Constant* condition = EdgeFacts(source, block).evaluate(block->terminator()->condition());
      Block* destination = condition ? destinationFor(block->terminator(), condition) : nullptr;
      if (!destination || isLoopHeader_[destination->id()]) continue;
      auto same = std::ranges::find(plans.begin() + first, plans.end(), destination, &Plan::destination);
      auto& sources =
          (same == plans.end() ? plans.emplace_back(Plan{block, destination, {}}) : *same).sources;
      if (std::ranges::count(sources, source) == 0) sources.push_back(source);
    }
  }

  Block* thread(const Plan& plan) {
    Block* block = plan.block;
    context_.done(block, "coming from {}, this branch always goes to {}", plan.sources[0], plan.destination);
    context_.count("edges threaded", plan.sources.size());
    Cloner cloner(function_, ".thread");
    cloner.map(block->terminator(), block->terminator());
    Block* copy = cloner.cloneBlocks({&block, 1}, plan.sources[0])[0];
    IRBuilder builder(copy);
    builder.setOrigin(block->terminator());
    builder.createBr(plan.destination);

    const auto moves = [&](const Block* source) { return std::ranges::count(plan.sources, source) != 0; };
    for (Instruction* phi : block->phis()) {
      auto* twin = cloner[phi]->as<Instruction>();
      for (unsigned index = phi->operandCount(); index-- > 0;) {
        // An entry is read in its predecessor, where the original names still hold.
        twin->setOperand(index, phi->operand(index));
        (moves(phi->incomingBlock(index)) ? phi : twin)->removeIncoming(index);
      }
    }
    for (Use& edge : block->uses())
      if (moves(edge.user()->block())) edge.set(copy);
    copyPhiEntries(plan.destination, block, copy);
    for (Instruction* original : block->instructions())
      if (!original->isTerminator()) repair_.noteCopy(original, copy, cloner[original]);
    return copy;
  }

  Function& function_;
  FunctionContext& context_;
  unsigned largest_;
  std::vector<bool> isLoopHeader_;
  SsaRepair repair_;
};

} // namespace

void runJumpThreading(Function& function, FunctionContext& context) {
  if (hasFunclets(function)) return;
  Threader threader(function, context);
  unsigned rounds = 0;
  while (rounds < MostRounds && threader.runRound()) ++rounds;
}

} // namespace miniopt
