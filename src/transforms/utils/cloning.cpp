// Copies blocks in two sweeps, since an instruction may use a value that comes later:
// 1. Copy each block and instruction as it is, and note what became of it.
// 2. Make the operands, incoming blocks and debug records of the copies refer to the copies.
#include "transforms/utils/cloning.h"

#include "analysis/alias_scopes.h"
#include "ir/debug_info.h"
#include "ir/effects.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// In instructions. Each copy of an access with scopes searches the function for their declarations.
constexpr size_t LargestFunction = 10000;
// In instructions. Making room for so many at once spares most of the growing.
constexpr size_t UsualBlockLength = 6;

/// A scope holds from one run of its declaration to the next. Once control can pass through a copy instead,
/// accesses of two runs may come to look like those of one. Dropping all scopes happens once at most.
void forgetScopes(Function& function) {
  for (const Block* block : function.blocks()) {
    for (Instruction* instruction : block->instructions()) {
      instruction->setAttachment("alias.scope", nullptr);
      instruction->setAttachment("noalias", nullptr);
      if (declaresScope(instruction)) instruction->erase();
    }
  }
}

/// Nothing shows where a run of such a scope begins, so it may be in these blocks. LLVM up to 11 declares
/// none, and a loop may have been a recursion.
bool mayUseUndeclaredScope(std::span<Block* const> blocks) {
  HashSet<const MetadataNode*> scopes;
  for (const Block* block : blocks) {
    for (const Instruction* access : block->instructions()) {
      for (const auto& [name, list] : access->attachments()) {
        if (name != "alias.scope" && name != "noalias") continue;
        for (const MetadataField& scope : list->fields) scopes.insert(scope.node());
      }
    }
  }
  if (scopes.empty()) return false;
  const Function& function = *blocks[0]->function();
  if (function.instructionCount() > LargestFunction) return true;
  forEachInstruction(function, [&](const Instruction* call) { scopes.erase(scopeDeclaredBy(call)); });
  return !scopes.empty();
}

/// For a copy that follows the same declarations as the original.
void copyScopes(const Instruction* original, Instruction* copy) {
  if (original->attachments().empty()) return;
  for (const std::string_view name : {"alias.scope", "noalias"})
    if (const MetadataNode* scopes = original->attachment(name)) copy->setAttachment(name, scopes);
}

/// A coroutine has one start, one final suspension and one normal end. Only LLVM's own first pass over it
/// marks them as `noduplicate`.
bool isUniqueInCoroutine(const Instruction* call) {
  if (!call->callsIntrinsic()) return false;
  const std::string_view name = call->callee()->as<Function>()->name();
  if (name.starts_with("llvm.coro.begin") || name.starts_with("llvm.coro.end")) return true;
  constexpr unsigned IsFinal = 1;
  return name == "llvm.coro.suspend" && call->argumentCount() > IsFinal && !isZero(call->argument(IsFinal));
}

/// A copy of a copy does not get the suffix twice.
void nameCopy(Function& function, LocalValue* copy, const LocalValue* original, std::string_view suffix) {
  function.deriveName(copy, original, original->name().ends_with(suffix) ? "" : suffix);
}

} // namespace

Instruction* Cloner::copyOf(Instruction* original) {
  Instruction* copy = into_.cloneInstruction(original);
  nameCopy(into_, copy, original, suffix_);
  return copy;
}

Value* Cloner::operandFor(Value* value, const Instruction* originalUser) const {
  // A phi or a debug record may name a value of a block that was not copied. Using that from another
  // function, even for a moment, would write to a body that other threads are reading.
  Value* copy = (*this)[value];
  const bool isLost = copy == value && value->is<LocalValue>() && originalUser->function() != &into_;
  return isLost ? poisonFor(value->type()) : copy;
}

void Cloner::remapOperands(const Instruction* original, Instruction* copy) const {
  for (Use& use : copy->operandUses()) use.set(operandFor(use.get(), original));
  if (!isPhi(copy)) return;
  for (unsigned index = 0; index < copy->operandCount(); ++index) {
    if (has(copy->incomingBlock(index))) copy->setIncomingBlock(index, (*this)[copy->incomingBlock(index)]);
  }
}

Instruction* Cloner::clone(Instruction* original) {
  Instruction* copy = copyOf(original);
  remapOperands(original, copy);
  map(original, copy);
  return copy;
}

void Cloner::copyRecords(const Instruction* original, Instruction* position) const {
  DebugRecordList records;
  original->records().forEach([&](const DebugRecord& old) {
    if (old.kind == DebugRecord::Kind::Label) return; // A label of the source has only one place.
    DebugRecord* record = into_.createRecord(old, old.values);
    if (record->kind == DebugRecord::Kind::Assign) makePlainValueRecord(*record);
    for (Value*& value : record->values) value = operandFor(value, original);
    records.append(DebugRecordList(record));
  });
  position->prependRecords(records);
}

std::vector<Block*> Cloner::cloneBlocks(std::span<Block* const> blocks, Block* position) {
  std::vector<Block*> copies;
  std::vector<std::pair<const Instruction*, Instruction*>> made;
  made.reserve(blocks.size() * UsualBlockLength);
  copies_.reserve(copies_.size() + blocks.size() + made.capacity());
  bool hasScope = false;
  for (const Block* block : blocks) {
    Block* copy = into_.createBlock();
    copies.push_back(copy);
    nameCopy(into_, copy, block, suffix_);
    copy->setOffset(block->offset());
    copy->moveAfter(position);
    position = copy;
    map(block, copy);
    for (Instruction* original : block->instructions()) {
      if (has(original)) continue;
      if (declaresScope(original)) {
        hasScope = true;
        continue;
      }
      Instruction* instruction = copyOf(original);
      made.emplace_back(original, instruction);
      instruction->moveToEnd(copy);
      map(original, instruction);
    }
  }
  for (const auto& [original, copy] : made) {
    remapOperands(original, copy);
    if (original->function() == &into_) copyScopes(original, copy);
    if (!original->records().empty()) copyRecords(original, copy);
  }
  const bool areOwn = !blocks.empty() && blocks[0]->function() == &into_;
  if (areOwn && (hasScope || mayUseUndeclaredScope(blocks))) forgetScopes(into_);
  return copies;
}

bool canDuplicate(const Instruction* instruction) {
  // These jump to the addresses of the original blocks.
  if (instruction->isAnyOf(Opcode::IndirectBr, Opcode::CallBr)) return false;
  // No phi could join a token with its copy.
  if (instruction->type()->is(TypeKind::Token)) return false;
  if (!instruction->isCall()) return true;
  // Each setup of preallocated arguments belongs to exactly one call.
  if (std::ranges::count(instruction->signature().bundles, "preallocated", &OperandBundle::tag) != 0)
    return false;
  if (instruction->callHas(Attr::NoDuplicate) || instruction->callHas(Attr::Convergent)) return false;
  if (isReturnsTwiceCall(instruction) || isUniqueInCoroutine(instruction)) return false;
  // Inline assembly may define a label.
  return instruction->callee()->kind() != ValueKind::InlineAsm;
}

} // namespace miniopt
