#include <optional>
#include <reliquary/formula.hpp>

#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

namespace {

rq_value convert_value(const World& world, Value from) {
  rq_value value{};
  copy_value(value.kind, from.kind());
  value.scalar = from.get_payload();
  copy_value(value.text, from.as_formula() ? from.as_formula()->text() : from.as_text());
  copy_value(value.mod_directory, from.file_mod()
                                      ? world.graph().mods()[from.file_mod().index].directory
                                      : std::string_view{});
  if (from.as_object()) copy_value(value.object, world.type(from.as_object()));
  value.size = from.as_set().size() + from.as_map().size();
  value.contents = from.as_set().data();
  if (from.kind() == Value::Kind::map) value.contents = from.as_map().data();
  if (from.as_formula()) value.contents = from.as_formula();
  return value;
}

template <class T>
const T* find_element(const rq_value* collection, rq_value_kind kind, size_t index) {
  if (!collection || collection->kind != kind || !collection->contents || index >= collection->size)
    return nullptr;
  return static_cast<const T*>(collection->contents) + index;
}

// Returns nullopt unless `value` is an integer, a number or an infinity.
std::optional<Value> to_numeric_value(const rq_value* value) {
  switch (value ? value->kind : rq_value_kind{RQ_VALUE_UNSET}) {
    case RQ_VALUE_INTEGER:
      return Value::integer(value->scalar);
    case RQ_VALUE_NUMBER:
      return Value::number(Number::from_millionths(value->scalar));
    case RQ_VALUE_INFINITY:
      return Value::infinity(value->scalar < 0 ? -1 : 1);
    default:
      return std::nullopt;
  }
}

}  // namespace

rq_type rq_find_type(const rq_world* world, const char* full_name) {
  return run_query(world, [&](const World& w) {
    return convert_to<rq_type>(full_name ? w.type(full_name) : TypeId{});
  });
}

size_t rq_get_types(const rq_world* world, rq_type* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    Output<TypeId> types = make_output<TypeId>(out, capacity);
    for (uint32_t i = 0; i < w.graph().object_count(); ++i) types.push_back(w.type(ObjectId{i}));
    return types.size();
  });
}

rq_text rq_name(const rq_world* world, rq_type type) {
  return convert_to<rq_text>(
      run_query(world, [&](const World& w) { return w.name(to_cpp(type)); }));
}

rq_text rq_short_name(const rq_world* world, rq_type type) {
  return convert_to<rq_text>(
      run_query(world, [&](const World& w) { return w.short_name(to_cpp(type)); }));
}

bool rq_is_a(const rq_world* world, rq_type type, rq_type ancestor, rq_player player) {
  return run_query(world, [&](const World& w) {
    return w.is_a(to_cpp(type), to_cpp(ancestor), PlayerId{player});
  });
}

bool rq_is_abstract(const rq_world* world, rq_type type) {
  return run_query(world, [&](const World& w) {
    const ObjectId object = w.get_object(to_cpp(type));
    return object && w.graph().is_abstract(object);
  });
}

bool rq_is_unique(const rq_world* world, rq_type item) {
  return run_query(world, [&](const World& w) { return w.is_unique(to_cpp(item)); });
}

rq_field rq_find_field(const rq_world* world, rq_type type, const char* name) {
  return run_query(world, [&](const World& w) {
    return convert_to<rq_field>(name ? w.field(to_cpp(type), name) : FieldId{});
  });
}

rq_value rq_read(const rq_world* world, rq_player player, rq_type type, rq_field field) {
  return run_query(world, [&](const World& w) {
    return convert_value(w, w.value(PlayerId{player}, to_cpp(type), to_cpp(field)));
  });
}

rq_value rq_get_element(const rq_world* world, const rq_value* collection, size_t index) {
  const auto* entry = find_element<MapEntry>(collection, RQ_VALUE_MAP, index);
  const auto* element =
      entry ? &entry->value : find_element<Value>(collection, RQ_VALUE_SET, index);
  return run_query(world,
                   [&](const World& w) { return convert_value(w, element ? *element : Value{}); });
}

rq_value rq_get_key(const rq_world* world, const rq_value* map, size_t index) {
  const auto* entry = find_element<MapEntry>(map, RQ_VALUE_MAP, index);
  return run_query(world,
                   [&](const World& w) { return convert_value(w, entry ? entry->key : Value{}); });
}

bool rq_evaluate_value(const rq_world* world, const rq_value* formula, rq_formula_subjects subjects,
                       rq_number* out) {
  const Value value = formula && formula->kind == RQ_VALUE_FORMULA && formula->contents
                          ? Value::formula(*static_cast<const Formula*>(formula->contents))
                          : to_numeric_value(formula).value_or(Value{});
  return run_query(world, [&](const World& w) {
    return write_optional(w.evaluate(value, to_cpp(subjects)), out);
  });
}

bool rq_value_to_number(const rq_value* value, rq_number* out) {
  return write_optional(to_numeric_value(value).transform(&Value::as_number), out);
}

bool rq_value_to_int(const rq_value* value, int64_t* out) {
  const std::optional<Value> numeric = to_numeric_value(value);
  return numeric && write_optional(numeric->as_infinity() != 0 ? std::optional{numeric->as_int()}
                                                               : numeric->to_int(),
                                   out);
}

rq_number rq_multiply_numbers(rq_number left, rq_number right) {
  return (Number::from_millionths(left) * Number::from_millionths(right)).millionths;
}

rq_number rq_divide_numbers(rq_number left, rq_number right) {
  return (Number::from_millionths(left) / Number::from_millionths(right)).millionths;
}

size_t rq_format_number(rq_number number, char* out, size_t capacity) {
  return write_text(
      run_with_error(nullptr, [&] { return to_string(Number::from_millionths(number)); }), out,
      capacity);
}
