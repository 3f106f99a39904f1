// The memory of one run. An object holds only the bytes that the run has written.
#pragma once

#include "prove/testing/inputs.h"

#include <deque>
#include <functional>

namespace miniopt::prove::testing {

struct Object {
  enum class Kind : uint8_t { None, Outside, Variable, Function, Local, Heap };
  static constexpr uint64_t PageBytes = 64;

  Kind kind = Kind::None;
  bool isAlive = true;
  bool isConstant = false;
  bool isHidden = false;
  /// An attribute has said that it can be read, which optimizers take to hold for as long as they like.
  bool isPromisedAlive = false;
  /// An `!invariant.load` has read it.
  bool isInvariant = false;
  uint64_t address = 0;
  uint64_t size = 0;
  /// What its address is certain to be a multiple of; 0 if the address itself decides.
  uint64_t alignment = 0;
  /// The global, or the instruction that made it. May be null.
  const Value* source = nullptr;
  std::map<uint64_t, std::vector<Byte>> pages = {};
};

class Memory {
public:
  /// Gives the value of a scalar constant.
  using Evaluator = std::function<Word(const Constant*)>;

  Memory(Inputs& inputs, Side side, Evaluator evaluate)
      : inputs_(inputs), side_(side), evaluate_(std::move(evaluate)) {}

  Object& object(ObjectId id);
  Word addressOf(const Global* global);
  Word allocate(Object::Kind kind, uint64_t size, uint64_t alignment, const Value* source);
  /// The id that the next private object will have.
  ObjectId nextPrivate() const { return FirstPrivate + private_.size(); }
  uint64_t offsetOf(const Word& pointer) {
    return static_cast<uint64_t>(pointer.bits) - object(pointer.object).address;
  }
  bool holds(const Word& pointer, uint64_t size);
  unsigned pointerBytes() const { return inputs_.subject.pointerBits / 8; }
  /// The object in which, or just after which, the address lies; 0 if none.
  ObjectId objectAt(uint64_t address);

  // The caller has checked that the bytes are inside the object.
  Byte byteAt(ObjectId id, uint64_t offset);
  void setByte(ObjectId id, uint64_t offset, const Byte& byte);
  /// `type` says what to make up if the bytes have no contents yet. It may be null.
  Word read(ObjectId id, uint64_t offset, unsigned size, const Type* type);
  void write(ObjectId id, uint64_t offset, unsigned size, const Word& word);
  /// Makes its contents uninitialized.
  void setAlive(ObjectId id, bool isAlive);

  std::string describe(ObjectId id);
  std::string show(const Word& word, unsigned width, const Type* type);

  /// Goes up whenever anything changes.
  uint64_t version = 0;
  /// The run has read an internal variable that held something other than its initializer.
  bool hasReadMadeUpHiddenState = false;

private:
  void describeShared(ObjectId id, Object& object);
  Byte unwrittenByte(ObjectId id, uint64_t offset, unsigned size, const Type* type);
  Byte byteOfConstant(const Constant* constant, uint64_t offset);

  Inputs& inputs_;
  Side side_;
  Evaluator evaluate_;
  std::deque<Object> shared_;
  std::deque<Object> private_;
  HashMap<const Global*, Word> addresses_;
};

} // namespace miniopt::prove::testing
