// Seeded random tests, each against a slow and obvious method.
#include "../fuzz/round_trip.h"
#include "analysis/dominators.h"
#include "ir/float_format.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <gtest/gtest.h>
#include <random>

namespace miniopt {
namespace {

using Random = std::mt19937_64;

std::string randomGraph(Random& random) {
  const unsigned count = 2 + random() % 12;
  std::string text = "define void @f(i1 %c) {\n";
  for (unsigned block = 0; block < count; ++block) {
    const auto target = [&] { return 1 + random() % (count - 1); };
    const uint64_t first = target();
    text += random() % 6 == 0
                ? fmt::format("b{}: ret void\n", block)
                : fmt::format("b{}: br i1 %c, label %b{}, label %b{}\n", block, first, target());
  }
  return text + "}\n";
}

/// Whether a path from `from` that avoids `avoided` reaches `to`, or an exit if that is null.
bool reaches(const Block* from, const Block* to, const Block* avoided) {
  std::vector<const Block*> seen{from};
  for (size_t next = 0; next < seen.size(); ++next) {
    const Block* block = seen[next];
    if (block == avoided) continue;
    if (to ? block == to : block->successors().size() == 0) return true;
    for (const Block* successor : block->successors())
      if (std::ranges::count(seen, successor) == 0) seen.push_back(successor);
  }
  return false;
}

TEST(Properties, DominatorsFollowTheirDefinition) {
  Random random(1);
  for (int round = 0; round < 1000; ++round) {
    Module module(Source("graph", randomGraph(random)));
    Diagnostics diagnostics;
    readModule(module, {}, diagnostics);
    ASSERT_FALSE(diagnostics.hasErrors());
    const Function& function = *module.functions()[0];
    const DominatorTree forward(function);
    const DominatorTree backward(function, DominatorTree::Direction::Backward);
    for (const Block* a : function.blocks()) {
      for (const Block* b : function.blocks()) {
        ASSERT_EQ(forward.dominates(a, b),
                  reaches(function.entry(), b, nullptr) && !reaches(function.entry(), b, a))
            << module.source().text();
        ASSERT_EQ(backward.dominates(a, b), reaches(b, nullptr, nullptr) && !reaches(b, nullptr, a))
            << module.source().text();
      }
    }
  }
}

TEST(Properties, NarrowingAgreesWithTheProcessor) {
  Random random(2);
  const Context context;
  for (int round = 0; round < 100000; ++round) {
    // Short significands give exact results and ties; the exponents reach past both ends of float's range.
    const double value = std::ldexp(static_cast<double>(random() >> (11 + random() % 53)),
                                    static_cast<int>(random() % 340) - 210);
    const Narrowed narrowed =
        narrowDouble(std::bit_cast<uint64_t>(value), context.keywordType(TypeKind::Float));
    ASSERT_EQ(narrowed.bits, std::bit_cast<uint32_t>(static_cast<float>(value))) << value;
    ASSERT_EQ(narrowed.isExact, static_cast<float>(value) == value) << value;
  }
}

std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).starts_with(';')) continue;
    for (const std::string_view word : split(line, ' ')) words.emplace_back(word);
    words.emplace_back("\n");
  }
  return words;
}

/// Drops, replaces or cuts one word.
std::string damage(const std::vector<std::string>& original, int round, Random& random) {
  std::vector<std::string> words = original;
  std::string& victim = words[random() % words.size()];
  switch (round % 3) {
  case 0: victim.clear(); break;
  case 1: victim = original[random() % original.size()]; break;
  default: victim.resize(victim.size() / 2);
  }
  std::string text;
  for (const std::string& word : words) text += word + ' ';
  return text;
}

std::vector<std::filesystem::path> findTests(const std::filesystem::path& folder,
                                             std::string_view extension) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    if (entry.path().extension() == extension) paths.push_back(entry.path());
  std::ranges::sort(paths);
  return paths;
}

TEST(Properties, DamagedFilesAreRejectedOrSurviveARoundTrip) {
  const std::vector<std::filesystem::path> paths = findTests(LIT_DIRECTORY, ".ll");
  ASSERT_FALSE(paths.empty());
  Random random(3);
  for (const std::filesystem::path& path : paths) {
    const std::vector<std::string> original = wordsOf(Source::read(path).text());
    for (int round = 0; round < 60 && !original.empty(); ++round)
      ASSERT_EQ(findRoundTripFault(damage(original, round, random)), "") << path;
  }
}

/// The text of the file that split-file makes of the test under this name. Empty if there is none.
std::string partOf(std::string_view test, std::string_view name) {
  const std::string header = fmt::format("#--- {}\n", name);
  if (!contains(test, header)) return "";
  const std::string_view rest = test.substr(test.find(header) + header.size());
  return std::string(rest.substr(0, rest.find("#--- ")));
}

TEST(Properties, DamagedPairsAreRejectedOrLinkAndSurviveARoundTrip) {
  Random random(4);
  int pairs = 0;
  for (const std::filesystem::path& path : findTests(LIT_DIRECTORY "/link", ".test")) {
    const Source test = Source::read(path);
    std::array files{partOf(test.text(), "a.ll"), partOf(test.text(), "b.ll")};
    if (files[0].empty()) continue;
    ++pairs;
    for (int round = 0; round < 150; ++round) {
      std::swap(files[0], files[1]);
      std::array both{damage(wordsOf(files[0]), round, random), files[1]};
      if (random() % 2 == 0) std::swap(both[0], both[1]);
      const std::string text = fmt::format("{}{}{}", both[0], NextFile, both[1]);
      ASSERT_EQ(findRoundTripFault(text), "") << text;
    }
  }
  EXPECT_GT(pairs, 0);
}

} // namespace
} // namespace miniopt
