#include "analysis/uses_by_name.h"

#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Calls `visit` on each run of letters and digits.
void forEachWord(std::string_view text, FunctionRef<void(std::string_view word, size_t start)> visit) {
  const auto isInWord = [](char character) { return isLetter(character) || isDigit(character); };
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::find_if_not(text.begin() + start, text.end(), isInWord) - text.begin();
    if (end != start) visit(text.substr(start, end - start), start);
    start = end + 1;
  }
}

/// The C function that an intrinsic may become: "sin" for "llvm.sin.f64".
std::string_view mathFunctionFor(std::string_view intrinsic) {
  intrinsic.remove_prefix(std::string_view("llvm.").size());
  constexpr std::string_view Constrained = "experimental.constrained.";
  if (intrinsic.starts_with(Constrained)) intrinsic.remove_prefix(Constrained.size());
  const std::string_view stem = intrinsic.substr(0, intrinsic.find('.'));
  if (stem == "minnum") return "fmin";
  if (stem == "maxnum") return "fmax";
  return stem;
}

} // namespace

UsesByName::UsesByName(const Module& module) : mathFunctions_{"fmod"} {
  for (const std::string_view line : module.assemblyLines) addAssembly(line);
  for (const Function* function : module.functions()) {
    const auto isFloat = [](const Type* type) { return type->scalar()->isFloat(); };
    if (function->isIntrinsic() && std::ranges::any_of(function->valueType()->spelledParts(), isFloat))
      mathFunctions_.insert(mathFunctionFor(function->name()));
  }
}

void UsesByName::addAssembly(std::string_view text) {
  forEachWord(text, [&](std::string_view word, size_t start) {
    assemblyWords_.insert(word);
    // In `\09call`, the first two characters belong to the escape.
    if (text.substr(0, start).ends_with('\\') && word.size() > 2) word.remove_prefix(2);
    assemblyWords_.insert(word);
    // The prefix of a private symbol.
    if (word.starts_with('L')) assemblyWords_.insert(word.substr(1));
  });
}

bool UsesByName::isInAssembly(const Global* global) const {
  if (assemblyWords_.empty() || global->name().empty()) return false;
  bool hasEveryWord = true;
  forEachWord(global->name(),
              [&](std::string_view word, size_t) { hasEveryWord &= assemblyWords_.contains(word); });
  return hasEveryWord;
}

bool UsesByName::mayBeCalledByBackEnd(const Function* function) const {
  const std::string_view name = function->name();
  if (isOneOf(name, "memcpy memmove memset"))
    return identifyBuiltin(name, function->valueType()) != Builtin::None;
  const bool hasTypeSuffix = name.ends_with('f') || name.ends_with('l');
  return mathFunctions_.contains(name) ||
         (hasTypeSuffix && mathFunctions_.contains(name.substr(0, name.size() - 1)));
}

} // namespace miniopt
