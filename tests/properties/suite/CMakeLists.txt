reliquary_test(properties reliquary_checks Threads::Threads)
