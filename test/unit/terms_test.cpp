// The rules that simplify terms are trusted by every proof, so Z3 compares each term with its unsimplified
// twin.
#include "prove/smt/z3.h"

#include <gtest/gtest.h>
#include <random>

namespace miniopt::smt {
namespace {

constexpr unsigned Width = 4;
constexpr unsigned Depth = 4;
constexpr unsigned TermsTried = 1500;
// Z3 takes far longer over one large question than over its parts.
constexpr unsigned TermsInQuestion = 25;

struct Twins {
  Term simplified;
  Term raw;
};

class Generator {
public:
  explicit Generator(Terms& terms) : terms_(terms) {}

  Twins bits(unsigned depth) {
    constexpr Opcode Opcodes[] = {Opcode::Add,  Opcode::Add,  Opcode::Add,  Opcode::Sub,
                                  Opcode::Sub,  Opcode::Mul,  Opcode::And,  Opcode::Or,
                                  Opcode::Xor,  Opcode::Shl,  Opcode::LShr, Opcode::AShr,
                                  Opcode::UDiv, Opcode::SDiv, Opcode::URem, Opcode::SRem};
    if (depth == 0) return leaf();
    switch (below(8)) {
    case 0: return leaf();
    case 1:
      return make({.op = Op::Choose, .width = Width}, {truth(depth - 1), bits(depth - 1), bits(depth - 1)});
    case 2:
      return make({.op = below(2) == 0 ? Op::ZeroExtend : Op::SignExtend, .width = Width}, {half(depth - 1)});
    case 3: return make({.op = Op::Concat, .width = Width}, {half(depth - 1), half(depth - 1)});
    default:
      return make({.op = Op::Arithmetic, .width = Width, .opcode = Opcodes[below(std::size(Opcodes))]},
                  {bits(depth - 1), bits(depth - 1)});
    }
  }

  Twins truth(unsigned depth) {
    const Twins simple = same(below(4) == 0 ? terms_.truth(below(2) == 0) : terms_.variable(name(), Truth));
    if (depth == 0) return simple;
    switch (below(9)) {
    case 0: return simple;
    case 1: return make({.op = Op::Not, .width = Truth}, {truth(depth - 1)});
    case 2: return make({.op = Op::And, .width = Truth}, {truth(depth - 1), truth(depth - 1)});
    case 3: return make({.op = Op::Or, .width = Truth}, {truth(depth - 1), truth(depth - 1)});
    case 4:
      return make({.op = Op::Choose, .width = Truth}, {truth(depth - 1), truth(depth - 1), truth(depth - 1)});
    case 5: return make({.op = Op::UnsignedLess, .width = Truth}, {bits(depth - 1), bits(depth - 1)});
    case 6: return make({.op = Op::SignedLess, .width = Truth}, {bits(depth - 1), bits(depth - 1)});
    default: return make({.op = Op::Equal, .width = Truth}, {bits(depth - 1), bits(depth - 1)});
    }
  }

private:
  unsigned below(size_t limit) { return random_() % limit; }
  std::string name() { return below(2) == 0 ? "x" : "y"; }
  static Twins same(Term term) { return {term, term}; }

  Twins leaf() {
    if (below(2) == 0) return same(terms_.variable(name(), Width));
    return same(terms_.number(Width, static_cast<int>(below(5)) - 1));
  }

  Twins half(unsigned depth) {
    return make({.op = Op::Extract, .width = Width / 2, .low = below(3)}, {bits(depth)});
  }

  Twins make(Node node, std::initializer_list<Twins> operands) {
    std::vector<Term> simplified;
    for (const Twins& operand : operands) {
      node.operands.push_back(operand.raw);
      simplified.push_back(operand.simplified);
    }
    const Term raw = terms_.intern(std::move(node));
    return {rebuild(raw, simplified), raw};
  }

  Terms& terms_;
  std::mt19937 random_{1};
};

Answer ask(Term condition) {
  return check(condition, {}, {std::chrono::steady_clock::time_point::max(), 2048});
}

TEST(Terms, SimplifyingChangesNoValue) {
  Terms terms;
  Generator generator(terms);
  Term anyDiffers = terms.truth(false);
  unsigned simplified = 0;
  for (unsigned count = 0; count < TermsTried; ++count) {
    const auto [simple, raw] =
        count % 2 == 0 ? generator.bits(1 + count / 2 % Depth) : generator.truth(1 + count / 2 % Depth);
    if (simple == raw) continue;
    ++simplified;
    anyDiffers = anyDiffers || !terms.intern({.op = Op::Equal, .width = Truth, .operands = {simple, raw}});
    if (simplified % TermsInQuestion != 0) continue;
    EXPECT_TRUE(ask(anyDiffers).isImpossible());
    anyDiffers = terms.truth(false);
  }
  EXPECT_GT(simplified, TermsTried / 3);
  EXPECT_TRUE(ask(anyDiffers).isImpossible());
}

TEST(Terms, TheOrderOfQuantifiersCounts) {
  Terms terms;
  const Term x = terms.variable("x", Width);
  const Term y = terms.variable("y", Width);
  const Term cancel = equal(x + y, 0);
  EXPECT_TRUE(ask(forAll({&x, 1}, exists({&y, 1}, cancel))).isPossible());
  EXPECT_TRUE(ask(forAll({&x, 1}, cancel)).isImpossible());
}

} // namespace
} // namespace miniopt::smt
