// One input of a function: its arguments, the memory that it finds, and what the outside world answers.
// The generator makes these up, and the solver's counterexamples are turned into them.
#pragma once

#include "ir/integer.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace miniopt {
class Type;
} // namespace miniopt

namespace miniopt::prove {

/// One integer, float or pointer. A vector or an aggregate is a row of them, in the order of its members.
struct Datum {
  enum class State : uint8_t { Known, Undef, Poison };

  State state = State::Known;
  /// For a pointer into an object, the offset, in two's complement. For any other pointer, the address.
  UInt128 bits = 0;
  /// An index into `Scenario::objects`.
  std::optional<size_t> object = std::nullopt;
};

/// Some bytes of an object.
struct Piece {
  size_t object;
  uint64_t offset;
  unsigned bytes; ///< At most 16.
  Datum value;
  /// What it was read as, if that is known. It decides how the value is shown and varied.
  const Type* type = nullptr;
};

struct ScenarioObject {
  enum class Kind : uint8_t {
    /// Memory of the caller's, which may be freed.
    Outside,
    /// A variable or function of the module.
    Global,
    /// A local of the function's own, once its address has been passed to a callee.
    Lent,
    /// A local whose address a callee may have kept. `argument` counts them in the order of their escape.
    Escaped,
  };

  Kind kind = Kind::Outside;
  /// Of a global: as `nameOf` gives it, such as "@g".
  std::string name = {};
  // These four are for `Outside`.
  uint64_t size = 0;
  /// The object's address modulo 4096, which decides what accesses are aligned.
  uint64_t misalignment = 0;
  bool isAlive = true;
  bool isReadOnly = false;
  /// For `Lent`: it is the object that this argument of the call, whose reply names it, points into.
  unsigned argument = 0;
};

/// What a function that the module only declares does when it is called, or what a volatile or atomic load
/// gives.
struct Reply {
  enum class Ending : uint8_t { Returns, Unwinds, NeverReturns };

  std::vector<Datum> result = {};
  /// A write that the callee is not allowed to make, by its attributes or for want of the address, is left
  /// out.
  std::vector<Piece> writes = {};
  std::vector<size_t> freedObjects = {};
  Ending ending = Ending::Returns;
};

/// Whatever is left out is made up from the seed.
struct Scenario {
  /// What kind of numbers are made up.
  enum class Style : uint8_t { Zero, Tiny, Small, Signed, Constants, Wild };

  uint64_t seed = 0;
  std::vector<std::vector<Datum>> arguments = {};
  std::vector<ScenarioObject> objects = {};
  /// At the start. Later pieces cover earlier ones. None changes a constant.
  std::vector<Piece> memory = {};
  /// By callee, such as "@getint", or under "load", in the order of the calls. A callee that writes no memory
  /// takes a new reply only for arguments that neither version has yet called it with.
  std::map<std::string, std::vector<Reply>> replies = {};

  Style style = Style::Zero;
  /// Where `memory` says nothing, a variable holds its initializer.
  bool startsFromInitializers = false;
  /// Arguments and results that are made up may be undef or poison.
  bool hasUndefinedValues = false;
};

} // namespace miniopt::prove
