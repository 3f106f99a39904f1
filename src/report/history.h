#pragma once

#include "report/change_tracker.h"
#include "report/layout.h"

namespace miniopt {

/// What every step did to each function, for the report.
class History : public ChangeTracker {
public:
  /// A function as one step left it.
  struct Version {
    std::string text;
    size_t instructions = 0;
    std::optional<size_t> graph = {}; ///< An index into `graphs`.
  };
  struct Entry {
    const PassInfo* pass; ///< Null for the input.
    std::chrono::nanoseconds time;
    size_t version;
    std::vector<Remark> remarks;
  };
  struct Timeline {
    std::string name;
    std::vector<Version> versions = {};
    std::vector<Entry> entries = {};
  };

  explicit History(const FunctionFilter& chosen) : ChangeTracker(chosen) {}

  std::vector<Timeline> timelines;
  /// Each shape once: most steps leave it as it was.
  std::vector<FlowGraph> graphs;
  size_t functionsLeftOut = 0;

private:
  void narrow(std::vector<Function*>& functions) override;
  void began(const Subject& subject) override;
  void stepped(const Step& step, const Subject& subject, const std::optional<std::string>& earlier,
               std::span<const Remark> remarks) override;
  Version snapshot(const Subject& subject);

  std::map<FlowGraph, size_t> graphIndices_;
};

} // namespace miniopt
