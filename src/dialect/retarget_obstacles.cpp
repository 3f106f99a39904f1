// Finds what the new dialect has no way to say.
#include "dialect/retarget_steps.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr unsigned ScalableStructVersion = 17;
// x86 has aligned i128 to 16 bytes since this version, whatever the module's layout says.
constexpr unsigned WideAlignmentVersion = 18;
constexpr unsigned VectorUpdateVersion = 19;
constexpr unsigned AtomicVectorVersion = 22;

struct NewerWords {
  std::string_view words;
  unsigned sinceVersion;
};

constexpr NewerWords Conventions[] = {
    {"tailcc cfguard_checkcc aarch64_sve_vector_pcs", 10},
    {"amdgpu_gfx", 12},
    {"swifttailcc", 13},
    {"aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x2", 16},
    {"amdgpu_cs_chain amdgpu_cs_chain_preserve", 17},
    {"graalcc m68k_rtdcc", 18},
    {"preserve_nonecc riscv_vector_cc aarch64_sme_preservemost_from_x1", 19},
    {"riscv_vls_cc", 21},
    {"amdgpu_gfx_whole_wave cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc", 22},
};

constexpr NewerWords Properties[] = {
    {"partition", 9},
    {"no_sanitize_address no_sanitize_hwaddress sanitize_memtag sanitize_address_dyninit", 15},
    {"code_model", 18},
};

/// The first word of the text that the dialect does not know, in quotes; or nothing.
std::string unknownWordIn(std::string_view text, std::span<const NewerWords> table, const Dialect& dialect) {
  for (const std::string_view piece : split(text, ' ')) {
    const std::string_view word = piece.substr(0, piece.find_first_of(",("));
    for (const NewerWords& newer : table)
      if (newer.sinceVersion > dialect.version && isOneOf(word, newer.words))
        return fmt::format("'{}'", word);
  }
  return "";
}

std::string obstacleInAtomic(const Instruction* access, const Dialect& dialect) {
  const bool isUpdate = access->is(Opcode::AtomicRmw);
  const Type* type =
      access->is(Opcode::Load) ? access->type() : access->operand(access->is(Opcode::Store) ? 0 : 1)->type();
  if (const std::string_view operation = access->atomicity().operation;
      versionNeededForAtomic(operation) > dialect.version)
    return fmt::format("'atomicrmw {}'", operation);
  if (isUpdate && type->isPointer() && !dialect.has(Feature::OpaquePointers))
    return "'atomicrmw' on a pointer";
  if (type->isVector() && dialect.version < (isUpdate ? VectorUpdateVersion : AtomicVectorVersion))
    return "an atomic access to a vector";
  // Without its `align`, it would promise the alignment of its size.
  const bool losesAlignment =
      (isUpdate || access->is(Opcode::CmpXchg)) && !dialect.has(Feature::AlignOnAtomics);
  if (losesAlignment && access->alignment() != 0 && access->alignment() < type->storeSize())
    return "a misaligned atomic access";
  return "";
}

std::string obstacleInCall(const Instruction* call, const Dialect& old, const Dialect& dialect) {
  if (call->is(Opcode::CallBr) && old.has(Feature::OpaquePointers) != dialect.has(Feature::OpaquePointers))
    return "'callbr', whose constraints changed in LLVM 15,";
  const bool hasElementType = std::ranges::any_of(call->signature().parameters, [](AttributeSet attributes) {
    return attributes.has(Attr::ElementType);
  });
  if (call->callsIntrinsic() && dialect.typedPointers && !old.typedPointers && hasElementType)
    return "an intrinsic's 'elementtype'";
  const CompoundKey* assembly = keyOf(call->callee(), ValueKind::InlineAsm);
  if (assembly && dialect.version >= Dialect::LastTypedVersion &&
      contains(assembly->text.substr(assembly->text.rfind(", \"")), "*") && !hasElementType)
    return "inline assembly whose memory operands have no 'elementtype'";
  return unknownWordIn(call->signature().callingConvention, Conventions, dialect);
}

/// The type that the instruction lays over memory, or null.
const Type* typeInMemory(const Instruction* instruction) {
  switch (instruction->opcode()) {
  case Opcode::Alloca:
  case Opcode::GetElementPtr: return instruction->sourceType();
  case Opcode::Load: return instruction->type();
  case Opcode::Store: return instruction->storedValue()->type();
  default: return nullptr;
  }
}

bool holdsWideInteger(const Type* type) {
  if (type->isInteger()) return type->width() > 64;
  return type->isAggregate() && !type->isPacked() && type->alignment() > 8 &&
         std::ranges::any_of(type->spelledParts(), holdsWideInteger);
}

/// Whether a struct has padding that only the alignment of `i128` asks for. Named structs inside the type are
/// not looked at.
bool padsWideInteger(const Type* type) {
  if (!type->isAggregate()) return false;
  uint64_t used = 0;
  for (const Type* part : type->spelledParts()) {
    if (!part->isNamed() && padsWideInteger(part)) return true;
    used += part->allocSize();
  }
  return type->isStruct() && type->allocSize() - used >= 8 && holdsWideInteger(type);
}

class ObstacleFinder {
public:
  ObstacleFinder(const Module& module, const Dialect& old, unsigned readerVersion, Diagnostics& diagnostics)
      : module_(module), old_(old), dialect_(module.dialect()), diagnostics_(diagnostics) {
    dialect_.version = readerVersion;
    // Without `!llvm.ident`, the layout may be all that tells of a newer LLVM.
    const bool followsLayout = old.version >= WideAlignmentVersion ||
                               (!old.typedPointers && module.context().layout().knowsWideAlignment());
    losesWideAlignment_ =
        module.triple.starts_with("x86_64") && followsLayout && readerVersion < WideAlignmentVersion;
  }

  void run() {
    for (const Type* type : module_.namedStructs) report(NoOffset, obstacleInLayout(type));
    module_.forEachGlobal([&](const Global* global) {
      report(global->offset, unknownWordIn(global->otherText, Properties, dialect_));
      if (!global->valueType()->isNamed()) report(global->offset, obstacleInLayout(global->valueType()));
    });
    for (const Function* function : module_.functions()) {
      report(function->offset, unknownWordIn(function->signature().callingConvention, Conventions, dialect_));
      forEachInstruction(*function, [&](const Instruction* instruction) {
        report(instruction->offset(), obstacleIn(instruction));
      });
    }
  }

private:
  void report(SourceOffset offset, const std::string& obstacle) {
    if (!obstacle.empty()) diagnostics_.add(cannotExpress(module_, offset, obstacle));
  }

  std::string obstacleInLayout(const Type* type) const {
    if (!losesWideAlignment_ || !padsWideInteger(type)) return "";
    return fmt::format("the padding that 'i128' needs in '{}'", toText(type));
  }

  std::string obstacleIn(const Instruction* instruction) const {
    if (instruction->is(Opcode::Freeze) && !dialect_.has(Feature::Freeze)) return "'freeze'";
    if (instruction->isCall()) return obstacleInCall(instruction, old_, dialect_);
    if (instruction->is(Opcode::AtomicRmw) || instruction->is(Opcode::CmpXchg) ||
        (instruction->flags() & flag::Atomic) != 0)
      return obstacleInAtomic(instruction, dialect_);
    const Type* type = typeInMemory(instruction);
    if (!type || !type->isAggregate()) return "";
    if (dialect_.version < ScalableStructVersion &&
        std::ranges::any_of(type->spelledParts(), &Type::isScalable))
      return "an aggregate of scalable vectors in memory";
    return type->isNamed() ? "" : obstacleInLayout(type);
  }

  const Module& module_;
  const Dialect& old_;
  Dialect dialect_; ///< As the reader knows it.
  Diagnostics& diagnostics_;
  bool losesWideAlignment_ = false;
};

} // namespace

void reportObstacles(const Module& module, const Dialect& old, unsigned readerVersion,
                     Diagnostics& diagnostics) {
  ObstacleFinder(module, old, readerVersion, diagnostics).run();
}

} // namespace miniopt
