reliquary_test(support)
