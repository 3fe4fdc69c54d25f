#include <format>

#include "compiler/resolve/member_resolver.hpp"
#include "compiler/resolve/operation_reader.hpp"
#include "compiler/resolve/stages.hpp"
#include "graph/text.hpp"

namespace reliquary::resolve {
namespace {

using declarations::Statement;

class StatementResolver {
 public:
  StatementResolver(GraphBuilder& builder, NameResolver& names, OperandReader& operands)
      : builder_{builder},
        catalog_{builder.catalog()},
        operands_{operands},
        member_names_{builder, names},
        reader_{builder, operands, operations_},
        last_assignments_(catalog_.members.size()) {}

  void resolve(ObjectId object) {
    object_ = object;
    operations_.clear();
    guesses_.clear();
    const ObjectId subject = catalog_.find_final_target(object).first;
    if (subject == object) add_defaults();
    const auto statements =
        get_slice(catalog_.parsed(object).statements, catalog_.declaration(object).statements);
    for (std::size_t index = 0; subject && index < statements.size(); ++index) {
      if (!builder_.try_consume_text_budget(catalog_.parsed(object).text(statements[index].member),
                                            object)) {
        builder_.edit(object).mark_invalid();
        break;
      }
      const bool blank =
          catalog_.parsed(object).nodes[statements[index].value].kind == Node::Kind::blank;
      const std::size_t misindented_count =
          blank ? member_names_.count_outdented(object, subject, statements.subspan(index)) : 0;
      add(subject, statements[index], misindented_count > 0);
      index += misindented_count;
    }
    for (const auto& [member, range] : guesses_) {
      if (last_assignments_[member.index].object != object) add_invalid(member, range);
    }
    if (operations_.empty()) return;
    ObjectState& state = builder_.edit(object);
    operations_.append_range(state.operations);
    state.operations = builder_.arena().copy(operations_);
  }

 private:
  struct Assignment {
    ObjectId object;
    SourceRange range;
  };

  void add_invalid(MemberId member, SourceRange range) {
    operations_.push_back(
        {.operand = Value::error(), .member = member, .declaring_object = object_, .range = range});
  }

  void add_defaults() {
    const ObjectInfo& info = catalog_[object_];
    for (std::uint32_t offset = 0; offset < info.member_count; ++offset) {
      const MemberId member{info.first_member + offset};
      const declarations::Field& field = catalog_.declaration(member);
      if (catalog_[member].is_invalid) {
        add_invalid(member, field.name.range);
      } else if (field.default_value != declarations::none) {
        operands_.start(object_, member);
        operations_.push_back({.operand = operands_.read_member_value(field.default_value),
                               .member = member,
                               .declaring_object = object_,
                               .range = field.name.range,
                               .node = field.default_value});
      }
    }
  }

  void add(ObjectId subject, const Statement& statement, bool is_value_skipped) {
    const SourceRange range = statement.member.range;
    const auto [member, guessed] = member_names_.resolve(object_, subject, statement.member);
    if (guessed) guesses_.emplace_back(member, range);
    if (!member || guessed || !record_assignment(member, range)) return;
    if (catalog_[member].is_invalid || is_value_skipped) return add_invalid(member, range);
    if (statement.overrides > 0 && subject == object_) {
      builder_
          .error("bad-operator", catalog_.span(object_, range),
                 std::format("only a patch can override an operator, and {} is no patch",
                             builder_.name(object_)))
          .label("leave out the `@`");
    }
    reader_.read(object_, member, statement);
  }

  bool record_assignment(MemberId member, SourceRange range) {
    Assignment& assignment = last_assignments_[member.index];
    if (assignment.object != object_) {
      assignment = {object_, range};
      return true;
    }
    builder_
        .error("duplicate-member", catalog_.span(object_, range),
               std::format("{} is given twice, under two spellings",
                           quote_code(catalog_[member].field.name)))
        .label("keep only one of the two")
        .note("it is first given here", catalog_.span(object_, assignment.range));
    builder_.edit(object_).has_invalid_value = true;
    return false;
  }

  GraphBuilder& builder_;
  const GraphCatalog& catalog_;
  OperandReader& operands_;
  std::vector<Operation> operations_;
  MemberResolver member_names_;
  OperationReader reader_;
  ObjectId object_;
  std::vector<Assignment> last_assignments_;  // by member
  std::vector<std::pair<MemberId, SourceRange>> guesses_;
};

}  // namespace

void resolve_statements(GraphBuilder& builder, NameResolver& names, OperandReader& operands,
                        std::span<const ObjectId> objects) {
  StatementResolver statements{builder, names, operands};
  // Patches last, when the errors of their targets are known.
  for (const bool patches : {false, true}) {
    for (const ObjectId object : objects) {
      if (builder.catalog()[object].is_patch == patches) statements.resolve(object);
    }
  }
}

}  // namespace reliquary::resolve
