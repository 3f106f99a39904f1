#pragma once

#include "ir/function.h"
#include "support/diagnostic.h"

#include <map>

namespace miniopt {

/// One thing that a pass did or did not do, and why.
struct Remark {
  enum class Kind : uint8_t {
    Done,
    Missed,
    Warning,
    Listing, ///< An analysis as text.
    Graph,   ///< In Graphviz's language.
  };

  /// The value may be gone by the end of the pass, so its address is only to be compared.
  struct Mention {
    const Value* value;
    std::string text;
  };

  Kind kind;
  std::string_view pass;
  std::string
      function; ///< As in `@main`, or empty. The function itself may be gone by the time this is read.
  const MetadataNode* location; ///< The debug location, if there is one.
  Diagnostic text;

  // With these, the report finds the lines that are meant. `text` knows only the input's.
  const Value* subject = nullptr;   ///< Only to be compared.
  std::vector<Mention> names = {};  ///< The local values in the message, as they are spelled there.
  std::vector<Mention> causes = {}; ///< Each with its note.
};

using Counters = std::map<std::string_view, uint64_t>;

/// Where a pass counts and explains its work. While nobody listens, each call costs one test of a pointer.
///
/// A remark is a format string. A value among its arguments is shown as the input has it, such as `%x`.
class Journal {
public:
  /// Lets a remark point at the other place involved.
  class Cause {
  public:
    explicit Cause(Remark* remark) : remark_(remark) {}
    void because(const LocalValue* culprit, std::string_view note) const {
      if (remark_ && culprit) addCause(*remark_, culprit, note);
    }

  private:
    Remark* remark_;
  };

  Journal(std::string_view pass, Counters* counters, std::vector<Remark>* remarks, bool explains)
      : pass_(pass), counters_(counters), remarks_(remarks), explains_(explains) {}

  bool explains() const { return explains_; }

  /// `what` must be a literal, such as "allocas promoted".
  void count(std::string_view what, uint64_t amount = 1) const {
    if (counters_ && amount != 0) (*counters_)[what] += amount;
  }

  /// Counts, and returns the amount.
  uint64_t counted(std::string_view what, uint64_t amount) const {
    count(what, amount);
    return amount;
  }

  /// The subject is an instruction, block or global.
  template <class... Arguments>
  Cause done(const Value* subject, std::string_view format, const Arguments&... arguments) const {
    return Cause(explains_ ? add(Remark::Kind::Done, subject, format, arguments...) : nullptr);
  }
  template <class... Arguments>
  Cause missed(const Value* subject, std::string_view format, const Arguments&... arguments) const {
    return Cause(explains_ ? add(Remark::Kind::Missed, subject, format, arguments...) : nullptr);
  }
  /// Shown whether or not remarks were asked for.
  void warn(std::string_view text) const { show(Remark::Kind::Warning, nullptr, text); }
  /// For a pass that is run for what it shows. The function may be null.
  void show(Remark::Kind kind, const Function* function, std::string_view text) const;

private:
  static std::string describe(const Value* value);
  static void addName(Remark& remark, const Value* value);
  static void addCause(Remark& remark, const LocalValue* culprit, std::string_view note);

  template <class T>
  static auto shown(const T& argument) {
    if constexpr (std::is_convertible_v<T, const Value*>)
      return describe(argument);
    else if constexpr (std::is_convertible_v<T, const Type*>)
      return toText(argument);
    else
      return argument;
  }

  template <class T>
  static void mention(Remark& remark, const T& argument) {
    if constexpr (std::is_convertible_v<T, const Value*>) addName(remark, argument);
  }

  template <class... Arguments>
  Remark* add(Remark::Kind kind, const Value* subject, std::string_view format,
              const Arguments&... arguments) const {
    Remark* remark = addShown(kind, subject, format, shown(arguments)...);
    (mention(*remark, arguments), ...);
    return remark;
  }
  template <class... Arguments>
  Remark* addShown(Remark::Kind kind, const Value* subject, std::string_view format,
                   const Arguments&... arguments) const {
    return addFormatted(kind, subject, format, fmt::make_format_args(arguments...));
  }
  Remark* addFormatted(Remark::Kind kind, const Value* subject, std::string_view format,
                       fmt::format_args arguments) const;

  std::string_view pass_;
  Counters* counters_;
  std::vector<Remark>* remarks_;
  bool explains_;
};

} // namespace miniopt
