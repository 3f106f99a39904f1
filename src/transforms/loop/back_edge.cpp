// The back edge is taken only when the loop's test has passed. An inclusive range, which must not step past
// its end, becomes a plain counter that way:
//
//   %below = icmp ult %i, %n                          %below = icmp ult %i, %n
//   %next = add %i, (zext %below)                =>   %next = add nuw %i, 1
//   br (%below && %next <= %n), %loop, %end           br %below, %loop, %end
#include "transforms/loop/back_edge.h"

#include "ir/builder.h"
#include "transforms/loop/conditions.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

/// `smaller < larger` or `smaller <= larger`.
struct Order {
  Value* smaller;
  Value* larger;
  bool isSigned;
  bool isStrict;
};

std::optional<Order> orderOf(const Requirement& test) {
  const Instruction* compare = test.condition->as(Opcode::ICmp);
  if (!compare || isEquality(compare->predicate())) return std::nullopt;
  // In one bit, 1 and -1 are the same step.
  if (compare->operand(0)->type()->isInteger(1)) return std::nullopt;
  const Predicate predicate = test.predicate();
  const unsigned smaller = holdsFor(predicate, outcome::Less) ? 0 : 1;
  return Order{compare->operand(smaller), compare->operand(1 - smaller), isSigned(predicate),
               !holdsFor(predicate, outcome::Equal)};
}

Value* armGiven(Value* value, const Requirement& test) {
  const Instruction* select = value->as(Opcode::Select);
  if (!select || select->operand(0) != test.condition) return value;
  return select->operand(test.holds ? 1 : 2);
}

/// Whether the value is `base + amount` where the test has passed. The amount is 1 or -1.
bool isStepGiven(Value* value, const Value* base, int amount, const Requirement& test) {
  const Instruction* sum = armGiven(value, test)->as(Opcode::Add);
  if (!sum || sum->operand(0) != base) return false;
  if (sum->operand(1) == makeInt(sum->type(), amount)) return true;
  const Instruction* extension = sum->operand(1)->as(amount > 0 ? Opcode::ZExt : Opcode::SExt);
  return extension && test.holds && extension->operand(0) == test.condition;
}

/// `a < b` leaves room for one step of either side.
bool followsFrom(const Requirement& claim, const Requirement& test, const Order& known) {
  const std::optional<Order> order = orderOf(claim);
  if (!order || order.value().isStrict || order->isSigned != known.isSigned) return false;
  if (order->larger == known.larger) return isStepGiven(order->smaller, known.smaller, 1, test);
  return order->smaller == known.smaller && isStepGiven(order->larger, known.larger, -1, test);
}

void dropSecondTest(const Loop& loop, const Requirement& first, FunctionContext& context) {
  Instruction* branch = loop.latch()->terminator();
  auto* both = branch->condition()->as<Instruction>();
  context.done(both, "the loop goes on just if {} does not end it", first.condition);
  context.count("tests decided");
  branch->setOperand(0, first.condition);
  eraseIfDead(both);
}

/// If the phi takes this step towards the other side of the test, gives it a step of its own, which does not
/// wrap.
void stepPlainly(Value* counter, int amount, Flags noWrap, const Requirement& test, const Loop& loop) {
  Instruction* phi = counter->as(Opcode::Phi);
  if (!phi || phi->block() != loop.header()) return;
  Value* next = phi->incomingValue(loop.latch());
  if (!isStepGiven(next, phi, amount, test)) return;
  auto* old = next->as<Instruction>();
  if (old->is(Opcode::Add) && intValue(old->operand(1))) {
    // Another user would see the poison of the last round.
    if (old->hasOneUse()) old->addFlags(noWrap);
    return;
  }
  Instruction* step = IRBuilder(loop.latch()->terminator())
                          .create(Opcode::Add, phi->type(), {phi, makeInt(phi->type(), amount)}, noWrap);
  phi->function()->deriveName(step, phi, ".next");
  phi->setOperand(phi->incomingIndex(loop.latch()), step);
  eraseIfDead(old);
}

} // namespace

void simplifyBackEdge(const Loop& loop, FunctionContext& context) {
  if (!testsAtLatch(loop)) return;
  const SmallVector<Requirement, 4> parts =
      partsOf(requirementToStay(loop.latch()->terminator(), loop), loop);
  const Requirement& test = parts[0];
  const std::optional<Order> order = orderOf(test);
  if (!order || !order.value().isStrict) return;
  if (parts.size() == 2 && followsFrom(parts[1], test, *order)) dropSecondTest(loop, test, context);

  // To add -1 always wraps as unsigned.
  const Flags down = order->isSigned ? flag::NoSignedWrap : Flags{0};
  const Flags up = order->isSigned ? flag::NoSignedWrap : flag::NoUnsignedWrap;
  stepPlainly(order->smaller, 1, context.vocabulary.allowed(Opcode::Add, up), test, loop);
  stepPlainly(order->larger, -1, context.vocabulary.allowed(Opcode::Add, down), test, loop);
}

} // namespace miniopt
