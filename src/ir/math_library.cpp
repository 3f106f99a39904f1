#include "ir/math_library.h"

#include "ir/function.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

// Not `lgamma`, which also sets `signgam`.
constexpr std::string_view OfOneNumber =
    "sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan "
    "sinh cosh tanh asinh acosh atanh erf erfc tgamma";
constexpr std::string_view OfTwoNumbers = "pow atan2 hypot fmod";

} // namespace

bool isMathCall(const Instruction* call) {
  const Type* type = call->type();
  if (!type->is(TypeKind::Double) && !type->is(TypeKind::Float)) return false;
  const Function* callee = call->directCallee();
  // Under `strictfp` it also reads the rounding mode, and may raise a signal.
  if (!callee || callee->hasBody() || callee->isIntrinsic() || call->callHas(Attr::StrictFp)) return false;
  const auto isNumber = [&](const Value* argument) { return argument->type() == type; };
  if (!isAnyOf(call->argumentCount(), 1U, 2U) || !std::ranges::all_of(call->arguments(), isNumber))
    return false;

  std::string_view name = callee->name();
  if (type->is(TypeKind::Float)) {
    if (!name.ends_with('f')) return false;
    name.remove_suffix(1);
  }
  return isOneOf(name, call->argumentCount() == 1 ? OfOneNumber : OfTwoNumbers) && isLibraryCall(call);
}

} // namespace miniopt
