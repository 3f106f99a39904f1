#include "report/timeline.h"

#include "ir/names.h"
#include "report/diff.h"
#include "support/text.h"
#include "support/text_buffer.h"

#include <filesystem>

namespace miniopt {
namespace {

using Lines = std::span<const Snapshot::Line>;

// What these take as JSON, about.
constexpr size_t BytesOfLine = 7;
constexpr size_t BytesOfEdit = 8;
constexpr size_t BytesOfEntry = 12;
constexpr size_t BytesOfPoint = 32;
// A message may hold a whole constant.
constexpr size_t LongestMessage = 1000;

/// A short line of text for each line. An empty one stays so, which the diff looks for.
std::string keysOf(Lines lines, int emptyText) {
  TextBuffer out;
  for (const auto [text, place] : lines) {
    if (text != emptyText) out << text << ' ' << place;
    out << '\n';
  }
  return out.str();
}

std::vector<Timeline::Edit> editsBetween(Lines before, Lines after, int emptyText) {
  // Most steps leave a long start and a long end as they were.
  const auto start = static_cast<int>(std::ranges::mismatch(before, after).in1 - before.begin());
  before = before.subspan(start);
  after = after.subspan(start);
  const auto end = static_cast<int>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
  const std::string keysBefore = keysOf(before.first(before.size() - end), emptyText);
  const std::string keysAfter = keysOf(after.first(after.size() - end), emptyText);

  std::vector<Timeline::Edit> edits = {{start}};
  size_t next = 0;
  for (const DiffLine& line : diffLines(keysBefore, keysAfter)) {
    if (line.kind == DiffLine::Kind::Removed) {
      ++edits.back().dropped;
    } else if (line.kind == DiffLine::Kind::Added) {
      edits.back().added.push_back(after[next++]);
    } else {
      if (edits.back().dropped != 0 || !edits.back().added.empty()) edits.emplace_back();
      ++edits.back().kept;
      ++next;
    }
  }
  edits.push_back({end});
  return edits;
}

/// `.2` if `plain` is `%x` and the line is `  %x.2 = ...` or `x.2:`.
std::string_view suffixOfDefinition(std::string_view line, std::string_view plain) {
  line = trim(line);
  if (line.starts_with('%')) line.remove_prefix(1);
  plain.remove_prefix(1);
  if (!line.starts_with(plain) || !line.substr(plain.size()).starts_with('.')) return {};
  line.remove_prefix(plain.size());
  return line.substr(0, line.find_first_of(" :"));
}

/// Where the whole name stands in the message, from `start` on.
size_t findName(std::string_view message, std::string_view name, size_t start) {
  for (size_t at = message.find(name, start); at != std::string_view::npos; at = message.find(name, at + 1)) {
    const char next = at + name.size() < message.size() ? message[at + name.size()] : ' ';
    if (!isLetter(next) && !isDigit(next) && next != '.' && next != '_') return at;
  }
  return std::string_view::npos;
}

} // namespace

/// Finds the line of a value after a step, or else before it.
class Timeline::Finder {
public:
  /// Later calls win.
  void add(std::span<const Value* const> values, const Snapshot& snapshot, bool isBefore) {
    for (size_t index = 0; index < std::min(values.size(), snapshot.linesOfValues.size()); ++index) {
      const auto found = points_.find(values[index]);
      if (found == points_.end()) continue;
      const int line = snapshot.linesOfValues[index];
      found->second = {NoIndex, snapshot.lines[line].text, line, isBefore, snapshot.lines[line].place};
    }
  }

  void lookFor(const Remark& remark) {
    points_.emplace(remark.subject, Point{NoIndex});
    for (const Remark::Mention& name : remark.names) points_.emplace(name.value, Point{NoIndex});
    for (const Remark::Mention& cause : remark.causes) points_.emplace(cause.value, Point{NoIndex});
  }

  const Point& pointAt(const Value* value) const { return points_.at(value); }

  /// Copies of a value share its name, until the printer tells them apart by a suffix.
  std::string messageWithSuffixes(const Remark& remark, const HistoryTables& tables) const {
    std::string message = remark.text.message;
    size_t done = 0;
    for (const auto& [value, name] : remark.names) {
      const size_t start = findName(message, name, done);
      if (start == std::string::npos) continue;
      done = start + name.size();
      if (const int quote = pointAt(value).quote; quote != NoIndex)
        message.insert(done, suffixOfDefinition(tables.text(quote), name));
    }
    return message;
  }

private:
  HashMap<const Value*, Point> points_;
};

Timeline::Timeline(const Module& module, const Function* function, bool isNew, SourceFiles& files)
    : module_(module), function_(function), name_(function ? nameOf(function) : "the global variables"),
      tables_(files) {
  if (!isNew) update();
  if (versions_.empty()) versions_.emplace_back();
  entries_.push_back({nullptr, 0});
}

void Timeline::update() {
  const Snapshot earlier =
      std::exchange(snapshot_, isGone() ? Snapshot() : makeSnapshot(module_, function_, tables_));
  if (snapshot_.lines == earlier.lines) return;
  const size_t instructions = function_ && !isGone() ? function_->instructionCount() : 0;
  versions_.push_back({instructions, editsBetween(earlier.lines, snapshot_.lines, tables_.indexOf(""))});
  for (const Edit& edit : versions_.back().edits) bytes_ += BytesOfEdit + edit.added.size() * BytesOfLine;
}

void Timeline::before() {
  if (!isGone() && merged_.empty()) valuesBefore_ = listedValues(module_, function_);
}

void Timeline::after(const Step& step, std::span<const Remark* const> remarks) {
  const std::vector<const Value*> valuesBefore = std::exchange(valuesBefore_, {});
  if (isGone() && snapshot_.lines.empty()) return;
  if (bytes() > room) {
    merged_.push_back(&step.pass);
    mergedTime_ += step.time;
    return;
  }

  Finder finder;
  for (const Remark* remark : remarks) finder.lookFor(*remark);
  if (!remarks.empty()) finder.add(valuesBefore, snapshot_, step.changedIr);
  if (step.changedIr) update();
  if (step.changedIr && !remarks.empty() && !isGone())
    finder.add(listedValues(module_, function_), snapshot_, false);

  Entry entry{&step.pass, versions_.size() - 1, step.time};
  for (const Remark* remark : remarks) entry.remarks.push_back(explain(*remark, finder));
  entries_.push_back(std::move(entry));
  bytes_ += BytesOfEntry;
}

void Timeline::finish() {
  if (merged_.empty()) return;
  update();
  entries_.push_back({nullptr, versions_.size() - 1, mergedTime_});
}

Timeline::Explanation Timeline::explain(const Remark& remark, const Finder& finder) {
  Point point = finder.pointAt(remark.subject);
  point.message = tables_.indexOf(finder.messageWithSuffixes(remark, tables_).substr(0, LongestMessage));
  if (point.place == NoIndex) point.place = tables_.placeOf(remark.location);
  if (const SourceOffset offset = remark.text.offset; offset != NoOffset) {
    const Source& input = module_.source();
    const std::string name = std::filesystem::path(input.fileAt(offset).name).filename().string();
    point.placeInInput = tables_.indexOf(fmt::format("{}:{}", name, input.position(offset).line));
  }

  Explanation explanation{remark.kind == Remark::Kind::Missed, {point}};
  for (const auto& [culprit, note] : remark.causes) {
    Point cause = finder.pointAt(culprit);
    cause.message = tables_.indexOf(note);
    // One in another function, such as a callee, can be shown only as the input has it.
    const auto inInput = std::ranges::find(remark.text.notes, note, &Diagnostic::Note::message);
    if (cause.quote == NoIndex && inInput == remark.text.notes.end()) continue;
    if (cause.quote == NoIndex) {
      const auto [line, before, after] = module_.source().position(inInput->offset);
      cause.quote = tables_.indexOf(fmt::format("{}{}", before, after).substr(0, LongestMessage));
    }
    explanation.points.push_back(cause);
  }
  bytes_ += explanation.points.size() * BytesOfPoint;
  return explanation;
}

} // namespace miniopt
