// An older LLVM takes an intrinsic that it does not know for an ordinary function, and only linking fails.
#include "dialect/retarget_steps.h"
#include "dialect/speller.h"
#include "ir/builder.h"
#include "ir/constant_rewriter.h"
#include "ir/names.h"
#include "support/small_vector.h"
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
    {"is.constant minimum maximum sadd.sat ssub.sat uadd.sat usub.sat", 8, Remedy::None},
    {"lrint llrint lround llround", 9, Remedy::None},
    {"ptrmask", 10, Remedy::None},
    {"expect.with.probability", 11, Remedy::Operand},
    {"roundeven memcpy.inline vscale get.active.lane.mask matrix.column.major", 11, Remedy::None},
    {"smax smin umax umin", 12, Remedy::MinMax},
    {"abs", 12, Remedy::Abs},
    {"experimental.noalias.scope.decl", 12, Remedy::Drop},
    {"vector.reduce sshl.sat ushl.sat fptosi.sat fptoui.sat ubsantrap", 12, Remedy::None},
    {"arithmetic.fence set.rounding", 13, Remedy::None},
    {"threadlocal.address", 16, Remedy::Operand},
    // Only hints, whose typed forms need a pointee that opaque input does not have.
    {"invariant.start invariant.end", 15, Remedy::Drop},
    {"is.fpclass", 15, Remedy::Classify},
    {"vector.insert vector.extract memset.inline fptrunc.round public.type.test experimental.vp.strided", 15,
     Remedy::None},
    {"vp.fcmp vp.icmp vp.fma vp.fneg vp.trunc vp.sext vp.zext vp.fptrunc vp.fpext vp.fptosi vp.fptoui "
     "vp.sitofp "
     "vp.uitofp vp.inttoptr vp.ptrtoint",
     15, Remedy::None},
    {"vp.abs vp.smax vp.smin vp.umax vp.umin vp.bitreverse vp.bswap vp.ctlz vp.cttz vp.ctpop vp.fshl vp.fshr "
     "vp.fabs vp.sqrt vp.copysign vp.fmuladd vp.maxnum vp.minnum vp.ceil vp.floor vp.rint vp.nearbyint "
     "vp.round vp.roundeven vp.roundtozero",
     16, Remedy::None},
    {"get.rounding", 16, Remedy::None},
    {"ldexp", 17, Remedy::LibraryCall},
    {"frexp vector.reduce.fmaximum vector.reduce.fminimum", 17, Remedy::None},
    {"get.fpenv set.fpenv reset.fpenv type.checked.load.relative experimental.convergence "
     "experimental.get.vector.length experimental.constrained.ldexp",
     17, Remedy::None},
    {"exp10", 18, Remedy::LibraryCall},
    {"get.fpmode set.fpmode reset.fpmode experimental.cttz.elts experimental.vp.reverse vp.is.fpclass "
     "vp.maximum vp.minimum",
     18, Remedy::None},
    {"tan asin acos atan sinh cosh tanh", 19, Remedy::LibraryCall},
    {"scmp ucmp", 19, Remedy::ThreeWay},
    {"vector.reverse vector.splice vector.interleave2 vector.deinterleave2", 19, Remedy::None},
    {"readsteadycounter allow.runtime.check allow.ubsan.check experimental.vector.compress "
     "experimental.vector.histogram experimental.vector.partial.reduce experimental.vp.splat vp.cttz.elts "
     "vp.lrint vp.llrint "
     "vp.reduce.fmaximum vp.reduce.fminimum vp.sadd.sat vp.ssub.sat vp.uadd.sat vp.usub.sat",
     19, Remedy::None},
    {"experimental.constrained.tan experimental.constrained.asin experimental.constrained.acos "
     "experimental.constrained.atan experimental.constrained.sinh experimental.constrained.cosh "
     "experimental.constrained.tanh",
     19, Remedy::None},
    {"atan2", 20, Remedy::LibraryCall},
    {"fake.use", 20, Remedy::Drop},
    {"sincos minimumnum maximumnum stepvector", 20, Remedy::None},
    {"experimental.constrained.atan2 experimental.memset.pattern experimental.vector.match "
     "experimental.vector.extract.last.active",
     20, Remedy::None},
    {"modf sincospi experimental.vector.histogram.uadd experimental.vector.histogram.umax "
     "experimental.vector.histogram.umin",
     21, Remedy::None},
    {"vector.interleave3 vector.interleave4 vector.interleave5 vector.interleave6 vector.interleave7 "
     "vector.interleave8 vector.deinterleave3 vector.deinterleave4 vector.deinterleave5 vector.deinterleave6 "
     "vector.deinterleave7 vector.deinterleave8",
     21, Remedy::None},
    {"clmul stackaddress reloc.none alloc.token.id allow.sanitize protected.field.ptr vector.partial.reduce "
     "vector.splice.left vector.splice.right vp.load.ff",
     22, Remedy::None},
};

/// Before these versions they took pointers of address space 0 only, and their names had no suffix.
constexpr std::pair<std::string_view, unsigned> OverloadedLater[] = {
    {"frameaddress addressofreturnaddress sponentry prefetch", 10},
    {"var.annotation", 16},
    {"stacksave stackrestore", 18},
    {"va_start va_end va_copy eh.typeid.for", 19},
    {"thread.pointer", 21},
};

/// A pointer that is no `i8*` in typed IR, although the intrinsic's name does not say so.
struct FixedPointee {
  std::string_view stems;
  unsigned position; ///< 0 is the result, and 1 the first parameter.
  /// The position of the vector to whose elements it points; if there is none, it points to a pointer.
  std::optional<unsigned> vector = {};
};

constexpr FixedPointee FixedPointees[] = {
    {"matrix.column.major.load vp.gather", 1, 0},
    {"matrix.column.major.store vp.scatter", 2, 1},
    {"swift.async.context.addr", 0},
    {"gcroot objc.storeStrong objc.initWeak objc.storeWeak objc.loadWeak objc.loadWeakRetained "
     "objc.destroyWeak objc.copyWeak objc.moveWeak",
     1},
    {"gcread stackprotector objc.copyWeak objc.moveWeak", 2},
    {"gcwrite", 3},
};

constexpr unsigned LastVersionWithPointees = 16;
constexpr unsigned VectorRintVersion = 18;
constexpr unsigned VariableInlineSizeVersion = 19;
constexpr unsigned VectorRoundVersion = 20;
constexpr unsigned MaskedAlignmentVersion = 22;

std::string_view matchingStem(const Function* intrinsic, std::string_view stems) {
  const std::string name = std::string(intrinsic->name().substr(std::strlen("llvm."))) + '.';
  for (const std::string_view stem : split(stems, ' '))
    if (name.starts_with(std::string(stem) + '.')) return stem;
  return {};
}

bool isAnyOf(const Function* intrinsic, std::string_view stems) {
  return !matchingStem(intrinsic, stems).empty();
}

/// The stem, if that is the whole name in the dialect; otherwise nothing.
std::string_view plainStem(const Function* intrinsic, const Dialect& dialect) {
  for (const auto& [stems, sinceVersion] : OverloadedLater)
    if (dialect.version < sinceVersion && isAnyOf(intrinsic, stems)) return matchingStem(intrinsic, stems);
  return {};
}

void spellFixedPointees(Function* intrinsic) {
  Signature signature = intrinsic->signature();
  SmallVector<Type*> parts(signature.type->spelledParts().begin(), signature.type->spelledParts().end());
  for (const auto& [stems, position, vector] : FixedPointees) {
    if (!isAnyOf(intrinsic, stems) || position >= parts.size() || !parts[position]->scalar()->isPointer())
      continue;
    Type* pointee = vector ? parts[*vector]->scalar() : intrinsic->context().pointerType();
    if (pointee->isSized()) parts[position] = Speller::pointingTo(pointee, parts[position]);
  }
  signature.type = signature.type->withParts(parts);
  intrinsic->setSignature(signature.intern());
}

/// Since LLVM 15, an attribute says what type of function a statepoint calls.
void stateTypeOfTarget(Instruction* statepoint) {
  constexpr unsigned Target = 2;
  Signature signature = statepoint->signature();
  if (signature.type->parameterCount() <= Target || !signature.type->parameter(Target)->isPointer()) return;
  Type* type = signature.type->spelledParameters()[Target]->spelledPointee();
  if (!type) return;
  SmallVector<AttributeSet> parameters(signature.parameters.begin(), signature.parameters.end());
  parameters[Target] = parameters[Target].with(type->context(), {.kind = Attr::ElementType, .type = type});
  signature.parameters = parameters;
  statepoint->setSignature(signature.intern());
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
  if (const std::string_view stem = plainStem(intrinsic, dialect); !stem.empty())
    return fmt::format("llvm.{}", stem);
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
  IntrinsicRetargeter(Module& module, const Dialect& old, unsigned readerVersion, Diagnostics& diagnostics)
      : module_(module), old_(old), dialect_(module.dialect()), readerVersion_(readerVersion),
        diagnostics_(diagnostics) {}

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
      const unsigned version = newer.remedy == Remedy::None ? readerVersion_ : dialect_.version;
      return newer.sinceVersion > version && isAnyOf(intrinsic, newer.stems);
    });
    return row == std::end(Newer) ? nullptr : row;
  }

  bool gainsPointees() const {
    return dialect_.typedPointers && !old_.typedPointers && dialect_.version <= LastVersionWithPointees;
  }

  /// Whether the dialect has the intrinsic, but not with such operands.
  bool hasNewerForm(const Instruction* call, const Function* callee) const {
    const unsigned version = readerVersion_;
    // Their pointers would have to point to the data.
    if (isAnyOf(callee, "masked") && gainsPointees()) return true;
    // The older forms have a fourth operand, the alignment.
    if (isAnyOf(callee, "masked.load masked.store masked.gather masked.scatter"))
      return version < MaskedAlignmentVersion && call->argumentCount() == 3;
    if (isAnyOf(callee, "lrint llrint")) return version < VectorRintVersion && call->type()->isVector();
    if (isAnyOf(callee, "lround llround")) return version < VectorRoundVersion && call->type()->isVector();
    if (isAnyOf(callee, "memcpy.inline memset.inline"))
      return version < VariableInlineSizeVersion && call->argumentCount() > 2 && !intValue(call->argument(2));
    const auto isInOtherSpace = [](const Type* type) {
      return type->isPointer() && type->addressSpace() != 0;
    };
    return !plainStem(callee, dialect_).empty() &&
           std::ranges::any_of(callee->valueType()->spelledParts(), isInOtherSpace);
  }

  void rename(Function* intrinsic) {
    const std::string name = respelledName(intrinsic, old_, dialect_);
    if (gainsPointees()) spellFixedPointees(intrinsic);
    Context& context = module_.context();
    // A marker without a size takes the alloca itself, and typed IR would put a cast between.
    const bool isSizeless = isLifetimeMarker(intrinsic->builtin()) && intrinsic->arguments().size() == 1;
    const bool gainsSize = isSizeless && (!dialect_.has(Feature::SizelessLifetime) || dialect_.typedPointers);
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
    if (hasNewerForm(call, callee)) return refuse(call, callee);
    if (isAnyOf(callee, "experimental.gc.statepoint") && dialect_.has(Feature::OpaquePointers))
      stateTypeOfTarget(call);
    if (Function* successor = lookup(successors_, callee)) {
      if (successor->valueType() == callee->valueType()) return call->setOperand(0, successor);
      IRBuilder(call).createCall(successor, {makeInt(module_.context().intType(64), -1), call->argument(0)});
      return call->erase();
    }
    const NewerIntrinsics* row = tooNew(callee);
    if (!row) return;
    if (!call->is(Opcode::Call)) return refuse(call, callee);
    if (row->remedy == Remedy::Drop) return call->replaceAndErase(makeUndef(call->type()));
    Value* result = expand(call, row->remedy, matchingStem(callee, row->stems));
    if (!result || result->type() != call->type()) return refuse(call, callee);
    call->replaceAndErase(result);
  }

  void refuse(const Instruction* call, const Function* callee) {
    diagnostics_.add(
        cannotExpress(module_, call->offset(), fmt::format("this call of '{}'", nameOf(callee))));
  }

  Module& module_;
  const Dialect& old_;
  const Dialect& dialect_;
  unsigned readerVersion_;
  Diagnostics& diagnostics_;
  HashMap<const Function*, Function*> successors_;
};

} // namespace

void retargetIntrinsics(Module& module, const Dialect& old, unsigned readerVersion,
                        Diagnostics& diagnostics) {
  IntrinsicRetargeter(module, old, readerVersion, diagnostics).run();
}

} // namespace miniopt
