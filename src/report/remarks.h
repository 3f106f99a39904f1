#pragma once

#include "pipeline/pass_table.h"
#include "report/function_filter.h"

namespace miniopt {

/// The passes whose remarks are wanted.
struct RemarkChoice {
  std::vector<std::string_view> done;
  std::vector<std::string_view> missed;
  std::vector<std::string_view> written; ///< To a file, whether done or missed.
  bool listsOnStandardOutput = false;
};

/// The names in which the regular expression is found. Throws UsageError.
std::vector<std::string_view> passesMatching(const std::string& pattern, AddedPasses added);

struct OriginalPlace {
  std::string file;
  std::string_view line;
  std::string_view column; ///< May be empty.
};

/// Nothing without debug information.
std::optional<OriginalPlace> findOriginalPlace(const Remark& remark);
/// "sum.c:7:3", or empty without debug information.
std::string placeInOriginal(const Remark& remark);

/// For a warning, or for what was done or missed.
Diagnostic messageOf(const Remark& remark);

/// Prints the warnings, the listings and the chosen remarks to standard error.
void showRemarks(std::span<const Remark> remarks, const RemarkChoice& choice, const FunctionFilter& filter,
                 const Source& source, bool colour);

} // namespace miniopt
