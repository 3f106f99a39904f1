// The values of a trial, and the ways in which a run can be cut short.
//
// The IR leaves choices open, and a difference counts only if no choice of the original's explains what some
// choice of the new version's does. So the two sides err in opposite directions: a value of the original
// stands for at least all that it could be, and a value of the new version for at most that.
#pragma once

#include "ir/function.h"
#include "support/small_vector.h"

#include <fmt/core.h>

namespace miniopt::prove::testing {

enum class Side : uint8_t { Original, Changed };

/// 0 is no object. Those that both sides share count from 1, in the order of `Scenario::objects`.
using ObjectId = uint32_t;
/// From here on come the objects that one side has to itself.
inline constexpr ObjectId FirstPrivate = 1U << 30;
inline bool isPrivate(ObjectId object) { return object >= FirstPrivate; }

enum class State : uint8_t {
  Fixed, ///< The same at every use.
  Undef, ///< Each use may see other open bits.
  Poison,
  Unwritten, ///< Only for a byte: it still has what it started with.
};

/// One integer, float or pointer.
struct Word {
  UInt128 bits = 0; ///< Of a pointer, the address.
  /// In the original, the bits that might be otherwise. In the new version, flipping them all gives a second
  /// value that is really possible.
  UInt128 open = 0;
  ObjectId object = 0;
  /// For poison, the `Cause` that made it. For a pointer, the `Loan` that it is based on. 0 is none.
  uint32_t note = 0;
  State state = State::Fixed;

  bool isPoison() const { return state == State::Poison; }
  bool isExact() const { return open == 0 && !isPoison(); }
  bool operator==(const Word&) const = default;
};

/// The scalars of a value, in the order of its members.
using Row = SmallVector<Word, 2>;
using Types = SmallVector<const Type*, 2>;

/// Thrown to end a run.
struct Halt {
  enum class Kind : uint8_t {
    Undefined,
    /// Undefined as well, because an attribute is not true.
    BrokenPromise,
    /// What happens next depends on something that is not modelled.
    Unsure,
    Unsupported,
    Limit,
  };

  Kind kind;
  std::string message = {};
  uint32_t cause = 0;
};

[[noreturn]] void undefined(std::string message, uint32_t cause = 0);
[[noreturn]] void brokenPromise(std::string message);
[[noreturn]] void unsure();
[[noreturn]] void unsupported(std::string_view what);

inline UInt128 maskOf(unsigned width) { return ~UInt128{0} >> (128 - width); }
inline Integer asInteger(UInt128 bits, unsigned width) { return {width, static_cast<Int128>(bits)}; }
inline Word poisonWord(uint32_t cause) { return {.note = cause, .state = State::Poison}; }

unsigned widthOf(const Type* scalar);
unsigned scalarCount(const Type* type);
Types scalarsOf(const Type* type);

// For `half`, `bfloat`, `float` and `double`.
unsigned fractionBitsOf(const Type* type);
double toReal(UInt128 bits, const Type* type);
UInt128 fromReal(double value, const Type* type);
/// The bit that stands for the number's class in the mask of `llvm.is.fpclass`.
unsigned classOf(UInt128 bits, const Type* type);
inline constexpr unsigned SignallingNaN = 1;
inline constexpr unsigned QuietNaN = 2;
inline constexpr unsigned Subnormals = 16 | 128;

/// As people write it. `type` may be null for an integer.
std::string showNumber(UInt128 bits, unsigned width, const Type* type);

/// The same seed gives the same numbers on every machine.
class Random {
public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    state_ += 0x9E3779B97F4A7C15;
    const uint64_t mixed = (state_ ^ state_ >> 32) * 0xD6E8FEB86659FD93;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32 | mixed << 32;
  }
  UInt128 wide() {
    const UInt128 high = next();
    return high << 64 | next();
  }
  uint64_t below(uint64_t limit) { return static_cast<uint32_t>(next()) * limit >> 32; }
  bool oneIn(uint64_t count) { return below(count) == 0; }
  template <class List>
  auto& pick(List& list) {
    return list[below(std::size(list))];
  }

private:
  uint64_t state_;
};

} // namespace miniopt::prove::testing
