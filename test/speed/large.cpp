// A large C++ module for `scripts/bench speed`: three libraries of templates make 5,000 functions of this.
#include <CLI/CLI.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <regex>

int main(int argc, char** argv) {
  std::string text;
  std::string pattern;
  int indent = 0;
  CLI::App app;
  app.add_option("--json", text);
  app.add_option("--pattern", pattern);
  app.add_option("--indent", indent);
  CLI11_PARSE(app, argc, argv);
  std::cout << nlohmann::json::parse(text).dump(indent) << std::regex_search(text, std::regex(pattern));
}
