#include "interp/listing.h"

#include "ir/module.h"
#include "ir/names.h"
#include "printer/writer.h"
#include "support/text.h"

#include <fmt/core.h>

namespace miniopt::interp {
namespace {

/// The `!DIFile` of its `!dbg`, or null.
const MetadataNode* fileOf(const Instruction* instruction) {
  const MetadataNode* scope =
      instruction->location() ? instruction->location()->field("scope").node() : nullptr;
  return scope ? scope->field("file").node() : nullptr;
}

std::vector<std::string> readSourceFile(const MetadataNode* file, const std::filesystem::path& ir) {
  std::vector<std::string> lines;
  for (const std::filesystem::path& path : pathsOfSource(file, ir)) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) continue;
    try {
      const Source source = Source::read(std::filesystem::absolute(path));
      for (std::string_view line : split(source.text().substr(source.start(source.files()[0])), '\n')) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back(withoutControls(line));
      }
      break;
    } catch (const FileError&) {
      continue;
    }
  }
  return lines;
}

} // namespace

std::string stringField(const MetadataNode* node, std::string_view key) {
  const std::string_view quoted = node ? node->field(key).text() : "";
  return quoted.size() < 2 ? "" : withoutEscapes(quoted.substr(1, quoted.size() - 2));
}

std::vector<std::filesystem::path> pathsOfSource(const MetadataNode* file, const std::filesystem::path& ir) {
  const std::filesystem::path name = stringField(file, "filename");
  return {stringField(file, "directory") / name, name, ir.parent_path() / name.filename()};
}

Line lineInIr(const Instruction* instruction) {
  const Function* function = instruction->function();
  const Source& source = function->module().source();
  const SourceOffset offset = instruction->offset() != NoOffset ? instruction->offset() : function->offset;
  if (offset == NoOffset) return {withoutControls(source.name())};
  return {withoutControls(source.fileAt(offset).name), source.position(offset).line};
}

Line lineInSource(const Instruction* instruction) {
  const MetadataNode* file = fileOf(instruction);
  if (!file) return {};
  Line line{withoutControls(stringField(file, "filename"))};
  const std::string_view digits = instruction->location()->field("line").text();
  readDigits(digits, line.number);
  return line;
}

unsigned lineOf(const Instruction* instruction) {
  const unsigned inSource = lineInSource(instruction).number;
  return inSource != 0 ? inSource : lineInIr(instruction).number;
}

std::string describePlace(const Instruction* instruction) {
  Line line = lineInSource(instruction);
  if (line.number == 0) line = lineInIr(instruction);
  return fmt::format("{}:{}", line.file, line.number);
}

std::string spellInstruction(const Instruction* instruction) {
  TextBuffer out;
  Writer(out, instruction->context().dialect, nullptr).writeInstruction(instruction);
  std::string text;
  for (const std::string_view line : split(out.view(), '\n'))
    text += fmt::format("{}{}", text.empty() ? "" : " ", trim(line));
  const std::span<const Attachment> attachments = instruction->attachments();
  if (!instruction->location() && attachments.empty()) return withoutControls(text);
  const std::string_view first = instruction->location() ? "dbg" : attachments[0].name;
  return withoutControls(text.substr(0, text.rfind(fmt::format(", !{} ", first))));
}

std::string withoutControls(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; }, '?');
  return result;
}

const std::vector<std::string>& SourceFiles::linesOf(const Instruction* instruction) {
  const MetadataNode* file = fileOf(instruction);
  const auto [entry, isNew] = files_.try_emplace(file);
  if (isNew && file) entry->second = readSourceFile(file, lineInIr(instruction).file);
  return entry->second;
}

std::string SourceFiles::quote(const Instruction* instruction) {
  const Line line = lineInSource(instruction);
  if (line.number == 0) return "";
  const std::vector<std::string>& lines = linesOf(instruction);
  if (line.number > lines.size()) return describePlace(instruction);
  return fmt::format("{}: {}", describePlace(instruction), trim(lines[line.number - 1]));
}

} // namespace miniopt::interp
