// A module flag is `!{i32 behaviour, !"key", value}`. The behaviour says what to do when two files have the
// key.
#include "link/steps.h"

#include <algorithm>

namespace miniopt {
namespace {

enum class Behaviour : uint8_t { Error = 1, Warning, Require, Override, Append, AppendUnique, Max, Min };

struct Flag {
  /// The first node that had this key, or that gave the value.
  const MetadataNode* origin;
  Behaviour behaviour;
  MetadataField value;
  /// How many files have the key.
  size_t fileCount = 1;

  std::string_view key() const { return origin->fields[1].text(); }
};

/// Newer versions of LLVM merge these more leniently, and read an older file's flag so too.
constexpr std::string_view RelaxedLater =
    "PIC Level,PIE Level,branch-target-enforcement,sign-return-address,sign-return-address-all,"
    "sign-return-address-with-bkey";

/// Of those, the ones that every version from 7 on lets differ.
constexpr std::string_view Levels = "PIC Level,PIE Level";

const Integer* numberIn(const MetadataField& field) {
  return field.constant() ? intValue(field.constant()) : nullptr;
}

/// Nothing for a node that is no flag, which is passed on as it is.
std::optional<Flag> flagIn(const MetadataNode* node) {
  if (node->fields.size() != 3 || node->fields[1].kind() != MetadataField::Kind::String) return std::nullopt;
  const Integer* number = numberIn(node->fields[0]);
  if (!number || number->low64() == 0 || number->low64() > static_cast<uint64_t>(Behaviour::Min))
    return std::nullopt;
  return Flag{node, static_cast<Behaviour>(number->low64()), node->fields[2]};
}

bool takesExtreme(Behaviour behaviour) { return isAnyOf(behaviour, Behaviour::Max, Behaviour::Min); }

Diagnostic conflict(const Flag& earlier, const Flag& later, std::string_view what) {
  return errorAt(later.origin->offset, "the module flag '{}' {} in another file", later.key(), what)
      .note(earlier.origin->offset, "the other one is here");
}

class FlagMerger {
public:
  explicit FlagMerger(Link& link) : module_(link.module), diagnostics_(link.diagnostics) {}

  void add(const MetadataNode* node) {
    const std::optional<Flag> flag = flagIn(node);
    if (!flag || flag->behaviour == Behaviour::Require) {
      if (std::ranges::count(others_, node) == 0) others_.push_back(node);
      return;
    }
    const auto [entry, isFirst] = indexOf_.try_emplace(flag->key(), flags_.size());
    if (isFirst) return flags_.push_back(*flag);
    try {
      ++flags_[entry->second].fileCount;
      merge(flags_[entry->second], *flag);
    } catch (const Diagnostic& error) {
      diagnostics_.add(error);
    }
  }

  std::vector<const MetadataNode*> finish(size_t fileCount) {
    std::vector<const MetadataNode*> nodes;
    for (Flag& flag : flags_) {
      // A file that lacks the flag counts as 0.
      if (flag.behaviour == Behaviour::Min && flag.fileCount < fileCount && numberIn(flag.value))
        flag.value = MetadataField(makeInt(flag.value.constant()->type(), 0));
      nodes.push_back(nodeFor(flag));
    }
    for (const MetadataNode* node : others_) {
      if (const std::optional<Flag> requirement = flagIn(node)) checkRequirement(*requirement);
      nodes.push_back(node);
    }
    return nodes;
  }

private:
  /// Throws a Diagnostic.
  void merge(Flag& merged, const Flag& later) {
    const bool agrees = isSameField(merged.value, later.value);
    if (merged.behaviour == Behaviour::Override || later.behaviour == Behaviour::Override) {
      if (merged.behaviour == later.behaviour && !agrees)
        throw conflict(merged, later, "overrides with another value");
      if (merged.behaviour != Behaviour::Override) merged = later;
      return;
    }
    const bool warns = merged.behaviour == Behaviour::Warning || later.behaviour == Behaviour::Warning;
    if (warns && !agrees) diagnostics_.warn(conflict(merged, later, "has another value"));

    merged.behaviour = commonBehaviour(merged, later);
    if (merged.behaviour == Behaviour::Error && !agrees) {
      if (!isOneOf(later.key(), Levels, ',')) throw conflict(merged, later, "has another value");
      merged.behaviour = Behaviour::Max;
    }
    if (takesExtreme(merged.behaviour)) takeExtreme(merged, later);
    if (isAnyOf(merged.behaviour, Behaviour::Append, Behaviour::AppendUnique)) append(merged, later);
  }

  static Behaviour commonBehaviour(const Flag& merged, const Flag& later) {
    if (merged.behaviour == later.behaviour) return merged.behaviour;
    const auto [stricter, looser] = std::minmax(merged.behaviour, later.behaviour);
    const bool yields = stricter == Behaviour::Warning || isOneOf(later.key(), RelaxedLater, ',');
    if (yields && takesExtreme(looser)) return looser;
    throw conflict(merged, later, "is to be merged in another way");
  }

  static void takeExtreme(Flag& merged, const Flag& later) {
    const Integer* first = numberIn(merged.value);
    const Integer* second = numberIn(later.value);
    if (!first || !second) throw conflict(merged, later, "must be a number here and");
    const bool takesLater = merged.behaviour == Behaviour::Max ? second->asUnsigned() > first->asUnsigned()
                                                               : second->asUnsigned() < first->asUnsigned();
    if (takesLater) merged.value = later.value;
  }

  void append(Flag& merged, const Flag& later) {
    const MetadataNode* first = merged.value.node();
    const MetadataNode* second = later.value.node();
    if (!first || !second || !first->kind.empty() || !second->kind.empty())
      throw conflict(merged, later, "must be a list here and");
    std::vector<MetadataField> fields(first->fields.begin(), first->fields.end());
    for (const MetadataField& field : second->fields) {
      const auto isSame = [&](const MetadataField& other) { return isSameField(field, other); };
      if (merged.behaviour == Behaviour::Append || std::ranges::none_of(fields, isSame))
        fields.push_back(field);
    }
    merged.value = MetadataField(numberedTuple(fields));
  }

  /// Like a node of the input, so that whatever rewrites the constants in those finds it.
  const MetadataNode* numberedTuple(std::span<const MetadataField> fields) {
    MetadataNode* node = module_.createMetadata({}, fields, module_.numberedMetadata.size());
    node->index = node->number;
    module_.numberedMetadata.push_back(node);
    return node;
  }

  const MetadataNode* nodeFor(const Flag& flag) {
    const MetadataField behaviour(makeInt(module_.context().intType(32), static_cast<int>(flag.behaviour)));
    const std::array fields{behaviour, flag.origin->fields[1], flag.value};
    return std::ranges::equal(fields, flag.origin->fields, isSameField) ? flag.origin : numberedTuple(fields);
  }

  /// Its value is `!{!"key", value}`, which that flag must have in the end.
  void checkRequirement(const Flag& requirement) {
    const MetadataNode* wanted = requirement.value.node();
    if (!wanted || wanted->fields.size() != 2) return;
    const auto entry = indexOf_.find(wanted->tag());
    const Flag* flag = entry == indexOf_.end() ? nullptr : &flags_[entry->second];
    if (flag && isSameField(flag->value, wanted->fields[1])) return;
    diagnostics_.add(errorAt(requirement.origin->offset,
                             "the module flag '{}' does not have the value that is required here",
                             wanted->tag())
                         .note(flag ? flag->origin->offset : NoOffset, "it is set here"));
  }

  Module& module_;
  Diagnostics& diagnostics_;
  std::vector<Flag> flags_;
  HashMap<std::string_view, size_t> indexOf_;
  /// Requirements, and nodes that are no flags.
  std::vector<const MetadataNode*> others_;
};

} // namespace

std::vector<const MetadataNode*> mergeModuleFlags(Link& link, std::span<const NamedMetadata* const> lists) {
  FlagMerger merger(link);
  for (const NamedMetadata* list : lists)
    for (const MetadataNode* node : list->nodes) merger.add(node);
  return merger.finish(lists.size());
}

} // namespace miniopt
