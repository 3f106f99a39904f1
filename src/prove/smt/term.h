// Formulas over truth values and bit vectors. Each is built once and simplified on the way, so two versions
// of a function that compute alike mostly get the very same term, and the solver need not be asked.
#pragma once

#include "ir/integer.h"
#include "ir/opcode.h"
#include "support/function_ref.h"
#include "support/hash_map.h"
#include "support/small_vector.h"

#include <chrono>
#include <deque>
#include <span>
#include <string>

namespace miniopt::smt {

class Terms;
struct Node;

enum class Op : uint8_t {
  Constant,
  Variable,
  /// A function of which nothing is known but that equal operands give equal results.
  Apply,
  /// SMT-LIB text, in which `{0}` stands for the first operand.
  Formula,
  Not,
  And,
  Or,
  Choose,
  Equal,
  UnsignedLess,
  SignedLess,
  Arithmetic,
  Extract,
  Concat,
  ZeroExtend,
  SignExtend,
  /// The first operand is the body, and the others are the variables.
  ForAll,
};

/// The width of a truth value.
inline constexpr unsigned Truth = 0;

/// A handle. `==` asks whether two are the same term; `equal` builds the term that compares them.
class Term {
public:
  Term() = default;
  explicit Term(const Node* node) : node_(node) {}
  bool operator==(const Term&) const = default;
  /// There is no conversion to `bool`, since `!` and `&&` build terms.
  bool exists() const { return node_ != nullptr; }
  const Node* operator->() const { return node_; }

  friend size_t hash_value(Term term) { // NOLINT(readability-identifier-naming): Boost's name.
    return boost::hash_value(term.node_);
  }

private:
  const Node* node_ = nullptr;
};

struct Node {
  Op op;
  unsigned width;
  SmallVector<Term, 3> operands = {};
  Integer value = {};           ///< Of a constant. A truth value has one bit.
  std::string text = {};        ///< A name, or a formula.
  Opcode opcode = Opcode::None; ///< Of arithmetic.
  unsigned low = 0;             ///< The lowest bit that is extracted.
  /// A variable's own marks, which mean what its maker likes. Any other term has those of all its variables.
  uint8_t marks = 0;

  uint32_t id = 0;
  Terms* terms = nullptr;

  bool is(Op wanted) const { return op == wanted; }
  bool is(Opcode wanted) const { return opcode == wanted; }
  bool isConstant() const { return is(Op::Constant); }
  bool isZero() const { return isConstant() && value.isZero(); }
  bool isFalse() const { return isZero(); }
  bool isTrue() const { return isConstant() && !value.isZero(); }
};

/// A limit of `Terms` is reached.
struct Exhausted {
  std::string reason;
};

/// Owns terms. For one thread.
class Terms {
public:
  Terms() = default;
  Terms(size_t mostTerms, std::chrono::steady_clock::time_point deadline)
      : mostTerms_(mostTerms), deadline_(deadline) {}
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  Term truth(bool holds);
  Term number(const Integer& value);
  /// Of any width. The value is cut or sign-extended to fit.
  Term number(unsigned width, Int128 value);
  /// The same name and width give the same variable.
  Term variable(std::string name, unsigned width, uint8_t marks = 0);
  /// The same name and widths give the same function.
  Term apply(std::string name, unsigned width, std::span<const Term> operands);
  Term apply(std::string name, unsigned width, std::initializer_list<Term> operands) {
    return apply(std::move(name), width, std::span(operands));
  }
  Term formula(std::string text, unsigned width, std::span<const Term> operands);

  /// As it is, without simplifying.
  Term intern(Node node);

private:
  struct ByContents {
    size_t operator()(const Node* node) const;
    bool operator()(const Node* first, const Node* second) const;
  };

  std::deque<Node> nodes_;
  HashSet<const Node*, ByContents, ByContents> index_;
  size_t mostTerms_ = SIZE_MAX;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  size_t requests_ = 0;
};

Term operator!(Term condition);
Term operator&&(Term first, Term second);
Term operator||(Term first, Term second);
inline Term implies(Term premise, Term conclusion) { return !premise || conclusion; }
Term choose(Term condition, Term ifTrue, Term ifFalse);
Term forAll(std::span<const Term> variables, Term body);
inline Term exists(std::span<const Term> variables, Term body) { return !forAll(variables, !body); }

Term equal(Term first, Term second);
Term unsignedLess(Term first, Term second);
Term signedLess(Term first, Term second);

/// An integer opcode, on bits alone: it wraps, and a division by 0 or a long shift gives what SMT-LIB says.
Term arithmetic(Opcode opcode, Term left, Term right);
inline Term operator+(Term left, Term right) { return arithmetic(Opcode::Add, left, right); }
inline Term operator-(Term left, Term right) { return arithmetic(Opcode::Sub, left, right); }
inline Term operator*(Term left, Term right) { return arithmetic(Opcode::Mul, left, right); }
inline Term operator&(Term left, Term right) { return arithmetic(Opcode::And, left, right); }
inline Term operator|(Term left, Term right) { return arithmetic(Opcode::Or, left, right); }
inline Term operator^(Term left, Term right) { return arithmetic(Opcode::Xor, left, right); }

Term extract(Term bits, unsigned low, unsigned width);
Term concat(Term high, Term low);
/// Both also truncate.
Term zeroExtend(Term bits, unsigned width);
Term signExtend(Term bits, unsigned width);

/// A number that is as wide as `model`.
inline Term like(Term model, Int128 value) { return model->terms->number(model->width, value); }
inline Term equal(Term bits, Int128 value) { return equal(bits, like(bits, value)); }
inline Term operator~(Term bits) { return bits ^ like(bits, -1); }
inline Term isNegative(Term bits) { return signedLess(bits, like(bits, 0)); }
/// Only the highest bit is set.
Term signBitLike(Term model);
/// A truth value as an `i1`, and back.
Term asBit(Term condition);
inline Term isSet(Term bit) { return equal(bit, 1); }

/// Visits each term below `root` for which `isNew` holds, operands first. `visit` must make `isNew` false.
void forEachTerm(Term root, FunctionRef<bool(Term)> isNew, FunctionRef<void(Term)> visit);
/// The same term on other operands, simplified again.
Term rebuild(Term model, std::span<const Term> operands);

/// Puts other terms in the place of the variables that have one of the marks.
class Substitution {
public:
  Substitution(uint8_t marks, std::function<Term(Term)> replace)
      : marks_(marks), replace_(std::move(replace)) {}
  Term operator()(Term term);

private:
  uint8_t marks_;
  std::function<Term(Term)> replace_;
  HashMap<Term, Term> done_;
};

/// The variables in it that have one of the marks, oldest first.
std::vector<Term> variablesIn(Term term, uint8_t marks);

} // namespace miniopt::smt
