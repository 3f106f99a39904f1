// Remarks in the YAML that LLVM's tools read, such as llvm-remarkutil and opt-viewer.
#pragma once

#include "report/function_filter.h"
#include "transforms/journal.h"

namespace miniopt {

/// One document for each thing that one of the passes did or did not do.
std::string formatRemarksAsYaml(std::span<const Remark> remarks, std::span<const std::string_view> passes,
                                const FunctionFilter& filter);

} // namespace miniopt
