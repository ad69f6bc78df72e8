// The grammar of the command line. No other file knows CLI11.
#include "cli/command_line.hpp"

#include <format>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "cli/values.hpp"

namespace plansat::cli {
namespace {

/// Registers one subcommand and its options.
class SubcommandBuilder {
public:
    SubcommandBuilder(CLI::App& program, Invocation& invocation, const char* name, const char* description,
                      const char* examples)
        : app_(*program.add_subcommand(name, description)), invocation_(invocation) {
        app_.footer(std::format("Examples:\n{}", examples));
        const auto add_file = [&files = invocation.options.task_files](const std::string& file) {
            files.emplace_back(file);
        };
        add_option("TASK", "", add_file,
                   "A PDDL domain, a problem with its domain beside it, a .sas file or a .json model")
            ->required();
        add_option("PROBLEM", "", add_file, "The PDDL problem, after a domain");
    }

    /// Adds the options that all commands share, and returns the command's own arguments to be filled in.
    template <class Arguments>
    Arguments& set_command(Report (*command)(Run&, const Arguments&)) {
        const auto arguments = std::make_shared<Arguments>();
        set_command([command, arguments](Run& run) { return command(run, *arguments); });
        return *arguments;
    }

    void set_command(const std::function<Report(Run&)>& command) {
        app_.callback([&invocation = invocation_, command] { invocation.command = command; });
        RunOptions& options = invocation_.options;
        start_group("Limits and output");
        add_value("--time-limit", "SECONDS", options.limits.time_limit, parse_seconds,
                  "Stop after this wall-clock time");
        add_value("--memory-limit", "SIZE", options.limits.memory_limit, parse_bytes,
                  "Such as 512M or 8G (default: 3/4 of what the process may use)");
        add_flag("--json", options.json, "Print one JSON object, on failure too");
        add_flag("-q,--quiet", options.quiet, "Print no progress, summary or warning");
        start_group("Options");
    }

    void start_group(const char* title) { app_.option_defaults()->group(title); }

    void add_flag(const char* name, bool& target, const char* help) { app_.add_flag(name, target, help); }

    template <class Target, class Parse>
    CLI::Option* add_value(const char* name, const std::string& type, Target& target, Parse parse,
                           const char* help) {
        return add_option(
            name, type, [&target, parse](const std::string& word) { target = parse(word); }, help);
    }

    template <class Target>
    CLI::Option* add_path(const char* name, const char* type, Target& target, const char* help) {
        const auto parse = [](const std::string& word) {
            check_usage(!word.empty(), "expected a path, got an empty word");
            return word;
        };
        return add_value(name, type, target, parse, help);
    }

    template <class Target>
    void add_number(const char* name, Target& target, int minimum, const char* help) {
        using Number = decltype(std::optional(target))::value_type;
        const auto parse = [minimum](const std::string& word) {
            return static_cast<Number>(parse_whole_number(word, minimum, std::numeric_limits<Number>::max()));
        };
        add_value(name, "N", target, parse, help);
    }

    /// The library tests the name.
    template <class Target>
    void add_choice(const char* name, Target& target, ChoiceOption option, const char* help) {
        add_value(name, join_words(list_choices(option), "|"), target, std::identity(), help);
    }

    /// Several choices, separated by commas.
    void add_choice_list(const char* name, std::vector<std::string>& target, ChoiceOption option,
                         const char* help) {
        const auto parse = [](const std::string& list) {
            check_usage(!list.empty(), "expected a list of names, got an empty word");
            return list | std::views::split(',') | std::ranges::to<std::vector<std::string>>();
        };
        add_value(name, join_words(list_choices(option), "|") + ",...", target, parse, help);
    }

private:
    CLI::Option* add_option(const char* name, const std::string& type,
                            const std::function<void(const std::string&)>& store, const char* help) {
        const auto store_or_name_option = [name, store](const std::string& word) {
            try {
                store(word);
            } catch (const CommandError& error) {
                throw CommandError(error.error.kind, std::format("{}: {}", name, error.what()));
            }
        };
        return app_.add_option_function<std::string>(name, store_or_name_option, help)->type_name(type);
    }

    CLI::App& app_;
    Invocation& invocation_;
};

void declare_solve(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(program, invocation, "solve", "Find a plan",
                              "  plansat solve domain.pddl problem.pddl\n"
                              "  plansat solve problem.pddl --optimal --time-limit 60 --plan-file plan\n"
                              "  plansat solve missionaries.json --encoding psc --horizon 0..5\n"
                              "  plansat solve missionaries.json --horizon 5 --plans all\n"
                              "  plansat solve problem.pddl --solver 'cadical {}' --jobs 4");
    SolveArguments& arguments = builder.set_command(run_solve);
    builder.add_choice("--engine", arguments.options.engine, ChoiceOption::Engine,
                       "What finds the plan (default: auto, both)");
    builder.add_flag("--optimal", arguments.options.optimal,
                     "Find a cheapest plan, and prove it; with --horizon N, within N steps");
    builder.add_flag("--anytime", arguments.options.anytime,
                     "Keep improving; each better plan goes to FILE.1, FILE.2, ...");
    builder.add_flag("--cross-check", arguments.options.cross_check,
                     "Solve by SAT and by search, and compare the lengths");
    builder.add_number("--threads", arguments.options.threads, 1,
                       "Default: the cores that the process may use");
    builder.add_number("--seed", arguments.options.seed, 0,
                       "With one thread, the same seed gives the same plan");
    builder.add_path("--plan-file", "FILE", arguments.plan_file, "Also write the plan there");
    builder.add_path("--log", "FILE", invocation.options.log_file,
                     "Write progress and summary there; - is standard output, as comments");

    builder.start_group("SAT");
    builder.add_value("--horizon", "RANGE", arguments.options.horizon, parse_horizons,
                      "Decide N, A..B, A.. or A..B:STEP in order, up to the first plan");
    builder.add_value("--plans", "K|all", arguments.options.plans, parse_plan_count,
                      "Print up to K different plans within --horizon N");
    builder.add_choice("--encoding", arguments.options.encoding, ChoiceOption::Encoding,
                       "Encode the whole task");
    builder.add_flag("--plain", arguments.options.plain,
                     "Leave out derived clauses (mutexes, symmetry breaking)");
    builder.add_value("--solver", "COMMAND", arguments.options.solver, parse_command,
                      "Use an external DIMACS solver; {} stands for the formula's file");
    builder.add_number("--jobs", arguments.options.jobs, 1, "How many external solvers run at a time");
    builder.add_path("--work-dir", "DIR", arguments.options.work_directory,
                     "Where their formulas go (default: the temporary directory)");
    builder.add_path("--proof", "DIR", arguments.options.proof_directory,
                     "Write a formula and a DRAT proof for each refuted horizon");

    builder.start_group("Forward search");
    builder.add_choice("--search", arguments.options.search, ChoiceOption::Search, "One textbook search");
    builder.add_choice("--heuristic", arguments.options.heuristic, ChoiceOption::Heuristic, "Its heuristic");
    builder.add_number("--max-nodes", arguments.options.max_nodes, 0, "Give up after this many expansions");
    builder.add_number("--max-depth", arguments.options.max_depth, 1,
                       "Give up where a probe of ehc gets deeper");
}

void declare_encode(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(program, invocation, "encode", "Write the formula of a horizon",
                              "  plansat encode domain.pddl problem.pddl --horizon 12 | cadical\n"
                              "  plansat encode problem.pddl --horizon 10..50:10 -o 'formula-{horizon}.cnf'");
    EncodeArguments& arguments = builder.set_command(run_encode);
    builder.add_value("--horizon", "RANGE", arguments.horizons, parse_horizons, "N, A..B or A..B:STEP")
        ->required()
        // The options line of a formula holds the horizon too, so that a script may give it twice.
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
        ->each([first = std::make_shared<std::string>()](const std::string& range) {
            if (first->empty()) *first = range;
            check_usage(*first == range, "--horizon is given twice, with different values");
        });
    builder.add_path(
        "-o,--output", "FILE", arguments.output,
        "Default: standard output; .gz or .xz compresses; a range needs {horizon} in it, except for icnf");
    builder.add_choice("--format", arguments.format, ChoiceOption::FormulaFormat,
                       "Default: by the extension of FILE, or else dimacs");
    builder.add_choice("--encoding", arguments.options.encoding, ChoiceOption::Encoding, "Default: forall");
    builder.add_flag("--plain", arguments.options.plain, "Leave out derived clauses");
    builder.add_flag("--break-symmetries", arguments.options.break_symmetries,
                     "Keep satisfiability, but only one of symmetric plans");
    builder.add_choice("--drop", arguments.options.drop, ChoiceOption::Family,
                       "Leave out one family of constraints");
    builder.add_flag("--as-written", arguments.options.as_written,
                     "Keep to the textbook's literal families; implies psc");
}

void declare_decode(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(
        program, invocation, "decode", "Turn an external solver's answer into a checked plan",
        "  cadical formula.cnf | plansat decode problem.pddl --cnf formula.cnf --model -\n"
        "  plansat decode domain.pddl problem.pddl --cnf formula.cnf --model minisat.out");
    DecodeArguments& arguments = builder.set_command(run_decode);
    builder
        .add_path("--cnf", "FILE", arguments.cnf_file,
                  "The formula that encode wrote, possibly compressed; - is standard input")
        ->required();
    builder.add_path("--model", "FILE", arguments.model_file, "The solver's answer; - is standard input")
        ->required();
    builder.add_path("--plan-file", "FILE", arguments.plan_file, "Also write the plan there");
}

void declare_validate(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(
        program, invocation, "validate", "Check a plan, and name the first step that fails",
        "  plansat validate domain.pddl problem.pddl --plan plan.txt\n"
        "  plansat solve problem.pddl | plansat validate problem.pddl --plan - --trace");
    ValidateArguments& arguments = builder.set_command(run_validate);
    builder.add_path("--plan", "FILE", arguments.plan_file, "The plan; - is standard input")->required();
    builder.add_flag("--trace", arguments.options.trace, "Show what each action changes");
    builder.add_choice("--encoding", arguments.options.encoding, ChoiceOption::Encoding,
                       "Each '; step N' group must be a legal step of this encoding");
}

void declare_check(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(program, invocation, "check",
                              "Report every error and warning, and the ground task's size",
                              "  plansat check domain.pddl problem.pddl\n"
                              "  plansat check domain.pddl");
    CheckArguments& arguments = builder.set_command(run_check);
    builder.add_flag("--strict", arguments.strict, "Exit 31 on any warning, and 11 on an unsolvable task");
}

void declare_translate(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(program, invocation, "translate", "Write the ground task",
                              "  plansat translate domain.pddl problem.pddl -o output.sas\n"
                              "  plansat translate problem.pddl --format json");
    TranslateArguments& arguments = builder.set_command(run_translate);
    builder.add_path("-o,--output", "FILE", arguments.output, "Default: standard output");
    builder.add_choice("--format", arguments.format, ChoiceOption::TaskFormat,
                       "Default: sas, unless FILE ends in .json");
}

void declare_explain(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(program, invocation, "explain",
                              "Show the constraint model, and why a horizon fails",
                              "  plansat explain missionaries.json --horizon 4\n"
                              "  plansat explain missionaries.json --drop frame --show verdict\n"
                              "  plansat explain problem.pddl --family frame --step 0\n"
                              "  plansat explain domain.pddl problem.pddl --html page.html");
    ExplainArguments& arguments = builder.set_command(run_explain);
    ExplainOptions& options = arguments.options;
    builder.add_value("--horizon", "N", options.horizon, parse_horizon, "Default: the first that has a plan");
    builder.add_path("--html", "FILE", arguments.html_file,
                     "Write one interactive page, which works offline");
    builder.add_choice("--encoding", options.encoding, ChoiceOption::Encoding,
                       "Default: psc, the textbook's");
    builder.add_choice("--drop", options.drop, ChoiceOption::Family,
                       "Leave out a family, and show the spurious plan");
    builder.add_flag("--as-written", options.as_written, "Keep to the textbook's literal families");

    builder.start_group("What to print");
    builder.add_choice_list("--show", options.show, ChoiceOption::Section, "Only these sections");
    builder.add_choice("--family", options.family, ChoiceOption::Family, "Only this family's constraints");
    builder.add_number("--step", options.step, 0, "Only the constraints that start at this time");
    builder.add_value("--name", "TEXT", options.name, std::identity(),
                      "Only the constraints on a variable with this in its name");
    builder.add_number("--limit", options.limit, 1, "Cut each list after this many lines");
}

void declare_compare(CLI::App& program, Invocation& invocation) {
    SubcommandBuilder builder(program, invocation, "compare",
                              "Put encodings and searches side by side on one task",
                              "  plansat compare missionaries.json\n"
                              "  plansat compare domain.pddl problem.pddl --time-limit 60");
    builder.set_command(run_compare);
}

std::string format_version() {
    const VersionInfo info = get_version_info();
    return std::format("plansat {}\nCaDiCaL {}, {}\n", info.version, info.cadical_version,
                       info.has_goal_directed_branching
                           ? "with goal-directed branching"
                           : "without goal-directed branching (slower; it needs CaDiCaL 3)");
}

Invocation make_printing_invocation(std::string text) {
    return {{}, [text = std::move(text)](Run&) { return Report{.text = text}; }};
}

Invocation make_failing_invocation(const CommandError& error, std::span<const char* const> words) {
    Invocation invocation{{}, [error](Run&) -> Report { throw CommandError(error); }};
    invocation.options.json = std::ranges::contains(words, std::string_view("--json"));
    return invocation;
}

/// CLI11 would only say that a command is missing.
void check_command_name(const CLI::App& program, std::span<const char* const> words) {
    if (words.size() > 1 && words[1][0] == '-') return;
    std::vector<std::string> names;
    for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
    check_usage(
        words.size() > 1 && std::ranges::contains(names, words[1]),
        std::format("{}; the commands are {} (see 'plansat --help')",
                    words.size() > 1 ? std::format("'{}' is no command", words[1]) : "no command is given",
                    join_words(names, ", ")));
}

}  // namespace

Invocation parse_command_line(int argc, const char* const* argv) {
    const std::span words(argv, static_cast<std::size_t>(argc));
    Invocation invocation;
    CLI::App program("plansat finds plans for PDDL tasks, by SAT and by forward search.", "plansat");
    program.require_subcommand(1);
    program.set_version_flag("--version", format_version, "Print the version, and that of CaDiCaL");
    declare_solve(program, invocation);
    declare_encode(program, invocation);
    declare_decode(program, invocation);
    declare_validate(program, invocation);
    declare_check(program, invocation);
    declare_translate(program, invocation);
    declare_explain(program, invocation);
    declare_compare(program, invocation);
    program.footer(
        "Examples:\n"
        "  plansat solve domain.pddl problem.pddl\n"
        "  plansat validate domain.pddl problem.pddl --plan plan.txt\n"
        "  plansat explain missionaries.json --horizon 4\n"
        "  plansat solve --help");
    try {
        check_command_name(program, words);
        program.parse(argc, argv);
        return invocation;
    } catch (const CLI::CallForVersion& version) {
        return make_printing_invocation(version.what());
    } catch (const CLI::CallForHelp&) {
        return make_printing_invocation(program.help());
    } catch (const CLI::ParseError& error) {
        return make_failing_invocation({ErrorKind::Usage, std::format("{} (see --help)", error.what())},
                                       words);
    } catch (const CommandError& error) {
        return make_failing_invocation(error, words);
    }
}

}  // namespace plansat::cli
