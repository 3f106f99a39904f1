#include "transforms/utils/simplify.h"

#include "analysis/constant_memory.h"
#include "analysis/definedness.h"
#include "analysis/nonzero.h"
#include "analysis/value_ranges.h"
#include "ir/context.h"
#include "ir/fold.h"
#include "ir/restrictions.h"
#include "transforms/journal.h"
#include "transforms/peephole/rule_support.h"
#include "transforms/utils/phis.h"

#include <algorithm>
#include <cmath>

namespace miniopt {
namespace {

// Beyond this, a chain of inserts is building a large aggregate, and searching it each time would be
// quadratic.
constexpr unsigned LongestInsertChain = 32;
// In bytes. Without a data layout, pointers may turn out to have only 16 bits.
constexpr int64_t SmallestAddressSpace = int64_t{1} << 16;
// The members of a constant are counted in an `unsigned`.
constexpr unsigned MemberIndexBits = 32;

/// Tells 0.0 from -0.0, and looks into a vector of equal lanes.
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
    if (isFloatValue(right, -0.0)) return left;
    // -0.0 + 0.0 is 0.0.
    return ignoresZeroSign && isFloatValue(right, 0.0) ? left : nullptr;
  case Opcode::FSub:
    if (isFloatValue(right, 0.0)) return left;
    // An infinity less itself is a NaN.
    return left == right && instruction->hasFlag(flag::NoNaNs) ? makeZero(left->type()) : nullptr;
  case Opcode::FMul:
    if (ignoresZeroSign && instruction->hasFlag(flag::NoNaNs) && isFloatValue(right, 0.0)) return right;
    return isFloatValue(right, 1.0) ? left : nullptr;
  case Opcode::FDiv: return isFloatValue(right, 1.0) ? left : nullptr;
  default: return nullptr;
  }
}

/// Even `x * 1.0` is not `x` where it may raise an exception, or must take a subnormal `x` for zero.
Value* ifPlainFloats(const Instruction* instruction, Value* result) {
  const Function* function = instruction->function();
  return result && !function->has(Attr::StrictFp) && !function->mayFlushSubnormals() ? result : nullptr;
}

Value* simplifyFloatBinary(const Instruction* binary) {
  Value* result = simplifyFloat(binary, binary->operand(0), binary->operand(1));
  if (!result && isCommutative(binary->opcode()))
    result = simplifyFloat(binary, binary->operand(1), binary->operand(0));
  return ifPlainFloats(binary, result);
}

Value* simplifyNegation(const Instruction* negation) {
  const Instruction* inner = negation->operand(0)->as(Opcode::FNeg);
  return inner ? inner->operand(0) : nullptr;
}

/// Giving up a cast or a zero index in the typed dialect would only make the printer put a cast back.
Value* ifSpelledAlike(const Instruction* instruction, Value* same) {
  if (same->type() != instruction->type()) return nullptr;
  if (same->context().dialect.typedPointers && same->spelledType() != instruction->spelledType())
    return nullptr;
  return same;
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
    if (operand->type() == cast->type()) return ifSpelledAlike(cast, operand);
    return valueBefore(Opcode::BitCast, cast);
  case Opcode::FPTrunc: return ifPlainFloats(cast, valueBefore(Opcode::FPExt, cast));
  // The other way round, a pointer that has been an integer is not the pointer that it was.
  case Opcode::PtrToInt:
    if (!holdsAllBits(operand->type()->scalar(), cast->type()->scalar())) return nullptr;
    return valueBefore(Opcode::IntToPtr, cast);
  default: return nullptr;
  }
}

bool isInsideSlot(const Address& address) {
  if (!address.base->is(Opcode::Alloca) || address.termCount != 0) return false;
  return static_cast<uint64_t>(address.offset) < objectSize(address.base).value_or(0);
}

/// The answer to a compare with a constant, where what is known of the other side settles it.
std::optional<bool> decideFromKnown(const Instruction* compare) {
  const Value* left = compare->operand(0);
  const Value* right = compare->operand(1);
  const Predicate predicate = compare->predicate();
  if (isEquality(predicate) && isZero(right) && isNeverZero(left, *compare->function()))
    return predicate == Predicate::Ne;
  const Integer* constant = intValue(right);
  if (!constant || constant->width() > Range::MaxWidth) return std::nullopt;
  return decideCompare(predicate, rangeFromBits(left), Range::only(*constant));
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
  // No slot is at null, unless the address space or the function allows an object there.
  if (!isInsideSlot(first) || !isZero(right)) return nullptr;
  if (left->type()->addressSpace() != 0 || mayUseNull(*compare->function())) return nullptr;
  return makeBool(left->context(), compare->predicate() == Predicate::Ne);
}

/// Anything may stand for poison, and anything but poison for undef.
bool canStandFor(const Value* value, const Value* indefinite) {
  if (indefinite->kind() == ValueKind::Poison) return true;
  return indefinite->kind() == ValueKind::Undef && isNeverPoison(value);
}

/// `p == null ? null : p` is `p`. Nothing can be reached through null, so no provenance is lost.
Value* simplifyNullChoice(const Instruction* select) {
  const Instruction* test = select->condition()->as(Opcode::ICmp);
  if (!test || !select->type()->isPointer() || !isEquality(test->predicate())) return nullptr;
  const unsigned ifNull = test->predicate() == Predicate::Eq ? 1 : 2;
  Value* otherwise = select->operand(3 - ifNull);
  if (otherwise != test->operand(0) || !isZero(test->operand(1)) || !isZero(select->operand(ifNull)))
    return nullptr;
  return select->type()->addressSpace() == 0 && !mayUseNull(*select->function()) ? otherwise : nullptr;
}

Value* simplifySelect(const Instruction* select) {
  Value* ifTrue = select->operand(1);
  Value* ifFalse = select->operand(2);
  if (ifTrue == ifFalse || select->condition()->isUndefOrPoison()) return ifFalse;
  if (select->condition()->is<ConstantInt>()) return isZero(select->condition()) ? ifFalse : ifTrue;
  if (canStandFor(ifFalse, ifTrue)) return ifFalse;
  if (canStandFor(ifTrue, ifFalse)) return ifTrue;
  return simplifyNullChoice(select);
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
    // The insert may write a part of what is wanted, or something that holds it.
    if (!intValue(written[0]) || intValue(written[0])->asUnsigned() == intValue(wanted[0])->asUnsigned())
      return nullptr;
    whole = insert->operand(0);
  }
  if (!whole->is<Constant>() || wanted.size() != 1) return nullptr;
  const Integer& index = *intValue(wanted[0]);
  if (index.activeBits() > MemberIndexBits) return nullptr;
  return whole->as<Constant>()->member(index.low64());
}

/// The aggregate from whose same place the inserted member was extracted, or null.
Value* sourceOfMember(const Instruction* insert) {
  const Instruction* extract = insert->operand(1)->as(Opcode::ExtractValue);
  if (!extract) return nullptr;
  const bool hasSameIndex = extract->operandCount() == 2 && extract->operand(1) == insert->operand(2);
  if (!hasSameIndex || extract->operand(0)->type() != insert->type()) return nullptr;
  return extract->operand(0);
}

/// A pair that is taken apart and put together again, as clang does with exceptions.
Value* findRebuilt(const Instruction* outer) {
  const Instruction* inner = outer->operand(0)->as(Opcode::InsertValue);
  if (!inner || outer->type()->memberCount() != 2 || inner->operand(2) == outer->operand(2)) return nullptr;
  Value* source = sourceOfMember(outer);
  return sourceOfMember(inner) == source ? source : nullptr;
}

/// An operand that is undef may be any value, so the rule for whichever value is handiest applies.
Value* simplifyIndefinite(const Instruction* binary) {
  Value* left = binary->operand(0);
  Value* right = binary->operand(1);
  if (!left->isUndefOrPoison() && !right->isUndefOrPoison()) return nullptr;
  switch (binary->opcode()) {
  // The handiest is 0.
  case Opcode::And:
  case Opcode::Mul: return makeZero(binary->type());
  case Opcode::Or: return right->isUndefOrPoison() ? left : right;
  // These can give every value.
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Xor: return makeUndef(binary->type());
  default: return nullptr;
  }
}

Value* simplifyGep(const Instruction* gep) {
  if (!std::ranges::all_of(gep->operands(1), isZero)) return nullptr;
  return ifSpelledAlike(gep, gep->operand(0));
}

Value* simplifyLoad(const Instruction* load) {
  if (!load->isPlainAccess() || !isCertainlyInto(load->address(), isVariable)) return nullptr;
  return readConstantMemory(Address(load->address()), load->type());
}

/// What the language of the rules cannot say.
Value* simplifyByHand(Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if (isIntBinary(opcode)) return simplifyIndefinite(instruction);
  if (isCast(opcode)) return simplifyCast(instruction);
  if (isBinary(opcode)) return simplifyFloatBinary(instruction);
  switch (opcode) {
  case Opcode::ICmp: return simplifyCompare(instruction);
  case Opcode::Select: return simplifySelect(instruction);
  case Opcode::FNeg: return simplifyNegation(instruction);
  case Opcode::Freeze:
    return isNeverUndefOrPoison(instruction->operand(0)) ? instruction->operand(0) : nullptr;
  case Opcode::GetElementPtr: return simplifyGep(instruction);
  case Opcode::ExtractValue: return findInserted(instruction, Opcode::InsertValue);
  case Opcode::ExtractElement: return findInserted(instruction, Opcode::InsertElement);
  case Opcode::InsertValue: return findRebuilt(instruction);
  case Opcode::Load: return simplifyLoad(instruction);
  default: return nullptr;
  }
}

/// If a rule gives the result, the rewriter then holds its text.
Value* findSimpler(Instruction* instruction, const DominatorTree* tree, rule_support::Rewriter& rewriter) {
  if (isPhi(instruction)) return singleValueOf(instruction, tree);
  // The `ret` after a musttail call must return that call.
  if (instruction->hasFlag(flag::MustTail) || !hasConstants(instruction->type())) return nullptr;
  if (Constant* folded = foldInstruction(instruction)) return folded;
  if (Value* result = simplifyByHand(instruction)) return result;
  if (Value* result = rule_support::applySimplifyingRules(instruction, rewriter)) return result;
  if (!instruction->is(Opcode::ICmp)) return nullptr;
  const std::optional<bool> answer = decideFromKnown(instruction);
  return answer ? makeBool(instruction->context(), *answer) : nullptr;
}

} // namespace

Value* simplify(Instruction* instruction, const DominatorTree* tree) {
  rule_support::Rewriter rewriter(instruction, nullptr);
  return findSimpler(instruction, tree, rewriter);
}

Value* simplifyAndExplain(Instruction* instruction, const DominatorTree* tree, const Journal& journal) {
  rule_support::Rewriter rewriter(instruction, nullptr);
  Value* result = findSimpler(instruction, tree, rewriter);
  if (!result || !journal.explains()) return result;
  if (rewriter.rule.empty())
    journal.done(instruction, "{} is always {}", instruction, result);
  else
    journal.done(instruction, "{} is always {}, by the rule {}", instruction, result, rewriter.rule);
  return result;
}

} // namespace miniopt
