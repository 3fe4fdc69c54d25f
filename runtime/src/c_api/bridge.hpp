#pragma once

// The opaque types of the C interface, and the wrappers that keep exceptions from crossing it.

#include <reliquary/reliquary.h>

#include <algorithm>
#include <exception>
#include <reliquary/load.hpp>
#include <reliquary/world.hpp>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <vector>

#include "c_api/convert.hpp"
#include "c_api/event_array.hpp"

struct rq_rules {
  reliquary::LoadResult loaded;
  std::vector<reliquary::Diagnostic> diagnostics;
};

struct rq_world {
  reliquary::World world;
  reliquary::c_api::EventArray events{};
  std::vector<reliquary::Command> batch{};
  std::vector<reliquary::Result> results{};
  std::vector<reliquary::Entity> link_members{};
};

namespace reliquary::c_api {

// Writes as snprintf does, but never truncates inside a UTF-8 sequence.
size_t write_text(std::string_view text, char* out, size_t capacity) noexcept;

template <class From, class To>
size_t write_list(const From& list, To* out, size_t capacity) {
  const size_t written_count = out ? std::min(capacity, list.size()) : 0;
  for (size_t i = 0; i < written_count; ++i) copy_value(out[i], list[i]);
  return list.size();
}

// Returns an Output that converts each element into `out`.
template <class From, class To>
Output<From> make_output(To* out, size_t capacity) {
  return {out, out ? capacity : 0, [](void* target, size_t index, const From& element) {
            copy_value(static_cast<To*>(target)[index], element);
          }};
}

template <class From, class To>
bool write_optional(const std::optional<From>& value, To* out) {
  if (value && out) copy_value(*out, *value);
  return value.has_value();
}

constexpr rq_result make_refusal(rq_flaw flaw) {
  rq_result result{};
  result.reason = RQ_REASON_INVALID;
  result.flaw = flaw;
  return result;
}

// Returns a refusal if `handle` is null or `call` throws.
template <class Handle, class Call>
rq_result run_command(Handle* handle, Call call) noexcept {
  if (!handle) return make_refusal(RQ_FLAW_NULL_ARGUMENT);
  try {
    return convert_to<rq_result>(call(handle->world));
  } catch (...) {
    return make_refusal(RQ_FLAW_OUT_OF_MEMORY);
  }
}

// Returns `call(world, converted)` for the C++ form of `command`, or a refusal if it has none.
template <class Handle, class Call>
rq_result run_with_command(Handle* handle, const rq_command* command, Call call) noexcept {
  if (!command) return make_refusal(RQ_FLAW_NULL_ARGUMENT);
  rq_result result = make_refusal(RQ_FLAW_KIND);
  try {
    visit_command(*command, [&](const auto& converted) {
      result = run_command(handle, [&](auto& world) { return call(world, converted); });
    });
  } catch (...) {
    return make_refusal(RQ_FLAW_OUT_OF_MEMORY);
  }
  return result;
}

// Returns a zero value if `handle` is null or `call` throws.
template <class Handle, class Call>
auto run_query(Handle* handle, Call call) noexcept {
  const auto invoke = [&] {
    if constexpr (requires { handle->world; }) {
      return call(handle->world);
    } else {
      return call(*handle);
    }
  };
  using ReturnType = decltype(invoke());
  try {
    return handle ? invoke() : ReturnType{};
  } catch (...) {
    return ReturnType{};
  }
}

// Returns a zero value and sets `error` if `call` throws.
template <class Call>
auto run_with_error(rq_error* error, Call call) noexcept -> decltype(call()) {
  const auto set_message = [&](std::string_view message) {
    if (error) write_text(message, error->message, sizeof error->message);
  };
  try {
    set_message("");
    return call();
  } catch (const std::bad_alloc&) {
    set_message("out of memory");
  } catch (const std::exception& exception) {
    set_message(exception.what());
  } catch (...) {
    set_message("a callback threw an exception");
  }
  return {};
}

// The following functions throw, and `run_with_error` reports the exception.

template <class T>
T* require_non_null(T* pointer, const char* name) {
  if (!pointer) throw std::invalid_argument{std::string{"`"} + name + "` is null"};
  return pointer;
}

template <class T>
std::span<const T> require_non_null(const T* data, size_t size, const char* name) {
  return {size == 0 ? data : require_non_null(data, name), size};
}

template <class T>
T get_value_or_throw(Expected<T>&& expected) {
  if (!expected) throw std::runtime_error{expected.error()};
  if constexpr (!std::is_void_v<T>) return *std::move(expected);
}

}  // namespace reliquary::c_api
