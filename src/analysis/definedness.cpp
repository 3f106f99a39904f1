// A value is definite if something promises so, or if its operands are and its instruction cannot make undef
// or poison of them. The search follows operands until its budget is spent.
#include "analysis/definedness.h"

#include "ir/function.h"

#include <algorithm>

namespace miniopt {
namespace {

// The search fans out, and a proof that is found at all is nearly always this close.
constexpr unsigned MostVisited = 24;

/// Whether it can give undef or poison for operands that are neither.
bool mayCreateIndefinite(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if (instruction->hasFlag(flag::MakesPoison)) return true;
  if (isShift(opcode)) {
    const Integer* amount = intValue(instruction->operand(1));
    return !amount || amount->asUnsigned() >= amount->width();
  }
  if (isCast(opcode)) return isAnyOf(opcode, Opcode::FPToSI, Opcode::FPToUI, Opcode::AddrSpaceCast);
  if (isBinary(opcode) || isCompare(opcode)) return false;
  return !isAnyOf(opcode, Opcode::Select, Opcode::Phi, Opcode::GetElementPtr, Opcode::FNeg,
                  Opcode::ExtractValue, Opcode::InsertValue);
}

bool promisesDefiniteResult(const Instruction* call) {
  if (call->signature().result.has(Attr::NoUndef)) return true;
  const Function* callee = call->directCallee();
  return callee && callee->signature().result.has(Attr::NoUndef);
}

bool isDefinite(const Value* value, bool undefIsFine, unsigned& budget) {
  if (value->is<ConstantNumber>()) return true;
  if (budget == 0) return false;
  --budget;
  const auto allDefinite = [&](const auto& parts) {
    return std::ranges::all_of(parts,
                               [&](const Value* part) { return isDefinite(part, undefIsFine, budget); });
  };
  if (const auto* constant = value->as<Constant>()) {
    if (constant->isUndefOrPoison()) return undefIsFine && constant->kind() == ValueKind::Undef;
    return constant->kind() != ValueKind::Expression && allDefinite(constant->parts());
  }
  if (const auto* argument = value->as<Argument>()) return argument->attributes().has(Attr::NoUndef);

  const auto* instruction = value->as<Instruction>();
  if (instruction->isAnyOf(Opcode::Freeze, Opcode::Alloca)) return true;
  if (instruction->is(Opcode::Load)) return instruction->attachment("noundef") != nullptr;
  if (instruction->isCall()) return promisesDefiniteResult(instruction);
  return !mayCreateIndefinite(instruction) && allDefinite(instruction->operands());
}

} // namespace

bool isNeverPoison(const Value* value) {
  unsigned budget = MostVisited;
  return isDefinite(value, /*undefIsFine=*/true, budget);
}

bool isNeverUndefOrPoison(const Value* value) {
  unsigned budget = MostVisited;
  return isDefinite(value, /*undefIsFine=*/false, budget);
}

} // namespace miniopt
