#include "prove/pairing.h"

#include "ir/names.h"
#include "printer/excerpt.h"
#include "printer/printer.h"
#include "prove/likeness.h"
#include "support/any_of.h"
#include "support/hash_map.h"
#include "support/text.h"

#include <fmt/core.h>

namespace miniopt::prove {
namespace {

using Kind = Verdict::Kind;

Finding settled(std::string subject, Kind kind, std::string reason) {
  return {.subject = std::move(subject), .verdict = {.kind = kind, .reason = std::move(reason)}};
}

/// No other module can count on finding it here.
bool mayBeDropped(const Global& global) {
  return global.isLocal() ||
         isAnyOf(global.linkage, Linkage::LinkOnce, Linkage::LinkOnceOdr, Linkage::AvailableExternally);
}

std::string describeTypeChange(const Global& original, const Global& changed) {
  return fmt::format("its type was {}, and is now {}", toText(original.valueType()),
                     toText(changed.valueType()));
}

bool haveSamePrefix(const Function& original, const Function& changed) {
  if (!original.prefixData || !changed.prefixData) return !original.prefixData && !changed.prefixData;
  return areAlike(original.prefixData->type(), changed.prefixData->type()) &&
         compareConstants(original.prefixData, changed.prefixData) == Likeness::Refines;
}

std::string describeComdat(const Global& global) {
  return global.comdat ? fmt::format("{} {}", global.comdat->selection, global.comdat->name) : "";
}

bool hasNewMetadata(const Global& original, const Global& changed) {
  return std::ranges::any_of(changed.attachments, [&](const Attachment& attachment) {
    return !isOneOf(attachment.name, "dbg prof") &&
           std::ranges::count(original.attachments, attachment.name, &Attachment::name) == 0;
  });
}

bool isUnnamed(const Global* global) { return global->name().empty(); }

size_t countUnnamed(const Module& module) {
  size_t count = 0;
  module.forEachGlobal([&](const Global* global) { count += isUnnamed(global) ? 1 : 0; });
  return count;
}

/// What the linker or the loader goes by, also for an internal global. Empty if none of it has changed.
std::string_view findChangedPlacement(const Global& original, const Global& changed) {
  if (original.section != changed.section) return "section";
  const auto* alias = original.as<Alias>();
  if (alias && alias->isIFunc != changed.as<Alias>()->isIFunc) return "'ifunc'";
  const auto* variable = original.as<Variable>();
  if (variable && variable->externallyInitialized && !changed.as<Variable>()->externallyInitialized)
    return "'externally_initialized'";
  if (original.otherText != changed.otherText) return "partition, code model or sanitizer mark";
  if (hasNewMetadata(original, changed)) return "metadata";
  const auto* function = original.as<Function>();
  if (function && !haveSamePrefix(*function, *changed.as<Function>())) return "prefix data";
  return {};
}

/// The same, with what other modules go by.
std::string_view findChangedProperty(const Global& original, const Global& changed) {
  const std::string_view placement = findChangedPlacement(original, changed);
  if (!placement.empty() || original.isLocal() || changed.isLocal()) return placement;
  if (describeComdat(original) != describeComdat(changed)) return "comdat";
  if (!original.dsoLocal && changed.dsoLocal && original.visibility.empty()) return "'dso_local'";
  const bool areThreadLocal = !original.threadLocal.empty() && !changed.threadLocal.empty();
  if (areThreadLocal && original.threadLocal != changed.threadLocal) return "thread-local model";
  if (original.linkage != changed.linkage) return "linkage";
  if (original.visibility != changed.visibility || original.dllStorage != changed.dllStorage)
    return "visibility";
  if (original.unnamedAddress != UnnamedAddress::Yes && changed.unnamedAddress == UnnamedAddress::Yes)
    return "'unnamed_addr'";
  const bool isAlignedByType = original.is<Variable>() && changed.alignment == 0;
  const uint64_t alignment = isAlignedByType ? changed.valueType()->alignment() : changed.alignment;
  return alignment < original.alignment ? "alignment" : "";
}

class Matcher {
public:
  Matcher(const Module& original, const Module& changed, const Pairing& pairing)
      : original_(original), changed_(changed), pairing_(pairing) {
    changed.forEachGlobal([&](const Global* global) { byName_.emplace(nameOf(global), global); });
    hasLostNames_ = countUnnamed(changed) > countUnnamed(original);
  }

  std::vector<Finding> run() {
    matchTarget("data layout", original_.dataLayoutText, changed_.dataLayoutText);
    matchTarget("triple", original_.triple, changed_.triple);
    if (original_.assemblyLines != changed_.assemblyLines)
      findings_.push_back(settled("the module", Kind::Undecided, "its 'module asm' has changed"));
    original_.forEachGlobal([&](const Global* global) { match(*global); });
    changed_.forEachGlobal([&](const Global* global) { noteNewDefinition(*global); });
    return std::move(findings_);
  }

private:
  void add(const Global& global, Kind kind, std::string reason) {
    findings_.push_back(settled(nameOf(&global), kind, std::move(reason)));
  }

  /// opt fills in what its input leaves out, which is no reason for doubt.
  void matchTarget(std::string_view what, std::string_view before, std::string_view after) {
    if (before == after) return;
    const Kind kind = before.empty() || after.empty() ? Kind::Note : Kind::Undecided;
    findings_.push_back(
        settled("the module", kind, fmt::format(R"(its {} was "{}", and is now "{}")", what, before, after)));
  }

  void match(const Global& original) {
    const auto* function = original.as<Function>();
    if (original.isDeclaration() || (function && !pairing_.isChosen(*function))) return;
    const Global* changed = lookup(byName_, nameOf(&original));
    if (!changed || changed->isDeclaration()) return noteMissing(original, changed != nullptr);
    if (changed->isLocal() && !mayBeDropped(original) && !pairing_.isStep)
      return add(original, Kind::Wrong, "other modules could use it, and it is now internal");
    if (original.kind() != changed->kind())
      return add(original, Kind::Undecided, "it is now another kind of global");
    if (!areAlike(original.valueType(), changed->valueType())) return noteOtherType(original, *changed);
    matchLinkage(original, *changed);

    if (function) return matchBodies(*function, *changed->as<Function>());
    if (const auto* variable = original.as<Variable>())
      return matchVariables(*variable, *changed->as<Variable>());
    matchContents(original, "target", original.as<Alias>()->target, changed->as<Alias>()->target);
  }

  /// Such as the list of constructors, which an optimizer may shorten by running some.
  static bool isForCompiler(const Global& global) { return global.name().starts_with("llvm."); }

  /// The engines go by names, and would not notice that one now means something else.
  void noteNewDefinition(const Global& changed) {
    if (changed.isDeclaration() || changed.name().empty()) return;
    const Global* original = original_.findGlobal(changed.name());
    if (original && original->isDeclaration())
      add(changed, Kind::Undecided, "it was only declared, and is now defined");
    if (!original && isOneOf(changed.name(), "llvm.global_ctors llvm.global_dtors"))
      add(changed, Kind::Undecided, "it is new, and may run code that the original does not");
  }

  void matchLinkage(const Global& original, const Global& changed) {
    if (original.threadLocal.empty() != changed.threadLocal.empty())
      add(original, Kind::Undecided, "it is thread_local in only one of the two");
    if (const std::string_view property = findChangedProperty(original, changed); !property.empty())
      add(original, Kind::Undecided,
          fmt::format("its {} has changed, which may matter to other modules", property));
  }

  void noteMissing(const Global& original, bool isDeclared) {
    if (isForCompiler(original)) return add(original, Kind::Undecided, "it is gone");
    if (!mayBeDropped(original))
      return add(original, Kind::Wrong, "other modules could use it, and it is no longer defined");
    if (isDeclared && original.isLocal())
      return add(original, Kind::Wrong, "it is still declared, but no longer defined");
    if (original.is<Function>() && !pairing_.isStep)
      add(original, Kind::Note, "it is gone, so its callers decide");
  }

  void noteOtherType(const Global& original, const Global& changed) {
    const std::string change = describeTypeChange(original, changed);
    if (!original.isLocal() && !isForCompiler(original)) return add(original, Kind::Wrong, change);
    add(original, Kind::Unsupported, change + ", so only its users are compared");
  }

  /// An internal global that the original reaches, and that the new version may know by a number. Or null.
  const Global* findStripped(const Function& original, const Function& changed) const {
    if (!hasLostNames_ || std::ranges::none_of(globalsReachedFrom(changed), isUnnamed)) return nullptr;
    for (const Global* global : globalsReachedFrom(original))
      if (global->isLocal() && (isUnnamed(global) || !byName_.contains(nameOf(global)))) return global;
    return nullptr;
  }

  void matchBodies(const Function& original, const Function& changed) {
    if (pairing_.isStep && dumpFunction(original) == dumpFunction(changed)) return;
    if (const Global* stripped = findStripped(original, changed))
      return add(
          original, Kind::Unsupported,
          fmt::format("the internal {} has lost its name, and globals are paired by name", nameOf(stripped)));
    findings_.push_back({nameOf(&original), Question{original, changed, pairing_.originalLabel,
                                                     pairing_.changedLabel, /*mayCountOnModule=*/true}});
  }

  void matchVariables(const Variable& original, const Variable& changed) {
    if (changed.isConstant && !original.isConstant && !original.isLocal())
      return add(original, Kind::Wrong, "other modules could write to it, and it is now constant");
    matchContents(original, "initial value", original.initializer, changed.initializer);
  }

  /// The engines let a function start with anything in a variable, and so would not notice.
  void matchContents(const Global& global, std::string_view what, const Constant* before,
                     const Constant* after) {
    const Likeness likeness = compareConstants(before, after);
    if (likeness == Likeness::Refines) return;
    if (likeness == Likeness::Unknown)
      return add(global, Kind::Undecided, fmt::format("its {} is written differently", what));
    if (global.isLocal() || isForCompiler(global))
      return add(global, Kind::Undecided, fmt::format("its {} has changed, which may not matter", what));
    add(global, Kind::Wrong, fmt::format("its {} has changed", what));
  }

  const Module& original_;
  const Module& changed_;
  const Pairing& pairing_;
  HashMap<std::string, const Global*> byName_;
  bool hasLostNames_ = false;
  std::vector<Finding> findings_;
};

constexpr std::string_view SourcePrefix = "src";
constexpr std::string_view TargetPrefix = "tgt";

} // namespace

std::vector<Finding> pairByName(const Module& original, const Module& changed, const Pairing& pairing) {
  return Matcher(original, changed, pairing).run();
}

std::vector<Finding> pairSourcesWithTargets(const Module& module, const Choice& isChosen) {
  std::vector<Finding> findings;
  for (const Function* source : module.definitions()) {
    if (!source->name().starts_with(SourcePrefix)) continue;
    const std::string name = fmt::format("{}{}", TargetPrefix, source->name().substr(SourcePrefix.size()));
    const Global* global = module.findGlobal(name);
    const Function* target = global ? global->as<Function>() : nullptr;
    if (!isChosen(*source) && !(target && isChosen(*target))) continue;
    if (!target || !target->hasBody())
      findings.push_back(
          settled(nameOf(source), Kind::Unsupported, fmt::format("{} is not defined", spellName('@', name))));
    else if (!areAlike(source->valueType(), target->valueType()))
      findings.push_back(settled(nameOf(source), Kind::Wrong, describeTypeChange(*source, *target)));
    else
      findings.push_back({nameOf(source), Question{*source, *target, nameOf(source), nameOf(target)}});
  }
  return findings;
}

const Global* findSpelled(const Module& module, std::string_view spelled) {
  const Global* found = nullptr;
  module.forEachGlobal([&](const Global* global) {
    if (!found && nameOf(global) == spelled) found = global;
  });
  return found;
}

} // namespace miniopt::prove
