#include "lsp/completion/scope.hpp"

#include <ranges>
#include <set>

namespace reliquary::tools::lsp::completion {
namespace {

// No valid object has more parents.
constexpr int max_bases = 64;

}  // namespace

void Scope::enter_object(std::string_view name, const std::vector<std::string_view>& base_names,
                         ObjectId default_base) {
  if (std::exchange(is_top_level_, false) || object_) {
    object_ = graph_.find_declared_object(name, file_, object_);
  }
  member_sources_.clear();
  const auto add_source = [&](ObjectId object) {
    const ObjectId target = object ? graph_.get_final_patch_target(object) : object;
    if (target) member_sources_.push_back(target);
  };
  add_source(object_);
  for (const std::string_view base : base_names | std::views::take(max_bases)) {
    add_source(resolve_name(base));
  }
  if (base_names.empty()) add_source(default_base);
  if (object_) lookup_scope_ = object_;
}

std::vector<std::pair<std::string, MemberId>> Scope::get_members() const {
  std::vector<std::pair<std::string, MemberId>> members;
  std::set<MemberId> seen;
  for (const ObjectId object : member_sources_) {
    for (const MemberId member : graph_.members(object)) {
      if (!seen.insert(member).second) continue;
      members.emplace_back(graph_.member_name(object, member), member);
    }
  }
  return members;
}

MemberId Scope::find_member(std::string_view name) const {
  for (const ObjectId object : member_sources_) {
    if (const Expected<MemberId> member = graph_.find_member(object, name)) return *member;
  }
  return {};
}

}  // namespace reliquary::tools::lsp::completion
