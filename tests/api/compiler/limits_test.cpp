// Each limit admits a mod that just meets it, and names itself once to a mod just past it.
// tests/api/syntax has those on a file's size and shape.

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

// `pattern` for each number from 1 to `count`, with the number for `#` and its predecessor for `@`.
std::string numbered(std::string_view pattern, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    for (const char c : pattern) {
      if (c == '#' || c == '@') {
        text += std::to_string(c == '#' ? number : number - 1);
      } else {
        text += c;
      }
    }
  }
  return text;
}

void expect_refusal(const LoadResult& loaded, std::string_view limit) {
  ASSERT_EQ(loaded.diagnostics().size(), 1U)
      << format_messages(loaded.diagnostics()).substr(0, 2000);
  const Diagnostic& found = loaded.diagnostics()[0];
  EXPECT_EQ(found.code, "limit");
  EXPECT_NE(found.message.find(limit), std::string::npos) << found.message;
}

template <class Write>
void expect_limit(int most, std::string_view limit, const Write& write) {
  EXPECT_EQ(format_messages(load_text(write(most)).diagnostics()).substr(0, 2000), "");
  expect_refusal(load_text(write(most + 1)), limit);
}

TEST(Limit, Ancestors) {
  expect_limit(256, "256", [](int count) {
    return "A0: {is: Entity}\n" + numbered("A#: {is: A@}\n", count - 1);
  });
  expect_limit(256, "256", [](int count) {
    return numbered("A#: {is: Entity}\n", count - 1) + "B: {is: [" + numbered("A#,", count - 1) +
           "]}";
  });
  expect_refusal(load_text("A0: {is: Item}\n" + numbered("A#: {is: A@, value: 1}\n", 5000)), "256");
}

TEST(Limit, PatchesOnPatches) {
  expect_limit(256, "256", [](int count) {
    return "P0: {patch: Item, value: 2}\n" + numbered("P#: {patch: P@, value: 2}\n", count - 1);
  });
}

TEST(Limit, Names) {
  expect_limit(1024, "1,024", [](int count) {
    return "A:\n  is: Item\n  fields:\n    ? " + std::string(static_cast<std::size_t>(count), 'n') +
           "\n    : int";
  });
  expect_refusal(load_text("? " + std::string(100'000, 'A') + "\n: {is: Unit, abilities: [" +
                           numbered("N#: {is: Ability},", 3000) + "]}"),
                 "256 MiB");
}

TEST(Limit, ItemTypes) {
  expect_limit(65'535, "65,535", [](int count) { return numbered("I#: {is: Item}\n", count); });
}

TEST(Limit, Objects) {
  Files files;
  for (const char file : std::string_view{"abcd"}) {
    files[std::string{"m/"} + file + ".yaml"] =
        numbered(file + std::string{"#: {is: Stat}\n"}, 250'001);
  }
  expect_refusal(load_case(files), "million");
}

TEST(Limit, ElementsOfAValue) {
  const std::string type = "T: {is: Entity, fields: {s: {type: set of int, default: [0]}}}\n";
  expect_limit(65'536, "65,536",
               [&](int count) { return type + "A: {is: T, s: [" + numbered("#,", count) + "]}"; });
  expect_limit(65'536, "65,536", [&](int count) {
    return type + "A: {is: T, s: {add: [" + numbered("#,", count - 1) + "]}}\nB: {is: A}";
  });
}

TEST(Limit, TotalElements) {
  expect_refusal(
      load_text("T: {is: Entity, fields: {s: set of int}, s: [" + numbered("#,", 65'000) + "]}\n" +
                numbered("A#: {is: T, s: {add: -#}}\n", 1000)),
      "64 million");
}

TEST(Limit, Members) {
  const auto ending = [](const std::string& start) {
    return [=](int count) { return start + std::to_string(count) + '}'; };
  };
  expect_limit(4096, "4,096", ending("A: {is: Inventory, allowed_items: [], slots: "));
  expect_limit(1'000'000'000, "1,000,000,000", ending("A: {is: Item, stack_size: "));
  expect_limit(1'000'000'000, "1,000,000,000",
               ending("A: {is: InventoryItem, item: Item, items_per_slot: "));
}

TEST(Limit, InventoriesOfAnEntity) {
  const std::string bag = "Bag: {is: Inventory, slots: 1, allowed_items: []}\n";
  expect_limit(64, "64", [&](int count) {
    return bag + "Mule: {is: Unit, abilities: [" + numbered("B#: {is: Bag},", count) +
           "]}\nHeir: {is: Mule}";
  });
  expect_limit(64, "64", [&](int count) {
    return bag + "Back: {is: Bag, allowed_items: [Any: {is: InventoryItem, item: Item, " +
           "enable_abilities: [" + numbered("B#: {is: Bag},", count - 1) +
           "]}]}\nMule: {is: Unit, abilities: [Back]}";
  });
}

TEST(Limit, EntitiesFromStartingItems) {
  // 256 boxes of 255 axes are 65,536 entities.
  expect_limit(0, "65,536", [](int loose) {
    return R"(
Axe: {is: Item, durability: 1}
Hold: {is: Inventory, slots: 300, allowed_items: [Any: {is: InventoryItem, item: Item}]}
Box: {is: Item, abilities: [In: {is: Hold, starts_with: {Axe: 255}}]}
Cargo: {is: Hold, starts_with: {Box: 256, Axe: )" +
           std::to_string(loose) + "}}";
  });
}

TEST(Limit, ManyTyposAreAllReported) {
  EXPECT_EQ(load_text(numbered("Item#: {is: Itme#}\n", 50'000)).diagnostics().size(), 50'000U);
}

}  // namespace
}  // namespace reliquary::test
