#include "ir/dialect.h"

#include "ir/function.h"
#include "support/text.h"

#include <climits>

namespace miniopt {

// From these versions on, the intrinsics have the type of their pointer in their names.
constexpr unsigned SuffixedStackVersion = 18;
constexpr unsigned SuffixedVariadicVersion = 19;

unsigned versionNeededFor(const Function* intrinsic) {
  const Builtin builtin = intrinsic->builtin();
  if (isLifetimeMarker(builtin) && intrinsic->arguments().size() == 1)
    return static_cast<unsigned>(Feature::SizelessLifetime);
  if (isMinOrMax(builtin) || builtin == Builtin::AbsIntrinsic)
    return static_cast<unsigned>(Feature::MinMaxIntrinsics);
  const auto hasSuffix = [&] { return intrinsic->name() != info(builtin).name; };
  if (isAnyOf(builtin, Builtin::StackSave, Builtin::StackRestore) && hasSuffix()) return SuffixedStackVersion;
  if (isAnyOf(builtin, Builtin::VaStart, Builtin::VaEnd, Builtin::VaCopy) && hasSuffix())
    return SuffixedVariadicVersion;
  return 0;
}

unsigned versionNeededFor(Opcode opcode, Flags flags) {
  if (flags == 0) return 0;
  switch (opcode) {
  case Opcode::Or:
  case Opcode::ZExt: return 18;
  case Opcode::Trunc:
  case Opcode::UIToFP: return 19;
  case Opcode::GetElementPtr: return flags == flag::InBounds ? 0 : 19;
  case Opcode::ICmp:
  case Opcode::FPTrunc:
  case Opcode::FPExt: return 20;
  case Opcode::Phi:
  case Opcode::Select: return static_cast<unsigned>(Feature::FastMathOnPhiAndSelect);
  default: return 0;
  }
}

unsigned versionNeededForAtomic(std::string_view operation) {
  constexpr std::pair<std::string_view, unsigned> Operations[] = {
      {"xchg add sub and nand or xor max min umax umin", Dialect::OldestVersion},
      {"fadd fsub", 9},
      {"fmax fmin", 15},
      {"uinc_wrap udec_wrap", 16},
      {"usub_cond usub_sat", 20},
      {"fmaximum fminimum", 21}};
  for (const auto& [names, version] : Operations)
    if (isOneOf(operation, names)) return version;
  return 0;
}

unsigned lastVersionWithExpression(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case Add:
  case Sub:
  case Xor:
  case Trunc:
  case PtrToInt:
  case PtrToAddr:
  case IntToPtr:
  case BitCast:
  case AddrSpaceCast:
  case GetElementPtr:
  case ExtractElement:
  case InsertElement:
  case ShuffleVector: return UINT_MAX;
  case Mul: return 20;
  case ICmp:
  case FCmp:
  case Shl: return 18;
  case And:
  case Or:
  case LShr:
  case AShr: return 17;
  case Select: return 16;
  case FNeg: return 15;
  default:
    if (isCast(opcode)) return 17;
    return isBinary(opcode) ? 14 : 0;
  }
}

} // namespace miniopt
