// Whether what the new version shows to the outside is something that the original might have shown.
#pragma once

#include "prove/testing/machine.h"

namespace miniopt::prove::testing {

struct Mismatch {
  /// "poison" or "undef" if the new value is less defined; else empty.
  std::string_view kind = {};
  std::string before;
  std::string after;
  /// Such as "@g+4", if the values are in memory.
  std::string place = {};
  uint32_t cause = 0;
  /// It involves a variable that only the module can name.
  bool isHidden = false;
};

/// An object of the original's own, and where the same bytes lie in the new version.
struct Counterpart {
  ObjectId before;
  ObjectId after;
  uint64_t shift; ///< Added to an offset in the first.
};

/// Throws a `Halt` where it cannot tell.
class Refinement {
public:
  Refinement(Machine& original, Machine& changed) : before_(original.memory), after_(changed.memory) {}

  /// Private objects that the two point to become counterparts, and wait in `reached`.
  std::optional<Mismatch> compareWords(const Word& before, const Word& after, unsigned width,
                                       const Type* type);
  std::optional<Mismatch> compareContents(const Counterpart& objects, uint64_t start = 0,
                                          uint64_t end = UINT64_MAX);
  /// Compares the contents of all that is in `reached`, and of what that leads to. They have all escaped.
  std::optional<Mismatch> compareReached();
  /// Nothing if the pointers do not both lead into objects.
  std::optional<Counterpart> counterpartOf(const Word& before, const Word& after);

  std::vector<Counterpart> reached;
  /// In the order in which the outside has learnt their addresses.
  std::vector<Counterpart> escaped;

private:
  bool matchPrivatePointer(const Word& before, const Word& after);
  bool haveSameBits(const Word& before, const Word& after, const Type* type);
  std::optional<Mismatch> compareRange(const Counterpart& objects, uint64_t start, unsigned size);
  std::optional<Mismatch> compareAt(const Counterpart& objects, uint64_t offset);

  Memory& before_;
  Memory& after_;
};

} // namespace miniopt::prove::testing
