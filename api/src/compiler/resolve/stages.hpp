#pragma once

#include <span>

#include "compiler/resolve/name_resolver.hpp"
#include "compiler/resolve/operand_reader.hpp"

// The stages of a load between building the catalog and evaluating values, in execution order.
namespace reliquary::resolve {

void resolve_imports(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names);

// Also identifies patches, their targets and the parents that they add.
void resolve_parents(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names);

// Resolves the types and bounds of fields. This stage and the next need the linearizations.
void resolve_fields(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names,
                    OperandReader& operands);

// Converts defaults and statements to operations. Parents must precede children in `objects`.
void resolve_statements(GraphBuilder& builder, NameResolver& names, OperandReader& operands,
                        std::span<const ObjectId> objects);

// Runs the checks on operands that need evaluated values.
void check_operands(GraphBuilder& builder);

}  // namespace reliquary::resolve
