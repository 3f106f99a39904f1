// The opcode table, which the parser, printer, verifier and passes all read.
#pragma once

#include "support/any_of.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace miniopt {

/// Keywords that qualify an instruction, as a bit set.
using Flags = uint32_t;
namespace flag {
enum : Flags {
  InBounds = 1U << 0,
  NoUnsignedSignedWrap = 1U << 1,
  NoUnsignedWrap = 1U << 2,
  NoSignedWrap = 1U << 3,
  Exact = 1U << 4,
  Disjoint = 1U << 5,
  NonNegative = 1U << 6,
  SameSign = 1U << 7,
  Reassociate = 1U << 8,
  NoNaNs = 1U << 9,
  NoInfinities = 1U << 10,
  NoSignedZeros = 1U << 11,
  Reciprocal = 1U << 12,
  Contract = 1U << 13,
  Approximate = 1U << 14,
  Atomic = 1U << 15,
  Weak = 1U << 16,
  Volatile = 1U << 17,
  InAlloca = 1U << 18,
  SwiftError = 1U << 19,
  // The rest have their own places in the syntax.
  Tail = 1U << 20,
  MustTail = 1U << 21,
  NoTail = 1U << 22,
  Cleanup = 1U << 23,
  UnwindsToCaller = 1U << 24,

  NoWrap = NoUnsignedWrap | NoSignedWrap,
  GepNoWrap = InBounds | NoUnsignedSignedWrap | NoUnsignedWrap,
  FastMath = Reassociate | NoNaNs | NoInfinities | NoSignedZeros | Reciprocal | Contract | Approximate,
  /// Promises and permissions: dropping one is always safe.
  Optional = NoWrap | GepNoWrap | Exact | Disjoint | NonNegative | SameSign | FastMath | Tail,
  /// Promises that give poison when broken.
  MakesPoison = NoWrap | GepNoWrap | Exact | Disjoint | NonNegative | SameSign | NoNaNs | NoInfinities,
};
} // namespace flag

struct FlagInfo {
  std::string_view name;
  Flags bits;
};
/// The flags that follow the opcode, in LLVM's order.
std::span<const FlagInfo> flagTable();
/// Zero for any other word.
Flags findFlag(std::string_view name);

/// What running an instruction may do besides giving a result, as a bit set.
using Effects = uint8_t;
namespace effect {
inline constexpr Effects Reads = 1U << 0;
inline constexpr Effects Writes = 1U << 1;
/// Has undefined behaviour for some operands, so it cannot be run speculatively.
inline constexpr Effects MayTrap = 1U << 2;
inline constexpr Effects MayUnwind = 1U << 3;
inline constexpr Effects MayNotReturn = 1U << 4;
/// Means something only where it stands, as a phi or an alloca does.
inline constexpr Effects Pinned = 1U << 5;
inline constexpr Effects ReadWrite = Reads | Writes;
inline constexpr Effects All = ReadWrite | MayTrap | MayUnwind | MayNotReturn;
} // namespace effect

constexpr bool mayRead(Effects effects) { return (effects & effect::Reads) != 0; }
constexpr bool mayWrite(Effects effects) { return (effects & effect::Writes) != 0; }
constexpr bool mayTouchMemory(Effects effects) { return (effects & effect::ReadWrite) != 0; }
constexpr bool mayUnwind(Effects effects) { return (effects & effect::MayUnwind) != 0; }
constexpr bool mayNotReturn(Effects effects) { return (effects & effect::MayNotReturn) != 0; }
constexpr bool isPinned(Effects effects) { return (effects & effect::Pinned) != 0; }
/// Control always goes on to the next instruction.
constexpr bool alwaysContinues(Effects effects) { return !mayUnwind(effects) && !mayNotReturn(effects); }

/// Opcodes of one shape are written, and checked, alike.
enum class Shape : uint8_t { IntBinary, FloatBinary, Cast, Compare, Call, Operands, Special };

/// The groups that an opcode belongs to, as a bit set.
namespace group {
enum : uint8_t {
  Ends = 1U << 0,    ///< It ends a block.
  Pad = 1U << 1,     ///< It starts a block that only exceptions reach.
  Funclet = 1U << 2, ///< It is part of Windows's and WebAssembly's exceptions.
  Divides = 1U << 3,
  Shifts = 1U << 4,
  Commutes = 1U << 5,
  ConvertsFloat = 1U << 6,
};
} // namespace group

// name, spelling, shape, groups, allowed flags, effects.
// Operands are in the order written, except that a callee is first and successors are last.
// clang-format off
#define MINIOPT_OPCODES(X) \
  X(Ret,            "ret",            Special,     Ends,                 0,                 Pinned) \
  X(Br,             "br",             Special,     Ends,                 0,                 Pinned) \
  X(CondBr,         "br",             Special,     Ends,                 0,                 Pinned) \
  X(Switch,         "switch",         Special,     Ends,                 0,                 Pinned) \
  X(IndirectBr,     "indirectbr",     Special,     Ends,                 0,                 Pinned) \
  X(Unreachable,    "unreachable",    Special,     Ends,                 0,                 Pinned) \
  X(Resume,         "resume",         Operands,    Ends,                 0,                 Pinned | MayUnwind) \
  X(Invoke,         "invoke",         Call,        Ends,                 0,                 Pinned | All) \
  X(CallBr,         "callbr",         Call,        Ends,                 0,                 Pinned | All) \
  X(CatchRet,       "catchret",       Special,     Ends | Funclet,       0,                 Pinned | All) \
  X(CleanupRet,     "cleanupret",     Special,     Ends | Funclet,       0,                 Pinned | All) \
  X(CatchSwitch,    "catchswitch",    Special,     Ends | Funclet | Pad, 0,                 Pinned | All) \
  X(CatchPad,       "catchpad",       Special,     Funclet | Pad,        0,                 Pinned | All) \
  X(CleanupPad,     "cleanuppad",     Special,     Funclet | Pad,        0,                 Pinned | All) \
  X(LandingPad,     "landingpad",     Special,     Pad,                  0,                 Pinned) \
  X(Add,            "add",            IntBinary,   Commutes,             NoWrap,            0) \
  X(Sub,            "sub",            IntBinary,   0,                    NoWrap,            0) \
  X(Mul,            "mul",            IntBinary,   Commutes,             NoWrap,            0) \
  X(UDiv,           "udiv",           IntBinary,   Divides,              Exact,             MayTrap) \
  X(SDiv,           "sdiv",           IntBinary,   Divides,              Exact,             MayTrap) \
  X(URem,           "urem",           IntBinary,   Divides,              0,                 MayTrap) \
  X(SRem,           "srem",           IntBinary,   Divides,              0,                 MayTrap) \
  X(Shl,            "shl",            IntBinary,   Shifts,               NoWrap,            0) \
  X(LShr,           "lshr",           IntBinary,   Shifts,               Exact,             0) \
  X(AShr,           "ashr",           IntBinary,   Shifts,               Exact,             0) \
  X(And,            "and",            IntBinary,   Commutes,             0,                 0) \
  X(Or,             "or",             IntBinary,   Commutes,             Disjoint,          0) \
  X(Xor,            "xor",            IntBinary,   Commutes,             0,                 0) \
  X(FAdd,           "fadd",           FloatBinary, Commutes,             FastMath,          0) \
  X(FSub,           "fsub",           FloatBinary, 0,                    FastMath,          0) \
  X(FMul,           "fmul",           FloatBinary, Commutes,             FastMath,          0) \
  X(FDiv,           "fdiv",           FloatBinary, 0,                    FastMath,          0) \
  X(FRem,           "frem",           FloatBinary, 0,                    FastMath,          0) \
  X(FNeg,           "fneg",           Operands,    0,                    FastMath,          0) \
  X(Trunc,          "trunc",          Cast,        0,                    NoWrap,            0) \
  X(ZExt,           "zext",           Cast,        0,                    NonNegative,       0) \
  X(SExt,           "sext",           Cast,        0,                    0,                 0) \
  X(FPTrunc,        "fptrunc",        Cast,        ConvertsFloat,        FastMath,          0) \
  X(FPExt,          "fpext",          Cast,        ConvertsFloat,        FastMath,          0) \
  X(FPToUI,         "fptoui",         Cast,        ConvertsFloat,        0,                 0) \
  X(FPToSI,         "fptosi",         Cast,        ConvertsFloat,        0,                 0) \
  X(UIToFP,         "uitofp",         Cast,        ConvertsFloat,        NonNegative,       0) \
  X(SIToFP,         "sitofp",         Cast,        ConvertsFloat,        0,                 0) \
  X(PtrToInt,       "ptrtoint",       Cast,        0,                    0,                 0) \
  X(PtrToAddr,      "ptrtoaddr",      Cast,        0,                    0,                 0) \
  X(IntToPtr,       "inttoptr",       Cast,        0,                    0,                 0) \
  X(BitCast,        "bitcast",        Cast,        0,                    0,                 0) \
  X(AddrSpaceCast,  "addrspacecast",  Cast,        0,                    0,                 0) \
  X(ICmp,           "icmp",           Compare,     0,                    SameSign,          0) \
  X(FCmp,           "fcmp",           Compare,     0,                    FastMath,          0) \
  X(Alloca,         "alloca",         Special,     0,                    InAlloca | SwiftError, Pinned) \
  X(Load,           "load",           Special,     0,                    Atomic | Volatile, Reads | MayTrap) \
  X(Store,          "store",          Special,     0,                    Atomic | Volatile, Writes | MayTrap) \
  X(GetElementPtr,  "getelementptr",  Special,     0,                    GepNoWrap,         0) \
  X(Fence,          "fence",          Special,     0,                    0,                 Reads | Writes) \
  X(CmpXchg,        "cmpxchg",        Special,     0,                    Weak | Volatile,   Reads | Writes | MayTrap) \
  X(AtomicRmw,      "atomicrmw",      Special,     0,                    Volatile,          Reads | Writes | MayTrap) \
  X(VaArg,          "va_arg",         Special,     0,                    0,                 Reads | Writes | MayTrap) \
  X(Phi,            "phi",            Special,     0,                    FastMath,          Pinned) \
  X(Select,         "select",         Operands,    0,                    FastMath,          0) \
  X(Freeze,         "freeze",         Operands,    0,                    0,                 0) \
  X(Call,           "call",           Call,        0,                    FastMath,          All) \
  X(ExtractElement, "extractelement", Operands,    0,                    0,                 0) \
  X(InsertElement,  "insertelement",  Operands,    0,                    0,                 0) \
  X(ShuffleVector,  "shufflevector",  Operands,    0,                    0,                 0) \
  X(ExtractValue,   "extractvalue",   Special,     0,                    0,                 0) \
  X(InsertValue,    "insertvalue",    Special,     0,                    0,                 0) \
  X(None,           "",               Special,     0,                    0,                 0)
// clang-format on

enum class Opcode : uint8_t {
#define MINIOPT_ENUMERATOR(name, ...) name,
  MINIOPT_OPCODES(MINIOPT_ENUMERATOR)
#undef MINIOPT_ENUMERATOR
};

struct OpcodeInfo {
  std::string_view name;
  Opcode opcode;
  Shape shape;
  uint8_t groups;
  Flags allowedFlags;
  Effects effects;
};

namespace opcode_rows {
using namespace flag;
using namespace effect;
using namespace group;
inline constexpr OpcodeInfo Rows[] = {
#define MINIOPT_ROW(name, spelling, shape, groups, flags, effects)                                           \
  {spelling, Opcode::name, Shape::shape, groups, flags, effects},
    MINIOPT_OPCODES(MINIOPT_ROW)
#undef MINIOPT_ROW
};
} // namespace opcode_rows

constexpr const OpcodeInfo& info(Opcode opcode) { return opcode_rows::Rows[static_cast<unsigned>(opcode)]; }
/// Null for any other word.
const OpcodeInfo* findOpcode(std::string_view name);

constexpr bool isIn(Opcode opcode, uint8_t group) { return (info(opcode).groups & group) != 0; }
constexpr bool isTerminator(Opcode opcode) { return isIn(opcode, group::Ends); }
constexpr bool isExceptionPad(Opcode opcode) { return isIn(opcode, group::Pad); }
constexpr bool isDivision(Opcode opcode) { return isIn(opcode, group::Divides); }
constexpr bool isShift(Opcode opcode) { return isIn(opcode, group::Shifts); }
constexpr bool isCommutative(Opcode opcode) { return isIn(opcode, group::Commutes); }
constexpr bool isIntBinary(Opcode opcode) { return info(opcode).shape == Shape::IntBinary; }
constexpr bool isBinary(Opcode opcode) {
  return isAnyOf(info(opcode).shape, Shape::IntBinary, Shape::FloatBinary);
}
constexpr bool isCast(Opcode opcode) { return info(opcode).shape == Shape::Cast; }
constexpr bool isCompare(Opcode opcode) { return isAnyOf(opcode, Opcode::ICmp, Opcode::FCmp); }
/// `add`, `sub`, `mul` and `shl`, which can promise not to wrap.
constexpr bool isWrappingArithmetic(Opcode opcode) {
  return isIntBinary(opcode) && info(opcode).allowedFlags == flag::NoWrap;
}
/// From the opcode alone, which is quicker than `effectsOf`: any call may.
constexpr bool mayTouchMemory(Opcode opcode) { return mayTouchMemory(info(opcode).effects); }
/// Of arithmetic, a cast, a compare, or an opcode of `Shape::Operands`.
constexpr unsigned operandCountOf(Opcode opcode) {
  using enum Opcode;
  if (opcode == Select || opcode == InsertElement || opcode == ShuffleVector) return 3;
  return isBinary(opcode) || isCompare(opcode) || opcode == ExtractElement ? 2 : 1;
}

/// A comparison is the set of outcomes for which it holds, with two bits that say how to compare.
namespace outcome {
enum : uint8_t { Equal = 1, Greater = 2, Less = 4, Unordered = 8, OnIntegers = 16, Signed = 32 };
}
enum class Predicate : uint8_t {
  // clang-format off
  FFalse, FOeq, FOgt, FOge, FOlt, FOle, FOne, FOrd, FUno, FUeq, FUgt, FUge, FUlt, FUle, FUne, FTrue,
  Eq = 17, Ugt, Uge, Ult, Ule, Ne,
  Sgt = 50, Sge, Slt, Sle,
  // clang-format on
};

constexpr bool holdsFor(Predicate predicate, unsigned outcomes) {
  return (static_cast<unsigned>(predicate) & outcomes) != 0;
}
constexpr bool isSigned(Predicate predicate) { return holdsFor(predicate, outcome::Signed); }
constexpr bool isEquality(Predicate predicate) {
  return predicate == Predicate::Eq || predicate == Predicate::Ne;
}
/// `ult`, `ule`, `ugt` or `uge`, on integers.
constexpr bool isUnsignedOrder(Predicate predicate) {
  return holdsFor(predicate, outcome::OnIntegers) && !isSigned(predicate) && !isEquality(predicate);
}
/// Holds exactly when `predicate` does not.
constexpr Predicate inverse(Predicate predicate) {
  return static_cast<Predicate>(static_cast<unsigned>(predicate) ^
                                (holdsFor(predicate, outcome::OnIntegers) ? 7 : 15));
}
/// Gives the same answer with the operands exchanged.
constexpr Predicate swapped(Predicate predicate) {
  const bool symmetric = holdsFor(predicate, outcome::Less) == holdsFor(predicate, outcome::Greater);
  return static_cast<Predicate>(static_cast<unsigned>(predicate) ^
                                (symmetric ? 0 : outcome::Less | outcome::Greater));
}

std::string_view predicateName(Predicate predicate);
std::optional<Predicate> findPredicate(Opcode compare, std::string_view name);
/// The valid names, with spaces between.
std::string_view predicateNames(Opcode compare);

} // namespace miniopt
