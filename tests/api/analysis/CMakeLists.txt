reliquary_test(lints)
