#include "support/text.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <fmt/format.h>
#include <ranges>

namespace miniopt {
namespace {

// Edit distance is quadratic, and nobody types longer names by hand.
constexpr size_t LongestComparedName = 64;

/// Counts insertions, deletions, changes and swaps of neighbours. Case is ignored.
size_t editDistance(std::string_view left, std::string_view right) {
  const auto same = [&](size_t i, size_t j) {
    return left[i - 1] == right[j - 1] || (isLetter(left[i - 1]) && (left[i - 1] ^ 0x20) == right[j - 1]);
  };
  std::array<std::array<size_t, LongestComparedName + 1>, 3> rows{};
  for (size_t i = 0; i <= left.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& twoAbove = rows[(i + 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= right.size(); ++j) {
      row[j] = i == 0 ? j : std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], twoAbove[j - 2] + 1);
    }
  }
  return rows[left.size() % 3][right.size()];
}

} // namespace

bool isOneOf(std::string_view word, std::string_view words, char separator) {
  if (word.empty()) return false;
  for (size_t start = words.find(word); start != std::string_view::npos;
       start = words.find(word, start + 1)) {
    const size_t end = start + word.size();
    if ((start == 0 || words[start - 1] == separator) && (end == words.size() || words[end] == separator))
      return true;
  }
  return false;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  if (text.ends_with(separator)) text.remove_suffix(1);
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view Spaces = " \t\n\v\f\r";
  text.remove_prefix(std::min(text.find_first_not_of(Spaces), text.size()));
  return text.substr(0, text.find_last_not_of(Spaces) + 1);
}

std::string replaceAll(std::string_view text, std::string_view part, std::string_view replacement) {
  return boost::replace_all_copy(std::string(text), part, replacement);
}

std::optional<uint64_t> parseNumber(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  uint64_t number = 0;
  const auto [isNumber, reachesEnd] = readDigits(text, number);
  if (!isNumber || !reachesEnd) return std::nullopt;
  return number;
}

std::string countOf(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

NearestName::NearestName(std::string_view word) : word_(word), bestDistance_((word.size() + 1) / 3) {}

void NearestName::consider(std::string_view candidate) {
  const size_t longer = std::max(word_.size(), candidate.size());
  const size_t shorter = std::min(word_.size(), candidate.size());
  if (longer > LongestComparedName || longer - shorter > bestDistance_ || candidate == word_) return;
  const size_t distance = editDistance(word_, candidate);
  if (distance < bestDistance_ || (distance == bestDistance_ && (best_.empty() || candidate < best_))) {
    bestDistance_ = distance;
    best_ = candidate;
  }
}

} // namespace miniopt
