#pragma once

#include "ir/function.h"

#include <type_traits>
#include <vector>

namespace miniopt {

/// One entry for each key, found by the key's id. It grows by itself, so a key that is newer than the table
/// has the usual entry. Growing moves the entries: hold no reference to one while a newer key is written.
template <class Key, class Entry>
class SideTable {
public:
  explicit SideTable(const Function& function, Entry usual = {})
      : usual_{std::move(usual)}, size_(idLimitIn(function)), cells_(size_, usual_) {}

  Entry& operator[](const Key* key) {
    if (key->id() >= size_) [[unlikely]]
      growFor(key);
    return cells_[key->id()].entry;
  }
  const Entry& operator[](const Key* key) const {
    return key->id() < size_ ? cells_[key->id()].entry : usual_.entry;
  }

private:
  /// Keeps a table of `bool` from being packed into bits, to which there are no references.
  struct Cell {
    Entry entry;
  };

  /// Out of line, so that a lookup is small enough to be inlined.
  [[gnu::noinline]] void growFor(const Key* key) {
    size_ = key->id() + 1;
    cells_.resize(size_, usual_);
  }

  static uint32_t idLimitIn(const Function& function) {
    return std::is_same_v<Key, Block> ? function.blockIdLimit() : function.valueIdLimit();
  }

  Cell usual_;
  uint32_t size_; ///< The vector would work it out by a division, at every lookup.
  std::vector<Cell> cells_;
};

template <class Entry>
using BlockTable = SideTable<Block, Entry>;
/// For arguments and instructions. Blocks and constants have ids of other sequences.
template <class Entry>
using ValueTable = SideTable<Value, Entry>;

} // namespace miniopt
