#include "printer/excerpt.h"

#include "ir/constant_rewriter.h"
#include "ir/names.h"
#include "printer/writer.h"

namespace miniopt {
namespace {

Dialect dialectOfExcerpts(Dialect dialect) {
  dialect.raiseTo(Feature::DebugRecords);
  dialect.versionIsStated = false;
  dialect.typedPointers = false;
  dialect.debugRecords = true;
  return dialect;
}

void printTarget(const Module& module, TextBuffer& out) {
  for (const auto& [what, text] :
       {std::pair("datalayout", module.dataLayoutText), {"triple", module.triple}}) {
    if (text.empty()) continue;
    printQuoted(out << "target " << what << " = ", text);
    out << '\n';
  }
}

void printComdats(std::span<const Global* const> globals, TextBuffer& out) {
  HashSet<const Comdat*> printed;
  for (const Global* global : globals)
    if (global->comdat && printed.insert(global->comdat).second)
      out << spellName('$', global->comdat->name) << " = comdat " << global->comdat->selection << '\n';
}

} // namespace

std::vector<const Global*> globalsReachedFrom(const Function& function) {
  std::vector<const Global*> reached{&function};
  HashSet<const Global*> seen{&function};
  const auto reach = [&](const Global* global) {
    if (seen.insert(global).second) reached.push_back(global);
  };
  for (size_t next = 0; next < reached.size();) {
    const Global* global = reached[next++];
    forEachHeldConstant(const_cast<Global*>(global), [&](Constant* held) { forEachGlobalIn(held, reach); });
    if (const auto* user = global->as<Function>())
      for (const GlobalOperand& operand : user->globalOperands()) reach(operand.global);
  }
  return reached;
}

std::string printExcerpt(const Module& module, std::span<const Global* const> globals) {
  // The parser wants numbered globals in rising order.
  std::vector<const Global*> ordered(globals.begin(), globals.end());
  std::ranges::stable_sort(
      ordered, {}, [](const Global* global) { return global->name().empty() ? global->number : UINT32_MAX; });
  const NamedMetadata* flags = module.findNamedMetadata("llvm.module.flags");
  const ModuleNumbers numbers(module, ordered, flags);
  const Dialect dialect = dialectOfExcerpts(module.dialect());
  TextBuffer out;
  Writer writer(out, dialect, &numbers);

  printTarget(module, out);
  for (const Type* type : module.namedStructs) writer.writeStructDefinition(type);
  printComdats(ordered, out);
  for (const Global* global : ordered) {
    if (const auto* function = global->as<Function>()) writer.writeFunction(*function);
    if (const auto* variable = global->as<Variable>()) writer.writeVariable(variable);
    if (const auto* alias = global->as<Alias>()) writer.writeAlias(alias);
  }
  for (const AttributeSet group : numbers.attributeGroups()) writer.writeAttributeGroup(group);
  if (flags) writer.writeNamedMetadata(*flags);
  for (const MetadataNode* node : numbers.metadata()) writer.writeNodeDefinition(node);
  return out.str();
}

} // namespace miniopt
