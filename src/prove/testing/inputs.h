// The outside world of one trial. What the scenario leaves out is made up when a run first asks for it, and
// is then written into the scenario: so both runs see the same, and huge arrays cost nothing.
#pragma once

#include "prove/scenario.h"
#include "prove/testing/subject.h"

namespace miniopt::prove::testing {

/// One byte of memory: a slice of a `Word`.
struct Byte {
  uint8_t bits = 0;
  uint8_t open = 0;
  State state = State::Unwritten;
  uint8_t position = 0; ///< In the word, in the order of addresses.
  ObjectId object = 0;
  uint32_t note = 0;

  bool operator==(const Byte&) const = default;
};

/// An array that is declared without a length gets one.
uint64_t sizeInTrials(const Global* global);

class Inputs {
public:
  Inputs(Subject& shared, Scenario& given);

  /// Gives every parameter its values.
  void completeArguments();
  Word wordOf(const Datum& datum, unsigned width);
  /// These two are for the byte at that position of a word of `size` bytes.
  unsigned lowestBitOf(unsigned position, unsigned size) const {
    return 8 * (subject.isBigEndian ? size - 1 - position : position);
  }
  Byte byteOf(const Word& word, unsigned position, unsigned size) const;

  ObjectId objectOfGlobal(const std::string& name);
  uint64_t addressOf(ObjectId shared);
  /// Addresses that no other object has.
  uint64_t reserve(uint64_t size, uint64_t alignment);

  /// Null if the scenario does not say.
  const Byte* firstByte(ObjectId shared, uint64_t offset) const;
  void add(const Piece& piece);
  /// Makes up those of the bytes that the scenario lacks. `type` may be null for an integer.
  void makeUpMemory(ObjectId shared, uint64_t offset, unsigned size, const Type* type);

  Datum makeUp(const Type* scalar);
  Datum makeUpInteger(unsigned width);
  Datum makeUpCharacter(size_t earlierCharacters);
  Datum makeUpObject();

  Subject& subject;
  Scenario& scenario;
  Random random;

private:
  void place(const Piece& piece);
  Int128 anyInteger(unsigned width);
  Datum makeUpFloat(const Type* type);
  Datum makeUpPointer();
  Datum makeUpArgument(const Type* scalar, AttributeSet attributes);

  HashMap<std::pair<ObjectId, uint64_t>, Byte> firstBytes_;
  std::vector<uint64_t> addresses_;
  uint64_t nextAddress_ = 0x10000000;
};

} // namespace miniopt::prove::testing
