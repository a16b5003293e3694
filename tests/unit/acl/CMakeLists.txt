ksan_unit_tests(acl_test ascendcl Threads::Threads)
