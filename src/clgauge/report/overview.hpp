#pragma once

// What the terminal's summary and the HTML report both say first.

#include <string>
#include <vector>

#include "clgauge/profile/profile.hpp"
#include "clgauge/report/text_table.hpp"

namespace clgauge {

struct MemoryLevel {
  std::string name;    ///< "L1", "memory" or "local".
  std::string prefix;  ///< Of its figures' keys, with the last dot.
};

/// The caches that were found, nearest first, then global and local memory.
std::vector<MemoryLevel> memory_levels(const Profile& profile);

/// A heading, then a row for each level that has a figure; empty if none has.
TextRows hierarchy_rows(const Profile& profile);

struct Headline {
  struct Entry {
    const char* label;
    const char* key;
  };
  const char* topic;
  std::vector<Entry> entries;
};

/// The figures that most readers want, by topic.
const std::vector<Headline>& headlines();

/// The figure's value or status; empty if it is absent or was skipped.
std::string brief_value(const Profile& profile, const std::string& key);

/// An entry of `tool`, `run` or `device` as text, or "?".
std::string field_text(const Node& section, std::string_view key);

/// "123 measured, 8 unsupported".
std::string tally(const Profile& profile);

}  // namespace clgauge
