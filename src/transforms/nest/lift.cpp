// Reads loops into the tree of nest.h, and changes nothing.
//
// Each loop must have its only test at the top, which compares a counter with a linear bound. The blocks that
// every round passes are the chain of dominators from its latch up to its header. They give the statements
// and the inner loops; what lies between two of them is a choice.
#include "transforms/nest/lift.h"

#include "analysis/costs.h"
#include "analysis/pragmas.h"
#include "ir/context.h"
#include "ir/effects.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_form.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/nest/describe.h"
#include "transforms/utils/expressions.h"

namespace miniopt::nest {
namespace {

// The nest may be there six times afterwards.
constexpr size_t LargestNest = 400;
// With those that cost nothing. It bounds the recursion that writes arithmetic anew.
constexpr size_t MostInstructions = 2 * LargestNest;
// Every pair of accesses is compared.
constexpr size_t MostAccesses = 64;

class Lifter {
public:
  explicit Lifter(Nest& nest)
      : nest_(nest), tree_(nest.context.dominators()), forest_(nest.context.loops()), describer_(nest) {}

  std::optional<Obstacle> run() {
    size_t size = 0;
    size_t instructions = 0;
    for (const Loop* root : nest_.roots) {
      if (root != nest_.roots[0]) nest_.blocks.push_back(root->preheader());
      std::ranges::copy(root->blocks(), std::back_inserter(nest_.blocks));
    }
    for (const Block* block : nest_.blocks) {
      size += sizeOf(block);
      instructions += std::ranges::distance(block->instructions());
      if (size > LargestNest || instructions > MostInstructions) return Obstacle{"it is too large"};
    }
    if (!std::ranges::all_of(nest_.roots, [](const Loop* root) { return canCopy(*root); }))
      return Obstacle{"it cannot be copied"};
    nest_.isInside.insert(nest_.blocks.begin(), nest_.blocks.end());
    for (const Loop* root : nest_.roots) {
      if (root != nest_.roots[0] && !takeAsArithmetic(root->preheader())) return obstacle_;
      if (!liftLoop(*root, nullptr, nest_.body)) return obstacle_;
    }
    if (nest_.accesses.size() > MostAccesses) return Obstacle{"it has too many accesses"};
    return std::nullopt;
  }

private:
  bool refuse(std::string_view reason, const LocalValue* culprit) {
    obstacle_ = {reason, culprit};
    return false;
  }

  /// It comes out the same wherever it is computed for the same counters.
  bool tryAsArithmetic(const Instruction* instruction) {
    const auto isAtHand = [&](const Value* operand) { return nest_.canRecompute(operand); };
    if (!isPure(instruction) || choosesItsResult(instruction)) return false;
    if (!std::ranges::all_of(instruction->operands(), isAtHand)) return false;
    nest_.arithmetic.insert(instruction);
    return true;
  }

  /// For a block that has no place in the tree. The phis of a header are dealt with elsewhere.
  bool takeAsArithmetic(const Block* block) {
    for (const Instruction* instruction : block->instructions()) {
      if (instruction->isTerminator() || (isPhi(instruction) && forest_.isHeader(block))) continue;
      if (!tryAsArithmetic(instruction))
        return refuse("more than arithmetic comes before a test", instruction);
    }
    return true;
  }

  /// The new loops do not end with the counter's last value.
  bool checkCounterStaysInside(const Loop& loop, const Instruction* phi) {
    HashSet<const Value*> counting{phi};
    for (const Instruction* instruction : loop.header()->instructions()) {
      const auto counts = [&](const Value* operand) { return counting.contains(operand); };
      if (!isPhi(instruction) && std::ranges::any_of(instruction->operands(), counts))
        counting.insert(instruction);
      if (counts(instruction) && isUsedOutside(instruction, loop))
        return refuse("a counter is used after its loop", instruction);
    }
    return true;
  }

  bool liftLoop(const Loop& loop, const Counter* outer, Body& into) {
    Block* header = loop.header();
    if (Pragmas(loop).hasWishes()) return refuse("a pragma says how to optimize it", header);
    const bool isTestedAtTop = isSimple(loop) && loop.latch()->terminator()->is(Opcode::Br) &&
                               loop.exitingBlocks() == SmallVector<Block*, 4>{header};
    if (!isTestedAtTop) return refuse("a loop does not have its only test at the top", header);
    const Counter* counter = describer_.counterOf(loop, outer);
    if (!counter) return refuse("a loop does not count between linear bounds", header);
    nest_.arithmetic.insert(counter->phi);
    if (!takeAsArithmetic(header) || !checkCounterStaysInside(loop, counter->phi)) return false;

    Node node{.counters = {counter}};
    for (Instruction* phi : header->phis())
      if (phi != counter->phi)
        node.carried.push_back({phi, phi->incomingValue(loop.preheader()), phi->incomingValue(loop.latch())});
    if (!liftBody(loop, node)) return false;
    into.push_back(std::move(node));
    return true;
  }

  bool liftBody(const Loop& loop, Node& node) {
    SmallVector<Block*> chain{loop.header()};
    for (Block* block = loop.latch(); block != loop.header(); block = tree_.parent(block))
      chain.push_back(block);
    // The chain runs backwards, and the latch leads to the header.
    for (size_t index = chain.size() - 1; index > 0; --index) {
      Block* block = chain[index];
      const bool isLifted = forest_.isHeader(block)
                                ? liftLoop(*forest_.loopOf(block), &node.counter(), node.body)
                                : liftBlock(block, chain[index - 1], node);
      if (!isLifted) return false;
    }
    return true;
  }

  bool liftBlock(const Block* block, Block* next, Node& loop) {
    for (Instruction* instruction : block->instructions()) {
      // The phis at a join belong to its choice.
      if (instruction->isTerminator() || (isPhi(instruction) && joins_.contains(block))) continue;
      if (tryAsArithmetic(instruction)) continue;
      Statement& statement = addStatement(Statement::Kind::Plain, instruction, loop);
      if (!include(instruction, statement, loop.counter())) return false;
      statement.defines.push_back(instruction);
    }
    return block->terminator()->is(Opcode::Br) || liftChoice(block->terminator(), next, loop);
  }

  bool liftChoice(Instruction* branch, Block* join, Node& loop) {
    Statement& choice = addStatement(Statement::Kind::Choice, branch, loop);
    choice.join = join;
    joins_.insert(join);
    const auto liesBetween = [&](const Block* block) {
      return block != branch->block() && tree_.dominates(branch->block(), block) &&
             !tree_.dominates(join, block);
    };
    const Loop& original = *forest_.loopOf(branch->block());
    for (Block* block : blocksInOrder(original, tree_))
      if (liesBetween(block)) choice.blocks.push_back(block);

    if (!include(branch, choice, loop.counter())) return false;
    HashSet<const Block*> passed{branch->block()};
    for (const Block* block : choice.blocks) {
      const auto isPassed = [&](const Block* source) { return passed.contains(source); };
      if (!std::ranges::all_of(block->predecessors(), isPassed))
        return refuse("a loop inside runs only under a condition", block);
      passed.insert(block);
      for (Instruction* instruction : block->instructions())
        if (!include(instruction, choice, loop.counter())) return false;
    }
    for (Instruction* phi : join->phis()) {
      std::ranges::copy(phi->operands(), std::back_inserter(choice.uses));
      choice.defines.push_back(phi);
    }
    return true;
  }

  Statement& addStatement(Statement::Kind kind, Instruction* instruction, Node& loop) {
    Statement& statement = nest_.statements.emplace_back(Statement{kind, instruction});
    loop.body.push_back({&statement});
    return statement;
  }

  bool include(Instruction* instruction, Statement& statement, const Counter& counter) {
    std::ranges::copy(instruction->operands(), std::back_inserter(statement.uses));
    if (instruction->isPlainAccess()) {
      statement.accesses.push_back(describer_.accessOf(instruction, counter));
      return true;
    }
    const bool onlySteers = instruction->isAnyOf(Opcode::Phi, Opcode::Br, Opcode::CondBr, Opcode::Switch);
    return onlySteers || isPureButMayTrap(instruction) ||
           refuse("it has a call, or another effect", instruction);
  }

  Nest& nest_;
  const DominatorTree& tree_;
  const LoopForest& forest_;
  HashSet<const Block*> joins_;
  Describer describer_;
  Obstacle obstacle_;
};

} // namespace

std::optional<Obstacle> lift(Nest& nest) { return Lifter(nest).run(); }

} // namespace miniopt::nest
