#pragma once

#include "ir/function.h"
#include "support/text_buffer.h"

#include <vector>

namespace miniopt {

/// What a function's values and blocks are called in the text.
class LocalLabels {
public:
  enum class Numbering : uint8_t { Fresh, AsInput };

  /// Labels every value by its own name or number, which for a name from a pass may not be unique.
  LocalLabels() = default;
  LocalLabels(const Function& function, Numbering numbering);

  /// Without the '%'.
  void print(TextBuffer& out, const LocalValue* value) const;

  /// With it.
  std::string spell(const LocalValue* value) const;

private:
  size_t slotOf(const LocalValue* value) const {
    return value->id() + (value->is<Block>() ? valueIdLimit_ : 0);
  }
  void makeNamesUnique(const Function& function);

  uint32_t valueIdLimit_ = 0;
  /// An unnamed value's number. For a named one, what is appended to make the name unique, or 0.
  std::vector<uint32_t> numbers_;
};

} // namespace miniopt
