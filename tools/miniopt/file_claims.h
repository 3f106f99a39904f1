#pragma once

#include "command_line.h"

#include <map>

namespace miniopt {

/// Knows what each file of a run is for, so that no output destroys an input or another output. Only the
/// optimized IR may replace the IR that was read.
class FileClaims {
public:
  /// Claims every file that the options name or imply. Throws UsageError at a clash.
  explicit FileClaims(const Options& options);

  /// For a file whose name is known only later. Throws UsageError at a clash.
  void claimOutput(std::string_view purpose, const std::string& path);

private:
  struct Claim {
    std::string description; ///< "the input 'x.ll'".
    bool isStream = false;   ///< It is written through a descriptor that others may write to as well.
  };

  void claimInput(std::string_view purpose, const std::string& path);

  /// By the identity of the file.
  std::map<std::string, Claim> inputs_;
  std::map<std::string, Claim> outputs_;
};

} // namespace miniopt
