#include "ir/type.h"

#include "ir/context.h"
#include "support/text_buffer.h"

namespace miniopt {
namespace {

struct KeywordType {
  std::string_view name;
  unsigned bits;
};

constexpr KeywordType KeywordTypes[KeywordTypeCount] = {
    {"void", 0},       {"label", 0},   {"metadata", 0},    {"token", 0},  {"x86_mmx", 64},
    {"x86_amx", 8192}, {"half", 16},   {"bfloat", 16},     {"float", 32}, {"double", 64},
    {"x86_fp80", 80},  {"fp128", 128}, {"ppc_fp128", 128},
};

void printPointer(TextBuffer& out, const Type* type, PointerStyle style) {
  const Type* pointee = type->spelledPointee();
  const bool typed = style == PointerStyle::Typed || (style == PointerStyle::AsSpelled && pointee);
  if (typed && pointee)
    printType(out, pointee, style);
  else
    out << (typed ? "i8" : "ptr");
  if (type->addressSpace() != 0) out << " addrspace(" << type->addressSpace() << ')';
  if (typed) out << '*';
}

void printFunctionType(TextBuffer& out, const Type* type, PointerStyle style) {
  printType(out, type->spelledResult(), style);
  out << " (";
  Separator comma;
  for (const Type* parameter : type->spelledParameters()) printType(out << comma, parameter, style);
  if (type->isVariadic()) out << comma << "...";
  out << ')';
}

} // namespace

std::string_view typeKeyword(TypeKind kind) { return KeywordTypes[static_cast<unsigned>(kind)].name; }

uint64_t Type::primitiveBits() const {
  if (isInteger()) return count_;
  if (isVector()) return count_ * element()->primitiveBits();
  const auto row = static_cast<unsigned>(kind_);
  return row < KeywordTypeCount ? KeywordTypes[row].bits : 0;
}

uint64_t Type::memberIndexAt(uint64_t offset) const {
  if (isArray()) return offset / std::max<uint64_t>(element()->allocSize(), 1);
  return std::upper_bound(layout_.fieldOffsets + 1, layout_.fieldOffsets + parts_.size(), offset) -
         layout_.fieldOffsets - 1;
}

Type* Type::withScalar(Type* newScalar) const {
  return isVector() ? context_->vectorType(newScalar, count_, variant_) : newScalar;
}

Type* Type::withParts(std::span<Type* const> parts) const {
  return context_->intern(kind_, count_, variant_, parts);
}

void printStructBody(TextBuffer& out, const Type* type, PointerStyle style) {
  out << (type->isPacked() ? "<{" : "{");
  Separator comma(",");
  for (const Type* field : type->spelledParts()) printType(out << comma << ' ', field, style);
  if (type->memberCount() != 0) out << ' ';
  out << (type->isPacked() ? "}>" : "}");
}

void printType(TextBuffer& out, const Type* type, PointerStyle style) {
  switch (type->kind()) {
  case TypeKind::Integer: out << 'i' << type->width(); break;
  case TypeKind::Pointer: printPointer(out, type, style); break;
  case TypeKind::Function: printFunctionType(out, type, style); break;
  case TypeKind::Array:
  case TypeKind::Vector:
    out << (type->isArray() ? '[' : '<');
    if (type->isVector() && type->isScalable()) out << "vscale x ";
    out << type->memberCount() << " x ";
    printType(out, type->spelledMember(0), style);
    out << (type->isArray() ? ']' : '>');
    break;
  case TypeKind::Struct:
    if (type->isNamed())
      out << type->name();
    else
      printStructBody(out, type, style);
    break;
  default: out << typeKeyword(type->kind());
  }
}

std::string toText(const Type* type) {
  TextBuffer out;
  printType(out, type, PointerStyle::AsSpelled);
  return out.str();
}

} // namespace miniopt
