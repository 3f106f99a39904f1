// opt's options that adjust a pass wherever it stands in the pipeline. Each becomes a parameter of that pass.
#pragma once

#include "pipeline/pipeline.h"

namespace miniopt {

struct Tuning {
  std::optional<int> inlineThreshold; ///< In opt's units.
  std::optional<unsigned> unrollCount;
  std::optional<unsigned> unrollThreshold;
  std::optional<unsigned> interleaveCount;
  bool disablesInlining = false;
  bool disablesUnrolling = false;
  bool unrollsInPart = true;
  bool unrollsAtRuntime = true;
  bool vectorizesLoops = true;
  bool vectorizesStores = true;
  /// The names and patterns that `internalize` keeps visible. An empty list lets it hide a whole library.
  std::optional<std::vector<std::string>> publicNames;
};

void tune(Pipeline& pipeline, const Tuning& tuning);

} // namespace miniopt
