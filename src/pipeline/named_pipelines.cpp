#include "pipeline/named_pipelines.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr NamedPipeline Pipelines[] = {
    {"lab", "The course pipeline, which adds no opcode but phi", "mem2reg,constfold,constprop,constfold,dce"},
};

} // namespace

std::span<const NamedPipeline> namedPipelines() { return Pipelines; }

const NamedPipeline* findNamedPipeline(std::string_view name) {
  const auto* found = std::ranges::find(Pipelines, name, &NamedPipeline::name);
  return found == std::end(Pipelines) ? nullptr : found;
}

} // namespace miniopt
