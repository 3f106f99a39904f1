#include "ir/type_rules.h"

#include "ir/context.h"

#include <fmt/core.h>

namespace miniopt {
namespace {

using Problem = std::optional<TypeProblem>;

std::string typeOf(const Value* value) { return toText(value->spelledType()); }

bool sameShape(const Type* a, const Type* b) {
  if (a->isVector() != b->isVector()) return false;
  return !a->isVector() || (a->memberCount() == b->memberCount() && a->isScalable() == b->isScalable());
}

/// The one cast that turns `from` into `to` by value, for a hint.
std::string_view usualCast(const Type* from, const Type* to) {
  const bool narrows = from->primitiveBits() > to->primitiveBits();
  if (from->isInteger() && to->isInteger()) return narrows ? "trunc" : "zext' or 'sext";
  if (from->isFloat() && to->isFloat()) return narrows ? "fptrunc" : "fpext";
  if (from->isInteger() && to->isFloat()) return "sitofp";
  if (from->isInteger() && to->isPointer()) return "inttoptr";
  if (from->isFloat() && to->isInteger()) return "fptosi";
  if (from->isPointer() && to->isInteger()) return "ptrtoint";
  return "";
}

bool isValidBitCast(const Type* from, const Type* to) {
  if (from->scalar()->isPointer() || to->scalar()->isPointer()) {
    const auto lanes = [](const Type* type) { return type->isVector() ? type->memberCount() : 1; };
    return from->scalar() == to->scalar() && lanes(from) == lanes(to) &&
           from->isScalable() == to->isScalable();
  }
  return from->primitiveBits() != 0 && from->primitiveBits() == to->primitiveBits() &&
         from->isScalable() == to->isScalable();
}

bool isValidCast(Opcode opcode, const Type* source, const Type* destination) {
  if (opcode == Opcode::BitCast) return isValidBitCast(source, destination);
  if (!sameShape(source, destination)) return false;
  const Type* from = source->scalar();
  const Type* to = destination->scalar();
  switch (opcode) {
  case Opcode::Trunc: return from->isInteger() && to->isInteger() && from->width() > to->width();
  case Opcode::ZExt:
  case Opcode::SExt: return from->isInteger() && to->isInteger() && from->width() < to->width();
  case Opcode::FPTrunc:
    return from->isFloat() && to->isFloat() && from->primitiveBits() > to->primitiveBits();
  case Opcode::FPExt: return from->isFloat() && to->isFloat() && from->primitiveBits() < to->primitiveBits();
  case Opcode::FPToUI:
  case Opcode::FPToSI: return from->isFloat() && to->isInteger();
  case Opcode::UIToFP:
  case Opcode::SIToFP: return from->isInteger() && to->isFloat();
  case Opcode::PtrToInt:
  case Opcode::PtrToAddr: return from->isPointer() && to->isInteger();
  case Opcode::IntToPtr: return from->isInteger() && to->isPointer();
  default: return from->isPointer() && to->isPointer() && from != to;
  }
}

Problem checkCast(Opcode opcode, const Type* result, const Value* operand) {
  if (isValidCast(opcode, operand->type(), result->bare())) return {};
  TypeProblem problem{
      fmt::format("'{}' cannot turn '{}' into '{}'", info(opcode).name, typeOf(operand), toText(result))};
  if (operand->type() == result->bare())
    problem.hint = "the two types are the same, so no cast is needed";
  else if (const std::string_view cast = usualCast(operand->type(), result); !cast.empty())
    problem.hint = fmt::format("use '{}'", cast);
  return problem;
}

std::string_view floatTwin(Opcode opcode) {
  switch (opcode) {
  case Opcode::Add: return "fadd";
  case Opcode::Sub: return "fsub";
  case Opcode::Mul: return "fmul";
  case Opcode::SDiv:
  case Opcode::UDiv: return "fdiv";
  case Opcode::SRem:
  case Opcode::URem: return "frem";
  case Opcode::ICmp: return "fcmp";
  default: return "";
  }
}

Problem checkArithmetic(Opcode opcode, std::span<Value* const> operands) {
  const std::string_view name = info(opcode).name;
  if (operands.back()->type() != operands[0]->type())
    return TypeProblem{fmt::format("the operands of '{}' differ in type: '{}' and '{}'", name,
                                   typeOf(operands[0]), typeOf(operands[1])),
                       "", 1};
  const Type* scalar = operands[0]->type()->scalar();
  const bool onIntegers = isIntBinary(opcode) || opcode == Opcode::ICmp;
  if (onIntegers ? scalar->isInteger() || (opcode == Opcode::ICmp && scalar->isPointer()) : scalar->isFloat())
    return {};

  TypeProblem problem{fmt::format("'{}' works on {}, not on '{}'", name, onIntegers ? "integers" : "floats",
                                  typeOf(operands[0]))};
  if (scalar->isPointer())
    problem.hint = "to use the value at an address, load it first; to move an address, use 'getelementptr'";
  else if (scalar->isFloat() && !floatTwin(opcode).empty())
    problem.hint = fmt::format("for floats, use '{}'", floatTwin(opcode));
  else if (scalar->isInteger())
    problem.hint = "for integers, use 'add', 'sub', 'mul', 'sdiv', 'srem' or 'icmp'";
  return problem;
}

Problem checkSelect(std::span<Value* const> operands) {
  const Type* condition = operands[0]->type();
  if (!condition->scalar()->isInteger(1) ||
      (condition->isVector() && !sameShape(condition, operands[1]->type())))
    return TypeProblem{fmt::format("the condition of 'select' must be 'i1', not '{}'", typeOf(operands[0]))};
  if (operands[1]->type() != operands[2]->type())
    return TypeProblem{fmt::format("the choices of 'select' differ in type: '{}' and '{}'",
                                   typeOf(operands[1]), typeOf(operands[2])),
                       "", 2};
  if (operands[1]->type()->is(TypeKind::Token))
    return TypeProblem{"'select' cannot choose between tokens", "", 1};
  return {};
}

bool isValidMask(const Value* operand, const Type* source) {
  const auto* mask = operand->as<Constant>();
  if (!mask || !mask->type()->isVector() || !mask->type()->element()->isInteger(32)) return false;
  if (mask->type()->isScalable() != source->isScalable()) return false;
  if (mask->isZero() || mask->isUndefOrPoison()) return true;
  if (mask->kind() != ValueKind::Aggregate || source->isScalable()) return false;
  for (const Constant* lane : mask->parts())
    if (!lane->isUndefOrPoison() && !(intValue(lane) && intValue(lane)->low64() < 2 * source->memberCount()))
      return false;
  return true;
}

Problem checkVectorOperation(Opcode opcode, std::span<Value* const> operands) {
  const Type* vector = operands[0]->type();
  if (!vector->isVector())
    return TypeProblem{fmt::format("'{}' needs a vector, not '{}'", info(opcode).name, typeOf(operands[0]))};
  if (opcode == Opcode::ShuffleVector) {
    if (operands[1]->type() != vector)
      return TypeProblem{"the two vectors of 'shufflevector' must have the same type", "", 1};
    if (!isValidMask(operands[2], vector))
      return TypeProblem{"the mask must be a constant vector of i32 lane numbers", "", 2};
    return {};
  }
  if (!operands.back()->type()->isInteger())
    return TypeProblem{"the lane number must be an integer", "", operands.size() - 1};
  if (opcode == Opcode::InsertElement && operands[1]->type() != vector->element())
    return TypeProblem{
        fmt::format("a lane of '{}' cannot hold '{}'", typeOf(operands[0]), typeOf(operands[1])), "", 1};
  return {};
}

/// One step of getelementptr into `type`; null if there is none to take.
Type* stepInto(Type* type, const Value* index, TypeProblem& problem) {
  if (type->isArray() || type->isVector()) return type->spelledMember(0);
  if (!type->isStruct()) {
    problem.message = fmt::format(
        "too many indices for getelementptr: the ones before this reach '{}', which has no elements",
        toText(type));
    problem.hint = type->isPointer()
                       ? "getelementptr does not follow pointers; load the pointer, then index it"
                       : "the first index steps over whole values of the first type written; each later one "
                         "goes inside an array or struct";
    return nullptr;
  }
  const auto* constant = index->as<Constant>();
  if (constant && constant->type()->isVector()) constant = constant->splatValue();
  const Integer* field = constant ? intValue(constant) : nullptr;
  if (!field || field->width() != 32)
    problem.message = fmt::format("a field of '{}' must be chosen with an 'i32' constant", toText(type));
  else if (field->low64() >= type->memberCount())
    problem.message = fmt::format("'{}' has no field {}; it has {}, numbered from 0", toText(type),
                                  field->signed64(), type->memberCount());
  else
    return type->spelledMember(field->low64());
  return nullptr;
}

} // namespace

Problem checkOperation(Opcode opcode, const Type* result, std::span<Value* const> operands) {
  if (isCast(opcode)) return checkCast(opcode, result, operands[0]);
  if (isBinary(opcode) || isCompare(opcode) || opcode == Opcode::FNeg)
    return checkArithmetic(opcode, operands);
  if (opcode == Opcode::Select) return checkSelect(operands);
  if (isAnyOf(opcode, Opcode::ExtractElement, Opcode::InsertElement, Opcode::ShuffleVector))
    return checkVectorOperation(opcode, operands);
  return {};
}

Type* resultTypeOf(Opcode opcode, std::span<Value* const> operands) {
  Type* first = operands[0]->spelledType();
  switch (opcode) {
  case Opcode::ICmp:
  case Opcode::FCmp: return first->withScalar(first->context().boolType());
  case Opcode::Resume: return first->context().voidType();
  case Opcode::Select: return operands[1]->spelledType();
  case Opcode::ExtractElement: return first->spelledMember(0);
  case Opcode::ShuffleVector: return operands[2]->type()->withScalar(first->spelledMember(0));
  default: return first;
  }
}

Type* indexedType(Type* source, std::span<Value* const> operands, TypeProblem* problem) {
  TypeProblem found;
  Type* type = source;
  const Type* vector = nullptr;
  for (size_t index = 0; type && index < operands.size(); ++index) {
    const Type* operand = operands[index]->type();
    found.operandIndex = index;
    if (index == 0 && !operand->scalar()->isPointer())
      found.message = fmt::format("getelementptr needs a pointer, not '{}'", typeOf(operands[0]));
    else if (index != 0 && !operand->scalar()->isInteger())
      found.message = fmt::format("an index must be an integer, not '{}'", typeOf(operands[index]));
    else if (operand->isVector() && !sameShape(operand, vector ? vector : vector = operand))
      found.message = "the vectors of one getelementptr must have the same length";
    else if (index >= 2)
      type = stepInto(type, operands[index], found);
    if (!found.message.empty()) type = nullptr;
  }
  if (!type && problem) *problem = std::move(found);
  return type;
}

Type* addressType(Type* indexed, std::span<Value* const> operands) {
  Context& context = indexed->context();
  const unsigned addressSpace = operands[0]->type()->scalar()->addressSpace();
  Type* pointer = context.dialect.typedPointers ? context.typedPointer(indexed, addressSpace)
                                                : context.pointerType(addressSpace);
  for (const Value* operand : operands)
    if (operand->type()->isVector()) return operand->type()->withScalar(pointer);
  return pointer;
}

} // namespace miniopt
