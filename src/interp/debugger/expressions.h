// What `print` and `watch` take.
//
//   expression  unary, unary@COUNT
//   unary       *unary, &unary, {TYPE}unary, primary[expression]...
//   primary     %value, @global, name, number, (expression)
#pragma once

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
};

/// Each of these throws CommandError, or the Stop of an access that is not allowed.
class Evaluator {
public:
  /// `frame` is null once the program has exited.
  Evaluator(const Module& module, const Inspector& run, std::optional<size_t> frame)
      : module_(module), run_(run), frame_(frame) {}

  Term evaluate(std::string_view text);
  Term valueOf(const Value* value) const;
  /// The memory at this address, as a variable.
  Term variableAt(const Value* address) const;
  Term dereference(const Term& pointer) const;
  std::string spell(const Term& term) const;

private:
  Term readExpression();
  Term readUnary();
  Term readPrimary();
  Type* readType();
  std::string_view readWord();
  uint64_t readLength();
  bool accept(char symbol);
  void expect(char symbol);

  const Value* findValue(std::string_view spelled) const;
  Term named(std::string_view name) const;
  uint64_t numberIn(const Term& term) const;
  const Type* scalarAt(uint64_t address) const;
  Term element(const Term& whole, int64_t index) const;

  const Module& module_;
  const Inspector& run_;
  std::optional<size_t> frame_;
  std::string_view rest_;
};

} // namespace miniopt::interp
