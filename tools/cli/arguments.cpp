#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <format>
#include <functional>
#include <memory>
#include <set>

#include "cli/commands.hpp"
#include "cli/mod_arguments.hpp"
#include "common/text.hpp"
#include "lsp/command.hpp"
#include "reports/commands.hpp"

namespace reliquary::tools::cli {
namespace {

// The validators return an error message, or an empty string for a valid argument.

std::string validate_directory(const std::string& path) {
  if (disk_files()->kind(path) == FileKind::directory) return {};
  return std::format("there is no directory `{}`", path);
}

std::string validate_object_name(const std::string& name) {
  if (!name.contains('/') && name != ".") return {};
  return std::format("`{}` is a path; the object's name comes first", name);
}

// Adds an option that takes one of `names`, which are in the order of the enumerators.
template <class Enum>
void add_enum_option(CLI::App& command, const std::string& option, Enum& target,
                     const std::vector<std::string>& names, const std::string& help) {
  const std::string choices = join_text(names, ", ");
  const auto parse_value = [&target, option, names, choices](const std::string& value) {
    const auto name = std::ranges::find(names, value);
    if (name == names.end()) {
      throw CLI::ValidationError{option, std::format("`{}` is not one of {}", value, choices)};
    }
    target = static_cast<Enum>(name - names.begin());
  };
  command.add_option_function<std::string>(option, parse_value, help + ": " + choices)
      ->type_name("WORD");
}

void add_search_paths(CLI::App& command, std::vector<std::string>& search_paths) {
  command.add_option("--mods", search_paths, "Also search here for required mods; can repeat")
      ->allow_extra_args(false)
      ->option_text("DIR")
      ->check(validate_directory);
}

void require_known_name(const std::string& name, const std::vector<std::string>& known_names,
                        std::string_view message) {
  if (std::ranges::contains(known_names, name)) return;
  const std::string_view suggestion = find_closest_match(
      name, std::vector<std::string_view>{known_names.begin(), known_names.end()});
  throw CLI::ValidationError{
      std::format("{} `{}`", message, name) +
      (suggestion.empty() ? std::string{} : std::format("; did you mean `{}`?", suggestion))};
}

class CommandLine {
 public:
  explicit CommandLine(Console& console) : console_{console} {
    app_.set_version_flag("--version", "reliquary " RELIQUARY_VERSION, "Print the version");
    app_.set_help_flag("-h,--help", "Print this help");
    app_.require_subcommand(0, 1);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.get_formatter()->label("Positionals", "Arguments");
    app_.get_formatter()->label("REQUIRED", "(required)");
    app_.get_formatter()->column_width(22);
    app_.footer(
        "Example:\n  reliquary new my_mod && reliquary test my_mod\n\n"
        "Exit status: 0 success, 1 the mods or scenarios have errors, 2 usage error.");
    add_authoring_commands();
    add_scenario_commands();
    add_report_commands();
    add_editor_commands();
  }

  int run(std::vector<std::string> arguments) {
    if (arguments.empty()) {
      console_.err << app_.help();
      return exit_usage_error;
    }
    if (arguments[0] == "help") {
      arguments.erase(arguments.begin());
      arguments.emplace_back("--help");
    }
    try {
      if (!arguments[0].starts_with('-')) validate_options(arguments);
      app_.parse(std::vector<std::string>{arguments.rbegin(), arguments.rend()});
      if (!selected_command_) throw CLI::RequiredError{"A command"};
    } catch (const CLI::Success& request) {
      return app_.exit(request, console_.out, console_.err);
    } catch (const CLI::ParseError& error) {
      const bool has_command = std::ranges::contains(command_names_, arguments[0]);
      report_usage_error(error.what(), console_);
      console_.err << "See `reliquary " << (has_command ? arguments[0] + ' ' : "") << "--help`.\n";
      return exit_usage_error;
    }
    return selected_command_();
  }

 private:
  template <class Options>
  std::pair<CLI::App&, Options&> add_command(const char* name,
                                             int (*entry_point)(const Options&, Console&),
                                             const char* summary, const std::string& example) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.group("Commands");
    command.footer("Example:\n  " + example);
    command.callback([=, this] {
      selected_command_ = [=, this] {
        resolve_paths(*options);
        return entry_point(*options, console_);
      };
    });
    command_names_.emplace_back(name);
    return {command, *options};
  }

  template <class Options>
  void resolve_paths(Options& options) {
    if constexpr (std::same_as<Options, reports::DiffOptions>) {
      options.before = *resolver_.resolve(options.before);
      if (!options.after.empty()) options.after = *resolver_.resolve(options.after);
    } else if constexpr (requires { options.mods; }) {
      const bool keep_scenarios = std::same_as<Options, TestOptions>;
      options.mods.paths = resolver_.resolve_all(options.mods.paths, keep_scenarios);
    }
  }

  void add_mod_paths(CLI::App& command, ModPaths& mods) {
    command
        .add_option("PATH", mods.paths,
                    std::string{"Mods, directories of mods, or any of a mod's files"} +
                        (mods.paths.empty() ? "" : "; by default the current directory"))
        ->type_name("")
        ->check(validate_mod_path_);
    add_search_paths(command, mods.mod_search_paths);
  }

  // CLI11 rejects these errors too, but without a suggestion and with a less specific message.
  void validate_options(const std::vector<std::string>& arguments) const {
    require_known_name(arguments[0], command_names_, "there is no command");
    const CLI::App& command = *app_.get_subcommand(arguments[0]);
    std::vector<std::string> option_names;
    for (const CLI::Option* option : command.get_options()) {
      if (option->nonpositional()) option_names.push_back(option->get_name());
    }
    std::set<std::string> given_options;
    for (const std::string& argument : arguments) {
      if (argument == "--") break;
      if (!argument.starts_with("--")) continue;
      const std::string name = argument.substr(0, argument.find('='));
      require_known_name(name, option_names, std::format("`{}` has no option", arguments[0]));
      const int max_values = command.get_option(name)->get_items_expected_max();
      if (max_values > 0 && argument == name && &argument == &arguments.back()) {
        throw CLI::ValidationError{std::format("`{}` needs a value after it", name)};
      }
      if (max_values == 1 && !given_options.insert(name).second) {
        throw CLI::ValidationError{std::format("`{}` is given twice", name)};
      }
    }
  }

  void add_authoring_commands() {
    auto [create, new_options] = add_command(
        "new", run_new, "Create a small mod with a passing scenario", "reliquary new my_mod");
    create
        .add_option("NAME", new_options.directory, "The directory to create, which names the mod")
        ->type_name("")
        ->required();

    auto [check, check_options] =
        add_command("check", run_check, "Load mods together and report every problem",
                    "reliquary check my_mod --mods mods --deny-warnings");
    add_mod_paths(check, check_options.mods);
    add_enum_option(check, "--format", check_options.format, {"text", "json", "sarif", "github"},
                    "Output format");
    check.add_flag("--deny-warnings", check_options.deny_warnings, "Exit with 1 on warnings too");
    check.add_flag("--fix", check_options.fix, "Apply the unambiguous fixes to the files");
    check.add_flag("--watch", check_options.watch, "Check again whenever a file changes");

    auto [show, show_options] = add_command("show", run_show, "Print an object's resolved members",
                                            "reliquary show Monastery.Vault mods/relics --why");
    show.add_option("OBJECT", show_options.object, "Its name, with or without the mod")
        ->check(validate_object_name)
        ->type_name("")
        ->required();
    add_mod_paths(show, show_options.mods);
    show.add_flag("--why", show_options.why, "Print how each value was evaluated");
    show.add_option("--apply", show_options.apply, "Apply this patch or Tech first; can repeat")
        ->allow_extra_args(false)
        ->option_text("NAME");
    add_enum_option(show, "--format", show_options.format, {"text", "json"}, "Output format");
  }

  void add_scenario_commands() {
    auto [test, test_options] =
        add_command("test", run_test, "Run each mod's *.scenario files", "reliquary test mods");
    add_mod_paths(test, test_options.mods);

    auto [play, play_options] = add_command("play", run_play, "Run scenario commands interactively",
                                            "reliquary play mods/relics --record journey.scenario");
    add_mod_paths(play, play_options.mods);
    play.add_option("--record", play_options.record, "Write the commands to this new scenario file")
        ->option_text("FILE");
  }

  void add_report_commands() {
    auto [explain, explain_options] =
        add_command("explain", reports::run_explain, "Explain a diagnostic code",
                    "reliquary explain unknown-member");
    explain.add_option("CODE", explain_options.code, "Without one, all codes are listed")
        ->type_name("");

    auto [diff, diff_options] = add_command(
        "diff", reports::run_diff, "Compare the resolved values of two mods",
        "reliquary diff old/relics mods/relics\n  reliquary diff mods --without big_abbeys");
    diff.add_option("A", diff_options.before, "The mod or mods before")
        ->type_name("")
        ->required()
        ->check(validate_mod_path_);
    diff.add_option("B", diff_options.after, "The mod or mods after")
        ->type_name("")
        ->check(validate_mod_path_);
    diff.add_option("--without", diff_options.without, "Compare A to A without this mod")
        ->option_text("MOD");
    add_search_paths(diff, diff_options.mod_search_paths);
    add_enum_option(diff, "--format", diff_options.format, {"text", "json"}, "Output format");

    auto [graph, graph_options] =
        add_command("graph", reports::run_graph, "Print a Graphviz graph of mods",
                    "reliquary graph mods --kind holders | dot -Tsvg >holders.svg");
    add_mod_paths(graph, graph_options.mods);
    add_enum_option(graph, "--kind", graph_options.kind, {"inheritance", "mods", "holders"},
                    "What to draw");

    auto [doc, doc_options] =
        add_command("doc", reports::run_doc, "Write a manual of mods as a static site",
                    "reliquary doc mods/heroes --out manual");
    add_mod_paths(doc, doc_options.mods);
    doc.add_option("--out", doc_options.output_directory, "The output directory")
        ->type_name("DIR")
        ->required();
  }

  void add_editor_commands() {
    auto [schema, schema_options] =
        add_command("schema", reports::run_schema, "Print a JSON Schema for mod files",
                    "reliquary schema mods/relics >relics.schema.json");
    add_mod_paths(schema, schema_options.mods);
    schema.add_flag("--manifest", schema_options.manifest, "Describe mod.yaml instead");

    auto [server, lsp_options] =
        add_command("lsp", lsp::run_lsp, "Run the language server on standard input and output",
                    "reliquary lsp --mods mods");
    add_search_paths(server, lsp_options.mod_search_paths);
    server.add_flag("--stdio")->description("Ignored; some editors pass it");
    server.add_option("--clientProcessId")
        ->description("Ignored; some editors pass it")
        ->option_text("N");
  }

  Console& console_;
  ModArgumentResolver resolver_;
  std::function<std::string(const std::string&)> validate_mod_path_ =
      [this](const std::string& path) { return std::string{resolver_.resolve(path).error()}; };
  CLI::App app_{"Checks, tests and explains mods for the Reliquary inventory runtime.",
                "reliquary"};
  std::vector<std::string> command_names_;
  std::function<int()> selected_command_;
};

}  // namespace

int run_program(const std::vector<std::string>& arguments, Console& console) {
  return CommandLine{console}.run(arguments);
}

}  // namespace reliquary::tools::cli
