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
  if (isCast(opcode))
    return opcode == Opcode::FPToSI || opcode == Opcode::FPToUI || opcode == Opcode::AddrSpaceCast;
  using enum Opcode;
  return !(isBinary(opcode) || isCompare(opcode) || opcode == Select || opcode == Phi ||
           opcode == GetElementPtr || opcode == FNeg || opcode == ExtractValue || opcode == InsertValue);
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
  if (instruction->is(Opcode::Freeze) || instruction->is(Opcode::Alloca)) return true;
  if (instruction->is(Opcode::Load)) return instruction->attachment("noundef") != nullptr;
  if (instruction->isCall()) {
    const Function* callee = instruction->directCallee();
    return instruction->signature().result.has(Attr::NoUndef) ||
           (callee && callee->signature().result.has(Attr::NoUndef));
  }
  return !mayCreateIndefinite(instruction) && allDefinite(instruction->operands());
}

} // namespace

bool isNeverPoison(const Value* value) {
  unsigned budget = MostVisited;
  return isDefinite(value, true, budget);
}

bool isNeverUndefOrPoison(const Value* value) {
  unsigned budget = MostVisited;
  return isDefinite(value, false, budget);
}

} // namespace miniopt
