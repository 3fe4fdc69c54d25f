reliquary_test(syntax)
