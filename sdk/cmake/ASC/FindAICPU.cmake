message(FATAL_ERROR "ksan does not model AI CPU kernels (the language AICPU)")
