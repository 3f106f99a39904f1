#include "analysis/verifier/checks.h"
#include "ir/names.h"
#include "ir/type_rules.h"
#include "printer/printer.h"
#include "support/hash_map.h"
#include "support/small_vector.h"
#include "support/text.h"

namespace miniopt {
namespace {

std::string typeOf(const Value* value) {
  return toText(value->context().dialect.typedPointers ? value->spelledType() : value->type());
}

template <class... Arguments>
Diagnostic errorIn(const Instruction* instruction, const Value* operand,
                   fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  Diagnostic error =
      errorAt(offsetOfMention(instruction, operand), text, std::forward<Arguments>(arguments)...);
  if (const auto* local = operand->as<LocalValue>())
    error.note(local->offset(), "'{}' is defined here", nameOf(local));
  return error;
}

void checkReturn(const Instruction* instruction) {
  const Function* function = instruction->function();
  const Value* value = instruction->operandCount() == 0 ? nullptr : instruction->operand(0);
  if (value ? value->type() == function->resultType() : function->resultType()->isVoid()) return;
  const std::string promised = toText(function->spelledValueType()->spelledResult());
  Diagnostic error = errorAt(instruction->offset(), "this returns '{}', but '{}' is defined to return '{}'",
                             value ? typeOf(value) : "void", nameOf(function), promised);
  error.note(function->offset, "the function is defined here");
  if (value && value->is(Opcode::Alloca))
    throw error.hint("'{}' is the address of a variable; load its value first", nameOf(value));
  throw function->resultType()->isVoid() ? error.hint("write 'ret void'") : error;
}

void checkSwitch(const Instruction* instruction) {
  const Value* value = instruction->condition();
  if (!value->type()->isInteger())
    throw errorIn(instruction, value, "a switch needs an integer, not '{}'", typeOf(value));
  HashSet<const Constant*> seen;
  for (unsigned index = 0; index < instruction->caseCount(); ++index) {
    const Constant* label = instruction->caseValue(index);
    if (label->type() != value->type() || (!label->is<ConstantInt>() && label->kind() != ValueKind::WideInt))
      throw errorIn(instruction, label, "each case of this switch must be a number of type '{}'",
                    typeOf(value));
    if (!seen.insert(label).second)
      throw errorIn(instruction, label, "this switch has two cases for {}", dumpOperand(label));
  }
}

void checkAddress(const Instruction* instruction) {
  const Value* address = instruction->address();
  if (address->type()->isPointer()) return;
  Diagnostic error = errorIn(instruction, address, "'{}' needs an address, and this is '{}'",
                             info(instruction->opcode()).name, typeOf(address));
  throw instruction->is(Opcode::Store) && instruction->storedValue()->type()->isPointer()
      ? error.hint("the value comes first, and then the address")
      : error;
}

void checkSized(const Instruction* instruction, const Type* type) {
  if (!type->isSized())
    throw errorAt(instruction->offset(), "'{}' needs a type with a size, and '{}' has none",
                  info(instruction->opcode()).name, toText(type));
}

void checkAtomic(const Instruction* instruction) {
  using enum Ordering;
  const auto [ordering, onFailure, operation, scope] = instruction->atomicity();
  const Opcode opcode = instruction->opcode();
  const bool isAccess = opcode == Opcode::Load || opcode == Opcode::Store;
  bool fits = opcode == Opcode::Fence ? ordering >= Acquire : ordering >= Monotonic;
  if (isAccess) fits = ordering != AcquireRelease && ordering != (opcode == Opcode::Load ? Release : Acquire);
  if (opcode == Opcode::CmpXchg)
    fits &= onFailure == Monotonic || onFailure == Acquire || onFailure == Sequential;
  if (!fits) throw errorAt(instruction->offset(), "'{}' cannot have this ordering", info(opcode).name);
  if (opcode == Opcode::Fence) return;

  checkAddress(instruction);
  if (isAccess && instruction->alignment() == 0)
    throw errorAt(instruction->offset(), "an atomic '{}' needs an 'align'", info(opcode).name);
  const Type* type = isAccess ? instruction->accessType() : instruction->operand(1)->type();
  const bool suitsOperation = operation.empty() || operation == "xchg" ||
                              (operation.starts_with('f') ? type->scalar()->isFloat() : type->isInteger());
  const bool hasWholeBytes = type->scalar()->isPointer() ||
                             (type->primitiveBits() >= 8 && std::has_single_bit(type->primitiveBits()));
  if (!suitsOperation || !hasWholeBytes ||
      (opcode == Opcode::CmpXchg && type != instruction->operand(2)->type()))
    throw errorAt(instruction->offset(), "this atomic operation cannot work on '{}'", toText(type));
}

void checkCall(const Instruction* call) {
  const Type* type = call->signature().type;
  const auto* callee = call->callee()->as<Function>();
  const SourceOffset declaration = callee ? callee->offset : NoOffset;
  if (!call->callee()->type()->isPointer())
    throw errorIn(call, call->callee(), "only a pointer can be called");
  if (call->type() != type->result())
    throw errorAt(call->offset(), "this call's result does not have the callee's type");
  if (type->isVariadic() ? call->argumentCount() < type->parameterCount()
                         : call->argumentCount() != type->parameterCount())
    throw errorAt(call->offset(), "this call has {}, but its type '{}' takes {}",
                  countOf(call->argumentCount(), "argument"), toText(type), type->parameterCount())
        .note(declaration, "the function is declared here");
  checkValueAttributes(call->signature().result, call->type(), call->offset());
  for (unsigned index = 0; index < call->argumentCount(); ++index) {
    const Value* argument = call->argument(index);
    if (index < type->parameterCount() && argument->type() != type->parameter(index))
      throw errorIn(call, argument, "argument {} is '{}', but the call's type takes '{}'", index + 1,
                    typeOf(argument), toText(type->spelledParameters()[index]));
    checkValueAttributes(call->signature().parameters[index], argument->type(), call->offset());
    if (callee && callee->isIntrinsic() && call->argumentHas(index, Attr::ImmArg) &&
        !argument->is<Constant>())
      throw errorIn(call, argument, "argument {} of '{}' must be a constant", index + 1, nameOf(callee));
  }
  if (callee && callee->isIntrinsic() && !call->directCallee())
    throw errorAt(call->offset(), "'{}' is called as '{}', but its type is '{}'", nameOf(callee),
                  toText(type), toText(callee->spelledValueType()))
        .note(declaration, "it is declared here");
  if (call->hasFlag(flag::MustTail) && !call->next()->is(Opcode::Ret) && !call->next()->is(Opcode::BitCast))
    throw errorAt(call->offset(), "a 'musttail' call must be followed by 'ret'");
}

const Type* memberType(const Instruction* instruction, unsigned firstIndex) {
  const Type* type = instruction->operand(0)->type();
  for (const Value* index : instruction->operands(firstIndex))
    type = type && type->isAggregate() && intValue(index) && intValue(index)->low64() < type->memberCount()
               ? type->member(intValue(index)->low64())
               : nullptr;
  return type;
}

/// The rules that the parser applies too, as it works out each result's type.
void checkResultType(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  const Shape shape = info(opcode).shape;
  if (shape == Shape::Call ||
      (shape == Shape::Special && opcode != Opcode::GetElementPtr && opcode != Opcode::ExtractValue))
    return;
  const SmallVector<Value*, 4> operands(instruction->operands().begin(), instruction->operands().end());
  const Type* expected = instruction->type();
  if (const auto problem = checkOperation(opcode, instruction->type(), operands))
    throw errorAt(instruction->offset(), "{}", problem->message);
  if (opcode == Opcode::GetElementPtr) {
    TypeProblem problem;
    if (!indexedType(instruction->sourceType(), operands, &problem))
      throw errorAt(instruction->offset(), "{}", problem.message);
    if (expected->scalar() != operands[0]->type()->scalar()) expected = nullptr;
  } else if (opcode == Opcode::ExtractValue) {
    expected = memberType(instruction, 1);
  } else if (shape != Shape::Cast) {
    expected = resultTypeOf(opcode, operands)->bare();
  }
  if (expected != instruction->type())
    throw errorAt(instruction->offset(), "the result of '{}' has the wrong type", info(opcode).name);
}

void checkFlags(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if ((instruction->flags() & (flag::Tail - 1) & ~info(opcode).allowedFlags) != 0)
    throw errorAt(instruction->offset(), "'{}' has a flag that it cannot have", info(opcode).name);
  const Type* type = instruction->type();
  while (type->isAggregate() && type->memberCount() != 0) type = type->member(0);
  if (instruction->hasFlag(flag::FastMath) && opcode != Opcode::FCmp && !type->scalar()->isFloat())
    throw errorAt(instruction->offset(), "fast-math flags need a floating-point result");
}

void checkPhiTypes(const Instruction* phi) {
  if (!phi->type()->isData()) throw errorAt(phi->offset(), "a phi cannot have type '{}'", typeOf(phi));
  for (const Value* value : phi->operands())
    if (value->type() != phi->type())
      throw errorIn(phi, value, "this phi of '{}' has an entry of type '{}'", typeOf(phi), typeOf(value));
}

} // namespace

SourceOffset offsetOfMention(const Instruction* instruction, const Value* value) {
  if (instruction->offset() == NoOffset) return NoOffset;
  const std::string_view rest =
      instruction->function()->module().source().text().substr(instruction->offset());
  const std::string_view line = rest.substr(0, rest.find_first_of(";\r\n"));
  const std::string text = dumpOperand(value);
  const auto inName = [&](size_t at) {
    return at < line.size() &&
           (isLetter(line[at]) || isDigit(line[at]) || contains("._$-%@", line.substr(at, 1)));
  };
  for (size_t at = line.find(text, 1); at != std::string_view::npos; at = line.find(text, at + 1))
    if (!inName(at - 1) && !inName(at + text.size())) return instruction->offset() + at;
  return instruction->offset();
}

void checkValueAttributes(AttributeSet attributes, const Type* type, SourceOffset offset) {
  for (const Attribute& attribute : attributes.items()) {
    const AttributeInfo& row = info(attribute.kind);
    const bool fits = ((row.usage & AttributeInfo::OnPointer) == 0 || type->scalar()->isPointer()) &&
                      ((row.usage & AttributeInfo::OnInteger) == 0 || type->scalar()->isInteger()) &&
                      (attribute.kind != Attr::NoUndef || !type->isVoid());
    if (!fits) throw errorAt(offset, "'{}' does not apply to '{}'", row.name, toText(type));
    const bool needsSize = attribute.kind != Attr::ElementType && attribute.kind != Attr::StructRet;
    if (attribute.type && needsSize && !attribute.type->isSized())
      throw errorAt(offset, "'{}' needs a type with a size, and '{}' has none", row.name,
                    toText(attribute.type));
  }
}

void checkInstruction(const Instruction* instruction, Scrutiny scrutiny) {
  if (scrutiny == Scrutiny::Changed) checkResultType(instruction);
  if (instruction->flags() != 0) checkFlags(instruction);
  switch (instruction->opcode()) {
  case Opcode::Ret: return checkReturn(instruction);
  case Opcode::Switch: return checkSwitch(instruction);
  case Opcode::CondBr:
    if (const Value* condition = instruction->condition(); !condition->type()->isInteger(1))
      throw errorIn(instruction, condition, "a branch needs an 'i1' condition, not '{}'", typeOf(condition))
          .hint("compare it first: 'icmp ne {} {}, 0'", typeOf(condition), dumpOperand(condition));
    return;
  case Opcode::IndirectBr:
  case Opcode::VaArg: return checkAddress(instruction);
  case Opcode::Load:
  case Opcode::Store:
    checkAddress(instruction);
    checkSized(instruction, instruction->accessType());
    if (!instruction->hasFlag(flag::Atomic)) return;
    [[fallthrough]];
  case Opcode::Fence:
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw: return checkAtomic(instruction);
  case Opcode::Alloca:
    if (instruction->operandCount() != 0 && !instruction->operand(0)->type()->isInteger())
      throw errorIn(instruction, instruction->operand(0), "the number of elements must be an integer");
    [[fallthrough]];
  case Opcode::GetElementPtr: return checkSized(instruction, instruction->sourceType());
  case Opcode::Phi: return checkPhiTypes(instruction);
  case Opcode::InsertValue:
    if (memberType(instruction, 2) != instruction->operand(1)->type())
      throw errorIn(instruction, instruction->operand(1), "that member of '{}' cannot hold '{}'",
                    typeOf(instruction), typeOf(instruction->operand(1)));
    return;
  default:
    if (instruction->isCall())
      checkCall(instruction);
    else if (instruction->type()->is(TypeKind::Metadata) || instruction->type()->is(TypeKind::Label))
      throw errorAt(instruction->offset(), "no instruction can give '{}'", typeOf(instruction));
  }
}

} // namespace miniopt
