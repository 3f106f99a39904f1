// A tag is `!{base type, accessed type, offset}`. A type is `!{name, member type, offset, ...}`, and a
// scalar type has its parent as its only member.
#include "analysis/type_alias.h"

#include "ir/constant.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// Real types are nested far less deeply. It also stops a circle of types.
constexpr size_t DeepestType = 32;
constexpr size_t OffsetInTag = 2;
// A member is its type, and then its offset.
constexpr size_t FieldsPerMember = 2;

struct Place {
  const MetadataNode* type;
  uint64_t offset;
};

std::optional<uint64_t> numberAt(const MetadataNode* node, size_t index) {
  const Constant* constant = index < node->fields.size() ? node->fields[index].constant() : nullptr;
  return constant && intValue(constant) ? std::optional(intValue(constant)->low64()) : std::nullopt;
}

/// `member` is the index of the field that has the member's type.
std::optional<uint64_t> offsetOfMember(const MetadataNode* type, size_t member) {
  return numberAt(type, member + 1);
}

/// The last member that starts at the offset or before it.
size_t memberAt(const MetadataNode* type, uint64_t offset) {
  size_t member = 1;
  while (offsetOfMember(type, member + FieldsPerMember).value_or(UINT64_MAX) <= offset)
    member += FieldsPerMember;
  return member;
}

/// From the base type through the members that hold the access, and then up to the root. Empty if malformed.
SmallVector<Place> pathOf(const MetadataNode* tag) {
  const std::optional<uint64_t> start = numberAt(tag, OffsetInTag);
  if (!start || !tag->fields[0].node()) return {};
  SmallVector<Place> path{{tag->fields[0].node(), *start}};
  while (path.size() < DeepestType) {
    const auto [type, offset] = path.back();
    // The name is empty for C's `typedef struct {...} T`.
    if (type->fields.empty() || type->fields[0].kind() != MetadataField::Kind::String) return {};
    const bool isRoot = type->fields.size() == 1;
    if (isRoot) return path;
    const size_t member = memberAt(type, offset);
    if (!type->fields[member].node()) return {};
    path.push_back({type->fields[member].node(), offset - offsetOfMember(type, member).value_or(0)});
  }
  return {};
}

/// Types go by their names: the text may hold one node twice, which LLVM reads as one. Structs without a name
/// go by the names of their members' types.
bool mayBeSameType(const MetadataNode* first, const MetadataNode* second) {
  if (first->tag() != second->tag()) return false;
  if (!first->tag().empty()) return true;
  const auto nameOfType = [](const MetadataField& field) {
    return field.node() ? field.node()->tag() : std::string_view();
  };
  return std::ranges::equal(first->fields, second->fields, {}, nameOfType, nameOfType);
}

bool leadsTo(const SmallVector<Place>& path, const Place& goal) {
  return std::ranges::any_of(path, [&](const Place& place) {
    return place.offset == goal.offset && mayBeSameType(place.type, goal.type);
  });
}

} // namespace

bool typesMayAlias(const MetadataNode* firstTag, const MetadataNode* secondTag) {
  if (!firstTag || !secondTag || firstTag == secondTag) return true;
  const SmallVector<Place> first = pathOf(firstTag);
  const SmallVector<Place> second = pathOf(secondTag);
  if (first.empty() || second.empty()) return true;
  // Types with different roots, as from two languages, say nothing about each other.
  if (first.back().type != second.back().type) return true;
  // They alias if one's base type lies on the other's path, at the same offset.
  return leadsTo(first, second.front()) || leadsTo(second, first.front());
}

} // namespace miniopt
