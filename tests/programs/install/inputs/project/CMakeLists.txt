cmake_minimum_required(VERSION 3.25)
find_package(ksan ${WANTED} REQUIRED)
project(user LANGUAGES ASC)
message(STATUS "ksan ${ksan_VERSION} in ${KSAN_PREFIX}")

add_executable(app "${EXAMPLES}/add/add_faulty.asc")
enable_testing()
add_test(NAME app COMMAND ksan::ksan -- $<TARGET_FILE:app>)
