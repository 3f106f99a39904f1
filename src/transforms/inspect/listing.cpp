#include "transforms/inspect/listing.h"

#include "ir/names.h"
#include "printer/printer.h"

#include <fmt/ranges.h>

namespace miniopt {
namespace {

// Indenting a long chain all the way would take quadratic space.
constexpr unsigned DeepestIndent = 40;
constexpr size_t SpacesPerLevel = 2;
constexpr int OnOneLine = -1;

} // namespace

void showListing(const PassContext& context, const Function* function, std::string_view text,
                 const ListingData& data) {
  if (!context.hasParameter("json")) return context.show(Remark::Kind::Listing, function, text);
  const std::string line = data.dump(OnOneLine, ' ', false, ListingData::error_handler_t::replace);
  context.show(Remark::Kind::Listing, function, line + '\n');
}

std::string joinNames(std::span<const std::string> names) {
  return names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "));
}

Listing::Listing(std::string_view title, std::string_view analysis, const Function& function)
    : function_(function), labels_(function, LocalLabels::Numbering::AsInput),
      text_(fmt::format("{} of {}:\n", title, nameOf(&function))) {
  data["analysis"] = analysis;
  data["function"] = nameOf(&function);
}

std::string Listing::name(const Value* value) const {
  const auto* local = value->as<LocalValue>();
  return local ? labels_.spell(local) : dumpOperand(value);
}

ListingData Listing::nameOrNull(const Value* value) const {
  if (!value) return nullptr;
  return name(value);
}

void Listing::line(unsigned depth, std::string_view words) {
  const unsigned level = 1 + std::min(depth, DeepestIndent);
  text_.append(SpacesPerLevel * level, ' ');
  text_ += words;
  if (depth > DeepestIndent) text_ += fmt::format(" (depth {})", depth);
  text_ += '\n';
}

void Listing::list(unsigned depth, std::string_view key, const std::vector<std::string>& items,
                   ListingData& object) {
  // The lists of "in" and "out" start in one column.
  line(depth, fmt::format("{:<4} {}", fmt::format("{}:", key), joinNames(items)));
  object[std::string(key)] = items;
}

} // namespace miniopt
