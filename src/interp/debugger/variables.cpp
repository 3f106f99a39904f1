#include "interp/debugger/variables.h"

#include "interp/listing.h"
#include "ir/names.h"
#include "ir/type_rules.h"
#include "support/small_vector.h"

namespace miniopt::interp {
namespace {

// No program nests its scopes deeper. The limit also ends a circle.
constexpr unsigned DeepestScope = 256;

const MetadataNode* inlinedAt(const MetadataNode* location) {
  return location ? location->field("inlinedAt").node() : nullptr;
}

/// What is loaded or stored through the pointer, or else what is stepped over from it.
const Type* typeFromUses(const LocalValue* pointer) {
  for (const Instruction* user : pointer->users())
    if (user->isAnyOf(Opcode::Load, Opcode::Store) && user->address() == pointer) return user->accessType();
  for (const Instruction* user : pointer->users())
    if (user->is(Opcode::GetElementPtr)) return user->sourceType();
  return nullptr;
}

} // namespace

std::vector<SourceVariable> variablesAt(const Instruction* instruction) {
  const Function& function = *instruction->function();
  const MetadataNode* location = instruction->location();
  std::vector<const DebugRecord*> declarations;
  forEachInstruction(function, [&](const Instruction* holder) {
    holder->records().forEach([&](const DebugRecord& record) {
      const bool namesWholeSlot = record.kind == DebugRecord::Kind::Declare && record.values.size() == 1 &&
                                  record.expression && record.expression->fields.empty();
      if (namesWholeSlot && record.variable && inlinedAt(record.location) == inlinedAt(location))
        declarations.push_back(&record);
    });
  });

  std::vector<SourceVariable> variables;
  const MetadataNode* scope =
      location ? location->field("scope").node() : findAttachment(function.attachments, "dbg");
  for (unsigned depth = 0; scope && depth < DeepestScope; ++depth, scope = scope->field("scope").node())
    for (const DebugRecord* record : declarations)
      if (record->variable->field("scope").node() == scope)
        variables.push_back({withoutControls(stringField(record->variable, "name")), record->values[0],
                             record->variable->field("type").node()});
  return variables;
}

const MetadataNode* declaredTypeOf(const Variable& variable) {
  const MetadataNode* attached = findAttachment(variable.attachments, "dbg");
  if (!attached) return nullptr;
  // An expression says that the global is only a part of the variable, or stands for it in another form.
  const MetadataNode* expression = attached->field("expr").node();
  const MetadataNode* described = attached->field("var").node();
  const bool isWhole = described && (!expression || expression->fields.empty());
  return isWhole ? described->field("type").node() : nullptr;
}

std::string bestNameOf(const Argument* argument, const Instruction* current) {
  if (argument->hasName()) return nameOf(argument);
  for (const SourceVariable& variable : variablesAt(current))
    for (const Instruction* user : argument->users())
      if (user->is(Opcode::Store) && user->storedValue() == argument && user->address() == variable.address &&
          user->block()->isEntry())
        return variable.name;
  return nameOf(argument);
}

const Type* guessKeptPointee(const Value* slot) {
  if (!slot->is<LocalValue>()) return nullptr;
  for (const Instruction* user : slot->as<LocalValue>()->users()) {
    if (!user->is(Opcode::Load) || !user->type()->isPointer()) continue;
    if (const Type* spelled = user->spelledType()->spelledPointee()) return spelled->bare();
    if (const Type* used = typeFromUses(user)) return used;
  }
  return nullptr;
}

const Type* guessPointee(const Value* pointer) {
  if (!pointer->type()->isPointer()) return nullptr;
  if (const auto* global = pointer->as<Global>()) return global->valueType();
  if (const Instruction* slot = pointer->as(Opcode::Alloca)) return slot->sourceType();
  if (const Type* spelled = pointer->spelledType()->spelledPointee()) return spelled->bare();
  const auto* local = pointer->as<LocalValue>();
  if (!local) return nullptr;

  const Instruction* gep = pointer->as(Opcode::GetElementPtr);
  // One that counts bytes says nothing of what lies there.
  if (gep && !gep->sourceType()->isInteger(8)) {
    const SmallVector<Value*> operands(gep->operands().begin(), gep->operands().end());
    return indexedType(gep->sourceType(), operands)->bare();
  }
  if (const Type* used = typeFromUses(local)) return used;
  if (const Instruction* load = pointer->as(Opcode::Load)) return guessKeptPointee(load->address());
  for (const Instruction* user : local->users())
    if (user->is(Opcode::Store)) return guessKeptPointee(user->address());
  return gep ? gep->sourceType() : nullptr;
}

} // namespace miniopt::interp
