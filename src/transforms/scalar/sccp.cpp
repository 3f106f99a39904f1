// sccp: finds constants by assuming that code is dead, and values constant, until shown otherwise
// (Wegman and Zadeck, 1991).
//
//   loop: %x = phi i32 [ 1, %entry ], [ %y, %loop ]       loop: br i1 %more, label %loop, label %done
//         %y = mul i32 %x, %x                        =>   done: ret i32 1
//   done: ret i32 %y
//
// 1. Start with only the entry block reached, and with no fact about any instruction.
// 2. Visit each block once it is reached: evaluate its instructions on the facts about their operands, and
//    take the edges that its terminator can take. A phi merges what comes in on the edges taken so far.
// 3. When the fact about a value changes, visit its users again. Facts only move down the lattice that is
//    drawn below, so steps 2 and 3 come to an end. Only then is what they assumed known to be true.
// 4. Replace each instruction whose fact is a constant.
// 5. Fold the branches on constants, and remove the blocks that this cuts off.
//
// Arguments vary, and so does memory unless it is constant. A phi of more than `WidestPhi` entries is taken
// to vary. A fact is a single constant; ranges are correlated-propagation's work.
#include "transforms/scalar/sccp.h"
#include "analysis/constant_memory.h"
#include "analysis/definedness.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/restrictions.h"
#include "ir/side_table.h"
#include "support/check.h"
#include "support/hash_map.h"
#include "support/small_vector.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// Each edge that is taken searches the phi for its entry, so a phi costs the square of its width.
constexpr unsigned WidestPhi = 64;

/// Whether `constant` may be used where the value is `other`. Undef must not turn into poison. Besides poison
/// itself, `isNeverPoison` fails for a constant expression, which may overflow or leave its object, and for a
/// vector or aggregate that holds either, such as `<i32 1, i32 poison>`, or that is too large to search.
bool mayStandFor(const Constant* constant, const Constant* other) {
  if (constant == other) return true;
  if (other->kind() == ValueKind::Poison) return true;
  return other->kind() == ValueKind::Undef && isNeverPoison(constant);
}

/// What is known about a value so far: a point of this lattice.
///
///        Unreached          No run that computes it has been found yet.
///            |
///         poison        -+
///            |           |
///          undef         |  Constant: it is this on every run found so far. Poison and undef leave a
///         /  |  \        |  choice, so a constant below them can stand for them.
///   ... -1   0   1 ...  -+
///         \  |  /
///         Varying           It may differ between runs, or cannot be computed.
class Fact {
public:
  static Fact unreached() { return {State::Unreached, nullptr}; }
  static Fact always(Constant* constant) { return {State::Constant, constant}; }
  static Fact varying() { return {State::Varying, nullptr}; }

  bool operator==(const Fact&) const = default;
  bool isUnreached() const { return state_ == State::Unreached; }
  bool isVarying() const { return state_ == State::Varying; }
  /// Null in the other two states.
  Constant* constant() const { return constant_; }

private:
  enum class State : uint8_t { Unreached, Constant, Varying };
  Fact(State state, Constant* constant) : state_(state), constant_(constant) {}

  State state_;
  Constant* constant_;
};

/// The fact about a value that may be either: the highest point that is at or below both.
Fact meet(Fact known, Fact other) {
  // An operand always has a fact by now. Its definition dominates the use, a block is only reached from a
  // visited one, and a block is visited from the top. A phi reads an entry only once its edge is taken.
  MINIOPT_CHECK(!other.isUnreached());
  if (known.isUnreached()) return other;
  if (known.isVarying()) return Fact::varying();
  if (other.isVarying()) return Fact::varying();
  if (mayStandFor(other.constant(), known.constant())) return other;
  if (mayStandFor(known.constant(), other.constant())) return known;
  return Fact::varying(); // Two different constants.
}

bool isTooWide(const Instruction* phi) { return phi->operandCount() > WidestPhi; }

/// Steps 1 to 3. It does not change the function.
class Solver {
public:
  explicit Solver(const Function& function)
      : facts_(function, Fact::unreached()), progress_(function, Progress::Unreached) {
    reach(function.entry());
    while (!changedValues_.empty() || !waitingBlocks_.empty()) {
      if (changedValues_.empty())
        visitNextBlock();
      else
        visitUsersOfNextValue();
    }
  }

  Fact factOf(Value* value) const {
    if (value->is<Instruction>()) return facts_[value];
    if (value->is<Constant>()) return Fact::always(value->as<Constant>());
    return Fact::varying();
  }

private:
  enum class Progress : uint8_t { Unreached, Waiting, Visited };
  using Edge = std::pair<const Block*, const Block*>;

  void reach(const Block* block) {
    if (progress_[block] != Progress::Unreached) return;
    progress_[block] = Progress::Waiting;
    waitingBlocks_.push_back(block);
  }

  /// The only place where a fact changes, and it can only move down.
  void lower(const Instruction* instruction, Fact found) {
    Fact& known = facts_[instruction];
    const Fact lowered = meet(known, found);
    if (lowered == known) return;
    known = lowered;
    changedValues_.push_back(instruction);
  }

  /// Step 2.
  void visitNextBlock() {
    const Block* block = waitingBlocks_.back();
    waitingBlocks_.pop_back();
    progress_[block] = Progress::Visited;
    for (Instruction* instruction : block->instructions()) visit(instruction);
  }

  void visit(const Instruction* instruction) {
    // A phi is lowered one entry at a time, by `takeEdge` and `visitUse`.
    if (isPhi(instruction)) return;
    if (!instruction->type()->isVoid()) lower(instruction, evaluate(instruction));
    if (!instruction->isTerminator()) return;
    takePossibleEdges(instruction);
  }

  Fact evaluate(const Instruction* instruction) const {
    // The `ret` after such a call must return the call itself.
    if (instruction->hasFlag(flag::MustTail)) return Fact::varying();
    if (instruction->is(Opcode::Select)) return evaluateSelect(instruction);

    SmallVector<Constant*, 4> operands;
    for (Value* operand : instruction->operands()) {
      Constant* constant = factOf(operand).constant();
      // `x & 0` and `x * 0` are zero, even if `x` varies.
      if (constant && constant->isZero() && instruction->isAnyOf(Opcode::And, Opcode::Mul))
        return Fact::always(constant);
      operands.push_back(constant);
    }
    const bool anOperandVaries = std::ranges::count(operands, nullptr) != 0;
    if (anOperandVaries) return Fact::varying();

    // A store has no result, so an access here is a load.
    Constant* result = instruction->isPlainAccess()
                           ? readConstantMemory(Address(operands[0]), instruction->type())
                           : foldInstruction(instruction, operands);
    return result ? Fact::always(result) : Fact::varying();
  }

  Fact evaluateSelect(const Instruction* select) const {
    Value* ifTrue = select->operand(1);
    Value* ifFalse = select->operand(2);
    const Constant* condition = factOf(select->condition()).constant();
    if (condition && condition->is<ConstantInt>()) return factOf(condition->isZero() ? ifFalse : ifTrue);
    return meet(factOf(ifTrue), factOf(ifFalse));
  }

  /// Null if the terminator may go to any of its successors. A branch on undef or poison is taken to do so.
  const Block* knownDestination(const Instruction* terminator) const {
    if (!terminator->isAnyOf(Opcode::CondBr, Opcode::Switch)) return nullptr;
    const Constant* condition = factOf(terminator->condition()).constant();
    return condition ? destinationFor(terminator, condition) : nullptr;
  }

  void takePossibleEdges(const Instruction* terminator) {
    if (const Block* destination = knownDestination(terminator)) {
      takeEdge(terminator->block(), destination);
      return;
    }
    for (const Block* successor : terminator->successors()) takeEdge(terminator->block(), successor);
  }

  void takeEdge(const Block* source, const Block* destination) {
    reach(destination);
    if (!destination->hasPhis()) return;
    const bool isNewEdge = takenEdges_.emplace(source, destination).second;
    if (!isNewEdge) return;
    for (const Instruction* phi : destination->phis())
      lower(phi, isTooWide(phi) ? Fact::varying() : factOf(phi->incomingValue(source)));
  }

  /// Step 3.
  void visitUsersOfNextValue() {
    const Instruction* changed = changedValues_.back();
    changedValues_.pop_back();
    for (const Use& use : changed->uses()) visitUse(use);
  }

  void visitUse(const Use& use) {
    const Instruction* user = use.user();
    if (facts_[user].isVarying()) return;
    if (isPhi(user)) {
      if (takenEdges_.contains(Edge(blockOfUse(use), user->block()))) lower(user, factOf(use.get()));
      return;
    }
    // In any other block, the user sees the new fact if and when step 2 gets there.
    if (progress_[user->block()] == Progress::Visited) visit(user);
  }

  ValueTable<Fact> facts_;
  BlockTable<Progress> progress_;
  HashSet<Edge> takenEdges_;                      ///< Only those into blocks with phis.
  std::vector<const Block*> waitingBlocks_;       ///< The worklist of step 2.
  std::vector<const Instruction*> changedValues_; ///< The worklist of step 3.
};

/// Step 4.
void replaceConstants(Function& function, const Solver& solver, const PassContext& context) {
  forEachInstruction(function, [&](Instruction* instruction) {
    const Fact fact = solver.factOf(instruction);
    if (isPhi(instruction) && isTooWide(instruction) && fact.isVarying())
      context.missed(instruction, "{} is taken to vary, since it has more than {} entries", instruction,
                     WidestPhi);
    Constant* constant = fact.constant();
    if (!constant || !hasConstants(instruction->type())) return;
    context.done(instruction, "{} is always {}", instruction, constant);
    context.count("instructions replaced");
    instruction->replaceAndErase(constant);
  });
}

/// Step 5.
void foldBranches(Function& function, const PassContext& context) {
  // Windows exception handling ties blocks to their funclets, so such control flow is left alone.
  if (hasFunclets(function)) return;
  size_t folded = 0;
  for (const Block* block : function.blocks()) {
    const bool isFolded = foldTerminator(block->terminator());
    if (isFolded) ++folded;
  }
  if (folded == 0) return;
  context.count("branches folded", folded);
  removeUnreachableBlocks(function);
}

} // namespace

void propagateConstants(Function& function, const PassContext& context) {
  const Solver solver(function);
  replaceConstants(function, solver, context);
  foldBranches(function, context);
}

void runSccp(Function& function, FunctionContext& context) { propagateConstants(function, context); }

} // namespace miniopt
