// Constants, and the instructions that only compute.
#include "prove/symbolic/encoder.h"

#include "printer/printer.h"
#include "prove/symbolic/floats.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

/// A `getelementptr`, one index at a time.
class AddressSum {
public:
  /// `base` and `size` are those of the object.
  AddressSum(Flags flags, Term address, Term base, Term size)
      : isInBounds_((flags & flag::InBounds) != 0),
        isSigned_(isInBounds_ || (flags & flag::NoUnsignedSignedWrap) != 0),
        isUnsigned_((flags & flag::NoUnsignedWrap) != 0), base_(base), size_(size), total_(like(address, 0)),
        result_(address), leavesObject_(isOutside(address)), hasNonZeroIndex_(address->terms->truth(false)) {}

  void addIndex(Term index, uint64_t scale) {
    const Term wide = signExtend(index, total_->width);
    if (index->width > wide->width && isSigned_)
      result_.poisonIf(!equal(signExtend(wide, index->width), index));
    if (index->width > wide->width && isUnsigned_)
      result_.poisonIf(!equal(zeroExtend(wide, index->width), index));
    if (scale > 1) {
      const Term step = like(wide, scale);
      const Term smallest = signBitLike(wide);
      const Term isTooSmall = signedLess(wide, smt::arithmetic(Opcode::SDiv, smallest, step));
      const Term isTooLarge = signedLess(smt::arithmetic(Opcode::SDiv, ~smallest, step), wide);
      if (isSigned_) result_.poisonIf(isTooSmall || isTooLarge);
      if (isUnsigned_)
        result_.poisonIf(unsignedLess(smt::arithmetic(Opcode::UDiv, like(wide, -1), step), wide));
    }
    add(index, wide * like(wide, scale));
  }

  void add(Term index, Term offset) {
    hasNonZeroIndex_ = hasNonZeroIndex_ || !equal(index, 0);
    if (offset->isZero()) return;
    const Term before = result_.bits;
    result_.bits = before + offset;
    if (isUnsigned_) result_.poisonIf(unsignedLess(result_.bits, before));
    // Within one object nothing can wrap.
    if (isSigned_ && !isInBounds_) {
      result_.poisonIf(!equal(unsignedLess(result_.bits, before), isNegative(offset)));
      result_.poisonIf(wraps(Opcode::Add, total_, offset, true));
    }
    total_ = total_ + offset;
    leavesObject_ = leavesObject_ || isOutside(result_.bits);
  }

  Computed finish() { return isInBounds_ ? result_.poisonIf(hasNonZeroIndex_ && leavesObject_) : result_; }

private:
  Term isOutside(Term address) const { return unsignedLess(size_, address - base_); }

  bool isInBounds_;
  bool isSigned_;
  bool isUnsigned_;
  Term base_;
  Term size_;
  Term total_;
  Computed result_;
  Term leavesObject_;
  Term hasNonZeroIndex_;
};

/// Operands that may change places are put in one order, so that both versions get the same term.
bool isOutOfOrder(std::span<const Scalar> operands) { return operands[1].bits->id < operands[0].bits->id; }

Term wideNumber(std::string_view decimal, unsigned width, smt::Terms& terms) {
  const bool isNegative = decimal.starts_with('-');
  const Term magnitude =
      terms.formula(fmt::format("(_ bv{} {})", decimal.substr(isNegative ? 1 : 0), width), width, {});
  return isNegative ? like(magnitude, 0) - magnitude : magnitude;
}

} // namespace

unsigned Encoder::widthOf(const Type* scalar) const {
  if (!scalar->isPointer()) return scalar->primitiveBits();
  if (scalar->addressSpace() != 0) throw Unsupported{"another address space"};
  return objects_.pointerBits();
}

Row Encoder::valueOf(const Value* value) {
  return value->is<Constant>() ? encodeConstant(value->as<Constant>()) : active_->values[value];
}

Row Encoder::undefOf(const Type* type) {
  Row row;
  for (const Member& member : scalarsOf(type)) row.push_back(values_.undef(widthOf(member.type)));
  return row;
}

/// With `isOld`, a pointer in it cannot point to a local.
Row Encoder::unknownOf(const std::string& name, const Type* type, std::span<const Term> operands,
                       bool isOld) {
  Row row;
  for (const Member& member : scalarsOf(type)) {
    const std::string part = fmt::format("{}.{}", name, row.size());
    Scalar& scalar = row.emplace_back(values_.unknown(part, widthOf(member.type), operands));
    if (!member.type->isPointer()) continue;
    const std::string object = "object of " + part;
    scalar.object =
        isOld ? objects_.olderObject(object, operands) : terms_.apply(object, ObjectBits, operands);
    scalar.via = histories_.unknownVia(part, operands, terms_);
    const Term isNull = equal(values_.settle(scalar).bits, 0);
    objects_.assume(implies(isNull, equal(scalar.object, objects_.nullPointer().object)));
  }
  return row;
}

Scalar Encoder::encodeScalarConstant(const Constant* constant) {
  const unsigned width = widthOf(constant->type());
  if (const auto* number = constant->as<ConstantNumber>()) return plain(terms_.number(number->bits()));
  if (constant->isZero())
    return constant->type()->isPointer() ? objects_.nullPointer() : plain(terms_.number(width, 0));
  if (constant->kind() == ValueKind::Undef) return values_.undef(width);
  if (constant->kind() == ValueKind::Poison) return poison(terms_, width);
  if (const auto* global = constant->as<Global>()) return objects_.pointerTo(objects_.of(global));
  if (const CompoundKey* wide = keyOf(constant, ValueKind::WideInt))
    return plain(wideNumber(wide->text, width, terms_));
  throw Unsupported{fmt::format("the constant {}", dumpOperand(constant))};
}

Row Encoder::encodeConstant(const Constant* constant) {
  if (const CompoundKey* key = keyOf(constant, ValueKind::Expression)) {
    if (side_ == Side::Changed && (key->inRangePart != 0 || !key->text.empty()))
      throw Unsupported{"'inrange'"};
    return encodeExpression({.opcode = key->opcode,
                             .type = constant->type(),
                             .operands = {key->parts.begin(), key->parts.end()},
                             .flags = key->flags,
                             .predicate = key->predicate,
                             .sourceType = key->sourceType ? key->sourceType->bare() : nullptr});
  }
  const Type* type = constant->type();
  const size_t scalars = scalarsOf(type).size();
  if (!type->isAggregate() && !type->isVector()) return {encodeScalarConstant(constant)};
  Row row;
  for (uint64_t index = 0; row.size() < scalars; ++index) {
    if (!constant->member(index)) throw Unsupported{fmt::format("the constant {}", dumpOperand(constant))};
    const Row member = encodeConstant(constant->member(index));
    row.insert(row.end(), member.begin(), member.end());
  }
  return row;
}

Scalar Encoder::compute(std::span<const Scalar> operands, Values::Operation operation) {
  const Values::Result result = values_.compute(operands, operation);
  undefinedIf(result.isUndefined);
  return result.value;
}

Scalar Encoder::poisonWhere(const Scalar& value, FunctionRef<Term(Term)> test) {
  Scalar result = compute(
      {&value, 1}, [&](std::span<const Term> bits) { return Computed(bits[0]).poisonIf(test(bits[0])); });
  result.object = value.object;
  result.via = value.via;
  return result;
}

void Encoder::requireUsualFloatMode() const {
  const Function& function = active_ ? active_->frame.function() : function_;
  if (function.has(Attr::StrictFp) || function.mayFlushSubnormals())
    throw Unsupported{"another floating-point mode"};
}

/// Without a name, it applies only the flags, as for a phi or a select.
Scalar Encoder::computeFloat(std::string_view name, const Expression& expression,
                             std::span<const Scalar> operands) {
  requireUsualFloatMode();
  Flags flags = expression.flags;
  if (side_ == Side::Original && setting_.isExact) flags &= ~InexactFlags;
  const Type* result = expression.type->scalar();
  if (name.empty()) {
    if (!result->isFloat()) throw Unsupported{"fast-math flags on an aggregate"};
    // Of the inexact flags only this one means anything here.
    const FloatOperation keepSign{"copysign", result, result, flags & (~InexactFlags | flag::NoSignedZeros)};
    if ((keepSign.flags & flag::NoSignedZeros) == 0)
      return poisonWhere(operands[0], [&](Term bits) { return breaksFloatFlags(flags, result, bits); });
    return compute(operands, [&](std::span<const Term> bits) {
      return encodeFloat(keepSign, std::array{bits[0], bits[0]}, values_);
    });
  }
  const FloatOperation operation{name, result, expression.operands[0]->type()->scalar(), flags,
                                 expression.predicate};
  return compute(operands, [&](std::span<const Term> bits) { return encodeFloat(operation, bits, values_); });
}

Scalar Encoder::encodeArithmetic(const Expression& expression, std::span<const Scalar> operands) {
  const Opcode opcode = expression.opcode;
  if (isDivision(opcode)) {
    const Scalar divisor = values_.use(operands[1]);
    const Term isDividendPoison = values_.use(operands[0]).isPoison;
    undefinedIf(dividesPoison(opcode, isDividendPoison, divisor.bits, divisor.isPoison));
    // Under `Shades`, the divisor's set may hold -1 although its bits are others.
    if (isAnyOf(opcode, Opcode::SDiv, Opcode::SRem)) {
      const Term holdsMinusOne = terms_.apply("holds -1", smt::Truth, {divisor.bits, divisor.shade});
      undefinedIf(isDividendPoison && !equal(divisor.shade, 0) && holdsMinusOne);
    }
  }
  std::array ordered{operands[0], operands[1]};
  if (isCommutative(opcode) && isOutOfOrder(operands)) std::swap(ordered[0], ordered[1]);
  return compute(ordered, [&](std::span<const Term> bits) {
    return encodeIntegerBinary(opcode, expression.flags, bits[0], bits[1]);
  });
}

Scalar Encoder::encodeComparison(const Expression& expression, std::span<const Scalar> operands) {
  if (expression.operands[0]->type()->scalar()->isPointer()) {
    objects_.noteAddressesAreSeen();
    const bool involvesNull = operands[0].bits->isZero() || operands[1].bits->isZero();
    if (!involvesNull && operands[0].object != operands[1].object)
      for (const Scalar& pointer : operands) exposeAddress(pointer);
  }
  // To compare a pointer with one that has another base captures its address.
  if (hasNewPromises_)
    unconfirmedIf(!equal(operands[0].via, operands[1].via) &&
                  (isUncapturable(operands[0]) || isUncapturable(operands[1])));
  std::array ordered{operands[0], operands[1]};
  Predicate predicate = expression.predicate;
  if (isOutOfOrder(operands)) {
    std::swap(ordered[0], ordered[1]);
    predicate = swapped(predicate);
  }
  return compute(ordered, [&](std::span<const Term> bits) {
    return encodeIntegerCompare(predicate, expression.flags, bits[0], bits[1]);
  });
}

Scalar Encoder::encodeConversion(const Expression& expression, const Scalar& operand) {
  const Opcode opcode = expression.opcode;
  if (opcode == Opcode::AddrSpaceCast) throw Unsupported{"another address space"};
  const unsigned width = widthOf(expression.type->scalar());
  Scalar result = compute({&operand, 1}, [&](std::span<const Term> bits) {
    return encodeIntegerCast(opcode, expression.flags, bits[0], width);
  });
  if (isAnyOf(opcode, Opcode::PtrToInt, Opcode::PtrToAddr, Opcode::IntToPtr)) objects_.noteAddressesAreSeen();
  if (isAnyOf(opcode, Opcode::PtrToInt, Opcode::PtrToAddr)) {
    checkCopyOf(operand);
    exposeAddress(operand);
  }
  if (opcode == Opcode::PtrToInt) letEscape(operand);
  if (opcode == Opcode::IntToPtr) {
    result.object = objects_.objectAt(result.bits);
    result.via = histories_.unknownVia("address", {&result.bits, 1}, terms_);
  }
  return result;
}

Scalar Encoder::encodeAddress(const Expression& gep, std::span<const Scalar> operands) {
  const Scalar& pointer = operands[0];
  // The object would be picked apart from the address.
  doubtIf(terms_.truth((pointer.object->marks & mark::AnyPick) != 0));
  SmallVector<Scalar> all(operands.begin(), operands.end());
  all.push_back(plain(objects_.baseOf(pointer.object)));
  all.push_back(plain(objects_.sizeOf(pointer.object)));
  if (gep.sourceType->isScalable()) throw Unsupported{"a scalable vector"};

  Scalar result = compute(all, [&](std::span<const Term> bits) {
    AddressSum sum(gep.flags, bits[0], bits[operands.size()], bits[operands.size() + 1]);
    const Type* type = gep.sourceType;
    for (size_t position = 1; position < operands.size(); ++position) {
      if (position > 1 && type->isStruct()) {
        const uint64_t field = bits[position]->value.low64();
        sum.add(bits[position], like(bits[0], type->memberOffset(field)));
        type = type->member(field);
        continue;
      }
      if (position > 1) type = type->element();
      sum.addIndex(bits[position], type->allocSize());
    }
    return sum.finish();
  });
  result.object = pointer.object;
  result.via = pointer.via;
  return result;
}

Scalar Encoder::encodeLane(const Expression& expression, std::span<const Scalar> operands) {
  const Opcode opcode = expression.opcode;
  if (isIntBinary(opcode)) return encodeArithmetic(expression, operands);
  const bool isOnFloats =
      isBinary(opcode) || isAnyOf(opcode, Opcode::FNeg, Opcode::FCmp) || isIn(opcode, group::ConvertsFloat);
  if (isOnFloats) return computeFloat(info(opcode).name, expression, operands);
  if (isCast(opcode)) return encodeConversion(expression, operands[0]);
  switch (opcode) {
  case Opcode::ICmp: return encodeComparison(expression, operands);
  case Opcode::Select: {
    const Scalar chosen = values_.select(operands[0], operands[1], operands[2]);
    return expression.flags == 0 ? chosen : computeFloat("", expression, {&chosen, 1});
  }
  case Opcode::Freeze: return values_.freeze(operands[0], innermostLoop_);
  case Opcode::GetElementPtr: return encodeAddress(expression, operands);
  default: throw Unsupported{fmt::format("the instruction '{}'", info(opcode).name)};
  }
}

Row Encoder::encodeExpression(const Expression& expression) {
  switch (expression.opcode) {
  case Opcode::BitCast: return regroup(valueOf(expression.operands[0]), expression.type);
  case Opcode::ExtractElement:
  case Opcode::InsertElement: return accessLane(expression);
  case Opcode::ShuffleVector: return shuffle(expression);
  case Opcode::ExtractValue:
  case Opcode::InsertValue: return accessMember(expression);
  default: break;
  }
  if (isExceptionPad(expression.opcode) || expression.opcode == Opcode::VaArg)
    throw Unsupported{fmt::format("the instruction '{}'", info(expression.opcode).name)};
  SmallVector<Row, 3> operands;
  for (const Value* operand : expression.operands) operands.push_back(valueOf(operand));
  const size_t lanes = scalarsOf(expression.type).size();
  // A condition that is undef would be picked anew for each lane.
  if (expression.opcode == Opcode::Select && lanes > operands[0].size()) {
    if (side_ == Side::Original) operands[0][0] = values_.settle(operands[0][0]);
    doubtIf(values_.varies(operands[0][0]));
  }
  Row result;
  for (size_t lane = 0; lane < lanes; ++lane) {
    SmallVector<Scalar, 3> scalars;
    for (const Row& operand : operands) scalars.push_back(operand[operand.size() == 1 ? 0 : lane]);
    result.push_back(encodeLane(expression, scalars));
  }
  return result;
}

} // namespace miniopt::prove
