#pragma once

#include "ir/metadata.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace miniopt {

/// The files that the debug information names.
class SourceFiles {
public:
  struct Contents {
    std::string name;
    std::string path;
    std::optional<std::string> text = {};
    std::string problem = {}; ///< Why there is no text, or what may be wrong with it.
  };

  /// Each file has one number, however many `!DIFile`s name it.
  int numberOf(const MetadataNode* file);
  int count() const { return static_cast<int>(files_.size()); }

  /// The input may be a stranger's and the report may be passed on, so this reads nothing but source code,
  /// and no more than `room` bytes of it. The text is left out unless `isNeeded`.
  Contents read(int number, const Source& input, bool isNeeded, size_t room) const;

private:
  std::vector<const MetadataNode*> files_;
  std::map<std::string, int> numbers_; ///< By path.
};

} // namespace miniopt
