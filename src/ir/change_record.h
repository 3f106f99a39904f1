#pragma once

#include <compare>
#include <cstdint>

namespace miniopt {

/// A time between two passes on one function. `Moment{}` is before the first.
struct Moment {
  uint16_t passes = 0;
  auto operator<=>(const Moment&) const = default;
};

/// Every mutator of a function's body writes here, so no pass has to say what it did, or can fail to.
class ChangeRecord {
public:
  /// Grows with each change, so two readings differ if there was one between them.
  uint64_t edits() const { return edits_; }
  /// The same for changes to blocks and the edges between them.
  uint64_t edgeEdits() const { return edgeEdits_; }
  /// When the last pass ended. Instructions that change from now on are stamped with this.
  Moment now() const { return Moment{passes_}; }

private:
  friend class Block;
  friend class Function;
  friend class Instruction;
  friend class Use;

  void noteEdit() { ++edits_; }
  void noteEdgeEdit() {
    ++edits_;
    ++edgeEdits_;
  }
  /// The clock stops at its limit. From then on, whatever changes counts as new for ever.
  void notePassEnded() {
    if (passes_ != UINT16_MAX) ++passes_;
  }

  uint64_t edits_ = 0;
  uint64_t edgeEdits_ = 0;
  uint16_t passes_ = 0;
};

} // namespace miniopt
