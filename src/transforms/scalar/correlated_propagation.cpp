// correlated-propagation: uses what branches and arithmetic say about the range of a value.
//
//   %positive = icmp sgt i32 %x, 0             then:
//   br i1 %positive, label %then, ...     =>     %half = udiv i32 %x, 2
//   then: %half = sdiv i32 %x, 2                 br label %nonzero
//         %zero = icmp eq i32 %x, 0
//         br i1 %zero, ...
//
// It decides compares and null checks, makes signed operations unsigned, and adds wrap flags. A pointer that
// equals another is never replaced by it. Integers wider than 64 bits are left alone.
#include "analysis/value_ranges.h"
#include "ir/edges.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

class Propagator {
public:
  Propagator(Function& function, FunctionContext& context)
      : function_(function), context_(context), vocabulary_(context.vocabulary),
        ranges_(function, context.dominators()) {}

  void run() {
    ranges_.walk([&](Instruction* instruction) { visit(instruction); });
    if (hasFunclets(function_)) return;
    const uint64_t edgeEdits = function_.changes().edgeEdits();
    for (const auto& [choice, index] : deadCases_) {
      removePhiEntries(choice->successor(index + 1), choice->block());
      choice->removeCase(index);
      // If that was its loop's back edge, the pragmas would pass to an outer loop.
      choice->setAttachment("llvm.loop", nullptr);
    }
    for (Instruction* branch : decided_) foldTerminator(branch);
    if (function_.changes().edgeEdits() != edgeEdits) removeUnreachableBlocks(function_);
  }

private:
  static bool isNumber(const Value* value) { return ValueRanges::tracksInteger(value->type()); }

  /// Its result itself must be returned.
  static bool isMustTailCall(const Value* value) {
    const Instruction* call = value->as(Opcode::Call);
    return call && call->hasFlag(flag::MustTail);
  }

  void visit(Instruction* instruction) {
    for (Use& use : instruction->operandUses()) {
      if (isPhi(instruction) || !use.get()->is<LocalValue>() || !isNumber(use.get())) continue;
      if (const Range range = ranges_.of(use.get()); range.isSingle() && !isMustTailCall(use.get())) {
        use.set(makeInt(use.get()->type(), range.signedMin));
        context_.count("operands made constant");
      }
    }
    if (instruction->is(Opcode::CondBr) || instruction->is(Opcode::Switch)) return visitBranch(instruction);
    if (instruction->is(Opcode::ICmp) && ValueRanges::tracks(instruction->operand(0)->type()))
      return visitCompare(instruction);
    if (!isNumber(instruction)) return;
    if (instruction->is(Opcode::SExt) && ranges_.of(instruction->operand(0)).isNonNegative())
      makeUnsigned(instruction, Opcode::ZExt, flag::NonNegative);
    if (isIntBinary(instruction->opcode()))
      visitBinary(instruction, ranges_.of(instruction->operand(0)), ranges_.of(instruction->operand(1)));
  }

  void visitBranch(Instruction* branch) {
    if (branch->condition()->is<Constant>()) return decided_.push_back(branch);
    if (!branch->is(Opcode::Switch) || !isNumber(branch->condition())) return;
    const Range range = ranges_.of(branch->condition());
    // From the last down, since removing a case moves the last one.
    for (unsigned index = branch->caseCount(); index-- > 0 && !range.isEmpty();)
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

  void makeUnsigned(Instruction* instruction, Opcode opcode, Flags flags = 0) {
    // Without `nneg`, the `sext` says more.
    if (!vocabulary_.allows(opcode) || vocabulary_.allowed(opcode, flags) != flags) return;
    context_.done(instruction, "'{}' becomes '{}', since its operands are never negative",
                  info(instruction->opcode()).name, info(opcode).name);
    instruction->setOpcode(opcode);
    instruction->addFlags(flags);
    context_.count("operations made unsigned");
  }

  /// As after `if (x % 2 == 0)`, which instcombine has made a test of the low bits.
  bool isKnownMultiple(const Instruction* division) const {
    constexpr unsigned MostUsers = 8;
    const auto* dividend = division->operand(0)->as<LocalValue>();
    const Integer* divisor = intValue(division->operand(1));
    if (!dividend || !divisor || !divisor->isPowerOfTwo()) return false;
    unsigned seen = 0;
    for (const Instruction* mask : dividend->users()) {
      if (++seen > MostUsers) break;
      if (mask->is(Opcode::And) && intValue(mask->operand(1)) &&
          intValue(mask->operand(1))->low64() == divisor->low64() - 1 &&
          context_.dominators().isAvailable(mask, division) &&
          ranges_.of(mask) == Range::only(Integer(divisor->width(), 0)))
        return true;
    }
    return false;
  }

  void visitBinary(Instruction* instruction, const Range& left, const Range& right) {
    if (left.isEmpty() || right.isEmpty()) return;
    const Opcode opcode = instruction->opcode();
    const bool isSigned = opcode == Opcode::SDiv || opcode == Opcode::SRem;
    const bool isRemainder = opcode == Opcode::URem || (opcode == Opcode::SRem && right.isNonNegative());
    const bool isLowMask =
        opcode == Opcode::And && right.isSingle() && (right.unsignedMin & (right.unsignedMin + 1)) == 0;
    if ((isRemainder && left.unsignedMax < right.unsignedMin) ||
        (isLowMask && left.unsignedMax <= right.unsignedMin)) {
      instruction->replaceAndErase(instruction->operand(0));
      return context_.count("masks and remainders removed");
    }
    if (isSigned && left.isNonNegative() && right.isNonNegative())
      return makeUnsigned(instruction, opcode == Opcode::SDiv ? Opcode::UDiv : Opcode::URem);
    if (opcode == Opcode::SDiv && !instruction->hasFlag(flag::Exact) &&
        vocabulary_.allowed(opcode, flag::Exact) != 0 && isKnownMultiple(instruction)) {
      instruction->addFlags(flag::Exact);
      return context_.count("divisions made exact");
    }
    if (opcode == Opcode::AShr && left.isNonNegative()) return makeUnsigned(instruction, Opcode::LShr);
    if (opcode != Opcode::Add && opcode != Opcode::Sub && opcode != Opcode::Mul) return;
    if (const Flags proven = vocabulary_.allowed(opcode, provenFlags(opcode, left, right));
        (proven & ~instruction->flags()) != 0) {
      instruction->addFlags(proven);
      context_.count("wrap flags added");
    }
  }

  Function& function_;
  FunctionContext& context_;
  const Vocabulary& vocabulary_;
  ValueRanges ranges_;
  std::vector<Instruction*> decided_;
  std::vector<std::pair<Instruction*, unsigned>> deadCases_;
};

} // namespace

void runCorrelatedPropagation(Function& function, FunctionContext& context) {
  Propagator(function, context).run();
}

} // namespace miniopt
