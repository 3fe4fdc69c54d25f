#include <reliquary/version.hpp>

reliquary::Version reliquary::get_version() { return header_version; }

rq_version rq_get_version() {
  const reliquary::Version version = reliquary::get_version();
  return {.major = version.major, .minor = version.minor, .patch = version.patch};
}
