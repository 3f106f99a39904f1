// Answers whether something that no operand shows may reach a global. It gathers the words of all text that
// could name a symbol; a global counts as named if each word of its name is among them.
#include "analysis/uses_by_name.h"

#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

// These string attributes only say how a function is compiled or called. They name no symbol and export none.
constexpr std::string_view HarmlessAttributes =
    "target-cpu target-features tune-cpu target-abi min-legal-vector-width prefer-vector-width "
    "use-soft-float "
    "frame-pointer no-frame-pointer-elim no-frame-pointer-elim-non-leaf stack-protector-buffer-size "
    "stack-probe-size no-stack-arg-probe stackrealign split-stack warn-stack-size disable-tail-calls "
    "no-jump-tables no-inline-line-tables null-pointer-is-valid no-builtins zero-call-used-regs "
    "no-trapping-math no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math unsafe-fp-math "
    "approx-func-fp-math less-precise-fpmad correctly-rounded-divide-sqrt-fp-math denormal-fp-math "
    "denormal-fp-math-f32 reciprocal-estimates sign-return-address sign-return-address-key "
    "branch-target-enforcement guarded-control-stack ptrauth-returns ptrauth-calls ptrauth-auth-traps "
    "ptrauth-indirect-gotos alloc-family dontcall-error dontcall-warn coroutine.presplit thunk "
    "use-sample-profile sample-profile-suffix-elision-policy";

// The value of each of these may name a symbol, but none exports the function that has it.
constexpr std::string_view NamingAttributes =
    "probe-stack alloc-variant-zeroed instrument-function-entry-inlined instrument-function-exit-inlined";

// Unlike the conventions of kernels and interrupt handlers, these are for calls by the program itself.
constexpr std::string_view OrdinaryConventions =
    "fastcc coldcc tailcc ghccc swiftcc swifttailcc cxx_fast_tlscc preserve_mostcc preserve_allcc "
    "preserve_nonecc win64cc x86_64_sysvcc x86_stdcallcc x86_fastcallcc x86_thiscallcc x86_vectorcallcc "
    "x86_regcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc aarch64_vector_pcs aarch64_sve_vector_pcs "
    "riscv_vector_cc ptx_device spir_func";

// Where clang puts the constructors of C++ globals, which `llvm.global_ctors` lists.
constexpr std::string_view HarmlessSections = ".text.startup __TEXT,__StaticInit,regular,pure_instructions";

// Their strings describe the compiler, types or profiles.
constexpr std::string_view HarmlessMetadata = "llvm.ident llvm.commandline llvm.errno.tbaa type prof";

bool isHarmless(const Attribute& attribute) {
  return attribute.kind != Attr::String || isOneOf(attribute.key, HarmlessAttributes) ||
         attribute.key.starts_with("no-builtin-");
}

AttributeSet attributesOf(const Global* global) {
  if (const auto* function = global->as<Function>()) return function->attributes();
  const auto* variable = global->as<Variable>();
  return variable ? variable->attributes : AttributeSet();
}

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
  if (stem == "minimum") return "fminimum";
  if (stem == "maximum") return "fmaximum";
  if (stem == "minimumnum") return "fminimum_num";
  if (stem == "maximumnum") return "fmaximum_num";
  return stem;
}

/// The lists of metadata fields that are yet to be read. Each node is listed once.
class MetadataWorklist {
public:
  void add(const MetadataNode* node) {
    // Only tuples: debug information must not change the code.
    if (!node->kind.empty()) return;
    const bool isNew = seen_.insert(node).second;
    if (isNew) pending_.push_back(node->fields);
  }

  void add(const NamedMetadata& named) {
    // Of a flag, `!{how to merge, name, value}`, only the value.
    constexpr size_t FieldsOfFlag = 3;
    for (const MetadataNode* node : named.nodes) {
      if (named.name == "llvm.module.flags" && node->fields.size() == FieldsOfFlag)
        pending_.push_back(node->fields.last(1));
      else
        add(node);
    }
  }

  bool empty() const { return pending_.empty(); }

  std::span<const MetadataField> take() {
    const std::span<const MetadataField> fields = pending_.back();
    pending_.pop_back();
    return fields;
  }

private:
  std::vector<std::span<const MetadataField>> pending_;
  HashSet<const MetadataNode*> seen_;
};

/// An instruction's metadata may be dropped at any time, so nothing can count on what it names.
MetadataWorklist lastingMetadataOf(const Module& module) {
  MetadataWorklist worklist;
  for (const NamedMetadata& named : module.namedMetadata)
    if (!isOneOf(named.name, HarmlessMetadata)) worklist.add(named);
  module.forEachGlobal([&](const Global* global) {
    for (const Attachment& attachment : global->attachments)
      if (!isOneOf(attachment.name, HarmlessMetadata)) worklist.add(attachment.node);
  });
  return worklist;
}

} // namespace

// The back end joins `sin` and `cos` of one number into `sincos`, and may turn `pow` into `cbrt`.
UsesByName::UsesByName(const Module& module) : mathFunctions_{"fmod", "sincos", "cbrt"} {
  for (const std::string_view line : module.assemblyLines) addText(line);
  addMetadata(module);
  module.forEachGlobal([&](const Global* global) { addAttributes(attributesOf(global)); });
  for (const Function* function : module.functions()) {
    const auto isFloat = [](const Type* type) { return type->scalar()->isFloat(); };
    if (function->isIntrinsic() && std::ranges::any_of(function->valueType()->spelledParts(), isFloat))
      mathFunctions_.insert(mathFunctionFor(function->name()));
    for (const AttributeSet attributes : function->callAttributes()) addAttributes(attributes);
  }
  if (const Global* relocation = module.findGlobal("llvm.reloc.none"))
    for (const Function* function : module.functions()) addRelocations(*function, relocation);
}

/// The intrinsic makes the object file refer to the symbol that its argument spells.
void UsesByName::addRelocations(const Function& function, const Global* intrinsic) {
  for (const auto& [global, use] : function.globalOperands()) {
    if (global != intrinsic) continue;
    for (const Value* operand : use->user()->operands())
      if (const CompoundKey* symbol = keyOf(operand, ValueKind::Metadata)) addText(symbol->text);
  }
}

void UsesByName::addBody(const Function& function) {
  forEachInstruction(function, [&](const Instruction* call) {
    if (!call->isCall()) return;
    if (const CompoundKey* assembly = keyOf(call->callee(), ValueKind::InlineAsm)) addText(assembly->text);
  });
}

void UsesByName::addAttributes(AttributeSet attributes) {
  const auto [entry, isNew] = hasUnknownAttribute_.try_emplace(attributes.identity(), false);
  if (!isNew) return;
  for (const Attribute& attribute : attributes.items()) {
    if (isHarmless(attribute)) continue;
    entry->second |= !isOneOf(attribute.key, NamingAttributes);
    addText(attribute.text);
  }
}

void UsesByName::addMetadata(const Module& module) {
  MetadataWorklist worklist = lastingMetadataOf(module);
  while (!worklist.empty()) {
    for (const MetadataField& field : worklist.take()) {
      addText(field.text());
      if (field.node()) worklist.add(field.node());
      if (field.constant())
        forEachGlobalIn(field.constant(), [&](const Global* global) { inMetadata_.insert(global); });
    }
  }
}

void UsesByName::addText(std::string_view text) {
  forEachWord(text, [&](std::string_view word, size_t start) {
    words_.insert(word);
    // In `\09call`, the two digits belong to the escape.
    constexpr size_t EscapeDigits = 2;
    const bool followsBackslash = text.substr(0, start).ends_with('\\');
    if (followsBackslash && word.size() > EscapeDigits) word.remove_prefix(EscapeDigits);
    words_.insert(word);
    // The prefix of a private symbol.
    if (word.starts_with('L')) words_.insert(word.substr(1));
  });
}

bool UsesByName::isNamed(const Global* global) const {
  if (words_.empty() || global->name().empty()) return false;
  bool hasEveryWord = true;
  forEachWord(global->name(), [&](std::string_view word, size_t) { hasEveryWord &= words_.contains(word); });
  return hasEveryWord;
}

bool UsesByName::mayBeReached(const Global* global) const {
  if (isNamed(global) || inMetadata_.contains(global)) return true;
  if (global->isDeclaration()) return false;
  return hasUnknownMark(global) || (!global->is<Variable>() && mayBeCalledByBackEnd(global));
}

/// A section may be a table that the linker gathers, and an attribute may choose one, or export the global.
bool UsesByName::hasUnknownMark(const Global* global) const {
  if (!global->section.empty() && !isOneOf(global->section, HarmlessSections)) return true;
  if (hasUnknownAttribute_.at(attributesOf(global).identity())) return true;
  const auto* function = global->as<Function>();
  const std::string_view convention = function ? function->signature().callingConvention : "";
  return !convention.empty() && !isOneOf(convention, OrdinaryConventions);
}

bool UsesByName::mayBeCalledByBackEnd(const Global* global) const {
  const std::string_view name = global->name();
  if (isOneOf(name, "memcpy memmove memset"))
    return global->is<Alias>() || identifyBuiltin(name, global->valueType()) != Builtin::None;
  // A fill with zeros may become the first, and the intrinsics of the float environment become the others.
  if (isOneOf(name, "bzero fegetenv fesetenv fegetmode fesetmode")) return true;
  // As in `sin`, `sinf`, `sinl` and `sinf128`.
  for (const std::string_view typeSuffix : {"", "f", "l", "f128"}) {
    if (!name.ends_with(typeSuffix)) continue;
    const std::string_view stem = name.substr(0, name.size() - typeSuffix.size());
    if (mathFunctions_.contains(stem)) return true;
  }
  return false;
}

} // namespace miniopt
