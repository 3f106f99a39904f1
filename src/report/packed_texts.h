#pragma once

#include "support/hash_map.h"

#include <deque>
#include <string>
#include <vector>

namespace miniopt {

/// Each text once, known by its index.
class TextPool {
public:
  int indexOf(std::string_view text);
  const std::deque<std::string>& all() const { return texts_; }
  /// As JSON.
  size_t bytes() const { return bytes_; }

private:
  std::deque<std::string> texts_;
  HashMap<std::string_view, int> indices_;
  size_t bytes_ = 0;
};

/// Texts as patterns and the names that fill them: `  %sum = add i32 %a, 1` is `  % = add i32 %, 1` with
/// `sum` and `a`. Most new lines differ from an earlier one only in names, so this takes a third of the room.
/// A pattern has a name after each '%', and before a ':' that it starts with.
struct PackedTexts {
  void add(std::string_view text);
  /// About how many it takes as JSON.
  size_t bytes() const;

  TextPool patterns;
  TextPool names;
  /// For each text its pattern, and then its names, each as the difference from the name before.
  std::vector<int> numbers;
  int lastName = 0;
};

} // namespace miniopt
