#include "transforms/utils/simplify.h"

#include "analysis/constant_memory.h"
#include "analysis/definedness.h"
#include "analysis/value_ranges.h"
#include "ir/context.h"
#include "ir/fold.h"
#include "ir/restrictions.h"
#include "transforms/peephole/rule_support.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/worklist.h"

#include <algorithm>
#include <cmath>

namespace miniopt {
namespace {

// Beyond this, a chain of inserts is building a large aggregate, and searching it each time would be
// quadratic.
constexpr unsigned LongestInsertChain = 32;
// In bytes. Without a data layout, pointers may turn out to have only 16 bits.
constexpr int64_t SmallestAddressSpace = int64_t{1} << 16;

bool isFloatValue(const Value* value, double wanted) {
  const auto* constant = value->as<Constant>();
  if (constant && constant->type()->isVector()) constant = constant->splatValue();
  const std::optional<double> number = constant ? floatValue(constant) : std::nullopt;
  return number == wanted && std::signbit(*number) == std::signbit(wanted);
}

/// Only what holds for signed zeros, infinities and NaNs too, unless a flag rules those out.
Value* simplifyFloat(const Instruction* instruction, Value* left, Value* right) {
  const bool ignoresZeroSign = instruction->hasFlag(flag::NoSignedZeros);
  switch (instruction->opcode()) {
  case Opcode::FAdd:
    return isFloatValue(right, -0.0) || (ignoresZeroSign && isFloatValue(right, 0.0)) ? left : nullptr;
  case Opcode::FSub:
    return isFloatValue(right, 0.0)                              ? left
           : left == right && instruction->hasFlag(flag::NoNaNs) ? makeZero(left->type())
                                                                 : nullptr;
  case Opcode::FMul:
    if (ignoresZeroSign && instruction->hasFlag(flag::NoNaNs) && isFloatValue(right, 0.0)) return right;
    [[fallthrough]];
  case Opcode::FDiv: return isFloatValue(right, 1.0) ? left : nullptr;
  default: return nullptr;
  }
}

/// Even `x * 1.0` is not `x` where it may raise an exception, or must take a subnormal `x` for zero.
Value* ifPlainFloats(const Instruction* instruction, Value* result) {
  const Function* function = instruction->function();
  return result && !function->has(Attr::StrictFp) && !function->mayFlushSubnormals() ? result : nullptr;
}

/// Giving up a cast or a zero index in the typed dialect would only make the printer put a cast back.
Value* ifSpelledAlike(const Instruction* instruction, Value* same) {
  return same->type() == instruction->type() &&
                 (!same->context().dialect.typedPointers || same->spelledType() == instruction->spelledType())
             ? same
             : nullptr;
}

/// The value that an `inner` cast started from, if this cast goes back to its type.
Value* valueBefore(Opcode inner, const Instruction* cast) {
  const Instruction* earlier = cast->operand(0)->as(inner);
  return earlier && earlier->operand(0)->type() == cast->type() ? earlier->operand(0) : nullptr;
}

bool holdsAllBits(const Type* pointer, const Type* integer) {
  return pointer->hasKnownSize() &&
         integer->width() <= pointer->context().layout().pointerBits(pointer->addressSpace());
}

Value* simplifyCast(const Instruction* cast) {
  Value* operand = cast->operand(0);
  switch (cast->opcode()) {
  case Opcode::BitCast:
    return operand->type() == cast->type() ? ifSpelledAlike(cast, operand)
                                           : valueBefore(Opcode::BitCast, cast);
  case Opcode::FPTrunc: return ifPlainFloats(cast, valueBefore(Opcode::FPExt, cast));
  // The other way round, a pointer that has been an integer is not the pointer that it was.
  case Opcode::PtrToInt:
    return holdsAllBits(operand->type()->scalar(), cast->type()->scalar())
               ? valueBefore(Opcode::IntToPtr, cast)
               : nullptr;
  default: return nullptr;
  }
}

Value* simplifyCompare(const Instruction* compare) {
  Value* left = compare->operand(0);
  Value* right = compare->operand(1);
  if (left == right) return makeInt(compare->type(), holdsFor(compare->predicate(), outcome::Equal) ? 1 : 0);
  if (!left->type()->isPointer() || !isEquality(compare->predicate())) return nullptr;
  const Address first(left);
  const Address second(right);
  if (const std::optional<int64_t> distance = first.distanceFrom(second)) {
    const bool mayWrapToZero = *distance != 0 && *distance % SmallestAddressSpace == 0;
    if (mayWrapToZero && !left->context().layout().isKnown()) return nullptr;
    return makeBool(left->context(), (*distance == 0) == (compare->predicate() == Predicate::Eq));
  }
  const bool isInsideSlot = first.base->is(Opcode::Alloca) && first.termCount == 0 &&
                            static_cast<uint64_t>(first.offset) < objectSize(first.base).value_or(0);
  const bool differs =
      isInsideSlot && isZero(right) && left->type()->addressSpace() == 0 && !mayUseNull(*compare->function());
  return differs ? makeBool(left->context(), compare->predicate() == Predicate::Ne) : nullptr;
}

Value* simplifySelect(const Instruction* select) {
  Value* ifTrue = select->operand(1);
  Value* ifFalse = select->operand(2);
  if (ifTrue == ifFalse || select->condition()->isUndefOrPoison()) return ifFalse;
  if (select->condition()->is<ConstantInt>()) return isZero(select->condition()) ? ifFalse : ifTrue;
  for (const auto& [indefinite, other] : {std::pair(ifTrue, ifFalse), {ifFalse, ifTrue}})
    if (indefinite->kind() == ValueKind::Poison ||
        (indefinite->kind() == ValueKind::Undef && isNeverPoison(other)))
      return other;
  return nullptr;
}

/// For `extractvalue` and `extractelement`.
Value* findInserted(const Instruction* extract, Opcode insertion) {
  const OperandRange<Value> wanted = extract->operands(1);
  if (!intValue(wanted[0])) return nullptr;
  Value* whole = extract->operand(0);
  for (unsigned length = 0; length < LongestInsertChain && whole->is(insertion); ++length) {
    const Instruction* insert = whole->as<Instruction>();
    const OperandRange<Value> written = insert->operands(2);
    if (std::ranges::equal(written, wanted)) return insert->operand(1);
    if (!intValue(written[0]) || intValue(written[0])->asUnsigned() == intValue(wanted[0])->asUnsigned())
      return nullptr;
    whole = insert->operand(0);
  }
  return whole->is<Constant>() && wanted.size() == 1 && intValue(wanted[0])->activeBits() <= 32
             ? whole->as<Constant>()->member(intValue(wanted[0])->low64())
             : nullptr;
}

/// A pair that is taken apart and put together again, as clang does with exceptions.
Value* findRebuilt(const Instruction* outer) {
  const Instruction* inner = outer->operand(0)->as(Opcode::InsertValue);
  if (!inner || outer->type()->memberCount() != 2 || inner->operand(2) == outer->operand(2)) return nullptr;
  const auto sourceOf = [](const Instruction* insert) {
    const Instruction* part = insert->operand(1)->as(Opcode::ExtractValue);
    return part && part->operandCount() == 2 && part->operand(1) == insert->operand(2) &&
                   part->operand(0)->type() == insert->type()
               ? part->operand(0)
               : nullptr;
  };
  return sourceOf(inner) == sourceOf(outer) ? sourceOf(outer) : nullptr;
}

/// An operand that is undef may be any value, so the rule for whichever value is handiest applies.
Value* simplifyIndefinite(const Instruction* binary) {
  const Opcode opcode = binary->opcode();
  if (!binary->operand(0)->isUndefOrPoison() && !binary->operand(1)->isUndefOrPoison()) return nullptr;
  Value* other = binary->operand(binary->operand(1)->isUndefOrPoison() ? 0 : 1);
  if (opcode == Opcode::And || opcode == Opcode::Mul) return makeZero(binary->type());
  if (opcode == Opcode::Or) return other;
  return opcode == Opcode::Add || opcode == Opcode::Sub || opcode == Opcode::Xor ? makeUndef(binary->type())
                                                                                 : nullptr;
}

Value* simplifyByHand(Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if (isIntBinary(opcode)) return simplifyIndefinite(instruction);
  if (isCast(opcode)) return simplifyCast(instruction);
  if (isBinary(opcode)) {
    Value* result = simplifyFloat(instruction, instruction->operand(0), instruction->operand(1));
    if (!result && isCommutative(opcode))
      result = simplifyFloat(instruction, instruction->operand(1), instruction->operand(0));
    return ifPlainFloats(instruction, result);
  }
  switch (opcode) {
  case Opcode::ICmp: return simplifyCompare(instruction);
  case Opcode::Select: return simplifySelect(instruction);
  case Opcode::FNeg:
    return instruction->operand(0)->is(Opcode::FNeg) ? instruction->operand(0)->as<Instruction>()->operand(0)
                                                     : nullptr;
  case Opcode::Freeze:
    return isNeverUndefOrPoison(instruction->operand(0)) ? instruction->operand(0) : nullptr;
  case Opcode::GetElementPtr:
    return std::ranges::all_of(instruction->operands(1), isZero)
               ? ifSpelledAlike(instruction, instruction->operand(0))
               : nullptr;
  case Opcode::ExtractValue: return findInserted(instruction, Opcode::InsertValue);
  case Opcode::ExtractElement: return findInserted(instruction, Opcode::InsertElement);
  case Opcode::InsertValue: return findRebuilt(instruction);
  case Opcode::Load:
    if (!instruction->isPlainAccess() || !isCertainlyInto(instruction->address(), isVariable)) return nullptr;
    return readConstantMemory(Address(instruction->address()), instruction->type());
  default: return nullptr;
  }
}

} // namespace

Value* simplify(Instruction* instruction, const DominatorTree* tree) {
  if (isPhi(instruction)) return singleValueOf(instruction, tree);
  if (instruction->hasFlag(flag::MustTail) || !hasConstants(instruction->type())) return nullptr;
  if (Constant* folded = foldInstruction(instruction)) return folded;
  if (Value* result = simplifyByHand(instruction)) return result;
  rule_support::Rewriter rewriter(instruction, nullptr);
  return rule_support::applySimplifyingRules(instruction, rewriter);
}

size_t replaceToFixedPoint(const DominatorTree& tree, FunctionRef<Value*(Instruction*)> replacementFor) {
  size_t count = 0;
  Worklist again;
  const auto visit = [&](Instruction* instruction, bool isSweeping) {
    Value* replacement =
        instruction->type()->isVoid() || instruction->isTerminator() ? nullptr : replacementFor(instruction);
    if (!replacement) return;
    // The sweep is still to reach every user but the phis of loops.
    for (Instruction* user : instruction->users())
      if (!isSweeping || isPhi(user)) again.push(user);
    instruction->replaceAndErase(replacement);
    ++count;
  };
  for (const Block* block : tree.reversePostorder())
    for (Instruction* instruction : block->instructions()) visit(instruction, true);
  while (Instruction* instruction = again.pop())
    if (tree.isReachable(instruction->block())) visit(instruction, false);
  return count;
}

} // namespace miniopt
