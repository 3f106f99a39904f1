// Turns constant expressions in function bodies into instructions.
#pragma once

#include "ir/module.h"
#include "support/hash_map.h"

#include <functional>

namespace miniopt {

class ExpressionExpander {
public:
  /// An expression is expanded if it has an unwanted opcode, or holds one that does.
  explicit ExpressionExpander(std::function<bool(Opcode)> isUnwanted) : isUnwanted_(std::move(isUnwanted)) {}

  /// The opcode of some unwanted expression inside the constant, or `None`.
  Opcode findUnwanted(const Constant* constant);
  /// May split an edge into a phi. False if there is no place for the instructions.
  bool expandOperand(Use& use);

private:
  enum class Divisions : uint8_t { AsWritten, NeverTrap };

  bool expandOnEdge(Use& entry);
  Value* expand(Constant* constant, Instruction* before, Divisions divisions = Divisions::AsWritten);

  std::function<bool(Opcode)> isUnwanted_;
  HashMap<const Constant*, Opcode> found_;
};

/// Up to LLVM 14 a constant may divide by zero. This makes each such division in a body an instruction, so
/// that passes may use any constant anywhere. Whatever takes a constant from an initializer must ask
/// `hidesDivision`.
void exposeDivisions(Module& module);

} // namespace miniopt
