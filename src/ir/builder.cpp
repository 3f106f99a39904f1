#include "ir/builder.h"

#include "ir/context.h"
#include "ir/fold.h"
#include "ir/type_rules.h"
#include "support/check.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {

void IRBuilder::setInsertPoint(Block* block) {
  block_ = block;
  before_ = nullptr;
}

void IRBuilder::setInsertPoint(Instruction* before) {
  block_ = before->block();
  before_ = before;
  setOrigin(before);
}

void IRBuilder::setOrigin(const Instruction* origin) {
  location_ = origin->location();
  offset_ = origin->offset();
}

Instruction* IRBuilder::insert(Instruction* instruction) {
  if (!instruction->location()) instruction->setLocation(location_);
  if (instruction->offset() == NoOffset) instruction->setOffset(offset_);
  if (before_)
    instruction->moveBefore(before_);
  else
    instruction->moveToEnd(block_);
  return instruction;
}

Instruction* IRBuilder::create(Opcode opcode, Type* type, std::initializer_list<Value*> operands,
                               Flags flags) {
  MINIOPT_CHECK(std::ranges::count(operands, nullptr) == 0);
  Instruction* instruction = function()->createInstruction(opcode, type, {operands.begin(), operands.size()});
  instruction->addFlags(flags);
  return insert(instruction);
}

Instruction* IRBuilder::createAlloca(Type* type, uint64_t alignment) {
  Type* pointer = context().typedPointer(type, context().layout().allocaAddressSpace());
  Instruction* slot = create(Opcode::Alloca, pointer, {});
  slot->setSourceType(type);
  slot->setAlignment(alignment);
  slot->setLocation(nullptr);
  return slot;
}

Instruction* IRBuilder::createLoad(Type* type, Value* address, uint64_t alignment) {
  Instruction* load = create(Opcode::Load, type, {address});
  load->setAlignment(alignment);
  return load;
}

Instruction* IRBuilder::createStore(Value* value, Value* address, uint64_t alignment) {
  Instruction* store = create(Opcode::Store, context().voidType(), {value, address});
  store->setAlignment(alignment);
  return store;
}

Instruction* IRBuilder::createGep(Type* source, std::span<Value* const> operands, Flags flags) {
  Type* indexed = indexedType(source, operands);
  MINIOPT_CHECK(indexed);
  Instruction* gep =
      function()->createInstruction(Opcode::GetElementPtr, addressType(indexed, operands), operands);
  gep->setSourceType(source);
  gep->addFlags(flags);
  return insert(gep);
}

Value* IRBuilder::createBinary(Opcode opcode, Value* left, Value* right, Flags flags) {
  if (isIntBinary(opcode) && left->is<Constant>() && right->is<Constant>())
    if (Constant* folded = foldBinary(opcode, left->as<Constant>(), right->as<Constant>())) return folded;
  return create(opcode, left->type(), {left, right}, flags);
}

Value* IRBuilder::createCompare(Predicate predicate, Value* left, Value* right) {
  const bool onIntegers = holdsFor(predicate, outcome::OnIntegers);
  if (onIntegers && left->is<Constant>() && right->is<Constant>())
    if (Constant* folded = foldCompare(predicate, left->as<Constant>(), right->as<Constant>())) return folded;
  Instruction* compare = create(onIntegers ? Opcode::ICmp : Opcode::FCmp,
                                left->type()->withScalar(context().boolType()), {left, right});
  compare->setPredicate(predicate);
  return compare;
}

Instruction* IRBuilder::createInverse(const Instruction* compare) {
  Instruction* inverted = insert(function()->cloneInstruction(compare));
  inverted->setPredicate(inverse(compare->predicate()));
  return inverted;
}

Value* IRBuilder::createCast(Opcode opcode, Value* operand, Type* to, Flags flags) {
  if (operand->type() == to->bare()) return operand;
  if (auto* constant = operand->as<Constant>())
    if (Constant* folded = foldCast(opcode, constant, to->bare())) return folded;
  return create(opcode, to, {operand}, flags);
}

Value* IRBuilder::createResize(Value* integer, Type* to, bool isSigned) {
  const bool narrows = to->scalar()->width() < integer->type()->scalar()->width();
  if (narrows) return createCast(Opcode::Trunc, integer, to);
  return createCast(isSigned ? Opcode::SExt : Opcode::ZExt, integer, to);
}

Value* IRBuilder::createSelect(Value* condition, Value* ifTrue, Value* ifFalse) {
  if (ifTrue == ifFalse || condition->is<ConstantInt>()) return isZero(condition) ? ifFalse : ifTrue;
  return create(Opcode::Select, (ifTrue->is<Constant>() ? ifFalse : ifTrue)->spelledType(),
                {condition, ifTrue, ifFalse});
}

Value* IRBuilder::createOffset(Value* address, int64_t bytes, Flags flags) {
  if (bytes == 0) return address;
  Type* index = context().indexType(address->type()->addressSpace());
  return createGep(context().intType(8), {address, makeInt(index, bytes)}, flags);
}

Instruction* IRBuilder::createExtractValue(Value* aggregate, unsigned index) {
  return create(Opcode::ExtractValue, aggregate->spelledType()->spelledMember(index),
                {aggregate, makeInt(context().intType(32), index)});
}

Instruction* IRBuilder::createInsertValue(Value* aggregate, Value* member, unsigned index) {
  return create(Opcode::InsertValue, aggregate->spelledType(),
                {aggregate, member, makeInt(context().intType(32), index)});
}

Instruction* IRBuilder::createCall(Function* callee, std::initializer_list<Value*> arguments) {
  SmallVector<Value*> operands{callee};
  operands.insert(operands.end(), arguments);
  Type* type = callee->spelledValueType();
  Instruction* call = function()->createInstruction(Opcode::Call, type->spelledResult(), operands);
  Signature signature = *Signature::plain(type, arguments.size());
  signature.callingConvention = callee->signature().callingConvention;
  // Every call in a `strictfp` function must say so.
  if (function()->has(Attr::StrictFp))
    signature.function = AttributeSet().with(context(), {.kind = Attr::StrictFp});
  call->setSignature(signature.intern());
  return insert(call);
}

Instruction* IRBuilder::createPhi(Type* type, unsigned expectedEntries) {
  Instruction* phi = function()->createInstruction(Opcode::Phi, type, {}, expectedEntries);
  phi->setOffset(offset_);
  if (block_->empty())
    phi->moveToEnd(block_);
  else
    phi->moveBefore(block_->first());
  return phi;
}

Instruction* IRBuilder::createBr(Block* destination) {
  return create(Opcode::Br, context().voidType(), {destination});
}

Instruction* IRBuilder::createCondBr(Value* condition, Block* ifTrue, Block* ifFalse) {
  return create(Opcode::CondBr, context().voidType(), {condition, ifTrue, ifFalse});
}

Instruction* IRBuilder::createRet(Value* value) {
  return value ? create(Opcode::Ret, context().voidType(), {value})
               : create(Opcode::Ret, context().voidType(), {});
}

Instruction* IRBuilder::createUnreachable() { return create(Opcode::Unreachable, context().voidType(), {}); }

} // namespace miniopt
