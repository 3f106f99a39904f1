#include "ir/function.h"

#include "ir/context.h"
#include "ir/debug_info.h"
#include "support/check.h"
#include "support/hash_map.h"
#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>
#include <cstring>

namespace miniopt {
namespace {

// Names grow as code is copied again and again; beyond this length they stop being readable anyway.
constexpr size_t LongestDerivedName = 64;

class Placeholder : public LocalValue {
public:
  explicit Placeholder(Type* type) : LocalValue(ValueKind::Placeholder, type) {}
};

bool hasLabels(Opcode opcode) { return opcode == Opcode::Phi || opcode == Opcode::Switch; }

bool isGone(const Value* value) {
  const auto* instruction = value->as<Instruction>();
  return value->kind() == ValueKind::Placeholder || (instruction && instruction->isErased());
}

} // namespace

Function::Function(Module& module, std::string_view name, const Signature* signature, unsigned addressSpace)
    : Global(ValueKind::Function, name, signature->type, addressSpace), module_(module),
      signature_(signature), builtin_(identifyBuiltin(name, signature->type)),
      isIntrinsic_(name.starts_with("llvm.")),
      isNamedLikeSetjmp_(name.ends_with("setjmp") || name == "vfork") {
  createArguments();
}

void Function::createArguments() {
  const std::span<Type* const> types = signature().type->spelledParameters();
  arguments_ = arena_.makeArray<Argument*>(types.size());
  for (unsigned index = 0; index < types.size(); ++index) {
    arguments_[index] = arena_.make<Argument>(this, types[index], index);
    arguments_[index]->id_ = arguments_[index]->number_ = index;
  }
  valueIdLimit_ = nextNumber_ = types.size();
}

void Function::setSignature(const Signature* interned) {
  MINIOPT_CHECK(interned->type->bare() == valueType());
  const bool isIndexed = editsWhenIndexed_ == changes_.edits();
  if (signature_.exchange(interned) != interned) changes_.noteEdit();
  // The body is the same, and walking it again would bring it back into the cache for nothing.
  if (isIndexed) editsWhenIndexed_ = changes_.edits();
  if (interned->type == spelledValueType()) return;
  setValueType(interned->type, type()->addressSpace());
  for (Argument* argument : arguments_)
    argument->respell(interned->type->spelledParameters()[argument->index()]);
}

void Function::changeType(const Signature* interned, std::span<Argument* const> kept) {
  forEachInstruction(*this, [&](const Instruction* instruction) {
    instruction->records().forEach([&](DebugRecord& record) {
      const auto goes = [&](const Value* value) {
        return value && value->is<Argument>() && std::ranges::count(kept, value) == 0;
      };
      if (goes(record.address) || std::ranges::any_of(record.values, goes))
        forgetRecordedValue(module_, record);
    });
  });
  signature_ = interned;
  changes_.noteEdit();
  setValueType(interned->type, type()->addressSpace());
  arguments_ = arena_.copyArray(kept);
  for (unsigned index = 0; index < kept.size(); ++index) {
    if (!kept[index]) {
      arguments_[index] = arena_.make<Argument>(this, interned->type->spelledParameters()[index], index);
      arguments_[index]->id_ = valueIdLimit_++;
      arguments_[index]->number_ = nextNumber_++;
    }
    arguments_[index]->index_ = index;
  }
}

void Function::setAttributes(AttributeSet attributes) {
  Signature changed = signature();
  changed.function = attributes;
  setSignature(changed.intern());
}

bool Function::mayFlushSubnormals() const {
  return std::ranges::any_of(attributes().items(), [](const Attribute& attribute) {
    return attribute.key.starts_with("denormal-fp-math") && attribute.text != "ieee" &&
           attribute.text != "ieee,ieee";
  });
}

void Function::releaseBody() {
  arena_.release();
  arguments_ = {};
  firstBlock_ = lastBlock_ = nullptr;
  blockIdLimit_ = instructionCount_ = 0;
  erased_ = {};
  recycled_ = {};
  replacements_ = {};
  addressedBlocks_ = {};
  globalOperands_ = std::vector<GlobalOperand>();
}

void Function::deleteBody() {
  releaseBody();
  hasBody_ = hasDebugRecords_ = false;
  changes_.noteEdgeEdit();
  createArguments();
}

std::span<const GlobalOperand> Function::globalOperands() const {
  const bool isReleased = hasBody_ && !firstBlock_;
  if (isReleased || std::exchange(editsWhenIndexed_, changes_.edits()) == changes_.edits())
    return globalOperands_;
  globalOperands_.clear();
  callAttributes_.clear();
  HashSet<const AttributeStorage*> seen;
  forEachInstruction(*this, [&](const Instruction* instruction) {
    for (Use& use : instruction->operandUses())
      if (use.get()->mayHoldGlobal())
        forEachGlobalIn(use.get()->as<Constant>(),
                        [&](Global* global) { globalOperands_.push_back({global, &use}); });
    if (!instruction->isCall()) return;
    const AttributeSet attributes = instruction->signature().function;
    if (!attributes.empty() && seen.insert(attributes.identity()).second)
      callAttributes_.push_back(attributes);
  });
  return globalOperands_;
}

std::span<const AttributeSet> Function::callAttributes() const {
  globalOperands();
  return callAttributes_;
}

Block* Function::createBlock(std::string_view name) {
  auto* block = arena_.make<Block>(this, context().keywordType(TypeKind::Label));
  block->id_ = blockIdLimit_++;
  block->number_ = nextNumber_++;
  setName(block, name);
  return block;
}

Instruction* Function::createInstruction(Opcode opcode, Type* type, std::span<Value* const> operands,
                                         unsigned capacity) {
  capacity = std::max<unsigned>(capacity, operands.size());
  void* memory = nullptr;
  if (capacity < recycled_.size() && recycled_[capacity])
    memory = std::exchange(recycled_[capacity], recycled_[capacity]->next_);
  else
    memory = arena_.allocate(sizeof(Instruction) + capacity * sizeof(Use));

  auto* instruction = new (memory) Instruction(opcode, type);
  instruction->id_ = valueIdLimit_++;
  instruction->number_ = nextNumber_++;
  instruction->operands_ = reinterpret_cast<Use*>(instruction + 1);
  instruction->operandCount_ = operands.size();
  instruction->sizeClass_ = std::min<size_t>(capacity, recycled_.size() - 1);
  for (unsigned index = 0; index < capacity; ++index) {
    Use* use = new (&instruction->operands_[index]) Use();
    use->user_ = instruction;
    if (index < operands.size()) use->link(operands[index]);
  }
  if (hasLabels(opcode)) instruction->labels_ = createLabels(capacity);
  return instruction;
}

Value** Function::createLabels(size_t capacity) {
  const std::span<Value*> memory = arena_.makeArray<Value*>(capacity + 1);
  memory[0] = std::bit_cast<Value*>(capacity);
  return memory.data() + 1;
}

void Function::growOperands(Instruction* instruction, unsigned capacity) {
  const std::span<Use> uses = arena_.makeArray<Use>(capacity);
  Value** labels = createLabels(capacity);
  for (Use& use : uses) use.user_ = instruction;
  for (unsigned index = 0; index < instruction->operandCount_; ++index) {
    uses[index].link(instruction->operand(index));
    labels[index] = instruction->labels_[index];
    instruction->operands_[index].link(nullptr);
  }
  instruction->operands_ = uses.data();
  instruction->labels_ = labels;
}

Instruction* Function::cloneWithoutOperands(const Instruction* original) {
  Instruction* copy =
      createInstruction(original->opcode(), original->spelledType(), {}, original->operandCount());
  copy->operandCount_ = original->operandCount();
  if (hasLabels(original->opcode()))
    std::copy_n(original->labels_, copy->operandCount_, copy->labels_);
  else if (original->isCall())
    copy->signature_ = original->signature_;
  else
    copy->sourceType_ = original->sourceType_;
  copy->flags_ = original->flags_;
  copy->predicate_ = original->predicate_;
  copy->alignmentCode_ = original->alignmentCode_;
  copy->offset_ = original->offset_;
  copy->location_ = original->location_;
  if (const Instruction::Extras* extras = original->extras_;
      extras && (extras->atomicity || !extras->attachments.empty())) {
    copy->extras_ = arena_.make<Instruction::Extras>();
    // These name one instruction, or one run of a scope, and would be wrong on two.
    const auto isUnique = [](const Attachment& attachment) {
      return isOneOf(attachment.name, "alias.scope noalias DIAssignID llvm.access.group");
    };
    const std::span<Attachment> attachments = arena_.copyArray(extras->attachments);
    copy->extras_->attachments =
        attachments.first(std::ranges::remove_if(attachments, isUnique).begin() - attachments.begin());
    if (extras->atomicity) copy->extras_->atomicity = arena_.make<Atomicity>(*extras->atomicity);
  }
  return copy;
}

Instruction* Function::cloneInstruction(const Instruction* original) {
  Instruction* copy = cloneWithoutOperands(original);
  // Another function's use lists must not be touched, so its values are only noted, for the caller to
  // replace.
  const bool isForeign = original->function() != this;
  for (unsigned index = 0; index < copy->operandCount_; ++index) {
    if (isForeign)
      copy->operands_[index].value_ = original->operand(index);
    else
      copy->operands_[index].link(original->operand(index));
  }
  return copy;
}

LocalValue* Function::createPlaceholder(Type* type) {
  LocalValue* placeholder = arena_.make<Placeholder>(type);
  placeholder->id_ = valueIdLimit_++;
  return placeholder;
}

void Function::setName(LocalValue* value, std::string_view name, NameOrigin origin) {
  changes_.noteEdit();
  value->name_ = nullptr;
  if (name.empty()) return;
  using Header = LocalValue::NameHeader;
  auto* header = new (arena_.allocate(sizeof(Header) + name.size()))
      Header{static_cast<uint32_t>(name.size()), origin == NameOrigin::Input};
  std::memcpy(header + 1, name.data(), name.size());
  value->name_ = header;
}

void Function::deriveName(LocalValue* value, const Value* model, std::string_view suffix) {
  const auto* local = model->as<LocalValue>();
  if (!local || !local->hasName() || value->type()->isVoid()) return;
  setName(value, std::string(local->name().substr(0, LongestDerivedName)).append(suffix));
}

void Function::replaceAllUses(LocalValue* old, Value* replacement) {
  MINIOPT_CHECK(old != replacement && old->type() == replacement->type());
  while (Use* use = old->firstUse()) use->set(replacement);
  if (!hasDebugRecords_ || old->is<Block>()) return;
  replacements_.resize(valueIdLimit_);
  changes_.noteEdit();
  replacements_[old->id()] = replacement;
  if (replacement->is<LocalValue>()) replacements_[replacement->id()] = nullptr;
}

DebugRecord* Function::createRecord(const DebugRecord& contents, std::span<Value* const> values) {
  hasDebugRecords_ = true;
  auto* record = arena_.make<DebugRecord>(contents);
  setRecordValues(*record, values);
  return record;
}

void Function::bindBlockAddress(std::string_view label, Block* block) {
  if (!block->addressTaken_) addressedBlocks_.push_back({label, block});
  block->addressTaken_ = true;
  changes_.noteEdit();
}

/// What now stands for a value that may have been replaced, perhaps several times over.
Value* Function::survivorOf(Value* value) {
  SmallVector<uint32_t> passed;
  while (isGone(value)) {
    passed.push_back(value->id());
    Value* replacement = replacements_[value->id()];
    value = replacement ? replacement : poisonFor(value->type());
  }
  for (const uint32_t id : passed) replacements_[id] = value;
  return value;
}

void Function::updateDebugRecords() {
  replacements_.resize(valueIdLimit_);
  forEachInstruction(*this, [&](const Instruction* instruction) {
    instruction->records().forEach([&](DebugRecord& record) {
      for (Value*& value : record.values) value = survivorOf(value);
      if (record.address) record.address = survivorOf(record.address);
    });
  });
  // Records that no instruction has taken were not updated, and must not come back.
  for (Block* block : blocks()) block->trailingRecords_ = {};
  replacements_ = {};
}

void Function::renumberValues() {
  valueIdLimit_ = 0;
  for (Argument* argument : arguments_) argument->id_ = valueIdLimit_++;
  forEachInstruction(*this, [&](Instruction* instruction) { instruction->id_ = valueIdLimit_++; });
}

void Function::renumberBlocks() {
  const uint32_t oldLimit = std::exchange(blockIdLimit_, 0);
  bool isSame = true;
  for (Block* block : blocks()) {
    isSame = isSame && block->id_ == blockIdLimit_;
    block->id_ = blockIdLimit_++;
  }
  // The analyses of control flow are tables by id.
  if (!isSame || blockIdLimit_ != oldLimit) changes_.noteEdgeEdit();
}

void Function::recycleErased() {
  for (Instruction* instruction : erased_)
    instruction->next_ = std::exchange(recycled_[instruction->sizeClass_], instruction);
  erased_ = std::vector<Instruction*>();
}

void Function::finishPass() {
  if (editsWhenTidied_ == changes_.edits()) return;
  if (hasDebugRecords_ && (!erased_.empty() || !replacements_.empty())) updateDebugRecords();
  recycleErased();
  // Renumbering walks the whole body, so wait until half the ids are unused.
  if (valueIdLimit_ > 2 * (instructionCount_ + arguments_.size())) renumberValues();
  if (edgeEditsWhenTidied_ != changes_.edgeEdits()) renumberBlocks();
  changes_.notePassEnded();
  editsWhenTidied_ = changes_.edits();
  edgeEditsWhenTidied_ = changes_.edgeEdits();
}

} // namespace miniopt
