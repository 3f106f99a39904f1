#include "transforms/ipo/inline_attributes.h"

#include "support/keyword_table.h"
#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

struct Row {
  std::string_view name;
  InlineRule rule;
};

using enum InlineRule;
constexpr Row Rows[] = {
    // What a caller may count on, or how it calls.
    {"allockind", Ignore},
    {"allocsize", Ignore},
    {"argmemonly", Ignore},
    {"builtin", Ignore},
    {"convergent", Ignore},
    {"coro_elide_safe", Ignore},
    {"coro_only_destroy_when_complete", Ignore},
    {"inaccessiblemem_or_argmemonly", Ignore},
    {"inaccessiblememonly", Ignore},
    {"jumptable", Ignore},
    {"memory", Ignore},
    {"nobuiltin", Ignore},
    {"nocallback", Ignore},
    {"nocf_check", Ignore},
    {"nocreateundeforpoison", Ignore},
    {"nodivergencesource", Ignore},
    {"noduplicate", Ignore},
    {"nofree", Ignore},
    {"nomerge", Ignore},
    {"nonlazybind", Ignore},
    {"norecurse", Ignore},
    {"noreturn", Ignore},
    {"nosync", Ignore},
    {"nounwind", Ignore},
    {"preallocated", Ignore},
    {"readnone", Ignore},
    {"readonly", Ignore},
    {"speculatable", Ignore},
    {"willreturn", Ignore},
    {"writeonly", Ignore},
    {"alloc-family", Ignore},
    {"alloc-variant-zeroed", Ignore},
    {"dontcall-error", Ignore},
    {"dontcall-warn", Ignore},
    {"modular-format", Ignore},
    {"vector-function-abi-variant", Ignore},
    {"wasm-export-name", Ignore},
    // Hints, which the inliner weighs by itself.
    {"alwaysinline", Ignore},
    {"cold", Ignore},
    {"hot", Ignore},
    {"inlinehint", Ignore},
    {"minsize", Ignore},
    {"noinline", Ignore},
    {"optdebug", Ignore},
    {"optnone", Ignore},
    {"optsize", Ignore},
    {"skipprofile", Ignore},
    {"nooutline", Ignore},
    {"no-inline-line-tables", Ignore},
    {"tune-cpu", Ignore},
    // The prologue, the epilogue and the unwind tables.
    {"fn_ret_thunk_extern", Ignore},
    {"hybrid_patchable", Ignore},
    {"uwtable", Ignore},
    {"disable-tail-calls", Ignore},
    {"frame-pointer", Ignore},
    {"instrument-function-entry-inlined", Ignore},
    {"instrument-function-exit-inlined", Ignore},
    {"no-frame-pointer-elim", Ignore},
    {"no-frame-pointer-elim-non-leaf", Ignore},
    {"patchable-function", Ignore},
    {"patchable-function-entry", Ignore},
    {"patchable-function-prefix", Ignore},
    {"stack-protector-buffer-size", Ignore},
    {"warn-stack-size", Ignore},
    // These are obstacles of their own.
    {"naked", Ignore},
    {"presplitcoroutine", Ignore},
    {"returns_twice", Ignore},
    {"strictfp", Ignore},
    // Permissions.
    {"mustprogress", And},
    {"approx-func-fp-math", And},
    {"less-precise-fpmad", And},
    {"no-infs-fp-math", And},
    {"no-nans-fp-math", And},
    {"no-signed-zeros-fp-math", And},
    {"no-trapping-math", And},
    {"unsafe-fp-math", And},
    // Restrictions.
    {"noimplicitfloat", Or},
    {"noredzone", Or},
    {"safestack", Or},
    {"speculative_load_hardening", Or},
    {"no-jump-tables", Or},
    {"probe-stack", Or},
    {"stackrealign", Or},
    {"null_pointer_is_valid", EqualElseOr},
    {"null-pointer-is-valid", EqualElseOr},
    {"no-builtins", EqualElseOr},
    // Instrumentation, which would reach code that was to be spared, or miss code that was not.
    {"disable_sanitizer_instrumentation", Equal},
    {"noprofile", Equal},
    {"nosanitize_bounds", Equal},
    {"nosanitize_coverage", Equal},
    {"optforfuzzing", Equal},
    {"sanitize_address", Equal},
    {"sanitize_alloc_token", Equal},
    {"sanitize_hwaddress", Equal},
    {"sanitize_memory", Equal},
    {"sanitize_memtag", Equal},
    {"sanitize_numerical_stability", Equal},
    {"sanitize_realtime", Equal},
    {"sanitize_realtime_blocking", Equal},
    {"sanitize_thread", Equal},
    {"sanitize_type", Equal},
    {"shadowcallstack", Equal},
    // The machine.
    {"alignstack", Equal},
    {"vscale_range", Equal},
    {"denormal-fp-math", Equal},
    {"denormal-fp-math-f32", Equal},
    {"target-cpu", Target},
    {"target-features", Target},
    {"min-legal-vector-width", Maximum},
    {"stack-probe-size", Minimum},
    {"ssp", Protector},
    {"sspreq", Protector},
    {"sspstrong", Protector},
};
constexpr KeywordTable RowsByName(Rows);

/// From the weakest.
constexpr Attr Protectors[] = {Attr::Ssp, Attr::SspStrong, Attr::SspReq};

std::string_view nameOf(const Attribute& attribute) {
  return attribute.kind == Attr::String ? attribute.key : info(attribute.kind).name;
}

InlineRule ruleFor(const Attribute& attribute) { return findInlineRule(nameOf(attribute)).value_or(Equal); }

bool isOn(const Attribute& attribute) { return attribute.text != "false"; }

/// The attribute of the same name in another set, or null.
const Attribute* counterpart(const Attribute& attribute, AttributeSet others) {
  const Attribute* found =
      attribute.kind == Attr::String ? others.find(attribute.key) : others.find(attribute.kind);
  return found && isOn(*found) ? found : nullptr;
}

bool isMissingFrom(const Attribute& attribute, AttributeSet others) {
  const Attribute* twin = counterpart(attribute, others);
  return isOn(attribute) && (!twin || *twin != attribute);
}

uint64_t numberIn(const Attribute& attribute) {
  uint64_t number = 0;
  readDigits(attribute.text, number);
  return number;
}

Attribute strongerProtector(Attribute own, AttributeSet callee) {
  const Attr* ownLevel = std::ranges::find(Protectors, own.kind);
  for (const Attr level : std::span(ownLevel, std::end(Protectors)))
    if (callee.has(level)) own.kind = level;
  return own;
}

/// What becomes of one of the caller's attributes.
std::optional<Attribute> merged(const Attribute& own, AttributeSet callee) {
  const Attribute* twin = counterpart(own, callee);
  switch (ruleFor(own)) {
  case And:
    if (!twin && isOn(own)) return std::nullopt;
    return own;
  case Maximum:
    if (!twin) return std::nullopt;
    return numberIn(*twin) > numberIn(own) ? *twin : own;
  case Minimum: return twin && numberIn(*twin) < numberIn(own) ? *twin : own;
  case Protector: return strongerProtector(own, callee);
  default: return own;
  }
}

bool hasKeywordThatMatters(AttributeSet own, AttributeSet others) {
  return std::ranges::any_of(own.items(), [&](const Attribute& attribute) {
    if (attribute.kind == Attr::String) return false;
    const Attribute* twin = others.find(attribute.kind);
    const bool isShared = twin && *twin == attribute;
    return !isShared && ruleFor(attribute) != Ignore;
  });
}

/// As most functions of one file are.
bool areAlike(AttributeSet caller, AttributeSet callee) {
  if (caller == callee) return true;
  return caller.hasSameStrings(callee) && !hasKeywordThatMatters(caller, callee) &&
         !hasKeywordThatMatters(callee, caller);
}

bool isTakenOn(InlineRule rule) { return isAnyOf(rule, Or, EqualElseOr, Minimum); }

} // namespace

std::optional<InlineRule> findInlineRule(std::string_view name) {
  // There is one "no-builtin-NAME" for each library function, and they share a row.
  const Row* row = RowsByName.find(name.starts_with("no-builtin-") ? "no-builtins" : name);
  return row ? std::optional(row->rule) : std::nullopt;
}

std::string_view findDifferingAttribute(AttributeSet caller, AttributeSet callee) {
  if (areAlike(caller, callee)) return "";
  for (const Attribute& attribute : callee.items()) {
    const InlineRule rule = ruleFor(attribute);
    if (isAnyOf(rule, Equal, EqualElseOr) && isMissingFrom(attribute, caller)) return nameOf(attribute);
  }
  for (const Attribute& attribute : caller.items())
    if (ruleFor(attribute) == Equal && isMissingFrom(attribute, callee)) return nameOf(attribute);
  return "";
}

AttributeSet attributesAfterInlining(Context& context, AttributeSet caller, AttributeSet callee) {
  if (areAlike(caller, callee)) return caller;
  SmallVector<Attribute, 16> kept;
  for (const Attribute& own : caller.items())
    if (const std::optional<Attribute> attribute = merged(own, callee)) kept.push_back(*attribute);
  AttributeSet result = std::ranges::equal(kept, caller.items()) ? caller : AttributeSet(context, kept);
  for (const Attribute& attribute : callee.items())
    if (isTakenOn(ruleFor(attribute)) && isOn(attribute) && !counterpart(attribute, caller))
      result = result.with(context, attribute);
  return result;
}

} // namespace miniopt
