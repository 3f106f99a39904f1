#pragma once

#include "pipeline/observer.h"
#include "report/snapshot.h"

namespace miniopt {

/// What each step did to one function, or to the global variables. web/viewer/history.ts has the same types.
class Timeline {
public:
  /// Keeps some lines of the version before, then drops some, then adds some.
  struct Edit {
    int kept = 0;
    int dropped = 0;
    std::vector<Snapshot::Line> added = {};
  };
  struct Version {
    size_t instructions = 0;
    std::vector<Edit> edits = {};
  };
  /// A remark or one of its causes, with the line that it is about. All but `line` index the tables.
  struct Point {
    int message;
    int quote = NoIndex;
    int line = NoIndex;
    bool isBefore = false; ///< The step removed the line.
    int place = NoIndex;
    int placeInInput = NoIndex;
  };
  struct Explanation {
    bool isMissed;
    std::vector<Point> points;
  };
  struct Entry {
    const PassInfo* pass; ///< Null for the input, and for the steps that there was no room for.
    size_t version;
    std::chrono::nanoseconds time = {};
    std::vector<Explanation> remarks = {};
  };

  /// `function` is null for the variables. One that a pass has just made starts from nothing.
  Timeline(const Module& module, const Function* function, bool isNew, SourceFiles& files);

  const Function* function() const { return function_; }
  void before();
  /// `remarks` are those about this function.
  void after(const Step& step, std::span<const Remark* const> remarks);
  /// Ends a timeline that has run out of room with the function as it finally is.
  void finish();

  const std::string& name() const { return name_; }
  const HistoryTables& tables() const { return tables_; }
  const std::vector<Version>& versions() const { return versions_; }
  const std::vector<Entry>& entries() const { return entries_; }
  /// The passes that the last entry stands for together.
  const std::vector<const PassInfo*>& merged() const { return merged_; }
  /// About how many it takes in the page.
  size_t bytes() const { return bytes_ + tables_.bytes(); }

  /// Once it has this many bytes, its further steps are merged into one.
  size_t room = SIZE_MAX;

private:
  class Finder;

  bool isGone() const { return function_ && (function_->isErased() || !function_->hasBody()); }
  void update();
  Explanation explain(const Remark& remark, const Finder& finder);

  const Module& module_;
  const Function* function_;
  std::string name_;
  HistoryTables tables_;
  std::vector<Version> versions_;
  std::vector<Entry> entries_;
  std::vector<const PassInfo*> merged_;
  std::chrono::nanoseconds mergedTime_{};
  size_t bytes_ = 0;

  Snapshot snapshot_;
  std::vector<const Value*> valuesBefore_; ///< While a step runs. Values may move between two steps.
};

} // namespace miniopt
