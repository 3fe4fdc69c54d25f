reliquary_test(mods)
