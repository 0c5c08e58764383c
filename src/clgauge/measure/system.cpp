#include "clgauge/measure/system.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <system_error>
#include <utility>
#include <vector>

#include "clgauge/opencl/error.hpp"
#include "clgauge/profile/error.hpp"

namespace clgauge {
namespace {

constexpr int child_channel = 3;
volatile std::sig_atomic_t interrupt_seen = 0;

void send_line(int channel, std::string_view line) {
  const std::string text = std::string(line) + "\n";
  for (std::size_t sent = 0; sent < text.size();) {
    const ssize_t count = ::send(channel, text.data() + sent, text.size() - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return;  // The peer has gone, which the next receive reports.
    sent += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
}

/// False at the end of the stream.
bool receive_more(int channel, std::string& received) {
  std::array<char, 1U << 16U> block{};
  const ssize_t count = ::read(channel, block.data(), block.size());
  if (count > 0) received.append(block.data(), static_cast<std::size_t>(count));
  return count > 0 || (count < 0 && errno == EINTR);
}

std::optional<std::string> take_line(std::string& received) {
  const auto end = received.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = received.substr(0, end);
  received.erase(0, end + 1);
  return line;
}

[[noreturn]] void become_child(int channel, pid_t parent, const char* argument, const Environment& changes) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  setpgid(0, 0);  // Keeps Ctrl-C for the parent, and lets it kill a driver's own children.
  static_cast<void>(std::signal(SIGTTOU, SIG_IGN));
  dup2(channel, child_channel);
  fcntl(child_channel, F_SETFD, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // Drivers print, and standard output is for results.
  for (const auto& [name, value] : changes) setenv(name.c_str(), value.c_str(), 1);
  execl("/proc/self/exe", "clgauge", argument, nullptr);
  _exit(127);
}

/// The cores that this process was given, before any thread was tied.
const cpu_set_t& granted_cores() {
  static const cpu_set_t cores = [] {
    cpu_set_t set{};
    sched_getaffinity(0, sizeof set, &set);
    return set;
  }();
  return cores;
}

cpu_set_t nth_core(std::size_t index) {
  index %= std::max(1, CPU_COUNT(&granted_cores()));
  cpu_set_t one{};
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &granted_cores()) && index-- == 0) CPU_SET(core, &one);
  }
  return one;
}

/// The nanoseconds that each thread of this process has run.
std::map<pid_t, double> thread_times() {
  std::map<pid_t, double> times;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::ifstream(task.path() / "schedstat") >> times[std::stoi(task.path().filename())];
  }
  return times;
}

std::vector<pid_t> busy_threads;

void tie(pid_t thread, const cpu_set_t& cores) { sched_setaffinity(thread, sizeof cores, &cores); }

bool write_all(int file, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = ::write(file, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) return false;
    contents.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  return fsync(file) == 0;
}

/// Some network file systems have no locks; replacement is atomic even so.
bool is_held_elsewhere(int file) { return flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; }

}  // namespace

ChildProcess::ChildProcess(const char* argument, const Environment& changes) {
  std::array<int, 2> ends{};
  const pid_t parent = getpid();
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) process_ = fork();
  if (process_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker process");
  if (process_ == 0) become_child(ends[1], parent, argument, changes);
  close(ends[1]);
  channel_ = ends[0];
}

ChildProcess::~ChildProcess() {
  stop();
  close(channel_);
}

void ChildProcess::stop() {
  if (ending_) return;
  kill(-process_, SIGKILL);
  kill(process_, SIGKILL);
  // A process stuck inside a kernel driver may never be reaped.
  int status = 0;
  for (int tries = 0; tries < 2000 && waitpid(process_, &status, WNOHANG) == 0; ++tries) usleep(1000);
  ending_ =
      WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit status {}", WEXITSTATUS(status));
}

void ChildProcess::send(std::string_view line) const { send_line(channel_, line); }

std::optional<std::string> ChildProcess::receive(Seconds wait) {
  if (auto line = take_line(received_)) return line;
  pollfd watched{channel_, POLLIN, 0};
  if (!ending_ && poll(&watched, 1, static_cast<int>(wait.count() * 1000)) > 0 &&
      !receive_more(channel_, received_)) {
    stop();
  }
  return take_line(received_);
}

void send_to_parent(std::string_view line) { send_line(child_channel, line); }

std::optional<std::string> receive_from_parent() {
  static std::string received;
  fcntl(child_channel, F_SETFD, FD_CLOEXEC);  // A driver's linker must not hold the channel open.
  while (received.find('\n') == std::string::npos && receive_more(child_channel, received)) {
  }
  return take_line(received);
}

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_seen = 1; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // A file size limit then reads as a failed write.
}

bool interrupted() { return interrupt_seen != 0; }

bool stdout_is_terminal() { return isatty(STDOUT_FILENO) != 0; }
bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void find_busy_threads(const std::function<void()>& work) {
  std::map<pid_t, double> before = thread_times();
  work();
  std::map<pid_t, double> spent = thread_times();
  double total = 0;
  for (auto& [thread, time] : spent) total += time -= before[thread];
  busy_threads.clear();
  for (const auto& [thread, time] : spent) {
    if (time > total / CPU_COUNT(&granted_cores()) / 4) busy_threads.push_back(thread);
  }
}

void spread_threads() {
  for (const auto& [thread, time] : thread_times()) tie(thread, granted_cores());
  if (std::ssize(busy_threads) < CPU_COUNT(&granted_cores())) return;
  for (std::size_t i = 0; i < busy_threads.size(); ++i) tie(busy_threads[i], nth_core(i));
}

void gather_threads() {
  static std::minstd_rand pick(getpid());
  const cpu_set_t core = nth_core(pick() >> 8U);
  for (const auto& [thread, time] : thread_times()) tie(thread, core);
}

std::shared_ptr<std::byte> allocate_huge_pages(std::size_t bytes) {
  constexpr std::size_t huge_page = 2 * MiB;
  const std::size_t mapped_bytes = bytes + huge_page;
  void* const mapped =
      mmap(nullptr, mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED)
    throw DriverError("the host is out of memory");  // NOLINT(performance-no-int-to-ptr)
  void* aligned = mapped;
  std::size_t room = mapped_bytes;
  std::align(huge_page, bytes, aligned, room);
  madvise(aligned, bytes, MADV_HUGEPAGE);
  return {static_cast<std::byte*>(aligned), [=](std::byte*) { munmap(mapped, mapped_bytes); }};
}

std::optional<std::string> load_failure(const std::string& library) {
  if (dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL) != nullptr) return std::nullopt;
  return dlerror();
}

AtomicFile::AtomicFile(const std::string& path, bool may_replace) : shown_path_(path) {
  if (path == "-") fail("name a file; '-' does not stand for standard output");
  std::error_code error;
  const std::filesystem::path target =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  if (error) fail(error.message());
  path_ = target.string();
  // Containers that share a folder may share a process number too.
  temporary_ = (target.parent_path() / fmt::format(".clgauge-{:08x}.tmp", std::random_device()())).string();
  if (std::filesystem::exists(target, error)) {
    if (!std::filesystem::is_regular_file(target, error)) fail("it is not a regular file");
    if (!may_replace) fail("it exists; pass --force to replace it");
    lock_ = open(path_.c_str(), O_RDWR | O_CLOEXEC);
    if (lock_ < 0) fail(std::strerror(errno));
    // The holder may have replaced the file since it was opened here.
    struct stat opened {};
    if (is_held_elsewhere(lock_) || (fstat(lock_, &opened) == 0 && opened.st_nlink == 0)) {
      close(lock_);
      fail("another run is writing it");
    }
  }
  if (access(target.parent_path().c_str(), W_OK | X_OK) != 0) fail(std::strerror(errno));
}

AtomicFile::~AtomicFile() {
  if (exists()) close(lock_);
}

void AtomicFile::fail(const std::string& cause) const {
  throw InputError(fmt::format("{}: cannot write: {}", shown_path_, cause));
}

void AtomicFile::write(std::string_view contents) {
  const int file = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  struct stat replaced {};
  if (file >= 0 && exists() && fstat(lock_, &replaced) == 0) fchmod(file, replaced.st_mode & 0777U);
  bool done = file >= 0 && !is_held_elsewhere(file) && write_all(file, contents);
  // Unlike rename, link refuses to replace a file that another run has made meanwhile.
  if (done && (exists() || link(temporary_.c_str(), path_.c_str()) != 0)) {
    done = (exists() || errno != EEXIST) && rename(temporary_.c_str(), path_.c_str()) == 0;
  }
  const int cause = errno;
  unlink(temporary_.c_str());
  const int released = done ? std::exchange(lock_, file) : file;
  if (released >= 0) close(released);
  if (!done) fail(cause == EEXIST ? "another run is writing it" : std::strerror(cause));
}

}  // namespace clgauge
