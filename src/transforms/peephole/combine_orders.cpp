// Makes one compare of a test whose answer depends only on the order of two values. C++'s `<=>` and Rust's
// `Ordering` first make a number of that order, and then test the number.
//
//   (a == b ? 0 : a < b ? -1 : 1) <= 0   =>   a <= b             a < b || a == b   =>   a <= b
//
// 1. Evaluate the test for each outcome: less, equal, greater, and for floats unordered. That fails if it
//    depends on anything else.
// 2. A predicate is a set of outcomes: take those for which the test holds.
//
// The new compare has no flags and uses each of the two values once. It is poison only if one of them is, and
// then so was all that the answer depended on.
#include "ir/fold.h"
#include "support/small_vector.h"
#include "transforms/peephole/combiners.h"

#include <array>

namespace miniopt {
namespace {

// Nothing is cached, so each level can triple the time. Floats need a chain of three selects.
constexpr unsigned DeepestOperand = 5;
// Of the selects that choose between the orders of different values, as for the members of a tuple.
constexpr unsigned DeepestChoice = 3;

constexpr std::array Outcomes = {outcome::Less, outcome::Equal, outcome::Greater, outcome::Unordered};
constexpr unsigned AnyOrder = outcome::Less | outcome::Equal | outcome::Greater;

/// What a value is for each of the `Outcomes`.
using Table = std::array<Constant*, Outcomes.size()>;

/// The two values whose order matters are those of the first compare that is met.
class Order {
public:
  /// Step 1, with `first` in place of the test's first operand.
  bool decides(const Instruction* test, Value* first) {
    const std::optional<Table> answers = tabulateOperation(test, first, 0);
    if (!answers || !left_) return false;
    for (size_t index = 0; index < Outcomes.size(); ++index) {
      const Constant* answer = (*answers)[index];
      if (answer->isUndefOrPoison()) continue;
      if (!answer->is<ConstantInt>()) return false;
      if (!answer->isZero()) holding_ |= Outcomes[index];
    }
    return true;
  }

  /// Step 2.
  Value* createCompare(Instruction* position) const {
    const bool onFloats = left_->type()->isFloat();
    const unsigned possible = onFloats ? AnyOrder | outcome::Unordered : AnyOrder;
    unsigned code = holding_ & possible;
    if (code == 0 || code == possible) return makeBool(position->context(), code != 0);
    if (!onFloats) code |= outcome::OnIntegers;
    if (isSigned_ && !isEquality(static_cast<Predicate>(code))) code |= outcome::Signed;
    return IRBuilder(position).createCompare(static_cast<Predicate>(code), left_, right_);
  }

private:
  std::optional<Table> tabulate(Value* value, unsigned depth) {
    if (auto* constant = value->as<Constant>()) return Table{constant, constant, constant, constant};
    const auto* instruction = value->as<Instruction>();
    if (!instruction || !value->type()->isInteger() || depth > DeepestOperand) return std::nullopt;
    if (isCompare(instruction->opcode())) return tabulateCompare(instruction);
    if (instruction->is(Opcode::Call)) return tabulateThreeWay(instruction);
    const bool computes = isIntBinary(instruction->opcode()) ||
                          instruction->isAnyOf(Opcode::Select, Opcode::ZExt, Opcode::SExt, Opcode::Trunc);
    return computes ? tabulateOperation(instruction, instruction->operand(0), depth) : std::nullopt;
  }

  std::optional<Table> tabulateOperation(const Instruction* operation, Value* first, unsigned depth) {
    SmallVector<Table, 3> operands;
    for (unsigned number = 0; number < operation->operandCount(); ++number) {
      const std::optional<Table> operand =
          tabulate(number == 0 ? first : operation->operand(number), depth + 1);
      if (!operand) return std::nullopt;
      operands.push_back(*operand);
    }
    Table results = {};
    for (size_t index = 0; index < Outcomes.size(); ++index) {
      SmallVector<Constant*, 3> constants;
      for (const Table& operand : operands) constants.push_back(operand[index]);
      results[index] = foldInstruction(operation, constants);
      if (!results[index]) return std::nullopt;
    }
    return results;
  }

  std::optional<Table> tabulateCompare(const Instruction* compare) {
    const std::optional<Predicate> predicate =
        adopt(compare->predicate(), compare->operand(0), compare->operand(1));
    if (!predicate) return std::nullopt;
    Table results = {};
    for (size_t index = 0; index < Outcomes.size(); ++index)
      results[index] = makeBool(compare->context(), holdsFor(*predicate, Outcomes[index]));
    return results;
  }

  std::optional<Table> tabulateThreeWay(const Instruction* call) {
    const Builtin builtin = builtinOf(call);
    if (!isAnyOf(builtin, Builtin::SCmp, Builtin::UCmp)) return std::nullopt;
    if (call->argument(0)->type() != call->argument(1)->type()) return std::nullopt;
    const Predicate isLess = builtin == Builtin::SCmp ? Predicate::Slt : Predicate::Ult;
    const std::optional<Predicate> adopted = adopt(isLess, call->argument(0), call->argument(1));
    if (!adopted) return std::nullopt;
    const int ifLess = adopted == isLess ? -1 : 1;
    Constant* zero = makeZero(call->type());
    return Table{makeInt(call->type(), ifLess), zero, makeInt(call->type(), -ifLess), zero};
  }

  /// The predicate as one on the two values, if it compares them, and in the same order of numbers.
  std::optional<Predicate> adopt(Predicate predicate, Value* left, Value* right) {
    if (!left_) {
      left_ = left;
      right_ = right;
    }
    isSigned_ |= isSigned(predicate);
    isUnsigned_ |= isUnsignedOrder(predicate);
    if (isSigned_ && isUnsigned_) return std::nullopt;
    if (left == left_ && right == right_) return predicate;
    return left == right_ && right == left_ ? std::optional(swapped(predicate)) : std::nullopt;
  }

  Value* left_ = nullptr;
  Value* right_ = nullptr;
  bool isSigned_ = false;
  bool isUnsigned_ = false;
  unsigned holding_ = 0; ///< The outcomes for which the test holds.
};

/// It makes a truth value of one number.
bool testsNumber(const Instruction* test) {
  if (!test->type()->isInteger(1)) return false;
  return test->is(Opcode::Trunc) || (test->is(Opcode::ICmp) && test->operand(1)->is<ConstantInt>());
}

Constant* testConstant(const Instruction* test, Value* number) {
  return foldKnowing(test, [&](const Value*) { return number->as<Constant>(); });
}

bool canAnswerWithin(const Instruction* test, Value* number, unsigned depth) {
  if (testConstant(test, number)) return true;
  // A number that has other users would stay.
  if (!number->is<Instruction>() || !number->as<Instruction>()->hasOneUse()) return false;
  if (Order().decides(test, number)) return true;
  const Instruction* select = number->as(Opcode::Select);
  if (!select || depth == DeepestChoice) return false;
  return canAnswerWithin(test, select->operand(1), depth + 1) &&
         canAnswerWithin(test, select->operand(2), depth + 1);
}

} // namespace

Value* compareOnce(Instruction* test, FunctionContext& context) {
  Order order;
  if (!test->type()->isInteger(1) || !order.decides(test, test->operand(0))) return nullptr;
  context.done(test, "{} becomes one compare, since only the order of two values matters", test);
  return order.createCompare(test);
}

bool canAnswerByCompares(const Instruction* test, Value* number) {
  return testsNumber(test) && canAnswerWithin(test, number, 0);
}

Value* answerByCompares(const Instruction* test, Value* number) {
  if (Constant* answer = testConstant(test, number)) return answer;
  auto* source = number->as<Instruction>();
  Order order;
  if (order.decides(test, source)) return order.createCompare(source);
  Value* ifTrue = answerByCompares(test, source->operand(1));
  Value* ifFalse = answerByCompares(test, source->operand(2));
  return IRBuilder(source).createSelect(source->condition(), ifTrue, ifFalse);
}

/// `(c ? a <=> b : x <=> y) < 0` becomes `c ? a < b : x < y`.
Value* compareInArms(Instruction* test, FunctionContext& context) {
  Value* number = test->operand(0);
  if (!number->is(Opcode::Select) || !canAnswerByCompares(test, number)) return nullptr;
  context.done(test, "{} is answered for each arm of {}", test, number);
  return answerByCompares(test, number);
}

} // namespace miniopt
