#include "report/history.h"

#include "ir/names.h"

namespace miniopt {
namespace {

// These limits keep a page small enough to mail, and quick to write and to open. They are lifted for the
// functions that -filter-print-funcs names.
constexpr size_t MostBytes = 14'000'000;
// The function's last version comes on top of this, and others should still fit beside it.
constexpr size_t MostBytesOfOne = 7'000'000;
// More than this many instructions of input would not fit, so recording them would only cost time.
constexpr size_t MostInstructions = 100'000;
// The steps of even an empty function take as much room as this many instructions.
constexpr size_t LeastInstructions = 10;

bool isMain(const Function* function) { return function && function->name() == "main"; }

} // namespace

void History::start(const Module& module) {
  if (std::exchange(hasStarted_, true)) return;
  std::vector<Function*> functions = module.definitions();
  std::ranges::stable_partition(functions, isMain);
  for (const Function* function : functions) add(module, function, false);
  if (!filter_.isNarrowed()) add(module, nullptr, false);
}

void History::add(const Module& module, const Function* function, bool isNew) {
  timelineOf_[function] = nullptr;
  if (!filter_.admits(function)) return;
  const size_t size = function ? std::max(function->instructionCount(), LeastInstructions) : 0;
  if (!filter_.isNarrowed() && instructions_ + size > MostInstructions) {
    leftOut_.push_back(nameOf(function));
    return;
  }
  instructions_ += size;
  Timeline& timeline = timelines_.emplace_back(module, function, isNew, files_);
  if (!filter_.isNarrowed()) timeline.room = MostBytesOfOne;
  timelineOf_[function] = &timeline;
}

void History::before(const Step& step) {
  start(step.module);
  if (!step.function) {
    for (Timeline& timeline : timelines_) timeline.before();
  } else if (Timeline* timeline = timelineOf_[step.function]) {
    timeline->before();
  }
}

void History::after(const Step& step, std::span<const Remark> remarks) {
  HashMap<std::string_view, std::vector<const Remark*>> remarksByFunction;
  for (const Remark& remark : remarks)
    if (isAnyOf(remark.kind, Remark::Kind::Done, Remark::Kind::Missed))
      remarksByFunction[remark.function].push_back(&remark);
  const auto record = [&](Timeline& timeline) {
    const std::string name = timeline.function() ? nameOf(timeline.function()) : "";
    const auto found = remarksByFunction.find(name);
    timeline.after(step, found == remarksByFunction.end() ? std::vector<const Remark*>() : found->second);
  };

  if (step.function) {
    if (Timeline* timeline = timelineOf_[step.function]) record(*timeline);
    return;
  }
  for (const Function* function : step.module.definitions())
    if (!timelineOf_.contains(function)) add(step.module, function, true);
  for (Timeline& timeline : timelines_) record(timeline);
}

void History::finish(const Module& module) {
  start(module);
  for (Timeline& timeline : timelines_) timeline.finish();
  if (!filter_.isNarrowed()) leaveOutLargest();
  std::ranges::sort(leftOut_);
}

void History::leaveOutLargest() {
  std::vector<const Timeline*> mostWanted;
  for (const Timeline& timeline : timelines_) mostWanted.push_back(&timeline);
  std::ranges::stable_sort(mostWanted, {}, [](const Timeline* timeline) {
    return std::pair(!isMain(timeline->function()), timeline->bytes());
  });
  size_t room = MostBytes;
  for (const Timeline* timeline : mostWanted) {
    if (timeline->bytes() <= room) {
      room -= timeline->bytes();
    } else {
      leftOut_.push_back(timeline->name());
      timelineOf_[timeline->function()] = nullptr;
    }
  }
  timelines_.remove_if([&](const Timeline& timeline) { return !timelineOf_[timeline.function()]; });
}

} // namespace miniopt
