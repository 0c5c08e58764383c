#include "clgauge/report/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "clgauge/profile/json.hpp"
#include "clgauge/profile/text.hpp"

namespace clgauge {
namespace {

/// XML parsers refuse a whole file over one control character, stray byte or non-character.
std::string well_formed(std::string_view text) {
  std::string shown = printable(text);
  if (std::ranges::all_of(shown, [](unsigned char byte) { return byte < 0x80; })) return shown;
  shown = parse_json(write_json(shown)).text();
  for (const char* forbidden : {"\uFFFE", "\uFFFF"}) {
    for (auto place = shown.find(forbidden); place != std::string::npos; place = shown.find(forbidden, place))
      shown.replace(place, 3, "\uFFFD");
  }
  return shown;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char letter : well_formed(text)) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return escaped;
}

std::string prose_markup(std::string_view text) {
  const auto spans = split(text, '`');
  if (spans.size() % 2 == 0) return escape_markup(text);
  std::string markup;
  for (std::size_t i = 0; i < spans.size(); ++i)
    markup += i % 2 == 0 ? escape_markup(spans[i]) : "<code>" + escape_markup(spans[i]) + "</code>";
  return markup;
}

std::string svg_data_url(std::string_view svg) {
  std::string url = "data:image/svg+xml,";
  for (const char letter : svg) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte > ' ' && byte < 0x7f && std::string_view("\"#%&'<>?").find(letter) == std::string_view::npos) {
      url += letter;
    } else {
      url += fmt::format("%{:02X}", byte);
    }
  }
  return url;
}

std::string escape_markdown(std::string_view text) {
  std::string shown = well_formed(text);
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view(" .,/%+-()_").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (std::ranges::all_of(shown, is_plain) && lower_case(shown).find("www.") == std::string::npos)
    return shown;
  // Only a code span also keeps a forge from turning @names and addresses into mentions and links.
  std::string code = "`";
  for (const char letter : shown) {
    if (letter == '|') code += '\\';
    code += letter == '`' ? '\'' : letter == '\\' ? '/' : letter;
  }
  return code + "`";
}

}  // namespace clgauge
