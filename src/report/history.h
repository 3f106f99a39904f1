#pragma once

#include "report/function_filter.h"
#include "report/timeline.h"

#include <list>

namespace miniopt {

/// What every step did to each function, for the report.
class History : public Observer {
public:
  explicit History(const FunctionFilter& filter) : filter_(filter) {}

  void before(const Step& step) override;
  void after(const Step& step, std::span<const Remark> remarks) override;
  /// After the last step, even if there was none.
  void finish(const Module& module);

  const std::list<Timeline>& timelines() const { return timelines_; }
  /// The names of the functions for which there is no room.
  const std::vector<std::string>& leftOut() const { return leftOut_; }
  const SourceFiles& files() const { return files_; }

private:
  void start(const Module& module);
  void add(const Module& module, const Function* function, bool isNew);
  void leaveOutLargest();

  const FunctionFilter& filter_;
  bool hasStarted_ = false;
  size_t instructions_ = 0;
  SourceFiles files_;
  std::list<Timeline> timelines_;
  std::vector<std::string> leftOut_;
  /// Every function that has been seen. Null for one that is not recorded.
  HashMap<const Function*, Timeline*> timelineOf_;
};

} // namespace miniopt
