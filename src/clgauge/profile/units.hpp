#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace clgauge {

using Nanoseconds = std::chrono::duration<double, std::nano>;
using Seconds = std::chrono::duration<double>;

inline constexpr std::size_t KiB = 1024;
inline constexpr std::size_t MiB = 1024 * KiB;
inline constexpr std::size_t GiB = 1024 * MiB;

/// Bytes in one `unit`, in any letter case. KiB and a bare K are binary; kB is decimal.
std::optional<double> bytes_per_unit(std::string_view unit);

/// "512MiB", "1.5 GB" or a bare count of bytes.
std::optional<double> parse_bytes(std::string_view text);

/// "90s", "2 min", "500ms", "1h" or a bare count of seconds.
std::optional<Seconds> parse_duration(std::string_view text);

/// Three significant digits in binary units: "32 KiB".
std::string format_bytes(double bytes);

double round_to_digits(double number, int significant_digits);

}  // namespace clgauge
