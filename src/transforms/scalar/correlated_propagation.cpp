// correlated-propagation: uses what branches and arithmetic say about the range of a value.
//
//   %positive = icmp sgt i32 %x, 0             then:
//   br i1 %positive, label %then, ...     =>     %half = udiv i32 %x, 2
//   then: %half = sdiv i32 %x, 2                 br label %nonzero
//         %zero = icmp eq i32 %x, 0
//         br i1 %zero, ...
//
// `ValueRanges` walks the function, and knows at each instruction the range that each value has there.
// 1. An operand whose range is a single number becomes that constant, and a select whose condition is known
//    becomes one of its arms. What is computed for one use alone may count on the conditions of that use.
// 2. The ranges of the operands, and the inequalities between them, simplify the instruction: they decide
//    compares, null checks and minima, remove masks and remainders, make signed operations unsigned, and add
//    flags.
// 3. What needs new instructions or other edges is only noted, and done after the walk: overflow checks are
//    removed, divisions narrowed, and decided branches and impossible cases removed.
//
// A pointer that equals another is never replaced by it. Integers wider than 64 bits are left alone.
#include "analysis/plain_calls.h"
#include "analysis/value_ranges.h"
#include "ir/edges.h"
#include "transforms/pass.h"
#include "transforms/scalar/range_rewrites.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

// Each division searches the users of its dividend, of which there may be thousands.
constexpr unsigned MostUsers = 8;
// How far back from a use its conditions are applied. Each level may triple the work.
constexpr unsigned DeepestOperand = 3;

bool isNumber(const Value* value) { return ValueRanges::tracksInteger(value->type()); }

bool isCondition(const Value* value) { return value->type()->isInteger(1); }

/// Its result itself must be returned.
bool isMustTailCall(const Value* value) {
  const Instruction* call = value->as(Opcode::Call);
  return call && call->hasFlag(flag::MustTail);
}

/// No operands make it do harm, so they may change as long as its result is right where that is used.
bool isHarmlessArithmetic(const Instruction* instruction) {
  const Opcode opcode = instruction->opcode();
  if (isIntBinary(opcode)) return !isDivision(opcode);
  return instruction->isAnyOf(Opcode::ZExt, Opcode::SExt, Opcode::Trunc, Opcode::Select,
                              Opcode::GetElementPtr);
}

bool fitsQuickDivision(const Range& range) { return range.unsignedMax >> QuickDivisionWidth == 0; }

/// How many values it has at most.
Int128 sizeOf(const Range& range) {
  return std::min<Int128>(range.unsignedMax - range.unsignedMin, Int128{range.signedMax} - range.signedMin) +
         1;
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
    const auto visit = [&](Instruction* instruction) {
      // A phi uses its operands on the incoming edges, where the ranges of this block do not hold.
      if (isPhi(instruction)) return;
      for (Use& use : instruction->operandUses()) simplifyOperand(use);
      simplifyByRanges(instruction);
    };
    ranges_.walk(visit, [&](Use& entry) { simplifyEntry(entry); });
    for (Instruction* call : needlessChecks_) removeOverflowCheck(call, vocabulary_);
    for (Instruction* division : narrowDivisions_) narrowDivision(division);
    for (Instruction* instruction : bypassed_) eraseIfDead(instruction);
    removeDeadEdges();
  }

private:
  // --- Step 1

  void simplifyOperand(Use& use) {
    Value* operand = use.get();
    if (!operand->is<LocalValue>() || makeConstant(use)) return;
    // Within one block, little is learnt between a value and its use.
    if (!isComputedIn(operand, use.user()->block())) applyConditions(use, 0);
  }

  void simplifyEntry(Use& entry) {
    // A constant on a back edge would hide the step of a counter.
    const bool goesBack = context_.dominators().dominates(entry.user()->block(), blockOfUse(entry));
    if (!entry.get()->is<LocalValue>() || (!goesBack && makeConstant(entry))) return;
    applyConditions(entry, 0);
  }

  bool makeConstant(Use& use) {
    const Value* operand = use.get();
    if (!isNumber(operand)) return false;
    const Range range = ranges_.of(operand);
    if (!range.isSingle() || isMustTailCall(operand)) return false;
    use.set(makeInt(operand->type(), range.signedMin));
    context_.count("operands made constant");
    return true;
  }

  std::optional<bool> truthOf(const Value* condition) const {
    if (!isCondition(condition)) return std::nullopt;
    const Range range = ranges_.of(condition);
    if (range.isSingle()) return range.unsignedMin != 0;
    const Instruction* compare = condition->as(Opcode::ICmp);
    if (!compare || !ValueRanges::tracks(compare->operand(0)->type())) return std::nullopt;
    return ranges_.decide(compare->predicate(), compare->operand(0), compare->operand(1));
  }

  /// What a select, or a condition that is made a number, is here. Null if that is not known.
  Value* outcomeOf(const Instruction* instruction) const {
    if (!instruction->isAnyOf(Opcode::Select, Opcode::ZExt, Opcode::SExt)) return nullptr;
    const bool isSelect = instruction->is(Opcode::Select);
    if (!isSelect && !isNumber(instruction)) return nullptr;
    const std::optional<bool> truth = truthOf(instruction->operand(0));
    if (!truth) return nullptr;
    if (isSelect) return instruction->operand(*truth ? 1 : 2);
    const int ifTrue = instruction->is(Opcode::ZExt) ? 1 : -1;
    return makeInt(instruction->type(), *truth ? ifTrue : 0);
  }

  void applyConditions(Use& use, unsigned depth) {
    auto* source = use.get()->as<Instruction>();
    if (!source || depth > DeepestOperand) return;
    if (Value* outcome = outcomeOf(source)) {
      context_.done(use.user(), "{} is always {} here", source, outcome);
      context_.count("choices decided");
      use.set(outcome);
      bypassed_.push_back(source);
      applyConditions(use, depth + 1);
    } else if (source->hasOneUse() && isHarmlessArithmetic(source)) {
      for (Use& operand : source->operandUses()) applyConditions(operand, depth + 1);
    }
  }

  // --- Step 2

  void simplifyByRanges(Instruction* instruction) {
    if (instruction->isAnyOf(Opcode::CondBr, Opcode::Switch)) return visitBranch(instruction);
    if (instruction->is(Opcode::ICmp) && ValueRanges::tracks(instruction->operand(0)->type()))
      return visitCompare(instruction);
    if (instruction->isAnyOf(Opcode::Select, Opcode::And, Opcode::Or) && isCondition(instruction))
      decideSecondCondition(instruction);
    if (instruction->is(Opcode::Call)) return visitCall(instruction);
    if (isCast(instruction->opcode()) && isNumber(instruction->operand(0))) return visitCast(instruction);
    if (isIntBinary(instruction->opcode()) && isNumber(instruction))
      visitBinary(instruction, ranges_.of(instruction->operand(0)), ranges_.of(instruction->operand(1)));
  }

  /// In `a && b` and `a || b`, the first may settle the second wherever that matters.
  void decideSecondCondition(Instruction* both) {
    for (Use& use : both->operandUses().subspan(1)) {
      Instruction* compare = use.get()->as(Opcode::ICmp);
      if (!compare || !ValueRanges::tracks(compare->operand(0)->type())) continue;
      const bool mattersIf = both->is(Opcode::Select) ? use.operandIndex() == 1 : both->is(Opcode::And);
      const std::optional<bool> answer = ranges_.decideGiven(both->operand(0), mattersIf, compare);
      if (!answer) continue;
      context_.done(both, "{} is always {} where it matters", compare, *answer);
      context_.count("compares decided");
      use.set(makeBool(both->context(), *answer));
      both->dropPromises(flag::Disjoint); // Now both may be true.
      bypassed_.push_back(compare);
    }
  }

  void visitBranch(Instruction* branch) {
    if (branch->condition()->is<Constant>()) {
      decided_.push_back(branch);
      return;
    }
    if (!branch->is(Opcode::Switch) || !isNumber(branch->condition())) return;
    const Range range = ranges_.of(branch->condition());
    if (range.isEmpty()) return;
    unsigned liveCases = 0;
    // From the last down, since removing a case moves the last one.
    for (unsigned index = branch->caseCount(); index-- > 0;) {
      if (range.holds(*intValue(branch->caseValue(index))))
        ++liveCases;
      else
        deadCases_.emplace_back(branch, index);
    }
    const bool hasDefault = !branch->successor(0)->first()->is(Opcode::Unreachable);
    if (hasDefault && liveCases == sizeOf(range) && vocabulary_.allows(Opcode::Unreachable))
      deadDefaults_.push_back(branch);
  }

  void visitCall(Instruction* call) {
    const Builtin builtin = plainBuiltinOf(call);
    if (builtin == Builtin::Assume && isZero(call->argument(0))) brokenAssumptions_.push_back(call);
    const bool isChecked = reportsOverflow(builtin) || saturates(builtin);
    if (!isChecked && !isMinOrMax(builtin) && builtin != Builtin::AbsIntrinsic) return;
    Value* first = call->argument(0);
    if (!isNumber(first) || isMustTailCall(call)) return;
    if (isChecked) {
      if (!ranges_.neverOverflows(call)) return;
      context_.done(call, "{} never overflows here", call);
      context_.count("overflow checks removed");
      needlessChecks_.push_back(call);
    } else if (Value* result = argumentReturnedBy(call, builtin)) {
      context_.done(call, "{} is always {} here", call, result);
      context_.count("choices decided");
      call->replaceAndErase(result);
    }
  }

  /// Of `min`, `max` or `abs`; null if it may be anything else.
  Value* argumentReturnedBy(const Instruction* call, Builtin builtin) const {
    Value* first = call->argument(0);
    if (builtin == Builtin::AbsIntrinsic) return ranges_.of(first).isNonNegative() ? first : nullptr;
    Value* second = call->argument(1);
    const Predicate orEqual = inverse(swapped(predicateOf(builtin)));
    if (ranges_.isAlwaysOrdered(first, orEqual, second)) return first;
    return ranges_.isAlwaysOrdered(second, orEqual, first) ? second : nullptr;
  }

  void visitCast(Instruction* cast) {
    if (!ranges_.of(cast->operand(0)).isNonNegative()) return;
    if (cast->is(Opcode::SExt) && isNumber(cast)) makeUnsigned(cast, Opcode::ZExt, flag::NonNegative);
    // With the flag llc may use the signed conversion, which many processors have alone.
    if (cast->is(Opcode::UIToFP)) cast->addFlags(vocabulary_.allowed(Opcode::UIToFP, flag::NonNegative));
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
    if (givesLeftOperand(opcode, left, right) || isRemainderOfSmaller(instruction)) {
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
    } else if (opcode == Opcode::Shl) {
      addFlagsOfShift(instruction, left, right);
    } else if (isAnyOf(opcode, Opcode::UDiv, Opcode::URem)) {
      noteNarrowDivision(instruction, left, right);
    }
  }

  void addFlagsOfShift(Instruction* shift, const Range& left, const Range& amount) {
    // The highest power of two is negative as a signed factor.
    if (amount.unsignedMax >= left.width - 1) return;
    const Range factor = Range::ofUnsigned(left.width, 1, Int128{1} << amount.unsignedMax);
    addProvenFlags(shift, provenFlags(Opcode::Mul, left, factor));
  }

  bool isRemainderOfSmaller(const Instruction* instruction) const {
    return instruction->is(Opcode::URem) &&
           ranges_.isAlwaysOrdered(instruction->operand(0), Predicate::Ult, instruction->operand(1));
  }

  void noteNarrowDivision(Instruction* division, const Range& left, const Range& right) {
    if (left.width <= QuickDivisionWidth || !fitsQuickDivision(left) || !fitsQuickDivision(right)) return;
    // A constant divisor becomes a multiplication or a shift, which is as quick in either width.
    if (right.isSingle() || vocabulary_.isRestricted()) return;
    context_.done(division, "{} needs only {} bits", division, QuickDivisionWidth);
    context_.count("divisions narrowed");
    narrowDivisions_.push_back(division);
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
    Flags proven = provenFlags(opcode, left, right);
    const bool mayBorrow = opcode == Opcode::Sub && !instruction->hasFlag(flag::NoUnsignedWrap);
    if (mayBorrow &&
        ranges_.isAlwaysOrdered(instruction->operand(0), Predicate::Uge, instruction->operand(1)))
      proven |= flag::NoUnsignedWrap;
    addProvenFlags(instruction, proven);
  }

  void addProvenFlags(Instruction* instruction, Flags flags) {
    const Flags proven = vocabulary_.allowed(instruction->opcode(), flags);
    const Flags missing = proven & ~instruction->flags();
    if (missing == 0) return;
    instruction->addFlags(proven);
    context_.count("wrap flags added");
  }

  // --- Step 3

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
    for (Instruction* choice : deadDefaults_) makeDefaultUnreachable(choice);
    for (Instruction* branch : decided_) foldTerminator(branch);
    for (Instruction* assumption : brokenAssumptions_)
      if (!assumption->isErased() && vocabulary_.allows(Opcode::Unreachable)) cutOffAt(assumption);
    if (function_.changes().edgeEdits() != edgeEdits) removeUnreachableBlocks(function_);
  }

  Function& function_;
  FunctionContext& context_;
  const Vocabulary& vocabulary_;
  ValueRanges ranges_;
  std::vector<Instruction*> decided_;                        ///< Branches on a constant.
  std::vector<std::pair<Instruction*, unsigned>> deadCases_; ///< Each a switch and the index of a case.
  std::vector<Instruction*> deadDefaults_;
  std::vector<Instruction*> brokenAssumptions_;
  std::vector<Instruction*> needlessChecks_;
  std::vector<Instruction*> narrowDivisions_;
  std::vector<Instruction*> bypassed_; ///< They have lost a use, and may be dead.
};

} // namespace

void runCorrelatedPropagation(Function& function, FunctionContext& context) {
  Propagator(function, context).run();
}

} // namespace miniopt
