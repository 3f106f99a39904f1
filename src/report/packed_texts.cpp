#include "report/packed_texts.h"

#include "support/text.h"

#include <algorithm>
#include <utility>

namespace miniopt {
namespace {

// Two quotes and a comma.
constexpr size_t BytesAroundText = 3;
// With its comma, on average.
constexpr size_t BytesOfNumber = 4;

/// It may be empty.
std::string_view leadingName(std::string_view text) {
  const auto isInName = [](char c) { return isLetter(c) || isDigit(c) || c == '.' || c == '_' || c == '-'; };
  return text.substr(0, std::ranges::find_if_not(text, isInName) - text.begin());
}

} // namespace

int TextPool::indexOf(std::string_view text) {
  if (const auto found = indices_.find(text); found != indices_.end()) return found->second;
  const int index = static_cast<int>(texts_.size());
  indices_.emplace(texts_.emplace_back(text), index);
  bytes_ += text.size() + BytesAroundText + std::ranges::count(text, '"') + std::ranges::count(text, '\\');
  return index;
}

void PackedTexts::add(std::string_view text) {
  const size_t start = numbers.size();
  numbers.push_back(0);
  const auto takeName = [&] {
    const std::string_view name = leadingName(text);
    const int index = names.indexOf(name);
    numbers.push_back(index - std::exchange(lastName, index));
    text.remove_prefix(name.size());
  };

  if (text.substr(leadingName(text).size()).starts_with(':')) takeName();
  std::string pattern;
  for (size_t sigil = text.find('%'); sigil != std::string_view::npos; sigil = text.find('%')) {
    pattern += text.substr(0, sigil + 1);
    text.remove_prefix(sigil + 1);
    takeName();
  }
  numbers[start] = patterns.indexOf(pattern += text);
}

size_t PackedTexts::bytes() const {
  return patterns.bytes() + names.bytes() + numbers.size() * BytesOfNumber;
}

} // namespace miniopt
