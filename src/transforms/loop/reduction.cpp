#include "transforms/loop/reduction.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr size_t LongestChain = 32;

bool isMerge(const Instruction* instruction) { return isPhi(instruction) || instruction->is(Opcode::Select); }

/// The operation by which the link adds to the value, which comes in as operand `index`.
std::pair<Opcode, Builtin> operationOf(const Instruction* link, unsigned index) {
  const Opcode opcode = link->opcode();
  const Builtin builtin = builtinOf(link);
  if (link->type()->isFloat() && !link->hasFlag(flag::Reassociate)) return {Opcode::None, Builtin::None};
  if (isMinOrMax(builtin)) return {Opcode::Call, builtin};
  if ((builtin == Builtin::FMulAdd && index == 3) || (opcode == Opcode::FSub && index == 0))
    return {Opcode::FAdd, Builtin::None};
  return {opcode == Opcode::Sub && index == 0 ? Opcode::Add
          : isCommutative(opcode)             ? opcode
                                              : Opcode::None,
          Builtin::None};
}

} // namespace

std::optional<Reduction> Reduction::of(Instruction* phi, const Loop& loop) {
  Reduction found{
      phi, {phi}, phi->incomingValue(loop.latch())->as<Instruction>(), Opcode::None, Builtin::None};
  const auto isLink = [&](const Value* value) { return std::ranges::count(found.chain, value) != 0; };
  for (size_t next = 0; next < found.chain.size(); ++next) {
    for (const Use& use : found.chain[next]->uses()) {
      Instruction* user = use.user();
      if (!loop.contains(user->block())) {
        if (use.get() != found.result) return std::nullopt;
        continue;
      }
      if (found.chain.size() > LongestChain || (user->is(Opcode::Select) && use.operandIndex() == 0))
        return std::nullopt;
      if (!isMerge(user)) {
        const auto [opcode, builtin] = operationOf(user, use.operandIndex());
        // Meeting the value twice would count it twice.
        if (isLink(user) || opcode == Opcode::None ||
            (found.opcode != Opcode::None && (opcode != found.opcode || builtin != found.builtin)))
          return std::nullopt;
        found.opcode = opcode;
        found.builtin = builtin;
      }
      if (!isLink(user)) found.chain.push_back(user);
    }
  }
  // This also refuses another phi of the header, which has a start of its own.
  for (const Instruction* link : std::span(found.chain).subspan(1))
    if (isMerge(link) && !std::ranges::all_of(link->operands(isPhi(link) ? 0 : 1), isLink))
      return std::nullopt;
  if (found.opcode == Opcode::None || !isLink(found.result)) return std::nullopt;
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
