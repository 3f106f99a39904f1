#pragma once

#include "ir/module.h"

namespace miniopt {

/// The functions that -filter-print-funcs names. Without names it admits all.
struct FunctionFilter {
  std::vector<std::string> names;

  bool isNarrowed() const { return !names.empty(); }
  /// What belongs to no function is admitted.
  bool admits(const Function* function) const;
  /// As in `@main`.
  bool admitsSpelled(std::string_view spelled) const;
};

/// A misspelt name would otherwise just show nothing.
void warnOfUnknownNames(const FunctionFilter& filter, const Module& module);

} // namespace miniopt
