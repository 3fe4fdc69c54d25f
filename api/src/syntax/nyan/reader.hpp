#pragma once

#include "declarations/parsed_file.hpp"

namespace reliquary::nyan {

extern const declarations::LanguageOptions language;

// Parses `file.source`, which has passed `check_encoding`, and lowers its tree into `file`.
void read(declarations::ParsedFile& file);

}  // namespace reliquary::nyan
