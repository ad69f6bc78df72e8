#include "plansat/encode.hpp"

#include "api/call.hpp"
#include "api/choices.hpp"
#include "api/problem_data.hpp"

namespace plansat {
namespace {

ExportOptions resolve_options(const EncodeOptions& options) {
    check_usage(options.horizon >= 0, "--horizon: expected 0 or more");
    if (parse_choice("--format", formula_format_choices, options.format) == FormulaFormat::Icnf) {
        check_usage(options.last_horizon.value_or(options.horizon) >= options.horizon,
                    "--horizon: last_horizon is less than horizon");
        check_usage(options.horizon_stride >= 1, "--horizon: expected a horizon_stride of 1 or more");
    } else {
        check_usage(options.horizon_stride == 1, "--horizon: horizon_stride needs --format icnf");
    }
    parse_choice("compression", compression_choices, options.compression);
    const ExportOptions resolved{
        .encoding = parse_choice("--encoding", encoding_choices, options.encoding)
                        .value_or(options.as_written ? &psc_encoding : &forall_encoding),
        .plain = options.plain,
        .drop = parse_choice("--drop", family_choices, options.drop),
        .as_written = options.as_written,
        .break_symmetries = options.break_symmetries};
    check_as_written(options.as_written, resolved.encoding);
    check_usage(!options.break_symmetries || !options.plain,
                "--break-symmetries contradicts --plain, which leaves out all derived clauses");
    check_usage(!options.break_symmetries || supports_symmetry_breaking(resolved.encoding),
                "--break-symmetries needs --encoding forall or sequential");
    return resolved;
}

HorizonRange get_query_horizons(const EncodeOptions& options) {
    return {options.horizon, options.last_horizon.value_or(options.horizon), options.horizon_stride};
}

FormulaSize write_formula(Exporter& exporter, FormulaFormat format, const EncodeOptions& options,
                          const ChunkWriter& write) {
    switch (format) {
        case FormulaFormat::Icnf: return exporter.write_icnf(get_query_horizons(options), write);
        case FormulaFormat::Wcnf: return exporter.write_wcnf(options.horizon, write);
        case FormulaFormat::MiniZinc: return exporter.write_minizinc(options.horizon, write);
        case FormulaFormat::Dimacs: break;
    }
    return exporter.write_dimacs(options.horizon, write);
}

}  // namespace

std::expected<void, Error> check_options(const EncodeOptions& options) {
    return call_with_limits(Limits(), {}, [&](Diagnostics&) { resolve_options(options); });
}

std::expected<EncodeResult, Error> encode(const Problem& problem, const EncodeOptions& options,
                                          const ChunkWriter& write, const std::stop_token& stop_token) {
    return call_with_limits(options, stop_token, [&](Diagnostics&) {
        const ExportOptions resolved = resolve_options(options);
        std::unique_ptr<Exporter> exporter = problem.get_data().take_exporter(resolved);
        const FormulaFormat format = parse_choice("--format", formula_format_choices, options.format);
        if (options.last_horizon) {
            exporter->get_formula().check_horizon(*options.last_horizon);
            if (format == FormulaFormat::Wcnf) exporter->check_weight_sum(*options.last_horizon);
        }
        ChunkWriter write_text = wrap_writer(write);
        std::optional<Compressor> compressor;
        if (const auto compression = parse_choice("compression", compression_choices, options.compression)) {
            compressor.emplace(*compression, write_text);
            write_text = [&](std::string_view chunk) { compressor->write(chunk); };
        }
        const FormulaSize size = write_formula(*exporter, format, options, write_text);
        if (compressor) compressor->finish();
        problem.get_data().cache_exporter(std::move(exporter));
        return EncodeResult{std::string(resolved.encoding->name), size.variables, size.clauses,
                            format == FormulaFormat::Icnf ? count_horizons(get_query_horizons(options)) : 0};
    });
}

}  // namespace plansat
