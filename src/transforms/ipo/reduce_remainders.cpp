// reduce-remainders: replaces a remainder by a subtraction where the dividend is below twice the divisor.
//
//   %sum = add i32 %a, %b    ; both below 1009          %over = icmp sge i32 %sum, 1009
//   %r = srem i32 %sum, 1009                       =>   %less = sub i32 %sum, 1009
//                                                       %r = select i1 %over, i32 %less, i32 %sum
//
// That is the usual step of modular arithmetic. The ranges follow results out of calls, also recursive ones,
// but not arguments into them. The divisor must be a constant.
#include "analysis/call_graph.h"
#include "analysis/definedness.h"
#include "analysis/value_ranges.h"
#include "ir/builder.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

constexpr unsigned MostGuesses = 3;

struct Candidate {
  Instruction* remainder;
  Range dividend;
};

bool isCostlyRemainder(const Instruction* instruction) {
  const Integer* divisor = instruction->is(Opcode::SRem) || instruction->is(Opcode::URem)
                               ? intValue(instruction->operand(1))
                               : nullptr;
  return divisor && ValueRanges::tracksInteger(instruction->type()) && divisor->signed64() > 2 &&
         !divisor->isPowerOfTwo();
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
      candidates.push_back({instruction, ranges.of(instruction->operand(0))});
  });
  return result;
}

bool reduce(const Candidate& candidate, FunctionContext& context) {
  Instruction* remainder = candidate.remainder;
  const Range& range = candidate.dividend;
  Value* divisor = remainder->operand(1);
  const Int128 size = intValue(divisor)->signed64();
  if (range.isEmpty() || range.signedMax >= 2 * size ||
      (remainder->is(Opcode::URem) ? range.signedMin < 0 : range.signedMin <= -2 * size)) {
    context.missed(remainder, "{} stays a remainder, since its dividend may be twice the divisor or more",
                   remainder);
    return false;
  }
  IRBuilder builder(remainder);
  Value* dividend = remainder->operand(0);
  // It is about to be used more than once, and an undef may differ each time.
  if (!isNeverUndefOrPoison(dividend))
    dividend = builder.create(Opcode::Freeze, dividend->type(), {dividend});
  Value* result = dividend;
  const auto correctIf = [&](Predicate predicate, Int128 bound) {
    Value* isBeyond = builder.createCompare(predicate, dividend, makeInt(dividend->type(), bound));
    result = builder.createSelect(
        isBeyond, builder.createBinary(Opcode::Sub, dividend, makeInt(dividend->type(), bound)), result);
  };
  if (range.signedMax >= size) correctIf(Predicate::Sge, size);
  if (range.signedMin <= -size) correctIf(Predicate::Sle, -size);
  context.done(remainder, "{} needs no division, since its dividend is below twice the divisor", remainder);
  remainder->replaceAndErase(result);
  return true;
}

} // namespace

void runReduceRemainders(Function& function, FunctionContext& context) {
  context.ownFacts.summary.leastResult = INT64_MIN;
  context.ownFacts.summary.greatestResult = INT64_MAX;
  bool hasRemainder = false;
  bool callsItself = false;
  forEachInstruction(function, [&](const Instruction* instruction) {
    hasRemainder |= isCostlyRemainder(instruction);
    callsItself |= instruction->isCall() && instruction->directCallee() == &function;
  });
  if (!hasRemainder || !context.vocabulary.allows(Opcode::Select, Opcode::Freeze)) return;

  // A guess holds, by induction on the depth of calls, if the function keeps within it.
  const Range anything = ValueRanges::tracksInteger(function.resultType())
                             ? Range::full(function.resultType()->width())
                             : Range();
  std::vector<Candidate> candidates;
  Range guess = function.hasExactBody() ? Range() : anything;
  for (unsigned round = 1;; ++round) {
    const Range grown = guess.unite(survey(function, context.dominators(), guess, candidates));
    if (std::exchange(guess, grown) == grown || !callsItself) break;
    if (round == MostGuesses) guess = anything;
  }
  if (!guess.isEmpty()) {
    context.ownFacts.summary.leastResult = guess.signedMin;
    context.ownFacts.summary.greatestResult = guess.signedMax;
  }
  for (const Candidate& candidate : candidates)
    if (reduce(candidate, context)) context.count("remainders reduced");
}

} // namespace miniopt
