// Recognizes allocation and release, first by the callee's name and then by its attributes.
#include "analysis/allocation.h"

#include "analysis/plain_calls.h"
#include "support/text.h"

namespace miniopt {
namespace {

// The mangled names of `operator new` and `operator delete`, for objects and arrays, on 64 and 32 bits.
constexpr std::string_view NewOperators = "_Znwm _Znam _Znwj _Znaj";
constexpr std::string_view DeleteOperators = "_ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj";

/// C++ lets a compiler leave out the calls that `new` and `delete` expressions make. clang marks those
/// `builtin`.
bool isImplicitCallOf(const Instruction* call, std::string_view names) {
  return call->signature().function.has(Attr::Builtin) && call->directCallee() &&
         isOneOf(call->directCallee()->name(), names);
}

/// What the attributes of a callee say. Both are empty unless it has both.
struct Declared {
  std::string_view kinds;
  std::string_view family;
};

Declared declaredFor(const Instruction* call) {
  const Signature* callee = call->calleeSignature();
  if (!callee || !callee->function.has(Attr::AllocKind) || call->callHas(Attr::NoBuiltin)) return {};
  const Attribute* family = callee->function.find("alloc-family");
  if (!family) return {};
  return {callee->function.find(Attr::AllocKind)->text, family->text};
}

} // namespace

std::optional<Allocation> Allocation::of(const Instruction* instruction) {
  if (!instruction->isCall()) return std::nullopt;
  const Builtin builtin = builtinOf(instruction);
  if (builtin == Builtin::Malloc) return Allocation{Contents::Uninitialized};
  if (builtin == Builtin::Calloc) return Allocation{Contents::Zeros};
  if (isImplicitCallOf(instruction, NewOperators)) return Allocation{Contents::Unknown};

  const auto [kinds, family] = declaredFor(instruction);
  if (!contains(kinds, "alloc") || contains(kinds, "realloc")) return std::nullopt;
  if (contains(kinds, "zeroed")) return Allocation{Contents::Zeros, family};
  return Allocation{contains(kinds, "uninitialized") ? Contents::Uninitialized : Contents::Unknown, family};
}

std::optional<Release> Release::of(const Instruction* instruction) {
  if (!isPlainCall(instruction) || instruction->argumentCount() == 0) return std::nullopt;
  if (builtinOf(instruction) == Builtin::Free || isImplicitCallOf(instruction, DeleteOperators))
    return Release{instruction->arguments()[0]};

  const auto [kinds, family] = declaredFor(instruction);
  if (!contains(kinds, "free")) return std::nullopt;
  for (unsigned index = 0; index < instruction->argumentCount(); ++index)
    if (instruction->argumentHas(index, Attr::AllocPtr)) return Release{instruction->argument(index), family};
  return std::nullopt;
}

} // namespace miniopt
