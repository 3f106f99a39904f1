#include "printer/local_labels.h"

#include "ir/names.h"
#include "support/hash_map.h"

#include <fmt/core.h>

namespace miniopt {
namespace {

template <class Visit>
void forEachLabelled(const Function& function, const Visit& visit) {
  for (const Argument* argument : function.arguments()) visit(argument);
  for (const Block* block : function.blocks()) {
    visit(block);
    for (const Instruction* instruction : block->instructions())
      if (!instruction->spelledType()->isVoid()) visit(instruction);
  }
}

std::string withSuffix(std::string_view name, uint32_t suffix) { return fmt::format("{}.{}", name, suffix); }

} // namespace

LocalLabels::LocalLabels(const Function& function, Numbering numbering)
    : valueIdLimit_(function.valueIdLimit()), numbers_(valueIdLimit_ + function.blockIdLimit()) {
  uint32_t next = 0;
  bool hasNewNames = false;
  forEachLabelled(function, [&](const LocalValue* value) {
    if (!value->hasName())
      numbers_[slotOf(value)] = numbering == Numbering::Fresh ? next++ : value->number();
    else
      hasNewNames |= !value->hasInputName();
  });
  if (hasNewNames) makeNamesUnique(function);
}

void LocalLabels::makeNamesUnique(const Function& function) {
  Arena texts;
  HashMap<std::string_view, uint32_t> lastSuffix;
  forEachLabelled(function, [&](const LocalValue* value) {
    if (value->hasInputName()) lastSuffix.emplace(value->name(), 0);
  });
  forEachLabelled(function, [&](const LocalValue* value) {
    if (!value->hasName() || value->hasInputName() || lastSuffix.emplace(value->name(), 0).second) return;
    uint32_t suffix = lastSuffix[value->name()];
    while (!lastSuffix.emplace(texts.copyText(withSuffix(value->name(), ++suffix)), 0).second) {
    }
    numbers_[slotOf(value)] = lastSuffix[value->name()] = suffix;
  });
}

std::string LocalLabels::spell(const LocalValue* value) const {
  TextBuffer out;
  print(out << '%', value);
  return out.str();
}

void LocalLabels::print(TextBuffer& out, const LocalValue* value) const {
  if (!value->hasName())
    out << (numbers_.empty() ? value->number() : numbers_[slotOf(value)]);
  else if (value->hasInputName() || numbers_.empty() || numbers_[slotOf(value)] == 0)
    printName(out, value->name());
  else
    printName(out, withSuffix(value->name(), numbers_[slotOf(value)]));
}

} // namespace miniopt
