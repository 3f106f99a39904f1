// What a region of memory holds, as the history of the writes to it. A load looks back through that history,
// so the solver needs no arrays, and a load of what was just stored is the stored term itself.
#pragma once

#include "prove/symbolic/objects.h"

namespace miniopt::prove {

/// How some bytes are accessed.
struct AccessType {
  unsigned width;
  bool isPointer = false;
  /// The address is a multiple of the size, or else the access is undefined.
  bool isAligned = false;

  unsigned bytes() const { return (width + 7) / 8; }
};

struct History;
/// Equal histories are the same object.
using Contents = const History*;

struct History {
  enum class Kind : uint8_t { Undef, Unknown, Write, Fill, Copy, Choice };

  Kind kind;
  Contents before = nullptr;
  /// What a copy reads; for a choice, the contents if the condition holds.
  Contents other = nullptr;
  Term address = {};
  Term size = {}; ///< Of a fill or a copy.
  /// The address that a copy reads, the condition of a choice, or the number of the event that left unknown
  /// contents.
  Term term = {};
  Scalar value = {}; ///< For a fill, one byte; no terms if it is undef.
  AccessType type = {0};
  std::string name = {}; ///< Of unknown contents.
  size_t region = 0;
  bool isInitial = false; ///< They were there when the function was called.
  uint32_t id = 0;
};

/// A read that reached unknown contents. A counterexample must say what is there.
struct UnknownRead {
  Contents contents;
  Term address;
  AccessType type;
  Scalar value;
};

/// A value of several bytes that was stored at once.
struct WideWrite {
  Term address;
  unsigned bytes;
  Scalar value;
};

/// Nothing but aligned integers or floats of so many bytes has been written, so none is overwritten in part.
bool holdsOnlyWhole(Contents contents, unsigned bytes);

/// The write has bytes on both sides of the boundary before that address.
Term straddles(const WideWrite& write, Term address);

/// All that may have left bytes in the contents, also by way of a copy.
std::vector<WideWrite> wideWritesIn(Contents contents);

/// Builds histories for both sides, and reads them.
class Histories {
public:
  Histories(Objects& objects, bool isBigEndian, bool tracksParameters)
      : objects_(objects), isBigEndian_(isBigEndian), tracksParameters_(tracksParameters) {}

  Contents undef() { return intern({.kind = History::Kind::Undef}); }
  Contents initial(std::string name, size_t region);
  /// `event` may be null.
  Contents unknown(std::string name, size_t region, Term event);
  Contents write(Contents before, Term address, const Scalar& value, AccessType type);
  Contents fill(Contents before, Term address, Term size, const Scalar& byte);
  Contents copy(Contents before, Term address, Term size, Contents source, Term from);
  Contents choose(Term condition, Contents ifTrue, Contents ifFalse);

  Scalar read(Contents contents, Term address, AccessType type, Values& values);
  /// One byte as it lies there, which may be part of a pointer.
  Scalar readByte(Contents contents, Term address, Values& values);
  /// A term that is equal for equal histories.
  Term versionOf(Contents contents, smt::Terms& terms);

  const std::vector<UnknownRead>& unknownReads() const { return unknownReads_; }
  /// A pointer that comes from outside may be based on any parameter.
  Term unknownVia(const std::string& name, std::span<const Term> operands, smt::Terms& terms) const;

private:
  class Descent;

  Contents intern(History history);
  Scalar readAnew(Contents contents, Term address, AccessType type, Values& values);
  Scalar readByteAnew(Contents contents, Term address, Values& values);
  Scalar readUnknownByte(Contents contents, Term address, Values& values);
  Scalar readBytes(Contents contents, Term address, AccessType type, Values& values);
  Scalar byteOf(const History& write, unsigned index, Values& values) const;
  void giveProvenance(Scalar& pointer, std::span<const Scalar> bytes) const;

  Objects& objects_;
  bool isBigEndian_;
  bool tracksParameters_;
  std::deque<History> histories_;
  HashMap<std::pair<std::vector<uint32_t>, std::string>, Contents> index_;
  HashMap<std::tuple<Contents, Term, unsigned, bool, bool>, Scalar> reads_;
  HashMap<std::pair<Contents, Term>, Scalar> bytes_;
  /// For the bits and the shade of what was loaded, the shades of its bytes from the lowest.
  HashMap<std::pair<Term, Term>, SmallVector<Term>> byteShades_;
  HashMap<Contents, Term> versions_;
  std::vector<UnknownRead> unknownReads_;
  unsigned depth_ = 0;
};

} // namespace miniopt::prove
