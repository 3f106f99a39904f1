// What `print` and `watch` take.
//
//   expression  operation, operation@operation
//   operation   unary, with C's * / % + - < <= > >= == != between
//   unary       *unary, &unary, -unary, {TYPE}unary, postfix
//   postfix     primary, postfix[expression], postfix.field, postfix->field
//   primary     %value, @global, name, number, (expression)
#pragma once

#include "interp/debugger/terms.h"

namespace miniopt::interp {

/// Each of these throws CommandError, or the Stop of an access that is not allowed.
class Evaluator {
public:
  /// `frame` is null once the program has exited.
  Evaluator(const Module& module, const Inspector& run, std::optional<size_t> frame)
      : module_(module), run_(run), frame_(frame) {}

  Term evaluate(std::string_view text);
  /// Whether it is not zero.
  bool holds(std::string_view condition) { return numberIn(evaluate(condition)) != 0; }
  Term valueOf(const Value* value) const;
  /// The memory at this address, as a variable. `declared` is its type in the source, or null.
  Term variableAt(const Value* address, const MetadataNode* declared) const;
  Term dereference(const Term& pointer) const;

private:
  Term readExpression();
  Term readOperation(size_t level);
  Term readUnary();
  Term readPostfix();
  Term readPrimary();
  Type* readType();
  std::string_view readWord();
  uint64_t readLength();
  bool accept(std::string_view symbol);
  bool accept(char symbol) { return accept(std::string_view(&symbol, 1)); }
  void expect(char symbol);

  const Value* findValue(std::string_view spelled) const;
  Term named(std::string_view name) const;
  uint64_t numberIn(const Term& term) const;
  const Type* scalarAt(uint64_t address) const;
  Term element(const Term& whole, int64_t index) const;
  std::optional<Term> findField(const Term& record, std::string_view name, unsigned depth) const;
  Term field(const Term& record, std::string_view name) const;
  Term combine(const Term& left, std::string_view symbol, const Term& right) const;

  const Module& module_;
  const Inspector& run_;
  std::optional<size_t> frame_;
  std::string_view rest_;
};

} // namespace miniopt::interp
