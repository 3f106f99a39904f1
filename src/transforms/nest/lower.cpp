// Writes the tree of nest.h out as loops with their tests at the top.
//
//   preheader: test of the premises -+-> new loops ------+-> exit
//                                    +-> original loops -+
//
// A `Cloner` knows what each original value has become at the place being written. Each loop's body gets a
// copy of it, and a jammed loop's body gets one for each of the rounds that it does at once.
#include "transforms/nest/lower.h"

#include "ir/debug_info.h"
#include "ir/module.h"
#include "transforms/loop/expander.h"
#include "transforms/nest/estimates.h"
#include "transforms/nest/premise_test.h"
#include "transforms/utils/cloning.h"

namespace miniopt::nest {
namespace {

using Copies = std::span<Cloner>;

/// The values that a new counter takes.
struct Steps {
  Value* first;
  Value* end;
  int64_t step;
};

Predicate isBefore(int64_t step) { return step > 0 ? Predicate::Slt : Predicate::Sgt; }

class Writer {
public:
  explicit Writer(Nest& nest)
      : nest_(nest), header_(nest.roots[0]->header()), preheader_(nest.roots[0]->preheader()),
        lastHeader_(nest.roots.back()->header()), exit_(nest.roots.back()->exitBlocks()[0]),
        function_(*header_->function()), test_(nest, preheader_->terminator()), current_(preheader_),
        builder_(preheader_) {}

  void run() {
    Block* entry = startBlock(header_, ".nest");
    Cloner values(function_, ".nest");
    writeBody(nest_.body, {&values, 1});
    handOverResults(values);
    builder_.createBr(exit_);
    forgetVariables(entry->first());

    Instruction* old = preheader_->terminator();
    IRBuilder(old).createCondBr(test_.write(), entry, header_);
    old->erase();
  }

private:
  Block* addBlock(const Block* model, std::string_view suffix) const {
    Block* block = function_.createBlock();
    function_.deriveName(block, model, suffix);
    block->setOffset(model->offset());
    return block;
  }

  void continueIn(Block* block) {
    block->moveAfter(current_);
    current_ = block;
    builder_.setInsertPoint(block);
  }

  Block* startBlock(const Block* model, std::string_view suffix) {
    continueIn(addBlock(model, suffix));
    return current_;
  }

  /// Arithmetic is written when it is first needed.
  Value* valueOf(Value* original, Cloner& values) {
    if (values.has(original) || !nest_.arithmetic.contains(original)) return values[original];
    auto* instruction = original->as<Instruction>();
    for (Value* operand : instruction->operands()) valueOf(operand, values);
    return builder_.insert(values.clone(instruction));
  }

  Value* writeBound(const Polynomial& bound, const Node& loop, Cloner& values) {
    const Polynomial here = bound.substitute([&](Factor factor) {
      return Factor{values.has(factor.value) ? values[factor.value] : test_.frozen(factor.value)};
    });
    return Expander(builder_).write(here, loop.counter().phi->type());
  }

  /// The premises leave room for it.
  Value* add(Value* counter, int64_t amount) {
    if (amount == 0) return counter;
    return builder_.createBinary(Opcode::Add, counter, makeInt(counter->type(), amount), flag::NoSignedWrap);
  }

  void writeChoice(const Statement& choice, Cloner& values) {
    Block* join = addBlock(choice.join, ".nest");
    values.map(choice.instruction->block(), current_);
    values.map(choice.join, join);
    const std::vector<Block*> blocks = values.cloneBlocks(choice.blocks, current_);
    builder_.insert(values.clone(choice.instruction));
    for (Block* block : blocks) {
      for (Instruction* instruction : block->instructions()) instruction->takeRecords();
      current_ = block;
    }
    continueIn(join);
    for (Instruction* phi : choice.join->phis()) builder_.insert(values.clone(phi));
  }

  /// Only the type of the memory carries over. What else the model promises may not hold for this value.
  void writeTransfer(const Statement& statement, Cloner& values) {
    const Instruction* model = statement.instruction;
    Value* address = valueOf(model->address(), values);
    Instruction* access = nullptr;
    if (statement.kind == Statement::Kind::Spill) {
      access = builder_.createStore(values[statement.uses[0]], address, model->alignment());
    } else {
      access = builder_.createLoad(statement.defines[0]->spelledType(), address, model->alignment());
      values.map(statement.defines[0], access);
    }
    access->setAttachment("tbaa", model->attachment("tbaa"));
  }

  void writeStatement(const Statement& statement, Cloner& values) {
    Instruction* instruction = statement.instruction;
    builder_.setOrigin(instruction);
    for (Value* used : statement.uses) valueOf(used, values);
    if (statement.kind == Statement::Kind::Choice)
      writeChoice(statement, values);
    else if (statement.kind != Statement::Kind::Plain)
      writeTransfer(statement, values);
    else if (isPhi(instruction)) // It has one entry.
      values.map(instruction, values[instruction->operand(0)]);
    else
      builder_.insert(values.clone(instruction));
  }

  /// Each copy does a whole run of statements before the next copy does.
  void writeBody(std::span<const Node> body, Copies copies) {
    while (!body.empty()) {
      const size_t statements = std::ranges::find_if(body, &Node::isLoop) - body.begin();
      for (Cloner& values : copies)
        for (const Node& node : body.first(statements)) writeStatement(*node.statement, values);
      if (statements == body.size()) return;
      writeLoop(body[statements], copies);
      body = body.subspan(statements + 1);
    }
  }

  /// Writes a loop whose carried values go on from what they are now. Returns its counter.
  Value* writeRounds(const Node& loop, const Steps& steps, Copies copies,
                     FunctionRef<void(Value* counter, Copies inside)> writeRound) {
    const auto addPhi = [&, entry = current_](const Instruction* model, Value* start) {
      Instruction* phi = builder_.createPhi(model->spelledType());
      function_.deriveName(phi, model, ".nest");
      phi->addIncoming(start, entry);
      return phi;
    };
    Block* header = addBlock(loop.header(), ".test");
    builder_.createBr(header);
    continueIn(header);
    Instruction* counter = addPhi(loop.counter().phi, steps.first);
    for (Cloner& values : copies)
      for (const Carried& value : loop.carried) values.map(value.phi, addPhi(value.phi, values[value.phi]));
    Block* body = addBlock(loop.header(), ".body");
    Block* done = addBlock(loop.header(), ".done");
    builder_.createCondBr(builder_.createCompare(isBefore(steps.step), counter, steps.end), body, done);

    continueIn(body);
    std::vector<Cloner> inside(copies.begin(), copies.end());
    writeRound(counter, inside);
    builder_.setOrigin(loop.header()->terminator());
    for (Cloner& values : inside)
      for (const Carried& value : loop.carried)
        values[value.phi]->as<Instruction>()->addIncoming(valueOf(value.next, values), current_);
    counter->addIncoming(add(counter, steps.step), current_);
    builder_.createBr(header);
    continueIn(done);
    return counter;
  }

  static void setCounter(const Node& loop, Value* counter, Cloner& values) {
    for (const Counter* original : loop.counters) values.map(original->phi, counter);
  }

  Value* writePlainRounds(const Node& loop, const Steps& steps, Copies copies) {
    return writeRounds(loop, steps, copies, [&](Value* counter, Copies inside) {
      for (Cloner& values : inside) setCounter(loop, counter, values);
      writeBody(loop.body, inside);
    });
  }

  /// Also gives the carried values their starts. The bounds are those of the first copy.
  Steps enter(const Node& loop, Copies copies) {
    builder_.setOrigin(loop.header()->terminator());
    for (Cloner& values : copies)
      for (const Carried& value : loop.carried) values.map(value.phi, valueOf(value.start, values));
    const Counter& counter = loop.counter();
    Value* end = writeBound(counter.end, loop, copies[0]);
    if (loop.walk != Node::Walk::InTile)
      return {writeBound(counter.first, loop, copies[0]), end, counter.step};
    Value* first = lookup(tileStarts_, &counter);
    Value* endOfTile = add(first, loop.tileSize * counter.step);
    Value* isWhole = builder_.createCompare(isBefore(counter.step), endOfTile, end);
    return {first, builder_.createSelect(isWhole, endOfTile, end), counter.step};
  }

  /// Does the part's round that is due, if it has one.
  void writePart(const Node& part, Value* sweep, Copies copies) {
    const Steps own = enter(part, copies);
    Value* counter = add(sweep, -part.delay);
    Value* hasBegun = builder_.createCompare(Predicate::Sge, counter, own.first);
    Value* goesOn = builder_.createCompare(Predicate::Slt, counter, own.end);
    Block* round = addBlock(part.header(), ".body");
    Block* done = addBlock(part.header(), ".done");
    builder_.createCondBr(builder_.createBinary(Opcode::And, hasBegun, goesOn), round, done);
    continueIn(round);
    std::vector<Cloner> inside(copies.begin(), copies.end());
    for (Cloner& values : inside) setCounter(part, counter, values);
    writeBody(part.body, inside);
    builder_.createBr(done);
    continueIn(done);
  }

  /// It goes from the first round of any part to the last. Their bounds differ by small constants.
  void writeSweep(const Node& loop, Copies copies) {
    int64_t earlier = 0;
    int64_t later = 0;
    for (const Node& part : loop.body) {
      earlier = std::min(earlier, (part.counter().first - loop.counter().first).constantPart() + part.delay);
      later = std::max(later, (part.counter().end - loop.counter().end).constantPart() + part.delay);
    }
    const Steps own = enter(loop, copies);
    writeRounds(loop, {add(own.first, earlier), add(own.end, later), 1}, copies,
                [&](Value* sweep, Copies inside) {
                  for (const Node& part : loop.body) writePart(part, sweep, inside);
                });
  }

  void writeLoop(const Node& loop, Copies copies) {
    if (loop.walk == Node::Walk::Sweep) return writeSweep(loop, copies);
    Steps steps = enter(loop, copies);
    if (loop.walk == Node::Walk::Tiles) {
      steps.step *= loop.tileSize;
      writeRounds(loop, steps, copies, [&](Value* counter, Copies inside) {
        tileStarts_[&loop.counter()] = counter;
        writeBody(loop.body, inside);
      });
      return;
    }
    if (loop.isJammed()) {
      const Steps groups{steps.first, add(steps.end, (1 - loop.copies) * steps.step),
                         loop.copies * steps.step};
      steps.first = writeRounds(loop, groups, copies,
                                [&](Value* counter, Copies inside) { writeGroup(loop, counter, inside[0]); });
      // The size of a tile is a multiple of the copies too.
      const bool leavesNoRounds = roundsOf(loop).value_or(1) % loop.copies == 0;
      if (leavesNoRounds) return;
    }
    writePlainRounds(loop, steps, copies);
  }

  /// One round of a jammed loop.
  void writeGroup(const Node& loop, Value* counter, const Cloner& outside) {
    std::vector<Cloner> copies(loop.copies, outside);
    for (int64_t index = 0; index < loop.copies; ++index)
      setCounter(loop, add(counter, index * loop.counter().step), copies[index]);
    const std::span<const Node> body = loop.body;
    const Node& last = body[loop.together - 1];
    const bool lastGrows = last.isLoop() && boundsDependOn(last, loop);
    writeBody(body.first(lastGrows ? loop.together - 1 : loop.together), copies);
    Value* reached = lastGrows ? writePlainRounds(last, enter(last, copies), copies) : nullptr;
    for (Cloner& values : copies) {
      if (lastGrows && &values != copies.data()) {
        const Counter& inner = last.counter();
        writePlainRounds(last, {reached, writeBound(inner.end, last, values), inner.step}, {&values, 1});
      }
      writeBody(body.subspan(loop.together), {&values, 1});
    }
  }

  /// What is used after the nest now comes from one of two versions.
  void handOverResults(Cloner& values) {
    for (const Block* block : nest_.blocks) {
      for (Instruction* instruction : block->instructions()) {
        SmallVector<Use*> later;
        for (Use& use : instruction->uses())
          if (!nest_.isInside.contains(blockOfUse(use))) later.push_back(&use);
        if (later.empty()) continue;
        Instruction* phi = IRBuilder(exit_).createPhi(instruction->spelledType());
        function_.deriveName(phi, instruction, ".result");
        phi->addIncoming(instruction, lastHeader_);
        for (Use* use : later) use->set(phi);
      }
    }
    for (Instruction* phi : exit_->phis()) phi->addIncoming(valueOf(phi->operand(0), values), current_);
  }

  /// No round of the new loops is one of the source, so a debugger is told that their variables are unknown.
  void forgetVariables(Instruction* position) const {
    const auto forget = [&](const DebugRecord& old) {
      const bool hasValue = old.kind == DebugRecord::Kind::Value || old.kind == DebugRecord::Kind::Assign;
      if (!hasValue) return;
      DebugRecord* record = function_.createRecord(old, old.values);
      makePlainValueRecord(*record);
      forgetRecordedValue(function_.module(), *record);
      position->prependRecords(DebugRecordList(record));
    };
    for (const Block* block : nest_.blocks)
      for (const Instruction* instruction : block->instructions()) instruction->records().forEach(forget);
  }

  Nest& nest_;
  Block* header_;
  Block* preheader_;
  Block* lastHeader_;
  Block* exit_;
  Function& function_;
  PremiseTest test_;
  Block* current_;
  IRBuilder builder_;
  HashMap<const Counter*, Value*> tileStarts_;
};

} // namespace

void lower(Nest& nest) { Writer(nest).run(); }

} // namespace miniopt::nest
