#include "clgauge/model/json_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "clgauge/profile/json.hpp"
#include "clgauge/profile/text.hpp"

namespace clgauge {
namespace {

constexpr std::array<bool, 256> word_letters = [] {
  std::array<bool, 256> table{};
  for (const char letter :
       std::string_view("0123456789+-.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    table.at(static_cast<unsigned char>(letter)) = true;
  return table;
}();

bool is_word_letter(char letter) { return word_letters[static_cast<unsigned char>(letter)]; }

std::string quoted(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte < ' ' || byte > '~' ? fmt::format("byte 0x{:02x}", byte) : fmt::format("'{}'", letter);
}

}  // namespace

JsonStream::JsonStream(Source source) : source_(std::move(source)), buffer_(std::size_t{1} << 16U) {
  if (!refill()) reject("the file is empty");
  const std::string_view start(next_, end_);
  if (start.starts_with("\xEF\xBB\xBF")) next_ += 3;
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"))
    reject("the file is UTF-16: save it as UTF-8");
}

void JsonStream::reject(const std::string& cause) const { throw NodeError(line_, cause); }

bool JsonStream::refill() {
  const std::size_t count = source_(buffer_.data(), buffer_.size());
  bytes_read_ += count;
  if (bytes_read_ > max_bytes) reject(fmt::format("larger than the limit of {} MiB", max_bytes >> 20U));
  if (bytes_read_ - record_start_ > max_record_bytes)
    reject(fmt::format("more than the limit of {} MiB without a configuration", max_record_bytes >> 20U));
  next_ = buffer_.data();
  end_ = next_ + count;
  return count > 0;
}

char JsonStream::take() {
  if (!has_byte()) throw CutShort(line_);
  if (*next_ == '\n') ++line_;
  return *next_++;
}

void JsonStream::skip_comment() {
  const char kind = take() == '#' ? '/' : take();
  if (kind == '*') {
    for (char last = 0, letter = take(); last != '*' || letter != '/'; letter = take()) last = letter;
  } else if (kind == '/') {
    while (has_byte() && *next_ != '\n') ++next_;
  } else {
    reject("not JSON: a stray '/'");
  }
}

bool JsonStream::at_end() {
  while (has_byte()) {
    const char letter = *next_;
    if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') {
      take();
    } else if (letter == '/' || letter == '#') {
      skip_comment();
    } else {
      return false;
    }
  }
  return true;
}

char JsonStream::peek() {
  if (at_end()) throw CutShort(line_);
  return *next_;
}

void JsonStream::open(char bracket, std::string_view what) {
  if (peek() != bracket) {
    reject(fmt::format("{} must be {}, but starts with {}", what, bracket == '{' ? "an object" : "a list",
                       quoted(peek())));
  }
  ++next_;
  if (++depth_ > max_depth) reject(fmt::format("nested deeper than the limit of {} levels", max_depth));
}

bool JsonStream::has_more(char closing, bool first) {
  if (!first && peek() != closing) {
    if (*next_ != ',')
      reject(fmt::format("not JSON: expected ',' or '{}', found {}", closing, quoted(*next_)));
    ++next_;
  }
  if (peek() != closing) return true;
  ++next_;
  --depth_;
  return false;
}

void JsonStream::pass_string(std::string* copy) {
  const auto keep = [&](char letter) {
    if (copy != nullptr) copy->push_back(letter);
    return letter;
  };
  keep(take());
  for (;;) {
    const char* stop = std::find_if(
        next_, end_, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; });
    if (copy != nullptr) copy->append(next_, stop);
    next_ = stop;
    const char letter = keep(take());
    if (letter == '"') return;
    if (letter == '\\') keep(take());
    if (letter == '\n') {
      if (!has_byte()) throw CutShort(line_);
      throw NodeError(line_ - 1, "not JSON: a string has no closing quote");
    }
  }
}

void JsonStream::pass_word(std::string* copy) {
  if (!is_word_letter(*next_)) reject("not JSON: expected a value, found " + quoted(*next_));
  while (next_ != end_ && is_word_letter(*next_)) {
    const char* stop = std::find_if_not(next_, end_, is_word_letter);
    if (copy != nullptr) copy->append(next_, stop);
    next_ = stop;
    // A word at the very end may have lost letters.
    if (!has_byte()) throw CutShort(line_);
  }
}

void JsonStream::read_key(std::string& key) {
  if (peek() != '"') reject("not JSON: expected a key in double quotes, found " + quoted(*next_));
  key.clear();
  pass_string(&key);
  if (std::ranges::all_of(key,
                          [](char letter) { return letter >= ' ' && letter <= '~' && letter != '\\'; })) {
    key.pop_back();
    key.erase(0, 1);
  } else {
    key = decode(key).text();
  }
  if (peek() != ':') reject("not JSON: expected ':', found " + quoted(*next_));
  ++next_;
}

void JsonStream::pass_value(std::string* copy) {
  const char start = peek();
  if (start == '"') return pass_string(copy);
  if (start != '[' && start != '{') return pass_word(copy);
  const auto keep = [&](char letter) {
    if (copy != nullptr) copy->push_back(letter);
  };
  const char closing = start == '[' ? ']' : '}';
  open(start, {});
  keep(start);
  std::string key;
  for (bool first = true; has_more(closing, first); first = false) {
    if (!first) keep(',');
    if (start == '{') {
      read_key(key);
      if (copy != nullptr) *copy += write_json(key) + ':';
    }
    pass_value(copy);
  }
  keep(closing);
}

const std::string& JsonStream::spelling() {
  spelling_.clear();
  pass_value(&spelling_);
  return spelling_;
}

Node JsonStream::decode(const std::string& spelt) const {
  constexpr std::size_t longest = 4096;
  if (spelt.size() > longest) reject(fmt::format("a value is longer than the limit of {} bytes", longest));
  try {
    return parse_json(spelt);
  } catch (const std::exception&) {
    reject(fmt::format(
        "{} is not {}", excerpt(spelt),
        spelt.starts_with('"') ? "a JSON string in UTF-8" : "a finite number or another JSON value"));
  }
}

}  // namespace clgauge
