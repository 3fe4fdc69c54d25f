#include <algorithm>
#include <format>

#include "compiler/evaluate/cycles.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "compiler/resolve/stages.hpp"
#include "compiler/resolve/suggestions.hpp"
#include "graph/limits.hpp"
#include "graph/members.hpp"
#include "graph/text.hpp"

namespace reliquary::resolve {
namespace {

using declarations::Token;

class ParentResolver {
 public:
  ParentResolver(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names)
      : catalog_{catalog}, builder_{builder}, names_{names} {}

  void run() {
    const std::size_t count = catalog_.objects.size();
    for (ObjectId id{0}; id.index < count; ++id.index) {
      if (catalog_.details(id).target.text.count == 0) continue;
      catalog_.objects[id.index].is_patch = true;
      catalog_.objects[id.index].target = find(id, catalog_.details(id).target);
      patches_.push_back(id);
    }
    for (ObjectId id{0}; id.index < count; ++id.index) resolve(id);
    if (has_patch_parents_) inherit_targets();
    check_patch_chains();
    for (const ObjectId patch : patches_) {
      check_patch(patch);
      resolve_additions(patch);
    }
  }

 private:
  ObjectId find(ObjectId from, const Token& token) {
    NameReference reference = names_.make_reference(from, token);
    reference.excludes_self = true;
    return names_.resolve(reference);
  }

  DiagnosticBuilder report_bad_patch(ObjectId object, SourceRange range, std::string message) {
    return builder_.error("bad-patch", catalog_.span(object, range), std::move(message));
  }

  // Appends `parent` and returns true, unless it is a duplicate or the list already exceeds the
  // ancestor limit.
  bool add_parent(ObjectId object, const Token& token, ObjectId parent) {
    if (parents_.size() > limits::max_ancestors) return false;
    if (!std::ranges::contains(parents_, parent)) {
      parents_.push_back(parent);
      return true;
    }
    builder_
        .error("repeated-element", catalog_.span(object, token.range),
               std::format("{} is listed twice as a parent", builder_.name(parent)))
        .label("keep only one of the two");
    return false;
  }

  void resolve(ObjectId object) {
    const declarations::Object& declared = catalog_.declaration(object);
    const ParsedFile& file = catalog_.parsed(object);
    const bool is_patch = catalog_[object].is_patch;
    ObjectState& state = builder_.edit(object);
    parents_.clear();
    for (const Token& token : get_slice(file.tokens, declared.parents)) {
      if (names_.is_any_object_type(names_.make_reference(object, token))) continue;
      const ObjectId parent = find(object, token);
      if (parent && may_inherit(object, token, parent)) {
        add_parent(object, token, parent);
      } else {
        state.has_unresolved_parents = true;
      }
    }
    if (is_patch && !std::ranges::contains(parents_, builtin::patch)) {
      parents_.push_back(builtin::patch);
    }
    state.parents = builder_.arena().copy(parents_);
    if (declared.parents.count > 0 || is_patch || object == builtin::entity) return;
    state.has_unresolved_parents = declared.has_skipped_members || !file.language->bare_objects;
    if (state.has_unresolved_parents && !declared.has_skipped_members) report_no_parent(object);
  }

  bool may_inherit(ObjectId object, const Token& token, ObjectId parent) {
    if (parent == builtin::patch && !catalog_[object].is_patch) {
      report_bad_patch(object, token.range,
                       std::format("{} is a Patch without a target", builder_.name(object)))
          .label(catalog_.language(object).patches_are_data
                     ? "name the object to change in `<` and `>`"
                     : "write `patch:` and the object to change instead");
      return false;
    }
    has_patch_parents_ |= catalog_[parent].is_patch;
    return true;
  }

  void report_no_parent(ObjectId object) {
    const ParsedFile& file = catalog_.parsed(object);
    const std::string message = std::format("{} has no parent", builder_.name(object));
    for (const auto& statement :
         get_slice(file.statements, catalog_.declaration(object).statements)) {
      const std::string_view key = suggest_object_key(file.text(statement.member));
      if (key != "is" && key != "patch") continue;
      const Span location = catalog_.span(object, statement.member.range);
      builder_
          .error("missing-parent", location,
                 std::format("{}: {} is not a key of an object", message,
                             quote_code(file.text(statement.member))))
          .suggest(location, key, false);
      return;
    }
    const DiagnosticBuilder diagnostic =
        builder_.error("missing-parent", builder_.graph().span(object), message);
    NameReference own = names_.make_reference(object, catalog_.declaration(object).name);
    own.excludes_self = true;
    const ObjectId same_named = names_.look_up(own).object;
    if (same_named && !catalog_[object].enclosing &&
        catalog_[same_named].mod != catalog_[object].mod) {
      diagnostic.label(std::format("to change {}, give this a new name, and write {}",
                                   quote_code(catalog_[same_named].name),
                                   quote_code(std::format("patch: {}", own.name))));
      return;
    }
    diagnostic.label(
        std::format("give it a parent, such as `is: {}`, or a target to change with `patch`",
                    builder_.get_local_name(guess_parent(object))));
  }

  // Returns the built-in object that declares the most of the members that `object` sets.
  [[nodiscard]] ObjectId guess_parent(ObjectId object) const {
    const ParsedFile& file = catalog_.parsed(object);
    std::pair<std::ptrdiff_t, ObjectId> best{0, builtin::item};
    for (ObjectId kind = builtin::item; kind.index < builtin::object_count; ++kind.index) {
      const auto count = std::ranges::count_if(
          get_slice(file.statements, catalog_.declaration(object).statements),
          [&](const auto& statement) {
            const std::string_view name = file.text(statement.member);
            return static_cast<bool>(find_declared_member(catalog_, kind, name, hash_text(name)));
          });
      if (count > best.first) best = {count, kind};
    }
    return best.second;
  }

  // A descendant of a patch is a patch with the same target, if its language allows that.
  void inherit_targets() {
    std::vector<Edge> descendants;
    for (ObjectId id{0}; id.index < catalog_.objects.size(); ++id.index) {
      for (const ObjectId parent : builder_[id].parents) descendants.emplace_back(parent, id);
    }
    std::ranges::sort(descendants);
    const std::size_t with_own_target = patches_.size();
    for (std::size_t index = 0; index < patches_.size(); ++index) {
      const ObjectId patch = patches_[index];
      for (const auto& [parent, descendant] :
           std::ranges::equal_range(descendants, patch, {}, &Edge::first)) {
        const bool has_own = std::binary_search(
            patches_.begin(), patches_.begin() + static_cast<std::ptrdiff_t>(with_own_target),
            descendant);
        if (has_own || !catalog_.language(descendant).patches_are_data ||
            !catalog_.language(patch).patches_are_data) {
          report_patch_descendant(descendant, patch, has_own);
        } else if (!catalog_[descendant].is_patch) {
          catalog_.objects[descendant.index].is_patch = true;
          catalog_.objects[descendant.index].target = catalog_[patch].target;
          patches_.push_back(descendant);
        }
      }
    }
  }

  void report_patch_descendant(ObjectId descendant, ObjectId patch, bool has_own_target) {
    const Span location = find_parent_span(builder_, descendant, patch);
    if (has_own_target) {
      builder_
          .error("bad-patch", location,
                 std::format("{} inherits its target from the patch {}, so it cannot name its own",
                             builder_.name(descendant), builder_.name(patch)))
          .label("leave out this parent, or the target");
    } else {
      builder_
          .error("bad-patch", location,
                 std::format("{} is a patch, which {} cannot inherit from", builder_.name(patch),
                             builder_.name(descendant)))
          .label("inherit from the object that it changes");
    }
    ObjectState& state = builder_.edit(descendant);
    std::vector<ObjectId> rest{state.parents.begin(), state.parents.end()};
    std::erase(rest, patch);
    state.parents = builder_.arena().copy(rest);
    state.has_unresolved_parents = true;
  }

  // A chain of patches on patches must end at an object that is no patch.
  void check_patch_chains() {
    std::vector<Edge> edges;
    for (const ObjectId patch : patches_) {
      const ObjectId target = catalog_[patch].target;
      if (target && catalog_[target].is_patch) edges.emplace_back(patch, target);
    }
    const TopologicalOrder sorted = sort_topologically(edges);
    for (const std::vector<ObjectId>& cycle : sorted.cycles) check_cycle(cycle);
    for (const ObjectId patch : sorted.order) {
      const ObjectId target = catalog_[patch].target;
      const auto [end, depth] = catalog_.find_final_target(target);
      if (!end || depth < limits::max_patch_chain) continue;
      builder_.error("limit", builder_.graph().span(patch),
                     std::format("with {}, a chain of patches on patches exceeds the limit of {}",
                                 builder_.name(patch), limits::max_patch_chain));
      catalog_.objects[patch.index].target = {};
    }
  }

  void check_cycle(const std::vector<ObjectId>& cycle) {
    const auto is_empty = [&](ObjectId patch) {
      return catalog_.language(patch).patches_are_data &&
             catalog_.declaration(patch).statements.count == 0;
    };
    if (std::ranges::all_of(cycle, is_empty)) return;
    const auto next = [&](ObjectId patch) { return std::array{catalog_[patch].target}; };
    const Token& target = catalog_.details(cycle[0]).target;
    report_bad_patch(
        cycle[0], target.text.count > 0 ? target.range : catalog_.declaration(cycle[0]).name.range,
        "a patch cannot change itself, but " + format_cycle(builder_, cycle, "patches", next))
        .label("in this cycle, name the object that is to be changed");
    for (const ObjectId patch : cycle) catalog_.objects[patch.index].target = {};
  }

  void check_patch(ObjectId patch) {
    const ObjectInfo& info = catalog_[patch];
    if (info.member_count > 0) {
      const Field& field = catalog_[MemberId{info.first_member}].field;
      builder_
          .error(
              "bad-patch", field.span,
              std::format("a patch cannot declare new fields, such as {}", quote_code(field.name)))
          .label("declare them in a new object, and let the patch add that as a parent");
      builder_.edit(patch).mark_invalid();
    }
    if (catalog_.declaration(patch).abstract) {
      report_bad_patch(patch, catalog_.declaration(patch).name.range,
                       "a patch cannot be `abstract`")
          .label("leave out `abstract`; a patch cannot change that of its target");
    }
    const bool is_deferred = info.enclosing && !catalog_.language(patch).patches_are_data;
    if (is_deferred && info.target && catalog_[info.target].is_patch) {
      report_bad_patch(patch, catalog_.details(patch).target.range,
                       std::format("{} is a patch, which only a top-level patch can change",
                                   builder_.name(info.target)))
          .label("move this patch out of the list, to the top level of the file");
    }
  }

  void resolve_additions(ObjectId patch) {
    const auto additions =
        get_slice(catalog_.parsed(patch).added_parents, catalog_.details(patch).added_parents);
    const ObjectId target = catalog_[patch].target;
    std::vector<Operation> operations;
    parents_.clear();
    for (const auto& [token, in_front] : additions) {
      const ObjectId parent = find(patch, token);
      if (!parent || !may_add(patch, token, parent)) {
        builder_.edit(patch).has_unresolved_parents = true;
        if (target && catalog_.applies_at_load(patch))
          builder_.edit(target).has_unresolved_parents = true;
      } else if (add_parent(patch, token, parent)) {
        operations.push_back({.operand = Value::object(parent),
                              .declaring_object = patch,
                              .range = token.range,
                              .in_front = in_front});
      }
    }
    builder_.edit(patch).operations = builder_.arena().copy(operations);
  }

  bool may_add(ObjectId patch, const Token& token, ObjectId parent) {
    const ObjectId target = catalog_[patch].target;
    const bool is_data = catalog_.language(patch).patches_are_data;
    const bool on_patch = target && catalog_[target].is_patch;
    if (!is_data && catalog_[patch].enclosing) {
      report_bad_patch(patch, token.range, "a patch in a Tech takes no `is`")
          .label("only a top-level patch can add parents to its target");
    } else if (!is_data && on_patch) {
      report_bad_patch(patch, token.range, "a patch on a patch takes no `is`")
          .label("to add a parent, patch the object itself");
    } else if ((parent == builtin::patch || catalog_[parent].is_patch) && !on_patch) {
      report_bad_patch(patch, token.range,
                       std::format("this would make the target inherit from {}, which is a patch",
                                   builder_.name(parent)))
          .label("leave it out: a patch is a Patch without saying so");
    } else {
      return true;
    }
    return false;
  }

  GraphCatalog& catalog_;
  GraphBuilder& builder_;
  NameResolver& names_;
  std::vector<ObjectId> patches_;  // those with an explicit target first, ascending
  std::vector<ObjectId> parents_;
  bool has_patch_parents_ = false;
};

}  // namespace

void resolve_parents(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names) {
  ParentResolver{catalog, builder, names}.run();
}

}  // namespace reliquary::resolve
