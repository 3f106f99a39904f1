#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace miniopt {

/// A target's sizes, alignments and byte order. Each Type holds what follows from them.
class DataLayout {
public:
  /// For a module that names no target: x86-64's figures, marked as not known.
  static DataLayout unknown();
  /// Reads a `target datalayout` string; null if it is malformed.
  static std::optional<DataLayout> parse(std::string_view text);
  /// The layout that a triple implies, as far as types go; `unknown()` for an unfamiliar one.
  static DataLayout forTriple(std::string_view triple);

  bool isKnown() const { return known_; }
  bool isBigEndian() const { return bigEndian_; }
  /// False where 128-bit integers are aligned differently from one LLVM version to the next.
  bool knowsWideAlignment() const { return known_ && !fromTriple_; }

  unsigned pointerBits(unsigned addressSpace = 0) const { return pointer(addressSpace).bits; }
  /// The width in which getelementptr computes.
  unsigned indexBits(unsigned addressSpace = 0) const { return pointer(addressSpace).indexBits; }
  /// A module without a layout may be compiled for a target of 32 bits.
  unsigned leastIndexBits(unsigned addressSpace) const { return known_ ? indexBits(addressSpace) : 32; }
  uint64_t pointerAlignment(unsigned addressSpace) const { return pointer(addressSpace).alignment; }
  uint64_t integerAlignment(uint64_t bits) const;
  uint64_t floatAlignment(uint64_t bits) const { return exactOrNatural(floats_, bits); }
  uint64_t vectorAlignment(uint64_t bits) const { return exactOrNatural(vectors_, bits); }
  uint64_t aggregateAlignment() const { return aggregateAlignment_; }

  unsigned allocaAddressSpace() const { return allocaAddressSpace_; }
  unsigned globalAddressSpace() const { return globalAddressSpace_; }
  unsigned programAddressSpace() const { return programAddressSpace_; }
  /// Its pointers have no stable bits, as under a moving collector, so no pass may make a number of one.
  bool isNonIntegral(unsigned addressSpace) const;

private:
  struct Rule {
    uint64_t bits;
    uint64_t alignment;
  };
  struct PointerRule {
    unsigned addressSpace;
    unsigned bits;
    uint64_t alignment;
    unsigned indexBits;
  };

  bool addSpecification(std::string_view text);
  bool addPointerRule(const std::vector<unsigned>& fields);
  const PointerRule& pointer(unsigned addressSpace) const {
    return addressSpace == 0 ? usualPointer_ : otherPointer(addressSpace);
  }
  const PointerRule& otherPointer(unsigned addressSpace) const;
  static uint64_t exactOrNatural(const std::vector<Rule>& rules, uint64_t bits);

  // LLVM's defaults. Later rules override earlier ones.
  std::vector<Rule> integers_ = {{1, 1}, {8, 1}, {16, 2}, {32, 4}, {64, 4}};
  std::vector<Rule> floats_;
  std::vector<Rule> vectors_;
  PointerRule usualPointer_ = {0, 64, 8, 64};
  std::vector<PointerRule> otherPointers_;
  uint64_t aggregateAlignment_ = 1;
  unsigned allocaAddressSpace_ = 0;
  unsigned globalAddressSpace_ = 0;
  unsigned programAddressSpace_ = 0;
  std::vector<unsigned> nonIntegralSpaces_;
  bool bigEndian_ = false;
  bool known_ = true;
  bool fromTriple_ = false;
};

} // namespace miniopt
