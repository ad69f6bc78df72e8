#include "cli/log.hpp"

#include <cstdio>
#include <cstdlib>
#include <format>
#include <utility>

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/command_error.hpp"

namespace plansat::cli {
namespace {

bool is_capable_terminal() {
    const char* terminal_type = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 &&
           (terminal_type == nullptr || std::string_view(terminal_type) != "dumb");
}

std::size_t get_terminal_width() {
    constexpr std::size_t default_width = 80;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : default_width;
}

std::string prefix_comment_marks(std::string_view lines) {
    std::string text;
    for (const char character : lines) {
        if (text.empty() || text.back() == '\n') text += "; ";
        text += character;
    }
    return text;
}

std::string format_diagnostic(const Diagnostic& diagnostic) {
    std::string text = diagnostic.file.empty() ? "plansat" : diagnostic.file;
    if (diagnostic.line != 0) text += std::format(":{}:{}", diagnostic.line, diagnostic.column);
    text += std::format(": {}: {}\n{}", diagnostic.severity == Severity::Warning ? "warning" : "error",
                        diagnostic.message, diagnostic.excerpt);
    if (text.back() != '\n') text += '\n';
    return text;
}

}  // namespace

Log::Log(bool quiet) : is_quiet_(quiet), is_live_(!quiet && is_capable_terminal()) {}

void Log::redirect(const std::filesystem::path& path) {
    const std::scoped_lock lock(mutex_);
    write_to_terminal("");
    pending_path_ = path;
    writes_comments_ = is_standard_output(path);
    is_live_ = false;
}

void Log::open_file() {
    const auto lock = lock_output();
    if (!lock || !pending_path_) return;
    file_ = get_value_or_throw(
        OutputFile::open(*std::exchange(pending_path_, std::nullopt), OutputFile::Mode::InPlace));
    write(std::exchange(pending_lines_, {}));
}

void Log::cancel_redirection() {
    const auto lock = lock_output();
    if (lock && std::exchange(pending_path_, std::nullopt)) write(std::exchange(pending_lines_, {}));
}

void Log::write(std::string_view lines) {
    const auto lock = lock_output();
    if (!lock) return;
    if (pending_path_) {
        pending_lines_ += lines;
    } else if (file_) {
        get_value_or_throw(file_->write(writes_comments_ ? prefix_comment_marks(lines) : std::string(lines)));
        get_value_or_throw(file_->flush());
    } else if (!is_quiet_) {
        write_to_terminal(lines);
    }
}

void Log::show_progress(std::string_view line) {
    // The watchdog calls this, and must block neither on another writer nor on a full pipe.
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return;
    if (std::error_code error; pending_path_ && !std::filesystem::is_other(*pending_path_, error))
        open_file();
    pollfd request{STDERR_FILENO, POLLOUT, 0};
    if (file_ ? !file_->is_ready() : poll(&request, 1, 0) != 1) return;
    if (is_live_) {
        write_to_terminal(line.substr(0, get_terminal_width() - 1));
        is_live_line_shown_ = true;
    } else {
        write(std::format("{}\n", line));
    }
}

void Log::write_diagnostic(const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::Warning) return write(format_diagnostic(diagnostic));
    if (const auto lock = lock_output()) write_to_terminal(format_diagnostic(diagnostic));
}

void Log::take_over() {
    constexpr std::chrono::milliseconds lock_timeout{100};
    is_blocked_ = !mutex_.try_lock_until(std::chrono::system_clock::now() + lock_timeout);
    if (!is_blocked_) write_to_terminal("");
}

std::unique_lock<std::recursive_timed_mutex> Log::lock_output() {
    return is_blocked_ ? std::unique_lock(mutex_, std::try_to_lock) : std::unique_lock(mutex_);
}

void Log::write_to_terminal(std::string_view text) {
    const std::string bytes = std::format("{}{}", is_live_line_shown_ ? "\r\033[K" : "", text);
    is_live_line_shown_ = false;
    // There is nowhere left to report a failure of this write.
    static_cast<void>(std::fwrite(bytes.data(), 1, bytes.size(), stderr));
}

}  // namespace plansat::cli
