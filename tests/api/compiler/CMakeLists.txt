reliquary_test(language)
