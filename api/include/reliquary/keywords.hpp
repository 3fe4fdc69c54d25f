#pragma once

#include <array>
#include <reliquary/graph.hpp>
#include <string_view>

/// The keywords of the mod language, for readers, editors and schemas.
namespace reliquary::keywords {

struct Keyword {
  std::string_view text;
  std::string_view doc;
};

inline constexpr auto object_keys = std::to_array<Keyword>({
    {"is", "The parent, or a list of parents."},
    {"abstract", "Makes it a base for others, which may leave members without a value."},
    {"fields", "Declares new members, each with its type."},
    {"patch", "Makes it a patch that changes the named object."},
    {"aliases", "Former names, which saved games and other mods may still use."},
    {"doc", "Text for editors and the generated manual."},
});

inline constexpr auto field_keys = std::to_array<Keyword>({
    {"type", "What values the member takes."},
    {"default", "The value of objects that give none."},
    {"min", "The lowest value allowed."},
    {"max", "The highest value allowed."},
    {"doc", "Text for editors and the generated manual."},
    {"aliases", "Former names of the member, which other mods may still use."},
});

inline constexpr auto manifest_keys = std::to_array<Keyword>({
    {"name", "The mod's name: lower-case letters, digits and underscores."},
    {"version", "One to three numbers, such as 1.2.0."},
    {"requires", "The mods whose objects it uses: a list of names, or names with versions."},
    {"after", "Mods that load before this one if they are present."},
    {"incompatible", "Mods that cannot be loaded together with this one."},
    {"description", "What the mod is for."},
});

inline constexpr auto yaml_types = std::to_array<Keyword>({
    {"int", "A 64-bit whole number, inf or -inf."},
    {"number", "A decimal with up to six places, inf or -inf."},
    {"formula", "A number, or an expression such as 25 * Strength that is evaluated in the game."},
    {"bool", "true or false."},
    {"text", "Any text."},
    {"file", "A path inside the mod, from the file that names it."},
    {"set", "set of T: a list without repeats, in written order."},
    {"map", "map of K to V: a mapping, in written order."},
    {"optional", "optional T: a T, or null."},
    {"abstract", "abstract T: any T, even an abstract one."},
});

inline constexpr auto nyan_types = std::to_array<Keyword>({
    {"int", "A 64-bit whole number, inf or -inf."},
    {"float", "A decimal, rounded to six places, inf or -inf."},
    {"formula", "A float, or an expression in double quotes that is evaluated in the game."},
    {"bool", "True or False."},
    {"text", "Any text, in double quotes."},
    {"file", "A path inside the mod, in double quotes."},
    {"set", "set(T): elements without repeats."},
    {"orderedset", "orderedset(T): elements without repeats, in written order."},
    {"dict", "dict(K, V): a mapping."},
    {"optional", "optional(T): a T, or None."},
    {"abstract", "abstract(T): any T, even an abstract one."},
    {"children", "children(T): a descendant of T, but not T itself."},
});

struct OperatorKeyword {
  Operator op;
  std::string_view yaml;  ///< empty if YAML has none
  std::string_view nyan;  ///< one symbol may denote several operators
  std::string_view doc;
};

inline constexpr auto operators = std::to_array<OperatorKeyword>({
    {Operator::set, "set", "=", "Replaces the inherited value."},
    {Operator::add, "add", "+=", "Adds to a number, or appends to a text or a set."},
    {Operator::subtract, "subtract", "-=", "Subtracts from a number."},
    {Operator::multiply, "multiply", "*=", "Multiplies a number."},
    {Operator::divide, "divide", "/=", "Divides a number."},
    {Operator::with, "with", "+=", "Inserts, replaces or changes keys of a map."},
    {Operator::remove, "remove", "-=", "Takes these elements or keys out."},
    {Operator::keep, "keep", "&=", "Keeps only these elements or keys."},
    {Operator::logical_and, "", "&=", "True if both are true."},
    {Operator::logical_or, "", "|=", "True if either is true."},
});

}  // namespace reliquary::keywords
