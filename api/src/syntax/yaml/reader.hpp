#pragma once

#include "declarations/parsed_file.hpp"

namespace reliquary::yaml {

extern const declarations::LanguageOptions language;

// Parses `file.source`, which has passed `check_encoding`, and lowers its tree into `file`.
void read(declarations::ParsedFile& file, unsigned thread_count);

}  // namespace reliquary::yaml
