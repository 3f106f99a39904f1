// Builds, prints, parses and queries JSON with nlohmann's library. The argument is the number of rounds.
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>

using nlohmann::json;

static json makeDocument() {
  json people = json::array();
  for (int index = 0; index < 500; ++index)
    people.push_back({{"id", index},
                      {"name", "person \"" + std::to_string(index * 7919 % 1000) + "\""},
                      {"score", index / 7.0},
                      {"tags", {index % 2 == 0, nullptr, index % 5}}});
  return {{"people", people}};
}

int main(int argc, char** argv) {
  std::string report;
  for (int round = argc > 1 ? std::atoi(argv[1]) : 1; round > 0; --round) {
    const json document = makeDocument();
    const std::string text = document.dump(2);
    const json parsed = json::parse(text);
    double total = 0;
    for (const json& person : parsed["people"])
      total += person["score"].get<double>() + person["tags"][2].get<int>();
    int errorId = 0;
    try {
      total += json::parse(text.substr(0, 200)).size();
    } catch (const json::parse_error& error) {
      errorId = error.id;
    }
    report = json{text.size(), parsed == document, total, errorId}.dump();
  }
  std::puts(report.c_str());
}
