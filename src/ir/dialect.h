#pragma once

#include "ir/attributes.h"
#include "ir/opcode.h"

namespace miniopt {

class Function;

/// Syntax that only some LLVM versions read. Each enumerator's value is the first version that does.
enum class Feature : uint8_t {
  FNeg = 8,
  SaturatingIntrinsics = 8,
  NumberedLabels = 9,
  TypedByVal = 9,
  NumberedParameters = 10,
  Freeze = 10,
  FastMathOnPhiAndSelect = 10,
  Poison = 12,
  TypedStructRet = 12,
  MinMaxIntrinsics = 12,
  AlignOnAtomics = 13,
  DebugArgumentLists = 13,
  TypedInAlloca = 13,
  OpaquePointers = 15,
  UnwindTableKinds = 15,
  MemoryAttribute = 16,
  NumberingGaps = 18,
  SplatSyntax = 18,
  DebugRecords = 19,
  UndeclaredIntrinsics = 19,
  InRangeBounds = 19,
  ThreeWayCompares = 19,
  PrintsSplats = 20,
  CapturesAttribute = 21,
  BlockComments = 21,
  SizelessLifetime = 22,
  PtrToAddr = 22,
};

/// The kind of IR a module is written in. The one place that answers "may I use this?".
struct Dialect {
  static constexpr unsigned OldestVersion = 7;
  static constexpr unsigned DefaultVersion = 10;
  static constexpr unsigned LastTypedVersion = 14;
  static constexpr unsigned NewestVersion = 22;

  unsigned version = DefaultVersion;
  /// False when the version is only the default, or the least that the syntax needs.
  bool versionIsStated = false;
  bool typedPointers = true;
  /// Debug information as `#dbg_value(...)` rather than as calls.
  bool debugRecords = false;

  bool has(Feature feature) const { return version >= static_cast<unsigned>(feature); }
  void raiseTo(Feature feature) { version = has(feature) ? version : static_cast<unsigned>(feature); }
};

/// What it takes to write `byval(T)` rather than `byval`, and likewise for the other attributes with a type.
inline Feature typeArgumentFeature(Attr attribute) {
  if (attribute == Attr::StructRet) return Feature::TypedStructRet;
  return attribute == Attr::InAlloca ? Feature::TypedInAlloca : Feature::TypedByVal;
}
/// The first version that has this form of an intrinsic, as far as miniopt knows.
unsigned versionNeededFor(const Function* intrinsic);
/// The first version that reads these flags on this opcode.
unsigned versionNeededFor(Opcode opcode, Flags flags);
/// The first version that has this operation of `atomicrmw`; 0 for any other word.
unsigned versionNeededForAtomic(std::string_view operation);
/// The last version that has this opcode as a constant expression; 0 if none does.
unsigned lastVersionWithExpression(Opcode opcode);

} // namespace miniopt
