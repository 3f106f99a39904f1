// A comdat is a group of globals that stay or go together. Of the groups with one name, one file's stays.
#include "ir/names.h"
#include "link/steps.h"

namespace miniopt {
namespace {

struct Group {
  Input* input;
  const Comdat* comdat;
};

/// Before LLVM 13 it had the second name.
bool keepsAll(std::string_view selection) {
  return selection == "nodeduplicate" || selection == "noduplicates";
}

/// An alias belongs to the comdat of what it names.
const Comdat* comdatOf(Member& member) {
  const Member* base = member.base();
  return base ? base->global->comdat : nullptr;
}

Diagnostic conflict(const Group& earlier, const Group& later, std::string_view reason) {
  return errorAt(later.comdat->offset, "cannot link the comdat '{}': {}", spellName('$', later.comdat->name),
                 reason)
      .note(earlier.comdat->offset, "the other one is here");
}

/// The variable that has the comdat's name, whose size or contents decide. Null if there is none.
Member* leaderOf(const Group& group) {
  const Global* named = group.input->outline.findGlobal(group.comdat->name);
  Member* leader = named ? group.input->memberFor(named).base() : nullptr;
  return leader && leader->isDefined && leader->global->is<Variable>() ? leader : nullptr;
}

uint64_t sizeOf(const Group& group, const Member* leader) {
  return group.input->types.copy(leader->global->valueType())->allocSize();
}

/// Whether the later group replaces the earlier. Throws a Diagnostic.
bool replaces(Link& link, const Group& earlier, const Group& later) {
  std::string_view& selection = link.selections[later.comdat->name];
  const std::string_view other = later.comdat->selection;
  if (keepsAll(selection) && keepsAll(other)) return false;
  if (selection != other) {
    if (!isOneOf(selection, "any largest") || !isOneOf(other, "any largest"))
      throw conflict(earlier, later,
                     fmt::format("it is '{}' here, and '{}' in another file", other, selection));
    selection = "largest";
  }
  if (selection == "any") return false;

  Member* earlierLeader = leaderOf(earlier);
  Member* laterLeader = leaderOf(later);
  if (!earlierLeader || !laterLeader)
    throw conflict(earlier, later, fmt::format("'{}' needs a variable of that name in each file", selection));
  const uint64_t earlierSize = sizeOf(earlier, earlierLeader);
  const uint64_t laterSize = sizeOf(later, laterLeader);
  if (selection == "largest") return laterSize > earlierSize;
  if (laterSize != earlierSize)
    throw conflict(earlier, later,
                   fmt::format("it is '{}', but has {} here and {} in another file", selection,
                               countOf(laterSize, "byte"), earlierSize));
  if (selection == "exactmatch") {
    earlierLeader->needsContents = laterLeader->needsContents = true;
    link.exactMatches.emplace_back(earlierLeader, laterLeader);
  }
  return false;
}

/// A comdat without members is left out, so that it cannot beat one that has some.
std::vector<const Comdat*> usedComdatsOf(const Input& input) {
  std::vector<const Comdat*> used;
  HashSet<const Comdat*> seen;
  for (const Member& member : input.members)
    if (const Comdat* comdat = member.global->comdat; comdat && seen.insert(comdat).second)
      used.push_back(comdat);
  return used;
}

} // namespace

void chooseComdats(Link& link) {
  HashMap<std::string_view, Group> chosen;
  for (const auto& input : link.inputs)
    for (const Comdat* comdat : usedComdatsOf(*input)) {
      const Group group{input.get(), comdat};
      const auto [entry, isFirst] = chosen.try_emplace(comdat->name, group);
      try {
        if (isFirst)
          link.selections[comdat->name] = comdat->selection;
        else if (replaces(link, entry->second, group))
          entry->second = group;
      } catch (const Diagnostic& error) {
        link.diagnostics.add(error);
      }
    }

  for (const auto& input : link.inputs)
    for (Member& member : input->members) {
      const Comdat* comdat = comdatOf(member);
      if (!comdat) continue;
      if (!keepsAll(comdat->selection))
        member.lostComdat = chosen.at(comdat->name).comdat != comdat;
      else if (member.global->is<Variable>())
        member.needsCopy = true; // The rest of its group may count on its bytes being there.
    }
}

void checkExactMatches(Link& link) {
  for (const auto& [earlier, later] : link.exactMatches) {
    if (earlier->contents == later->contents) continue;
    link.diagnostics.add(errorAt(later->global->offset,
                                 "'{}' leads an 'exactmatch' comdat, but has other contents in another file",
                                 nameOf(later->global))
                             .note(earlier->global->offset, "the other definition is here"));
  }
}

} // namespace miniopt
