// Writes the loads and stores of a vector loop, each in the form that its plan has given it.
#pragma once

#include "transforms/loop/expander.h"
#include "transforms/vector/vector_plan.h"

namespace miniopt {

class AccessWriter {
public:
  /// `before` writes in front of the vector loop and `body` in it, where `round` rounds have been done.
  AccessWriter(const VectorPlan& plan, IRBuilder& before, IRBuilder& body, Value* round, StepFreezer& freezer)
      : plan_(plan), before_(before), body_(body), round_(round), freezer_(freezer) {}

  /// `indices` is for a load that is gathered.
  Value* load(const VectorAccess& access, unsigned part, Value* indices = nullptr);
  /// `mask` is for a store that blends or is guarded.
  void store(const VectorAccess& access, unsigned part, Value* vector, Value* mask);
  /// For a store that does not move.
  void storeOnce(const VectorAccess& access, IRBuilder& after, Value* scalar);
  /// Comes last, since it splits the vector loop's block.
  void writeGuards() const;

private:
  /// An address in the first of the rounds that run at once.
  struct Cursor {
    Polynomial formula;
    Value* address;
  };

  /// A group of interleaved accesses, by its leader, and a part.
  using GroupPart = std::pair<size_t, unsigned>;

  Type* vectorOf(const VectorAccess& access, unsigned lanes) const;
  Value* startOf(const VectorAccess& access);
  Value* addressIn(unsigned round, const VectorAccess& access, int64_t extraBytes = 0);
  Value* createCursor(const VectorAccess& access);
  Value* loadAt(Value* address, const VectorAccess& access, Type* type);
  Instruction* storeAt(Value* address, const VectorAccess& access, Value* value);
  Value* reversed(Value* vector);
  Value* gather(const VectorAccess& access, Value* indices);
  Value* loadInterleaved(const VectorAccess& access, unsigned part);
  void storeInterleaved(const VectorAccess& access, unsigned part, Value* vector);

  const VectorPlan& plan_;
  IRBuilder& before_;
  IRBuilder& body_;
  Value* round_;
  StepFreezer& freezer_;
  std::vector<Cursor> cursors_;
  HashMap<const VectorAccess*, Value*> starts_;
  HashMap<const VectorAccess*, Value*> steps_;
  /// The one or two wide loads of a group, since the last store.
  HashMap<GroupPart, std::pair<Value*, Value*>> loadedGroups_;
  /// What the members of a group have been given to store so far.
  HashMap<GroupPart, Parts> waitingStores_;
  /// Each with its mask.
  std::vector<std::pair<Instruction*, Value*>> guardedStores_;
};

} // namespace miniopt
