// The lines at the top of a module. The first file that states a target decides it.
#include "link/steps.h"

#include <algorithm>

namespace miniopt {
namespace {

/// What newer versions of LLVM have added to the layouts of targets that stayed the same.
constexpr std::string_view LaterAdditions = "p270:32:32 p271:32:32 p272:64:64 i128:128 Fn32 Fi64 Fi8";

std::vector<std::string_view> withoutLaterAdditions(std::string_view layout) {
  std::vector<std::string_view> parts = split(layout, '-');
  std::erase_if(parts, [](std::string_view part) { return isOneOf(part, LaterAdditions); });
  return parts;
}

/// "x86_64-pc-linux-gnu" is "x86_64-linux-gnu", and "macosx14.0" is "macosx".
std::vector<std::string_view> essentialsOf(std::string_view triple) {
  std::vector<std::string_view> parts = split(triple, '-');
  for (size_t index = 1; index < parts.size(); ++index)
    parts[index] = parts[index].substr(0, parts[index].find_last_not_of("0123456789.") + 1);
  std::erase_if(parts, [](std::string_view part) { return part == "pc" || part == "unknown"; });
  return parts;
}

std::string_view chooseTriple(Link& link) {
  const Input* first = nullptr;
  for (const auto& input : link.inputs) {
    const std::string_view triple = input->outline.triple;
    if (triple.empty()) continue;
    if (!first) first = input.get();
    if (essentialsOf(triple) == essentialsOf(first->outline.triple)) continue;
    link.diagnostics.warn(
        errorAt(input->symbols.tripleOffset, "this file is for '{}', and is linked for another target",
                triple)
            .note(first->symbols.tripleOffset, "the result is for '{}'", first->outline.triple));
  }
  return first ? first->outline.triple : "";
}

/// Null if no file states a layout.
const Input* chooseLayout(Link& link) {
  const Input* chosen = nullptr;
  for (const auto& input : link.inputs) {
    const std::string_view layout = input->outline.dataLayoutText;
    if (layout.empty()) continue;
    if (!chosen) chosen = input.get();
    const std::string_view earlier = chosen->outline.dataLayoutText;
    if (withoutLaterAdditions(layout) != withoutLaterAdditions(earlier))
      link.diagnostics.warn(errorAt(input->symbols.dataLayoutOffset,
                                    "this file is linked with another data layout than its own")
                                .note(chosen->symbols.dataLayoutOffset, "the result has this one"));
    else if (layout.size() > earlier.size())
      chosen = input.get();
  }
  return chosen;
}

} // namespace

DataLayout mergeTargets(Link& link) {
  Module& module = link.module;
  Context& context = module.context();
  const Module& first = link.inputs[0]->outline;
  module.idComment = first.idComment;
  if (first.sourceFileName) module.sourceFileName = context.saveText(*first.sourceFileName);
  for (const auto& input : link.inputs)
    for (const std::string_view line : input->outline.assemblyLines)
      module.assemblyLines.push_back(context.saveText(line));

  module.triple = context.saveText(chooseTriple(link));
  const Input* stating = chooseLayout(link);
  if (!stating) return DataLayout::forTriple(module.triple);
  module.dataLayoutText = context.saveText(stating->outline.dataLayoutText);
  return stating->outline.context().layout();
}

} // namespace miniopt
