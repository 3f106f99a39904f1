#pragma once

#include "ir/data_layout.h"
#include "ir/dialect.h"
#include "ir/type.h"

#include <array>
#include <memory>

namespace miniopt {

class Facts;
struct ContextTables;

/// Owns what a module's functions share: types, constants, attributes and text. Safe to use from any thread.
class Context {
public:
  Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  Type* keywordType(TypeKind kind) const { return keywordTypes_[static_cast<unsigned>(kind)]; }
  Type* voidType() const { return keywordType(TypeKind::Void); }
  Type* boolType() const { return intTypes_[1]; }
  Type* intType(unsigned width) {
    return width < intTypes_.size() && intTypes_[width] ? intTypes_[width]
                                                        : intern(TypeKind::Integer, width, false, {});
  }
  /// The integer type in which addresses are computed.
  Type* indexType(unsigned addressSpace = 0) { return intType(layout_.indexBits(addressSpace)); }
  Type* pointerType(unsigned addressSpace = 0) {
    return addressSpace == 0 ? pointerType_ : intern(TypeKind::Pointer, addressSpace, false, {});
  }
  Type* typedPointer(Type* pointee, unsigned addressSpace = 0);
  Type* arrayType(Type* element, uint64_t length);
  Type* vectorType(Type* element, uint64_t length, bool scalable = false);
  Type* structType(std::span<Type* const> fields, bool packed = false);
  Type* functionType(Type* result, std::span<Type* const> parameters, bool variadic = false);

  /// Named structs are made and given their bodies before `setLayout`.
  Type* createNamedStruct(std::string_view name);
  void renameStruct(Type* named, std::string_view name) { named->name_ = saveText(name); }
  void setStructBody(Type* named, std::span<Type* const> fields, bool packed);

  /// Call once. Lays out every type so far, and later ones as they are made.
  /// Returns a type that contains itself or nests too deeply, or null if all is well.
  Type* setLayout(DataLayout layout);
  const DataLayout& layout() const { return layout_; }

  /// A copy that lives as long as the context.
  std::string_view saveText(std::string_view text);

  ContextTables& tables() const { return *tables_; }

  /// What the running passes have learnt. Outside a run it knows nothing.
  const Facts& facts() const { return *facts_; }
  /// For the runner, which owns them. Null ends the loan.
  void lendFacts(const Facts* facts);

  Dialect dialect;
  /// The module's `SemanticInterposition` flag: another library may override what is not `dso_local`.
  bool allowsInterposition = false;

private:
  friend class Type;
  Type* intern(TypeKind kind, uint64_t count, bool variant, std::span<Type* const> parts);

  std::unique_ptr<ContextTables> tables_;
  DataLayout layout_ = DataLayout::unknown();
  bool hasLayout_ = false;
  const Facts* facts_ = nullptr;
  std::array<Type*, KeywordTypeCount> keywordTypes_{};
  std::array<Type*, 65> intTypes_{};
  Type* pointerType_ = nullptr;
};

} // namespace miniopt
