#include "ir/constant_rewriter.h"

#include "support/parallel.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {

void forEachHeldConstant(Global* global, FunctionRef<void(Constant*&)> visit) {
  const auto visitIfAny = [&](Constant*& constant) {
    if (constant) visit(constant);
  };
  if (auto* variable = global->as<Variable>()) visitIfAny(variable->initializer);
  if (auto* alias = global->as<Alias>()) visitIfAny(alias->target);
  if (auto* function = global->as<Function>())
    for (Constant** data : {&function->personality, &function->prefixData, &function->prologueData})
      visitIfAny(*data);
}

Constant* ConstantRewriter::rewrite(Constant* constant) {
  if (constant->is<ConstantNumber>()) return constant;
  if (constant->parts().empty()) return rule_(constant);
  if (Constant* known = lookup(done_, constant)) return known;
  SmallVector<Constant*> parts;
  for (Constant* part : constant->parts()) parts.push_back(rewrite(part));
  Constant* result =
      rule_(std::ranges::equal(parts, constant->parts()) ? constant : withParts(constant, parts));
  return done_[constant] = result;
}

void ConstantRewriter::rewriteGlobals(Module& module) {
  module.forEachGlobal(
      [&](Global* global) { forEachHeldConstant(global, [&](Constant*& held) { held = rewrite(held); }); });
  for (const MetadataNode* node : module.numberedMetadata)
    for (MetadataField& field : node->fields)
      if (field.constant()) field = MetadataField(rewrite(field.constant())).withKey(field.key());
}

void ConstantRewriter::rewriteBody(Function& function) {
  forEachInstruction(function, [&](const Instruction* instruction) {
    for (Use& use : instruction->operandUses())
      if (auto* constant = use.get()->as<Constant>()) use.set(rewrite(constant));
    instruction->records().forEach([&](DebugRecord& record) {
      for (Value*& value : record.values)
        if (auto* constant = value->as<Constant>()) value = rewrite(constant);
      if (record.address && record.address->is<Constant>())
        record.address = rewrite(record.address->as<Constant>());
    });
  });
}

void ConstantRewriter::rewriteModule(Module& module, unsigned threads, const Rule& rule) {
  std::vector<ConstantRewriter> rewriters(threads, ConstantRewriter(rule));
  rewriters[0].rewriteGlobals(module);
  parallelFor(module.functions().size(), threads, [&](size_t index, unsigned worker) {
    rewriters[worker].rewriteBody(*module.functions()[index]);
  });
}

} // namespace miniopt
