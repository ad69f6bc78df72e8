#include "platform/processes.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <format>
#include <ranges>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/file_writer.hpp"
#include "util/exception.hpp"
#include "util/work.hpp"

namespace plansat {
namespace {

/// Half of the time within which a limit must end the program.
constexpr Seconds termination_grace_period{0.1};

[[noreturn]] void throw_system_error(const std::string& action, int error_number) {
    throw Exception(ErrorKind::Io,
                    std::format("{}: {}", action, std::generic_category().message(error_number)));
}

bool redirect(int descriptor, const char* path, int flags) {
    const int file = open(path, flags, S_IRUSR | S_IWUSR);
    return file >= 0 && (file == descriptor || (dup2(file, descriptor) >= 0 && close(file) == 0));
}

/// Runs between `fork` and `exec`, and so must not allocate. Returns only on failure.
void exec_child(char* const* argv, const char* output, const char* errors,
                std::optional<std::uint64_t> data_limit) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // The program's own limit and signal settings are not the child's; `srun` would even pass them on.
    rlimit limit{};
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = data_limit.value_or(limit.rlim_cur);
    setrlimit(RLIMIT_DATA, &limit);
    for (const int signal : {SIGPIPE, SIGXFSZ, SIGTERM}) std::signal(signal, SIG_DFL);
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, nullptr);
    constexpr int write_flags = O_WRONLY | O_CREAT | O_TRUNC;
    if (redirect(STDIN_FILENO, "/dev/null", O_RDONLY) && redirect(STDOUT_FILENO, output, write_flags) &&
        redirect(STDERR_FILENO, errors, write_flags)) {
        execvp(argv[0], argv);
    }
}

pid_t get_process_id(ProcessPool::Handle child) { return static_cast<pid_t>(child); }

/// Leaves the child unreaped, so that its id, which also names its group, is not reused meanwhile.
bool has_exited(ProcessPool::Handle child) {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

ExitStatus kill_and_reap(ProcessPool::Handle child) {
    kill(-get_process_id(child), SIGKILL);
    int status = 0;
    while (waitpid(get_process_id(child), &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)}
                               : ExitStatus{.code = WEXITSTATUS(status)};
}

}  // namespace

std::string ExitStatus::get_text() const {
    if (signal == 0) return std::format("exited with code {}", code);
    return std::format("was killed by signal {} ({})", signal, strsignal(signal));
}

void check_executable(const std::string& program) {
    const char* search_path = std::getenv("PATH");
    const std::string_view directories = program.contains('/')    ? "."
                                         : search_path != nullptr ? search_path
                                                                  : "/bin:/usr/bin";
    for (const auto directory : std::views::split(directories, ':')) {
        if (access((std::filesystem::path(std::string_view(directory)) / program).c_str(), X_OK) == 0) return;
    }
    const int error_number = errno;
    throw_system_error(std::format("cannot run '{}'", program), error_number);
}

ProcessPool::ProcessPool(std::optional<std::uint64_t> data_limit)
    : data_limit_(data_limit),
      cleanup_guard_([] {},
                     [this] {
                         const std::scoped_lock lock(mutex_);
                         is_closed_ = true;
                         stop(std::vector(running_));
                     }) {}

ProcessPool::Handle ProcessPool::start(std::vector<std::string> argv, const std::filesystem::path& output,
                                       const std::filesystem::path& errors) {
    const std::string action = std::format("cannot run '{}'", argv.at(0));
    std::vector<char*> pointers(argv.size() + 1);
    std::ranges::transform(argv, pointers.begin(), [](std::string& argument) { return argument.data(); });

    const std::scoped_lock lock(mutex_);
    if (is_closed_) throw_system_error(action, ECANCELED);
    running_.reserve(running_.size() + 1);
    std::array<int, 2> error_pipe{};  // closed by a successful exec; else it carries the cause
    if (pipe2(error_pipe.data(), O_CLOEXEC) != 0) throw_system_error(action, errno);
    const pid_t id = fork();
    int error_number = id < 0 ? errno : 0;
    if (id == 0) {
        exec_child(pointers.data(), output.c_str(), errors.c_str(), data_limit_);
        error_number = errno;
        _exit(write(error_pipe[1], &error_number, sizeof error_number) > 0 ? 1 : 2);
    }
    close(error_pipe[1]);
    if (read(error_pipe[0], &error_number, sizeof error_number) > 0) kill_and_reap(Handle{id});
    close(error_pipe[0]);
    if (error_number != 0) throw_system_error(action, error_number);
    return running_.emplace_back(Handle{id});
}

std::optional<ExitStatus> ProcessPool::poll(Handle child) {
    const std::scoped_lock lock(mutex_);
    if (is_closed_ || !has_exited(child)) return std::nullopt;
    std::erase(running_, child);
    return kill_and_reap(child);
}

void ProcessPool::stop(std::span<const Handle> children) {
    const std::scoped_lock lock(mutex_);
    if (running_.empty()) return;
    for (const Handle child : children) kill(-get_process_id(child), SIGTERM);
    const Stopwatch stopwatch;
    while (!std::ranges::all_of(children, has_exited) && stopwatch.get_elapsed() < termination_grace_period) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    for (const Handle child : children) {
        kill_and_reap(child);
        std::erase(running_, child);
    }
}

TemporaryDirectory::TemporaryDirectory(const std::optional<std::filesystem::path>& parent)
    : cleanup_guard_(
          [&] {
              const char* default_directory = std::getenv("TMPDIR");
              const std::filesystem::path directory = parent.value_or(
                  default_directory != nullptr && *default_directory != 0 ? default_directory : "/tmp");
              if (parent) ensure_directory(directory);
              std::string name = std::filesystem::absolute(directory / "plansat-XXXXXX");
              if (mkdtemp(name.data()) == nullptr) {
                  const int error_number = errno;
                  throw_system_error(std::format("cannot write in '{}'", directory.string()), error_number);
              }
              path_ = name;
          },
          [this] {
              // Once renamed, it gets no new file from a thread that still runs.
              std::error_code error;
              const std::filesystem::path renamed_path = path_.string() + ".gone";
              std::filesystem::rename(path_, renamed_path, error);
              std::filesystem::remove_all(error ? path_ : renamed_path, error);
          }) {}

}  // namespace plansat
