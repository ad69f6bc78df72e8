// DRAT proofs (Wetzler, Heule and Hunt 2014). A refutation under assumptions derives no empty clause, so
// each horizon gets a solver of its own.

#include <cstdio>
#include <format>

#include "platform/file_writer.hpp"
#include "platform/stale_files.hpp"
#include "portfolio/exported_engine.hpp"
#include "sat/solver.hpp"
#include "util/exception.hpp"

namespace plansat {
namespace {

/// CaDiCaL writes to a C stream and ignores errors. This stream leads to a `FileWriter`, and records
/// them.
class ProofFile {
public:
    explicit ProofFile(const std::filesystem::path& path)
        : output_(path), stream_(fopencookie(this, "w", {nullptr, write, nullptr, nullptr})) {
        if (stream_ == nullptr) throw std::bad_alloc();
    }
    ProofFile(const ProofFile&) = delete;
    ProofFile& operator=(const ProofFile&) = delete;
    ~ProofFile() { std::fclose(stream_); }

    std::FILE* get_stream() { return stream_; }
    void rethrow_error() const {
        if (error_) std::rethrow_exception(error_);
    }
    void commit() {
        std::fflush(stream_);
        rethrow_error();
        output_.commit();
        is_open_ = false;
    }

private:
    static ssize_t write(void* cookie, const char* bytes, std::size_t size) {
        auto& file = *static_cast<ProofFile*>(cookie);
        try {
            if (file.is_open_) file.output_.write({bytes, size});
        } catch (...) {
            file.error_ = std::current_exception();
            file.is_open_ = false;
        }
        return static_cast<ssize_t>(size);
    }

    FileWriter output_;
    std::exception_ptr error_;
    bool is_open_ = true;
    std::FILE* stream_;
};

class ProvingEngine final : public ExportedEngine {
public:
    explicit ProvingEngine(Setup setup)
        : ExportedEngine(std::move(setup)), horizon_(get_setup().options.horizons.value().first) {}

    SearchStatus run(Work slice) override {
        const Stopwatch stopwatch;
        const Work work_before = solver_ ? solver_->get_work() : 0;
        if (!solver_) open_horizon();
        const SatResult result = solver_->solve({}, slice);
        proof_->rethrow_error();
        add_work(solver_->get_work() - work_before);
        time_ += stopwatch.get_elapsed();
        return result == SatResult::Unknown ? SearchStatus::Running : close_horizon(result);
    }

private:
    std::filesystem::path get_path(std::string_view extension) const {
        return *get_setup().options.proof_directory / std::format("horizon-{}.{}", horizon_, extension);
    }

    void open_horizon() {
        const PhaseScope scope(Phase::Encoding);
        proof_.emplace(get_path("drat"));
        solver_.emplace(SolverUse::Refute, get_setup().options.seed);
        solver_->trace_proof(proof_->get_stream());
        get_exporter().get_formula().add_all(horizon_, *solver_);
    }

    SearchStatus close_horizon(SatResult result) {
        GroundPlan plan;
        if (result == SatResult::Sat) {
            plan = get_exporter().get_formula().read_plan(horizon_,
                                                          [&](Lit lit) { return solver_->holds(lit); });
        } else {
            write_formula(horizon_, get_path("cnf"));
            proof_->commit();
        }
        const SearchStatus status =
            conclude_horizon(horizon_, result, std::exchange(time_, {}), std::move(plan));
        if (status == SearchStatus::Running) {
            solver_.reset();
            horizon_ = get_setup().options.horizons.value().get_next(horizon_).value();
        }
        return status;
    }

    int horizon_;
    Seconds time_{};
    std::optional<ProofFile> proof_;
    std::optional<Solver> solver_;  ///< after the file, which it writes to until it is freed
};

std::string read_prefix(std::istream& file) {
    constexpr std::size_t prefix_bytes = 4096;
    std::string text(prefix_bytes, 0);
    text.resize(static_cast<std::size_t>(file.read(text.data(), prefix_bytes).gcount()));
    return text;
}

bool is_formula_text(std::istream& file) { return read_prefix(file).starts_with("c plansat "); }

bool is_proof_text(std::istream& file) {
    const std::string text = read_prefix(file);
    return text.empty() ||
           (text.find_first_not_of("0123456789-d \n") == std::string::npos && text.contains("0\n"));
}

}  // namespace

void prepare_proof_directory(const std::filesystem::path& directory, const Input& input) {
    const std::filesystem::path prefix = directory / "horizon-";
    // Proofs go first, so that none is ever left without its formula.
    std::vector stale_files =
        FileSeries{prefix, ".drat", "a DRAT proof", is_proof_text}.list_existing_files();
    stale_files.append_range(
        FileSeries{prefix, ".cnf", "a formula of plansat", is_formula_text}.list_existing_files());
    for (const std::filesystem::path& file : stale_files) {
        for (const std::filesystem::path& input_file : input.files) check_not_input_file(file, input_file);
    }
    check_limits_now();
    ensure_directory(directory);
    remove_files(stale_files);
}

std::unique_ptr<Engine> make_proving_engine(ExportedEngine::Setup setup) {
    return std::make_unique<ProvingEngine>(std::move(setup));
}

}  // namespace plansat
