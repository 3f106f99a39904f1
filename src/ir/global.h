#pragma once

#include "ir/constant.h"
#include "ir/metadata.h"

#include <vector>

namespace miniopt {

enum class Linkage : uint8_t {
  External,
  Private,
  Internal,
  AvailableExternally,
  LinkOnce,
  LinkOnceOdr,
  Weak,
  WeakOdr,
  Common,
  Appending,
  ExternWeak,
};
inline constexpr std::string_view LinkageNames[] = {
    "external", "private", "internal",  "available_externally", "linkonce", "linkonce_odr", "weak",
    "weak_odr", "common",  "appending", "extern_weak"};

enum class UnnamedAddress : uint8_t { No, Local, Yes };

struct Comdat {
  std::string_view name;
  std::string_view selection; ///< "any", "largest", ...; empty until the definition is read.
  SourceOffset offset = NoOffset;
};

/// The keywords around a global. Those that no pass needs are kept as text.
struct GlobalProperties {
  Linkage linkage = Linkage::External;
  UnnamedAddress unnamedAddress = UnnamedAddress::No;
  bool dsoLocal = false;
  std::string_view visibility;  ///< "hidden" or "protected".
  std::string_view dllStorage;  ///< "dllimport" or "dllexport".
  std::string_view threadLocal; ///< "thread_local", with its model.
  std::string_view section;
  std::string_view otherText; ///< `partition`, `code_model` and sanitizer marks, with their separators.
  Comdat* comdat = nullptr;
  uint64_t alignment = 0;
};

/// A variable, alias or function. As a value it is the address.
class Global : public Constant, public GlobalProperties {
public:
  static bool includes(ValueKind kind) { return kind >= ValueKind::Variable; }

  /// Empty for one that is numbered, like `@0`.
  std::string_view name() const { return name_; }
  Type* valueType() const { return valueType_->bare(); }
  Type* spelledValueType() const { return valueType_; }
  void setValueType(Type* valueType, unsigned addressSpace);
  bool isErased() const { return erased_; }

  bool isDeclaration() const;
  /// Invisible outside the module.
  bool isLocal() const { return linkage == Linkage::Private || linkage == Linkage::Internal; }
  /// Otherwise, in a shared library, the name may lead to the program's own definition.
  bool bindsHere() const { return isLocal() || dsoLocal || !visibility.empty(); }
  /// The linker, or the loader, may pick another definition that behaves differently.
  bool isReplaceable() const;
  /// What runs, or is read, is this very definition, and not an equivalent one from elsewhere.
  bool hasExactBody() const;

  uint32_t number = 0; ///< In the input, if it has no name.
  SourceOffset offset = NoOffset;
  std::vector<Attachment> attachments;

protected:
  Global(ValueKind kind, std::string_view name, Type* valueType, unsigned addressSpace);

private:
  friend class Module;
  std::string_view name_;
  Type* valueType_ = nullptr;
  bool erased_ = false;
};

class Variable final : public Global {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Variable; }
  Variable(std::string_view name, Type* valueType, unsigned addressSpace = 0)
      : Global(ValueKind::Variable, name, valueType, addressSpace) {}

  /// The initializer, if the program is certain to start with it.
  Constant* definiteInitializer() const {
    return isReplaceable() || externallyInitialized || linkage == Linkage::Appending ? nullptr : initializer;
  }

  Constant* initializer = nullptr;
  bool isConstant = false;
  bool externallyInitialized = false;
  AttributeSet attributes;
};

/// An `alias`, or an `ifunc` whose target is its resolver.
class Alias final : public Global {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Alias; }
  Alias(std::string_view name, Type* valueType, unsigned addressSpace = 0)
      : Global(ValueKind::Alias, name, valueType, addressSpace) {}

  Constant* target = nullptr;
  bool isIFunc = false;
};

template <class Visit>
void forEachGlobalIn(Constant* constant, const Visit& visit) {
  if (auto* global = constant->as<Global>()) return visit(global);
  for (Constant* part : constant->parts())
    if (part->mayHoldGlobal()) forEachGlobalIn(part, visit);
}

} // namespace miniopt
