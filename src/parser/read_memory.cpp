#include "ir/type_rules.h"
#include "parser/body_reader.h"
#include "parser/typed_mistakes.h"

#include <algorithm>

namespace miniopt {
namespace {

int operandCountOfAccess(Opcode opcode) {
  switch (opcode) {
  case Opcode::Fence: return 0;
  case Opcode::Load: return 1;
  case Opcode::CmpXchg: return 3;
  default: return 2;
  }
}

} // namespace

Instruction* BodyReader::readAlloca() {
  Type* type = readValueType();
  uint64_t alignment = 0;
  unsigned addressSpace = 0;
  while (acceptOperandComma()) {
    if (acceptWord("align"))
      alignment = readAlignment();
    else if (token_.isWord("addrspace"))
      addressSpace = readAddressSpace();
    else if (operands_.empty())
      addOperand();
    else
      throw unexpected("'align'");
  }
  if (!operands_.empty() && operands_[0] == makeInt(context_.intType(32), 1)) operands_.clear();
  if (!type->isData()) throw errorAt(start_, "an alloca cannot hold '{}'", toText(type));
  Instruction* slot = create(Opcode::Alloca, pointerTo(type, addressSpace));
  slot->setSourceType(type);
  slot->setAlignment(alignment);
  return slot;
}

/// The type, and the comma, that start a load or getelementptr.
Type* BodyReader::readLeadingType(Opcode opcode) {
  Type* type = readValueType();
  if (accept(',')) return type;
  if (!type->isPointer()) throw unexpected("','");
  const std::string pointee = type->spelledPointee() ? toText(type->spelledPointee()) : "i32";
  throw unexpected("','").hint("since LLVM 3.7 the type pointed to comes first: '{} {}, {} ...'",
                               info(opcode).name, pointee, toText(type));
}

void BodyReader::checkAccess(unsigned addressIndex, const Type* accessed) {
  const Value* address = operands_[addressIndex];
  if (isTypedIndexing(address) && address->spelledType()->spelledPointee()->bare() != accessed->bare())
    checkIndexing(address, accessed, operandOffsets_[addressIndex]);
}

Ordering BodyReader::readOrdering() {
  const auto* name = std::ranges::find(OrderingNames, token_.text);
  if (!token_.is(TokenKind::Word) || name == std::end(OrderingNames))
    throw unexpected("an ordering, such as 'seq_cst'");
  advance();
  return static_cast<Ordering>(name - OrderingNames);
}

/// load, store, fence, cmpxchg and atomicrmw.
Instruction* BodyReader::readAccess(Opcode opcode, Flags flags) {
  Atomicity atomicity;
  if (opcode == Opcode::AtomicRmw) {
    const unsigned version = token_.is(TokenKind::Word) ? versionNeededForAtomic(token_.text) : 0;
    if (version == 0) throw unexpected("an atomic operation, such as 'add'");
    needs(version);
    atomicity.operation = token_.text;
    advance();
  }
  Type* result = opcode == Opcode::Load ? readLeadingType(opcode) : context_.voidType();
  const int operandCount = operandCountOfAccess(opcode);
  for (int index = 0; index < operandCount; ++index) {
    if (index != 0) expect(',');
    addOperand();
  }
  if (opcode == Opcode::Load) checkAccess(0, result);
  if (opcode == Opcode::Store) checkAccess(1, operands_[0]->spelledType());
  if (opcode == Opcode::AtomicRmw) result = operands_[1]->spelledType();
  if (opcode == Opcode::CmpXchg)
    result = context_.structType(std::array{operands_[1]->spelledType(), context_.boolType()});

  if ((flags & flag::Atomic) != 0 || isAnyOf(opcode, Opcode::Fence, Opcode::CmpXchg, Opcode::AtomicRmw)) {
    if (acceptWord("syncscope")) {
      expect('(');
      atomicity.scope = readString("a scope's name in quotes");
      expect(')');
    }
    atomicity.ordering = readOrdering();
    if (opcode == Opcode::CmpXchg) atomicity.onFailure = readOrdering();
    atomicity_ = atomicity;
  }
  return create(opcode, result);
}

Instruction* BodyReader::readGetElementPtr() {
  Type* source = readLeadingType(Opcode::GetElementPtr);
  do addOperand();
  while (acceptOperandComma());
  checkAccess(0, source);
  TypeProblem problem;
  Type* indexed = indexedType(source, operands_, &problem);
  if (!indexed)
    throw errorAt(operandOffsets_[problem.operandIndex], "{}", problem.message).hint("{}", problem.hint);
  if (!indexed->isData()) throw errorAt(start_, "getelementptr cannot step over '{}'", toText(indexed));
  Instruction* gep = create(Opcode::GetElementPtr, addressType(indexed, operands_));
  gep->setSourceType(source);
  return gep;
}

} // namespace miniopt
