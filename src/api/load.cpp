#include <array>

#include "api/call.hpp"
#include "api/problem_data.hpp"
#include "platform/read_source.hpp"
#include "util/diagnostic_reporter.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// Tries the names that Fast Downward tries, in its order.
std::filesystem::path find_domain_file(const std::filesystem::path& problem_file, Diagnostics& diagnostics) {
    const std::string name = problem_file.filename().string();
    const std::array<std::string, 5> candidates{
        "domain.pddl", problem_file.stem().string() + "-domain" + problem_file.extension().string(),
        name.substr(0, 3) + "-domain.pddl", "domain_" + name, "domain-" + name};
    for (const std::string& candidate : candidates) {
        std::filesystem::path path = problem_file.parent_path() / candidate;
        std::error_code error;
        if (candidate != name && std::filesystem::exists(path, error)) return path;
    }
    throw_file_error(problem_file.string(),
                     std::format("found no domain beside this problem (tried {}); name the domain file too",
                                 join(candidates, ", ")),
                     diagnostics);
}

Problem make_problem(Input input, const std::string& source_name, const LoadOptions& options,
                     Diagnostics& diagnostics) {
    if (input.is_domain_only && !options.allow_domain_only)
        throw_file_error(source_name, "this is a domain; name a problem file too", diagnostics);
    return Problem(std::make_shared<ProblemData>(std::move(input), std::move(diagnostics)));
}

std::expected<Problem, Error> load_files(std::vector<std::filesystem::path> files, const LoadOptions& options,
                                         const std::stop_token& stop_token) {
    return call_with_limits(options, stop_token, [&](Diagnostics& diagnostics) {
        std::vector<Source> sources;
        sources.reserve(files.size());
        for (const std::filesystem::path& file : files) sources.push_back(read_source(file, diagnostics));
        const auto load_domain = [&] {
            files.push_back(find_domain_file(files.front(), diagnostics));
            return read_source(files.back(), diagnostics);
        };
        Input input = parse_input(std::move(sources), load_domain, diagnostics);
        input.files = files;
        return make_problem(std::move(input), files.front().string(), options, diagnostics);
    });
}

struct NamedText {
    std::string name;
    std::string_view text;
};

std::expected<Problem, Error> parse_texts(const std::vector<NamedText>& texts, const LoadOptions& options,
                                          const std::stop_token& stop_token) {
    return call_with_limits(options, stop_token, [&](Diagnostics& diagnostics) {
        std::vector<Source> sources;
        for (const auto& [name, text] : texts) {
            check_source_size(name, text.size(), diagnostics);
            sources.push_back(make_source(name, std::string(text)));
        }
        const auto load_domain = [&]() -> Source {
            throw_file_error(texts.front().name, "this is a problem; pass its domain too", diagnostics);
        };
        return make_problem(parse_input(std::move(sources), load_domain, diagnostics), texts.front().name,
                            options, diagnostics);
    });
}

}  // namespace

const Diagnostics& Problem::get_warnings() const { return data_->warnings; }

const std::vector<std::filesystem::path>& Problem::get_files() const { return data_->input.files; }

std::optional<TaskSize> Problem::get_task_size() const {
    const Task* task = data_->find_task();
    if (task == nullptr) return std::nullopt;
    return TaskSize{task->facts.size(), task->operators.size()};
}

std::expected<Problem, Error> load_problem(const std::filesystem::path& domain_file,
                                           const std::filesystem::path& problem_file,
                                           const LoadOptions& options, const std::stop_token& stop_token) {
    return load_files({domain_file, problem_file}, options, stop_token);
}

std::expected<Problem, Error> load_problem(const std::filesystem::path& file, const LoadOptions& options,
                                           const std::stop_token& stop_token) {
    return load_files({file}, options, stop_token);
}

std::expected<Problem, Error> parse_problem(std::string_view domain_text, std::string_view problem_text,
                                            const LoadOptions& options, const std::stop_token& stop_token) {
    return parse_texts({{"domain", domain_text}, {"problem", problem_text}}, options, stop_token);
}

std::expected<Problem, Error> parse_problem(std::string_view text, const LoadOptions& options,
                                            const std::stop_token& stop_token) {
    return parse_texts({{"task", text}}, options, stop_token);
}

}  // namespace plansat
