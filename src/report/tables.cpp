#include "report/tables.h"

#include "interp/listing.h"
#include "support/text.h"

namespace miniopt {
namespace {

// Scopes and inlined calls form chains, which in a faulty input may be rings.
constexpr size_t LongestChain = 256;
// In JSON: five numbers in brackets.
constexpr size_t BytesOfPlace = 20;

int numberField(const MetadataNode* node, std::string_view key) {
  int number = 0;
  readDigits(node->field(key).text(), number);
  return number;
}

/// The node itself or the nearest scope around it that has the field. Null if none has.
const MetadataNode* scopeWith(const MetadataNode* node, std::string_view key) {
  for (size_t depth = 0; node && depth < LongestChain; ++depth, node = node->field("scope").node())
    if (node->field(key).kind() != MetadataField::Kind::Null) return node;
  return nullptr;
}

} // namespace

int HistoryTables::indexOf(std::string_view text) {
  const size_t known = texts_.all().size();
  const int index = texts_.indexOf(text);
  if (texts_.all().size() != known) packed_.add(text);
  return index;
}

size_t HistoryTables::bytes() const { return packed_.bytes() + places_.size() * BytesOfPlace; }

int HistoryTables::placeOf(const MetadataNode* location) {
  std::vector<const MetadataNode*> unknown;
  for (; location && !placesOfNodes_.contains(location) && unknown.size() < LongestChain;
       location = location->field("inlinedAt").node())
    unknown.push_back(location);
  const auto known = placesOfNodes_.find(location);
  int place = known == placesOfNodes_.end() ? NoIndex : known->second;
  for (; !unknown.empty(); unknown.pop_back()) {
    place = addPlace(unknown.back(), place);
    placesOfNodes_[unknown.back()] = place;
  }
  return place;
}

int HistoryTables::addPlace(const MetadataNode* location, int inlinedAt) {
  const MetadataNode* scope = scopeWith(location, "file");
  const MetadataNode* file = scope ? scope->field("file").node() : nullptr;
  // Line 0 is for code that comes from no one line. The call that it was inlined at is still known.
  const int line = numberField(location, "line");
  if (!file || line <= 0) return inlinedAt;
  const int name = indexOf(interp::stringField(scopeWith(location, "name"), "name"));
  const Place place = {files_.numberOf(file), line, numberField(location, "column"), name, inlinedAt};
  const auto [found, isNew] = placeIndices_.emplace(place, static_cast<int>(places_.size()));
  if (isNew) places_.push_back(place);
  return found->second;
}

} // namespace miniopt
