// Rewrites floating-point arithmetic in ways that may change the result, as far as its flags allow.
//
//   x / 3.0                 =>   x * (1 / 3.0)      with arcp
//   (x * 2.0) * 3.0         =>   x * 6.0            with reassoc and nsz
//   exp(x) * exp(y)         =>   exp(x + y)         with reassoc, nsz, afn and nnan
//
// A rewrite needs its flags on every instruction that it takes apart, and what it makes has the flags that
// those shared. Only `float` and `double` are looked at, and no constant is made that is not a normal number.
#include "ir/fold.h"
#include "transforms/peephole/combine_polynomials.h"
#include "transforms/peephole/combiners.h"

#include <cmath>

namespace miniopt {
namespace {

constexpr Flags Algebra = flag::Reassociate | flag::NoSignedZeros;
constexpr Flags OfQuotients = Algebra | flag::Reciprocal;
// The identities of roots and logarithms fail for negative numbers, where one side is a NaN.
constexpr Flags OfFunctions = Algebra | flag::Approximate | flag::NoNaNs;
// What cancels may have been infinite.
constexpr Flags OfCancelling = Algebra | flag::NoNaNs;

bool hasAll(const Instruction* instruction, Flags needed) {
  return (instruction->flags() & needed) == needed;
}

/// The result of the operation on two constants, if it is a normal number.
Constant* normalResult(Opcode opcode, Value* left, Value* right) {
  if (!left->is<ConstantFloat>() || !right->is<ConstantFloat>()) return nullptr;
  Constant* result = foldBinary(opcode, left->as<Constant>(), right->as<Constant>());
  const double number = floatValue(result).value_or(NAN);
  const bool isFloat = result->type()->is(TypeKind::Float);
  const bool isNormal = isFloat ? std::isnormal(static_cast<float>(number)) : std::isnormal(number);
  return isNormal ? result : nullptr;
}

class Rewrite {
public:
  Rewrite(Instruction* root, const Vocabulary& vocabulary)
      : root_(root), vocabulary_(vocabulary), builder_(root), flags_(root->flags() & flag::FastMath) {}

  Value* apply() {
    switch (root_->opcode()) {
    case Opcode::FAdd:
    case Opcode::FSub: return ofSum();
    case Opcode::FMul: return ofProduct();
    case Opcode::FDiv: return ofQuotient();
    case Opcode::Call: return ofFunction();
    default: return nullptr;
    }
  }

private:
  /// The value as that operation, if both it and the root have the flags.
  const Instruction* match(const Value* value, Opcode opcode, Flags needed) const {
    const Instruction* inner = value->as(opcode);
    return inner && hasAll(inner, needed) && hasAll(root_, needed) ? inner : nullptr;
  }
  const Instruction* match(const Value* value, Builtin builtin) const {
    const Instruction* call = match(value, Opcode::Call, OfFunctions);
    return call && builtinOf(call) == builtin ? call : nullptr;
  }
  /// The same, if nothing else needs it, and its work would not move into a loop.
  template <class... How>
  const Instruction* matchPrivate(const Value* value, How... how) const {
    const Instruction* inner = match(value, how...);
    return inner && inner->hasOneUse() && inner->block() == root_->block() ? inner : nullptr;
  }

  /// Called for each instruction that a rewrite takes apart, before anything is made.
  void consume(const Instruction* inner) { flags_ &= inner->flags(); }
  Value* make(Opcode opcode, Value* left, Value* right) {
    return builder_.createBinary(opcode, left, right, flags_);
  }
  Value* make(Builtin function, Value* argument) {
    Instruction* call = vocabulary_.createIntrinsic(builder_, function, root_->type(), {argument});
    call->addFlags(flags_);
    return call;
  }
  Value* left() const { return root_->operand(0); }
  Value* right() const { return root_->operand(1); }

  /// `(x + A) + B` becomes `x + (A + B)`, with either sign.
  Value* gatherTerms() {
    for (const Opcode opcode : {Opcode::FAdd, Opcode::FSub}) {
      const Instruction* inner = match(left(), opcode, Algebra);
      const Opcode joining = root_->is(opcode) ? Opcode::FAdd : Opcode::FSub;
      if (Constant* total = inner ? normalResult(joining, inner->operand(1), right()) : nullptr) {
        consume(inner);
        return make(opcode, inner->operand(0), total);
      }
    }
    return nullptr;
  }

  /// `(x + y) - y` and `(x - y) + y` become `x`.
  Value* cancelTerm() const {
    const bool subtracts = root_->is(Opcode::FSub);
    const Instruction* inner = match(left(), subtracts ? Opcode::FAdd : Opcode::FSub, OfCancelling);
    if (!inner) return nullptr;
    if (inner->operand(1) == right()) return inner->operand(0);
    return subtracts && inner->operand(0) == right() ? inner->operand(1) : nullptr;
  }

  /// `x * z + y * z` becomes `(x + y) * z`, and likewise for a common divisor.
  Value* factorOut(Opcode opcode) {
    const Instruction* first = matchPrivate(left(), opcode, Algebra);
    const Instruction* second = matchPrivate(right(), opcode, Algebra);
    if (!first || !second) return nullptr;
    const unsigned firstPlace = opcode == Opcode::FMul ? 0 : 1;
    for (unsigned inFirst = firstPlace; inFirst < 2; ++inFirst) {
      for (unsigned inSecond = firstPlace; inSecond < 2; ++inSecond) {
        if (first->operand(inFirst) != second->operand(inSecond)) continue;
        consume(first);
        consume(second);
        Value* sum = make(root_->opcode(), first->operand(1 - inFirst), second->operand(1 - inSecond));
        return make(opcode, sum, first->operand(inFirst));
      }
    }
    return nullptr;
  }

  Value* ofSum() {
    if (Value* result = gatherTerms()) return result;
    if (Value* result = cancelTerm()) return result;
    if (Value* result = applyHornersRule(root_)) return result;
    if (Value* result = factorOut(Opcode::FMul)) return result;
    return factorOut(Opcode::FDiv);
  }

  /// `f(x) * f(y)` becomes `f(x joining y)`.
  Value* joinArguments(Builtin function, Opcode joining) {
    const Instruction* first = matchPrivate(left(), function);
    const Instruction* second = matchPrivate(right(), function);
    if (!first || !second) return nullptr;
    consume(first);
    consume(second);
    return make(function, make(joining, first->argument(0), second->argument(0)));
  }

  Value* ofProduct() {
    if (const Instruction* inner = match(left(), Opcode::FMul, Algebra)) {
      if (Constant* factor = normalResult(Opcode::FMul, inner->operand(1), right())) {
        consume(inner);
        return make(Opcode::FMul, inner->operand(0), factor);
      }
    }
    if (const Instruction* inner = matchPrivate(left(), Opcode::FDiv, Algebra)) {
      if (Constant* dividend = normalResult(Opcode::FMul, inner->operand(0), right())) {
        consume(inner);
        return make(Opcode::FDiv, dividend, inner->operand(1));
      }
    }
    if (left() == right() && match(left(), Builtin::SqrtIntrinsic))
      return left()->as<Instruction>()->argument(0);
    if (Value* result = joinArguments(Builtin::SqrtIntrinsic, Opcode::FMul)) return result;
    if (Value* result = joinArguments(Builtin::Exp, Opcode::FAdd)) return result;
    return joinArguments(Builtin::Exp2, Opcode::FAdd);
  }

  Value* ofQuotient() {
    Value* one = makeFloat(root_->type(), 1);
    if (root_->hasFlag(flag::Reciprocal))
      if (Constant* reciprocal = normalResult(Opcode::FDiv, one, right()))
        return make(Opcode::FMul, left(), reciprocal);
    // Both 0 / 0 and an infinity over itself are NaNs.
    if (left() == right() && root_->hasFlag(flag::NoNaNs)) return one;
    if (const Instruction* inner = matchPrivate(left(), Opcode::FDiv, OfQuotients)) {
      consume(inner);
      return make(Opcode::FDiv, inner->operand(0), make(Opcode::FMul, inner->operand(1), right()));
    }
    if (const Instruction* inner = matchPrivate(right(), Opcode::FDiv, OfQuotients)) {
      consume(inner);
      return make(Opcode::FDiv, make(Opcode::FMul, left(), inner->operand(1)), inner->operand(0));
    }
    return joinArguments(Builtin::Exp, Opcode::FSub);
  }

  Value* undo(Builtin inverse) const {
    const Instruction* inner = match(root_->argument(0), inverse);
    return inner ? inner->argument(0) : nullptr;
  }

  Value* rootOfSquare() {
    const Instruction* square = match(root_->argument(0), Opcode::FMul, OfFunctions);
    if (!square || square->operand(0) != square->operand(1)) return nullptr;
    consume(square);
    return make(Builtin::FAbsIntrinsic, square->operand(0));
  }

  Value* ofFunction() {
    switch (builtinOf(root_)) {
    case Builtin::Log: return undo(Builtin::Exp);
    case Builtin::Log2: return undo(Builtin::Exp2);
    case Builtin::Exp: return undo(Builtin::Log);
    case Builtin::Exp2: return undo(Builtin::Log2);
    case Builtin::SqrtIntrinsic: return rootOfSquare();
    default: return nullptr;
    }
  }

  Instruction* root_;
  const Vocabulary& vocabulary_;
  IRBuilder builder_;
  Flags flags_;
};

} // namespace

Value* combineFastMath(Instruction* instruction, FunctionContext& context) {
  if (!instruction->hasFlag(flag::FastMath) || instruction->function()->has(Attr::StrictFp)) return nullptr;
  if (!isAnyOf(instruction->type()->kind(), TypeKind::Float, TypeKind::Double)) return nullptr;
  Value* result = Rewrite(instruction, context.vocabulary).apply();
  if (result) context.done(instruction, "{} is rewritten, as its fast-math flags allow", instruction);
  return result;
}

} // namespace miniopt
