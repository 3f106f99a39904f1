// A value is not zero if something promises so, or if it is made from such values by an operation that cannot
// arrive at zero. The search follows operands until its budget is spent.
#include "analysis/nonzero.h"

#include "analysis/known_bits.h"
#include "analysis/promised_range.h"
#include "analysis/value_ranges.h"
#include "ir/context.h"
#include "ir/fold.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each compare with zero searches anew, and a proof that is found at all is nearly always this close.
constexpr unsigned MostVisited = 16;

class Search {
public:
  explicit Search(const Function& function) : function_(function) {}

  bool isNonZero(const Value* value) {
    if (const Integer* number = intValue(value)) return !number->isZero();
    if (budget_ == 0) return false;
    --budget_;
    if (const auto* constant = value->as<Constant>()) return isNonZeroAddress(constant);
    if (isPromised(value)) return true;
    const auto* instruction = value->as<Instruction>();
    return instruction && followsFromOperands(instruction);
  }

private:
  bool hasNothingAtNull(const Value* pointer) const {
    return pointer->type()->addressSpace() == 0 && !mayUseNull(function_);
  }

  bool isNonZeroAddress(const Constant* constant) {
    if (const CompoundKey* cast = expressionOf(constant, Opcode::IntToPtr))
      return isAddressType(cast->parts[0]->type(), constant->type()) && isNonZero(cast->parts[0]);
    return isNeverNull(constant);
  }

  bool isPromised(const Value* value) const {
    if (value->type()->isPointer()) {
      const bool mayBePromised =
          value->is<Argument>() || value->isAnyOf(Opcode::Load, Opcode::Call, Opcode::Invoke);
      return mayBePromised && isPromisedNotNull(value, /*nullIsValid=*/!hasNothingAtNull(value));
    }
    const std::optional<Range> range = promisedRangeOf(value);
    return range && range->unsignedMin != 0;
  }

  bool isEitherNonZero(const Value* first, const Value* second) {
    return isNonZero(second) || isNonZero(first);
  }
  bool areBothNonZero(const Value* first, const Value* second) {
    return isNonZero(second) && isNonZero(first);
  }

  /// By induction: a phi that is met again on the way round a loop was not zero the round before.
  bool isNonZeroPhi(const Instruction* phi) {
    if (std::ranges::count(openPhis_, phi) != 0) return true;
    if (phi->operandCount() > MostVisited) return false;
    openPhis_.push_back(phi);
    const bool holds = std::ranges::all_of(phi->operands(), [&](Value* entry) { return isNonZero(entry); });
    openPhis_.pop_back();
    return holds;
  }

  bool isNonZeroStep(const Instruction* gep) {
    const bool cannotReachNull =
        gep->hasFlag(flag::NoUnsignedWrap) || (gep->hasFlag(flag::InBounds) && hasNothingAtNull(gep));
    return cannotReachNull && isNonZero(gep->operand(0));
  }

  bool isNonZeroCall(const Instruction* call) {
    switch (builtinOf(call)) {
    case Builtin::UMax:
    case Builtin::UAddSat: return isEitherNonZero(call->argument(0), call->argument(1));
    case Builtin::UMin: return areBothNonZero(call->argument(0), call->argument(1));
    default: return false;
    }
  }

  bool followsFromOperands(const Instruction* instruction) {
    const auto at = [&](unsigned index) { return instruction->operand(index); };
    switch (instruction->opcode()) {
    case Opcode::Alloca: return instruction->operandCount() == 0 && hasNothingAtNull(instruction);
    case Opcode::GetElementPtr: return isNonZeroStep(instruction);
    case Opcode::BitCast: return at(0)->type()->isPointer() && isNonZero(at(0));
    case Opcode::PtrToInt: return isAddressType(instruction->type(), at(0)->type()) && isNonZero(at(0));
    case Opcode::IntToPtr: return isAddressType(at(0)->type(), instruction->type()) && isNonZero(at(0));
    case Opcode::ZExt:
    case Opcode::SExt: return isNonZero(at(0));
    case Opcode::Trunc:
    case Opcode::Shl: return instruction->hasFlag(flag::NoWrap) && isNonZero(at(0));
    case Opcode::LShr:
    case Opcode::AShr:
    case Opcode::UDiv:
    case Opcode::SDiv: return instruction->hasFlag(flag::Exact) && isNonZero(at(0));
    case Opcode::Or: return isEitherNonZero(at(0), at(1));
    case Opcode::Add: return instruction->hasFlag(flag::NoUnsignedWrap) && isEitherNonZero(at(0), at(1));
    case Opcode::Mul: return instruction->hasFlag(flag::NoWrap) && areBothNonZero(at(0), at(1));
    case Opcode::Select: return areBothNonZero(at(1), at(2));
    case Opcode::Phi: return isNonZeroPhi(instruction);
    case Opcode::Call: return isNonZeroCall(instruction);
    default: return false;
    }
  }

  const Function& function_;
  unsigned budget_ = MostVisited;
  SmallVector<const Instruction*> openPhis_;
};

} // namespace

bool isNeverZero(const Value* value, const Function& function) {
  return (value->type()->isPointer() || value->type()->isInteger()) && Search(function).isNonZero(value);
}

bool isAddressType(const Type* integer, const Type* pointer) {
  if (!pointer->isPointer() || !pointer->hasKnownSize()) return false;
  const DataLayout& layout = pointer->context().layout();
  const unsigned space = pointer->addressSpace();
  return integer->isInteger(layout.pointerBits(space)) && integer->isInteger(layout.indexBits(space)) &&
         !layout.isNonIntegral(space);
}

} // namespace miniopt
