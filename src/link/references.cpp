// What can be decided only by looking at what the bodies and initializers use.
#include "analysis/global_uses.h"
#include "ir/constant_rewriter.h"
#include "ir/names.h"
#include "link/steps.h"
#include "support/parallel.h"

namespace miniopt {
namespace {

using Globals = HashSet<const Global*>;

/// Those among `sought` that the global's definition mentions.
std::vector<Global*> findMentions(Global* user, const Globals& sought) {
  std::vector<Global*> found;
  const auto search = [&](Value* value) {
    if (!value || !value->mayHoldGlobal()) return;
    forEachGlobalIn(value->as<Constant>(), [&](Global* global) {
      if (sought.contains(global)) found.push_back(global);
    });
  };
  forEachHeldConstant(user, search);
  if (const auto* function = user->as<Function>())
    forEachInstruction(*function, [&](const Instruction* instruction) {
      for (Value* operand : instruction->operands()) search(operand);
      instruction->records().forEach([&](const DebugRecord& record) {
        for (Value* value : record.values) search(value);
        search(record.address);
      });
    });
  return found;
}

bool isWeakReference(const Member& member) { return member.global->linkage == Linkage::ExternWeak; }

/// Those among `weak` that the file declares plainly, and uses, are weak no longer.
void requireWhatIsUsed(const Input& input, const Globals& weak) {
  Globals plain;
  for (const Member& member : input.members)
    if (!isWeakReference(member) && weak.contains(member.chosen->made)) plain.insert(member.chosen->made);
  if (plain.empty()) return;
  for (const Member& member : input.members)
    if (Global* user = input.definitionOf(member); user && !user->isErased())
      for (Global* required : findMentions(user, plain)) required->linkage = Linkage::External;
}

} // namespace

void eraseUnusedSpares(Link& link) {
  Globals unused;
  for (const auto& input : link.inputs)
    for (const Member& member : input->members)
      if (member.isSpare) unused.insert(input->definitionOf(member));
  if (unused.empty()) return;

  std::vector<Global*> users;
  link.module.forEachGlobal([&](Global* global) {
    if (!unused.contains(global)) users.push_back(global);
  });
  while (!users.empty()) {
    std::vector<std::vector<Global*>> mentions(users.size());
    parallelFor(users.size(), link.options.threads,
                [&](size_t index, unsigned) { mentions[index] = findMentions(users[index], unused); });
    users.clear();
    for (const std::vector<Global*>& mentioned : mentions)
      for (Global* spare : mentioned)
        if (unused.erase(spare) != 0) users.push_back(spare);
  }
  link.module.eraseGlobalsIf([&](const Global* global) { return unused.contains(global); });
}

// As in the system's linker, one plain reference makes the symbol required, and a declaration that nothing
// uses is no reference.
void settleWeakReferences(Link& link) {
  Globals weak;
  for (const auto& input : link.inputs)
    for (const Member& member : input->members)
      if (isWeakReference(member) && !member.chosen->offersDefinition()) {
        member.chosen->made->linkage = Linkage::ExternWeak;
        weak.insert(member.chosen->made);
      }

  for (const auto& input : link.inputs) requireWhatIsUsed(*input, weak);
}

// Assembly is text, and does not follow a global to its new name. It may only count on those in `llvm.used`.
void warnOfNamesInAssembly(Link& link) {
  const Globals markedUsed = globalsMarkedUsed(link.module);
  std::vector<const Member*> renamed;
  for (const auto& input : link.inputs)
    for (const Member& member : input->members)
      if (markedUsed.contains(member.made) && member.made->name() != member.global->name())
        renamed.push_back(&member);
  if (renamed.empty()) return;

  UsesByName byName(link.module);
  for (const Function* function : link.module.functions()) byName.addBody(*function);
  for (const Member* member : renamed)
    if (byName.isNamed(member->global))
      link.diagnostics.warn(errorAt(member->global->offset,
                                    "'{}' becomes '{}', but assembly may mean it by its old name",
                                    nameOf(member->global), nameOf(member->made))
                                .hint("give it a name that no other file has"));
}

} // namespace miniopt
