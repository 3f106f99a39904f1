// Spares the work on bits that nothing looks at.
//
//   trunc (or (shl a, 8), b) to i8                =>   trunc b to i8
//   trunc (add (mul (zext a), 3), (zext b)) to i8   =>   add (mul a, 3), b
//
// `dropUndemanded` passes down the mask of the bits that a `trunc`, `and` or shift keeps, and steps over any
// operation that changes none of them. `narrowExpression` computes a whole tree in the narrow type. Both
// rebuild only what has one use and stands in the same block, and what they rebuild has no flags.
#include "analysis/known_bits.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// Each level may double the work, and asks for known bits.
constexpr unsigned DeepestDemand = 3;
// Enough for a weighted sum of a few pixels.
constexpr unsigned DeepestTree = 6;

bool fitsMask(const Value* value) {
  return value->type()->isInteger() && value->type()->width() <= Range::MaxWidth;
}

std::optional<unsigned> constantAmount(const Instruction* shift) {
  const Integer* amount = intValue(shift->operand(1));
  if (!amount || amount->asUnsigned() >= amount->width()) return std::nullopt;
  return amount->low64();
}

bool isPrivateTo(const Instruction* inner, const Instruction* root) {
  return inner->hasOneUse() && inner->block() == root->block();
}

/// Carries only go up, so these are the bits of a sum's or product's operands that reach the wanted ones.
uint64_t upToHighest(uint64_t wanted) { return lowMask(std::bit_width(wanted)); }

/// The bits of the operand that decide the wanted bits of the result; nothing if it is not worth a look.
std::optional<uint64_t> demandOn(const Instruction* user, unsigned index, uint64_t wanted) {
  if (!fitsMask(user->operand(index))) return std::nullopt;
  const uint64_t all = lowMask(user->operand(index)->type()->width());
  const Integer* other = isIntBinary(user->opcode()) ? intValue(user->operand(1 - index)) : nullptr;
  const std::optional<unsigned> amount =
      isShift(user->opcode()) && index == 0 ? constantAmount(user) : std::nullopt;
  switch (user->opcode()) {
  case Opcode::And: return other ? wanted & other->low64() : wanted;
  case Opcode::Or:
  case Opcode::Xor:
  case Opcode::Trunc: return wanted;
  case Opcode::ZExt: return wanted & all;
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Mul: return upToHighest(wanted);
  case Opcode::Shl: return amount ? std::optional(wanted >> *amount) : std::nullopt;
  case Opcode::LShr: return amount ? std::optional((wanted << *amount) & all) : std::nullopt;
  case Opcode::Select: return index != 0 ? std::optional(wanted) : std::nullopt;
  default: return std::nullopt;
  }
}

/// An operand that has the same wanted bits as the instruction, or null.
Value* operandThatDecides(const Instruction* instruction, uint64_t wanted) {
  const bool isSum = instruction->isAnyOf(Opcode::Add, Opcode::Sub);
  if (instruction->is(Opcode::And)) {
    const Integer* mask = intValue(instruction->operand(1));
    return mask && (wanted & ~mask->low64()) == 0 ? instruction->operand(0) : nullptr;
  }
  if (!isSum && !instruction->isAnyOf(Opcode::Or, Opcode::Xor)) return nullptr;
  const uint64_t reaching = isSum ? upToHighest(wanted) : wanted;
  const auto isIdle = [&](unsigned index) {
    return (reaching & ~knownBitsOf(instruction->operand(index)).zeros) == 0;
  };
  if (isIdle(1)) return instruction->operand(0);
  return !instruction->is(Opcode::Sub) && isIdle(0) ? instruction->operand(1) : nullptr;
}

/// A simpler value with the same wanted bits, or null.
Value* withSameBits(Value* value, uint64_t wanted, Instruction* root, unsigned depth) {
  const auto* instruction = value->as<Instruction>();
  if (!instruction || wanted == lowMask(value->type()->width())) return nullptr;
  if (Value* operand = operandThatDecides(instruction, wanted)) return operand;
  if (depth == DeepestDemand || isPhi(instruction) || !isPrivateTo(instruction, root)) return nullptr;
  for (unsigned index = 0; index < instruction->operandCount(); ++index) {
    const std::optional<uint64_t> demand = demandOn(instruction, index, wanted);
    Value* simpler = demand ? withSameBits(instruction->operand(index), *demand, root, depth + 1) : nullptr;
    if (!simpler) continue;
    Instruction* copy = IRBuilder(root).insert(root->function()->cloneInstruction(instruction));
    copy->setOperand(index, simpler);
    copy->dropPromises();
    return copy;
  }
  return nullptr;
}

bool isResize(const Value* value) { return value->isAnyOf(Opcode::ZExt, Opcode::SExt, Opcode::Trunc); }

class Narrower {
public:
  explicit Narrower(Instruction* truncation) : root_(truncation), narrow_(truncation->type()) {}

  bool pays() { return canNarrow(root_->operand(0), 0) && castsSaved_ >= 0; }

  Value* build(Value* value) const {
    IRBuilder builder(root_);
    const auto* instruction = value->as<Instruction>();
    if (!instruction) return builder.createResize(value, narrow_);
    if (isResize(instruction))
      return builder.createResize(instruction->operand(0), narrow_, instruction->is(Opcode::SExt));
    const unsigned first = instruction->is(Opcode::Select) ? 1 : 0;
    Value* left = build(instruction->operand(first));
    Value* right = build(instruction->operand(first + 1));
    if (first == 0) return builder.createBinary(instruction->opcode(), left, right);
    Instruction* select = builder.create(Opcode::Select, narrow_, {instruction->condition(), left, right});
    select->setAttachments(instruction->attachments());
    return select;
  }

private:
  bool canNarrowShift(const Instruction* shift) const {
    const std::optional<unsigned> amount = constantAmount(shift);
    if (!amount || *amount >= narrow_->width()) return false;
    if (shift->is(Opcode::Shl)) return true;
    // What comes in from above must be the zeros that the narrow shift brings.
    const Integer incoming = Integer::lowBits(shift->type()->width(), *amount).shl(narrow_->width());
    return hasBitsClear(shift->operand(0), incoming);
  }

  bool canNarrow(const Value* value, unsigned depth) {
    if (value->is<ConstantInt>()) return true;
    const auto* instruction = value->as<Instruction>();
    if (!instruction || depth > DeepestTree) return false;
    if (isResize(instruction)) {
      if (instruction->hasOneUse()) ++castsSaved_;
      if (instruction->operand(0)->type() != narrow_) --castsSaved_;
      return true;
    }
    if (!isPrivateTo(instruction, root_)) return false;
    const auto canNarrowOperand = [&](unsigned index) {
      return canNarrow(instruction->operand(index), depth + 1);
    };
    switch (instruction->opcode()) {
    case Opcode::Add:
    case Opcode::Sub:
    case Opcode::Mul:
    case Opcode::And:
    case Opcode::Or:
    case Opcode::Xor: return canNarrowOperand(0) && canNarrowOperand(1);
    case Opcode::Shl:
    case Opcode::LShr: return canNarrowShift(instruction) && canNarrowOperand(0);
    case Opcode::Select: return canNarrowOperand(1) && canNarrowOperand(2);
    default: return false;
    }
  }

  Instruction* root_;
  Type* narrow_;
  int castsSaved_ = 1; ///< The root is one.
};

} // namespace

Value* dropUndemanded(Instruction* root, FunctionContext&) {
  if (!fitsMask(root) || !root->operand(0)->is<Instruction>()) return nullptr;
  const uint64_t all = lowMask(root->type()->width());
  const std::optional<uint64_t> demand = demandOn(root, 0, all);
  if (!demand || *demand == lowMask(root->operand(0)->type()->width())) return nullptr;
  const KnownBits known = knownBitsOf(root);
  if ((known.zeros | known.ones) == all) return makeInt(root->type(), known.ones);
  // A flag speaks of the other bits, and is worth more than most of what could be saved.
  if (root->hasFlag(flag::MakesPoison)) return nullptr;
  Value* simpler = withSameBits(root->operand(0), *demand, root, 0);
  if (!simpler) return nullptr;
  root->setOperand(0, simpler);
  return root;
}

Value* narrowExpression(Instruction* truncation, FunctionContext& context) {
  constexpr unsigned NarrowestRegister = 8;
  const unsigned width = truncation->type()->width();
  const bool isUsualWidth = width == 1 || (width >= NarrowestRegister && std::has_single_bit(width));
  if (!isUsualWidth || truncation->operand(0)->type()->width() > Integer::MaxWidth) return nullptr;
  Narrower narrower(truncation);
  if (!narrower.pays()) return nullptr;
  context.done(truncation, "{} is computed in {} throughout", truncation, truncation->type());
  return narrower.build(truncation->operand(0));
}

} // namespace miniopt
