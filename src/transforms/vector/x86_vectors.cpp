#include "transforms/vector/x86_vectors.h"

#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

using enum X86Vectors;

struct Generation {
  X86Vectors vectors;
  X86Vectors without; ///< What is left if one of its features is taken away.
  std::string_view features;
  std::string_view processors;
};

constexpr Generation Generations[] = {
    {Sse, NoVectors, "sse", "pentium3"},
    {Sse2, Sse, "sse2", "x86-64 pentium4 pentium-m k8 opteron athlon64"},
    {Ssse3, Sse2, "sse3 ssse3", "prescott nocona yonah core2 atom bonnell amdfam10 barcelona btver1"},
    {Sse41, Ssse3, "sse4.1",
     "x86-64-v2 penryn nehalem corei7 westmere silvermont slm goldmont goldmont-plus tremont"},
    {Avx, Sse41, "sse4.2 avx", "sandybridge corei7-avx ivybridge core-avx-i btver2 bdver1 bdver2 bdver3"},
    {Avx2, Avx, "avx2",
     "x86-64-v3 haswell core-avx2 broadwell skylake alderlake raptorlake meteorlake arrowlake lunarlake "
     "pantherlake gracemont sierraforest bdver4 znver1 znver2 znver3"},
    {Avx512, Avx2, "avx512f avx512bw avx512dq avx512vl",
     "x86-64-v4 knl knm skylake-avx512 skx cascadelake cooperlake cannonlake icelake-client icelake-server "
     "rocketlake tigerlake sapphirerapids emeraldrapids graniterapids znver4 znver5"},
};

} // namespace

X86Vectors x86VectorsOf(std::string_view architecture, std::string_view processor,
                        std::span<const std::string_view> features) {
  X86Vectors vectors = architecture == "x86_64" ? Sse2 : NoVectors;
  for (const Generation& generation : Generations)
    if (isOneOf(processor, generation.processors)) vectors = std::max(vectors, generation.vectors);
  for (const std::string_view feature : features) {
    // Most features, such as "+cmov", say nothing of vectors.
    if (!contains(feature, "sse") && !contains(feature, "avx")) continue;
    for (const Generation& generation : Generations) {
      if (!isOneOf(feature.substr(1), generation.features)) continue;
      const bool isAdded = feature.starts_with('+');
      vectors = isAdded ? std::max(vectors, generation.vectors) : std::min(vectors, generation.without);
    }
  }
  return vectors;
}

} // namespace miniopt
