// Runs the instructions that lower-division makes, and compares with the host's division.
#include "transforms/lower/lower_division.h"

#include <gtest/gtest.h>

namespace miniopt {
namespace {

/// The lowered code of one division, in a form that is quick to run.
class LoweredDivision {
public:
  LoweredDivision(const Block* block, const Value* result) {
    const uint32_t firstId = block->empty() ? 0 : block->first()->id();
    const auto termFor = [&](const Value* value) {
      if (intValue(value)) return Term{NoStep, intValue(value)->asUnsigned()};
      return Term{value->is<Argument>() ? 0 : value->id() - firstId + 1, 0};
    };
    for (const Instruction* made : block->instructions()) {
      const Value* left = made->operand(0);
      steps_.push_back({made->opcode(), MaxBits - left->type()->width(), MaxBits - made->type()->width(),
                        termFor(left), termFor(made->operand(made->operandCount() - 1))});
    }
    result_ = termFor(result);
  }

  UInt128 run(UInt128 dividend) {
    values_[0] = dividend;
    UInt128* next = values_ + 1;
    for (const Step *step = steps_.data(), *end = step + steps_.size(); step != end; ++step)
      *next++ = compute(*step) << step->spareBits >> step->spareBits;
    return valueOf(result_);
  }

private:
  static constexpr unsigned MaxBits = Integer::MaxWidth;
  static constexpr unsigned NoStep = UINT32_MAX;
  static constexpr unsigned MostSteps = 16;

  /// A constant, or the result of a step. The dividend is step 0.
  struct Term {
    unsigned step;
    UInt128 constant;
  };
  struct Step {
    Opcode opcode;
    unsigned spareBitsOfOperand;
    unsigned spareBits;
    Term left;
    Term right;
  };

  UInt128 valueOf(const Term& term) const { return term.step == NoStep ? term.constant : values_[term.step]; }

  UInt128 compute(const Step& step) const {
    const UInt128 left = valueOf(step.left);
    const UInt128 right = valueOf(step.right);
    const Int128 signedLeft = static_cast<Int128>(left << step.spareBitsOfOperand) >> step.spareBitsOfOperand;
    const bool shifts =
        step.opcode == Opcode::Shl || step.opcode == Opcode::LShr || step.opcode == Opcode::AShr;
    if (shifts && right >= MaxBits - step.spareBits) throw std::logic_error("the shift gives poison");
    switch (step.opcode) {
    case Opcode::Add: return left + right;
    case Opcode::Sub: return left - right;
    case Opcode::Mul: return left * right;
    case Opcode::And: return left & right;
    case Opcode::Shl: return left << right;
    case Opcode::LShr: return left >> right;
    case Opcode::AShr: return signedLeft >> right;
    case Opcode::SExt: return signedLeft;
    case Opcode::ZExt:
    case Opcode::Trunc: return left;
    default: throw std::logic_error("an opcode is not expected");
    }
  }

  std::vector<Step> steps_;
  Term result_{};
  UInt128 values_[MostSteps] = {};
};

class LowerDivisionTest : public testing::Test {
protected:
  LowerDivisionTest() { context.setLayout(DataLayout::unknown()); }

  void useWidth(unsigned bits, const std::optional<Subset>& subset = std::nullopt) {
    width = bits;
    Type* parameters[] = {context.intType(bits)};
    function = module.addFunction(fmt::format("f{}", module.functions().size()),
                                  Signature::plain(context.functionType(parameters[0], parameters), 1));
    vocabulary.emplace(module, subset);
  }

  static bool isSignedDivision(Opcode opcode) { return opcode == Opcode::SDiv || opcode == Opcode::SRem; }
  Int128 least(Opcode opcode) const { return isSignedDivision(opcode) ? -(Int128{1} << (width - 1)) : 0; }
  Int128 greatest(Opcode opcode) const { return least(opcode) + (Int128{1} << width) - 1; }

  /// Dividends outside the type are skipped.
  void check(Opcode opcode, Int128 divisor, std::span<const Int128> dividends) {
    const Int128 low = least(opcode);
    const Int128 high = greatest(opcode);
    if (divisor == 0 || divisor < low || divisor > high) return;
    Block* block = function->createBlock();
    IRBuilder builder(block);
    const Value* result =
        createDivision(builder, opcode, function->arguments()[0], Integer(width, divisor), *vocabulary);
    LoweredDivision lowered(block, result);
    const UInt128 mask = high - low;
    const bool wantsQuotient = opcode == Opcode::SDiv || opcode == Opcode::UDiv;
    for (const Int128 dividend : dividends) {
      if (dividend < low || dividend > high) continue;
      const Int128 expected = wantsQuotient ? dividend / divisor : dividend % divisor;
      if (lowered.run(dividend & mask) == (expected & mask)) continue;
      throw std::logic_error(
          fmt::format("{} i{} {}, {} is wrong", info(opcode).name, width, dividend, divisor));
    }
  }

  /// The ends of the type, and the numbers beside each multiple of the divisor.
  std::vector<Int128> stepsOf(Opcode opcode, Int128 divisor) const {
    const Int128 stride = divisor < 0 ? -divisor : divisor;
    const Int128 high = greatest(opcode);
    std::vector<Int128> dividends{least(opcode), high};
    for (Int128 multiple = least(opcode) / stride * stride; multiple <= high; multiple += stride) {
      dividends.push_back(multiple);
      if (multiple >= 0) dividends.push_back(multiple - 1);
      if (multiple <= 0) dividends.push_back(multiple + 1);
    }
    return dividends;
  }

  void checkAllPairs() {
    for (const Opcode opcode : Divisions) {
      std::vector<Int128> all;
      for (Int128 number = least(opcode); number <= greatest(opcode); ++number) all.push_back(number);
      for (const Int128 divisor : all) check(opcode, divisor, all);
    }
  }

  /// Around 0, the ends, and the first and last multiples, where the error is greatest.
  void checkEdges(Opcode opcode, Int128 divisor) {
    if (divisor == 0) return;
    const Int128 low = least(opcode);
    const Int128 high = greatest(opcode);
    std::vector<Int128> dividends;
    for (const Int128 edge :
         {Int128{0}, low, high, divisor, -divisor, low - low % divisor, high - high % divisor})
      dividends.insert(dividends.end(), {edge - 1, edge, edge + 1});
    check(opcode, divisor, dividends);
  }

  static constexpr Opcode Divisions[] = {Opcode::SDiv, Opcode::UDiv, Opcode::SRem, Opcode::URem};

  Module module;
  Context& context = module.context();
  Function* function = nullptr;
  std::optional<Vocabulary> vocabulary;
  unsigned width = 0;
};

TEST_F(LowerDivisionTest, AllPairsOfUpTo8Bits) {
  for (const unsigned bits : {1, 2, 3, 5, 8}) {
    useWidth(bits);
    checkAllPairs();
  }
}

TEST_F(LowerDivisionTest, AllPairsWithFewerOpcodes) {
  Subset subset;
  useWidth(6, subset);
  checkAllPairs();
  subset.opcodes.push_back(Opcode::And);
  useWidth(6, subset);
  checkAllPairs();
}

// At these widths a product fills its type, and so may look negative.
TEST_F(LowerDivisionTest, UnsignedWithOnlyArithmeticShifts) {
  Subset subset;
  subset.opcodes.push_back(Opcode::AShr);
  for (const unsigned bits : {16, 32, 64}) {
    useWidth(bits, subset);
    for (const Opcode opcode : {Opcode::UDiv, Opcode::URem}) {
      for (Int128 small = 0; small <= 200; ++small) {
        checkEdges(opcode, small);
        checkEdges(opcode, greatest(opcode) - small);
      }
    }
  }
}

// On each side of 0, the lowered quotient is a product that cannot overflow, rounded down, so it moves one
// way as the dividend grows. If it is right at both ends of each run of equal quotients, it is right in
// between.
TEST_F(LowerDivisionTest, EveryQuotientOf16Bits) {
  useWidth(16);
  for (const Opcode opcode : {Opcode::SDiv, Opcode::UDiv}) {
    for (Int128 divisor = least(opcode); divisor <= greatest(opcode); ++divisor)
      if (divisor != 0) check(opcode, divisor, stepsOf(opcode, divisor));
  }
}

TEST_F(LowerDivisionTest, EdgesOfWideTypes) {
  constexpr Int128 LargestSmallDivisor = 200;
  for (const unsigned bits : {16, 32, 33, 64}) {
    useWidth(bits);
    std::vector<Int128> divisors{641, 6700417, 998244353, 1000000007};
    for (Int128 small = 1; small <= LargestSmallDivisor; ++small) divisors.push_back(small);
    for (unsigned power = 1; power <= bits; ++power)
      for (const int offset : {-3, -1, 0, 1, 3}) divisors.push_back((Int128{1} << power) + offset);
    for (const Opcode opcode : Divisions) {
      for (const Int128 divisor : divisors) {
        checkEdges(opcode, divisor);
        checkEdges(opcode, -divisor);
      }
    }
  }
}

} // namespace
} // namespace miniopt
