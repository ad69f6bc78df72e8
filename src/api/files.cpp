#include "plansat/files.hpp"

#include <fstream>

#include "api/call.hpp"
#include "platform/file_writer.hpp"
#include "platform/stale_files.hpp"

namespace plansat {

struct OutputFile::Data {
    /// Its cleanups hold the temporary file, so that another thread can remove it.
    Context context;
    std::optional<FileWriter> writer;

    std::expected<void, Error> call(const std::function<void()>& function) {
        return call_in_context(context, [&](Diagnostics&) { function(); });
    }
};

std::expected<OutputFile, Error> OutputFile::open(const std::filesystem::path& path, Mode mode) {
    OutputFile file;
    file.data_ = std::make_shared<Data>();
    const auto writer_mode = mode == Mode::Atomic ? FileWriter::Mode::Atomic : FileWriter::Mode::InPlace;
    return file.data_->call([&] { file.data_->writer.emplace(path, writer_mode); }).transform([&] {
        return file;
    });
}

std::expected<void, Error> OutputFile::write(std::string_view bytes) {
    return data_->call([&] { data_->writer->write(bytes); });
}

std::expected<void, Error> OutputFile::flush() {
    return data_->call([&] { data_->writer->flush(); });
}

std::expected<void, Error> OutputFile::commit() {
    return data_->call([&] { data_->writer->commit(); });
}

void OutputFile::discard() { data_->context.get_cleanups().run_all_cleanups(); }

bool OutputFile::is_ready() const { return data_->writer->is_ready(); }

std::expected<void, Error> OutputFile::remove_stale_plan() {
    return data_->call([&] {
        const std::filesystem::path& target = data_->writer->get_target();
        if (std::ifstream file(target); is_plan_text(file)) remove_files({target});
    });
}

std::expected<std::vector<std::filesystem::path>, Error> list_plan_series(const std::filesystem::path& stem) {
    return call_with_limits(Limits(), {}, [&](Diagnostics&) {
        return FileSeries{stem.string() + '.', "", "a plan", is_plan_text}.list_existing_files();
    });
}

bool is_standard_output(const std::filesystem::path& path) { return is_standard_output_path(path); }

bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
    return is_same_path(first, second);
}

}  // namespace plansat
