#pragma once

#include "compiler/resolve/catalog.hpp"

// Diagnostics for lines that parse, but are indented one level too little or too much.
namespace reliquary::resolve {

// Returns the nested object that precedes `range` in `declaring_object`, or else its enclosing
// object, if that has a member `name`.
[[nodiscard]] ObjectId find_adjacent_owner(const GraphBuilder& builder, ObjectId declaring_object,
                                           std::string_view name, SourceRange range);

// Reports that the key at `misindented` is a sibling of the key at `empty_key`, and should be its
// value.
void report_outdented(GraphBuilder& builder, ObjectId declaring_object, SourceRange misindented,
                      SourceRange empty_key);

// If `key`, inside the value of `member`, is a member of an enclosing object, reports it and
// returns true.
bool report_if_overindented(GraphBuilder& builder, ObjectId declaring_object,
                            std::string_view member, std::string_view key, SourceRange range);

}  // namespace reliquary::resolve
