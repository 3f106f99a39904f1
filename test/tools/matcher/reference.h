// Says whether a rule applies to an expression, straight from the rule's terms. The compiled matcher must
// agree.
#pragma once

#include "expression.h"

#include <optional>

namespace miniopt::rules {

/// What the names and width variables of a rule stand for.
struct Binding {
  std::map<std::string, size_t> nodes;
  std::map<int, unsigned> widths; ///< By class of Rule::patternWidths.
};

Number literalValue(const Term& literal, unsigned width);
/// For a term that `isConstant`.
Number constantValue(const Term& term, const Rule& rule, const Expression& expression,
                     const Binding& binding);

/// `excused` is the position of a precondition that need not hold.
bool applies(const Rule& rule, const Expression& expression, std::optional<size_t> excused = {});

/// The same operation with its operands exchanged, such as `sgt` for `slt`; empty if there is none.
std::string mirrored(const std::string& operation);

} // namespace miniopt::rules
