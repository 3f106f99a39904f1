// Which of the globals with one name stands for them all: the strongest, and of equals the first.
#include "ir/names.h"
#include "link/steps.h"

#include <algorithm>

namespace miniopt {
namespace {

enum class Strength : uint8_t {
  Declaration,
  AvailableExternally,
  InLostComdat,
  LinkOnce,
  Weak,
  Common,
  Strong,
};

Strength strengthOf(const Member& member) {
  if (!member.offersDefinition()) return Strength::Declaration;
  if (member.lostComdat) return Strength::InLostComdat;
  switch (member.global->linkage) {
  case Linkage::AvailableExternally: return Strength::AvailableExternally;
  case Linkage::LinkOnce:
  case Linkage::LinkOnceOdr: return Strength::LinkOnce;
  case Linkage::Weak:
  case Linkage::WeakOdr: return Strength::Weak;
  case Linkage::Common: return Strength::Common;
  default: return Strength::Strong;
  }
}

/// The best member so far.
struct Symbol {
  Input* input = nullptr;
  Member* member = nullptr;

  Type* valueType() const { return input->types.copy(member->global->spelledValueType()); }
};

/// Empty if the two arrays can be joined.
std::string_view obstacleToAppending(const Symbol& earlier, const Symbol& later) {
  if (!earlier.member->isAppending() || !later.member->isAppending()) return "linkage";
  const auto* first = earlier.member->global->as<Variable>();
  const auto* second = later.member->global->as<Variable>();
  if (earlier.valueType()->element() != later.valueType()->element()) return "element type";
  if (first->isConstant != second->isConstant) return "choice of 'global' or 'constant'";
  if (first->alignment != second->alignment) return "alignment";
  if (first->visibility != second->visibility) return "visibility";
  if (first->unnamedAddress != second->unnamedAddress) return "choice of 'unnamed_addr'";
  if (first->section != second->section) return "section";
  if (first->type()->addressSpace() != second->type()->addressSpace()) return "address space";
  return {};
}

/// Each file's code finds a thread's variable in another way than a shared one. Throws a Diagnostic.
void checkThreadLocal(const Global* first, const Global* second) {
  if (first->threadLocal.empty() == second->threadLocal.empty()) return;
  const auto [own, shared] = first->threadLocal.empty() ? std::pair(second, first) : std::pair(first, second);
  throw errorAt(shared->offset, "'{}' is 'thread_local' in another file, but not here", nameOf(shared))
      .note(own->offset, "the other one is here");
}

/// Whether the later one replaces the earlier. Throws a Diagnostic.
bool replaces(const Symbol& earlier, const Symbol& later) {
  const Strength earlierStrength = strengthOf(*earlier.member);
  const Strength laterStrength = strengthOf(*later.member);
  const Global* first = earlier.member->global;
  const Global* second = later.member->global;
  checkThreadLocal(first, second);

  const bool areDefined = std::min(earlierStrength, laterStrength) != Strength::Declaration;
  if (areDefined && (earlier.member->isAppending() || later.member->isAppending())) {
    const std::string_view obstacle = obstacleToAppending(earlier, later);
    if (obstacle.empty()) return false;
    throw errorAt(second->offset, "cannot append to '{}', which has another {} in another file",
                  nameOf(second), obstacle)
        .note(first->offset, "the other definition is here");
  }
  if (laterStrength != earlierStrength) return laterStrength > earlierStrength;
  if (laterStrength == Strength::Common)
    return later.valueType()->allocSize() > earlier.valueType()->allocSize();
  // Either would do, and llvm-link takes the later.
  if (laterStrength == Strength::AvailableExternally) return true;
  if (laterStrength != Strength::Strong) return false;
  throw errorAt(second->offset, "'{}' is defined in two files", nameOf(second))
      .note(first->offset, "the first definition is here")
      .hint("only declare it in one of them, or make it 'internal' if each file is to have its own");
}

uint64_t alignmentOf(const Global* variable) {
  return variable->alignment != 0 ? variable->alignment : variable->valueType()->alignment();
}

/// What any file says about how a symbol is used holds for the one that stays.
void mergeProperties(Member& winner, const Member& loser) {
  Global* kept = winner.global;
  const Global* dropped = loser.global;
  const bool isNarrower = dropped->visibility == "hidden" || kept->visibility.empty();
  // What a DLL exports or imports cannot be hidden.
  if (isNarrower && kept->dllStorage.empty()) kept->visibility = dropped->visibility;
  kept->unnamedAddress = std::min(kept->unnamedAddress, dropped->unnamedAddress);
  if (!winner.isDefined && !dropped->dsoLocal) kept->dsoLocal = false;

  auto* variable = kept->as<Variable>();
  const auto* other = dropped->as<Variable>();
  if (!variable || !other) return;
  if (!winner.isDefined && !other->isConstant) variable->isConstant = false;
  const bool areCommon = kept->linkage == Linkage::Common && dropped->linkage == Linkage::Common;
  if (areCommon && alignmentOf(dropped) > alignmentOf(kept)) kept->alignment = alignmentOf(dropped);
}

/// A definition that went with its comdat may have been one that must be emitted, such as an explicit
/// instantiation of a template. The one in its place then may not be dropped when it is unused.
void inheritDutyToStay(const Member& member) {
  if (!member.isDefined || member.offersDefinition() || member.chosen->lostComdat) return;
  if (member.global->linkage == Linkage::AvailableExternally) return;
  Linkage& linkage = member.chosen->global->linkage;
  if (linkage == Linkage::LinkOnce) linkage = Linkage::Weak;
  if (linkage == Linkage::LinkOnceOdr) linkage = Linkage::WeakOdr;
}

class Chooser {
public:
  explicit Chooser(Link& link) : link_(link) {}

  void run() {
    std::vector<std::pair<Member*, const Symbol*>> shared;
    for (const auto& input : link_.inputs)
      for (Member& member : input->members) {
        const Symbol candidate{input.get(), &member};
        member.chosen = &member;
        if (member.global->isLocal() || member.global->name().empty()) {
          member.wasEverChosen = true;
          continue;
        }
        Symbol& symbol = symbolFor(candidate);
        consider(symbol, candidate);
        shared.emplace_back(&member, &symbol);
      }
    for (const auto& [member, symbol] : shared) {
      member->chosen = symbol->member;
      inheritDutyToStay(*member);
      warnIfCallsReachData(*member);
    }

    for (const auto& input : link_.inputs)
      for (const Member& member : input->members)
        if (member.isChosen() && member.offersDefinition()) keepAliasees(member);
  }

private:
  /// An intrinsic cannot be cast, so each of its forms, as versions of LLVM have them, is a symbol of its
  /// own.
  Symbol& symbolFor(const Symbol& candidate) {
    const Global* global = candidate.member->global;
    const Type* form = nullptr;
    if (const auto* function = global->as<Function>(); function && function->isIntrinsic())
      form = link_.module.dialect().typedPointers ? candidate.valueType() : candidate.valueType()->bare();
    Symbol*& symbol = symbolsByName_[std::pair(global->name(), form)];
    if (!symbol) symbol = &symbols_.emplace_back();
    return *symbol;
  }

  void consider(Symbol& symbol, const Symbol& candidate) {
    try {
      if (symbol.member && !replaces(symbol, candidate))
        return mergeProperties(*symbol.member, *candidate.member);
    } catch (const Diagnostic& error) {
      return link_.diagnostics.add(error);
    }
    if (symbol.member) mergeProperties(*candidate.member, *symbol.member);
    symbol = candidate;
    candidate.member->wasEverChosen = true;
  }

  void warnIfCallsReachData(const Member& member) {
    const Global* chosen = member.chosen->global;
    if (!member.global->is<Function>() || !chosen->is<Variable>() || !member.chosen->isDefined) return;
    link_.diagnostics.warn(errorAt(member.global->offset,
                                   "'{}' is a function here, but a variable in another file", nameOf(chosen))
                               .note(chosen->offset, "a call would jump into this variable"));
  }

  /// An alias names its own file's definition, as it would in an object file, even if another one is chosen.
  static void keepAliasees(const Member& alias) {
    for (Member* aliasee = alias.aliasee; aliasee && aliasee->isDefined; aliasee = aliasee->aliasee) {
      const bool stays = aliasee->isChosen() && aliasee->offersDefinition();
      if (stays || aliasee->needsCopy) return;
      aliasee->needsCopy = aliasee->isSpare = true;
    }
  }

  Link& link_;
  std::deque<Symbol> symbols_;
  HashMap<std::pair<std::string_view, const Type*>, Symbol*> symbolsByName_;
};

} // namespace

void chooseDefinitions(Link& link) { Chooser(link).run(); }

} // namespace miniopt
