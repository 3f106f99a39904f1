// sccp: finds constants by assuming that code is dead, and values constant, until shown otherwise
// (Wegman and Zadeck, 1991).
//
//   loop: %x = phi i32 [ 1, %entry ], [ %y, %loop ]       loop: br i1 %more, label %loop, label %done
//         %y = mul i32 %x, %x                        =>   done: ret i32 1
//   done: ret i32 %y
//
// A value is one constant or unknown; ranges are correlated-propagation's work.
#include "transforms/scalar/sccp.h"
#include "analysis/constant_memory.h"
#include "analysis/definedness.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/restrictions.h"
#include "support/check.h"
#include "support/hash_map.h"
#include "support/small_vector.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

/// Whether `constant` may be used where the value is `other`.
bool mayStandFor(const Constant* constant, const Constant* other) {
  if (constant == other || other->kind() == ValueKind::Poison) return true;
  return other->kind() == ValueKind::Undef && isNeverPoison(constant);
}

/// Only ever moves along: not reached -> poison -> undef -> a constant -> varying.
struct Fact {
  Constant* constant = nullptr;
  bool varies = false;

  bool operator==(const Fact&) const = default;
  bool isUnreached() const { return !constant && !varies; }
  void merge(const Fact& other) {
    // A definition is visited before its uses.
    MINIOPT_CHECK(!other.isUnreached());
    if (varies) return;
    if (isUnreached() || other.varies || mayStandFor(other.constant, constant))
      *this = other;
    else if (!mayStandFor(constant, other.constant))
      *this = {nullptr, true};
  }
};

class Solver {
public:
  explicit Solver(const Function& function)
      : facts_(function.valueIdLimit()), isLive_(function.blockIdLimit()) {
    reach(function.entry());
    while (!blocks_.empty() || !changed_.empty()) {
      if (!changed_.empty()) {
        const Instruction* source = changed_.back();
        changed_.pop_back();
        for (const Use& use : source->uses()) visitUse(use);
        continue;
      }
      const Block* block = blocks_.back();
      blocks_.pop_back();
      isLive_[block->id()] = Visited;
      for (Instruction* instruction : block->instructions()) visit(instruction);
    }
  }

  Fact factOf(Value* value) const {
    return value->is<Instruction>() ? facts_[value->id()]
           : value->is<Constant>()  ? Fact{value->as<Constant>()}
                                    : Fact{nullptr, true};
  }

private:
  enum Liveness : uint8_t { Dead, Listed, Visited };
  // A wider phi is not worth a search for its entry on each edge.
  static constexpr unsigned WidestPhi = 64;

  void reach(const Block* block) {
    if (isLive_[block->id()] != Dead) return;
    isLive_[block->id()] = Listed;
    blocks_.push_back(block);
  }

  void update(const Instruction* instruction, const Fact& news) {
    Fact& fact = facts_[instruction->id()];
    const Fact before = fact;
    fact.merge(news);
    if (fact != before) changed_.push_back(instruction);
  }

  void takeEdge(const Block* source, const Block* destination) {
    if (destination->hasPhis() && liveEdges_.emplace(source, destination).second)
      for (const Instruction* phi : destination->phis())
        update(phi,
               phi->operandCount() > WidestPhi ? Fact{nullptr, true} : factOf(phi->incomingValue(source)));
    reach(destination);
  }

  void visitUse(const Use& use) {
    Instruction* user = use.user();
    if (facts_[user->id()].varies) return;
    if (isPhi(user) && liveEdges_.contains(std::pair(blockOfUse(use), user->block())))
      update(user, factOf(use.get()));
    if (isLive_[user->block()->id()] == Visited) visit(user);
  }

  void visit(Instruction* instruction) {
    if (isPhi(instruction)) return;
    if (!instruction->type()->isVoid()) update(instruction, evaluate(instruction));
    if (!instruction->isTerminator()) return;
    const bool chooses = instruction->is(Opcode::CondBr) || instruction->is(Opcode::Switch);
    const Constant* condition = chooses ? factOf(instruction->condition()).constant : nullptr;
    if (const Block* only = condition ? destinationFor(instruction, condition) : nullptr)
      return takeEdge(instruction->block(), only);
    for (const Block* successor : instruction->successors()) takeEdge(instruction->block(), successor);
  }

  Fact evaluate(const Instruction* instruction) const {
    constexpr Fact Varying{nullptr, true};
    if (instruction->hasFlag(flag::MustTail)) return Varying;
    if (instruction->is(Opcode::Select)) {
      const Constant* condition = factOf(instruction->condition()).constant;
      if (condition && condition->is<ConstantInt>())
        return factOf(instruction->operand(condition->isZero() ? 2 : 1));
      Fact either = factOf(instruction->operand(1));
      either.merge(factOf(instruction->operand(2)));
      return either;
    }
    SmallVector<Constant*, 4> operands;
    for (Value* operand : instruction->operands()) {
      Constant* constant = operands.emplace_back(factOf(operand).constant);
      if (constant && constant->isZero() && (instruction->is(Opcode::And) || instruction->is(Opcode::Mul)))
        return {constant};
    }
    if (std::ranges::count(operands, nullptr) != 0) return Varying;
    Constant* result = instruction->isPlainAccess()
                           ? readConstantMemory(Address(operands[0]), instruction->type())
                           : foldInstruction(instruction, operands);
    return {result, !result};
  }

  std::vector<Fact> facts_;
  std::vector<Liveness> isLive_;
  HashSet<std::pair<const Block*, const Block*>> liveEdges_; ///< Only those into blocks with phis.
  std::vector<const Block*> blocks_;
  std::vector<const Instruction*> changed_;
};

} // namespace

void propagateConstants(Function& function, const PassContext& context) {
  const Solver solver(function);
  forEachInstruction(function, [&](Instruction* instruction) {
    Constant* constant = solver.factOf(instruction).constant;
    if (!constant || !hasConstants(instruction->type())) return;
    context.done(instruction, "{} is always {}", instruction, constant);
    context.count("instructions replaced");
    instruction->replaceAndErase(constant);
  });
  if (hasFunclets(function)) return;
  size_t folded = 0;
  for (const Block* block : function.blocks()) folded += foldTerminator(block->terminator()) ? 1 : 0;
  if (folded == 0) return;
  context.count("branches folded", folded);
  removeUnreachableBlocks(function);
}

void runSccp(Function& function, FunctionContext& context) { propagateConstants(function, context); }

} // namespace miniopt
