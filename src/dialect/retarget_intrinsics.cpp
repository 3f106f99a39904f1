// An older LLVM takes an intrinsic that it does not know for an ordinary function, and only linking fails.
#include "dialect/expand_intrinsics.h"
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

bool hasAnyStem(const Function* intrinsic, std::string_view stems) {
  return !matchingStem(intrinsic, stems).empty();
}

/// The stem, if that is the whole name in the dialect; otherwise nothing.
std::string_view plainStem(const Function* intrinsic, const Dialect& dialect) {
  for (const auto& [stems, sinceVersion] : OverloadedLater)
    if (dialect.version < sinceVersion && hasAnyStem(intrinsic, stems)) return matchingStem(intrinsic, stems);
  return {};
}

void spellFixedPointees(Function* intrinsic) {
  Signature signature = intrinsic->signature();
  SmallVector<Type*> parts(signature.type->spelledParts().begin(), signature.type->spelledParts().end());
  for (const auto& [stems, position, vector] : FixedPointees) {
    if (!hasAnyStem(intrinsic, stems) || position >= parts.size() || !parts[position]->scalar()->isPointer())
      continue;
    Type* pointee = vector ? parts[*vector]->scalar() : intrinsic->context().pointerType();
    if (pointee->isSized()) parts[position] = Speller::pointingTo(pointee, parts[position]);
  }
  signature.type = signature.type->withParts(parts);
  intrinsic->setSignature(signature.intern());
}

/// For a masked load or store.
bool movesBytes(const Instruction* call) {
  const bool isStore = call->type()->isVoid() && call->argumentCount() > 0;
  return isDefaultPointee((isStore ? call->argument(0) : call)->type()->scalar());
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
      return newer.sinceVersion > version && hasAnyStem(intrinsic, newer.stems);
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
    const bool takesElements =
        hasAnyStem(callee, "masked.gather masked.scatter masked.expandload masked.compressstore");
    if (hasAnyStem(callee, "masked") && needsNewPointees(old_, dialect_) &&
        !(takesElements && movesBytes(call)))
      return true;
    // The older forms have a fourth operand, the alignment.
    if (hasAnyStem(callee, "masked.load masked.store masked.gather masked.scatter"))
      return version < MaskedAlignmentVersion && call->argumentCount() == 3;
    if (hasAnyStem(callee, "lrint llrint")) return version < VectorRintVersion && call->type()->isVector();
    if (hasAnyStem(callee, "lround llround")) return version < VectorRoundVersion && call->type()->isVector();
    if (hasAnyStem(callee, "memcpy.inline memset.inline"))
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
    if (hasAnyStem(callee, "experimental.gc.statepoint") && dialect_.has(Feature::OpaquePointers))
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
    Value* result = expandIntrinsic(call, row->remedy, matchingStem(callee, row->stems));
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
