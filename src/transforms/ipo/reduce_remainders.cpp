// reduce-remainders: replaces a remainder by a subtraction where the dividend is below twice the divisor.
//
//   %sum = add i32 %a, %b    ; both below 1009          %over = icmp sge i32 %sum, 1009
//   %r = srem i32 %sum, 1009                       =>   %less = sub i32 %sum, 1009
//                                                       %r = select i1 %over, i32 %less, i32 %sum
//
// That is the usual step of modular arithmetic.
//   1. Walk the function for the range of each dividend, and of its own result. If it calls itself, repeat
//      with that result as a guess, until the guess holds.
//   2. Note the result's range for the callers.
//   3. Replace each remainder that is at most one subtraction away from its dividend. If a running sum
//      grows by little, as an index into a ring does, say that the subtraction is rare: llc then branches
//      round it, and the next round need not wait for the compare.
//
// The ranges follow results out of calls, also recursive ones,
// but not arguments into them. The divisor must be a constant.
#include "analysis/call_graph.h"
#include "analysis/definedness.h"
#include "analysis/value_ranges.h"
#include "ir/builder.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// Each guess costs a walk. A result that comes from a remainder settles at once; one that counts never does.
constexpr unsigned MostGuesses = 3;
// A branch that is mispredicted once in so many rounds costs less than a select does in all of them.
constexpr int64_t RareWrap = 32;
// llc makes a branch only of a select whose odds are over 99 to 1.
constexpr uint32_t OddsOfNoWrap = 1000;

struct Candidate {
  Instruction* remainder;
  Range dividend;
  bool wrapsRarely;
};

bool isCostlyRemainder(const Instruction* instruction) {
  if (!instruction->isAnyOf(Opcode::SRem, Opcode::URem)) return false;
  const Integer* divisor = intValue(instruction->operand(1));
  if (!divisor || !ValueRanges::tracksInteger(instruction->type())) return false;
  // A power of two needs no division anyway.
  return divisor->signed64() > 0 && !divisor->isPowerOfTwo();
}

/// For `sum = (sum + step) % divisor` in a loop, the step. Otherwise null.
const Value* stepOfRunningSum(const Instruction* remainder) {
  const Instruction* sum = remainder->operand(0)->as(Opcode::Add);
  if (!sum) return nullptr;
  for (const unsigned index : {0U, 1U}) {
    const Instruction* phi = sum->operand(index)->as(Opcode::Phi);
    if (phi && std::ranges::count(phi->operands(), remainder) != 0) return sum->operand(1 - index);
  }
  return nullptr;
}

bool wrapsRarely(const Instruction* remainder, const ValueRanges& ranges) {
  const Value* step = stepOfRunningSum(remainder);
  if (!step) return false;
  const int64_t smallStep = intValue(remainder->operand(1))->signed64() / RareWrap;
  const Range range = ranges.of(step);
  return range.signedMin >= -smallStep && range.signedMax <= smallStep;
}

/// One walk over the function, supposing that its calls of itself give `guess`. Returns what it gives then.
Range survey(const Function& function, const DominatorTree& tree, const Range& guess,
             std::vector<Candidate>& candidates) {
  const auto resultOf = [&](const Instruction* call) {
    if (call->directCallee() == &function) return guess;
    const unsigned width = call->type()->width();
    const Function* callee = finishedCallee(call);
    if (!callee) return Range::full(width);
    const Summary& summary = factsOf(*callee).summary;
    return Range::ofSigned(width, summary.leastResult, summary.greatestResult);
  };
  candidates.clear();
  Range result;
  ValueRanges ranges(function, tree);
  ranges.walkClosely(resultOf, [&](Instruction* instruction) {
    if (instruction->is(Opcode::Ret) && ValueRanges::tracksInteger(function.resultType()))
      result = result.unite(ranges.of(instruction->operand(0)));
    if (isCostlyRemainder(instruction))
      candidates.push_back(
          {instruction, ranges.of(instruction->operand(0)), wrapsRarely(instruction, ranges)});
  });
  return result;
}

/// Returns the range of the function's result. A guess holds, by induction on the depth of calls, if the
/// function keeps within it.
Range surveyUntilGuessHolds(const Function& function, bool callsItself, FunctionContext& context,
                            std::vector<Candidate>& candidates) {
  const Type* type = function.resultType();
  const Range anything = ValueRanges::tracksInteger(type) ? Range::full(type->width()) : Range();
  Range guess = function.hasExactBody() ? Range() : anything;
  for (unsigned round = 1;; ++round) {
    const Range grown = guess.unite(survey(function, context.dominators(), guess, candidates));
    if (grown == guess || !callsItself) return grown;
    guess = grown;
    if (round == MostGuesses) {
      context.missed(&function, "the result of {} may be anything: its range still grows after {} guesses",
                     &function, MostGuesses);
      guess = anything;
    }
  }
}

bool isWithinTwiceDivisor(const Candidate& candidate, Int128 divisor) {
  const Range& range = candidate.dividend;
  if (range.isEmpty() || range.signedMax >= 2 * divisor) return false;
  // To `urem`, a negative number is a huge one.
  if (candidate.remainder->is(Opcode::URem)) return range.signedMin >= 0;
  return range.signedMin > -2 * divisor;
}

void reduce(const Candidate& candidate, FunctionContext& context) {
  Instruction* remainder = candidate.remainder;
  const Range& range = candidate.dividend;
  const Int128 divisor = intValue(remainder->operand(1))->signed64();
  if (!isWithinTwiceDivisor(candidate, divisor)) {
    context.missed(remainder, "{} stays a remainder, since its dividend may be twice the divisor or more",
                   remainder);
    return;
  }
  IRBuilder builder(remainder);
  Value* dividend = remainder->operand(0);
  // It is about to be used more than once, and an undef may differ each time.
  if (!isNeverUndefOrPoison(dividend))
    dividend = builder.create(Opcode::Freeze, dividend->type(), {dividend});
  Value* result = dividend;
  const auto correctIf = [&](Predicate predicate, Int128 bound) {
    Constant* amount = makeInt(dividend->type(), bound);
    Value* isBeyond = builder.createCompare(predicate, dividend, amount);
    Value* corrected = builder.createBinary(Opcode::Sub, dividend, amount);
    result = builder.createSelect(isBeyond, corrected, result);
    Instruction* select = result->as(Opcode::Select);
    if (select && candidate.wrapsRarely)
      select->setAttachment("prof", remainder->function()->module().branchWeights(1, OddsOfNoWrap));
  };
  if (range.signedMax >= divisor) correctIf(Predicate::Sge, divisor);
  if (range.signedMin <= -divisor) correctIf(Predicate::Sle, -divisor);
  context.done(remainder, "{} needs no division, since its dividend is below twice the divisor", remainder);
  remainder->replaceAndErase(result);
  context.count("remainders reduced");
}

} // namespace

void runReduceRemainders(Function& function, FunctionContext& context) {
  Summary& summary = context.ownFacts.summary;
  summary.leastResult = INT64_MIN;
  summary.greatestResult = INT64_MAX;
  bool hasRemainder = false;
  bool callsItself = false;
  forEachInstruction(function, [&](const Instruction* instruction) {
    hasRemainder |= isCostlyRemainder(instruction);
    callsItself |= instruction->isCall() && instruction->directCallee() == &function;
  });
  if (!hasRemainder || !context.vocabulary.allows(Opcode::Select, Opcode::Freeze)) return;

  std::vector<Candidate> candidates;
  const Range result = surveyUntilGuessHolds(function, callsItself, context, candidates);
  if (!result.isEmpty()) {
    summary.leastResult = result.signedMin;
    summary.greatestResult = result.signedMax;
  }
  for (const Candidate& candidate : candidates) reduce(candidate, context);
}

} // namespace miniopt
