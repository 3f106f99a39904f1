#pragma once

#include "support/hash_map.h"
#include "support/source.h"
#include "support/text.h"

#include <vector>

namespace miniopt {

/// `%x` or `%7` without the sigil, and where it stands.
struct Name {
  std::string_view text; ///< Empty for a number.
  uint32_t number = 0;
  SourceOffset offset = NoOffset;

  bool isNumber() const { return text.empty(); }
  std::string spell(char sigil) const;
};

/// Maps names and numbers to entries. A missing entry reads as an empty one.
template <class Entry>
class NameTable {
public:
  /// The reference lasts until the next call.
  Entry& operator[](const Name& name) {
    if (!name.isNumber()) return named_[name.text];
    if (name.number >= denseLimit_) return sparse_[name.number];
    if (name.number >= dense_.size()) dense_.resize(name.number + name.number / 2 + 16);
    return dense_[name.number];
  }

  Entry find(const Name& name) const {
    if (!name.isNumber()) return lookup(named_, name.text);
    if (name.number >= denseLimit_) return lookup(sparse_, name.number);
    return name.number < dense_.size() ? dense_[name.number] : Entry{};
  }

  /// Empties the table. Numbers that so many bytes of input could use up in order get the fast path.
  void reset(size_t inputBytes) {
    named_.clear();
    sparse_.clear();
    dense_.clear();
    denseLimit_ = inputBytes / 8;
  }

  /// In no particular order, and with some empty entries among them.
  template <class Visit>
  void forEach(const Visit& visit) {
    for (auto& [text, entry] : named_) visit(entry);
    for (auto& [number, entry] : sparse_) visit(entry);
    for (Entry& entry : dense_) visit(entry);
  }

  template <class Accept>
  std::string nearestTo(const Name& name, const Accept& accept) const {
    if (name.isNumber()) return "";
    NearestName nearest(name.text);
    for (const auto& [candidate, entry] : named_)
      if (accept(entry) && stemOf(candidate) != stemOf(name.text)) nearest.consider(candidate);
    return nearest.best();
  }

private:
  /// Generated names such as %t12 and %t13 are close, but neither is a misspelling of the other.
  static std::string_view stemOf(std::string_view text) {
    return text.substr(0, text.find_last_not_of("0123456789") + 1);
  }

  HashMap<std::string_view, Entry> named_;
  HashMap<uint32_t, Entry> sparse_;
  std::vector<Entry> dense_;
  size_t denseLimit_ = 0;
};

} // namespace miniopt
