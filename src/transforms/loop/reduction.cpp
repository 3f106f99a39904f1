#include "transforms/loop/reduction.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each link is looked up among all others.
constexpr size_t LongestChain = 32;

bool isMerge(const Instruction* instruction) { return isPhi(instruction) || instruction->is(Opcode::Select); }

struct Operation {
  Opcode opcode = Opcode::None;
  Builtin builtin = Builtin::None;
};

/// The operation by which the link adds to the value, which comes in as operand `index`.
Operation operationOf(const Instruction* link, unsigned index) {
  constexpr unsigned Addend = 3; // Of `fmuladd`: after the callee and the two factors.
  const Opcode opcode = link->opcode();
  const Builtin builtin = builtinOf(link);
  if (link->type()->isFloat() && !link->hasFlag(flag::Reassociate)) return {};
  if (isMinOrMax(builtin)) return {Opcode::Call, builtin};
  if (builtin == Builtin::FMulAdd && index == Addend) return {Opcode::FAdd};
  // Subtracting from the value is adding something negative.
  if (opcode == Opcode::FSub && index == 0) return {Opcode::FAdd};
  if (opcode == Opcode::Sub && index == 0) return {Opcode::Add};
  if (isCommutative(opcode)) return {opcode};
  return {};
}

bool isLink(const Value* value, const Reduction& found) {
  return std::ranges::count(found.chain, value) != 0;
}

/// Adds the user of a link to the chain. Returns false if that use shows the phi to be no reduction.
bool follow(const Use& use, const Loop& loop, Reduction& found) {
  Instruction* user = use.user();
  if (!loop.contains(user->block())) return use.get() == found.result;
  if (found.chain.size() > LongestChain) return false;
  const bool isCondition = user->is(Opcode::Select) && use.operandIndex() == 0;
  if (isCondition) return false;
  if (isMerge(user)) {
    if (!isLink(user, found)) found.chain.push_back(user);
    return true;
  }
  // Meeting the value twice would count it twice.
  if (isLink(user, found)) return false;
  const auto [opcode, builtin] = operationOf(user, use.operandIndex());
  if (opcode == Opcode::None) return false;
  const bool isFirst = found.opcode == Opcode::None;
  if (!isFirst && (opcode != found.opcode || builtin != found.builtin)) return false;
  found.opcode = opcode;
  found.builtin = builtin;
  found.chain.push_back(user);
  return true;
}

bool choosesAmongLinks(const Instruction* merge, const Reduction& found) {
  // The first operand of a select is its condition.
  const unsigned firstChoice = isPhi(merge) ? 0 : 1;
  return std::ranges::all_of(merge->operands(firstChoice),
                             [&](const Value* choice) { return isLink(choice, found); });
}

} // namespace

std::optional<Reduction> Reduction::of(Instruction* phi, const Loop& loop) {
  Reduction found{
      phi, {phi}, phi->incomingValue(loop.latch())->as<Instruction>(), Opcode::None, Builtin::None};
  for (size_t next = 0; next < found.chain.size(); ++next)
    for (const Use& use : found.chain[next]->uses())
      if (!follow(use, loop, found)) return std::nullopt;
  // This also refuses another phi of the header, which has a start of its own.
  for (const Instruction* link : std::span(found.chain).subspan(1))
    if (isMerge(link) && !choosesAmongLinks(link, found)) return std::nullopt;
  if (found.opcode == Opcode::None || !isLink(found.result, found)) return std::nullopt;
  return found;
}

Value* Reduction::neutral(Value* start) const {
  switch (opcode) {
  case Opcode::Add:
  case Opcode::Or:
  case Opcode::Xor: return makeZero(phi->type());
  case Opcode::And: return makeInt(phi->type(), -1);
  case Opcode::Mul: return makeInt(phi->type(), 1);
  case Opcode::FAdd: return makeFloat(phi->type(), -0.0);
  case Opcode::FMul: return makeFloat(phi->type(), 1.0);
  default: return start;
  }
}

Value* Reduction::combine(IRBuilder& builder, Value* first, Value* second,
                          const Vocabulary& vocabulary) const {
  return opcode == Opcode::Call ? vocabulary.createIntrinsic(builder, builtin, first->type(), {first, second})
                                : builder.createBinary(opcode, first, second);
}

} // namespace miniopt
