// The code with which a function keeps its results in a table. memoize.cpp says when that is allowed.
#pragma once

#include "ir/builder.h"
#include "ir/module.h"

namespace miniopt {

/// A hash table in which a new entry replaces the old one, and the counters that say whether it pays.
class MemoTable {
public:
  /// The bits of such a value can be compared, and kept in an entry.
  static bool holds(const Type* type);

  /// Adds a variable of this name. The parameters that it `holds` are the key.
  MemoTable(Function& original, std::string_view name);

  /// Makes `copy`, which does what the original does, look for its result first and enter it last.
  void serve(Function& copy) const;
  /// Makes all entries stale just before this instruction.
  void forgetBefore(Instruction* position) const;

private:
  /// The fields of the variable.
  enum class Part : uint8_t {
    Calls,   ///< How many the original would have made in place of the lookups.
    Lookups, ///< What they have cost, in calls.
    Depth,   ///< How many calls of the copy are under way.
    Age,     ///< How often the entries were made stale.
    Entries,
  };
  /// The fields of an entry.
  enum Field : uint8_t {
    Stamp, ///< One more than the age when it was made, so that an entry of zeros is stale.
    Saves, ///< How many calls it stands for.
    Result,
    FirstKey,
  };

  /// What one call of the copy has found out before its body runs.
  struct Lookup {
    std::vector<Value*> keys;
    Value* calls = nullptr;
    Value* depth = nullptr;
    Value* stamp = nullptr;
    Value* entry = nullptr;
  };

  Value* addressOf(IRBuilder& builder, Part part) const;
  Value* read(IRBuilder& builder, Part part) const;
  void writeSum(IRBuilder& builder, Part part, Value* old, int64_t amount) const;
  Value* fieldOf(IRBuilder& builder, Value* entry, unsigned field) const;
  Value* createIsPaying(IRBuilder& builder, Lookup& lookup) const;
  Value* createIsFound(IRBuilder& builder, Lookup& lookup) const;
  void returnFound(Block* block, const Lookup& lookup) const;
  void returnFromOriginal(Block* block) const;
  void enterResult(Instruction* ret, const Lookup& lookup) const;

  Function& original_;
  Type* word_;
  Type* entryType_;
  Variable* variable_;
};

} // namespace miniopt
