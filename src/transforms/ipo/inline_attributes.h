// A function's attributes speak for all of its body, also for what was inlined into it.
#pragma once

#include "ir/function.h"

namespace miniopt {

/// What inlining does with one function attribute. The value "false" counts as no attribute.
enum class InlineRule : uint8_t {
  Ignore,      ///< It is about calls of the function, its prologue, or only speed.
  Equal,       ///< Inlining across a difference is unwise. So it is for an attribute without a row.
  And,         ///< A permission: the caller keeps it only if the callee has it too.
  Or,          ///< A restriction: the caller takes it on.
  EqualElseOr, ///< A restriction that costs too much to take on, unless `alwaysinline` demands it.
  Maximum,     ///< A number; without the attribute there is no limit.
  Minimum,     ///< A number; without the attribute the other's counts.
  Protector,   ///< A caller with a stack protector gets the stronger of the two.
  Target,      ///< Judged with the callee's body, in inline_target.cpp.
};

/// By keyword, or by a string attribute's key. Nothing if it has no row.
std::optional<InlineRule> findInlineRule(std::string_view name);
/// The name of an attribute whose difference makes inlining unwise; empty if there is none.
std::string_view findDifferingAttribute(AttributeSet caller, AttributeSet callee);
/// The caller's attributes once it holds the callee's body.
AttributeSet attributesAfterInlining(Context& context, AttributeSet caller, AttributeSet callee);

} // namespace miniopt
