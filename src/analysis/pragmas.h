#pragma once

#include "analysis/loops.h"

#include <optional>

namespace miniopt {

/// The `!llvm.loop` metadata of a loop. Names are given without "llvm.loop.", as in "unroll.count".
class Pragmas {
public:
  explicit Pragmas(const Loop& loop);

  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::optional<uint64_t> number(std::string_view name) const;
  /// "Do nothing to this loop that no pragma asks for."
  bool onlyWhatIsAsked() const { return has("disable_nonforced"); }

  /// The same metadata with one more pragma, and without those whose names start with `dropped`.
  const MetadataNode* with(std::string_view fullName, std::optional<unsigned> value,
                           std::string_view dropped) const;
  const MetadataNode* node() const { return node_; }

private:
  const MetadataNode* find(std::string_view name) const;

  Module& module_;
  const MetadataNode* node_ = nullptr;
};

} // namespace miniopt
