#pragma once

#include "support/any_of.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace miniopt {

class Context;
class TextBuffer;

enum class TypeKind : uint8_t {
  Void,
  Label,
  Metadata,
  Token,
  X86Mmx,
  X86Amx,
  Half,
  BFloat,
  Float,
  Double,
  X86Fp80,
  Fp128,
  PpcFp128,
  Integer,
  Pointer,
  Array,
  Vector,
  Struct,
  Function,
};
/// The kinds before this one are a single keyword each.
inline constexpr unsigned KeywordTypeCount = static_cast<unsigned>(TypeKind::Integer);
std::string_view typeKeyword(TypeKind kind);

/// Types are interned: compare their addresses.
///
/// A pointee is only spelling. Every type has a pointee-free twin, `bare()`: that of `[2 x i32*]` is
/// `[2 x ptr]`, and a named struct is its own. Accessors return twins unless their name says "spelled",
/// so passes never meet a typed pointer.
class Type {
public:
  /// Deeper types and constants are refused, which keeps recursion over them safe.
  static constexpr unsigned MaxNesting = 512;

  Context& context() const { return *context_; }
  TypeKind kind() const { return kind_; }
  Type* bare() const { return bare_; }

  bool is(TypeKind kind) const { return kind_ == kind; }
  bool isVoid() const { return is(TypeKind::Void); }
  bool isInteger() const { return is(TypeKind::Integer); }
  bool isInteger(unsigned width) const { return isInteger() && count_ == width; }
  bool isFloat() const { return kind_ >= TypeKind::Half && kind_ <= TypeKind::PpcFp128; }
  bool isPointer() const { return is(TypeKind::Pointer); }
  bool isArray() const { return is(TypeKind::Array); }
  bool isVector() const { return is(TypeKind::Vector); }
  bool isStruct() const { return is(TypeKind::Struct); }
  bool isFunction() const { return is(TypeKind::Function); }
  bool isAggregate() const { return isArray() || isStruct(); }
  /// Not `void`, a label, metadata or a token, which no variable, phi or aggregate may hold.
  bool isData() const {
    return !isAnyOf(kind_, TypeKind::Void, TypeKind::Label, TypeKind::Metadata, TypeKind::Token);
  }
  /// Can be loaded, stored and allocated.
  bool isSized() const { return layout_.sized; }

  /// Bits in an integer or float, or in a vector of them; 0 for anything else.
  uint64_t primitiveBits() const;
  unsigned width() const { return static_cast<unsigned>(count_); }
  unsigned addressSpace() const { return static_cast<unsigned>(count_); }
  /// Null for `ptr`.
  Type* spelledPointee() const { return parts_.empty() ? nullptr : parts_[0]; }

  /// The elements of an array or vector, or the fields of a struct.
  uint64_t memberCount() const { return isStruct() ? parts_.size() : count_; }
  Type* member(uint64_t index) const { return spelledMember(index)->bare_; }
  Type* spelledMember(uint64_t index) const { return parts_[isStruct() ? index : 0]; }
  Type* element() const { return parts_[0]->bare_; }
  /// A vector's element; any other type is its own.
  Type* scalar() const { return isVector() ? element() : bare_; }
  /// `newScalar`, or a vector of it if this is a vector.
  Type* withScalar(Type* newScalar) const;
  bool isScalable() const { return isVector() && variant_; }

  bool isPacked() const { return isStruct() && variant_; }
  bool isNamed() const { return !name_.empty(); }
  /// A named struct that has no body.
  bool isOpaque() const { return opaque_; }
  /// As written, with the '%' and any quotes.
  std::string_view name() const { return name_; }

  Type* result() const { return parts_[0]->bare_; }
  size_t parameterCount() const { return parts_.size() - 1; }
  Type* parameter(size_t index) const { return parts_[index + 1]->bare_; }
  Type* spelledResult() const { return parts_[0]; }
  std::span<Type* const> spelledParameters() const { return parts_.subspan(1); }
  bool isVariadic() const { return isFunction() && variant_; }

  /// The types inside this one: pointee, element, fields, or result and parameters.
  std::span<Type* const> spelledParts() const { return parts_; }
  /// The same type built from other parts. Not for named structs.
  Type* withParts(std::span<Type* const> parts) const;
  unsigned nesting() const { return nesting_; }

  /// Whether the sizes and offsets below hold on the target. They do not for a scalable vector, or when the
  /// module names no target and they depend on it; they are then x86-64's, and passes must not use them.
  bool hasKnownSize() const { return layout_.known; }
  /// Bytes that a store writes.
  uint64_t storeSize() const { return layout_.storeSize; }
  /// Bytes from one array element to the next.
  uint64_t allocSize() const { return layout_.allocSize; }
  uint64_t alignment() const { return layout_.alignment; }
  /// The last member of a struct or array that starts no later. For an array it may lie beyond the end.
  uint64_t memberIndexAt(uint64_t offset) const;
  uint64_t memberOffset(uint64_t index) const {
    return isStruct() ? layout_.fieldOffsets[index] : index * parts_[0]->allocSize();
  }

private:
  friend class Context;
  friend class TypeLayouter;

  struct Layout {
    uint64_t storeSize = 0;
    uint64_t allocSize = 0;
    uint64_t alignment = 1;
    const uint64_t* fieldOffsets = nullptr;
    uint16_t depth = 0; ///< Levels of members, through named structs too; 0 until laid out.
    bool sized = false;
    bool known = false;
    bool knownAlignment = false;
  };

  Type* bare_ = this;
  TypeKind kind_ = TypeKind::Void;
  bool variant_ = false; ///< Packed, scalable or variadic.
  bool opaque_ = false;
  uint16_t nesting_ = 0;
  uint64_t count_ = 0; ///< Width, address space or length.
  std::span<Type* const> parts_;
  Context* context_ = nullptr;
  std::string_view name_;
  Layout layout_;
};

enum class PointerStyle : uint8_t {
  AsSpelled, ///< For messages.
  Typed,     ///< `ptr` reads `i8*`.
  Opaque,
};

void printType(TextBuffer& out, const Type* type, PointerStyle style);
/// The `{ ... }` of a struct, named or not.
void printStructBody(TextBuffer& out, const Type* type, PointerStyle style);
std::string toText(const Type* type);

} // namespace miniopt
