#include <reliquary/syntax.hpp>
#include <utility>

#include "support/encoding.hpp"
#include "syntax/nyan/parser.hpp"
#include "syntax/yaml/parser.hpp"

namespace reliquary::syntax {

Tree parse(std::string text, SourceLanguage language) {
  auto source = std::make_shared<const support::Source>("", std::move(text));
  std::vector<Diagnostic> diagnostics;
  support::Reporter reporter{*source, diagnostics};
  Tree tree{.text = source->text()};
  if (support::check_encoding(reporter)) {
    tree = language == SourceLanguage::nyan ? nyan::parse_tree(reporter)
                                            : yaml::parse_tree(reporter, 1);
  }
  tree.text_owner = std::move(source);
  return tree;
}

}  // namespace reliquary::syntax
