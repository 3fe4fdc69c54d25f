#pragma once

#include <vector>

#include "compiler/resolve/operand_reader.hpp"

namespace reliquary::resolve {

// Converts a statement to operations: one, or several for `remove` with another operator and for
// operators inside `with`. After an error, the operation's operand is `Value::error()`.
class OperationReader {
 public:
  OperationReader(GraphBuilder& builder, OperandReader& operands,
                  std::vector<Operation>& operations)
      : builder_{builder},
        catalog_{builder.catalog()},
        operands_{operands},
        operations_{operations} {}

  void read(ObjectId declaring_object, MemberId member, const declarations::Statement& statement);

 private:
  [[nodiscard]] std::optional<Operator> find_operator(std::uint32_t key) const;

  [[nodiscard]] bool has_operators(const Node& node) const;
  void add(Operator op, std::uint32_t node, Value operand);
  void add_invalid(std::uint32_t node) { add(Operator::assign, node, Value::error()); }
  void read_operators(std::uint32_t node);
  void read_operand(Operator op, std::uint32_t node);
  Value read_scalar_operand(Operator op, std::uint32_t node);
  void read_changes(std::uint32_t node);
  bool report_operator_as_key(std::uint32_t key);
  std::pair<Operator, Value> read_change(std::uint32_t node);
  std::optional<Operator> read_operator(std::uint32_t key, const MemberType& type);
  void check_exists(std::uint32_t node);
  DiagnosticBuilder report_operator(Operator op, const MemberType& type, Span location);

  GraphBuilder& builder_;
  const GraphCatalog& catalog_;
  OperandReader& operands_;
  std::vector<Operation>& operations_;
  Operation prototype_;  // the fields that all operations of the statement share
  const Field* field_ = nullptr;
  const LanguageOptions* language_ = nullptr;
};

}  // namespace reliquary::resolve
