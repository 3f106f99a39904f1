// The texts and source places of one function's history. Each is stored once, and known by its index.
#pragma once

#include "report/packed_texts.h"
#include "report/source_files.h"

#include <array>

namespace miniopt {

/// Stands for an index of which there is none.
inline constexpr int NoIndex = -1;

class HistoryTables {
public:
  /// The file, the line, the column, the text of the function's name, and the place where it was inlined.
  using Place = std::array<int, 5>;

  explicit HistoryTables(SourceFiles& files) : files_(files) {}

  int indexOf(std::string_view text);
  /// Of a `!DILocation` or a `!DISubprogram`, which may be null.
  int placeOf(const MetadataNode* location);

  const std::string& text(int index) const { return texts_.all()[index]; }
  const PackedTexts& packed() const { return packed_; }
  const std::vector<Place>& places() const { return places_; }
  /// About how many they take in the page.
  size_t bytes() const;

private:
  int addPlace(const MetadataNode* location, int inlinedAt);

  SourceFiles& files_;
  TextPool texts_;
  PackedTexts packed_;
  std::vector<Place> places_;
  std::map<Place, int> placeIndices_;
  HashMap<const MetadataNode*, int> placesOfNodes_;
};

} // namespace miniopt
