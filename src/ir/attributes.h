#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace miniopt {

class Context;
class Type;

// name, spelling, where it may stand, its argument, the first LLVM version that reads it (0: any).
// clang-format off
#define MINIOPT_ATTRIBUTES(X) \
  X(Align,                  "align",                    OnValue | OnPointer, Alignment, 0) \
  X(AlignStack,             "alignstack",               OnFunction | OnValue, Number, 0) \
  X(AllocAlign,             "allocalign",               OnParameter | OnInteger, None, 15) \
  X(AllocKind,              "allockind",                OnFunction, Text, 15) \
  X(AllocPtr,               "allocptr",                 OnParameter | OnPointer, None, 15) \
  X(AllocSize,              "allocsize",                OnFunction, Text, 0) \
  X(AlwaysInline,           "alwaysinline",             OnFunction, None, 0) \
  X(ArgMemOnly,             "argmemonly",               OnFunction, None, 0) \
  X(Builtin,                "builtin",                  OnFunction, None, 0) \
  X(ByRef,                  "byref",                    OnParameter | OnPointer | ForAbi, Type, 12) \
  X(ByVal,                  "byval",                    OnParameter | OnPointer | ForAbi, Type, 0) \
  X(Captures,               "captures",                 OnParameter | OnPointer, Text, 21) \
  X(Cold,                   "cold",                     OnFunction, None, 0) \
  X(Convergent,             "convergent",               OnFunction, None, 0) \
  X(CoroElideSafe,          "coro_elide_safe",          OnFunction, None, 20) \
  X(CoroOnlyDestroy,        "coro_only_destroy_when_complete", OnFunction, None, 18) \
  X(DeadOnReturn,           "dead_on_return",           OnParameter | OnPointer, None, 21) \
  X(DeadOnUnwind,           "dead_on_unwind",           OnParameter | OnPointer, None, 18) \
  X(Dereferenceable,        "dereferenceable",          OnValue | OnPointer, Number, 0) \
  X(DereferenceableOrNull,  "dereferenceable_or_null",  OnValue | OnPointer, Number, 0) \
  X(DisableSanitizer,       "disable_sanitizer_instrumentation", OnFunction, None, 14) \
  X(ElementType,            "elementtype",              OnParameter | OnPointer, Type, 13) \
  X(FnRetThunkExtern,       "fn_ret_thunk_extern",      OnFunction, None, 15) \
  X(Hot,                    "hot",                      OnFunction, None, 12) \
  X(HybridPatchable,        "hybrid_patchable",         OnFunction, None, 19) \
  X(ImmArg,                 "immarg",                   OnParameter, None, 9) \
  X(InaccessibleMemOnly,    "inaccessiblememonly",      OnFunction, None, 0) \
  X(InaccessibleOrArgMem,   "inaccessiblemem_or_argmemonly", OnFunction, None, 0) \
  X(InAlloca,               "inalloca",                 OnParameter | OnPointer | ForAbi, Type, 0) \
  X(Initializes,            "initializes",              OnParameter | OnPointer, Text, 19) \
  X(InlineHint,             "inlinehint",               OnFunction, None, 0) \
  X(InReg,                  "inreg",                    OnValue | ForAbi, None, 0) \
  X(JumpTable,              "jumptable",                OnFunction, None, 0) \
  X(Memory,                 "memory",                   OnFunction, Text, 16) \
  X(MinSize,                "minsize",                  OnFunction, None, 0) \
  X(MustProgress,           "mustprogress",             OnFunction, None, 12) \
  X(Naked,                  "naked",                    OnFunction, None, 0) \
  X(Nest,                   "nest",                     OnParameter | OnPointer | ForAbi, None, 0) \
  X(NoAlias,                "noalias",                  OnValue | OnPointer, None, 0) \
  X(NoBuiltin,              "nobuiltin",                OnFunction, None, 0) \
  X(NoCallback,             "nocallback",               OnFunction, None, 12) \
  X(NoCapture,              "nocapture",                OnParameter | OnPointer, None, 0) \
  X(NoCfCheck,              "nocf_check",               OnFunction, None, 0) \
  X(NoCreateUndefOrPoison,  "nocreateundeforpoison",    OnFunction, None, 22) \
  X(NoDivergenceSource,     "nodivergencesource",       OnFunction, None, 20) \
  X(NoDuplicate,            "noduplicate",              OnFunction, None, 0) \
  X(NoExt,                  "noext",                    OnValue | OnInteger, None, 20) \
  X(NoFpClass,              "nofpclass",                OnValue, Text, 17) \
  X(NoFree,                 "nofree",                   OnFunction | OnParameter, None, 9) \
  X(NoImplicitFloat,        "noimplicitfloat",          OnFunction, None, 0) \
  X(NoInline,               "noinline",                 OnFunction, None, 0) \
  X(NoMerge,                "nomerge",                  OnFunction, None, 11) \
  X(NonLazyBind,            "nonlazybind",              OnFunction, None, 0) \
  X(NonNull,                "nonnull",                  OnValue | OnPointer, None, 0) \
  X(NoProfile,              "noprofile",                OnFunction, None, 12) \
  X(NoRecurse,              "norecurse",                OnFunction, None, 0) \
  X(NoRedZone,              "noredzone",                OnFunction, None, 0) \
  X(NoReturn,               "noreturn",                 OnFunction, None, 0) \
  X(NoSanitizeBounds,       "nosanitize_bounds",        OnFunction, None, 15) \
  X(NoSanitizeCoverage,     "nosanitize_coverage",      OnFunction, None, 13) \
  X(NoSync,                 "nosync",                   OnFunction, None, 9) \
  X(NoUndef,                "noundef",                  OnValue, None, 11) \
  X(NoUnwind,               "nounwind",                 OnFunction, None, 0) \
  X(NullPointerIsValid,     "null_pointer_is_valid",    OnFunction, None, 11) \
  X(OptDebug,               "optdebug",                 OnFunction, None, 18) \
  X(OptForFuzzing,          "optforfuzzing",            OnFunction, None, 0) \
  X(OptNone,                "optnone",                  OnFunction, None, 0) \
  X(OptSize,                "optsize",                  OnFunction, None, 0) \
  X(Preallocated,           "preallocated",             OnFunction | OnParameter | ForAbi, Type, 11) \
  X(PresplitCoroutine,      "presplitcoroutine",        OnFunction, None, 15) \
  X(Range,                  "range",                    OnValue | OnInteger, Text, 19) \
  X(ReadNone,               "readnone",                 OnFunction | OnParameter | OnPointer, None, 0) \
  X(ReadOnly,               "readonly",                 OnFunction | OnParameter | OnPointer, None, 0) \
  X(Returned,               "returned",                 OnParameter, None, 0) \
  X(ReturnsTwice,           "returns_twice",            OnFunction, None, 0) \
  X(SafeStack,              "safestack",                OnFunction, None, 0) \
  X(SanitizeAddress,        "sanitize_address",         OnFunction, None, 0) \
  X(SanitizeAllocToken,     "sanitize_alloc_token",     OnFunction, None, 22) \
  X(SanitizeHwAddress,      "sanitize_hwaddress",       OnFunction, None, 0) \
  X(SanitizeMemory,         "sanitize_memory",          OnFunction, None, 0) \
  X(SanitizeMemTag,         "sanitize_memtag",          OnFunction, None, 9) \
  X(SanitizeNumerical,      "sanitize_numerical_stability", OnFunction, None, 19) \
  X(SanitizeRealtime,       "sanitize_realtime",        OnFunction, None, 20) \
  X(SanitizeBlocking,       "sanitize_realtime_blocking", OnFunction, None, 20) \
  X(SanitizeThread,         "sanitize_thread",          OnFunction, None, 0) \
  X(SanitizeType,           "sanitize_type",            OnFunction, None, 20) \
  X(ShadowCallStack,        "shadowcallstack",          OnFunction, None, 0) \
  X(SignExt,                "signext",                  OnValue | OnInteger | ForAbi, None, 0) \
  X(SkipProfile,            "skipprofile",              OnFunction, None, 16) \
  X(Speculatable,           "speculatable",             OnFunction, None, 0) \
  X(LoadHardening,          "speculative_load_hardening", OnFunction, None, 8) \
  X(StructRet,              "sret",                     OnParameter | OnPointer | ForAbi, Type, 0) \
  X(Ssp,                    "ssp",                      OnFunction, None, 0) \
  X(SspReq,                 "sspreq",                   OnFunction, None, 0) \
  X(SspStrong,              "sspstrong",                OnFunction, None, 0) \
  X(StrictFp,               "strictfp",                 OnFunction, None, 0) \
  X(SwiftAsync,             "swiftasync",               OnParameter | ForAbi, None, 13) \
  X(SwiftError,             "swifterror",               OnParameter | OnPointer | ForAbi, None, 0) \
  X(SwiftSelf,              "swiftself",                OnParameter | ForAbi, None, 0) \
  X(UwTable,                "uwtable",                  OnFunction, OptionalText, 0) \
  X(VScaleRange,            "vscale_range",             OnFunction, Text, 13) \
  X(WillReturn,             "willreturn",               OnFunction, None, 9) \
  X(Writable,               "writable",                 OnParameter | OnPointer, None, 18) \
  X(WriteOnly,              "writeonly",                OnFunction | OnParameter | OnPointer, None, 0) \
  X(ZeroExt,                "zeroext",                  OnValue | OnInteger | ForAbi, None, 0) \
  X(String,                 "",                         OnFunction | OnValue, None, 0)
// clang-format on

enum class Attr : uint8_t {
#define MINIOPT_ENUMERATOR(name, ...) name,
  MINIOPT_ATTRIBUTES(MINIOPT_ENUMERATOR)
#undef MINIOPT_ENUMERATOR
};

struct AttributeInfo {
  enum Usage : uint8_t {
    OnFunction = 1,
    OnParameter = 2,
    OnResult = 4,
    OnValue = OnParameter | OnResult,
    OnPointer = 8, ///< The parameter or result must be a pointer.
    OnInteger = 16,
    ForAbi = 32, ///< Changes how the value is passed, so it is never dropped.
  };
  enum class Argument : uint8_t { None, Alignment, Number, Type, Text, OptionalText };

  std::string_view name;
  Attr kind;
  uint8_t usage;
  Argument argument;
  uint8_t sinceVersion;
};

std::span<const AttributeInfo> attributeTable();
inline const AttributeInfo& info(Attr kind) { return attributeTable()[static_cast<unsigned>(kind)]; }
/// Null for any other word.
const AttributeInfo* findAttribute(std::string_view name);

struct Attribute {
  Attr kind;
  uint64_t number = 0;
  Type* type = nullptr;
  std::string_view text = {}; ///< What stands between the parentheses, or a string attribute's value.
  std::string_view key = {};  ///< Of a string attribute.

  bool operator==(const Attribute&) const = default;
};

/// Which memory a call may read or write. Each field holds `effect::Reads` and `effect::Writes`.
struct MemoryEffects {
  uint8_t arguments = 0;    ///< Reached through its pointer arguments.
  uint8_t inaccessible = 0; ///< Not reachable from this module, such as malloc's bookkeeping.
  uint8_t other = 0;

  static constexpr MemoryEffects unknown() { return {3, 3, 3}; }
  uint8_t any() const { return arguments | inaccessible | other; }
  bool operator==(const MemoryEffects&) const = default;
  void intersect(MemoryEffects limit);
  /// Reads the argument of `memory(...)`. False if it is malformed.
  bool parse(std::string_view text);
};

/// Keys that differ mostly do so in their length.
inline uint64_t bitOfKey(std::string_view key) { return uint64_t{1} << (key.size() % 64); }

struct AttributeStorage {
  std::span<const Attribute> items;
  uint64_t kinds[2] = {};
  uint64_t keyBits = 0; ///< Has `bitOfKey` of each string attribute.
  const AttributeStorage* strings = nullptr;
  MemoryEffects memory = MemoryEffects::unknown();
  bool limitsBuiltins = false;
};

/// The interned attributes of one function, result or parameter, in the order written.
class AttributeSet {
public:
  AttributeSet() = default;
  /// A later attribute replaces an earlier one of its kind.
  AttributeSet(Context& context, std::span<const Attribute> attributes);

  bool operator==(const AttributeSet&) const = default;
  bool empty() const { return !storage_; }
  std::span<const Attribute> items() const {
    return storage_ ? storage_->items : std::span<const Attribute>();
  }
  const AttributeStorage* identity() const { return storage_; }

  bool has(Attr kind) const {
    const auto index = static_cast<unsigned>(kind);
    return storage_ && ((storage_->kinds[index / 64] >> (index % 64)) & 1) != 0;
  }
  const Attribute* find(Attr kind) const;
  const Attribute* find(std::string_view key) const {
    return storage_ && (storage_->keyBits & bitOfKey(key)) != 0 ? search(key) : nullptr;
  }
  /// The same string attributes, in the same order.
  bool hasSameStrings(AttributeSet other) const { return strings() == other.strings(); }
  /// From `memory(...)`, or from `readnone` and its kin.
  MemoryEffects memory() const { return storage_ ? storage_->memory : MemoryEffects::unknown(); }
  /// Holds "no-builtins" or some "no-builtin-NAME".
  bool limitsBuiltins() const { return storage_ && storage_->limitsBuiltins; }

  AttributeSet with(Context& context, const Attribute& attribute) const;
  AttributeSet without(Context& context, std::initializer_list<Attr> kinds) const;

  /// With these effects in place of the old ones, as nearly as the dialect can say them.
  AttributeSet withMemory(Context& context, MemoryEffects effects) const;

private:
  const Attribute* search(std::string_view key) const;
  const AttributeStorage* strings() const { return storage_ ? storage_->strings : nullptr; }

  const AttributeStorage* storage_ = nullptr;
};

struct OperandBundle {
  std::string_view tag;
  unsigned operandCount;

  bool operator==(const OperandBundle&) const = default;
};

/// How a function is declared, or how one call calls it. Interned: to change one, copy it and intern the
/// copy.
struct Signature {
  Type* type;                              ///< The function type, as spelled.
  std::string_view callingConvention = {}; ///< Empty for C's.
  AttributeSet function = {};
  AttributeSet result = {};
  std::span<const AttributeSet> parameters = {}; ///< One for each parameter, or each argument of a call.
  std::span<const OperandBundle> bundles = {};

  const Signature* intern() const;
  /// A signature with no attributes.
  static const Signature* plain(Type* type, size_t argumentCount);
};

} // namespace miniopt
