// Hunt and Szymanski's method: the longest rising chain among the pairs of equal lines. It is fast when most
// lines are unique, as they are in SSA form.
#include "report/diff.h"

#include "support/hash_map.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

using Lines = std::vector<std::string_view>;
using Match = std::pair<size_t, size_t>;

// A line that occurs more often would make the work quadratic. It is matched only next to other matches.
constexpr size_t MostOccurrences = 16;

constexpr size_t NoLink = SIZE_MAX;

struct Link {
  Match match;
  size_t previous;
};

std::vector<Match> chainEndingAt(size_t last, const std::vector<Link>& links) {
  std::vector<Match> chain;
  for (size_t link = last; link != NoLink; link = links[link].previous) chain.push_back(links[link].match);
  std::ranges::reverse(chain);
  return chain;
}

std::vector<Match> longestChain(const Lines& before, const Lines& after) {
  HashMap<std::string_view, std::vector<size_t>> places;
  for (size_t index = after.size(); index-- > 0;) places[after[index]].push_back(index);

  std::vector<Link> links;
  std::vector<size_t> ends; // For each length, the chain that ends earliest.
  for (size_t index = 0; index < before.size(); ++index) {
    const auto found = places.find(before[index]);
    if (found == places.end() || found->second.size() > MostOccurrences || before[index].empty()) continue;
    for (const size_t place : found->second) {
      const auto end =
          std::ranges::lower_bound(ends, place, {}, [&](size_t link) { return links[link].match.second; });
      if (end != ends.end() && links[*end].match.second == place) continue;
      links.push_back({{index, place}, end == ends.begin() ? NoLink : end[-1]});
      if (end == ends.end())
        ends.push_back(links.size() - 1);
      else
        *end = links.size() - 1;
    }
  }
  return chainEndingAt(ends.empty() ? NoLink : ends.back(), links);
}

} // namespace

std::vector<DiffLine> diffLines(std::string_view before, std::string_view after) {
  const Lines left = split(before, '\n');
  const Lines right = split(after, '\n');
  std::vector<Match> chain = longestChain(left, right);
  chain.emplace_back(left.size(), right.size());

  std::vector<DiffLine> diff;
  size_t from = 0;
  size_t to = 0;
  for (auto [leftEnd, rightEnd] : chain) {
    const size_t keptEnd = std::min(leftEnd + 1, left.size());
    for (; from < leftEnd && to < rightEnd && left[from] == right[to]; ++from, ++to)
      diff.push_back({DiffLine::Kind::Kept, left[from]});
    for (; from < leftEnd && to < rightEnd && left[leftEnd - 1] == right[rightEnd - 1]; --rightEnd) --leftEnd;
    while (from < leftEnd) diff.push_back({DiffLine::Kind::Removed, left[from++]});
    while (to < rightEnd) diff.push_back({DiffLine::Kind::Added, right[to++]});
    for (; from < keptEnd; ++from, ++to) diff.push_back({DiffLine::Kind::Kept, left[from]});
  }
  return diff;
}

} // namespace miniopt
