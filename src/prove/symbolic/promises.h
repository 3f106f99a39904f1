// What the attributes of a function, or of one call, promise that it does not do.
#pragma once

#include "ir/function.h"

#include <set>
#include <string>

namespace miniopt::prove {

struct Promises {
  struct Parameter {
    Effects access = effect::ReadWrite;
    bool keepsNoCopy = false;
  };

  MemoryEffects memory = MemoryEffects::unknown();
  /// `memory.other` takes in `errno`. This limits the rest of it.
  Effects besideErrno = effect::ReadWrite;
  bool willReturn = false;
  bool noUnwind = false;
  bool noReturn = false;
  bool isSpeculatable = false;
  std::vector<Parameter> parameters = {};
  /// The promises that are only compared, each as a word with its place: "nofree", "noalias 0".
  std::set<std::string> others = {};

  static Promises of(const Function& function);
  /// With those of the callee.
  static Promises of(const Instruction* call, const Function* callee);

  bool mayWrite() const { return miniopt::mayWrite(memory.any()); }
  Effects otherThanErrno() const { return memory.other & besideErrno; }
  bool mayFree() const { return mayWrite() && !others.contains("nofree"); }
  /// Through that argument. One beyond the parameters may be used in any way.
  Effects accessThrough(size_t index) const;
  bool keepsNoCopyOf(size_t index) const {
    return index < parameters.size() && parameters[index].keepsNoCopy;
  }
  /// The result is that argument.
  bool returns(size_t index) const;

  /// Whoever keeps these promises keeps those too.
  bool implies(const Promises& other) const;
  /// Leaves only what the other promises too.
  void weakenTo(const Promises& other);

private:
  void add(const Signature& signature);
};

/// They claim more than is true of the intrinsic or library function that is called.
bool overstatesBuiltin(const Promises& promises, const Instruction* call);

/// Its `!tbaa`, as text; empty if it has none.
std::string typeTagOf(const Instruction* instruction);

/// Those that the encoding neither understands nor knows to be harmless. Both versions must have the same.
std::string describeUnmodelledAttributes(const Signature& signature);

bool hasNoAliasParameter(const Function& function);

/// How a function is called, as far as machine code can tell: the convention, the types, and attributes such
/// as `zeroext`. `callee` may be null.
std::string describeConvention(const Signature& signature, const Function* callee);

} // namespace miniopt::prove
