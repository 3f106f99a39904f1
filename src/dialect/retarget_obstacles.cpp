// Finds what the new dialect has no way to say.
#include "dialect/retarget_steps.h"
#include "dialect/wide_alignment.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr unsigned ScalableStructVersion = 17;
constexpr unsigned X86WideAlignmentVersion = 18;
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
  return "";
}

/// Without its `align`, it promises the alignment of its size.
bool losesMisalignment(const Instruction* access, const Dialect& dialect) {
  if (!(access->is(Opcode::AtomicRmw) || access->is(Opcode::CmpXchg)) || dialect.has(Feature::AlignOnAtomics))
    return false;
  return access->alignment() != 0 && access->alignment() < access->operand(1)->type()->storeSize();
}

std::string obstacleInCall(const Instruction* call, const Dialect& old, const Dialect& dialect) {
  if (call->is(Opcode::CallBr) && old.has(Feature::OpaquePointers) != dialect.has(Feature::OpaquePointers))
    return "'callbr', whose constraints changed in LLVM 15,";
  const bool hasElementType = std::ranges::any_of(call->signature().parameters, [](AttributeSet attributes) {
    return attributes.has(Attr::ElementType);
  });
  const auto needsPointee = [](AttributeSet attributes) {
    const Attribute* element = attributes.find(Attr::ElementType);
    return element && element->type && !isDefaultPointee(element->type);
  };
  if (call->callsIntrinsic() && needsNewPointees(old, dialect) &&
      std::ranges::any_of(call->signature().parameters, needsPointee))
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

class ObstacleFinder {
public:
  ObstacleFinder(const Module& module, const Dialect& old, unsigned readerVersion, Diagnostics& diagnostics)
      : module_(module), old_(old), dialect_(module.dialect()), diagnostics_(diagnostics),
        wideAlignment_(module, old, readerVersion) {
    dialect_.version = readerVersion;
  }

  void run() {
    // A C compiler for x86-64 has built the offsets of such a struct into the code.
    const bool reliesOnOffsets =
        module_.triple.starts_with("x86_64") && old_.version >= X86WideAlignmentVersion;
    for (const Type* type : module_.namedStructs) {
      if (!wideAlignment_.changes(type)) continue;
      if (reliesOnOffsets)
        report(NoOffset, paddingIn(type));
      else
        warn(NoOffset, paddingIn(type), LayoutRisk);
    }
    module_.forEachGlobal([&](const Global* global) {
      report(global->offset, unknownWordIn(global->otherText, Properties, dialect_));
      checkLayout(global->offset, global->valueType());
    });
    for (const Function* function : module_.functions()) {
      report(function->offset, unknownWordIn(function->signature().callingConvention, Conventions, dialect_));
      for (const AttributeSet parameter : function->signature().parameters)
        if (const Attribute* copied = parameter.find(Attr::ByVal); copied && copied->type)
          checkLayout(function->offset, copied->type);
      forEachInstruction(*function, [&](const Instruction* instruction) {
        report(instruction->offset(), obstacleIn(instruction));
        checkAccess(instruction);
      });
    }
  }

private:
  static constexpr std::string_view LayoutRisk = "anything relies on the type's size or offsets";

  void report(SourceOffset offset, const std::string& obstacle) {
    if (!obstacle.empty()) diagnostics_.add(cannotExpress(module_, offset, obstacle));
  }

  /// For what is lost, but leaves many programs right.
  void warn(SourceOffset offset, std::string_view loss, std::string_view risk) {
    diagnostics_.warn(cannotExpress(module_, offset, loss).hint("the output is wrong if {}", risk));
  }

  static std::string paddingIn(const Type* type) {
    return fmt::format("the padding that 'i128' needs in '{}'", toText(type));
  }

  /// A named struct is reported once, and not at each use.
  void checkLayout(SourceOffset offset, const Type* type) {
    const Type* element = type;
    while (element->isArray()) element = element->element();
    if (!element->isNamed() && wideAlignment_.changes(type)) warn(offset, paddingIn(type), LayoutRisk);
  }

  void checkAccess(const Instruction* instruction) {
    if (losesMisalignment(instruction, dialect_))
      warn(instruction->offset(), "a misaligned atomic access", "the address is not a multiple of the size");
    const Type* type = typeInMemory(instruction);
    // `keepSizeOfSlot` mends an alloca.
    if (!type || instruction->is(Opcode::Alloca)) return;
    const bool stepsOverIt = instruction->is(Opcode::GetElementPtr) && instruction->operandCount() > 1 &&
                             !isZero(instruction->operand(1));
    if (stepsOverIt || wideAlignment_.movesMembers(type)) checkLayout(instruction->offset(), type);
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
    return "";
  }

  const Module& module_;
  const Dialect& old_;
  Dialect dialect_; ///< As the reader knows it.
  Diagnostics& diagnostics_;
  WideAlignment wideAlignment_;
};

} // namespace

void reportObstacles(const Module& module, const Dialect& old, unsigned readerVersion,
                     Diagnostics& diagnostics) {
  ObstacleFinder(module, old, readerVersion, diagnostics).run();
}

} // namespace miniopt
