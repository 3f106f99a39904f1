#include "ir/fold.h"

#include "ir/arithmetic.h"
#include "ir/context.h"
#include "ir/function.h"
#include "ir/restrictions.h"
#include "support/small_vector.h"

#include <algorithm>
#include <cmath>

namespace miniopt {
namespace {

// Folding into an aggregate copies it, which for a huge array would cost more than it saves.
constexpr uint64_t MostRebuiltMembers = 1024;

bool isPoison(const Constant* constant) { return constant->kind() == ValueKind::Poison; }

/// Undef may be any value at each use; zero is as good as another.
Constant* defined(Constant* constant) {
  return constant->kind() == ValueKind::Undef ? makeZero(constant->type()) : constant;
}

/// Builds an aggregate or vector from `memberAt(index)`, unless one of those is null.
template <class MemberAt>
Constant* buildMembers(Type* type, const MemberAt& memberAt) {
  if (type->isScalable() || type->memberCount() > MostRebuiltMembers) return nullptr;
  SmallVector<Constant*> members;
  for (uint64_t index = 0; index < type->memberCount(); ++index)
    if (!members.emplace_back(memberAt(index))) return nullptr;
  return makeAggregate(type, members);
}

template <class FoldLane>
Constant* foldLanes(Type* result, const Constant* left, const Constant* right, const FoldLane& foldLane) {
  return buildMembers(result, [&](uint64_t lane) {
    Constant* a = left->member(lane);
    Constant* b = right->member(lane);
    return a && b ? foldLane(a, b) : nullptr;
  });
}

template <class Real, class Bits>
Constant* foldReal(Opcode opcode, const ConstantFloat* left, const ConstantFloat* right) {
  const auto real = [](const ConstantFloat* number) {
    return std::bit_cast<Real>(static_cast<Bits>(number->bits().low64()));
  };
  return makeFloatFromBits(left->type(),
                           std::bit_cast<Bits>(evaluateBinary(opcode, real(left), real(right))));
}

/// The global that an address certainly lies inside or just past.
const Global* enclosingGlobal(const Constant* address) {
  while (const CompoundKey* step = expressionOf(address, Opcode::GetElementPtr)) {
    if ((step->flags & flag::InBounds) == 0) return nullptr;
    address = step->parts[0];
  }
  return address->as<Global>();
}

/// The linker gives it a number, which may be 0 or the address of something else.
bool isAbsoluteSymbol(const Global* global) {
  return findAttachment(global->attachments, "absolute_symbol") != nullptr;
}

/// No other global can have its address: it is not an alias, cannot be merged, and takes up room.
bool hasOwnAddress(const Constant* address) {
  const auto* global = address->as<Global>();
  if (!global || global->is<Alias>() || global->isReplaceable() || isAbsoluteSymbol(global) ||
      global->unnamedAddress == UnnamedAddress::Yes)
    return false;
  return global->is<Function>() || (global->valueType()->isSized() && global->valueType()->allocSize() != 0);
}

Constant* foldAddressCompare(Predicate predicate, const Constant* left, const Constant* right) {
  Context& context = left->context();
  if (left == right) return makeBool(context, holdsFor(predicate, outcome::Equal));
  const bool differ = (left->isZero() && isNeverNull(right)) || (right->isZero() && isNeverNull(left)) ||
                      (hasOwnAddress(left) && hasOwnAddress(right));
  return differ && isEquality(predicate) ? makeBool(context, predicate == Predicate::Ne) : nullptr;
}

/// The bits of a number, or of a vector of numbers in memory order.
std::optional<Integer> packBits(const Constant* constant) {
  if (const auto* number = constant->as<ConstantNumber>()) return number->bits();
  const Type* type = constant->type();
  const auto total = static_cast<unsigned>(type->primitiveBits());
  Integer packed(total, 0);
  for (uint64_t lane = 0; lane < type->memberCount(); ++lane) {
    const Constant* member = constant->member(lane);
    if (!member || !member->is<ConstantNumber>()) return std::nullopt;
    packed = packed |
             member->as<ConstantNumber>()->bits().zext(total).shl(lane * type->element()->primitiveBits());
  }
  return packed;
}

Constant* unpackBits(Type* type, const Integer& bits) {
  if (type->isInteger()) return makeInt(type, bits.asSigned());
  if (type->isFloat()) return makeFloatFromBits(type, bits.asUnsigned());
  return buildMembers(type, [&](uint64_t lane) {
    return unpackBits(type->element(), bits.lshr(lane * type->element()->primitiveBits()));
  });
}

Constant* foldBitCast(Constant* operand, Type* to) {
  const Type* from = operand->type();
  if (from == to) return operand;
  if (operand->kind() == ValueKind::Undef) return makeUndef(to);
  const auto isNumeric = [](const Type* type) {
    const Type* scalar = type->scalar();
    return !type->isScalable() &&
           (scalar->isInteger() || (scalar->isFloat() && !scalar->is(TypeKind::PpcFp128)));
  };
  if (!isNumeric(from) || !isNumeric(to)) return nullptr;
  if (operand->isZero()) return makeZero(to);
  if (to->primitiveBits() > Integer::MaxWidth || !(from->isVector() || operand->is<ConstantNumber>()))
    return nullptr;
  const DataLayout& layout = to->context().layout();
  if ((from->isVector() || to->isVector()) && (!layout.isKnown() || layout.isBigEndian())) return nullptr;
  const std::optional<Integer> bits = packBits(operand);
  return bits ? unpackBits(to, *bits) : nullptr;
}

Constant* foldIntCast(Opcode opcode, const Integer& value, Type* to) {
  if (opcode == Opcode::IntToPtr) return value.isZero() ? makeZero(to) : nullptr;
  const bool isSigned = opcode == Opcode::SExt || opcode == Opcode::SIToFP;
  if (to->is(TypeKind::Float)) return makeFloat(to, convertToFloat<float>(value, isSigned));
  if (to->is(TypeKind::Double)) return makeFloat(to, convertToFloat<double>(value, isSigned));
  if (!to->isInteger() || to->width() > Integer::MaxWidth) return nullptr;
  return makeInt(to->context(), isSigned ? value.sext(to->width()) : value.zext(to->width()));
}

/// `ptrtoint (inttoptr 8)`, which is how Rust spells the address of an empty vector.
Constant* foldNumberOfAddress(const Constant* address, Type* to) {
  const CompoundKey* cast = expressionOf(address, Opcode::IntToPtr);
  if (!cast || !cast->parts[0]->is<ConstantInt>() || cast->parts[0]->type() != to) return nullptr;
  const DataLayout& layout = to->context().layout();
  const unsigned space = address->type()->addressSpace();
  const bool keepsAllBits = layout.isKnown() && to->width() <= layout.pointerBits(space);
  return keepsAllBits && !layout.isNonIntegral(space) ? cast->parts[0] : nullptr;
}

Constant* foldFloatCast(Opcode opcode, double value, Type* to) {
  if (to->is(TypeKind::Float) || to->is(TypeKind::Double)) return makeFloat(to, value);
  if (!to->isInteger() || to->width() > Integer::MaxWidth) return nullptr;
  const std::optional<Integer> whole = convertToInteger(value, to->width(), opcode == Opcode::FPToSI);
  return whole ? makeInt(to->context(), *whole) : poisonFor(to);
}

Constant* foldNegation(Constant* operand) {
  Type* type = operand->type();
  if (operand->isUndefOrPoison()) return operand;
  if (type->isVector())
    return foldLanes(type, operand, operand, [](Constant* lane, Constant*) { return foldNegation(lane); });
  const auto* number = operand->as<ConstantFloat>();
  if (!number || type->is(TypeKind::PpcFp128)) return nullptr;
  return makeFloatFromBits(type, (number->bits() ^ Integer::signedMin(number->bits().width())).asUnsigned());
}

Constant* foldSelect(Constant* condition, Constant* ifTrue, Constant* ifFalse) {
  if (isPoison(condition)) return poisonFor(ifTrue->type());
  if (defined(condition)->isZero()) return ifFalse;
  if (condition->is<ConstantInt>()) return ifTrue;
  if (!condition->type()->isVector()) return nullptr;
  return buildMembers(ifTrue->type(), [&](uint64_t lane) {
    Constant* lanes[] = {condition->member(lane), ifTrue->member(lane), ifFalse->member(lane)};
    return lanes[0] && lanes[1] && lanes[2] ? foldSelect(lanes[0], lanes[1], lanes[2]) : nullptr;
  });
}

Constant* foldInsert(const Constant* whole, Constant* member, std::span<Constant* const> indices) {
  if (indices.empty()) return member;
  const Integer* position = intValue(indices[0]);
  if (!position || position->asUnsigned() >= whole->type()->memberCount()) return nullptr;
  return buildMembers(whole->type(), [&](uint64_t index) {
    Constant* old = whole->member(index);
    return old && index == position->low64() ? foldInsert(old, member, indices.subspan(1)) : old;
  });
}

Constant* foldExtract(Constant* whole, std::span<Constant* const> indices) {
  for (const Constant* index : indices) {
    if (!whole || !intValue(index) || intValue(index)->activeBits() > 64) return nullptr;
    whole = whole->member(intValue(index)->low64());
  }
  return whole;
}

Constant* foldShuffle(Type* result, const Constant* first, const Constant* second, const Constant* mask) {
  const uint64_t length = first->type()->memberCount();
  return buildMembers(result, [&](uint64_t lane) {
    const Integer* source = intValue(mask->member(lane));
    if (!source) return makeUndef(result->element());
    return source->low64() < length ? first->member(source->low64())
                                    : second->member(source->low64() - length);
  });
}

/// Freezing must give a single value, which constants with undefined parts or expressions are not.
Constant* foldFreeze(Constant* operand) {
  if (operand->isUndefOrPoison()) return operand->type()->isSized() ? makeZero(operand->type()) : nullptr;
  if (operand->kind() == ValueKind::Expression) return nullptr;
  if (operand->kind() != ValueKind::Aggregate) return operand;
  return buildMembers(operand->type(), [&](uint64_t index) { return foldFreeze(operand->member(index)); });
}

Constant* foldOverflow(Builtin builtin, Type* pair, const Integer& left, const Integer& right) {
  const auto [opcode, noWrap] = checkedOperationOf(builtin);
  const bool wraps =
      noWrap == flag::NoSignedWrap ? wrapsSigned(opcode, left, right) : wrapsUnsigned(opcode, left, right);
  Constant* const members[] = {makeInt(pair->context(), *evaluateBinary(opcode, left, right)),
                               makeBool(pair->context(), wraps)};
  return makeAggregate(pair, members);
}

Constant* foldThreeWay(Builtin builtin, Type* result, const Integer& left, const Integer& right) {
  if (left.width() != right.width()) return nullptr;
  const bool isLess = builtin == Builtin::SCmp ? left.slt(right) : left.ult(right);
  return makeInt(result, isLess ? -1 : int{left != right});
}

/// Only the functions that have one right answer, which every host gives. No argument is a NaN.
std::optional<double> evaluateExactly(Builtin builtin, std::span<const double> arguments) {
  const double first = arguments.front();
  const double last = arguments.back();
  // Where these two differ only in their signs, `minnum` may give either.
  const bool isFirstLess = first < last || (first == last && std::signbit(first));
  switch (builtin) {
  case Builtin::Floor: return std::floor(first);
  case Builtin::Ceil: return std::ceil(first);
  case Builtin::FTrunc: return std::trunc(first);
  case Builtin::Round: return std::round(first);
  case Builtin::Rint:
  case Builtin::NearbyInt: return std::nearbyint(first);
  case Builtin::CopySign: return std::copysign(first, last);
  // A double has enough digits that rounding its root to a float gives the float's own root.
  case Builtin::SqrtIntrinsic: return first < 0 ? std::nullopt : std::optional(std::sqrt(first));
  case Builtin::MinNum:
  case Builtin::Minimum: return isFirstLess ? first : last;
  case Builtin::MaxNum:
  case Builtin::Maximum: return isFirstLess ? last : first;
  default: return std::nullopt;
  }
}

Constant* foldMath(Builtin builtin, std::span<Constant* const> arguments) {
  SmallVector<double, 3> numbers;
  for (const Constant* argument : arguments)
    if (std::isnan(numbers.emplace_back(floatValue(argument).value_or(NAN)))) return nullptr;
  const std::optional<double> result = evaluateExactly(builtin, numbers);
  return result ? makeFloat(arguments[0]->type(), *result) : nullptr;
}

Constant* foldIntrinsic(Builtin builtin, Type* type, std::span<Constant* const> arguments) {
  if (builtin == Builtin::None || arguments.empty()) return nullptr;
  if (builtin == Builtin::FAbsIntrinsic && floatValue(arguments[0]))
    return arguments[0]->as<ConstantFloat>()->bits().isNegative() ? foldNegation(arguments[0]) : arguments[0];
  if (builtin == Builtin::IsConstant && arguments[0]->is<ConstantNumber>())
    return makeBool(arguments[0]->context(), true);
  if (type->isFloat()) return foldMath(builtin, arguments);
  SmallVector<Integer, 3> numbers;
  for (const Constant* argument : arguments) {
    if (!intValue(argument)) return nullptr;
    numbers.push_back(*intValue(argument));
  }
  if (reportsOverflow(builtin)) return foldOverflow(builtin, type, numbers[0], numbers[1]);
  if (isAnyOf(builtin, Builtin::SCmp, Builtin::UCmp))
    return foldThreeWay(builtin, type, numbers[0], numbers[1]);
  const std::optional<Integer> result = evaluateIntrinsic(builtin, numbers);
  return result ? makeInt(arguments[0]->context(), *result) : nullptr;
}

bool hasSubnormal(const Constant* constant) {
  if (const std::optional<double> value = floatValue(constant))
    return (constant->type()->is(TypeKind::Float) ? std::fpclassify(static_cast<float>(*value))
                                                  : std::fpclassify(*value)) == FP_SUBNORMAL;
  return constant->type()->isVector() && std::ranges::any_of(constant->parts(), hasSubnormal);
}

/// False where the function's rounding mode, exceptions or treatment of subnormals could show.
bool floatEnvironmentAllows(const Instruction* instruction, std::span<Constant* const> operands,
                            const Constant* result) {
  const Opcode opcode = instruction->opcode();
  const bool callsMath = opcode == Opcode::Call && instruction->type()->isFloat() &&
                         builtinOf(instruction) != Builtin::FAbsIntrinsic;
  const bool computes = info(opcode).shape == Shape::FloatBinary || opcode == Opcode::FCmp || callsMath ||
                        isIn(opcode, group::ConvertsFloat);
  if (!computes) return true;
  const Function* function = instruction->function();
  if (function->has(Attr::StrictFp)) return false;
  return !(hasSubnormal(result) || std::ranges::any_of(operands, hasSubnormal)) ||
         !function->mayFlushSubnormals();
}

Constant* foldOperation(const Instruction* instruction, std::span<Constant* const> operands) {
  const Opcode opcode = instruction->opcode();
  if (isBinary(opcode)) return foldBinary(opcode, operands[0], operands[1]);
  if (isCast(opcode)) return foldCast(opcode, operands[0], instruction->type());
  if (isCompare(opcode)) return foldCompare(instruction->predicate(), operands[0], operands[1]);
  switch (opcode) {
  case Opcode::FNeg: return foldNegation(operands[0]);
  case Opcode::Select: return foldSelect(operands[0], operands[1], operands[2]);
  case Opcode::Freeze: return foldFreeze(operands[0]);
  case Opcode::ExtractElement:
  case Opcode::ExtractValue: return foldExtract(operands[0], operands.subspan(1));
  case Opcode::InsertElement:
  case Opcode::InsertValue: return foldInsert(operands[0], operands[1], operands.subspan(2));
  case Opcode::ShuffleVector: return foldShuffle(instruction->type(), operands[0], operands[1], operands[2]);
  case Opcode::Call: return foldIntrinsic(builtinOf(instruction), instruction->type(), operands.subspan(1));
  default: return nullptr;
  }
}

} // namespace

bool isNeverNull(const Constant* address) {
  const Global* global = enclosingGlobal(address);
  return global && !global->is<Alias>() && global->linkage != Linkage::ExternWeak &&
         global->type()->addressSpace() == 0 && !isAbsoluteSymbol(global);
}

Constant* foldBinary(Opcode opcode, Constant* left, Constant* right) {
  Type* type = left->type();
  if (type->isVector())
    return foldLanes(type, left, right, [&](Constant* a, Constant* b) { return foldBinary(opcode, a, b); });
  if (isDivision(opcode) && (!right->is<ConstantInt>() || right->isZero())) return nullptr;
  if (isPoison(left) || isPoison(right)) return poisonFor(type);
  const auto* a = defined(left)->as<ConstantNumber>();
  const auto* b = defined(right)->as<ConstantNumber>();
  if (!a || !b) return nullptr;
  if (type->is(TypeKind::Float))
    return foldReal<float, uint32_t>(opcode, a->as<ConstantFloat>(), b->as<ConstantFloat>());
  if (type->is(TypeKind::Double))
    return foldReal<double, uint64_t>(opcode, a->as<ConstantFloat>(), b->as<ConstantFloat>());
  if (!type->isInteger() || isUndefinedDivision(opcode, a->bits(), b->bits())) return nullptr;
  const std::optional<Integer> result = evaluateBinary(opcode, a->bits(), b->bits());
  return result ? makeInt(type->context(), *result) : poisonFor(type);
}

Constant* foldCompare(Predicate predicate, Constant* left, Constant* right) {
  Context& context = left->context();
  if (left->type()->isVector())
    return foldLanes(left->type()->withScalar(context.boolType()), left, right,
                     [&](Constant* a, Constant* b) { return foldCompare(predicate, a, b); });
  if (isPoison(left) || isPoison(right)) return poisonFor(context.boolType());
  left = defined(left);
  right = defined(right);
  if (intValue(left) && intValue(right))
    return makeBool(context, evaluateCompare(predicate, *intValue(left), *intValue(right)));
  if (left->type()->isPointer()) return foldAddressCompare(predicate, left, right);
  const std::optional<double> a = floatValue(left);
  const std::optional<double> b = floatValue(right);
  return a && b ? makeBool(context, evaluateCompare(predicate, *a, *b)) : nullptr;
}

Constant* foldCast(Opcode opcode, Constant* operand, Type* to) {
  if (!hasConstants(to)) return nullptr;
  if (isPoison(operand)) return poisonFor(to);
  if (opcode == Opcode::BitCast) return foldBitCast(operand, to);
  if (opcode == Opcode::AddrSpaceCast) return nullptr;
  if (opcode == Opcode::Trunc && operand->kind() == ValueKind::Undef) return makeUndef(to);
  if (to->isVector())
    return foldLanes(to, operand, operand,
                     [&](Constant* lane, Constant*) { return foldCast(opcode, lane, to->element()); });
  operand = defined(operand);
  if (operand->isZero()) return makeZero(to);
  if (opcode == Opcode::PtrToInt) return foldNumberOfAddress(operand, to);
  if (const Integer* value = intValue(operand)) return foldIntCast(opcode, *value, to);
  const std::optional<double> value = floatValue(operand);
  return value ? foldFloatCast(opcode, *value, to) : nullptr;
}

Constant* foldInstruction(const Instruction* instruction, std::span<Constant* const> operands) {
  if (!hasConstants(instruction->type())) return nullptr;
  Constant* result = foldOperation(instruction, operands);
  return result && floatEnvironmentAllows(instruction, operands, result) ? result : nullptr;
}

Constant* foldKnowing(const Instruction* instruction, FunctionRef<Constant*(const Value*)> constantFor) {
  SmallVector<Constant*, 4> operands;
  for (Value* operand : instruction->operands())
    if (!operands.emplace_back(operand->is<Constant>() ? operand->as<Constant>() : constantFor(operand)))
      return nullptr;
  return foldInstruction(instruction, operands);
}

Constant* foldInstruction(const Instruction* instruction) {
  // Nearly always the first operand settles it.
  if (instruction->operandCount() != 0 && !instruction->operand(0)->is<Constant>()) return nullptr;
  return foldKnowing(instruction, [](const Value*) { return nullptr; });
}

} // namespace miniopt
