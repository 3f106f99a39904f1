// The intrinsics and C library functions that miniopt understands. Any other call may do anything.
#pragma once

#include "ir/attributes.h"
#include "ir/opcode.h"

#include <string>

namespace miniopt {

class Instruction;

// name, spelling, type, memory effects, other traits.
//
// A type is its result, then its parameters: v void, b i1, c i8, i i32, l i64, z size_t, f float, d double,
// p pointer, n any integer, I and F one integer or float type throughout (or a vector), O a pair of
// one integer and i1, N that integer, ? anything, and a final . for "...". A | separates the forms of
// different LLVM versions.
// clang-format off
#define MINIOPT_BUILTINS(X) \
  X(LifetimeStart,    "llvm.lifetime.start",   "vlp|vp",    WritesArguments, Returns) \
  X(LifetimeEnd,      "llvm.lifetime.end",     "vlp|vp",    WritesArguments, Returns) \
  X(MemCpyIntrinsic,  "llvm.memcpy",           "vppnb",     UsesArguments,   Returns) \
  X(MemMoveIntrinsic, "llvm.memmove",          "vppnb",     UsesArguments,   Returns) \
  X(MemSetIntrinsic,  "llvm.memset",           "vpcnb",     WritesArguments, Returns) \
  X(StackSave,        "llvm.stacksave",        "p",         Anything,        Returns | DropIfUnused) \
  X(StackRestore,     "llvm.stackrestore",     "vp",        Anything,        Returns) \
  X(VaStart,          "llvm.va_start",         "vp",        Anything,        Returns) \
  X(VaEnd,            "llvm.va_end",           "vp",        Anything,        Returns) \
  X(VaCopy,           "llvm.va_copy",          "vpp",       Anything,        Returns) \
  X(Assume,           "llvm.assume",           "vb",        HiddenState,     Returns) \
  X(Expect,           "llvm.expect",           "III",       NoMemory,        Pure) \
  X(ExpectWithProbability, "llvm.expect.with.probability", "IIId", NoMemory, Pure) \
  X(IsConstant,       "llvm.is.constant",      "b?",        NoMemory,        Returns) \
  X(ObjectSize,       "llvm.objectsize",       "npbb|npbbb", NoMemory,       Pure) \
  X(SMax,             "llvm.smax",             "III",       NoMemory,        Pure) \
  X(SMin,             "llvm.smin",             "III",       NoMemory,        Pure) \
  X(UMax,             "llvm.umax",             "III",       NoMemory,        Pure) \
  X(UMin,             "llvm.umin",             "III",       NoMemory,        Pure) \
  X(AbsIntrinsic,     "llvm.abs",              "IIb",       NoMemory,        Pure) \
  X(CtPop,            "llvm.ctpop",            "II",        NoMemory,        Pure) \
  X(Ctlz,             "llvm.ctlz",             "IIb",       NoMemory,        Pure) \
  X(Cttz,             "llvm.cttz",             "IIb",       NoMemory,        Pure) \
  X(BSwap,            "llvm.bswap",            "II",        NoMemory,        Pure) \
  X(FShl,             "llvm.fshl",             "IIII",      NoMemory,        Pure) \
  X(FShr,             "llvm.fshr",             "IIII",      NoMemory,        Pure) \
  X(FAbsIntrinsic,    "llvm.fabs",             "FF",        NoMemory,        Pure) \
  X(SqrtIntrinsic,    "llvm.sqrt",             "FF",        NoMemory,        Pure) \
  X(FMulAdd,          "llvm.fmuladd",          "FFFF",      NoMemory,        Pure) \
  X(SAddOverflow,     "llvm.sadd.with.overflow", "ONN",       NoMemory,        Pure | MayMisfit) \
  X(UAddOverflow,     "llvm.uadd.with.overflow", "ONN",       NoMemory,        Pure | MayMisfit) \
  X(SSubOverflow,     "llvm.ssub.with.overflow", "ONN",       NoMemory,        Pure | MayMisfit) \
  X(USubOverflow,     "llvm.usub.with.overflow", "ONN",       NoMemory,        Pure | MayMisfit) \
  X(SMulOverflow,     "llvm.smul.with.overflow", "ONN",       NoMemory,        Pure | MayMisfit) \
  X(UMulOverflow,     "llvm.umul.with.overflow", "ONN",       NoMemory,        Pure | MayMisfit) \
  X(SAddSat,          "llvm.sadd.sat",         "III",       NoMemory,        Pure | MayMisfit) \
  X(UAddSat,          "llvm.uadd.sat",         "III",       NoMemory,        Pure | MayMisfit) \
  X(SSubSat,          "llvm.ssub.sat",         "III",       NoMemory,        Pure | MayMisfit) \
  X(USubSat,          "llvm.usub.sat",         "III",       NoMemory,        Pure | MayMisfit) \
  X(SCmp,             "llvm.scmp",             "nnn",       NoMemory,        Pure | MayMisfit) \
  X(UCmp,             "llvm.ucmp",             "nnn",       NoMemory,        Pure | MayMisfit) \
  X(BitReverse,       "llvm.bitreverse",       "II",        NoMemory,        Pure | MayMisfit) \
  X(MinNum,           "llvm.minnum",           "FFF",       NoMemory,        Pure | MayMisfit) \
  X(MaxNum,           "llvm.maxnum",           "FFF",       NoMemory,        Pure | MayMisfit) \
  X(Minimum,          "llvm.minimum",          "FFF",       NoMemory,        Pure | MayMisfit) \
  X(Maximum,          "llvm.maximum",          "FFF",       NoMemory,        Pure | MayMisfit) \
  X(CopySign,         "llvm.copysign",         "FFF",       NoMemory,        Pure | MayMisfit) \
  X(Pow,              "llvm.pow",              "FFF",       NoMemory,        Pure | MayMisfit) \
  X(PowI,             "llvm.powi",             "FFn",       NoMemory,        Pure | MayMisfit) \
  X(FMA,              "llvm.fma",              "FFFF",      NoMemory,        Pure | MayMisfit) \
  X(Floor,            "llvm.floor",            "FF",        NoMemory,        Pure | MayMisfit) \
  X(Ceil,             "llvm.ceil",             "FF",        NoMemory,        Pure | MayMisfit) \
  X(FTrunc,           "llvm.trunc",            "FF",        NoMemory,        Pure | MayMisfit) \
  X(Rint,             "llvm.rint",             "FF",        NoMemory,        Pure | MayMisfit) \
  X(NearbyInt,        "llvm.nearbyint",        "FF",        NoMemory,        Pure | MayMisfit) \
  X(Round,            "llvm.round",            "FF",        NoMemory,        Pure | MayMisfit) \
  X(Exp,              "llvm.exp",              "FF",        NoMemory,        Pure | MayMisfit) \
  X(Exp2,             "llvm.exp2",             "FF",        NoMemory,        Pure | MayMisfit) \
  X(Log,              "llvm.log",              "FF",        NoMemory,        Pure | MayMisfit) \
  X(Log2,             "llvm.log2",             "FF",        NoMemory,        Pure | MayMisfit) \
  X(Sin,              "llvm.sin",              "FF",        NoMemory,        Pure | MayMisfit) \
  X(Cos,              "llvm.cos",              "FF",        NoMemory,        Pure | MayMisfit) \
  X(Malloc,           "malloc",                "pz",        Allocates,       Returns | DropIfUnused | SetsErrno) \
  X(Calloc,           "calloc",                "pzz",       Allocates,       Returns | DropIfUnused | SetsErrno) \
  X(Realloc,          "realloc",               "ppz",       Reallocates,     Returns | SetsErrno) \
  X(Free,             "free",                  "vp",        ArgumentsAndHidden, Returns) \
  X(MemCpy,           "memcpy",                "pppz",      UsesArguments,   Returns) \
  X(MemMove,          "memmove",               "pppz",      UsesArguments,   Returns) \
  X(MemSet,           "memset",                "ppiz",      WritesArguments, Returns) \
  X(MemCmp,           "memcmp",                "ippz",      ReadsArguments,  Returns) \
  X(MemChr,           "memchr",                "ppiz",      ReadsArguments,  Returns) \
  X(StrLen,           "strlen",                "zp",        ReadsArguments,  Returns) \
  X(StrCmp,           "strcmp",                "ipp",       ReadsArguments,  Returns) \
  X(StrNCmp,          "strncmp",               "ippz",      ReadsArguments,  Returns) \
  X(StrChr,           "strchr",                "ppi",       ReadsArguments,  Returns) \
  X(StrCpy,           "strcpy",                "ppp",       UsesArguments,   Returns) \
  X(Abs,              "abs",                   "ii",        NoMemory,        Pure) \
  X(None,             "",                      "",          Anything,        0)
// clang-format on

enum class Builtin : uint8_t {
#define MINIOPT_ENUMERATOR(name, ...) name,
  MINIOPT_BUILTINS(MINIOPT_ENUMERATOR)
#undef MINIOPT_ENUMERATOR
};

struct BuiltinInfo {
  enum Trait : uint8_t {
    Returns = 1, ///< Always, and without unwinding.
    NeverTraps = 2,
    DropIfUnused = 4, ///< Its effects matter only through its result.
    SetsErrno = 8,    ///< That is all it touches of the memory that the module can reach.
    MayMisfit = 16,   ///< A declaration of another type is read too, as an unknown intrinsic.
    Pure = Returns | NeverTraps,
  };

  std::string_view name;
  Builtin builtin;
  std::string_view type;
  MemoryEffects memory;
  uint8_t traits;
};

const BuiltinInfo& info(Builtin builtin);
/// By name alone, ignoring an intrinsic's type suffixes. Null for any other name.
const BuiltinInfo* findBuiltin(std::string_view name);
/// `Builtin::None` unless the type fits too.
Builtin identifyBuiltin(std::string_view name, const Type* functionType);
/// For a direct call of a function with the name and type of one of the C library's: whether it is that one.
bool isLibraryCall(const Instruction* call);

inline bool isLifetimeMarker(Builtin builtin) {
  return builtin == Builtin::LifetimeStart || builtin == Builtin::LifetimeEnd;
}

/// `llvm.memcpy`, `llvm.memmove` or `llvm.memset`.
inline bool isMemoryTransfer(Builtin builtin) {
  return isAnyOf(builtin, Builtin::MemCpyIntrinsic, Builtin::MemMoveIntrinsic, Builtin::MemSetIntrinsic);
}
inline bool countsBits(Builtin builtin) {
  return isAnyOf(builtin, Builtin::CtPop, Builtin::Ctlz, Builtin::Cttz);
}
inline bool reportsOverflow(Builtin builtin) {
  using enum Builtin;
  return isAnyOf(builtin, SAddOverflow, UAddOverflow, SSubOverflow, USubOverflow, SMulOverflow, UMulOverflow);
}
inline bool saturates(Builtin builtin) {
  return isAnyOf(builtin, Builtin::SAddSat, Builtin::UAddSat, Builtin::SSubSat, Builtin::USubSat);
}
inline bool isMinOrMax(Builtin builtin) {
  return isAnyOf(builtin, Builtin::SMax, Builtin::SMin, Builtin::UMax, Builtin::UMin);
}
/// The comparison under which `min` or `max` gives its first operand.
inline Predicate predicateOf(Builtin minOrMax) {
  switch (minOrMax) {
  case Builtin::SMax: return Predicate::Sgt;
  case Builtin::SMin: return Predicate::Slt;
  case Builtin::UMax: return Predicate::Ugt;
  default: return Predicate::Ult;
  }
}

/// What an intrinsic that reports overflow, or saturates, computes while the result fits.
struct CheckedOperation {
  Opcode opcode;
  Flags noWrap; ///< The flag that says that it fits.
};
CheckedOperation checkedOperationOf(Builtin builtin);

/// The suffix that a type gives an intrinsic's name: "i32", "v4f32", "p0" or "p0i8".
std::string mangle(const Type* type, bool typedPointers);

} // namespace miniopt
