#include "ir/builtins.h"

#include "ir/context.h"
#include "ir/function.h"
#include "support/keyword_table.h"
#include "support/text.h"

#include <algorithm>
#include <fmt/core.h>

namespace miniopt {
namespace {

using effect::ReadWrite;
constexpr MemoryEffects NoMemory;
constexpr MemoryEffects ReadsArguments{.arguments = effect::Reads};
constexpr MemoryEffects WritesArguments{.arguments = effect::Writes};
constexpr MemoryEffects UsesArguments{.arguments = ReadWrite};
constexpr MemoryEffects HiddenState{.inaccessible = ReadWrite};
constexpr MemoryEffects ArgumentsAndHidden{.arguments = ReadWrite, .inaccessible = ReadWrite};
constexpr MemoryEffects Allocates{.inaccessible = ReadWrite, .other = effect::Writes};
constexpr MemoryEffects Reallocates{
    .arguments = ReadWrite, .inaccessible = ReadWrite, .other = effect::Writes};
constexpr MemoryEffects Anything = MemoryEffects::unknown();

using enum BuiltinInfo::Trait;
constexpr BuiltinInfo Rows[] = {
#define MINIOPT_ROW(name, spelling, type, memory, traits) {spelling, Builtin::name, type, memory, traits},
    MINIOPT_BUILTINS(MINIOPT_ROW)
#undef MINIOPT_ROW
};
constexpr KeywordTable RowsByName(Rows);

/// "llvm.memcpy.p0.p0.i64" gives "llvm.memcpy".
std::string_view withoutTypeSuffixes(std::string_view name) {
  for (size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
    const std::string_view rest = name.substr(dot + 1);
    const size_t digit = rest.find_first_of("0123456789.");
    if (digit != std::string_view::npos && isDigit(rest[digit]) &&
        isOneOf(rest.substr(0, digit), "p i f v nxv bf ppcf"))
      return name.substr(0, dot);
  }
  return name;
}

bool isNumberWithFlag(const Type* type) {
  return type->isStruct() && type->memberCount() == 2 && type->member(0)->isInteger() &&
         type->member(1)->isInteger(1);
}

bool fitsLetter(const Type* type, char letter, const Type* result) {
  switch (letter) {
  case 'v': return type->isVoid();
  case 'b': return type->isInteger(1);
  case 'c': return type->isInteger(8);
  case 'i': return type->isInteger(32);
  case 'l': return type->isInteger(64);
  // The layout is not known yet when a declaration is read; `builtinOf` checks the width.
  case 'z': return type->isInteger(32) || type->isInteger(64);
  case 'f': return type->is(TypeKind::Float);
  case 'd': return type->is(TypeKind::Double);
  case 'p': return type->isPointer();
  case 'n': return type->isInteger();
  case 'I': return type == result && type->scalar()->isInteger();
  case 'F': return type == result && type->scalar()->isFloat();
  case 'O': return isNumberWithFlag(type);
  case 'N': return isNumberWithFlag(result) && type == result->member(0);
  default: return letter == '?';
  }
}

bool fitsForm(const Type* function, std::string_view form) {
  if (form.ends_with('.') != function->isVariadic()) return false;
  if (function->isVariadic()) form.remove_suffix(1);
  return std::ranges::equal(function->spelledParts(), form, [&](const Type* part, char letter) {
    return fitsLetter(part->bare(), letter, function->result());
  });
}

bool hasRightSizeType(const Function* function, const BuiltinInfo& row) {
  const size_t position = row.type.find('z');
  return position == std::string_view::npos || function->valueType()->spelledParts()[position]->isInteger(
                                                   function->context().layout().pointerBits());
}

} // namespace

const BuiltinInfo& info(Builtin builtin) { return Rows[static_cast<unsigned>(builtin)]; }

const BuiltinInfo* findBuiltin(std::string_view name) {
  return RowsByName.find(name.starts_with("llvm.") ? withoutTypeSuffixes(name) : name);
}

Builtin identifyBuiltin(std::string_view name, const Type* functionType) {
  if (const BuiltinInfo* row = findBuiltin(name))
    for (const std::string_view form : split(row->type, '|'))
      if (fitsForm(functionType, form)) return row->builtin;
  return Builtin::None;
}

bool isLibraryCall(const Instruction* call) {
  const Function* callee = call->directCallee();
  if (call->callHas(Attr::NoBuiltin) && !call->signature().function.has(Attr::Builtin)) return false;
  if (const AttributeSet caller = call->function()->attributes(); caller.limitsBuiltins())
    if (caller.find("no-builtins") || caller.find(fmt::format("no-builtin-{}", callee->name()))) return false;
  return hasRightSizeType(callee, info(callee->builtin()));
}

CheckedOperation checkedOperationOf(Builtin builtin) {
  // The names begin like "llvm.sadd".
  const std::string_view name = info(builtin).name.substr(std::string_view("llvm.").size());
  const Flags noWrap = name.starts_with('s') ? flag::NoSignedWrap : flag::NoUnsignedWrap;
  return {findOpcode(name.substr(1, 3))->opcode, noWrap};
}

std::string mangle(const Type* type, bool typedPointers) {
  std::string parts;
  if (typedPointers || !type->isPointer())
    if (!type->isNamed())
      for (const Type* part : type->spelledParts()) parts += mangle(part, typedPointers);
  switch (type->kind()) {
  case TypeKind::Integer: return fmt::format("i{}", type->width());
  case TypeKind::Pointer:
    return fmt::format("p{}{}", type->addressSpace(), typedPointers && parts.empty() ? "i8" : parts);
  case TypeKind::Array: return fmt::format("a{}{}", type->memberCount(), parts);
  case TypeKind::Vector:
    return fmt::format("{}v{}{}", type->isScalable() ? "nx" : "", type->memberCount(), parts);
  case TypeKind::Function: return fmt::format("f_{}{}f", parts, type->isVariadic() ? "vararg" : "");
  case TypeKind::Struct:
    return type->isNamed() ? fmt::format("s_{}s", type->name().substr(1)) : fmt::format("sl_{}s", parts);
  case TypeKind::Void: return "isVoid";
  case TypeKind::BFloat: return "bf16";
  case TypeKind::PpcFp128: return "ppcf128";
  default:
    return type->isFloat() ? fmt::format("f{}", type->primitiveBits())
                           : std::string(typeKeyword(type->kind()));
  }
}

} // namespace miniopt
