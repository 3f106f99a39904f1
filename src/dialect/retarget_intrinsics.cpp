// An older LLVM takes an intrinsic that it does not know for an ordinary function, and only linking fails.
#include "dialect/retarget_steps.h"
#include "ir/builder.h"
#include "ir/constant_rewriter.h"
#include "ir/names.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

enum class Remedy : uint8_t { Drop, Operand, LibraryCall, MinMax, Abs, ThreeWay, Classify, None };

struct NewerIntrinsics {
  std::string_view stems; ///< Names without "llvm." and type suffixes. Each also covers longer names.
  unsigned sinceVersion;
  Remedy remedy;
};

constexpr NewerIntrinsics Newer[] = {
    {"smax smin umax umin", 12, Remedy::MinMax},
    {"abs", 12, Remedy::Abs},
    {"experimental.noalias.scope.decl", 12, Remedy::Drop},
    {"vector.reduce sshl.sat ushl.sat fptosi.sat fptoui.sat", 12, Remedy::None},
    {"threadlocal.address", 16, Remedy::Operand},
    // Only hints, whose typed forms need a pointee that opaque input does not have.
    {"invariant.start invariant.end", 15, Remedy::Drop},
    {"is.fpclass", 15, Remedy::Classify},
    {"vector.insert vector.extract", 15, Remedy::None},
    {"get.rounding", 16, Remedy::None},
    {"ldexp", 17, Remedy::LibraryCall},
    {"frexp vector.reduce.fmaximum vector.reduce.fminimum", 17, Remedy::None},
    {"exp10", 18, Remedy::LibraryCall},
    {"tan asin acos atan sinh cosh tanh", 19, Remedy::LibraryCall},
    {"scmp ucmp", 19, Remedy::ThreeWay},
    {"vector.reverse vector.splice vector.interleave2 vector.deinterleave2", 19, Remedy::None},
    {"atan2", 20, Remedy::LibraryCall},
    {"fake.use", 20, Remedy::Drop},
    {"sincos minimumnum maximumnum stepvector", 20, Remedy::None},
    {"modf", 21, Remedy::None},
};

std::string_view matchingStem(const Function* intrinsic, std::string_view stems) {
  const std::string name = std::string(intrinsic->name().substr(std::strlen("llvm."))) + '.';
  for (const std::string_view stem : split(stems, ' '))
    if (name.starts_with(std::string(stem) + '.')) return stem;
  return {};
}

Value* createSelect(IRBuilder& builder, Predicate predicate, Value* left, Value* right, Value* ifTrue,
                    Value* ifFalse) {
  return builder.createSelect(builder.createCompare(predicate, left, right), ifTrue, ifFalse);
}

/// `llvm.is.fpclass` on the bits: each class of one sign is a range of magnitudes.
Value* createClassTest(IRBuilder& builder, Value* number, uint64_t classes) {
  const Type* scalar = number->type()->scalar();
  const auto width = static_cast<unsigned>(scalar->primitiveBits());
  const bool hasIntegerBit = scalar->is(TypeKind::X86Fp80);
  const unsigned fraction = scalar->is(TypeKind::BFloat) ? 7
                            : width == 16                ? 10
                            : width == 32                ? 23
                            : width == 64                ? 52
                            : width == 80                ? 63
                                                         : 112;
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

/// What stands for the call's result; null if nothing can.
Value* expand(Instruction* call, Remedy remedy, std::string_view stem) {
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
    return createSelect(builder, stem.ends_with("max") ? greater : swapped(greater), first, last, first,
                        last);
  case Remedy::Abs:
    return createSelect(builder, Predicate::Slt, first, makeZero(type),
                        builder.createBinary(Opcode::Sub, makeZero(type), first), first);
  case Remedy::ThreeWay: {
    Value* above = builder.createCast(Opcode::ZExt, builder.createCompare(greater, first, last), type);
    return createSelect(builder, swapped(greater), first, last, makeInt(type, -1), above);
  }
  case Remedy::Classify:
    if (!intValue(last) || !first->type()->scalar()->isFloat() ||
        first->type()->scalar()->is(TypeKind::PpcFp128))
      return nullptr;
    return createClassTest(builder, first, intValue(last)->low64());
  case Remedy::LibraryCall: {
    if (!type->is(TypeKind::Float) && !type->is(TypeKind::Double) && !type->is(TypeKind::X86Fp80))
      return nullptr;
    const std::string name = std::string(stem) + (type->is(TypeKind::Float)    ? "f"
                                                  : type->is(TypeKind::Double) ? ""
                                                                               : "l");
    Function* function = call->function()->module().declareFunction(name, call->signature().type);
    return !function                    ? nullptr
           : call->argumentCount() == 1 ? builder.createCall(function, {first})
                                        : builder.createCall(function, {first, last});
  }
  default: return nullptr;
  }
}

/// The name, with the suffix for each pointer written as the new dialect writes it.
std::string respelledName(const Function* intrinsic, const Dialect& old, const Dialect& dialect) {
  const std::string_view stem = info(intrinsic->builtin()).name;
  if (intrinsic->builtin() >= Builtin::StackSave && intrinsic->builtin() <= Builtin::VaCopy)
    return std::string(versionNeededFor(intrinsic) > dialect.version ? stem : intrinsic->name());
  std::string name = std::string(intrinsic->name()) + '.';
  size_t from = 0;
  for (const Type* part : intrinsic->spelledValueType()->spelledParts()) {
    const std::string before = '.' + mangle(part, old.typedPointers) + '.';
    const std::string after = '.' + mangle(part, dialect.typedPointers) + '.';
    const size_t at = before == after ? std::string::npos : name.find(before, from);
    if (at == std::string::npos) continue;
    name.replace(at, before.size(), after);
    from = at + after.size() - 1;
  }
  name.pop_back();
  return name;
}

class IntrinsicRetargeter {
public:
  IntrinsicRetargeter(Module& module, const Dialect& old, Diagnostics& diagnostics)
      : module_(module), old_(old), dialect_(module.dialect()), diagnostics_(diagnostics) {}

  void run() {
    for (Function* function : std::vector(module_.functions()))
      if (function->isIntrinsic()) rename(function);
    for (Function* function : module_.definitions())
      forEachInstruction(*function, [&](Instruction* instruction) {
        if (const Function* callee = instruction->isCall() ? instruction->directCallee() : nullptr;
            callee && callee->isIntrinsic())
          lowerCall(instruction, callee);
      });
    module_.adoptPending();
    module_.eraseGlobalsIf([&](Global* global) {
      const auto* function = global->as<Function>();
      return function && function->isIntrinsic() && (successors_.contains(function) || tooNew(function));
    });
  }

private:
  const NewerIntrinsics* tooNew(const Function* intrinsic) const {
    const auto* row = std::ranges::find_if(Newer, [&](const NewerIntrinsics& newer) {
      return newer.sinceVersion > dialect_.version && !matchingStem(intrinsic, newer.stems).empty();
    });
    return row == std::end(Newer) ? nullptr : row;
  }

  void rename(Function* intrinsic) {
    const std::string name = respelledName(intrinsic, old_, dialect_);
    Context& context = module_.context();
    const bool gainsSize =
        isLifetimeMarker(intrinsic->builtin()) && versionNeededFor(intrinsic) > dialect_.version;
    if (gainsSize) module_.rename(intrinsic, std::string(intrinsic->name()) + ".sizeless");
    const Global* holder = module_.findGlobal(name);
    if (!gainsSize && (!holder || holder == intrinsic)) return module_.rename(intrinsic, name);
    Type* type =
        gainsSize ? context.functionType(context.voidType(), std::array{context.intType(64),
                                                                        intrinsic->valueType()->parameter(0)})
                  : intrinsic->valueType();
    if (Function* successor = module_.declareFunction(name, type)) successors_[intrinsic] = successor;
  }

  void lowerCall(Instruction* call, const Function* callee) {
    if (Function* successor = lookup(successors_, callee)) {
      if (successor->valueType() == callee->valueType()) return call->setOperand(0, successor);
      IRBuilder(call).createCall(successor, {makeInt(module_.context().intType(64), -1), call->argument(0)});
      return call->erase();
    }
    const NewerIntrinsics* row = tooNew(callee);
    // Their pointers must point to the vector, and LLVM 22 moved their alignment.
    const bool isMasked = callee->name().starts_with("llvm.masked.") && dialect_.version < old_.version;
    if (!row && !isMasked) return;
    if (row && row->remedy == Remedy::Drop && call->is(Opcode::Call))
      return call->replaceAndErase(makeUndef(call->type()));
    Value* result =
        row && call->is(Opcode::Call) ? expand(call, row->remedy, matchingStem(callee, row->stems)) : nullptr;
    if (result && result->type() == call->type())
      call->replaceAndErase(result);
    else
      diagnostics_.add(
          cannotExpress(module_, call->offset(), fmt::format("this call of '{}'", nameOf(callee))));
  }

  Module& module_;
  const Dialect& old_;
  const Dialect& dialect_;
  Diagnostics& diagnostics_;
  HashMap<const Function*, Function*> successors_;
};

} // namespace

void retargetIntrinsics(Module& module, const Dialect& old, Diagnostics& diagnostics) {
  IntrinsicRetargeter(module, old, diagnostics).run();
}

} // namespace miniopt
