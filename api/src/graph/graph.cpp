#include <reliquary/graph.hpp>

#include "graph/data.hpp"
#include "graph/limits.hpp"
#include "support/source.hpp"

namespace reliquary {

std::pair<ObjectId, std::size_t> graph::GraphCatalog::find_final_target(ObjectId patch) const {
  std::size_t depth = 0;
  for (; patch && (*this)[patch].is_patch; patch = (*this)[patch].target) {
    if (++depth > limits::max_patch_chain) return {{}, depth};
  }
  return {patch, depth};
}

bool Graph::has_errors() const { return data_->catalog->has_errors; }
std::span<const Mod> Graph::mods() const { return data_->catalog->mods; }
std::size_t Graph::file_count() const { return data_->catalog->files.size(); }

SourceFile Graph::file(FileId file) const {
  const graph::FileInfo& info = (*data_->catalog)[file];
  return {info.parsed->source->path(), info.parsed->source_text, info.mod};
}

Location Graph::locate(Span span) const {
  if (!span.file) return {};
  return (*data_->catalog)[span.file].parsed->source->locate(span.begin, span.end);
}

std::size_t Graph::object_count() const { return data_->catalog->objects.size(); }
std::string_view Graph::name(ObjectId object) const { return (*data_->catalog)[object].name; }

std::string_view Graph::short_name(ObjectId object) const {
  const std::string_view full = name(object);
  const std::string& mod_name = mods()[mod(object).index].name;
  const bool prefixed =
      full.size() > mod_name.size() && full.starts_with(mod_name) && full[mod_name.size()] == '.';
  return prefixed ? full.substr(mod_name.size() + 1) : full;
}

std::string_view Graph::doc(ObjectId object) const {
  return data_->catalog->parsed(object).text(data_->catalog->details(object).doc);
}

Span Graph::span(ObjectId object) const {
  return data_->catalog->span(object, data_->catalog->declaration(object).name.range);
}

ModId Graph::mod(ObjectId object) const { return (*data_->catalog)[object].mod; }
ObjectId Graph::get_enclosing_object(ObjectId object) const {
  return (*data_->catalog)[object].enclosing;
}

std::span<const ObjectId> Graph::parents(ObjectId object) const {
  // In a language with optional parents, omit the implicit parent `Patch`.
  const std::span<const ObjectId> all = (*data_)[object].parents;
  const bool implied =
      !all.empty() && all.back() == builtin::patch && data_->catalog->language(object).bare_objects;
  return implied ? all.first(all.size() - 1) : all;
}

std::span<const ObjectId> Graph::linearization(ObjectId object) const {
  return (*data_)[object].linearization;
}

bool Graph::is_a(ObjectId object, ObjectId type) const { return data_->is_a(object, type); }
bool Graph::is_abstract(ObjectId object) const { return (*data_)[object].abstract; }

bool Graph::is_assignable(ObjectId object, const ScalarType& type) const {
  return type.kind == ScalarType::Kind::object && (!type.object || is_a(object, type.object)) &&
         (type.abstract || !is_abstract(object)) && (!type.children || object != type.object);
}

ObjectId Graph::patch_target(ObjectId object) const { return (*data_->catalog)[object].target; }

ObjectId Graph::get_final_patch_target(ObjectId object) const {
  return data_->catalog->find_final_target(object).first;
}

std::size_t Graph::member_count() const { return data_->catalog->members.size(); }
const Field& Graph::field(MemberId member) const { return (*data_->catalog)[member].field; }
Value Graph::value(ObjectId object, MemberId member) const { return data_->value(object, member); }

}  // namespace reliquary
