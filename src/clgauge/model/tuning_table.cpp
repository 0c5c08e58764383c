#include "clgauge/model/tuning_table.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <unordered_set>
#include <utility>

#include "clgauge/model/tuning_results.hpp"
#include "clgauge/profile/text.hpp"

namespace clgauge {
namespace {

/// One pass over a file in any of the three formats.
class Reader {
 public:
  Reader(JsonStream::Source source, Times times, const std::vector<std::string>& cache_parameters)
      : json_(std::move(source)), times_(times), cache_parameters_(cache_parameters) {}

  TuningTable read() {
    if (json_.at_end()) json_.reject("the file is empty");
    if (json_.peek() == '[') {
      if (times_ == Times::needed)
        json_.reject("a list holds no times: results must be a Kernel Tuner cache or a T4 file");
      read_list();
    } else if (json_.peek() == '{') {
      try {
        read_document();
      } catch (const JsonStream::CutShort&) {
        if (!has_rows_) throw;
        table_.cut_short = true;
      }
    } else {
      reject_format();
    }
    if (!table_.cut_short && !json_.at_end()) json_.reject("not JSON: text follows the end of the document");
    if (!has_rows_) reject_format();
    if (passed_cache_ && cache_parameters_.empty()) json_.reject("the cache names no 'tune_params_keys'");
    if (table_.size() == 0 && !passed_cache_ && times_ == Times::ignored)
      json_.reject("it holds no configurations");
    return std::move(table_);
  }

  /// Whether a cache's entries came before the names of its parameters, as when its keys were sorted.
  [[nodiscard]] bool needs_second_pass() const { return passed_cache_; }
  [[nodiscard]] const std::vector<std::string>& cache_parameters() const { return cache_parameters_; }

 private:
  [[noreturn]] void reject_format() const {
    json_.reject(
        "not a JSON list of configurations, a Kernel Tuner cache ('cache') or T4 results ('results')");
  }

  void refuse_repeat(std::unordered_set<std::size_t>& seen, const std::string& key) const {
    if (!seen.insert(std::hash<std::string>{}(key)).second)
      json_.reject(fmt::format("duplicate key '{}'", excerpt(key)));
    if (seen.size() > max_configurations)
      json_.reject(fmt::format("more than the limit of {} configurations", max_configurations));
  }

  std::string read_text(std::string_view what) {
    const Node value = json_.decode(json_.spelling());
    if (value.is(Node::Kind::null)) return {};
    if (!value.is_scalar()) json_.reject(fmt::format("{} must be text", what));
    return value.text();
  }

  void start_rows() {
    if (std::exchange(has_rows_, true)) json_.reject("the file holds more than one set of configurations");
  }

  void read_list() {
    start_rows();
    json_.items("'configurations'", [&] {
      rows_.read_configuration();
      rows_.finish_row(no_time);
    });
  }

  void read_document() {
    std::unordered_set<std::size_t> seen;
    json_.members("the file", [&](const std::string& key) {
      refuse_repeat(seen, key);
      if (key == "device_name") {
        table_.device = read_text(key);
      } else if (key == "kernel_name") {
        table_.kernel = read_text(key);
      } else if (key == "tune_params_keys" && cache_parameters_.empty()) {
        json_.items("'tune_params_keys'", [&] {
          if (cache_parameters_.size() == max_tuning_parameters)
            json_.reject(fmt::format("more than the limit of {} parameters", max_tuning_parameters));
          cache_parameters_.push_back(read_text("a parameter's name"));
        });
      } else if (key == "cache") {
        read_cache();
      } else if (key == "results") {
        start_rows();
        json_.items("'results'", [&] { read_t4_result(json_, rows_, times_); });
      } else if (key == "configurations" && times_ == Times::ignored) {
        read_list();
      } else {
        json_.skip();
      }
    });
  }

  void read_cache() {
    start_rows();
    passed_cache_ = cache_parameters_.empty();
    for (const std::string& name : cache_parameters_) rows_.declare(name);
    std::unordered_set<std::size_t> seen;
    json_.members("'cache'", [&](const std::string& key) {
      refuse_repeat(seen, key);
      passed_cache_ ? json_.skip() : read_cache_entry(json_, rows_, times_);
      json_.end_record();
    });
  }

  JsonStream json_;
  Times times_;
  std::vector<std::string> cache_parameters_;
  TuningTable table_;
  TuningRows rows_{json_, table_};
  bool has_rows_ = false;
  bool passed_cache_ = false;
};

TuningTable read_table(const JsonStream::Source& source, const std::function<void()>& rewind, Times times) {
  Reader first(source, times, {});
  TuningTable table = first.read();
  if (!first.needs_second_pass()) return table;
  rewind();
  return Reader(source, times, first.cache_parameters()).read();
}

}  // namespace

TuningTable parse_tuning_table(std::string_view text, Times times) {
  std::size_t position = 0;
  const auto source = [&](char* buffer, std::size_t size) {
    const std::size_t count = text.copy(buffer, size, position);
    position += count;
    return count;
  };
  return read_table(
      source, [&] { position = 0; }, times);
}

TuningTable load_tuning_table(const std::string& path, Times times) {
  const auto fault = [&](std::string_view cause) { return InputError(fmt::format("{}: {}", path, cause)); };
  // zlib passes a file that is not gzipped through as it is.
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) throw fault(fmt::format("cannot read: {}", std::strerror(errno)));
  if (std::filesystem::is_regular_file(path) && std::filesystem::file_size(path) > JsonStream::max_bytes)
    throw fault(fmt::format("larger than the limit of {} MiB", JsonStream::max_bytes >> 20U));
  const auto source = [&](char* buffer, std::size_t size) {
    const int count = gzread(file.get(), buffer, static_cast<unsigned>(size));
    int code = Z_OK;
    gzerror(file.get(), &code);
    if (code == Z_ERRNO) throw fault(fmt::format("cannot read: {}", std::strerror(errno)));
    if (count < 0 && code != Z_BUF_ERROR) throw fault("the gzip data is damaged");
    return static_cast<std::size_t>(std::max(count, 0));
  };
  const auto rewind = [&] {
    if (gzrewind(file.get()) != 0) throw fault("in a pipe, 'tune_params_keys' must come before 'cache'");
  };
  try {
    return read_table(source, rewind, times);
  } catch (const NodeError& error) {
    throw fault(error.what());
  }
}

}  // namespace clgauge
