#pragma once

#include "interp/memory.h"
#include "support/hash_map.h"

namespace miniopt::interp {

/// The memory of one run, with the module's globals and constants placed in it as they are first needed.
class World {
public:
  World(const Module& program, const RunSettings& chosen);

  Site addSite(const Value* value) {
    sites.push_back(value);
    return sites.size() - 1;
  }
  /// An `undef` or `poison` in it is said to come from `site`.
  void appendCells(const Constant* constant, Site site, std::vector<Cell>& cells);
  void store(uint64_t address, const Constant* constant, Site site);
  /// Gives the variables that have been placed their contents. Call it before the program goes on.
  void initializeVariables();
  uint64_t addressOf(const Global* global);
  /// 0 if nothing has needed it yet.
  uint64_t addressIfPlaced(const Global* global) const { return lookup(addresses_, global); }
  uint64_t addressOfLabel(const Block* block);

  const Module& module;
  const RunSettings& settings;
  std::vector<const Value*> sites{nullptr};
  Memory memory;
  /// What `stdin`, `stdout` and `stderr` point to.
  std::array<uint64_t, 3> streams{};

private:
  Scalar scalarOf(const Constant* constant, Site site);
  void appendWideCells(const Constant* constant, Site site, std::vector<Cell>& cells);
  void storeWide(uint64_t address, const Constant* constant, Site site);
  Scalar evaluate(const CompoundKey& expression, Site site);
  uint64_t place(const Global* global);

  HashMap<const Value*, uint64_t> addresses_;
  std::vector<const Variable*> uninitialized_;
};

/// Calls `addIndex` with each index of a getelementptr that steps over an array, and its scale. Returns the
/// offset of the struct fields.
uint64_t walkIndices(const Value* gep, FunctionRef<void(Value*, uint64_t)> addIndex);

} // namespace miniopt::interp
