// loop-reduce: replaces a multiplication of a loop's counter, also one hidden in an address, by a running
// sum.
//
//   %row = mul i32 %i, %n                            %p = phi ptr [ %a, %entry ], [ %p.next, %loop ]
//   %p = getelementptr i32, ptr %a, i32 %row    =>   %p.next = getelementptr i32, ptr %p, i32 %n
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

constexpr size_t MostSums = 6;
constexpr unsigned LongestComputation = 8;

class Reducer {
public:
  Reducer(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), builder_(loop.preheader()->terminator()),
        freezer_(builder_, context.vocabulary) {}

  bool run() {
    size_t count = 0;
    const std::vector<Block*> blocks = blocksInOrder(loop_, context_.dominators());
    // From the end, so that an address is taken before the products inside it.
    for (size_t index = blocks.size(); index-- > 0;)
      for (Instruction* instruction : blocks[index]->reversed())
        if (count < MostSums && loop_.containsDirectly(blocks[index]) && reduce(instruction)) ++count;
    return context_.counted("running sums made", count) != 0;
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
    if (const std::optional<int64_t> first = start.constant())
      return Integer(value->type()->width(), *first).signed64() == *first &&
             (reading == Reading::Signed || *first >= 0);
    if (value->is(Opcode::Trunc)) return false;
    // As in `x + i`, where `i` starts at 0.
    return std::ranges::any_of(value->as<Instruction>()->operands(), [&](Value* operand) {
      return startOf(operand).equals(start) && fitsAtFirst(operand, reading, evolution);
    });
  }

  /// Whether `firstValueOf` gives the start of the value's recurrence. An index that wraps in the first
  /// round, which need not use it, would be extended to another number than the later rounds go on from.
  bool canCopyFirstRound(Value* value, Evolution& evolution, unsigned depth) const {
    if (loop_.isInvariant(value)) return true;
    const auto* instruction = value->as<Instruction>();
    // Without its flag, such an `or` is no sum, and such a `zext` does not extend the sign.
    if (instruction->hasFlag(flag::Disjoint | flag::NonNegative)) return false;
    if (depth > LongestComputation || !evolution.recurrenceOf(value, loop_)) return false;
    if (isPhi(instruction)) return instruction->block() == loop_.header();
    const unsigned width = (value->type()->isPointer() ? indexTypeOf(value) : value->type())->width();
    const Reading reading = value->is(Opcode::ZExt) ? Reading::Unsigned : Reading::Signed;
    return std::ranges::all_of(instruction->operands(), [&](Value* operand) {
      const bool isExtended = operand->type()->isInteger() && operand->type()->width() < width;
      return canCopyFirstRound(operand, evolution, depth + 1) &&
             (!isExtended || fitsAtFirst(operand, reading, evolution));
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
    for (const Polynomial::Term& term : step.terms())
      if (const Factor factor = term.factors()[0];
          factor.kind == Factor::Kind::Signed && step.equals(Polynomial(factor)))
        return factor.value->type();
    const bool isSmall = step.constant() == static_cast<int32_t>(step.constantPart());
    return isSmall ? address->context().intType(32) : indexTypeOf(address);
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

  bool reduce(Instruction* value) {
    const bool isAddress = value->is(Opcode::GetElementPtr);
    if ((!isAddress && !value->is(Opcode::Mul)) || value->isUnused()) return false;
    Evolution evolution(loop_, context_.loops(), context_.dominators());
    const std::optional<Recurrence> path = evolution.recurrenceOf(value, loop_);
    if (!path || path.value().step.constant() == 0 ||
        (isAddress && value->operandCount() == 2 && intValue(value->operand(1))))
      return false;

    Type* element = nullptr;
    std::optional<Polynomial> step = path->step;
    if (isAddress) {
      const SmallVector<Value*> operands(value->operands().begin(), value->operands().end());
      element = indexedType(value->spelledSourceType(), operands);
      if (!element->hasKnownSize() || element->allocSize() == 0) return false;
      step = inElements(path->step, static_cast<int64_t>(element->allocSize()));
      if (!step) return false;
    }
    Type* type = isAddress ? indexTypeFor(step.value(), value) : value->type();
    if (!context_.vocabulary.allows(type) || !Expander::canWrite(*step, type, context_.vocabulary))
      return false;
    if (!canRepeat(*step, value)) return false;
    const bool canCopy = canCopyFirstRound(value, evolution, 0);
    if (!canCopy && !Expander::canWrite(path->start, value->type(), context_.vocabulary)) return false;

    const Recurrence frozen = freezer_.freeze({path->start, *step});
    // A copy would still use the values that are not frozen.
    const bool copiesFirstRound = canCopy && frozen.start.equals(path->start);
    Instruction* sum = IRBuilder(loop_.header()).createPhi(value->spelledType());
    sum->addIncoming(copiesFirstRound ? firstValueOf(value)
                                      : Expander(builder_).write(frozen.start, value->type()),
                     loop_.preheader());
    Value* amount = Expander(builder_).write(frozen.step, type);
    IRBuilder atEnd(loop_.latch()->terminator());
    Instruction* next =
        isAddress ? atEnd.createGep(element, {sum, amount}) : atEnd.create(Opcode::Add, type, {sum, amount});
    sum->addIncoming(next, loop_.latch());
    value->function()->deriveName(sum, value, "");
    value->function()->deriveName(next, value, ".next");
    context_.done(value, "{} becomes a running sum", value);
    value->function()->replaceAllUses(value, sum);
    eraseWithDeadOperands(value);
    return true;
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
