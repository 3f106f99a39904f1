// Rewrites the selects that rules cannot: those that are a magnitude, a float minimum or maximum, or a
// special case that the general one covers, as in `n == 0 ? 0 : 4 * n`.
#include "ir/fold.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

/// `x == 0 ? 0 : x << 2` becomes `x << 2`.
Value* dropSpecialCase(const Instruction* select, const Instruction* test) {
  auto* special = test->operand(1)->as<ConstantInt>();
  if (!special || !isEquality(test->predicate())) return nullptr;
  const unsigned ifEqual = test->predicate() == Predicate::Eq ? 1 : 2;
  auto* general = select->operand(3 - ifEqual)->as<Instruction>();
  if (!general || !select->operand(ifEqual)->is<ConstantInt>()) return nullptr;
  if (!isIntBinary(general->opcode()) && !general->isAnyOf(Opcode::ZExt, Opcode::SExt, Opcode::Trunc))
    return nullptr;
  // The folder picks one value for an undef, but the instruction stays, and may see another.
  if (std::ranges::any_of(general->operands(), &Value::isUndefOrPoison)) return nullptr;
  const auto constantFor = [&](const Value* value) { return value == test->operand(0) ? special : nullptr; };
  if (foldKnowing(general, constantFor) != select->operand(ifEqual)) return nullptr;
  // The select may have hidden that a flag is broken in just this case. With 0 on the left, none is.
  const bool startsAtZero = general->operand(0) == test->operand(0) && isZero(special);
  if (!startsAtZero || general->is(Opcode::Sub)) general->dropPromises();
  return general;
}

/// Which operand of the select is taken for a negative number; 0 if the test is not of a sign. Zero is its
/// own negation, so it may go either way.
unsigned armForNegatives(const Instruction* test) {
  const Integer* bound = intValue(test->operand(1));
  if (!bound || bound->width() == 1) return 0;
  if (test->predicate() == Predicate::Slt && (bound->isZero() || bound->isOne())) return 1;
  if (test->predicate() == Predicate::Sgt && (bound->isZero() || bound->isAllOnes())) return 2;
  return 0;
}

Value* findMagnitude(Instruction* select, const Instruction* test, const Vocabulary& vocabulary) {
  const unsigned ifNegative = armForNegatives(test);
  if (ifNegative == 0 || !vocabulary.allows(Builtin::AbsIntrinsic)) return nullptr;
  Value* number = test->operand(0);
  const Instruction* negation = select->operand(ifNegative)->as(Opcode::Sub);
  if (!negation || !isZero(negation->operand(0)) || negation->operand(1) != number) return nullptr;
  if (select->operand(3 - ifNegative) != number) return nullptr;
  IRBuilder builder(select);
  Value* minimumIsPoison = makeBool(select->context(), negation->hasFlag(flag::NoSignedWrap));
  return vocabulary.createIntrinsic(builder, Builtin::AbsIntrinsic, number->type(),
                                    {number, minimumIsPoison});
}

/// `a < b ? false : c` becomes `a >= b ? c : false`, which is how other passes know `&&`. Likewise for `||`.
Value* useInverseTest(Instruction* select, const Instruction* test) {
  if (!select->type()->isInteger(1) || !test->hasOneUse()) return nullptr;
  Value* ifTrue = select->operand(1);
  Value* ifFalse = select->operand(2);
  if (!isZero(ifTrue) && ifFalse != makeBool(select->context(), true)) return nullptr;
  IRBuilder builder(select);
  return builder.createSelect(builder.createInverse(test), ifFalse, ifTrue);
}

bool ignoresZeroSign(const Instruction* select) {
  if (select->hasFlag(flag::NoSignedZeros)) return true;
  // A select that was made of a branch has no flags.
  const Attribute* everywhere = select->function()->attributes().find("no-signed-zeros-fp-math");
  return everywhere && everywhere->text == "true";
}

/// `x < 0 ? -x : x`, where `ifLess` is the arm for `x < 0`.
bool isMagnitude(const Instruction* test, const Value* ifLess, const Value* ifGreater) {
  const Instruction* negation = ifLess->as(Opcode::FNeg);
  const Value* number = test->operand(0);
  return floatValue(test->operand(1)) == 0.0 && ifGreater == number && negation &&
         negation->operand(0) == number;
}

} // namespace

Value* combineChoice(Instruction* select, FunctionContext& context) {
  const auto* test = select->condition()->as<Instruction>();
  if (!test || !isCompare(test->opcode())) return nullptr;
  if (Value* general = dropSpecialCase(select, test)) return general;
  if (Value* magnitude = findMagnitude(select, test, context.vocabulary)) return magnitude;
  return useInverseTest(select, test);
}

/// The intrinsics differ from a select on NaNs and on zeros of different signs, so both must not matter.
Value* combineFloatChoice(Instruction* select, FunctionContext& context) {
  const Instruction* test = select->condition()->as(Opcode::FCmp);
  Type* type = select->type();
  if (!test || !test->hasFlag(flag::NoNaNs) || !isAnyOf(type->kind(), TypeKind::Float, TypeKind::Double))
    return nullptr;
  const bool holdsIfLess = holdsFor(test->predicate(), outcome::Less);
  if (holdsIfLess == holdsFor(test->predicate(), outcome::Greater) || !ignoresZeroSign(select))
    return nullptr;
  if (select->function()->has(Attr::StrictFp)) return nullptr;
  const Value* ifLess = select->operand(holdsIfLess ? 1 : 2);
  const Value* ifGreater = select->operand(holdsIfLess ? 2 : 1);
  Value* left = test->operand(0);
  Value* right = test->operand(1);

  IRBuilder builder(select);
  Instruction* call = nullptr;
  if (ifLess == left && ifGreater == right)
    call = context.vocabulary.createIntrinsic(builder, Builtin::MinNum, type, {left, right});
  else if (ifLess == right && ifGreater == left)
    call = context.vocabulary.createIntrinsic(builder, Builtin::MaxNum, type, {left, right});
  else if (isMagnitude(test, ifLess, ifGreater))
    call = context.vocabulary.createIntrinsic(builder, Builtin::FAbsIntrinsic, type, {left});
  // A select's `ninf` says nothing of the arm that it does not take.
  const Flags inherited = select->flags() & (test->flags() | ~Flags{flag::NoInfinities});
  if (call) call->addFlags(inherited | flag::NoNaNs | flag::NoSignedZeros);
  return call;
}

} // namespace miniopt
