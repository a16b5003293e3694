ksan_unit_tests(costs_test)
# The runtime exports its C interface alone.
target_sources(costs_test PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:ksan_runtime>,INCLUDE,/costs/(costs|curve|steps|table)[^/]*$>")
add_dependencies(costs_test ksan_runtime)
