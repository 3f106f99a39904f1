// Nothing at compile time says whether arguments repeat, so the copy keeps accounts. Each entry knows how
// many calls it saves. Once the lookups have cost more than they have saved, the original takes over for
// good.
#include "transforms/ipo/memo_table.h"

#include "analysis/definedness.h"
#include "ir/edges.h"

namespace miniopt {
namespace {

constexpr unsigned WordBits = 64;
// 65,536 entries take 2 MB or more. A larger table would miss the caches at most lookups.
constexpr unsigned IndexBits = 16;
// 2^64 divided by the golden ratio. A product with it spreads neighbouring keys over its top bits.
constexpr uint64_t Scatter = 0x9e3779b97f4a7c15;
// In calls: a lookup that misses the first-level cache takes about as long as this many.
constexpr int64_t LookupCost = 6;
// In calls: what may be lost before the first results are found again. It is a few milliseconds.
constexpr int64_t Allowance = 1 << 20;
// What an entry saves may grow exponentially, and the accounts should not wrap.
constexpr int64_t MostSaved = 1 << 24;
// The copy has a larger frame than the original, so it must not be what fills the stack.
constexpr int64_t MostDepth = 4096;

/// The bits of each parameter that is part of the key. The body and the key must agree on what an undef is.
std::vector<Value*> createKeys(IRBuilder& builder) {
  Function& function = *builder.function();
  std::vector<Value*> keys;
  for (Argument* parameter : function.arguments()) {
    Type* type = parameter->type();
    if (!MemoTable::holds(type)) continue;
    Value* key = parameter;
    if (!isNeverUndefOrPoison(parameter)) {
      Instruction* frozen = builder.create(Opcode::Freeze, type, {makeZero(type)});
      function.replaceAllUses(parameter, frozen);
      frozen->setOperand(0, parameter);
      key = frozen;
    }
    if (type->isFloat())
      key = builder.createCast(Opcode::BitCast, key, builder.context().intType(type->primitiveBits()));
    keys.push_back(key);
  }
  return keys;
}

Block* addBlockAfter(Block* previous, std::string_view suffix) {
  Block* block = previous->function()->createBlock();
  previous->function()->deriveName(block, previous, suffix);
  block->moveAfter(previous);
  return block;
}

} // namespace

bool MemoTable::holds(const Type* type) {
  return (type->isInteger() || type->isFloat()) && type->primitiveBits() <= WordBits;
}

MemoTable::MemoTable(Function& original, std::string_view name)
    : original_(original), word_(original.context().intType(WordBits)) {
  Context& context = original.context();
  std::vector<Type*> fields = {word_, word_, original.resultType()};
  for (const Argument* parameter : original.arguments())
    if (holds(parameter->type())) fields.push_back(context.intType(parameter->type()->primitiveBits()));
  entryType_ = context.structType(fields);

  const std::array parts = {word_, word_, word_, word_, context.arrayType(entryType_, 1U << IndexBits)};
  variable_ = original.module().addVariable(name, context.structType(parts));
  variable_->linkage = Linkage::Internal;
  variable_->initializer = makeZero(variable_->valueType());
}

Value* MemoTable::addressOf(IRBuilder& builder, Part part) const {
  Type* index = builder.context().intType(32);
  return builder.createGep(variable_->valueType(),
                           {variable_, makeZero(index), makeInt(index, static_cast<unsigned>(part))});
}

Value* MemoTable::read(IRBuilder& builder, Part part) const {
  return builder.createLoad(word_, addressOf(builder, part));
}

void MemoTable::writeSum(IRBuilder& builder, Part part, Value* old, int64_t amount) const {
  Value* sum = builder.createBinary(Opcode::Add, old, makeInt(word_, amount));
  builder.createStore(sum, addressOf(builder, part));
}

Value* MemoTable::fieldOf(IRBuilder& builder, Value* entry, unsigned field) const {
  Type* index = builder.context().intType(32);
  return builder.createGep(entryType_, {entry, makeZero(index), makeInt(index, field)});
}

Value* MemoTable::createIsPaying(IRBuilder& builder, Lookup& lookup) const {
  lookup.calls = read(builder, Part::Calls);
  lookup.depth = read(builder, Part::Depth);
  Value* credit = builder.createBinary(Opcode::Add, lookup.calls, makeInt(word_, Allowance));
  Value* hasCredit = builder.createCompare(Predicate::Ult, read(builder, Part::Lookups), credit);
  Value* hasStack = builder.createCompare(Predicate::Ult, lookup.depth, makeInt(word_, MostDepth));
  return builder.createBinary(Opcode::And, hasCredit, hasStack);
}

Value* MemoTable::createIsFound(IRBuilder& builder, Lookup& lookup) const {
  writeSum(builder, Part::Lookups, read(builder, Part::Lookups), LookupCost);
  Value* hash = makeInt(word_, 1);
  for (Value* key : lookup.keys) {
    hash = builder.createBinary(Opcode::Add, hash, builder.createResize(key, word_));
    hash = builder.createBinary(Opcode::Mul, hash, makeInt(word_, Scatter));
  }
  Value* index = builder.createBinary(Opcode::LShr, hash, makeInt(word_, WordBits - IndexBits));
  lookup.entry = builder.createGep(entryType_, {addressOf(builder, Part::Entries), index});
  lookup.stamp = builder.createBinary(Opcode::Add, read(builder, Part::Age), makeInt(word_, 1));

  const auto fieldIs = [&](unsigned field, Value* wanted) {
    Value* found = builder.createLoad(wanted->type(), fieldOf(builder, lookup.entry, field));
    return builder.createCompare(Predicate::Eq, found, wanted);
  };
  Value* isFound = fieldIs(Stamp, lookup.stamp);
  unsigned field = FirstKey;
  for (Value* key : lookup.keys) isFound = builder.createBinary(Opcode::And, isFound, fieldIs(field++, key));
  return isFound;
}

void MemoTable::returnFound(Block* block, const Lookup& lookup) const {
  IRBuilder builder(block);
  Value* saved = builder.createLoad(word_, fieldOf(builder, lookup.entry, Saves));
  Value* calls = builder.createBinary(Opcode::Add, lookup.calls, saved);
  builder.createStore(calls, addressOf(builder, Part::Calls));
  builder.createRet(builder.createLoad(original_.resultType(), fieldOf(builder, lookup.entry, Result)));
}

void MemoTable::returnFromOriginal(Block* block) const {
  Function& copy = *block->function();
  std::vector<Value*> operands = {&original_};
  operands.insert(operands.end(), copy.arguments().begin(), copy.arguments().end());
  IRBuilder builder(block);
  Instruction* call = builder.insert(copy.createInstruction(Opcode::Call, copy.resultType(), operands));
  Signature signature = original_.signature();
  signature.function = {};
  call->setSignature(signature.intern());
  call->addFlags(flag::Tail);
  builder.createRet(call);
}

/// All fields are written together, since the calls in between may have used the same entry.
void MemoTable::enterResult(Instruction* ret, const Lookup& lookup) const {
  IRBuilder builder(ret);
  const auto write = [&](unsigned field, Value* value) {
    builder.createStore(value, fieldOf(builder, lookup.entry, field));
  };
  Value* made = builder.createBinary(Opcode::Sub, read(builder, Part::Calls), lookup.calls);
  Value* most = makeInt(word_, MostSaved);
  write(Stamp, lookup.stamp);
  write(Saves, builder.createSelect(builder.createCompare(Predicate::Ult, made, most), made, most));
  write(Result, ret->operand(0));
  unsigned field = FirstKey;
  for (Value* key : lookup.keys) write(field++, key);
  builder.createStore(lookup.depth, addressOf(builder, Part::Depth));
}

void MemoTable::serve(Function& copy) const {
  std::vector<Instruction*> returns;
  for (const Block* block : copy.blocks())
    if (block->terminator()->is(Opcode::Ret)) returns.push_back(block->terminator());
  Block* entry = copy.entry();
  Block* body = splitBlockBefore(entry->first(), ".compute");
  Block* givenUp = addBlockAfter(entry, ".plain");
  Block* found = addBlockAfter(entry, ".found");
  Block* search = addBlockAfter(entry, ".search");

  IRBuilder builder(entry);
  Lookup lookup{.keys = createKeys(builder)};
  builder.createCondBr(createIsPaying(builder, lookup), search, givenUp);
  builder.setInsertPoint(search);
  builder.createCondBr(createIsFound(builder, lookup), found, body);
  returnFound(found, lookup);
  returnFromOriginal(givenUp);

  builder.setInsertPoint(body->first());
  writeSum(builder, Part::Calls, lookup.calls, 1);
  writeSum(builder, Part::Depth, lookup.depth, 1);
  for (Instruction* ret : returns) enterResult(ret, lookup);
}

void MemoTable::forgetBefore(Instruction* position) const {
  IRBuilder builder(position);
  writeSum(builder, Part::Age, read(builder, Part::Age), 1);
}

} // namespace miniopt
