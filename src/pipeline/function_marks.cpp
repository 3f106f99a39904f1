#include "pipeline/function_marks.h"

namespace miniopt {
namespace {

void setAttribute(Function& function, std::string_view key, std::string_view text) {
  Context& context = function.context();
  const Attribute attribute{
      .kind = Attr::String, .text = context.saveText(text), .key = context.saveText(key)};
  function.setAttributes(function.attributes().with(context, attribute));
}

void setUnlessPresent(Function& function, std::string_view key, std::string_view text) {
  if (!text.empty() && !function.attributes().find(key)) setAttribute(function, key, text);
}

void addFeatures(Function& function, std::span<const std::string> features) {
  if (features.empty()) return;
  const Attribute* own = function.attributes().find("target-features");
  std::string list(own ? own->text : "");
  for (const std::string& feature : features) {
    const bool hasSign = feature.starts_with('+') || feature.starts_with('-');
    list.append(list.empty() ? "" : ",").append(hasSign ? "" : "+").append(feature);
  }
  setAttribute(function, "target-features", list);
}

} // namespace

void markFunctions(Module& module, const FunctionMarks& marks, Diagnostics& diagnostics) {
  const bool hasTarget = !module.triple.empty();
  if (!hasTarget && (!marks.processor.empty() || !marks.features.empty()))
    diagnostics.warn(errorAt(NoOffset, "-mcpu and -mattr are ignored, since the module names no target")
                         .hint("give one with -mtriple"));
  for (Function* function : module.functions()) {
    if (function->isIntrinsic()) continue;
    if (hasTarget) {
      setUnlessPresent(*function, "target-cpu", marks.processor);
      addFeatures(*function, marks.features);
    }
    if (!function->hasBody()) continue;
    setUnlessPresent(*function, "frame-pointer", marks.framePointer);
    if (marks.hasNoBuiltins) setAttribute(*function, "no-builtins", "");
    for (const std::string& name : marks.forbiddenBuiltins) setAttribute(*function, "no-builtin-" + name, "");
  }
}

} // namespace miniopt
