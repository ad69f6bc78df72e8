#include "platform/file_writer.hpp"

#include <atomic>
#include <format>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/exception.hpp"
#include "util/work.hpp"

namespace plansat {
namespace {

/// Large enough to make system calls rare, and small enough to stay in the cache.
constexpr std::size_t output_buffer_bytes = std::size_t{1} << 16U;
constexpr mode_t new_file_mode = 0666;

bool is_open_as(const std::filesystem::path& path, int descriptor) {
    struct stat path_status{};
    struct stat file{};
    return stat(path.c_str(), &path_status) == 0 && fstat(descriptor, &file) == 0 &&
           path_status.st_dev == file.st_dev && path_status.st_ino == file.st_ino;
}

/// Unlike `canonical`, this also follows a link to a file that does not exist yet.
std::filesystem::path resolve_symlinks(std::filesystem::path path) {
    constexpr int max_link_count = 40;  // as in Linux
    std::error_code error;
    for (int i = 0; i < max_link_count && std::filesystem::is_symlink(path, error); ++i) {
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
}

bool is_device_or_pipe(const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::is_other(path, error);
}

}  // namespace

FileWriter::FileWriter(const std::filesystem::path& path, Mode mode)
    : name_(path == "-" ? "standard output" : std::format("'{}'", path.string())) {
    if (path == "-" || is_open_as(path, STDOUT_FILENO)) {
        descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (is_open_as(path, STDERR_FILENO)) {
        descriptor_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (std::error_code error; mode == Mode::InPlace || is_device_or_pipe(path) ||
                                      !path.has_filename() || std::filesystem::is_directory(path, error)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, new_file_mode);
    } else {
        if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw_write_error();
        target_ = resolve_symlinks(path);
        // Only tests the directory: the temporary file is created at the first write, so that a kill rarely
        // leaves one.
        open_temporary_file();
        close_file();
        cleanup_guard_.reset();
        return;
    }
    if (descriptor_ < 0) throw_write_error();
}

FileWriter::~FileWriter() {
    if (descriptor_ >= 0) close(descriptor_);
}

void FileWriter::write(std::string_view bytes) {
    if (buffer_.size() + bytes.size() > output_buffer_bytes) flush();
    if (bytes.size() > output_buffer_bytes / 2 && buffer_.empty()) {
        write_unbuffered(bytes);
    } else {
        buffer_ += bytes;
    }
}

void FileWriter::flush() {
    write_unbuffered(buffer_);
    buffer_.clear();
}

void FileWriter::commit() {
    flush();
    struct stat existing{};
    if (!target_.empty() && stat(target_.c_str(), &existing) == 0)
        fchmod(descriptor_, existing.st_mode & ACCESSPERMS);
    close_file();
    if (!target_.empty() && rename(temporary_path_.c_str(), target_.c_str()) != 0) throw_write_error();
    cleanup_guard_.reset();
    is_committed_ = true;
}

bool FileWriter::is_ready() const {
    pollfd request{descriptor_, POLLOUT, 0};
    return descriptor_ < 0 || poll(&request, 1, 0) == 1;
}

void FileWriter::open_temporary_file() {
    static std::atomic<unsigned> count = 0;
    // The time distinguishes processes of several machines that share the directory.
    temporary_path_ = target_.parent_path() / std::format(".plansat-{}-{}-{:x}", getpid(), count++,
                                                          Clock::now().time_since_epoch().count());
    cleanup_guard_.emplace(
        [this] {
            descriptor_ =
                open(temporary_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
            if (descriptor_ < 0) throw_write_error();
        },
        [path = temporary_path_] { unlink(path.c_str()); });
}

void FileWriter::close_file() {
    // A network file system may report a full disk only here.
    if (close(std::exchange(descriptor_, -1)) != 0) throw_write_error();
}

void FileWriter::write_unbuffered(std::string_view bytes) {
    if (is_committed_)
        throw Exception(ErrorKind::Usage, std::format("cannot write {} after its commit", name_));
    if (descriptor_ < 0) open_temporary_file();
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            throw_write_error();
        }
    }
}

void FileWriter::throw_write_error() const {
    const std::string cause = std::generic_category().message(errno);
    throw Exception(ErrorKind::Io, std::format("cannot write {}: {}", name_, cause));
}

void ensure_directory(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) {
        throw Exception(ErrorKind::Io, std::format("cannot create '{}': {}", path.string(), error.message()));
    }
}

bool is_standard_output_path(const std::filesystem::path& path) {
    // What goes to /dev/null cannot interleave with other output.
    return path == "-" || (path != "/dev/null" && is_open_as(path, STDOUT_FILENO));
}

bool is_same_path(const std::filesystem::path& first, const std::filesystem::path& second) {
    if (first == "-" || second == "-" || is_device_or_pipe(first)) return false;
    std::error_code error;
    if (std::filesystem::equivalent(first, second, error)) return true;
    const auto resolve_path = [&](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(resolve_symlinks(path), error),
                                                 error);
    };
    return resolve_path(first) == resolve_path(second) && !error;
}

void check_not_input_file(const std::filesystem::path& output, const std::filesystem::path& input) {
    if (!is_same_path(output, input)) return;
    throw Exception(ErrorKind::Usage,
                    std::format("cannot write to '{}': it is an input file", output.string()));
}

}  // namespace plansat
