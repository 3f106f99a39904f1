#include "dialect/expand_intrinsics.h"

#include "analysis/definedness.h"
#include "ir/builder.h"
#include "support/hash_map.h"
#include "support/small_vector.h"
#include "support/text.h"

namespace miniopt {
namespace {

/// The value, fit for several uses: each use of undef could see another number.
Value* frozen(IRBuilder& builder, Value* value) {
  if (isNeverUndefOrPoison(value)) return value;
  if (const auto* constant = value->as<Constant>(); constant && constant->isUndefOrPoison())
    return makeZero(value->type());
  if (!builder.context().dialect.has(Feature::Freeze)) return value;
  return builder.create(Opcode::Freeze, value->type(), {value});
}

Value* createSelect(IRBuilder& builder, Predicate predicate, Value* left, Value* right, Value* ifTrue,
                    Value* ifFalse) {
  return builder.createSelect(builder.createCompare(predicate, left, right), ifTrue, ifFalse);
}

unsigned fractionBitsOf(const Type* type) {
  switch (type->kind()) {
  case TypeKind::BFloat: return 7;
  case TypeKind::Half: return 10;
  case TypeKind::Float: return 23;
  case TypeKind::Double: return 52;
  case TypeKind::X86Fp80: return 63;
  default: return 112;
  }
}

/// `llvm.is.fpclass` on the bits: each class of one sign is a range of magnitudes.
Value* createClassTest(IRBuilder& builder, Value* number, uint64_t classes) {
  const Type* scalar = number->type()->scalar();
  const auto width = static_cast<unsigned>(scalar->primitiveBits());
  const bool hasIntegerBit = scalar->is(TypeKind::X86Fp80);
  const unsigned fraction = fractionBitsOf(scalar);
  Type* type = number->type()->withScalar(builder.context().intType(width));
  const Integer one(width, 1);
  const Integer normal = one.shl(fraction + (hasIntegerBit ? 1 : 0));
  const Integer infinity = Integer::signedMin(width) - one.shl(fraction);
  const Integer quiet = infinity + one.shl(fraction - 1);
  const Integer starts[] = {Integer(width, 0),        one, normal, infinity, infinity + one, quiet,
                            Integer::signedMin(width)};
  // The mask's bit for zero, subnormal, normal, infinite, signalling and quiet; first positive, then
  // negative.
  constexpr unsigned Bits[2][6] = {{6, 7, 8, 9, 0, 1}, {5, 4, 3, 2, 0, 1}};

  Value* bits = builder.createCast(Opcode::BitCast, number, type);
  Value* result = makeZero(type->withScalar(builder.context().boolType()));
  for (unsigned sign = 0; sign < 2; ++sign) {
    for (unsigned kind = 0; kind < 6; ++kind) {
      if ((classes >> Bits[sign][kind] & 1) == 0) continue;
      Value* offset = builder.createBinary(
          Opcode::Sub, bits, makeInt(type, (starts[kind] + Integer(width, sign).shl(width - 1)).asSigned()));
      Value* inRange = builder.createCompare(Predicate::Ult, offset,
                                             makeInt(type, (starts[kind + 1] - starts[kind]).asSigned()));
      result = isZero(result) ? inRange : builder.createBinary(Opcode::Or, result, inRange);
    }
  }
  return result;
}

/// The exponent of `ldexp` as a C `int`. One that is too large for it overflows any float just as well.
Value* createExponent(IRBuilder& builder, Value* exponent) {
  const std::string_view triple = builder.function()->module().triple;
  const unsigned width = triple.starts_with("avr") || triple.starts_with("msp430") ? 16 : 32;
  Type* type = exponent->type();
  if (type->width() > width) {
    const int64_t largest = (int64_t{1} << (width - 1)) - 1;
    exponent = frozen(builder, exponent);
    for (const auto& [beyond, bound] : {std::pair(Predicate::Sgt, largest), {Predicate::Slt, -largest}})
      exponent =
          createSelect(builder, beyond, exponent, makeInt(type, bound), makeInt(type, bound), exponent);
  }
  return builder.createResize(exponent, builder.context().intType(width), true);
}

/// The pad of the funclet that the block belongs to, or null.
Value* enclosingFunclet(const Block* start) {
  std::vector<const Block*> pending{start};
  HashSet<const Block*> seen{start};
  while (!pending.empty()) {
    const Block* block = pending.back();
    pending.pop_back();
    Instruction* first = block->firstNonPhi();
    if (first->is(Opcode::CatchPad) || first->is(Opcode::CleanupPad)) return first;
    for (const Block* predecessor : block->predecessors()) {
      const Instruction* end = predecessor->terminator();
      if (end->is(Opcode::CatchRet)) {
        // It leaves its handler for the parent of the handler's catchswitch.
        Value* parent = end->operand(0);
        for (unsigned step = 0; step < 2 && parent->is<Instruction>(); ++step)
          parent = parent->as<Instruction>()->operand(0);
        return parent->as<Instruction>();
      }
      if (seen.insert(predecessor).second) pending.push_back(predecessor);
    }
  }
  return nullptr;
}

Value* createLibraryCall(IRBuilder& builder, const Instruction* call, std::string_view stem) {
  Type* type = call->type();
  std::string name(stem);
  if (type->is(TypeKind::Float))
    name += 'f';
  else if (type->is(TypeKind::X86Fp80))
    name += 'l';
  else if (!type->is(TypeKind::Double))
    return nullptr;

  Context& context = builder.context();
  SmallVector<Value*> operands;
  SmallVector<Type*> types;
  SmallVector<AttributeSet> attributes;
  for (unsigned index = 0; index < call->argumentCount(); ++index) {
    Value* argument = call->argument(index);
    const bool isExponent = argument->type()->isInteger();
    operands.push_back(isExponent ? createExponent(builder, argument) : argument);
    types.push_back(operands.back()->type());
    // Some targets pass an `int` in a whole register.
    attributes.push_back(isExponent ? AttributeSet().with(context, {.kind = Attr::SignExt}) : AttributeSet());
  }
  Function* callee = builder.function()->module().declareFunction(name, context.functionType(type, types));
  if (!callee) return nullptr;
  operands.insert(operands.begin(), callee);
  Signature signature{.type = callee->spelledValueType(), .parameters = attributes};
  signature.callingConvention = callee->signature().callingConvention;

  // Inside a funclet, a call that does not name it counts as unreachable.
  const OperandBundle funclet{"funclet", 1};
  if (Value* pad = builder.function()->personality ? enclosingFunclet(call->block()) : nullptr) {
    signature.bundles = {&funclet, 1};
    operands.push_back(pad);
  }
  Instruction* result = builder.insert(builder.function()->createInstruction(Opcode::Call, type, operands));
  result->setSignature(signature.intern());
  return result;
}

} // namespace

Value* expandIntrinsic(Instruction* call, Remedy remedy, std::string_view stem) {
  if (call->argumentCount() < (remedy == Remedy::Operand || remedy == Remedy::LibraryCall ? 1U : 2U))
    return nullptr;
  IRBuilder builder(call);
  Value* first = call->argument(0);
  Value* last = call->argument(call->argumentCount() - 1);
  Type* type = call->type();
  const Predicate greater = stem[0] == 's' ? Predicate::Sgt : Predicate::Ugt;
  switch (remedy) {
  case Remedy::Operand: return first->type() == type ? first : nullptr;
  case Remedy::MinMax:
    first = frozen(builder, first);
    last = frozen(builder, last);
    return createSelect(builder, stem.ends_with("max") ? greater : swapped(greater), first, last, first,
                        last);
  case Remedy::Abs:
    first = frozen(builder, first);
    return createSelect(builder, Predicate::Slt, first, makeZero(type),
                        builder.createBinary(Opcode::Sub, makeZero(type), first), first);
  case Remedy::ThreeWay: {
    first = frozen(builder, first);
    last = frozen(builder, last);
    Value* above = builder.createCast(Opcode::ZExt, builder.createCompare(greater, first, last), type);
    return createSelect(builder, swapped(greater), first, last, makeInt(type, -1), above);
  }
  case Remedy::Classify:
    if (!intValue(last) || !first->type()->scalar()->isFloat() ||
        first->type()->scalar()->is(TypeKind::PpcFp128))
      return nullptr;
    return createClassTest(builder, frozen(builder, first), intValue(last)->low64());
  case Remedy::LibraryCall: return createLibraryCall(builder, call, stem);
  default: return nullptr;
  }
}

} // namespace miniopt
