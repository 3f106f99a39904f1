#pragma once

#include "printer/local_labels.h"
#include "transforms/pass.h"

#include <nlohmann/json.hpp>

namespace miniopt {

/// Keeps fields in the order in which they were added.
using ListingData = nlohmann::ordered_json;

/// Shows `text`, or with the parameter `json` one line that holds `data`. The function may be null.
void showListing(const PassContext& context, const Function* function, std::string_view text,
                 const ListingData& data);

/// With commas between, or "none".
std::string joinNames(std::span<const std::string> names);

/// What a printer says about one function, in both forms: a title with indented lines, and a JSON object.
class Listing {
public:
  /// `analysis` names it in the JSON form.
  Listing(std::string_view title, std::string_view analysis, const Function& function);

  /// As an operand is written, without its type.
  std::string name(const Value* value) const;
  template <class Values>
  std::vector<std::string> names(const Values& values) const {
    std::vector<std::string> list;
    for (const Value* value : values) list.push_back(name(value));
    return list;
  }
  /// JSON's null for a null value.
  ListingData nameOrNull(const Value* value) const;

  void line(unsigned depth, std::string_view words);
  /// Says "key: a, b", and puts the list under that key in `object`.
  void list(unsigned depth, std::string_view key, const std::vector<std::string>& items, ListingData& object);
  void show(const PassContext& context) const { showListing(context, &function_, text_, data); }

  ListingData data;

private:
  const Function& function_;
  LocalLabels labels_;
  std::string text_;
};

} // namespace miniopt
