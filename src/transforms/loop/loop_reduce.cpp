// loop-reduce: replaces a multiplication of a loop's counter, also one hidden in an address, by a running
// sum.
//
//   %row = mul i32 %i, %n                            %p = phi ptr [ %a, %entry ], [ %p.next, %loop ]
//   %p = getelementptr i32, ptr %a, i32 %row    =>   %p.next = getelementptr i32, ptr %p, i32 %n
//
// For each product and each address in a loop:
//   1. Find its recurrence: a start, and a step that each round adds.
//   2. For an address, express the step in elements.
//   3. Compute start and step in the preheader. The start is a copy of the first round's instructions where
//      that is right, or else its formula written out.
//   4. Replace the value by a phi, to which the latch adds the step.
//
// llc does this too, with knowledge of the target, so it is in no pipeline; it is for other back ends.
// Each sum takes a register, so a loop gets only a few. Without `freeze`, the step must be known not to be
// undef.
#include "analysis/address.h"
#include "analysis/definedness.h"
#include "ir/context.h"
#include "ir/type_rules.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/dead_code.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each takes a register for the whole loop.
constexpr size_t MostSums = 6;
// Bounds the depth of what is copied for a start. A deeper one is written from its formula.
constexpr unsigned LongestComputation = 8;

/// A value that is to become a running sum.
struct Sum {
  Instruction* value;
  Recurrence path; ///< For an address, its step counts elements.
  Type* element;   ///< Null for an integer.
  Type* stepType;
  bool canCopyStart;
};

class Reducer {
public:
  Reducer(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), builder_(loop.preheader()->terminator()),
        freezer_(builder_, context.vocabulary) {}

  void run() {
    size_t made = 0;
    const std::vector<Block*> blocks = blocksInOrder(loop_, context_.dominators());
    // From the end, so that an address is taken before the products inside it.
    for (size_t index = blocks.size(); index-- > 0;) {
      if (!loop_.containsDirectly(blocks[index])) continue;
      for (Instruction* instruction : blocks[index]->reversed()) {
        const std::optional<Sum> sum = plan(instruction);
        if (!sum) continue;
        if (made == MostSums) {
          context_.missed(instruction, "{} stays, since a loop gets at most {} running sums", instruction,
                          MostSums);
          return;
        }
        replaceBySum(*sum);
        ++made;
      }
    }
  }

private:
  using Reading = Evolution::Reading;

  /// Whether the first round would compute this narrow integer without wrapping, if it computed it at all.
  bool fitsAtFirst(Value* value, Reading reading, Evolution& evolution) const {
    if (loop_.isInvariant(value) || value->is(Opcode::Phi)) return true;
    const auto startOf = [&](Value* part) {
      return evolution.of(part, reading).without(Evolution::roundOf(loop_));
    };
    const Polynomial start = startOf(value);
    if (const std::optional<int64_t> first = start.constant()) {
      const bool fitsSigned = Integer(value->type()->width(), *first).signed64() == *first;
      return fitsSigned && (reading == Reading::Signed || *first >= 0);
    }
    if (value->is(Opcode::Trunc)) return false;
    // As in `x + i`, where `i` starts at 0.
    return std::ranges::any_of(value->as<Instruction>()->operands(), [&](Value* operand) {
      return startOf(operand).equals(start) && fitsAtFirst(operand, reading, evolution);
    });
  }

  /// A phi that only lags behind another counter forgets its start, so poison there spoils just one round.
  bool canGoOnFromStart(const Instruction* phi) const {
    const auto* next = phi->incomingValue(loop_.latch())->as<Instruction>();
    const bool stepsItself = std::ranges::count(next->operands(), phi) != 0;
    return stepsItself || isNeverUndefOrPoison(phi->incomingValue(loop_.preheader()));
  }

  /// Whether `firstValueOf` gives the start of the value's recurrence. An index that wraps in the first
  /// round, which need not use it, would be extended to another number than the later rounds go on from.
  bool canCopyFirstRound(Value* value, Evolution& evolution, unsigned depth) const {
    if (loop_.isInvariant(value)) return true;
    const auto* instruction = value->as<Instruction>();
    // Without its flag, such an `or` is no sum, and such a `zext` does not extend the sign.
    if (instruction->hasFlag(flag::Disjoint | flag::NonNegative)) return false;
    if (depth > LongestComputation || !evolution.recurrenceOf(value, loop_)) return false;
    if (isPhi(instruction)) return instruction->block() == loop_.header() && canGoOnFromStart(instruction);
    const unsigned width = (value->type()->isPointer() ? indexTypeOf(value) : value->type())->width();
    const Reading reading = value->is(Opcode::ZExt) ? Reading::Unsigned : Reading::Signed;
    return std::ranges::all_of(instruction->operands(), [&](Value* operand) {
      if (!canCopyFirstRound(operand, evolution, depth + 1)) return false;
      const bool isExtended = operand->type()->isInteger() && operand->type()->width() < width;
      return !isExtended || fitsAtFirst(operand, reading, evolution);
    });
  }

  /// Without flags, since the first round need not have computed it.
  Value* firstValueOf(Value* value) {
    if (loop_.isInvariant(value)) return value;
    const auto* instruction = value->as<Instruction>();
    if (isPhi(instruction)) return instruction->incomingValue(loop_.preheader());
    Instruction* copy = instruction->function()->cloneInstruction(instruction);
    copy->dropPromises();
    for (Use& use : copy->operandUses()) use.set(firstValueOf(use.get()));
    return builder_.insert(copy);
  }

  /// The step in elements of that size, if it is a whole number of them.
  static std::optional<Polynomial> inElements(const Polynomial& bytes, int64_t size) {
    Polynomial elements = bytes.constantPart() / size;
    for (const Polynomial::Term& term : bytes.terms()) {
      Polynomial product = term.coefficient / size;
      for (const Factor& factor : term.factors()) product = product * Polynomial(factor);
      elements = elements + product;
    }
    return (elements * size).equals(bytes) ? std::optional(elements) : std::nullopt;
  }

  /// An index is sign-extended, so a step that is one narrow value, or a small constant, needs no wider type.
  static Type* indexTypeFor(const Polynomial& step, const Value* address) {
    for (const Polynomial::Term& term : step.terms()) {
      const Factor factor = term.factors()[0];
      if (factor.kind == Factor::Kind::Signed && step.equals(Polynomial(factor))) return factor.value->type();
    }
    constexpr unsigned SmallBits = 32; // The usual type of an index, and the only one of the subset.
    const bool isSmall = step.constant() == static_cast<int32_t>(step.constantPart());
    return isSmall ? address->context().intType(SmallBits) : indexTypeOf(address);
  }

  /// Each round adds the step anew, and each use of undef may differ.
  bool canRepeat(const Polynomial& step, const Instruction* value) const {
    if (context_.vocabulary.allows(Opcode::Freeze)) return true;
    // No address that is accessed is undef, so neither is the distance between two of them.
    const auto accessesItEveryRound = [&](const Instruction* user) {
      return user->isPlainAccess() && user->address() == value &&
             context_.dominators().dominates(user->block(), loop_.latch());
    };
    return std::ranges::any_of(value->users(), accessesItEveryRound) ||
           step.allFactors([](const Factor& factor) { return isNeverUndefOrPoison(factor.value); });
  }

  /// Such an address costs no more than the sum that would replace it.
  static bool addsOneConstant(const Instruction* address) {
    return address->operandCount() == 2 && intValue(address->operand(1));
  }

  /// What the address points to, or null if a step cannot be counted in those.
  static Type* elementOf(const Instruction* address) {
    const SmallVector<Value*> operands(address->operands().begin(), address->operands().end());
    Type* element = indexedType(address->spelledSourceType(), operands);
    if (!element->hasKnownSize() || element->allocSize() == 0) return nullptr;
    return element;
  }

  std::optional<Sum> plan(Instruction* value) const {
    if (!value->isAnyOf(Opcode::GetElementPtr, Opcode::Mul) || value->isUnused()) return std::nullopt;
    Evolution evolution(loop_, context_.loops(), context_.dominators());
    const std::optional<Recurrence> path = evolution.recurrenceOf(value, loop_);
    if (!path || path.value().step.constant() == 0) return std::nullopt;

    Polynomial step = path->step;
    Type* element = nullptr;
    Type* stepType = value->type();
    if (value->is(Opcode::GetElementPtr)) {
      if (addsOneConstant(value)) return std::nullopt;
      element = elementOf(value);
      if (!element) return std::nullopt;
      const std::optional<Polynomial> elements = inElements(step, static_cast<int64_t>(element->allocSize()));
      if (!elements) return std::nullopt;
      step = *elements;
      stepType = indexTypeFor(step, value);
    }
    const Vocabulary& vocabulary = context_.vocabulary;
    if (!vocabulary.allows(stepType) || !Expander::canWrite(step, stepType, vocabulary)) return std::nullopt;
    if (!canRepeat(step, value)) return std::nullopt;
    const bool canCopyStart = canCopyFirstRound(value, evolution, 0);
    if (!canCopyStart && !Expander::canWrite(path->start, value->type(), vocabulary)) return std::nullopt;
    return Sum{value, {path->start, step}, element, stepType, canCopyStart};
  }

  void replaceBySum(const Sum& sum) {
    Instruction* value = sum.value;
    const Recurrence frozen = freezer_.freeze(sum.path);
    // A copy would still use the values that are not frozen.
    const bool copiesStart = sum.canCopyStart && frozen.start.equals(sum.path.start);
    Instruction* phi = IRBuilder(loop_.header()).createPhi(value->spelledType());
    Value* start = copiesStart ? firstValueOf(value) : Expander(builder_).write(frozen.start, value->type());
    phi->addIncoming(start, loop_.preheader());

    Value* step = Expander(builder_).write(frozen.step, sum.stepType);
    IRBuilder atEnd(loop_.latch()->terminator());
    Instruction* next = sum.element ? atEnd.createGep(sum.element, {phi, step})
                                    : atEnd.create(Opcode::Add, sum.stepType, {phi, step});
    phi->addIncoming(next, loop_.latch());

    value->function()->deriveName(phi, value, "");
    value->function()->deriveName(next, value, ".next");
    context_.done(value, "{} becomes a running sum", value);
    context_.count("running sums made");
    value->function()->replaceAllUses(value, phi);
    eraseWithDeadOperands(value);
  }

  const Loop& loop_;
  FunctionContext& context_;
  IRBuilder builder_;
  StepFreezer freezer_;
};

} // namespace

void runLoopReduce(Function& function, FunctionContext& context) {
  visitLoops(function, context, [&](const Loop& loop) { Reducer(loop, context).run(); });
}

} // namespace miniopt
