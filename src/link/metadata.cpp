// Equal nodes become one, as in LLVM. That is more than thrift: type-based alias analysis compares nodes by
// address, so each file's "int" must be the same node.
//
// A node is looked up after the nodes that it names. One that is `distinct` or on a cycle is its file's own,
// and so is any that names it. The exception is a C++ type with an `identifier`: by the one-definition rule
// it is the same type in every file.
#include "link/steps.h"
#include "support/hash.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr std::string_view FlagsName = "llvm.module.flags";

/// The parser's stand-in for a node that is used and never defined.
bool isMissing(const MetadataNode* node) { return node->offset == NoOffset; }

/// Calls `visit` on each field that names a numbered or missing node, also inside nodes written in place.
template <class Visit>
void forEachReference(const MetadataNode* node, const Visit& visit) {
  for (MetadataField& field : node->fields) {
    const MetadataNode* named = field.node();
    if (!named) continue;
    if (named->hasInputNumber() || isMissing(named))
      visit(field);
    else
      forEachReference(named, visit);
  }
}

struct ContentsHash {
  size_t operator()(const MetadataNode* node) const {
    Hasher hasher(node->kind.size());
    for (const MetadataField& field : node->fields) {
      const MetadataNode* named = field.node();
      if (named && !named->hasInputNumber())
        hasher.add((*this)(named));
      else
        hasher.addAll(named, field.constant(), field.text());
    }
    return hasher.wideResult() ^ hasher.result();
  }
};

struct SameContents {
  bool operator()(const MetadataNode* first, const MetadataNode* second) const {
    return first->kind == second->kind && std::ranges::equal(first->fields, second->fields, isSameField);
  }
};

/// A type inside a function belongs to that function's own node, which each file has a copy of.
bool isInFunction(const MetadataNode* type) {
  const MetadataNode* scope = type;
  for (unsigned depth = 0; scope && scope->kind == "DICompositeType" && depth < Type::MaxNesting; ++depth)
    scope = scope->field("scope").node();
  return scope && (scope->kind == "DISubprogram" || scope->kind.starts_with("DILexicalBlock"));
}

/// The types that have an `identifier`.
class OneDefinitionTypes {
public:
  explicit OneDefinitionTypes(const Link& link) {
    for (const auto& input : link.inputs)
      for (MetadataNode* node : input->outline.numberedMetadata) {
        if (!hasIdentifier(node)) continue;
        MetadataNode*& chosen = types_[keyOf(node)];
        if (!chosen || (isOnlyDeclared(chosen) && !isOnlyDeclared(node))) chosen = node;
      }
  }

  /// The first definition of this type in any file. Null for any other node.
  MetadataNode* find(const MetadataNode* node) const {
    return hasIdentifier(node) ? lookup(types_, keyOf(node)) : nullptr;
  }

private:
  using Key = std::pair<std::string_view, std::string_view>;

  static Key keyOf(const MetadataNode* type) {
    return {type->field("identifier").text(), type->field("tag").text()};
  }
  static bool hasIdentifier(const MetadataNode* node) {
    if (node->kind != "DICompositeType") return false;
    const std::string_view quoted = node->field("identifier").text();
    return !quoted.empty() && quoted != "\"\"" && !isInFunction(node);
  }
  static bool isOnlyDeclared(const MetadataNode* type) {
    return contains(type->field("flags").text(), "DIFlagFwdDecl");
  }

  HashMap<Key, MetadataNode*> types_;
};

using SharedNodes = HashSet<MetadataNode*, ContentsHash, SameContents>;

/// Finds the node that stands for each of one file's, and makes the file use it.
class FileMerger {
public:
  FileMerger(Input& input, const OneDefinitionTypes& types, SharedNodes& shared)
      : input_(input), nodes_(input.outline.numberedMetadata), entries_(nodes_.size()), shared_(shared) {
    for (MetadataNode* node : nodes_) {
      Entry& entry = entries_[node->index];
      if (MetadataNode* type = types.find(node))
        entry = {.state = State::Given, .merged = type};
      else if (node->distinct)
        entry = {.state = State::Given, .isOwn = true, .merged = node};
    }
  }

  /// Adds the nodes that stay to `kept`.
  void run(std::vector<MetadataNode*>& kept) {
    for (MetadataNode* node : nodes_)
      if (entries_[node->index].state == State::Unseen) mergeFrom(node);
    for (MetadataNode* node : nodes_) {
      const Entry& entry = entries_[node->index];
      if (entry.merged != node) {
        input_.symbols.metadata[Name{.text = {}, .number = node->number}] = entry.merged;
        continue;
      }
      if (entry.state == State::Given) redirectFields(node);
      kept.push_back(node);
    }
    for (NamedMetadata& named : input_.outline.namedMetadata)
      for (const MetadataNode*& node : named.nodes) redirect(node);
    for (const Member& member : input_.members)
      if (Global* global = member.isDefined ? input_.definitionOf(member) : member.made)
        for (Attachment& attachment : global->attachments) redirect(attachment.node);
  }

private:
  enum class State : uint8_t {
    Unseen,
    Given, ///< What stands for it does not depend on its fields.
    Open,  ///< It waits for the nodes that it names.
    Done,
  };
  struct Entry {
    State state = State::Unseen;
    bool isOwn = false;
    MetadataNode* merged = nullptr;
  };

  void redirect(const MetadataNode*& node) {
    if (isMissing(node)) return;
    if (node->hasInputNumber())
      node = entries_[node->index].merged;
    else
      redirectFields(node);
  }

  /// Returns whether one of them is the file's own.
  bool redirectFields(const MetadataNode* node) {
    bool namesOwnNode = false;
    forEachReference(node, [&](MetadataField& field) {
      const MetadataNode* named = field.node();
      namesOwnNode |= isMissing(named) || entries_[named->index].isOwn;
      redirect(named);
      field = MetadataField(named).withKey(field.key());
    });
    return namesOwnNode;
  }

  void open(const MetadataNode* node) {
    entries_[node->index].state = State::Open;
    forEachReference(node, [&](const MetadataField& field) {
      if (isMissing(field.node())) return;
      MetadataNode* named = nodes_[field.node()->index];
      Entry& entry = entries_[named->index];
      if (entry.state == State::Unseen) stack_.push_back(named);
      const bool closesCycle = entry.state == State::Open;
      if (closesCycle) entry = {.state = State::Open, .isOwn = true, .merged = named};
    });
  }

  void close(MetadataNode* node) {
    Entry& entry = entries_[node->index];
    entry.state = State::Done;
    entry.isOwn |= redirectFields(node);
    entry.merged = entry.isOwn ? node : *shared_.insert(node).first;
  }

  void mergeFrom(MetadataNode* root) {
    for (stack_.push_back(root); !stack_.empty();) {
      MetadataNode* node = stack_.back();
      const State state = entries_[node->index].state;
      if (state == State::Unseen) {
        open(node);
        continue;
      }
      stack_.pop_back();
      if (state == State::Open) close(node);
    }
  }

  Input& input_;
  const std::vector<MetadataNode*>& nodes_;
  std::vector<Entry> entries_;
  SharedNodes& shared_;
  std::vector<MetadataNode*> stack_;
};

/// Lists of one name are joined, each node once.
void mergeNamedMetadata(Link& link) {
  std::vector<NamedMetadata>& merged = link.module.namedMetadata;
  HashMap<std::string_view, size_t> indexOf;
  HashSet<std::pair<size_t, const MetadataNode*>> listed;
  std::vector<const NamedMetadata*> flags;
  for (const auto& input : link.inputs)
    for (const NamedMetadata& named : input->outline.namedMetadata) {
      const size_t index = indexOf.try_emplace(named.name, merged.size()).first->second;
      if (index == merged.size()) merged.push_back({named.name, {}});
      if (named.name == FlagsName) flags.push_back(&named);
      for (const MetadataNode* node : named.nodes)
        if (listed.emplace(index, node).second) merged[index].nodes.push_back(node);
    }
  if (!flags.empty()) merged[indexOf.at(FlagsName)].nodes = mergeModuleFlags(link, flags);
}

} // namespace

bool isSameField(const MetadataField& first, const MetadataField& second) {
  if (first.kind() != second.kind() || first.key() != second.key()) return false;
  const MetadataNode* node = first.node();
  if (!node) return first.constant() == second.constant() && first.text() == second.text();
  const bool areWrittenInPlace = !node->hasInputNumber() && !second.node()->hasInputNumber();
  return node == second.node() || (areWrittenInPlace && SameContents()(node, second.node()));
}

void mergeMetadata(Link& link) {
  const OneDefinitionTypes types(link);
  SharedNodes shared;
  std::vector<MetadataNode*>& kept = link.module.numberedMetadata;
  for (const auto& input : link.inputs) FileMerger(*input, types, shared).run(kept);
  for (uint32_t index = 0; index < kept.size(); ++index) kept[index]->number = kept[index]->index = index;
  mergeNamedMetadata(link);
}

} // namespace miniopt
