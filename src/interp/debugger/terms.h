// The things that the debugger computes with, their parts, and how they read.
#pragma once

#include "interp/debugger/source_types.h"
#include "interp/inspector.h"

namespace miniopt::interp {

/// A value, or a place in memory that holds one.
struct Term {
  const Type* type;
  std::vector<Cell> cells = {};
  std::optional<uint64_t> address = {};
  const Type* pointee = nullptr; ///< If that is known.
  /// It is an alloca or a global variable, whose contents say more than its address.
  bool namesObject = false;
  /// With `-g`, the cores of the source's types for it and for what it points to.
  const MetadataNode* declared = nullptr;
  const MetadataNode* declaredPointee = nullptr;

  /// Adds what this type of the source says. It must have the layout of `type`.
  Term declaredAs(const MetadataNode* sourceType) const;
  bool hasMembers() const { return type->isAggregate() || type->isVector(); }
  bool hasFields() const { return type->isStruct() && isRecord(declared); }
  /// By the type of the IR. The index must be in range.
  Term member(uint64_t index) const;
};

// These throw the Stop of an access that is not allowed.

/// Null if its type is not understood.
std::optional<Term> fieldOf(const Inspector& run, const Term& record, const SourceField& field);
std::string spellTerm(const Inspector& run, const Term& term, bool inHex = false);

} // namespace miniopt::interp
