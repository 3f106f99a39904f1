#include "prove/smt/z3.h"

#include "prove/smt/script.h"
#include "support/check.h"
#include "support/subprocess.h"
#include "support/text.h"

#include <fmt/format.h>

namespace miniopt::smt {
namespace {

// Also on a machine that is very busy.
constexpr std::chrono::seconds TimeToStart(30);

Answer unknown(std::string reason) { return {.kind = Answer::Kind::Unknown, .reason = std::move(reason)}; }

Answer readAnswer(std::string_view output, std::span<const Term> wanted, Limits limits) {
  const std::vector<std::string_view> lines = split(output, '\n');
  const std::string_view verdict = lines.empty() ? "" : lines[0];
  if (verdict == "unsat") return {Answer::Kind::Impossible};
  if (contains(output, "memory")) return unknown("the solver ran out of memory");
  if (verdict.starts_with("(error")) throw InternalError(fmt::format("Z3 refuses a formula: {}", verdict));
  if (verdict != "sat") {
    const bool isLate = std::chrono::steady_clock::now() >= limits.deadline;
    return unknown(isLate || verdict == "timeout" ? "the time ran out" : "the solver gave up");
  }
  Answer answer{Answer::Kind::Possible};
  for (size_t index = 0; index < wanted.size(); ++index) {
    // Z3 may leave a value open that depends on a quantifier. The interpreter judges the model anyway.
    const std::string_view line = index + 1 < lines.size() ? lines[index + 1] : "";
    answer.model.add(wanted[index], readValue(line).value_or(0));
  }
  return answer;
}

} // namespace

std::optional<UInt128> readValue(std::string_view line) {
  if (line == "true" || line == "false") return line == "true" ? 1 : 0;
  if (!line.starts_with("#x") && !line.starts_with("#b")) return std::nullopt;
  const unsigned bitsPerDigit = line[1] == 'x' ? 4 : 1;
  UInt128 value = 0;
  for (const char digit : line.substr(2)) value = value << bitsPerDigit | hexDigitValue(digit);
  return value;
}

bool isZ3Installed() {
  static const bool isInstalled =
      runProgram({"z3", "-version"}, "", std::chrono::steady_clock::now() + TimeToStart)
          .value_or(ProgramResult())
          .succeeded;
  return isInstalled;
}

std::string runZ3(std::string_view script) {
  return runProgram({"z3", "-in", "pp.single_line=true"}, script).value_or(ProgramResult()).output;
}

Answer check(Term condition, std::span<const Term> wanted, Limits limits) {
  if (condition->isFalse()) return {Answer::Kind::Impossible};
  Script script;
  script.addLine(fmt::format("(assert {})", script.define(condition)));
  std::string questions;
  for (const Term term : wanted)
    questions += fmt::format("(eval {} :completion true)\n", script.define(term));
  script.addLine("(check-sat)");
  script.addLine(questions);

  const std::vector<std::string> command{"z3", "-in", fmt::format("-memory:{}", limits.megabytes),
                                         "pp.single_line=true"};
  const std::optional<ProgramResult> result = runProgram(command, script.text(), limits.deadline);
  if (!result) return unknown("z3 could not be started");
  return readAnswer(result->output, wanted, limits);
}

} // namespace miniopt::smt
