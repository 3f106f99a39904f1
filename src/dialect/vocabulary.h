#pragma once

#include "dialect/subset.h"
#include "ir/builder.h"
#include "ir/module.h"

#include <bitset>

namespace miniopt {

/// What passes may add to a module: all that its LLVM version reads, or under `--subset` only the lab's own
/// instructions, what the subset names, and what the input already uses. It also spells the intrinsics.
class Vocabulary {
public:
  Vocabulary(const Module& module, const std::optional<Subset>& subset);

  /// Whether there is a subset, however much it names. A pass that does not ask about each thing that it adds
  /// must then stay away.
  bool isRestricted() const { return isRestricted_; }
  /// Whether any instruction may have `!tbaa`. If none has, no pass will add it.
  bool hasTypeTags() const { return hasTypeTags_; }
  bool allows(Opcode opcode) const { return opcodes_[static_cast<size_t>(opcode)]; }
  bool allows(Builtin intrinsic) const { return intrinsics_[static_cast<size_t>(intrinsic)]; }
  bool allows(Predicate predicate) const;
  bool allows(const Type* type) const;
  template <class First, class Second, class... Rest>
  bool allows(First first, Second second, Rest... rest) const {
    return allows(first) && allows(second, rest...);
  }
  /// Those of the flags that a new instruction may have.
  Flags allowed(Opcode opcode, Flags flags) const;

  /// Each needs its intrinsic to be allowed. For `memset`, `source` is the byte.
  Instruction* createTransfer(IRBuilder& builder, Builtin kind, Value* destination, Value* source,
                              Value* size, uint64_t alignment) const;
  /// For an intrinsic whose name depends on its result's type alone, or on no type.
  Instruction* createIntrinsic(IRBuilder& builder, Builtin intrinsic, Type* result,
                               std::initializer_list<Value*> arguments) const;

private:
  void allow(const Subset& subset, Context& context);
  void learnFrom(const Instruction* instruction);
  void learnFrom(const Type* type);

  const Dialect& dialect_;
  bool isRestricted_;
  bool comparesUnsigned_;
  bool hasTypeTags_;
  std::bitset<static_cast<size_t>(Opcode::None) + 1> opcodes_;
  std::bitset<static_cast<size_t>(Builtin::None) + 1> intrinsics_;
  std::vector<const Type*> scalarsAndVectors_;
};

} // namespace miniopt
