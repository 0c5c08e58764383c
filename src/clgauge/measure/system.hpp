#pragma once

// Everything that is specific to the operating system is declared here.

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "clgauge/profile/units.hpp"

namespace clgauge {

using Environment = std::map<std::string, std::string>;

/// This program, started again with one argument and a line-based channel to it. The child dies with this
/// object or with this process.
class ChildProcess {
 public:
  ChildProcess(const char* argument, const Environment& changes);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  void send(std::string_view line) const;
  /// The next line, or nothing after `wait`, on a signal, or once the child has ended.
  std::optional<std::string> receive(Seconds wait);
  /// How the child ended, if it has: "Segmentation fault", "exit status 1".
  [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }

 private:
  void stop();

  int process_ = -1;
  int channel_ = -1;
  std::string received_;
  std::optional<std::string> ending_;
};

/// The child's end of the channel.
void send_to_parent(std::string_view line);
std::optional<std::string> receive_from_parent();

/// From now on Ctrl-C and termination requests only set `interrupted()`.
void catch_interrupts();
bool interrupted();

bool stdout_is_terminal();
bool stderr_is_terminal();

/// Notes which of this process's threads do `work`. A CPU runtime may enlist the calling thread.
void find_busy_threads(const std::function<void()>& work);
/// Ties each busy thread to a core of its own, if there are enough to fill the cores, and frees the others.
void spread_threads();
/// Ties every thread to one core, picked at random, until `spread_threads`.
void gather_threads();

/// Page-aligned memory, on huge pages where the system grants them. Throws DriverError when there is none.
std::shared_ptr<std::byte> allocate_huge_pages(std::size_t bytes);

/// The dynamic loader's complaint, if it cannot load `library`.
std::optional<std::string> load_failure(const std::string& library);

/// A file that is only ever replaced whole, and by one process at a time. Throws InputError.
class AtomicFile {
 public:
  /// Fails at once if `path` cannot be written, is held by another run, or exists without `may_replace`.
  AtomicFile(const std::string& path, bool may_replace);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  [[nodiscard]] bool exists() const { return lock_ >= 0; }
  void write(std::string_view contents);

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  std::string shown_path_;
  std::string path_;
  std::string temporary_;
  int lock_ = -1;
};

}  // namespace clgauge
