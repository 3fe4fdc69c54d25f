#include "syntax/nyan/reader.hpp"

#include "syntax/nyan/declaration_builder.hpp"
#include "syntax/nyan/parser.hpp"

namespace reliquary::nyan {

constexpr declarations::LanguageOptions language{
    .lookup = declarations::LanguageOptions::Lookup::by_path,
    .overloaded_operators = true,
    .repeats_in_sets_are_dropped = true,
    .fractions_fit_int = true,
    .operators_skip_null = true,
    .bare_objects = true,
    .fields_may_shadow = true,
    .patches_are_data = true,
    .has_any_object_type = true,
    .operators = {"=", "=", "+=", "-=", "*=", "/=", "+=", "-=", "&=", "&=", "|="},
    .assignment = "{} = {}",
    .operation = "{} {} {}",
    .list = "{{{}}}",
    .null = "None",
    .number_type = "float",
    .booleans = "`True` or `False`"};

void read(declarations::ParsedFile& file) {
  support::Reporter reporter{*file.source, file.diagnostics};
  lower_tree(parse_tree(reporter), reporter, file);
}

}  // namespace reliquary::nyan
