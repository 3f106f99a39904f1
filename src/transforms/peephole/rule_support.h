// What the C++ that compile_rules generates from the .rules files calls.
#pragma once

#include "analysis/known_bits.h"
#include "dialect/vocabulary.h"
#include "ir/arithmetic.h"

namespace miniopt::rule_support {

/// Builds a rule's result just before the matched instruction.
class Rewriter {
public:
  /// Simplifying rules build nothing, and need no vocabulary.
  Rewriter(Instruction* root, const Vocabulary* vocabulary) : root_(root), vocabulary_(vocabulary) {}

  template <class Operation>
  bool allows(Operation operation) const {
    return vocabulary_->allows(operation);
  }

  Value* build(Opcode opcode, Value* left, Value* right, Flags flags = 0) const;
  Value* build(Opcode cast, Value* operand, Type* to, Flags flags = 0) const;
  Value* build(Opcode select, Value* condition, Value* ifTrue, Value* ifFalse) const;
  Value* build(Predicate predicate, Value* left, Value* right) const;
  Value* build(Builtin minOrMax, Value* left, Value* right) const;

  /// The text of the rule that matched.
  std::string_view rule;

private:
  Instruction* root_;
  const Vocabulary* vocabulary_;
};

/// The rules whose result is a constant or a value that exists. Null if none matches.
Value* applySimplifyingRules(Instruction* root, Rewriter& rewriter);
/// All the others.
Value* applyCombiningRules(Instruction* root, Rewriter& rewriter);

inline Instruction* match(Value* value, Opcode opcode) { return value->as(opcode); }
inline Instruction* match(Value* value, Builtin builtin) {
  Instruction* call = value->as(Opcode::Call);
  return call && builtinOf(call) == builtin ? call : nullptr;
}
inline bool isPlainInteger(const Value* value) {
  return value->type()->isInteger() && value->type()->width() <= Integer::MaxWidth;
}

// Terms of constants always have a value: a division by zero gives 0, and a shift may go all the way.
Integer compute(Opcode opcode, const Integer& left, const Integer& right);
Integer compute(Predicate predicate, const Integer& left, const Integer& right);
Integer compute(Builtin minOrMax, const Integer& left, const Integer& right);

inline Integer truth(bool holds) { return {1, holds ? 1 : 0}; }

// For the operator `name` of the rules, the generated code calls `nameOf`. docs/rules.md says what each
// means.
inline Integer selectOf(const Integer& condition, const Integer& ifTrue, const Integer& ifFalse) {
  return condition.isOne() ? ifTrue : ifFalse;
}
inline Integer notOf(const Integer& value) { return ~value; }
inline Integer negOf(const Integer& value) { return -value; }
inline Integer log2Of(const Integer& value) { return {value.width(), value.trailingZeros()}; }
inline Integer pow2Of(const Integer& value) { return truth(value.isPowerOfTwo()); }
inline Integer sfitsOf(const Integer& value, unsigned width) {
  return truth(value.sext(width).sext(value.width()) == value);
}
inline Integer ufitsOf(const Integer& value, unsigned width) { return truth(value.activeBits() <= width); }
inline Integer saddokOf(const Integer& a, const Integer& b) { return truth(!wrapsSigned(Opcode::Add, a, b)); }
inline Integer uaddokOf(const Integer& a, const Integer& b) {
  return truth(!wrapsUnsigned(Opcode::Add, a, b));
}
inline Integer ssubokOf(const Integer& a, const Integer& b) { return truth(!wrapsSigned(Opcode::Sub, a, b)); }
inline Integer smulokOf(const Integer& a, const Integer& b) { return truth(!wrapsSigned(Opcode::Mul, a, b)); }
inline Integer umulokOf(const Integer& a, const Integer& b) {
  return truth(!wrapsUnsigned(Opcode::Mul, a, b));
}

} // namespace miniopt::rule_support
