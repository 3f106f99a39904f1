// A value is definite if something promises so, or if its operands are and its instruction cannot make undef
// or poison of them. The search follows operands until its budget is spent.
#include "analysis/definedness.h"

#include "ir/function.h"
#include "support/small_vector.h"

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

/// It makes undef or poison only of its arguments.
bool onlyPassesOn(Builtin builtin) {
  using enum Builtin;
  return isMinOrMax(builtin) || reportsOverflow(builtin) || saturates(builtin) ||
         isAnyOf(builtin, CtPop, BSwap, BitReverse, FShl, FShr, SCmp, UCmp);
}

/// What a value may still be, for the question at hand.
enum class Tolerated : uint8_t { Nothing, Undef, Poison };

class Search {
public:
  explicit Search(Tolerated tolerated) : tolerated_(tolerated) {}

  bool isDefinite(const Value* value) {
    if (value->is<ConstantNumber>()) return true;
    if (budget_ == 0) return false;
    --budget_;
    if (const auto* constant = value->as<Constant>()) {
      if (constant->kind() == ValueKind::Undef) return tolerated_ == Tolerated::Undef;
      if (constant->kind() == ValueKind::Poison) return tolerated_ == Tolerated::Poison;
      return constant->kind() != ValueKind::Expression && areDefinite(constant->parts());
    }
    if (const auto* argument = value->as<Argument>()) return argument->attributes().has(Attr::NoUndef);

    const auto* instruction = value->as<Instruction>();
    if (instruction->isAnyOf(Opcode::Freeze, Opcode::Alloca)) return true;
    if (instruction->is(Opcode::Load)) return instruction->attachment("noundef") != nullptr;
    if (instruction->isCall()) return isDefiniteCall(instruction);
    if (!mayCreateOnlyTolerated(instruction)) return false;
    return isPhi(instruction) ? isDefinitePhi(instruction) : areDefinite(instruction->operands());
  }

private:
  template <class Values>
  bool areDefinite(const Values& values) {
    return std::ranges::all_of(values, [&](const Value* value) { return isDefinite(value); });
  }

  bool mayCreateOnlyTolerated(const Instruction* instruction) const {
    if (!mayCreateIndefinite(instruction)) return true;
    // A broken flag and an oversized shift give poison, not undef.
    const bool givesPoison =
        isBinary(instruction->opcode()) ||
        instruction->isAnyOf(Opcode::GetElementPtr, Opcode::Trunc, Opcode::ZExt, Opcode::ICmp);
    return givesPoison && tolerated_ == Tolerated::Poison;
  }

  bool isDefiniteCall(const Instruction* call) {
    if (promisesDefiniteResult(call)) return true;
    // An attribute or an attachment, such as a range, may make poison.
    const auto isEmpty = [](const AttributeSet& attributes) { return attributes.empty(); };
    const auto isBare = [&](const Signature& signature) {
      return signature.result.empty() && std::ranges::all_of(signature.parameters, isEmpty);
    };
    if (!onlyPassesOn(builtinOf(call)) || !call->attachments().empty()) return false;
    return isBare(call->signature()) && isBare(call->directCallee()->signature()) &&
           areDefinite(call->arguments());
  }

  /// By induction: a phi that is met again on the way round a loop was definite the round before.
  bool isDefinitePhi(const Instruction* phi) {
    if (std::ranges::count(openPhis_, phi) != 0) return true;
    openPhis_.push_back(phi);
    const bool holds = areDefinite(phi->operands());
    openPhis_.pop_back();
    return holds;
  }

  Tolerated tolerated_;
  unsigned budget_ = MostVisited;
  SmallVector<const Instruction*> openPhis_;
};

} // namespace

bool isNeverPoison(const Value* value) { return Search(Tolerated::Undef).isDefinite(value); }
bool isNeverUndef(const Value* value) { return Search(Tolerated::Poison).isDefinite(value); }
bool isNeverUndefOrPoison(const Value* value) { return Search(Tolerated::Nothing).isDefinite(value); }

} // namespace miniopt
