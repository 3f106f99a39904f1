// A tag is `!{base type, accessed type, offset}`. A type is `!{name, member type, offset, ...}`, and a
// scalar type has its parent as its only member.
#include "analysis/type_alias.h"

#include "ir/constant.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// Also stops a circle of types.
constexpr size_t DeepestType = 32;

struct Place {
  const MetadataNode* type;
  uint64_t offset;
};

std::optional<uint64_t> numberAt(const MetadataNode* node, size_t index) {
  const Constant* constant = index < node->fields.size() ? node->fields[index].constant() : nullptr;
  return constant && intValue(constant) ? std::optional(intValue(constant)->low64()) : std::nullopt;
}

/// From the base type through the members that hold the access, and then up to the root. Empty if malformed.
SmallVector<Place> pathOf(const MetadataNode* tag) {
  const std::optional<uint64_t> start = numberAt(tag, 2);
  if (!start || !tag->fields[0].node()) return {};
  for (SmallVector<Place> path{{tag->fields[0].node(), *start}}; path.size() < DeepestType;) {
    const auto [type, offset] = path.back();
    if (type->tag().empty()) return {};
    if (type->fields.size() == 1) return path;
    size_t member = 1;
    while (numberAt(type, member + 3).value_or(UINT64_MAX) <= offset) member += 2;
    if (!type->fields[member].node()) return {};
    path.push_back({type->fields[member].node(), offset - numberAt(type, member + 1).value_or(0)});
  }
  return {};
}

/// Types go by their names: the text may hold one node twice, which LLVM reads as one.
bool leadsTo(const SmallVector<Place>& path, const Place& goal) {
  return std::ranges::any_of(path, [&](const Place& place) {
    return place.offset == goal.offset && place.type->tag() == goal.type->tag();
  });
}

} // namespace

bool typesMayAlias(const MetadataNode* firstTag, const MetadataNode* secondTag) {
  if (!firstTag || !secondTag || firstTag == secondTag) return true;
  const SmallVector<Place> first = pathOf(firstTag);
  const SmallVector<Place> second = pathOf(secondTag);
  if (first.empty() || second.empty() || first.back().type != second.back().type) return true;
  // They alias if one's base type lies on the other's path, at the same offset.
  return leadsTo(first, second.front()) || leadsTo(second, first.front());
}

} // namespace miniopt
