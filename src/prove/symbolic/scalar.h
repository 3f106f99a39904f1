// Symbolic values, and the three ways in which the encoding treats undef.
//
// A value that is undef, wholly or in part, is a set from which each use picks afresh. Any argument, byte of
// memory or result of a call may be such a set.
#pragma once

#include "ir/type.h"
#include "prove/symbolic/integers.h"

#include <array>

namespace miniopt::prove {

/// The encoding lacks something that the function has.
struct Unsupported {
  std::string what;
};

enum class Side : uint8_t { Original, Changed };

/// One integer, float or pointer, or one byte of memory.
struct Scalar {
  /// For a pointer, its address.
  Term bits;
  Term isPoison;
  /// Under `UndefModel::Shades`: 0 for a single value. Otherwise `bits` is one member, and this tells
  /// which set of those that have it.
  Term shade;
  /// The number of the object that a pointer may access; 0 for none.
  Term object;
  /// One more than the index of the parameter that a pointer is based on, where an attribute asks; else 0.
  Term via;

  bool exists() const { return bits.exists(); }
  bool operator==(const Scalar&) const = default;
};

inline constexpr std::array ScalarParts = {&Scalar::bits, &Scalar::isPoison, &Scalar::shade, &Scalar::object,
                                           &Scalar::via};
inline constexpr unsigned ShadeBits = 32;
inline constexpr unsigned ObjectBits = 16;
inline constexpr unsigned ViaBits = 8;

/// The scalars of one value, in the order of its members.
using Row = SmallVector<Scalar, 1>;

/// A single value that is not poison.
Scalar plain(Term bits);
Scalar poison(smt::Terms& terms, unsigned width);
Scalar choose(Term condition, const Scalar& ifTrue, const Scalar& ifFalse);
Row choose(Term condition, const Row& ifTrue, const Row& ifFalse);

enum class UndefModel : uint8_t {
  /// A set is known only by how it was computed. That needs no quantifier, and proves two computations alike
  /// if they differ only where all operands are single values.
  Shades,
  /// Each use of undef is a new variable, and no input is undef. It can refute, but not prove.
  PlainInputs,
  /// The same for the inputs too. It is exact, but needs quantifiers and grows quickly.
  Picks,
};

/// The marks of the variables that one side chooses. A pick is made anew at each use; a choice stays.
namespace mark {
inline constexpr uint8_t OriginalPick = 1;
inline constexpr uint8_t OriginalChoice = 2;
inline constexpr uint8_t ChangedPick = 4;
inline constexpr uint8_t ChangedChoice = 8;
inline constexpr uint8_t AnyPick = OriginalPick | ChangedPick;
inline constexpr uint8_t OfOriginal = OriginalPick | OriginalChoice;
} // namespace mark

/// What a pick or a choice is about, such as one argument. Its name starts with this.
std::string_view originOf(Term variable);

/// Makes and uses values that may be undef, for one side.
class Values {
public:
  Values(smt::Terms& terms, UndefModel model, Side side) : terms_(terms), model_(model), side_(side) {}

  smt::Terms& terms() const { return terms_; }
  UndefModel model() const { return model_; }
  /// Before the function is encoded again, so that it gets the same terms.
  void restart() { freezes_ = 0; }

  Scalar undef(unsigned width);
  /// Any value, poison and undef included. It is the same on both sides for the same name and operands.
  Scalar unknown(const std::string& name, unsigned width, std::span<const Term> operands);
  /// The same, but never undef.
  Scalar unknownSingle(const std::string& name, unsigned width, std::span<const Term> operands) const;
  /// Bits that this side may choose as it likes. Not under `Shades`.
  Term choice(std::string_view origin, unsigned width);

  /// The value as one use sees it.
  Scalar use(const Scalar& value);
  /// One use of them all, so that what they have in common is picked once.
  Row useTogether(Row parts);
  /// It is poison, or its uses may differ.
  Term isIllDefined(const Scalar& value);
  /// One fixed member of the set, for where anything but a single value has been found undefined.
  Scalar settle(const Scalar& value) const;
  /// `loop` is the number of the loop in each round of which it chooses anew.
  Scalar freeze(const Scalar& value, unsigned loop);
  /// The value has more than one member.
  Term varies(const Scalar& value);
  /// It has several members but perhaps not all, so that one of its bits may depend on another.
  Term isPartlyUndef(const Scalar& value);
  /// Whether the set is certain to hold every number.
  static Term isWhollyUndef(const Scalar& value);

  struct Result {
    Scalar value;
    Term isUndefined;
  };
  using Operation = FunctionRef<Computed(std::span<const Term>)>;
  /// Applies an operation on bits to operands that may be poison or undef. Poison in any gives poison.
  Result compute(std::span<const Scalar> operands, Operation operation);
  /// For an operation that is never undefined.
  Scalar transform(std::span<const Scalar> operands, Operation operation) {
    return compute(operands, operation).value;
  }
  Scalar select(const Scalar& condition, const Scalar& ifTrue, const Scalar& ifFalse);

private:
  Term newVariable(std::string_view origin, unsigned width, bool isPick);
  void addShade(Result& result, std::span<const Scalar> operands, Operation operation) const;

  smt::Terms& terms_;
  UndefModel model_;
  Side side_;
  unsigned variables_ = 0;
  unsigned freezes_ = 0;
};

} // namespace miniopt::prove
