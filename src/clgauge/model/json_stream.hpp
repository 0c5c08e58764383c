#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "clgauge/profile/node.hpp"

namespace clgauge {

/// Walks JSON without holding it. Tuners' files need what a strict parser will not do: they run to hundreds
/// of megabytes of samples that nobody reads, hold Python's NaN and Infinity, and may stop anywhere. Faults
/// throw NodeError.
class JsonStream {
 public:
  /// Fills as much of a buffer as it can and returns the count; 0 at the end.
  using Source = std::function<std::size_t(char*, std::size_t)>;

  class CutShort : public NodeError {
   public:
    explicit CutShort(int line) : NodeError(line, "the file ends too soon") {}
  };

  static constexpr std::size_t max_bytes = std::size_t{1} << 30U;
  static constexpr std::size_t max_record_bytes = std::size_t{16} << 20U;
  static constexpr int max_depth = 32;

  explicit JsonStream(Source source);

  /// The first character of what comes next.
  char peek();
  bool at_end();
  /// The next value as JSON without blanks, good until the next call. Its scalars are not yet checked.
  const std::string& spelling();
  /// What a spelling stands for.
  [[nodiscard]] Node decode(const std::string& spelt) const;
  void skip() { pass_value(nullptr); }

  /// Calls `read(key)` for each member of an object. It must take or skip the value.
  template <typename Read>
  void members(std::string_view what, Read read) {
    open('{', what);
    std::string key;
    for (bool first = true; has_more('}', first); first = false) {
      read_key(key);
      read(key);
    }
  }

  template <typename Read>
  void items(std::string_view what, Read read) {
    open('[', what);
    for (bool first = true; has_more(']', first); first = false) read();
  }

  /// Notes that a record is done. Limiting the bytes between records stops a gzip bomb early.
  void end_record() { record_start_ = bytes_read_; }
  [[nodiscard]] int line() const { return line_; }
  [[noreturn]] void reject(const std::string& cause) const;

 private:
  bool refill();
  bool has_byte() { return next_ != end_ || refill(); }
  char take();
  void skip_comment();
  void open(char bracket, std::string_view what);
  bool has_more(char closing, bool first);
  void read_key(std::string& key);
  void pass_string(std::string* copy);
  void pass_word(std::string* copy);
  void pass_value(std::string* copy);

  Source source_;
  std::vector<char> buffer_;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::size_t bytes_read_ = 0;
  std::size_t record_start_ = 0;
  int line_ = 1;
  int depth_ = 0;
  std::string spelling_;
};

}  // namespace clgauge
