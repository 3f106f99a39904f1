// correlated-propagation: uses what branches and arithmetic say about the range of a value.
//
//   %positive = icmp sgt i32 %x, 0             then:
//   br i1 %positive, label %then, ...     =>     %half = udiv i32 %x, 2
//   then: %half = sdiv i32 %x, 2                 br label %nonzero
//         %zero = icmp eq i32 %x, 0
//         br i1 %zero, ...
//
// `ValueRanges` walks the function, and knows at each instruction the range that each value has there.
// 1. An operand whose range is a single number becomes that constant.
// 2. The ranges of the operands simplify the instruction: they decide compares and null checks, remove masks
//    and remainders, make signed operations unsigned, and add `exact` and wrap flags.
// 3. Decided branches and impossible cases are only noted, since the walk needs the edges as they are. They
//    are removed after it.
//
// A pointer that equals another is never replaced by it. Integers wider than 64 bits are left alone.
#include "analysis/value_ranges.h"
#include "ir/edges.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// Each division searches the users of its dividend, of which there may be thousands.
constexpr unsigned MostUsers = 8;

bool isNumber(const Value* value) { return ValueRanges::tracksInteger(value->type()); }

/// Its result itself must be returned.
bool isMustTailCall(const Value* value) {
  const Instruction* call = value->as(Opcode::Call);
  return call && call->hasFlag(flag::MustTail);
}

/// One number of the form 0...01...1.
bool isLowMask(const Range& range) {
  return range.isSingle() && (range.unsignedMin & (range.unsignedMin + 1)) == 0;
}

/// As `x % 10` and `x & 15` do, for an `x` from 0 to 9.
bool givesLeftOperand(Opcode opcode, const Range& left, const Range& right) {
  switch (opcode) {
  case Opcode::URem: return left.unsignedMax < right.unsignedMin;
  case Opcode::SRem: return right.isNonNegative() && left.unsignedMax < right.unsignedMin;
  case Opcode::And: return isLowMask(right) && left.unsignedMax <= right.unsignedMin;
  default: return false;
  }
}

/// Whether it is an `and` that keeps just the bits below this power of two.
bool masksBitsBelow(const Instruction* instruction, const Integer& powerOfTwo) {
  if (!instruction->is(Opcode::And)) return false;
  const Integer* mask = intValue(instruction->operand(1));
  return mask && mask->low64() == powerOfTwo.low64() - 1;
}

class Propagator {
public:
  Propagator(Function& function, FunctionContext& context)
      : function_(function), context_(context), vocabulary_(context.vocabulary),
        ranges_(function, context.dominators()) {}

  void run() {
    ranges_.walk([&](Instruction* instruction) {
      makeOperandsConstant(instruction);
      simplifyByRanges(instruction);
    });
    removeDeadEdges();
  }

private:
  /// Step 1.
  void makeOperandsConstant(Instruction* instruction) {
    // A phi uses its operands on the incoming edges, where the ranges of this block do not hold.
    if (isPhi(instruction)) return;
    for (Use& use : instruction->operandUses()) {
      Value* operand = use.get();
      if (!operand->is<LocalValue>() || !isNumber(operand)) continue;
      const Range range = ranges_.of(operand);
      if (!range.isSingle() || isMustTailCall(operand)) continue;
      use.set(makeInt(operand->type(), range.signedMin));
      context_.count("operands made constant");
    }
  }

  /// Step 2.
  void simplifyByRanges(Instruction* instruction) {
    if (instruction->isAnyOf(Opcode::CondBr, Opcode::Switch)) return visitBranch(instruction);
    if (instruction->is(Opcode::ICmp) && ValueRanges::tracks(instruction->operand(0)->type()))
      return visitCompare(instruction);
    if (!isNumber(instruction)) return;
    if (instruction->is(Opcode::SExt) && ranges_.of(instruction->operand(0)).isNonNegative())
      makeUnsigned(instruction, Opcode::ZExt, flag::NonNegative);
    if (isIntBinary(instruction->opcode()))
      visitBinary(instruction, ranges_.of(instruction->operand(0)), ranges_.of(instruction->operand(1)));
  }

  void visitBranch(Instruction* branch) {
    if (branch->condition()->is<Constant>()) {
      decided_.push_back(branch);
      return;
    }
    if (!branch->is(Opcode::Switch) || !isNumber(branch->condition())) return;
    const Range range = ranges_.of(branch->condition());
    if (range.isEmpty()) return;
    // From the last down, since removing a case moves the last one.
    for (unsigned index = branch->caseCount(); index-- > 0;)
      if (!range.holds(*intValue(branch->caseValue(index)))) deadCases_.emplace_back(branch, index);
  }

  void visitCompare(Instruction* compare) {
    const std::optional<bool> answer =
        ranges_.decide(compare->predicate(), compare->operand(0), compare->operand(1));
    if (!answer) return;
    context_.done(compare, "{} is always {} here", compare, *answer);
    compare->replaceAndErase(makeBool(compare->context(), *answer));
    context_.count("compares decided");
  }

  void visitBinary(Instruction* instruction, const Range& left, const Range& right) {
    if (left.isEmpty() || right.isEmpty()) return;
    const Opcode opcode = instruction->opcode();
    if (givesLeftOperand(opcode, left, right)) {
      instruction->replaceAndErase(instruction->operand(0));
      context_.count("masks and remainders removed");
    } else if (isAnyOf(opcode, Opcode::SDiv, Opcode::SRem) && left.isNonNegative() && right.isNonNegative()) {
      makeUnsigned(instruction, opcode == Opcode::SDiv ? Opcode::UDiv : Opcode::URem);
    } else if (opcode == Opcode::SDiv) {
      addExactFlag(instruction);
    } else if (opcode == Opcode::AShr && left.isNonNegative()) {
      makeUnsigned(instruction, Opcode::LShr);
    } else if (isAnyOf(opcode, Opcode::Add, Opcode::Sub, Opcode::Mul)) {
      addWrapFlags(instruction, left, right);
    }
  }

  void makeUnsigned(Instruction* instruction, Opcode opcode, Flags flags = 0) {
    // Without `nneg`, the `sext` says more.
    if (!vocabulary_.allows(opcode) || vocabulary_.allowed(opcode, flags) != flags) return;
    context_.done(instruction, "'{}' becomes '{}', since its operands are never negative",
                  info(instruction->opcode()).name, info(opcode).name);
    instruction->setOpcode(opcode);
    instruction->addFlags(flags);
    context_.count("operations made unsigned");
  }

  void addExactFlag(Instruction* division) {
    if (division->hasFlag(flag::Exact)) return;
    if (vocabulary_.allowed(Opcode::SDiv, flag::Exact) == 0) return;
    if (!isKnownMultiple(division)) return;
    division->addFlags(flag::Exact);
    context_.count("divisions made exact");
  }

  /// As after `if (x % 2 == 0)`, which instcombine has made a test of the low bits.
  bool isKnownMultiple(const Instruction* division) const {
    const auto* dividend = division->operand(0)->as<LocalValue>();
    const Integer* divisor = intValue(division->operand(1));
    if (!dividend || !divisor || !divisor->isPowerOfTwo()) return false;
    unsigned seen = 0;
    for (const Instruction* user : dividend->users()) {
      if (seen == MostUsers) {
        context_.missed(division,
                        "{} is not marked exact, since the search for a test of {} ends after {} uses",
                        division, dividend, MostUsers);
        return false;
      }
      ++seen;
      if (!masksBitsBelow(user, *divisor)) continue;
      if (!context_.dominators().isAvailable(user, division)) continue;
      if (ranges_.of(user) == Range::only(Integer(divisor->width(), 0))) return true;
    }
    return false;
  }

  void addWrapFlags(Instruction* instruction, const Range& left, const Range& right) {
    const Opcode opcode = instruction->opcode();
    const Flags proven = vocabulary_.allowed(opcode, provenFlags(opcode, left, right));
    const Flags missing = proven & ~instruction->flags();
    if (missing == 0) return;
    instruction->addFlags(proven);
    context_.count("wrap flags added");
  }

  /// Step 3.
  void removeDeadEdges() {
    if (hasFunclets(function_)) return;
    const uint64_t edgeEdits = function_.changes().edgeEdits();
    for (const auto& [choice, index] : deadCases_) {
      // Successor 0 is the default.
      removePhiEntries(choice->successor(index + 1), choice->block());
      choice->removeCase(index);
      // If that was its loop's back edge, the pragmas would pass to an outer loop.
      choice->setAttachment("llvm.loop", nullptr);
    }
    for (Instruction* branch : decided_) foldTerminator(branch);
    if (function_.changes().edgeEdits() != edgeEdits) removeUnreachableBlocks(function_);
  }

  Function& function_;
  FunctionContext& context_;
  const Vocabulary& vocabulary_;
  ValueRanges ranges_;
  std::vector<Instruction*> decided_;                        ///< Branches on a constant.
  std::vector<std::pair<Instruction*, unsigned>> deadCases_; ///< Each a switch and the index of a case.
};

} // namespace

void runCorrelatedPropagation(Function& function, FunctionContext& context) {
  Propagator(function, context).run();
}

} // namespace miniopt
